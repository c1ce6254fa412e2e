//! The two searches that learn nothing from their scores: a grid, and random points as the control.

use super::moves::Moves;
use super::{Candidate, Optimizer, Point, Scored, Swarm, best_of, leader_of, points_of};

pub struct Sampler {
    moves: Moves,
    /// The grid's values along each axis; random search has none.
    axes: Option<Vec<usize>>,
    total: usize,
    asked: usize,
    latest: Vec<Scored>,
    best: Option<Scored>,
}

impl Sampler {
    pub fn new(moves: Moves, axes: Option<Vec<usize>>, total: usize) -> Sampler {
        Sampler { moves, axes, total, asked: 0, latest: vec![], best: None }
    }

    fn sample(&mut self, mut index: usize) -> Point {
        let Some(axes) = &self.axes else { return self.moves.anywhere() };
        self.moves.point(|_, axis| {
            let (place, values) = (index % axes[axis], axes[axis]);
            index /= values;
            if values > 1 { 2.0 * place as f64 / (values - 1) as f64 - 1.0 } else { 0.0 }
        })
    }
}

impl Optimizer for Sampler {
    fn ask(&mut self) -> Vec<Candidate> {
        let batch = self.asked..self.total.min(self.asked + self.moves.population);
        self.asked = batch.end;
        let to_beat = self.best.as_ref().map_or(f64::INFINITY, |best| best.score);
        batch.map(|index| Candidate { point: self.sample(index), to_beat }).collect()
    }

    fn tell(&mut self, scored: Vec<Scored>) {
        let found = &scored[best_of(&scored)];
        if self.best.as_ref().is_none_or(|best| found.score < best.score) {
            self.best = Some(found.clone());
        }
        self.latest = scored;
    }

    fn swarm(&self) -> Swarm {
        Swarm { positions: points_of(&self.latest), leaders: leader_of(self.best.as_slice()) }
    }
}
