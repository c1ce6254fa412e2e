//! What the readings themselves say, whatever the model.

use serde::{Deserialize, Serialize};

use super::noise::student_975;
use crate::record::Series;
use crate::stats::{deviation, extent, is_constant, mean, median, quantile};

/// Movement whose rate has grown through the latest readings. Rates are per unit of the clock.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Acceleration {
    pub earlier_rate: f64,
    pub latest_rate: f64,
    pub since: f64,
}

/// Movement that has gathered speed, slowly or at once, and taken the sensor past every earlier reading. That last
/// condition keeps a sensor's ordinary seasonal swing from counting.
pub fn acceleration(series: &Series) -> Option<Acceleration> {
    gathering(series).or_else(|| onset(series))
}

fn is_on_new_ground(series: &Series, since: usize, sign: f64) -> bool {
    let ((low, high), latest) = (extent(&series.values[..=since]), series.values[series.len() - 1]);
    if sign > 0.0 { latest > high } else { latest < low }
}

/// The last three rates go one way, each over three times what nine in ten of the thirty before them stayed under.
fn onset(series: &Series) -> Option<Acceleration> {
    let start = series.len().checked_sub(4).filter(|&start| start >= 8)?;
    let (first, rate) = (start.saturating_sub(30), |i: usize| series.rate(i, i + 1));
    let usual = quantile(&(first..start).map(|i| rate(i).abs()).collect::<Vec<_>>(), 0.9);
    let (latest_rate, since) = (rate(start + 2), series.times[start]);
    let is_fast = (start..start + 3).all(|i| latest_rate.signum() * rate(i) > 3.0 * usual);
    (is_fast && is_on_new_ground(series, start, latest_rate.signum())).then(|| Acceleration {
        earlier_rate: series.rate(first, start),
        latest_rate,
        since,
    })
}

/// Looks at the last three equal stretches, at several lengths, for a rate that rose twice in one direction, by
/// half in all and beyond noise.
fn gathering(series: &Series) -> Option<Acceleration> {
    let count = series.len();
    let mut lengths = std::iter::successors(Some(4), |length| Some(length * 2)).take_while(|length| 3 * length < count);
    lengths.find_map(|length| {
        let stretch = |k: usize| count - 1 - (k + 1) * length..count - k * length;
        let [(first, first_error), (second, _), (third, third_error)] = [2, 1, 0].map(|k| trend(series, stretch(k)));
        let sign = third.signum();
        let rose = sign * third > sign * second && sign * second > (sign * first).max(0.0);
        let noise = 2.0 * student_975(length as f64 - 1.0) * libm::hypot(first_error, third_error);
        let clear = third.abs() > 1.5 * first.abs() && (third - first).abs() > noise;
        let new_ground = is_on_new_ground(series, stretch(0).start, sign);
        let since = series.times[stretch(2).start];
        (rose && clear && new_ground).then_some(Acceleration { earlier_rate: first, latest_rate: third, since })
    })
}

/// The least-squares rate over some readings, and its standard error.
fn trend(series: &Series, rows: std::ops::Range<usize>) -> (f64, f64) {
    let (times, values) = (&series.times[rows.clone()], &series.values[rows]);
    let (time, value) = (mean(times), mean(values));
    let centred = || times.iter().zip(values).map(|(t, y)| (t - time, y - value));
    let reach: f64 = centred().map(|(t, _)| t * t).sum();
    let rate = centred().map(|(t, y)| t * y).sum::<f64>() / reach;
    let residuals: Vec<f64> = centred().map(|(t, y)| y - rate * t).collect();
    (rate, deviation(&residuals) * (times.len() as f64 / (times.len() - 2) as f64 / reach).sqrt())
}

/// Whether most readings lie on a straight line or a cubic through their neighbours, as no instrument's noise does.
///
/// Any model looks superb on such a series, because each value was computed from later ones.
pub fn looks_interpolated(series: &Series) -> bool {
    if series.len() < 20 || is_constant(&series.values) {
        return false;
    }
    let (mut moving, mut computed) = (0, 0);
    let moves: Vec<f64> = series.values.windows(2).map(|pair| (pair[1] - pair[0]).abs()).collect();
    // A coarse instrument that ticks by one or two counts at a time lies on a line by chance.
    let tick = moves.iter().copied().filter(|&size| size > 0.0).fold(f64::INFINITY, f64::min);
    let ticking =
        median(&moves) < 3.5 * tick && moves.iter().all(|size| (size / tick - (size / tick).round()).abs() < 1e-3);
    for (times, values) in series.times.windows(5).zip(series.values.windows(5)) {
        let step = (values[4] - values[0]).abs() / 4.0;
        let through = |i: usize| {
            let others = [0, 1, 3, 4].into_iter().filter(|&j| j != i);
            (values[i] - values[2]) * others.map(|j| (times[2] - times[j]) / (times[i] - times[j])).product::<f64>()
        };
        let miss = [0, 1, 3, 4].into_iter().map(through).sum::<f64>().abs();
        moving += usize::from(step > 0.0);
        computed += usize::from(miss < 1e-3 * step);
    }
    !ticking && 2 * computed > moving
}
