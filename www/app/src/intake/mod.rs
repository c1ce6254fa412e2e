//! The ways in for readings: the file picker, a drop anywhere, and pasting.

use leptos::ev;
use leptos::html::{Dialog, Textarea};
use leptos::prelude::*;
use plumbline::samples::Sample;
use plumbline::tr;
use wasm_bindgen::JsCast;
use web_sys::{Element, File, FileList, HtmlElement, HtmlInputElement};

use crate::browser::blob;
use crate::monitor::{self, Structure};
use crate::state::{App, OpenFile, Refused};
use crate::text::{Text, t, text};
use crate::widgets::{Tone, button, dynamic, message};

const PICKER: &str = "open-readings";
const ADDER: &str = "add-readings";

/// Asks for files to open.
pub fn pick() {
    click(PICKER);
}

/// Asks for files to join to those that are open.
pub fn pick_more() {
    click(ADDER);
}

fn click(id: &str) {
    document().get_element_by_id(id).into_iter().for_each(|input| input.unchecked_ref::<HtmlElement>().click());
}

pub fn listed(files: Option<FileList>) -> Vec<File> {
    files.map_or(vec![], |files| (0..files.length()).filter_map(|index| files.get(index)).collect())
}

/// The files of an input's `change` event. The input is emptied, so that the same file can be picked again.
pub fn picked(event: &ev::Event) -> Vec<File> {
    let input: HtmlInputElement = event_target(event);
    let files = listed(input.files());
    input.set_value("");
    files
}

fn open_text(app: App, cells: &str) {
    let name = tr!(app.language.get_untracked(), "Pasted readings", "粘贴的数据");
    let files = vec![OpenFile::new(name, blob(&cells.into(), "text/plain"))];
    if monitor::takes_readings(app) { Structure::of(app).add(std::future::ready(Ok(files))) } else { app.open(files) }
}

/// Comes first in the page. A screen that takes a drop or a paste for itself prevents the event's default.
pub fn view() -> AnyView {
    let app = App::get();
    let is_dragging = RwSignal::new(false);
    window_event_listener(ev::dragover, move |event| {
        if event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0)) {
            is_dragging.set(!event.default_prevented());
            event.prevent_default();
        }
    });
    window_event_listener(ev::dragleave, move |event| {
        is_dragging.set(event.related_target().is_some() && is_dragging.get_untracked())
    });
    window_event_listener(ev::drop, move |event| {
        is_dragging.set(false);
        let files = listed(event.data_transfer().and_then(|data| data.files()));
        if !event.default_prevented() && !files.is_empty() {
            event.prevent_default();
            app.open_picked(files, monitor::takes_readings(app));
        }
    });
    window_event_listener(ev::paste, move |event| {
        let is_typing = event_target::<Element>(&event).matches("input, textarea").unwrap_or(false);
        let Some(data) = event.clipboard_data().filter(|_| !is_typing && !event.default_prevented()) else { return };
        // A spreadsheet offers a picture of the cells as well as their text.
        match data.get_data("text/plain") {
            Ok(cells) if cells.trim().contains(['\n', '\r']) => open_text(app, &cells),
            _ => app.open_picked(listed(data.files()), monitor::takes_readings(app)),
        }
    });
    let (add, open) = (t("Drop to add these readings", "松开即可添加测值"), t("Drop to open", "松开即可打开"));
    view! {
        <input id=PICKER type="file" multiple hidden on:change=move |event| app.open_picked(picked(&event), false)/>
        <input id=ADDER type="file" multiple hidden on:change=move |event| app.open_picked(picked(&event), true)/>
        <div class="drop-veil" hidden=move || !is_dragging.get()>{move || if monitor::takes_readings(app) { add } else { open }}</div>
        {paste_dialog(app)}
    }
    .into_any()
}

fn paste_dialog(app: App) -> AnyView {
    let (dialog, cells) = (NodeRef::<Dialog>::new(), NodeRef::<Textarea>::new());
    Effect::new(move || match (dialog.get(), app.is_pasting.get()) {
        (Some(dialog), true) => drop(dialog.show_modal()),
        (Some(dialog), false) => dialog.close(),
        (None, _) => {}
    });
    let accept = move || {
        app.is_pasting.set(false);
        if let Some(cells) = cells.get_untracked() {
            open_text(app, &cells.value());
        }
    };
    let title = t("Paste readings", "粘贴数据");
    view! {
        <dialog node_ref=dialog aria-label=title on:close=move |_: ev::Event| app.is_pasting.set(false)>
            <h2>{title}</h2>
            <label for="pasted" class="hint">
                {t("Copy the cells from a spreadsheet, with their headers and dates.", "从电子表格复制单元格，请包含表头和日期。")}
            </label>
            <textarea id="pasted" node_ref=cells rows="10" wrap="off" spellcheck="false"></textarea>
            <div class="row end">
                {button(t("Close", "关闭"), "", move || app.is_pasting.set(false))}
                {button(t("Use these readings", "使用这些数据"), "primary", accept)}
            </div>
        </dialog>
    }
    .into_any()
}

/// Why the latest files could not be used, with a button for each answer if that is a question.
pub fn refusal(files: RwSignal<Option<Refused>>, reread: impl Fn(Vec<OpenFile>) + Send + Sync + 'static) -> AnyView {
    refusal_with(files, Callback::new(reread), Callback::new(|()| ().into_any()))
}

/// The same, with more buttons.
pub fn refusal_with(
    files: RwSignal<Option<Refused>>,
    reread: Callback<Vec<OpenFile>>,
    more: Callback<(), AnyView>,
) -> AnyView {
    dynamic(move || {
        let Some(refused) = files.get() else { return ().into_any() };
        let dismiss = button(t("Dismiss", "关闭"), "quiet", move || files.set(None));
        message(
            Tone::Problem,
            refused.words.clone().text(),
            (answers(&refused, reread), more.run(()), dismiss).into_any(),
        )
    })
}

fn answers(refused: &Refused, reread: Callback<Vec<OpenFile>>) -> Vec<AnyView> {
    let Some((index, error)) = refused.unread.as_ref().and_then(|unread| Some((unread.file?, &unread.error))) else {
        return vec![];
    };
    let answer = |(choice, options)| {
        let (mut files, error) = (refused.files.clone(), error.clone());
        files[index].options = options;
        button(text(move |language| error.choice_words(language).swap_remove(choice)), "", move || {
            reread.run(files.clone())
        })
    };
    error.answers(&refused.files[index].options).into_iter().enumerate().map(answer).collect()
}

/// What a screen shows until there are readings.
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
