//! SVR by hand: one year of a simulated joint is fitted with the reader's settings, and tested on the next year.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use libm::{exp, sin};
use rand::RngExt;
use rand_distr::StandardNormal;
use serde::{Deserialize, Serialize};

use super::rms_error;
use crate::model::{Learner, Matrix};
use crate::prepare::scale::Scale;
use crate::random::stream;
use crate::study::StudyError;

pub const YEAR: f64 = 365.0;
const READINGS: usize = 40;
/// The instrument's standard error, in millimetres: no model can do better than this on new readings.
pub const NOISE: f64 = 0.4;
/// The gross error in one of this year's readings, in millimetres.
pub const MISREADING: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ByHand {
    pub c: f64,
    pub gamma: f64,
    /// In millimetres. C and gamma apply to scaled values, as everywhere else.
    pub epsilon: f64,
    pub seed: u64,
}

impl Default for ByHand {
    fn default() -> ByHand {
        ByHand { c: 1.0, gamma: 10.0, epsilon: 0.6, seed: 0 }
    }
}

/// Where a reading lies, which decides its weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    /// No weight.
    Inside,
    /// A support vector, with a weight under C.
    OnEdge,
    /// A support vector, with its weight capped at C.
    Outside,
}

/// Points are `(day of the year, millimetres)`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fit {
    pub readings: Vec<((f64, f64), Place)>,
    pub next_year: Vec<(f64, f64)>,
    pub curve: Vec<(f64, f64)>,
    /// Half the tube's width.
    pub epsilon: f64,
    /// Root mean square errors.
    pub fitted_error: f64,
    pub next_year_error: f64,
}

impl ByHand {
    pub const C: RangeInclusive<f64> = 0.01..=1000.0;
    pub const GAMMA: RangeInclusive<f64> = 0.1..=10_000.0;
    pub const EPSILON: RangeInclusive<f64> = 0.0..=3.0;

    pub(super) fn is_in_range(&self) -> bool {
        Self::C.contains(&self.c) && Self::GAMMA.contains(&self.gamma) && Self::EPSILON.contains(&self.epsilon)
    }

    pub fn fit(&self) -> Result<Fit, StudyError> {
        let (mut readings, next_year) = (self.year(0), self.year(1));
        readings[READINGS * 2 / 5].1 += MISREADING;
        let (days, values): (Vec<f64>, Vec<f64>) = readings.iter().copied().unzip();
        let scale = Scale::fit(&values);
        let inputs = |days: &[f64]| Matrix::new(days.len(), 1, days.iter().map(|day| day / YEAR).collect());
        let learner =
            Learner { c: self.c, gamma: Some(self.gamma), epsilon: self.epsilon / scale.span, ..Learner::default() };
        let targets: Vec<f64> = values.iter().map(|&value| scale.apply(value)).collect();
        let model = learner.fit(&inputs(&days), &targets, 0).map_err(|_| StudyError::FitFailed)?;

        let mut places = [Place::Inside; READINGS];
        for (&row, weight) in model.support_vectors().iter().zip(model.support_weights()) {
            places[row] = if weight.abs() < self.c * (1.0 - 1e-6) { Place::OnEdge } else { Place::Outside };
        }
        let predict = |day: f64| scale.undo(model.predict_row(&[day / YEAR]));
        let error = |points: &[(f64, f64)]| rms_error(points.iter().map(|&(day, value)| (predict(day), value)));
        Ok(Fit {
            curve: (0..=YEAR as u32).map(f64::from).map(|day| (day, predict(day))).collect(),
            epsilon: self.epsilon,
            fitted_error: error(&readings),
            next_year_error: error(&next_year),
            readings: readings.into_iter().zip(places).collect(),
            next_year,
        })
    }

    /// The joint opens in winter and closes in summer, and opens again while the reservoir is drawn down in autumn.
    fn year(&self, year: u64) -> Vec<(f64, f64)> {
        let mut random = stream(self.seed, year);
        let read = |visit: usize| {
            let day = ((visit as f64 + random.random_range(0.1..0.9)) * YEAR / READINGS as f64).round();
            let drawdown = (day - 250.0) / 26.0;
            let opening = 5.0 + 3.0 * sin(TAU * (day + 55.0) / YEAR) + 3.2 * exp(-drawdown * drawdown);
            (day, opening + NOISE * random.sample::<f64, _>(StandardNormal))
        };
        (0..READINGS).map(read).collect()
    }
}
