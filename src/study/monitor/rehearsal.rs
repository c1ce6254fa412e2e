//! What the rules would have done on a sensor's own history: how often they cry wolf, and how soon they catch a fault.

use super::judge::{Court, split};
use super::{Habit, Judged, Sensor, Signal};
use crate::record::{Record, Series};
use crate::stats::mean;
use crate::study::{Frozen, Outcome};

/// Each fault is tried from this many starting points, spread evenly over the later readings.
const TRIALS: usize = 40;
/// A fault is followed for this many readings.
pub const FOLLOWED: usize = 30;

/// A fault added to the readings, in residual deviations. Trials take it upwards and downwards in turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    Step(f64),
    /// Grows by this much with each reading.
    Drift(f64),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rehearsal {
    /// Of the untouched readings after the fit: how many could be judged, and how many raised each signal.
    pub judged: usize,
    pub watches: usize,
    pub alarms: usize,
    /// The model's residual deviation, in the sensor's unit.
    pub deviation: f64,
    /// For each fault and trial, the number of the first faulty reading that raised an alarm, if one did.
    pub delays: Vec<Vec<Option<usize>>>,
}

impl Fault {
    /// The size at the faulty reading numbered `index` from 0.
    fn size(self, index: usize) -> f64 {
        match self {
            Fault::Step(size) => size,
            Fault::Drift(rate) => rate * (index + 1) as f64,
        }
    }
}

/// Judges the readings after the fit as they are, and then with each fault added.
///
/// A trial starts only after a reading that raised no alarm, so that an alarm already ringing catches nothing.
pub fn rehearse(record: &Record, sensor: &Sensor, outcome: &Outcome, faults: &[Fault]) -> Rehearsal {
    let Some(raw) = record.find(sensor.name()) else { return Rehearsal::default() };
    let ((past, later), court, habit) = (split(raw, sensor), Court::new(record, outcome), Habit::of(outcome));
    let untouched = court.judge(past.clone(), &later);
    let signals = habit.signals(&untouched);
    let count = |alarms: bool| signals.iter().skip(1).flatten().filter(|signal| signal.is_alarm() == alarms).count();
    let is_judged = |i: &usize| untouched[*i].expected.is_ok();
    let starts: Vec<usize> = (1..(untouched.len() + 1).saturating_sub(FOLLOWED))
        .filter(|&i| (i..i + 3).all(|i| is_judged(&i)) && !signals[i - 1].is_some_and(Signal::is_alarm))
        .collect();
    let deviation = deviation(outcome, &untouched);
    let trial = |fault: Fault, turn: usize, start: usize| {
        let added = |index: usize| deviation * fault.size(index) * if turn.is_multiple_of(2) { 1.0 } else { -1.0 };
        let faulty = untouched[start..start + FOLLOWED].iter().enumerate();
        let faulty = faulty.map(|(index, judged)| Judged { value: judged.value + added(index), ..judged.clone() });
        let faulty: Vec<Judged> = match outcome.model {
            Frozen::Expect(_) => faulty.collect(),
            Frozen::Forecast(_) => {
                let faulty: Series = raw.with_readings(faulty.map(|judged| (judged.time, judged.value)));
                court.judge(raw.with_readings(past.readings().chain(later.readings().take(start))), &faulty)
            }
        };
        let signals = habit.signals(&[&untouched[..start], &faulty].concat());
        signals[start..].iter().position(|signal| signal.is_some_and(Signal::is_alarm)).map(|index| index + 1)
    };
    let trials = |&fault: &Fault| {
        let spread = crate::prepare::resample::thinned(starts.len(), TRIALS);
        spread.enumerate().map(|(turn, k)| trial(fault, turn, starts[k])).collect()
    };
    Rehearsal {
        judged: (1..untouched.len()).filter(is_judged).count(),
        watches: count(false),
        alarms: count(true),
        deviation,
        delays: faults.iter().map(trials).collect(),
    }
}

/// Expect's own figure, fixed at fitting. Forecast's band follows the readings, so there it is the root mean square of
/// the one-step errors being judged.
fn deviation(outcome: &Outcome, judged: &[Judged]) -> f64 {
    match &outcome.model {
        Frozen::Expect(model) => model.residual_deviation().unwrap_or(0.0),
        Frozen::Forecast(_) => {
            let errors =
                judged.iter().filter_map(|judged| Some(judged.value - judged.expected.as_ref().ok()?.predicted));
            mean(&errors.map(|error| error * error).collect::<Vec<_>>()).sqrt()
        }
    }
}
