//! Where to cut a node's rows on one feature so that the squared error falls most.
//!
//! Each feature is ranked once. A node then orders its rows with no comparison that a processor could mispredict:
//! a small one counts the lower ranks in SIMD lanes, and a large one sets a bit per rank and reads the bits back.

use fearless_simd::{Level, dispatch, i16x8, prelude::*};

/// Nodes of up to this many rows are ordered by counting.
const SMALL: usize = 48;

const _: () = assert!(crate::model::LearnerKind::Forest.max_rows() <= i16::MAX as usize);

/// The total weight of some rows, and their weighted sum of targets.
#[derive(Clone, Copy, Default)]
pub struct Mass {
    pub weight: f64,
    pub sum: f64,
}

impl Mass {
    pub fn plus(self, other: Self) -> Self {
        Self { weight: self.weight + other.weight, sum: self.sum + other.sum }
    }

    pub fn less(self, other: Self) -> Self {
        Self { weight: self.weight - other.weight, sum: self.sum - other.sum }
    }
}

/// The rows of one node.
#[derive(Clone, Copy)]
pub struct Group<'a> {
    pub rows: &'a [u16],
    /// What each row of the table weighs, and what these rows weigh together.
    pub masses: &'a [Mass],
    pub total: Mass,
    /// The least weight that a child may have.
    pub least: f64,
}

impl Group<'_> {
    /// A number that grows with the fall in squared error from splitting `left` off, or zero if that is not allowed.
    /// Its low 16 bits are clear, so that rounding breaks no tie and a place can ride along.
    #[inline(always)]
    fn merit(&self, left: Mass, distinct: bool) -> u64 {
        let (contrast, right) =
            (left.sum * self.total.weight - self.total.sum * left.weight, self.total.weight - left.weight);
        let gain = contrast * contrast / (left.weight * right);
        let allowed = distinct & (left.weight >= self.least) & (right >= self.least);
        (gain.to_bits() & !0xFFFF | 1 << 63) & u64::from(allowed).wrapping_neg()
    }
}

#[derive(Clone, Copy, Default)]
pub struct Cut {
    pub merit: u64,
    /// Rows with values up to this go left.
    pub threshold: f64,
}

pub struct Feature {
    pub values: Vec<f64>,
    /// Each row's place in the feature's order; equal values go by row.
    ranks: Vec<u16>,
    /// At each place, the row and the first place that has the same value.
    sorted: Vec<(u16, u16)>,
}

/// Room for ordering a node's ranks.
pub struct Sorter {
    order: Vec<u16>,
    bits: Vec<u64>,
}

impl Sorter {
    pub fn new(rows: usize) -> Self {
        Self { order: vec![0; rows], bits: vec![0; rows.div_ceil(64)] }
    }

    #[inline(always)]
    fn sort(&mut self, ranks: impl ExactSizeIterator<Item = u16>) -> &[u16] {
        let order = &mut self.order[..ranks.len()];
        match order.len() {
            0..=8 => sort_by_counting::<1>(ranks, order),
            9..=24 => sort_by_counting::<3>(ranks, order),
            25..=SMALL => sort_by_counting::<{ SMALL / 8 }>(ranks, order),
            _ => {
                ranks.for_each(|rank| self.bits[usize::from(rank / 64)] |= 1 << (rank % 64));
                let mut places = order.iter_mut();
                for (index, word) in self.bits.iter_mut().enumerate() {
                    let mut word = std::mem::take(word);
                    for place in places.by_ref().take(word.count_ones() as usize) {
                        *place = 64 * index as u16 + word.trailing_zeros() as u16;
                        word &= word - 1;
                    }
                }
            }
        }
        order
    }
}

#[inline(always)]
fn sort_by_counting<const VECTORS: usize>(ranks: impl Iterator<Item = u16>, order: &mut [u16]) {
    let (mut lanes, mut places) = ([[0_i16; 8]; VECTORS], [[0_i16; 8]; VECTORS]);
    lanes.as_flattened_mut().iter_mut().zip(ranks).for_each(|(lane, rank)| *lane = rank as i16);
    let ranks = &lanes.as_flattened()[..order.len()];
    dispatch!(Level::baseline(), simd => {
        let mut counts = [i16x8::splat(simd, 0); VECTORS];
        for &rank in ranks {
            for (count, lanes) in counts.iter_mut().zip(&lanes) {
                *count -= i16x8::load_array_ref(simd, lanes).simd_gt(rank).to_vector();
            }
        }
        counts.iter().zip(&mut places).for_each(|(count, places)| count.store_array(places));
    });
    ranks.iter().zip(places.as_flattened()).for_each(|(&rank, &place)| order[place as usize] = rank as u16);
}

impl Feature {
    pub fn new(values: Vec<f64>) -> Self {
        let mut rows: Vec<u16> = (0..values.len() as u16).collect();
        rows.sort_by(|&a, &b| values[usize::from(a)].total_cmp(&values[usize::from(b)]));
        let (mut ranks, mut sorted) = (vec![0; rows.len()], Vec::with_capacity(rows.len()));
        for equals in rows.chunk_by(|&a, &b| values[usize::from(a)] == values[usize::from(b)]) {
            let first = sorted.len() as u16;
            for &row in equals {
                ranks[usize::from(row)] = sorted.len() as u16;
                sorted.push((row, first));
            }
        }
        Self { values, ranks, sorted }
    }

    fn value_at(&self, rank: u16) -> f64 {
        self.values[usize::from(self.sorted[usize::from(rank)].0)]
    }

    /// The best midpoint between neighbouring values.
    pub fn best_cut(&self, group: Group, sorter: &mut Sorter) -> Cut {
        let order = sorter.sort(group.rows.iter().map(|&row| self.ranks[usize::from(row)]));
        let (mut left, mut best) = (Mass::default(), 0);
        let (mut row, mut level) = self.sorted[usize::from(order[0])];
        for (place, &rank) in order[1..].iter().enumerate() {
            let next = self.sorted[usize::from(rank)];
            left = left.plus(group.masses[usize::from(row)]);
            best = best.max(group.merit(left, next.1 != level) | (0xFFFF - place as u64));
            (row, level) = next;
        }
        let place = (0xFFFF - (best & 0xFFFF)) as usize;
        let (low, high) = (self.value_at(order[place]), self.value_at(order[place + 1]));
        let middle = low / 2.0 + high / 2.0;
        Cut { merit: best & !0xFFFF, threshold: if middle < high { middle } else { low } }
    }

    /// The cut at `share` of the way from the group's least value to its greatest.
    pub fn cut_at(&self, group: Group, share: f64) -> Cut {
        let ranks = group.rows.iter().map(|&row| self.ranks[usize::from(row)]);
        let (low, high) = ranks.fold((u16::MAX, 0), |(low, high), rank| (low.min(rank), high.max(rank)));
        let (low, high) = (self.value_at(low), self.value_at(high));
        let threshold = low + share * (high - low);
        let left = group.rows.iter().fold(Mass::default(), |left, &row| {
            let (mass, counts) =
                (group.masses[usize::from(row)], f64::from(u8::from(self.values[usize::from(row)] <= threshold)));
            left.plus(Mass { weight: counts * mass.weight, sum: counts * mass.sum })
        });
        Cut { merit: group.merit(left, true), threshold }
    }
}
