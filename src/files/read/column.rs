//! What a whole column holds, and so how each of its numbers is meant.

use std::ops::Range;

use super::grid::{Cell, Grid};
use super::kind::Kind;
use super::number::{Marks, Number};
use super::{DecimalMark, ReadError};

/// What loggers and agencies write for "no reading", with either sign.
const CODES: [f64; 19] = [
    9999.0,
    9999.9,
    9999.99,
    9999.999,
    99_999.0,
    99_999.9,
    99_999.99,
    999_999.0,
    999_999.9,
    9_999_999.0,
    99_999_999.0,
    999_999_999.0,
    6999.0,
    7999.0,
    8888.0,
    32_766.0,
    32_767.0,
    32_768.0,
    65_535.0,
];
/// Codes small enough to be readings, which must lie further from the rest to count.
const SMALL_CODES: [f64; 8] = [-999.0, -999.9, -999.99, -999.25, 999.9, 999.99, -99.9, -99.99];
const PLAIN_CODES: [f64; 2] = [-99.0, 999.0];
/// Beyond this lies only an overflow, or a format's own fill value.
const HUGE: f64 = 1e20;

#[derive(Clone, Default)]
pub struct Column {
    pub numbers: usize,
    pub dates: usize,
    pub times_of_day: usize,
    pub ordinals: usize,
    pub words: usize,
    /// By mark, point then comma: how many cells prove it to be the decimal mark.
    decimal: [usize; 2],
    is_grouped: bool,
    /// By mark: the first row in which it is doubtful.
    doubtful: [Option<usize>; 2],
    /// The least and greatest number that is written plainly and is no code.
    range: Option<(f64, f64)>,
    largest_sure: f64,
    has_minus: bool,
    /// The first unit typed beside a number.
    pub unit: Option<String>,
}

pub enum Value {
    Reading(f64),
    Blank,
    /// A number such as -9999.
    Code,
    Unreadable,
}

/// Surveys every column in one pass over the rows.
pub fn survey(grid: &Grid, rows: Range<usize>) -> Vec<Column> {
    let mut columns = vec![Column::default(); grid.width()];
    for row in rows {
        for (column, cell) in columns.iter_mut().zip(grid.row(row)).filter(|(_, cell)| !cell.text.is_empty()) {
            match Number::parse(cell) {
                Some(number) => column.add(row, number),
                None => match Kind::of_other(cell.text) {
                    Kind::Date => column.dates += 1,
                    Kind::TimeOfDay => column.times_of_day += 1,
                    Kind::Ordinal => column.ordinals += 1,
                    Kind::Words => column.words += 1,
                    Kind::Blank | Kind::Number => {}
                },
            }
        }
    }
    columns
}

/// The decimal mark that the columns prove, if they agree.
pub fn proven_mark<'a>(columns: impl Iterator<Item = &'a Column>) -> Option<DecimalMark> {
    let mut marks = columns.filter(|column| column.is_numeric()).filter_map(Column::mark);
    let first = marks.next()?;
    marks.all(|mark| mark == first).then_some(first)
}

/// How far outside the other readings' range, in spans of that range, a code must lie.
fn code_margin(value: f64) -> Option<f64> {
    match value.abs() {
        size if size < 6999.0 && !matches!(size as u32, 99 | 999) => None,
        size if CODES.contains(&size) => Some(0.5),
        _ if SMALL_CODES.contains(&value) => Some(1.0),
        _ => PLAIN_CODES.contains(&value).then_some(4.0),
    }
}

impl Column {
    fn add(&mut self, row: usize, number: Number) {
        self.numbers += 1;
        match number.marks {
            Marks::None => {}
            Marks::Decimal(mark) => self.decimal[mark as usize] += 1,
            Marks::Grouped(mark) => {
                (self.decimal[mark as usize], self.is_grouped) = (self.decimal[mark as usize] + 1, true)
            }
            Marks::Doubtful(mark) => _ = self.doubtful[mark as usize].get_or_insert(row),
        }
        let value = number.value;
        let is_foreign = number.unit.is_some() && self.unit.is_some() && number.unit != self.unit;
        if !number.bracketed && !is_foreign && code_margin(value).is_none() && value.abs() < HUGE {
            self.range = Some(self.range.map_or((value, value), |(low, high)| (low.min(value), high.max(value))));
            self.has_minus |= value < 0.0;
            if !matches!(number.marks, Marks::Doubtful(_)) {
                self.largest_sure = self.largest_sure.max(value.abs());
            }
        }
        if self.unit.is_none() {
            self.unit = number.unit;
        }
    }

    pub fn filled(&self) -> usize {
        self.numbers + self.dates + self.times_of_day + self.ordinals + self.words
    }

    /// A sensor that was broken for most of its life still has readings.
    pub fn is_numeric(&self) -> bool {
        2 * self.numbers > self.filled()
            || self.numbers >= 3 && 5 * self.numbers >= self.filled() && self.dates < self.numbers
    }

    pub fn is_whole(&self) -> bool {
        self.decimal == [0, 0] && self.doubtful == [None, None]
    }

    fn mark(&self) -> Option<DecimalMark> {
        let [points, commas] = self.decimal;
        (points + commas > 0).then_some(if commas > points { DecimalMark::Comma } else { DecimalMark::Point })
    }

    /// Settles this column's decimal mark: the user's, its own, the file's, or else a question.
    pub fn reader(&self, grid: &Grid, column: usize, marks: FileMarks) -> Result<Reader<'_>, ReadError> {
        let by_habit = match self.doubtful {
            [None, Some(_)] if grid.delimiter == Some(';') => Some(DecimalMark::Comma),
            [_, None] => Some(DecimalMark::Point),
            _ => None,
        };
        match marks.chosen.or(self.mark()).or(marks.proven).or(by_habit) {
            Some(mark) => {
                let is_sure = marks.chosen.is_some() || self.is_grouped || self.mark().is_none();
                Ok(Reader { column: self, mark, is_sure, unit: None, brackets_negate: false, codes: vec![] })
            }
            None => {
                let row = self.doubtful[1].unwrap_or(0);
                let values = Number::parse(grid.cell(row, column)).map(|number| [number.value, number.thousands()]);
                let choices =
                    [DecimalMark::Comma, DecimalMark::Point].into_iter().zip(values.into_iter().flatten()).collect();
                Err(ReadError::WhichDecimalMark { example: grid.place(row, column), choices })
            }
        }
    }

    /// Brackets are minus signs only where the column has no real ones and comes near zero.
    pub fn may_bracket_negatives(&self) -> bool {
        !self.has_minus && self.range.is_none_or(|(low, high)| low <= high - low)
    }
}

#[derive(Clone, Copy)]
pub struct FileMarks {
    pub chosen: Option<DecimalMark>,
    pub proven: Option<DecimalMark>,
}

/// Reads the cells of one column.
pub struct Reader<'a> {
    column: &'a Column,
    mark: DecimalMark,
    /// If not, the other mark may be a typist's slip and not a separator of thousands.
    is_sure: bool,
    /// A number with another unit beside it is unreadable.
    pub unit: Option<String>,
    pub brackets_negate: bool,
    /// The user's own codes for "no reading".
    pub codes: Vec<f64>,
}

impl Reader<'_> {
    /// The decimal mark, if any cell needed one.
    pub fn mark_used(&self) -> Option<DecimalMark> {
        (!self.column.is_whole()).then_some(self.mark)
    }

    /// The cell's number, whatever it stands for.
    pub fn number(&self, cell: Cell) -> Option<f64> {
        Number::parse(cell).map(|number| self.size(&number))
    }

    fn size(&self, number: &Number) -> f64 {
        match number.marks {
            Marks::Doubtful(mark)
                if mark != self.mark && (self.is_sure || self.column.largest_sure > 100.0 * number.value.abs()) =>
            {
                number.thousands()
            }
            _ => number.value,
        }
    }

    pub fn value(&self, cell: Cell) -> Value {
        let Some(number) = Number::parse(cell) else {
            return if super::kind::is_blank(cell.text) { Value::Blank } else { Value::Unreadable };
        };
        let value = self.size(&number);
        if self.is_code(value) {
            Value::Code
        } else if number.unit.is_some() && number.unit != self.unit || number.bracketed && !self.brackets_negate {
            Value::Unreadable
        } else {
            Value::Reading(if number.bracketed { -value } else { value })
        }
    }

    /// A settlement may pass through -999 mm, so a code counts only well outside the other readings.
    fn is_code(&self, value: f64) -> bool {
        let is_apart = |margin: f64| {
            self.column.range.is_none_or(|(low, high)| {
                let reach = (margin * (high - low)).max(0.05 * value.abs());
                value < low - reach || value > high + reach
            })
        };
        value.abs() >= HUGE || self.codes.contains(&value) || code_margin(value).is_some_and(is_apart)
    }
}
