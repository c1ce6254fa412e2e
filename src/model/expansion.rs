//! What SVR and LSSVM both fit: f(x) = Σ weightᵢ K(rowᵢ, x) + bias.

use serde::{Deserialize, Serialize};

use super::{Learner, Matrix, kernel::Similarity, vector::dot};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Expansion {
    similarity: Similarity,
    /// The training rows whose weight is not zero, and their places among all training rows.
    rows: Matrix,
    pub places: Vec<usize>,
    pub weights: Vec<f64>,
    pub bias: f64,
}

impl Expansion {
    pub fn new(similarity: Similarity, x: &Matrix, weights: &[f64], bias: f64) -> Self {
        let places: Vec<usize> = (0..weights.len()).filter(|&i| weights[i] != 0.0).collect();
        let weights = places.iter().map(|&i| weights[i]).collect();
        Self { similarity, rows: x.select(places.iter().copied()), places, weights, bias }
    }

    pub fn predict<'a>(&self, rows: impl Iterator<Item = &'a [f64]>) -> Vec<f64> {
        let mut likeness = vec![0.0; self.weights.len()];
        rows.map(|row| {
            self.similarity.fill(row, &self.rows, &mut likeness);
            dot(&likeness, &self.weights) + self.bias
        })
        .collect()
    }

    pub fn is_whole(&self, columns: usize) -> bool {
        self.rows.is_whole()
            && self.rows.columns() == columns
            && self.places.len() == self.weights.len()
            && self.rows.rows() == self.weights.len()
            && self.similarity.degree <= Learner::MAX_DEGREE
            && self.weights.iter().chain([&self.bias]).all(|v| v.is_finite())
    }
}
