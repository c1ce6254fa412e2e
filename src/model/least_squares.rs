//! Linear least squares by Householder QR with column pivoting (Businger and Golub, 1965).

use serde::{Deserialize, Serialize};

use super::{
    Matrix,
    vector::{add_scaled, dot},
};
use crate::stats;

/// A column is left out when less than this share of it is not explained by the columns already in.
const RANK_TOLERANCE: f64 = 1e-9;

/// The coefficients c that minimise ‖x c − y‖, with no intercept. A column that adds nothing to the others gets 0.
pub fn least_squares(x: &Matrix, y: &[f64]) -> Vec<f64> {
    solve((0..x.columns()).map(|j| x.column(j)).collect(), y.to_vec())
}

fn solve(mut columns: Vec<Vec<f64>>, mut y: Vec<f64>) -> Vec<f64> {
    let norms: Vec<f64> = columns.iter().map(|column| dot(column, column).sqrt()).collect();
    let mut waiting: Vec<usize> = (0..columns.len()).filter(|&j| norms[j] > 0.0).collect();
    let mut chosen = Vec::new();
    for k in 0..y.len() {
        // Shares of each column's own length make the choice independent of units.
        let shares = waiting.iter().map(|&j| dot(&columns[j][k..], &columns[j][k..]).sqrt() / norms[j]);
        let best = shares.enumerate().reduce(|best, next| if next.1 > best.1 * (1.0 + 1e-12) { next } else { best });
        let Some((place, share)) = best.filter(|&(_, share)| share > RANK_TOLERANCE) else { break };
        let j = waiting.remove(place);
        let mut mirror = columns[j].split_off(k);
        let diagonal = -(share * norms[j]).copysign(mirror[0]);
        mirror[0] -= diagonal;
        let reflect = |v: &mut [f64]| add_scaled(v, dot(&mirror, v) / (diagonal * mirror[0]), &mirror);
        waiting.iter().for_each(|&other| reflect(&mut columns[other][k..]));
        reflect(&mut y[k..]);
        chosen.push((j, diagonal));
    }
    let mut coefficients = vec![0.0; columns.len()];
    for (k, &(j, diagonal)) in chosen.iter().enumerate().rev() {
        coefficients[j] = y[k] / diagonal;
        add_scaled(&mut y[..k], -coefficients[j], &columns[j]);
    }
    coefficients
}

/// Least squares with an intercept.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Regression {
    pub intercept: f64,
    /// One per column. A constant or redundant column gets 0.
    pub coefficients: Vec<f64>,
}

impl Regression {
    pub fn fit(x: &Matrix, y: &[f64]) -> Self {
        let centred = |values: &[f64]| -> (f64, Vec<f64>) {
            let (mean, constant) = (stats::mean(values), stats::is_constant(values));
            (mean, values.iter().map(|v| if constant { 0.0 } else { v - mean }).collect())
        };
        let (means, columns): (Vec<f64>, _) = (0..x.columns()).map(|j| centred(&x.column(j))).unzip();
        let (level, y) = centred(y);
        let coefficients = solve(columns, y);
        Self { intercept: level - dot(&coefficients, &means), coefficients }
    }

    pub fn predict_row(&self, row: &[f64]) -> f64 {
        self.intercept + dot(&self.coefficients, row)
    }
}
