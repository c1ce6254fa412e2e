//! Epsilon-SVR (Vapnik): minimise ½ βᵀKβ + ε Σ|β| − yᵀβ subject to Σβ = 0 and |β| ≤ C; predict Σ βᵢ K(xᵢ, x) + b.
//!
//! Cheap pairwise steps (`pairs`) settle most weights, and Newton steps (`newton`) finish. Both work in single
//! precision, as LIBSVM's kernel cache does. A final fit is then corrected against residuals in double precision.

mod dual;
mod factor;
mod gram;
mod newton;
mod pairs;

use std::ops::Range;

use super::{FitError, Learner, Matrix, expansion::Expansion, kernel::Similarity};
use dual::{Dual, subtract_rows};
use gram::Gram;
use newton::Newton;

/// The optimality gap at which a fit counts as converged: LIBSVM's and scikit-learn's default.
const TOLERANCE: f32 = 1e-3;
/// A final fit spends a few more rounds aiming at this gap.
const FINAL_TOLERANCE: f32 = 2e-5;
const FINAL_ROUNDS: usize = 30;
const MOST_CORRECTIONS: usize = 5;
/// Inputs, targets and kernel entries beyond this would overflow single precision.
const LARGEST: f64 = 1e9;

/// The fitted model, and whether it meets the optimality conditions.
pub(super) fn fit(learner: &Learner, x: &Matrix, y: &[f64]) -> Result<(Expansion, bool), FitError> {
    let similarity = Similarity::new(learner, x.columns());
    let mut session = Session::new(x, y, Gram::new(x, y.len(), false))?;
    session.start(learner)?;
    let capped = !session.fit(y.len());
    let Session { gram, dual, newton, .. } = &mut session;
    let mut corrections = 0;
    loop {
        let fitted = Expansion::new(similarity, x, &dual.weights, 0.0).predict(x.iter());
        let centre = y[0] - fitted[0];
        let residuals = dual.residuals.as_flattened_mut().iter_mut().zip(y.iter().zip(fitted));
        residuals.for_each(|(residual, (y, fitted))| *residual = (y - fitted - centre) as f32);
        let (least, greatest) = dual.bias_limits();
        let converged = least - greatest < TOLERANCE;
        let mut finished = capped || corrections == MOST_CORRECTIONS || converged && corrections > 0;
        if !finished {
            // Rounding that was harmless over the whole fit is harmless over a last small correction too.
            let tolerance = if converged { FINAL_TOLERANCE } else { TOLERANCE / 2.0 };
            finished = newton.optimise(dual, gram, tolerance, FINAL_ROUNDS) && converged;
            corrections += 1;
        }
        if finished {
            let bias = centre + f64::from(dual.bias());
            return Ok((Expansion::new(similarity, x, &dual.weights, bias), converged));
        }
    }
}

/// Fits growing blocks of leading rows for one candidate after another. Each block starts from the last one's weights.
pub(super) struct Session {
    gram: Gram,
    dual: Dual,
    newton: Newton,
    features: usize,
    /// y less its first value.
    targets: Vec<[f32; 4]>,
    /// Residuals outside the fit, and the rows for which they are up to date.
    residuals: Vec<[f32; 4]>,
    current: Range<usize>,
    terms: Vec<(u32, f32)>,
}

impl Session {
    /// A session that fits at most `fitted` rows.
    pub fn for_search(x: &Matrix, y: &[f64], fitted: usize) -> Result<Self, FitError> {
        Self::new(x, y, Gram::new(x, fitted, true))
    }

    fn new(x: &Matrix, y: &[f64], gram: Gram) -> Result<Self, FitError> {
        if x.iter().flatten().any(|v| v.abs() > LARGEST) || y.iter().any(|v| (v - y[0]).abs() > LARGEST) {
            return Err(FitError::Unstable);
        }
        let mut targets = vec![[0.0; 4]; y.len().div_ceil(4)];
        targets.as_flattened_mut().iter_mut().zip(y).for_each(|(target, v)| *target = (v - y[0]) as f32);
        let (dual, newton, terms) = Default::default();
        Ok(Self {
            gram,
            dual,
            newton,
            features: x.columns(),
            residuals: targets.clone(),
            targets,
            current: 0..0,
            terms,
        })
    }

    pub fn start(&mut self, learner: &Learner) -> Result<(), FitError> {
        (self.dual.c, self.dual.epsilon) = (learner.c, learner.epsilon as f32);
        self.dual.weights.clear();
        self.current = 0..0;
        self.gram.set_kernel(Similarity::new(learner, self.features));
        let bounded = self.gram.half_diagonal().as_flattened().iter().all(|&half| f64::from(half) < LARGEST);
        if bounded { Ok(()) } else { Err(FitError::Unstable) }
    }

    /// Fits the first `rows`, and returns whether that converged before the iteration cap.
    fn fit(&mut self, rows: usize) -> bool {
        if rows < self.dual.weights.len() {
            self.dual.weights.clear();
        }
        let added = self.dual.weights.len()..rows;
        if added != self.current || added.start == 0 {
            self.update_residuals(added.clone());
        }
        self.dual.add_rows(&mut self.gram, &self.residuals.as_flattened()[added]);
        pairs::optimise(&mut self.dual, &mut self.gram, TOLERANCE);
        self.newton.optimise(&mut self.dual, &mut self.gram, TOLERANCE, 300 + rows / 2)
    }

    fn update_residuals(&mut self, rows: Range<usize>) {
        let quads = rows.start / 4..rows.end.div_ceil(4);
        self.terms.clear();
        self.terms.extend((0..).zip(&self.dual.weights).filter(|term| *term.1 != 0.0).map(|(i, &w)| (i, w as f32)));
        let residuals = &mut self.residuals[quads.clone()];
        residuals.copy_from_slice(&self.targets[quads.clone()]);
        subtract_rows(residuals, &self.terms, |row| &self.gram.row(row)[quads.start..]);
        self.current = rows;
    }

    /// The sum of squared errors over `predicted`, from a fit to the first `rows`.
    pub fn squared_error(&mut self, rows: usize, predicted: Range<usize>) -> f64 {
        self.fit(rows);
        let bias = self.dual.bias();
        self.update_residuals(predicted.clone());
        self.residuals.as_flattened()[predicted].iter().map(|residual| f64::from(residual - bias)).map(|e| e * e).sum()
    }
}
