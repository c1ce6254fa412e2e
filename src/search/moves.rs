//! What every optimiser starts from: its size, its clock, its random stream and the moves that they share.

use rand::RngExt;
use rand_distr::StandardNormal;

use super::{Candidate, Point, Search};
use crate::random::{Stream, stream};

/// Deb's distribution index plus one: larger keeps mutants nearer their parent.
const MUTATION_POWER: f64 = 21.0;

pub struct Moves {
    pub population: usize,
    pub dimensions: usize,
    pub iterations: usize,
    /// The iterations begun so far.
    pub iteration: usize,
    stream: Stream,
}

impl Moves {
    pub fn new(search: &Search, dimensions: usize, seed: u64) -> Moves {
        let population = search.population.max(Search::LEAST_POPULATION);
        Moves { population, dimensions, iterations: search.iterations, iteration: 0, stream: stream(seed, 0) }
    }

    /// Begins the next iteration, unless all are spent.
    pub fn begin_iteration(&mut self) -> bool {
        self.iteration += 1;
        self.iteration <= self.iterations
    }

    /// The share of the run that is done once the current iteration is.
    pub fn progress(&self) -> f64 {
        self.iteration as f64 / self.iterations as f64
    }

    pub fn uniform(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.stream.random::<f64>()
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.uniform(0.0, 1.0) < probability
    }

    pub fn index(&mut self, count: usize) -> usize {
        self.stream.random_range(0..count as u32) as usize
    }

    /// A point built coordinate by coordinate and clipped to the box.
    pub fn point(&mut self, mut coordinate: impl FnMut(&mut Moves, usize) -> f64) -> Point {
        (0..self.dimensions).map(|axis| coordinate(self, axis).clamp(-1.0, 1.0)).collect()
    }

    pub fn anywhere(&mut self) -> Point {
        self.point(|moves, _| moves.uniform(-1.0, 1.0))
    }

    pub fn first_population(&mut self) -> Vec<Candidate> {
        (0..self.population).map(|_| Candidate::exact(self.anywhere())).collect()
    }

    /// A uniformly random direction of length 1.
    pub fn direction(&mut self) -> Point {
        let normal: Point = (0..self.dimensions).map(|_| self.stream.sample(StandardNormal)).collect();
        let length = normal.iter().map(|b| b * b).sum::<f64>().sqrt();
        normal.iter().map(|b| b / length).collect()
    }

    /// Deb's polynomial mutation of one coordinate.
    pub fn mutate(&mut self, z: f64) -> f64 {
        let m = self.uniform(0.0, 1.0);
        let reach = |share: f64, room: f64| {
            let blend = 2.0 * share + (1.0 - 2.0 * share) * libm::pow(1.0 - room, MUTATION_POWER);
            1.0 - libm::pow(blend, 1.0 / MUTATION_POWER)
        };
        z + 2.0 * if m <= 0.5 { -reach(m, (z + 1.0) / 2.0) } else { reach(1.0 - m, (1.0 - z) / 2.0) }
    }
}
