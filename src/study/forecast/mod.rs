//! The Forecast question: what will this sensor read next?

mod auto;
mod forecaster;
mod grey;
mod held_out;
mod lagged;
mod origin;
mod single;
mod track;

pub use forecaster::Forecaster;

use serde::{Deserialize, Serialize};

use super::limits::READINGS_FOR_BAND;
use super::{Frozen, Inputs, Method, Outcome, Pool, Status, StudyError};
use crate::prepare::resample::{Grid, working_step};
use crate::record::Series;
use held_out::Scored;
use origin::Origin;

/// [`training_values`] gives no more than this.
const MOST_SHOWN_VALUES: usize = 100_000;

/// A family of models in Auto's pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Member {
    LastValue,
    RecentRate,
    SmoothedTrend,
    Acceleration,
    Settlement,
    /// Autoregression on increments.
    Momentum,
    /// The same, drawn back towards a usual level.
    Reverting,
    /// The same, with a daily or yearly cycle.
    Cycle,
    /// The same, with the drivers.
    Drivers,
    PastSeasons,
    Svr,
    Forest,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Check {
    /// The search scored its candidates on this many of the rows that the model then learnt from.
    TunedOnFewer { rows: usize, of: usize },
    /// Drivers were chosen, but this method has no use for them.
    DriversIgnored,
    /// Auto tried the drivers, and the models that use them earned no weight.
    DriversNoHelp,
    /// Auto left this driver out, as it is not known near the last reading.
    DriverUnknown(String),
    /// What was made of a driver's faults. The times are where each gap starts.
    DriverMended { driver: String, bridged: Vec<f64>, long_gaps: Vec<f64>, gross_errors: usize },
    /// Whether the values pass GM(1,1)'s own test of fitness, on the ratios of neighbours.
    LevelRatios(bool),
    /// The forecast goes much further ahead than any held-out reading lay from its origin.
    BeyondTested { steps: usize, tested: usize },
}

impl Check {
    pub fn status(&self) -> Status {
        match self {
            Check::LevelRatios(true) => Status::Pass,
            Check::LevelRatios(false) | Check::BeyondTested { .. } | Check::DriverUnknown(_) => Status::Caution,
            Check::TunedOnFewer { .. } | Check::DriversIgnored | Check::DriversNoHelp | Check::DriverMended { .. } => {
                Status::Note
            }
        }
    }
}

/// The training readings, cleaned and evenly spaced: what lags and denoising start from.
pub fn training_values(inputs: &Inputs) -> Grid {
    let training = inputs.known_at(inputs.split);
    Grid::of(&training, working_step(inputs.clock, &training.times), MOST_SHOWN_VALUES)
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
    match &inputs.study.method {
        Method::Auto => auto::run(inputs, pool).await,
        Method::Recipe(recipe) => single::run_recipe(inputs, recipe, pool).await,
        Method::Grey => single::run_grey(inputs, pool),
    }
}

/// Predicts the future with the model fitted on every reading, and gathers what all methods report.
fn finish(
    inputs: &Inputs,
    mut model: Forecaster,
    drivers: &[&Series],
    Scored { mut test, by_horizon }: Scored,
    mut checks: Vec<super::Check>,
) -> Outcome {
    if inputs.edited.len() < READINGS_FOR_BAND {
        model.bands = None;
        test.iter_mut().for_each(|tested| tested.prediction.band = None);
    }
    let future = model.ahead(Origin::at(&inputs.readings, f64::MAX, model.step), drivers, &inputs.future, true);
    let (steps, tested) = (horizon(inputs) as usize, by_horizon.last().map_or(0, |furthest| furthest.steps));
    checks.extend((steps > 2 * tested).then_some(super::Check::Forecast(Check::BeyondTested { steps, tested })));
    Outcome { test, future, by_horizon, checks, ..Outcome::new(inputs, Frozen::Forecast(Box::new(model))) }
}
