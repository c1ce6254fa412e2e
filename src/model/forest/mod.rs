//! Random forests (Breiman, 2001) and extremely randomised trees (Geurts, Ernst and Wehenkel, 2006).
//!
//! Tree k is seeded from (seed, k), so a smaller forest is a prefix of a larger one.

mod cut;
mod grow;
mod prefixes;
mod tree;

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::{Learner, LearnerKind, Matrix, fitted::check_rows};
use grow::Grower;
pub(super) use prefixes::Prefixes;
use tree::Tree;

/// A forest is stored as the rows and seed that grow it, which take a hundredth of the room of its trees.
/// The trees grow at the first prediction.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Forest {
    learner: Learner,
    x: Matrix,
    y: Vec<f64>,
    seed: u64,
    #[serde(skip)]
    trees: OnceLock<Vec<Tree>>,
}

impl PartialEq for Forest {
    fn eq(&self, other: &Self) -> bool {
        (&self.learner, &self.x, &self.y, self.seed) == (&other.learner, &other.x, &other.y, other.seed)
    }
}

/// A forest with more nodes than about this regrows its trees at each prediction instead of keeping them.
const MOST_KEPT_NODES: usize = 8_000_000;

impl Forest {
    pub fn new(learner: &Learner, x: &Matrix, y: &[f64], seed: u64) -> Self {
        Self { learner: *learner, x: x.clone(), y: y.to_vec(), seed, trees: OnceLock::new() }
    }

    fn grow(&self) -> impl Iterator<Item = Tree> {
        let mut grower = Grower::new(&self.x, &self.y);
        (0..self.learner.trees).map(move |k| grower.grow(&self.learner, self.seed, k).clone())
    }

    pub fn predict(&self, x: &Matrix) -> Vec<f64> {
        let mut sums = vec![0.0; x.rows()];
        let mut add = |tree: &Tree| sums.iter_mut().zip(x.iter()).for_each(|(sum, row)| *sum += tree.predict(row));
        if self.learner.trees * 2 * self.y.len() / self.learner.min_leaf > MOST_KEPT_NODES {
            self.grow().for_each(|tree| add(&tree));
        } else {
            self.trees.get_or_init(|| self.grow().collect()).iter().for_each(add);
        }
        sums.iter().map(|sum| sum / self.learner.trees as f64).collect()
    }

    pub fn is_whole(&self, columns: usize) -> bool {
        self.learner.kind == LearnerKind::Forest
            && self.learner.check_for(self.y.len()).is_ok()
            && check_rows(&self.x, &self.y).is_ok()
            && self.x.columns() == columns
    }
}
