//! Auto's pool, its band and its use of drivers.

use std::f64::consts::TAU;

use plumbline::record::{DAY, Record, Role, Series};
use plumbline::study::forecast::{self, Forecaster};
use plumbline::study::{Assumption, Check, Frozen, Member, Method, Outcome, Prediction, Study, run_alone};

use crate::forecast::{daily, noise, record, study};

fn auto(record: &Record, horizon: usize) -> Outcome {
    let drivers = record.series[1..].iter().map(|series| series.name.clone()).collect();
    run_alone(record, &Study { drivers, ..study(&Method::Auto, horizon) }).unwrap()
}

/// `count` noisy readings of a curve over the steps, this far apart on the clock.
fn curve(count: usize, interval: f64, size: f64, truth: impl Fn(f64) -> f64) -> Record {
    let values = noise(count, size, 5).iter().enumerate().map(|(i, e)| truth(i as f64) + e).collect();
    record((0..count).map(|i| i as f64 * interval).collect(), values)
}

fn worst_error(outcome: &Outcome, interval: f64, truth: impl Fn(f64) -> f64) -> f64 {
    outcome.future.iter().map(|p| (p.predicted - truth(p.time / interval)).abs()).fold(0.0, f64::max)
}

fn width(prediction: &Prediction) -> f64 {
    prediction.band.map(|band| band.upper - band.lower).unwrap()
}

fn walk(mut steps: Vec<f64>) -> Vec<f64> {
    (1..steps.len()).for_each(|i| steps[i] += steps[i - 1]);
    steps
}

#[test]
fn cycles_are_followed_by_the_day_and_by_the_year() {
    for (interval, season) in [(1200.0, 72.0), (7.0 * DAY, 365.25 / 7.0)] {
        let truth = |step: f64| 0.01 * step + 5.0 * libm::sin(TAU * step / season);
        let outcome = auto(&curve(400, interval, 0.3, truth), 40);
        assert!(worst_error(&outcome, interval, truth) < 0.7, "every {interval} s");
        let leader = &outcome.weights[0].0;
        assert!([forecast::Member::Cycle, forecast::Member::PastSeasons].map(Member::Forecast).contains(leader));
    }
}

#[test]
fn settlement_slows_and_a_failing_slope_speeds_up() {
    let settling = |day: f64| 100.0 * day / (day + 20.0);
    assert!(worst_error(&auto(&curve(60, DAY, 0.05, settling), 12), DAY, settling) < 0.5);

    let failing = |day: f64| 2000.0 / (130.0 - day);
    let outcome = auto(&curve(100, DAY, 0.02, failing), 5);
    let straight_on = failing(99.0) + 5.0 * (failing(99.0) - failing(98.0));
    assert!(outcome.future[4].predicted > straight_on);
}

#[test]
fn slow_creep_under_noise_is_carried_through_a_long_horizon() {
    let creep = |day: f64| 0.02 * day;
    assert!(worst_error(&auto(&curve(700, DAY, 1.0, creep), 200), DAY, creep) < 1.2);
}

#[test]
fn the_weights_sum_to_one_and_the_search_is_shown() {
    let outcome = auto(&daily(walk(noise(120, 1.0, 1))), 5);
    assert!((outcome.weights.iter().map(|(_, weight)| weight).sum::<f64>() - 1.0).abs() < 1e-12);
    assert!(outcome.weights.is_sorted_by(|a, b| a.1 >= b.1));
    assert_eq!(outcome.tuning.unwrap().parameters.len(), 2);
}

#[test]
fn the_band_holds_about_95_percent_of_unseen_readings() {
    let (mut held, mut all) = (0, 0);
    for seed in 0..12 {
        let bell = noise(450, 1.0, seed).chunks(3).map(|three| three.iter().sum()).collect();
        let outcome = run_alone(&daily(walk(bell)), &Study { test: Some(90), ..study(&Method::Auto, 6) }).unwrap();
        (held, all) = (held + outcome.scores.unwrap().band_held.unwrap(), all + outcome.test.len());
    }
    assert!((0.90..0.98).contains(&(held as f64 / all as f64)), "{held} of {all}");
}

#[test]
fn the_band_follows_the_latest_roughness() {
    let with_storm = |storm: std::ops::Range<usize>| {
        let mut steps = noise(200, 1.0, 2);
        steps[storm].iter_mut().for_each(|step| *step *= 10.0);
        width(&auto(&daily(walk(steps)), 5).future[0])
    };
    let calm = with_storm(0..0);
    assert!(with_storm(5..35) < 1.5 * calm && with_storm(190..200) > 3.0 * calm);
}

#[test]
fn a_jump_after_a_still_record_gets_a_band_of_its_own_size() {
    let mut values = vec![5.0; 60];
    values[59] = 15.0;
    assert!((1.0..100.0).contains(&width(&auto(&daily(values), 3).future[0])));
}

/// A head that follows an unpredictable level, which the file gives `planned` days further.
fn driven(planned: usize) -> Record {
    let level = walk(noise(210, 1.0, 7));
    let mut record = daily(level[..200].iter().zip(noise(200, 0.05, 8)).map(|(level, e)| 0.5 * level + e).collect());
    let level = daily(level[..200 + planned].to_vec()).series.remove(0);
    record.series.push(Series { name: "level".into(), role: Role::Level, ..level });
    record
}

#[test]
fn planned_values_are_used_and_the_score_knows_only_what_the_forecast_does() {
    let (planned, unplanned) = (auto(&driven(10), 10), auto(&driven(0), 10));
    let level = &driven(10).series[1];
    assert!(planned.future.iter().all(|p| (p.predicted - 0.5 * level.value_at(p.time).unwrap()).abs() < 0.3));
    assert_eq!(planned.assumptions, [Assumption::DriverAsGiven { driver: "level".into(), until: 209.0 * DAY }]);
    assert_eq!(unplanned.assumptions, [Assumption::DriverAsUsual("level".into())]);
    assert!(unplanned.scores.unwrap().test.mae > 4.0 * planned.scores.unwrap().test.mae);
    assert_eq!(auto(&driven(4), 10).assumptions.len(), 2);
}

#[test]
fn a_driver_beyond_what_was_known_at_an_origin_changes_nothing_about_its_forecast() {
    for planned in [0, 4] {
        let mut changed = driven(planned);
        changed.series[1].values[160 + planned..].iter_mut().for_each(|value| *value = 40.0 - 9.0 * *value);
        let (before, after) = (auto(&driven(planned), 10), auto(&changed, 10));
        assert_eq!((before.test[9].origin, &before.test[..10]), (159.0 * DAY, &after.test[..10]));
        assert_ne!(before.test[10], after.test[10]);
    }
}

#[test]
fn a_plan_outside_the_fitted_range_is_pointed_out_and_widens_the_band() {
    let mut extreme = driven(10);
    extreme.series[1].values[205..].iter_mut().for_each(|value| *value += 60.0);
    let (usual, extreme) = (auto(&driven(10), 10), auto(&extreme, 10));
    assert!(extreme.checks.iter().any(|check| matches!(check, Check::DriverRange { outside: 5.., of: 10, .. })));
    assert!(width(&extreme.future[9]) > 3.0 * width(&usual.future[9]));
}

#[test]
fn no_driver_is_filled_in_silence() {
    let without = |lost: fn(usize) -> bool| {
        let mut record = driven(0);
        let kept = record.series[1].readings().enumerate().filter(|(i, _)| !lost(*i)).map(|(_, reading)| reading);
        record.series[1] = record.series[1].with_readings(kept);
        auto(&record, 5)
    };
    let (driver, bridged, long_gaps) = ("level".to_string(), vec![19.0 * DAY], vec![49.0 * DAY]);
    let mended = forecast::Check::DriverMended { driver: driver.clone(), bridged, long_gaps, gross_errors: 0 };
    assert!(without(|day| day == 20 || (50..80).contains(&day)).checks.contains(&Check::Forecast(mended)));

    let stale = without(|day| day > 150);
    assert!(stale.checks.contains(&Check::Forecast(forecast::Check::DriverUnknown(driver))));
    assert_eq!(stale.assumptions, [Assumption::OwnPastOnly]);
}

#[test]
fn a_frozen_model_is_less_sure_without_its_drivers_and_a_damaged_one_is_noticed() {
    let record = driven(0);
    let Frozen::Forecast(model) = auto(&record, 5).model else { panic!("not a forecaster") };
    assert!(model.is_whole());
    let next = |drivers: &[&Series]| model.predict(&record.series[0], drivers, &[200.0 * DAY])[0];
    assert!(next(&[]).predicted.is_finite() && width(&next(&[])) > width(&next(&[&record.series[1]])));
    let damaged = serde_json::to_string(&model).unwrap().replace("\"coefficients\":[", "\"coefficients\":[1,");
    assert!(!serde_json::from_str::<Forecaster>(&damaged).unwrap().is_whole());
}

#[test]
fn odd_records_give_a_finite_forecast_with_a_band() {
    let bursts = (0..60).map(|i| f64::from(i / 3) * DAY + f64::from(i % 3)).collect();
    let doubling = (0..40).map(|i| libm::pow(1.5, i.into())).collect();
    let monthly_then_seconds = (0..80).map(|i| f64::from(i.min(60)) * 30.0 * DAY + f64::from(i)).collect();
    let seconds_then_monthly = (0..80).map(|i| f64::from(i.max(60)) * 30.0 * DAY + f64::from(i)).collect();
    let schedules: [Vec<f64>; 4] = [bursts, doubling, monthly_then_seconds, seconds_then_monthly];
    for times in schedules {
        for values in [walk(noise(times.len(), 1.0, 4)), vec![0.0; times.len()]] {
            let outcome = auto(&record(times.clone(), values), 5);
            assert!(outcome.future.iter().all(|p| p.predicted.abs() < 1e3 && p.band.is_some()), "{:?}", outcome.future);
            assert_eq!(serde_json::from_str::<Outcome>(&serde_json::to_string(&outcome).unwrap()).unwrap(), outcome);
        }
    }
}
