//! What cleaning finds, what it sets aside, and what it must never touch.

use plumbline::prepare::clean::{Cleaning, FindingKind};
use plumbline::random::stream;
use plumbline::record::{Role, Series};
use rand::RngExt;

/// 120 readings, one a period, that creep by 0.5 with noise of 0.3, plus `event`.
fn creeping(seed: u64, event: impl Fn(f64) -> f64) -> Series {
    let mut random = stream(seed, 0);
    let times: Vec<f64> = (0..120).map(f64::from).collect();
    let values = times.iter().map(|&time| 0.5 * time + random.random_range(-0.5..0.5) + event(time)).collect();
    Series::new("P1", times, values)
}

fn at(when: f64, size: f64) -> impl Fn(f64) -> f64 {
    move |time| if time == when { size } else { 0.0 }
}

fn from(when: f64, size: f64) -> impl Fn(f64) -> f64 {
    move |time| if time >= when { size } else { 0.0 }
}

fn found(cleaning: &Cleaning, series: &Series) -> Vec<(f64, FindingKind, bool)> {
    cleaning.findings(series).iter().map(|finding| (finding.time, finding.kind, finding.set_aside)).collect()
}

fn kept(cleaning: &Cleaning, series: &Series) -> Series {
    cleaning.without_gross_errors(&cleaning.edited(series))
}

#[test]
fn ordinary_readings_raise_nothing() {
    for seed in 0..200 {
        assert_eq!(found(&Cleaning::default(), &creeping(seed, |_| 0.0)), [], "seed {seed}");
    }
    for count in 0..5 {
        assert_eq!(found(&Cleaning::default(), &creeping(0, |_| 0.0).until(f64::from(count) - 1.0)), []);
    }
}

#[test]
fn an_isolated_gross_error_is_set_aside_at_any_scale_and_can_be_restored() {
    for (scale, offset) in [(1.0, 0.0), (1e-6, 1886.0)] {
        let mut series = creeping(1, at(50.0, -20.0));
        series.values.iter_mut().for_each(|value| *value = *value * scale + offset);
        let mut cleaning = Cleaning::default();
        assert_eq!(found(&cleaning, &series), [(50.0, FindingKind::GrossError, true)]);
        assert!(!kept(&cleaning, &series).times.contains(&50.0));
        cleaning.keep(&series, 50.0, true);
        assert_eq!(
            (found(&cleaning, &series), kept(&cleaning, &series).len()),
            (vec![(50.0, FindingKind::GrossError, false)], 120)
        );
        cleaning.keep(&series, 50.0, false);
        assert_eq!(cleaning, Cleaning::default());
    }
}

#[test]
fn a_step_that_does_not_come_back_and_the_newest_reading_are_never_cleaned_away() {
    for seed in 0..50 {
        let failing = |time: f64| 2000.0 / (120.2 - time);
        for series in [creeping(seed, from(60.0, 70.0)), creeping(seed, at(119.0, 500.0)), creeping(seed, failing)] {
            assert_eq!(kept(&Cleaning::default(), &series), series, "seed {seed}");
        }
    }
    let [(60.0, FindingKind::Jump { size }, false)] = found(&Cleaning::default(), &creeping(0, from(60.0, 70.0)))[..]
    else {
        panic!("no jump")
    };
    assert!((size - 70.5).abs() < 1.0);
}

#[test]
fn a_crest_in_a_lively_stretch_or_in_flow_is_marked_and_kept() {
    let flood = |time: f64| if (45.0..=55.0).contains(&time) { 2.5 * (time % 2.0) + at(50.0, 15.0)(time) } else { 0.0 };
    let seepage = Series { role: Role::Flow, ..creeping(2, at(50.0, 40.0)) };
    let river = Series { role: Role::Level, ..creeping(2, at(50.0, 25.0)) };
    for series in [creeping(2, flood), seepage, river] {
        assert_eq!(found(&Cleaning::default(), &series), [(50.0, FindingKind::Peak, false)]);
        assert_eq!(kept(&Cleaning::default(), &series), series);
    }
}

#[test]
fn a_coarse_instruments_flicker_is_neither_an_error_nor_stuck() {
    let tick = |index: u32| f64::from(index / 30 + u32::from(index % 47 == 20)) * 0.1;
    let series = Series::new("P1", (0..300).map(f64::from).collect(), (0..300).map(tick).collect());
    assert_eq!(found(&Cleaning::default(), &series), []);
}

#[test]
fn a_stuck_stretch_and_a_gap_are_marked_but_a_new_schedule_is_not() {
    let mut series = creeping(3, |time| -0.5 * time);
    series.values[30..45].fill(0.1);
    series.times[70..].iter_mut().for_each(|time| *time += 40.0);
    series.times[100..].iter_mut().for_each(|time| *time = 139.0 + (*time - 139.0) * 7.0);
    let expected = [
        (30.0, FindingKind::Stuck { until: 44.0, readings: 15 }, false),
        (69.0, FindingKind::Gap { until: 110.0 }, false),
    ];
    assert_eq!(found(&Cleaning::default(), &series), expected);
}

#[test]
fn dry_weather_and_showers_are_not_findings() {
    let shower = |day: u32| if day % 13 == 5 { f64::from(10 + day % 20) } else { 0.0 };
    let rain = Series {
        role: Role::Rain,
        ..Series::new("rain", (0..400).map(f64::from).collect(), (0..400).map(shower).collect())
    };
    assert_eq!(found(&Cleaning::default(), &rain), []);
}

#[test]
fn a_datum_reset_joins_the_two_parts_and_leaves_the_latest_readings_as_they_are() {
    let series = creeping(4, from(60.0, -100.0));
    let mut cleaning = Cleaning::default();
    cleaning.reset_datum(60.0, true);
    let joined = cleaning.edited(&series);
    assert_eq!(joined.values[60..], series.values[60..]);
    assert!((joined.values[60] - joined.values[59] - 0.5).abs() < 0.7);
    assert_eq!(found(&cleaning, &series), [(60.0, FindingKind::DatumReset, false)]);
    cleaning.reset_datum(60.0, false);
    assert_eq!(cleaning.edited(&series), series);
}

#[test]
fn the_user_can_set_readings_aside_and_choose_the_period() {
    let series = creeping(5, at(10.0, 50.0));
    let mut cleaning = Cleaning { from: Some(20.0), until: Some(24.0), ..Cleaning::default() };
    cleaning.keep(&series, 22.0, false);
    assert_eq!(kept(&cleaning, &series).times, [20.0, 21.0, 23.0, 24.0]);
    assert_eq!(found(&cleaning, &series), [(22.0, FindingKind::SetAsideByUser, true)]);
}
