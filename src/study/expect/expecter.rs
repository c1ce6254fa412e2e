//! A fitted Expect model, frozen with its band.

use serde::{Deserialize, Serialize};

use super::extent::{Extent, Reach};
use super::plan::Model;
use super::rows::{Layout, Rows};
use super::spread::Spread;
use crate::model::{Matrix, add_scaled};
use crate::prepare::driver::Driver;
use crate::record::{Clock, Role, Series};
use crate::study::limits::Setting;
use crate::study::{Band, Prediction, Unanswered};

/// The values of one driver that a model was fitted on. Rain counts as its total over one usual interval.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FittedRange {
    pub driver: String,
    pub low: f64,
    pub high: f64,
}

/// What a sensor should read at one time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expected {
    pub prediction: Prediction,
    /// The band without its growth in time since the fit. Monitoring judges by it, so slow damage is never absorbed.
    pub fixed_band: Option<Band>,
    /// The drivers that lie outside their fitted range.
    pub outside: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expecter {
    pub(super) drivers: Vec<String>,
    pub(super) drivers_restored: bool,
    pub(super) layout: Layout,
    pub(super) extent: Extent,
    pub(super) model: Model,
    /// The share of each of the model's members.
    pub(super) weights: Vec<f64>,
    pub(super) spread: Option<Spread>,
}

impl Expecter {
    /// What the sensor should read at each time, or the driver that is not known there.
    ///
    /// Drivers are found by name. Give each one's whole record, since a model may remember a driver's past.
    pub fn expect(&self, clock: Clock, drivers: &[&Series], times: &[f64]) -> Vec<Result<Expected, Unanswered>> {
        let prepared = |name: &String| {
            let missing = Series::new(name.clone(), vec![], vec![]);
            let series = drivers.iter().copied().find(|series| series.name == *name).unwrap_or(&missing);
            Driver::new(clock, series, self.drivers_restored)
        };
        self.expect_under(&self.drivers.iter().map(prepared).collect::<Vec<_>>(), times)
    }

    /// [`Expecter::expect`], keeping only the predictions.
    pub fn predict(&self, clock: Clock, drivers: &[&Series], times: &[f64]) -> Vec<Result<Prediction, Unanswered>> {
        self.expect(clock, drivers, times).into_iter().map(|answer| Ok(answer?.prediction)).collect()
    }

    pub fn fitted_ranges(&self) -> Vec<FittedRange> {
        let range = |(k, driver): (usize, &String)| {
            let (low, high) = self.extent.loads[self.layout.driver_columns(k).start];
            FittedRange { driver: driver.clone(), low, high }
        };
        self.drivers.iter().enumerate().map(range).collect()
    }

    /// The time over which this driver is totalled, if it is rain.
    pub fn totalled_over(&self, driver: &str) -> Option<f64> {
        let place = self.drivers.iter().position(|name| name == driver)?;
        (self.layout.roles[place] == Role::Rain).then_some(self.layout.step)
    }

    /// The time of the last reading that it learnt from.
    pub fn fitted_until(&self) -> f64 {
        self.extent.last
    }

    /// The root mean square of its errors on readings that it had not seen; absent when there is no band.
    pub fn residual_deviation(&self) -> Option<f64> {
        self.spread.as_ref().map(|spread| spread.deviation)
    }

    /// Whether the parts of a model read from a file agree with each other, so that it can predict.
    pub fn is_whole(&self) -> bool {
        !self.drivers.is_empty()
            && Setting::Drivers.check(self.drivers.len()).is_ok()
            && self.layout.is_whole(self.drivers.len())
            && self.extent.loads.len() == self.layout.season_column()
            && self.model.is_whole(&self.layout, self.weights.len())
    }

    pub(super) fn values(&self, x: &Matrix) -> Vec<f64> {
        let mut blend = vec![0.0; x.rows()];
        for (member, &weight) in self.model.members(&self.layout, x).iter().zip(&self.weights) {
            add_scaled(&mut blend, weight, member);
        }
        blend
    }

    /// The fit to the rows that it learnt from.
    pub(super) fn replay(&self, rows: &Rows) -> Vec<f64> {
        match &self.model {
            Model::Recipe(model) => model.replay(&self.layout, &rows.x),
            Model::Auto(_) => self.values(&rows.x),
        }
    }

    pub(super) fn expect_under(&self, drivers: &[Driver], times: &[f64]) -> Vec<Result<Expected, Unanswered>> {
        let unknown = |time: f64| drivers.iter().find(|driver| !driver.is_known(time));
        let known: Vec<f64> = times.iter().copied().filter(|&time| unknown(time).is_none()).collect();
        let mut answers = self.expect_rows(&self.layout.matrix(drivers, &known)).into_iter();
        let answer = |&time: &f64| match unknown(time) {
            Some(driver) => Some(Err(Unanswered { time, driver: driver.name().into() })),
            None => answers.next().map(Ok),
        };
        times.iter().filter_map(answer).collect()
    }

    pub(super) fn expect_rows(&self, x: &Matrix) -> Vec<Expected> {
        let expected = |(row, predicted): (&[f64], f64)| {
            let reach = self.extent.reach(&self.layout, row);
            let band =
                |reach| self.spread.as_ref().map(|spread| Band::around(predicted, spread.half_width(predicted, reach)));
            let outside = (0..self.drivers.len()).filter(|&driver| self.extent.is_outside(&self.layout, row, driver));
            Expected {
                prediction: Prediction { time: row[self.layout.time_column()], predicted, band: band(reach) },
                fixed_band: band(Reach { ahead: 0.0, ..reach }),
                outside: outside.map(|driver| self.drivers[driver].clone()).collect(),
            }
        };
        x.iter().zip(self.values(x)).map(expected).collect()
    }
}
