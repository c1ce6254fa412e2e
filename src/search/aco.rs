//! Continuous ant colony optimisation, after Yu, Chen, Wu, Yu and Wang (2015).
//!
//! Ants with little pheromone walk towards the leader, the others search at random, and the leader searches
//! nearby. The formulas are our reconstruction from the paper's stated constraints. We depart from it twice:
//! scores are normalised before they become pheromone, so their unit does not matter, and every ant, not only the
//! leader, keeps a move only if it is better.

use std::f64::consts::TAU;

use super::moves::Moves;
use super::{Candidate, Optimizer, Scored, Swarm, best_of, keep_better, leader_of, points_of};
use crate::stats::{extent, median};

pub struct Colony {
    moves: Moves,
    /// Whether the threshold, evaporation and local step follow the paper's schedules.
    scheduled: bool,
    ants: Vec<Scored>,
    pheromone: Vec<f64>,
}

struct Schedule {
    threshold: f64,
    evaporation: f64,
    local_step: f64,
}

impl Colony {
    pub fn new(moves: Moves, scheduled: bool) -> Colony {
        Colony { moves, scheduled, ants: vec![], pheromone: vec![] }
    }

    fn schedule(&self) -> Schedule {
        let u = self.moves.progress();
        if self.scheduled {
            Schedule { threshold: 0.5 + 0.3 * libm::cos(TAU * u), evaporation: 0.1 + 0.8 * u, local_step: 1.3 - u }
        } else {
            Schedule { threshold: 0.5, evaporation: 0.5, local_step: 1.0 }
        }
    }

    fn deposits(&self) -> Vec<f64> {
        let finite: Vec<f64> = self.ants.iter().map(|ant| ant.score).filter(|score| score.is_finite()).collect();
        let least = extent(&finite).0;
        let spread = Some(median(&finite) - least).filter(|&spread| spread > 0.0).unwrap_or(1.0);
        let deposit = |score: f64| if score.is_finite() { libm::exp((least - score) / spread) } else { 0.0 };
        self.ants.iter().map(|ant| deposit(ant.score)).collect()
    }
}

impl Optimizer for Colony {
    fn ask(&mut self) -> Vec<Candidate> {
        if self.ants.is_empty() {
            return self.moves.first_population();
        }
        if !self.moves.begin_iteration() {
            return vec![];
        }
        let schedule = self.schedule();
        let leader = best_of(&self.ants);
        let most = extent(&self.pheromone).1;
        let reach = 2.0 / libm::pow(self.ants.len() as f64, 1.0 / self.moves.dimensions as f64);
        let walk = |(i, ant): (usize, &Scored)| {
            let lack = if most > 0.0 { (most - self.pheromone[i]) / most } else { 0.0 };
            let point = self.moves.point(|moves, axis| {
                let z = ant.point[axis];
                if i == leader {
                    z + 0.2 * schedule.local_step * moves.uniform(-1.0, 1.0)
                } else if lack >= schedule.threshold {
                    z + moves.uniform(0.0, 1.0) * (self.ants[leader].point[axis] - z)
                } else {
                    z + moves.uniform(-1.0, 1.0) * reach
                }
            });
            Candidate { point, to_beat: ant.score }
        };
        self.ants.iter().enumerate().map(walk).collect()
    }

    fn tell(&mut self, scored: Vec<Scored>) {
        if self.ants.is_empty() {
            self.ants = scored;
            self.pheromone = self.deposits();
            return;
        }
        keep_better(&mut self.ants, scored);
        let (kept, deposits) = (1.0 - self.schedule().evaporation, self.deposits());
        for (pheromone, deposit) in self.pheromone.iter_mut().zip(deposits) {
            *pheromone = kept * *pheromone + deposit;
        }
    }

    fn swarm(&self) -> Swarm {
        Swarm { positions: points_of(&self.ants), leaders: leader_of(&self.ants) }
    }
}
