//! Grey models, which fit running sums: GM(1,1) (Deng) and the grey neural network.

use serde::{Deserialize, Serialize};

use super::{FitError, Matrix, Regression, least_squares, vector::dot};
use crate::stats;

/// GM(1,1): xₖ = −a (Yₖ + Yₖ₋₁)/2 + b by least squares, where Y is the running sum of evenly spaced values x.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gm11 {
    pub a: f64,
    pub b: f64,
    /// Whether every ratio of neighbours lies within exp(±2/(n + 1)). If not, the model suits the series badly.
    pub level_ratios_pass: bool,
    /// Added to a series that is not all positive, and taken off its predictions.
    shift: f64,
    first: f64,
    count: usize,
}

impl Gm11 {
    pub fn fit(values: &[f64]) -> Result<Self, FitError> {
        if values.len() < 4 {
            return Err(FitError::TooFewRows { needed: 4 });
        }
        if !values.iter().all(|v| v.is_finite()) {
            return Err(FitError::NotFinite);
        }
        let (low, high) = stats::extent(values);
        let shift = if low > 0.0 { 0.0 } else { width(low, high) - low };
        let x: Vec<f64> = values.iter().map(|v| v + shift).collect();
        let background = x[1..].iter().scan(x[0], |sum, v| {
            *sum += v;
            Some(*sum - v / 2.0)
        });
        let line = Regression::fit(&Matrix::new(x.len() - 1, 1, background.collect()), &x[1..]);
        let (a, b) = (-line.coefficients[0], line.intercept);
        let widest = 2.0 / (x.len() + 1) as f64;
        let level_ratios_pass = x.windows(2).all(|pair| libm::log(pair[0] / pair[1]).abs() < widest);
        let model = Self { a, b, level_ratios_pass, shift, first: x[0], count: x.len() };
        if model.predict(1).is_finite() { Ok(model) } else { Err(FitError::Unstable) }
    }

    /// The fitted value at `index`, counting the first training value as 0.
    pub fn value(&self, index: usize) -> f64 {
        let Self { a, b, first, shift, .. } = *self;
        let growth = if a.abs() < 1e-12 { 1.0 } else { libm::expm1(a) / a };
        if index == 0 { first - shift } else { (b - a * first) * growth * libm::exp(-a * index as f64) - shift }
    }

    /// The value `steps` after the last training value.
    pub fn predict(&self, steps: usize) -> f64 {
        self.value(self.count.saturating_sub(1) + steps)
    }
}

fn width(low: f64, high: f64) -> f64 {
    if stats::is_constant(&[low, high]) { 1.0 } else { high - low }
}

/// The four-layer grey network in its algebraic form: Ŷₜ = Dₜ + (Y₁ − Dₜ) exp(−a (t − 1)), Dₜ = Σ cⱼ Qⱼₜ, where Y and
/// Qⱼ are running sums of the target and of input j, all scaled to [1, 2], and the prediction is Ŷₜ − Ŷₜ₋₁.
///
/// The training is our reconstruction: c by least squares on Y, for the best a of a logarithmic grid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct GreyNetwork {
    /// The least value and the width of each input, and of the target.
    inputs: Vec<(f64, f64)>,
    target: (f64, f64),
    a: f64,
    /// One weight per input, then one for an input of ones.
    c: Vec<f64>,
    first: f64,
    /// Where the training rows left off: their count, and D.
    end: (usize, f64),
}

impl GreyNetwork {
    pub fn fit(x: &Matrix, y: &[f64]) -> Self {
        let range = |values: &[f64]| {
            let (low, high) = stats::extent(values);
            (low, width(low, high))
        };
        let inputs = (0..x.columns()).map(|j| range(&x.column(j))).collect();
        let target = range(y);
        let first = scale(y[0], target);
        let mut model = Self { inputs, target, a: 10.0, c: vec![0.0; x.columns() + 1], first, end: (y.len(), 0.0) };
        if stats::is_constant(y) {
            model.target = (y[0], 0.0);
            return model;
        }
        let sums = running_sums(x.iter().map(|row| model.scaled(row)));
        let totals = running_sums(y.iter().map(|&v| vec![scale(v, target)])).column(0);
        let candidates = (0..200).map(|k| {
            let a = 0.01 * libm::pow(1000.0, f64::from(k) / 199.0);
            let fades: Vec<f64> = (0..y.len()).map(|t| libm::exp(-a * t as f64)).collect();
            let design = sums.iter().zip(&fades).flat_map(|(row, fade)| row.iter().map(move |q| q * (1.0 - fade)));
            let rest: Vec<f64> = totals.iter().zip(&fades).map(|(total, fade)| total - first * fade).collect();
            let c = least_squares(&Matrix::new(y.len(), sums.columns(), design.collect()), &rest);
            let candidate = Self { a, end: (y.len(), dot(&c, sums.row(y.len() - 1))), c, ..model.clone() };
            let error: f64 = candidate.replay(x).iter().zip(y).map(|(p, y)| (p - y) * (p - y)).sum();
            (error, candidate)
        });
        candidates.reduce(|best, next| if next.0 < best.0 { next } else { best }).map_or(model, |best| best.1)
    }

    fn scaled(&self, row: &[f64]) -> Vec<f64> {
        row.iter().zip(&self.inputs).map(|(&v, &range)| scale(v, range)).chain([1.0]).collect()
    }

    /// Predicts the rows that follow the training rows.
    pub fn predict(&self, x: &Matrix) -> Vec<f64> {
        self.run(x, self.end)
    }

    /// Predicts the training rows themselves.
    pub fn replay(&self, x: &Matrix) -> Vec<f64> {
        self.run(x, (0, 0.0))
    }

    fn run(&self, x: &Matrix, (seen, mut drive): (usize, f64)) -> Vec<f64> {
        let total = |t: usize, drive: f64| drive + (self.first - drive) * libm::exp(-self.a * t as f64);
        let mut before = seen.checked_sub(1).map_or(0.0, |t| total(t, drive));
        let predict = |(i, row): (usize, &[f64])| {
            drive += dot(&self.c, &self.scaled(row));
            let now = total(seen.saturating_add(i), drive);
            self.target.0 + (now - std::mem::replace(&mut before, now) - 1.0) * self.target.1
        };
        x.iter().enumerate().map(predict).collect()
    }

    pub fn is_whole(&self, columns: usize) -> bool {
        self.inputs.len() == columns && self.c.iter().chain([&self.end.1, &self.target.1]).all(|v| v.is_finite())
    }
}

fn scale(value: f64, (low, width): (f64, f64)) -> f64 {
    1.0 + (value - low) / width
}

fn running_sums(rows: impl Iterator<Item = Vec<f64>>) -> Matrix {
    let mut sums: Vec<Vec<f64>> = Vec::new();
    for mut row in rows {
        row.iter_mut().zip(sums.last().into_iter().flatten()).for_each(|(value, before)| *value += before);
        sums.push(row);
    }
    Matrix::from_rows(&sums)
}
