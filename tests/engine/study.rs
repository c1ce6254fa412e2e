//! What every study promises, whatever its method.

use std::pin::Pin;

use plumbline::model::Parameter;
use plumbline::record::{Clock, Record, Series};
use plumbline::search::{Algorithm, Candidate, Search};
use plumbline::study::limits::Setting;
use plumbline::study::samples::Sample;
use plumbline::study::tune::{Problem, Scorer};
use plumbline::study::{
    Check, Method, Pool, Preset, Question, Range, Recipe, Status, Study, StudyError, catalogue, run, run_alone,
};
use plumbline::words::{Language, summary, tables};

/// Deals candidates round several scorers, last first, as a pool of workers might.
struct Workers(usize, Vec<Scorer>);

impl Pool for Workers {
    fn open(&mut self, problem: Problem) {
        self.1 = (0..self.0).map(|_| Scorer::new(problem.clone())).collect();
    }

    fn score<'a>(&'a mut self, batch: &'a [Candidate]) -> Pin<Box<dyn Future<Output = Vec<f64>> + 'a>> {
        let mut scores: Vec<f64> = batch.iter().enumerate().rev().map(|(i, c)| self.1[i % self.0].score(c)).collect();
        scores.reverse();
        Box::pin(std::future::ready(scores))
    }
}

/// A sample and its study, cut short, with a brief search.
fn brief(question: Question, mut method: Method) -> (Record, Study) {
    if let Method::Recipe(Recipe { search: Some(search), .. }) = &mut method {
        *search = Search { population: 6, ..search.clone() }.with_budget(24);
    }
    let sample = if question == Question::Forecast { Sample::Pit } else { Sample::TailingsDam };
    let (record, mut study) = (sample.record(), Study { method, ..sample.study() });
    study.cleaning.from = record.series[0].times.iter().rev().nth(79).copied();
    (record, study)
}

fn every_method() -> impl Iterator<Item = (&'static str, Record, Study)> {
    [Question::Forecast, Question::Expect].into_iter().flat_map(|question| {
        catalogue(question).into_iter().map(move |(id, method)| {
            let (record, study) = brief(question, method);
            (id, record, study)
        })
    })
}

#[test]
fn every_method_gives_a_banded_answer_and_a_score_beside_its_baseline() {
    for (id, record, study) in every_method() {
        let outcome = run_alone(&record, &study).unwrap_or_else(|error| panic!("{id}: {error:?}"));
        let scores = outcome.scores.unwrap();
        assert!(scores.test.count >= 14 && scores.baseline.count == scores.test.count, "{id}");
        assert!(outcome.test.iter().all(|tested| tested.prediction.time > outcome.split), "{id}");
        assert!(
            !outcome.future.is_empty() && outcome.future.iter().all(|p| p.band.unwrap().holds(p.predicted)),
            "{id}"
        );
        assert_eq!(tables::predictions(&outcome).rows.len(), outcome.future.len());
        assert!(summary(&outcome, Language::Chinese).contains(&study.target));
    }
}

#[test]
fn one_seed_gives_one_outcome_with_one_two_or_eight_workers() {
    let shown = ["auto", "aco-svr", "igwo-ksvr", "cpso-svr", "mgwo-svr", "bas-rf", "grid-rf", "lssvm"];
    for (id, record, study) in every_method().filter(|(id, ..)| shown.contains(id)) {
        let alone = run_alone(&record, &study);
        for count in [2, 8] {
            assert!(pollster::block_on(run(&record, &study, &mut Workers(count, vec![]))) == alone, "{id} on {count}");
        }
    }
}

#[test]
fn every_sample_beats_its_baseline_or_comes_level_and_says_it_is_simulated() {
    for sample in Sample::ALL {
        let scores = run_alone(&sample.record(), &sample.study()).unwrap().scores.unwrap();
        assert!(scores.test.mae < 1.1 * scores.baseline.mae, "{sample:?}");
        assert!(sample.words(Language::English).contains("simulated"));
    }
}

#[test]
fn a_best_value_on_the_edge_of_its_range_is_pointed_out() {
    let mut recipe = Preset::MgwoSvr.recipe();
    recipe.set_range(Range { parameter: Parameter::C, low: 1e-4, high: 1e-3 });
    let (record, study) = brief(Question::Expect, Method::Recipe(recipe));
    let checks = run_alone(&record, &study).unwrap().checks;
    let names_c =
        |check: &Check| matches!(check, Check::AtBound(at) if at.iter().any(|t| t.range.parameter == Parameter::C));
    assert!(checks.iter().any(names_c), "{checks:?}");
}

#[test]
fn a_forest_is_told_that_mtry_cannot_pass_its_inputs() {
    let (record, study) = brief(Question::Expect, Method::Recipe(Preset::BasRf.recipe()));
    assert!(run_alone(&record, &study).unwrap().checks.contains(&Check::MtryCapped { features: 11 }));
}

#[test]
fn a_result_that_loses_to_the_baseline_says_so_first() {
    let times: Vec<f64> = (0..80).map(f64::from).collect();
    let values = times.iter().map(|t| t + 0.3 * libm::sin(t * t)).collect();
    let record = Record { clock: Clock::Periods, series: vec![Series::new("creep", times, values)] };
    let method = Method::Recipe(Recipe { increments: false, search: None, ..Recipe::default() });
    let outcome = run_alone(&record, &Study { target: "creep".into(), method, ..Study::default() }).unwrap();
    assert!(matches!(outcome.checks[0], Check::Baseline { .. }) && outcome.checks[0].status() == Status::Caution);
    assert!(summary(&outcome, Language::English).ends_with("which is better."));
}

#[test]
fn a_study_that_cannot_apply_names_the_cause() {
    let (record, study) = brief(Question::Expect, Method::Auto);
    let refusal = |study: Study| run_alone(&record, &study).unwrap_err();
    let with = |recipe: Recipe| Study { method: Method::Recipe(recipe), ..study.clone() };
    let searching = |population, iterations| Recipe {
        search: Some(Search::new(Algorithm::Gwo, population, iterations)),
        ..Recipe::default()
    };
    let past = |setting, value| StudyError::PastLimit { setting, value };

    assert_eq!(refusal(Study { drivers: vec![], ..study.clone() }), StudyError::NoDriver);
    let own_driver = Study { drivers: vec![study.target.clone()], ..study.clone() };
    assert_eq!(refusal(own_driver), StudyError::TargetIsDriver(study.target.clone()));
    assert!(matches!(refusal(Study { target: "W9".into(), ..study.clone() }), StudyError::NoSuchSeries { .. }));
    assert_eq!(refusal(with(Preset::AcoSvr.recipe())), StudyError::WrongQuestion(Question::Forecast));
    assert_eq!(refusal(Study { test: Some(79), ..study.clone() }), StudyError::BadTestPeriod { test: 79, most: 72 });
    assert_eq!(refusal(Study { horizon: Some(usize::MAX), ..study.clone() }), past(Setting::Horizon, usize::MAX));
    assert_eq!(refusal(with(searching(0, 10))), past(Setting::Population, 0));
    assert_eq!(refusal(with(searching(1000, 9999))), past(Setting::Evaluations, 10_000_000));
    for (low, high) in [(5.0, 1.0), (0.0, 1.0), (f64::NAN, 1.0), (1.0, f64::INFINITY)] {
        let ranges = vec![Range { parameter: Parameter::C, low, high }];
        assert_eq!(refusal(with(Recipe { ranges, ..Recipe::default() })), StudyError::BadRange(Parameter::C));
    }
}
