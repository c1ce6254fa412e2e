//! How a file was read: every guess, and everything that did not become a reading.

use serde::{Deserialize, Serialize};

use super::{DateOrder, DecimalMark, Layout, TimeCount};

/// Rows count from 1, as in a spreadsheet's margin, and columns from 0 (see [`column_letters`]).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HowRead {
    pub file: String,
    /// Empty for a text file.
    pub sheets: Vec<String>,
    pub sheet: Option<String>,
    pub encoding: Option<String>,
    pub delimiter: Option<char>,
    /// `None` where no number was written with a mark.
    pub decimal_mark: Option<DecimalMark>,
    pub layout: Layout,
    /// With [`Layout::Across`], this and every other row below is a column of the file, and every column a row.
    /// A [`Place`] is always the file's own.
    pub first_row: usize,
    /// The first row of the header, and how many it has.
    pub header_row: usize,
    pub header_rows: usize,
    /// Rows that gave a time.
    pub rows: usize,
    /// The name of each column.
    pub columns: Vec<String>,
    /// The columns that gave the times: several for a date and a time of day, or for tables side by side.
    pub time_columns: Vec<usize>,
    /// The columns that name each row's point.
    pub point_columns: Vec<usize>,
    /// Columns of words, which give no series.
    pub text_columns: Vec<usize>,
    /// `None` where no date could be taken in two ways.
    pub date_order: Option<DateOrder>,
    /// `None` where the times were written as dates.
    pub time_count: Option<TimeCount>,
    pub newest_first: bool,
    /// Whether times carried different zone offsets, and were all moved to the first one's.
    pub zones_aligned: bool,
    pub preview: Vec<PreviewRow>,
    /// Cells that are neither a reading nor a known way to write "no reading".
    pub unreadable: Listed<Place>,
    /// Numbers such as -9999 that were taken to mean "no reading".
    pub no_reading: Listed<Place>,
    /// Numbers in brackets that were taken as negative.
    pub negated: Listed<Place>,
    /// Rows among or below the readings that have no usable time, each by that cell or its first filled one.
    pub skipped: Listed<Place>,
    /// Rows with more cells than the header has names, so that their readings cannot be placed.
    pub slipped: Listed<Place>,
    /// Times that break the order of their neighbours, as a mistyped date does. They were kept.
    pub out_of_order: Listed<Place>,
    /// Times that a series gave more than once. Their readings were averaged.
    pub repeated: Listed<Repeat>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PreviewRow {
    pub row: usize,
    pub cells: Vec<String>,
}

/// A cell and the start of its text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub row: usize,
    pub column: usize,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Repeat {
    pub series: String,
    pub time: f64,
    pub readings: usize,
    pub low: f64,
    pub high: f64,
}

/// A count, and the first few of what was counted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listed<T> {
    pub count: usize,
    pub first: Vec<T>,
}

impl<T> Listed<T> {
    const KEPT: usize = 200;

    pub(super) fn add(&mut self, item: impl FnOnce() -> T) {
        self.count += 1;
        if self.first.len() < Self::KEPT {
            self.first.push(item());
        }
    }
}

/// A spreadsheet's name for a column counted from 0: A, B, …, Z, AA.
pub fn column_letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", column_letters(column / 26 - 1)) }
}
