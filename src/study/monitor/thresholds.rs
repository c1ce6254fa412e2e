//! The user's own limits on a sensor, and when a forecast would cross them.

use serde::{Deserialize, Serialize};

use crate::order::Order;
use crate::record::Clock;
use crate::study::{Band, Prediction};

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

/// When a limit is first reached. A value runs straight between predictions, which may be weeks apart.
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

    /// The first whole day, or period, at which a line from `start` has reached this limit on the value.
    fn first_reached(&self, clock: Clock, start: Option<(f64, f64)>, line: &[(f64, f64)]) -> Option<f64> {
        let is_reached = |&(_, value): &(f64, f64)| self.is_reached(clock, value, None);
        let first = line.iter().position(is_reached)?;
        let ((time, value), unit) = (line[first], clock.day().unwrap_or(1.0));
        let before = line[..first].last().copied().or(start).filter(|point| !is_reached(point) && point.0 < time);
        let crossed = before.map_or(time, |(then, was)| then + (time - then) * (self.value - was) / (value - was));
        Some(((crossed / unit).ceil() * unit).min(time))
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

    /// The limits that these predictions, or their band, would reach on the way from the `latest` reading.
    pub fn crossings(&self, clock: Clock, latest: Option<(f64, f64)>, outlook: &[Prediction]) -> Vec<Crossing> {
        let rate = |i: usize| {
            let (before, now) = (outlook.get(i.checked_sub(1)?)?, outlook[i]);
            Some((now.predicted - before.predicted) / (now.time - before.time))
        };
        let crossing = |limit: Limit| {
            let edge = |band: Band| if limit.bound == Bound::Upper { band.upper } else { band.lower };
            let middle = outlook.iter().map(|at| (at.time, at.predicted)).collect();
            let edges = outlook.iter().filter_map(|at| Some((at.time, edge(at.band?)))).collect();
            let [by_value, by_band] = [middle, edges].map(|line: Vec<_>| limit.first_reached(clock, latest, &line));
            let by_rate = (0..outlook.len()).find(|&i| limit.is_reached(clock, f64::NAN, rate(i)));
            let by_forecast = by_value.or(by_rate.map(|i| outlook[i].time));
            by_forecast.or(by_band).map(|_| Crossing { limit, by_forecast, by_band })
        };
        self.iter().filter_map(crossing).collect()
    }
}
