//! A sensor's state, with every reason for it.

use std::cmp::Ordering;

use super::judge::split;
use super::{Blind, Crossing, Expectation, Fit, Grade, Habit, Judged, Judgement, Limit, Sensor, Signal};
use crate::evaluate::diagnose::{Acceleration, acceleration};
use crate::order::Order;
use crate::record::{Clock, DAY, Record, Series, Step};
use crate::study::{Question, StudyError};

/// A sensor is stale once this many of its usual intervals have passed: it has then missed two readings.
const STALE_INTERVALS: f64 = 2.5;
/// A sensor is stuck once it has repeated one value this often, and twice as often as it ever did before the fit.
const STUCK_READINGS: usize = 8;

/// Worst first. Only the last says that all is as it should be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    Alarm,
    Stale,
    NotJudged,
    Watch,
    OutsideRange,
    /// Nothing has been read since the fit.
    Waiting,
    WithinLimits,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// `count` readings reached the limit, the last of them at `time`. `rate` is per unit of the clock.
    Limit {
        limit: Limit,
        time: f64,
        value: f64,
        rate: Option<f64>,
        count: usize,
    },
    /// `count` readings raised an alarm, or a watch, from `first` on. `judged` is the furthest out of them.
    Model {
        signal: Signal,
        judged: Judged,
        first: f64,
        count: usize,
    },
    Silent {
        since: f64,
        step: Step,
    },
    /// The latest file should have brought a reading and did not.
    Missing,
    NoReadings,
    NotFitted(StudyError),
    Unjudged {
        why: Blind,
        count: usize,
    },
    Stuck {
        count: usize,
    },
    Accelerating(Acceleration),
    OutsideRange {
        drivers: Vec<String>,
        count: usize,
    },
    /// The model was fitted on a reading of this time, which is still to come, so it judges none before it.
    FittedAhead(f64),
    /// A remark that changes no state: this many spikes or short gaps in a driver were bridged, the first near `first`.
    Mended {
        driver: String,
        count: usize,
        first: f64,
    },
    Waiting,
    /// This many new readings were judged, and nothing was found.
    Within {
        count: usize,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub name: String,
    pub unit: Option<String>,
    pub clock: Clock,
    /// Worst first, and never empty.
    pub reasons: Vec<Reason>,
    /// The time and value of the latest reading.
    pub latest: Option<(f64, f64)>,
    /// Between the last two readings, per unit of the clock.
    pub rate: Option<f64>,
    /// What the model says of the latest reading.
    pub expected: Option<Expectation>,
    /// One for each judged reading.
    pub signals: Vec<Option<Signal>>,
    pub crossings: Vec<Crossing>,
}

impl State {
    pub const ALL: [State; 7] = {
        use State::*;
        [Alarm, Stale, NotJudged, Watch, OutsideRange, Waiting, WithinLimits]
    };

    /// Whether a scheduled check must call someone: the sensor is in alarm, or nobody can say that it is not.
    pub fn needs_action(self) -> bool {
        self <= State::NotJudged
    }
}

impl Reason {
    pub fn state(&self) -> State {
        match self {
            Reason::Limit { limit, .. } if limit.grade == Grade::Alarm => State::Alarm,
            Reason::Model { signal, .. } if signal.is_alarm() => State::Alarm,
            Reason::Silent { .. } | Reason::Missing | Reason::NoReadings => State::Stale,
            Reason::NotFitted(_) | Reason::Unjudged { .. } | Reason::FittedAhead(_) => State::NotJudged,
            Reason::Limit { .. } | Reason::Model { .. } | Reason::Stuck { .. } | Reason::Accelerating(_) => {
                State::Watch
            }
            Reason::OutsideRange { .. } => State::OutsideRange,
            Reason::Waiting => State::Waiting,
            Reason::Within { .. } | Reason::Mended { .. } => State::WithinLimits,
        }
    }
}

impl Standing {
    /// `as_of` decides only what is stale. A reading dated after it is judged like any other.
    pub fn of(record: &Record, sensor: &Sensor, fit: &Fit, judgement: &Judgement, as_of: f64) -> Standing {
        let none = Series::default();
        let (clock, series) = (record.clock, record.find(sensor.name()).unwrap_or(&none));
        let latest = series.readings().next_back();
        let review = Review { sensor, series, clock, last: latest.map_or(f64::MAX, |(time, _)| time) };
        let signals = fit.as_ref().map_or(vec![], |outcome| Habit::of(outcome).signals(&judgement.readings));
        let mut reasons: Vec<Reason> = sensor.limits.iter().filter_map(|limit| review.limit(limit)).collect();
        reasons.extend([true, false].into_iter().filter_map(|alarms| review.model(judgement, &signals, alarms)));
        reasons.extend(review.silence(as_of));
        reasons.extend(review.stuck());
        let is_ahead = clock == Clock::Calendar && sensor.fitted_until > as_of + DAY;
        reasons.extend(is_ahead.then_some(Reason::FittedAhead(sensor.fitted_until)));
        match fit {
            Ok(_) => reasons.extend(review.blind_spots(judgement)),
            Err(error) => reasons.push(Reason::NotFitted(error.clone())),
        }
        if sensor.study.question == Question::Forecast {
            // A forecast from the readings before keeps up with a sensor that gathers speed, so its band would not tell.
            let (past, later) = split(series, sensor);
            let whole = past.with_readings(past.readings().chain(later.readings()));
            reasons.extend(acceleration(&whole).map(Reason::Accelerating));
        }
        if reasons.is_empty() {
            let count = series.len() - series.count_until(sensor.new_after);
            reasons.push(if count == 0 { Reason::Waiting } else { Reason::Within { count } });
        }
        for (driver, times) in &judgement.mended {
            let new = &times[times.partition_point(|&time| time <= sensor.new_after)..];
            reasons.extend(new.first().map(|&first| Reason::Mended {
                driver: driver.clone(),
                count: new.len(),
                first,
            }));
        }
        reasons.order_by_key(Reason::state);
        let judged = judgement.readings.last().filter(|judged| judged.time == review.last);
        Standing {
            name: sensor.name().into(),
            unit: series.unit.clone(),
            clock,
            reasons,
            latest,
            rate: series.len().checked_sub(1).and_then(|last| rate_at(series, last)),
            expected: judged.and_then(|judged| judged.expected.clone().ok()),
            signals,
            crossings: sensor.limits.crossings(clock, &judgement.outlook),
        }
    }

    /// What stands in while a sensor is being judged.
    pub fn unjudged(clock: Clock, sensor: &Sensor) -> Standing {
        Standing {
            name: sensor.name().into(),
            unit: None,
            clock,
            reasons: vec![Reason::Unjudged { why: Blind::NoNumber, count: 0 }],
            latest: None,
            rate: None,
            expected: None,
            signals: vec![],
            crossings: vec![],
        }
    }

    pub fn state(&self) -> State {
        self.reasons[0].state()
    }

    /// The worse first: by state, then by the user's limits, then by the other reasons, then by distance from the model.
    pub fn worst_first(&self, other: &Standing) -> Ordering {
        let rank = |standing: &Standing| {
            let besides = standing.reasons.iter().map(Reason::state).find(|&state| state > standing.state());
            let besides = besides.filter(|_| standing.state() != State::Alarm).unwrap_or(State::WithinLimits);
            (standing.state(), !matches!(standing.reasons[0], Reason::Limit { .. }), besides)
        };
        rank(self).cmp(&rank(other)).then(other.distance().total_cmp(&self.distance()))
    }

    fn distance(&self) -> f64 {
        let raised = self.reasons.iter().find_map(|reason| match reason {
            Reason::Model { judged, .. } => judged.excess(),
            _ => None,
        });
        let latest = || Some(self.expected.as_ref()?.excess(self.latest?.1));
        raised.or_else(latest).map_or(0.0, f64::abs)
    }
}

fn rate_at(series: &Series, index: usize) -> Option<f64> {
    Some(series.rate(index.checked_sub(1)?, index))
}

/// The length of each stretch of equal values.
fn repeats(values: &[f64]) -> impl DoubleEndedIterator<Item = usize> {
    values.chunk_by(|a, b| a == b).map(<[f64]>::len)
}

/// One sensor's readings under review.
struct Review<'a> {
    sensor: &'a Sensor,
    series: &'a Series,
    clock: Clock,
    last: f64,
}

impl Review<'_> {
    /// An alarm stands until it is acknowledged; anything milder lapses with the next file. The latest reading
    /// always counts.
    fn counts(&self, time: f64, is_alarm: bool) -> bool {
        time == self.last || time > self.sensor.acknowledged_until && (is_alarm || time > self.sensor.new_after)
    }

    fn limit(&self, limit: Limit) -> Option<Reason> {
        let Series { times, values, .. } = self.series;
        // The step onto a new datum is no movement.
        let rate =
            |i: usize| rate_at(self.series, i).filter(|_| !self.sensor.study.cleaning.resets.contains(&times[i]));
        let open = (0..times.len()).rev().take_while(|&i| self.counts(times[i], limit.grade == Grade::Alarm));
        let mut reached = open.filter(|&i| limit.is_reached(self.clock, values[i], rate(i)));
        let i = reached.next()?;
        Some(Reason::Limit { limit, time: times[i], value: values[i], rate: rate(i), count: 1 + reached.count() })
    }

    fn model(&self, judgement: &Judgement, signals: &[Option<Signal>], alarms: bool) -> Option<Reason> {
        let open = |judged: &Judged| judged.time > self.sensor.fitted_until && self.counts(judged.time, alarms);
        let raised = judgement.readings.iter().zip(signals).filter_map(|(judged, signal)| Some((judged, (*signal)?)));
        let raised: Vec<_> = raised.filter(|(judged, signal)| signal.is_alarm() == alarms && open(judged)).collect();
        let size = |judged: &Judged| judged.excess().map_or(0.0, f64::abs);
        let &(judged, signal) = raised.iter().max_by(|a, b| size(a.0).total_cmp(&size(b.0)))?;
        Some(Reason::Model { signal, judged: judged.clone(), first: raised[0].0.time, count: raised.len() })
    }

    fn silence(&self, as_of: f64) -> Option<Reason> {
        if self.series.is_empty() {
            return Some(Reason::NoReadings);
        }
        // A reading mistyped into the future must not keep a sensor fresh. A day allows for time zones.
        let known = &self.series.times[..self.series.count_until(as_of + self.clock.day().unwrap_or(0.0))];
        let step = Step::usual(self.clock, known);
        let silent = known.last().filter(|&&since| step.between(since, as_of) > STALE_INTERVALS);
        silent.map(|&since| Reason::Silent { since, step }).or(self.sensor.missing.then_some(Reason::Missing))
    }

    fn stuck(&self) -> Option<Reason> {
        let count = repeats(&self.series.values).next_back().filter(|_| self.last > self.sensor.fitted_until)?;
        let fitted = &self.series.values[..self.series.count_until(self.sensor.fitted_until)];
        let longest = repeats(fitted).max()?;
        (count >= STUCK_READINGS.max(2 * longest) && longest < fitted.len()).then_some(Reason::Stuck { count })
    }

    /// The new readings that the model could not judge, and those that it judged beyond its experience.
    fn blind_spots(&self, judgement: &Judgement) -> Vec<Reason> {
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
