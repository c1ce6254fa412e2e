//! A comparison's charts. Each method is drawn as its median seed, and looks the same in all of them.

use plumbline::study::compare::Trial;
use plumbline::tr;
use plumbline::words::Language;
use plumbline::words::tables::headed;
use plumbline_chart::{Axis, Chart, Ink, Layer, Point, Scale, Shape, Stroke};

use super::Compared;
use crate::analyse::charts::{staircase, time_axis, value_axis};

/// A line for each method that has any points.
fn lines(compared: &Compared, language: Language, points: impl Fn(&Trial) -> Vec<Point>) -> Vec<Layer> {
    let (ranking, methods) = (compared.ranking(language), &compared.comparison.methods);
    let standings = compared.board.standings.iter().map(|standing| (standing, points(standing.typical())));
    let line = |(standing, points)| {
        let name = ranking.name(standing);
        match methods.iter().position(|method| Some(method) == standing.method.as_ref()) {
            Some(index) => Layer::nth_line(index, name, points),
            None => Layer::line(name, Ink::Muted, Stroke::Dotted, points),
        }
    };
    standings.filter(|(_, points)| !points.is_empty()).map(line).collect()
}

pub fn predictions(compared: &Compared, language: Language) -> Chart {
    let Some(target) = compared.record.find(&compared.comparison.study.target) else { return Chart::default() };
    let test = &compared.board.standings[0].typical().test;
    let observed: Vec<Point> = test.iter().map(|tested| (tested.prediction.time, tested.observed)).collect();
    let period = observed.first().zip(observed.last()).map(|(first, last)| Shape::Span((first.0, last.0)));
    let predicted = |trial: &Trial| {
        // The future comes from a refitted model, so its line does not join the test's.
        let test = trial.test.iter().map(|tested| (tested.prediction.time, tested.prediction.predicted));
        let gap = trial.future.first().map(|first| (first.time, f64::NAN));
        test.chain(gap).chain(trial.future.iter().map(|future| (future.time, future.predicted))).collect()
    };
    let mut layers =
        Vec::from_iter(period.map(|span| Layer::new(tr!(language, "Test period", "检验期"), Ink::Muted, span)));
    layers.extend(lines(compared, language, predicted));
    layers.push(Layer::line(tr!(language, "Readings", "实测值"), Ink::Reading, Stroke::Beaded, observed));
    Chart::new(time_axis(compared.record.clock, language), value_axis(target), layers)
}

pub fn residuals(compared: &Compared, language: Language) -> Chart {
    let errors = |trial: &Trial| trial.test.iter().map(|tested| (tested.prediction.time, tested.error())).collect();
    let mut layers = vec![Layer::new("", Ink::Muted, Shape::Limit(0.0, Stroke::Thin))];
    layers.extend(lines(compared, language, errors));
    let label = headed(tr!(language, "Predicted − read", "预测值 − 实测值"), compared.ranking(language).unit);
    Chart::new(time_axis(compared.record.clock, language), Axis::linear(label), layers)
}

pub fn convergence(compared: &Compared, language: Language) -> Chart {
    let curve = |trial: &Trial| trial.searched.as_ref().map_or_else(Vec::new, |searched| staircase(&searched.curve));
    let x = Axis::new(tr!(language, "Evaluations", "评价次数"), Scale::Count);
    Chart::new(
        x,
        Axis::new(tr!(language, "Validation error", "验证误差"), Scale::Log),
        lines(compared, language, curve),
    )
}
