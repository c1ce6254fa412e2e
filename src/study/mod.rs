//! A [`Study`] is the whole recipe as plain data; [`run`] turns it and a record into an [`Outcome`].

pub mod benchmark;
mod catalogue;
mod check;
pub mod compare;
mod error;
pub mod expect;
pub mod forecast;
mod inputs;
pub mod lessons;
pub mod limits;
pub mod monitor;
mod outcome;
mod pool;
mod preset;
mod recipe;
pub mod samples;
pub mod tune;

pub use catalogue::catalogue;
pub use check::{Check, Status};
pub use error::StudyError;
pub use inputs::Inputs;
pub use outcome::{
    Assumption, Band, Effect, Frozen, HorizonError, Member, Outcome, Prediction, Scores, Source, Tested, Unanswered,
};
pub use pool::{Pool, Progress, Solo, Stage};
pub use preset::Preset;
pub use recipe::{Factors, Fitness, Range, Recipe};

use serde::{Deserialize, Serialize};

use crate::prepare::clean::Cleaning;
use crate::record::Record;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Question {
    /// What will the sensor read next? Learnt from its own past.
    #[default]
    Forecast,
    /// What should it read under these loads? Learnt from drivers and time, never from its own past.
    Expect,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "a study holds one method, and a recipe is only a few settings")]
pub enum Method {
    #[default]
    Auto,
    /// One learner, tuned or not. The papers' presets are recipes.
    Recipe(Recipe),
    /// The grey model GM(1,1), a Forecast baseline.
    Grey,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Study {
    pub question: Question,
    pub target: String,
    pub drivers: Vec<String>,
    pub method: Method,
    /// Steps to predict at the usual interval. Without it, the blank rows after the last reading are predicted;
    /// with none of those, Forecast takes a short horizon and Expect predicts nothing new.
    pub horizon: Option<usize>,
    /// How many of the latest readings to hold out for the score; a fifth if not given.
    pub test: Option<usize>,
    pub cleaning: Cleaning,
    pub seed: u64,
}

impl Study {
    /// The target and the drivers: every series that the study reads.
    pub fn series_names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.target).chain(&self.drivers).map(String::as_str)
    }

    pub fn recipe(&self) -> Option<&Recipe> {
        match &self.method {
            Method::Recipe(recipe) => Some(recipe),
            Method::Auto | Method::Grey => None,
        }
    }
}

/// Fits on the earlier readings, scores on the later ones beside the baseline, and refits on all for the future.
///
/// It waits only for the pool's scores, so outside a browser [`run_alone`] or any blocking executor can drive it.
pub async fn run(record: &Record, study: &Study, pool: &mut dyn Pool) -> Result<Outcome, StudyError> {
    let inputs = Inputs::new(record, study)?;
    let mut outcome = match study.question {
        Question::Forecast => forecast::run(&inputs, pool).await?,
        Question::Expect => expect::run(&inputs, pool).await?,
    };
    if !outcome.is_finite() {
        return Err(StudyError::FitFailed);
    }
    // The step onto a new datum was not measured, so it tests nothing.
    outcome.test.retain(|tested| !study.cleaning.resets.contains(&tested.prediction.time));
    outcome.scores = Scores::of(&outcome, &inputs.readings);
    outcome.checks = check::checklist(&inputs, &outcome);
    Ok(outcome)
}

/// [`run`] on the calling thread.
pub fn run_alone(record: &Record, study: &Study) -> Result<Outcome, StudyError> {
    pollster::block_on(run(record, study, &mut Solo::default()))
}
