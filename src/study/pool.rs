//! Who scores a search's candidates: one thread, several, or a page's workers.

use std::pin::Pin;

use serde::{Deserialize, Serialize};

use super::tune::{Problem, Scorer};
use crate::search::Candidate;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    Searching,
    Testing,
    Refitting,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub stage: Stage,
    /// Evaluations while searching. A study may search more than once; each search counts from zero.
    pub done: usize,
    pub total: usize,
    /// The search's best score so far.
    pub best: Option<f64>,
}

impl Progress {
    pub fn at(stage: Stage, done: usize, total: usize) -> Progress {
        Progress { stage, done, total, best: None }
    }
}

/// A score depends only on the problem and the candidate, so any pool gives the same study.
pub trait Pool {
    /// Starts a search: later batches belong to this problem.
    fn open(&mut self, problem: Problem);
    /// One score for each candidate, in order.
    fn score<'a>(&'a mut self, batch: &'a [Candidate]) -> Pin<Box<dyn Future<Output = Vec<f64>> + 'a>>;
    /// Called after every batch, which may be thousands of times a second.
    fn report(&mut self, _progress: Progress) {}
}

/// Scores on the calling thread.
#[derive(Default)]
pub struct Solo(Option<Scorer>);

impl Pool for Solo {
    fn open(&mut self, problem: Problem) {
        self.0 = Some(Scorer::new(problem));
    }

    fn score<'a>(&'a mut self, batch: &'a [Candidate]) -> Pin<Box<dyn Future<Output = Vec<f64>> + 'a>> {
        let scorer = self.0.as_mut().expect("a problem is opened before it is scored");
        Box::pin(std::future::ready(batch.iter().map(|candidate| scorer.score(candidate)).collect()))
    }
}
