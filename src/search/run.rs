//! The one driver of every optimiser: it owns the budget, the best point, the curve and the reason for stopping.

use serde::{Deserialize, Serialize};

use super::moves::Moves;
use super::{Algorithm, Candidate, Optimizer, Point, Scored, Search, Swarm, aco, bas, genetic, gwo, pso, sampling};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    Iterations,
    Budget,
    GoodEnough,
}

/// What a finished search found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Searched {
    pub best: Point,
    pub score: f64,
    pub evaluations: usize,
    /// The best score against the evaluations made, at each improvement and at the end.
    pub curve: Vec<(usize, f64)>,
    pub stop: Stop,
}

pub struct Run {
    optimizer: Box<dyn Optimizer>,
    budget: usize,
    good_enough: f64,
    best: Option<Scored>,
    evaluations: usize,
    curve: Vec<(usize, f64)>,
    stop: Option<Stop>,
}

impl Run {
    pub fn new(search: &Search, dimensions: usize, seed: u64) -> Run {
        Run {
            optimizer: optimizer(search, dimensions, seed),
            budget: search.budget.unwrap_or(usize::MAX),
            good_enough: search.good_enough.unwrap_or(f64::NEG_INFINITY),
            best: None,
            evaluations: 0,
            curve: vec![],
            stop: None,
        }
    }

    /// The next batch to score, or `None` once the search has stopped. Each batch must be told before the next.
    pub fn ask(&mut self) -> Option<Vec<Candidate>> {
        if self.stop.is_some() {
            return None;
        }
        let mut batch = self.optimizer.ask();
        batch.truncate(self.budget - self.evaluations);
        if batch.is_empty() {
            self.stop = Some(Stop::Iterations);
            return None;
        }
        Some(batch)
    }

    /// Takes the batch back with a score for each point. A score that is not finite counts as a failure.
    pub fn tell(&mut self, batch: Vec<Candidate>, scores: &[f64]) {
        assert_eq!(batch.len(), scores.len(), "each candidate needs one score");
        let pair = |(candidate, &score): (Candidate, &f64)| Scored {
            point: candidate.point,
            score: if score.is_finite() { score } else { f64::INFINITY },
        };
        let scored: Vec<Scored> = batch.into_iter().zip(scores).map(pair).collect();
        for point in &scored {
            self.evaluations += 1;
            if point.score < self.best_score().unwrap_or(f64::INFINITY) {
                self.curve.push((self.evaluations, point.score));
                self.best = Some(point.clone());
            }
        }
        if self.best_score().is_some_and(|best| best < self.good_enough) {
            self.stop = Some(Stop::GoodEnough);
        } else if self.evaluations >= self.budget {
            self.stop = Some(Stop::Budget);
        } else {
            self.optimizer.tell(scored);
        }
    }

    /// Asks, scores and tells one batch. Returns whether there was one.
    pub fn step(&mut self, objective: impl FnMut(&Candidate) -> f64) -> bool {
        let Some(batch) = self.ask() else { return false };
        let scores: Vec<f64> = batch.iter().map(objective).collect();
        self.tell(batch, &scores);
        true
    }

    pub fn evaluations(&self) -> usize {
        self.evaluations
    }

    pub fn best_score(&self) -> Option<f64> {
        self.best.as_ref().map(|best| best.score)
    }

    pub fn swarm(&self) -> Swarm {
        self.optimizer.swarm()
    }

    /// The result of a stopped search, or `None` if every point failed.
    pub fn finish(mut self) -> Option<Searched> {
        let Scored { point: best, score } = self.best?;
        self.curve.push((self.evaluations, score));
        self.curve.dedup();
        Some(Searched { best, score, evaluations: self.evaluations, curve: self.curve, stop: self.stop? })
    }
}

fn optimizer(search: &Search, dimensions: usize, seed: u64) -> Box<dyn Optimizer> {
    let moves = Moves::new(search, dimensions, seed);
    let total = search.planned_evaluations(dimensions);
    match search.algorithm {
        Algorithm::Aco => Box::new(aco::Colony::new(moves, true)),
        Algorithm::AcoPlain => Box::new(aco::Colony::new(moves, false)),
        Algorithm::Gwo => Box::new(gwo::Pack::new(moves, gwo::Variant::Standard)),
        Algorithm::Igwo => Box::new(gwo::Pack::new(moves, gwo::Variant::Improved)),
        Algorithm::Mgwo => Box::new(gwo::Pack::new(moves, gwo::Variant::MultiStrategy)),
        Algorithm::Hgwo => Box::new(gwo::Pack::new(moves, gwo::Variant::Hybrid)),
        Algorithm::Pso => Box::new(pso::Particles::new(moves, pso::Variant::Standard)),
        Algorithm::PsoConstriction => Box::new(pso::Particles::new(moves, pso::Variant::Constriction)),
        Algorithm::CauchyPso => Box::new(pso::Particles::new(moves, pso::Variant::Cauchy)),
        Algorithm::CauchyPsoLiteral => Box::new(pso::Particles::new(moves, pso::Variant::CauchyLiteral)),
        Algorithm::Bas => Box::new(bas::Beetle::new(moves, true)),
        Algorithm::BasPlain => Box::new(bas::Beetle::new(moves, false)),
        Algorithm::Genetic => Box::new(genetic::Genetic::new(moves)),
        Algorithm::Grid => Box::new(sampling::Sampler::new(moves, Some(search.grid_axes(dimensions)), total)),
        Algorithm::Random => Box::new(sampling::Sampler::new(moves, None, total)),
    }
}
