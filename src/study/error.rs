//! Why a study was refused.

use serde::{Deserialize, Serialize};

use super::Question;
use super::limits::Setting;
use crate::model::{self, Parameter};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum StudyError {
    NoSuchSeries {
        name: String,
        known: Vec<String>,
    },
    TargetIsDriver(String),
    /// The method answers only this other question.
    WrongQuestion(Question),
    NoDriver,
    /// Too few training readings fall where every driver is known; this driver is known at the fewest.
    DriverTooSparse {
        driver: String,
        count: usize,
        needed: usize,
    },
    TooFewReadings {
        series: String,
        count: usize,
        needed: usize,
    },
    /// Counted in evenly spaced values before the test period.
    TooShortForLags {
        lags: usize,
        count: usize,
        needed: usize,
    },
    TooShortForWavelet {
        levels: usize,
        count: usize,
        needed: usize,
    },
    BadTestPeriod {
        test: usize,
        most: usize,
    },
    ReadingTooLarge {
        series: String,
        value: f64,
    },
    PastLimit {
        setting: Setting,
        value: usize,
    },
    BadRange(Parameter),
    Learner(model::Setting),
    FitFailed,
    /// No held-out reading could be predicted, so there is nothing to compare.
    NothingToScore,
}
