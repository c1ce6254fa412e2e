//! One learner, its inputs and its tuning.

use serde::{Deserialize, Serialize};

use super::Preset;
use crate::model::{Learner, Parameter};
use crate::search::Search;

/// What Expect gives the learner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Factors {
    /// The nine hydrostatic, seasonal and time factors, and any further drivers as they are.
    Hst,
    /// Only the drivers' values at the time of the reading.
    Drivers,
}

/// Which rows a candidate is scored on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fitness {
    /// Later training rows, each predicted from those before it.
    Forward,
    /// Each row, by the trees that left it out. Other learners fall back on forward folds.
    OutOfBag,
}

/// The values over which one parameter is searched.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Range {
    pub parameter: Parameter,
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    /// The paper that the settings started from, however they were edited since.
    pub paper: Option<Preset>,
    pub learner: Learner,
    /// Without a search, the learner is used as it is.
    pub search: Option<Search>,
    /// Ranges other than the usual ones.
    pub ranges: Vec<Range>,
    pub fitness: Fitness,
    /// Forecast: how many earlier values the learner sees.
    pub lags: usize,
    /// Forecast: model changes and sum them back. The papers model levels, which cannot follow a trend.
    pub increments: bool,
    /// Forecast: after each step, add the prediction to the window, drop the oldest row and refit.
    pub refit: bool,
    /// Forecast: levels of db5 denoising of the past at each origin; 0 for none.
    pub wavelet_levels: usize,
    pub factors: Factors,
}

impl Default for Recipe {
    fn default() -> Recipe {
        Recipe {
            paper: None,
            learner: Learner::default(),
            search: Some(Search::default()),
            ranges: vec![],
            fitness: Fitness::Forward,
            lags: 5,
            increments: true,
            refit: false,
            wavelet_levels: 0,
            factors: Factors::Hst,
        }
    }
}

impl Recipe {
    /// The range of each parameter that this learner tunes.
    pub fn tuned_ranges(&self) -> Vec<Range> {
        let chosen = |parameter| self.ranges.iter().copied().find(|range| range.parameter == parameter);
        self.learner.tunable().into_iter().map(|p| chosen(p).unwrap_or(Range::usual(p))).collect()
    }

    pub fn set_range(&mut self, range: Range) {
        self.ranges.retain(|old| old.parameter != range.parameter);
        self.ranges.push(range);
    }
}

impl Range {
    pub fn usual(parameter: Parameter) -> Range {
        let (low, high) = match parameter {
            Parameter::C | Parameter::Gamma | Parameter::Sigma => (0.01, 100.0),
            Parameter::Mix => (0.0, 1.0),
            Parameter::Trees => (10.0, 800.0),
            Parameter::Mtry => (1.0, 15.0),
        };
        Range { parameter, low, high }
    }

    pub fn is_logarithmic(&self) -> bool {
        matches!(self.parameter, Parameter::C | Parameter::Gamma | Parameter::Sigma)
    }

    /// The value at `z` in [-1, 1].
    pub fn at(&self, z: f64) -> f64 {
        let share = (z + 1.0) / 2.0;
        let value = match self.is_logarithmic() {
            true => self.low * libm::pow(self.high / self.low, share),
            false => self.low + (self.high - self.low) * share,
        };
        if self.parameter.is_integer() { value.round() } else { value.clamp(self.low, self.high) }
    }
}
