//! Grows unpruned regression trees.

use rand::{Rng, RngExt};

use super::{
    cut::{Cut, Feature, Group, Mass, Sorter},
    tree::{Node, Tree},
};
use crate::{
    model::{Learner, Matrix},
    random::{self, Stream},
    stats,
};

pub struct Grower {
    features: Vec<Feature>,
    /// The targets less `centre`, which keeps small differences between large readings exact.
    y: Vec<f64>,
    centre: f64,
    /// What each row weighs in the current tree: a row drawn twice counts twice.
    masses: Vec<Mass>,
    /// The drawn rows, arranged so that each node's are consecutive.
    rows: Vec<u16>,
    sorter: Sorter,
    tree: Tree,
}

/// A draw from 0..count that is the same on 32-bit and 64-bit machines.
fn below(stream: &mut Stream, count: usize) -> usize {
    ((u64::from(stream.next_u32()) * count as u64) >> 32) as usize
}

impl Grower {
    pub fn new(x: &Matrix, y: &[f64]) -> Self {
        let centre = stats::median(y);
        Self {
            features: (0..x.columns()).map(|j| Feature::new(x.column(j))).collect(),
            y: y.iter().map(|v| v - centre).collect(),
            centre,
            masses: vec![Mass::default(); y.len()],
            rows: Vec::new(),
            sorter: Sorter::new(y.len()),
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
        let mut features: Vec<usize> = (0..self.features.len()).collect();
        self.tree.nodes.clear();
        self.tree.nodes.push(self.leaf(total));
        let mut waiting = vec![(0, 0..self.rows.len(), total)];
        while let Some((node, span, total)) = waiting.pop() {
            let group =
                Group { rows: &self.rows[span.clone()], masses: &self.masses, total, least: learner.min_leaf as f64 };
            let first = self.y[usize::from(group.rows[0])];
            if total.weight < 2.0 * group.least || group.rows.iter().all(|&row| self.y[usize::from(row)] == first) {
                continue;
            }
            // Every feature that parts two rows parts them equally well.
            let tried = if group.rows.len() == 2 { 1 } else { learner.features_tried(features.len()) };
            let (mut feature, mut best) = (0, Cut::default());
            for k in 0..features.len() {
                if k >= tried && best.merit > 0 {
                    break;
                }
                let drawn = k + below(&mut stream, features.len() - k);
                features.swap(k, drawn);
                let candidate = &self.features[features[k]];
                let cut = match learner.extra_trees {
                    true => candidate.cut_at(group, stream.random()),
                    false => candidate.best_cut(group, &mut self.sorter),
                };
                if cut.merit > best.merit {
                    (feature, best) = (features[k], cut);
                }
            }
            if best.merit == 0 {
                continue;
            }
            let (middle, left) = self.partition(span.clone(), feature, best.threshold);
            let child = self.tree.nodes.len();
            self.tree.nodes[node] = Node { value: best.threshold, feature: feature as u32, left: child as u32 };
            self.tree.nodes.extend([self.leaf(left), self.leaf(total.less(left))]);
            let children = [(child + 1, middle..span.end, total.less(left)), (child, span.start..middle, left)];
            waiting.extend(children.into_iter().filter(|child| child.1.len() > 1));
        }
        &self.tree
    }

    fn leaf(&self, mass: Mass) -> Node {
        Node { value: self.centre + mass.sum / mass.weight, ..Node::default() }
    }

    fn draw_rows(&mut self, every_row: bool, stream: &mut Stream) -> Mass {
        let count = self.y.len();
        self.masses.fill(Mass::default());
        for i in 0..count {
            let row = if every_row { i } else { below(stream, count) };
            self.masses[row] = self.masses[row].plus(Mass { weight: 1.0, sum: self.y[row] });
        }
        self.rows.resize(count, 0);
        let (mut drawn, mut total) = (0, Mass::default());
        for (row, &mass) in self.masses.iter().enumerate() {
            self.rows[drawn] = row as u16;
            drawn += usize::from(mass.weight > 0.0);
            total = total.plus(mass);
        }
        self.rows.truncate(drawn);
        total
    }

    /// Moves the rows that go left to the front of the span. Returns where they end, and their mass.
    fn partition(&mut self, span: std::ops::Range<usize>, feature: usize, threshold: f64) -> (usize, Mass) {
        let (values, rows) = (&self.features[feature].values, &mut self.rows[span.clone()]);
        let mut count = 0;
        for i in 0..rows.len() {
            let goes_left = values[usize::from(rows[i])] <= threshold;
            rows.swap(i, count);
            count += usize::from(goes_left);
        }
        let left = rows[..count].iter().fold(Mass::default(), |left, &row| left.plus(self.masses[usize::from(row)]));
        (span.start + count, left)
    }
}
