//! How a swarm scores the kernel model's settings.
//!
//! One Cholesky factor L gives everything. With z = L⁻¹y, the model fitted on the rows before any origin misses a later
//! row i by the sum of Lᵢⱼ zⱼ over j from that origin to i. The same z gives the marginal likelihood, which judges one
//! step ahead and is steadier on few rows, where forward errors judge the far predictions that are really asked for.

use serde::{Deserialize, Serialize};

use super::likeness::Likeness;
use super::settings::Settings;
use crate::model::{Matrix, dot};

const ORIGINS: usize = 8;
/// How strongly a point is drawn to the centre of the box, where the rows do not say otherwise.
const PULL: f64 = 0.02;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fitness {
    pub(super) x: Matrix,
    pub(super) y: Vec<f64>,
    /// How far the readings are a steady trend: see [`Settings::at`].
    pub(super) trend: f64,
    /// The weight of the forward errors against the likelihood.
    pub(super) forward_share: f64,
}

impl Fitness {
    /// A geometric mean of both kinds of error, in standard deviations of the readings; infinite if the fit fails.
    pub fn score(&self, point: &[f64]) -> f64 {
        let (settings, rows) = (Settings::at(point, self.trend), self.y.len());
        let Some(factor) = Likeness::new(&settings, &self.x).factor(&self.x, |_| settings.noise) else {
            return f64::INFINITY;
        };
        let mut z = self.y.clone();
        factor.forward(&mut z);
        let volume: f64 = (0..rows).map(|i| libm::log(factor.row(i)[i])).sum();
        let one_step = (dot(&z, &z) / rows as f64).sqrt() * libm::exp(volume / rows as f64);

        // Origins from about a third of the way on, each predicting up to a quarter of the rows.
        let (mut total, mut count) = (0.0, 0.0);
        for origin in (0..ORIGINS).map(|k| rows * (ORIGINS / 2 + k) / (ORIGINS / 2 + ORIGINS)) {
            for i in origin..rows.min(origin + (rows / 4).max(2)) {
                total += dot(&factor.row(i)[origin..], &z[origin..]).abs();
                count += 1.0;
            }
        }
        let mixed = libm::pow(total / count, self.forward_share) * libm::pow(one_step, 1.0 - self.forward_share);
        mixed * libm::exp(PULL * dot(point, point))
    }
}
