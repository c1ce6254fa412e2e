//! Readings that deserve a second look: spikes, jumps, stuck stretches and gaps. Rates go by elapsed time.

use std::ops::Range;

use crate::record::{Role, Series};
use crate::stats::{extent, median, quantile, robust_spread};

/// How many steps on each side say what is usual there.
const AROUND: usize = 10;
/// A rate this many robust deviations from the usual one is extreme.
const EXTREME: f64 = 10.0;

pub struct Spike {
    pub index: usize,
    /// The smaller of the step out and the step back.
    pub height: f64,
    pub is_error: bool,
}

pub fn rates(series: &Series) -> Vec<f64> {
    (1..series.len()).map(|i| series.rate(i - 1, i)).collect()
}

/// The steps near `own`, but not those. Step `i` leads from reading `i` to the next.
fn around(own: Range<usize>, steps: usize) -> impl Iterator<Item = usize> + Clone {
    (own.start.saturating_sub(AROUND)..own.start).chain(own.end..steps.min(own.end + AROUND))
}

/// The least step there is, which for a coarse instrument is one tick.
fn resolution(series: &Series) -> f64 {
    let steps: Vec<f64> =
        series.values.windows(2).map(|pair| (pair[1] - pair[0]).abs()).filter(|&step| step > 0.0).collect();
    if steps.len() > 4 { extent(&steps).0 } else { 0.0 }
}

/// Readings that the series leaves for and returns from at an extreme rate, while the rate straight across
/// them is ordinary. A step that does not come back fails that test, and both end readings are exempt.
///
/// A spike is an error only if it also stands alone: a flood crest is extreme for the record, but not for the
/// days around it. Rain and flow have real one-reading peaks.
pub fn spikes(series: &Series) -> Vec<Spike> {
    let rates = rates(series);
    let (centre, spread) = robust_spread(&rates);
    let z = |rate: f64| (rate - centre) / spread;
    let is_spike = |&i: &usize| {
        let (out, back) = (z(rates[i - 1]), z(rates[i]));
        out.abs() > EXTREME && back.abs() > EXTREME && out * back < 0.0 && z(series.rate(i - 1, i + 1)).abs() < 3.0
    };
    let surprise =
        |step: usize, usual: f64| ((rates[step] - usual) * (series.times[step + 1] - series.times[step])).abs();
    let judge = |index: usize| {
        let near = around(index - 1..index + 1, rates.len());
        let usual = median(&near.clone().map(|step| rates[step]).collect::<Vec<_>>());
        let liveliness = quantile(&near.map(|step| surprise(step, usual)).collect::<Vec<_>>(), 0.8);
        let height = surprise(index - 1, usual).min(surprise(index, usual));
        Spike { index, height, is_error: height > 8.0 * liveliness && !matches!(series.role, Role::Rain | Role::Flow) }
    };
    let mut spikes: Vec<Spike> = (1..series.len().saturating_sub(1)).filter(is_spike).map(judge).collect();
    if series.role == Role::Level {
        // A crest that the water has reached at other times may be a flood.
        let others = (0..series.len()).filter(|index| spikes.binary_search_by_key(index, |spike| spike.index).is_err());
        let highest = others.map(|index| series.values[index]).fold(f64::MIN, f64::max);
        let is_crest = |index: usize| (series.values[index - 1]..=highest).contains(&series.values[index]);
        spikes.iter_mut().for_each(|spike| spike.is_error &= !is_crest(spike.index));
    }
    if !spikes.is_empty() {
        // Every shower is a spike, so in rain only one far above the rest is worth a mark.
        let least =
            if series.role == Role::Rain { 3.0 * quantile(&series.values, 0.99) } else { 3.0 * resolution(series) };
        spikes.retain(|spike| spike.height > least.max(1e-12 * series.values[spike.index].abs()));
    }
    spikes
}

/// The first reading after each step that dwarfs those around it and is not taken back, with the step's size.
pub fn jumps(series: &Series) -> Vec<(usize, f64)> {
    if matches!(series.role, Role::Rain | Role::Flow) {
        return vec![];
    }
    let (rates, values) = (rates(series), &series.values);
    let (centre, spread) = robust_spread(&rates);
    let (low, high) = extent(values);
    let least = (0.05 * (high - low)).max(5.0 * resolution(series));
    let size = |step: usize| values[step + 1] - values[step];
    let is_jump = |&step: &usize| {
        let dwarfs = |of: &dyn Fn(usize) -> f64| {
            let near: Vec<f64> = around(step..step + 1, rates.len()).map(|other| of(other).abs()).collect();
            of(step).abs() > 4.0 * quantile(&near, 0.95)
        };
        let lasts = || {
            let (before, after) =
                (&values[step.saturating_sub(2)..=step], &values[step + 1..values.len().min(step + 8)]);
            (median(after) - median(before)) / size(step) > 0.7
        };
        size(step).abs() > least
            && (rates[step] - centre).abs() > EXTREME * spread
            && dwarfs(&size)
            && dwarfs(&|other| rates[other])
            && lasts()
    };
    (0..rates.len()).filter(is_jump).map(|step| (step + 1, size(step))).collect()
}

/// Runs of equal readings too long to be chance, given how often this instrument repeats itself elsewhere.
pub fn stuck_stretches(series: &Series) -> Vec<Range<usize>> {
    const SHORTEST: usize = 8;
    let mut end = 0;
    let runs = series.values.chunk_by(|a, b| a == b).map(|run| {
        end += run.len();
        end - run.len()..end
    });
    let runs: Vec<Range<usize>> = runs.collect();
    // Long runs count only up to the shortest stuck one, so that a stretch does not excuse itself.
    let readings = runs.iter().map(|run| run.len().min(SHORTEST)).sum::<usize>() as f64;
    let repeats = 1.0 - runs.len() as f64 / readings;
    let by_chance = libm::log(1e-6 / series.len() as f64) / libm::log(repeats);
    let is_dry = |run: &Range<usize>| matches!(series.role, Role::Rain | Role::Flow) && series.values[run.start] == 0.0;
    runs.iter().filter(|run| run.len() >= SHORTEST && run.len() as f64 > by_chance && !is_dry(run)).cloned().collect()
}

/// The last reading before each interval over five times the usual one on both sides; a new schedule is no gap.
pub fn gaps(times: &[f64]) -> Vec<usize> {
    let intervals: Vec<f64> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let shortest = extent(&intervals).0;
    let is_gap = |&at: &usize| {
        let sides =
            [&intervals[at.saturating_sub(AROUND)..at], &intervals[at + 1..intervals.len().min(at + 1 + AROUND)]];
        intervals[at] > 5.0 * shortest
            && sides.iter().all(|side| side.is_empty() || intervals[at] > 5.0 * quantile(side, 0.7))
    };
    (0..intervals.len()).filter(is_gap).collect()
}
