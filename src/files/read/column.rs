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

/// This many readings at either end of a column may be glitches, which say nothing of its range.
const MOST_GLITCHES: usize = 3;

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
    /// By mark: the first row in which it is doubtful, and in how many it is.
    doubtful: [Option<(usize, usize)>; 2],
    has_fraction: bool,
    /// The least few numbers that are written plainly and are no codes, rising; and the negatives of the greatest few.
    ends: [Vec<f64>; 2],
    largest_sure: f64,
    has_minus: bool,
    /// The first unit typed beside a number.
    pub unit: Option<String>,
}

pub enum Value {
    Reading(f64),
    /// A number in brackets, as its negative.
    Negated(f64),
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

/// The decimal mark that the columns prove if they agree, and how many cells prove it.
pub fn proven_mark(columns: &[Column]) -> Option<(DecimalMark, usize)> {
    let marked = || columns.iter().filter(|column| column.is_numeric() && column.mark().is_some());
    let mark = marked().next()?.mark()?;
    let proofs = marked().map(|column| column.decimal[mark as usize]).sum();
    marked().all(|column| column.mark() == Some(mark)).then_some((mark, proofs))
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
            Marks::Doubtful(mark) => self.doubtful[mark as usize].get_or_insert((row, 0)).1 += 1,
        }
        let value = number.value;
        self.has_fraction |= value.fract() != 0.0;
        let is_foreign = number.unit.is_some() && self.unit.is_some() && number.unit != self.unit;
        if !number.bracketed && !is_foreign && code_margin(value).is_none() && value.abs() < HUGE {
            for (end, value) in self.ends.iter_mut().zip([value, -value]) {
                if end.get(MOST_GLITCHES).is_none_or(|&inner| value < inner) {
                    end.truncate(MOST_GLITCHES);
                    end.insert(end.partition_point(|&other| other < value), value);
                }
            }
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
        !self.has_marks() && !self.has_fraction
    }

    fn has_marks(&self) -> bool {
        self.decimal != [0, 0] || self.doubtful != [None, None]
    }

    /// From the least to the greatest reading, leaving out what may be glitches.
    fn range(&self) -> Option<(f64, f64)> {
        let inner = |end: &[f64]| end.get(MOST_GLITCHES.min(self.numbers / 10)).or(end.first()).copied();
        let (low, high) = (inner(&self.ends[0])?, -inner(&self.ends[1])?);
        Some((low.min(high), high.max(low)))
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
        // A stray mark or two in other columns must not make thousands of all this one's decimals.
        let against = |mark: DecimalMark| self.doubtful[1 - mark as usize].map_or(0, |(_, count)| count);
        let by_file = marks.proven.map_or(by_habit, |(mark, proofs)| (4 * proofs >= against(mark)).then_some(mark));
        match marks.chosen.or(self.mark()).or(by_file) {
            Some(mark) => {
                let is_sure = marks.chosen.is_some() || self.is_grouped || self.mark().is_none();
                Ok(Reader { column: self, mark, is_sure, unit: None, brackets_negate: false, codes: vec![] })
            }
            None => {
                let [point, comma] = DecimalMark::ALL;
                let (own, other) = if self.doubtful[1].is_some() { (comma, point) } else { (point, comma) };
                let row = self.doubtful[own as usize].map_or(0, |(row, _)| row);
                let values = Number::parse(grid.cell(row, column)).map(|number| [number.value, number.thousands()]);
                let choices = [own, other].into_iter().zip(values.into_iter().flatten()).collect();
                Err(ReadError::WhichDecimalMark { example: grid.place(row, column), choices })
            }
        }
    }

    /// Brackets are minus signs only where the column has no real ones and comes near zero.
    pub fn may_bracket_negatives(&self) -> bool {
        !self.has_minus && self.range().is_none_or(|(low, high)| low <= high - low)
    }
}

#[derive(Clone, Copy)]
pub struct FileMarks {
    pub chosen: Option<DecimalMark>,
    pub proven: Option<(DecimalMark, usize)>,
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
        self.column.has_marks().then_some(self.mark)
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

    /// `known` is the range of the series' earlier readings, if the file carries on from some.
    pub fn value(&self, cell: Cell, known: Option<(f64, f64)>) -> Value {
        let Some(number) = Number::parse(cell) else {
            return if super::kind::is_blank(cell.text) { Value::Blank } else { Value::Unreadable };
        };
        let value = self.size(&number);
        if self.is_code(value, known) {
            Value::Code
        } else if number.unit.is_some() && number.unit != self.unit || number.bracketed && !self.brackets_negate {
            Value::Unreadable
        } else if number.bracketed {
            Value::Negated(-value)
        } else {
            Value::Reading(value)
        }
    }

    /// A settlement may pass through -999 mm, so a code counts only well outside the other readings.
    fn is_code(&self, value: f64, known: Option<(f64, f64)>) -> bool {
        let is_apart = |margin: f64| {
            self.column.range().into_iter().chain(known).all(|(low, high)| {
                let reach = (margin * (high - low)).max(0.05 * value.abs());
                value < low - reach || value > high + reach
            })
        };
        value.abs() >= HUGE || self.codes.contains(&value) || code_margin(value).is_some_and(is_apart)
    }
}
