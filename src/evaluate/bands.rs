//! A forecast's 95% band, from its out-of-sample errors at earlier origins.
//!
//! The error to expect is the usual one at that horizon, scaled by how rough the readings are now and by how far the
//! models disagree now, each against what was usual. The band is a fixed multiple of it. An empirical quantile in place
//! of that multiple held no more readings on real series, and one violent phase made it wide for ever after.

use serde::{Deserialize, Serialize};

use super::noise::student_975;

/// The deviation in mean absolute errors. Normal errors have 1.25; monitoring errors have heavier tails.
const DEVIATION: f64 = 1.33;
/// The shares of the expected error that are fixed, follow roughness, and follow disagreement.
const SHARES: [f64; 3] = [0.1, 0.5, 0.4];
/// Roughness and disagreement count up to this many times their usual size.
const MOST_RATIO: f64 = 10.0;
/// However well a quiet past was predicted, expect an error of this share of the roughness.
const LEAST_ERROR: f64 = 0.25;
/// An error counts for at most this many times the expected one. A 95% band is not meant to hold the rarest events.
const MOST_ERROR: f64 = 4.0;
/// Beyond what was tested, errors grow by this power of the horizon: between a wrong rate's 1 and a wandering rate's 1.5.
const UNTESTED_POWER: f64 = 1.25;
/// Horizons are grouped by doubling, up to the longest allowed.
const GROUPS: usize = 15;

/// What was known of a forecast's difficulty when it was made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difficulty {
    /// How far ahead it looks.
    pub steps: f64,
    /// The size of the latest readings' surprises.
    pub roughness: f64,
    /// The mean distance of the models from their blend; 0 for a single model.
    pub disagreement: f64,
}

/// One out-of-sample error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Miss {
    pub difficulty: Difficulty,
    /// The absolute error.
    pub size: f64,
    /// Recent errors weigh more.
    pub weight: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bands {
    /// The usual error at a few horizons, as `(steps, error)`. Both rise.
    errors: Vec<(f64, f64)>,
    /// The furthest horizon among the errors.
    tested: f64,
    roughness: f64,
    /// As a share of the usual error.
    disagreement: f64,
    /// The half-width in expected errors.
    multiple: f64,
}

impl Bands {
    /// From errors that are worth as much as `independent` unrelated ones. `None` if there are none.
    pub fn fit(misses: &[Miss], independent: f64) -> Option<Bands> {
        let multiple = DEVIATION * student_975(independent.max(2.0));
        let mut bands = Bands::from_means(misses, multiple)?;
        for _ in 0..2 {
            let capped =
                |&miss: &Miss| Miss { size: miss.size.min(MOST_ERROR * bands.expected(miss.difficulty)), ..miss };
            bands = Bands::from_means(&misses.iter().map(capped).collect::<Vec<_>>(), multiple)?;
        }
        Some(bands)
    }

    fn from_means(misses: &[Miss], multiple: f64) -> Option<Bands> {
        let total = |of: &dyn Fn(&Miss) -> f64| misses.iter().map(|miss| miss.weight * of(miss)).sum::<f64>();
        let roughness = total(&|miss| miss.difficulty.roughness) / total(&|_| 1.0);
        let errors = errors_by_horizon(misses, roughness);
        let tested = misses.iter().map(|miss| miss.difficulty.steps.max(1.0)).reduce(f64::max)?;
        let bands = Bands { errors, tested, roughness, disagreement: 0.0, multiple };
        let usual = total(&|miss| bands.usual_error(miss.difficulty.steps));
        let disagreement = if usual > 0.0 { total(&|miss| miss.difficulty.disagreement) / usual } else { 0.0 };
        Some(Bands { disagreement, ..bands })
    }

    pub fn half_width(&self, difficulty: Difficulty) -> f64 {
        self.multiple * self.expected(difficulty)
    }

    fn expected(&self, Difficulty { steps, roughness, disagreement }: Difficulty) -> f64 {
        let usual = self.usual_error(steps);
        let ratio = |now: f64, usual: f64| (usual > 0.0).then(|| (now / usual).min(MOST_RATIO));
        let rough = ratio(roughness, self.roughness).unwrap_or(1.0);
        let split = ratio(disagreement, self.disagreement * usual).unwrap_or(rough);
        (usual * (SHARES[0] + SHARES[1] * rough + SHARES[2] * split)).max(LEAST_ERROR * roughness)
    }

    /// Whether bands read from a file can be used.
    pub fn is_whole(&self) -> bool {
        !self.errors.is_empty() && self.errors.is_sorted_by(|a, b| a.0 < b.0)
    }

    fn usual_error(&self, steps: f64) -> f64 {
        let after = self.errors.partition_point(|&(known, _)| known <= steps);
        let (from, error) = self.errors[after.saturating_sub(1)];
        match self.errors.get(after) {
            Some(_) if after == 0 => error,
            Some(&(to, next)) => error + (next - error) * (steps - from) / (to - from),
            None if steps <= self.tested => error * steps / from,
            None => error * self.tested / from * libm::pow(steps / self.tested, UNTESTED_POWER),
        }
    }
}

/// The mean error in each group of horizons, at the usual roughness, and never less than in the group before.
fn errors_by_horizon(misses: &[Miss], roughness: f64) -> Vec<(f64, f64)> {
    let mut groups = [[0.0; 4]; GROUPS];
    for Miss { difficulty, size, weight } in misses {
        let steps = difficulty.steps.max(1.0);
        let group = &mut groups[(((steps * std::f64::consts::SQRT_2) as u64).ilog2() as usize).min(GROUPS - 1)];
        group.iter_mut().zip([1.0, steps, *size, difficulty.roughness]).for_each(|(sum, term)| *sum += weight * term);
    }
    let mut largest = 0.0;
    let mean = |&[weight, steps, size, rough]: &[f64; 4]| {
        // Long horizons have only the older origins, which may have been calmer or rougher than the rest.
        let since = if rough > 0.0 { (roughness * weight / rough).min(MOST_RATIO) } else { 1.0 };
        largest = (since * size / weight).max(largest);
        (steps / weight, largest)
    };
    groups.iter().filter(|group| group[0] > 0.0).map(mean).collect()
}
