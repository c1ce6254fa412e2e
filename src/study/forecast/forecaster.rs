//! A fitted forecasting model with its band, and the rolling-origin errors that the band comes from.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{grey, lagged::Lagged};
use crate::evaluate::growth::{Growth, Miss};
use crate::prepare::resample::thinned;
use crate::record::{Clock, Series, Step};
use crate::study::limits::{READINGS_FOR_BAND, Setting};
use crate::study::{Band, Inputs, Prediction};

/// No forecast from one origin looks at more readings than this, unless its wavelet needs them.
const MEMORY: usize = 400;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Rule {
    Lagged(Lagged),
    Grey,
}

/// The frozen model: its parameters and band stay as they were fitted, and only the readings before an origin change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forecaster {
    rule: Rule,
    step: Step,
    growth: Option<Growth>,
}

impl Forecaster {
    pub(super) fn new(rule: Rule, step: Step) -> Forecaster {
        Forecaster { rule, step, growth: None }
    }

    /// With the band that these errors call for, if the study has readings enough for one.
    pub(super) fn with_band(self, inputs: &Inputs, misses: &[Miss]) -> Forecaster {
        let enough = inputs.study.cleaning.edited(inputs.raw).len() >= READINGS_FOR_BAND;
        Forecaster { growth: Growth::fit(misses).filter(|_| enough), ..self }
    }

    /// Predicts rising `times` after the last reading of `history`. Its cost does not grow with the history.
    pub fn predict(&self, _clock: Clock, history: &Series, _drivers: &[&Series], times: &[f64]) -> Vec<Prediction> {
        self.ahead(&self.recall(history, history.len()), times, false)
    }

    /// The readings that matter to a forecast made after the first `count` of them.
    pub(super) fn recall(&self, series: &Series, count: usize) -> Series {
        let memory = if let Rule::Lagged(lagged) = &self.rule { lagged.memory().max(MEMORY) } else { MEMORY };
        series.with_readings((count.saturating_sub(memory)..count).map(|i| (series.times[i], series.values[i])))
    }

    /// Predicts as the method itself does, which for a sliding window means refitting at each step.
    pub(super) fn forecast(&self, history: &Series, times: &[f64]) -> Vec<Prediction> {
        self.ahead(history, times, true)
    }

    fn ahead(&self, history: &Series, times: &[f64], may_refit: bool) -> Vec<Prediction> {
        let (Some(&origin), Some(&end)) = (history.times.last(), times.last()) else { return vec![] };
        let steps = (self.step.between(origin, end) - 1e-6).ceil() as usize;
        let steps = steps.clamp(1, *Setting::Horizon.allowed().end());
        let path = match &self.rule {
            Rule::Lagged(lagged) => lagged.path(history, self.step, steps, may_refit),
            Rule::Grey => grey::path(history, self.step, steps),
        };
        let volatility = volatility(history, self.step);
        let predict = |&time: &f64| {
            let steps = self.step.between(origin, time);
            let predicted = along(&path, steps);
            let band = self.growth.map(|growth| Band::around(predicted, volatility * growth.half_width(steps)));
            Prediction { time, predicted, band }
        };
        times.iter().map(predict).collect()
    }

    /// How many origins are affordable when each forecasts this far ahead, out of the `usual` number.
    pub(super) fn affordable(&self, usual: usize, reach: f64) -> usize {
        let refits = matches!(&self.rule, Rule::Lagged(lagged) if lagged.refits());
        let steps_each = if refits { 3.0 } else { 100.0 };
        ((usual as f64 * steps_each / (reach / self.step.length())) as usize).clamp(2, usual)
    }

    /// Errors of forecasts from the readings numbered `origins`, up to `reach` ahead on the clock.
    pub(super) fn misses(&self, series: &Series, origins: Range<usize>, reach: f64) -> Vec<Miss> {
        let mut misses = vec![];
        for origin in thinned(origins.len(), self.affordable(60, reach)).map(|k| origins.start + k) {
            let (history, targets) = (self.recall(series, origin + 1), targets(series, origin, reach));
            let volatility = volatility(&history, self.step);
            let predictions = self.forecast(&history, &series.times[targets.clone()]);
            misses.extend(predictions.iter().zip(&series.values[targets]).map(|(prediction, observed)| Miss {
                steps: self.step.between(series.times[origin], prediction.time),
                size: (prediction.predicted - observed).abs() / volatility,
            }));
        }
        misses
    }
}

/// The readings within `reach` after the one numbered `origin`, and in any case the next.
pub(super) fn targets(series: &Series, origin: usize, reach: f64) -> Range<usize> {
    origin + 1..series.count_until(series.times[origin] + reach).max(origin + 2).min(series.len())
}

/// The value `steps` along a path that has one value for each whole step from 0, and goes straight on at its end.
fn along(path: &[f64], steps: f64) -> f64 {
    let before = (steps as usize).min(path.len() - 2);
    path[before] + (steps - before as f64) * (path[before + 1] - path[before])
}

/// The size of a step's movement lately: half from the last ten readings or so, half from the longer run.
fn volatility(history: &Series, step: Step) -> f64 {
    let (mut sums, mut weights) = ([0.0; 2], [f64::MIN_POSITIVE; 2]);
    for (times, values) in history.times.windows(2).zip(history.values.windows(2)) {
        let size = (values[1] - values[0]).abs() / ((times[1] - times[0]) / step.length()).max(1.0).sqrt();
        for (k, fade) in [0.9, 0.99].into_iter().enumerate() {
            (sums[k], weights[k]) = (fade * sums[k] + size, fade * weights[k] + 1.0);
        }
    }
    let rounding = 1e-12 * history.values[history.len() - 1].abs() + 1e-100;
    ((sums[0] / weights[0] + sums[1] / weights[1]) / 2.0).max(rounding)
}
