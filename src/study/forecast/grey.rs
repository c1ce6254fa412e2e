//! GM(1,1) as a forecast, in its rolling form: the curve is drawn afresh through the latest values at each origin.

use super::forecaster::Rule;
use super::origin::Origin;
use super::single::{Fit, misses};
use super::track::bands;
use super::{Check, Forecaster, reach};
use crate::model::Gm11;
use crate::prepare::resample::{thinned, working_step};
use crate::record::Series;
use crate::study::{self, Inputs, StudyError};

/// The model has two parameters and is meant for short series.
const VALUES: std::ops::RangeInclusive<usize> = 4..=12;
const MOST_FITTED: usize = 1_000;

fn curve(origin: Origin) -> Option<Gm11> {
    Gm11::fit(&origin.latest(VALUES)).ok()
}

/// The last reading and the values at each of the next `steps`.
pub(super) fn path(origin: Origin, steps: usize) -> Vec<f64> {
    let curve = curve(origin);
    let ahead = (1..=steps).map(|k| curve.map_or(f64::NAN, |curve| curve.predict(k)));
    std::iter::once(origin.value()).chain(ahead).collect()
}

pub(super) fn fit(inputs: &Inputs, series: &Series) -> Result<Fit, StudyError> {
    let (step, count) = (working_step(inputs.clock, &series.times), series.len());
    let origin = |last: usize| Origin { series, last, step };
    let suits = curve(origin(count - 1)).ok_or(StudyError::FitFailed)?.level_ratios_pass;
    let places = thinned(count.saturating_sub(*VALUES.start()), MOST_FITTED).map(|k| k + VALUES.start());
    let fitted = places.map(|i| (series.times[i], path(origin(i - 1), 1)[1])).collect();
    let model = Forecaster { rule: Rule::Grey, step, bands: None };
    let misses = misses(&model, series, count / 3..count - 1, reach(inputs));
    let checks = vec![study::Check::Forecast(Check::LevelRatios(suits))];
    Ok(Fit { forecaster: Forecaster { bands: bands(misses.iter()), ..model }, fitted, checks })
}
