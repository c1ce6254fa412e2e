//! Expect's promises, for Auto and the presets alike, on a simulated dam whose true parts are known.

use plumbline::model::{Learner, LearnerKind};
use plumbline::random::stream;
use plumbline::record::{Clock, DAY, Record, Role, Series};
use plumbline::stats::{extent, mean};
use plumbline::study::expect::{Check as Own, Expecter};
use plumbline::study::{
    Check, Frozen, Method, Outcome, Preset, Question, Recipe, Source, Study, StudyError, run_alone,
};
use rand::RngExt;
use rand_distr::StandardNormal;

const NOISE: f64 = 0.1;

fn level(day: f64) -> f64 {
    100.0 + 8.0 * libm::sin(day / 37.0) + 4.0 * libm::sin(day / 11.0)
}

fn water(day: f64) -> f64 {
    0.5 * (level(day) - 100.0)
}

fn season(day: f64) -> f64 {
    2.0 * libm::sin(std::f64::consts::TAU * day / 365.25)
}

/// Weekly readings that drift by `drift` a day, under a daily level that runs on for ten blank weeks.
fn dam(weeks: usize, drift: f64) -> Record {
    let mut noise = stream(1, 0);
    let at = |days: &[f64]| days.iter().map(|day| day * DAY).collect::<Vec<_>>();
    let weekly: Vec<f64> = (0..weeks + 10).map(|week| 7.0 * week as f64).collect();
    let daily: Vec<f64> = (0..7 * (weeks + 10)).map(|day| day as f64).collect();
    let read = |&day: &f64| water(day) + season(day) + drift * day + NOISE * noise.sample::<f64, _>(StandardNormal);
    let readings = Series::new("crest", at(&weekly[..weeks]), weekly[..weeks].iter().map(read).collect());
    let levels = Series::new("level", at(&daily), daily.iter().map(|&day| level(day)).collect());
    let series = vec![Series { pending: at(&weekly[weeks..]), ..readings }, Series { role: Role::Level, ..levels }];
    Record { clock: Clock::Calendar, series }
}

fn study(method: Method) -> Study {
    Study {
        question: Question::Expect,
        target: "crest".into(),
        drivers: vec!["level".into()],
        method,
        ..Study::default()
    }
}

fn plain(kind: LearnerKind) -> Method {
    Method::Recipe(Recipe { learner: Learner::of(kind), search: None, ..Recipe::default() })
}

/// Auto, then the three presets with short searches.
fn methods() -> Vec<Method> {
    let shortened = |preset: Preset| {
        let recipe = preset.recipe();
        Method::Recipe(Recipe { search: recipe.search.as_ref().map(|search| search.with_budget(60)), ..recipe })
    };
    [Method::Auto].into_iter().chain([Preset::CpsoSvr, Preset::MgwoSvr, Preset::BasRf].map(shortened)).collect()
}

fn run(record: &Record, method: &Method) -> Outcome {
    run_alone(record, &study(method.clone())).unwrap()
}

fn expecter(outcome: &Outcome) -> &Expecter {
    let Frozen::Expect(expecter) = &outcome.model else { panic!("not an Expect model") };
    expecter
}

fn own_checks(outcome: &Outcome) -> impl Iterator<Item = &Own> {
    outcome.checks.iter().filter_map(|check| if let Check::Expect(own) = check { Some(own) } else { None })
}

fn without_days(series: &Series, days: std::ops::Range<f64>) -> Series {
    series.with_readings(series.readings().filter(|(time, _)| !days.contains(&(time / DAY))))
}

#[test]
fn every_learner_answers_with_a_band_and_effects() {
    for kind in LearnerKind::ALL {
        let outcome = run(&dam(150, 0.0), &plain(kind));
        assert_eq!((outcome.fitted.len(), outcome.test.len(), outcome.future.len()), (120, 30, 10), "{kind:?}");
        assert!(outcome.future.iter().all(|p| p.band.unwrap().holds(p.predicted)), "{kind:?}");
        assert!(outcome.scores.unwrap().test.mae < 1.5, "{kind:?}");
        assert_eq!(outcome.effects.len(), 3, "{kind:?}");
    }
}

#[test]
fn auto_carries_on_a_steady_trend_that_dwarfs_the_loads() {
    for weeks in [70, 110, 200] {
        let outcome = run(&dam(weeks, 0.3), &Method::Auto);
        let truth = |day: f64| water(day) + season(day) + 0.3 * day;
        let errors: Vec<f64> = outcome.future.iter().map(|p| (p.predicted - truth(p.time / DAY)).abs()).collect();
        // The trend adds 21 over the ten weeks.
        assert!(mean(&errors) < 0.7, "{weeks} weeks: {errors:?}");
    }
}

#[test]
fn effects_recover_water_season_and_ageing() {
    for method in [Method::Auto, plain(LearnerKind::Regression)] {
        let outcome = run(&dam(260, 0.002), &method);
        for effect in &outcome.effects {
            let truth = |time: f64| match effect.source {
                Source::Driver(_) => water(time / DAY),
                Source::Season => season(time / DAY),
                Source::Time => 0.002 * time / DAY,
            };
            let (low, high) = extent(&effect.over_time.iter().map(|&(t, part)| part - truth(t)).collect::<Vec<_>>());
            assert!(high - low < 0.6, "{:?} is off by {}", effect.source, high - low);
        }
        let curve = &outcome.effects[0].response;
        let (first, last) = (curve[0], curve[curve.len() - 1]);
        assert!(((last.1 - first.1) / (last.0 - first.0) - 0.5).abs() < 0.03);
        assert!(
            own_checks(&outcome).any(|c| matches!(c, Own::Drift { beyond_noise: true, change, .. } if *change > 3.0))
        );
    }
}

#[test]
fn auto_comes_level_with_hst_regression_on_a_sensor_that_follows_it() {
    let scores = run(&dam(400, 0.004), &Method::Auto).scores.unwrap();
    assert!(scores.test.mae < 1.2 * scores.baseline.mae, "{scores:?}");
}

#[test]
fn auto_halves_hst_regressions_error_on_a_sensor_that_lags_its_load() {
    let mut record = dam(200, 0.0);
    let crest = &mut record.series[0];
    for (value, day) in crest.values.iter_mut().zip(crest.times.iter().map(|time| time / DAY)) {
        *value += water(day - 10.0) - water(day);
    }
    let scores = run(&record, &Method::Auto).scores.unwrap();
    assert!(scores.test.mae < 0.5 * scores.baseline.mae, "{scores:?}");
}

#[test]
fn a_steady_sensor_shows_no_drift() {
    let outcome = run(&dam(260, 0.0), &Method::Auto);
    assert!(own_checks(&outcome).any(|check| matches!(check, Own::Drift { beyond_noise: false, .. })));
}

#[test]
fn micrometres_on_a_large_datum_are_modelled_as_well_as_millimetres() {
    let millimetres = dam(100, 0.0);
    let mut metres = millimetres.clone();
    metres.series[0].values.iter_mut().for_each(|value| *value = 1886.0 + *value * 1e-4);
    for method in methods() {
        let [small, large] = [&metres, &millimetres].map(|record| run(record, &method).scores.unwrap().test.mae);
        assert!((small * 1e4 / large - 1.0).abs() < 0.1, "{method:?}");
    }
}

#[test]
fn constant_columns_are_recognised_and_a_constant_target_predicts_itself() {
    for (column, name) in ["crest", "level"].into_iter().enumerate() {
        let mut record = dam(60, 0.0);
        let values = record.series[column].values.iter_mut().enumerate();
        values.for_each(|(i, value)| *value = 14.62 + (i % 2) as f64 * 2e-15);
        for method in methods() {
            let outcome = run(&record, &method);
            assert!(outcome.checks.contains(&Check::Constant { series: name.into() }));
            assert!(column == 1 || outcome.future.iter().all(|p| (p.predicted - 14.62).abs() < 1e-9));
        }
    }
}

#[test]
fn held_out_readings_change_neither_the_tested_model_nor_its_band() {
    let record = dam(100, 0.0);
    let mut changed = record.clone();
    changed.series[0].values[80..].iter_mut().for_each(|value| *value = 50.0 - 9.0 * *value);
    for method in methods() {
        let [before, after] = [&record, &changed].map(|record| run(record, &method));
        let said = |outcome: &Outcome| outcome.test.iter().map(|t| (t.prediction, t.baseline)).collect::<Vec<_>>();
        assert_eq!(said(&before), said(&after));
        assert_eq!((&before.fitted, &before.tuning), (&after.fitted, &after.tuning));
        assert_ne!(before.future, after.future, "the final model learns from the held-out readings");
    }
}

#[test]
fn later_loads_do_not_change_earlier_predictions() {
    let record = dam(100, 0.0);
    let mut changed = record.clone();
    changed.series[1].values[7 * 105..].iter_mut().for_each(|value| *value += 30.0);
    for method in methods() {
        let [before, after] = [&record, &changed].map(|record| run(record, &method));
        assert_eq!((&before.test, &before.future[..5]), (&after.test, &after.future[..5]));
    }
}

#[test]
fn there_is_a_band_from_twenty_readings_on() {
    for (weeks, method) in [10, 19, 20].into_iter().flat_map(|weeks| methods().into_iter().map(move |m| (weeks, m))) {
        let outcome = run(&dam(weeks, 0.0), &method);
        let mut predictions = outcome.future.iter().chain(outcome.test.iter().map(|tested| &tested.prediction));
        assert!(predictions.all(|prediction| prediction.band.is_some() == (weeks >= 20)), "{weeks} {method:?}");
        assert!(own_checks(&outcome).any(|check| matches!(check, Own::UnderAYear { .. })));
    }
}

#[test]
fn no_driver_is_filled_in_silence() {
    let mut record = dam(100, 0.0);
    for days in [0.0..10.0, 69.0..72.0, 200.0..260.0, 710.0..725.0, 750.0..800.0] {
        record.series[1] = without_days(&record.series[1], days);
    }
    for method in methods() {
        let outcome = run(&record, &method);
        let days: Vec<f64> = outcome.unanswered.iter().map(|missing| missing.time / DAY).collect();
        assert_eq!((days, outcome.future.len()), (vec![714.0, 721.0, 756.0, 763.0], 6));
        assert!(outcome.unanswered.iter().all(|missing| missing.driver == "level"));
        assert_eq!(outcome.fitted.len(), 80 - 11);
        assert!(own_checks(&outcome).any(|check| matches!(check, Own::SetAside { count: 11, .. })));
        assert!(
            own_checks(&outcome)
                .any(|c| matches!(c, Own::Bridged { gaps, .. } if gaps.len() == 1 && gaps[0].to == 72.0 * DAY))
        );
    }
}

#[test]
fn a_driver_that_misses_the_training_readings_is_refused_by_name() {
    let mut record = dam(100, 0.0);
    record.series[1] = without_days(&record.series[1], 0.0..540.0);
    let refusal = StudyError::DriverTooSparse { driver: "level".into(), count: 2, needed: 8 };
    assert_eq!(run_alone(&record, &study(Method::Auto)), Err(refusal));
}

#[test]
fn a_drivers_gross_error_is_announced_and_harmless() {
    let mut record = dam(100, 0.0);
    let clean = run(&record, &Method::Auto);
    record.series[1].values[7 * 102] = 1000.0;
    let outcome = run(&record, &Method::Auto);
    assert!(outcome.future.iter().zip(&clean.future).all(|(a, b)| (a.predicted - b.predicted).abs() < NOISE));
    assert!(own_checks(&outcome).any(|c| matches!(c, Own::DriverErrors { times, .. } if times == &[714.0 * DAY])));
}

#[test]
fn a_drivers_spike_that_the_user_restores_counts_as_a_load_in_the_frozen_model_too() {
    let mut record = dam(100, 0.0);
    record.series[1].values[7 * 102] += 40.0;
    let mut restored = study(plain(LearnerKind::Regression));
    restored.cleaning.drivers_restored = true;
    let (mended, kept) = (run(&record, &restored.method), run_alone(&record, &restored).unwrap());
    assert!(kept.future[2].predicted > mended.future[2].predicted + 10.0);
    assert!(!own_checks(&kept).any(|check| matches!(check, Own::DriverErrors { .. })));
    assert_eq!(expecter(&kept).predict(record.clock, &[&record.series[1]], &[714.0 * DAY]), [Ok(kept.future[2])]);
}

#[test]
fn a_saved_model_predicts_the_same_numbers() {
    let record = dam(100, 0.0);
    for method in methods() {
        let outcome = run(&record, &method);
        let opened: Expecter = serde_json::from_str(&serde_json::to_string(expecter(&outcome)).unwrap()).unwrap();
        let predicted = opened.predict(record.clock, &[&record.series[1]], &record.series[0].pending);
        assert_eq!(predicted.into_iter().collect::<Result<Vec<_>, _>>().unwrap(), outcome.future);
        assert!(opened.predict(record.clock, &[], &[0.0])[0].is_err());
        assert_eq!(outcome, run(&record, &method), "one seed gives one result");
    }
}

#[test]
fn the_band_widens_with_time_and_outside_the_fitted_range_but_the_fixed_band_ignores_time() {
    let record = dam(200, 0.0);
    let steady =
        |value: f64| Series::new("level", (0..5000).map(|day| f64::from(day) * DAY).collect(), vec![value; 5000]);
    for method in methods() {
        let outcome = run(&record, &method);
        let [usual, flood] = [100.0, 125.0].map(|value| {
            let answers = expecter(&outcome).expect(record.clock, &[&steady(value)], &[1400.0 * DAY, 4322.0 * DAY]);
            answers.into_iter().map(Result::unwrap).collect::<Vec<_>>()
        });
        let width = |band: Option<plumbline::study::Band>| band.map(|band| band.upper - band.lower).unwrap();
        assert!(width(usual[1].prediction.band) > 1.1 * width(usual[0].prediction.band));
        assert!((width(usual[1].fixed_band) / width(usual[0].fixed_band) - 1.0).abs() < 0.05);
        assert!(width(flood[0].prediction.band) > 1.2 * width(usual[0].prediction.band));
        assert_eq!((usual[0].outside.len(), &flood[0].outside), (0, &vec!["level".to_string()]));
    }
}

#[test]
fn the_band_holds_most_readings_without_being_wide() {
    let outcome = run(&dam(500, 0.0), &Method::Auto);
    let widths: Vec<f64> = outcome.test.iter().filter_map(|t| t.prediction.band).map(|b| b.upper - b.lower).collect();
    assert!(outcome.scores.unwrap().band_held.unwrap() >= 90);
    assert!(mean(&widths) < 7.0 * NOISE, "{}", mean(&widths));
}

#[test]
fn a_long_record_is_thinned_and_says_so() {
    for method in [Method::Auto, plain(LearnerKind::Svr)] {
        let outcome = run(&dam(6000, 0.0), &method);
        assert!(outcome.checks.iter().any(|check| matches!(check, Check::Thinned { used, of: 6000 } if *used < 6000)));
        assert!(outcome.scores.unwrap().test.mae < 3.0 * NOISE);
    }
}

#[test]
fn survey_numbers_have_no_season() {
    let record = Record { clock: Clock::Periods, ..dam(60, 0.0) };
    for method in methods() {
        assert!(run(&record, &method).effects.iter().all(|effect| effect.source != Source::Season));
    }
}

#[test]
fn readings_without_their_drivers_do_not_count_towards_a_band() {
    let mut record = dam(100, 0.0);
    record.series[1] = without_days(&record.series[1], 70.0..660.0);
    let outcome = run(&record, &Method::Auto);
    assert!(outcome.checks.iter().any(|check| matches!(check, Check::Readings { count: 15, .. })));
    assert!(outcome.future.iter().all(|prediction| prediction.band.is_none()));
}
