//! The band: how far readings have fallen from predictions that had not seen them.

use serde::{Deserialize, Serialize};

use crate::evaluate::noise::student_975;
use crate::stats::mean;

/// How far a prediction reaches beyond what its model was fitted on.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reach {
    /// Time since the last fitted reading, as a share of the fitted period.
    pub ahead: f64,
    /// How far the drivers lie outside their fitted ranges, as a share of those ranges.
    pub outside: f64,
}

/// An out-of-sample error.
#[derive(Clone, Copy, Debug)]
pub(super) struct Miss {
    pub error: f64,
    pub reach: Reach,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Spread {
    /// The root mean square of the out-of-sample errors.
    pub deviation: f64,
    half_width: f64,
    /// The range of the fitted readings: what a driver's whole range can do to the sensor.
    swing: f64,
}

impl Spread {
    pub fn fit(misses: &[Miss], swing: f64) -> Spread {
        let rms = |of: &dyn Fn(&Miss) -> f64| mean(&misses.iter().map(|m| of(m) * of(m)).collect::<Vec<_>>()).sqrt();
        let half_width = student_975(misses.len() as f64) * rms(&|miss| miss.error / (1.0 + miss.reach.ahead).sqrt());
        Spread { deviation: rms(&|miss| miss.error), half_width, swing }
    }

    pub fn half_width(&self, reach: Reach) -> f64 {
        libm::hypot(self.half_width * (1.0 + reach.ahead).sqrt(), self.swing * reach.outside)
    }
}
