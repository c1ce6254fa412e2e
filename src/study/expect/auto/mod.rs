//! Auto: kernel models tuned by several small swarms, beside a randomised forest, both on the drivers' memories,
//! and HST regression, which is hard to beat on a sensor that really follows it.
//!
//! One search over so many settings fits the accidents of its validation rows. So each swarm gets other rows and
//! another balance of fitness, and their models are averaged.

mod fitness;
mod forest;
mod kernel;
mod likeness;
mod settings;
mod table;

pub use fitness::Fitness;

use serde::{Deserialize, Serialize};

use super::factors::FactorModel;
use super::rows::{Layout, Rows};
use crate::evaluate::metrics::Metrics;
use crate::model::{Matrix, add_scaled};
use crate::search::{Algorithm, Point, Search};
use crate::study::tune::{Problem, Tuning, search};
use crate::study::{Pool, StudyError};
use forest::Forest;
use kernel::KernelModel;
use settings::Settings;
use table::{Sample, Scaling};

/// Each swarm's weight on forward errors against the likelihood: see [`Fitness`].
const FORWARD_SHARES: [f64; SWARMS] = [0.25, 0.5, 0.75, 1.0];
const SWARMS: usize = 4;
/// The most rows that one swarm validates on, and that all members together learn from.
const SEARCH_ROWS: usize = 160;
pub(super) const MOST_ROWS: usize = 1200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Ensemble {
    scaling: Scaling,
    sample: Sample,
    kernels: Vec<KernelModel>,
    forest: Forest,
    regression: FactorModel,
}

/// The share of `count` rows that falls to one swarm: at most `most`, evenly spread, between those of the others.
fn share(count: usize, most: usize, swarm: usize) -> impl Iterator<Item = usize> + Clone {
    let (count, kept, swarms) = (count as u64, count.min(most) as u64, SWARMS as u64);
    (1..=kept).map(move |k| (((k * swarms - swarm as u64) * count - 1) / (kept * swarms)) as usize)
}

/// How far the readings are a steady trend, from 0 to 1: the square of the share of their variance that a straight line
/// in time explains, so that the slope of a cycle or two counts for little.
fn trend(rows: &Rows) -> f64 {
    let line = Metrics::of(rows.times.iter().copied().zip(rows.y.iter().copied()));
    line.and_then(|line| line.r).map_or(0.0, |r| (r * r) * (r * r))
}

/// Each swarm's best point, and the course of the last search, counted on from the evaluations of the others.
pub(super) async fn tune(
    layout: &Layout,
    rows: &Rows,
    seed: u64,
    pool: &mut dyn Pool,
) -> Result<(Vec<Point>, Option<Tuning>), StudyError> {
    let (scaling, trend) = (Scaling::fit(layout, rows), trend(rows));
    let settings = Search::new(Algorithm::CauchyPso, 10, 8);
    let (mut points, mut tuning, mut spent) = (vec![], None, 0);
    for (swarm, forward_share) in FORWARD_SHARES.into_iter().enumerate() {
        let own = rows.select(share(rows.len(), SEARCH_ROWS, swarm));
        let fitness = Fitness { x: scaling.table(layout, &own.x), y: scaling.scaled(&own.y), trend, forward_share };
        let dimensions = Settings::dimensions(layout.roles.len());
        let seed = seed.wrapping_mul(SWARMS as u64).wrapping_add(swarm as u64);
        let mut searched = search(Problem::Expect(fitness), dimensions, &settings, seed, pool).await?;
        searched.curve.iter_mut().for_each(|(evaluations, _)| *evaluations += spent);
        spent += searched.evaluations;
        searched.evaluations = spent;
        points.push(searched.best.clone());
        tuning = Some(Tuning { search: settings.clone(), searched, parameters: vec![] });
    }
    Ok((points, tuning))
}

impl Ensemble {
    pub fn fit(points: &[Point], layout: &Layout, rows: &Rows, seed: u64) -> Option<Ensemble> {
        let regression = FactorModel::baseline(layout, rows).ok()?;
        let scaling = Scaling::fit(layout, rows);
        let rows = rows.thinned(MOST_ROWS);
        let sample = scaling.sample(layout, &rows);
        let (x, y) = (scaling.sample_table(layout, &sample), scaling.scaled(&rows.y));
        let trend = trend(&rows);
        let kernel = |(swarm, point): (usize, &Point)| KernelModel::fit(Settings::at(point, trend), swarm, &x, &y);
        let kernels = points.iter().enumerate().map(kernel).collect::<Option<_>>()?;
        Some(Ensemble { forest: Forest::fit(&x, &y, seed)?, scaling, sample, kernels, regression })
    }

    /// What the kernel models say on average, then the forest, then the regression.
    pub fn predict(&self, layout: &Layout, x: &Matrix) -> Vec<Vec<f64>> {
        let (learnt, asked) = (self.scaling.sample_table(layout, &self.sample), self.scaling.table(layout, x));
        let mut kernels = vec![0.0; x.rows()];
        for kernel in &self.kernels {
            add_scaled(&mut kernels, 1.0 / self.kernels.len() as f64, &kernel.predict(&learnt, &asked));
        }
        let forest = self.forest.predict(&learnt, &asked);
        vec![self.scaling.unscaled(&kernels), self.scaling.unscaled(&forest), self.regression.predict(layout, x)]
    }

    pub fn is_whole(&self, layout: &Layout) -> bool {
        let rows = self.sample.len();
        (1..=MOST_ROWS).contains(&rows)
            && self.scaling.is_whole(layout, &self.sample)
            && (1..=SWARMS).contains(&self.kernels.len())
            && self.kernels.iter().all(|kernel| kernel.is_whole(layout.roles.len(), rows))
            && self.forest.is_whole(rows)
            && self.regression.is_whole(layout)
    }
}
