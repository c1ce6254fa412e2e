//! What db5 wavelet denoising does to the training readings.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline::study::Question;
use plumbline::study::limits::Setting;
use plumbline::tr;
use plumbline::words::{Language, number, with_unit};
use plumbline_chart::{Axis, Chart, Ink, Layer, Point, Stroke};
use plumbline_worker::compute::{Denoise, Denoised, RunStudy};

use crate::analyse::charts::{time_axis, value_axis};
use crate::state::{Analysed, App, Latest};
use crate::text::{Words, t, text};
use crate::widgets::{ChartView, Field, Numbers, Tone, Zoom, dynamic, hint, message};
use crate::workers::ComputePool;

/// As in the IGWO-KSVR paper.
const USUAL_LEVELS: usize = 2;

type Shown = Result<(Arc<Analysed>, Arc<Denoised>), Words>;

/// The levels at which a result was denoised, or 0.
fn levels_used(result: &Analysed) -> usize {
    let study = &result.outcome.study;
    study.recipe().filter(|_| study.question == Question::Forecast).map_or(0, |recipe| recipe.wavelet_levels)
}

pub fn view(app: App) -> AnyView {
    let (pool, asked, shown) = (ComputePool::of(1), RwSignal::new(None), RwSignal::new(None::<Shown>));
    let used = move || app.analysis.result.get().map_or(0, |result| levels_used(&result));
    let levels = move || asked.get().unwrap_or(if used() > 0 { used() } else { USUAL_LEVELS });
    let latest = Latest::default();
    Effect::new(move || {
        let ticket = latest.renew();
        shown.set(None);
        let Some(result) = app.analysis.result.get() else { return };
        let reply = pool.ask(Denoise(RunStudy::new(&result.record, result.outcome.study.clone()), levels()));
        spawn_local(async move {
            let reply = reply.await;
            if !ticket.is_valid() {
                return;
            }
            shown.set(Some(match reply {
                Ok(Ok(denoised)) => Ok((result, Arc::new(denoised))),
                Ok(Err(error)) => Err(error.into()),
                Err(failure) => Err(failure.into()),
            }));
        });
    });
    let standing = text(move |language| match used() {
        0 => tr!(
            language,
            "A preview: this result does not denoise. IGWO-KSVR does, and so can any Forecast recipe under Settings.",
            "仅为预览：当前结果没有去噪。IGWO-KSVR 会去噪，其他预测方法也可在“详细设置”中开启。"
        ),
        used => tr!(
            language,
            "This result denoises at {used} levels, each time using only the readings known by then.",
            "当前结果按 {used} 层去噪，每次只使用当时已知的测值。"
        ),
    });
    let field = Field::new(t("Levels shown", "显示层数")).number(
        Numbers::whole(1..=*Setting::WaveletLevels.allowed().end()),
        move || Some(levels() as f64),
        move |levels| asked.set(levels.map(|levels| levels as usize)),
    );
    let body = move || match shown.get() {
        Some(Ok((result, denoised))) => untrack(|| pictures(result, denoised)),
        Some(Err(words)) => message(Tone::Caution, words.text(), ().into_any()),
        None => ().into_any(),
    };
    view! { <div class="row denoising">{field}{hint(standing)}</div>{dynamic(body)} }.into_any()
}

fn figures(denoised: &Denoised, unit: Option<&str>, language: Language) -> String {
    let snr = denoised.removed.snr.map_or(tr!(language, "undefined", "无定义"), |snr| format!("{snr:.1} dB"));
    let mse = with_unit(number(denoised.removed.mse), unit.map(|unit| format!("{unit}²")).as_deref());
    let threshold = with_unit(number(denoised.threshold), unit);
    tr!(
        language,
        "Wavelet db5, with a soft universal threshold of {threshold}. SNR {snr} and MSE {mse} say how little was removed, not how well.",
        "db5 小波，通用软阈值 {threshold}。信噪比 {snr}，均方误差 {mse}；这两个指标只说明去掉了多少，不代表去噪效果的好坏。"
    )
}

fn pictures(result: Arc<Analysed>, denoised: Arc<Denoised>) -> AnyView {
    let Some(y) = result.record.find(&result.outcome.study.target).map(value_axis) else { return ().into_any() };
    let (zoom, clock, unit) = (Zoom::default(), result.outcome.clock, result.outcome.unit.clone());
    let level = |index: usize| {
        let (denoised, levels) = (denoised.clone(), denoised.parts.len() - 1);
        let title = text(move |language| match index + 1 {
            level if level <= levels => tr!(language, "Detail D{level}", "细节分量 D{level}"),
            _ => tr!(language, "Approximation A{levels}", "近似分量 A{levels}"),
        });
        let y = Axis::linear(unit.clone().unwrap_or_default());
        let chart = move |language| {
            let line = Layer::line(title.get(), Ink::Nth(2), Stroke::Thin, timed(&denoised, &denoised.parts[index]));
            Chart::new(time_axis(clock, language), y.clone(), vec![line])
        };
        ChartView::new(title, chart).size("strip").zoom(zoom).view()
    };
    let (levels, measured) = ((0..denoised.parts.len()).map(level).collect_view(), denoised.clone());
    let overlay = move |language| {
        let (raw, smooth) = (timed(&denoised, &denoised.raw), timed(&denoised, &denoised.denoised));
        let layers = vec![
            Layer::line(tr!(language, "Raw, evenly spaced", "原始（等间隔）"), Ink::Reading, Stroke::Beaded, raw),
            Layer::line(tr!(language, "Denoised", "去噪后"), Ink::Nth(1), Stroke::Solid, smooth),
        ];
        Chart::new(time_axis(clock, language), y.clone(), layers)
    };
    view! {
        <p>{text(move |language| figures(&measured, unit.as_deref(), language))}</p>
        {ChartView::new(t("Raw against denoised, training period", "训练期去噪前后对比"), overlay).zoom(zoom).view()}
        {levels}
    }
    .into_any()
}

fn timed(denoised: &Denoised, values: &[f64]) -> Vec<Point> {
    denoised.times.iter().copied().zip(values.iter().copied()).collect()
}
