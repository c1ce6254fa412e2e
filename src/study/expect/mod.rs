//! Expect: what a sensor should read under given loads, learnt from drivers and time and never from its own past.

mod checks;
mod effects;
mod expecter;
mod factors;
mod rows;
mod spread;

pub use checks::Check;
pub use expecter::{Expected, Expecter, FittedRange};

use serde::{Deserialize, Serialize};

use super::limits::{LEAST_READINGS, READINGS_FOR_BAND};
use super::{Assumption, Frozen, Inputs, Outcome, Pool, Progress, Recipe, Stage, StudyError, Tested};
use crate::evaluate::folds::forward_folds;
use crate::prepare::driver::Driver;
use crate::record::Series;
use crate::search::Search;
use crate::stats::extent;
use expecter::Extent;
use factors::FactorModel;
use rows::{Layout, Rows, all_known};
use spread::{Miss, Spread};

/// One model in Auto's pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Member {
    Kernel,
    Forest,
}

pub(super) async fn run(inputs: &Inputs<'_>, pool: &mut dyn Pool) -> Result<Outcome, StudyError> {
    let (study, clock) = (inputs.study, inputs.clock);
    let drivers: Vec<Driver> = inputs.drivers.iter().map(|series| Driver::new(clock, series)).collect();
    let earlier = inputs.known_at(inputs.split);
    let layout = Layout::new(clock, &drivers, &usable_times(&drivers, &earlier)?);
    let (training, all) = (layout.rows(&drivers, &earlier), layout.rows(&drivers, &inputs.readings));
    let held_out = all.select(all.times.partition_point(|&time| time <= inputs.split)..all.len());

    let recipe = study
        .recipe()
        .cloned()
        .unwrap_or(Recipe { search: Some(Search::default().with_budget(150)), ..Recipe::default() });
    let (learner, tuning) = factors::tuned_learner(&recipe, &layout, &training, study.seed, pool).await?;
    let fit = |rows: &Rows, misses: &[Miss]| -> Result<Expecter, StudyError> {
        let (low, high) = extent(&rows.y);
        let banded = inputs.readings.len() >= READINGS_FOR_BAND && !misses.is_empty();
        Ok(Expecter {
            layout: layout.clone(),
            extent: Extent::of(&layout, &drivers, rows),
            model: FactorModel::fit(&learner, recipe.factors, &layout, rows, study.seed)?,
            spread: banded.then(|| Spread::fit(misses, high - low)),
        })
    };
    let misses_of = |expecter: &Expecter, rows: &Rows| -> Vec<Miss> {
        let errors = expecter.model.predict(&layout, &rows.x).into_iter().zip(&rows.y).map(|(p, y)| p - y);
        errors
            .zip(rows.x.iter())
            .map(|(error, row)| Miss { error, reach: expecter.extent.reach(&layout, row) })
            .collect()
    };

    pool.report(Progress::at(Stage::Testing, 0, 1));
    let mut misses = vec![];
    for (fitted, end) in forward_folds(training.len()) {
        misses.extend(misses_of(&fit(&training.select(0..fitted), &[])?, &training.select(fitted..end).thinned(500)));
    }
    let tested = fit(&training, &misses)?;
    let baseline = FactorModel::baseline(&layout, &training)?.predict(&layout, &held_out.x);
    let (replayed, trial) = (tested.model.replay(&layout, &training.x), tested.expect_rows(&held_out.x));

    pool.report(Progress::at(Stage::Refitting, 0, 1));
    misses.extend(misses_of(&tested, &held_out.thinned(500)));
    let expecter = fit(&all, &misses)?;
    let (mut future, mut unanswered) = (vec![], vec![]);
    for answer in expecter.expect_under(&drivers, &inputs.future) {
        answer.map_or_else(|missing| unanswered.push(missing), |expected| future.push(expected));
    }
    let effects = effects::effects(&expecter, &all);

    let until = inputs.future.last().copied().unwrap_or(expecter.fitted_until());
    let mut own: Vec<Check> = drivers.iter().flat_map(|d| checks::driver_checks(d, &inputs.readings, until)).collect();
    let residuals: Vec<f64> = replayed.iter().zip(&training.y).map(|(fit, y)| y - fit).collect();
    own.extend(checks::drift(&effects, &residuals));
    let days = clock.day().map(|day| ((tested.extent.last - tested.extent.first) / day) as usize);
    own.extend(days.filter(|&days| days < 365).map(|days| Check::UnderAYear { days }));
    let mut checks = match inputs.future.is_empty() {
        true => checks::range_checks(&tested, &trial),
        false => checks::range_checks(&expecter, &future),
    };
    checks.push(super::Check::Converged(tested.model.converged() && expecter.model.converged()));
    let used = factors::most_rows(&learner);
    checks.extend((used < all.len()).then_some(super::Check::Thinned { used, of: all.len() }));
    checks.extend(own.into_iter().map(super::Check::Expect));

    let origin = tested.fitted_until();
    let test = (trial.iter().zip(&held_out.y).zip(baseline)).map(|((expected, &observed), baseline)| Tested {
        prediction: expected.prediction,
        observed,
        baseline,
        origin,
    });
    let given = |driver: &Driver| {
        Some(Assumption::DriverAsGiven { driver: driver.name().into(), until: future.last()?.prediction.time })
    };
    Ok(Outcome {
        fitted: training.times.iter().copied().zip(replayed).collect(),
        test: test.collect(),
        assumptions: drivers.iter().filter_map(given).collect(),
        future: future.iter().map(|expected| expected.prediction).collect(),
        unanswered,
        tuning,
        effects,
        checks,
        ..Outcome::new(inputs, Frozen::Expect(Box::new(expecter)))
    })
}

/// The times of the training readings at which every driver is known, if they are enough.
fn usable_times(drivers: &[Driver], readings: &Series) -> Result<Vec<f64>, StudyError> {
    let times: Vec<f64> = readings.times.iter().copied().filter(|&time| all_known(drivers, time)).collect();
    let needed = readings.len().min(LEAST_READINGS * 4 / 5);
    let known = |driver: &&Driver| readings.times.iter().filter(|&&time| driver.is_known(time)).count();
    match drivers.iter().min_by_key(known).filter(|_| times.len() < needed) {
        Some(driver) => Err(StudyError::DriverTooSparse { driver: driver.name().into(), count: times.len(), needed }),
        None => Ok(times),
    }
}
