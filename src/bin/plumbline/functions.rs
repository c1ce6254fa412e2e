//! The verb `functions`.

use clap::{Args, ValueEnum};
use plumbline::files::CsvFor;
use plumbline::search::Algorithm;
use plumbline::search::functions::Function;
use plumbline::study::benchmark::Benchmark;
use plumbline::words::Language;
use plumbline::words::comparison::function_table;

use crate::{one_of, threads};

#[derive(Args)]
pub struct Functions {
    #[arg(long, value_enum, default_value = "twelve")]
    set: Set,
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

#[derive(Clone, Copy, ValueEnum)]
enum Set {
    /// Four functions from each of the three groups
    Twelve,
    /// F1 to F23
    All,
    /// F1 to F13, without F8, with the optimum moved off centre
    Shifted,
}

impl Functions {
    pub fn run(&self, language: Language) -> Result<String, String> {
        let functions = match self.set {
            Set::Twelve => Function::twelve(),
            Set::All => Function::all(false),
            Set::Shifted => Function::all(true),
        };
        let algorithms =
            if self.optimisers.is_empty() { Benchmark::default().algorithms } else { self.optimisers.clone() };
        let benchmark = Benchmark { functions, algorithms, runs: self.runs, budget: self.evaluations };
        let cells = benchmark.cells().map_err(|error| error.words(language))?;
        Ok(function_table(&benchmark, &threads::each(&cells, |cell| cell.run()), language).to_csv(CsvFor::Pipe))
    }
}
