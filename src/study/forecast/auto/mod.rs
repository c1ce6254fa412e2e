//! Auto: a pool of simple models, each weighted by its errors from earlier origins. docs/accuracy.md has the evidence.

mod blend;
mod curves;
mod drivers;
mod ledger;
mod linear;
mod report;
mod ridge;
mod roster;
mod walk;

pub(super) use blend::Blend;

use super::forecaster::Rule;
use super::held_out::HeldOut;
use super::lagged::{self, Plan};
use super::{Member, finish, reach};
use crate::model::{Learner, LearnerKind};
use crate::prepare::driver::without_gross_errors;
use crate::prepare::resample::working_step;
use crate::record::{Series, Step, YEAR_DAYS};
use crate::search::{Algorithm, Search};
use crate::study::tune::Tuning;
use crate::study::{self, Inputs, Outcome, Pool, Progress, Recipe, Stage, StudyError};
use blend::Setting;
use drivers::Load;
use walk::{Brief, MOST_READINGS, Walk};

/// A cycle needs this many steps to show.
const LEAST_SEASON: f64 = 3.5;
/// Further ahead than this, the year matters more than the day.
const DAILY_REACH_DAYS: f64 = 14.0;
/// All the held-out origins together forecast about this many steps for each one that is usual.
const STEPS_PER_ORIGIN: f64 = 200.0;

pub(super) async fn run(inputs: &Inputs<'_>, pool: &mut dyn Pool) -> Result<Outcome, StudyError> {
    let (training, readings) = (inputs.known_at(inputs.split), &inputs.readings);
    let (usable, mut checks) = report::usable_drivers(inputs);
    let mut trial = brief(inputs, &training, &usable);
    let (learners, tuning) = learners(inputs, &training, &trial, pool).await?;
    trial.learners = learners.clone();

    let steps = trial.reach / trial.step.length();
    let held_out = HeldOut::new(inputs, |usual| ((usual as f64 * STEPS_PER_ORIGIN / steps) as usize).clamp(4, usual));
    let clean = |driver: &Series| without_gross_errors(driver, inputs.study.cleaning.drivers_restored);
    let as_known = |(driver, load): (&&Series, &Load)| held_out.cleaned(&clean, driver, load.lead);
    let known: Vec<Series> = usable.iter().zip(&trial.setting.loads).map(as_known).collect();
    let (known, later) = (known.iter().collect::<Vec<_>>(), inputs.raw.len() - inputs.raw.count_until(inputs.split));
    let mut walk = Walk::new(&held_out.known, &known, trial, training.len() - 1, later);
    let scored = held_out.score(pool, |origin, times| walk.forecast(origin, times));
    let fitted = walk.fitted.into_iter().take_while(|&(time, _)| time <= inputs.split).collect();

    pool.report(Progress::at(Stage::Refitting, 0, 1));
    let cleaned: Vec<Series> = usable.iter().map(|driver| clean(driver)).collect();
    let drivers: Vec<&Series> = cleaned.iter().collect();
    let last = Brief { learners, ..brief(inputs, readings, &usable) };
    let model = Walk::new(readings, &drivers, last, readings.len() - 1, 0).freeze();
    let Rule::Blend(blend) = &model.rule else { unreachable!("a walk ends in a blend") };
    let weights = blend.shares().into_iter().map(|(member, share)| (study::Member::Forecast(member), share)).collect();
    let assumptions = report::assumptions(inputs, blend, model.step, &usable, &drivers, &mut checks);
    if readings.len() > MOST_READINGS {
        checks.push(study::Check::Thinned { used: MOST_READINGS, of: readings.len() });
    }
    Ok(Outcome { fitted, tuning, weights, assumptions, ..finish(inputs, model, &drivers, scored, checks) })
}

/// How to walk through these readings, still without the learners.
fn brief(inputs: &Inputs, series: &Series, drivers: &[&Series]) -> Brief {
    // Members go by elapsed time, so months need not be told apart.
    let (step, reach) = (Step::Fixed(working_step(inputs.clock, &series.times).length()), reach(inputs));
    let season = inputs.clock.day().and_then(|day| {
        let (year, span) = (YEAR_DAYS * day, series.times[series.len() - 1] - series.times[0]);
        let yearly = day < LEAST_SEASON * step.length() || (reach > DAILY_REACH_DAYS * day && span > year);
        Some(if yearly { year } else { day } / step.length()).filter(|&steps| steps >= LEAST_SEASON)
    });
    let end = inputs.readings.times[inputs.readings.len() - 1];
    let loads = drivers.iter().map(|driver| Load::new(inputs.clock, driver, step, end, reach)).collect();
    Brief { step, reach, setting: Setting { season, datum: series.values[0], loads }, learners: vec![] }
}

/// An SVR tuned by grey wolves on the training readings, and a forest. Neither if those give too few rows.
async fn learners(
    inputs: &Inputs<'_>,
    training: &Series,
    brief: &Brief,
    pool: &mut dyn Pool,
) -> Result<(Vec<(Member, Plan)>, Option<Tuning>), StudyError> {
    let recipe = Recipe { search: Some(Search::new(Algorithm::Gwo, 8, 10)), ..Recipe::default() };
    let step = Step::Fixed(brief.stride() * brief.step.length());
    match lagged::tuned(inputs, training, step, &recipe, pool).await {
        Ok(lagged::Tuned { plan, tuning, .. }) => {
            let learner = Learner { trees: 30, min_leaf: 3, ..Learner::of(LearnerKind::Forest) };
            Ok((vec![(Member::Svr, plan), (Member::Forest, Plan { learner, ..plan })], tuning))
        }
        Err(StudyError::TooShortForLags { .. }) => Ok((vec![], None)),
        Err(error) => Err(error),
    }
}
