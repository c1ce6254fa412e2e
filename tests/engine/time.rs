//! Clocks and the usual interval.

use plumbline::record::{Clock, DAY, Step};

fn times(dates: &[&str]) -> Vec<f64> {
    dates.iter().map(|date| Clock::Calendar.parse(date).unwrap()).collect()
}

fn next(dates: &[&str], steps: i64) -> String {
    let times = times(dates);
    Clock::Calendar.label(Step::usual(Clock::Calendar, &times).advance(times[times.len() - 1], steps))
}

#[test]
fn monthly_readings_step_by_calendar_month() {
    assert_eq!(next(&["2020-10-01", "2020-11-01", "2020-12-01", "2021-01-01"], 14), "2022-03-01");
    assert_eq!(next(&["2020-11-30", "2020-12-31", "2021-01-31", "2021-02-28"], 1), "2021-03-31");
    assert_eq!(next(&["2017-06-15", "2018-06-15", "2019-06-15"], 1), "2020-06-15");
}

#[test]
fn readings_every_thirty_days_are_not_monthly() {
    assert_eq!(next(&["2021-01-01", "2021-01-31", "2021-03-02", "2021-04-01"], 2), "2021-05-31");
}

#[test]
fn the_usual_interval_is_the_latest_schedule() {
    let weekly_then_daily: Vec<f64> =
        (0..100).map(|week| 7 * week).chain(700..730).map(|day| f64::from(day) * DAY).collect();
    assert_eq!(Step::usual(Clock::Calendar, &weekly_then_daily), Step::Fixed(DAY));
}

#[test]
fn counting_steps_undoes_advancing() {
    let (step, start) = (Step::Months { count: 1, at_end: false }, times(&["2021-01-20"])[0]);
    for steps in -30..30 {
        assert_eq!(step.between(start, step.advance(start, steps)), steps as f64);
    }
}

#[test]
fn times_are_written_as_iso_with_no_zone_or_as_plain_numbers() {
    let time = times(&["2024-03-14 09:50"])[0];
    assert_eq!([Clock::Calendar.iso(time), Clock::Calendar.label(time)], ["2024-03-14T09:50:00", "2024-03-14 09:50"]);
    assert_eq!(Clock::Periods.iso(12.0), "12");
}
