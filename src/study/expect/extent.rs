//! The period and the loads that a model was fitted on, and how far a row lies beyond them.

use serde::{Deserialize, Serialize};

use super::rows::{Layout, Rows};
use crate::stats::extent;

/// A driver whose present value is ordinary counts as outside its range only if a memory is this far outside its own.
const STRANGE_MEMORY: f64 = 0.5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Extent {
    pub first: f64,
    pub last: f64,
    /// The least and the greatest value in each column of loads.
    pub loads: Vec<(f64, f64)>,
}

/// How far a prediction reaches beyond what its model was fitted on.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reach {
    /// Time since the last fitted reading, as a share of the fitted period.
    pub ahead: f64,
    /// How far the loads lie outside their fitted ranges, as a share of those ranges.
    pub outside: f64,
}

impl Extent {
    pub fn of(layout: &Layout, rows: &Rows) -> Extent {
        let loads = (0..layout.season_column()).map(|j| extent(&rows.x.column(j))).collect();
        Extent { first: rows.times[0], last: rows.times[rows.len() - 1], loads }
    }

    /// How far a load lies outside its range, in widths of that range; one if it never moved before.
    fn excess(&self, row: &[f64], column: usize) -> f64 {
        let (low, high) = self.loads[column];
        let (beyond, rounding) = ((low - row[column]).max(row[column] - high), 1e-9 * low.abs().max(high.abs()));
        match high - low {
            _ if beyond <= rounding => 0.0,
            width if width > rounding => beyond / width,
            _ => 1.0,
        }
    }

    pub fn is_outside(&self, layout: &Layout, row: &[f64], driver: usize) -> bool {
        let mut excesses = layout.driver_columns(driver).map(|column| self.excess(row, column));
        excesses.next().is_some_and(|present| present > 0.0) || excesses.any(|memory| memory > STRANGE_MEMORY)
    }

    pub fn reach(&self, layout: &Layout, row: &[f64]) -> Reach {
        let ahead = (row[layout.time_column()] - self.last).max(0.0) / (self.last - self.first).max(layout.step);
        Reach { ahead, outside: (0..self.loads.len()).map(|column| self.excess(row, column)).fold(0.0, f64::max) }
    }
}
