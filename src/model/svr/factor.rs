//! An L D Lᵀ factor that follows the free set as variables join and leave it, and the step that it gives.
//!
//! For the matrix A, it solves A d = g − λ 1 with Σ d = 0. Rows join several at a time, one to a SIMD lane. A row
//! leaves by a rank-one update of the rows below it (method C1 of Gill, Golub, Murray and Saunders, 1974).

use fearless_simd::prelude::*;

use crate::model::quad::{Quad, ints, load, splat, sums};

/// How many rows can join in one pass. The two other lanes carry g and 1 through the same forward solve.
pub const BATCH: usize = 6;

/// Row i of the right-hand sides: its entries in the joining columns of A, then gᵢ, then 1.
pub type Lanes = [[f32; 4]; 2];

#[derive(Clone, Copy)]
struct Pivot {
    value: f32,
    /// This row of D⁻¹ L⁻¹ g and of D⁻¹ L⁻¹ 1.
    gradient: f32,
    one: f32,
}

#[derive(Default)]
pub struct Factor {
    /// L by columns of `stride` quads, with ones on the diagonal and zeros outside the triangle.
    lower: Vec<[f32; 4]>,
    stride: usize,
    pivots: Vec<Pivot>,
}

impl Factor {
    pub fn size(&self) -> usize {
        self.pivots.len()
    }

    pub fn clear(&mut self) {
        let size = self.size();
        for j in 0..size {
            self.lower[j * self.stride..][j / 4..size.div_ceil(4)].fill([0.0; 4]);
        }
        self.pivots.clear();
    }

    fn reserve(&mut self, size: usize) {
        if size + 12 > 4 * self.stride {
            // An odd stride keeps neighbouring columns out of each other's cache sets.
            let stride = (size / 3 + 6) | 1;
            let mut lower = vec![[0.0; 4]; 4 * stride * stride];
            for j in 0..self.size() {
                lower[j * stride..][..self.stride].copy_from_slice(&self.lower[j * self.stride..][..self.stride]);
            }
            (self.lower, self.stride) = (lower, stride);
        }
    }

    /// Grows the factor to one row per entry of `panel`, by at most `BATCH`, and takes in the new g.
    /// Returns false if a pivot falls under `least`, which leaves the factor fit only to be cleared.
    pub fn extend(&mut self, panel: &mut [Lanes], least: f32) -> bool {
        let (old, size) = (self.size(), panel.len());
        self.reserve(size);
        self.pivots.resize(size, Pivot { value: 0.0, gradient: 0.0, one: 0.0 });
        let lanes = [ints([0, 1, 2, 3]), ints([4, 5, 6, 7])];
        let joining = lanes.map(|lane| lane.simd_lt((size - old) as i32));
        let stride = 4 * self.stride;
        let blocks = self.lower.as_flattened_mut().chunks_exact_mut(4 * stride).zip(self.pivots.chunks_mut(4));
        for (first, (columns, pivots)) in (0..).step_by(4).zip(blocks) {
            let (block, rest) = panel[first..].split_at_mut(pivots.len());
            for (c, pivot) in pivots.iter_mut().enumerate() {
                let (j, column) = (first + c, &mut columns[c * stride..][..stride]);
                let x = [load(&block[c][0]), load(&block[c][1])];
                let mut keep = joining;
                if j >= old {
                    pivot.value = block[c].as_flattened()[j - old];
                    if !(least..f32::INFINITY).contains(&pivot.value) {
                        return false;
                    }
                    keep = [0, 1].map(|h| joining[h] & lanes[h].simd_gt((j - old) as i32));
                }
                let scaled = x.map(|x| x / pivot.value);
                (pivot.gradient, pivot.one) = (scaled[1][2], scaled[1][3]);
                for (h, out) in column[old..old + 8].as_chunks_mut::<4>().0.iter_mut().enumerate() {
                    keep[h].select(scaled[h], splat(0.0)).store_array(out);
                }
                column[j] = 1.0;
                for (row, &l) in block[c + 1..].iter_mut().zip(&column[j + 1..]) {
                    (0..2).for_each(|h| (load(&row[h]) - x[h] * l).store_array(&mut row[h]));
                }
            }
            if let Ok(block) = <&[Lanes; 4]>::try_from(&*block) {
                eliminate(rest, block, [0, 1, 2, 3].map(|c| &columns[c * stride + first + 4..][..rest.len()]));
            }
        }
        true
    }

    /// Writes the step d, padded with zeros to whole quads.
    pub fn solve(&self, step: &mut Vec<[f32; 4]>) {
        let (mut cross, mut square) = (0.0, 0.0);
        for pivot in &self.pivots {
            cross += pivot.value * pivot.one * pivot.gradient;
            square += pivot.value * pivot.one * pivot.one;
        }
        let (multiplier, quads) = (cross / square, self.size().div_ceil(4));
        step.resize(quads, [0.0; 4]);
        step[quads - 1] = [0.0; 4];
        let rows = step.as_flattened_mut().iter_mut().zip(&self.pivots);
        rows.for_each(|(d, pivot)| *d = pivot.gradient - multiplier * pivot.one);
        for q in (0..quads).rev() {
            let (own, later) = step[q..].split_first_mut().expect("q is below the length");
            let [a, b, c, d] = [0, 1, 2, 3].map(|c| &self.lower[(4 * q + c) * self.stride + q..][..later.len() + 1]);
            let mut totals = [splat(0.0); 4];
            for k in (0..later.len()).rev() {
                let x = load(&later[k]);
                totals[0] += load(&a[k + 1]) * x;
                totals[1] += load(&b[k + 1]) * x;
                totals[2] += load(&c[k + 1]) * x;
                totals[3] += load(&d[k + 1]) * x;
            }
            let [r0, r1, r2, x3] = (load(own) - sums(totals)).to_array();
            let x2 = r2 - c[0][3] * x3;
            let x1 = r1 - b[0][3] * x3 - b[0][2] * x2;
            load(&[r0 - a[0][3] * x3 - a[0][2] * x2 - a[0][1] * x1, x1, x2, x3]).store_array(own);
        }
    }

    /// Accounts for a move along the step that leaves `share` of g.
    pub fn shrink_gradient(&mut self, share: f32) {
        self.pivots.iter_mut().for_each(|pivot| pivot.gradient *= share);
    }

    /// Takes out row and column k. `spill` is scratch space.
    pub fn remove(&mut self, k: usize, spill: &mut Vec<[f32; 4]>) {
        let (size, stride) = (self.size(), self.stride);
        let (home, quads) = (k / 4, size.div_ceil(4));
        let above = ints([0, 1, 2, 3]).simd_lt((k % 4) as i32);
        for column in self.lower.chunks_exact_mut(stride).take(k) {
            let (own, later) = column[home..quads].split_first_mut().expect("row k is in the factor");
            let mut next = splat(0.0);
            for quad in later.iter_mut().rev() {
                let values = load(quad);
                values.slide::<1>(next).store_array(quad);
                next = values;
            }
            above.select(load(own), load(own).slide::<1>(next)).store_array(own);
        }
        let mut columns = self.lower[k * stride..size * stride].chunks_exact_mut(stride);
        let mut target = columns.next().expect("column k is in the factor");
        spill.resize(quads, [0.0; 4]);
        spill.iter_mut().zip(&*target).skip(home).for_each(|(w, l)| load(l).store_array(w));
        spill.as_flattened_mut()[k] = 0.0;
        let Pivot { value: mut weight, mut gradient, mut one } = self.pivots[k];
        for (j, column) in (k + 1..).zip(columns) {
            let (p, pivot) = (spill.as_flattened()[j], self.pivots[j]);
            let value = pivot.value + weight * p * p;
            let share = weight / value;
            let gain = p * share;
            weight = pivot.value * share;
            gradient -= p * pivot.gradient;
            one -= p * pivot.one;
            self.pivots[j - 1] =
                Pivot { value, gradient: pivot.gradient + gain * gradient, one: pivot.one + gain * one };
            let (span, mut next) = (j / 4..quads, splat(0.0));
            for ((out, l), w) in target[span.clone()].iter_mut().zip(&column[span.clone()]).zip(&mut spill[span]).rev()
            {
                let rest = load(w) - load(l) * p;
                rest.store_array(w);
                let values = load(l) + rest * gain;
                values.slide::<1>(next).store_array(out);
                next = values;
            }
            target.as_flattened_mut()[j - 1] = 1.0;
            target = column;
        }
        target.as_flattened_mut()[size - 1] = 0.0;
        self.pivots.pop();
    }
}

/// Takes four solved rows, times their columns of L, off the rows below.
#[inline(always)]
fn eliminate(rest: &mut [Lanes], solved: &[Lanes; 4], [a, b, c, d]: [&[f32]; 4]) {
    let x: [[Quad; 2]; 4] = solved.map(|row| [load(&row[0]), load(&row[1])]);
    for (i, row) in rest.iter_mut().enumerate() {
        for (h, half) in row.iter_mut().enumerate() {
            (load(half) - (x[0][h] * a[i] + x[1][h] * b[i]) - (x[2][h] * c[i] + x[3][h] * d[i])).store_array(half);
        }
    }
}
