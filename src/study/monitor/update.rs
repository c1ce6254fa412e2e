//! Next week's file, added to the record. No model is touched.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Monitor, Sensor, last_time};
use crate::order::Order;
use crate::record::{Clock, DAY, Record, Series, Step};

/// An old reading to which a later file gave another value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Revision {
    pub series: String,
    pub time: f64,
    pub was: f64,
    pub now: f64,
}

/// What one file did to the record.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Update {
    /// Readings after the last one of their series.
    pub appended: usize,
    /// Readings that fill in earlier times.
    pub filled: usize,
    pub revisions: Vec<Revision>,
    /// Series that the record did not have. They are kept, and not monitored until they are fitted.
    pub new_series: Vec<String>,
    /// Monitored sensors that should have had a new reading.
    pub missing: Vec<String>,
}

/// Why a file was not added. The record is then as it was.
#[derive(Clone, Debug, PartialEq)]
pub enum UpdateError {
    ClocksDiffer,
    NothingInCommon {
        theirs: Vec<String>,
        ours: Vec<String>,
    },
    UnitsDiffer {
        series: String,
        was: String,
        now: String,
    },
    /// A sensor has a reading at a time that is still to come. Once added, it would pass for the newest until then.
    Ahead {
        series: String,
        time: f64,
    },
    /// Its rows or its stopwatch count from the beginning again, so it would write over this series' first readings.
    StartsOver {
        series: String,
    },
}

impl Monitor {
    /// Refuses a file in which a sensor was read after `now`. A day allows for time zones, and drivers may be planned.
    pub fn check_dates(&self, file: &Record, now: f64) -> Result<(), UpdateError> {
        let ahead = |sensor: &Sensor| {
            let time =
                last_time(file, sensor.name()).filter(|&time| file.clock == Clock::Calendar && time > now + DAY)?;
            Some(UpdateError::Ahead { series: sensor.name().into(), time })
        };
        self.sensors.iter().find_map(ahead).map_or(Ok(()), Err)
    }

    /// Adds a file's readings to the record. Where both have a reading the file's stands, and the change is listed.
    pub fn update(&mut self, record: &mut Record, file: &Record) -> Result<Update, UpdateError> {
        check(record, file, !self.sensors.is_empty())?;
        let before: Vec<_> = self.sensors.iter().map(|sensor| last_time(record, sensor.name())).collect();
        let (mut update, mut unchanged_until) = (Update::default(), BTreeMap::new());
        for series in &file.series {
            match record.series.iter_mut().find(|old| old.name == series.name) {
                Some(old) => unchanged_until.extend(merge(old, series, &mut update).map(|time| (&series.name, time))),
                None => {
                    update.new_series.push(series.name.clone());
                    record.series.push(series.clone());
                }
            }
        }
        let file_end = file.series.iter().filter_map(|series| series.times.last().copied()).reduce(f64::max);
        let sensors_end = self.newest(file);
        for (sensor, before) in self.sensors.iter_mut().zip(before) {
            if let Some(&time) = unchanged_until.get(&sensor.study.target) {
                // A reading that came late, or was changed, has not been seen as it now is.
                sensor.new_after = time.max(sensor.fitted_until);
                sensor.acknowledged_until = sensor.acknowledged_until.min(sensor.new_after);
            }
            let Some((series, before)) = record.find(sensor.name()).zip(before) else { continue };
            let left_out = file.find(sensor.name()).is_none() && sensors_end.is_some_and(|end| end > before);
            let overdue = file.find(sensor.name()).is_some() || sensors_end.is_none();
            let overdue = overdue && file_end.is_some_and(|end| is_due(record.clock, series, end));
            sensor.missing = series.times.last() == Some(&before) && (sensor.missing || left_out || overdue);
            update.missing.extend(sensor.missing.then(|| sensor.name().into()));
        }
        self.revisions.extend(update.revisions.iter().cloned());
        Ok(update)
    }
}

fn is_due(clock: Clock, series: &Series, by: f64) -> bool {
    series.times.last().is_some_and(|&last| Step::usual(clock, &series.times).between(last, by) >= 1.0)
}

fn check(record: &Record, file: &Record, is_monitored: bool) -> Result<(), UpdateError> {
    if record.clock != file.clock {
        return Err(UpdateError::ClocksDiffer);
    }
    let shared: Vec<_> = file.series.iter().filter_map(|new| Some((record.find(&new.name)?, new))).collect();
    if shared.is_empty() && is_monitored {
        let names = |record: &Record| record.series.iter().map(|series| series.name.clone()).collect();
        return Err(UpdateError::NothingInCommon { theirs: names(file), ours: names(record) });
    }
    let starts_over = |(old, new): &&(&Series, &Series)| {
        let changed =
            new.readings().filter(|&(time, now)| old.value_at(time).is_some_and(|was| !is_same(was, now))).count();
        record.clock != Clock::Calendar
            && old.times.first() == new.times.first()
            && 2 * changed > old.len().min(new.len())
    };
    if let Some((old, _)) = shared.iter().find(starts_over) {
        return Err(UpdateError::StartsOver { series: old.name.clone() });
    }
    let differing = shared.into_iter().find_map(|(old, new)| {
        let (was, now) = old.unit.clone().zip(new.unit.clone()).filter(|(was, now)| was != now)?;
        Some(UpdateError::UnitsDiffer { series: old.name.clone(), was, now })
    });
    differing.map_or(Ok(()), Err)
}

/// Spreadsheets keep 15 digits, so a value that passed through one may differ in the last few.
fn is_same(was: f64, now: f64) -> bool {
    (was - now).abs() <= 1e-12 * now.abs()
}

/// Adds `new` to `old`. If that changes anything, gives the time of the last reading before the first change.
fn merge(old: &mut Series, new: &Series, update: &mut Update) -> Option<f64> {
    let (end, mut first_change, mut added) = (old.times.last().copied().unwrap_or(f64::MIN), None, vec![]);
    for (time, now) in new.readings() {
        match old.times.binary_search_by(|t| t.total_cmp(&time)) {
            Ok(i) if is_same(old.values[i], now) => continue,
            Ok(i) => {
                let was = std::mem::replace(&mut old.values[i], now);
                update.revisions.push(Revision { series: old.name.clone(), time, was, now });
            }
            Err(_) => {
                *(if time > end { &mut update.appended } else { &mut update.filled }) += 1;
                added.push((time, now));
            }
        }
        first_change.get_or_insert(time);
    }
    let newest = new.times.last().map_or(end, |&last| last.max(end));
    old.unread = old.unread.into_iter().chain(new.unread).filter(|&time| time > newest).reduce(f64::max);
    let first_change = first_change?;
    let unchanged_until = old.times.iter().copied().rfind(|&time| time < first_change).unwrap_or(f64::MIN);
    added.extend(old.readings());
    added.order_by_number(|item| item.0);
    (old.times, old.values) = added.into_iter().unzip();
    let end = old.times[old.len() - 1];
    old.pending = if new.pending.is_empty() { &old.pending } else { &new.pending }.clone();
    old.pending.retain(|&time| time > end);
    Some(unchanged_until)
}
