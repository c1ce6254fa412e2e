//! The usual interval between readings.

use chrono::{Datelike, Months};
use serde::{Deserialize, Serialize};

use super::{Clock, DAY, YEAR_DAYS, civil_time, seconds_of};
use crate::stats::{median, quantile};

const MONTH: f64 = YEAR_DAYS / 12.0 * DAY;
/// Survey schedules change, so only the latest intervals say what is usual now.
const RECENT: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    /// A length on the record's clock.
    Fixed(f64),
    /// Calendar months. Readings taken on the last day of each month stay there.
    Months { count: u32, at_end: bool },
}

impl Step {
    /// The median of the latest intervals, always one that really occurred.
    pub fn usual(clock: Clock, times: &[f64]) -> Step {
        let recent = &times[times.len().saturating_sub(RECENT + 1)..];
        let gaps: Vec<f64> = recent.windows(2).map(|pair| pair[1] - pair[0]).collect();
        if gaps.is_empty() {
            return Step::Fixed(clock.day().unwrap_or(1.0));
        }
        let middle = median(&gaps);
        let gap = gaps.iter().copied().filter(|&gap| gap <= middle).fold(0.0, f64::max);
        let months = (gap / MONTH).round();
        // Every 28 or 30 days is a fixed interval; calendar months differ in length from one to the next.
        let varies = quantile(&gaps, 0.1) != quantile(&gaps, 0.9) || gap >= 365.0 * DAY;
        if clock == Clock::Calendar && months >= 1.0 && (gap - months * MONTH).abs() < 2.0 * DAY && varies {
            let at_end =
                recent.iter().map(|&time| civil_time(time)).all(|day| day.day() == u32::from(day.num_days_in_month()));
            return Step::Months { count: months as u32, at_end };
        }
        // Differences of decimal times carry rounding noise, which would show in forecast times.
        let nine_digits = libm::exp10((8.0 - libm::log10(gap).floor()).clamp(0.0, 300.0));
        Step::Fixed((gap * nine_digits).round() / nine_digits)
    }

    /// The mean length on the record's clock.
    pub fn length(self) -> f64 {
        match self {
            Step::Fixed(length) => length,
            Step::Months { count, .. } => f64::from(count) * MONTH,
        }
    }

    /// The time `steps` after `time`, or before it if negative.
    pub fn advance(self, time: f64, steps: i64) -> f64 {
        match self {
            Step::Months { count, at_end } if steps != 0 => {
                let months =
                    Months::new(steps.unsigned_abs().saturating_mul(count.into()).try_into().unwrap_or(u32::MAX));
                let start = civil_time(time);
                let moved = if steps > 0 { start.checked_add_months(months) } else { start.checked_sub_months(months) };
                let moved =
                    moved.and_then(|day| if at_end { day.with_day(day.num_days_in_month().into()) } else { Some(day) });
                moved.map_or(time + steps as f64 * self.length(), seconds_of)
            }
            _ => time + steps as f64 * self.length(),
        }
    }

    /// How many steps lie between two times; the inverse of [`Step::advance`], with fractions.
    pub fn between(self, from: f64, to: f64) -> f64 {
        let steps = (to - from) / self.length();
        match self {
            Step::Fixed(_) => steps,
            Step::Months { .. } => steps.round() + (to - self.advance(from, steps.round() as i64)) / self.length(),
        }
    }
}
