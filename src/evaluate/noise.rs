//! Whether one method's errors are smaller than another's by more than noise.
//!
//! This is a Diebold-Mariano test on paired losses at the 5% level. Errors of neighbouring readings are alike, so
//! the count is reduced to that of as many independent readings, from the lag-one correlation of the differences.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::stats::{deviation, mean};

/// Fewer pairs than this can tell nothing.
const LEAST_PAIRS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Better,
    WithinNoise,
    Worse,
    TooFewToTell,
}

/// Judges `ours` against `theirs`: losses on the same readings, in time order.
///
/// An error that keeps growing counts as a single independent reading, which can prove nothing. So a method also loses
/// if its mean error is three times the other's, and it is the worse at four in five of twenty or more readings.
pub fn judge(ours: &[f64], theirs: &[f64]) -> Verdict {
    let outclassed = |loser: &[f64], winner: &[f64]| {
        let losses = loser.iter().zip(winner).filter(|&(lost, won)| lost > won).count();
        loser.len() >= 20 && 5 * losses >= 4 * loser.len() && mean(loser) > 3.0 * mean(winner)
    };
    match judge_differences(&ours.iter().zip(theirs).map(|(a, b)| a - b).collect::<Vec<f64>>()) {
        _ if outclassed(theirs, ours) => Verdict::Better,
        _ if outclassed(ours, theirs) => Verdict::Worse,
        verdict => verdict,
    }
}

/// Judges our losses less theirs, in time order.
pub fn judge_differences(differences: &[f64]) -> Verdict {
    if differences.len() < LEAST_PAIRS {
        return Verdict::TooFewToTell;
    }
    let (count, centre, spread) = (differences.len() as f64, mean(differences), deviation(differences));
    let lagged: f64 = differences.windows(2).map(|pair| (pair[0] - centre) * (pair[1] - centre)).sum();
    let correlation = if spread > 0.0 { (lagged / (count * spread * spread)).max(0.0) } else { 0.0 };
    let independent = (count * (1.0 - correlation) / (1.0 + correlation)).max(2.0);
    verdict(centre, spread / (independent - 1.0).sqrt(), independent - 1.0)
}

/// Judges the means of two independent samples, such as the scores of several seeds (Welch's test).
pub fn judge_runs(ours: &[f64], theirs: &[f64]) -> Verdict {
    let freedom = ours.len().min(theirs.len()) as f64 - 1.0;
    if freedom < 1.0 {
        return Verdict::TooFewToTell;
    }
    let variance = |runs: &[f64]| deviation(runs) * deviation(runs) / (runs.len() - 1) as f64;
    verdict(mean(ours) - mean(theirs), (variance(ours) + variance(theirs)).sqrt(), freedom)
}

fn verdict(difference: f64, standard_error: f64, freedom: f64) -> Verdict {
    match difference.abs() > student_975(freedom) * standard_error {
        true if difference < 0.0 => Verdict::Better,
        true => Verdict::Worse,
        false => Verdict::WithinNoise,
    }
}

/// The half-width of Student's central 95%, in standard errors; `freedom` is at least 1.
///
/// Rounded, because the library's last digits differ between platforms.
pub fn student_975(freedom: f64) -> f64 {
    let student = StudentsT::new(0.0, 1.0, freedom.clamp(1.0, 1e4).round()).expect("the freedom is positive");
    (student.inverse_cdf(0.975) * 1e4).round() / 1e4
}
