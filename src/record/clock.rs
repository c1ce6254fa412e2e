//! What a record's times count, and how they are written.

use jiff::SignedDuration;
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

/// Seconds in a day.
pub const DAY: f64 = 86_400.0;

const EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Clock {
    /// Seconds since 1970-01-01T00:00 on the file's own wall clock, with no zone.
    #[default]
    Calendar,
    Seconds,
    Minutes,
    Hours,
    Days,
    /// Survey or row numbers, of unknown length.
    Periods,
}

impl Clock {
    /// The length of a day on this clock, if it has one.
    pub fn day(self) -> Option<f64> {
        match self {
            Clock::Calendar | Clock::Seconds => Some(DAY),
            Clock::Minutes => Some(1440.0),
            Clock::Hours => Some(24.0),
            Clock::Days => Some(1.0),
            Clock::Periods => None,
        }
    }

    /// The time as exports write it: ISO with no zone, or the plain number.
    pub fn iso(self, time: f64) -> String {
        match self {
            Clock::Calendar => civil_time(time).to_string(),
            _ => time.to_string(),
        }
    }

    /// The time as people write it: no `T`, and no midnight or zero seconds.
    pub fn label(self, time: f64) -> String {
        let iso = self.iso(time);
        let short = iso.strip_suffix("T00:00:00").or(iso.strip_suffix(":00"));
        short.unwrap_or(&iso).replace('T', " ")
    }

    /// Reads back what [`Clock::iso`] or [`Clock::label`] wrote.
    pub fn parse(self, text: &str) -> Option<f64> {
        match self {
            Clock::Calendar => text.trim().parse().ok().map(seconds_of),
            _ => text.trim().parse().ok().filter(|time: &f64| time.is_finite()),
        }
    }
}

/// The date and time of day of a calendar time, to the millisecond.
pub fn civil_time(time: f64) -> DateTime {
    EPOCH.saturating_add(SignedDuration::from_millis((time * 1000.0).round() as i64))
}

/// The calendar time of a date and time of day.
pub fn seconds_of(civil: DateTime) -> f64 {
    civil.duration_since(EPOCH).as_millis() as f64 / 1000.0
}
