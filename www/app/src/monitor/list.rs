//! The sensors, worst first.

use std::collections::HashSet;
use std::sync::Arc;

use leptos::prelude::*;
use plumbline::record::Record;
use plumbline::study::monitor::{State, responses};
use plumbline::tr;
use plumbline::words::{Language, first_few};

use super::charts;
use crate::state::{Entry, Structure};
use crate::text::{t, text};
use crate::widgets::{button, dynamic, hint, when};

/// Rows are added this many at a time.
const ROWS: usize = 100;

pub fn badge(state: State, language: Language) -> AnyView {
    view! { <span class=format!("badge state {}", state.id())>{state.words(language)}</span> }.into_any()
}

pub fn view(structure: Structure) -> AnyView {
    let app = structure.app;
    let (only, wanted, most) = (RwSignal::new(None::<State>), RwSignal::new(String::new()), RwSignal::new(ROWS));
    let count = move |state: State| {
        structure.entries.with(|all| all.iter().filter(|entry| entry.standing.state() == state).count())
    };
    let only_now = move || only.get().filter(|&state| count(state) > 0);
    let chip = move |state: State| {
        let chip = view! {
            <button class=format!("chip state {}", state.id()) aria-pressed=move || (only_now() == Some(state)).to_string()
                on:click=move |_| only.update(|only| *only = (*only != Some(state)).then_some(state))>
                <b>{count(state)}</b>" "{text(move |language| state.words(language))}
            </button>
        };
        (count(state) > 0).then_some(chip)
    };
    let rows = dynamic(move || {
        let (only, wanted) = (only_now(), wanted.get().to_lowercase());
        let mut entries = structure.worst_first();
        entries.retain(|entry| {
            only.is_none_or(|state| entry.standing.state() == state)
                && entry.sensor.name().to_lowercase().contains(&wanted)
        });
        let hidden = entries.len().saturating_sub(most.get());
        let more =
            text(move |language| tr!(language, "Show more ({hidden} not listed)", "显示更多（还有 {hidden} 个）"));
        entries.truncate(most.get());
        (
            table(&app.record.get_untracked(), &entries, Some(structure.chosen), app.language.get()),
            entries.is_empty().then(|| hint(t("No sensor has that name.", "没有这个名称的测点。"))),
            (hidden > 0).then(|| button(more, "", move || *most.write() += ROWS)),
        )
            .into_any()
    });
    let search = move || {
        let label = t("Find a sensor", "查找测点");
        view! { <input type="search" aria-label=label placeholder=label bind:value=wanted/> }.into_any()
    };
    view! {
        <div class="card stack">
            <div class="row tally">
                {dynamic(move || State::ALL.into_iter().filter_map(chip).collect_view().into_any())}
                {when(move || structure.entries.with(Vec::len) > 12, search)}
            </div>
            {rows}
            {hint(text(move |language| unmonitored(structure, language)))}
        </div>
    }
    .into_any()
}

/// A sensor that was never fitted has no row, and must not pass for one that is watched.
fn unmonitored(structure: Structure, language: Language) -> String {
    let (record, entries) = (structure.app.record.get(), structure.entries.get());
    let used: HashSet<&str> = entries.iter().flat_map(|entry| entry.sensor.study.series_names()).collect();
    let names: Vec<&str> = responses(&record).map(|series| &*series.name).filter(|name| !used.contains(name)).collect();
    let (count, names) = (names.len(), first_few(names, 8, language));
    if count == 0 {
        names
    } else {
        tr!(language, "Not monitored ({count}): {names}", "未监测（{count} 个）：{names}")
    }
}

/// The summary table. With `chosen`, a click on a row opens that sensor.
pub fn table(
    record: &Record,
    entries: &[Arc<Entry>],
    chosen: Option<RwSignal<Option<String>>>,
    language: Language,
) -> AnyView {
    let [latest, rate, expected] =
        [tr!(language, "Latest", "最新测值"), tr!(language, "Rate", "速率"), tr!(language, "Expected", "模型值")];
    let row = |entry: &Arc<Entry>| {
        let (standing, name) = (&entry.standing, entry.sensor.name().to_owned());
        let title = match chosen {
            Some(_) => view! { <button>{name.clone()}</button> }.into_any(),
            None => name.clone().into_any(),
        };
        let model = standing.expected.as_ref().map(|at| (at.value_words(at.predicted), at.band_words(language)));
        let (predicted, band) = model.unzip();
        let mut sentences = standing.sentences(language).into_iter();
        let (first, rest) = (sentences.next(), sentences.collect::<Vec<_>>().join(" "));
        view! {
            <tr data-sensor-state=standing.state().id() on:click=move |_| chosen.iter().for_each(|chosen| chosen.set(Some(name.clone())))>
                <td>{badge(standing.state(), language)}</td>
                <th scope="row">{title}</th>
                <td class="spark" inner_html=record.find(entry.sensor.name()).map(|series| charts::sparkline(series, entry))></td>
                <td class="number" data-label=latest.clone()>
                    {standing.latest_words()}<small>{standing.latest.map(|(time, _)| standing.clock.label(time))}</small>
                </td>
                <td class="number" data-label=rate.clone()>{standing.rate_words(language)}</td>
                <td class="number" data-label=expected.clone()>{predicted}<small>{band}</small></td>
                <td class="why">{first}<small>{rest}</small></td>
            </tr>
        }
        .into_any()
    };
    let rows: Vec<AnyView> = entries.iter().map(row).collect();
    let heading = |(name, class): (String, &'static str)| view! { <th scope="col" class=class>{name}</th> };
    let headings = [
        (tr!(language, "State", "状态"), ""),
        (tr!(language, "Sensor", "测点"), ""),
        (tr!(language, "Lately", "近期过程"), ""),
        (latest, "number"),
        (rate, "number"),
        (expected, "number"),
        (tr!(language, "Reason", "原因"), ""),
    ];
    view! {
        <table class="sensors">
            <thead><tr>{Vec::from(headings.map(heading))}</tr></thead>
            <tbody>{rows}</tbody>
        </table>
    }
    .into_any()
}
