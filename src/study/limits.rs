//! The stated limits on readings and settings.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Study, StudyError};
use crate::search::Search;

/// Fewer readings than this are refused.
pub const LEAST_READINGS: usize = 10;
/// Fewer readings than this give too few out-of-sample errors for a band.
pub const READINGS_FOR_BAND: usize = 20;
/// Squares of larger readings, and sums of those, would overflow single precision.
pub const LARGEST_READING: f64 = 1e15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Setting {
    Horizon,
    Drivers,
    Lags,
    WaveletLevels,
    Population,
    Iterations,
    Evaluations,
    Seeds,
}

impl Setting {
    pub fn allowed(self) -> RangeInclusive<usize> {
        match self {
            Setting::Horizon => 1..=10_000,
            Setting::Drivers => 0..=20,
            Setting::Lags => 1..=100,
            Setting::WaveletLevels => 0..=8,
            Setting::Population => Search::LEAST_POPULATION..=1_000,
            Setting::Iterations => 1..=100_000,
            Setting::Evaluations => 1..=1_000_000,
            Setting::Seeds => 1..=100,
        }
    }

    pub fn check(self, value: usize) -> Result<(), StudyError> {
        if self.allowed().contains(&value) { Ok(()) } else { Err(StudyError::PastLimit { setting: self, value }) }
    }
}

/// Names the first setting that is outside its limits.
pub fn check_settings(study: &Study) -> Result<(), StudyError> {
    Setting::Drivers.check(study.drivers.len())?;
    study.horizon.map_or(Ok(()), |steps| Setting::Horizon.check(steps))?;
    let Some(recipe) = study.recipe() else { return Ok(()) };
    Setting::Lags.check(recipe.lags)?;
    Setting::WaveletLevels.check(recipe.wavelet_levels)?;
    recipe.learner.check().map_err(StudyError::Learner)?;
    let Some(search) = &recipe.search else { return Ok(()) };
    let ranges = recipe.tuned_ranges();
    for range in &ranges {
        let ends_allowed = [range.low, range.high]
            .iter()
            .all(|&end| end.is_finite() && recipe.learner.with(range.parameter, end).check().is_ok());
        if !ends_allowed || range.low > range.high {
            return Err(StudyError::BadRange(range.parameter));
        }
    }
    check_search(search, ranges.len())
}

pub(super) fn check_search(search: &Search, dimensions: usize) -> Result<(), StudyError> {
    Setting::Population.check(search.population)?;
    Setting::Iterations.check(search.iterations)?;
    Setting::Evaluations.check(search.planned_evaluations(dimensions))
}
