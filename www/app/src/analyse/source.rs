//! What is open, and the ways to open something else.

use leptos::prelude::*;
use plumbline::study::samples::Sample;
use plumbline::tr;
use plumbline::words::list;

use crate::intake;
use crate::state::App;
use crate::storage::Storage;
use crate::text::{t, text};
use crate::widgets::button;

pub fn view(app: App) -> AnyView {
    let name = text(move |language| match app.sample.get() {
        Some(sample) => sample.words(language),
        None if app.files.read().is_empty() => Storage::of(app).name.get(),
        None => {
            app.files.with(|files| list(files.chunk_by(|a, b| a.name == b.name).map(|same| &same[0].name), language))
        }
    });
    let size = text(move |language| {
        let record = app.record.get();
        let (series, readings) = (record.series.len(), record.series.iter().map(|series| series.len()).sum::<usize>());
        tr!(language, "{series} series, {readings} readings", "{series} 个序列，{readings} 个测值")
    });
    let option =
        |sample: Sample| view! { <option value=sample.id()>{text(move |language| sample.words(language))}</option> };
    let choose_sample = move |event| {
        let menu: web_sys::HtmlSelectElement = event_target(&event);
        Sample::ALL.into_iter().filter(|sample| sample.id() == menu.value()).for_each(|sample| app.open_sample(sample));
        menu.set_value("");
    };
    let samples = t("Samples", "示例");
    view! {
        <div class="source">
            <strong>{name}</strong>
            <span class="hint">{size}</span>
            {crate::reading::summary(app)}
            <div class="row">
                {button(t("Add file", "添加文件"), "small", intake::pick_more)}
                {button(t("Paste", "粘贴"), "small", move || app.is_pasting.set(true))}
                <select class="small" aria-label=samples on:change=choose_sample>
                    <option value="" hidden>{samples}</option>
                    {Vec::from(Sample::ALL.map(option))}
                </select>
            </div>
        </div>
    }
    .into_any()
}
