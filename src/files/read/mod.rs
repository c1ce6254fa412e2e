//! Bytes to a [`Record`].

mod error;
mod how;
mod label;
mod options;
mod role;
mod unit;

pub use error::{Limit, ReadError};
pub use how::{HowRead, Listed, Place, PreviewRow, Repeat, column_letters};
pub(super) use label::distinct;
pub use options::{DateOrder, DecimalMark, Layout, ReadOptions, TimeCount};
pub(super) use role::promise;

use serde::{Deserialize, Serialize};

use crate::record::{Clock, Record, Role, Series};

/// The spreadsheet serial number of 1970-01-01.
pub(super) const SERIAL_OF_1970: f64 = 25_569.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub record: Record,
    pub how: HowRead,
}

/// Reads a CSV file with one header row and the time in its first column.
pub fn read(name: &str, bytes: &[u8], _options: &ReadOptions) -> Result<Table, ReadError> {
    Limit::Bytes.check(bytes.len() as u64)?;
    let mut reader = csv::Reader::from_reader(bytes);
    let columns: Vec<String> = reader.headers().map_err(|_| ReadError::NotATable)?.iter().map(String::from).collect();
    let rows: Vec<csv::StringRecord> = reader.records().collect::<Result<_, _>>().map_err(|_| ReadError::NotATable)?;
    let first = rows.first().ok_or(ReadError::Empty)?;
    let clock = if Clock::Calendar.parse(&first[0]).is_some() { Clock::Calendar } else { Clock::Periods };
    let mut how = HowRead { file: name.into(), rows: rows.len(), ..HowRead::default() };
    let mut record = Record { clock, series: vec![] };
    for (column, name) in columns.iter().enumerate().skip(1) {
        let mut series = Series { name: name.clone(), unit: unit::unit_in(name), ..Series::default() };
        for row in &rows {
            let time = clock.parse(&row[0]).ok_or(ReadError::NoReadings)?;
            match row[column].parse::<f64>() {
                _ if series.times.last().is_some_and(|&last| last >= time) => how.repeated.add(Repeat::default),
                Ok(value) if value.is_finite() => {
                    series.times.push(time);
                    series.values.push(value);
                    series.pending.clear();
                }
                _ => series.pending.push(time),
            }
        }
        series.role = role::guess_role(&series);
        if series.role == Role::Temperature && role::is_measured(&label::Label::new(name)) {
            series.unit = series.unit.or_else(|| role::temperature_unit(name));
        }
        record.series.push(series);
    }
    Ok(Table { record, how })
}
