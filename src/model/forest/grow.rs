//! Grows unpruned regression trees by least squared error.
//!
//! Each feature is ranked once. A node then orders its rows by setting one bit per rank and reading the bits back,
//! which needs no comparisons.

use rand::{Rng, RngExt};

use super::tree::{Node, Tree};
use crate::{
    model::{Learner, Matrix},
    random::{self, Stream},
    stats,
};

struct Feature {
    /// Each row's place in the feature's order; ties go by row.
    ranks: Vec<u32>,
    /// The value and the row at each place.
    sorted: Vec<(f64, u32)>,
}

/// The total weight of some rows, and their weighted sum of targets.
#[derive(Clone, Copy, Default)]
struct Mass {
    weight: f64,
    sum: f64,
}

impl Mass {
    fn add(&mut self, other: Self) {
        self.weight += other.weight;
        self.sum += other.sum;
    }

    fn less(self, other: Self) -> Self {
        Self { weight: self.weight - other.weight, sum: self.sum - other.sum }
    }

    /// The fall in squared error from splitting `left` off, times the total weight.
    fn gain(self, left: Self) -> f64 {
        let contrast = left.sum * self.weight - self.sum * left.weight;
        contrast * contrast / (left.weight * (self.weight - left.weight))
    }
}

#[derive(Clone, Copy, Default)]
struct Split {
    gain: f64,
    feature: u32,
    threshold: f64,
    left: Mass,
}

pub struct Grower {
    features: Vec<Feature>,
    /// The targets less `centre`, which keeps small differences between large readings exact.
    y: Vec<f64>,
    centre: f64,
    /// What each row weighs in the current tree.
    masses: Vec<Mass>,
    rows: Vec<u32>,
    order: Vec<u32>,
    bits: Vec<u64>,
    tree: Tree,
}

/// A draw from 0..count that is the same on 32-bit and 64-bit machines.
fn below(stream: &mut Stream, count: usize) -> usize {
    ((u64::from(stream.next_u32()) * count as u64) >> 32) as usize
}

impl Grower {
    pub fn new(x: &Matrix, y: &[f64]) -> Self {
        let rank = |j| {
            let mut sorted: Vec<(f64, u32)> = x.column(j).into_iter().zip(0..y.len() as u32).collect();
            sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
            let mut ranks = vec![0; y.len()];
            sorted.iter().zip(0..).for_each(|(&(_, row), place)| ranks[row as usize] = place);
            Feature { ranks, sorted }
        };
        let centre = stats::median(y);
        Self {
            features: (0..x.columns()).map(rank).collect(),
            y: y.iter().map(|v| v - centre).collect(),
            centre,
            masses: vec![Mass::default(); y.len()],
            rows: Vec::new(),
            order: Vec::new(),
            bits: vec![0; y.len().div_ceil(64)],
            tree: Tree::default(),
        }
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// Whether the latest tree learnt from this row.
    pub fn drew(&self, row: usize) -> bool {
        self.masses[row].weight > 0.0
    }

    pub fn grow(&mut self, learner: &Learner, seed: u64, index: usize) -> &Tree {
        let mut stream = random::stream(seed, index as u64);
        let total = self.draw_rows(learner.extra_trees, &mut stream);
        let mut features: Vec<u32> = (0..self.features.len() as u32).collect();
        self.tree.nodes.clear();
        self.tree.nodes.push(Node::default());
        let mut waiting = vec![(0, 0..self.rows.len(), total)];
        while let Some((node, span, mass)) = waiting.pop() {
            let Some(split) = self.best_split(learner, span.clone(), mass, &mut features, &mut stream) else {
                self.tree.nodes[node].value = self.centre + mass.sum / mass.weight;
                continue;
            };
            let middle = span.start + self.partition(span.clone(), &split);
            let left = self.tree.nodes.len();
            self.tree.nodes[node] = Node { value: split.threshold, feature: split.feature, left: left as u32 };
            self.tree.nodes.extend([Node::default(); 2]);
            waiting
                .extend([(left + 1, middle..span.end, mass.less(split.left)), (left, span.start..middle, split.left)]);
        }
        &self.tree
    }

    fn draw_rows(&mut self, every_row: bool, stream: &mut Stream) -> Mass {
        let count = self.y.len();
        self.masses.fill(Mass::default());
        for i in 0..count {
            let row = if every_row { i } else { below(stream, count) };
            self.masses[row].add(Mass { weight: 1.0, sum: self.y[row] });
        }
        self.rows.clear();
        self.rows.extend((0..count as u32).filter(|&row| self.masses[row as usize].weight > 0.0));
        let mut total = Mass::default();
        self.masses.iter().for_each(|&mass| total.add(mass));
        total
    }

    fn best_split(
        &mut self,
        learner: &Learner,
        span: std::ops::Range<usize>,
        mass: Mass,
        features: &mut [u32],
        stream: &mut Stream,
    ) -> Option<Split> {
        let rows = &self.rows[span.clone()];
        let (first, least) = (self.y[rows[0] as usize], learner.min_leaf as f64);
        if mass.weight < 2.0 * least || rows.iter().all(|&row| self.y[row as usize] == first) {
            return None;
        }
        let tried = learner.features_tried(features.len());
        let mut best: Option<Split> = None;
        for k in 0..features.len() {
            if k >= tried && best.is_some() {
                break;
            }
            features.swap(k, k + below(stream, features.len() - k));
            let split = if learner.extra_trees {
                self.random_cut(features[k], span.clone(), mass, least, stream)
            } else {
                self.best_cut(features[k], span.clone(), mass, least)
            };
            if split.gain > best.map_or(-1.0, |best| best.gain) {
                best = Some(split);
            }
        }
        best
    }

    fn best_cut(&mut self, feature: u32, span: std::ops::Range<usize>, mass: Mass, least: f64) -> Split {
        let Feature { ranks, sorted } = &self.features[feature as usize];
        let ranks = self.rows[span].iter().map(|&row| ranks[row as usize]);
        self.order.clear();
        if ranks.len() * 4 < self.bits.len() {
            self.order.extend(ranks);
            self.order.sort_unstable();
        } else {
            ranks.for_each(|rank| self.bits[rank as usize / 64] |= 1 << (rank % 64));
            for (word, base) in self.bits.iter_mut().zip((0..).step_by(64)) {
                while *word != 0 {
                    self.order.push(base + word.trailing_zeros());
                    *word &= *word - 1;
                }
            }
        }
        let mut best = Split { gain: -1.0, feature, ..Split::default() };
        let mut left = Mass::default();
        for pair in self.order.windows(2) {
            let ((value, row), (next, _)) = (sorted[pair[0] as usize], sorted[pair[1] as usize]);
            left.add(self.masses[row as usize]);
            let gain = mass.gain(left);
            if gain > best.gain && next > value && left.weight >= least && mass.weight - left.weight >= least {
                let middle = value / 2.0 + next / 2.0;
                best = Split { gain, feature, threshold: if middle < next { middle } else { value }, left };
            }
        }
        best
    }

    fn random_cut(
        &self,
        feature: u32,
        span: std::ops::Range<usize>,
        mass: Mass,
        least: f64,
        stream: &mut Stream,
    ) -> Split {
        let Feature { ranks, sorted } = &self.features[feature as usize];
        let rows = &self.rows[span];
        let value = |&row: &u32| sorted[ranks[row as usize] as usize].0;
        let (low, high) = rows.iter().map(value).fold((f64::MAX, f64::MIN), |(low, high), v| (low.min(v), high.max(v)));
        let threshold = low + stream.random::<f64>() * (high - low);
        let mut left = Mass::default();
        rows.iter().filter(|row| value(row) <= threshold).for_each(|&row| left.add(self.masses[row as usize]));
        let gain = if left.weight >= least && mass.weight - left.weight >= least { mass.gain(left) } else { -1.0 };
        Split { gain, feature, threshold, left }
    }

    /// Moves the rows that go left to the front, and counts them.
    fn partition(&mut self, span: std::ops::Range<usize>, split: &Split) -> usize {
        let Feature { ranks, sorted } = &self.features[split.feature as usize];
        let rows = &mut self.rows[span];
        let mut count = 0;
        for i in 0..rows.len() {
            let goes_left = sorted[ranks[rows[i] as usize] as usize].0 <= split.threshold;
            rows.swap(i, count);
            count += usize::from(goes_left);
        }
        count
    }
}
