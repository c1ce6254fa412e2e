//! Autoregression of the rate on its own past, with a pull towards a usual level, a cycle and drivers as options.
//!
//! Lags are mean rates over windows that double in length, so five coefficients see sixteen steps.

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

use super::drivers::{FEATURES, Outlook};
use crate::model::dot;

/// Each window of lags ends this many steps back.
pub(super) const WINDOWS: [usize; 5] = [1, 2, 4, 8, 16];
/// How many past levels the windows need.
pub(super) const LEVELS: usize = WINDOWS[WINDOWS.len() - 1] + 1;
const MOST_HARMONICS: usize = 3;

/// Which terms a model has, in the order of its coefficients.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Terms {
    pub constant: bool,
    /// The level itself. It needs the constant.
    pub reverts: bool,
    pub windows: usize,
    pub harmonics: usize,
    /// The cycle's length in steps.
    pub season: f64,
    pub drivers: usize,
}

/// Where a step starts: what every model's inputs are made from.
pub(super) struct Start<'a> {
    /// The latest [`LEVELS`] values a step apart, oldest first, measured from the datum.
    pub levels: &'a [f64],
    /// The middle of the step, in steps on the clock.
    pub middle: f64,
    pub outlook: Option<&'a Outlook>,
}

impl Terms {
    /// With as many harmonics as readings a step apart can show.
    pub fn with_cycle(self, season: f64) -> Terms {
        Terms { harmonics: MOST_HARMONICS.min(((season - 0.5) / 2.0) as usize), season, ..self }
    }

    pub fn lags(self) -> std::ops::Range<usize> {
        let first = usize::from(self.constant) + usize::from(self.reverts);
        first..first + self.windows
    }

    pub fn count(self) -> usize {
        self.lags().end + 2 * self.harmonics + FEATURES * self.drivers
    }

    /// Writes the inputs of the step that follows these levels, `ahead` steps after the start's own.
    pub fn write(self, inputs: &mut Vec<f64>, levels: &[f64], start: &Start, ahead: usize) {
        let back = |steps: usize| levels[levels.len() - 1 - steps];
        inputs.clear();
        inputs.extend(self.constant.then_some(1.0).into_iter().chain(self.reverts.then(|| back(0))));
        let mut near = 0;
        for far in WINDOWS.into_iter().take(self.windows) {
            inputs.push((back(near) - back(far)) / (far - near) as f64);
            near = far;
        }
        if self.harmonics > 0 {
            let turns = (start.middle + ahead as f64) / self.season;
            let (first, mut wave) = (libm::sincos(TAU * turns.fract()), (0.0, 1.0));
            for _ in 0..self.harmonics {
                wave = (wave.0 * first.1 + wave.1 * first.0, wave.1 * first.1 - wave.0 * first.0);
                inputs.extend([wave.0, wave.1]);
            }
        }
        if let Some(outlook) = start.outlook.filter(|_| self.drivers > 0) {
            inputs.extend(outlook.features(ahead));
        }
    }

    pub fn can_start(self, start: &Start) -> bool {
        self.drivers == 0 || start.outlook.is_some_and(|outlook| outlook.drivers() == self.drivers)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Linear {
    pub terms: Terms,
    pub coefficients: Vec<f64>,
    /// The limit on a predicted rate.
    pub fastest: f64,
}

impl Linear {
    /// The change from the start at each whole step from 0. `None` if the drivers that it needs are unknown.
    pub fn path(&self, start: &Start, steps: usize) -> Option<Vec<f64>> {
        self.terms.can_start(start).then_some(())?;
        let (mut levels, mut inputs) = (start.levels.to_vec(), vec![]);
        for ahead in 0..steps {
            self.terms.write(&mut inputs, &levels, start, ahead);
            let rate = dot(&inputs, &self.coefficients).clamp(-self.fastest, self.fastest);
            levels.push(levels[levels.len() - 1] + rate);
        }
        Some(levels[LEVELS - 1..].iter().map(|level| level - levels[LEVELS - 1]).collect())
    }

    pub fn is_whole(&self) -> bool {
        let Terms { windows, harmonics, drivers, .. } = self.terms;
        let small = windows <= WINDOWS.len() && harmonics <= MOST_HARMONICS && drivers <= self.coefficients.len();
        small && self.terms.count() == self.coefficients.len() && self.fastest >= 0.0
    }
}
