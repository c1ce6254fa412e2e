//! The kernel matrix in single precision, one row at a time as the solver asks for it.
//!
//! It holds K − 1 for the kernels that start at 1. The weights sum to zero, so a constant changes nothing, and a wide
//! kernel, whose entries are all near 1, keeps far more of its digits.

use fearless_simd::prelude::*;

use crate::model::{
    Kernel, Learner, Matrix,
    kernel::Similarity,
    quad::{Quad, exp2_minus_one, load, splat},
};

/// Distances are kept between candidates up to this many rows. Beyond, reading them is no faster than making them.
const MOST_KEPT_ROWS: usize = 1024;

pub struct Gram {
    similarity: Similarity,
    /// The length of a row, in quads.
    width: usize,
    /// Each feature, and each feature less its first value, which keeps distances exact far from the origin.
    features: Vec<[f32; 4]>,
    offsets: Vec<[f32; 4]>,
    /// Squared distances by row, each empty until first needed.
    distances: Vec<Vec<[f32; 4]>>,
    values: Vec<[f32; 4]>,
    ready: Vec<bool>,
    half_diagonal: Vec<[f32; 4]>,
    scratch: Vec<[f32; 4]>,
}

impl Gram {
    /// The matrix between the first `fitted` rows of `x` and all of them. `reused` says that many kernels will follow.
    pub fn new(x: &Matrix, fitted: usize, reused: bool) -> Self {
        let width = x.rows().div_ceil(4);
        let pack = |origin: f64| {
            let mut quads = vec![[0.0; 4]; width * x.columns()];
            for (j, feature) in quads.chunks_exact_mut(width).enumerate() {
                let (values, origin) = (feature.as_flattened_mut().iter_mut(), origin * x.row(0)[j]);
                values.zip(x.iter()).for_each(|(value, row)| *value = (row[j] - origin) as f32);
            }
            quads
        };
        Self {
            similarity: Similarity::new(&Learner::default(), x.columns()),
            width,
            features: pack(0.0),
            offsets: pack(1.0),
            distances: vec![Vec::new(); if reused && x.rows() <= MOST_KEPT_ROWS { fitted } else { 0 }],
            values: vec![[0.0; 4]; fitted * width],
            ready: vec![false; fitted],
            half_diagonal: vec![[0.0; 4]; width],
            scratch: vec![[0.0; 4]; width],
        }
    }

    /// Changes the kernel. Row 0 is always prepared after this.
    pub fn set_kernel(&mut self, similarity: Similarity) {
        if similarity != self.similarity {
            self.similarity = similarity;
            self.ready.fill(false);
            self.half_diagonal.fill([0.0; 4]);
            if similarity.kernel.uses_product() {
                sum_over_features(&self.features, 0, &mut self.scratch, |_, value| value * value);
                apply_products(similarity, &mut self.half_diagonal, &self.scratch);
                self.half_diagonal.as_flattened_mut().iter_mut().for_each(|value| *value /= 2.0);
            }
        }
        self.prepare(0);
    }

    /// Row i, which must have been prepared.
    #[inline]
    pub fn row(&self, i: usize) -> &[[f32; 4]] {
        &self.values[i * self.width..][..self.width]
    }

    pub fn half_diagonal(&self) -> &[[f32; 4]] {
        &self.half_diagonal
    }

    /// About how large the entries among the first `rows` are.
    pub fn size(&self, rows: usize) -> f32 {
        let sizes = self.row(0).as_flattened()[..rows].iter().zip(self.half_diagonal.as_flattened());
        f32::from_bits(sizes.map(|(entry, half)| (entry.abs() + half).to_bits()).max().unwrap_or(0))
    }

    #[inline(always)]
    pub fn prepare(&mut self, i: usize) {
        if !std::mem::replace(&mut self.ready[i], true) {
            self.compute(i);
        }
    }

    #[inline(never)]
    fn compute(&mut self, i: usize) {
        let Similarity { kernel, rate, .. } = self.similarity;
        let out = &mut self.values[i * self.width..][..self.width];
        if kernel.uses_distance() {
            let measure = |out: &mut [[f32; 4]]| sum_over_features(&self.offsets, i, out, |a, b| (a - b) * (a - b));
            let distances = match self.distances.get_mut(i) {
                Some(kept) if !kept.is_empty() => kept,
                Some(kept) => {
                    kept.resize(self.width, [0.0; 4]);
                    measure(kept);
                    kept
                }
                None => {
                    measure(&mut self.scratch);
                    &mut self.scratch
                }
            };
            if matches!(kernel, Kernel::Rbf | Kernel::PolyRbf) {
                let rate = (-rate * std::f64::consts::LOG2_E) as f32;
                combine(out, distances, |_, distance| exp2_minus_one(distance * rate));
            } else {
                let square = (1.0 / rate) as f32;
                combine(out, distances, |_, distance| -distance / (distance + square));
            }
        }
        if kernel.uses_product() {
            sum_over_features(&self.features, i, &mut self.scratch, |a, b| a * b);
            apply_products(self.similarity, out, &self.scratch);
        }
    }
}

/// Completes a kernel that uses inner products. `out` holds its distance part, if it has one.
fn apply_products(Similarity { kernel, mix, degree, .. }: Similarity, out: &mut [[f32; 4]], products: &[[f32; 4]]) {
    let power = |product: Quad| (1..degree).fold(product, |power, _| power * product + power + product);
    let mix = mix as f32;
    match kernel {
        Kernel::Linear => out.copy_from_slice(products),
        Kernel::PolyCauchy => combine(out, products, |near, product| power(product) * (near + 1.0) + near),
        Kernel::PolyRbf => combine(out, products, |near, product| power(product) * mix + near * (1.0 - mix)),
        _ => combine(out, products, |_, product| power(product)),
    }
}

#[inline(always)]
fn combine(out: &mut [[f32; 4]], other: &[[f32; 4]], rule: impl Fn(Quad, Quad) -> Quad) {
    out.iter_mut().zip(other).for_each(|(out, other)| rule(load(out), load(other)).store_array(out));
}

/// Sums, over the features, `term` of row i's value and every row's.
#[inline(always)]
fn sum_over_features(features: &[[f32; 4]], i: usize, out: &mut [[f32; 4]], term: impl Fn(Quad, Quad) -> Quad) {
    out.fill([0.0; 4]);
    for feature in features.chunks_exact(out.len()) {
        let own = splat(feature.as_flattened()[i]);
        combine(out, feature, |sum, value| sum + term(own, value));
    }
}
