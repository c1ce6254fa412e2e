//! From out-of-sample errors to the half-width of a 95% band.

use super::noise::student_975;
use crate::stats::{mean, quantile};

/// The size that a new error should stay under 95% of the time, given the sizes of earlier ones.
///
/// With many errors this is their own quantile. Few errors seldom include a rare one, so the bound is then at least
/// Student's for normal errors of the same mean size.
pub fn bound_95(sizes: &[f64]) -> f64 {
    let count = sizes.len() as f64;
    let normal = std::f64::consts::FRAC_PI_2.sqrt() * mean(sizes);
    quantile(sizes, 0.95 * (count + 1.0) / count).max(student_975(count) * normal)
}
