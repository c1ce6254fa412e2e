//! The detail under the charts.

mod denoising;
mod drivers;
mod search;

use std::sync::Arc;

use leptos::prelude::*;
use plumbline::study::{Check, Status};
use plumbline::words::tables;

use crate::state::{Analysed, App};
use crate::text::{Text, t, text};
use crate::widgets::{Tab, button_if, dynamic, hint, save_csv, table, tabs};

const CHECKS: &str = "checks";

#[derive(Clone, Copy)]
struct Chosen(RwSignal<&'static str>);

fn chosen(app: App) -> RwSignal<&'static str> {
    app.kept(|| Chosen(RwSignal::new(CHECKS))).0
}

pub fn show_checks(app: App) {
    chosen(app).set(CHECKS);
    document().get_element_by_id("details").into_iter().for_each(|details| details.scroll_into_view());
}

pub fn view(app: App) -> AnyView {
    let tab = move |id, label: Text, view: fn(App, Arc<Analysed>) -> AnyView| {
        Tab::new(id, label, move || {
            dynamic(move || app.analysis.result.get().map(|result| untrack(|| view(app, result))).into_any())
        })
    };
    let all = vec![
        tab(CHECKS, t("Checks", "检查"), checks),
        tab("scores", t("Scores", "评分"), scores),
        tab("search", t("Search", "寻优"), search::view),
        tab("drivers", t("Drivers", "因子"), drivers::view),
        Tab::new("denoising", t("Denoising", "去噪"), move || denoising::view(app)),
        tab("table", t("Table", "数据表"), predictions),
    ];
    let download = move || {
        let Some(result) = app.analysis.result.get() else { return };
        save_csv(&format!("{} predictions", result.outcome.study.target), &tables::predictions(&result.outcome));
    };
    let download = button_if(move || app.is_current(), t("Download CSV", "下载 CSV"), "", download);
    view! { <div id="details">{tabs(all, chosen(app), download)}</div> }.into_any()
}

fn checks(_: App, result: Arc<Analysed>) -> AnyView {
    let line = |check: &Check| {
        let (status, check, result) = (check.status(), check.clone(), result.clone());
        let class = match status {
            Status::Caution => "badge caution",
            Status::Note => "badge note",
            Status::Pass => "badge pass",
        };
        view! {
            <li>
                <span class=class>{text(move |language| status.words(language))}</span>
                <span>{text(move |language| check.words(&result.outcome, language))}</span>
            </li>
        }
    };
    view! { <ul class="checks">{result.outcome.checks.iter().map(line).collect_view()}</ul> }.into_any()
}

fn scores(_: App, result: Arc<Analysed>) -> AnyView {
    let note = t(
        "The first two columns are measured on the test period, which the fit did not see. The training fit flatters.",
        "前两列在未参与拟合的检验期上计算。训练期拟合会显得偏好。",
    );
    (table(move |language| tables::scores(&result.outcome, language)), hint(note)).into_any()
}

fn predictions(_: App, result: Arc<Analysed>) -> AnyView {
    let (has_future, future) =
        (!result.outcome.future.is_empty() || !result.outcome.unanswered.is_empty(), result.clone());
    let future = move |language| {
        // The download's column names are fixed for scripts; here they are the reader's own.
        let header = tables::held_out(&future.outcome, language).header.into_iter().take(4).collect();
        let name = plumbline::tr!(language, "Predictions", "预测结果");
        plumbline::files::Sheet { name, header, ..tables::predictions(&future.outcome) }
    };
    (has_future.then(|| table(future)), table(move |language| tables::held_out(&result.outcome, language))).into_any()
}
