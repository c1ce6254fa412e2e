//! The settings of Auto's kernel model, and where they lie in the search box.

use serde::{Deserialize, Serialize};

use super::table::HARMONICS;
use crate::stats::mean;

/// The second harmonic is expected to be weaker than the first.
const HARMONIC_WEIGHTS: [f64; HARMONICS] = [1.0, 1.0, 0.2, 0.2];
const GENERAL_SETTINGS: usize = 9;

/// Variances are shares of the readings' own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Settings {
    pub noise: f64,
    pub linear: f64,
    pub curved: f64,
    pub reach: f64,
    season: f64,
    pub ageing: f64,
    /// The time over which ageing slows down.
    slowing: f64,
    pub drift: f64,
    pub passing: f64,
    /// Each driver's weight, and how far that leans from its present value (negative) to its longest memory.
    pub drivers: Vec<(f64, f64)>,
}

impl Settings {
    pub fn dimensions(drivers: usize) -> usize {
        GENERAL_SETTINGS + 2 * drivers
    }

    /// The settings at a point of the search box, whose centre is a reasonable model of most sensors.
    ///
    /// Where a `trend` is most of the variance, the loads and the noise can explain only the rest, and the ageing is
    /// larger and straighter. Without that, a steady trend would be learnt as a drift, which stops at the last reading.
    pub fn at(point: &[f64], trend: f64) -> Settings {
        let rest = (1.0 - trend).max(1e-4);
        let decades = |z: f64, centre: f64, reach: f64| libm::exp10(centre + reach * z);
        Settings {
            noise: rest * decades(point[0], -2.0, 1.5),
            linear: rest * decades(point[1], -0.7, 1.3),
            curved: rest * decades(point[2], -0.4, 1.3),
            reach: decades(point[3], -1.0, 1.0),
            season: decades(point[4], -1.5, 1.5),
            ageing: (rest + 100.0 * trend) * decades(point[5], -2.0, 2.5),
            slowing: decades(point[6], -0.7 + 0.7 * trend, 1.3 + 0.7 * trend),
            drift: rest * decades(point[7], -1.3, 2.0),
            passing: rest * decades(point[8], -2.0, 1.5),
            drivers: point[GENERAL_SETTINGS..].chunks(2).map(|z| (decades(z[0], 0.0, 1.2), 2.0 * z[1])).collect(),
        }
    }

    /// The factor on each load and harmonic of a row that has this many loads.
    pub fn weights(&self, loads: usize) -> Vec<f64> {
        let each = loads / self.drivers.len();
        let usual = mean(&self.drivers.iter().map(|driver| driver.0).collect::<Vec<_>>());
        let mut variances = vec![];
        for &(weight, lean) in &self.drivers {
            let shares: Vec<f64> =
                (0..each).map(|j| libm::exp(2.0 * lean * j as f64 / (each - 1).max(1) as f64)).collect();
            let total: f64 = shares.iter().sum();
            variances.extend(shares.iter().map(|share| share / total * weight / usual));
        }
        variances.extend(HARMONIC_WEIGHTS.map(|weight| weight * self.season));
        variances.into_iter().map(f64::sqrt).collect()
    }

    pub fn age(&self, time: f64) -> f64 {
        libm::log1p(time / self.slowing) / libm::log1p(1.0 / self.slowing) - 0.5
    }
}
