//! Auto's kernel: how alike two rows are. With u a row's weighted loads and harmonics, t its time and
//! r = √(3 reach) ‖u − u′‖,
//!
//! ```text
//! K = linear u·u′ + curved (1 + r) e⁻ʳ + ageing a(t) a(t′) + drift min(t, t′) + passing e^(−|t − t′|/τ) + constant
//! ```
//!
//! The linear part carries on beyond the fitted loads, and the Matérn part bends it among them. Ageing is a logarithm
//! of time that a setting straightens towards a line. Drift is a random walk, which keeps its last level. The passing
//! part takes up errors that neighbouring readings share, which would otherwise be mistaken for drift.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};

use super::settings::Settings;
use super::table::HARMONICS;
use crate::model::{Cholesky, Matrix, dot, exp_in_place};

const CONSTANT: f64 = 4.0;
/// τ, as a share of the fitted period.
const PASSING_TIME: f64 = 0.02;
const LANES: usize = 8;
/// A prepared row is u, followed by u·u, t, a(t), e^(t/τ) and its reciprocal.
const EXTRAS: usize = 5;

/// The kernel between any row and some given ones.
pub(super) struct Likeness<'a> {
    settings: &'a Settings,
    weights: Vec<f64>,
    /// The given rows, prepared, in panels of eight that are held column by column.
    panels: Vec<[f64; LANES]>,
    row: Vec<f64>,
    plain: Vec<[f64; LANES]>,
    minus_r: Vec<[f64; LANES]>,
}

impl Likeness<'_> {
    pub fn new<'a>(settings: &'a Settings, given: &Matrix) -> Likeness<'a> {
        let weights = settings.weights(given.columns() - HARMONICS - 1);
        let (width, count) = (weights.len() + EXTRAS, given.rows().div_ceil(LANES));
        let lanes = |count: usize| vec![[0.0; LANES]; count];
        let (panels, plain, minus_r) = (lanes(count * width), lanes(count), lanes(count));
        let mut likeness = Likeness { settings, weights, panels, row: vec![], plain, minus_r };
        for (i, row) in given.iter().enumerate() {
            likeness.prepare(row);
            for (column, &value) in likeness.panels[i / LANES * width..].iter_mut().zip(&likeness.row) {
                column[i % LANES] = value;
            }
        }
        likeness
    }

    fn prepare(&mut self, row: &[f64]) {
        self.row.clear();
        self.row.extend(row.iter().zip(&self.weights).map(|(value, weight)| value * weight));
        let time = row[self.weights.len()];
        let rise = libm::exp((time / PASSING_TIME).min(500.0));
        let extras: [f64; EXTRAS] = [dot(&self.row, &self.row), time, self.settings.age(time), rise, 1.0 / rise];
        self.row.extend(extras);
    }

    /// Writes the kernel between `row` and each of the first `out.len()` given rows.
    pub fn fill(&mut self, row: &[f64], out: &mut [f64]) {
        self.prepare(row);
        dispatch!(Level::new(), simd => self.compare(simd, out.len().div_ceil(LANES)));
        let (plain, minus_r) = (self.plain.as_flattened(), self.minus_r.as_flattened());
        out.copy_from_slice(&minus_r[..out.len()]);
        exp_in_place(out);
        for ((value, plain), minus_r) in out.iter_mut().zip(plain).zip(minus_r) {
            *value = plain + self.settings.curved * (1.0 - minus_r) * *value;
        }
    }

    /// For the first panels, finds −r and the sum of every part but the Matérn one.
    #[inline(always)]
    fn compare<S: Simd>(&mut self, simd: S, panels: usize) {
        let Settings { linear, reach, ageing, drift, passing, .. } = *self.settings;
        let (loads, own) = self.row.split_at(self.weights.len());
        let results = self.plain.iter_mut().zip(&mut self.minus_r).take(panels);
        for (panel, (plain, minus_r)) in self.panels.chunks_exact(self.row.len()).zip(results) {
            let (columns, extras) = panel.split_at(loads.len());
            let mut product = f64x8::splat(simd, 0.0);
            for (column, &load) in columns.iter().zip(loads) {
                product += f64x8::load_array_ref(simd, column) * load;
            }
            let square = f64x8::load_array_ref(simd, &extras[0]) + own[0];
            (-((square - product * 2.0).abs() * (3.0 * reach)).sqrt()).store_array(minus_r);
            let earlier = f64x8::load_array_ref(simd, &extras[1]).min(own[1]);
            let aged = f64x8::load_array_ref(simd, &extras[2]) * (own[2] * ageing);
            let faded = (f64x8::load_array_ref(simd, &extras[3]) * own[4])
                .min(f64x8::load_array_ref(simd, &extras[4]) * own[3]);
            (product * linear + aged + earlier * drift + faded * passing + CONSTANT).store_array(plain);
        }
    }

    /// The factor of the kernel matrix of `given`, with each row's noise on the diagonal.
    pub fn factor(&mut self, given: &Matrix, noise: impl Fn(usize) -> f64) -> Option<Cholesky> {
        Cholesky::new(given.rows(), |i, out| {
            self.fill(given.row(i), out);
            out[i] += noise(i);
        })
    }
}
