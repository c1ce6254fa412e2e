//! The verb `check`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use plumbline::files::CsvFor;
use plumbline::files::project::Project;
use plumbline::record::seconds_of;
use plumbline::study::monitor::{Judgement, Standing, judge};
use plumbline::words::Language;
use plumbline::words::monitor::{tables, tally};

use crate::reading::Reading;
use crate::subject::time;
use crate::threads;

#[derive(Args)]
pub struct Check {
    /// A project saved by the page or by `plumbline fit`
    project: PathBuf,
    /// The time from which staleness is measured [default: now; the newest reading where the file has no dates]
    #[arg(long, value_name = "TIME")]
    as_of: Option<String>,
    /// Keep the new readings in the project. An alarm then stands in later checks until it is acknowledged
    #[arg(long)]
    save: bool,
    /// Acknowledge the alarms that the project holds, before the new readings are added
    #[arg(long)]
    acknowledge: bool,
    /// Print every reading since the fit, and the outlook, instead of each sensor's state
    #[arg(long)]
    readings: bool,
    #[command(flatten, next_help_heading = "Reading")]
    reading: Reading,
}

impl Check {
    pub fn run(&self, language: Language, status: &mut ExitCode) -> Result<String, String> {
        let _turn = self.save.then(|| super::wait_for_turn(&self.project)).transpose()?;
        let mut project = super::open(&self.project, language)?;
        let Project { work, record, fits, .. } = &mut project;
        if fits.is_empty() {
            let empty =
                plumbline::tr!(language, "it monitors no sensor. Fit some first.", "工程中没有监测测点。请先拟合。");
            return Err(super::about(&self.project, empty));
        }
        let as_of = self.as_of.as_ref().map(|text| time(record.clock, text, language)).transpose()?;
        if self.acknowledge {
            work.monitor.sensors.iter_mut().for_each(|sensor| sensor.acknowledge(record));
        }
        let loaded = self.reading.load_like(&work.precedents, record, language)?;
        loaded.remember(&mut work.precedents);
        let now = seconds_of(chrono::Local::now().naive_local());
        work.monitor
            .check_dates(&loaded.record, as_of.map_or(now, |as_of| as_of.max(now)))
            .map_err(|error| error.words(language))?;
        let update = work.monitor.update(record, &loaded.record).map_err(|error| error.words(language))?;
        update.sentences(record.clock, language).iter().for_each(|sentence| eprintln!("{sentence}"));

        let as_of = as_of.unwrap_or(work.monitor.today(record, now));
        let sensors: Vec<_> = work.monitor.sensors.iter().zip(&*fits).collect();
        let mut checked = threads::each(&sensors, |&(sensor, fit)| {
            let judgement = fit.as_ref().map_or(Judgement::default(), |outcome| judge(record, sensor, outcome));
            (Standing::of(record, sensor, fit, &judgement, as_of), judgement)
        });
        checked.sort_by(|a, b| a.0.worst_first(&b.0));
        let standings = checked.iter().map(|(standing, _)| standing);
        eprintln!("{}", tally(standings.clone(), language));
        let table = match self.readings {
            true => tables::judged(checked.iter().map(|(standing, judgement)| (standing, judgement)), language),
            false => tables::states(standings.clone(), language),
        };
        if self.save {
            super::save(&project, &self.project, language)?;
        }
        if checked.iter().any(|(standing, _)| standing.state().needs_action()) {
            *status = ExitCode::FAILURE;
        }
        Ok(table.to_csv(CsvFor::Pipe))
    }
}
