//! Rows for a learner that predicts the next evenly spaced value from the ones before it.
//!
//! Every row is a forecast origin of its own. Its inputs are denoised from the values up to it and no later one, and
//! its target is the raw value that followed, so no split of the rows lets a model see its future. Between uneven
//! readings those values are interpolated, and neighbours share a reading: that flatters the tuning and the training
//! fit, but no held-out score, whose origins are real readings.

use serde::{Deserialize, Serialize};

use super::resample::Grid;
use super::wavelet::{Decomposition, values_needed};

/// Enough values to estimate the noise that denoising removes.
const DENOISED_VALUES: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lags {
    pub count: usize,
    /// Inputs and target are changes from one value to the next, rather than levels.
    pub increments: bool,
    pub wavelet_levels: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The time of the value predicted.
    pub time: f64,
    pub inputs: Vec<f64>,
    pub target: f64,
    /// What the target is measured from.
    pub base: f64,
}

impl Lags {
    /// How many values make one row's inputs.
    pub fn span(self) -> usize {
        self.count + usize::from(self.increments)
    }

    /// How many of the latest values have a say in a row's inputs.
    pub fn reach(self) -> usize {
        match self.wavelet_levels {
            0 => self.span(),
            levels => values_needed(levels).max(DENOISED_VALUES),
        }
    }

    /// The last [`Lags::span`] values of the past, denoised at as many of the levels as it supports.
    pub fn latest(self, past: &[f64]) -> Vec<f64> {
        let past = &past[past.len().saturating_sub(self.reach())..];
        let parts = (1..=self.wavelet_levels).rev().find_map(|levels| Decomposition::new(past, levels));
        parts.map_or_else(|| past.to_vec(), |parts| parts.denoised()).split_off(past.len() - self.span())
    }

    /// The inputs that the last [`Lags::span`] of these values give, and what the next target is measured from.
    pub fn inputs(self, values: &[f64]) -> (Vec<f64>, f64) {
        let latest = &values[values.len() - self.span()..];
        match self.increments {
            true => (latest.windows(2).map(|pair| pair[1] - pair[0]).collect(), latest[self.count]),
            false => (latest.to_vec(), 0.0),
        }
    }

    /// The latest `most` rows, oldest first. None reaches across a gap.
    pub fn rows(self, grid: &Grid, most: usize) -> Vec<Row> {
        let row = |i: usize| {
            let (inputs, base) = self.inputs(&self.latest(&grid.values[..i]));
            Row { time: grid.times[i], inputs, target: grid.values[i] - base, base }
        };
        let places = (0..grid.len()).rev().filter(|&i| grid.behind[i] >= self.span());
        let mut rows: Vec<Row> = places.take(most).map(row).collect();
        rows.reverse();
        rows
    }
}
