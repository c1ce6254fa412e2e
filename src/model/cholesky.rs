//! The Cholesky factor L of a symmetric positive definite matrix, A = L Lᵀ.
//!
//! The factor of a leading block of A is the same leading block of L, bit for bit, so one factor serves every forward
//! fold. Rows are factored eight at a time, one to a SIMD lane, so each entry is summed in the plain scalar order.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};

use super::vector::{add_scaled, dot};

const LANES: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Cholesky {
    size: usize,
    /// The lower triangle, one row after another.
    lower: Vec<f64>,
}

fn start(row: usize) -> usize {
    row * (row + 1) / 2
}

impl Cholesky {
    /// Factors the matrix whose row i, from column 0 to the diagonal, `fill(i, row)` writes over zeros.
    /// There is no factor when the matrix is not positive definite or not finite.
    pub fn new(size: usize, mut fill: impl FnMut(usize, &mut [f64])) -> Option<Self> {
        let mut lower = vec![0.0; start(size)];
        for i in 0..size {
            fill(i, &mut lower[start(i)..start(i + 1)]);
        }
        factor(size, &mut lower).map(|()| Self { size, lower })
    }

    /// Row i of L, from column 0 to the diagonal.
    pub fn row(&self, i: usize) -> &[f64] {
        &self.lower[start(i)..start(i + 1)]
    }

    /// Replaces b by L⁻¹ b, using the leading block of b's length.
    pub fn forward(&self, b: &mut [f64]) {
        for i in 0..b.len() {
            let row = self.row(i);
            b[i] = (b[i] - dot(&row[..i], b)) / row[i];
        }
    }

    /// Replaces b by L⁻ᵀ b, using the leading block of b's length.
    pub fn backward(&self, b: &mut [f64]) {
        for i in (0..b.len()).rev() {
            let row = self.row(i);
            let solved = b[i] / row[i];
            b[i] = solved;
            add_scaled(&mut b[..i], -solved, row);
        }
    }

    /// A⁻¹ b, using the leading block of b's length.
    pub fn solve(&self, b: &[f64]) -> Vec<f64> {
        let mut solution = b.to_vec();
        self.forward(&mut solution);
        self.backward(&mut solution);
        solution
    }
}

fn factor(size: usize, lower: &mut [f64]) -> Option<()> {
    let mut panel = vec![[0.0; LANES]; size];
    for first in (0..size).step_by(LANES) {
        let rows = first..size.min(first + LANES);
        panel[..rows.end].fill([0.0; LANES]);
        for i in rows.clone() {
            panel.iter_mut().zip(&lower[start(i)..start(i + 1)]).for_each(|(column, &a)| column[i - first] = a);
        }
        dispatch!(Level::new(), simd => factor_panel(simd, lower, first, &mut panel[..rows.end]))?;
        for i in rows {
            panel.iter().zip(&mut lower[start(i)..start(i + 1)]).for_each(|(column, l)| *l = column[i - first]);
        }
    }
    Some(())
}

/// Factors the rows from `first`, held column by column in `panel`, against the finished rows above them.
#[inline(always)]
fn factor_panel<S: Simd>(simd: S, lower: &[f64], first: usize, panel: &mut [[f64; LANES]]) -> Option<()> {
    for j in (0..first).step_by(2) {
        let (this, next) = (&lower[start(j)..start(j + 1)], &lower[start(j + 1)..start(j + 2)]);
        let (mut a, mut b) = (f64x8::load_array_ref(simd, &panel[j]), f64x8::load_array_ref(simd, &panel[j + 1]));
        for ((column, &p), &q) in panel[..j].iter().zip(this).zip(next) {
            let column = f64x8::load_array_ref(simd, column);
            a -= column * p;
            b -= column * q;
        }
        a *= 1.0 / this[j];
        a.store_array(&mut panel[j]);
        ((b - a * next[j]) * (1.0 / next[j + 1])).store_array(&mut panel[j + 1]);
    }
    for j in first..panel.len() {
        let lane = (j - first) % LANES;
        let mut sum = f64x8::load_array_ref(simd, &panel[j]);
        for column in &panel[..j] {
            sum -= f64x8::load_array_ref(simd, column) * column[lane];
        }
        let pivot = sum.to_array()[lane].sqrt();
        if !pivot.is_normal() {
            return None;
        }
        (sum * (1.0 / pivot)).store_array(&mut panel[j]);
        panel[j][lane] = pivot;
    }
    Some(())
}
