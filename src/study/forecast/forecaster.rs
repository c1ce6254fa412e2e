//! A fitted forecasting model with its band.

use serde::{Deserialize, Serialize};

use super::auto::Blend;
use super::origin::{Origin, along, whole_steps};
use super::{grey, lagged::Lagged};
use crate::evaluate::bands::{Bands, Difficulty};
use crate::record::{Series, Step};
use crate::study::{Band, Prediction};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Rule {
    Blend(Blend),
    Lagged(Box<Lagged>),
    Grey,
}

/// The frozen model: its parameters and band stay as they were fitted, and only the readings before an origin change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forecaster {
    pub(super) rule: Rule,
    pub(super) step: Step,
    pub(super) bands: Option<Bands>,
}

/// A predicted value, and what makes it less sure than usual.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Estimate {
    pub value: f64,
    pub disagreement: f64,
    /// By how much the band is widened because a driver leaves its fitted range or is missing.
    pub widening: f64,
}

impl Forecaster {
    /// Predicts rising `times` after the last reading of `history`, with no refit. Drivers are matched by name.
    /// The cost does not grow with the history.
    pub fn predict(&self, history: &Series, drivers: &[&Series], times: &[f64]) -> Vec<Prediction> {
        let Some(last) = history.len().checked_sub(1) else { return vec![] };
        self.ahead(Origin { series: history, last, step: self.step }, drivers, times, false)
    }

    /// Whether a model read from a file can predict without a panic or a hang.
    pub fn is_whole(&self) -> bool {
        let rule = match &self.rule {
            Rule::Blend(blend) => blend.is_whole(),
            Rule::Lagged(lagged) => lagged.is_whole(),
            Rule::Grey => true,
        };
        rule && self.step.length() > 0.0 && self.bands.as_ref().is_none_or(Bands::is_whole)
    }

    /// With `may_refit`, a sliding window is refitted at each step, as its method does.
    pub(super) fn ahead(&self, origin: Origin, drivers: &[&Series], times: &[f64], may_refit: bool) -> Vec<Prediction> {
        let leads: Vec<f64> = times.iter().map(|&time| origin.steps_to(time)).collect();
        let Some(&furthest) = leads.last() else { return vec![] };
        let follow = |path: Vec<f64>| {
            leads.iter().map(|&lead| Estimate { value: along(&path, lead), disagreement: 0.0, widening: 1.0 }).collect()
        };
        let estimates: Vec<Estimate> = match &self.rule {
            Rule::Blend(blend) => blend.estimates(origin, drivers, &leads),
            Rule::Lagged(lagged) => follow(lagged.path(origin, whole_steps(furthest), may_refit)),
            Rule::Grey => follow(grey::path(origin, whole_steps(furthest))),
        };
        predictions(origin, times, &estimates, self.bands.as_ref())
    }

    /// How many origins are affordable when each forecasts `reach` ahead on the clock, out of the `usual` number.
    pub(super) fn affordable(&self, usual: usize, reach: f64) -> usize {
        let refits = matches!(&self.rule, Rule::Lagged(lagged) if lagged.refits());
        let steps_each = if refits { 3.0 } else { 50.0 };
        ((usual as f64 * steps_each / (reach / self.step.length())) as usize).clamp(4, usual)
    }
}

/// The estimates with their bands, each at least as wide as the one before.
pub(super) fn predictions(
    origin: Origin,
    times: &[f64],
    estimates: &[Estimate],
    bands: Option<&Bands>,
) -> Vec<Prediction> {
    let (roughness, mut widest) = (origin.roughness(), 0.0);
    let predict = |(&time, &Estimate { value, disagreement, widening }): (&f64, &Estimate)| {
        let band = bands.map(|bands| {
            let difficulty = Difficulty { steps: origin.steps_to(time), roughness, disagreement };
            widest = (widening * bands.half_width(difficulty)).max(widest);
            Band::around(value, widest)
        });
        Prediction { time, predicted: value, band }
    };
    times.iter().zip(estimates).map(predict).collect()
}
