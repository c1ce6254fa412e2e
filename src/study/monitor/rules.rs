//! When a departure from the model is a watch, and when it is an alarm.
//!
//! Distances are in half-widths of the 95% band. Control-chart rules assume independent residuals, but a real
//! sensor that strays just outside its band stays there for weeks. So a short run counts only if it lies well outside
//! or the sensor jumped into it; otherwise it must outlast what this sensor's residuals remember.

use serde::{Deserialize, Serialize};

use super::Judged;
use crate::stats::{mean, quantile};
use crate::study::{Outcome, Question};

/// The fewest readings outside the band on one side that make a run.
const RUN: usize = 3;
/// That many count, jump or no jump, once their mean is this far out.
const WELL_OUTSIDE: f64 = 1.75;
/// A jump is this many times the change that a residual stays under 95% of the time, and at least `LEAST_JUMP`.
const JUMP: f64 = 1.5;
const LEAST_JUMP: f64 = 0.5;
/// Any other run, and a drift, must last this many memories.
const MEMORIES: f64 = 2.0;
const LEAST_DRIFT_READINGS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Signal {
    /// Outside the band: a watch.
    Outside,
    /// The latest `count` readings lie well to one side, on average.
    Drift {
        count: usize,
    },
    /// The last of `count` readings in a row outside the band on one side.
    Run {
        count: usize,
    },
    Far,
}

impl Signal {
    pub fn is_alarm(self) -> bool {
        self != Signal::Outside
    }
}

/// How a sensor's residuals behave when nothing is wrong, learnt from the held-out readings when it was fitted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Habit {
    /// One reading this far out is an alarm.
    far: f64,
    /// A change of the residual from one reading to the next that counts as a jump, in the sensor's unit.
    jump: f64,
    /// A run of this many readings is an alarm, however it began.
    long_run: usize,
    /// A mean this far out is a drift.
    drift: f64,
}

impl Habit {
    pub fn of(outcome: &Outcome) -> Habit {
        if outcome.study.question == Question::Forecast {
            // Each forecast starts from the reading before, so errors are nearly independent but heavy-tailed.
            return Habit { far: 3.0, jump: 0.0, long_run: RUN, drift: 0.8 };
        }
        let errors: Vec<f64> = outcome.test.iter().map(|tested| tested.error()).collect();
        let changes: Vec<f64> = errors.windows(2).map(|pair| (pair[1] - pair[0]).abs()).collect();
        let square = |values: &[f64]| mean(&values.iter().map(|value| value * value).collect::<Vec<_>>());
        // For residuals that forget by e over m readings, the mean square change is about 2/m of the mean square.
        let memory = 2.0 * square(&errors) / square(&changes);
        let jump = if changes.is_empty() { 0.0 } else { JUMP * quantile(&changes, 0.95) };
        let long_run = ((MEMORIES * memory) as usize).min(errors.len()).max(RUN);
        Habit { far: 2.0, jump, long_run, drift: 1.0 }
    }

    /// The gravest signal at each reading, from that reading and those before it. One that cannot be judged gives
    /// none, and does not break a run.
    pub fn signals(&self, readings: &[Judged]) -> Vec<Option<Signal>> {
        let (mut excesses, mut residuals): (Vec<f64>, Vec<f64>) = (vec![], vec![]);
        let (mut run, mut jumped, drift_readings) = (0, false, self.long_run.max(LEAST_DRIFT_READINGS));
        let signal = |judged: &Judged| {
            let (excess, residual) = (judged.excess()?, judged.value - judged.expected.as_ref().ok()?.predicted);
            let side = excess.signum();
            let goes_on = excesses.last().is_some_and(|before| side * before > 1.0);
            (run, jumped) = if excess.abs() <= 1.0 {
                (0, false)
            } else if goes_on {
                (run + 1, jumped)
            } else {
                (1, false)
            };
            let least_jump = self.jump.max(LEAST_JUMP * residual / excess);
            jumped |= run > 0 && residuals.last().is_none_or(|before| side * (residual - before) > least_jump);
            excesses.push(excess);
            residuals.push(residual);
            let latest = |count: usize| Some(&excesses[excesses.len().checked_sub(count)?..]);
            let well_outside = || latest(RUN).is_some_and(|run| side * mean(run) > WELL_OUTSIDE);
            // Capped, so that one wild reading is not also a drift for weeks after.
            let capped = |window: &[f64]| window.iter().map(|e| e.clamp(-WELL_OUTSIDE, WELL_OUTSIDE)).sum::<f64>();
            let drifts = |window: &[f64]| side * capped(window) > self.drift * window.len() as f64;
            if run >= self.long_run || run >= RUN && (jumped || well_outside()) {
                Some(Signal::Run { count: run })
            } else if excess.abs() > self.far {
                Some(Signal::Far)
            } else if excess.abs() > self.drift && latest(drift_readings).is_some_and(drifts) {
                Some(Signal::Drift { count: drift_readings })
            } else {
                (run > 0).then_some(Signal::Outside)
            }
        };
        readings.iter().map(signal).collect()
    }
}
