//! The checks that only Expect makes.

use serde::{Deserialize, Serialize};

use super::{Expected, Expecter};
use crate::prepare::driver::{Driver, Gap};
use crate::record::Series;
use crate::stats::mean;
use crate::study::{self, Effect, Source, Status};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Check {
    /// What the model puts down to time alone: the `change` since the time `since`, and the part of it in the last
    /// fifth of the readings. It may be ageing, or damage that the model has taken as normal.
    Drift { change: f64, latest: f64, since: f64, beyond_noise: bool },
    /// The training readings cover less than a year, so season and ageing cannot be told apart.
    UnderAYear { days: usize },
    /// The search scored its candidates on this many of the training rows.
    SearchThinned { used: usize, of: usize },
    /// Short gaps in a driver that were interpolated.
    Bridged { driver: String, gaps: Vec<Gap> },
    /// Readings left out of the fit and the score, because this driver is not known at their times.
    SetAside { driver: String, count: usize, first: f64, last: f64 },
    /// The times of a driver's readings that were set aside as gross errors.
    DriverErrors { driver: String, times: Vec<f64> },
}

impl Check {
    pub fn status(&self) -> Status {
        match self {
            Check::Drift { beyond_noise: false, .. } => Status::Pass,
            Check::UnderAYear { .. } | Check::DriverErrors { .. } => Status::Caution,
            Check::Drift { .. } | Check::SearchThinned { .. } | Check::Bridged { .. } | Check::SetAside { .. } => {
                Status::Note
            }
        }
    }
}

/// What was done about a driver's gaps and gross errors, from the first reading to the time `until`.
pub(super) fn driver_checks(driver: &Driver, readings: &Series, until: f64) -> Vec<Check> {
    let name = || driver.name().to_string();
    let in_use = |gap: &&Gap| gap.bridged && gap.to > readings.times[0] && gap.from < until;
    let gaps: Vec<Gap> = driver.gaps().iter().filter(in_use).copied().collect();
    let lost: Vec<f64> = readings.times.iter().copied().filter(|&time| !driver.is_known(time)).collect();
    let times: Vec<f64> = driver.gross_errors().iter().copied().filter(|&time| time <= until).collect();
    let set_aside = |(&first, &last)| Check::SetAside { driver: name(), count: lost.len(), first, last };
    let checks = [
        (!times.is_empty()).then(|| Check::DriverErrors { driver: name(), times }),
        lost.first().zip(lost.last()).map(set_aside),
        (!gaps.is_empty()).then(|| Check::Bridged { driver: name(), gaps }),
    ];
    checks.into_iter().flatten().collect()
}

/// How often each driver left its fitted range in these answers.
pub(super) fn range_checks(expecter: &Expecter, answers: &[Expected]) -> Vec<study::Check> {
    let check = |range: &super::FittedRange| study::Check::DriverRange {
        driver: range.driver.clone(),
        low: range.low,
        high: range.high,
        outside: answers.iter().filter(|answer| answer.outside.contains(&range.driver)).count(),
        of: answers.len(),
    };
    expecter.fitted_ranges().iter().filter(|_| !answers.is_empty()).map(check).collect()
}

/// The fitted drift, which counts once it is larger than `noise`.
pub(super) fn drift(effects: &[Effect], noise: f64) -> Option<Check> {
    let course = &effects.iter().find(|effect| effect.source == Source::Time)?.over_time;
    let parts: Vec<f64> = course.iter().map(|point| point.1).collect();
    let (count, few) = (parts.len(), parts.len().div_ceil(20));
    let level = |end: usize| mean(&parts[end - few..end]);
    let (change, latest) = (level(count) - level(few), level(count) - level(count * 4 / 5));
    let beyond_noise = change.abs().max(latest.abs()) > noise;
    Some(Check::Drift { change, latest, since: course[0].0, beyond_noise })
}
