//! A sensor's response to the plan for its drivers.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline::record::Series;
use plumbline::study::monitor::{Response, Standing};
use plumbline::tr;
use plumbline::words::{Language, moment, number_within, with_unit};

use super::{Current, charts};
use crate::state::{Entry, Latest, Structure};
use crate::text::t;
use crate::widgets::{ChartView, Tone, dynamic, items, message};

pub fn view(structure: Structure, entry: Current) -> AnyView {
    let (answer, latest) = (RwSignal::new(None), Latest::default());
    Effect::new(move || {
        structure.plan.track();
        let (ticket, entry) = (latest.renew(), entry.get_untracked());
        answer.set(None);
        spawn_local(async move {
            let reply = structure.response(&entry).await;
            if ticket.is_valid() {
                answer.set(reply);
            }
        });
    });
    dynamic(move || match answer.get() {
        None => ().into_any(),
        Some(Err(words)) => message(Tone::Caution, words.text(), ().into_any()),
        Some(Ok(response)) => shown(structure, entry, response),
    })
}

/// Where the plan ends, the limits that it reaches, and what it assumes, as a list.
pub fn sentences(entry: &Entry, response: &Response, language: Language) -> AnyView {
    let Standing { name, unit, clock, .. } = &entry.standing;
    let end = response.predictions.last().map(|end| {
        let width = end.band.map_or(0.0, |band| (band.upper - band.lower) / 2.0);
        let value = with_unit(number_within(end.predicted, width), unit.as_deref());
        let when = moment(*clock, end.time, language);
        let band = end.band.map_or_else(String::new, |band| {
            let [lower, upper] = [band.lower, band.upper].map(|edge| number_within(edge, width));
            tr!(language, " (95% band {lower} to {upper})", "（95% 区间 {lower} 至 {upper}）")
        });
        tr!(
            language,
            "Under this plan, {name} should read {value}{band} {when}.",
            "按此计划，{name} {when} 的推算值为 {value}{band}。"
        )
    });
    let crossed = entry.crossings(response).into_iter().map(|at| at.words(*clock, unit.as_deref(), language));
    items(end.into_iter().chain(crossed).chain(response.sentences(language)).collect())
}

fn shown(structure: Structure, entry: Current, response: Arc<Response>) -> AnyView {
    let (record, response) = (structure.app.record.get_untracked(), StoredValue::new(response));
    let clock = record.clock;
    let sentences = dynamic(move || sentences(&entry.get(), &response.read_value(), structure.app.language.get()));
    let chart = move |language| {
        let entry = entry.get();
        let chart = |series| charts::response(series, &entry, &response.read_value(), language);
        record.find(entry.sensor.name()).map(chart).unwrap_or_default()
    };
    let driver = |series: &Series| {
        let (title, series) = (series.name.clone().into(), series.clone());
        ChartView::new(title, move |language| charts::planned(clock, &series, language)).size("strip").view()
    };
    view! {
        <ul class="reasons" aria-live="polite">{sentences}</ul>
        {ChartView::new(t("Response to the plan", "对计划的响应"), chart).view()}
        <div class="gallery">{response.get_value().drivers.iter().map(driver).collect_view()}</div>
    }
    .into_any()
}
