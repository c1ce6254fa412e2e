//! Even spacing by elapsed time, for lags and wavelets. Levels interpolate, and rain keeps its total.

use crate::record::{Clock, Role, Series, Step};
use crate::stats::quantile;

/// An interval of more steps than this is a gap: values drawn across it would be learnt as if they were readings.
pub const LONGEST_BRIDGE: f64 = 8.0;

/// The step to resample at: the usual one, unless readings come in bursts and it would leave mostly gaps.
pub fn working_step(clock: Clock, times: &[f64]) -> Step {
    let usual = Step::usual(clock, times);
    let intervals: Vec<f64> = times.windows(2).rev().take(30).map(|pair| pair[1] - pair[0]).collect();
    match quantile(&intervals, 0.8) {
        long if long > LONGEST_BRIDGE * usual.length() => Step::Fixed(long),
        _ => usual,
    }
}

/// What the series says of the interval that ends at `to`: the level there, or the rain that fell in it.
///
/// Outside the record a level stays at the nearest reading, and no rain is counted.
pub fn value_over(series: &Series, from: f64, to: f64) -> f64 {
    let Series { times, values, .. } = series;
    if series.role != Role::Rain {
        return series.value_at(to).unwrap_or(if to < times[0] { values[0] } else { values[values.len() - 1] });
    }
    let fell = |i: usize| match i.checked_sub(1).map(|before| times[before]) {
        Some(start) => values[i] * (times[i].min(to) - start.max(from)) / (times[i] - start),
        None if times[0] <= to => values[0],
        None => 0.0,
    };
    (series.count_until(from)..series.len().min(series.count_until(to) + 1)).map(fell).sum()
}

/// The `count` evenly spaced values that end at the time `end`, drawn straight across any gap.
pub fn bridged(series: &Series, step: Step, end: f64, count: usize) -> Vec<f64> {
    (1 - count as i64..=0).map(|k| value_over(series, step.advance(end, k - 1), step.advance(end, k))).collect()
}

/// Values one step apart, in runs with the gaps between them left out. Each run ends at a reading.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grid {
    pub times: Vec<f64>,
    pub values: Vec<f64>,
    /// How many values come before each one in its own run.
    pub behind: Vec<usize>,
}

impl Grid {
    /// The latest `most` values of the series.
    pub fn of(series: &Series, step: Step, most: usize) -> Grid {
        let runs = series.times.chunk_by(|a, b| b - a <= LONGEST_BRIDGE * step.length());
        let places = runs.rev().flat_map(|run| {
            let end = run[run.len() - 1];
            let steps = (step.between(run[0], end) + 1e-6) as i64;
            (0..=steps).map(move |back| (end, back, (steps - back) as usize))
        });
        let mut grid = Grid::default();
        let places: Vec<_> = places.take(most).collect();
        for (i, &(end, back, behind)) in places.iter().rev().enumerate() {
            let time = step.advance(end, -back);
            grid.times.push(time);
            grid.values.push(value_over(series, step.advance(end, -back - 1), time));
            grid.behind.push(behind.min(i));
        }
        grid
    }

    pub fn len(&self) -> usize {
        self.times.len()
    }

    pub fn is_empty(&self) -> bool {
        self.times.is_empty()
    }
}

/// At most `most` indices below `count`, evenly spread and ending with the last.
pub fn thinned(count: usize, most: usize) -> impl DoubleEndedIterator<Item = usize> + Clone {
    let (count, kept) = (count as u64, count.min(most) as u64);
    (1..=kept).map(move |k| (k * count / kept - 1) as usize)
}
