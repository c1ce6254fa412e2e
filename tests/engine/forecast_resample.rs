//! Even spacing and lags.

use plumbline::prepare::lags::Lags;
use plumbline::prepare::resample::{Grid, thinned, working_step};
use plumbline::record::{Clock, Role, Series, Step};

use crate::forecast::noise;

#[test]
fn levels_interpolate_by_elapsed_time() {
    let series = Series::new("y", vec![0.0, 1.0, 5.0, 6.0], vec![0.0, 1.0, 9.0, 7.0]);
    assert_eq!(Grid::of(&series, Step::Fixed(2.0), 100).values, [0.0, 3.0, 7.0, 7.0]);
}

#[test]
fn resampled_rain_keeps_its_total() {
    let times = vec![0.0, 1.0, 2.0, 5.0, 6.0, 6.5, 12.0];
    let rain = Series { role: Role::Rain, ..Series::new("rain", times, vec![1.0, 0.0, 4.0, 9.0, 0.0, 2.0, 11.0]) };
    for step in [1.0, 3.0, 5.0] {
        let total: f64 = Grid::of(&rain, Step::Fixed(step), 100).values.iter().sum();
        assert!((total - 27.0).abs() < 1e-12, "{total} at {step}");
    }
}

#[test]
fn no_row_reaches_across_a_gap() {
    let times = vec![0.0, 1.0, 2.0, 1e9, 1e9 + 1.0, 1e9 + 2.0];
    let grid = Grid::of(&Series::new("y", times.clone(), vec![1.0, 2.0, 3.0, 50.0, 52.0, 54.0]), Step::Fixed(1.0), 100);
    assert_eq!(grid.times, times);
    let rows = Lags { count: 1, increments: true, wavelet_levels: 0 }.rows(&grid, 100);
    assert_eq!(rows.iter().map(|row| (row.inputs[0], row.target)).collect::<Vec<_>>(), [(1.0, 1.0), (2.0, 2.0)]);
}

#[test]
fn readings_in_bursts_are_resampled_at_the_interval_between_bursts() {
    let times: Vec<f64> = (0..60).map(|i| f64::from(i / 3 * 1000 + i % 3)).collect();
    assert_eq!(working_step(Clock::Seconds, &times), Step::Fixed(998.0));
}

#[test]
fn a_denoised_row_knows_nothing_of_later_values_and_aims_at_the_raw_one() {
    let series = Series::new("y", (0..90).map(f64::from).collect(), noise(90, 1.0, 3));
    let lags = Lags { count: 5, increments: true, wavelet_levels: 2 };
    let rows = |series: &Series| lags.rows(&Grid::of(series, Step::Fixed(1.0), 1000), 1000);
    let (all, early) = (rows(&series), rows(&series.until(60.0)));
    assert_eq!(all[..early.len()], early);
    let last = &all[all.len() - 1];
    assert!((last.base + last.target - series.values[89]).abs() < 1e-12 && last.base != series.values[88]);
}

#[test]
fn thinning_spreads_evenly_and_keeps_the_latest() {
    assert_eq!(thinned(10, 3).collect::<Vec<_>>(), [2, 5, 9]);
    assert_eq!(thinned(2, 5).collect::<Vec<_>>(), [0, 1]);
}
