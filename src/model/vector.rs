//! SIMD passes over slices. Lane counts are fixed and nothing is fused, so every platform rounds alike.

use fearless_simd::{Level, dispatch, f64x4, f64x8, prelude::*};

/// The inner product over the shorter slice.
#[inline]
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    let length = a.len().min(b.len());
    let ((a, a_rest), (b, b_rest)) = (a[..length].as_chunks::<8>(), b[..length].as_chunks::<8>());
    let rest = a_rest.iter().zip(b_rest).fold(0.0, |sum, (a, b)| sum + a * b);
    if a.is_empty() {
        return rest;
    }
    dispatch!(Level::baseline(), simd => {
        let mut sums = f64x8::splat(simd, 0.0);
        for (a, b) in a.iter().zip(b) {
            sums += f64x8::load_array_ref(simd, a) * f64x8::load_array_ref(simd, b);
        }
        sums.reduce_sum() + rest
    })
}

/// Adds `factor` times `other` to `values`.
#[inline]
pub fn add_scaled(values: &mut [f64], factor: f64, other: &[f64]) {
    for (value, other) in values.iter_mut().zip(other) {
        *value += factor * other;
    }
}

/// Replaces each value by its exponential, to a relative error under 1e-15. Values are first held within ±700.
pub fn exp_in_place(values: &mut [f64]) {
    dispatch!(Level::new(), simd => {
        let (chunks, rest) = values.as_chunks_mut::<4>();
        for chunk in chunks {
            exp(f64x4::load_array_ref(simd, chunk)).store_array(chunk);
        }
        if !rest.is_empty() {
            let last = exp(f64x4::from_fn(simd, |i| rest.get(i).copied().unwrap_or(0.0)));
            rest.copy_from_slice(&last.as_slice()[..rest.len()]);
        }
    });
}

/// exp(x) = 2^k exp(r) with |r| ≤ ln 2 / 2, and exp(r) from its series.
#[inline(always)]
fn exp<S: Simd>(x: f64x4<S>) -> f64x4<S> {
    // Adding this rounds to an integer and leaves it, with the exponent's bias, in the low bits.
    const ROUND: f64 = 6_755_399_441_055_744.0 + 1023.0;
    const LN_2_HIGH: f64 = 0.693_147_180_369_123_8;
    const LN_2_LOW: f64 = 1.908_214_929_270_587_7e-10;
    let limit = f64x4::splat(x.token(), 700.0);
    let x = x.simd_lt(-limit).select(-limit, x);
    let x = limit.simd_lt(x).select(limit, x);
    let rounded = x * std::f64::consts::LOG2_E + ROUND;
    let k = rounded - ROUND;
    let r = x - k * LN_2_HIGH - k * LN_2_LOW;
    let r2 = r * r;
    let r4 = r2 * r2;
    let low = r * (1.0 / 6.0) + 0.5 + r2 * (r * (1.0 / 120.0) + 1.0 / 24.0);
    let middle = r * (1.0 / 5040.0) + 1.0 / 720.0 + r2 * (r * (1.0 / 362_880.0) + 1.0 / 40_320.0);
    let high = r * (1.0 / 39_916_800.0) + 1.0 / 3_628_800.0 + r2 * (1.0 / 479_001_600.0);
    (r + r2 * (low + r4 * (middle + r4 * high)) + 1.0) * f64x4::from_bits(rounded.to_bits() << 52)
}
