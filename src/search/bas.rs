//! Beetle antennae search (Jiang and Li 2017), and the improved step of Zhang, Liu, Liang, Xu, Huang and Chen.
//!
//! One beetle smells both ends of a random direction and steps towards the better. Steps are shares of the box's
//! width and have no floor. The improved decay, which shrinks the step faster after a gain, is our reconstruction.

use super::moves::Moves;
use super::{Candidate, Optimizer, Point, Scored, Swarm};

const DECAY: f64 = 0.95;

pub struct Beetle {
    moves: Moves,
    /// How much a gain hastens the decay; zero in plain BAS.
    haste: f64,
    position: Point,
    direction: Point,
    antennae: Vec<Point>,
    step: f64,
    best: Option<Scored>,
    gained: bool,
    /// Set between smelling and stepping.
    smelled: bool,
}

impl Beetle {
    pub fn new(mut moves: Moves, improved: bool) -> Beetle {
        let position = moves.anywhere();
        let haste = if improved { 0.1 * moves.uniform(0.0, 2.0) } else { 0.0 };
        let (direction, antennae) = (vec![], vec![]);
        Beetle { moves, haste, position, direction, antennae, step: 1.0, best: None, gained: false, smelled: false }
    }

    fn ahead(&mut self, distance: f64) -> Point {
        self.moves.point(|_, axis| self.position[axis] + distance * self.direction[axis])
    }
}

impl Optimizer for Beetle {
    fn ask(&mut self) -> Vec<Candidate> {
        let to_beat = self.best.as_ref().map_or(f64::INFINITY, |best| best.score);
        if self.best.is_none() || self.smelled {
            return vec![Candidate { point: self.position.clone(), to_beat }];
        }
        if !self.moves.begin_iteration() {
            return vec![];
        }
        self.direction = self.moves.direction();
        self.antennae = [1.0, -1.0].map(|side| self.ahead(side * self.step / DECAY)).into();
        self.antennae.iter().cloned().map(Candidate::exact).collect()
    }

    fn tell(&mut self, scored: Vec<Scored>) {
        let started = self.best.is_some();
        for point in &scored {
            if self.best.as_ref().is_none_or(|best| point.score < best.score) {
                self.best = Some(point.clone());
                self.gained = started;
            }
        }
        if let [left, right] = scored.as_slice() {
            let towards = f64::from(i8::from(left.score < right.score) - i8::from(left.score > right.score));
            self.position = self.ahead(2.0 * self.step * towards);
            self.smelled = true;
        } else if self.smelled {
            self.step *= DECAY - if self.gained { self.haste * self.moves.progress() } else { 0.0 };
            (self.gained, self.smelled) = (false, false);
        }
    }

    fn swarm(&self) -> Swarm {
        Swarm {
            positions: std::iter::once(&self.position).chain(&self.antennae).cloned().collect(),
            leaders: self.best.iter().map(|best| best.point.clone()).collect(),
        }
    }
}
