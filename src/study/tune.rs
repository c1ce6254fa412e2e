//! Joins a search to a model: what a point means, how it is scored, and the loop between them.

use serde::{Deserialize, Serialize};

use super::{Fitness, Pool, Progress, Range, Recipe, Stage, StudyError, expect};
use crate::evaluate::folds::forward_folds;
use crate::model::{Folds, Learner, LearnerKind, Matrix, Parameter, Validator};
use crate::search::{Candidate, Run, Search, Searched};

/// Everything that a worker needs to score the points of one search.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Problem {
    Learner { space: Space, x: Matrix, y: Vec<f64>, folds: Folds, seed: u64 },
    Expect(expect::Fitness),
}

/// A learner and the ranges of its tuned parameters, one for each coordinate of a point.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Space {
    pub learner: Learner,
    pub ranges: Vec<Range>,
}

impl Space {
    /// A recipe's space. A forest cannot draw more features than there are, so mtry is capped.
    pub fn new(recipe: &Recipe, features: usize) -> Space {
        let mut ranges = recipe.tuned_ranges();
        for range in ranges.iter_mut().filter(|range| range.parameter == Parameter::Mtry) {
            (range.low, range.high) = (range.low.min(features as f64), range.high.min(features as f64));
        }
        Space { learner: recipe.learner, ranges }
    }

    pub fn learner_at(&self, point: &[f64]) -> Learner {
        self.ranges
            .iter()
            .zip(point)
            .fold(self.learner, |learner, (range, &z)| learner.with(range.parameter, range.at(z)))
    }
}

/// A problem with the caches that make scoring it fast.
pub enum Scorer {
    Learner(Space, Box<Validator>),
    Expect(expect::Fitness),
}

impl Scorer {
    pub fn new(problem: Problem) -> Scorer {
        match problem {
            Problem::Learner { space, x, y, folds, seed } => {
                Scorer::Learner(space, Box::new(Validator::new(x, y, folds, seed)))
            }
            Problem::Expect(fitness) => Scorer::Expect(fitness),
        }
    }

    pub fn score(&mut self, candidate: &Candidate) -> f64 {
        match self {
            Scorer::Learner(space, validator) => {
                validator.score(&space.learner_at(&candidate.point), candidate.to_beat)
            }
            Scorer::Expect(fitness) => fitness.score(&candidate.point),
        }
    }
}

/// One parameter as a search left it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuned {
    pub range: Range,
    pub value: f64,
    /// Whether it lies in the outer hundredth of its range, so that a wider one might do better.
    pub at_bound: bool,
}

/// How a model was tuned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    pub search: Search,
    pub searched: Searched,
    pub parameters: Vec<Tuned>,
}

/// Runs a search to its end on the pool.
pub async fn search(
    problem: Problem,
    dimensions: usize,
    settings: &Search,
    seed: u64,
    pool: &mut dyn Pool,
) -> Result<Searched, StudyError> {
    let (mut run, total) = (Run::new(settings, dimensions, seed), settings.planned_evaluations(dimensions));
    pool.open(problem);
    while let Some(batch) = run.ask() {
        let scores = pool.score(&batch).await;
        run.tell(batch, &scores);
        let done = run.evaluations();
        pool.report(Progress { stage: Stage::Searching, done, total: total.max(done), best: run.best_score() });
    }
    run.finish().ok_or(StudyError::FitFailed)
}

/// The recipe's learner, tuned on scaled rows in time order. One with no search or no parameter comes back as it is.
pub async fn tune(
    recipe: &Recipe,
    x: Matrix,
    y: Vec<f64>,
    seed: u64,
    pool: &mut dyn Pool,
) -> Result<(Learner, Option<Tuning>), StudyError> {
    let space = Space::new(recipe, x.columns());
    let Some(mut settings) = recipe.search.clone().filter(|_| !space.ranges.is_empty()) else {
        return Ok((recipe.learner, None));
    };
    // A grid finer than an integer range would score each value several times.
    for (values, range) in settings.grid.iter_mut().zip(&space.ranges).filter(|(_, r)| r.parameter.is_integer()) {
        *values = (*values).min((range.high - range.low) as usize + 1);
    }
    let folds = match recipe.fitness {
        Fitness::OutOfBag if recipe.learner.kind == LearnerKind::Forest => Folds::OutOfBag,
        _ => Folds::Forward(forward_folds(y.len())),
    };
    let problem = Problem::Learner { space: space.clone(), x, y, folds, seed };
    let searched = search(problem, space.ranges.len(), &settings, seed, pool).await?;
    let tuned = |(&range, &z): (&Range, &f64)| {
        let value = range.at(z);
        let at_bound = range.low < range.high && (value <= range.at(-0.98) || value >= range.at(0.98));
        Tuned { range, value, at_bound }
    };
    let parameters = space.ranges.iter().zip(&searched.best).map(tuned).collect();
    Ok((space.learner_at(&searched.best), Some(Tuning { search: settings, searched, parameters })))
}
