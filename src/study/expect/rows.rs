//! What every Expect model learns from: one row of loads and times for each reading.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::model::Matrix;
use crate::prepare::driver::Driver;
use crate::prepare::hst::Season;
use crate::prepare::resample::thinned;
use crate::record::{Clock, Role, Series};
use crate::stats::median;

const MEMORIES: usize = 5;

/// The columns of a row: each driver's value followed by its memories, then the time twice, for the season and for
/// ageing. The two times are equal except where one effect is being told apart from the other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Layout {
    pub roles: Vec<Role>,
    /// The usual interval between readings, over which rain is totalled.
    pub step: f64,
    /// The lengths of the memories, on the record's clock.
    pub memories: Vec<f64>,
    pub season: Option<Season>,
}

/// Readings whose drivers are all known, oldest first.
#[derive(Clone, Debug)]
pub(super) struct Rows {
    pub times: Vec<f64>,
    pub x: Matrix,
    pub y: Vec<f64>,
}

pub(super) fn all_known(drivers: &[Driver], time: f64) -> bool {
    drivers.iter().all(|driver| driver.is_known(time))
}

impl Layout {
    /// A layout with no memories, for readings at these times.
    pub fn new(clock: Clock, drivers: &[Driver], times: &[f64]) -> Layout {
        let step = median(&times.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>());
        let season = Season::of(clock, times[times.len() - 1] - times[0], step);
        Layout { roles: drivers.iter().map(Driver::role).collect(), step, memories: vec![], season }
    }

    /// A layout for Auto, with memories in even ratios from about the drivers' own interval to a sixth of the record,
    /// or the nine months that heat takes to cross a thick dam. A season counts only once it has been seen in full.
    pub fn with_memories(clock: Clock, drivers: &[Driver], times: &[f64]) -> Layout {
        let (first, last, plain) = (times[0], times[times.len() - 1], Layout::new(clock, drivers, times));
        let most_readings = drivers.iter().map(|driver| driver.count_between(first, last)).max().unwrap_or(0);
        let longest = ((last - first) / 6.0).min(clock.day().map_or(f64::INFINITY, |day| 270.0 * day));
        let shortest = (1.5 * (last - first) / most_readings as f64).clamp(longest / 150.0, longest / 4.0);
        let length = |k: usize| shortest * libm::pow(longest / shortest, k as f64 / (MEMORIES - 1) as f64);
        let season = plain.season.filter(|season| season.length <= last - first);
        Layout { memories: (0..MEMORIES).map(length).collect(), season, ..plain }
    }

    pub fn is_whole(&self, drivers: usize) -> bool {
        let mut lengths =
            self.memories.iter().copied().chain(self.season.map(|season| season.length)).chain([self.step]);
        self.roles.len() == drivers && self.memories.len() <= MEMORIES && lengths.all(|length| length > 0.0)
    }

    /// The driver that stands for the reservoir level H.
    pub fn level(&self) -> usize {
        self.roles.iter().position(|&role| role == Role::Level).unwrap_or(0)
    }

    pub fn driver_columns(&self, driver: usize) -> Range<usize> {
        let width = 1 + self.memories.len();
        driver * width..(driver + 1) * width
    }

    pub fn season_column(&self) -> usize {
        self.driver_columns(self.roles.len()).start
    }

    pub fn time_column(&self) -> usize {
        self.season_column() + 1
    }

    /// One row for each time. Every driver must be known at every time.
    pub fn matrix(&self, drivers: &[Driver], times: &[f64]) -> Matrix {
        let mut columns: Vec<Vec<f64>> = vec![];
        for driver in drivers {
            columns.push(times.iter().map(|&time| driver.at(time, self.step).unwrap_or(f64::NAN)).collect());
            let unit = if driver.role() == Role::Rain { self.step } else { 1.0 };
            let remembered = |&length: &f64| driver.memory(length, times).iter().map(|value| value * unit).collect();
            columns.extend(self.memories.iter().map(remembered));
        }
        columns.extend([times.to_vec(), times.to_vec()]);
        Matrix::from_columns(&columns)
    }

    pub fn rows(&self, drivers: &[Driver], readings: &Series) -> Rows {
        let (times, y): (Vec<f64>, _) = readings.readings().filter(|&(time, _)| all_known(drivers, time)).unzip();
        Rows { x: self.matrix(drivers, &times), times, y }
    }
}

impl Rows {
    pub fn len(&self) -> usize {
        self.y.len()
    }

    pub fn select(&self, rows: impl Iterator<Item = usize> + Clone) -> Rows {
        let pick = |values: &[f64]| rows.clone().map(|i| values[i]).collect();
        Rows { times: pick(&self.times), y: pick(&self.y), x: self.x.select(rows) }
    }

    /// At most `most` rows, evenly spread and ending with the last.
    pub fn thinned(&self, most: usize) -> Rows {
        self.select(thinned(self.len(), most))
    }
}
