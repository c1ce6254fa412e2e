//! The weights of an SVR on their way to the optimum, and what each one's optimality condition asks of its residual.

use fearless_simd::prelude::*;

use super::gram::Gram;
use crate::model::quad::{Ints, Quad, ints, load, splat};

/// The ridge, as a share of the kernel's size: some twenty units of single-precision rounding.
const RIDGE: f32 = 1.5e-6;

#[derive(Default)]
pub struct Dual {
    pub c: f64,
    pub epsilon: f32,
    pub weights: Vec<f64>,
    /// y − Kβ.
    pub residuals: Vec<[f32; 4]>,
    /// A weight wants to rise while its residual, less the bias, is above its ceiling, and to fall while that is below
    /// its floor. Each is ±ε, or infinite where the weight cannot move that way or the row is only padding.
    pub ceilings: Vec<[f32; 4]>,
    pub floors: Vec<[f32; 4]>,
    /// The size of the kernel's entries, and the least curvature that rounding leaves believable.
    pub scale: f32,
    pub ridge: f32,
}

impl Dual {
    /// Adds rows with no weight, given their residuals.
    pub fn add_rows(&mut self, gram: &mut Gram, residuals: &[f32]) {
        let (old, rows) = (self.weights.len(), self.weights.len() + residuals.len());
        self.weights.resize(rows, 0.0);
        for values in [&mut self.residuals, &mut self.ceilings, &mut self.floors] {
            values.resize(rows.div_ceil(4), [0.0; 4]);
        }
        self.residuals.as_flattened_mut()[old..rows].copy_from_slice(residuals);
        self.residuals.as_flattened_mut()[rows..].fill(0.0);
        self.ceilings.as_flattened_mut()[old..].fill(self.epsilon);
        self.floors.as_flattened_mut()[old..].fill(-self.epsilon);
        (rows..4 * self.residuals.len()).for_each(|padding| self.hide(padding));
        self.scale = gram.size(rows).max((1e-4 / self.c) as f32);
        self.ridge = RIDGE * self.scale;
    }

    #[inline(always)]
    pub fn residual(&self, row: usize) -> f32 {
        self.residuals.as_flattened()[row]
    }

    #[inline(always)]
    pub fn set_weight(&mut self, row: usize, weight: f64) {
        self.weights[row] = weight;
        let ceilings = [self.epsilon, -self.epsilon, f32::INFINITY];
        let ceiling = |weight: f64| ceilings[usize::from(weight < 0.0) + 2 * usize::from(weight >= self.c)];
        self.ceilings.as_flattened_mut()[row] = ceiling(weight);
        self.floors.as_flattened_mut()[row] = -ceiling(-weight);
    }

    /// Keeps a row out of the search for violations until its weight is next set.
    #[inline(always)]
    pub fn hide(&mut self, row: usize) {
        self.ceilings.as_flattened_mut()[row] = f32::INFINITY;
        self.floors.as_flattened_mut()[row] = f32::NEG_INFINITY;
    }

    #[inline]
    pub fn is_free(&self, weight: f64) -> bool {
        (weight != 0.0) & (weight.abs() < self.c)
    }

    /// The least bias at which no weight wants to rise, and the greatest at which none wants to fall.
    /// At the optimum the first does not exceed the second.
    pub fn bias_limits(&self) -> (f32, f32) {
        let (mut least, mut greatest) = (splat(f32::NEG_INFINITY), splat(f32::INFINITY));
        for (residual, (ceiling, floor)) in self.residuals.iter().zip(self.ceilings.iter().zip(&self.floors)) {
            let (rise, fall) = (load(residual) - load(ceiling), load(residual) - load(floor));
            least = least.simd_lt(rise).select(rise, least);
            greatest = fall.simd_lt(greatest).select(fall, greatest);
        }
        (least.reduce_max(), greatest.reduce_min())
    }

    /// The mean of the biases that the free weights ask for. With none, the middle of the interval that is optimal.
    pub fn bias(&mut self) -> f32 {
        let (mut sum, mut count, mut last) = (0.0, 0, 0);
        for (row, &weight) in self.weights.iter().enumerate().filter(|(_, weight)| self.is_free(**weight)) {
            sum += self.residual(row) - self.epsilon.copysign(weight as f32);
            (count, last) = (count + 1, row);
        }
        if count > 1 {
            return sum / count as f32;
        }
        // The weights sum to zero, so a lone free one is off its bound only by rounding.
        self.set_weight(last, (self.weights[last] / self.c).round() * self.c);
        let (least, greatest) = self.bias_limits();
        (least + greatest) / 2.0
    }
}

/// Finds the greatest positive value among consecutive rows, to three digits.
///
/// Positive floats order as their bits do, so with the row in the low bits one integer maximum finds both.
pub struct Greatest {
    best: Ints,
    rows: Ints,
}

impl Greatest {
    const ROW_BITS: i32 = (1 << 13) - 1;

    #[inline(always)]
    pub fn new() -> Self {
        Self { best: ints([0; 4]), rows: ints([0, 1, 2, 3]) }
    }

    /// Offers the next four rows.
    #[inline(always)]
    pub fn offer(&mut self, values: Quad) {
        self.best = self.best.max(values.bitcast::<Ints>() & !Self::ROW_BITS | self.rows);
        self.rows += 4;
    }

    /// The row and value of the greatest offered since the last call, if it is positive and finite.
    #[inline(always)]
    pub fn take(&mut self) -> Option<(usize, f32)> {
        let best = std::mem::replace(&mut self.best, ints([0; 4])).reduce_max();
        let value = f32::from_bits((best & !Self::ROW_BITS) as u32);
        (value > 0.0 && value < f32::INFINITY).then_some(((best & Self::ROW_BITS) as usize, value))
    }
}

const _: () = assert!(crate::model::LearnerKind::Svr.max_rows() <= Greatest::ROW_BITS as usize);

/// Takes each given row, times its weight, off `values`.
#[inline]
pub fn subtract_rows<'a>(values: &mut [[f32; 4]], terms: &[(u32, f32)], row: impl Fn(usize) -> &'a [[f32; 4]]) {
    for terms in terms.chunks(4) {
        let term = |k: usize| terms.get(k).map_or((terms[0].0, 0.0), |&term| term);
        let [(a, p), (b, q), (c, r), (d, s)] =
            [0, 1, 2, 3].map(term).map(|(i, weight)| (&row(i as usize)[..values.len()], splat(weight)));
        for (k, value) in values.iter_mut().enumerate() {
            (load(value) - ((load(&a[k]) * p + load(&b[k]) * q) + (load(&c[k]) * r + load(&d[k]) * s)))
                .store_array(value);
        }
    }
}
