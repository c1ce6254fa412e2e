//! Min-max scaling, fitted on training values. Later values are not clipped.

use serde::{Deserialize, Serialize};

use crate::model::Matrix;
use crate::stats::{extent, is_constant};

/// Maps the training values onto [0, 1]. A constant maps to 0 and comes back as itself.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scale {
    pub low: f64,
    pub span: f64,
}

impl Scale {
    pub fn fit(values: &[f64]) -> Scale {
        let (low, high) = extent(values);
        Scale { low, span: if is_constant(values) { 0.0 } else { high - low } }
    }

    pub fn apply(self, value: f64) -> f64 {
        if self.span > 0.0 { (value - self.low) / self.span } else { 0.0 }
    }

    pub fn undo(self, scaled: f64) -> f64 {
        self.low + scaled * self.span
    }
}

/// One [`Scale`] for each column of a matrix.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ColumnScales(pub Vec<Scale>);

impl ColumnScales {
    pub fn fit(x: &Matrix) -> ColumnScales {
        ColumnScales((0..x.columns()).map(|j| Scale::fit(&x.column(j))).collect())
    }

    pub fn apply(&self, x: &Matrix) -> Matrix {
        let scaled = (0..x.rows()).flat_map(|i| x.row(i).iter().zip(&self.0).map(|(&v, scale)| scale.apply(v)));
        Matrix::new(x.rows(), x.columns(), scaled.collect())
    }
}
