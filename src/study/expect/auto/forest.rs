//! Auto's forest: a ridge regression, and extremely randomised trees on what that leaves.
//!
//! Trees alone cannot go beyond the readings that they have seen. They also get the regression's value as an input,
//! so one cut can find where the response levels off, as when a crack closes or the water table reaches a drain.

use serde::{Deserialize, Serialize};

use crate::model::{Cholesky, Learner, LearnerKind, Matrix, dot};
use crate::stats::mean;

/// The ridge for each row, on inputs and readings of unit variance.
const RIDGE: f64 = 0.003;
const TREES: usize = 40;

/// The trees are not kept: the sample, the residuals and the seed grow them again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Forest {
    /// One for each input but the time, which only the trees see, so that this member assumes no further drift.
    slopes: Vec<f64>,
    residuals: Vec<f32>,
    seed: u64,
}

impl Forest {
    pub fn fit(x: &Matrix, y: &[f64], seed: u64) -> Option<Forest> {
        let centred = |j: usize| {
            let column = x.column(j);
            let centre = mean(&column);
            column.into_iter().map(|value| value - centre).collect()
        };
        let columns: Vec<Vec<f64>> = (0..x.columns() - 1).map(centred).collect();
        let normal = Cholesky::new(columns.len(), |i, out| {
            out.iter_mut().zip(&columns).for_each(|(product, column)| *product = dot(&columns[i], column));
            out[i] += RIDGE * y.len() as f64;
        })?;
        let slopes = normal.solve(&columns.iter().map(|column| dot(column, y)).collect::<Vec<_>>());
        let residuals = x.iter().zip(y).map(|(row, y)| (y - dot(&slopes, row)) as f32).collect();
        Some(Forest { slopes, residuals, seed })
    }

    pub fn predict(&self, learnt: &Matrix, asked: &Matrix) -> Vec<f64> {
        let with_line = |x: &Matrix| {
            let values = x.iter().flat_map(|row| row.iter().copied().chain([dot(&self.slopes, row)]));
            Matrix::new(x.rows(), x.columns() + 1, values.collect())
        };
        let mtry = Some(learnt.columns().div_ceil(2));
        let learner =
            Learner { trees: TREES, mtry, min_leaf: 2, extra_trees: true, ..Learner::of(LearnerKind::Forest) };
        let residuals: Vec<f64> = self.residuals.iter().copied().map(f64::from).collect();
        let trees = learner.fit(&with_line(learnt), &residuals, self.seed);
        let rest = trees.map_or_else(|_| vec![f64::NAN; asked.rows()], |trees| trees.predict(&with_line(asked)));
        asked.iter().zip(rest).map(|(row, rest)| dot(&self.slopes, row) + rest).collect()
    }

    pub fn is_whole(&self, sample_rows: usize) -> bool {
        self.residuals.len() == sample_rows
    }
}
