//! The report, for one result or for a whole structure, laid out for paper.
//!
//! It is built as nodes of the page, so a name that looks like markup stays a name.

mod parts;

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline::record::{Record, Series};
use plumbline::study::monitor::{Response, State};
use plumbline::tr;
use plumbline::words::monitor::{tables, tally};
use plumbline::words::{self, Language, list, summary};

use crate::analyse::charts as analysis_charts;
use crate::monitor;
use crate::state::{App, Entry, Structure, Subject};
use crate::text::{Words, t};
use crate::widgets::{Field, button, button_if, items, keyed, when};
use crate::workbook::provenance;

/// A structure with more sensors than this starts with pages for only those that need a look.
const FEW_SENSORS: usize = 20;
/// The height of a driver's chart.
const STRIP: f64 = 110.0;

/// Stands in place of the rest of the page while a report is open.
pub fn view(app: App) -> AnyView {
    Effect::new(move || {
        app.record.track();
        app.report.set(None);
    });
    keyed(move || app.report.get(), move |subject| subject.map(|subject| frame(app, subject)).into_any())
}

fn frame(app: App, subject: Subject) -> AnyView {
    window().scroll_to_with_x_and_y(0.0, 0.0);
    let entries = Structure::of(app).worst_first();
    let is_optional = subject == Subject::Structure && entries.len() > FEW_SENSORS;
    let (has_all, is_drawn) = (RwSignal::new(!is_optional), RwSignal::new(true));
    let every = move || {
        Field::new(t("A page for every sensor", "每个测点一页"))
            .checkbox(move || has_all.get(), move |all| has_all.set(all))
    };
    let content = keyed(
        move || (app.language.get(), has_all.get()),
        move |(language, has_all)| match subject {
            Subject::Analysis => analysis(app, language),
            Subject::Structure => structure(app, &entries, has_all, is_drawn, language),
        },
    );
    let print = button_if(
        move || is_drawn.get(),
        t("Print or save as PDF", "打印或另存为 PDF"),
        "primary",
        || drop(window().print()),
    );
    view! {
        <section class="report" aria-label=t("Report", "报告")>
            <div class="row controls">
                {button(t("← Back", "← 返回"), "quiet", move || app.report.set(None))}
                {is_optional.then(every)}
                {print}
            </div>
            <article>{content}</article>
        </section>
    }
    .into_any()
}

fn analysis(app: App, language: Language) -> AnyView {
    let Some(result) = app.analysis.result.get() else { return ().into_any() };
    let (outcome, target) = (&result.outcome, &result.outcome.study.target);
    let Some(raw) = result.record.find(target) else { return ().into_any() };
    let assumptions: Vec<String> = outcome.assumptions.iter().map(|taken| taken.words(outcome, language)).collect();
    let has_future = !outcome.future.is_empty() || !outcome.unanswered.is_empty();
    view! {
        <h2>{tr!(language, "Analysis of {target}", "{target} 分析报告")}</h2>
        {parts::facts(provenance(app, Subject::Analysis, language))}
        <p class="summary">{summary(outcome, language)}</p>
        <p>{assumptions.join(" ")}</p>
        {parts::figure(&analysis_charts::hero(raw, outcome, language), 300.0, None)}
        {parts::figure(&analysis_charts::residuals(raw, outcome, language), 150.0, None)}
        {parts::model(outcome, usize::MAX, language)}
        {has_future.then(|| parts::sheet(&words::tables::named_predictions(outcome, language), language))}
    }
    .into_any()
}

fn structure(app: App, entries: &[Arc<Entry>], has_all: bool, is_drawn: RwSignal<bool>, language: Language) -> AnyView {
    let (record, structure) = (app.record.get(), Structure::of(app));
    let needs_a_look = |entry: &Entry| {
        entry
            .standing
            .reasons
            .iter()
            .any(|reason| matches!(reason.state(), State::Alarm | State::NotJudged | State::Watch))
    };
    let paged: Vec<Arc<Entry>> = entries.iter().filter(|entry| has_all || needs_a_look(entry)).cloned().collect();
    // One page at a time, so that hundreds never stall the browser. Each waits for its sensor's response to the plan.
    let (drawn, waiting) = (RwSignal::new(Vec::new()), paged.clone());
    Effect::new(move || {
        let next = waiting.get(drawn.read().len()).cloned();
        is_drawn.set(next.is_none());
        let Some(entry) = next else { return };
        spawn_local(async move {
            let response = structure.response(&entry).await;
            set_timeout(
                move || drawn.try_update(|drawn| drawn.push(response)).unwrap_or_default(),
                std::time::Duration::ZERO,
            );
        });
    });
    let page = |(index, entry): (usize, Arc<Entry>)| {
        let record = record.clone();
        let page = move || sensor(&record, &entry, drawn.read()[index].as_ref(), language);
        when(move || drawn.read().len() > index, page)
    };
    let models = tables::models(record.clock, entries.iter().map(|entry| (&entry.sensor, &*entry.fit)), language);
    let revisions = tables::revisions(record.clock, &structure.revisions.read(), language);
    view! {
        <h2>{tr!(language, "Monitoring report", "监测报告")}</h2>
        {parts::facts(provenance(app, Subject::Structure, language))}
        <p class="summary">{tally(entries.iter().map(|entry| &entry.standing), language)}</p>
        {monitor::table(&record, entries, None, language)}
        <p class="hint">{words::monitor::rules(language)}</p>
        <p class="signatures"><span>{tr!(language, "Checked by", "校核")}</span><span>{tr!(language, "Date", "日期")}</span></p>
        {parts::sheet(&tables::in_brief(models), language)}
        {(!revisions.rows.is_empty()).then(|| parts::sheet(&revisions, language))}
        {loads(&record, entries, language)}
        {paged.into_iter().enumerate().map(page).collect_view()}
    }
    .into_any()
}

/// The drivers of any sensor, over the stretch that the first such sensor's page shows.
fn loads(record: &Record, entries: &[Arc<Entry>], language: Language) -> Vec<AnyView> {
    let chart = |driver: &Series| {
        let entry = entries.iter().find(|entry| entry.sensor.study.drivers.contains(&driver.name))?;
        let lately = monitor::charts::lately(record.find(entry.sensor.name())?, entry);
        Some(parts::figure(&analysis_charts::readings(record.clock, driver, language), STRIP, lately))
    };
    record.series.iter().filter_map(chart).collect()
}

fn sensor(
    record: &Record,
    entry: &Entry,
    planned: Option<&Result<Arc<Response>, Words>>,
    language: Language,
) -> AnyView {
    let Entry { sensor, standing, .. } = entry;
    let chart = |series| {
        parts::figure(&monitor::charts::sensor(series, entry, language), 280.0, monitor::charts::lately(series, entry))
    };
    let limits =
        list(sensor.limits.iter().map(|limit| limit.words(record.clock, standing.unit.as_deref(), language)), language);
    let limits = (!limits.is_empty()).then(|| tr!(language, "Limits: {limits}.", "限值：{limits}。"));
    let sentences = standing.sentences(language).into_iter().chain(limits).collect();
    let what_if = |(planned, series): (&Result<Arc<Response>, Words>, &Series)| {
        let (sentences, figures) = match planned {
            Err(why) => (items(vec![why.say(language)]), vec![]),
            Ok(response) => {
                let plan =
                    response.drivers.iter().map(|it| (monitor::charts::planned(record.clock, it, language), STRIP));
                let charts =
                    [(monitor::charts::response(series, entry, response, language), 220.0)].into_iter().chain(plan);
                let figures = charts.map(|(chart, height)| parts::figure(&chart, height, None)).collect();
                (monitor::response::sentences(entry, response, language), figures)
            }
        };
        view! { <div class="short"><h4>{tr!(language, "What if", "工况推演")}</h4><ul class="reasons">{sentences}</ul>{figures}</div> }
    };
    view! {
        <section class="page">
            <h3>{standing.name.clone()}" "{monitor::badge(standing.state(), language)}</h3>
            <ul class="reasons">{items(sentences)}</ul>
            {record.find(sensor.name()).map(chart)}
            {(*entry.fit).as_ref().ok().map(|outcome| parts::model(outcome, 2, language))}
            {planned.zip(record.find(sensor.name())).map(what_if)}
        </section>
    }
    .into_any()
}
