//! The verb `functions`.

use clap::Args;
use plumbline::files::CsvFor;
use plumbline::search::Algorithm;
use plumbline::search::functions::Suite;
use plumbline::study::benchmark::Benchmark;
use plumbline::words::Language;
use plumbline::words::comparison::function_table;

use crate::{one_of, threads};

#[derive(Args)]
pub struct Functions {
    /// Four functions from each of the three groups, F1 to F23, or those whose minimum can be moved off centre
    #[arg(long, default_value = "twelve", value_parser = one_of(&Suite::ALL, Suite::id))]
    suite: Suite,
    /// [default: gwo,hgwo,igwo]
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = one_of(&Algorithm::ALL, Algorithm::id))]
    optimisers: Vec<Algorithm>,
    /// Independent runs of each optimiser on each function
    #[arg(long, value_name = "N", default_value_t = Benchmark::default().runs)]
    runs: usize,
    /// Evaluations in each run
    #[arg(long, value_name = "N", default_value_t = Benchmark::default().budget)]
    evaluations: usize,
}

impl Functions {
    pub fn run(&self, language: Language) -> Result<String, String> {
        let algorithms =
            if self.optimisers.is_empty() { Benchmark::default().algorithms } else { self.optimisers.clone() };
        let benchmark = Benchmark { suite: self.suite, algorithms, runs: self.runs, budget: self.evaluations };
        let cells = benchmark.cells().map_err(|error| error.words(language))?;
        Ok(function_table(&benchmark, &threads::each(&cells, |cell| cell.run()), language).to_csv(CsvFor::Pipe))
    }
}
