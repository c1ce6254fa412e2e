//! The grey wolf optimiser (Mirjalili, Mirjalili and Lewis 2014) and three of its variants.
//!
//! Each wolf moves to a blend of three points, one near each leader, with noise that shrinks as the factor `a`
//! falls from 2 to 0. A beaten leader is demoted, where the reference code overwrites it. IGWO's and MGWO's
//! factors and MGWO's weights are our reconstruction.

use std::f64::consts::PI;

use super::moves::Moves;
use super::{Candidate, Optimizer, Point, Scored, Swarm, keep_better, points_of};

#[derive(Clone, Copy, PartialEq)]
pub enum Variant {
    Standard,
    /// An S-shaped factor, and a mutant of the alpha after each iteration that did not improve it.
    Improved,
    /// A cosine factor, and leaders weighted by distance.
    MultiStrategy,
    /// Each move is followed by a round of differential evolution (DE/rand/1/bin).
    Hybrid,
}

#[derive(Clone, Copy, PartialEq)]
enum Next {
    Hunt,
    Mutate,
    Evolve,
}

pub struct Pack {
    moves: Moves,
    variant: Variant,
    wolves: Vec<Scored>,
    /// The three best points seen so far; ties favour the older.
    leaders: Vec<Scored>,
    next: Next,
}

impl Pack {
    pub fn new(moves: Moves, variant: Variant) -> Pack {
        Pack { moves, variant, wolves: vec![], leaders: vec![], next: Next::Hunt }
    }

    fn factor(&self) -> f64 {
        let u = (self.moves.iteration - 1) as f64 / self.moves.iterations as f64;
        match self.variant {
            Variant::Standard | Variant::Hybrid => 2.0 * (1.0 - u),
            Variant::Improved => 2.0 * (1.0 - 3.0 * u * u + 2.0 * u * u * u),
            Variant::MultiStrategy => 1.0 + libm::cos(PI * u),
        }
    }

    fn hunt(&mut self, wolf: usize, a: f64) -> Candidate {
        let (z, moves) = (&self.wolves[wolf].point, &mut self.moves);
        let aims: [Point; 3] = std::array::from_fn(|rank| {
            let near = |(&leader, &z): (&f64, &f64)| {
                leader - a * moves.uniform(-1.0, 1.0) * (moves.uniform(0.0, 2.0) * leader - z).abs()
            };
            self.leaders[rank].point.iter().zip(z).map(near).collect()
        });
        let mut weights = [1.0; 3];
        if self.variant == Variant::MultiStrategy {
            let distance = |aim: &Point| aim.iter().zip(z).map(|(y, z)| (y - z) * (y - z)).sum::<f64>().sqrt();
            let distances = aims.each_ref().map(distance);
            if distances != [0.0; 3] {
                weights = distances;
            }
        }
        let total: f64 = weights.iter().sum();
        let point = moves.point(|_, axis| aims.iter().zip(weights).map(|(y, w)| w * y[axis]).sum::<f64>() / total);
        // Evolution compares a trial with its wolf, so the hybrid needs every wolf's true score.
        let to_beat = if self.variant == Variant::Hybrid { f64::INFINITY } else { self.leaders[2].score };
        Candidate { point, to_beat }
    }

    fn mutant(&mut self) -> Candidate {
        let (alpha, forced) = (&self.leaders[0].point, self.moves.index(self.moves.dimensions));
        let point = self.moves.point(|moves, axis| {
            let chosen = axis == forced || moves.chance(1.0 / alpha.len() as f64);
            if chosen { moves.mutate(alpha[axis]) } else { alpha[axis] }
        });
        Candidate { point, to_beat: self.leaders[2].score }
    }

    fn evolve(&mut self, wolf: usize) -> Candidate {
        let mut picked = vec![wolf];
        while picked.len() < 4 {
            let other = self.moves.index(self.wolves.len());
            if !picked.contains(&other) {
                picked.push(other);
            }
        }
        let [own, base, from, to] = std::array::from_fn(|k| &self.wolves[picked[k]].point);
        let forced = self.moves.index(self.moves.dimensions);
        let point = self.moves.point(|moves, axis| {
            let crossed = axis == forced || moves.chance(0.2);
            if crossed { base[axis] + moves.uniform(0.2, 0.8) * (from[axis] - to[axis]) } else { own[axis] }
        });
        Candidate { point, to_beat: self.wolves[wolf].score.max(self.leaders[2].score) }
    }

    fn offer(&mut self, wolf: &Scored) {
        let rank = self.leaders.partition_point(|leader| leader.score <= wolf.score);
        if rank < 3 {
            self.leaders.insert(rank, wolf.clone());
            self.leaders.truncate(3);
        }
    }
}

impl Optimizer for Pack {
    fn ask(&mut self) -> Vec<Candidate> {
        let everyone = 0..self.wolves.len();
        match self.next {
            _ if everyone.is_empty() => self.moves.first_population(),
            Next::Mutate => vec![self.mutant()],
            Next::Evolve => everyone.map(|wolf| self.evolve(wolf)).collect(),
            Next::Hunt if self.moves.begin_iteration() => {
                let a = self.factor();
                everyone.map(|wolf| self.hunt(wolf, a)).collect()
            }
            Next::Hunt => vec![],
        }
    }

    fn tell(&mut self, scored: Vec<Scored>) {
        let alpha = self.leaders.first().map(|alpha| alpha.score);
        scored.iter().for_each(|wolf| self.offer(wolf));
        let told = std::mem::replace(&mut self.next, Next::Hunt);
        match told {
            Next::Mutate => {}
            Next::Evolve => keep_better(&mut self.wolves, scored),
            Next::Hunt => {
                self.wolves = scored;
                self.next = match (self.variant, alpha) {
                    (Variant::Improved, Some(alpha)) if self.leaders[0].score >= alpha => Next::Mutate,
                    (Variant::Hybrid, Some(_)) => Next::Evolve,
                    _ => Next::Hunt,
                };
            }
        }
    }

    fn swarm(&self) -> Swarm {
        Swarm { positions: points_of(&self.wolves), leaders: points_of(&self.leaders) }
    }
}
