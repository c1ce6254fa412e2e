//! A driver as a function of time: where it is known, its value there, and its fading memories.

use serde::{Deserialize, Serialize};

use super::suspects::spikes;
use crate::record::{Clock, Role, Series};
use crate::stats::median;

/// Schedules change, so each interval is judged against this many on either side of it.
const NEIGHBOURS: usize = 15;
/// An interval of more than this many usual ones has lost a reading.
pub const GAP: f64 = 1.75;
/// A gap is bridged up to the first number of usual intervals, or up to the second while that is within a month.
const BRIDGE: (f64, f64) = (3.5, 10.5);

/// A spike is judged among at most this many readings before it, and at least as many as any training period has.
const JUDGED_AMONG: usize = 1000;
const LEAST_JUDGED_AMONG: usize = 8;

/// A stretch between two readings in which others are missing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gap {
    pub from: f64,
    pub to: f64,
    /// Whether it is short enough to interpolate. Inside a longer gap the driver is unknown.
    pub bridged: bool,
}

pub struct Driver {
    /// Without gross errors. Rain is held as a rate, each value covering the interval that it ends.
    series: Series,
    gaps: Vec<Gap>,
    gross_errors: Vec<f64>,
}

impl Driver {
    /// A `restored` driver keeps every reading.
    pub fn new(clock: Clock, raw: &Series, restored: bool) -> Driver {
        let mut series = without_gross_errors(raw, restored);
        let gross_errors = raw.times.iter().copied().filter(|&time| !holds(&series.times, time)).collect();
        let mut intervals: Vec<f64> = series.times.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let month = clock.day().map_or(f64::INFINITY, |day| 31.0 * day);
        let mut gaps = vec![];
        for (i, usual) in
            (0..intervals.len()).filter_map(|i| Some((i, usual_if_gap(&intervals, i)?))).collect::<Vec<_>>()
        {
            let bridged = intervals[i] <= (BRIDGE.0 * usual).max(month.min(BRIDGE.1 * usual));
            gaps.push(Gap { from: series.times[i], to: series.times[i + 1], bridged });
            if !bridged {
                intervals[i] = usual;
            }
        }
        if series.role == Role::Rain {
            let spans = std::iter::once(intervals.first().unwrap_or(&1.0)).chain(&intervals);
            series.values.iter_mut().zip(spans).for_each(|(amount, span)| *amount /= span);
        }
        Driver { series, gaps, gross_errors }
    }

    pub fn name(&self) -> &str {
        &self.series.name
    }

    pub fn role(&self) -> Role {
        self.series.role
    }

    pub fn gaps(&self) -> &[Gap] {
        &self.gaps
    }

    /// The times of readings that were set aside as gross errors.
    pub fn gross_errors(&self) -> &[f64] {
        &self.gross_errors
    }

    /// How many readings were taken after `from`, up to `to`.
    pub fn count_between(&self, from: f64, to: f64) -> usize {
        self.series.count_until(to) - self.series.count_until(from)
    }

    /// Whether `time` lies within the record and outside every long gap.
    pub fn is_known(&self, time: f64) -> bool {
        let times = &self.series.times;
        times.first().is_some_and(|&first| first <= time) && time <= times[times.len() - 1] && !self.is_lost(time)
    }

    fn is_lost(&self, time: f64) -> bool {
        let next = self.gaps.get(self.gaps.partition_point(|gap| gap.to <= time));
        next.is_some_and(|gap| !gap.bridged && gap.from < time)
    }

    /// The value at `time` if it is known; for rain, the total over the `window` that ends there.
    pub fn at(&self, time: f64, window: f64) -> Option<f64> {
        if !self.is_known(time) {
            return None;
        }
        if self.role() != Role::Rain {
            return self.series.value_at(time);
        }
        let Series { times, values: rates, .. } = &self.series;
        let last = times.partition_point(|&t| t < time);
        let (mut total, mut covered) = (0.0, 0.0);
        for i in (1..=last).rev().take_while(|&i| times[i] > time - window) {
            let (from, to) = (times[i - 1].max(time - window), times[i].min(time));
            if self.is_lost(from.midpoint(to)) {
                break;
            }
            total += rates[i] * (to - from);
            covered += to - from;
        }
        // Where the window reaches back beyond what is known, the known part stands for all of it.
        Some(window * if covered > 0.0 { total / covered } else { rates[last] })
    }

    /// At each time, the mean of the driver's past with weights that fade by e over `length`; for rain, of its rate.
    ///
    /// The integral is exact for levels joined by straight lines and rain spread evenly. It leaves out long gaps
    /// and the time before the record, so a young memory is the mean of what there is. Times must be known.
    pub fn memory(&self, length: f64, times: &[f64]) -> Vec<f64> {
        let Series { times: at, values, .. } = &self.series;
        let mut fading = Fading::new(length);
        let mut advance = |(sum, weight): (f64, f64), i: usize, until: f64| {
            let (elapsed, next) = (until - at[i], values[i + 1]);
            let (keep, ramp) = fading.over(elapsed);
            if self.is_lost(at[i].midpoint(at[i + 1])) {
                return (sum * keep, weight * keep);
            }
            let gained = match self.role() {
                Role::Rain => next * (1.0 - keep),
                _ => values[i] * (1.0 - keep) + (next - values[i]) * elapsed / (at[i + 1] - at[i]) * ramp,
            };
            (sum * keep + gained, weight * keep + 1.0 - keep)
        };
        let mut states = vec![(0.0, 0.0)];
        for i in 1..at.len() {
            states.push(advance(states[i - 1], i - 1, at[i]));
        }
        let remembered = |&time: &f64| {
            let i = self.series.count_until(time).saturating_sub(1);
            let (sum, weight) = if at[i] < time && i + 1 < at.len() { advance(states[i], i, time) } else { states[i] };
            if weight > 1e-9 { sum / weight } else { values[i] }
        };
        times.iter().map(remembered).collect()
    }
}

fn holds(times: &[f64], time: f64) -> bool {
    times.binary_search_by(|other| other.total_cmp(&time)).is_ok()
}

/// A driver without its spikes of over twice any earlier jump. A flashy river's one-day flood is a real load.
///
/// Each is judged by the readings up to the one that came back, and by no later one.
pub fn without_gross_errors(raw: &Series, restored: bool) -> Series {
    let is_spike = |at: usize| {
        let (from, to) = (at.saturating_sub(JUDGED_AMONG), raw.len().min((at + 2).max(LEAST_JUDGED_AMONG)));
        let known = raw.with_readings((from..to).map(|i| (raw.times[i], raw.values[i])));
        spikes(&known).iter().any(|spike| spike.is_error && from + spike.index == at)
    };
    let (mut largest, mut before) = (0.0, raw.values.first().copied().unwrap_or(0.0));
    let is_kept = |&(at, (_, value)): &(usize, (f64, f64))| {
        let jump = (value - before).abs();
        let is_error = !restored && jump > 2.0 * largest && is_spike(at);
        if !is_error {
            (largest, before) = (jump.max(largest), value);
        }
        !is_error
    };
    raw.with_readings(raw.readings().enumerate().filter(is_kept).map(|(_, reading)| reading))
}

/// The usual interval around interval `i`, if that one is a gap. Where the schedule changes, the slower side counts.
fn usual_if_gap(intervals: &[f64], i: usize) -> Option<f64> {
    let sides =
        [&intervals[i.saturating_sub(NEIGHBOURS)..i], &intervals[i + 1..intervals.len().min(i + 1 + NEIGHBOURS)]];
    if sides.iter().copied().flatten().all(|&other| intervals[i] <= GAP * other) {
        return None;
    }
    // One or two intervals at an end of the record may be gaps themselves.
    let telling = sides.iter().filter(|side| side.len() >= 3.min(sides[0].len().max(sides[1].len())));
    let usual = telling.map(|side| median(side)).fold(0.0, f64::max);
    (intervals[i] > GAP * usual).then_some(usual)
}

/// The factors of one step of an exponential memory. Steps mostly repeat, so the last is kept.
struct Fading {
    length: f64,
    elapsed: f64,
    factors: (f64, f64),
}

impl Fading {
    fn new(length: f64) -> Fading {
        Fading { length, elapsed: 0.0, factors: (1.0, 0.0) }
    }

    /// The share of the old memory that is kept, and the share of a steady rise over the step that is gained.
    fn over(&mut self, elapsed: f64) -> (f64, f64) {
        if elapsed != self.elapsed {
            let lost = -libm::expm1(-elapsed / self.length);
            (self.elapsed, self.factors) = (elapsed, (1.0 - lost, 1.0 - lost * self.length / elapsed));
        }
        self.factors
    }
}
