//! What a screen shows until there are readings.

use leptos::prelude::*;
use plumbline::study::samples::Sample;

use super::pick;
use crate::state::App;
use crate::text::{Text, t, text};
use crate::widgets::button;

pub fn welcome() -> AnyView {
    let app = App::get();
    let sample = |sample: Sample| {
        view! {
            <button class="sample" data-sample=sample.id() on:click=move |_| app.open_sample(sample)>
                <strong>{text(move |language| sample.words(language))}</strong>
                <span class="hint">{sample_hint(sample)}</span>
            </button>
        }
    };
    let reading = move || app.is_reading.get().then(|| t("Reading the file…", "正在读取文件…"));
    view! {
        <section class="welcome">
            <h2>{t("From monitoring readings to a forecast you can defend", "从监测数据到经得起检验的预测")}</h2>
            <p class="lead">{t(
                "Deformation and water levels of dams, slopes, pits and tunnels. Every result is tested on readings \
                 that it has not seen, beside a simple baseline.",
                "适用于大坝、边坡、基坑和隧道的变形与水位。每个结果都用未参与拟合的测值检验，并与简单基准对比。",
            )}</p>
            <div class="drop">
                <strong>{t("Drop a file of readings here", "把监测数据文件拖到这里")}</strong>
                <span class="hint">{t(
                    "CSV, text or Excel, with a column of dates and one for each sensor. Several files are joined by time.",
                    "CSV、文本或 Excel：一列日期，每个测点一列。多个文件按时间合并。",
                )}</span>
                <div class="row">
                    {button(t("Choose files", "选择文件"), "primary", pick)}
                    {button(t("Paste cells", "粘贴数据"), "", move || app.is_pasting.set(true))}
                </div>
                <span class="hint" role="status">{reading}</span>
            </div>
            <h3>{t("Or try a sample", "或试用示例")}</h3>
            <div class="samples">{Vec::from(Sample::ALL.map(sample))}</div>
            <p class="hint">{t("It all runs in this tab. Your readings never leave this device.", "全部计算都在本页完成，数据不会离开本机。")}</p>
        </section>
    }
    .into_any()
}

fn sample_hint(sample: Sample) -> Text {
    match sample {
        Sample::Slope => t("Forecast its displacement", "预测累计位移"),
        Sample::Pit => t("Forecast the settlement beside it", "预测周边沉降"),
        Sample::ConcreteDam => t("Expect movement from level and temperature", "由库水位和温度推算位移"),
        Sample::TailingsDam => t("Expect the phreatic line from pond and rain", "由库水位和降雨推算浸润线"),
    }
}
