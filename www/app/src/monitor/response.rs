//! A sensor's response to the plan for its drivers.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline::record::Series;
use plumbline::study::monitor::Response;
use plumbline::tr;
use plumbline::words::{moment, number_within, with_unit};
use plumbline_worker::compute::WhatIf;

use super::{Current, charts};
use crate::state::{Latest, Structure};
use crate::text::{Words, t};
use crate::widgets::{ChartView, Tone, dynamic, message};

pub fn view(structure: Structure, entry: Current, drivers: StoredValue<Vec<String>>) -> AnyView {
    let (answer, latest) = (RwSignal::new(None::<Result<Arc<Response>, Words>>), Latest::default());
    Effect::new(move || {
        let plan = structure.plan.read().select(drivers.read_value().iter().map(String::as_str));
        let ticket = latest.renew();
        answer.set(None);
        let Some(outcome) = Result::clone(&entry.get_untracked().fit).ok().filter(|_| !plan.series.is_empty()) else {
            return;
        };
        let record = structure.app.record.get().select(outcome.study.series_names());
        let (clock, reply) = (record.clock, structure.pool.ask(WhatIf { record, outcome, plan }));
        spawn_local(async move {
            let reply = match reply.await {
                Ok(response) => {
                    response.map(Arc::new).map_err(|error| Words::new(move |language| error.words(clock, language)))
                }
                Err(failure) => Err(failure.into()),
            };
            if ticket.is_valid() {
                answer.set(Some(reply));
            }
        });
    });
    dynamic(move || match answer.get() {
        None => ().into_any(),
        Some(Err(words)) => message(Tone::Caution, words.text(), ().into_any()),
        Some(Ok(response)) => shown(structure, entry, response),
    })
}

fn shown(structure: Structure, entry: Current, response: Arc<Response>) -> AnyView {
    let (record, response) = (structure.app.record.get_untracked(), StoredValue::new(response));
    let clock = record.clock;
    let crossings = move || entry.get().sensor.limits.crossings(clock, &response.read_value().predictions);
    let sentences = dynamic(move || {
        let (language, standing, response) =
            (structure.app.language.get(), &entry.get().standing, response.get_value());
        let end = response.predictions.last().map(|end| {
            let width = end.band.map_or(0.0, |band| (band.upper - band.lower) / 2.0);
            let value = with_unit(number_within(end.predicted, width), standing.unit.as_deref());
            let (name, when) = (&standing.name, moment(clock, end.time, language));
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
        let crossed = crossings().into_iter().map(|crossing| crossing.words(clock, standing.unit.as_deref(), language));
        end.into_iter()
            .chain(crossed)
            .chain(response.sentences(language))
            .map(|line| view! { <li>{line}</li> })
            .collect_view()
            .into_any()
    });
    let chart = move |language| {
        let entry = entry.get();
        let chart = |series| charts::response(series, &entry, &response.read_value(), &crossings(), language);
        record.find(entry.sensor.name()).map(chart).unwrap_or_default()
    };
    let driver = |series: &Series| {
        let (title, series) = (series.name.clone().into(), series.clone());
        let chart = move |language| {
            let mut chart = crate::analyse::charts::readings(clock, &series, language);
            chart.layers[0].name = tr!(language, "As planned or assumed", "计划值或假定值");
            chart
        };
        ChartView::new(title, chart).size("strip").view()
    };
    view! {
        <ul class="reasons" aria-live="polite">{sentences}</ul>
        {ChartView::new(t("Response to the plan", "对计划的响应"), chart).view()}
        <div class="gallery">{response.get_value().drivers.iter().map(driver).collect_view()}</div>
    }
    .into_any()
}
