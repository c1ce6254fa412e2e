//! A fair comparison: the same readings, the same evaluations for every search, and several seeds.

use serde::{Deserialize, Serialize};

use super::limits::Setting;
use super::{Method, Outcome, Prediction, Preset, Study, StudyError, Tested};
use crate::evaluate::metrics::Metrics;
use crate::evaluate::noise::{Verdict, judge, judge_runs};
use crate::model::LearnerKind;
use crate::search::{Algorithm, Search, Searched};
use crate::stats::{deviation, mean};

/// A population is cut until the budget allows it this many iterations.
const LEAST_ITERATIONS: usize = 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// The question, readings, test period and first seed. Its own method is not used.
    pub study: Study,
    pub methods: Vec<Method>,
    pub seeds: usize,
    /// The evaluations that each search may make.
    pub budget: usize,
}

/// What a comparison keeps of one method run with one seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub test: Vec<Tested>,
    pub future: Vec<Prediction>,
    pub training: Option<Metrics>,
    pub searched: Option<Searched>,
    /// Measured by the caller, since the engine has no clock.
    pub seconds: f64,
}

impl Trial {
    pub fn new(outcome: Outcome, seconds: f64) -> Trial {
        let training = outcome.scores.and_then(|scores| scores.training);
        let searched = outcome.tuning.map(|tuning| tuning.searched);
        Trial { test: outcome.test, future: outcome.future, training, searched, seconds }
    }

    fn losses(&self) -> Vec<f64> {
        self.test.iter().map(|tested| tested.error().abs()).collect()
    }
}

impl Comparison {
    pub const SEEDS: usize = 3;
    pub const BUDGET: usize = 600;

    pub fn new(study: Study, methods: Vec<Method>) -> Comparison {
        Comparison { study, methods, seeds: Comparison::SEEDS, budget: Comparison::BUDGET }
    }

    /// A paper's own line-up, on no more evaluations than the paper's method makes.
    pub fn of_paper(study: Study, paper: Preset) -> Comparison {
        let own = paper.recipe().search.map_or(Comparison::BUDGET, |search| search.planned_evaluations(2));
        let study = Study { question: paper.question(), ..study };
        Comparison { budget: own.min(Comparison::BUDGET), ..Comparison::new(study, paper.line_up()) }
    }

    /// Every study to run, each with the index of its method. They are independent, so any order will do.
    pub fn studies(&self) -> Result<Vec<(usize, Study)>, StudyError> {
        Setting::Seeds.check(self.seeds)?;
        Setting::Evaluations.check(self.budget)?;
        let runs = self.methods.iter().enumerate().flat_map(|(index, method)| {
            (0..if draws_at_random(method) { self.seeds as u64 } else { 1 }).map(move |run| {
                let seed = self.study.seed.wrapping_add(run);
                (index, Study { method: self.on_budget(method), seed, ..self.study.clone() })
            })
        });
        Ok(runs.collect())
    }

    fn on_budget(&self, method: &Method) -> Method {
        let mut method = method.clone();
        if let Method::Recipe(recipe) = &mut method
            && let Some(search) = &mut recipe.search
        {
            search.population = search.population.min(self.budget / LEAST_ITERATIONS).max(Search::LEAST_POPULATION);
            *search = search.with_budget(self.budget);
        }
        method
    }
}

fn draws_at_random(method: &Method) -> bool {
    match method {
        Method::Auto => true,
        Method::Grey => false,
        Method::Recipe(recipe) => {
            matches!(recipe.learner.kind, LearnerKind::Forest | LearnerKind::Network)
                || recipe.search.as_ref().is_some_and(|search| search.algorithm != Algorithm::Grid)
        }
    }
}

/// A figure's mean over the seeds, and its standard deviation if there were several.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    pub mean: f64,
    pub deviation: Option<f64>,
}

impl Spread {
    fn of(values: &[f64]) -> Option<Spread> {
        let count = values.len() as f64;
        let deviation = (count > 1.0).then(|| deviation(values) * (count / (count - 1.0)).sqrt());
        (count > 0.0).then(|| Spread { mean: mean(values), deviation })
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
        self.over_seeds(|trial| metric(Metrics::of(trial.test.iter().map(|t| (t.prediction.predicted, t.observed)))?))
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
            standing.trials.sort_by(|a, b| mean(&a.losses()).total_cmp(&mean(&b.losses())));
        }
        standings.sort_by(|a, b| mean(&a.errors()).total_cmp(&mean(&b.errors())));
        if let Some((leader, others)) = standings.split_first_mut() {
            others.iter_mut().for_each(|standing| standing.verdict = Some(standing.against(leader)));
        }
        Leaderboard { standings, refused }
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
    let trial = Trial { test, future: vec![], training: None, searched: None, seconds: 0.0 };
    Standing { method: None, trials: vec![trial], verdict: None }
}
