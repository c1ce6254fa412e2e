//! Watch the search: five searches run on one terrain with equal evaluations, and every step is kept for replay.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::landscape::{Objective, Spot, Terrain};
use crate::search::functions::Function;
use crate::search::{Algorithm, Point, Run, Search, Swarm};
use crate::study::samples::Sample;
use crate::study::{Pool, StudyError};

/// Evaluations for each search.
pub const BUDGET: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Searcher {
    Ants,
    Wolves,
    Particles,
    Beetle,
    /// The control.
    Random,
}

impl Searcher {
    pub const ALL: [Searcher; 5] =
        [Searcher::Ants, Searcher::Wolves, Searcher::Particles, Searcher::Beetle, Searcher::Random];

    /// The textbook rule, or the one from the monitoring paper that improved on it.
    pub fn algorithm(self, improved: bool) -> Algorithm {
        let pair = match self {
            Searcher::Ants => [Algorithm::AcoPlain, Algorithm::Aco],
            Searcher::Wolves => [Algorithm::Gwo, Algorithm::Igwo],
            Searcher::Particles => [Algorithm::Pso, Algorithm::CauchyPso],
            Searcher::Beetle => [Algorithm::BasPlain, Algorithm::Bas],
            Searcher::Random => [Algorithm::Random; 2],
        };
        pair[usize::from(improved)]
    }
}

/// Where the terrain comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ground {
    Sample(Sample),
    /// The readings and settings that are open on the page.
    Own,
    Sphere,
    GoldsteinPrice,
    Rastrigin,
    Schwefel,
}

impl Ground {
    pub const ALL: [Ground; 9] = [
        Ground::Sample(Sample::Slope),
        Ground::Sample(Sample::Pit),
        Ground::Sample(Sample::ConcreteDam),
        Ground::Sample(Sample::TailingsDam),
        Ground::Own,
        Ground::Sphere,
        Ground::GoldsteinPrice,
        Ground::Rastrigin,
        Ground::Schwefel,
    ];

    /// The benchmark function, with its optimum away from the centre, which would flatter the wolves.
    pub fn function(self) -> Option<Function> {
        match self {
            Ground::Sample(_) | Ground::Own => None,
            Ground::Sphere => Function::new(1, true),
            Ground::GoldsteinPrice => Function::new(18, false),
            Ground::Rastrigin => Function::new(9, true),
            Ground::Schwefel => Function::new(8, false),
        }
    }

    /// `None` for the reader's own, which only the page has.
    pub fn terrain(self) -> Option<Terrain> {
        match self {
            Ground::Sample(sample) => Some(Terrain::Tuning(sample.record(), Box::new(sample.study()))),
            _ => self.function().map(Terrain::Function),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Watch {
    pub ground: Ground,
    /// `None` shows all five side by side.
    pub searcher: Option<Searcher>,
    pub improved: bool,
    pub population: usize,
    pub seed: u64,
}

impl Default for Watch {
    fn default() -> Watch {
        Watch { ground: Ground::ALL[0], searcher: Some(Searcher::Wolves), improved: false, population: 12, seed: 0 }
    }
}

/// A search after some evaluations.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    pub evaluations: usize,
    /// In the same order at every moment. The beetle is followed by the tips of its antennae.
    pub positions: Vec<Spot>,
    /// Best first.
    pub leaders: Vec<Spot>,
    /// `None` while every point has failed.
    pub best: Option<f64>,
}

/// One search from start to end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    pub moments: Vec<Moment>,
    /// Every point that was scored, in order.
    pub tried: Vec<Spot>,
}

impl Watch {
    pub const POPULATION: RangeInclusive<usize> = Search::LEAST_POPULATION..=30;

    pub(super) fn is_in_range(&self) -> bool {
        Self::POPULATION.contains(&self.population)
    }

    /// A trace for each of [`Searcher::ALL`].
    pub async fn race(&self, terrain: &Terrain, pool: &mut dyn Pool) -> Result<Vec<Trace>, StudyError> {
        let (mut objective, mut traces) = (terrain.open(pool).await?, vec![]);
        for searcher in Searcher::ALL {
            traces.push(self.trace(searcher, &mut objective).await);
        }
        Ok(traces)
    }

    async fn trace(&self, searcher: Searcher, objective: &mut Objective<'_>) -> Trace {
        // A run keeps from its optimiser the batch that spends its budget, and the leaders would miss it. So the
        // budget is kept here, by failing every point beyond it.
        let search = Search::new(searcher.algorithm(self.improved), self.population, 1).with_budget(BUDGET);
        let mut run = Run::new(&Search { budget: None, ..search }, 2, self.seed);
        let (mut moments, mut tried) = (vec![], vec![]);
        while tried.len() < BUDGET
            && let Some(batch) = run.ask()
        {
            let (before, mut scores) = (run.swarm(), objective.score(&batch).await);
            let counted = batch.len().min(BUDGET - tried.len());
            scores[counted..].fill(f64::INFINITY);
            tried.extend(batch[..counted].iter().map(|candidate| spot(&candidate.point)));
            let smelling = batch.len() == 2;
            run.tell(batch, &scores);
            let Swarm { mut positions, leaders } = run.swarm();
            if searcher == Searcher::Beetle {
                positions = if smelling { before.positions } else { vec![positions[0].clone(); 3] };
            }
            let [positions, leaders] = [positions, leaders].map(|points| points.iter().map(spot).collect());
            moments.push(Moment { evaluations: tried.len(), positions, leaders, best: run.best_score() });
        }
        Trace { moments, tried }
    }
}

fn spot(point: &Point) -> Spot {
    [point[0], point[1]]
}

impl Trace {
    /// How many moments have passed after so many evaluations.
    pub fn passed(&self, evaluations: f64) -> usize {
        self.moments.partition_point(|moment| moment.evaluations as f64 <= evaluations)
    }

    /// The latest moment after so many evaluations, if there has been one.
    pub fn latest(&self, evaluations: f64) -> Option<&Moment> {
        self.moments[..self.passed(evaluations)].last()
    }

    /// Where each individual is on its way from one moment to the next.
    pub fn positions(&self, evaluations: f64) -> Vec<Spot> {
        let passed = self.passed(evaluations);
        let (from, to) = (&self.moments[passed.saturating_sub(1)], &self.moments[passed.min(self.moments.len() - 1)]);
        let share = (evaluations - from.evaluations as f64) / (to.evaluations - from.evaluations).max(1) as f64;
        let eased = share * share * (3.0 - 2.0 * share);
        let between = |(a, b): (&Spot, &Spot)| [0, 1].map(|axis| a[axis] + eased * (b[axis] - a[axis]));
        from.positions.iter().zip(&to.positions).map(between).collect()
    }
}
