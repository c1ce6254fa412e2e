//! The pieces that both reports are made of.

use leptos::prelude::*;
use plumbline::files::Sheet;
use plumbline::study::Outcome;
use plumbline::tr;
use plumbline::words::{Language, tables};
use plumbline_chart::{Chart, Extent, Palette, svg};

use crate::analyse;
use crate::widgets::grid;

/// The width of the text on A4 or Letter, in CSS pixels.
const WIDTH: f64 = 700.0;
/// Longer tables are in the workbook.
const MOST_ROWS: usize = 400;

pub fn facts(facts: Vec<(String, String)>) -> AnyView {
    let fact = |(name, value): (String, String)| view! { <dt>{name}</dt><dd>{value}</dd> };
    view! { <dl>{facts.into_iter().map(fact).collect_view()}</dl> }.into_any()
}

/// The chart's own text is escaped as it is drawn.
pub fn figure(chart: &Chart, height: f64, zoom: Option<Extent>) -> AnyView {
    view! { <figure inner_html=svg(chart, (WIDTH, height), zoom, &Palette::LIGHT)></figure> }.into_any()
}

pub fn sheet(sheet: &Sheet, language: Language) -> AnyView {
    let rows = sheet.rows.len();
    let cut = tr!(
        language,
        "The first {MOST_ROWS} of {rows} rows. The Excel export has all.",
        "共 {rows} 行，此处为前 {MOST_ROWS} 行。完整内容见 Excel 导出。"
    );
    view! {
        <div class="listing" class:short={rows < 16}>
            <h4>{sheet.name.clone()}</h4>
            {grid(sheet, 0..rows.min(MOST_ROWS))}
            {(rows > MOST_ROWS).then(|| view! { <p class="hint">{cut}</p> })}
        </div>
    }
    .into_any()
}

/// Method, the first `measures` scores beside the baseline's, checks and cleaning log.
pub fn model(outcome: &Outcome, measures: usize, language: Language) -> AnyView {
    let (mut scores, log) = (tables::scores(outcome, language), tables::cleaning_log(outcome, language));
    scores.rows.truncate(measures);
    let untouched = tr!(language, "No reading was set aside or changed.", "没有剔除或改动任何测值。");
    view! {
        <h4>{tr!(language, "Method", "方法")}</h4>
        <p>{tables::method(&outcome.study, Some(outcome), language).join(" ")}</p>
        {sheet(&scores, language)}
        <h4>{tr!(language, "Checks at the time of the fit", "拟合时的检查")}</h4>
        {analyse::checks(outcome, language)}
        {if log.rows.is_empty() { view! { <h4>{log.name}</h4><p>{untouched}</p> }.into_any() } else { sheet(&log, language) }}
    }
    .into_any()
}
