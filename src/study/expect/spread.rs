//! What out-of-sample errors decide: each member's weight, and the band.

use serde::{Deserialize, Serialize};

use super::extent::Reach;
use crate::evaluate::noise::{Verdict, judge_differences, student_975};
use crate::model::dot;
use crate::order::Order;
use crate::stats::{mean, median, quantile};

/// How far the band follows the errors of each third of the predictions, once there are many more than `FEW`.
const TRUST: f64 = 0.7;
const FEW: f64 = 30.0;

/// What each member said of a reading that it had not seen.
#[derive(Clone, Debug)]
pub(super) struct Trial {
    pub members: Vec<f64>,
    pub observed: f64,
    pub reach: Reach,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Spread {
    /// The root mean square of the out-of-sample errors.
    pub deviation: f64,
    half_width: f64,
    /// A low, a middling and a high prediction, each with its factor on the width. A closed crack or a dry drain is
    /// far easier to predict than an open or a running one.
    levels: [(f64, f64); 3],
    /// How far ahead the errors were made, on average. The band grows from there on.
    ahead: f64,
    /// What is in doubt when a load lies a whole fitted range outside that range.
    doubt: f64,
}

/// Each member's share, from at least one trial.
///
/// The last of several members is the regression. Its cubic and its trend can run away, which a few folds may not
/// show, so it gets a share only if it beat the blend of the others by more than noise.
pub(super) fn weights(trials: &[Trial]) -> Vec<f64> {
    let sizes = |of: &dyn Fn(&[f64]) -> f64| -> Vec<f64> {
        trials.iter().map(|trial| (of(&trial.members) - trial.observed).abs()).collect()
    };
    let errors: Vec<Vec<f64>> = (0..trials[0].members.len()).map(|k| sizes(&|members| members[k])).collect();
    let last = errors.len() - 1;
    let others = shares(&errors[..last]);
    let blended = sizes(&|members| dot(members, &others));
    let differences: Vec<f64> = errors[last].iter().zip(blended).map(|(own, blend)| own - blend).collect();
    match last == 0 || judge_differences(&differences) == Verdict::Better {
        true => shares(&errors),
        false => others.into_iter().chain([0.0]).collect(),
    }
}

/// Shares in inverse proportion to the cube of each mean error.
fn shares(errors: &[Vec<f64>]) -> Vec<f64> {
    let merits: Vec<f64> = errors.iter().map(|sizes| libm::pow(mean(sizes).max(1e-50), -3.0)).collect();
    merits.iter().map(|merit| merit / merits.iter().sum::<f64>()).collect()
}

impl Spread {
    pub fn fit(trials: &[Trial], weights: &[f64], doubt: f64) -> Spread {
        let mut pairs: Vec<(f64, f64)> = trials.iter().map(|t| (dot(&t.members, weights), t.observed)).collect();
        pairs.order_by_number(|item| item.0);
        let (predicted, sizes): (Vec<f64>, Vec<f64>) = pairs.iter().map(|(p, y)| (*p, (p - y).abs())).unzip();
        let (count, usual) = (sizes.len(), mean(&sizes));
        let trust = TRUST * count as f64 / (count as f64 + FEW);
        let levels = [0, 1, 2].map(|k| {
            let third = count * k / 3..(count * (k + 1)).div_ceil(3);
            let ratio = if usual > 0.0 { mean(&sizes[third.clone()]) / usual } else { 1.0 };
            (median(&predicted[third]), 1.0 + trust * (ratio - 1.0))
        });
        let evened: Vec<f64> = sizes.iter().zip(&predicted).map(|(size, &p)| size / factor_at(&levels, p)).collect();
        Spread {
            deviation: (dot(&sizes, &sizes) / count as f64).sqrt(),
            half_width: bound_95(&evened),
            levels,
            ahead: mean(&trials.iter().map(|trial| trial.reach.ahead).collect::<Vec<_>>()),
            doubt,
        }
    }

    /// The variance grows with time as that of a random walk with an unknown rate: linearly, then as the square.
    pub fn half_width(&self, predicted: f64, reach: Reach) -> f64 {
        let variance = |ahead: f64| 1.0 + ahead + ahead * ahead;
        let growth = (variance(reach.ahead) / variance(self.ahead)).max(1.0).sqrt();
        let within = self.half_width * factor_at(&self.levels, predicted) * growth;
        libm::hypot(within, self.doubt * reach.outside)
    }
}

/// The size that a new error should stay under 95% of the time: the quantile of the earlier sizes. Few errors seldom
/// include a rare one, so it is at least Student's bound for normal errors of the same mean size.
fn bound_95(sizes: &[f64]) -> f64 {
    let count = sizes.len() as f64;
    let deviation = std::f64::consts::FRAC_PI_2.sqrt() * mean(sizes);
    quantile(sizes, 0.95 * (count + 1.0) / count).max(student_975(count) * deviation)
}

/// Joins the factors by straight lines, and keeps the outer ones beyond them.
fn factor_at(levels: &[(f64, f64); 3], predicted: f64) -> f64 {
    let (middle, outer) = (levels[1], levels[if predicted < levels[1].0 { 0 } else { 2 }]);
    let share = if outer.0 == middle.0 { 0.0 } else { ((predicted - middle.0) / (outer.0 - middle.0)).min(1.0) };
    middle.1 + share * (outer.1 - middle.1)
}
