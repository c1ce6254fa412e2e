//! The back-propagation (BP) network: f(x) = w₂ · tanh(W₁ x + b₁) + b₂ with ten hidden units.
//!
//! Full-batch Adam minimises the mean squared error plus a small penalty on the weights. The paper that uses this
//! rival gives no settings, so they are ours.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{
    Matrix,
    vector::{add_scaled, dot, exp_in_place},
};
use crate::{random, stats};

const HIDDEN: usize = 10;
const EPOCHS: usize = 2000;
const RATE: f64 = 0.01;
const PENALTY: f64 = 1e-4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Network {
    /// For each hidden unit its input weights, its output weight and its bias; last, the output's bias.
    weights: Vec<f64>,
}

fn tanh_in_place(values: &mut [f64]) {
    values.iter_mut().for_each(|v| *v *= 2.0);
    exp_in_place(values);
    values.iter_mut().for_each(|v| *v = 1.0 - 2.0 / (*v + 1.0));
}

impl Network {
    pub fn fit(x: &Matrix, y: &[f64], seed: u64) -> Self {
        let features = x.columns();
        let mut stream = random::stream(seed, 0);
        let mut draw = |fans: usize| stream.random_range(-1.0..1.0) * (6.0 / fans as f64).sqrt();
        let mut weights = vec![0.0; HIDDEN * (features + 2) + 1];
        if stats::is_constant(y) {
            weights[HIDDEN * (features + 2)] = y[0];
            return Self { weights };
        }
        for unit in weights.chunks_exact_mut(features + 2) {
            unit[..features].fill_with(|| draw(features + HIDDEN));
            unit[features] = draw(HIDDEN + 1);
        }
        let columns: Vec<Vec<f64>> = (0..features).map(|j| x.column(j)).collect();
        let mut hidden = vec![0.0; HIDDEN * y.len()];
        let mut moments = vec![(0.0, 0.0); weights.len()];
        let mut decays = (1.0, 1.0);
        for _ in 0..EPOCHS {
            decays = (decays.0 * 0.9, decays.1 * 0.999);
            let slopes = gradient(&weights, &columns, y, &mut hidden);
            for ((weight, slope), (first, second)) in weights.iter_mut().zip(slopes).zip(&mut moments) {
                *first = 0.9 * *first + 0.1 * slope;
                *second = 0.999 * *second + 0.001 * slope * slope;
                *weight -= RATE * (*first / (1.0 - decays.0)) / ((*second / (1.0 - decays.1)).sqrt() + 1e-8);
            }
        }
        Self { weights }
    }

    pub fn predict_row(&self, row: &[f64]) -> f64 {
        let units = self.weights.chunks_exact(row.len() + 2);
        let bias = units.remainder()[0];
        units.fold(bias, |sum, unit| sum + unit[row.len()] * libm::tanh(dot(unit, row) + unit[row.len() + 1]))
    }

    pub fn is_whole(&self, columns: usize) -> bool {
        columns < self.weights.len()
            && self.weights.len() == HIDDEN * (columns + 2) + 1
            && self.weights.iter().all(|w| w.is_finite())
    }
}

/// The loss's gradient, laid out like the weights. Every pass runs along the rows, which suits SIMD.
fn gradient(weights: &[f64], columns: &[Vec<f64>], y: &[f64], hidden: &mut [f64]) -> Vec<f64> {
    let features = columns.len();
    let units = weights.chunks_exact(features + 2);
    let mut errors: Vec<f64> = y.iter().map(|y| units.remainder()[0] - y).collect();
    for (unit, outputs) in units.clone().zip(hidden.chunks_exact_mut(y.len())) {
        outputs.fill(unit[features + 1]);
        columns.iter().zip(unit).for_each(|(column, &weight)| add_scaled(outputs, weight, column));
        tanh_in_place(outputs);
        add_scaled(&mut errors, unit[features], outputs);
    }
    errors.iter_mut().for_each(|error| *error *= 2.0 / y.len() as f64);
    let mut slopes = Vec::with_capacity(weights.len());
    for (unit, outputs) in units.zip(hidden.chunks_exact_mut(y.len())) {
        let outer = dot(&errors, outputs) + 2.0 * PENALTY * unit[features];
        outputs.iter_mut().zip(&errors).for_each(|(h, error)| *h = error * unit[features] * (1.0 - *h * *h));
        slopes.extend(columns.iter().zip(unit).map(|(column, weight)| dot(outputs, column) + 2.0 * PENALTY * weight));
        slopes.extend([outer, outputs.iter().sum()]);
    }
    slopes.push(errors.iter().sum());
    slopes
}
