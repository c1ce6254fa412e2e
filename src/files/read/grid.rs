//! The cells of one sheet or text file, as text in one buffer: four bytes a cell beyond the text itself.

use super::{Limit, Place, ReadError};

/// Longer cells are notes, and their start is enough to show them.
pub const LONGEST_CELL: usize = 300;
const TYPED: u32 = 1 << 31;

#[derive(Clone, Copy, Default)]
pub struct Cell<'a> {
    pub text: &'a str,
    /// A workbook stored it as a number, so its point is a decimal point.
    pub typed: bool,
}

impl Cell<'_> {
    /// The start of the text, or a workbook's number without the noise that its formula left.
    pub fn shown(self) -> String {
        let number = self.text.parse::<f64>().ok().filter(|_| self.typed && self.text.len() > 14);
        let rounded = number.and_then(|number| format!("{number:.8e}").parse::<f64>().ok());
        start_of(&rounded.map_or(self.text.into(), |number| number.to_string()), 80).into()
    }
}

#[derive(Default)]
pub struct Grid {
    text: String,
    /// Where each cell ends in `text`, with `TYPED` set for a workbook's numbers.
    cell_ends: Vec<u32>,
    /// Where each row ends in `cell_ends`.
    row_ends: Vec<u32>,
    width: usize,
    pub delimiter: Option<char>,
    pub counts_from_1904: bool,
    /// Rows here are the file's columns.
    pub is_turned: bool,
    /// In a yearbook's table that was unfolded, the file's row and column behind each row.
    pub origins: Vec<(usize, usize)>,
}

impl Grid {
    pub fn with_capacity(bytes: usize) -> Grid {
        Grid { text: String::with_capacity(bytes), ..Grid::default() }
    }

    pub fn push(&mut self, cell: Cell) -> Result<(), ReadError> {
        let text =
            cell.text.trim_matches(|c: char| c <= ' ' || c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'));
        self.text.push_str(start_of(text, LONGEST_CELL));
        self.cell_ends.push(self.text.len() as u32 | if cell.typed { TYPED } else { 0 });
        Limit::UnpackedBytes.check(2 * self.text.len() as u64)?;
        Limit::Cells.check(self.cell_ends.len() as u64)?;
        if self.is_turned { Limit::Series } else { Limit::Columns }.check(self.open_row_len() as u64)
    }

    pub fn push_text(&mut self, text: &str) -> Result<(), ReadError> {
        self.push(Cell { text, typed: false })
    }

    /// Puts a cell at its place, after blanks as needed. Cells must come in reading order.
    pub fn put(&mut self, row: usize, column: usize, cell: Cell) -> Result<(), ReadError> {
        Limit::Rows.check(row as u64)?;
        while self.height() < row {
            self.end_row()?;
        }
        if (row, column) < (self.height(), self.open_row_len()) {
            return Err(ReadError::BrokenWorkbook("cells out of order".into()));
        }
        while self.open_row_len() < column {
            self.push_text("")?;
        }
        self.push(cell)
    }

    pub fn end_row(&mut self) -> Result<(), ReadError> {
        let first = self.row_start(self.height());
        if self.cell_start(first) == self.text.len() {
            self.cell_ends.truncate(first);
        }
        self.width = self.width.max(self.open_row_len());
        self.row_ends.push(self.cell_ends.len() as u32);
        Limit::Rows.check(self.height() as u64)
    }

    pub fn height(&self) -> usize {
        self.row_ends.len()
    }

    pub fn text_len(&self) -> usize {
        self.text.len()
    }

    pub fn cell_count(&self) -> usize {
        self.cell_ends.len()
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// How many cells a row was written with; 0 if all are blank.
    pub fn row_len(&self, row: usize) -> usize {
        self.row_ends.get(row).map_or(0, |&end| end as usize - self.row_start(row))
    }

    pub fn row(&self, row: usize) -> impl Iterator<Item = Cell<'_>> {
        (0..self.row_len(row)).map(move |column| self.nth(self.row_start(row) + column))
    }

    pub fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        if column < self.row_len(row) { self.nth(self.row_start(row) + column) } else { Cell::default() }
    }

    pub fn text(&self, row: usize, column: usize) -> &str {
        self.cell(row, column).text
    }

    /// Where the user finds a cell in their own file.
    pub fn place(&self, row: usize, column: usize) -> Place {
        let text = self.cell(row, column).shown();
        let (row, column) =
            self.origins.get(row).copied().unwrap_or(if self.is_turned { (column, row) } else { (row, column) });
        Place { row: row + 1, column, text }
    }

    /// The rows from `first` on as columns. Those before it become blank, so that every cell keeps its number.
    pub fn turned(&self, first: usize) -> Result<Grid, ReadError> {
        let rows = (0..self.height()).rfind(|&row| self.row_len(row) > 0).map_or(0, |last| last + 1);
        Limit::Cells.check(rows as u64 * self.width as u64)?;
        let mut turned = Grid { is_turned: true, delimiter: self.delimiter, ..Grid::with_capacity(self.text.len()) };
        turned.counts_from_1904 = self.counts_from_1904;
        for column in 0..self.width {
            for row in 0..rows {
                turned.push(if row < first { Cell::default() } else { self.cell(row, column) })?;
            }
            turned.end_row()?;
        }
        Ok(turned)
    }

    fn open_row_len(&self) -> usize {
        self.cell_ends.len() - self.row_start(self.height())
    }

    fn row_start(&self, row: usize) -> usize {
        row.checked_sub(1).map_or(0, |before| self.row_ends[before] as usize)
    }

    fn cell_start(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |before| (self.cell_ends[before] & !TYPED) as usize)
    }

    fn nth(&self, index: usize) -> Cell<'_> {
        Cell {
            text: &self.text[self.cell_start(index)..self.cell_start(index + 1)],
            typed: self.cell_ends[index] & TYPED != 0,
        }
    }
}

/// At most the first `bytes` of a text, cut between characters.
pub fn start_of(text: &str, bytes: usize) -> &str {
    if text.len() <= bytes {
        return text;
    }
    &text[..(0..=bytes).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0)]
}
