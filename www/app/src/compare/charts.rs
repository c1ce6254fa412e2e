//! A comparison's charts. Each method is drawn as its median seed, and looks the same in all of them.

use plumbline::study::Tested;
use plumbline::study::compare::{Standing, Trial};
use plumbline::tr;
use plumbline::words::Language;
use plumbline::words::tables::headed;
use plumbline_chart::{Axis, Chart, Ink, Layer, Point, Scale, Shape, Stroke};

use super::Compared;
use crate::analyse::charts::{fitness_name, staircase, test_runs, time_axis, value_axis};

/// A method whose error is this many times the baseline's may leave the chart, so as not to flatten the others.
const RUNAWAY: f64 = 3.0;

fn lines(
    compared: &Compared,
    of: &[&Standing],
    language: Language,
    points: &dyn Fn(&Trial) -> Vec<Point>,
) -> Vec<Layer> {
    let (ranking, methods) = (compared.ranking(language), &compared.comparison.methods);
    let line = |standing: &&Standing| {
        let (name, points) = (ranking.name(standing), points(standing.typical()));
        match methods.iter().position(|method| Some(method) == standing.method.as_ref()) {
            Some(index) => Layer::nth_line(index, name, points),
            None => Layer::line(name, Ink::Muted, Stroke::Dashed, points),
        }
    };
    of.iter().map(line).collect()
}

/// A line for every method, through a value of each held-out prediction, and then through `after` them.
fn test_lines(
    compared: &Compared,
    language: Language,
    value: fn(&Tested) -> f64,
    after: fn(&Trial) -> Vec<Point>,
) -> Vec<Layer> {
    let all: Vec<&Standing> = compared.board.standings.iter().collect();
    let points = |trial: &Trial| {
        let point = |tested: &Tested| (tested.prediction.time, value(tested));
        test_runs(&trial.test).iter().map(point).chain(after(trial)).collect()
    };
    let error = |standing: &Standing| standing.typical().metrics().map_or(0.0, |metrics| metrics.mae);
    let baseline = all.iter().find(|standing| standing.method.is_none()).map_or(0.0, |standing| error(standing));
    let pin = |(line, standing): (Layer, &&Standing)| Layer { pinned: error(standing) > RUNAWAY * baseline, ..line };
    lines(compared, &all, language, &points).into_iter().zip(&all).map(pin).collect()
}

pub fn predictions(compared: &Compared, language: Language) -> Chart {
    let Some(target) = compared.record.find(&compared.comparison.study.target) else { return Chart::default() };
    let test = &compared.board.standings[0].typical().test;
    let observed: Vec<Point> = test.iter().map(|tested| (tested.prediction.time, tested.observed)).collect();
    let period = observed.first().zip(observed.last()).map(|(first, last)| Shape::Span((first.0, last.0)));
    let future = |trial: &Trial| {
        // The future comes from a refitted model, so its line does not join the test's.
        let gap = trial.future.first().map(|first| (first.time, f64::NAN));
        gap.into_iter().chain(trial.future.iter().map(|future| (future.time, future.predicted))).collect()
    };
    let mut layers =
        Vec::from_iter(period.map(|span| Layer::new(tr!(language, "Test period", "检验期"), Ink::Muted, span)));
    layers.extend(test_lines(compared, language, |tested| tested.prediction.predicted, future));
    layers.push(Layer::line(tr!(language, "Readings", "实测值"), Ink::Reading, Stroke::Beaded, observed));
    Chart::new(time_axis(compared.record.clock, language), value_axis(target), layers)
}

pub fn residuals(compared: &Compared, language: Language) -> Chart {
    let mut layers = vec![Layer::new("", Ink::Muted, Shape::Limit(0.0, Stroke::Thin))];
    layers.extend(test_lines(compared, language, Tested::error, |_| vec![]));
    let label = headed(tr!(language, "Predicted − read", "预测值 − 实测值"), compared.ranking(language).unit);
    Chart::new(time_axis(compared.record.clock, language), Axis::linear(label), layers)
}

pub fn convergence(compared: &Compared, language: Language) -> Chart {
    let curve = |trial: &Trial| trial.searched().map_or_else(Vec::new, |searched| staircase(&searched.curve));
    let x = Axis::new(tr!(language, "Evaluations", "评价次数"), Scale::Count);
    Chart::new(
        x,
        Axis::new(fitness_name(language), Scale::Log),
        lines(compared, &compared.board.rival_searches(), language, &curve),
    )
}
