//! How a forecast's error grows with the horizon, and so how wide its band is.

use serde::{Deserialize, Serialize};

use super::bands::bound_95;
use crate::model::{Matrix, Regression};
use crate::stats::mean;

/// One out-of-sample error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Miss {
    /// How far ahead the forecast was.
    pub steps: f64,
    /// The absolute error, over the volatility at the forecast's origin.
    pub size: f64,
}

/// A half-width of `first` × steps^`power`, in volatilities.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Growth {
    first: f64,
    power: f64,
    /// The furthest horizon tested. Beyond it the band grows as an error in the rate would.
    tested: f64,
}

impl Growth {
    /// `None` without errors to go by.
    pub fn fit(misses: &[Miss]) -> Option<Growth> {
        let tested = misses.iter().map(|miss| miss.steps.max(1.0)).reduce(f64::max)?;
        let shape = Growth { first: 1.0, power: power(misses), tested };
        let sizes: Vec<f64> = misses.iter().map(|miss| miss.size / shape.half_width(miss.steps)).collect();
        Some(Growth { first: bound_95(&sizes), ..shape })
    }

    pub fn half_width(&self, steps: f64) -> f64 {
        let within = libm::pow(steps.clamp(1.0, self.tested), self.power);
        self.first * within * libm::pow((steps / self.tested).max(1.0), self.power.max(1.0))
    }
}

/// The slope of log error against log horizon, over horizons grouped by doubling.
fn power(misses: &[Miss]) -> f64 {
    let (mut horizons, mut errors) = (vec![], vec![]);
    for doubling in 0..16 {
        let group = misses.iter().filter(|miss| libm::log2(miss.steps.max(1.0)).round() == f64::from(doubling));
        let (steps, sizes): (Vec<f64>, Vec<f64>) = group.map(|miss| (miss.steps.max(1.0), miss.size)).unzip();
        if mean(&sizes) > 0.0 {
            horizons.push(libm::log(mean(&steps)));
            errors.push(libm::log(mean(&sizes)));
        }
    }
    match errors.len() {
        0 | 1 => 1.0,
        count => Regression::fit(&Matrix::new(count, 1, horizons), &errors).coefficients[0].clamp(0.25, 1.5),
    }
}
