//! Read a dam: HST regression splits a simulated dam's movement into water, temperature and ageing.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::rms_error;
use crate::model::{Learner, LearnerKind};
use crate::record::{DAY, Record, Role, Series, YEAR_DAYS};
use crate::stats::mean;
use crate::study::samples::Sample;
use crate::study::{self, Method, Question, Recipe, Source, Study, StudyError};

const YEAR: f64 = YEAR_DAYS * DAY;
/// The years of sound behaviour before any creep begins.
pub const SOUND_YEARS: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Dam {
    /// How much of the record is used.
    pub months: usize,
    /// Millimetres a year, added to the readings after [`SOUND_YEARS`].
    pub creep: f64,
    /// Whether the drawn sum includes water, temperature and ageing. The fit always has all three.
    pub summed: [bool; 3],
}

impl Default for Dam {
    fn default() -> Dam {
        Dam { months: *Dam::MONTHS.end(), creep: 0.0, summed: [true; 3] }
    }
}

/// Every list has one value for each time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Split {
    pub times: Vec<f64>,
    pub readings: Vec<f64>,
    /// Water, temperature and ageing, each centred on zero.
    pub parts: [Vec<f64>; 3],
    /// The mean reading plus the parts that are summed.
    pub sum: Vec<f64>,
    /// The readings less their mean, water and temperature: ageing, and whatever the model misses.
    pub irreversible: Vec<f64>,
    /// The root mean square of the readings less `sum`.
    pub unexplained: f64,
}

impl Dam {
    pub const MONTHS: RangeInclusive<usize> = 4..=60;
    pub const CREEP: RangeInclusive<f64> = 0.0..=4.0;

    pub(super) fn is_in_range(&self) -> bool {
        Self::MONTHS.contains(&self.months) && Self::CREEP.contains(&self.creep)
    }

    pub fn split(&self) -> Result<Split, StudyError> {
        let Record { clock, series } = Sample::ConcreteDam.record();
        let level = series.iter().find(|series| series.role == Role::Level).ok_or(StudyError::NoDriver)?;
        let sensor = self.readings(&series[0]);
        let regression = Recipe { learner: Learner::of(LearnerKind::Regression), search: None, ..Recipe::default() };
        let study = Study {
            question: Question::Expect,
            target: sensor.name.clone(),
            drivers: vec![level.name.clone()],
            method: Method::Recipe(regression),
            ..Study::default()
        };
        let record = Record { clock, series: vec![sensor.clone(), level.clone()] };
        let effects = study::run_alone(&record, &study)?.effects;

        let part = |source: Source| -> Result<(Vec<f64>, Vec<f64>), StudyError> {
            let effect = effects.iter().find(|effect| effect.source == source).ok_or(StudyError::FitFailed)?;
            Ok(effect.over_time.iter().copied().unzip())
        };
        let (times, water) = part(Source::Driver(level.name.clone()))?;
        let parts = [water, part(Source::Season)?.1, part(Source::Time)?.1];
        let readings: Vec<f64> = times.iter().filter_map(|&time| sensor.value_at(time)).collect();
        let centre = mean(&readings);
        let total = |i: usize, summed: [bool; 3]| {
            centre + parts.iter().zip(summed).map(|(part, on)| if on { part[i] } else { 0.0 }).sum::<f64>()
        };
        let sum: Vec<f64> = (0..times.len()).map(|i| total(i, self.summed)).collect();
        let irreversible = (0..times.len()).map(|i| readings[i] - total(i, [true, true, false])).collect();
        let unexplained = rms_error(sum.iter().copied().zip(readings.iter().copied()));
        Ok(Split { times, readings, parts, sum, irreversible, unexplained })
    }

    fn readings(&self, sensor: &Series) -> Series {
        let years = |time: f64| (time - sensor.times[0]) / YEAR;
        let used = sensor.readings().take_while(|&(time, _)| years(time) * 12.0 <= self.months as f64);
        sensor
            .with_readings(used.map(|(time, value)| (time, value + self.creep * (years(time) - SOUND_YEARS).max(0.0))))
    }
}
