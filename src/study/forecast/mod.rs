//! The Forecast question: what will this sensor read next?
//!
//! Every method is fitted twice. The fit on the training readings is frozen and scored on the held-out ones by rolling
//! origin; the fit on all readings predicts the future. Each takes its band from errors inside its own readings.

mod forecaster;
mod grey;
mod held_out;
mod lagged;

pub use forecaster::Forecaster;

use serde::{Deserialize, Serialize};

use super::{Assumption, Frozen, Inputs, Method, Outcome, Pool, Progress, Recipe, Stage, Status, StudyError};
use crate::prepare::resample::{Grid, working_step};

/// [`training_values`] gives no more than this.
const MOST_SHOWN_VALUES: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Member {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Check {
    /// The search scored its candidates on this many of the rows that the model then learnt from.
    TunedOnFewer { rows: usize, of: usize },
    /// Drivers were chosen, but this method has no use for them.
    DriversIgnored,
    /// Whether the values pass GM(1,1)'s own test of fitness, on the ratios of neighbours.
    LevelRatios(bool),
    /// The forecast goes further ahead than any held-out reading lay from its origin.
    BeyondTested { steps: usize, tested: usize },
}

impl Check {
    pub fn status(&self) -> Status {
        match self {
            Check::LevelRatios(true) => Status::Pass,
            Check::LevelRatios(false) | Check::BeyondTested { .. } => Status::Caution,
            Check::TunedOnFewer { .. } | Check::DriversIgnored => Status::Note,
        }
    }
}

/// The training readings, cleaned and evenly spaced: what lags and denoising start from.
pub fn training_values(inputs: &Inputs) -> Grid {
    let training = inputs.known_at(inputs.split);
    Grid::of(&training, working_step(inputs.clock, &training.times), MOST_SHOWN_VALUES)
}

/// A method fitted on some readings, and what it has to say about the fit.
struct Fit {
    forecaster: Forecaster,
    /// `(time, value)`, each predicted one step ahead.
    fitted: Vec<(f64, f64)>,
    checks: Vec<super::Check>,
}

/// How many steps the furthest time asked for lies after the last reading.
fn horizon(inputs: &Inputs) -> f64 {
    let last = inputs.readings.times[inputs.readings.len() - 1];
    inputs.future.last().map_or(1.0, |&end| inputs.step.between(last, end).round().max(1.0))
}

/// How far on the clock a forecast of that horizon is followed.
fn reach(inputs: &Inputs) -> f64 {
    (horizon(inputs) + 0.49) * inputs.step.length()
}

pub(super) async fn run(inputs: &Inputs<'_>, pool: &mut dyn Pool) -> Result<Outcome, StudyError> {
    let training = inputs.known_at(inputs.split);
    let (mut tuning, mut checks) = (None, vec![]);
    let [trial, last] = match &inputs.study.method {
        Method::Grey => [grey::fit(inputs, &training)?, grey::fit(inputs, &inputs.readings)?],
        method => {
            let usual = Recipe::default();
            let recipe = if let Method::Recipe(recipe) = method { recipe } else { &usual };
            let tuned = lagged::tuned(inputs, &training, recipe, pool).await?;
            pool.report(Progress::at(Stage::Refitting, 0, 1));
            let fits = [tuned.plan.fit(inputs, &training)?, tuned.plan.fit(inputs, &inputs.readings)?];
            tuning = tuned.tuning;
            checks.extend(tuned.check.map(super::Check::Forecast));
            fits
        }
    };
    let future =
        last.forecaster.forecast(&last.forecaster.recall(&inputs.readings, inputs.readings.len()), &inputs.future);
    let (test, by_horizon) = held_out::score(inputs, &trial.forecaster, pool);

    let (steps, tested) = (horizon(inputs) as usize, by_horizon.last().map_or(0, |furthest| furthest.steps));
    let own = [
        (steps > 2 * tested).then_some(Check::BeyondTested { steps, tested }),
        (!inputs.drivers.is_empty()).then_some(Check::DriversIgnored),
    ];
    checks.extend(own.into_iter().flatten().map(super::Check::Forecast));
    let stalled = super::Check::Converged(false);
    checks.extend(last.checks.into_iter().map(|check| match check {
        super::Check::Converged(_) if trial.checks.contains(&stalled) => stalled.clone(),
        check => check,
    }));
    Ok(Outcome {
        fitted: trial.fitted,
        test,
        future,
        tuning,
        by_horizon,
        assumptions: vec![Assumption::OwnPastOnly],
        checks,
        ..Outcome::new(inputs, Frozen::Forecast(Box::new(last.forecaster)))
    })
}
