//! The held-out score: forecasts from origins after the split, beside the last value.

use std::collections::BTreeMap;

use super::origin::Origin;
use super::reach;
use crate::prepare::resample::{thinned, working_step};
use crate::record::Series;
use crate::study::{HorizonError, Inputs, Pool, Prediction, Progress, Stage, Tested};

/// Origins for the errors by horizon.
const MANY_ORIGINS: usize = 200;
/// A held-out period with more consecutive origins than this is sampled evenly.
const MOST_ORIGINS: usize = 2_000;
/// New readings are judged for gross errors against this many before them.
const CLEANING_MEMORY: usize = 400;

/// What the forecast from one origin counts towards.
#[derive(Clone, Copy, Default)]
struct Use {
    test: bool,
    by_horizon: bool,
}

pub(super) struct HeldOut<'a> {
    inputs: &'a Inputs<'a>,
    /// By the number of the origin's reading.
    origins: BTreeMap<usize, Use>,
    /// The target, cleaned at each origin with no later reading to go by.
    pub known: Series,
}

pub(super) struct Scored {
    /// Each held-out reading once, from origins one horizon apart.
    pub test: Vec<Tested>,
    pub by_horizon: Vec<HorizonError>,
}

impl<'a> HeldOut<'a> {
    /// `affordable` says how many origins the model can afford, out of a usual number.
    pub fn new(inputs: &'a Inputs<'a>, affordable: impl Fn(usize) -> usize) -> HeldOut<'a> {
        let mut held_out = HeldOut { inputs, origins: BTreeMap::new(), known: Series::default() };
        let (first, last) = (inputs.readings.count_until(inputs.split) - 1, inputs.readings.len() - 1);
        let next =
            |&origin: &usize| Some((held_out.targets(origin).end - 1).max(origin + 1)).filter(|&next| next < last);
        let chain: Vec<usize> = std::iter::successors(Some(first), next).collect();
        // Counted backwards, so that the split is always an origin: its forecast can be followed furthest.
        for k in thinned(chain.len(), affordable(MOST_ORIGINS)) {
            held_out.origins.entry(chain[chain.len() - 1 - k]).or_default().test = true;
        }
        for k in thinned(last - first, affordable(MANY_ORIGINS)) {
            held_out.origins.entry(last - 1 - k).or_default().by_horizon = true;
        }
        let clean = |series: &Series| inputs.study.cleaning.without_gross_errors(series);
        HeldOut { known: held_out.cleaned(&clean, &inputs.edited, 0.0), ..held_out }
    }

    /// A series as it was cleaned from one origin to the next, by someone who knew it `lead` beyond each.
    pub fn cleaned(&self, clean: &dyn Fn(&Series) -> Series, series: &Series, lead: f64) -> Series {
        let (mut known, mut seen) = (series.with_readings([]), 0);
        for &origin in self.origins.keys() {
            let count = series.count_until(self.time(origin) + lead);
            let window =
                (usize::saturating_sub(seen, CLEANING_MEMORY)..count).map(|i| (series.times[i], series.values[i]));
            let window = clean(&series.with_readings(window));
            let new = known.times.last().map_or(0, |&time| window.count_until(time));
            known.times.extend(&window.times[new..]);
            known.values.extend(&window.values[new..]);
            seen = count;
        }
        known
    }

    /// Scores `forecast(origin, times)`, which is called for each origin in turn, oldest first.
    pub fn score(&self, pool: &mut dyn Pool, mut forecast: impl FnMut(f64, &[f64]) -> Vec<Prediction>) -> Scored {
        let (Inputs { readings, step, .. }, reach) = (self.inputs, reach(self.inputs));
        let (mut test, mut totals) = (vec![], BTreeMap::<usize, HorizonError>::new());
        for (done, (&index, used)) in self.origins.iter().enumerate() {
            pool.report(Progress::at(Stage::Testing, done, self.origins.len()));
            let (origin, targets) = (self.time(index), self.targets(index));
            let baseline = Origin::at(&self.known, origin, *step).value();
            for (prediction, i) in forecast(origin, &readings.times[targets.clone()]).into_iter().zip(targets) {
                let tested = Tested { prediction, observed: readings.values[i], baseline, origin };
                test.extend(used.test.then_some(tested));
                if used.by_horizon && prediction.time - origin <= reach {
                    let steps = step.between(origin, prediction.time).round().max(1.0) as usize;
                    let mean =
                        totals.entry(steps).or_insert(HorizonError { steps, count: 0, error: 0.0, baseline: 0.0 });
                    mean.count += 1;
                    mean.error += (tested.error().abs() - mean.error) / mean.count as f64;
                    mean.baseline += ((baseline - tested.observed).abs() - mean.baseline) / mean.count as f64;
                }
            }
        }
        Scored { test, by_horizon: totals.into_values().collect() }
    }

    /// The split's own reading may since have proved a gross error, but it was the last one known then.
    fn time(&self, origin: usize) -> f64 {
        self.inputs.readings.times[origin].max(self.inputs.split)
    }

    fn targets(&self, last: usize) -> std::ops::Range<usize> {
        let Inputs { readings: series, clock, .. } = self.inputs;
        Origin { series, last, step: working_step(*clock, &series.times) }.targets(reach(self.inputs))
    }
}
