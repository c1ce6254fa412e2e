//! Metrics, verdicts and what the readings themselves give away.

use plumbline::evaluate::diagnose::{acceleration, looks_interpolated};
use plumbline::evaluate::metrics::Metrics;
use plumbline::evaluate::noise::{Verdict, judge, student_975};
use plumbline::random::stream;
use plumbline::record::Series;
use rand::RngExt;
use rand_distr::StandardNormal;

/// `count` readings of `shape`, with normal noise.
fn noisy(count: u32, noise: f64, seed: u64, shape: impl Fn(f64) -> f64) -> Series {
    let mut random = stream(seed, 0);
    let times: Vec<f64> = (0..count).map(f64::from).collect();
    let values = times.iter().map(|&t| shape(t) + noise * random.sample::<f64, _>(StandardNormal)).collect();
    Series::new("sensor", times, values)
}

#[test]
fn metrics_match_a_worked_example() {
    let metrics = Metrics::of([(2.5, 2.0), (3.0, 4.0), (6.0, 6.0), (10.0, 8.0)]).unwrap();
    assert_eq!((metrics.mae, metrics.mse, metrics.least_error, metrics.greatest_error), (0.875, 1.3125, -1.0, 2.0));
    assert_eq!((metrics.mape, metrics.worst_percent, metrics.r_squared), (Some(18.75), Some(25.0), Some(0.7375)));
    assert!((metrics.r.unwrap() - 0.95448).abs() < 1e-4);
    assert_eq!(metrics.gain_over(&Metrics { mae: 3.5, ..metrics }), Some(75.0));
}

#[test]
fn percentage_error_is_undefined_with_a_reading_at_or_near_zero() {
    for small in [0.0, 7e-15, -0.003] {
        let metrics = Metrics::of([(0.2, small), (4.1, 4.0), (5.2, 5.0)]).unwrap();
        assert_eq!((metrics.mape, metrics.worst_percent, metrics.near_zero), (None, None, 1));
    }
}

#[test]
fn correlation_is_undefined_for_constant_readings() {
    let metrics = Metrics::of([(14.6, 14.62), (14.7, 14.62), (14.5, 14.620000000000001)]).unwrap();
    assert_eq!((metrics.r, metrics.r_squared), (None, None));
}

#[test]
fn students_quantile_matches_the_tables() {
    assert_eq!([1.0, 4.0, 30.0].map(student_975), [12.7062, 2.7764, 2.0423]);
}

#[test]
fn equally_good_methods_are_rarely_told_apart_even_when_their_errors_come_in_runs() {
    let losses = |seed| {
        let shocks = noisy(70, 1.0, seed, |_| 0.0).values;
        shocks.windows(10).map(|run| run.iter().sum::<f64>().abs()).collect::<Vec<f64>>()
    };
    let told_apart = (0..200).filter(|seed| judge(&losses(2 * seed), &losses(2 * seed + 1)) != Verdict::WithinNoise);
    assert!(told_apart.count() <= 20);
}

#[test]
fn a_clearly_better_method_is_called_better_unless_the_readings_are_too_few() {
    let (small, large) = (noisy(30, 0.2, 1, |_| 1.0).values, noisy(30, 0.2, 2, |_| 2.0).values);
    assert_eq!((judge(&small, &large), judge(&large, &small)), (Verdict::Better, Verdict::Worse));
    assert_eq!(judge(&small[..4], &large[..4]), Verdict::TooFewToTell);
    assert_eq!(judge(&small, &small), Verdict::WithinNoise);
}

#[test]
fn creep_towards_failure_is_accelerating_in_either_direction() {
    for sign in [1.0, -1.0] {
        let found = acceleration(&noisy(100, 0.2, 3, |t| sign * (0.1 * t + 300.0 / (110.0 - t)))).unwrap();
        assert!(sign * found.latest_rate > 1.5 * sign * found.earlier_rate);
    }
}

#[test]
fn steady_slowing_seasonal_and_still_sensors_are_not_accelerating() {
    let shapes: [fn(f64) -> f64; 4] =
        [|t| 0.3 * t, |t| 20.0 * libm::log(t + 5.0), |t| 10.0 * libm::sin(t / 8.0), |_| 4.0];
    for shape in shapes {
        let alarms = (0..100).filter(|&seed| acceleration(&noisy(100 + seed, 0.3, seed.into(), shape)).is_some());
        assert!(alarms.count() <= 2);
    }
}

#[test]
fn daily_values_drawn_between_monthly_readings_look_interpolated() {
    let measured = noisy(14, 3.0, 4, |t| 9.0 * t);
    assert!(looks_interpolated(&noisy(390, 0.0, 0, |day| measured.value_at(day / 30.0).unwrap())));
    assert!(looks_interpolated(&noisy(200, 0.0, 0, |t| 0.4 * t + 3.0 * libm::sin(t / 20.0))));
}

#[test]
fn noisy_and_coarse_readings_look_measured() {
    assert!(!looks_interpolated(&noisy(200, 0.05, 5, |t| 0.4 * t)));
    assert!(!looks_interpolated(&noisy(200, 0.0, 0, |t| (1.02 * t).round() / 10.0)));
}

#[test]
fn a_method_that_is_far_worse_throughout_is_called_worse_although_its_error_keeps_growing() {
    let (steady, runaway) = (noisy(40, 0.3, 6, |_| 2.0).values, noisy(40, 0.3, 7, |t| 10.0 + t * t / 5.0).values);
    assert_eq!(judge(&runaway, &steady), Verdict::Worse);
}

#[test]
fn many_small_wins_do_not_excuse_a_larger_mean_error() {
    let mut ours = vec![0.5; 40];
    ours[20] = 100.0;
    assert_eq!(judge(&ours, &[1.0; 40]), Verdict::WithinNoise);
}

#[test]
fn rounding_is_no_error() {
    assert_eq!(Metrics::of([(14.62, 14.620000000000001)]).unwrap().mae, 0.0);
}

#[test]
fn a_sudden_runaway_is_seen_by_its_third_reading_and_a_lone_step_is_not() {
    let with_tail =
        |tail: [f64; 3]| noisy(60, 0.1, 5, move |t| -0.2 * t - if t < 57.0 { 0.0 } else { tail[t as usize - 57] });
    assert!(acceleration(&with_tail([1.8, 6.0, 11.4])).is_some_and(|found| found.latest_rate < -5.0));
    assert_eq!(acceleration(&with_tail([6.0, 6.0, 6.0])), None);
}
