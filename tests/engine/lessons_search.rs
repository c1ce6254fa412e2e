//! The search lesson's map is true, and its race is fair.

use std::f64::consts::PI;

use plumbline::stats::{extent, median};
use plumbline::study::lessons::landscape::{Spot, Terrain, loops_below};
use plumbline::study::lessons::watch::{BUDGET, Ground, Searcher, Trace, Watch};
use plumbline::study::samples::Sample;
use plumbline::study::{Solo, Study, StudyError};
use pollster::block_on;

fn area(ring: &[Spot]) -> f64 {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum::<f64>() / 2.0
}

fn race(watch: Watch) -> Vec<Trace> {
    block_on(watch.race(&watch.ground.terrain().unwrap(), &mut Solo::default())).unwrap()
}

#[test]
fn contours_enclose_the_low_ground_even_at_the_edge_and_around_a_hole() {
    let at = |step: usize| step as f64 / 30.0 - 1.0;
    let areas = |height: fn(f64, f64) -> f64, level| -> Vec<f64> {
        let scores: Vec<f64> = (0..61 * 61).map(|cell| height(at(cell % 61), at(cell / 61))).collect();
        loops_below(&scores, 61, level).iter().map(|ring| area(ring)).collect()
    };
    let is_near = |found: Vec<f64>, exact: &[f64]| {
        found.len() == exact.len() && found.iter().zip(exact).all(|(found, exact)| (found - exact).abs() < 0.005)
    };
    assert!(is_near(areas(|x, y| x * x + y * y, 0.25), &[PI / 4.0]));
    assert!(is_near(areas(|x, _| x, 0.51), &[3.02]));
    assert!(is_near(areas(|x, y| -x * x - y * y, -0.25), &[4.0, -PI / 4.0]));
}

#[test]
fn every_search_gets_the_same_evaluations_and_its_leader_is_the_best_point_that_it_tried() {
    let function = Ground::Rastrigin.function().unwrap();
    for (population, improved) in [(4, false), (7, true), (12, true), (23, false), (30, true)] {
        let traces = race(Watch { ground: Ground::Rastrigin, population, improved, ..Watch::default() });
        for (searcher, trace) in Searcher::ALL.iter().zip(traces) {
            assert_eq!((trace.tried.len(), trace.latest(1e9).unwrap().evaluations), (BUDGET, BUDGET), "{searcher:?}");
            for moment in &trace.moments {
                let least = trace.tried[..moment.evaluations].iter().map(|spot| function.value(spot)).reduce(f64::min);
                assert_eq!((moment.best, Some(function.value(&moment.leaders[0]))), (least, least), "{searcher:?}");
            }
        }
    }
}

#[test]
fn the_replay_passes_through_each_moment() {
    for trace in race(Watch { ground: Ground::GoldsteinPrice, ..Watch::default() }) {
        assert_eq!((trace.latest(0.0), trace.positions(0.0).len()), (None, trace.moments[0].positions.len()));
        for moment in &trace.moments {
            assert_eq!(trace.positions(moment.evaluations as f64), moment.positions);
        }
    }
}

#[test]
fn the_searches_score_the_same_tuning_problem_that_the_map_shows() {
    for sample in [Sample::Pit, Sample::ConcreteDam] {
        let ground = Ground::Sample(sample);
        let landscape = block_on(ground.terrain().unwrap().survey(&mut Solo::default())).unwrap();
        assert!(landscape.contours.is_sorted_by(|a, b| a.score >= b.score));
        let traces = race(Watch { ground, ..Watch::default() });
        let best = traces.iter().filter_map(|trace| trace.moments.last()?.best).fold(f64::INFINITY, f64::min);
        assert!((best / landscape.lowest.1 - 1.0).abs() < 0.1, "{best} and {}", landscape.lowest.1);
    }
}

/// Each search's final score from each of several starts.
fn finals(ground: Ground, starts: u64) -> Vec<Vec<f64>> {
    let bests = |seed| race(Watch { ground, seed, ..Watch::default() }).into_iter().filter_map(|t| t.latest(1e9)?.best);
    (0..starts).map(|seed| bests(seed).collect()).collect()
}

#[test]
fn the_choice_of_search_matters_little_in_tuning_and_much_among_many_pits() {
    let tuning = finals(Ground::Sample(Sample::Slope), 3);
    assert!(tuning.iter().map(|bests| extent(bests)).all(|(best, worst)| worst < 1.05 * best), "{tuning:?}");
    let pits = finals(Ground::Rastrigin, 21);
    let typical =
        Searcher::ALL.map(|searcher| median(&pits.iter().map(|all| all[searcher as usize]).collect::<Vec<_>>()));
    let [_, wolves, particles, _, random] = typical;
    assert!(wolves.max(particles) < random / 1.5, "{typical:?}");
}

#[test]
fn readings_that_cannot_be_studied_give_the_studys_own_refusal() {
    let study = Study { target: "missing".into(), ..Study::default() };
    let survey = block_on(Terrain::Tuning(Sample::Pit.record(), Box::new(study)).survey(&mut Solo::default()));
    assert!(matches!(survey, Err(StudyError::NoSuchSeries { .. })));
}
