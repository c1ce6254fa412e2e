//! What a record's times count, and how they are written.

use chrono::{DateTime, NaiveDate, NaiveDateTime};
use serde::{Deserialize, Serialize};

/// Seconds in a day.
pub const DAY: f64 = 86_400.0;
pub const YEAR_DAYS: f64 = 365.25;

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
            Clock::Calendar => format!("{:?}", civil_time(time)),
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
            Clock::Calendar => parse_iso(text.trim()).map(seconds_of),
            _ => text.trim().parse().ok().filter(|time: &f64| time.is_finite()),
        }
    }
}

/// A date, with or without a time of day after a `T` or a space.
pub fn parse_iso(text: &str) -> Option<NaiveDateTime> {
    let (date, time) = text.split_once(['T', ' ']).unwrap_or((text, "00:00"));
    Some(NaiveDateTime::new(date.parse().ok()?, time.parse().ok()?))
}

/// The date and time of day of a calendar time, to the millisecond.
pub fn civil_time(time: f64) -> NaiveDateTime {
    let furthest = if time < 0.0 { NaiveDateTime::MIN } else { NaiveDateTime::MAX };
    DateTime::from_timestamp_millis((time * 1000.0).round() as i64).map_or(furthest, |time| time.naive_utc())
}

/// The calendar time of a date and time of day.
pub fn seconds_of(civil: NaiveDateTime) -> f64 {
    civil.and_utc().timestamp_millis() as f64 / 1000.0
}

/// The calendar time at which a day starts, if there is such a day.
pub fn midnight(year: i32, month: u32, day: u32) -> Option<f64> {
    NaiveDate::from_ymd_opt(year, month, day).map(|date| seconds_of(date.into()))
}
