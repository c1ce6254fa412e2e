//! The flags that say what to study, whatever the method.

use clap::Args;
use plumbline::prepare::clean::Cleaning;
use plumbline::record::{Clock, Record};
use plumbline::study::{Method, Question, Study};
use plumbline::tr;
use plumbline::words::Language;

#[derive(Args)]
pub struct Subject {
    /// The series to predict; `plumbline inspect` lists them
    #[arg(long, value_name = "NAME")]
    target: String,
    /// The loads that move it, such as reservoir level, temperature and rain
    #[arg(long, value_name = "A,B")]
    drivers: Vec<String>,
    /// Steps to predict at the usual interval [default: the blank rows after the last reading]
    #[arg(long, value_name = "N")]
    horizon: Option<usize>,
    /// How many of the latest readings to hold out for the score [default: a fifth]
    #[arg(long, value_name = "N")]
    test: Option<usize>,
    /// One seed gives exactly one result
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Fit on no reading before this time (ISO, or a number where the file counts periods)
    #[arg(long, value_name = "TIME", help_heading = "Cleaning")]
    from: Option<String>,
    /// Fit on no reading after this time
    #[arg(long, value_name = "TIME", help_heading = "Cleaning")]
    until: Option<String>,
    /// Readings to leave out
    #[arg(long, value_name = "TIMES", value_delimiter = ',', help_heading = "Cleaning")]
    set_aside: Vec<String>,
    /// Readings to keep although they look like gross errors
    #[arg(long, value_name = "TIMES", value_delimiter = ',', help_heading = "Cleaning")]
    restore: Vec<String>,
    /// Keep the drivers' readings that look like gross errors
    #[arg(long, help_heading = "Cleaning")]
    restore_drivers: bool,
    /// The first reading on each new datum
    #[arg(long, value_name = "TIMES", value_delimiter = ',', help_heading = "Cleaning")]
    reset: Vec<String>,
}

impl Subject {
    pub fn study(
        &self,
        record: &Record,
        question: Question,
        method: Method,
        language: Language,
    ) -> Result<Study, String> {
        let time = |text: &String| time(record.clock, text, language);
        let reading = |text: &String| match (time(text)?, record.find(&self.target)) {
            (time, Some(target)) if !target.times.contains(&time) => {
                let name = &target.name;
                Err(tr!(language, "“{name}” has no reading at {text}.", "“{name}”在 {text} 没有测值。"))
            }
            (time, _) => Ok(time),
        };
        let readings = |texts: &[String]| texts.iter().map(reading).collect::<Result<Vec<f64>, String>>();
        let cleaning = Cleaning {
            set_aside: readings(&self.set_aside)?,
            restored: readings(&self.restore)?,
            resets: readings(&self.reset)?,
            from: self.from.as_ref().map(time).transpose()?,
            until: self.until.as_ref().map(|text| end(record, &self.target, text, language)).transpose()?,
            drivers_restored: self.restore_drivers,
        };
        let (target, drivers) = (self.target.clone(), names(&self.drivers, record));
        Ok(Study {
            question,
            target,
            drivers,
            method,
            horizon: self.horizon,
            test: self.test,
            cleaning,
            seed: self.seed,
        })
    }
}

pub fn time(clock: Clock, text: &str, language: Language) -> Result<f64, String> {
    clock.parse(text).ok_or_else(|| {
        tr!(
            language,
            "“{text}” is not a time. Write it as `plumbline inspect` does.",
            "“{text}”不是时间。请按 `plumbline inspect` 显示的格式书写。"
        )
    })
}

/// The end of a period of one series. A bare date takes in the whole of that day.
pub fn end(record: &Record, name: &str, text: &str, language: Language) -> Result<f64, String> {
    let time = time(record.clock, text, language)?;
    Ok(if text.contains(':') { time } else { record.end_of_day(name, time) })
}

/// Splits lists of names at commas. A name that holds a comma itself is given in a flag of its own.
pub fn names(lists: &[String], record: &Record) -> Vec<String> {
    let split = |list: &String| match record.find(list) {
        Some(_) => vec![list.clone()],
        None => list.split(',').map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect(),
    };
    lists.iter().flat_map(split).collect()
}
