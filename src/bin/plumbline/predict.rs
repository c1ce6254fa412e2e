//! The verbs `forecast` and `expect`.

use clap::Args;
use plumbline::files::CsvFor;
use plumbline::study::{self, Outcome, Question};
use plumbline::words::{Language, summary, tables};

use crate::method::Choice;
use crate::reading::Reading;
use crate::subject::Subject;
use crate::threads::Threads;

#[derive(Args)]
pub struct Predict {
    #[command(flatten)]
    subject: Subject,
    /// Print every metric instead of the predictions
    #[arg(long, conflicts_with = "held_out")]
    scores: bool,
    /// Print each held-out reading with its error instead of the predictions
    #[arg(long)]
    held_out: bool,
    #[command(flatten)]
    choice: Choice,
    #[command(flatten, next_help_heading = "Reading")]
    reading: Reading,
}

impl Predict {
    pub fn run(&self, question: Question, language: Language) -> Result<String, String> {
        let method = self.choice.method(question, language)?;
        let record = self.reading.load(language)?.record;
        let study = self.subject.study(&record, question, method, language)?;
        let outcome = pollster::block_on(study::run(&record, &study, &mut Threads::new(language)));
        let outcome = outcome.map_err(|error| error.words(language))?;
        explain(&outcome, language);
        let sheet = match (self.scores, self.held_out) {
            (true, _) => tables::scores(&outcome, language),
            (_, true) => tables::held_out(&outcome, language),
            _ => tables::predictions(&outcome),
        };
        Ok(sheet.to_csv(CsvFor::Pipe))
    }
}

fn explain(outcome: &Outcome, language: Language) {
    eprintln!("{}", summary(outcome, language));
    let assumptions = outcome.assumptions.iter().map(|assumption| assumption.words(outcome, language));
    for line in assumptions.chain(tables::choices(outcome, language)) {
        eprintln!("{line}");
    }
    for check in &outcome.checks {
        eprintln!("  {:<8} {}", check.status().words(language), check.words(outcome, language));
    }
}
