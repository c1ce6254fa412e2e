//! Sequential minimal optimisation with second-order choice of the pair (Fan, Chen and Lin, 2005).
//!
//! It works on the n weights β = α − α*, not on 2n variables. A step is two passes over the rows with no branch.

use fearless_simd::prelude::*;

use super::{
    dual::{Dual, Greatest},
    gram::Gram,
};
use crate::model::quad::{Ints, ints, load, splat};

/// Moves pairs of weights until the optimality gap is under `tolerance` or progress turns slow.
pub fn optimise(dual: &mut Dual, gram: &mut Gram, tolerance: f32) {
    let quads = dual.residuals.len();
    let mut patience = 400 + 2 * dual.weights.len() as i32;
    let (mut i, mut j, mut step, mut bottom) = (0, 0, 0.0, dual.bias_limits().1);
    loop {
        let mut rising = Greatest::new();
        let (up, down, ceilings) = (&gram.row(i)[..quads], &gram.row(j)[..quads], &dual.ceilings[..quads]);
        for (k, out) in dual.residuals[..quads].iter_mut().enumerate() {
            let residual = load(out) - (load(&up[k]) - load(&down[k])) * step;
            residual.store_array(out);
            rising.offer(residual - load(&ceilings[k]) - bottom);
        }
        let Some((row, _)) = rising.take().filter(|_| patience > 0) else { return };
        i = row;
        gram.prepare(i);
        let top = dual.residual(i) - dual.ceilings.as_flattened()[i];
        let (own, halves, floors) = (&gram.row(i)[..quads], &gram.half_diagonal()[..quads], &dual.floors[..quads]);
        let (half, ridge) = (halves.as_flattened()[i], splat(dual.ridge));
        let (mut gains, mut widest) = (Greatest::new(), ints([0; 4]));
        for (k, residual) in dual.residuals[..quads].iter().enumerate() {
            let gap = load(&floors[k]) - load(residual) + top;
            widest = widest.max(gap.bitcast::<Ints>());
            gains.offer(gap * gap.abs() / ((load(&halves[k]) + half - load(&own[k])).abs() + ridge));
        }
        let widest = f32::from_bits(widest.reduce_max() as u32);
        let Some((row, _)) = gains.take().filter(|_| widest >= tolerance) else { return };
        (j, bottom) = (row, top - widest);
        let gap = floors.as_flattened()[j] - dual.residual(j) + top;
        let curvature = (halves.as_flattened()[j] + half - own.as_flattened()[j]).abs() + dual.ridge;
        gram.prepare(j);
        let (moved, clipped) = move_pair(dual, i, j, f64::from(gap / (2.0 * curvature)));
        step = moved as f32;
        // A step that ends at a bound, or joins two unlike rows, is seldom undone. Others are the start of a crawl.
        patience -= if clipped || curvature > dual.scale / 2.0 { 1 } else { 20 };
    }
}

/// Raises weight i and lowers weight j by `wanted`, or until one meets zero or a bound, and says which.
#[inline(always)]
fn move_pair(dual: &mut Dual, i: usize, j: usize, wanted: f64) -> (f64, bool) {
    let (rising, falling) = (dual.weights[i], -dual.weights[j]);
    let end = |weight: f64| [dual.c, 0.0][usize::from(weight < 0.0)];
    let (rising_end, falling_end) = (end(rising), end(falling));
    let lesser = |a: f64, b: f64| if a < b { a } else { b };
    let step = lesser(wanted, lesser(rising_end - rising, falling_end - falling));
    let advance = |weight: f64, end: f64| [weight + step, end][usize::from(step == end - weight)];
    dual.set_weight(i, advance(rising, rising_end));
    dual.set_weight(j, -advance(falling, falling_end));
    (step, step < wanted)
}
