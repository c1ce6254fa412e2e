//! What was measured: named series, each with its own times and unit.

mod clock;
mod series;
mod step;

pub use clock::{Clock, DAY, YEAR_DAYS, civil_time, midnight, parse_iso, seconds_of};
pub use series::{Role, Series};
pub use step::Step;

use std::collections::BTreeSet;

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

    /// Whether a record that came from outside keeps the promises of [`Record`] and [`Series`].
    pub fn is_whole(&self) -> bool {
        // Calendar arithmetic covers the years 1 to 9999.
        let allowed = if self.clock == Clock::Calendar { -6.2e10..=2.5e11 } else { -1e18..=1e18 };
        let is_whole = |series: &Series| {
            let times = || series.times.iter().chain(&series.pending);
            series.times.len() == series.values.len()
                && series.values.iter().all(|value| value.is_finite())
                && times().all(|time| allowed.contains(time))
                && times().is_sorted_by(|a, b| a < b)
        };
        let names: BTreeSet<&str> = self.series.iter().map(|series| series.name.as_str()).collect();
        names.len() == self.series.len() && self.series.iter().all(is_whole)
    }

    /// The end of a period that was given as a date, so that it takes in this series' readings of that whole day.
    pub fn end_of_day(&self, name: &str, date: f64) -> f64 {
        let last = |series: &Series| series.times.iter().copied().rfind(|&time| time < date + DAY);
        self.find(name).filter(|_| self.clock == Clock::Calendar).and_then(last).map_or(date, |last| last.max(date))
    }

    /// A copy that holds only the named series: all that a worker needs for one study.
    pub fn select<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Record {
        Record { clock: self.clock, series: names.into_iter().filter_map(|name| self.find(name).cloned()).collect() }
    }
}
