//! The flags that give one set-up for many sensors.

use clap::Args;
use plumbline::files::likely_drivers;
use plumbline::record::Record;
use plumbline::study::monitor::{question_for, responses};
use plumbline::study::{Question, Study, StudyError};
use plumbline::tr;
use plumbline::words::Language;

use crate::method::Choice;
use crate::subject::{end, names};

#[derive(Args)]
pub struct Setup {
    /// The sensors to monitor [default: every series that is not a load]
    #[arg(long, value_name = "A,B")]
    targets: Vec<String>,
    /// The loads that move them [default: the file's level, temperature and rain]
    #[arg(long, value_name = "A,B")]
    drivers: Vec<String>,
    /// Judge each reading against its forecast, not against its loads [default: only where there are no drivers]
    #[arg(long)]
    forecast: bool,
    /// Fit on no reading after this time, and judge the later ones
    #[arg(long, value_name = "TIME")]
    until: Option<String>,
    /// Forecast: how many steps to look ahead for limits
    #[arg(long, value_name = "N")]
    horizon: Option<usize>,
    /// One seed gives exactly one result
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    choice: Choice,
}

impl Setup {
    pub fn studies(&self, record: &Record, language: Language) -> Result<Vec<Study>, String> {
        let (mut targets, drivers) = (names(&self.targets, record), names(&self.drivers, record));
        if let Some(name) = targets.iter().chain(&drivers).find(|name| record.find(name).is_none()) {
            let known = record.series.iter().map(|series| series.name.clone()).collect();
            return Err(StudyError::NoSuchSeries { name: name.clone(), known }.words(language));
        }
        if targets.is_empty() {
            targets =
                responses(record).map(|series| series.name.clone()).filter(|name| !drivers.contains(name)).collect();
        }
        if targets.is_empty() {
            return Err(tr!(
                language,
                "No series looks like a sensor. Name them with --targets.",
                "没有像是测点的序列。请用 --targets 指定。"
            ));
        }
        let study = |target: &String| {
            let likely = || likely_drivers(record, target).into_iter().map(|driver| driver.name.clone()).collect();
            let drivers = if drivers.is_empty() && !self.forecast { likely() } else { drivers.clone() };
            let mut study = Study { drivers, seed: self.seed, ..Study::default() }.applied_to(target);
            study.question = if self.forecast { Question::Forecast } else { question_for(&study.drivers) };
            study.method = self.choice.method(study.question, language)?;
            study.horizon = self.horizon.filter(|_| study.question == Question::Forecast);
            study.cleaning.until = self.until.as_ref().map(|text| end(record, target, text, language)).transpose()?;
            Ok(study)
        };
        record.series.iter().map(|series| &series.name).filter(|name| targets.contains(name)).map(study).collect()
    }
}
