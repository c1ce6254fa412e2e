//! The hydrostatic, seasonal and time factors of dam monitoring: H, H², H³, two harmonics, θ and ln θ.

use serde::{Deserialize, Serialize};

use crate::record::{Clock, YEAR_DAYS};

/// The cycle that a record's season follows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Season {
    pub length: f64,
    pub yearly: bool,
}

impl Season {
    /// The season of readings that cover `span` at an interval of `step`: the year, or the day for less than a year
    /// of readings taken several times a day. Survey numbers, and records too brief to show a cycle, have none.
    pub fn of(clock: Clock, span: f64, step: f64) -> Option<Season> {
        let day = clock.day()?;
        let year = YEAR_DAYS * day;
        if span < year && step <= day / 3.0 && span >= 2.0 * day {
            return Some(Season { length: day, yearly: false });
        }
        (span >= year / 12.0 && step <= year / 2.0).then_some(Season { length: year, yearly: true })
    }

    /// The sine and cosine of the cycle, then of its double.
    pub fn harmonics(self, time: f64) -> [f64; 4] {
        let (sin, cos) = libm::sincos(std::f64::consts::TAU * (time / self.length).fract());
        [sin, cos, 2.0 * sin * cos, cos * cos - sin * sin]
    }
}

/// The ageing factors θ = t/100 and ln θ, where t counts units (days, as a rule) and is 1 at the first reading.
pub fn ageing(elapsed_units: f64) -> [f64; 2] {
    let theta = (1.0 + elapsed_units.max(0.0)) / 100.0;
    [theta, libm::log(theta)]
}
