//! Finds each kind of reason in one sensor's readings.

use super::{Blind, Grade, Judged, Judgement, Limit, Raised, Reason, Sensor, Signal, State};
use crate::order::Order;
use crate::record::{Clock, Series, Step};

/// A sensor is stale once this many of its usual intervals have passed: it has then missed two readings.
const STALE_INTERVALS: f64 = 2.5;
/// A sensor is stuck once it has repeated one value this often, and twice as often as it ever did before the fit.
const STUCK_READINGS: usize = 8;

pub(super) fn rate_at(series: &Series, index: usize) -> Option<f64> {
    Some(series.rate(index.checked_sub(1)?, index))
}

/// The length of each stretch of equal values.
fn repeats(values: &[f64]) -> impl DoubleEndedIterator<Item = usize> {
    values.chunk_by(|a, b| a == b).map(<[f64]>::len)
}

/// One sensor's readings under review.
pub(super) struct Review<'a> {
    pub sensor: &'a Sensor,
    pub series: &'a Series,
    pub clock: Clock,
    pub last: f64,
    /// The latest reading up to the "as of" date, in case the last one's date is mistyped.
    pub current: f64,
}

impl Review<'_> {
    /// An alarm stands until it is acknowledged; anything milder lapses with the next file. The latest reading
    /// always counts.
    fn counts(&self, time: f64, is_alarm: bool) -> bool {
        time == self.last
            || time == self.current
            || time > self.sensor.acknowledged_until && (is_alarm || time > self.sensor.new_after)
    }

    /// The step onto a new datum is no movement.
    fn rate(&self, index: usize) -> Option<f64> {
        rate_at(self.series, index).filter(|_| !self.sensor.study.cleaning.resets.contains(&self.series.times[index]))
    }

    fn reaches(&self, limit: &Limit, index: usize) -> bool {
        limit.is_reached(self.clock, self.series.values[index], self.rate(index))
    }

    pub fn gravest_limit(&self, time: f64) -> Option<Limit> {
        let index = self.series.count_until(time).checked_sub(1)?;
        self.sensor.limits.iter().find(|limit| self.reaches(limit, index))
    }

    pub fn limit(&self, limit: Limit) -> Option<Reason> {
        let Series { times, values, .. } = self.series;
        let counts = |&i: &usize| self.counts(times[i], limit.grade == Grade::Alarm);
        let open = (0..times.len()).rev().take_while(|i| times[*i] > self.current || counts(i)).filter(counts);
        let mut reached = open.filter(|&i| self.reaches(&limit, i));
        let i = reached.next()?;
        Some(Reason::Limit { limit, time: times[i], value: values[i], rate: self.rate(i), count: 1 + reached.count() })
    }

    pub fn acknowledged(&self, judgement: &Judgement, raised: &[Raised]) -> Option<Reason> {
        let times = judgement.readings.iter().map(|judged| judged.time).zip(raised);
        let is_behind = |time: f64| time > self.sensor.fitted_until && !self.counts(time, true);
        let mut behind = times.filter(|(time, raised)| is_behind(*time) && raised.state() == Some(State::Alarm));
        let (time, _) = behind.next_back()?;
        Some(Reason::Acknowledged { count: 1 + behind.count(), time })
    }

    /// The model's open alarms, and its watches since the last of them.
    pub fn model(&self, judgement: &Judgement, signals: &[Option<Signal>]) -> impl Iterator<Item = Reason> {
        let open = |(judged, signal): &(&Judged, Signal)| {
            judged.time > self.sensor.fitted_until && self.counts(judged.time, signal.is_alarm())
        };
        let raised = judgement.readings.iter().zip(signals).filter_map(|(judged, signal)| Some((judged, (*signal)?)));
        let (alarms, mut watches): (Vec<_>, Vec<_>) = raised.filter(open).partition(|(_, signal)| signal.is_alarm());
        watches.retain(|(judged, _)| alarms.last().is_none_or(|(alarm, _)| judged.time > alarm.time));
        [alarms, watches].into_iter().filter_map(|raised| {
            let size = |judged: &Judged| judged.excess().map_or(0.0, f64::abs);
            let &(judged, signal) = raised.iter().max_by(|a, b| size(a.0).total_cmp(&size(b.0)))?;
            Some(Reason::Model { signal, judged: judged.clone(), first: raised[0].0.time, count: raised.len() })
        })
    }

    pub fn silence(&self, as_of: f64) -> Option<Reason> {
        if self.series.is_empty() {
            return Some(Reason::NoReadings);
        }
        // A reading mistyped into the future must not keep a sensor fresh. A day allows for time zones.
        let known = &self.series.times[..self.series.count_until(as_of + self.clock.day().unwrap_or(0.0))];
        let step = Step::usual(self.clock, known);
        let silent = known.last().filter(|&&since| step.between(since, as_of) > STALE_INTERVALS);
        silent.map(|&since| Reason::Silent { since, step }).or(self.sensor.missing.then_some(Reason::Missing))
    }

    pub fn stuck(&self) -> Option<Reason> {
        let count = repeats(&self.series.values).next_back().filter(|_| self.last > self.sensor.fitted_until)?;
        let fitted = &self.series.values[..self.series.count_until(self.sensor.fitted_until)];
        let longest = repeats(fitted).max()?;
        (count >= STUCK_READINGS.max(2 * longest) && longest < fitted.len()).then_some(Reason::Stuck { count })
    }

    /// The new readings that the model could not judge, and those that it judged beyond its experience.
    pub fn blind_spots(&self, judgement: &Judgement) -> Vec<Reason> {
        let after = self.series.count_until(self.sensor.fitted_until);
        let (mut blind, mut unjudged, mut drivers, mut outside) = (None, 0, Vec::<String>::new(), 0);
        // A reading that was never judged may hide an alarm, so it stands as long as one would.
        for &time in self.series.times[after..].iter().filter(|&&time| self.counts(time, true)) {
            let judged = judgement.readings.binary_search_by(|judged| judged.time.total_cmp(&time));
            match judged.map_or(&Err(Blind::NoNumber), |i| &judgement.readings[i].expected) {
                Err(why) => (blind, unjudged) = (Some(why.clone()), unjudged + 1),
                Ok(expected) if self.counts(time, false) && !expected.outside.is_empty() => {
                    outside += 1;
                    drivers.extend(expected.outside.iter().cloned());
                }
                Ok(_) => {}
            }
        }
        drivers.order_by(Ord::cmp);
        drivers.dedup();
        let never = judgement.readings.iter().any(|judged| judged.expected == Err(Blind::NoBand));
        let blind = blind.or(never.then_some(Blind::NoBand)).map(|why| Reason::Unjudged { why, count: unjudged });
        blind.into_iter().chain((outside > 0).then_some(Reason::OutsideRange { drivers, count: outside })).collect()
    }
}
