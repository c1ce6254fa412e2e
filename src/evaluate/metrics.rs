//! Error measures, in the readings' unit. An error is predicted minus observed.

use serde::{Deserialize, Serialize};

use crate::stats::{extent, is_constant, mean};

/// A reading this small beside the largest one makes a percentage of it meaningless.
const NEAR_ZERO: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Metrics {
    pub count: usize,
    pub mae: f64,
    pub mse: f64,
    pub least_error: f64,
    pub greatest_error: f64,
    /// The mean and the largest percentage error. Undefined if any reading is at or near zero, since counting
    /// that reading would make them huge and skipping it would flatter.
    pub mape: Option<f64>,
    pub worst_percent: Option<f64>,
    pub near_zero: usize,
    /// Pearson's R and R², undefined for constant data.
    pub r: Option<f64>,
    pub r_squared: Option<f64>,
}

impl Metrics {
    /// Over `(predicted, observed)` pairs; `None` if there are none.
    pub fn of(pairs: impl IntoIterator<Item = (f64, f64)>) -> Option<Metrics> {
        let (predicted, observed): (Vec<f64>, Vec<f64>) = pairs.into_iter().unzip();
        if observed.is_empty() {
            return None;
        }
        let errors: Vec<f64> = predicted.iter().zip(&observed).map(|(&p, &y)| error(p, y)).collect();
        let count = errors.len();
        let mse = errors.iter().map(|e| e * e).sum::<f64>() / count as f64;
        let (least_error, greatest_error) = extent(&errors);
        let percents: Vec<f64> = percent_errors(&predicted, &observed).into_iter().flatten().collect();
        let defined = percents.len() == count;
        let (varies, variance) = (!is_constant(&observed), covariance(&observed, &observed));
        Some(Metrics {
            count,
            mae: errors.iter().map(|e| e.abs()).sum::<f64>() / count as f64,
            mse,
            least_error,
            greatest_error,
            mape: defined.then(|| mean(&percents)),
            worst_percent: defined.then(|| extent(&percents).1),
            near_zero: count - percents.len(),
            r: (varies && !is_constant(&predicted))
                .then(|| covariance(&predicted, &observed) / (covariance(&predicted, &predicted) * variance).sqrt()),
            r_squared: varies.then(|| 1.0 - mse / variance),
        })
    }

    pub fn rmse(&self) -> f64 {
        self.mse.sqrt()
    }

    /// By how many percent the mean absolute error is below the baseline's; undefined against a perfect baseline.
    pub fn gain_over(&self, baseline: &Metrics) -> Option<f64> {
        (baseline.mae > 0.0).then(|| 100.0 * (1.0 - self.mae / baseline.mae))
    }
}

/// Predicted minus observed, or zero where they differ only by rounding.
pub fn error(predicted: f64, observed: f64) -> f64 {
    if is_constant(&[predicted, observed]) && predicted.is_finite() { 0.0 } else { predicted - observed }
}

/// Each reading's percentage error, undefined where the reading is at or near zero.
pub fn percent_errors(predicted: &[f64], observed: &[f64]) -> Vec<Option<f64>> {
    let largest = observed.iter().chain(predicted).fold(0.0, |largest, value| value.abs().max(largest));
    let percent = |(p, y): (&f64, &f64)| (y.abs() > NEAR_ZERO * largest).then(|| 100.0 * ((p - y) / y).abs());
    predicted.iter().zip(observed).map(percent).collect()
}

fn covariance(a: &[f64], b: &[f64]) -> f64 {
    let (centre_a, centre_b) = (mean(a), mean(b));
    a.iter().zip(b).map(|(a, b)| (a - centre_a) * (b - centre_b)).sum::<f64>() / a.len() as f64
}
