//! The pool's trial forecasts. Each is marked as its readings arrive, and the marks give the weights and the band.

use std::collections::VecDeque;

use super::blend::Opinions;
use crate::evaluate::bands::{Bands, Difficulty, Miss};
use crate::model::add_scaled;
use crate::record::Series;
use crate::stats::mean;
use crate::study::forecast::forecaster::Estimate;
use crate::study::forecast::track::{bands, fading};

/// Older trials than this many would have next to no say.
pub(super) const MOST_TRIALS: usize = 250;
/// The weights' memory, in trials.
const MEMORY: f64 = 20.0;
/// A weight is inversely as this power of the member's error: a tenth more error halves it.
const SHARPNESS: f64 = 7.0;
/// A smaller share than this is dropped.
const LEAST_SHARE: f64 = 0.005;

/// One forecast from one origin, for a few later readings.
pub(super) struct Trial {
    /// The horizon in steps.
    pub horizon: f64,
    pub value: f64,
    pub roughness: f64,
    /// The number and the lead of each reading that it is judged on.
    pub targets: Vec<(usize, f64)>,
    pub opinions: Opinions,
    pub estimates: Vec<Estimate>,
}

struct Entry {
    trial: Trial,
    /// Each member's, over the targets marked so far.
    losses: Vec<f64>,
    misses: Vec<Miss>,
}

#[derive(Default)]
pub(super) struct Ledger(VecDeque<Entry>);

impl Ledger {
    pub fn enter(&mut self, trial: Trial) {
        if self.0.len() == MOST_TRIALS {
            self.0.pop_front();
        }
        self.0.push_back(Entry { losses: vec![0.0; trial.opinions.changes.len()], misses: vec![], trial });
    }

    /// Marks the trials on every reading up to the one numbered `last`.
    pub fn mark(&mut self, series: &Series, last: usize) {
        for entry in &mut self.0 {
            while let Some(&(index, _)) = entry.trial.targets.get(entry.misses.len()).filter(|target| target.0 <= last)
            {
                entry.mark(series.values[index]);
            }
        }
    }

    /// Shares that sum to 1. A member with no prior weight gets none.
    pub fn weights(&self, priors: &[f64]) -> Vec<f64> {
        let mut losses = vec![f64::MIN_POSITIVE; priors.len()];
        for (age, entry) in self.0.iter().rev().enumerate() {
            add_scaled(&mut losses, fading(age, MEMORY), &entry.losses);
        }
        let least = losses
            .iter()
            .zip(priors)
            .filter(|(_, prior)| **prior > 0.0)
            .fold(f64::MAX, |least, (loss, _)| loss.min(least));
        let earned = |(prior, loss): (&f64, &f64)| prior * libm::pow((least / loss).min(1.0), SHARPNESS);
        let mut weights: Vec<f64> = priors.iter().zip(&losses).map(earned).collect();
        let total: f64 = weights.iter().sum();
        weights.iter_mut().filter(|weight| **weight < LEAST_SHARE * total).for_each(|weight| *weight = 0.0);
        let total: f64 = weights.iter().sum();
        weights.iter().map(|weight| weight / total).collect()
    }

    pub fn bands(&self) -> Option<Bands> {
        bands(self.0.iter().map(|entry| &entry.misses))
    }
}

impl Entry {
    fn mark(&mut self, observed: f64) {
        let (Trial { horizon, value, roughness, targets, opinions, estimates }, k) = (&self.trial, self.misses.len());
        let (steps, size) = (targets[k].1, (estimates[k].value - observed).abs());
        // A member with no opinion is marked as the blend is, so that its silence neither helps nor harms it.
        let error =
            |changes: &Option<Vec<f64>>| changes.as_ref().map_or(size, |changes| (value + changes[k] - observed).abs());
        let errors: Vec<f64> = opinions.changes.iter().map(error).collect();
        // Dividing by the root of the pool's mean error keeps one violent phase from deciding everything.
        let scale = (mean(&errors) * steps.max(1.0).sqrt()).sqrt();
        // Each target stands for the leads since the one before it.
        let share = ((steps - k.checked_sub(1).map_or(0.0, |k| targets[k].1)) / horizon).min(1.0);
        if scale > 0.0 {
            add_scaled(&mut self.losses, share / scale, &errors);
        }
        let difficulty = Difficulty { steps, roughness: *roughness, disagreement: estimates[k].disagreement };
        self.misses.push(Miss { difficulty, size, weight: 1.0 });
    }
}
