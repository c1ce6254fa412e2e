//! Scores forests of every size from one growing forest.

use super::grow::Grower;
use crate::model::{Folds, Learner, Matrix};

pub struct Prefixes {
    /// One grower per fold, with the rows that it predicts.
    folds: Vec<(Grower, std::ops::Range<usize>)>,
    out_of_bag: bool,
    series: Vec<Series>,
}

/// The forests that differ only in their number of trees.
struct Series {
    learner: Learner,
    /// For each predicted row, the sum and the number of its trees' predictions.
    votes: Vec<(f64, f64)>,
    /// The score of the first tree, the first two, and so on.
    scores: Vec<f64>,
}

impl Prefixes {
    pub fn new(x: &Matrix, y: &[f64], folds: &Folds) -> Self {
        let grower = |(rows, predicted)| (Grower::new(&x.select(0..rows), &y[..rows]), predicted);
        let out_of_bag = *folds == Folds::OutOfBag;
        Self { folds: folds.blocks(y.len()).into_iter().map(grower).collect(), out_of_bag, series: Vec::new() }
    }

    pub fn score(&mut self, learner: &Learner, x: &Matrix, y: &[f64], seed: u64) -> f64 {
        let key = Learner { trees: 1, mtry: Some(learner.features_tried(x.columns())), ..*learner };
        let place = self.series.iter().position(|series| series.learner == key).unwrap_or_else(|| {
            let predicted = self.folds.iter().map(|(_, rows)| rows.len()).sum();
            self.series.push(Series { learner: key, votes: vec![(0.0, 0.0); predicted], scores: Vec::new() });
            self.series.len() - 1
        });
        let Series { votes, scores, .. } = &mut self.series[place];
        for index in scores.len()..learner.trees {
            let (mut votes, mut squares, mut counted) = (votes.iter_mut(), 0.0, 0.0);
            for (grower, rows) in &mut self.folds {
                grower.grow(learner, seed, index);
                for (row, (sum, count)) in rows.clone().zip(&mut votes) {
                    if !(self.out_of_bag && grower.drew(row)) {
                        *sum += grower.tree().predict(x.row(row));
                        *count += 1.0;
                    }
                    if *count > 0.0 {
                        let error = *sum / *count - y[row];
                        squares += error * error;
                        counted += 1.0;
                    }
                }
            }
            scores.push(squares / counted);
        }
        scores[learner.trees - 1]
    }
}
