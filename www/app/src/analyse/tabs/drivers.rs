//! What moves the sensor, and how a forecast's error grows with the horizon.

use std::sync::Arc;

use leptos::prelude::*;
use plumbline::study::{Effect, HorizonError, Outcome, Question, Source};
use plumbline::tr;
use plumbline::words::Language;
use plumbline::words::tables::headed;
use plumbline_chart::{Axis, Chart, Ink, Layer, Marker, Scale, Shape, Stroke};

use crate::analyse::charts::{time_axis, value_axis};
use crate::state::{Analysed, App};
use crate::text::{t, text};
use crate::widgets::{ChartView, hint};

pub fn view(_: App, result: Arc<Analysed>) -> AnyView {
    let outcome = &result.outcome;
    let whole = |title, chart: fn(&Outcome, Language) -> Chart| {
        let result = result.clone();
        ChartView::new(title, move |language| chart(&result.outcome, language)).view()
    };
    let mut parts = vec![];
    if !outcome.effects.is_empty() {
        parts.push(whole(t("Contributions over time", "各分量过程线"), contributions));
        let responses =
            outcome.effects.iter().enumerate().filter_map(|(index, effect)| response(&result, index, effect));
        parts.push(view! { <div class="gallery">{responses.collect_view()}</div> }.into_any());
        parts.push(hint(t(
            "These are the model's account of the readings. Drivers that move together can trade places in it.",
            "以上是模型对测值的分解。同步变化的因子，其分量可能相互混淆。",
        )));
    }
    if !outcome.by_horizon.is_empty() {
        parts.push(whole(t("Error by horizon", "误差随预测步数的变化"), by_horizon));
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

fn contribution_axis(outcome: &Outcome, language: Language) -> Axis {
    Axis::linear(headed(tr!(language, "Contribution", "分量"), outcome.unit.as_deref()))
}

fn contributions(outcome: &Outcome, language: Language) -> Chart {
    let line = |(index, effect): (usize, &Effect)| {
        Layer::nth_line(index, effect.source.words(language), effect.over_time.clone())
    };
    let zero = Layer::new("", Ink::Muted, Shape::Limit(0.0, Stroke::Thin));
    let layers = [zero].into_iter().chain(outcome.effects.iter().enumerate().map(line)).collect();
    Chart::new(time_axis(outcome.clock, language), contribution_axis(outcome, language), layers)
}

fn response(result: &Arc<Analysed>, index: usize, effect: &Effect) -> Option<AnyView> {
    let Source::Driver(name) = effect.source.clone() else { return None };
    let (x, result) = (value_axis(result.record.find(&name).filter(|_| !effect.response.is_empty())?), result.clone());
    let chart = move |language| {
        let curve = result.outcome.effects[index].response.clone();
        let line = Layer::line(tr!(language, "Response", "响应"), Ink::Nth(index), Stroke::Solid, curve);
        Chart::new(x.clone(), contribution_axis(&result.outcome, language), vec![line])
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
