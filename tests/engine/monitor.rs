//! The weekly check: states, and what a new file does.

use plumbline::files::project::Project;
use plumbline::record::{Clock, Record, Role, Series};
use plumbline::study::monitor::{
    Blind, Bound, Grade, Monitor, Reason, Revision, Sensor, Signal, State, Update, UpdateError,
};
use plumbline::study::samples::Sample;
use plumbline::study::{Question, Study};
use plumbline::words::Language;

use crate::monitor_site::*;

/// The days after the fit, with these amounts added to P1.
fn week(from: usize, added: &[f64]) -> Record {
    let mut file = site(FITTED + from..FITTED + from + added.len());
    series(&mut file, "P1").values.iter_mut().zip(added).for_each(|(value, added)| *value += added);
    file
}

fn add(project: &mut Project, file: &Record) -> Update {
    project.work.monitor.update(&mut project.record, file).unwrap()
}

fn after(file: &Record) -> Project {
    let mut project = fitted();
    add(&mut project, file);
    project
}

/// A week in which P1 lies exactly this many half-widths from its prediction.
fn at_excesses(excesses: &[f64]) -> Project {
    let mut file = week(0, &vec![0.0; excesses.len()]);
    let judged = judgement(&after(&file), 0).readings;
    for ((value, judged), excess) in series(&mut file, "P1").values.iter_mut().zip(&judged[1..]).zip(excesses) {
        let expected = judged.expected.as_ref().unwrap();
        *value = expected.predicted + excess * (expected.band.upper - expected.predicted);
    }
    after(&file)
}

fn signal(project: &Project) -> Option<Signal> {
    if let Reason::Model { signal, .. } = standing(project, 0).reasons[0] { Some(signal) } else { None }
}

#[test]
fn an_ordinary_week_is_within_limits_and_refits_nothing() {
    let project = after(&week(0, &[0.0; 7]));
    assert_eq!(standing(&project, 0).reasons, [Reason::Within { count: 7 }]);
    assert_eq!(project.fits, fitted().fits);
}

#[test]
fn a_sensor_is_not_within_limits_before_anything_was_judged() {
    assert_eq!(standing(&fitted(), 0).state(), State::Waiting);
}

#[test]
fn one_reading_outside_the_band_is_a_watch_on_either_side() {
    for side in [1.0, -1.0] {
        assert_eq!(standing(&at_excesses(&[0.0, 1.2 * side, 0.0]), 0).state(), State::Watch);
    }
}

#[test]
fn several_in_a_row_on_one_side_are_an_alarm_and_on_alternate_sides_are_not() {
    assert_eq!(signal(&at_excesses(&[0.0, -1.6, -1.6, -1.6])), Some(Signal::Run { count: 3 }));
    assert_eq!(signal(&at_excesses(&[0.0, 1.6, -1.6, 1.6])), Some(Signal::Outside));
}

#[test]
fn a_slow_drift_is_an_alarm_before_any_reading_is_far_out() {
    let creep: Vec<f64> = (0..60).map(|i| 1.3 * f64::from(i) / 60.0).collect();
    assert!(matches!(signal(&at_excesses(&creep)), Some(Signal::Drift { .. } | Signal::Run { .. })));
}

#[test]
fn an_alarm_outlasts_ordinary_readings_and_files_until_it_is_acknowledged() {
    let mut project = after(&week(0, &[0.0, 0.0, 30.0 * NOISE, 0.0, 0.0, 0.0, 0.0]));
    assert_eq!(signal(&project), Some(Signal::Far), "a spike that cleaning would remove is judged as it stands");
    add(&mut project, &week(7, &[0.0; 7]));
    assert_eq!(standing(&project, 0).state(), State::Alarm);
    project.work.monitor.sensors[0].acknowledge(&project.record);
    let acknowledged = Reason::Acknowledged { count: 1, time: day(FITTED + 2) };
    assert_eq!(standing(&project, 0).reasons, [Reason::Within { count: 7 }, acknowledged]);
}

#[test]
fn a_reading_at_an_alarm_limit_is_marked_as_an_alarm_and_stands_through_a_refit() {
    let mut project = at_excesses(&[0.0, 1.5, -0.9, -0.9]);
    let value = project.record.series[0].values[FITTED + 1];
    let sensor = &mut project.work.monitor.sensors[0];
    sensor.limits.set(Grade::Alarm, Bound::Upper, Some(value));
    let refitted = Sensor::new(&project.record, sensor.study.clone()).in_place_of(sensor);
    let raised = standing(&project, 0).raised[2];
    assert_eq!((raised.signal, raised.state()), (Some(Signal::Outside), Some(State::Alarm)));
    project.work.monitor.sensors[0] = refitted;
    assert!(matches!(standing(&project, 0).reasons[0], Reason::Limit { time, .. } if time == day(FITTED + 1)));
}

#[test]
fn an_old_alarm_does_not_hide_this_weeks_watch() {
    let project = at_excesses(&[3.0, 0.0, 0.0, 1.2]);
    let states: Vec<State> = standing(&project, 0).reasons.iter().map(Reason::state).collect();
    assert_eq!(states, [State::Alarm, State::Watch]);
}

#[test]
fn a_sensor_whose_newest_cell_could_not_be_read_is_not_judged_until_it_reads_again() {
    let mut file = week(0, &[0.0; 3]);
    let read = crate::read::table("date,P1\n2021-03-01,1.5\n2021-03-02,1.6\n2021-03-03,1.7\n2021-03-04,>30\n");
    assert_eq!(read.record.series[0].unread, Clock::Calendar.parse("2021-03-04"));
    series(&mut file, "P1").unread = Some(day(FITTED + 3));
    let mut project = after(&file);
    assert_eq!(standing(&project, 0).state(), State::NotJudged);
    add(&mut project, &week(4, &[0.0; 3]));
    assert_eq!(standing(&project, 0).state(), State::WithinLimits);
}

#[test]
fn limits_from_before_a_new_datum_must_be_confirmed() {
    let mut project = after(&week(0, &[0.0; 7]));
    let sensor = &mut project.work.monitor.sensors[0];
    sensor.limits.set(Grade::Alarm, Bound::Upper, Some(99.0));
    let mut study = sensor.study.clone();
    study.cleaning.resets.push(day(FITTED + 2));
    *sensor = Sensor::new(&project.record, study).in_place_of(sensor);
    assert_eq!(standing(&project, 0).reasons, [Reason::DatumMoved]);
    project.work.monitor.sensors[0].acknowledge(&project.record);
    assert_eq!(standing(&project, 0).state(), State::Waiting);
}

#[test]
fn a_file_with_a_sensor_read_in_the_future_is_refused_and_a_planned_driver_is_not() {
    let (monitor, file) = (fitted().work.monitor, site(FITTED..FITTED + 7));
    assert!(matches!(monitor.check_dates(&file, day(FITTED + 4)), Err(UpdateError::Ahead { .. })));
    assert_eq!(monitor.check_dates(&file, day(FITTED + 5)), Ok(()));
    assert_eq!(monitor.check_dates(&file.select(["Level"]), day(FITTED)), Ok(()));
}

#[test]
fn acknowledging_does_not_clear_an_alarm_that_lasts() {
    let mut project = after(&week(0, &[1.0; 7]));
    project.work.monitor.sensors[0].acknowledge(&project.record);
    assert_eq!(standing(&project, 0).state(), State::Alarm);
}

#[test]
fn a_mistyped_later_date_does_not_let_a_lasting_alarm_be_acknowledged() {
    let mut project = after(&week(0, &[1.0; 7]));
    add(&mut project, &site(FITTED + 365..FITTED + 366));
    project.work.monitor.sensors[0].acknowledge(&project.record);
    assert_eq!(standing_on(&project, 0, day(FITTED + 7)).state(), State::Alarm);
}

#[test]
fn a_watch_lapses_with_the_next_file_but_not_with_the_same_one() {
    let mut project = at_excesses(&[0.0, 1.2, 0.0]);
    let again = project.record.clone();
    add(&mut project, &again);
    assert_eq!(standing(&project, 0).state(), State::Watch);
    add(&mut project, &week(3, &[0.0; 7]));
    assert_eq!(standing(&project, 0).state(), State::WithinLimits);
}

#[test]
fn a_sensor_is_stale_once_it_has_missed_two_readings() {
    let project = after(&week(0, &[0.0; 7]));
    assert_eq!(standing_on(&project, 0, day(FITTED + 8)).state(), State::WithinLimits);
    assert_eq!(standing_on(&project, 0, day(FITTED + 9)).state(), State::Stale);
}

#[test]
fn a_reading_dated_in_the_future_does_not_keep_a_sensor_fresh() {
    let project = after(&site(FITTED + 3000..FITTED + 3001));
    let reasons = standing_on(&project, 1, day(FITTED + 30)).reasons;
    assert!(reasons.iter().any(|reason| matches!(reason, Reason::Silent { .. })), "{reasons:?}");
}

#[test]
fn an_alarm_is_not_hidden_by_staleness_an_early_date_or_an_unusual_load() {
    let mut file = week(0, &[20.0; 7]);
    series(&mut file, "Level").values.fill(108.0);
    let project = after(&file);
    assert!(standing(&project, 0).reasons.iter().any(|reason| reason.state() == State::OutsideRange));
    for as_of in [day(0), day(FITTED + 7), day(FITTED + 500)] {
        assert_eq!(standing_on(&project, 0, as_of).state(), State::Alarm);
    }
}

#[test]
fn a_load_beyond_the_fitted_range_is_never_within_limits() {
    let mut file = week(0, &[0.0; 2]);
    series(&mut file, "Level").values.fill(108.0);
    series(&mut file, "P1").values.fill(0.6 * 108.0);
    assert_eq!(standing(&after(&file), 0).state(), State::OutsideRange);
}

#[test]
fn a_sensor_left_out_of_the_file_or_left_blank_is_stale_until_it_is_read_again() {
    let left_out = week(0, &[0.0]).select(["P1", "Level"]);
    let mut blank = week(0, &[0.0]);
    *series(&mut blank, "P2") = Series::new("P2", vec![], vec![]);
    for file in [left_out, blank] {
        let mut project = fitted();
        assert_eq!(add(&mut project, &file).missing, ["P2"]);
        assert_eq!(standing(&project, 1).reasons, [Reason::Missing]);
        add(&mut project, &week(0, &[0.0]).select(["P2"]));
        assert_eq!([0, 1].map(|index| standing(&project, index).state()), [State::WithinLimits; 2]);
    }
}

#[test]
fn readings_without_their_driver_are_not_judged_until_it_comes() {
    let file = week(0, &[0.0, 1.0, 0.0]);
    let mut project = after(&file.select(["P1", "P2"]));
    assert_eq!(standing(&project, 0).reasons, [Reason::Unjudged { why: Blind::Driver("Level".into()), count: 3 }]);
    assert!(standing(&project, 0).state().needs_action());
    add(&mut project, &file.select(["Level"]));
    assert_eq!([0, 1].map(|index| standing(&project, index).state()), [State::Alarm, State::WithinLimits]);
}

#[test]
fn a_reading_that_was_never_judged_is_not_forgotten_with_the_next_file() {
    let mut project = after(&week(0, &[0.0; 60]).select(["P1", "P2"]));
    add(&mut project, &week(60, &[0.0; 7]));
    assert_eq!(standing(&project, 0).state(), State::NotJudged);
}

#[test]
fn a_sensor_without_a_model_or_a_band_is_not_judged_but_its_limits_still_hold() {
    for days in [5, 15] {
        let mut project = project_of(site(0..days), [Study::default().applied_to("P1")]);
        add(&mut project, &site(days..days + 1));
        assert_eq!(standing(&project, 0).state(), State::NotJudged);
        project.work.monitor.sensors[0].limits.set(Grade::Alarm, Bound::Upper, Some(0.0));
        assert_eq!(standing(&project, 0).state(), State::Alarm);
    }
}

#[test]
fn the_users_limits_hold_on_value_and_on_rate_of_either_sign() {
    let state = |grade, bound, value| {
        let mut project = after(&week(0, &[0.0; 14]));
        project.work.monitor.sensors[0].limits.set(grade, bound, Some(value));
        standing(&project, 0).state()
    };
    assert_eq!(state(Grade::Warning, Bound::Upper, 50.0), State::Watch);
    assert_eq!(state(Grade::Alarm, Bound::Lower, 70.0), State::Alarm);
    assert_eq!(state(Grade::Alarm, Bound::Upper, 70.0), State::WithinLimits);
    assert_eq!(state(Grade::Alarm, Bound::Rate, 5.0), State::WithinLimits);
    let limit = plumbline::study::monitor::Limit { grade: Grade::Alarm, bound: Bound::Rate, value: 0.2 };
    assert!([0.3, -0.3].iter().all(|rate| limit.is_reached(Clock::Calendar, 0.0, Some(rate / 86_400.0))));
    assert_eq!(state(Grade::Alarm, Bound::Rate, -0.05), State::Alarm);
}

#[test]
fn a_forecast_model_judges_each_reading_from_those_before_it() {
    let study = Study { method: method(Question::Forecast, "gm11"), ..Study::default() }.applied_to("P1");
    let judged = |added: &[f64]| {
        let mut project = project_of(site(0..FITTED), [study.clone()]);
        add(&mut project, &week(0, added));
        (judgement(&project, 0).readings, standing(&project, 0).state())
    };
    let ((plain, _), (stepped, state)) = (judged(&[0.0; 4]), judged(&[0.0, 0.0, 9.0, 9.0]));
    assert_eq!(plain[3].expected, stepped[3].expected);
    assert_ne!(plain[4].expected, stepped[4].expected);
    assert_eq!(state, State::Alarm);
}

#[test]
fn a_frozen_expect_band_does_not_widen_with_time() {
    let judged = judgement(&after(&week(0, &[0.0; 900])), 0).readings;
    let inside = judged.iter().filter_map(|judged| judged.expected.as_ref().ok()).filter(|at| at.outside.is_empty());
    let widths: Vec<f64> = inside.map(|at| at.band.upper - at.band.lower).collect();
    let (early, late) = (plumbline::stats::median(&widths[..300]), plumbline::stats::median(&widths[500..]));
    assert!((late / early - 1.0).abs() < 0.05, "{early} then {late}");
}

#[test]
fn a_load_that_went_unrecorded_widens_the_band_while_the_sensor_remembers_it() {
    let mut record = Sample::TailingsDam.record();
    let mut study = Sample::TailingsDam.study().applied_to(&record.series[1].name);
    study.cleaning.until = Some(record.series[1].times[300]);
    let whole = project_of(record.clone(), [study]);
    let gap = record.series[1].times[320]..record.series[1].times[380];
    for series in record.series.iter_mut().filter(|series| series.role != Role::Rain) {
        *series = series.with_readings(series.readings().filter(|(time, _)| !gap.contains(time)));
    }
    let judged = judgement(&Project { record, ..whole }, 0).readings;
    let width = |index: usize| judged[index].expected.as_ref().map(|at| at.band.upper - at.band.lower).unwrap();
    assert_eq!(judged[20].time, gap.end);
    assert!(width(20) > 1.5 * width(19) && width(120) < width(20) / 1.5, "{:?}", [19, 20, 120].map(width));
}

#[test]
fn an_instrument_that_repeats_itself_is_a_watch() {
    let mut file = week(0, &[0.0; 9]);
    series(&mut file, "P1").values.fill(57.0);
    assert!(standing(&after(&file), 0).reasons.contains(&Reason::Stuck { count: 9 }));
}

#[test]
fn changed_old_readings_are_pointed_out_and_judged_again() {
    let mut project = after(&week(0, &[0.0; 7]));
    project.work.monitor.sensors[0].acknowledge(&project.record);
    let was = project.record.series[0].values[FITTED + 2];
    let update = add(&mut project, &week(0, &[0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 0.0, 0.0]));
    assert_eq!(update.revisions, [Revision { series: "P1".into(), time: day(FITTED + 2), was, now: was + 2.0 }]);
    assert_eq!((update.appended, update.filled), (3, 0));
    assert_eq!(project.work.monitor.revisions, update.revisions);
    assert!(update.sentences(Clock::Calendar, Language::English)[1].contains("changes 1 reading"));
    assert_eq!(standing(&project, 0).state(), State::Alarm);
}

#[test]
fn the_whole_history_and_the_new_rows_alone_give_the_same_record() {
    assert_eq!(after(&site(0..FITTED + 7)), after(&site(FITTED..FITTED + 7)));
}

#[test]
fn a_file_of_another_structure_clock_or_unit_is_refused_and_changes_nothing() {
    let mut other_unit = week(0, &[0.0]);
    series(&mut other_unit, "P2").unit = Some("kPa".into());
    let stranger = Record { clock: Clock::Calendar, series: vec![Series::new("X", vec![day(999)], vec![1.0])] };
    let mut project = fitted();
    let mut refusal = |file: &Record| project.work.monitor.update(&mut project.record, file).unwrap_err();
    assert!(matches!(refusal(&other_unit), UpdateError::UnitsDiffer { .. }));
    assert!(matches!(refusal(&stranger), UpdateError::NothingInCommon { .. }));
    assert_eq!(refusal(&Record { clock: Clock::Periods, ..week(0, &[0.0]) }), UpdateError::ClocksDiffer);
    assert_eq!(project, fitted());
}

#[test]
fn the_faulty_sensor_comes_first_even_when_all_are_stale() {
    let project = at_excesses(&[1.2]);
    for as_of in [day(FITTED), day(FITTED + 99)] {
        assert!(standing_on(&project, 0, as_of).worst_first(&standing_on(&project, 1, as_of)).is_lt());
    }
}

#[test]
fn a_file_whose_row_numbers_start_over_does_not_write_over_the_history() {
    let numbered = |values: &[f64]| Record {
        clock: Clock::Periods,
        series: vec![Series::new("P1", (1..=values.len()).map(|row| row as f64).collect(), values.into())],
    };
    let (mut record, mut monitor) = (numbered(&[1.0, 2.0, 3.0, 4.0]), Monitor::default());
    assert_eq!(monitor.update(&mut record, &numbered(&[5.0])), Err(UpdateError::StartsOver { series: "P1".into() }));
    assert_eq!(monitor.update(&mut record, &numbered(&[1.0, 2.5, 3.0, 4.0, 5.0])).unwrap().appended, 1);
}

#[test]
fn a_model_fitted_on_a_date_still_to_come_gives_no_good_state() {
    assert_eq!(standing_on(&fitted(), 0, day(FITTED - 30)).state(), State::NotJudged);
}

#[test]
fn a_new_spike_or_short_gap_in_a_driver_is_mentioned_and_changes_no_state() {
    let mut file = week(0, &[0.0; 7]);
    let level = series(&mut file, "Level");
    level.values[1] = 1000.0;
    *level = level.with_readings(level.readings().filter(|&(time, _)| time != day(FITTED + 4)));
    let reasons = standing(&after(&file), 0).reasons;
    let mended = Reason::Mended { driver: "Level".into(), count: 2, first: day(FITTED + 1) };
    assert_eq!(reasons, [Reason::Within { count: 7 }, mended]);
}
