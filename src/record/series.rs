//! One column of readings.

use serde::{Deserialize, Serialize};

/// What a series measures, as far as modelling needs to know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// A response of the structure: displacement, settlement, head.
    #[default]
    Sensor,
    /// Reservoir, pond or river level.
    Level,
    Temperature,
    /// An amount that fell since the reading before. Resampling keeps its total, and its peaks are real.
    Rain,
    /// Seepage or discharge, whose one-reading peaks are real.
    Flow,
    /// Any other load, such as fill height or evaporation.
    Load,
    /// A row number, coordinate or battery voltage: never a first choice of target or driver.
    Other,
}

impl Role {
    pub const ALL: [Role; 7] =
        [Role::Sensor, Role::Level, Role::Temperature, Role::Rain, Role::Flow, Role::Load, Role::Other];

    /// Whether it answers to loads, and is no load itself.
    pub fn is_response(self) -> bool {
        matches!(self, Role::Sensor | Role::Flow)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Series {
    pub name: String,
    pub unit: Option<String>,
    pub role: Role,
    /// Strictly rising, on the record's clock.
    pub times: Vec<f64>,
    /// Finite, one for each time. A missing reading has no entry.
    pub values: Vec<f64>,
    /// Times of the blank rows that follow the last reading: what the file asks to have predicted.
    pub pending: Vec<f64>,
    /// The time of a cell after the last reading that could not be read, such as `>30` from a gauge past its range.
    pub unread: Option<f64>,
}

impl Series {
    pub fn new(name: impl Into<String>, times: Vec<f64>, values: Vec<f64>) -> Series {
        Series { name: name.into(), times, values, ..Series::default() }
    }

    pub fn len(&self) -> usize {
        self.times.len()
    }

    pub fn is_empty(&self) -> bool {
        self.times.is_empty()
    }

    /// Each `(time, value)`, oldest first.
    pub fn readings(&self) -> impl DoubleEndedIterator<Item = (f64, f64)> + ExactSizeIterator + '_ {
        self.times.iter().copied().zip(self.values.iter().copied())
    }

    /// How many readings were taken at or before `time`.
    pub fn count_until(&self, time: f64) -> usize {
        self.times.partition_point(|&t| t <= time)
    }

    /// The change from one reading to another, by their numbers, for each unit of the clock.
    pub fn rate(&self, from: usize, to: usize) -> f64 {
        (self.values[to] - self.values[from]) / (self.times[to] - self.times[from])
    }

    /// The same sensor with other readings and nothing pending.
    pub fn with_readings(&self, readings: impl IntoIterator<Item = (f64, f64)>) -> Series {
        let (times, values) = readings.into_iter().unzip();
        Series { unit: self.unit.clone(), role: self.role, ..Series::new(&self.name, times, values) }
    }

    /// The readings taken at or before `time`.
    pub fn until(&self, time: f64) -> Series {
        self.with_readings(self.readings().take(self.count_until(time)))
    }

    /// The value at `time`, interpolated by elapsed time; `None` outside the record.
    pub fn value_at(&self, time: f64) -> Option<f64> {
        let before = self.count_until(time).checked_sub(1)?;
        if self.times[before] == time {
            return Some(self.values[before]);
        }
        let share = (time - self.times[before]) / (self.times.get(before + 1)? - self.times[before]);
        Some(self.values[before] + share * (self.values[before + 1] - self.values[before]))
    }
}
