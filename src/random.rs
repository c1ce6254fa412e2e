//! Portable random streams: one seed gives the same draws on every platform and at any worker count.

use rand::{RngExt, SeedableRng};

pub type Stream = rand_pcg::Pcg64Mcg;

/// The stream for part `index` (a tree, a fold, a run) of whatever `seed` drives.
pub fn stream(seed: u64, index: u64) -> Stream {
    let base: u64 = Stream::seed_from_u64(seed).random();
    Stream::seed_from_u64(base.wrapping_add(index))
}
