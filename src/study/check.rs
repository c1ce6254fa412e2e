//! The checklist beside each result.

use serde::{Deserialize, Serialize};

use super::limits::READINGS_FOR_BAND;
use super::tune::Tuned;
use super::{Inputs, Outcome, expect, forecast};
use crate::evaluate::diagnose::{Acceleration, acceleration, looks_interpolated};
use crate::evaluate::noise::Verdict;
use crate::model::Parameter;
use crate::order::Order;
use crate::prepare::clean::FindingKind;
use crate::stats::is_constant;

/// Below this many readings a score rests on very few held-out ones.
const AMPLE_READINGS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Status {
    Caution,
    Note,
    Pass,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Check {
    /// `gain` is the percentage by which the error is below the baseline's.
    Baseline {
        verdict: Verdict,
        gain: Option<f64>,
    },
    Readings {
        count: usize,
        held_out: usize,
    },
    BandHeld {
        held: usize,
        of: usize,
    },
    /// At how many of the predicted times a driver is outside the range that it was fitted on.
    DriverRange {
        driver: String,
        low: f64,
        high: f64,
        outside: usize,
        of: usize,
    },
    /// The tuned parameters that lie at a bound of their range.
    AtBound(Vec<Tuned>),
    MtryCapped {
        features: usize,
    },
    Converged(bool),
    Acceleration(Option<Acceleration>),
    Interpolated(bool),
    Constant {
        series: String,
    },
    GrossErrors {
        count: usize,
        first: f64,
    },
    /// A long record was thinned or cut, and the model learnt from this many rows.
    Thinned {
        used: usize,
        of: usize,
    },
    /// Times that were asked for and got no number.
    Unanswered {
        driver: String,
        count: usize,
        first: f64,
    },
    Forecast(forecast::Check),
    Expect(expect::Check),
}

impl Check {
    pub fn status(&self) -> Status {
        let caution_if = |wrong: bool| if wrong { Status::Caution } else { Status::Pass };
        match self {
            Check::Baseline { verdict: Verdict::Better, .. } => Status::Pass,
            Check::Baseline { gain, .. } if gain.is_some_and(|gain| gain < 0.0) => Status::Caution,
            Check::Baseline { verdict: Verdict::Worse, .. } | Check::Unanswered { .. } => Status::Caution,
            Check::Readings { count, .. } if (READINGS_FOR_BAND..AMPLE_READINGS).contains(count) => Status::Note,
            Check::Readings { count, .. } => caution_if(*count < READINGS_FOR_BAND),
            Check::BandHeld { held, of } => caution_if(5 * held < 4 * of),
            Check::DriverRange { outside, .. } => caution_if(*outside > 0),
            Check::AtBound(parameters) if parameters.is_empty() => Status::Pass,
            Check::Converged(converged) => caution_if(!converged),
            Check::Acceleration(found) => caution_if(found.is_some()),
            Check::Interpolated(found) => caution_if(*found),
            Check::Forecast(check) => check.status(),
            Check::Expect(check) => check.status(),
            Check::Baseline { .. }
            | Check::AtBound(_)
            | Check::MtryCapped { .. }
            | Check::Constant { .. }
            | Check::GrossErrors { .. }
            | Check::Thinned { .. } => Status::Note,
        }
    }
}

/// The checks that hold for every method, with those that the question already made.
pub(super) fn checklist(inputs: &Inputs, outcome: &Outcome) -> Vec<Check> {
    let readings = &inputs.readings;
    let mut checks = vec![Check::Acceleration(acceleration(readings))];
    checks.push(match &outcome.scores {
        Some(scores) if scores.baseline.mae == 0.0 && scores.test.mae > 0.0 => {
            Check::Baseline { verdict: Verdict::Worse, gain: None }
        }
        Some(scores) => Check::Baseline { verdict: scores.verdict, gain: scores.test.gain_over(&scores.baseline) },
        None => Check::Baseline { verdict: Verdict::TooFewToTell, gain: None },
    });
    let held_out = outcome.test.len();
    checks
        .extend(outcome.scores.and_then(|scores| scores.band_held).map(|held| Check::BandHeld { held, of: held_out }));
    checks.push(Check::Readings { count: outcome.usable, held_out });
    checks.push(Check::Interpolated(looks_interpolated(readings)));
    for series in std::iter::once(readings).chain(inputs.drivers.iter().copied()) {
        checks.extend(is_constant(&series.values).then(|| Check::Constant { series: series.name.clone() }));
        let times: Vec<f64> = outcome.unanswered.iter().filter(|u| u.driver == series.name).map(|u| u.time).collect();
        let unanswered = |&first: &f64| Check::Unanswered { driver: series.name.clone(), count: times.len(), first };
        checks.extend(times.first().map(unanswered));
    }
    let errors: Vec<_> = outcome.findings.iter().filter(|f| f.kind == FindingKind::GrossError && f.set_aside).collect();
    checks.extend(errors.first().map(|first| Check::GrossErrors { count: errors.len(), first: first.time }));
    if let (Some(tuning), Some(recipe)) = (&outcome.tuning, inputs.study.recipe()) {
        checks.push(Check::AtBound(tuning.parameters.iter().copied().filter(|tuned| tuned.at_bound).collect()));
        for (asked, tuned) in recipe.tuned_ranges().iter().zip(&tuning.parameters) {
            let capped = asked.parameter == Parameter::Mtry && tuned.range.high < asked.high;
            checks.extend(capped.then_some(Check::MtryCapped { features: tuned.range.high as usize }));
        }
    }
    checks.extend(outcome.checks.iter().cloned());
    checks.order_by_key(Check::status);
    checks
}
