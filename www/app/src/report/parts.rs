//! The pieces that both reports are made of.

use leptos::prelude::*;
use plumbline::files::Sheet;
use plumbline::study::{Outcome, Study};
use plumbline::tr;
use plumbline::words::{Language, list, tables};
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

/// `columns` are in rising order.
pub fn drop_columns(sheet: &mut Sheet, columns: &[usize]) {
    for &column in columns.iter().rev() {
        sheet.header.remove(column);
        sheet.rows.iter_mut().for_each(|row| drop(row.remove(column)));
    }
}

/// How a model was made, in sentences.
pub fn method(study: &Study, outcome: Option<&Outcome>, language: Language) -> Vec<String> {
    let (question, method) = (study.question.words(language), study.method.words(study.question, language));
    let drivers = list(&study.drivers, language);
    let mut sentences = vec![tr!(language, "{question}, by {method}.", "{question}，方法：{method}。")];
    sentences.extend((!drivers.is_empty()).then(|| tr!(language, "Drivers: {drivers}.", "影响因子：{drivers}。")));
    if let Some(outcome) = outcome {
        let (split, count) = (outcome.clock.label(outcome.split), outcome.test.len());
        sentences.push(tr!(
            language,
            "Scored on {count} readings after {split} that it had not seen, then fitted on those too.",
            "先在 {split} 之后未参与拟合的 {count} 个测值上检验，再将它们一并用于拟合。"
        ));
        sentences.extend(tables::choices(outcome, language));
    }
    sentences
}

/// Method, the first `measures` scores beside the baseline's, checks and cleaning log.
pub fn model(outcome: &Outcome, measures: usize, language: Language) -> AnyView {
    let (mut scores, log) = (tables::scores(outcome, language), tables::cleaning_log(outcome, language));
    scores.rows.truncate(measures);
    let untouched = tr!(language, "No reading was set aside or changed.", "没有剔除或改动任何测值。");
    view! {
        <h4>{tr!(language, "Method", "方法")}</h4>
        <p>{method(&outcome.study, Some(outcome), language).join(" ")}</p>
        {sheet(&scores, language)}
        <h4>{tr!(language, "Checks at the time of the fit", "拟合时的检查")}</h4>
        {analyse::checks(outcome, language)}
        {if log.rows.is_empty() { view! { <h4>{log.name}</h4><p>{untouched}</p> }.into_any() } else { sheet(&log, language) }}
    }
    .into_any()
}
