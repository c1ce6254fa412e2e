//! Expect: what a sensor should read under given loads, learnt from drivers and time and never from its own past.

mod auto;
mod checks;
mod effects;
mod expecter;
mod extent;
mod factors;
mod plan;
mod rows;
mod spread;

pub use auto::Fitness;
pub use checks::Check;
pub use expecter::{Expected, Expecter, FittedRange};

use serde::{Deserialize, Serialize};

use super::limits::{LEAST_READINGS, READINGS_FOR_BAND};
use super::{Assumption, Frozen, Inputs, Outcome, Pool, Progress, Stage, StudyError, Tested};
use crate::evaluate::folds::forward_folds;
use crate::order::Order;
use crate::prepare::driver::Driver;
use crate::prepare::scale::Scale;
use crate::record::Series;
use crate::stats::deviation;
use extent::Extent;
use factors::FactorModel;
use plan::{Model, Plan};
use rows::{Layout, Rows, all_known};
use spread::{Spread, Trial};

/// The most errors taken from one fold, or from the held-out readings.
const MOST_TRIALS: usize = 300;

/// One model in Auto's pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Member {
    Kernel,
    Forest,
    Regression,
}

impl Member {
    /// In the order in which Auto predicts.
    const ALL: [Member; 3] = [Member::Kernel, Member::Forest, Member::Regression];
}

/// What every stage of a study shares.
struct Work<'a> {
    inputs: &'a Inputs<'a>,
    drivers: Vec<Driver>,
}

pub(super) async fn run(inputs: &Inputs<'_>, pool: &mut dyn Pool) -> Result<Outcome, StudyError> {
    let driver = |series: &&Series| Driver::new(inputs.clock, series, inputs.study.cleaning.drivers_restored);
    let work = Work { inputs, drivers: inputs.drivers.iter().map(driver).collect() };
    let (study, earlier) = (inputs.study, inputs.known_at(inputs.split));
    let later = earlier.with_readings(inputs.readings.readings().filter(|&(time, _)| time > inputs.split));

    let (layout, training) = work.rows(&earlier, study.recipe().is_none())?;
    let (mut plan, tuning) = Plan::tune(study, &layout, &training, pool).await?;
    pool.report(Progress::at(Stage::Testing, 0, 1));
    let mut trials = vec![];
    for (fitted, end) in forward_folds(training.len()) {
        let (past, next) = (training.select(0..fitted), training.select(fitted..end));
        trials.extend(trials_of(&plan.fit(&layout, &past, study.seed)?, &Extent::of(&layout, &past), &layout, &next));
    }
    let tested = work.fit(&plan, layout, &training, &trials)?;
    let held_out = tested.layout.rows(&work.drivers, &later);
    let (replayed, answers) = (tested.replay(&training), tested.expect_rows(&held_out.x));
    trials.extend(trials_of(&tested.model, &tested.extent, &tested.layout, &held_out));

    // A recipe keeps the parameters that it reports. Auto's search is brief, so the latest readings inform it too.
    let (layout, all) = work.rows(&inputs.readings, study.recipe().is_none())?;
    if study.recipe().is_none() {
        plan = Plan::tune(study, &layout, &all, pool).await?.0;
    }
    pool.report(Progress::at(Stage::Refitting, 0, 1));
    let expecter = work.fit(&plan, layout, &all, &trials)?;
    let (mut future, mut unanswered) = (vec![], vec![]);
    for answer in expecter.expect_under(&work.drivers, &inputs.future) {
        answer.map_or_else(|missing| unanswered.push(missing), |expected| future.push(expected));
    }
    let effects = effects::effects(&expecter, &all);

    let residuals: Vec<f64> = replayed.iter().zip(&training.y).map(|(fit, y)| y - fit).collect();
    let drift = checks::drift(&effects, expecter.residual_deviation().unwrap_or(0.0).max(2.0 * deviation(&residuals)));
    let mut checks = match inputs.future.is_empty() {
        true => checks::range_checks(&tested, &answers),
        false => checks::range_checks(&expecter, &future),
    };
    checks.push(super::Check::Converged(tested.model.converged() && expecter.model.converged()));
    let used = plan.most_rows();
    checks.extend((used < all.len()).then_some(super::Check::Thinned { used, of: all.len() }));
    checks.extend(work.own_checks(&tested, training.len()).into_iter().chain(drift).map(super::Check::Expect));

    let origin = tested.fitted_until();
    let test = answers.iter().zip(&held_out.y).zip(work.baseline(&earlier, &held_out.times)?).map(
        |((expected, &observed), baseline)| Tested { prediction: expected.prediction, observed, baseline, origin },
    );
    let given = |driver: &Driver| {
        Some(Assumption::DriverAsGiven { driver: driver.name().into(), until: future.last()?.prediction.time })
    };
    Ok(Outcome {
        fitted: training.times.iter().copied().zip(replayed).collect(),
        test: test.collect(),
        assumptions: work.drivers.iter().filter_map(given).collect(),
        future: future.iter().map(|expected| expected.prediction).collect(),
        weights: shares(&expecter),
        usable: work.usable(),
        unanswered,
        tuning,
        effects,
        checks,
        ..Outcome::new(inputs, Frozen::Expect(Box::new(expecter)))
    })
}

impl Work<'_> {
    fn usable(&self) -> usize {
        self.inputs.edited.times.iter().filter(|&&time| all_known(&self.drivers, time)).count()
    }

    fn rows(&self, readings: &Series, with_memories: bool) -> Result<(Layout, Rows), StudyError> {
        let lay_out = if with_memories { Layout::with_memories } else { Layout::new };
        let layout = lay_out(self.inputs.clock, &self.drivers, &usable_times(&self.drivers, readings)?);
        let rows = layout.rows(&self.drivers, readings);
        Ok((layout, rows))
    }

    fn fit(&self, plan: &Plan, layout: Layout, rows: &Rows, trials: &[Trial]) -> Result<Expecter, StudyError> {
        let weights = spread::weights(trials);
        let doubt = plan.doubt_outside() * Scale::fit(&rows.y).span;
        Ok(Expecter {
            drivers: self.drivers.iter().map(|driver| driver.name().into()).collect(),
            drivers_restored: self.inputs.study.cleaning.drivers_restored,
            extent: Extent::of(&layout, rows),
            model: plan.fit(&layout, rows, self.inputs.study.seed)?,
            spread: (self.usable() >= READINGS_FOR_BAND).then(|| Spread::fit(trials, &weights, doubt)),
            layout,
            weights,
        })
    }

    /// What HST regression, fitted on these readings, says at later times.
    fn baseline(&self, readings: &Series, times: &[f64]) -> Result<Vec<f64>, StudyError> {
        let (layout, rows) = self.rows(readings, false)?;
        Ok(FactorModel::baseline(&layout, &rows)?.predict(&layout, &layout.matrix(&self.drivers, times)))
    }

    fn own_checks(&self, tested: &Expecter, rows: usize) -> Vec<Check> {
        let Inputs { readings, future, clock, .. } = self.inputs;
        let until = future.last().unwrap_or(&readings.times[readings.len() - 1]);
        let days = clock.day().map(|day| ((tested.extent.last - tested.extent.first) / day) as usize);
        let brief = days.filter(|&days| days < 365).map(|days| Check::UnderAYear { days });
        let searched = self.inputs.study.recipe().map(factors::most_search_rows).filter(|&used| used < rows);
        let drivers = self.drivers.iter().flat_map(|driver| checks::driver_checks(driver, readings, *until));
        drivers.chain(brief).chain(searched.map(|used| Check::SearchThinned { used, of: rows })).collect()
    }
}

/// What a model's members say of later rows.
fn trials_of(model: &Model, extent: &Extent, layout: &Layout, rows: &Rows) -> Vec<Trial> {
    let rows = rows.thinned(MOST_TRIALS);
    let members = model.members(layout, &rows.x);
    let trial = |(i, row): (usize, &[f64])| Trial {
        members: members.iter().map(|predicted| predicted[i]).collect(),
        observed: rows.y[i],
        reach: extent.reach(layout, row),
    };
    rows.x.iter().enumerate().map(trial).collect()
}

/// Auto's members and their shares, largest first.
fn shares(expecter: &Expecter) -> Vec<(super::Member, f64)> {
    let Model::Auto(_) = expecter.model else { return vec![] };
    let members = Member::ALL.map(super::Member::Expect);
    let mut shares: Vec<_> =
        members.into_iter().zip(expecter.weights.iter().copied()).filter(|share| share.1 > 0.0).collect();
    shares.order_by(|a, b| b.1.total_cmp(&a.1));
    shares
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
