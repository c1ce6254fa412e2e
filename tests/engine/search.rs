//! One contract for every optimiser, and each one's published behaviour.

use plumbline::search::functions::{Function, Suite, shift};
use plumbline::search::{Algorithm, Candidate, Run, Search, Searched, Stop};

fn bowl(point: &[f64]) -> f64 {
    point.iter().enumerate().map(|(axis, z)| (z - shift(axis)).powi(2)).sum()
}

fn minimise(search: &Search, seed: u64, mut objective: impl FnMut(&Candidate) -> f64) -> Option<Searched> {
    let mut run = Run::new(search, 2, seed);
    while run.step(&mut objective) {}
    run.finish()
}

fn every_search() -> impl Iterator<Item = Search> {
    Algorithm::ALL.into_iter().map(|algorithm| Search::new(algorithm, 12, 60))
}

fn function(number: u8, shifted: bool) -> Function {
    Function::new(number, shifted).unwrap()
}

#[test]
fn every_optimiser_stays_in_the_box_and_returns_the_best_point_it_saw() {
    for search in every_search() {
        let mut seen = vec![];
        let found = minimise(&search, 1, |candidate| {
            assert!(candidate.point.len() == 2 && candidate.point.iter().all(|z| z.abs() <= 1.0), "{search:?}");
            seen.push(bowl(&candidate.point));
            seen[seen.len() - 1]
        })
        .unwrap();
        assert_eq!(found.score, seen.iter().copied().fold(f64::INFINITY, f64::min), "{search:?}");
        assert_eq!((found.score, found.evaluations), (bowl(&found.best), seen.len()), "{search:?}");
        assert!(found.score < 0.01, "{search:?} reached only {}", found.score);
        assert!(found.curve.windows(2).all(|pair| pair[0].0 < pair[1].0 && pair[0].1 >= pair[1].1), "{search:?}");
        assert_eq!(found.curve.last(), Some(&(found.evaluations, found.score)));
        let mutants = if search.algorithm == Algorithm::Igwo { search.iterations } else { 0 };
        let planned = search.planned_evaluations(2);
        assert!((planned..=planned + mutants).contains(&found.evaluations), "{search:?}");
        assert_eq!(found.stop, Stop::Iterations);
    }
}

#[test]
fn one_seed_gives_one_search_and_another_seed_another() {
    for search in every_search() {
        let [first, again, other] = [1, 1, 2].map(|seed| minimise(&search, seed, |c| bowl(&c.point)));
        assert_eq!(first, again);
        assert_eq!(first == other, search.algorithm == Algorithm::Grid, "{search:?}");
    }
}

#[test]
fn giving_up_on_a_candidate_that_cannot_win_leaves_every_search_unchanged() {
    let rugged = |point: &[f64]| function(9, true).value(point);
    for search in every_search() {
        let given_up = |c: &Candidate| if rugged(&c.point) > c.to_beat { c.to_beat + 1e6 } else { rugged(&c.point) };
        assert_eq!(minimise(&search, 3, given_up), minimise(&search, 3, |c| rugged(&c.point)), "{search:?}");
    }
}

#[test]
fn a_candidate_that_scores_nan_never_wins() {
    for search in every_search() {
        for failure in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
            let found = minimise(&search, 4, |c| if c.point[0] < 0.0 { failure } else { bowl(&c.point) }).unwrap();
            assert!(found.best[0] >= 0.0 && found.score.is_finite(), "{search:?}");
        }
        assert_eq!(minimise(&search, 4, |_| f64::NAN), None, "{search:?}");
    }
}

#[test]
fn a_flat_objective_breaks_no_optimiser() {
    for search in every_search() {
        let flat = |c: &Candidate| {
            assert!(c.point.iter().all(|z| z.is_finite()), "{search:?}");
            1.0
        };
        assert_eq!(minimise(&search, 5, flat).unwrap().score, 1.0);
    }
}

#[test]
fn every_optimiser_spends_an_equal_budget() {
    for search in every_search() {
        let found = minimise(&search.with_budget(400), 6, |c| bowl(&c.point)).unwrap();
        assert_eq!((found.evaluations, found.stop), (400, Stop::Budget), "{search:?}");
    }
}

#[test]
fn a_grid_under_a_budget_spends_on_the_other_axis_what_a_short_one_cannot_use() {
    let search = Search { grid: vec![198, 9], ..Search::new(Algorithm::Grid, 30, 1) }.with_budget(301);
    assert_eq!(minimise(&search, 0, |c| bowl(&c.point)).unwrap().evaluations, 33 * 9);
}

#[test]
fn a_search_stops_at_a_score_that_is_good_enough() {
    let search = Search { good_enough: Some(1e-3), ..Search::new(Algorithm::Aco, 30, 1000) };
    let found = minimise(&search, 7, |c| bowl(&c.point)).unwrap();
    assert!(found.stop == Stop::GoodEnough && found.score < 1e-3 && found.evaluations < 3000);
}

#[test]
fn the_colony_searches_alike_whatever_the_unit_of_its_scores() {
    let best = |unit: f64| minimise(&Search::new(Algorithm::Aco, 20, 30), 8, |c| unit * bowl(&c.point)).unwrap().best;
    assert_eq!(best(1.0 / 65_536.0), best(65_536.0));
}

#[test]
fn every_function_takes_its_published_minimum() {
    let optimum = |number: u8| match number {
        5 | 13 => vec![1.0; 30],
        6 => vec![-0.5; 30],
        8 => vec![420.9687; 30],
        12 => vec![-1.0; 30],
        14 => vec![-31.978; 2],
        15 => vec![0.1928, 0.1908, 0.1231, 0.1358],
        16 => vec![0.0898, -0.7127],
        17 => vec![std::f64::consts::PI, 2.275],
        18 => vec![0.0, -1.0],
        19 => vec![0.1146, 0.5556, 0.8525],
        20 => vec![0.2017, 0.15, 0.4769, 0.2753, 0.3117, 0.6573],
        21..=23 => vec![4.0; 4],
        _ => vec![0.0; 30],
    };
    for number in 1..=23 {
        let f = function(number, false);
        let into_box = |(axis, x): (usize, f64)| {
            let (low, high) = f.bounds(axis);
            2.0 * (x - low) / (high - low) - 1.0
        };
        let point: Vec<f64> = optimum(number).into_iter().enumerate().map(into_box).collect();
        assert_eq!(point.len(), f.dimensions());
        assert!((f.value(&point) - f.minimum()).abs() <= 1e-12 + 5e-5 * f.minimum().abs(), "{}", f.id());
    }
}

#[test]
fn a_shifted_function_has_its_minimum_off_centre() {
    let shifted = Suite::Shifted.functions();
    assert_eq!(shifted.len(), 12);
    for f in shifted {
        assert!(f.value(&(0..30).map(shift).collect::<Vec<_>>()).abs() < 1e-12, "{}", f.id());
        assert!(f.value(&[0.0; 30]) > 1.0, "{}", f.id());
    }
}

#[test]
fn the_wolves_reach_the_published_means() {
    let mean = |number| function(number, false).minimise(&Search::new(Algorithm::Gwo, 30, 500), 30, 30).mean;
    assert!(mean(1) < 1e-25);
    assert!(mean(10) < 1e-12);
    assert!((25.0..29.0).contains(&mean(5)));
}

#[test]
fn each_improved_optimiser_beats_its_plain_form_on_a_shifted_sphere() {
    use Algorithm::*;
    let sphere = |candidate: &Candidate| function(1, true).value(&candidate.point);
    let best = |algorithm, seed| minimise(&Search::new(algorithm, 30, 100), seed, sphere).unwrap().score;
    let median = |algorithm| plumbline::stats::median(&(0..300).map(|seed| best(algorithm, seed)).collect::<Vec<_>>());
    for (improved, plain) in [(Igwo, Gwo), (Mgwo, Gwo), (CauchyPso, Pso), (PsoConstriction, Pso), (Aco, AcoPlain)] {
        assert!(
            median(improved) < median(plain) / 30.0,
            "{improved:?}: {} against {}",
            median(improved),
            median(plain)
        );
    }
    assert!(median(Bas) < median(Random) && median(Genetic) < median(Random) / 100.0);
}
