//! What a study found. Every method gives the same shape, in the target's unit and on the record's clock.

use serde::{Deserialize, Serialize};

use super::tune::Tuning;
use super::{Check, Inputs, Study, expect, forecast};
use crate::evaluate::metrics::{Metrics, error};
use crate::evaluate::noise::{Verdict, judge};
use crate::prepare::clean::Finding;
use crate::record::{Clock, Series, Step};

/// Where 95% of readings should fall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Band {
    pub lower: f64,
    pub upper: f64,
}

impl Band {
    pub fn around(centre: f64, half_width: f64) -> Band {
        Band { lower: centre - half_width, upper: centre + half_width }
    }

    pub fn holds(&self, value: f64) -> bool {
        (self.lower..=self.upper).contains(&value)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    pub time: f64,
    pub predicted: f64,
    /// Absent only under [`super::limits::READINGS_FOR_BAND`] readings.
    pub band: Option<Band>,
}

/// A held-out reading beside what the model and the baseline said without having seen it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tested {
    pub prediction: Prediction,
    pub observed: f64,
    /// The last value for Forecast; HST regression for Expect.
    pub baseline: f64,
    /// The time of the last reading that the prediction knew.
    pub origin: f64,
}

impl Tested {
    pub fn error(&self) -> f64 {
        error(self.prediction.predicted, self.observed)
    }
}

/// A time that was asked for and gets no number, because this driver is not known there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unanswered {
    pub time: f64,
    pub driver: String,
}

/// Mean absolute errors of held-out forecasts made this many steps ahead.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HorizonError {
    pub steps: usize,
    pub count: usize,
    pub error: f64,
    pub baseline: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Source {
    Driver(String),
    Season,
    /// Ageing, creep or drift.
    Time,
}

/// One source's part in an Expect model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub source: Source,
    /// `(time, contribution)`, centred on zero.
    pub over_time: Vec<(f64, f64)>,
    /// `(driver's value, contribution)` across the fitted range; empty for season and time.
    pub response: Vec<(f64, f64)>,
}

/// One model in Auto's pool.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Member {
    Forecast(forecast::Member),
    Expect(expect::Member),
}

/// What the result takes for granted about the future.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Assumption {
    /// No driver is used: loads are taken to go on as they have.
    OwnPastOnly,
    /// The driver is known up to the last reading, and taken to behave as usual afterwards.
    DriverAsUsual(String),
    /// The driver takes the values that the file gives, up to this time.
    DriverAsGiven { driver: String, until: f64 },
}

/// A model fitted on every reading, with its band, ready to judge later ones.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Frozen {
    Forecast(Box<forecast::Forecaster>),
    Expect(Box<expect::Expecter>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    pub test: Metrics,
    pub baseline: Metrics,
    /// On readings that the fit did see, so it flatters.
    pub training: Option<Metrics>,
    /// The model against the baseline.
    pub verdict: Verdict,
    /// How many of the held-out readings fell inside the band, if there was one.
    pub band_held: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub study: Study,
    /// The release that fitted it.
    pub release: String,
    pub clock: Clock,
    pub unit: Option<String>,
    pub step: Step,
    pub findings: Vec<Finding>,
    /// How many readings there were to learn from, gross errors included. Under 20 there is no band.
    pub usable: usize,
    /// The time of the last training reading.
    pub split: f64,
    /// `(time, fitted value)` up to `split`, from the model that was then tested. One step ahead for Forecast.
    pub fitted: Vec<(f64, f64)>,
    /// Held-out readings, oldest first, each at most once.
    pub test: Vec<Tested>,
    /// From the model refitted on every reading.
    pub future: Vec<Prediction>,
    pub unanswered: Vec<Unanswered>,
    /// Absent if no held-out reading could be predicted.
    pub scores: Option<Scores>,
    pub tuning: Option<Tuning>,
    /// Auto's members and their shares, largest first.
    pub weights: Vec<(Member, f64)>,
    pub by_horizon: Vec<HorizonError>,
    pub effects: Vec<Effect>,
    pub assumptions: Vec<Assumption>,
    /// Cautions first.
    pub checks: Vec<Check>,
    pub model: Frozen,
}

impl Outcome {
    /// An outcome for a question to fill in. The scores and the general checks are added afterwards.
    pub(super) fn new(inputs: &Inputs, model: Frozen) -> Outcome {
        Outcome {
            study: inputs.study.clone(),
            release: crate::RELEASE.into(),
            clock: inputs.clock,
            unit: inputs.raw.unit.clone(),
            step: inputs.step,
            findings: inputs.study.cleaning.findings(inputs.raw),
            usable: inputs.edited.len(),
            split: inputs.split,
            fitted: vec![],
            test: vec![],
            future: vec![],
            unanswered: vec![],
            scores: None,
            tuning: None,
            weights: vec![],
            by_horizon: vec![],
            effects: vec![],
            assumptions: vec![],
            checks: vec![],
            model,
        }
    }

    /// What was asked for: the future, or the held-out period when Expect was given nothing new to predict.
    pub fn answers(&self) -> Vec<Prediction> {
        match self.future.is_empty() && self.unanswered.is_empty() {
            true => self.test.iter().map(|tested| tested.prediction).collect(),
            false => self.future.clone(),
        }
    }

    /// Whether an outcome read from a file can be shown and can predict.
    pub fn is_whole(&self) -> bool {
        let model = match &self.model {
            Frozen::Forecast(forecaster) => forecaster.is_whole(),
            Frozen::Expect(expecter) => expecter.is_whole(),
        };
        model && self.step.length() > 0.0 && self.is_finite()
    }

    pub(super) fn is_finite(&self) -> bool {
        let finite = |p: &Prediction| p.predicted.is_finite() && p.band.is_none_or(|b| (b.upper - b.lower).is_finite());
        self.future.iter().all(finite) && self.test.iter().all(|tested| finite(&tested.prediction))
    }
}

impl Scores {
    pub(super) fn of(outcome: &Outcome, readings: &Series) -> Option<Scores> {
        let test = &outcome.test;
        let ours: Vec<f64> = test.iter().map(|tested| tested.error().abs()).collect();
        let theirs: Vec<f64> = test.iter().map(|tested| error(tested.baseline, tested.observed).abs()).collect();
        let held = |tested: &Tested| Some(usize::from(tested.prediction.band?.holds(tested.observed)));
        Some(Scores {
            test: Metrics::of(test.iter().map(|tested| (tested.prediction.predicted, tested.observed)))?,
            baseline: Metrics::of(test.iter().map(|tested| (tested.baseline, tested.observed)))?,
            training: Metrics::of(
                outcome.fitted.iter().filter_map(|&(time, fit)| Some((fit, readings.value_at(time)?))),
            ),
            verdict: judge(&ours, &theirs),
            band_held: test.iter().map(held).sum(),
        })
    }
}
