//! Comparisons are fair, and honest about noise.

use plumbline::evaluate::noise::Verdict;
use plumbline::record::Record;
use plumbline::study::compare::{Comparison, Leaderboard, Setup, Standing, Trial};
use plumbline::study::samples::Sample;
use plumbline::study::{Method, Preset, Question, Recipe, Study, StudyError, run_alone};
use plumbline::words::Language;
use plumbline::words::comparison::Ranking;

fn rank(record: &Record, comparison: &Comparison) -> Leaderboard {
    let trial = |(method, study): (usize, Study)| (method, run_alone(record, &study).map(|o| Trial::new(o, 0.0)));
    Leaderboard::new(comparison, comparison.studies().unwrap().into_iter().map(trial).collect())
}

/// A paper's line-up on the last `count` readings of a sample that suits it.
fn line_up(paper: Preset, count: usize) -> (Record, Comparison) {
    let sample = if paper.question() == Question::Forecast { Sample::Pit } else { Sample::TailingsDam };
    let (record, mut study) = (sample.record(), sample.study());
    study.cleaning.from = record.series[0].times.iter().rev().nth(count - 1).copied();
    (record, Setup { paper: Some(paper), seeds: 2, budget: Some(36), ..Setup::default() }.comparison(&study))
}

#[test]
fn every_line_up_runs_at_equal_evaluations_on_the_same_readings_with_the_baseline_in_it() {
    for paper in Preset::ALL {
        let (record, comparison) = line_up(paper, 60);
        let board = rank(&record, &comparison);
        assert_eq!((board.standings.len(), board.refused.len()), (comparison.methods.len() + 1, 0), "{paper:?}");
        assert_eq!(board.standings.iter().filter(|standing| standing.method.is_none()).count(), 1);
        for trial in board.standings.iter().flat_map(|standing| &standing.trials) {
            assert!(trial.searched().is_none_or(|searched| searched.evaluations == 36), "{paper:?}");
            assert_eq!(trial.test.len(), 12);
        }
        assert!(board.standings.is_sorted_by_key(|standing| standing.test(|m| Some(m.mae)).unwrap().mean as f32));

        let (question, language) = (paper.question(), Language::English);
        let ranking = Ranking { board: &board, question, clock: record.clock, unit: None, language };
        for sheet in [ranking.leaderboard(), ranking.scores(), ranking.readings()] {
            assert!(!sheet.rows.is_empty() && sheet.rows.iter().all(|row| row.len() == sheet.header.len()));
        }
    }
}

#[test]
fn a_search_on_levels_is_not_charted_against_searches_on_increments() {
    let (record, comparison) = line_up(Preset::AcoSvr, 60);
    let board = rank(&record, &comparison);
    let on_increments = |standing: &&Standing| matches!(&standing.method, Some(Method::Recipe(it)) if it.increments);
    assert_eq!(board.rival_searches().len(), 5);
    assert!(board.rival_searches().iter().all(on_increments));
}

#[test]
fn only_methods_that_draw_at_random_are_repeated() {
    let (_, comparison) = line_up(Preset::CpsoSvr, 60);
    let runs: Vec<(usize, u64)> = comparison.studies().unwrap().iter().map(|(method, s)| (*method, s.seed)).collect();
    assert_eq!(runs, [(0, 0), (0, 1), (1, 0), (2, 0), (2, 1), (3, 0), (3, 1)]);
}

#[test]
fn a_method_is_within_noise_of_itself_and_clearly_better_than_one_that_cannot_follow_a_trend() {
    let plain = Recipe { search: None, ..Recipe::default() };
    let methods = [plain.clone(), plain.clone(), Recipe { increments: false, ..plain }].map(Method::Recipe);
    let study = Study { horizon: Some(2), test: Some(50), ..Sample::Pit.study() };
    let board = rank(&Sample::Pit.record(), &Comparison { study, methods: methods.into(), seeds: 3, budget: 600 });
    let verdicts: Vec<Option<Verdict>> = board.standings.iter().map(|standing| standing.verdict).collect();
    assert_eq!(verdicts, [None, Some(Verdict::WithinNoise), Some(Verdict::Worse), Some(Verdict::Worse)]);
}

#[test]
fn a_method_that_cannot_apply_is_listed_with_its_reason_and_the_rest_still_run() {
    let (record, mut comparison) = line_up(Preset::IgwoKsvr, 30);
    comparison.methods = vec![comparison.methods[0].clone(), Method::Grey];
    let board = rank(&record, &comparison);
    assert_eq!(board.standings.len(), 2);
    assert!(matches!(board.refused.as_slice(), [(_, StudyError::TooShortForWavelet { levels: 2, .. })]));
}
