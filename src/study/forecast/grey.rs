//! GM(1,1) as a forecast, in its rolling form: the curve is drawn afresh through the latest values at each origin.

use super::forecaster::Rule;
use super::{Check, Fit, Forecaster, reach};
use crate::model::Gm11;
use crate::prepare::resample::{bridged, thinned, working_step};
use crate::record::{Series, Step};
use crate::study::{self, Inputs, StudyError};

/// The model has two parameters and is meant for short series.
const VALUES: std::ops::RangeInclusive<usize> = 4..=12;
const MOST_FITTED: usize = 1_000;

fn curve(history: &Series, step: Step) -> Option<Gm11> {
    let known = step.between(history.times[0], history.times[history.len() - 1]) as usize;
    Gm11::fit(&bridged(history, step, known.saturating_add(1).clamp(*VALUES.start(), *VALUES.end()))).ok()
}

/// The last reading and the values at each of the next `steps`.
pub(super) fn path(history: &Series, step: Step, steps: usize) -> Vec<f64> {
    let curve = curve(history, step);
    let ahead = (1..=steps).map(|k| curve.map_or(f64::NAN, |curve| curve.predict(k)));
    std::iter::once(history.values[history.len() - 1]).chain(ahead).collect()
}

pub(super) fn fit(inputs: &Inputs, series: &Series) -> Result<Fit, StudyError> {
    let (step, count) = (working_step(inputs.clock, &series.times), series.len());
    let suits = curve(series, step).ok_or(StudyError::FitFailed)?.level_ratios_pass;
    let model = Forecaster::new(Rule::Grey, step);
    let one_step = |i: usize| model.forecast(&model.recall(series, i), &series.times[i..=i])[0];
    let places = thinned(count.saturating_sub(*VALUES.start()), MOST_FITTED).map(|k| k + VALUES.start());
    let fitted = places.map(one_step).map(|prediction| (prediction.time, prediction.predicted)).collect();
    let misses = model.misses(series, count / 2..count - 1, reach(inputs));
    let checks = vec![study::Check::Forecast(Check::LevelRatios(suits))];
    Ok(Fit { forecaster: model.with_band(inputs, &misses), fitted, checks })
}
