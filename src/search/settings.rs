//! Which optimiser to run, and for how long.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Algorithm {
    Aco,
    AcoPlain,
    Gwo,
    Igwo,
    Mgwo,
    Hgwo,
    Pso,
    PsoConstriction,
    CauchyPso,
    CauchyPsoLiteral,
    Bas,
    BasPlain,
    Genetic,
    Grid,
    Random,
}

impl Algorithm {
    pub const ALL: [Algorithm; 15] = {
        use Algorithm::*;
        [
            Aco,
            AcoPlain,
            Gwo,
            Igwo,
            Mgwo,
            Hgwo,
            Pso,
            PsoConstriction,
            CauchyPso,
            CauchyPsoLiteral,
            Bas,
            BasPlain,
            Genetic,
            Grid,
            Random,
        ]
    };

    /// The name on the command line and in the page's menus.
    pub fn id(self) -> &'static str {
        match self {
            Algorithm::Aco => "aco",
            Algorithm::AcoPlain => "aco-plain",
            Algorithm::Gwo => "gwo",
            Algorithm::Igwo => "igwo",
            Algorithm::Mgwo => "mgwo",
            Algorithm::Hgwo => "hgwo",
            Algorithm::Pso => "pso",
            Algorithm::PsoConstriction => "pso-constriction",
            Algorithm::CauchyPso => "cpso",
            Algorithm::CauchyPsoLiteral => "cpso-literal",
            Algorithm::Bas => "bas",
            Algorithm::BasPlain => "bas-plain",
            Algorithm::Genetic => "ga",
            Algorithm::Grid => "grid",
            Algorithm::Random => "random",
        }
    }

    /// Whether some of its formulas are our reconstruction from a paper's description (see docs/methods.md).
    pub fn is_reconstructed(self) -> bool {
        use Algorithm::*;
        matches!(self, Aco | AcoPlain | Igwo | Mgwo | CauchyPso | CauchyPsoLiteral | Bas)
    }

    /// Whether [`Search::population`] has any effect.
    pub fn has_population(self) -> bool {
        !matches!(self, Algorithm::Bas | Algorithm::BasPlain | Algorithm::Grid)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Search {
    pub algorithm: Algorithm,
    pub population: usize,
    pub iterations: usize,
    /// Stop after this many evaluations.
    pub budget: Option<usize>,
    /// Stop at a score below this.
    pub good_enough: Option<f64>,
    /// Grid search's number of values along each axis; an axis left out has 21.
    pub grid: Vec<usize>,
}

impl Search {
    /// HGWO draws three wolves other than the one that moves.
    pub const LEAST_POPULATION: usize = 4;

    pub fn new(algorithm: Algorithm, population: usize, iterations: usize) -> Search {
        Search { algorithm, population, iterations, budget: None, good_enough: None, grid: vec![] }
    }

    /// The same optimiser, with its schedules stretched over `budget` evaluations: the fair way to compare.
    pub fn with_budget(&self, budget: usize) -> Search {
        let (start, each) = self.costs();
        let iterations = budget.saturating_sub(start).div_ceil(each).max(1);
        Search { iterations, budget: Some(budget), good_enough: None, ..self.clone() }
    }

    /// The evaluations that a full run makes, not counting IGWO's occasional mutants.
    pub fn planned_evaluations(&self, dimensions: usize) -> usize {
        let (start, each) = self.costs();
        let planned = match self.algorithm {
            Algorithm::Grid => self.grid_axes(dimensions).into_iter().fold(1, usize::saturating_mul),
            _ => each.saturating_mul(self.iterations).saturating_add(start),
        };
        planned.min(self.budget.unwrap_or(usize::MAX))
    }

    /// Evaluations before the first iteration, and in each.
    fn costs(&self) -> (usize, usize) {
        match self.algorithm {
            Algorithm::Bas | Algorithm::BasPlain => (1, 3),
            Algorithm::Hgwo => (self.population, 2 * self.population),
            Algorithm::Genetic => (self.population, self.population - 1),
            _ => (self.population, self.population),
        }
    }

    /// The values along each axis. Under a budget, the finest grid that fits in it, and no finer than asked.
    pub(super) fn grid_axes(&self, dimensions: usize) -> Vec<usize> {
        let asked = |axis: usize| self.grid.get(axis).copied();
        let Some(budget) = self.budget else { return (0..dimensions).map(|axis| asked(axis).unwrap_or(21)).collect() };
        let mut axes = vec![1; dimensions];
        loop {
            let points: usize = axes.iter().product();
            let can_grow = |&axis: &usize| {
                axes[axis] < asked(axis).unwrap_or(usize::MAX) && points / axes[axis] * (axes[axis] + 1) <= budget
            };
            let Some(coarsest) = (0..dimensions).filter(can_grow).min_by_key(|&axis| axes[axis]) else { return axes };
            axes[coarsest] += 1;
        }
    }
}

impl Default for Search {
    fn default() -> Search {
        Search::new(Algorithm::Gwo, 30, 100)
    }
}
