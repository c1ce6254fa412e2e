//! What was measured: named series, each with its own times and unit.

mod clock;
mod series;
mod step;

pub use clock::{Clock, DAY, civil_time, seconds_of};
pub use series::{Role, Series};
pub use step::Step;

use serde::{Deserialize, Serialize};

/// Series that share one clock. Their names are distinct.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub clock: Clock,
    pub series: Vec<Series>,
}

impl Record {
    pub fn find(&self, name: &str) -> Option<&Series> {
        self.series.iter().find(|series| series.name == name)
    }

    /// A copy that holds only the named series: all that a worker needs for one study.
    pub fn select<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Record {
        Record { clock: self.clock, series: names.into_iter().filter_map(|name| self.find(name).cloned()).collect() }
    }
}
