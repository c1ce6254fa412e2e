//! Four `f32` lanes on the instruction set that the build can always use: the width of WebAssembly's SIMD.

use fearless_simd::{f32x4, i32x4, prelude::*};

#[cfg(target_arch = "x86_64")]
type Base = fearless_simd::Sse2;
#[cfg(target_arch = "aarch64")]
type Base = fearless_simd::Neon;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
type Base = fearless_simd::WasmSimd128;
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")))]
type Base = fearless_simd::Fallback;

#[inline(always)]
fn base() -> Base {
    #[cfg(target_arch = "x86_64")]
    return fearless_simd::Level::baseline().as_sse2().expect("every x86-64 has SSE2");
    #[cfg(target_arch = "aarch64")]
    return fearless_simd::Level::baseline().as_neon().expect("every AArch64 has Neon");
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    return Base::assume_supported();
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")))]
    return Base::new();
}

pub type Quad = f32x4<Base>;
pub type Ints = i32x4<Base>;

#[inline(always)]
pub fn load(values: &[f32; 4]) -> Quad {
    Quad::load_array_ref(base(), values)
}

#[inline(always)]
pub fn splat(value: f32) -> Quad {
    Quad::splat(base(), value)
}

#[inline(always)]
pub fn ints(values: [i32; 4]) -> Ints {
    Ints::load_array(base(), values)
}

/// The sum of each of four vectors, one to a lane.
#[inline(always)]
pub fn sums([a, b, c, d]: [Quad; 4]) -> Quad {
    let (ac, bd) = (a.zip_low(c) + a.zip_high(c), b.zip_low(d) + b.zip_high(d));
    ac.zip_low(bd) + ac.zip_high(bd)
}

/// 2ˣ − 1 for x ≤ 0, accurate relative to itself even where x is tiny.
#[inline(always)]
pub fn exp2_minus_one(x: Quad) -> Quad {
    // Adding this rounds to an integer and leaves it, with the exponent's bias, in the low bits.
    const ROUND: f32 = 12_582_912.0 + 127.0;
    let floor = splat(-40.0);
    let x = x.simd_lt(floor).select(floor, x);
    let rounded = x + ROUND;
    let r = x - (rounded - ROUND);
    let r2 = r * r;
    let tail = r * 9.618_437e-3 + 5.550_332_5e-2 + r2 * (r * 1.535_336_2e-4 + 1.339_887_4e-3);
    let fraction = r * (r * 0.240_226_48 + std::f32::consts::LN_2 + r2 * tail);
    let whole = Quad::from_bits(rounded.to_bits() << 23);
    whole * fraction + (whole - 1.0)
}
