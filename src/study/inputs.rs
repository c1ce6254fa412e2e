//! A study checked against a record: the readings to fit, those to hold out and the times to predict.

use super::limits::{self, LARGEST_READING, LEAST_READINGS, Setting};
use super::{Method, Question, Study, StudyError};
use crate::record::{Clock, Record, Series, Step};

pub struct Inputs<'a> {
    pub study: &'a Study,
    pub clock: Clock,
    pub raw: &'a Series,
    /// The target after the user's edits, gross errors still in it.
    pub edited: Series,
    /// The target as it is known today, cleaned. The held-out score must not be fitted on this: see [`Inputs::known_at`].
    pub readings: Series,
    pub drivers: Vec<&'a Series>,
    pub step: Step,
    /// The time of the last training reading. Later readings are held out.
    pub split: f64,
    /// The times to predict, all after the last reading.
    pub future: Vec<f64>,
}

impl<'a> Inputs<'a> {
    pub fn new(record: &'a Record, study: &'a Study) -> Result<Inputs<'a>, StudyError> {
        limits::check_settings(study)?;
        let answers = match &study.method {
            Method::Auto => None,
            Method::Grey => Some(Question::Forecast),
            Method::Recipe(recipe) => recipe.paper.map(|paper| paper.question()),
        };
        if let Some(question) = answers.filter(|&question| question != study.question) {
            return Err(StudyError::WrongQuestion(question));
        }
        let raw = find(record, &study.target)?;
        let mut drivers: Vec<&Series> = vec![];
        for name in &study.drivers {
            if *name == study.target {
                return Err(StudyError::TargetIsDriver(name.clone()));
            }
            if drivers.iter().all(|driver| driver.name != *name) {
                drivers.push(find(record, name)?);
            }
        }
        if study.question == Question::Expect && drivers.is_empty() {
            return Err(StudyError::NoDriver);
        }

        let edited = study.cleaning.edited(raw);
        let count = edited.len();
        if count < LEAST_READINGS {
            return Err(StudyError::TooFewReadings { series: raw.name.clone(), count, needed: LEAST_READINGS });
        }
        let (test, most) = (study.test.unwrap_or(count / 5), count - LEAST_READINGS * 4 / 5);
        if !(1..=most).contains(&test) {
            return Err(StudyError::BadTestPeriod { test, most });
        }
        let step = Step::usual(record.clock, &edited.times);
        let future = future_times(study, raw, &edited, step)?;
        let (readings, split) = (study.cleaning.without_gross_errors(&edited), edited.times[count - test - 1]);
        Ok(Inputs { study, clock: record.clock, raw, edited, readings, drivers, step, split, future })
    }

    /// The target as it would have been cleaned at `time`, with no later reading to go by.
    pub fn known_at(&self, time: f64) -> Series {
        self.study.cleaning.without_gross_errors(&self.edited.until(time))
    }
}

impl Study {
    /// Forecast's horizon when none is asked for: a tenth of the readings, from 3 to 12 steps.
    pub fn short_horizon(readings: usize) -> usize {
        (readings / 10).clamp(3, 12)
    }
}

fn find<'a>(record: &'a Record, name: &str) -> Result<&'a Series, StudyError> {
    let known = || record.series.iter().map(|series| series.name.clone()).collect();
    let series = record.find(name).ok_or_else(|| StudyError::NoSuchSeries { name: name.into(), known: known() })?;
    match series.values.iter().find(|value| value.abs() > LARGEST_READING) {
        Some(&value) => Err(StudyError::ReadingTooLarge { series: name.into(), value }),
        None => Ok(series),
    }
}

fn future_times(study: &Study, raw: &Series, edited: &Series, step: Step) -> Result<Vec<f64>, StudyError> {
    let last = edited.times[edited.len() - 1];
    let steps = |count: usize| (1..=count as i64).map(|k| step.advance(last, k)).collect();
    Ok(match (study.horizon, study.question, raw.pending.last()) {
        (Some(horizon), ..) => steps(horizon),
        (None, Question::Forecast, None) => steps(Study::short_horizon(edited.len())),
        (None, Question::Forecast, Some(&end)) => {
            Setting::Horizon.check(step.between(last, end).ceil() as usize)?;
            raw.pending.clone()
        }
        (None, Question::Expect, _) => raw.pending.clone(),
    })
}
