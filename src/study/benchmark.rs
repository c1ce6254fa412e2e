//! Optimisers on the benchmark functions, at equal evaluations over many runs.

use serde::{Deserialize, Serialize};

use super::StudyError;
use super::limits::Setting;
use crate::search::functions::{Function, Runs, Suite};
use crate::search::{Algorithm, Search};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Benchmark {
    pub suite: Suite,
    pub algorithms: Vec<Algorithm>,
    pub runs: usize,
    /// Evaluations in each run.
    pub budget: usize,
}

/// The IGWO paper's table: 30 runs of 30 wolves for 500 iterations.
impl Default for Benchmark {
    fn default() -> Benchmark {
        let algorithms = vec![Algorithm::Gwo, Algorithm::Hgwo, Algorithm::Igwo];
        Benchmark { suite: Suite::Twelve, algorithms, runs: 30, budget: 30 * 501 }
    }
}

/// One optimiser's runs on one function.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    function: Function,
    search: Search,
    runs: usize,
}

impl Benchmark {
    /// The table's cells, function by function. They are independent, so any order will do.
    pub fn cells(&self) -> Result<Vec<Cell>, StudyError> {
        Setting::Seeds.check(self.runs)?;
        Setting::Evaluations.check(self.budget)?;
        let search = |algorithm| Search { algorithm, ..Search::default() }.with_budget(self.budget);
        let row =
            |&function| self.algorithms.iter().map(move |&a| Cell { function, search: search(a), runs: self.runs });
        Ok(self.suite.functions().iter().flat_map(row).collect())
    }
}

impl Cell {
    pub fn run(&self) -> Runs {
        self.function.minimise(&self.search, self.function.dimensions(), self.runs)
    }
}
