//! A workbook's sheets, each as a grid.

use std::fmt::{Display, Write as _};
use std::io::{BufReader, Cursor, Read, copy, sink};

use calamine::{Data, DataRef, Reader, SheetVisible, Xls, XlsError, XlsOptions, Xlsx, XlsxError};
use zip::ZipArchive;

use super::grid::{Cell, Grid};
use super::{Limit, ReadError, markup, serial_time};
use crate::record::{Clock, DAY};

/// An xls sheet has at most 65,536 rows, and the library holds 32 bytes for each cell of every sheet.
const MOST_XLS_CELLS: usize = 10_000_000;

type Bytes<'a> = Cursor<&'a [u8]>;

pub enum Workbook<'a> {
    Xlsx(Box<Xlsx<Bytes<'a>>>),
    Xls(Box<Xls<Bytes<'a>>>),
    Markup(Vec<(String, Grid)>),
}

fn broken(error: impl Display) -> ReadError {
    ReadError::BrokenWorkbook(error.to_string())
}

impl<'a> Workbook<'a> {
    /// Goes by the first bytes, since exports are often misnamed. `None` if they are not a workbook's.
    pub fn open(bytes: &'a [u8]) -> Result<Option<Workbook<'a>>, ReadError> {
        if bytes.starts_with(b"PK\x03\x04") {
            return open_zipped(bytes).map(Some);
        }
        if !bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Ok(None);
        }
        let mut options = XlsOptions::default();
        options.max_cells = MOST_XLS_CELLS;
        match Xls::new_with_options(Cursor::new(bytes), options) {
            Ok(book) => Ok(Some(Workbook::Xls(Box::new(book)))),
            Err(XlsError::CellLimitExceeded { .. }) => Err(ReadError::TooLarge(Limit::Cells)),
            Err(XlsError::Password) => Err(ReadError::Password),
            // An xlsx file with a password is wrapped in the old format's container.
            Err(_) if matches!(Xlsx::new(Cursor::new(bytes)), Err(XlsxError::Password)) => Err(ReadError::Password),
            Err(error) => Err(broken(error)),
        }
    }

    /// The sheets' names, hidden ones last.
    pub fn sheets(&self) -> Vec<String> {
        let mut sheets = match self {
            Workbook::Xlsx(book) => book.sheets_metadata().to_vec(),
            Workbook::Xls(book) => book.sheets_metadata().to_vec(),
            Workbook::Markup(tables) => return tables.iter().map(|(name, _)| name.clone()).collect(),
        };
        sheets.retain(|sheet| sheet.typ == calamine::SheetType::WorkSheet);
        sheets.sort_by_key(|sheet| sheet.visible != SheetVisible::Visible);
        sheets.into_iter().map(|sheet| sheet.name).collect()
    }

    /// A sheet's cells. Each sheet can be taken once.
    pub fn take(&mut self, sheet: &str) -> Result<Grid, ReadError> {
        let mut grid = Grid::default();
        let mut text = String::new();
        match self {
            Workbook::Xlsx(book) => {
                grid.counts_from_1904 = book.has_1904_epoch();
                let mut cells = book.worksheet_cells_reader(sheet).map_err(broken)?;
                while let Some(cell) = cells.next_cell().map_err(broken)? {
                    let (row, column) = cell.get_position();
                    if !matches!(cell.get_value(), DataRef::Empty) {
                        put(&mut grid, (row as usize, column as usize), &cell.get_value().clone().into(), &mut text)?;
                    }
                }
            }
            Workbook::Xls(book) => {
                grid.counts_from_1904 = book.has_1904_epoch();
                let range = book.worksheet_range(sheet).map_err(broken)?;
                let (top, left) = range.start().unwrap_or_default();
                for (row, column, data) in range.used_cells() {
                    put(&mut grid, (top as usize + row, left as usize + column), data, &mut text)?;
                }
            }
            Workbook::Markup(tables) => {
                let table = tables.iter_mut().find(|(name, _)| name == sheet);
                return Ok(table.map(|(_, grid)| std::mem::take(grid)).unwrap_or_default());
            }
        }
        grid.end_row()?;
        Ok(grid)
    }
}

fn open_zipped(bytes: &[u8]) -> Result<Workbook<'_>, ReadError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(broken)?;
    check_unpacked_size(&mut archive)?;
    if let Ok(content) = archive.by_name("content.xml") {
        return markup::tables(BufReader::new(content)).map(Workbook::Markup);
    }
    if !archive.file_names().flatten().any(|name| name.to_lowercase().ends_with("workbook.xml")) {
        return Err(ReadError::NotATable);
    }
    Xlsx::new(Cursor::new(bytes)).map(|book| Workbook::Xlsx(Box::new(book))).map_err(broken)
}

/// Refuses by the sizes that the archive declares, which is instant, and then holds each part to its word.
fn check_unpacked_size(archive: &mut ZipArchive<Bytes>) -> Result<(), ReadError> {
    let mut total = 0_u64;
    for index in 0..archive.len() {
        let part = archive.by_index_raw(index).map_err(broken)?;
        // Strings and styles are held in memory, at several times their size; sheets are streamed.
        let is_held =
            part.name().is_ok_and(|name| ["sharedStrings.xml", "styles.xml"].iter().any(|end| name.ends_with(end)));
        total = total.saturating_add(part.size().saturating_mul(if is_held { 6 } else { 1 }));
    }
    Limit::UnpackedBytes.check(total)?;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(broken)?;
        let declared = part.size();
        if copy(&mut part.take(declared + 1), &mut sink()).map_err(broken)? > declared {
            return Err(broken("a part is larger than it declares"));
        }
    }
    Ok(())
}

fn put(grid: &mut Grid, (row, column): (usize, usize), data: &Data, text: &mut String) -> Result<(), ReadError> {
    text.clear();
    let mut typed = matches!(data, Data::Float(_) | Data::Int(_));
    let _ = match data {
        Data::Empty => return Ok(()),
        Data::Float(number) if *number != 0.0 && !(1e-9..1e18).contains(&number.abs()) => write!(text, "{number:e}"),
        Data::DateTime(cell) if cell.is_duration() || (0.0..1.0).contains(&cell.as_f64()) => {
            let seconds = to_the_second(cell.as_f64() * DAY);
            write!(
                text,
                "{:02}:{:02}:{:02}",
                (seconds / 3600.0).floor(),
                (seconds / 60.0 % 60.0).floor(),
                (seconds % 60.0 * 1000.0).round() / 1000.0
            )
        }
        // Nobody monitored anything in 1903: this is a reading in a cell that is formatted as a date.
        Data::DateTime(cell) if cell.as_f64() < 1500.0 => {
            typed = true;
            write!(text, "{}", cell.as_f64())
        }
        Data::DateTime(cell) => {
            text.write_str(&Clock::Calendar.label(to_the_second(serial_time(cell.as_f64(), grid.counts_from_1904))))
        }
        other => write!(text, "{other}"),
    };
    if text.trim().is_empty() { Ok(()) } else { grid.put(row, column, Cell { text, typed }) }
}

/// A column filled by adding an hour to the cell above drifts by a few milliseconds, to 09:49:59.997.
fn to_the_second(seconds: f64) -> f64 {
    if (seconds - seconds.round()).abs() < 0.006 { seconds.round() } else { seconds }
}
