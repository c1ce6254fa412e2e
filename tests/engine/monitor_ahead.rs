//! Looking ahead: limits that a forecast would cross, plans for the drivers, and rehearsed faults.

use plumbline::record::{Clock, Record, Role, Series};
use plumbline::study::monitor::rehearsal::{Fault, rehearse};
use plumbline::study::monitor::{Bound, Grade, Limits, PlanError, Unplanned, what_if};
use plumbline::study::samples::Sample;
use plumbline::study::{Band, Prediction, Question, Study, run_alone};
use plumbline::words::Language;

use crate::monitor_site::*;

fn plan(name: &str, points: &[(f64, f64)]) -> Record {
    let series = Series::new(name, vec![], vec![]).with_readings(points.iter().copied());
    Record { clock: Clock::Calendar, series: vec![series] }
}

#[test]
fn the_band_reaches_a_limit_before_the_forecast_does() {
    let at = |time: f64| Prediction { time, predicted: -time, band: Some(Band::around(-time, 2.5)) };
    let outlook: Vec<Prediction> = (1..=10).map(f64::from).map(at).collect();
    let mut limits = Limits::default();
    limits.set(Grade::Warning, Bound::Lower, Some(-6.0));
    limits.set(Grade::Alarm, Bound::Lower, Some(-12.0));
    limits.set(Grade::Alarm, Bound::Upper, Some(5.0));
    limits.set(Grade::Warning, Bound::Rate, Some(0.5));
    let found: Vec<_> =
        limits.crossings(Clock::Days, None, &outlook).iter().map(|at| (at.by_forecast, at.by_band)).collect();
    assert_eq!(found, [(None, Some(10.0)), (Some(6.0), Some(4.0)), (Some(2.0), None)]);
}

#[test]
fn a_limit_is_reached_on_the_day_that_the_line_crosses_it_however_far_apart_the_predictions() {
    let outlook = [14.0, 28.0].map(|time| Prediction { time, predicted: time, band: Some(Band::around(time, 7.0)) });
    let mut limits = Limits::default();
    limits.set(Grade::Alarm, Bound::Upper, Some(15.5));
    let crossing = limits.crossings(Clock::Days, Some((0.0, 0.0)), &outlook)[0];
    assert_eq!((crossing.by_forecast, crossing.by_band), (Some(16.0), Some(11.0)));
}

#[test]
fn a_warning_beyond_its_alarm_is_pointed_out() {
    let mut limits = Limits::default();
    limits.set(Grade::Alarm, Bound::Lower, Some(-10.0));
    for (warning, is_late) in [(-8.0, false), (-12.0, true)] {
        limits.set(Grade::Warning, Bound::Lower, Some(warning));
        assert_eq!(limits.doubt(Language::English).is_some(), is_late);
    }
}

#[test]
fn an_expect_sensor_looks_ahead_as_far_as_its_drivers_are_known() {
    let mut project = fitted();
    assert!(judgement(&project, 0).outlook.is_empty());
    project.work.monitor.update(&mut project.record, &site(FITTED..FITTED + 9).select(["Level"])).unwrap();
    assert_eq!(judgement(&project, 0).outlook.last().unwrap().time, day(FITTED + 8));
}

#[test]
fn a_drawdown_given_by_its_end_alone_is_followed_day_by_day() {
    let project = fitted();
    let (outcome, start) = (project.fits[0].as_ref().unwrap(), project.record.series[2].values[FITTED - 1]);
    let response = what_if(&project.record, outcome, &plan("Level", &[(day(FITTED + 59), 94.0)])).unwrap();
    assert_eq!(response.predictions.len(), 60);
    for (k, prediction) in response.predictions.iter().enumerate() {
        let level = start + (94.0 - start) * (k + 1) as f64 / 60.0;
        assert!(prediction.band.unwrap().holds(0.6 * level), "{prediction:?}");
    }
    assert!(response.outside.is_empty() && response.unplanned.is_empty());

    let beyond = what_if(&project.record, outcome, &plan("Level", &[(day(FITTED + 59), 80.0)])).unwrap();
    let width = |prediction: &Prediction| prediction.band.map(|band| band.upper - band.lower);
    assert_eq!(beyond.outside, ["Level"]);
    assert!(width(&beyond.predictions[59]) > width(&response.predictions[59]));
}

#[test]
fn a_wet_month_keeps_its_total_and_the_other_drivers_are_accounted_for() {
    let record = Sample::TailingsDam.record();
    let study = Study { method: method(Question::Expect, "hst"), ..Sample::TailingsDam.study() };
    let end = record.series[0].times.last().unwrap() + day(30) - day(0);
    let response = what_if(&record, &run_alone(&record, &study).unwrap(), &plan("Rainfall", &[(end, 300.0)])).unwrap();
    let rain = response.drivers.iter().find(|driver| driver.role == Role::Rain).unwrap();
    let (recorded, planned) = rain.values[1..].split_at(14);
    assert!(record.find("Rainfall").unwrap().values.ends_with(recorded), "rain that has fallen stays");
    assert!((planned.iter().sum::<f64>() - 300.0).abs() < 1e-9);
    assert_eq!(response.unplanned, ["Pond level", "Dry beach length"].map(|name| Unplanned::Held(name.into())));
}

#[test]
fn a_plan_that_cannot_be_followed_is_refused() {
    let project = fitted();
    let refusal = |plan: Record| what_if(&project.record, project.fits[0].as_ref().unwrap(), &plan).unwrap_err();
    assert!(matches!(refusal(plan("Levle", &[(day(500), 1.0)])), PlanError::NotADriver { .. }));
    assert!(matches!(refusal(plan("Level", &[(day(5), 1.0)])), PlanError::NothingAhead { .. }));
    assert!(matches!(refusal(plan("Level", &[(day(900_000), 1.0)])), PlanError::TooLong { .. }));
    assert!(matches!(refusal(plan("Level", &[(day(500), 1e300)])), PlanError::TooLarge { .. }));
}

#[test]
fn on_the_sample_dam_alarms_are_rare_and_a_step_of_four_deviations_is_caught_within_three_readings() {
    let record = Sample::ConcreteDam.record();
    let mut study = Sample::ConcreteDam.study();
    study.cleaning.until = Some(record.series[0].times[300]);
    let project = project_of(record, [study]);
    let (sensor, outcome) = (&project.work.monitor.sensors[0], project.fits[0].as_ref().unwrap());
    let rehearsal = rehearse(&project.record, sensor, outcome, &[Fault::Step(4.0), Fault::Step(0.0)]);
    let soon = |fault: usize| rehearsal.delays[fault].iter().flatten().filter(|&&delay| delay <= 3).count();
    assert!(100 * rehearsal.alarms < rehearsal.judged, "{rehearsal:?}");
    assert!(10 * soon(0) >= 9 * rehearsal.delays[0].len() && 10 * soon(1) < soon(0), "{rehearsal:?}");
}
