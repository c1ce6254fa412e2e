//! The point that a forecast starts from, and all that it may know of the series.

use std::ops::{Range, RangeInclusive};

use crate::prepare::resample::{LONGEST_BRIDGE, bridged};
use crate::record::{Series, Step};
use crate::study::limits::Setting;

/// Roughness is read from this many readings.
const ROUGH_READINGS: usize = 120;
/// How much of the roughness each reading keeps, in a short and a long memory that count alike.
const ROUGH_FADES: [f64; 2] = [0.8, 0.97];
/// The memory, in steps, of the rate that a reading is a surprise against.
const RATE_MEMORY: f64 = 3.0;

/// A series as it was known at one of its readings. No method here looks at a later one.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    pub series: &'a Series,
    /// The number of the last reading known.
    pub last: usize,
    pub step: Step,
}

impl<'a> Origin<'a> {
    /// At the last reading taken by `time`, which must exist.
    pub fn at(series: &'a Series, time: f64, step: Step) -> Origin<'a> {
        Origin { series, last: series.count_until(time) - 1, step }
    }

    pub fn time(self) -> f64 {
        self.series.times[self.last]
    }

    pub fn value(self) -> f64 {
        self.series.values[self.last]
    }

    /// The steps since the first reading.
    pub fn age(self) -> f64 {
        self.step.between(self.series.times[0], self.time())
    }

    pub fn steps_to(self, time: f64) -> f64 {
        self.step.between(self.time(), time)
    }

    /// The value this many steps ago; before the record, its first.
    pub fn back(self, steps: f64) -> f64 {
        self.series.value_at(self.time() - steps.max(0.0) * self.step.length()).unwrap_or(self.series.values[0])
    }

    /// The latest evenly spaced values: as many as the record covers, within these limits.
    pub fn latest(self, count: RangeInclusive<usize>) -> Vec<f64> {
        let covered = ((self.age() + 1e-6) as usize).saturating_add(1);
        bridged(self.series, self.step, self.time(), covered.clamp(*count.start(), *count.end()))
    }

    /// A copy of the latest `count` readings.
    pub fn recall(self, count: usize) -> Series {
        let Series { times, values, .. } = self.series;
        self.series.with_readings(((self.last + 1).saturating_sub(count)..=self.last).map(|i| (times[i], values[i])))
    }

    /// The latest `count` intervals, oldest first, as `(steps, change)`.
    pub fn moves(self, count: usize) -> impl Iterator<Item = (f64, f64)> + 'a {
        let (Series { times, values, .. }, length) = (self.series, self.step.length());
        let one = move |i: usize| ((times[i + 1] - times[i]) / length, values[i + 1] - values[i]);
        (self.last.saturating_sub(count)..self.last).map(one)
    }

    /// The mean size of the latest readings' departures from the rate before them.
    pub fn roughness(self) -> f64 {
        let (mut rate, mut sums, mut weights) = (None, [0.0; 2], [f64::MIN_POSITIVE; 2]);
        for (steps, change) in self.moves(ROUGH_READINGS).filter(|&(steps, _)| steps <= LONGEST_BRIDGE) {
            let Some(rate) = rate.as_mut() else {
                rate = Some(change / steps.max(1.0));
                continue;
            };
            let surprise = change - *rate * steps;
            *rate += surprise / (RATE_MEMORY + steps);
            for (k, fade) in ROUGH_FADES.into_iter().enumerate() {
                sums[k] = fade * sums[k] + surprise.abs() / steps.max(1.0).sqrt();
                weights[k] = fade * weights[k] + 1.0;
            }
        }
        let rounding = 1e-12 * self.value().abs();
        (sums[0] / weights[0]).midpoint(sums[1] / weights[1]).max(rounding)
    }

    /// The later readings that a forecast of this `reach` on the clock is judged on: those within it, or else the
    /// next one, unless a long gap comes first.
    pub fn targets(self, reach: f64) -> Range<usize> {
        let within = |reach: f64| self.series.count_until(self.time() + reach);
        let next = within((2.0 * reach).max(LONGEST_BRIDGE * self.step.length())).min(self.last + 2);
        self.last + 1..within(reach).max(next)
    }
}

/// How many whole steps a path needs to reach this far.
pub(super) fn whole_steps(steps: f64) -> usize {
    ((steps - 1e-6).ceil() as usize).clamp(1, *Setting::Horizon.allowed().end())
}

/// The value `steps` along a path that has one value for each whole step from 0, and goes straight on at its end.
pub(super) fn along(path: &[f64], steps: f64) -> f64 {
    let before = (steps as usize).min(path.len() - 2);
    path[before] + (steps - before as f64) * (path[before + 1] - path[before])
}
