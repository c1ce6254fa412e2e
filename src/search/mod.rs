//! Optimisers behind one ask-and-tell interface. They minimise over the box [-1, 1]^D and know no model.
//!
//! An optimiser never calls the objective, so pausing, stepping, cancelling and scoring in parallel need nothing
//! from it. [`Run`] drives one and owns the budget, the convergence curve and the reason for stopping.

mod aco;
mod bas;
pub mod functions;
mod genetic;
mod gwo;
mod moves;
mod pso;
mod run;
mod sampling;
mod settings;

pub use run::{Run, Searched, Stop};
pub use settings::{Algorithm, Search};

use serde::{Deserialize, Serialize};

pub type Point = Vec<f64>;

/// A point that an optimiser wants scored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub point: Point,
    /// The optimiser treats all scores above this alike, so scoring may stop once it is sure to be exceeded.
    pub to_beat: f64,
}

/// Where the individuals are, for drawing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Swarm {
    /// Each ant, wolf or particle, in the same order at every step. The beetle is followed by its two antennae.
    pub positions: Vec<Point>,
    /// The points that attract the others, best first.
    pub leaders: Vec<Point>,
}

trait Optimizer {
    /// The next batch, or none when the iterations are spent. Each batch is told before the next is asked for.
    fn ask(&mut self) -> Vec<Candidate>;
    /// The batch last asked for, with a score for each point. A failed point scores +infinity, never NaN.
    fn tell(&mut self, scored: Vec<Scored>);
    fn swarm(&self) -> Swarm;
}

#[derive(Clone, Debug)]
struct Scored {
    point: Point,
    score: f64,
}

impl Candidate {
    /// A point whose exact score is needed, however poor.
    fn exact(point: Point) -> Candidate {
        Candidate { point, to_beat: f64::INFINITY }
    }
}

/// The index of the lowest score; the first of equals wins.
fn best_of(population: &[Scored]) -> usize {
    (1..population.len()).fold(0, |best, i| if population[i].score < population[best].score { i } else { best })
}

fn points_of(population: &[Scored]) -> Vec<Point> {
    population.iter().map(|member| member.point.clone()).collect()
}

/// The best member's point, or nothing before the first scores arrive.
fn leader_of(population: &[Scored]) -> Vec<Point> {
    population.get(best_of(population)).map(|best| best.point.clone()).into_iter().collect()
}

/// Lets each member move to its trial point only if that is better.
fn keep_better(population: &mut [Scored], trials: Vec<Scored>) {
    for (member, trial) in population.iter_mut().zip(trials) {
        if trial.score < member.score {
            *member = trial;
        }
    }
}
