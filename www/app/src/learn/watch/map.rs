//! One search on its contour map. The map is drawn once, and a second picture above it moves.

use std::fmt::Write;

use leptos::prelude::*;
use plumbline::model::Parameter;
use plumbline::study::Range;
use plumbline::study::lessons::landscape::Spot;
use plumbline::study::lessons::watch::{Ground, Searcher, Trace};
use plumbline::tr;
use plumbline::words::number;

use super::{Replay, name};
use crate::text::{t, text};
use crate::widgets::dynamic;

pub fn axis_names(ground: Ground) -> [&'static str; 2] {
    if ground.function().is_some() { ["x₁", "x₂"] } else { ["C", "gamma"] }
}

/// What a coordinate of the search box stands for along an axis.
pub fn axis_value(ground: Ground, axis: usize, z: f64) -> f64 {
    match ground.function() {
        Some(function) => z * function.bounds(axis).1,
        None => Range::usual([Parameter::C, Parameter::Gamma][axis]).at(z),
    }
}

/// On a picture 10,000 units square, from its top left.
fn place([x, y]: Spot) -> (i32, i32) {
    ((5000.0 + 5000.0 * x) as i32, (5000.0 - 5000.0 * y) as i32)
}

/// SVG path data: a line through each run of spots, and `ending` after each.
fn path<R: AsRef<[Spot]>>(runs: impl IntoIterator<Item = R>, ending: &str) -> String {
    let mut data = String::new();
    for run in runs {
        data.push('M');
        for (x, y) in run.as_ref().iter().copied().map(place) {
            let _ = write!(data, "{x},{y} ");
        }
        data.push_str(ending);
    }
    data
}

/// A line too short to see shows only its round ends.
fn dots(spots: &[Spot]) -> String {
    path(spots.chunks(1), "h1")
}

/// Those of the positions that are individuals. Random points do not travel, and antennae are not beetles.
fn bodies(trace: &Trace, searcher: Searcher, at: f64) -> Vec<Spot> {
    match searcher {
        Searcher::Random => trace.latest(at).map(|moment| moment.positions.clone()).unwrap_or_default(),
        Searcher::Beetle => vec![trace.positions(at)[0]],
        _ => trace.positions(at),
    }
}

/// Each individual's way through its last few steps.
fn trails(trace: &Trace, searcher: Searcher, at: f64, steps: usize) -> String {
    let steps = match searcher {
        Searcher::Random => return String::new(),
        Searcher::Beetle => 8 * steps,
        _ => steps,
    };
    let passed = trace.passed(at.ceil() - 1.0);
    let behind = &trace.moments[passed.saturating_sub(steps)..passed];
    let trail = |(i, now): (usize, Spot)| behind.iter().map(|then| then.positions[i]).chain([now]).collect::<Vec<_>>();
    path(bodies(trace, searcher, at).into_iter().enumerate().map(trail), "")
}

fn antennae(trace: &Trace, searcher: Searcher, at: f64) -> String {
    match trace.positions(at)[..] {
        [body, left, right] if searcher == Searcher::Beetle => path([[left, body, right]], "") + &dots(&[left, right]),
        _ => String::new(),
    }
}

fn pin(class: &'static str, sign: &'static str, spot: Signal<Option<Spot>>) -> AnyView {
    let style = move || match spot.get().map(place) {
        Some((x, y)) => format!("left:{}%;top:{}%", f64::from(x) / 100.0, f64::from(y) / 100.0),
        None => "display:none".into(),
    };
    view! { <i class=class style=style data-sign=sign></i> }.into_any()
}

fn stroke(class: &'static str, data: Signal<String>) -> AnyView {
    view! { <path class=class d=data/> }.into_any()
}

pub fn view(replay: Replay, searcher: Searcher) -> AnyView {
    let Replay { ground, landscape, player, .. } = replay;
    let moving = |class, data: fn(&Trace, Searcher, f64) -> String| {
        stroke(class, Signal::derive(move || replay.trace(searcher, |trace| data(trace, searcher, player.at.get()))))
    };
    let latest = move || replay.trace(searcher, |trace| trace.latest(player.evaluations.get() as f64).cloned());
    let tried = move || replay.trace(searcher, |trace| dots(&trace.tried[..latest().map_or(0, |at| at.evaluations)]));
    let strokes = vec![
        stroke("tried", Signal::derive(tried)),
        moving("old trail", |trace, searcher, at| trails(trace, searcher, at, 3)),
        moving("trail", |trace, searcher, at| trails(trace, searcher, at, 1)),
        moving("antennae", antennae),
        moving("halo", |trace, searcher, at| dots(&bodies(trace, searcher, at))),
        moving("body", |trace, searcher, at| dots(&bodies(trace, searcher, at))),
    ];
    let contours = dynamic(move || {
        let filled = |data: String| stroke("contour", data.into());
        let all = landscape.map(|map| map.contours.iter().map(|one| path(&one.loops, "z")).collect::<Vec<_>>());
        all.into_iter().map(filled).collect::<Vec<_>>().into_any()
    });
    let signs: &[&str] = if searcher == Searcher::Wolves { &["α", "β", "δ"] } else { &["★"] };
    let leader = |rank: usize| pin("leader", signs[rank], Signal::derive(move || latest()?.leaders.get(rank).copied()));
    let mut pins: Vec<AnyView> = (0..signs.len()).rev().map(leader).collect();
    pins.insert(0, pin("lowest", "", Signal::derive(move || landscape.map(|map| Some(map.lowest.0)))));

    let axis = |axis: usize, class: &'static str| {
        let tick = |z| view! { <span>{number(axis_value(ground, axis, z))}</span> };
        let ticks: Vec<_> = [-1.0, -0.5, 0.0, 0.5, 1.0].into_iter().map(tick).collect();
        view! { <div class=class aria-hidden="true"><div>{ticks}</div><b>{axis_names(ground)[axis]}</b></div> }
    };
    let best = text(move |language| {
        let best = latest().and_then(|moment| moment.best).map_or("–".into(), number);
        tr!(language, "best {best}", "最优 {best}")
    });
    let described = text(move |language| {
        let name = name(searcher, language);
        tr!(
            language,
            "{name} on the map. The table below gives the places.",
            "{name}在地形图上的位置，数值见下方表格。"
        )
    });
    view! {
        <figure class="map">
            <figcaption><b>{text(move |language| name(searcher, language))}</b><span>{best}</span></figcaption>
            {axis(1, "up")}
            <div class="ground" role="img" aria-label=described>
                <svg viewBox="0 0 10000 10000" preserveAspectRatio="none">{contours}</svg>
                <svg viewBox="0 0 10000 10000" preserveAspectRatio="none">{strokes}</svg>
                {pins}
            </div>
            {axis(0, "across")}
        </figure>
    }
    .into_any()
}

pub fn key() -> AnyView {
    let entry = |(class, sign, words): (&'static str, &'static str, _)| {
        view! { <span><i class=class data-sign=sign aria-hidden="true"></i>{words}</span> }
    };
    let entries = vec![
        ("body", "", t("Searcher, with its trail", "个体及其轨迹")),
        ("leader", "★", t("Best so far (the wolves follow three: α, β, δ)", "迄今最优（灰狼追随 α、β、δ 三个）")),
        ("antennae", "", t("The beetle's antennae", "天牛的两须")),
        ("tried", "", t("Tried", "试过的点")),
        ("lowest", "", t("Lowest point mapped", "图上的最低点")),
    ];
    view! { <p class="map-key hint">{entries.into_iter().map(entry).collect_view()}</p> }.into_any()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_top_of_the_picture_is_the_largest_gamma() {
        assert_eq!(path([[[-1.0, 1.0], [1.0, 0.0]]], "z"), "M0,0 10000,5000 z");
        assert_eq!(axis_value(Ground::Own, 1, 1.0), 100.0);
    }
}
