//! Why a file was not read.

use serde::{Deserialize, Serialize};

use super::{DateOrder, DecimalMark, Place, ReadOptions};
use crate::record::Clock;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ReadError {
    Empty,
    /// A picture, a PDF or other bytes that are neither text nor a workbook.
    NotATable,
    /// The workbook library's own account of the damage.
    BrokenWorkbook(String),
    Password,
    TooLarge(Limit),
    NoReadings,
    UnknownEncoding(String),
    UnknownSheet {
        asked: String,
        sheets: Vec<String>,
    },
    UnknownColumn {
        asked: String,
        columns: Vec<String>,
    },
    /// The column that should give the times, by its name and a cell that gives none.
    NoTimes {
        column: String,
        example: Place,
    },
    /// This row gives a day of each month, and nothing gives the year.
    NoYear {
        row: usize,
    },
    /// A quotation mark opens in this row and never closes.
    OpenQuote {
        row: usize,
    },
    /// This row has more cells than the header has names, as when commas both separate cells and mark decimals.
    TooManyCells {
        row: usize,
    },
    /// Each order that fits, with the time that it gives the example.
    WhichDateOrder {
        example: Place,
        choices: Vec<(DateOrder, f64)>,
    },
    /// Each mark, with the number that it gives the example.
    WhichDecimalMark {
        example: Place,
        choices: Vec<(DecimalMark, f64)>,
    },
    /// A later workbook has `new` sheets with known headings. Each choice is a set of sheets to join.
    WhichSheets {
        new: Vec<String>,
        choices: Vec<Vec<String>>,
    },
    /// A later workbook has no readings in the sheet that was read before, and has some in one that was left out.
    SheetGone {
        sheet: String,
    },
    /// One cell can only be day first, and another only month first.
    MixedDateOrders {
        day_first: Place,
        month_first: Place,
    },
    ClocksDiffer {
        files: [(String, Clock); 2],
    },
}

impl ReadError {
    /// For a question, `options` with each possible answer filled in. Otherwise none.
    pub fn answers(&self, options: &ReadOptions) -> Vec<Vec<ReadOptions>> {
        match self {
            ReadError::WhichDateOrder { choices, .. } => choices
                .iter()
                .map(|&(order, _)| vec![ReadOptions { date_order: Some(order), ..options.clone() }])
                .collect(),
            ReadError::WhichDecimalMark { choices, .. } => choices
                .iter()
                .map(|&(mark, _)| vec![ReadOptions { decimal_mark: Some(mark), ..options.clone() }])
                .collect(),
            ReadError::WhichSheets { choices, .. } => {
                let at = |sheet: &String| ReadOptions { sheet: Some(sheet.clone()), ..options.clone() };
                choices.iter().map(|sheets| sheets.iter().map(at).collect()).collect()
            }
            _ => vec![],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Bytes,
    UnpackedBytes,
    Rows,
    Columns,
    Cells,
    Series,
}

impl Limit {
    /// The most that is accepted.
    pub const fn most(self) -> usize {
        match self {
            Limit::Bytes => 200_000_000,
            Limit::UnpackedBytes => 600_000_000,
            Limit::Rows => 5_000_000,
            Limit::Columns => 16_384,
            Limit::Cells => 25_000_000,
            Limit::Series => 50_000,
        }
    }

    /// Refuses an amount past the limit.
    pub fn check(self, amount: u64) -> Result<(), ReadError> {
        if amount > self.most() as u64 { Err(ReadError::TooLarge(self)) } else { Ok(()) }
    }
}
