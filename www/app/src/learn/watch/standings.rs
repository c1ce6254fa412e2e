//! How the searches stand: their best scores as a chart, and the map as a table.

use leptos::prelude::*;
use plumbline::files::{Cell, Sheet};
use plumbline::stats::extent;
use plumbline::study::lessons::landscape::Spot;
use plumbline::study::lessons::watch::{BUDGET, Searcher, Trace};
use plumbline::tr;
use plumbline::words::Language;
use plumbline_chart::{Axis, Chart, Ink, Layer, Scale, Stroke};

use super::map::{axis_names, axis_value};
use super::{Replay, name};
use crate::text::t;
use crate::widgets::{ChartView, table, when};

fn score_name(replay: Replay, language: Language) -> String {
    match replay.ground.function() {
        Some(_) => tr!(language, "Value", "函数值"),
        None => tr!(language, "Error (scaled MSE)", "误差（归一化 MSE）"),
    }
}

/// The best score after each evaluation up to `until`.
fn curve(trace: &Trace, until: usize) -> Vec<(f64, f64)> {
    (1..=until).filter_map(|done| Some((done as f64, trace.latest(done as f64)?.best?))).collect()
}

pub fn chart(replay: Replay, mut searchers: Vec<Searcher>) -> AnyView {
    searchers.dedup();
    let chart = move |language| {
        let line = |&searcher: &Searcher| {
            let points = replay.trace(searcher, |trace| curve(trace, replay.player.evaluations.get()));
            match searcher {
                Searcher::Random => Layer::line(name(searcher, language), Ink::Reading, Stroke::Thin, points),
                _ if searchers.len() == 2 => Layer::line(name(searcher, language), Ink::Accent, Stroke::Solid, points),
                _ => Layer::nth_line(searcher as usize, name(searcher, language), points),
            }
        };
        // The axis stands still during the replay, and leaves out the beetle's first few tries.
        let start = replay.trace(Searcher::Random, |trace| trace.moments[0].evaluations as f64);
        let ends = |&searcher: &Searcher| {
            replay.trace(searcher, |trace| [start, BUDGET as f64].map(|at| trace.latest(at).and_then(|at| at.best)))
        };
        let (low, high) = extent(&searchers.iter().flat_map(ends).flatten().collect::<Vec<f64>>());
        let (scale, range) = match low > 0.0 && high > 10.0 * low {
            true => (Scale::Log, (low / 2.0, high * 2.0)),
            false => (Scale::Linear, (low - 0.08 * (high - low), high + 0.08 * (high - low))),
        };
        let x = Axis::new(tr!(language, "Evaluations", "评价次数"), Scale::Count).over((0.0, BUDGET as f64));
        Chart::new(x, Axis::new(score_name(replay, language), scale).over(range), searchers.iter().map(line).collect())
    };
    ChartView::new(t("Best so far", "迄今最优"), chart).view()
}

pub fn values(replay: Replay, searcher: Memo<Option<Searcher>>) -> AnyView {
    let is_open = RwSignal::new(false);
    view! {
        <button class="quiet small map-values" aria-expanded=move || is_open.get().to_string()
            on:click=move |_| is_open.update(|is_open| *is_open = !*is_open)>{t("The map's values", "地形图的数值")}</button>
        {when(move || is_open.get(), move || table(move |language| sheet(replay, searcher.get(), language)))}
    }
    .into_any()
}

fn sheet(replay: Replay, shown: Option<Searcher>, language: Language) -> Sheet {
    let row = |name: String, spot: Spot, score: Option<f64>| -> Vec<Cell> {
        let [x, y] = [0, 1].map(|axis| axis_value(replay.ground, axis, spot[axis]));
        vec![name.into(), x.into(), y.into(), score.into()]
    };
    let (spot, least) = replay.landscape.map(|map| map.lowest);
    let mut rows = vec![row(tr!(language, "Lowest point mapped", "图上的最低点"), spot, Some(least))];
    for searcher in Searcher::ALL.into_iter().filter(|&one| shown.is_none_or(|shown| shown == one)) {
        let latest = replay.trace(searcher, |trace| trace.latest(replay.player.evaluations.get() as f64).cloned());
        let (Some(moment), name) = (latest, name(searcher, language)) else { continue };
        rows.extend(
            moment.leaders.first().map(|&at| row(tr!(language, "{name}: best", "{name}：最优"), at, moment.best)),
        );
        let bodies = moment.positions.iter().take(if searcher == Searcher::Beetle { 1 } else { usize::MAX });
        rows.extend((1..).zip(bodies).filter(|_| shown.is_some()).map(|(k, &at)| row(format!("{name} {k}"), at, None)));
    }
    let [x, y] = axis_names(replay.ground).map(String::from);
    let header = vec![tr!(language, "Point", "点"), x, y, score_name(replay, language)];
    Sheet { name: tr!(language, "Places on the map", "图上各点"), header, rows }
}
