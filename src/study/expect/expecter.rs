//! A fitted Expect model, frozen with its band.

use serde::{Deserialize, Serialize};

use super::factors::FactorModel;
use super::rows::{Layout, Rows};
use super::spread::{Reach, Spread};
use crate::model::Matrix;
use crate::prepare::driver::Driver;
use crate::record::{Clock, Series};
use crate::stats::extent;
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
    pub(super) layout: Layout,
    pub(super) extent: Extent,
    pub(super) model: FactorModel,
    pub(super) spread: Option<Spread>,
}

/// The period and the loads that a model was fitted on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Extent {
    pub first: f64,
    pub last: f64,
    pub ranges: Vec<FittedRange>,
}

impl FittedRange {
    /// How far a value lies outside, in widths of the range and at most one for a driver that never moved.
    fn excess(&self, value: f64) -> f64 {
        let beyond = (self.low - value).max(value - self.high);
        match self.high - self.low {
            _ if beyond <= 1e-9 * self.low.abs().max(self.high.abs()) => 0.0,
            width if width > 1e-9 * self.high.abs() => beyond / width,
            _ => 1.0,
        }
    }
}

impl Extent {
    pub fn of(layout: &Layout, drivers: &[Driver], rows: &Rows) -> Extent {
        let range = |(k, driver): (usize, &Driver)| {
            let (low, high) = extent(&rows.x.column(layout.driver_columns(k).start));
            FittedRange { driver: driver.name().into(), low, high }
        };
        Extent {
            first: rows.times[0],
            last: rows.times[rows.len() - 1],
            ranges: drivers.iter().enumerate().map(range).collect(),
        }
    }

    fn excesses<'a>(&'a self, layout: &'a Layout, row: &'a [f64]) -> impl Iterator<Item = f64> + 'a {
        self.ranges.iter().enumerate().map(|(k, range)| range.excess(row[layout.driver_columns(k).start]))
    }

    pub fn reach(&self, layout: &Layout, row: &[f64]) -> Reach {
        let ahead = (row[layout.time_column()] - self.last).max(0.0) / (self.last - self.first).max(layout.step);
        Reach { ahead, outside: self.excesses(layout, row).fold(0.0, f64::max) }
    }
}

impl Expecter {
    /// What the sensor should read at each time, or the driver that is not known there.
    ///
    /// Drivers are found by name. Give each one's whole record, since a model may remember a driver's past.
    pub fn expect(&self, clock: Clock, drivers: &[&Series], times: &[f64]) -> Vec<Result<Expected, Unanswered>> {
        let prepared = |range: &FittedRange| {
            let missing = Series::new(range.driver.clone(), vec![], vec![]);
            Driver::new(clock, drivers.iter().copied().find(|series| series.name == range.driver).unwrap_or(&missing))
        };
        self.expect_under(&self.extent.ranges.iter().map(prepared).collect::<Vec<_>>(), times)
    }

    /// [`Expecter::expect`], keeping only the predictions.
    pub fn predict(&self, clock: Clock, drivers: &[&Series], times: &[f64]) -> Vec<Result<Prediction, Unanswered>> {
        self.expect(clock, drivers, times).into_iter().map(|answer| Ok(answer?.prediction)).collect()
    }

    pub fn fitted_ranges(&self) -> &[FittedRange] {
        &self.extent.ranges
    }

    /// The time of the last reading that it learnt from.
    pub fn fitted_until(&self) -> f64 {
        self.extent.last
    }

    /// The root mean square of its errors on readings that it had not seen; absent when there is no band.
    pub fn residual_deviation(&self) -> Option<f64> {
        self.spread.as_ref().map(|spread| spread.deviation)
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
            let band = |reach| self.spread.as_ref().map(|spread| Band::around(predicted, spread.half_width(reach)));
            let outside = self.extent.excesses(&self.layout, row).zip(&self.extent.ranges).filter(|pair| pair.0 > 0.0);
            Expected {
                prediction: Prediction { time: row[self.layout.time_column()], predicted, band: band(reach) },
                fixed_band: band(Reach { ahead: 0.0, ..reach }),
                outside: outside.map(|(_, range)| range.driver.clone()).collect(),
            }
        };
        x.iter().zip(self.model.predict(&self.layout, x)).map(expected).collect()
    }
}
