//! Later readings beside what a frozen model says of them. They are taken as they stand: none is cleaned away.

use serde::{Deserialize, Serialize};

use super::Sensor;
use crate::order::Order;
use crate::prepare::driver::{Driver, Gap};
use crate::record::{Clock, Record, Role, Series, Step};
use crate::stats::quantile;
use crate::study::expect::{Expected, Expecter};
use crate::study::forecast::Forecaster;
use crate::study::{Band, Frozen, Outcome, Prediction, Study, Unanswered};

/// How many steps ahead an Expect model looks when the drivers' record runs on past the last reading.
const MOST_STEPS_AHEAD: i64 = 400;
/// The most values that fill one gap in a driver.
const MOST_FILLED: u32 = 20_000;

/// Why a reading cannot be judged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Blind {
    /// This driver is not known at the time of the reading.
    Driver(String),
    /// The model was fitted on too few readings to have a band.
    NoBand,
    NoNumber,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expectation {
    pub predicted: f64,
    pub band: Band,
    /// The drivers that lie outside the range that the model was fitted on, or whose recent past is missing.
    pub outside: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judged {
    pub time: f64,
    pub value: f64,
    pub expected: Result<Expectation, Blind>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    /// The last reading that the model was fitted on, and every later one.
    pub readings: Vec<Judged>,
    /// After the latest reading. Expect looks only as far as its drivers are known.
    pub outlook: Vec<Prediction>,
    /// For each of an Expect model's drivers, the times since the fit at which a spike or a short gap was bridged.
    pub mended: Vec<(String, Vec<f64>)>,
}

impl Expectation {
    fn new(predicted: f64, band: Option<Band>, outside: Vec<String>) -> Result<Expectation, Blind> {
        match band {
            Some(band) if (predicted + band.lower + band.upper).is_finite() => {
                Ok(Expectation { predicted, band, outside })
            }
            Some(_) => Err(Blind::NoNumber),
            None => Err(Blind::NoBand),
        }
    }

    /// Widens the band towards another prediction that is as likely, given what is not known of this driver.
    fn allow_for(&mut self, other: f64, driver: &str) {
        let (shift, width) = (other - self.predicted, self.band.upper - self.band.lower);
        if shift.is_finite() {
            *(if shift > 0.0 { &mut self.band.upper } else { &mut self.band.lower }) += shift;
        }
        if shift.abs() > width / 4.0 && self.outside.iter().all(|name| name != driver) {
            self.outside.push(driver.into());
        }
    }

    /// How far a value lies above the prediction, in half-widths of the band: past ±1 it is outside.
    pub fn excess(&self, value: f64) -> f64 {
        let edge = if value > self.predicted { self.band.upper } else { self.band.lower };
        let rounding = 1e-9 * self.predicted.abs() + 1e-100;
        (value - self.predicted) / (edge - self.predicted).abs().max(rounding)
    }
}

impl Judged {
    pub fn excess(&self) -> Option<f64> {
        Some(self.expected.as_ref().ok()?.excess(self.value))
    }
}

/// Judges the sensor's readings since the fit. The record needs only the series that its study names.
pub fn judge(record: &Record, sensor: &Sensor, outcome: &Outcome) -> Judgement {
    let Some(raw) = record.find(sensor.name()) else { return Judgement::default() };
    let (past, later) = split(raw, sensor);
    let Some(&last) = later.times.last() else { return Judgement::default() };
    let (court, step) = (Court::new(record, outcome), Step::usual(record.clock, &raw.times));
    let steps = |count: i64| (1..=count).map(|k| step.advance(last, k));
    let outlook = match &outcome.model {
        Frozen::Forecast(model) => {
            let horizon = outcome.study.horizon.unwrap_or(Study::short_horizon(raw.len()));
            let history = past.with_readings(past.readings().chain(later.readings()));
            model.predict(&history, &court.drivers, &steps(horizon as i64).collect::<Vec<_>>())
        }
        Frozen::Expect(model) => {
            let answers = model.predict(record.clock, &court.drivers, &steps(MOST_STEPS_AHEAD).collect::<Vec<_>>());
            answers.into_iter().flatten().collect()
        }
    };
    let outlook = outlook.into_iter().filter(|prediction| prediction.predicted.is_finite()).collect();
    let mended = |series: &&Series| {
        let driver = Driver::new(record.clock, series, outcome.study.cleaning.drivers_restored);
        let gaps = driver.gaps().iter().filter(|gap| gap.bridged).map(|gap| gap.to);
        let after_spike = |time: &f64| driver.gross_errors().contains(&series.times[series.count_until(*time) - 2]);
        let mut times: Vec<f64> =
            gaps.filter(|time| !after_spike(time)).chain(driver.gross_errors().to_vec()).collect();
        times.retain(|&time| time > sensor.fitted_until);
        times.order_by(f64::total_cmp);
        (series.name.clone(), times)
    };
    let mended = court.drivers.iter().filter(|_| matches!(outcome.model, Frozen::Expect(_))).map(mended).collect();
    Judgement { readings: court.judge(past, &later), outlook, mended }
}

/// The readings that the model was fitted on but the last, as it saw them; and that last one with all that follow.
pub(super) fn split(raw: &Series, sensor: &Sensor) -> (Series, Series) {
    let cleaning = &sensor.study.cleaning;
    let fitted = cleaning.without_gross_errors(&cleaning.edited(&raw.until(sensor.fitted_until)));
    let later = fitted.readings().next_back().into_iter();
    let later = later.chain(raw.readings().skip(raw.count_until(sensor.fitted_until)));
    (raw.with_readings(fitted.readings().take(fitted.len().saturating_sub(1))), raw.with_readings(later))
}

/// A frozen model with its drivers.
pub(super) struct Court<'a> {
    record: &'a Record,
    model: &'a Frozen,
    drivers: Vec<&'a Series>,
}

impl<'a> Court<'a> {
    pub fn new(record: &'a Record, outcome: &'a Outcome) -> Court<'a> {
        let drivers = outcome.study.drivers.iter().filter_map(|name| record.find(name)).collect();
        Court { record, model: &outcome.model, drivers }
    }

    /// Judges each of the `later` readings, which follow those of the `past`.
    pub fn judge(&self, past: Series, later: &Series) -> Vec<Judged> {
        let answers = match self.model {
            Frozen::Forecast(model) => self.one_by_one(model, past, later),
            Frozen::Expect(model) => self.under_loads(model, later),
        };
        later.readings().zip(answers).map(|((time, value), expected)| Judged { time, value, expected }).collect()
    }

    fn one_by_one(&self, model: &Forecaster, mut past: Series, later: &Series) -> Vec<Result<Expectation, Blind>> {
        let next = |(time, value)| {
            let forecast = model.predict(&past, &self.drivers, &[time]).pop();
            past.times.push(time);
            past.values.push(value);
            forecast.map_or(Err(Blind::NoNumber), |next| Expectation::new(next.predicted, next.band, vec![]))
        };
        later.readings().map(next).collect()
    }

    fn under_loads(&self, model: &Expecter, later: &Series) -> Vec<Result<Expectation, Blind>> {
        let fixed = |answer: Result<Expected, Unanswered>| {
            let expected = answer.map_err(|unanswered| Blind::Driver(unanswered.driver))?;
            Expectation::new(expected.prediction.predicted, expected.fixed_band, expected.outside)
        };
        let (clock, times) = (self.record.clock, &later.times);
        let mut answers: Vec<_> = model.expect(clock, &self.drivers, times).into_iter().map(fixed).collect();
        for (index, driver) in self.drivers.iter().enumerate() {
            for filled in gaps_filled(clock, driver, times.first().copied().unwrap_or(f64::MAX)) {
                let mut drivers = self.drivers.clone();
                drivers[index] = &filled;
                for (answer, other) in answers.iter_mut().zip(model.predict(clock, &drivers, times)) {
                    if let (Ok(expected), Ok(other)) = (answer, other) {
                        expected.allow_for(other.predicted, &driver.name);
                    }
                }
            }
        }
        answers
    }
}

/// The driver with its long gaps after `since` filled with a low value, and with a high one; nothing if it has none.
///
/// A structure remembers its loads, so for a while after a gap the sensor answers to values that nobody recorded.
fn gaps_filled(clock: Clock, driver: &Series, since: f64) -> Vec<Series> {
    let mut gaps = Driver::new(clock, driver, true).gaps().to_vec();
    gaps.retain(|gap| !gap.bridged && gap.to > since && driver.role != Role::Rain);
    let Some(first) = gaps.first() else { return vec![] };
    let before = driver.until(first.from);
    let step = Step::usual(clock, &before.times).length();
    let inside = |gap: &Gap| {
        let (from, length) = (gap.from, gap.to - gap.from);
        let parts = ((length / step).ceil() as u32).clamp(2, MOST_FILLED);
        (1..parts).map(move |part| from + length * f64::from(part) / f64::from(parts))
    };
    let filled = |share: f64| {
        let value = quantile(&before.values, share);
        let mut readings: Vec<_> =
            gaps.iter().flat_map(inside).map(|time| (time, value)).chain(driver.readings()).collect();
        readings.order_by_number(|item| item.0);
        readings.dedup_by_key(|reading| reading.0);
        driver.with_readings(readings)
    };
    [0.05, 0.95].map(filled).into()
}
