//! What if: a frozen Expect model's response to a plan for its drivers.

use serde::{Deserialize, Serialize};

use crate::order::Order;
use crate::prepare::resample::value_over;
use crate::record::{Clock, Record, Role, Series, Step, YEAR_DAYS};
use crate::stats::mean;
use crate::study::limits::{LARGEST_READING, Setting};
use crate::study::{Frozen, Outcome, Prediction};

/// The usual value on a date is the mean over this many days on either side of it, in each earlier year.
const SEASON_DAYS: f64 = 7.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PlanError {
    /// A Forecast model knows nothing of loads.
    NotExpect,
    ClocksDiffer,
    /// The plan names this series, which is none of the model's drivers.
    NotADriver {
        name: String,
        drivers: Vec<String>,
    },
    /// The plan has no value after the sensor's last reading, which is at this time.
    NothingAhead {
        last: f64,
    },
    TooLong {
        most: usize,
    },
    TooLarge {
        driver: String,
    },
}

/// What was taken for a driver where neither the plan nor the record gives it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Unplanned {
    /// Its mean at that time of year.
    AsUsual(String),
    /// Its last value, planned or read; for rain, its mean.
    Held(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Response {
    pub predictions: Vec<Prediction>,
    /// The drivers as the model was given them, from the sensor's last reading on.
    pub drivers: Vec<Series>,
    pub unplanned: Vec<Unplanned>,
    /// The drivers that the plan takes outside their fitted range.
    pub outside: Vec<String>,
    /// The drivers that are unknown at some times, which then get no prediction.
    pub unknown: Vec<String>,
}

/// The response from the sensor's last reading to the end of the plan.
///
/// A level runs straight from the driver's last reading through each planned value. Planned rain is the total since
/// the time before, spread evenly.
pub fn what_if(record: &Record, outcome: &Outcome, plan: &Record) -> Result<Response, PlanError> {
    let (Frozen::Expect(model), clock) = (&outcome.model, record.clock) else { return Err(PlanError::NotExpect) };
    let drivers: Vec<&Series> = outcome.study.drivers.iter().filter_map(|name| record.find(name)).collect();
    let last = super::last_time(record, &outcome.study.target).unwrap_or(outcome.split);
    PlanError::check(clock, &outcome.study.drivers, plan)?;
    let planned_times = || plan.series.iter().flat_map(|series| &series.times).copied().filter(|&time| time > last);
    let end = planned_times().reduce(f64::max).ok_or(PlanError::NothingAhead { last })?;

    let (mut given, mut unplanned) = (vec![], vec![]);
    for driver in drivers.into_iter().filter(|driver| !driver.is_empty()) {
        let planned = plan.find(&driver.name).map(|series| {
            driver.with_readings(series.readings().filter(|&(time, _)| time > last && time > driver.times[0]))
        });
        let mut series = match planned.filter(|planned| !planned.is_empty()) {
            Some(planned) => followed(clock, driver, &planned, last)?,
            None => driver.clone(),
        };
        unplanned.extend(carry_on(clock, driver, &mut series, plan.find(&driver.name).is_none(), end)?);
        given.push(series);
    }

    let times = times_between(outcome.step, last, end, planned_times())?;
    let (mut predictions, mut outside, mut unknown) = (vec![], vec![], vec![]);
    for answer in model.expect(clock, &given.iter().collect::<Vec<_>>(), &times) {
        match answer {
            Ok(expected) => {
                predictions.extend(Some(expected.prediction).filter(|prediction| prediction.predicted.is_finite()));
                outside.extend(expected.outside);
            }
            Err(unanswered) => unknown.push(unanswered.driver),
        }
    }
    for names in [&mut outside, &mut unknown] {
        names.order_by(Ord::cmp);
        names.dedup();
    }
    let shown =
        |series: &Series| series.with_readings(series.readings().filter(|(time, _)| (last..=end).contains(time)));
    Ok(Response { predictions, drivers: given.iter().map(shown).collect(), unplanned, outside, unknown })
}

impl PlanError {
    /// Whether this is a plan for these drivers.
    pub fn check(clock: Clock, drivers: &[String], plan: &Record) -> Result<(), PlanError> {
        if plan.clock != clock {
            return Err(PlanError::ClocksDiffer);
        }
        for series in &plan.series {
            if !drivers.contains(&series.name) {
                return Err(PlanError::NotADriver { name: series.name.clone(), drivers: drivers.to_vec() });
            }
            if series.values.iter().any(|value| value.abs() > LARGEST_READING) {
                return Err(PlanError::TooLarge { driver: series.name.clone() });
            }
        }
        Ok(())
    }
}

/// Each step after `from` and before `to`, then `to` itself, and the `others` among them.
fn times_between(step: Step, from: f64, to: f64, others: impl Iterator<Item = f64>) -> Result<Vec<f64>, PlanError> {
    let (steps, most) = (step.between(from, to).ceil(), *Setting::Horizon.allowed().end());
    if steps > most as f64 {
        return Err(PlanError::TooLong { most });
    }
    let mut times: Vec<f64> = (1..steps as i64).map(|k| step.advance(from, k)).chain([to]).chain(others).collect();
    times.order_by(f64::total_cmp);
    times.dedup();
    Ok(times)
}

/// The driver's record, then the plan at the driver's own interval. A plan that starts within the record takes its
/// place from the sensor's last reading on.
fn followed(clock: Clock, driver: &Series, planned: &Series, last: f64) -> Result<Series, PlanError> {
    let end = driver.times[driver.len() - 1];
    let past = driver.until(if end < planned.times[0] { end } else { last.max(driver.times[0]) });
    let (from, value) = (past.times[past.len() - 1], past.values[past.len() - 1]);
    let corners = driver.with_readings([(from, value)].into_iter().chain(planned.readings()));
    let step = Step::usual(clock, &past.times);
    let times = times_between(step, from, planned.times[planned.len() - 1], planned.times.iter().copied())?;
    let starts = std::iter::once(from).chain(times.iter().copied());
    let ahead = starts.zip(&times).map(|(start, &time)| (time, value_over(&corners, start, time)));
    Ok(driver.with_readings(past.readings().chain(ahead)))
}

/// Extends `series` to `end` if it stops short, and says how. Rain, and a temperature that has no plan, go on as
/// usual for the season where the record holds a year of them. Anything else stays where it is.
fn carry_on(
    clock: Clock,
    driver: &Series,
    series: &mut Series,
    has_no_plan: bool,
    end: f64,
) -> Result<Option<Unplanned>, PlanError> {
    let (from, held) = (series.times[series.len() - 1], series.values[series.len() - 1]);
    if from >= end {
        return Ok(None);
    }
    let is_weather = matches!(driver.role, Role::Temperature | Role::Rain);
    let times = times_between(Step::usual(clock, &driver.times), from, end, std::iter::empty())?;
    let usual: Option<Vec<f64>> = times.iter().map(|&time| usual_value(clock, driver, time)).collect();
    let usual = usual.filter(|_| is_weather && (has_no_plan || driver.role == Role::Rain));
    let how = if usual.is_some() { Unplanned::AsUsual } else { Unplanned::Held };
    let held = if driver.role == Role::Rain { mean(&driver.values) } else { held };
    series.values.extend(usual.unwrap_or_else(|| vec![held; times.len()]));
    series.times.extend(times);
    Ok(Some(how(driver.name.clone())))
}

fn usual_value(clock: Clock, driver: &Series, time: f64) -> Option<f64> {
    let day = clock.day()?;
    let years = (1..=100).map(|years| time - f64::from(years) * YEAR_DAYS * day);
    let near = |then: f64| {
        &driver.values[driver.count_until(then - SEASON_DAYS * day)..driver.count_until(then + SEASON_DAYS * day)]
    };
    let values: Vec<f64> = years.take_while(|&then| then >= driver.times[0]).flat_map(near).copied().collect();
    (!values.is_empty()).then(|| mean(&values))
}
