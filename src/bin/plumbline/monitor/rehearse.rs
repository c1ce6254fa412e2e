//! The verb `rehearse`.

use clap::Args;
use plumbline::files::{Cell, CsvFor, Sheet};
use plumbline::study::monitor::Sensor;
use plumbline::study::monitor::rehearsal::{FOLLOWED, Fault, Rehearsal, rehearse};
use plumbline::study::{Study, run_alone};
use plumbline::words::Language;

use super::setup::Setup;
use crate::reading::Reading;
use crate::threads;

/// A step counts as caught at once within this many readings.
const SOON: usize = 3;

#[derive(Args)]
pub struct Rehearse {
    /// Without --until, fit on this percentage of each sensor's readings. Several give one rehearsal each, pooled
    #[arg(long, value_name = "PERCENTS", value_delimiter = ',', default_value = "70", value_parser = clap::value_parser!(u8).range(1..100))]
    fit_on: Vec<u8>,
    /// Steps to add, in residual deviations
    #[arg(long, value_name = "SIZES", value_delimiter = ',', default_value = "2,4,8")]
    steps: Vec<f64>,
    /// Drifts to add, in residual deviations a reading
    #[arg(long, value_name = "RATES", value_delimiter = ',', default_value = "0.1,0.25")]
    drifts: Vec<f64>,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten, next_help_heading = "Reading")]
    reading: Reading,
}

impl Rehearse {
    pub fn run(&self, language: Language) -> Result<String, String> {
        let record = self.reading.load(language)?.record;
        let steps = self.steps.iter().copied().map(Fault::Step);
        let faults: Vec<Fault> = steps.chain(self.drifts.iter().copied().map(Fault::Drift)).collect();
        let studies = self.setup.studies(&record, language)?;
        let rehearsed = threads::each(&studies, |study| {
            let times = record.find(&study.target).map_or(&[][..], |series| &series.times);
            let cuts = self.fit_on.iter().map(|&share| times.get(times.len() * usize::from(share) / 100).copied());
            let cuts = study.cleaning.until.map_or(cuts.collect(), |until| vec![Some(until)]);
            let once = |until| {
                let mut study: Study = study.clone();
                study.cleaning.until = until;
                let outcome = run_alone(&record, &study);
                outcome.map(|outcome| rehearse(&record, &Sensor::new(&record, study), &outcome, &faults))
            };
            cuts.into_iter().map(once).collect::<Result<Vec<Rehearsal>, _>>()
        });
        let (mut rows, mut all) = (vec![], vec![]);
        for (study, rehearsals) in studies.iter().zip(rehearsed) {
            match rehearsals {
                Ok(rehearsals) => {
                    let deviation = rehearsals.iter().map(|one| one.deviation).sum::<f64>() / rehearsals.len() as f64;
                    rows.push(row(&study.target, Some(deviation), &rehearsals, faults.len()));
                    all.extend(rehearsals);
                }
                Err(error) => eprintln!("{}: {}", study.target, error.words(language)),
            }
        }
        rows.push(row("all", None, &all, faults.len()));
        Ok(Sheet { name: "rehearsal".into(), header: header(&faults), rows }.to_csv(CsvFor::Pipe))
    }
}

fn header(faults: &[Fault]) -> Vec<String> {
    let of_fault = |fault: &Fault| {
        let name = match fault {
            Fault::Step(size) => format!("step_{size}"),
            Fault::Drift(rate) => format!("drift_{rate}"),
        };
        [format!("{name}_within_{SOON}_%"), format!("{name}_within_{FOLLOWED}_%"), format!("{name}_median_readings")]
    };
    let first = ["sensor", "deviation", "readings", "watch_%", "alarm_%", "trials"].map(String::from);
    first.into_iter().chain(faults.iter().flat_map(of_fault)).collect()
}

fn row(name: &str, deviation: Option<f64>, rehearsals: &[Rehearsal], faults: usize) -> Vec<Cell> {
    let percent = |part: usize, whole: usize| Cell::Number((1000.0 * part as f64 / whole as f64).round() / 10.0);
    let total = |count: fn(&Rehearsal) -> usize| rehearsals.iter().map(count).sum::<usize>();
    let (judged, trials) = (total(|one| one.judged), total(|one| one.delays.first().map_or(0, Vec::len)));
    let mut cells = vec![name.into(), deviation.into(), (judged as f64).into()];
    cells.extend([total(|one| one.watches), total(|one| one.alarms)].map(|count| percent(count, judged)));
    cells.push((trials as f64).into());
    for fault in 0..faults {
        let mut caught: Vec<usize> = rehearsals.iter().flat_map(|one| &one.delays[fault]).flatten().copied().collect();
        caught.sort_unstable();
        cells.extend([SOON, FOLLOWED].map(|within| percent(caught.partition_point(|&delay| delay <= within), trials)));
        // Of all trials, so blank where half or more were missed.
        cells.push(caught.get(trials / 2).map(|&delay| delay as f64).into());
    }
    cells
}
