//! Bytes to a [`Record`].
//!
//! `text`, `workbook` and `markup` make a `grid` of cells. `body` and `header` find the table in it, and
//! `column` settles how its numbers are written. `timeline` gives each row a time, `groups` a point, and
//! `gather` collects the series. Every guess is kept in [`HowRead`] and can be overruled by [`ReadOptions`].

mod aligned;
mod body;
mod column;
mod counted;
mod dates;
mod error;
mod gather;
mod grid;
mod groups;
mod header;
mod how;
mod kind;
mod label;
mod markup;
mod number;
mod options;
mod role;
mod stamp;
mod table;
mod text;
mod timeline;
mod unit;
mod view;
mod workbook;

pub use error::{Limit, ReadError};
pub use how::{HowRead, Listed, Place, PreviewRow, Repeat, column_letters};
pub(super) use label::distinct;
pub use options::{DateOrder, DecimalMark, Layout, ReadOptions, TimeCount};
pub(super) use role::promise;

use serde::{Deserialize, Serialize};

use crate::record::{DAY, Record};
use grid::Grid;
use workbook::Workbook;

/// The spreadsheet serial number of 1970-01-01.
pub(super) const SERIAL_OF_1970: f64 = 25_569.0;
/// How many sheets are tried for readings before the user has to name one.
const SHEETS_TRIED: usize = 12;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub record: Record,
    pub how: HowRead,
}

/// Reads a file of any supported kind, or cells pasted from a spreadsheet. `name` is only passed on.
pub fn read(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Table, ReadError> {
    Limit::Bytes.check(bytes.len() as u64)?;
    let mut table = match Workbook::open(bytes)? {
        Some(workbook) => read_workbook(workbook, options)?,
        None => read_text(bytes, options)?,
    };
    table.how.file = name.into();
    Ok(table)
}

fn read_text(bytes: &[u8], options: &ReadOptions) -> Result<Table, ReadError> {
    let (text, encoding) = text::decode(bytes, options.encoding.as_deref())?;
    let start = grid::start_of(text.trim_start(), 100_000);
    let mut table = match start.chars().next() {
        None => return Err(ReadError::Empty),
        Some('<') if start.to_ascii_lowercase().contains("<table") => {
            read_workbook(Workbook::Markup(markup::tables(text.as_bytes())?), options)?
        }
        Some(_) if ["%PDF", "{", "[{", "<?xml"].iter().any(|opening| start.starts_with(opening)) => {
            return Err(ReadError::NotATable);
        }
        Some(_) => {
            if let Some(asked) = &options.sheet {
                return Err(ReadError::UnknownSheet { asked: asked.clone(), sheets: vec![] });
            }
            let grid = text::split(&text, options)?;
            drop(text);
            read_cells(&grid, options)?
        }
    };
    table.how.encoding = Some(encoding.into());
    Ok(table)
}

/// The sheet that was asked for; or else the first that has readings with times, past any cover sheet.
fn read_workbook(mut workbook: Workbook, options: &ReadOptions) -> Result<Table, ReadError> {
    let sheets = workbook.sheets();
    let tried = match &options.sheet {
        None => &sheets[..sheets.len().min(SHEETS_TRIED)],
        Some(asked) => {
            let loosely = || sheets.iter().position(|sheet| sheet.trim().to_lowercase() == asked.trim().to_lowercase());
            let found = sheets.iter().position(|sheet| sheet == asked).or_else(loosely);
            let at = found.ok_or_else(|| ReadError::UnknownSheet { asked: asked.clone(), sheets: sheets.clone() })?;
            &sheets[at..=at]
        }
    };
    let worth =
        |table: &Table| (table.how.rows >= 5 && table.record.clock != crate::record::Clock::Periods, table.how.rows);
    let mut best: Result<Table, ReadError> = Err(ReadError::NoReadings);
    for sheet in tried {
        match read_cells(&workbook.take(sheet)?, options) {
            Ok(mut table) if best.as_ref().ok().is_none_or(|best| worth(&table) > worth(best)) => {
                (table.how.sheet, table.how.sheets) = (Some(sheet.clone()), sheets.clone());
                if worth(&table).0 {
                    return Ok(table);
                }
                best = Ok(table);
            }
            Ok(_) | Err(ReadError::NoReadings) => {}
            Err(error @ (ReadError::UnknownColumn { .. } | ReadError::NoTimes { .. })) => best = best.or(Err(error)),
            Err(error) => return Err(error),
        }
    }
    best
}

/// A spreadsheet that opens a CSV file with the wrong separator puts each whole line in one cell.
fn read_cells(grid: &Grid, options: &ReadOptions) -> Result<Table, ReadError> {
    match table::read_grid(grid, options) {
        Err(ReadError::NoReadings) if grid.width() == 1 && options.delimiter.is_none() => {
            let lines: Vec<&str> = (0..grid.height()).map(|row| grid.text(row, 0)).collect();
            if lines.iter().any(|line| line.len() + 4 > grid::LONGEST_CELL) {
                return Err(ReadError::NoReadings);
            }
            table::read_grid(&text::split(&lines.join("\n"), options)?, options)
        }
        result => result,
    }
}

/// The calendar time of a spreadsheet's serial number.
fn serial_time(serial: f64, from_1904: bool) -> f64 {
    (serial + if from_1904 { 1462.0 } else { 0.0 } - SERIAL_OF_1970) * DAY
}
