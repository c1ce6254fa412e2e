//! A method with one model. Its fit on the training readings is frozen and scored on the held-out ones, and its fit on
//! all readings predicts the future. Each fit takes its band from errors inside its own readings.

use std::ops::Range;

use super::held_out::HeldOut;
use super::origin::Origin;
use super::{Check, Forecaster, finish, grey, lagged, reach};
use crate::evaluate::bands::{Difficulty, Miss};
use crate::prepare::resample::{thinned, working_step};
use crate::record::Series;
use crate::study::{self, Assumption, Inputs, Outcome, Pool, Progress, Recipe, Stage, StudyError};

/// Origins in one stretch of a band's errors.
const ORIGINS: usize = 40;

/// A method fitted on some readings, and what it has to say about the fit.
pub(super) struct Fit {
    pub forecaster: Forecaster,
    /// `(time, value)`, each predicted one step ahead.
    pub fitted: Vec<(f64, f64)>,
    pub checks: Vec<study::Check>,
}

/// Errors of forecasts from each of the readings numbered `origins`, up to `reach` ahead on the clock.
pub(super) fn misses(model: &Forecaster, series: &Series, origins: Range<usize>, reach: f64) -> Vec<Vec<Miss>> {
    let from = |last: usize| {
        let origin = Origin { series, last, step: model.step };
        let (targets, roughness) = (origin.targets(reach), origin.roughness());
        let predictions = model.ahead(origin, &[], &series.times[targets.clone()], true);
        let misses = predictions.iter().zip(&series.values[targets]).map(|(prediction, observed)| Miss {
            difficulty: Difficulty { steps: origin.steps_to(prediction.time), roughness, disagreement: 0.0 },
            size: (prediction.predicted - observed).abs(),
            weight: 1.0,
        });
        misses.collect()
    };
    thinned(origins.len(), model.affordable(ORIGINS, reach)).map(|k| from(origins.end - 1 - k)).rev().collect()
}

pub(super) fn run_grey(inputs: &Inputs, pool: &mut dyn Pool) -> Result<Outcome, StudyError> {
    let trial = grey::fit(inputs, &inputs.known_at(inputs.split))?;
    Ok(score(inputs, trial, grey::fit(inputs, &inputs.readings)?, pool))
}

pub(super) async fn run_recipe(
    inputs: &Inputs<'_>,
    recipe: &Recipe,
    pool: &mut dyn Pool,
) -> Result<Outcome, StudyError> {
    let training = inputs.known_at(inputs.split);
    let tuned = lagged::tuned(inputs, &training, working_step(inputs.clock, &training.times), recipe, pool).await?;
    pool.report(Progress::at(Stage::Refitting, 0, 1));
    let (trial, mut last) = (tuned.plan.fit(inputs, &training)?, tuned.plan.fit(inputs, &inputs.readings)?);
    let stalled = study::Check::Converged(false);
    if trial.checks.contains(&stalled) {
        last.checks.retain(|check| !matches!(check, study::Check::Converged(_)));
        last.checks.push(stalled);
    }
    last.checks.extend(tuned.check.map(study::Check::Forecast));
    Ok(Outcome { tuning: tuned.tuning, ..score(inputs, trial, last, pool) })
}

fn score(inputs: &Inputs, trial: Fit, mut last: Fit, pool: &mut dyn Pool) -> Outcome {
    let model = &trial.forecaster;
    let held_out = HeldOut::new(inputs, |usual| model.affordable(usual, reach(inputs)));
    let scored = held_out
        .score(pool, |time, times| model.ahead(Origin::at(&held_out.known, time, model.step), &[], times, true));
    last.checks.extend((!inputs.drivers.is_empty()).then_some(study::Check::Forecast(Check::DriversIgnored)));
    let outcome = finish(inputs, last.forecaster, &[], scored, last.checks);
    Outcome { fitted: trial.fitted, assumptions: vec![Assumption::OwnPastOnly], ..outcome }
}
