//! Bytes to a [`Record`].
//!
//! `text`, `workbook` and `markup` make a `grid` of cells, which `calendar` unfolds if it is a yearbook's.
//! `body` and `header` find the table in it, and
//! `column` settles how its numbers are written. `timeline` gives each row a time, `groups` a point, and
//! `gather` collects the series. Every guess is kept in [`HowRead`] and can be overruled by [`ReadOptions`].

mod aligned;
mod body;
mod calendar;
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
/// A sheet with fewer rows of numbers may be a cover.
const FEW_ROWS: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub record: Record,
    pub how: HowRead,
}

/// Reads a file of any supported kind, or cells pasted from a spreadsheet. `name` is only passed on.
pub fn read(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Table, ReadError> {
    let (record, how) = attempt(name, bytes, options);
    Ok(Table { record: record?, how })
}

/// As [`read`], but a refusal too comes with the guesses made so far and a preview, to help the user mend it.
pub fn attempt(name: &str, bytes: &[u8], options: &ReadOptions) -> (Result<Record, ReadError>, HowRead) {
    let mut how = HowRead { file: name.into(), ..HowRead::default() };
    let record = Limit::Bytes.check(bytes.len() as u64).and_then(|()| match Workbook::open(bytes)? {
        Some(workbook) => read_workbook(workbook, options, &mut how),
        None => read_text(bytes, options, &mut how),
    });
    (record, how)
}

/// A workbook's sheets, without reading any. A text file has none.
pub(super) fn sheet_names(bytes: &[u8]) -> Vec<String> {
    let no_such_sheet = ReadOptions { sheet: Some("\0".into()), ..ReadOptions::default() };
    attempt("", bytes, &no_such_sheet).1.sheets
}

fn read_text(bytes: &[u8], options: &ReadOptions, how: &mut HowRead) -> Result<Record, ReadError> {
    let (text, encoding) = text::decode(bytes, options.encoding.as_deref())?;
    how.encoding = Some(encoding.into());
    let start = grid::start_of(text.trim_start(), 100_000);
    if start.is_empty() {
        return Err(ReadError::Empty);
    }
    if start.starts_with('<') && start.to_ascii_lowercase().contains("<table") {
        return read_workbook(Workbook::Markup(markup::tables(text.as_bytes())?), options, how);
    }
    if ["%PDF", "{", "[{", "<?xml"].iter().any(|opening| start.starts_with(opening)) {
        return Err(ReadError::NotATable);
    }
    if let Some(asked) = &options.sheet {
        return Err(ReadError::UnknownSheet { asked: asked.clone(), sheets: vec![] });
    }
    let grid = text::split(&text, options)?;
    drop(text);
    read_cells(&grid, options, how)
}

/// The sheet that was asked for; or else the first that has readings with times, past any cover sheet.
fn read_workbook(mut workbook: Workbook, options: &ReadOptions, how: &mut HowRead) -> Result<Record, ReadError> {
    let sheets = workbook.sheets();
    how.sheets.clone_from(&sheets);
    let tried = match &options.sheet {
        None => &sheets[..sheets.len().min(SHEETS_TRIED)],
        Some(asked) => {
            let loosely = || sheets.iter().position(|sheet| sheet.trim().to_lowercase() == asked.trim().to_lowercase());
            let found = sheets.iter().position(|sheet| sheet == asked).or_else(loosely);
            let at = found.ok_or_else(|| ReadError::UnknownSheet { asked: asked.clone(), sheets: sheets.clone() })?;
            &sheets[at..=at]
        }
    };
    let (blank, mut best, mut best_worth) = (how.clone(), Err(ReadError::NoReadings), None);
    for sheet in tried {
        let mut own = HowRead { sheet: Some(sheet.clone()), ..blank.clone() };
        let result = workbook.take(sheet).and_then(|grid| read_cells(&grid, options, &mut own));
        let worth = match &result {
            Ok(_) if own.rows >= FEW_ROWS && own.time_count != Some(TimeCount::Rows) => usize::MAX,
            Ok(_) => 2 + own.rows,
            Err(ReadError::NoReadings) => 0,
            Err(ReadError::UnknownColumn { .. }) => 1,
            // Readings whose times cannot be read matter more than a cover sheet's few numbers.
            Err(ReadError::NoTimes { .. }) => 2 + FEW_ROWS,
            Err(_) => usize::MAX,
        };
        if Some(worth) > best_worth {
            (best, best_worth, *how) = (result, Some(worth), own);
        }
        if worth == usize::MAX {
            break;
        }
    }
    best
}

/// A spreadsheet that opens a CSV file with the wrong separator puts each whole line in one cell.
fn read_cells(grid: &Grid, options: &ReadOptions, how: &mut HowRead) -> Result<Record, ReadError> {
    match table::read_grid(grid, options, how) {
        Err(ReadError::NoReadings) if grid.width() == 1 && options.delimiter.is_none() => {
            let lines: Vec<&str> = (0..grid.height()).map(|row| grid.text(row, 0)).collect();
            if lines.iter().any(|line| line.len() + 4 > grid::LONGEST_CELL) {
                return Err(ReadError::NoReadings);
            }
            *how = HowRead {
                file: how.file.clone(),
                sheets: how.sheets.clone(),
                sheet: how.sheet.take(),
                encoding: how.encoding.take(),
                ..HowRead::default()
            };
            table::read_grid(&text::split(&lines.join("\n"), options)?, options, how)
        }
        result => result,
    }
}

/// The calendar time of a spreadsheet's serial number.
fn serial_time(serial: f64, from_1904: bool) -> f64 {
    (serial + if from_1904 { 1462.0 } else { 0.0 } - SERIAL_OF_1970) * DAY
}
