//! Fits a [`Linear`] model by ridge regression that forgets, one reading at a time, so that the coefficients at any
//! origin have seen no later reading. Longer lags and higher harmonics are shrunk harder.

use super::linear::{Linear, Start, Terms, WINDOWS};
use crate::model::{Cholesky, add_scaled, dot};

const LEAST_ROWS: f64 = 3.0;
/// A driver's coefficients are shrunk as if by this many rows in which it had no effect.
const DRIVER_RIDGE: f64 = 3.0;
/// The share of the mean residual that each row keeps.
const RESIDUAL_FADE: f64 = 0.95;
/// No predicted rate exceeds the fastest one learnt from by more than this factor.
const FASTEST: f64 = 3.0;

/// The weighted sums of products of the rows so far.
pub(super) struct Sums {
    terms: Terms,
    /// In steps.
    memory: f64,
    /// Whether a row counts for less the worse it was predicted, which aims at the median rate rather than the mean.
    robust: bool,
    /// The lower triangle of inputs by inputs, and then inputs by target.
    products: Vec<f64>,
    inputs: Vec<f64>,
    rows: f64,
    weight: f64,
    residual: (f64, f64),
    fastest: f64,
    /// The latest solution, and the rows added since.
    solved: (Vec<f64>, f64),
}

/// One reading as an example: the rate that followed a start.
pub(super) struct Example<'a> {
    pub start: Start<'a>,
    pub rate: f64,
    /// The steps since the reading before.
    pub elapsed: f64,
    /// The size of the series' moves at the time. A row counts for less in a violent phase.
    pub pace: f64,
}

impl Sums {
    pub fn new(terms: Terms, memory: f64, robust: bool) -> Sums {
        let count = terms.count();
        let (products, solved) = (vec![0.0; count * (count + 3) / 2], (vec![0.0; count], 0.0));
        Sums {
            terms,
            memory,
            robust,
            products,
            inputs: vec![],
            rows: 0.0,
            weight: 0.0,
            residual: (0.0, 0.0),
            fastest: 0.0,
            solved,
        }
    }

    pub fn add(&mut self, &Example { ref start, rate, elapsed, pace }: &Example) {
        if !self.terms.can_start(start) {
            return;
        }
        self.terms.write(&mut self.inputs, start.levels, start, 0);
        let mut weight = elapsed.min(1.0) / pace;
        if self.robust {
            if self.solved.1 > self.rows / 50.0 {
                self.solved = (self.solve().unwrap_or_else(|| vec![0.0; self.inputs.len()]), 0.0);
            }
            let miss = (rate - dot(&self.inputs, &self.solved.0)).abs();
            self.residual = (RESIDUAL_FADE * self.residual.0 + miss, RESIDUAL_FADE * self.residual.1 + 1.0);
            weight /= if miss > 0.0 { 1.0 + miss * self.residual.1 / self.residual.0 } else { 1.0 };
            self.solved.1 += 1.0;
        }
        let kept = self.memory / (self.memory + elapsed);
        self.products.iter_mut().for_each(|sum| *sum *= kept);
        let count = self.inputs.len();
        for (i, &factor) in self.inputs.iter().chain([&rate]).enumerate() {
            let length = count.min(i + 1);
            add_scaled(&mut self.products[i * (i + 1) / 2..][..length], weight * factor, &self.inputs[..length]);
        }
        (self.rows, self.weight) = (kept * self.rows + elapsed.min(1.0), kept * self.weight + weight);
        self.fastest = self.fastest.max(FASTEST * rate.abs());
    }

    /// The model that the rows so far give, once there are enough.
    pub fn model(&self) -> Option<Linear> {
        Some(Linear { terms: self.terms, coefficients: self.solve()?, fastest: self.fastest })
    }

    fn row(&self, i: usize) -> &[f64] {
        &self.products[i * (i + 1) / 2..][..self.terms.count().min(i + 1)]
    }

    /// What is added to the sum of squares of input `i`, as so many rows' worth of it.
    fn ridge(&self, i: usize) -> f64 {
        let (lags, row) = (self.terms.lags(), self.row(i));
        let worth = match i.checked_sub(lags.end) {
            None if i < lags.start => 0.0,
            None => WINDOWS[i - lags.start] as f64 * row[i],
            Some(wave) if wave < 2 * self.terms.harmonics => (wave / 2 + 1).pow(2) as f64 * self.weight / 2.0,
            Some(_) => DRIVER_RIDGE * (row[i] - row[0] * row[0] / self.weight).max(0.0),
        };
        if row[i] > 0.0 { worth / self.rows + 1e-9 * row[i] } else { 1.0 }
    }

    /// Coefficients that cannot run away: the level never pushes itself further, and no rate feeds a faster one.
    fn solve(&self) -> Option<Vec<f64>> {
        let count = self.terms.count();
        let solve = |pinned: Option<usize>| {
            let fill = |i: usize, row: &mut [f64]| {
                row.copy_from_slice(self.row(i));
                row[i] = (row[i] + self.ridge(i)) * if pinned == Some(i) { 1e12 } else { 1.0 };
            };
            Some(Cholesky::new(count, fill)?.solve(self.row(count)))
        };
        (self.rows >= LEAST_ROWS).then_some(())?;
        let mut coefficients = solve(None)?;
        if self.terms.reverts && coefficients[1] > 0.0 {
            coefficients = solve(Some(1))?;
        }
        let lags = &mut coefficients[self.terms.lags()];
        let feedback = lags.iter().sum::<f64>().max(1.0);
        lags.iter_mut().for_each(|coefficient| *coefficient /= feedback);
        coefficients.iter().all(|coefficient| coefficient.is_finite()).then_some(coefficients)
    }
}
