//! A sensor's state, with every reason for it.

use std::cmp::Ordering;

use super::judge::split;
use super::review::{Review, rate_at};
use super::{Blind, Crossing, Expectation, Fit, Grade, Habit, Judged, Judgement, Limit, Sensor, Signal};
use crate::evaluate::diagnose::{Acceleration, acceleration};
use crate::order::Order;
use crate::record::{Clock, DAY, Record, Series, Step};
use crate::study::{Question, StudyError};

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
    /// Its newest cell, of this time, could not be read.
    Unread(f64),
    /// Its limits may still be on the old datum.
    DatumMoved,
    /// A remark that changes no state: this many spikes or short gaps in a driver were bridged, the first near `first`.
    Mended {
        driver: String,
        count: usize,
        first: f64,
    },
    /// A remark that changes no state: this many readings were in alarm, the last at `time`, and were acknowledged.
    Acknowledged {
        count: usize,
        time: f64,
    },
    Waiting,
    /// This many new readings were judged, and nothing was found.
    Within {
        count: usize,
    },
}

/// What one reading raised: by the model's rules, and the gravest of the user's limits that it reached.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Raised {
    pub signal: Option<Signal>,
    pub limit: Option<Limit>,
}

impl Raised {
    /// Alarm, watch, or neither.
    pub fn state(&self) -> Option<State> {
        let alarms = [self.signal.map(Signal::is_alarm), self.limit.map(|limit| limit.grade == Grade::Alarm)];
        alarms.into_iter().flatten().max().map(|is_alarm| if is_alarm { State::Alarm } else { State::Watch })
    }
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
    pub raised: Vec<Raised>,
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
            Reason::NotFitted(_)
            | Reason::Unjudged { .. }
            | Reason::FittedAhead(_)
            | Reason::Unread(_)
            | Reason::DatumMoved => State::NotJudged,
            Reason::Limit { .. } | Reason::Model { .. } | Reason::Stuck { .. } | Reason::Accelerating(_) => {
                State::Watch
            }
            Reason::OutsideRange { .. } => State::OutsideRange,
            Reason::Waiting => State::Waiting,
            Reason::Within { .. } | Reason::Mended { .. } | Reason::Acknowledged { .. } => State::WithinLimits,
        }
    }
}

impl Standing {
    /// `as_of` decides only what is stale. A reading dated after it is judged like any other.
    pub fn of(record: &Record, sensor: &Sensor, fit: &Fit, judgement: &Judgement, as_of: f64) -> Standing {
        let none = Series::default();
        let (clock, series) = (record.clock, record.find(sensor.name()).unwrap_or(&none));
        let latest = series.readings().next_back();
        let last = latest.map_or(f64::MAX, |(time, _)| time);
        let until_then = &series.times[..series.count_until(as_of + clock.day().unwrap_or(0.0))];
        let current = until_then.last().copied().filter(|&time| time > sensor.fitted_until).unwrap_or(last);
        let review = Review { sensor, series, clock, last, current };
        let signals = fit.as_ref().map_or(vec![], |outcome| Habit::of(outcome).signals(&judgement.readings));
        let mut reasons: Vec<Reason> = sensor.limits.iter().filter_map(|limit| review.limit(limit)).collect();
        reasons.extend(review.model(judgement, &signals));
        reasons.extend(review.silence(as_of));
        reasons.extend(review.stuck());
        reasons.extend(series.unread.map(Reason::Unread));
        reasons.extend(sensor.datum_moved.then_some(Reason::DatumMoved));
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
        let raise = |(judged, signal): (&Judged, _)| Raised { signal, limit: review.gravest_limit(judged.time) };
        let raised: Vec<Raised> = judgement.readings.iter().zip(signals).map(raise).collect();
        reasons.extend(review.acknowledged(judgement, &raised));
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
            raised,
            crossings: sensor.limits.crossings(clock, latest, &judgement.outlook),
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
            raised: vec![],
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
