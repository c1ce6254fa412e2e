//! Auto's kernel model: a least-squares SVM, or equally the mean of a Gaussian process.

use serde::{Deserialize, Serialize};

use super::likeness::Likeness;
use super::settings::Settings;
use super::share;
use crate::model::{Matrix, dot};
use crate::stats::mean;

const MOST_ROWS: usize = 400;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct KernelModel {
    settings: Settings,
    swarm: usize,
    /// One for each row in the swarm's share of the sample.
    weights: Vec<f32>,
}

impl KernelModel {
    /// Fits twice. The second fit takes each row's noise as in proportion to its first residual, a step towards
    /// least absolute errors that keeps a few wild readings from bending the model.
    pub fn fit(settings: Settings, swarm: usize, x: &Matrix, y: &[f64]) -> Option<KernelModel> {
        let rows = share(y.len(), MOST_ROWS, swarm);
        let (x, y): (_, Vec<f64>) = (x.select(rows.clone()), rows.map(|i| y[i]).collect());
        let mut likeness = Likeness::new(&settings, &x);
        // A row's residual is its weight times the noise.
        let sizes: Vec<f64> = likeness.factor(&x, |_| settings.noise)?.solve(&y).iter().map(|w| w.abs()).collect();
        let usual = mean(&sizes).max(f64::MIN_POSITIVE);
        let weights = likeness.factor(&x, |i| settings.noise * (sizes[i] / usual).max(0.5))?.solve(&y);
        Some(KernelModel { settings, swarm, weights: weights.into_iter().map(|weight| weight as f32).collect() })
    }

    pub fn predict(&self, learnt: &Matrix, asked: &Matrix) -> Vec<f64> {
        let learnt = learnt.select(share(learnt.rows(), MOST_ROWS, self.swarm));
        let weights: Vec<f64> = self.weights.iter().copied().map(f64::from).collect();
        let (mut likeness, mut alike) = (Likeness::new(&self.settings, &learnt), vec![0.0; learnt.rows()]);
        let predict = |row: &[f64]| {
            likeness.fill(row, &mut alike);
            dot(&alike, &weights)
        };
        asked.iter().map(predict).collect()
    }

    pub fn is_whole(&self, drivers: usize, sample_rows: usize) -> bool {
        self.settings.drivers.len() == drivers
            && self.swarm < super::SWARMS
            && self.weights.len() == sample_rows.min(MOST_ROWS)
    }
}
