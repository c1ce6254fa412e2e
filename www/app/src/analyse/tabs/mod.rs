//! The detail under the charts.

mod denoising;
mod drivers;
mod search;

use std::sync::Arc;

use leptos::prelude::*;
use plumbline::study::{Check, Outcome, Status};
use plumbline::words::{Language, tables};

use crate::state::{Analysed, App, Subject};
use crate::text::{Text, t};
use crate::widgets::{Tab, button_if, dynamic, hint, save_csv, table, tabs};
use crate::{cleaning, workbook};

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
        tab(CHECKS, t("Checks", "检查"), |app, result| dynamic(move || checks(&result.outcome, app.language.get()))),
        tab("scores", t("Scores", "评分"), scores),
        tab("search", t("Search", "寻优"), search::view),
        tab("drivers", t("Drivers", "因子"), drivers::view),
        Tab::new("cleaning", t("Cleaning", "清洗"), move || cleaning::list(app)),
        Tab::new("denoising", t("Denoising", "去噪"), move || denoising::view(app)),
        tab("table", t("Table", "数据表"), predictions),
    ];
    let download = move || {
        let Some(result) = app.analysis.result.get() else { return };
        save_csv(&format!("{} predictions", result.outcome.study.target), &tables::predictions(&result.outcome));
    };
    let download = button_if(move || app.is_current(), t("Download CSV", "下载 CSV"), "", download);
    let report =
        button_if(move || app.is_current(), t("Report", "报告"), "", move || app.report.set(Some(Subject::Analysis)));
    let excel =
        button_if(move || app.is_current(), t("Excel", "Excel"), "", move || workbook::export(app, Subject::Analysis));
    view! { <div id="details">{tabs(all, chosen(app), (report, excel, download).into_any())}</div> }.into_any()
}

pub fn checks(outcome: &Outcome, language: Language) -> AnyView {
    let line = |check: &Check| {
        let status = check.status();
        let class = match status {
            Status::Caution => "badge caution",
            Status::Note => "badge note",
            Status::Pass => "badge pass",
        };
        view! {
            <li>
                <span class=class>{status.words(language)}</span>
                <span>{check.words(outcome, language)}</span>
            </li>
        }
    };
    view! { <ul class="checks">{outcome.checks.iter().map(line).collect_view()}</ul> }.into_any()
}

fn scores(_: App, result: Arc<Analysed>) -> AnyView {
    let note = t(
        "The first two columns are measured on the test period, which the fit did not see. The training fit flatters. Relative errors do not apply to readings near zero.",
        "前两列在未参与拟合的检验期上计算。训练期拟合精度偏乐观。测值接近零时，相对误差不适用。",
    );
    (table(move |language| tables::scores(&result.outcome, language)), hint(note)).into_any()
}

fn predictions(_: App, result: Arc<Analysed>) -> AnyView {
    let (has_future, future) =
        (!result.outcome.future.is_empty() || !result.outcome.unanswered.is_empty(), result.clone());
    let future = move |language| tables::named_predictions(&future.outcome, language);
    (has_future.then(|| table(future)), table(move |language| tables::held_out(&result.outcome, language))).into_any()
}
