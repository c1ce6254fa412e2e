//! Ranks a comparison's methods, and says which differences are within noise.

use super::{Comparison, Trial};
use crate::evaluate::metrics::Metrics;
use crate::evaluate::noise::{Verdict, judge, judge_runs};
use crate::order::Order;
use crate::stats::{mean, sample_deviation};
use crate::study::{Method, Prediction, StudyError, Tested};

/// A figure's mean over the seeds, and its standard deviation if there were several.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    pub mean: f64,
    pub deviation: Option<f64>,
}

impl Spread {
    fn of(values: &[f64]) -> Option<Spread> {
        let deviation = (values.len() > 1).then(|| sample_deviation(values));
        (!values.is_empty()).then(|| Spread { mean: mean(values), deviation })
    }
}

/// One row of the leaderboard.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    /// `None` is the baseline.
    pub method: Option<Method>,
    /// One for each seed, from the least test error to the greatest.
    pub trials: Vec<Trial>,
    /// Against the leader, which has none.
    pub verdict: Option<Verdict>,
}

impl Standing {
    /// The seed with the median test error, whose curves are drawn: neither the luckiest nor the unluckiest.
    pub fn typical(&self) -> &Trial {
        &self.trials[self.trials.len() / 2]
    }

    /// A figure over the seeds, if every seed has it.
    pub fn over_seeds(&self, figure: impl Fn(&Trial) -> Option<f64>) -> Option<Spread> {
        Spread::of(&self.trials.iter().map(figure).collect::<Option<Vec<f64>>>()?)
    }

    /// A metric of the held-out readings over the seeds.
    pub fn test(&self, metric: impl Fn(Metrics) -> Option<f64>) -> Option<Spread> {
        self.over_seeds(|trial| metric(trial.metrics()?))
    }

    fn errors(&self) -> Vec<f64> {
        self.trials.iter().map(|trial| mean(&trial.losses())).collect()
    }

    /// Each reading's absolute error, averaged over the seeds.
    fn losses(&self) -> Vec<f64> {
        let losses: Vec<Vec<f64>> = self.trials.iter().map(Trial::losses).collect();
        (0..losses[0].len()).map(|i| losses.iter().map(|seed| seed[i]).sum::<f64>() / losses.len() as f64).collect()
    }

    /// A difference counts only if it is beyond both the readings' noise and the seeds'.
    fn against(&self, leader: &Standing) -> Verdict {
        // A method that draws nothing at random would give the same error for every seed.
        let over_seeds = |standing: &Standing| match standing.errors().as_slice() {
            &[only] => vec![only; self.trials.len().max(leader.trials.len())],
            errors => errors.to_vec(),
        };
        match judge_runs(&over_seeds(self), &over_seeds(leader)) {
            Verdict::WithinNoise => Verdict::WithinNoise,
            _ => judge(&self.losses(), &leader.losses()),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Leaderboard {
    /// Least mean absolute error first, the baseline among them. All are scored on the same readings.
    pub standings: Vec<Standing>,
    /// The methods that could not run, and why.
    pub refused: Vec<(Method, StudyError)>,
}

impl Leaderboard {
    /// Ranks the results of [`Comparison::studies`], given in that order.
    pub fn new(comparison: &Comparison, results: Vec<(usize, Result<Trial, StudyError>)>) -> Leaderboard {
        let mut by_method = vec![vec![]; comparison.methods.len()];
        for (index, result) in results {
            by_method[index]
                .push(result.and_then(|t| if t.test.is_empty() { Err(StudyError::NothingToScore) } else { Ok(t) }));
        }
        let (mut standings, mut refused) = (vec![], vec![]);
        for (method, results) in comparison.methods.iter().cloned().zip(by_method) {
            match results.into_iter().collect() {
                Ok(trials) => standings.push(Standing { method: Some(method), trials, verdict: None }),
                Err(error) => refused.push((method, error)),
            }
        }
        keep_shared_readings(&mut standings);
        // The baseline goes first, so that it wins a tie.
        standings.splice(0..0, standings.first().map(baseline_of).into_iter().collect::<Vec<_>>());
        for standing in &mut standings {
            standing.trials.order_by_number(|trial| mean(&trial.losses()));
        }
        standings.order_by_number(|standing| mean(&standing.errors()));
        if let Some((leader, others)) = standings.split_first_mut() {
            others.iter_mut().for_each(|standing| standing.verdict = Some(standing.against(leader)));
        }
        Leaderboard { standings, refused }
    }

    /// The largest group of searches that score the same inputs in the same way, whose fitness can be compared.
    pub fn rival_searches(&self) -> Vec<&Standing> {
        let scoring = |standing: &Standing| match &standing.method {
            Some(Method::Recipe(it)) => Some((it.lags, it.increments, it.wavelet_levels, it.factors, it.fitness)),
            _ => None,
        };
        let searches = || self.standings.iter().filter(|standing| standing.typical().tuning.is_some());
        let group = |one: &Standing| searches().filter(|other| scoring(other) == scoring(one)).collect();
        searches().rev().map(group).max_by_key(Vec::len).unwrap_or_default()
    }
}

/// Methods may skip different held-out readings, as when one needs a longer run of a driver.
fn keep_shared_readings(standings: &mut [Standing]) {
    let times = |trial: &Trial| trial.test.iter().map(|tested| tested.prediction.time).collect::<Vec<f64>>();
    let all: Vec<Vec<f64>> = standings.iter().flat_map(|standing| standing.trials.iter().map(times)).collect();
    let shared = |time: f64| all.iter().all(|times| times.binary_search_by(|t| t.total_cmp(&time)).is_ok());
    for trial in standings.iter_mut().flat_map(|standing| &mut standing.trials) {
        trial.test.retain(|tested| shared(tested.prediction.time));
    }
}

fn baseline_of(standing: &Standing) -> Standing {
    let as_baseline = |tested: &Tested| Tested {
        prediction: Prediction { predicted: tested.baseline, band: None, ..tested.prediction },
        ..*tested
    };
    let test = standing.trials[0].test.iter().map(as_baseline).collect();
    let trial = Trial { test, future: vec![], training: None, tuning: None, seconds: 0.0 };
    Standing { method: None, trials: vec![trial], verdict: None }
}
