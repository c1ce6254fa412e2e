//! Tables for the user's spreadsheet. Text stays text: no cell is ever run as a formula.

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};
use serde::{Deserialize, Serialize};

use super::read::SERIAL_OF_1970;
use crate::record::{Clock, DAY};

/// What one of Excel's sheets holds below its header.
const SHEET_ROWS: usize = 1_048_575;
const SHEET_COLUMNS: u16 = 16_384;
const CELL_CHARACTERS: usize = 16_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Cell {
    #[default]
    Blank,
    /// Written in full precision, or blank if not finite.
    Number(f64),
    Text(String),
    Time(Clock, f64),
}

impl From<f64> for Cell {
    fn from(number: f64) -> Cell {
        Cell::Number(number)
    }
}

impl From<Option<f64>> for Cell {
    fn from(number: Option<f64>) -> Cell {
        number.map_or(Cell::Blank, Cell::Number)
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Cell {
        Cell::Text(text.into())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Cell {
        Cell::Text(text)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CsvFor {
    /// A saved file. It starts with a byte-order mark, without which Chinese Excel takes UTF-8 for GBK.
    Download,
    /// Standard output, where a script would trip on the mark.
    Pipe,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    pub name: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl Sheet {
    pub fn to_csv(&self, purpose: CsvFor) -> String {
        let start = if purpose == CsvFor::Download { "\u{feff}" } else { "" };
        let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(start.as_bytes().to_vec());
        let header = writer.write_record(self.header.iter().map(|name| inert(name)));
        let rows = self.rows.iter().try_for_each(|row| writer.write_record(row.iter().map(csv_field)));
        let bytes = header.and(rows).ok().and_then(|()| writer.into_inner().ok());
        bytes.and_then(|bytes| String::from_utf8(bytes).ok()).expect("text is written to memory")
    }
}

fn csv_field(cell: &Cell) -> String {
    match cell {
        Cell::Number(number) if *number == 0.0 || (1e-7..1e16).contains(&number.abs()) => (number + 0.0).to_string(),
        Cell::Number(number) if number.is_finite() => format!("{number:e}"),
        Cell::Blank | Cell::Number(_) => String::new(),
        Cell::Text(text) => inert(text),
        Cell::Time(clock, time) => clock.iso(*time),
    }
}

/// A spreadsheet set to semicolons or tabs starts a cell after each of them, so every piece that could open a
/// formula gets an apostrophe.
fn inert(text: &str) -> String {
    let opens_formula =
        |piece: &str| piece.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let pieces = text.split_inclusive([';', '\t', '\r', '\n']);
    pieces.flat_map(|piece| [if opens_formula(piece) { "'" } else { "" }, piece]).collect()
}

/// An Excel workbook with real dates and a frozen header row. A table too long for one sheet runs on to the next.
pub fn to_xlsx(sheets: &[Sheet]) -> Vec<u8> {
    let write = || {
        let mut workbook = Workbook::new();
        let mut names = vec![];
        for sheet in sheets {
            for rows in sheet.rows.chunks(SHEET_ROWS).chain(sheet.rows.is_empty().then_some(&[][..])) {
                let name = tab_name(&sheet.name, &names);
                fill(workbook.add_worksheet().set_name(&name)?, &sheet.header, rows)?;
                names.push(name.to_lowercase());
            }
        }
        workbook.save_to_buffer()
    };
    write().expect("names, sizes and texts are kept within Excel's limits")
}

/// Excel wants distinct names of up to 31 UTF-16 units, free of a few characters.
fn tab_name(wanted: &str, taken: &[String]) -> String {
    let plain = wanted.replace(|c: char| "[]:*?/\\'".contains(c) || c.is_control() || c.len_utf16() > 1, " ");
    let stem: String = plain.trim().chars().take(26).collect();
    let stem = if stem.is_empty() { "Sheet" } else { stem.trim_end() };
    let mut names = [stem.to_string()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
    names
        .find(|name| !taken.contains(&name.to_lowercase()) && !name.eq_ignore_ascii_case("history"))
        .unwrap_or_default()
}

fn fill(worksheet: &mut Worksheet, header: &[String], rows: &[Vec<Cell>]) -> Result<(), XlsxError> {
    let has_hours = |cell: &Cell| matches!(cell, Cell::Time(Clock::Calendar, time) if time % DAY != 0.0);
    let date = Format::new().set_num_format(if rows.iter().flatten().any(has_hours) {
        "yyyy-mm-dd hh:mm:ss"
    } else {
        "yyyy-mm-dd"
    });
    let fitted = |text: &str| text.chars().take(CELL_CHARACTERS).collect::<String>();
    for (column, name) in (0..SHEET_COLUMNS).zip(header) {
        worksheet
            .write_string_with_format(0, column, fitted(name), &Format::new().set_bold())?
            .set_column_width(column, 20)?;
    }
    for (row, cells) in (1..).zip(rows) {
        for (column, cell) in (0..SHEET_COLUMNS).zip(cells) {
            match cell {
                Cell::Time(Clock::Calendar, time) => {
                    worksheet.write_number_with_format(row, column, time / DAY + SERIAL_OF_1970, &date)?
                }
                Cell::Number(number) | Cell::Time(_, number) if number.is_finite() => {
                    worksheet.write_number(row, column, *number)?
                }
                Cell::Text(text) => worksheet.write_string(row, column, fitted(text))?,
                _ => worksheet,
            };
        }
    }
    worksheet.set_freeze_panes(1, 0).map(|_| ())
}
