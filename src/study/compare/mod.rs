//! A fair comparison: the same readings, the same evaluations for every search, and several seeds.

mod leaderboard;

pub use leaderboard::{Leaderboard, Spread, Standing};

use serde::{Deserialize, Serialize};

use super::limits::Setting;
use super::tune::Tuning;
use super::{Method, Outcome, Prediction, Preset, Study, StudyError, Tested, catalogue};
use crate::evaluate::metrics::Metrics;
use crate::model::LearnerKind;
use crate::search::{Algorithm, Search, Searched};

const USUAL_BUDGET: usize = 600;
/// A population is cut until the budget allows it this many iterations.
const LEAST_ITERATIONS: usize = 20;

/// What the user chose to compare, whatever the readings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    /// A paper whose own line-up runs. It decides the question.
    pub paper: Option<Preset>,
    /// Further methods, by their ids in the [`catalogue`].
    pub methods: Vec<String>,
    /// Whether the study's own method, with whatever settings it was given, takes part.
    pub own_method: bool,
    pub seeds: usize,
    /// The evaluations for each search, if not the usual ones.
    pub budget: Option<usize>,
}

impl Default for Setup {
    fn default() -> Setup {
        Setup { paper: None, methods: vec![], own_method: false, seeds: 3, budget: None }
    }
}

impl Setup {
    /// The evaluations for each search: unless chosen, no more than the paper's own method makes.
    pub fn budget(&self) -> usize {
        let own = self.paper.and_then(|paper| paper.recipe().search).map(|search| search.planned_evaluations(2));
        self.budget.unwrap_or(own.map_or(USUAL_BUDGET, |own| own.min(USUAL_BUDGET)))
    }

    /// The comparison on a study's readings. Methods of the other question are left out, and none runs twice.
    pub fn comparison(&self, study: &Study) -> Comparison {
        let question = self.paper.map_or(study.question, Preset::question);
        let mut methods = self.paper.map_or_else(Vec::new, Preset::line_up);
        let chosen = catalogue(question).into_iter().filter(|(id, _)| self.methods.iter().any(|chosen| chosen == id));
        let own = (self.own_method && question == study.question).then(|| study.method.clone());
        for method in chosen.map(|(_, method)| method).chain(own) {
            if !methods.contains(&method) {
                methods.push(method);
            }
        }
        Comparison { study: Study { question, ..study.clone() }, methods, seeds: self.seeds, budget: self.budget() }
    }
}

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
    pub tuning: Option<Tuning>,
    /// Measured by the caller, since the engine has no clock.
    pub seconds: f64,
}

impl Trial {
    pub fn new(outcome: Outcome, seconds: f64) -> Trial {
        let training = outcome.scores.and_then(|scores| scores.training);
        Trial { test: outcome.test, future: outcome.future, training, tuning: outcome.tuning, seconds }
    }

    pub fn searched(&self) -> Option<&Searched> {
        Some(&self.tuning.as_ref()?.searched)
    }

    /// On the held-out readings.
    pub fn metrics(&self) -> Option<Metrics> {
        Metrics::of(self.test.iter().map(|tested| (tested.prediction.predicted, tested.observed)))
    }

    fn losses(&self) -> Vec<f64> {
        self.test.iter().map(|tested| tested.error().abs()).collect()
    }
}

impl Comparison {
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
