//! A monitored sensor's charts, as plain data.

use plumbline::record::{Clock, Series};
use plumbline::stats::extent;
use plumbline::study::Prediction;
use plumbline::study::monitor::{Bound, Crossing, Expectation, Grade, Response, State};
use plumbline::tr;
use plumbline::words::Language;
use plumbline_chart::{Chart, Extent, Ink, Layer, Marker, Point, Shape, Stroke};

use crate::analyse::charts::{readings_layer, time_axis, value_axis};
use crate::state::Entry;

/// How many of the latest readings a sparkline shows, and a chart at least.
const LATELY: usize = 60;
const SPARK_SIZE: (f64, f64) = (132.0, 34.0);

fn ink(grade: Grade) -> Ink {
    if grade == Grade::Alarm { Ink::Alarm } else { Ink::Watch }
}

/// The judged readings that raised this state.
fn raised(entry: &Entry, state: State) -> impl Iterator<Item = Point> {
    let all = entry.judgement.readings.iter().zip(&entry.standing.raised).skip(1);
    all.filter(move |(_, raised)| raised.state() == Some(state)).map(|(judged, _)| (judged.time, judged.value))
}

fn ahead(name: String, predictions: &[Prediction]) -> [Layer; 2] {
    let edges = predictions.iter().filter_map(|at| at.band.map(|band| (at.time, band.lower, band.upper)));
    let points = predictions.iter().map(|at| (at.time, at.predicted)).collect();
    [Layer::band("", Ink::Accent, edges), Layer::line(name, Ink::Accent, Stroke::Dashed, points)]
}

/// The user's limits on the value, and where the forecast or its band first reaches each.
fn limits(entry: &Entry, crossings: &[Crossing], language: Language) -> Vec<Layer> {
    let mut layers: Vec<Layer> = vec![];
    let mut push = |name: String, ink, shape| {
        let is_named = layers.iter().any(|layer| layer.name == name);
        layers.push(Layer::new(if is_named { String::new() } else { name }, ink, shape));
    };
    for limit in entry.sensor.limits.iter().filter(|limit| limit.bound != Bound::Rate) {
        let name = match limit.grade {
            Grade::Warning => tr!(language, "Warning limit", "预警值"),
            Grade::Alarm => tr!(language, "Alarm limit", "报警值"),
        };
        push(name, ink(limit.grade), Shape::Limit(limit.value, Stroke::Dashed));
    }
    for Crossing { limit, by_forecast, by_band } in
        crossings.iter().filter(|crossing| crossing.limit.bound != Bound::Rate)
    {
        let band = (by_band, Marker::Ring, tr!(language, "Band reaches it", "区间达到限值"));
        let forecast = (by_forecast, Marker::Diamond, tr!(language, "Forecast reaches it", "预测值达到限值"));
        for (time, marker, name) in [band, forecast] {
            if let Some(time) = *time {
                push(name, ink(limit.grade), Shape::Points(vec![(time, limit.value)], marker));
            }
        }
    }
    layers
}

/// Readings, the frozen model with its band, what they raised, the outlook and the limits.
pub fn sensor(series: &Series, entry: &Entry, language: Language) -> Chart {
    let judged = &entry.judgement.readings;
    // A reading that could not be judged leaves a hole in the band.
    let of = |index: usize, part: fn(&Expectation) -> f64| judged[index].expected.as_ref().map_or(f64::NAN, part);
    let each = || (0..judged.len()).map(|index| (index, judged[index].time));
    let edges = each().map(|(i, time)| (time, of(i, |at| at.band.lower), of(i, |at| at.band.upper)));
    let expected = each().map(|(i, time)| (time, of(i, |at| at.predicted))).collect();
    let mut layers = vec![
        Layer::new(
            tr!(language, "Model frozen", "模型冻结"),
            Ink::Muted,
            Shape::Mark(entry.sensor.fitted_until, Stroke::Dotted),
        ),
        Layer::band(tr!(language, "95% band", "95% 区间"), Ink::Accent, edges),
        Layer::line(tr!(language, "Expected", "模型值"), Ink::Accent, Stroke::Solid, expected),
    ];
    layers.extend(ahead(tr!(language, "Outlook", "预测"), &entry.judgement.outlook));
    layers.push(readings_layer(series, language));
    for (state, ink, marker) in
        [(State::Watch, Ink::Watch, Marker::Square), (State::Alarm, Ink::Alarm, Marker::Triangle)]
    {
        layers.push(Layer::points(state.words(language), ink, marker, raised(entry, state).collect()));
    }
    layers.extend(limits(entry, &entry.standing.crossings, language));
    Chart::new(time_axis(entry.standing.clock, language), value_axis(series), layers)
}

/// The stretch that matters this week: the readings since the fit, a few before, and the outlook.
pub fn lately(series: &Series, entry: &Entry) -> Option<Extent> {
    let first = series.count_until(entry.sensor.fitted_until).checked_sub(LATELY).filter(|&first| first > 0)?;
    let (start, last) = (series.times[first], *series.times.last()?);
    let end = entry.judgement.outlook.last().map_or(last, |ahead| ahead.time);
    Some((start, end))
}

/// The latest readings, and the response to a plan.
pub fn response(series: &Series, entry: &Entry, response: &Response, language: Language) -> Chart {
    let recent = series.with_readings(series.readings().skip(series.len().saturating_sub(LATELY)));
    let mut layers =
        Vec::from(ahead(tr!(language, "Response, with its 95% band", "响应及 95% 区间"), &response.predictions));
    layers.push(readings_layer(&recent, language));
    layers.extend(limits(entry, &entry.crossings(response), language));
    Chart::new(time_axis(entry.standing.clock, language), value_axis(series), layers)
}

/// A driver as a plan gave it to the model.
pub fn planned(clock: Clock, driver: &Series, language: Language) -> Chart {
    let name = tr!(language, "As planned or assumed", "计划值或假定值");
    let line = Layer::line(name, Ink::Accent, Stroke::Solid, driver.readings().collect());
    Chart::new(time_axis(clock, language), value_axis(driver), vec![line])
}

/// The latest readings with their band, as SVG that takes its colours from the page. It holds only numbers.
pub fn sparkline(series: &Series, entry: &Entry) -> String {
    let first = series.len().saturating_sub(LATELY);
    let (start, end) = extent(&series.times[first..]);
    let banded = entry.judgement.readings.iter().filter(|judged| judged.time >= start);
    let banded: Vec<_> = banded.filter_map(|judged| Some((judged.time, judged.expected.as_ref().ok()?.band))).collect();
    let edges = banded.iter().flat_map(|(_, band)| [band.lower, band.upper]);
    let (low, high) = extent(&series.values[first..].iter().copied().chain(edges).collect::<Vec<_>>());
    let (width, height) = SPARK_SIZE;
    let share = |value: f64, from: f64, to: f64| if to > from { (value - from) / (to - from) } else { 0.5 };
    let place = |(time, value): Point| {
        format!(
            "{:.1},{:.1} ",
            3.0 + (width - 6.0) * share(time, start, end),
            3.0 + (height - 6.0) * (1.0 - share(value, low, high))
        )
    };
    let line: String = series.readings().skip(first).map(place).collect();
    let lower = banded.iter().rev().map(|(time, band)| (*time, band.lower));
    let band: String = banded.iter().map(|(time, band)| (*time, band.upper)).chain(lower).map(place).collect();
    let dots = |state| {
        raised(entry, state).filter(|at| at.0 >= start).map(|at| format!("M{}h0", place(at))).collect::<String>()
    };
    let (watches, alarms) = (dots(State::Watch), dots(State::Alarm));
    format!(
        r#"<svg viewBox="0 0 {width} {height}" aria-hidden="true"><polygon points="{band}"/><polyline points="{line}"/><path class="watch" d="{watches}"/><path class="alarm" d="{alarms}"/></svg>"#
    )
}
