//! Epsilon-SVR: minimise ½ βᵀKβ + ε Σ|β| − yᵀβ subject to Σβ = 0 and |β| ≤ C, by SMO (Fan, Chen and Lin, 2005).

use std::ops::Range;

use super::{FitError, Learner, Matrix, expansion::Expansion, kernel::Similarity};

pub(super) fn fit(learner: &Learner, x: &Matrix, y: &[f64]) -> Result<(Expansion, bool), FitError> {
    let (n, c, epsilon) = (y.len(), learner.c, learner.epsilon);
    let similarity = Similarity::new(learner, x.columns());
    let mut k = vec![vec![0.0; n]; n];
    k.iter_mut().zip(x.iter()).for_each(|(out, row)| similarity.fill(row, x, out));
    let (mut beta, mut v, mut bias) = (vec![0.0; n], y.to_vec(), 0.0);
    for _ in 0..(100 * n).max(100_000) {
        let up = |i: usize| if beta[i] < 0.0 { v[i] + epsilon } else { v[i] - epsilon };
        let down = |i: usize| if beta[i] > 0.0 { v[i] - epsilon } else { v[i] + epsilon };
        let i = (0..n).filter(|&i| beta[i] < c).max_by(|&a, &b| up(a).total_cmp(&up(b))).ok_or(FitError::Unstable)?;
        let low = (0..n).filter(|&j| beta[j] > -c).map(down).fold(f64::INFINITY, f64::min);
        bias = (up(i) + low) / 2.0;
        if up(i) - low < 1e-3 {
            return Ok((Expansion::new(similarity, x, &beta, bias), true));
        }
        let step = |j: usize| (up(i) - down(j)) / (k[i][i] + k[j][j] - 2.0 * k[i][j]).max(1e-12);
        let gains = (0..n).filter(|&j| beta[j] > -c && down(j) < up(i)).map(|j| (j, step(j) * (up(i) - down(j))));
        let (j, _) = gains.max_by(|a, b| a.1.total_cmp(&b.1)).ok_or(FitError::Unstable)?;
        let room = |beta: f64| if beta < 0.0 { -beta } else { c - beta };
        let step = step(j).min(room(beta[i])).min(room(-beta[j]));
        beta[i] += step;
        beta[j] -= step;
        v.iter_mut().zip(k[i].iter().zip(&k[j])).for_each(|(v, (a, b))| *v -= step * (a - b));
    }
    Ok((Expansion::new(similarity, x, &beta, bias), false))
}

pub(super) struct Session(Matrix, Vec<f64>, Learner);

impl Session {
    pub fn new(x: &Matrix, y: &[f64]) -> Self {
        Self(x.clone(), y.to_vec(), Learner::default())
    }

    pub fn start(&mut self, learner: &Learner) {
        self.2 = *learner;
    }

    pub fn predict(&mut self, rows: usize, predicted: Range<usize>) -> Result<Vec<f64>, FitError> {
        Ok(fit(&self.2, &self.0, &self.1[..rows])?.0.predict(predicted.map(|i| self.0.row(i))))
    }
}
