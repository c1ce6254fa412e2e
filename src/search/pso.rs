//! Particle swarm optimisation, and Xu and Cai's Cauchy variant.
//!
//! A particle's velocity keeps a share `w` of itself and is pulled towards the particle's own best point and the
//! swarm's; the particle then moves by a share `h` of it. The Cauchy variant takes `w` from the Cauchy density and
//! `h` from its distribution function. That `h` scales the velocity is our reconstruction.

use std::f64::consts::PI;

use super::moves::Moves;
use super::{Candidate, Optimizer, Point, Scored, Swarm, best_of, keep_better, leader_of, points_of};

const TOP_SPEED: f64 = 0.4;

#[derive(Clone, Copy)]
pub enum Variant {
    Standard,
    /// Clerc and Kennedy's coefficients.
    Constriction,
    /// The run is mapped onto x in [1, 2], so that inertia falls from 0.955 to 0.382.
    Cauchy,
    /// x is the iteration number, as the paper has it: almost no inertia after the first ten.
    CauchyLiteral,
}

pub struct Particles {
    moves: Moves,
    variant: Variant,
    positions: Vec<Point>,
    velocities: Vec<Point>,
    own_best: Vec<Scored>,
}

impl Particles {
    pub fn new(mut moves: Moves, variant: Variant) -> Particles {
        let speed = |moves: &mut Moves, _| moves.uniform(-TOP_SPEED, TOP_SPEED);
        let velocities = (0..moves.population).map(|_| moves.point(speed)).collect();
        Particles { moves, variant, positions: vec![], velocities, own_best: vec![] }
    }

    /// Inertia, pull and the share of the velocity travelled.
    fn coefficients(&self) -> (f64, f64, f64) {
        let cauchy = |x: f64| (6.0 / (PI * (1.0 + x * x)), 2.0, 0.5 + libm::atan(x) / PI);
        let (k, last) = (self.moves.iteration as f64, self.moves.iterations as f64);
        match self.variant {
            Variant::Standard => (0.8, 2.0, 1.0),
            Variant::Constriction => (0.7298, 1.49618, 1.0),
            Variant::Cauchy => cauchy(1.0 + (k - 1.0) / (last - 1.0).max(1.0)),
            Variant::CauchyLiteral => cauchy(k),
        }
    }
}

impl Optimizer for Particles {
    fn ask(&mut self) -> Vec<Candidate> {
        if self.own_best.is_empty() {
            return self.moves.first_population();
        }
        if !self.moves.begin_iteration() {
            return vec![];
        }
        let (inertia, pull, share) = self.coefficients();
        let swarm_best = &self.own_best[best_of(&self.own_best)].point;
        let fly = |((position, velocity), own): ((&mut Point, &mut Point), &Scored)| {
            *position = self.moves.point(|moves, axis| {
                let z = position[axis];
                let to_own = pull * moves.uniform(0.0, 1.0) * (own.point[axis] - z);
                let to_swarm = pull * moves.uniform(0.0, 1.0) * (swarm_best[axis] - z);
                let speed = (inertia * velocity[axis] + to_own + to_swarm).clamp(-TOP_SPEED, TOP_SPEED);
                let moved = z + share * speed;
                velocity[axis] = if moved.abs() < 1.0 { speed } else { 0.0 };
                moved
            });
            Candidate { point: position.clone(), to_beat: own.score }
        };
        self.positions.iter_mut().zip(&mut self.velocities).zip(&self.own_best).map(fly).collect()
    }

    fn tell(&mut self, scored: Vec<Scored>) {
        if self.own_best.is_empty() {
            self.positions = points_of(&scored);
            self.own_best = scored;
        } else {
            keep_better(&mut self.own_best, scored);
        }
    }

    fn swarm(&self) -> Swarm {
        Swarm { positions: self.positions.clone(), leaders: leader_of(&self.own_best) }
    }
}
