//! What holds for every Forecast method.

use plumbline::model::{Learner, LearnerKind};
use plumbline::random::stream;
use plumbline::record::{Clock, DAY, Record, Series, Step};
use plumbline::search::{Algorithm, Search};
use plumbline::study::{
    Assumption, Check, Frozen, Method, Outcome, Preset, Recipe, Study, StudyError, forecast, run_alone,
};
use rand::RngExt;

/// Every method, with the presets' searches cut short.
fn methods() -> Vec<Method> {
    let brief =
        |recipe: Recipe| Recipe { search: recipe.search.as_ref().map(|s| Search::new(s.algorithm, 8, 5)), ..recipe };
    let learner = |kind| Recipe {
        learner: Learner { trees: 40, ..Learner::of(kind) },
        search: (kind == LearnerKind::Svr).then(|| Search::new(Algorithm::Gwo, 8, 5)),
        ..Recipe::default()
    };
    let presets = [Preset::AcoSvr, Preset::IgwoKsvr].map(|preset| brief(preset.recipe()));
    let recipes = presets.into_iter().chain(LearnerKind::ALL.map(learner));
    [Method::Auto, Method::Grey].into_iter().chain(recipes.map(Method::Recipe)).collect()
}

/// Uniform noise of this half-width.
pub fn noise(count: usize, size: f64, seed: u64) -> Vec<f64> {
    let mut random = stream(seed, 0);
    (0..count).map(|_| size * random.random_range(-1.0..1.0)).collect()
}

pub fn record(times: Vec<f64>, values: Vec<f64>) -> Record {
    Record { clock: Clock::Calendar, series: vec![Series::new("y", times, values)] }
}

pub fn daily(values: Vec<f64>) -> Record {
    record((0..values.len()).map(|day| day as f64 * DAY).collect(), values)
}

pub fn study(method: &Method, horizon: usize) -> Study {
    Study { target: "y".into(), method: method.clone(), horizon: Some(horizon), ..Study::default() }
}

fn run(record: &Record, method: &Method) -> Outcome {
    run_alone(record, &study(method, 5)).unwrap_or_else(|error| panic!("{method:?}: {error:?}"))
}

fn rising(count: usize) -> Vec<f64> {
    noise(count, 0.1, 1).iter().enumerate().map(|(i, e)| 20.0 + 0.5 * i as f64 + e).collect()
}

#[test]
fn a_rising_series_keeps_rising_past_its_maximum() {
    let values = rising(60);
    for method in methods() {
        let future = run(&daily(values.clone()), &method).future;
        assert!(future.windows(2).all(|pair| pair[1].predicted > pair[0].predicted), "{method:?}");
        assert!((future[4].predicted - values[59] - 2.5).abs() < 1.0, "{method:?}: {future:?}");
    }
}

#[test]
fn tiny_movements_on_a_large_level_are_modelled_as_well_as_any() {
    for method in methods() {
        let error = |unit: f64, level: f64| {
            let outcome = run(&daily(rising(60).iter().map(|value| level + unit * value).collect()), &method);
            outcome.scores.unwrap().test.mae / unit
        };
        let usual = error(1.0, 0.0);
        for (unit, level) in [(1e-6, 0.0), (1e-4, 1886.0)] {
            assert!(error(unit, level) < 1.15 * usual, "{method:?} at {unit}");
        }
    }
}

#[test]
fn a_constant_forecasts_itself() {
    let values: Vec<f64> = (0..60).map(|i| 14.62 + f64::from(i % 3) * 2e-15).collect();
    for method in methods() {
        for prediction in run(&daily(values.clone()), &method).future {
            let band = prediction.band.unwrap();
            assert!((prediction.predicted - 14.62).abs() < 1e-9 && band.upper - band.lower < 1e-6, "{method:?}");
        }
    }
}

#[test]
fn readings_after_an_origin_change_nothing_about_its_forecast() {
    for method in methods() {
        let before = run(&daily(rising(80)), &method);
        for origin in [before.split, before.test[5].origin] {
            let mut changed = daily(rising(80));
            let first = changed.series[0].count_until(origin);
            changed.series[0].values[first..].iter_mut().for_each(|value| *value = 500.0 - 3.0 * *value);
            let after = run(&changed, &method);
            let known = |outcome: &Outcome| -> Vec<_> {
                outcome.test.iter().filter(|t| t.origin <= origin).map(|t| (t.prediction, t.baseline)).collect()
            };
            assert!(!known(&before).is_empty());
            assert_eq!(known(&before), known(&after), "{method:?}");
            assert_eq!((&before.tuning, &before.fitted), (&after.tuning, &after.fitted), "{method:?}");
        }
    }
}

#[test]
fn there_is_a_band_from_twenty_readings_and_none_below() {
    let fits_short = |method: &Method| !matches!(method, Method::Recipe(recipe) if recipe.wavelet_levels > 0);
    for method in methods().into_iter().filter(fits_short) {
        for count in [10, 19, 20] {
            let outcome = run(&daily(rising(count)), &method);
            let mut all = outcome.future.iter().chain(outcome.test.iter().map(|tested| &tested.prediction));
            assert!(all.all(|p| p.band.is_some() == (count >= 20)), "{method:?} on {count}");
        }
    }
}

#[test]
fn a_band_never_narrows_with_the_horizon() {
    for method in methods() {
        let future = run_alone(&daily(rising(60)), &study(&method, 150)).unwrap().future;
        let widths: Vec<f64> = future.iter().map(|p| p.band.unwrap().upper - p.band.unwrap().lower).collect();
        assert!(widths.windows(2).all(|pair| pair[1] >= pair[0] - 1e-9) && widths[149] > 2.0 * widths[0], "{method:?}");
    }
}

#[test]
fn rates_go_by_elapsed_time_and_answers_come_at_the_times_asked_for() {
    let days: Vec<f64> = (0..70).map(|i| f64::from(i / 3 * 7 + [0, 1, 3][i as usize % 3])).collect();
    let line = |day: f64| 1000.0 + 2.0 * day;
    let mut record = record(days.iter().map(|day| day * DAY).collect(), days.iter().map(|&day| line(day)).collect());
    record.series[0].pending = [161.5, 164.0, 171.0].map(|day| day * DAY).to_vec();
    for method in methods() {
        let outcome = run_alone(&record, &Study { horizon: None, ..study(&method, 1) }).unwrap();
        assert_eq!(outcome.future.iter().map(|p| p.time).collect::<Vec<_>>(), record.series[0].pending);
        assert!(outcome.future.iter().all(|p| (p.predicted - line(p.time / DAY)).abs() < 1.0), "{method:?}");
    }
}

#[test]
fn monthly_readings_step_by_calendar_month() {
    let month = Step::Months { count: 1, at_end: false };
    let record = record((0..60).map(|k| month.advance(0.0, k)).collect(), rising(60));
    for method in methods() {
        let outcome = run(&record, &method);
        assert_eq!(Clock::Calendar.label(outcome.future[2].time), "1975-03-01");
        assert_eq!(outcome.by_horizon.iter().map(|error| error.steps).collect::<Vec<_>>(), [1, 2, 3, 4, 5]);
    }
}

#[test]
fn each_held_out_reading_is_tested_once_beside_the_last_value_of_its_origin() {
    let record = daily(rising(60));
    for method in methods() {
        let outcome = run(&record, &method);
        let times: Vec<f64> = outcome.test.iter().map(|tested| tested.prediction.time).collect();
        assert_eq!(times, record.series[0].times[48..]);
        for (i, tested) in outcome.test.iter().enumerate() {
            assert_eq!(tested.origin, (47 + i / 5 * 5) as f64 * DAY);
            assert_eq!(Some(tested.baseline), record.series[0].value_at(tested.origin));
        }
    }
}

#[test]
fn a_long_gap_is_not_learnt_as_if_it_were_readings() {
    // Seconds apart, then thirty years of silence across which the level fell.
    let times = (0..120).map(|i| f64::from(i) + if i < 100 { 0.0 } else { 1e9 }).collect();
    let values: Vec<f64> = rising(120).iter().enumerate().map(|(i, v)| v + if i < 100 { 5e3 } else { 0.0 }).collect();
    let record = record(times, values.clone());
    for method in methods() {
        let future = run(&record, &method).future;
        assert!((future[4].predicted - values[119] - 2.5).abs() < 1.0, "{method:?}: {future:?}");
    }
}

#[test]
fn a_saved_model_predicts_the_same_numbers() {
    let record = daily(rising(60));
    for method in methods() {
        let outcome = run(&record, &method);
        let saved = serde_json::to_string(&outcome.model).unwrap();
        let Frozen::Forecast(opened) = serde_json::from_str(&saved).unwrap() else { panic!("not a forecaster") };
        let times: Vec<f64> = outcome.future.iter().map(|p| p.time).collect();
        let again = opened.predict(&record.series[0], &[], &times);
        // A sliding window refits after each step, which the frozen model never does.
        let same = if outcome.study.recipe().is_some_and(|recipe| recipe.refit) { 1 } else { 5 };
        assert_eq!(again[..same], outcome.future[..same], "{method:?}");
    }
}

#[test]
fn a_recipe_that_cannot_apply_says_why() {
    let refusal = |recipe: Recipe| run_alone(&daily(rising(30)), &study(&Method::Recipe(recipe), 3)).unwrap_err();
    assert_eq!(refusal(Preset::IgwoKsvr.recipe()), StudyError::TooShortForWavelet { levels: 2, count: 24, needed: 36 });
    assert_eq!(
        refusal(Recipe { lags: 25, ..Recipe::default() }),
        StudyError::TooShortForLags { lags: 25, count: 24, needed: 28 }
    );
}

#[test]
fn a_recipe_says_that_it_ignored_the_drivers_and_cut_a_long_record() {
    let mut record = daily(rising(3_000));
    record.series.push(Series { name: "level".into(), ..record.series[0].clone() });
    let method = Method::Recipe(Recipe { search: None, ..Recipe::default() });
    let outcome = run_alone(&record, &Study { drivers: vec!["level".into()], ..study(&method, 3) }).unwrap();
    assert_eq!(outcome.assumptions, [Assumption::OwnPastOnly]);
    assert!(outcome.checks.contains(&Check::Forecast(forecast::Check::DriversIgnored)));
    assert!(outcome.checks.contains(&Check::Thinned { used: 1_006, of: 3_000 }), "{:?}", outcome.checks);
}

#[test]
fn lagged_levels_as_published_cannot_follow_a_trend() {
    let values = rising(60);
    let levels = Recipe { increments: false, search: None, ..Recipe::default() };
    assert!(run(&daily(values.clone()), &Method::Recipe(levels)).future[4].predicted < values[59] + 1.5);
}
