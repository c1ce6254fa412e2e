//! A real-coded genetic algorithm: tournaments of two, blend crossover, polynomial mutation and one survivor.

use super::moves::Moves;
use super::{Candidate, Optimizer, Scored, Swarm, best_of, leader_of, points_of};

const CROSSOVER: f64 = 0.9;

pub struct Genetic {
    moves: Moves,
    generation: Vec<Scored>,
}

impl Genetic {
    pub fn new(moves: Moves) -> Genetic {
        Genetic { moves, generation: vec![] }
    }

    fn child(&mut self) -> Candidate {
        let [first, second] = [(); 2].map(|()| {
            let [a, b] = [(); 2].map(|()| &self.generation[self.moves.index(self.generation.len())]);
            if b.score < a.score { &b.point } else { &a.point }
        });
        let crossed = self.moves.chance(CROSSOVER);
        let mutation = (1.0 / self.moves.dimensions as f64).min(0.2);
        Candidate::exact(self.moves.point(|moves, axis| {
            let blend = if crossed { moves.uniform(-0.5, 1.5) } else { 0.0 };
            let z = (first[axis] + blend * (second[axis] - first[axis])).clamp(-1.0, 1.0);
            if moves.chance(mutation) { moves.mutate(z) } else { z }
        }))
    }
}

impl Optimizer for Genetic {
    fn ask(&mut self) -> Vec<Candidate> {
        if self.generation.is_empty() {
            self.moves.first_population()
        } else if self.moves.begin_iteration() {
            (1..self.generation.len()).map(|_| self.child()).collect()
        } else {
            vec![]
        }
    }

    fn tell(&mut self, scored: Vec<Scored>) {
        let survivor = self.generation.get(best_of(&self.generation)).cloned();
        self.generation = survivor.into_iter().chain(scored).collect();
    }

    fn swarm(&self) -> Swarm {
        Swarm { positions: points_of(&self.generation), leaders: leader_of(&self.generation) }
    }
}
