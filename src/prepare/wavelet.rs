//! Wavelet denoising of evenly spaced values: Mallat's algorithm with db5, mirrored ends, and Donoho and
//! Johnstone's universal soft threshold. It agrees with PyWavelets in `symmetric` mode.
//!
//! Each denoised value depends on its later neighbours, so a forecast must denoise afresh at each origin.

use serde::{Deserialize, Serialize};

use crate::stats::median;

const LOW_PASS: [f64; 10] = [
    0.0033357252854737712,
    -0.012580751999081999,
    -0.006241490212798274,
    0.07757149384004572,
    -0.032244869584638375,
    -0.24229488706638203,
    0.13842814590132074,
    0.7243085284377729,
    0.6038292697971896,
    0.16010239797419293,
];
const TAPS: usize = LOW_PASS.len();

fn high_pass(j: usize) -> f64 {
    if j.is_multiple_of(2) { -LOW_PASS[TAPS - 1 - j] } else { LOW_PASS[TAPS - 1 - j] }
}

/// The fewest values that support this many levels.
pub fn values_needed(levels: usize) -> usize {
    (TAPS - 1) << levels
}

/// Values split into a smooth approximation and the details of each level.
pub struct Decomposition {
    approximation: Vec<f64>,
    /// Finest first, each with the length of the values that it was taken from.
    details: Vec<(Vec<f64>, usize)>,
}

impl Decomposition {
    /// `None` if there are too few values for the levels, or no level.
    pub fn new(values: &[f64], levels: usize) -> Option<Decomposition> {
        if levels == 0 || values.len() < values_needed(levels) {
            return None;
        }
        let (mut approximation, mut details) = (values.to_vec(), vec![]);
        for _ in 0..levels {
            details.push((analyse(&approximation, high_pass), approximation.len()));
            approximation = analyse(&approximation, |j| LOW_PASS[j]);
        }
        Some(Decomposition { approximation, details })
    }

    /// The size below which a detail counts as noise.
    pub fn threshold(&self) -> f64 {
        let (finest, count) = &self.details[0];
        let sizes: Vec<f64> = finest.iter().map(|d| d.abs()).collect();
        (2.0 * libm::log(*count as f64)).sqrt() * median(&sizes) / 0.6745
    }

    pub fn denoised(&self) -> Vec<f64> {
        let threshold = self.threshold();
        self.rebuild(1.0, |_, d| d.signum() * (d.abs() - threshold).max(0.0))
    }

    /// Each level's detail, finest first, and then the approximation. They add up to the values.
    pub fn parts(&self) -> Vec<Vec<f64>> {
        let detail = |only: usize| self.rebuild(0.0, |level, d| if level == only { d } else { 0.0 });
        (0..self.details.len()).map(detail).chain([self.rebuild(1.0, |_, _| 0.0)]).collect()
    }

    fn rebuild(&self, smooth_share: f64, kept: impl Fn(usize, f64) -> f64) -> Vec<f64> {
        let smooth = self.approximation.iter().map(|a| smooth_share * a).collect();
        self.details.iter().enumerate().rev().fold(smooth, |smooth: Vec<f64>, (level, (detail, length))| {
            let value = |i: usize| {
                let term = |k: usize| {
                    let j = 2 * k + 1 - i;
                    smooth[k] * LOW_PASS[j] + kept(level, detail[k]) * high_pass(j)
                };
                (i / 2..i / 2 + TAPS / 2).map(term).sum()
            };
            (0..*length).map(value).collect()
        })
    }
}

fn analyse(x: &[f64], filter: impl Fn(usize) -> f64) -> Vec<f64> {
    let n = x.len() as isize;
    let mirrored = |i: isize| x[(if i < 0 { -1 - i } else { i.min(2 * n - 1 - i) }) as usize];
    let coefficient = |k: usize| (0..TAPS).map(|j| filter(j) * mirrored((2 * k + 1) as isize - j as isize)).sum();
    (0..(x.len() + TAPS - 1) / 2).map(coefficient).collect()
}

/// How little denoising removed. Neither figure says how well it did, so nothing is tuned by them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Removed {
    pub mse: f64,
    /// In decibels; undefined when nothing was removed.
    pub snr: Option<f64>,
}

impl Removed {
    pub fn between(raw: &[f64], denoised: &[f64]) -> Removed {
        let noise: f64 = raw.iter().zip(denoised).map(|(x, y)| (x - y) * (x - y)).sum();
        let signal: f64 = raw.iter().map(|x| x * x).sum();
        let snr = Some(10.0 * libm::log10(signal / noise)).filter(|snr| snr.is_finite());
        Removed { mse: noise / raw.len() as f64, snr }
    }
}
