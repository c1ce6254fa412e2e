//! The held-out score: a model frozen at the split forecasts from later origins, beside the last value.

use std::collections::BTreeMap;

use super::forecaster::targets;
use super::{Forecaster, reach};
use crate::prepare::resample::thinned;
use crate::study::{HorizonError, Inputs, Pool, Progress, Stage, Tested};

/// Origins for the errors by horizon.
const MANY_ORIGINS: usize = 200;
/// A held-out period with more consecutive origins than this is sampled evenly.
const MOST_ORIGINS: usize = 2_000;

/// Each held-out reading once, from origins one horizon apart, and the errors by horizon from many origins.
pub(super) fn score(inputs: &Inputs, model: &Forecaster, pool: &mut dyn Pool) -> (Vec<Tested>, Vec<HorizonError>) {
    let (readings, cleaning, reach) = (&inputs.readings, &inputs.study.cleaning, reach(inputs));
    let edited = cleaning.edited(inputs.raw);
    let first = readings.count_until(inputs.split) - 1;
    let from = |index: usize| {
        let origin = readings.times[index].max(inputs.split);
        let history = cleaning.without_gross_errors(&model.recall(&edited, edited.count_until(origin)));
        let (baseline, targets) = (history.values[history.len() - 1], targets(readings, index, reach));
        let predictions = model.forecast(&history, &readings.times[targets.clone()]).into_iter();
        predictions.zip(targets).map(move |(prediction, i)| Tested {
            prediction,
            observed: readings.values[i],
            baseline,
            origin,
        })
    };

    let chain = std::iter::successors(Some(first), |&origin| Some(targets(readings, origin, reach).end - 1));
    let chain: Vec<usize> = chain.take_while(|origin| origin + 1 < readings.len()).collect();
    let chosen: Vec<usize> = thinned(chain.len(), model.affordable(MOST_ORIGINS, reach)).collect();
    let mut test = vec![];
    for (done, &k) in chosen.iter().enumerate() {
        pool.report(Progress::at(Stage::Testing, done, chosen.len()));
        test.extend(from(chain[k]));
    }

    // Counted backwards, so as to end with the split, whose forecast can be followed furthest.
    let count = readings.len() - 1 - first;
    let origins = thinned(count, model.affordable(MANY_ORIGINS, reach)).map(|k| first + count - 1 - k);
    let mut totals: BTreeMap<usize, (usize, f64, f64)> = BTreeMap::new();
    for tested in origins.flat_map(from) {
        if tested.prediction.time - tested.origin <= reach {
            let steps = inputs.step.between(tested.origin, tested.prediction.time).round().max(1.0) as usize;
            let total = totals.entry(steps).or_default();
            *total = (total.0 + 1, total.1 + tested.error().abs(), total.2 + (tested.baseline - tested.observed).abs());
        }
    }
    let mean = |(steps, (count, error, baseline)): (usize, (usize, f64, f64))| HorizonError {
        steps,
        count,
        error: error / count as f64,
        baseline: baseline / count as f64,
    };
    (test, totals.into_iter().map(mean).collect())
}
