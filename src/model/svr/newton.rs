//! An active-set method, which finishes what pairwise steps are slow at: a large C with a wide kernel.
//!
//! Each round frees a few weights that break their conditions, then moves all free weights along the Newton step,
//! holding each one that meets a bound. A small ridge makes the step a proximal one, so it exists even where the kernel
//! matrix is singular, and the optimum is unchanged.

use fearless_simd::prelude::*;

use super::{
    dual::{Dual, Greatest, subtract_rows},
    factor::{BATCH, Factor, Lanes},
    gram::Gram,
};
use crate::model::quad::load;

/// A held weight is freed only if its violation is at least this share of the worst.
const WORTH_FREEING: f32 = 0.25;

/// A weight that may move, on one side of zero.
#[derive(Clone, Copy)]
struct Free {
    row: u32,
    /// +1 when the weight lies in [0, C], −1 in [−C, 0].
    side: f32,
    /// How far it has moved in this round, and how far it may.
    moved: f32,
    low: f32,
    high: f32,
}

impl Free {
    #[inline(always)]
    fn new(dual: &Dual, row: usize, side: f32) -> Self {
        let (weight, end) = (dual.weights[row], f64::from(side) * dual.c);
        let (low, high) = if side > 0.0 { (-weight, end - weight) } else { (end - weight, -weight) };
        Self { row: row as u32, side, moved: 0.0, low: low as f32, high: high as f32 }
    }

    /// The bias that this weight asks for.
    #[inline(always)]
    fn gradient(&self, dual: &Dual) -> f32 {
        dual.residual(self.row as usize) - self.side * dual.epsilon
    }

    fn limit(&self, direction: f32) -> f32 {
        if direction > 0.0 { self.high } else { self.low }
    }
}

/// Working memory, kept from fit to fit so that small fits allocate nothing.
#[derive(Default)]
pub struct Newton {
    free: Vec<Free>,
    factor: Factor,
    /// The rows whose weights changed in this round, and by how much.
    changes: Vec<(u32, f32)>,
    violations: Vec<(usize, f32)>,
    panel: Vec<Lanes>,
    step: Vec<[f32; 4]>,
    spill: Vec<[f32; 4]>,
}

impl Newton {
    /// Returns whether the optimality gap came under `tolerance` within `rounds`.
    pub fn optimise(&mut self, dual: &mut Dual, gram: &mut Gram, tolerance: f32, rounds: usize) -> bool {
        let (least, greatest) = dual.bias_limits();
        if least - greatest < tolerance {
            return true;
        }
        self.free.clear();
        self.factor.clear();
        for row in 0..dual.weights.len() {
            if dual.is_free(dual.weights[row]) {
                self.release(dual, row, true);
            }
        }
        let (mut converged, mut stalled) = (false, false);
        for _ in 0..rounds {
            let (bias, unrest) = self.level(dual).unwrap_or(((least + greatest) / 2.0, 0.0));
            // One weight at a time always makes progress; a batch can, rarely, all be held again at once.
            let worst = self.price(dual, bias, if stalled { 1 } else { BATCH * (1 + self.free.len() / 24) });
            converged = worst.max(unrest) < tolerance / 2.0;
            if converged || !bias.is_finite() {
                break;
            }
            for k in 0..self.violations.len() {
                let (row, violation) = self.violations[k];
                if violation >= (WORTH_FREEING * worst).max(tolerance / 2.0) {
                    gram.prepare(row);
                    self.release(dual, row, dual.residual(row) > bias);
                }
            }
            if !self.refresh_factor(dual, gram, bias) {
                break;
            }
            self.descend(dual);
            stalled = self.changes.is_empty();
            subtract_rows(&mut dual.residuals, &self.changes, |row| gram.row(row));
        }
        self.free.iter().for_each(|free| dual.set_weight(free.row as usize, dual.weights[free.row as usize]));
        converged
    }

    /// The bias that the free weights ask for, and how far they disagree with it.
    fn level(&self, dual: &Dual) -> Option<(f32, f32)> {
        let first = self.free.first()?.gradient(dual);
        let (mut sum, mut low, mut high) = (0.0, 0.0, 0.0);
        for offset in self.free.iter().map(|free| free.gradient(dual) - first) {
            sum += offset;
            low = if offset < low { offset } else { low };
            high = if offset > high { offset } else { high };
        }
        let mean = sum / self.free.len() as f32;
        Some((first + mean, (high - mean).max(mean - low)))
    }

    /// Finds the worst held weight in each stretch of rows, and returns the worst violation of all.
    /// Neighbours in time are much alike, so one from each stretch does more than the worst few would.
    fn price(&mut self, dual: &Dual, bias: f32, stretches: usize) -> f32 {
        let length = dual.residuals.len().div_ceil(stretches);
        let limits = dual.ceilings.chunks(length).zip(dual.floors.chunks(length));
        let mut greatest = Greatest::new();
        self.violations.clear();
        for (residuals, (ceilings, floors)) in dual.residuals.chunks(length).zip(limits) {
            for (residual, (ceiling, floor)) in residuals.iter().zip(ceilings.iter().zip(floors)) {
                let (over, under) = (load(residual) - bias - load(ceiling), load(floor) - (load(residual) - bias));
                greatest.offer(over.simd_lt(under).select(under, over));
            }
            self.violations.extend(greatest.take());
        }
        self.violations.iter().fold(0.0, |worst, &(_, violation)| if violation > worst { violation } else { worst })
    }

    /// Frees a weight. One at zero goes to the side that `rising` says.
    #[inline(always)]
    fn release(&mut self, dual: &mut Dual, row: usize, rising: bool) {
        let weight = dual.weights[row];
        self.free.push(Free::new(dual, row, if weight > 0.0 || weight == 0.0 && rising { 1.0 } else { -1.0 }));
        dual.hide(row);
    }

    /// Brings the newly freed weights and the new gradient into the factor.
    ///
    /// The kernel is centred on row 0 and raised by a constant, which makes it positive definite and leaves a step
    /// that sums to zero unchanged.
    fn refresh_factor(&mut self, dual: &mut Dual, gram: &Gram, bias: f32) -> bool {
        let origin = gram.row(0).as_flattened();
        while dual.ridge.is_normal() {
            let (old, size) = (self.factor.size(), self.free.len().min(self.factor.size() + BATCH));
            let (mut joining, mut shifts) = ([origin; BATCH], [[0.0; 4], [0.0, 0.0, -bias, 1.0]]);
            for ((row, shift), free) in joining.iter_mut().zip(shifts.as_flattened_mut()).zip(&self.free[old..size]) {
                *row = gram.row(free.row as usize).as_flattened();
                *shift = origin[0] + dual.scale - origin[free.row as usize];
            }
            self.panel.resize(size, Lanes::default());
            for (lanes, free) in self.panel.iter_mut().zip(&self.free) {
                let i = free.row as usize;
                let (own, entry) = (origin[i], |lane: usize| joining[lane][i]);
                (load(&[entry(0), entry(1), entry(2), entry(3)]) - own + load(&shifts[0])).store_array(&mut lanes[0]);
                (load(&[entry(4) - own, entry(5) - own, free.gradient(dual), 0.0]) + load(&shifts[1]))
                    .store_array(&mut lanes[1]);
            }
            self.panel[old..].iter_mut().enumerate().for_each(|(lane, row)| row.as_flattened_mut()[lane] += dual.ridge);
            if !self.factor.extend(&mut self.panel, dual.ridge / 2.0) {
                self.factor.clear();
                dual.ridge *= 2.0;
            } else if size == self.free.len() {
                return true;
            }
        }
        false
    }

    /// Follows the Newton step, holding each weight that meets a bound, until a whole step fits.
    fn descend(&mut self, dual: &mut Dual) {
        self.changes.clear();
        while self.free.len() > 1 {
            self.factor.solve(&mut self.step);
            let (length, blocking) = self.longest_step();
            self.free.iter_mut().zip(self.step.as_flattened()).for_each(|(free, d)| free.moved += length * d);
            self.factor.shrink_gradient(1.0 - length);
            let Some(blocking) = blocking else { break };
            if length == 0.0 {
                // Several newcomers may point out of bounds. One solve serves for holding them all.
                for k in (blocking + 1..self.free.len()).rev() {
                    if self.free.len() > 2 && self.free[k].moved == self.free[k].limit(self.step.as_flattened()[k]) {
                        self.hold(dual, k);
                    }
                }
            }
            self.hold(dual, blocking);
        }
        for free in self.free.iter_mut().filter(|free| free.moved != 0.0) {
            let (row, side) = (free.row as usize, f64::from(free.side));
            dual.weights[row] = side * (side * (dual.weights[row] + f64::from(free.moved))).clamp(0.0, dual.c);
            self.changes.push((free.row, free.moved));
            *free = Free::new(dual, row, free.side);
        }
    }

    /// The share of the step that stays in bounds, and the first free weight to stop it.
    fn longest_step(&self) -> (f32, Option<usize>) {
        let (mut length, mut blocking) = (1.0, None);
        for (k, (free, &d)) in self.free.iter().zip(self.step.as_flattened()).enumerate() {
            let reach = free.moved + length * d;
            if (reach > free.high) | (reach < free.low) {
                (length, blocking) = ((free.limit(d) - free.moved) / d, Some(k));
                if length <= 0.0 {
                    return (0.0, blocking);
                }
            }
        }
        (length, blocking)
    }

    /// Holds free weight k at the bound that its step points to.
    #[inline(always)]
    fn hold(&mut self, dual: &mut Dual, k: usize) {
        let Free { row, side, .. } = self.free.remove(k);
        let weight = if self.step.as_flattened()[k] * side > 0.0 { f64::from(side) * dual.c } else { 0.0 };
        let moved = weight - dual.weights[row as usize];
        if moved != 0.0 {
            self.changes.push((row, moved as f32));
        }
        dual.set_weight(row as usize, weight);
        self.factor.remove(k, &mut self.spill);
    }
}
