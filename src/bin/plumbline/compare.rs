//! The verb `compare`.

use std::time::Instant;

use clap::{ArgGroup, Args};
use plumbline::files::CsvFor;
use plumbline::study::compare::{Comparison, Leaderboard, Setup, Trial};
use plumbline::study::{Method, Preset, Question, Study, run_alone};
use plumbline::words::Language;
use plumbline::words::comparison::Ranking;

use crate::method::by_id;
use crate::reading::Reading;
use crate::subject::Subject;
use crate::{one_of, threads};

#[derive(Args)]
#[command(group(ArgGroup::new("line-up").required(true).multiple(true).args(["paper", "methods"])))]
pub struct Compare {
    /// Run this paper's method against its own rivals
    #[arg(long, value_name = "ID", value_parser = one_of(&Preset::ALL, Preset::id))]
    paper: Option<Preset>,
    /// Methods to compare, or to add to the paper's line-up
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    methods: Vec<String>,
    /// Compare the methods on Expect instead of Forecast
    #[arg(long, conflicts_with = "paper")]
    expect: bool,
    /// Runs of each method that draws at random
    #[arg(long, value_name = "N", default_value_t = Setup::default().seeds)]
    seeds: usize,
    /// Evaluations for each search [default: 600, or the paper's own if fewer]
    #[arg(long, value_name = "N")]
    evaluations: Option<usize>,
    /// Print each held-out reading's errors instead of the leaderboard
    #[arg(long)]
    held_out: bool,
    /// Print every metric and the chosen parameters instead of the leaderboard
    #[arg(long, conflicts_with = "held_out")]
    scores: bool,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten, next_help_heading = "Reading")]
    reading: Reading,
}

impl Compare {
    pub fn run(&self, language: Language) -> Result<String, String> {
        let record = self.reading.load(language)?.record;
        let question = if self.expect { Question::Expect } else { Question::Forecast };
        let comparison = self.comparison(&self.subject.study(&record, question, Method::Auto, language)?, language)?;
        let studies = comparison.studies().map_err(|error| error.words(language))?;
        let results = threads::each(&studies, |(method, study)| {
            let start = Instant::now();
            (*method, run_alone(&record, study).map(|outcome| Trial::new(outcome, start.elapsed().as_secs_f64())))
        });
        let board = Leaderboard::new(&comparison, results);
        if let (None, Some((_, error))) = (board.standings.first(), board.refused.first()) {
            return Err(error.words(language));
        }
        let unit = record.find(&comparison.study.target).and_then(|target| target.unit.as_deref());
        let ranking =
            Ranking { board: &board, question: comparison.study.question, clock: record.clock, unit, language };
        for line in [ranking.conclusion()].into_iter().chain(ranking.refusals()) {
            eprintln!("{line}");
        }
        let table = match (self.held_out, self.scores) {
            (true, _) => ranking.readings(),
            (_, true) => ranking.scores(),
            _ => ranking.leaderboard(),
        };
        Ok(table.to_csv(CsvFor::Pipe))
    }

    fn comparison(&self, study: &Study, language: Language) -> Result<Comparison, String> {
        let (paper, methods, seeds, budget) = (self.paper, self.methods.clone(), self.seeds, self.evaluations);
        let comparison = Setup { paper, methods, own_method: false, seeds, budget }.comparison(study);
        self.methods.iter().try_for_each(|id| by_id(id, comparison.study.question, language).map(drop))?;
        Ok(comparison)
    }
}
