//! The weekly check of a structure: later readings judged against frozen models and the user's limits.
//!
//! [`judge`] asks the model, which is slow and belongs in a worker. [`Standing::of`] applies the rules to its answers,
//! which is quick enough to repeat whenever a limit or the date changes.

mod judge;
mod plan;
pub mod rehearsal;
mod review;
mod rules;
mod standing;
mod thresholds;
mod update;

pub use judge::{Blind, Expectation, Judged, Judgement, judge};
pub use plan::{PlanError, Response, Unplanned, what_if};
pub use rules::{Habit, Signal};
pub use standing::{Raised, Reason, Standing, State};
pub use thresholds::{Bound, Crossing, Grade, Limit, Limits};
pub use update::{Revision, Update, UpdateError};

use serde::{Deserialize, Serialize};

use super::{Outcome, Question, Study, StudyError};
use crate::record::{Clock, Record, Series};

/// A sensor's frozen model with its scores, or why it has none.
pub type Fit = Result<Outcome, StudyError>;

/// A monitored sensor, apart from its readings and its [`Fit`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sensor {
    pub study: Study,
    pub limits: Limits,
    /// The model knows nothing later than this, and every later reading is judged.
    pub fitted_until: f64,
    /// The latest file that brought this sensor readings brought those after this time.
    pub new_after: f64,
    /// An alarm after this time stands until the user acknowledges it.
    pub acknowledged_until: f64,
    /// Whether the latest file should have brought a reading and did not.
    pub missing: bool,
    /// Whether it was refitted on a new datum since its limits on the value were set or confirmed.
    pub datum_moved: bool,
}

impl Sensor {
    /// A sensor whose study is about to be fitted on this record.
    pub fn new(record: &Record, study: Study) -> Sensor {
        let last = last_time(record, &study.target).unwrap_or(f64::MIN);
        let until = study.cleaning.until.map_or(last, |until| until.min(last));
        Sensor {
            study,
            limits: Limits::default(),
            fitted_until: until,
            new_after: until,
            acknowledged_until: until,
            missing: false,
            datum_moved: false,
        }
    }

    /// This newly fitted sensor, with what does not depend on the model taken over from the `old` one.
    /// So an alarm limit that was reached still stands after a refit.
    pub fn in_place_of(&self, old: &Sensor) -> Sensor {
        let acknowledged_until = old.acknowledged_until.min(self.acknowledged_until);
        let has_moved = old.datum_moved || self.study.cleaning.resets != old.study.cleaning.resets;
        let datum_moved = has_moved && old.limits.iter().any(|limit| limit.bound != Bound::Rate);
        Sensor { limits: old.limits.clone(), acknowledged_until, missing: old.missing, datum_moved, ..self.clone() }
    }

    pub fn name(&self) -> &str {
        &self.study.target
    }

    /// Puts the readings so far behind the user. The latest one still counts, so an alarm that lasts stays.
    pub fn acknowledge(&mut self, record: &Record) {
        self.datum_moved = false;
        self.acknowledged_until = last_time(record, self.name()).unwrap_or(self.acknowledged_until);
    }
}

/// The monitored sensors, in the order of their fits, and what belongs to all of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Monitor {
    pub sensors: Vec<Sensor>,
    /// Every old reading that a later file changed, in the order of the changes.
    pub revisions: Vec<Revision>,
    /// The user's plan for the drivers.
    pub plan: Record,
}

impl Monitor {
    /// What staleness is measured from: `now`, or the newest reading on a clock that is no calendar.
    pub fn today(&self, record: &Record, now: f64) -> f64 {
        if record.clock == Clock::Calendar { now } else { self.newest(record).unwrap_or_default() }
    }

    /// The time of the newest reading of any monitored sensor.
    pub fn newest(&self, record: &Record) -> Option<f64> {
        self.sensors.iter().filter_map(|sensor| last_time(record, sensor.name())).reduce(f64::max)
    }
}

fn last_time(record: &Record, name: &str) -> Option<f64> {
    record.find(name)?.times.last().copied()
}

/// The series that respond to loads, which are monitored unless the user chooses others.
pub fn responses(record: &Record) -> impl Iterator<Item = &Series> {
    record.series.iter().filter(|series| series.role.is_response() && !series.is_empty())
}

/// Expect where there are drivers, because a model that is fed the sensor's own readings follows slow damage.
pub fn question_for(drivers: &[String]) -> Question {
    if drivers.is_empty() { Question::Forecast } else { Question::Expect }
}

impl Study {
    /// This set-up for another sensor.
    pub fn applied_to(&self, target: &str) -> Study {
        let drivers = self.drivers.iter().filter(|driver| *driver != target).cloned().collect();
        Study { target: target.into(), drivers, ..self.clone() }
    }
}
