//! Scores candidates on one table, keeping whatever work the next candidate can reuse.

use std::{collections::VecDeque, ops::Range};

use serde::{Deserialize, Serialize};

use super::{FitError, Learner, LearnerKind, Matrix, fitted::check_rows, forest::Prefixes, lssvm, svr};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Folds {
    /// Each (a, b) fits rows [0, a) and predicts rows [a, b).
    Forward(Vec<(usize, usize)>),
    /// Each row is predicted by the trees that did not draw it. Only a bootstrapped forest has such a score.
    OutOfBag,
    /// The training error, which rewards memorising.
    InSample,
}

impl Folds {
    /// For each fit, how many leading rows it learns from and which rows it predicts.
    pub(super) fn blocks(&self, rows: usize) -> Vec<(usize, Range<usize>)> {
        match self {
            Self::Forward(folds) => folds.iter().map(|&(a, b)| (a, a..b)).collect(),
            Self::OutOfBag | Self::InSample => vec![(rows, 0..rows)],
        }
    }
}

pub struct Validator {
    x: Matrix,
    y: Vec<f64>,
    folds: Folds,
    seed: u64,
    /// Empty when the table or its folds cannot be used.
    blocks: Vec<(usize, Range<usize>)>,
    svr: Option<Result<svr::Session, FitError>>,
    forests: Option<Prefixes>,
    /// The latest learners, each with its score and the score it had to beat. Swarms pile up on the corners of a box.
    recent: VecDeque<(Learner, f64, f64)>,
}

const REMEMBERED: usize = 32;

impl Validator {
    pub fn new(x: Matrix, y: Vec<f64>, folds: Folds, seed: u64) -> Self {
        let mut blocks = folds.blocks(y.len());
        let fits =
            |(rows, predicted): &(usize, Range<usize>)| (1..=predicted.end).contains(rows) && predicted.end <= y.len();
        if check_rows(&x, &y).is_err() || !blocks.iter().all(fits) {
            blocks.clear();
        }
        Self { x, y, folds, seed, blocks, svr: None, forests: None, recent: VecDeque::new() }
    }

    /// The pooled mean squared error, or infinity if a fit fails.
    ///
    /// Once the score is sure to exceed `to_beat`, any value above `to_beat` may come back. Otherwise the score
    /// depends on the learner and the seed alone, never on what was scored before.
    pub fn score(&mut self, learner: &Learner, to_beat: f64) -> f64 {
        let answers =
            |&&(known, score, bar): &&(Learner, f64, f64)| known == *learner && (score <= bar || score > to_beat);
        if let Some(&(_, score, _)) = self.recent.iter().find(answers) {
            return score;
        }
        let score = self.pooled_error(learner, to_beat).ok().filter(|score| score.is_finite()).unwrap_or(f64::INFINITY);
        self.recent.truncate(REMEMBERED - 1);
        self.recent.push_front((*learner, score, to_beat));
        score
    }

    fn pooled_error(&mut self, learner: &Learner, to_beat: f64) -> Result<f64, FitError> {
        let Self { x, y, folds, seed, blocks, .. } = self;
        let most_rows = blocks.iter().map(|block| block.0).max().ok_or(FitError::Shape)?;
        learner.check_for(y.len())?;
        if learner.kind == LearnerKind::Forest {
            return Ok(self.forests.get_or_insert_with(|| Prefixes::new(x, y, folds)).score(learner, x, y, *seed));
        }
        if *folds == Folds::OutOfBag {
            return Err(FitError::Shape);
        }
        let count = blocks.iter().map(|block| block.1.len()).sum::<usize>() as f64;
        let pool = |squared_error: &mut dyn FnMut(usize, Range<usize>) -> Result<f64, FitError>| {
            let mut squares = 0.0;
            for (rows, predicted) in blocks.iter().cloned() {
                squares += squared_error(rows, predicted)?;
                if squares / count > to_beat {
                    break;
                }
            }
            Ok(squares / count)
        };
        let squares = |predictions: Vec<f64>, first: usize| {
            predictions.iter().zip(&y[first..]).map(|(p, y)| (p - y) * (p - y)).sum::<f64>()
        };
        match learner.kind {
            LearnerKind::Svr => {
                let session = self.svr.get_or_insert_with(|| svr::Session::for_search(x, y, most_rows));
                let session = session.as_mut().map_err(|error| *error)?;
                session.start(learner)?;
                pool(&mut |rows, predicted| Ok(session.squared_error(rows, predicted)))
            }
            LearnerKind::Lssvm => {
                let system = lssvm::System::new(learner, x, &y[..most_rows])?;
                pool(&mut |rows, predicted| {
                    Ok(squares(system.fit(x, rows).predict(predicted.clone().map(|i| x.row(i))), predicted.start))
                })
            }
            _ => pool(&mut |rows, predicted| {
                let model = learner.fit(&x.select(0..rows), &y[..rows], *seed)?;
                let inputs = x.select(predicted.clone());
                let in_sample = *folds == Folds::InSample;
                Ok(squares(
                    if in_sample { model.predict_training(&inputs) } else { model.predict(&inputs) },
                    predicted.start,
                ))
            }),
        }
    }
}
