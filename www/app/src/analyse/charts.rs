//! An outcome's charts, as plain data.

use plumbline::order::Order;
use plumbline::record::{Clock, Series};
use plumbline::study::{Band, Outcome, Prediction, Question, Tested};
use plumbline::tr;
use plumbline::words::Language;
use plumbline::words::tables::headed;
use plumbline_chart::{Axis, Chart, Extent, Ink, Layer, Marker, Point, Scale, Shape, Stroke};

/// The colour of predictions that were tested against readings.
const TESTED: Ink = Ink::Nth(1);

/// Dates speak for themselves; other clocks are named.
pub fn time_axis(clock: Clock, language: Language) -> Axis {
    let label = match clock {
        Clock::Calendar => String::new(),
        Clock::Seconds => tr!(language, "Time (s)", "时间（秒）"),
        Clock::Minutes => tr!(language, "Time (min)", "时间（分钟）"),
        Clock::Hours => tr!(language, "Time (h)", "时间（小时）"),
        Clock::Days => tr!(language, "Day", "天数"),
        Clock::Periods => tr!(language, "Period", "期数"),
    };
    Axis::new(label, Scale::Time(clock))
}

/// A series's name, with its unit unless the name has it already.
pub fn value_axis(series: &Series) -> Axis {
    let is_named = |unit: &&str| series.name.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| word == *unit);
    Axis::linear(headed(series.name.clone(), series.unit.as_deref().filter(|unit| !is_named(unit))))
}

/// From the first reading to the last time that was predicted.
fn time_extent(raw: &Series, outcome: &Outcome) -> Extent {
    let (first, last) = (raw.times[0], raw.times[raw.len() - 1]);
    (first, outcome.future.last().map_or(last, |prediction| prediction.time.max(last)))
}

/// What was asked for, and three times as long before it.
pub fn latest(outcome: &Outcome) -> Option<Extent> {
    let answers = outcome.answers();
    let (first, last) = (answers.first()?.time, answers.last()?.time);
    let length = last - first + outcome.step.length();
    let before = if outcome.future.is_empty() { 0.1 } else { 3.0 };
    let earliest = outcome.fitted.first().map_or(outcome.split, |&(time, _)| time);
    Some(((first - before * length).max(earliest), last + 0.05 * length))
}

/// A prediction that is not drawn, and breaks its line and band.
fn gap(time: f64) -> Prediction {
    Prediction { time, predicted: f64::NAN, band: Some(Band::around(f64::NAN, 0.0)) }
}

/// The held-out predictions. Forecasts of several steps from different origins are not joined to each other.
pub fn test_runs(test: &[Tested]) -> Vec<Tested> {
    let runs = test.chunk_by(|a, b| a.origin == b.origin);
    let has_long_runs = runs.clone().count() * 2 <= test.len();
    let run = |run: &[Tested]| {
        let end = run.last().filter(|_| has_long_runs);
        let end = end.map(|&tested| Tested { prediction: gap(tested.prediction.time), ..tested });
        run.iter().copied().chain(end).collect::<Vec<_>>()
    };
    runs.flat_map(run).collect()
}

/// The readings that the model was given: on one datum, and without those set aside.
fn used_readings(raw: &Series, outcome: &Outcome) -> Series {
    let aside: Vec<f64> = outcome.findings.iter().filter(|found| found.set_aside).map(|found| found.time).collect();
    let edited = outcome.study.cleaning.edited(raw);
    raw.with_readings(edited.readings().filter(|(time, _)| aside.binary_search_by(|t| t.total_cmp(time)).is_err()))
}

pub fn readings_layer(readings: &Series, language: Language) -> Layer {
    Layer::line(tr!(language, "Readings", "实测值"), Ink::Reading, Stroke::Beaded, readings.readings().collect())
}

fn test_period(name: String, outcome: &Outcome) -> Layer {
    let end = outcome.test.last().map_or(outcome.split, |tested| tested.prediction.time);
    Layer::new(name, Ink::Muted, Shape::Span((outcome.split, end)))
}

fn band(name: String, ink: Ink, predictions: impl Iterator<Item = Prediction>) -> Layer {
    Layer::band(name, ink, predictions.filter_map(|p| p.band.map(|band| (p.time, band.lower, band.upper))))
}

/// The readings alone, while there is no result.
pub fn readings(clock: Clock, raw: &Series, language: Language) -> Chart {
    Chart::new(time_axis(clock, language), value_axis(raw), vec![readings_layer(raw, language)])
}

/// Readings, fit, test period, and the forecast with its band.
pub fn hero(raw: &Series, outcome: &Outcome, language: Language) -> Chart {
    let point = |prediction: Prediction| (prediction.time, prediction.predicted);
    let (tested, readings) = (test_runs(&outcome.test), used_readings(raw, outcome));
    let tested = || tested.iter().map(|tested| tested.prediction);
    // No line or band may cross a time that got no number.
    let mut future: Vec<Prediction> = outcome.unanswered.iter().map(|unanswered| gap(unanswered.time)).collect();
    future.extend(&outcome.future);
    future.order_by_number(|item| item.time);
    let first = outcome.future.first().filter(|_| outcome.study.question == Question::Forecast);
    let lead_in = readings.readings().next_back().into_iter().chain(first.copied().map(point)).collect();
    let future_name = match outcome.study.question {
        Question::Forecast => tr!(language, "Forecast", "预测值"),
        Question::Expect => tr!(language, "Expected", "期望值"),
    };
    let future_stroke = if future.len() <= 60 { Stroke::Marked(Marker::Dot) } else { Stroke::Solid };
    let mut layers = vec![
        test_period(tr!(language, "Test period", "检验期"), outcome),
        band(tr!(language, "Test band", "检验期 95% 区间"), TESTED, tested()),
        band(tr!(language, "95% band", "95% 区间"), Ink::Accent, future.iter().copied()),
        Layer::line(tr!(language, "Fit", "拟合值"), Ink::Nth(5), Stroke::Solid, outcome.fitted.clone()),
        Layer::line(tr!(language, "Test prediction", "检验预测"), TESTED, Stroke::Solid, tested().map(point).collect()),
        Layer::line("", Ink::Accent, Stroke::Dotted, lead_in),
        readings_layer(&readings, language),
        Layer::line(future_name, Ink::Accent, future_stroke, future.into_iter().map(point).collect()),
    ];
    layers.extend(crate::cleaning::layers(raw, &readings, &outcome.study.cleaning, &outcome.findings, language));
    Chart::new(time_axis(outcome.clock, language).over(time_extent(raw, outcome)), value_axis(raw), layers)
}

/// The errors of the fit and of the test, on the hero's time axis.
pub fn residuals(raw: &Series, outcome: &Outcome, language: Language) -> Chart {
    let readings = used_readings(raw, outcome);
    let fitted = outcome.fitted.iter().filter_map(|&(time, fit)| Some((time, fit - readings.value_at(time)?)));
    let tested = |error: fn(&Tested) -> f64| -> Vec<Point> {
        outcome.test.iter().map(|tested| (tested.prediction.time, error(tested))).collect()
    };
    let baseline = outcome.study.question.baseline_words(language);
    let layers = vec![
        test_period(String::new(), outcome),
        Layer::new("", Ink::Muted, Shape::Limit(0.0, Stroke::Thin)),
        Layer::line(tr!(language, "Fit", "拟合"), Ink::Nth(5), Stroke::Beaded, fitted.collect()),
        Layer::line(baseline, Ink::Muted, Stroke::Dotted, tested(|tested| tested.baseline - tested.observed)),
        Layer::line(tr!(language, "Test", "检验"), TESTED, Stroke::Beaded, tested(|tested| tested.error())),
    ];
    let label = headed(tr!(language, "Predicted − read", "预测值 − 实测值"), outcome.unit.as_deref());
    Chart::new(time_axis(outcome.clock, language).over(time_extent(raw, outcome)), Axis::linear(label), layers)
}

pub fn fitness_name(language: Language) -> String {
    tr!(language, "Fitness (validation error)", "适应度（验证误差）")
}

/// The corners of a search's best score, which holds until the next improvement.
pub fn staircase(curve: &[(usize, f64)]) -> Vec<Point> {
    let corners =
        curve.windows(2).flat_map(|pair| [(pair[1].0 as f64 - 1.0, pair[0].1), (pair[1].0 as f64, pair[1].1)]);
    let mut points: Vec<Point> =
        curve.first().map(|&(done, best)| (done as f64, best)).into_iter().chain(corners).collect();
    points.dedup();
    points
}

/// The best score against the evaluations made, out of `total`. Most of the gain comes early, hence the log axis.
pub fn convergence(curve: &[(usize, f64)], total: usize, language: Language) -> Chart {
    let is_wide = curve.first().zip(curve.last()).is_some_and(|(first, last)| last.1 > 0.0 && first.1 > 10.0 * last.1);
    let x = Axis::new(tr!(language, "Evaluations", "评价次数"), Scale::Log).over((1.0, total as f64));
    let y = Axis::new(fitness_name(language), if is_wide { Scale::Log } else { Scale::Linear });
    Chart::new(
        x,
        y,
        vec![Layer::line(tr!(language, "Best so far", "当前最优"), Ink::Accent, Stroke::Solid, staircase(curve))],
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_convergence_curve_never_shows_a_score_before_it_was_found() {
        let corners = staircase(&[(1, 9.0), (2, 5.0), (10, 2.0)]);
        assert_eq!(corners, [(1.0, 9.0), (2.0, 5.0), (9.0, 5.0), (10.0, 2.0)]);
    }
}
