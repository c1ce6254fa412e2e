//! Least-squares SVM (Suykens): solve [0, 1ᵀ; 1, K + I/C] [b; α] = [0; y].
//!
//! With K + I/C = L Lᵀ, u = L⁻¹ 1 and v = L⁻¹ y, the bias is u·v / u·u and α = L⁻ᵀ (v − b u). Every kernel here is
//! positive semi-definite, so the factor is missing only when 1/C is lost in rounding, and then the fit fails.

use super::{
    Cholesky, FitError, Learner, Matrix,
    expansion::Expansion,
    kernel::Similarity,
    vector::{add_scaled, dot},
};

/// The factored system for the first rows of a table. It serves any smaller number of leading rows too.
pub(super) struct System {
    similarity: Similarity,
    factor: Cholesky,
    ones: Vec<f64>,
    targets: Vec<f64>,
}

impl System {
    pub fn new(learner: &Learner, x: &Matrix, y: &[f64]) -> Result<Self, FitError> {
        let similarity = Similarity::new(learner, x.columns());
        let factor = Cholesky::new(y.len(), |i, row| {
            similarity.fill(x.row(i), x, row);
            row[i] += 1.0 / learner.c;
        })
        .ok_or(FitError::Unstable)?;
        let (mut ones, mut targets) = (vec![1.0; y.len()], y.to_vec());
        factor.forward(&mut ones);
        factor.forward(&mut targets);
        Ok(Self { similarity, factor, ones, targets })
    }

    pub fn fit(&self, x: &Matrix, rows: usize) -> Expansion {
        let (ones, mut weights) = (&self.ones[..rows], self.targets[..rows].to_vec());
        let bias = dot(ones, &weights) / dot(ones, ones);
        add_scaled(&mut weights, -bias, ones);
        self.factor.backward(&mut weights);
        Expansion::new(self.similarity, x, &weights, bias)
    }
}
