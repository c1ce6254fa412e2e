//! The user's own limits on a sensor, and when a forecast would cross them.

use serde::{Deserialize, Serialize};

use crate::order::Order;
use crate::record::Clock;
use crate::study::Prediction;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Grade {
    Alarm,
    Warning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Bound {
    Upper,
    Lower,
    /// On the size of the rate, rising or falling: per day, or per period where the clock has no days.
    Rate,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limit {
    pub grade: Grade,
    pub bound: Bound,
    pub value: f64,
}

/// At most one limit for each grade and bound, alarms first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Limits(Vec<Limit>);

/// The first predicted times at which a limit is reached.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    pub limit: Limit,
    pub by_forecast: Option<f64>,
    /// Never later than `by_forecast`. A rate has no band.
    pub by_band: Option<f64>,
}

impl Grade {
    pub const ALL: [Grade; 2] = [Grade::Warning, Grade::Alarm];
}

impl Bound {
    pub const ALL: [Bound; 3] = [Bound::Upper, Bound::Lower, Bound::Rate];
}

impl Limit {
    /// Whether a reading is at or past the limit. `rate` is per unit of the clock.
    pub fn is_reached(&self, clock: Clock, value: f64, rate: Option<f64>) -> bool {
        match self.bound {
            Bound::Upper => value >= self.value,
            Bound::Lower => value <= self.value,
            // A rate is a difference of decimals, so one that equals the limit may round to just under it.
            Bound::Rate => {
                rate.is_some_and(|rate| rate.abs() * clock.day().unwrap_or(1.0) >= self.value.abs() * (1.0 - 1e-9))
            }
        }
    }
}

impl Limits {
    pub fn iter(&self) -> impl Iterator<Item = Limit> + '_ {
        self.0.iter().copied()
    }

    pub fn get(&self, grade: Grade, bound: Bound) -> Option<f64> {
        self.iter().find(|limit| (limit.grade, limit.bound) == (grade, bound)).map(|limit| limit.value)
    }

    /// Sets a limit, or removes it if there is no finite value.
    pub fn set(&mut self, grade: Grade, bound: Bound, value: Option<f64>) {
        self.0.retain(|limit| (limit.grade, limit.bound) != (grade, bound));
        let value = value.filter(|value| value.is_finite());
        self.0.extend(value.map(|value| Limit {
            grade,
            bound,
            value: if bound == Bound::Rate { value.abs() } else { value },
        }));
        self.0.order_by_key(|limit| (limit.grade, limit.bound));
    }

    /// The limits that these predictions, or their band, would reach.
    pub fn crossings(&self, clock: Clock, outlook: &[Prediction]) -> Vec<Crossing> {
        let rate = |i: usize| {
            let (before, now) = (outlook.get(i.checked_sub(1)?)?, outlook[i]);
            Some((now.predicted - before.predicted) / (now.time - before.time))
        };
        let crossing = |limit: Limit| {
            let forecast = (0..outlook.len()).find(|&i| limit.is_reached(clock, outlook[i].predicted, rate(i)));
            let edges = |prediction: &Prediction| prediction.band.into_iter().flat_map(|band| [band.lower, band.upper]);
            let band = outlook.iter().find(|at| edges(at).any(|edge| limit.is_reached(clock, edge, None)));
            let (by_forecast, by_band) = (forecast.map(|i| outlook[i].time), band.map(|at| at.time));
            by_forecast.or(by_band).map(|_| Crossing { limit, by_forecast, by_band })
        };
        self.iter().filter_map(crossing).collect()
    }
}
