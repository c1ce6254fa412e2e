//! The verb `fit`.

use std::path::PathBuf;

use clap::Args;
use plumbline::files::CsvFor;
use plumbline::files::project::{Project, Work};
use plumbline::study::monitor::{Bound, Grade, Monitor, Sensor};
use plumbline::study::run_alone;
use plumbline::tr;
use plumbline::words::Language;
use plumbline::words::monitor::tables;

use super::setup::Setup;
use crate::reading::Reading;
use crate::threads;

#[derive(Args)]
pub struct Fit {
    /// The project file to write
    #[arg(long, value_name = "PROJECT")]
    save: PathBuf,
    /// Write over the project file if it exists, with its limits and its open alarms
    #[arg(long)]
    replace: bool,
    /// A limit on one sensor or on all, such as P3:alarm-upper=21.5 or warning-rate=0.2. The kinds are warning- or
    /// alarm-, then upper, lower or rate (per day, either way)
    #[arg(long, value_name = "[SENSOR:]KIND=VALUE")]
    limit: Vec<String>,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten, next_help_heading = "Reading")]
    reading: Reading,
}

impl Fit {
    pub fn run(&self, language: Language) -> Result<String, String> {
        if self.save.exists() && !self.replace {
            let exists = tr!(
                language,
                "it exists. Choose another name, or add --replace.",
                "文件已存在。请换一个名称，或加上 --replace。"
            );
            return Err(super::about(&self.save, exists));
        }
        let (loaded, mut precedents) = (self.reading.load(language)?, vec![]);
        loaded.remember(&mut precedents);
        let record = loaded.record;
        let studies = self.setup.studies(&record, language)?;
        let mut sensors: Vec<Sensor> = studies.iter().map(|study| Sensor::new(&record, study.clone())).collect();
        // A sensor's own limit overrules one for all, in whichever order they were given.
        let (own, general): (Vec<_>, Vec<_>) = self.limit.iter().partition(|text| text.contains(':'));
        for text in general.into_iter().chain(own) {
            set_limit(&mut sensors, text).ok_or_else(|| {
                tr!(
                    language,
                    "“{text}” is not a limit on a monitored sensor. Write it like P3:alarm-upper=21.5 or warning-rate=0.2.",
                    "“{text}”不是某个监测测点的限值。请写成 P3:alarm-upper=21.5 或 warning-rate=0.2 的形式。"
                )
            })?;
        }
        for sensor in &sensors {
            sensor.limits.doubt(language).iter().for_each(|doubt| eprintln!("{}: {doubt}", sensor.name()));
        }
        let fits = threads::each(&studies, |study| run_alone(&record, study));
        let table = tables::models(record.clock, sensors.iter().zip(&fits), language);
        let (fitted, all) = (fits.iter().flatten().count(), fits.len());
        if let (0, Some(Err(error))) = (fitted, fits.first()) {
            return Err(error.words(language));
        }
        let name = self.save.file_stem().unwrap_or_default().to_string_lossy().into();
        let work = Work { name, precedents, monitor: Monitor { sensors, ..Monitor::default() }, ..Work::default() };
        super::save(&Project { work, record, fits, analysis: None }, &self.save, language)?;
        eprintln!("{}", tr!(language, "Fitted {fitted} of {all} sensors.", "{all} 个测点中已拟合 {fitted} 个。"));
        Ok(table.to_csv(CsvFor::Pipe))
    }
}

fn set_limit(sensors: &mut [Sensor], text: &str) -> Option<()> {
    let (what, value) = text.rsplit_once('=')?;
    let (name, kind) = what.rsplit_once(':').map_or((None, what), |(name, kind)| (Some(name), kind));
    let (grade, bound) = kind.split_once('-')?;
    let grade = [("warning", Grade::Warning), ("alarm", Grade::Alarm)].into_iter().find(|pair| pair.0 == grade)?.1;
    let bounds = [("upper", Bound::Upper), ("lower", Bound::Lower), ("rate", Bound::Rate)];
    let bound = bounds.into_iter().find(|pair| pair.0 == bound)?.1;
    let value = value.parse().ok().filter(|value: &f64| value.is_finite())?;
    let named = sensors.iter_mut().filter(|sensor| name.is_none_or(|name| name == sensor.name()));
    named.map(|sensor| sensor.limits.set(grade, bound, Some(value))).reduce(|(), ()| ())
}
