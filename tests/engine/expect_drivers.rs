//! Drivers as functions of elapsed time.

use plumbline::prepare::driver::{Driver, Gap};
use plumbline::record::{Clock, Role, Series};

fn driver(role: Role, days: &[f64], value: impl Fn(f64) -> f64) -> Driver {
    let values = days.iter().map(|&day| value(day)).collect();
    Driver::new(Clock::Days, &Series { role, ..Series::new("driver", days.to_vec(), values) }, false)
}

fn days(count: u32) -> Vec<f64> {
    (0..count).map(f64::from).collect()
}

#[test]
fn levels_interpolate_by_elapsed_time_and_end_with_the_record() {
    let level = driver(Role::Level, &[0.0, 1.0, 2.0, 5.0, 6.0, 7.0], |day| 2.0 * day);
    assert_eq!([-0.5, 3.0, 7.0, 7.5].map(|day| level.at(day, 1.0)), [None, Some(6.0), Some(14.0), None]);
    assert_eq!(level.gaps(), [Gap { from: 2.0, to: 5.0, bridged: true }]);
}

#[test]
fn rain_keeps_its_total_over_any_window() {
    let amount = |day: f64| day * day % 11.0;
    let rain = driver(Role::Rain, &days(29), amount);
    let total: f64 = days(29)[1..].iter().map(|&day| amount(day)).sum();
    for window in [0.25, 1.0, 3.5, 7.0] {
        let resampled: f64 = (1..=(28.0 / window) as u32).filter_map(|k| rain.at(f64::from(k) * window, window)).sum();
        assert!((resampled - total).abs() < 1e-9, "{window}");
    }
}

#[test]
fn a_memory_lags_a_steady_rise_by_its_length_however_the_readings_are_spaced() {
    let uneven: Vec<f64> = days(400).into_iter().filter(|day| day % 7.0 < 2.0 || day % 3.0 == 0.0).collect();
    for times in [days(400), uneven] {
        let remembered = driver(Role::Level, &times, |day| day).memory(10.0, &[300.0, 350.5]);
        assert!((remembered[0] - 290.0).abs() < 1e-6 && (remembered[1] - 340.5).abs() < 1e-6, "{remembered:?}");
    }
}

#[test]
fn a_slower_schedule_is_not_a_gap() {
    let times: Vec<f64> = days(50).into_iter().chain((2..20).map(|month| 30.0 * f64::from(month))).collect();
    assert_eq!(driver(Role::Level, &times, |day| day).gaps(), []);
}

#[test]
fn a_flood_like_earlier_ones_is_kept_and_an_unheard_of_spike_is_not() {
    let stage = |day: f64| match day as u32 {
        20 | 21 | 50 => 3.0,
        80 => 30.0,
        _ => 1.0 + 0.01 * libm::sin(day),
    };
    assert_eq!(driver(Role::Level, &days(100), stage).gross_errors(), [80.0]);
}

#[test]
fn later_values_do_not_decide_whether_a_spike_is_an_error() {
    let stage = |later: f64| {
        let value = |day: f64| if day == 40.0 { 9.0 } else { libm::sin(day) * if day > 41.0 { later } else { 0.1 } };
        driver(Role::Level, &days(200), value).gross_errors().to_vec()
    };
    assert_eq!([stage(0.1), stage(20.0)], [[40.0]; 2]);
}
