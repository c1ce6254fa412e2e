//! The command line: a thin edge over the engine. Tables go to standard output, everything else to standard error.

mod compare;
mod functions;
mod inspect;
mod method;
mod monitor;
mod predict;
mod reading;
mod subject;
mod threads;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand, ValueEnum};
use plumbline::study::Question;
use plumbline::words::Language;

/// Forecasts the deformation of dams, slopes, pits and tunnels, and the water levels in them.
#[derive(Parser)]
#[command(name = "plumbline", version)]
struct Arguments {
    #[command(subcommand)]
    verb: Verb,
    /// The language of messages
    #[arg(long, global = true, value_enum, default_value = "en")]
    language: Tongue,
    /// How many threads to use; the numbers are the same for any [default: the cores, up to 8]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    threads: Option<u8>,
}

#[derive(Subcommand)]
enum Verb {
    /// Show how a file is read, and the series in it
    Inspect(inspect::Inspect),
    /// Predict what a sensor will read next, from its own past
    Forecast(predict::Predict),
    /// Predict what a sensor should read under its loads
    Expect(predict::Predict),
    /// Rank methods, or a paper's own line-up, on held-out readings
    Compare(compare::Compare),
    /// Fit one set-up to many sensors, and save the frozen models as a project
    Fit(monitor::Fit),
    /// Judge a new file against a project; exits with 1 if a sensor is in alarm, stale or could not be judged
    Check(monitor::Check),
    /// Measure, on a file's own history, how often the alarms ring and how soon they catch added faults
    Rehearse(monitor::Rehearse),
    /// Run optimisers on the benchmark functions
    Functions(functions::Functions),
}

#[derive(Clone, Copy, ValueEnum)]
enum Tongue {
    En,
    Zh,
}

const REFUSED: u8 = 2;

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let language = match arguments.language {
        Tongue::En => Language::English,
        Tongue::Zh => Language::Chinese,
    };
    let mut status = ExitCode::SUCCESS;
    let answer = threads::start(arguments.threads).and_then(|()| match arguments.verb {
        Verb::Inspect(inspect) => inspect.run(language),
        Verb::Forecast(predict) => predict.run(Question::Forecast, language),
        Verb::Expect(predict) => predict.run(Question::Expect, language),
        Verb::Compare(compare) => compare.run(language),
        Verb::Fit(fit) => fit.run(language),
        Verb::Check(check) => check.run(language, &mut status),
        Verb::Rehearse(rehearse) => rehearse.run(language),
        Verb::Functions(functions) => functions.run(language),
    });
    match answer.and_then(|text| print(&text)) {
        Ok(()) => status,
        Err(refusal) => {
            eprintln!("plumbline: {refusal}");
            ExitCode::from(REFUSED)
        }
    }
}

/// A reader that stops early, such as `head`, is no fault.
fn print(text: &str) -> Result<(), String> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.to_string()),
        _ => Ok(()),
    }
}

/// Parses one of a fixed set of values by its id, and lists the ids in the help.
fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    id: fn(T) -> &'static str,
) -> impl clap::builder::TypedValueParser<Value = T> {
    use clap::builder::{PossibleValuesParser, TypedValueParser};
    PossibleValuesParser::new(all.iter().map(|&value| id(value)))
        .map(move |text| *all.iter().find(|&&value| id(value) == text).expect("only listed ids are accepted"))
}
