//! What moves the sensor, and how a forecast's error grows with the horizon.

use std::sync::Arc;

use leptos::prelude::*;
use plumbline::stats::extent;
use plumbline::study::{Effect, HorizonError, Outcome, Question, Source};
use plumbline::tr;
use plumbline::words::Language;
use plumbline::words::tables::headed;
use plumbline_chart::{Axis, Chart, Ink, Layer, Marker, Point, Scale, Shape, Stroke};

use crate::analyse::charts::{time_axis, value_axis};
use crate::state::{Analysed, App};
use crate::text::{t, text};
use crate::widgets::{ChartView, Zoom, hint};

pub fn view(_: App, result: Arc<Analysed>) -> AnyView {
    let outcome = &result.outcome;
    let mut parts = vec![];
    if !outcome.effects.is_empty() {
        let zoom = Zoom::default();
        let row =
            |index| view! { <div class="effect">{contribution(&result, index, zoom)}{response(&result, index)}</div> };
        parts.push((0..outcome.effects.len()).map(row).collect_view().into_any());
        parts.push(hint(t(
            "These are the model's account of the readings. Drivers that move together can trade places in it.",
            "以上是模型对测值的分解。同步变化的因子，其分量可能相互混淆。",
        )));
    }
    if !outcome.by_horizon.is_empty() {
        let result = result.clone();
        let chart = move |language| by_horizon(&result.outcome, language);
        parts.push(ChartView::new(t("Error by horizon", "误差随预测步数的变化"), chart).view());
    }
    if outcome.effects.is_empty() {
        parts.push(hint(text(|language| {
            let expect = Question::Expect.words(language);
            tr!(
                language,
                "{expect} shows each driver's contribution and its response curve.",
                "“{expect}”会给出各影响因子的分量和响应曲线。"
            )
        })));
    }
    parts.into_any()
}

/// One scale for all the sources, so that a small part looks small.
fn contribution_axis(outcome: &Outcome, language: Language) -> Axis {
    let points = outcome.effects.iter().flat_map(|effect| effect.over_time.iter().chain(&effect.response));
    let (low, high) = extent(&points.map(|point| point.1).collect::<Vec<f64>>());
    let spare = 0.06 * (high - low);
    Axis::linear(headed(tr!(language, "Contribution", "分量"), outcome.unit.as_deref()))
        .over((low - spare, high + spare))
}

fn effect_chart(outcome: &Outcome, index: usize, x: Axis, points: &[Point], language: Language) -> Chart {
    let line =
        Layer::line(outcome.effects[index].source.words(language), Ink::Nth(index), Stroke::Solid, points.into());
    let zero = Layer::new("", Ink::Muted, Shape::Limit(0.0, Stroke::Thin));
    Chart::new(x, contribution_axis(outcome, language), vec![zero, line])
}

fn contribution(result: &Arc<Analysed>, index: usize, zoom: Zoom) -> AnyView {
    let (source, result) = (result.outcome.effects[index].source.clone(), result.clone());
    let title = text(move |language| {
        let name = source.words(language);
        tr!(language, "{name} over time", "{name} 分量过程线")
    });
    let chart = move |language| {
        let outcome = &result.outcome;
        effect_chart(outcome, index, time_axis(outcome.clock, language), &outcome.effects[index].over_time, language)
    };
    ChartView::new(title, chart).zoom(zoom).view()
}

fn response(result: &Arc<Analysed>, index: usize) -> Option<AnyView> {
    let Effect { source: Source::Driver(name), response, .. } = result.outcome.effects[index].clone() else {
        return None;
    };
    let (x, result) = (value_axis(result.record.find(&name).filter(|_| !response.is_empty())?), result.clone());
    let driver = name.clone();
    let chart = move |language| {
        let x = Axis::linear(x.label.clone() + &result.outcome.total_words(&driver, language));
        effect_chart(&result.outcome, index, x, &response, language)
    };
    Some(ChartView::new(text(move |language| tr!(language, "Response to {name}", "对 {name} 的响应")), chart).view())
}

fn by_horizon(outcome: &Outcome, language: Language) -> Chart {
    let points =
        |error: fn(&HorizonError) -> f64| outcome.by_horizon.iter().map(|at| (at.steps as f64, error(at))).collect();
    let (study, step) = (&outcome.study, outcome.step.words(outcome.clock, language));
    let layers = vec![
        Layer::new("", Ink::Muted, Shape::Limit(0.0, Stroke::Thin)),
        Layer::line(study.question.baseline_words(language), Ink::Muted, Stroke::Dashed, points(|at| at.baseline)),
        Layer::line(
            study.method.words(study.question, language),
            Ink::Accent,
            Stroke::Marked(Marker::Dot),
            points(|at| at.error),
        ),
    ];
    let x = Axis::new(tr!(language, "Steps ahead, each of {step}", "预测步数（每步 {step}）"), Scale::Count);
    let y = headed(tr!(language, "Mean absolute error", "平均绝对误差"), outcome.unit.as_deref());
    Chart::new(x, Axis::linear(y), layers)
}
