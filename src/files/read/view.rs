//! A grid with its header found and its columns surveyed: what every later step works from.

use std::ops::Range;

use super::body::Head;
use super::column::{Column, FileMarks, Reader, proven_mark, survey};
use super::grid::Grid;
use super::header::{Finder, Header, Heading};
use super::kind::Kind;
use super::label::{Label, NOTES, WHEN};
use super::{Limit, ReadError, ReadOptions, column_letters, role};
use crate::record::{Role, Series};

pub struct View<'a> {
    pub grid: &'a Grid,
    pub options: &'a ReadOptions,
    pub usual: Vec<Kind>,
    pub header_rows: Range<usize>,
    pub headings: Vec<Heading>,
    pub first_row: usize,
    pub columns: Vec<Column>,
    /// The column that was the row of times, in a turned grid.
    pub known_time: Option<usize>,
    /// How many cells the header of a comma-separated file has. A row with more has slipped.
    named_width: Option<usize>,
    marks: FileMarks,
}

impl<'a> View<'a> {
    pub fn new(grid: &'a Grid, head: &Head, options: &'a ReadOptions) -> Result<View<'a>, ReadError> {
        let (guessed, chosen) = (head.body(), options.first_row.map(|row| row.saturating_sub(1).min(grid.height())));
        // A later first row only leaves readings out: the header stays where it is.
        let start =
            guessed.as_ref().map(|body| body.start).into_iter().chain(chosen).min().ok_or(ReadError::NoReadings)?;
        let usual = match chosen {
            Some(row) => Head::of(grid, row).usual_kinds().map(|(usual, _)| usual),
            None => guessed.map(|body| body.usual),
        };
        let usual = usual.ok_or(ReadError::NoReadings)?;
        let finder = Finder { grid, usual: &usual };
        let mut header = finder.find(0..start, false);
        let mut first_row = chosen.unwrap_or_else(|| first_row(grid, &header, start, &usual));
        if let Some(rows) = options.header_rows {
            let end = chosen.unwrap_or(header.rows.end.min(first_row).max(rows).min(grid.height()));
            first_row = first_row.max(end);
            header = finder.find(end.saturating_sub(rows)..end, true);
        }
        let columns = survey(grid, first_row..grid.height());
        let used = columns.iter().filter(|column| column.filled() > 0).count();
        let filled_rows =
            (first_row..grid.height()).rfind(|&row| grid.row_len(row) > 0).map_or(0, |last| last + 1 - first_row);
        Limit::Cells.check(used as u64 * filled_rows as u64)?;
        let marks = FileMarks { chosen: options.decimal_mark, proven: proven_mark(&columns) };
        let named_width =
            header.names_row.filter(|_| grid.delimiter == Some(',') && !grid.is_turned).map(|row| grid.row_len(row));
        let mut view = View {
            grid,
            options,
            usual,
            header_rows: header.rows,
            headings: header.headings,
            first_row,
            columns,
            known_time: None,
            named_width,
            marks,
        };
        view.check_width(header.names_row, start)?;
        Ok(view)
    }

    /// Deals with a header that is shorter than most rows.
    fn check_width(&mut self, names_row: Option<usize>, start: usize) -> Result<(), ReadError> {
        let Some(width) = names_row
            .map(|row| self.grid.row_len(row))
            .filter(|_| self.grid.delimiter.is_some() && !self.grid.is_turned)
        else {
            return Ok(());
        };
        let beyond: usize = self.columns.get(width).map_or(0, |column| column.numbers);
        let rows = self.columns.iter().map(Column::filled).max().unwrap_or(0);
        let is_when = |column: usize| Label::new(&self.headings[column].leaf).has(WHEN);
        // R leaves out the name of the first column, which holds row names or dates.
        let is_shifted = self.grid.row_len(start) == width + 1
            && (is_when(0) && !self.usual[0].is_time() && self.usual.get(1).is_some_and(|kind| kind.is_time())
                || self.usual[0].is_time() && role::is_measured(&Label::new(&self.headings[0].leaf)) && !is_when(0));
        if is_shifted && 2 * beyond > rows {
            self.headings[..=width].rotate_right(1);
            self.headings[0] = Heading { name: "Column A".into(), ..Heading::default() };
            self.named_width = self.named_width.map(|width| width + 1);
        } else if 5 * beyond > rows {
            if self.named_width.is_some() && self.columns.iter().all(|column| !column.is_numeric() || column.is_whole())
            {
                let row = self.rows().find(|&row| self.has_slipped(row)).unwrap_or(start);
                return Err(ReadError::TooManyCells { row: row + 1 });
            }
            self.named_width = None;
        }
        Ok(())
    }

    pub fn rows(&self) -> Range<usize> {
        self.first_row..self.grid.height()
    }

    /// Whether a stray comma has pushed this row's cells to the right.
    pub fn has_slipped(&self, row: usize) -> bool {
        let length = self.grid.row_len(row);
        let Some(width) = self.named_width.filter(|&width| (1..length).contains(&width)) else { return false };
        let is_number = |column: usize| Kind::of(self.grid.cell(row, column)) == Kind::Number;
        // Where the last column holds notes, the surplus cell is the note and a reading has taken its place.
        let is_longest = length > self.grid.row_len(row + 1).max(self.grid.row_len(row.saturating_sub(1)));
        let has_few_numbers = |column: &Column| 5 * column.numbers < self.rows().len().max(10);
        (width..length).any(is_number)
            || is_longest && is_number(width - 1) && self.columns.get(width - 1).is_some_and(has_few_numbers)
    }

    pub fn label(&self, column: usize) -> Label {
        Label::new(&self.headings[column].leaf)
    }

    pub fn holds_readings(&self, column: usize) -> bool {
        self.columns[column].is_numeric()
            && !self.label(column).has_only(NOTES)
            && self.named_width.is_none_or(|width| column < width)
    }

    pub fn reader(&self, column: usize) -> Result<Reader<'_>, ReadError> {
        let found = &self.columns[column];
        let mut reader = found.reader(self.grid, column, self.marks)?;
        reader.unit = self.headings[column].unit.clone().or(found.unit.clone());
        let role = role::guess_role(&self.headings[column].leaf, &Series::default());
        reader.brackets_negate =
            found.may_bracket_negatives() && !matches!(role, Role::Rain | Role::Flow | Role::Level);
        reader.codes.clone_from(&self.options.missing);
        Ok(reader)
    }

    /// The column that the user means, by its name in any case or by its letter.
    pub fn find(&self, asked: &str) -> Result<usize, ReadError> {
        let (all, wanted) = (0..self.headings.len(), asked.trim().to_lowercase());
        let by = |key: &dyn Fn(usize) -> String| all.clone().find(|&column| key(column).to_lowercase() == wanted);
        let exact = self.headings.iter().position(|heading| heading.name == asked);
        let found = exact
            .or_else(|| by(&|column| self.headings[column].name.clone()))
            .or_else(|| by(&|column| self.headings[column].leaf.clone()));
        found.or_else(|| by(&column_letters)).ok_or_else(|| ReadError::UnknownColumn {
            asked: asked.into(),
            columns: self.headings.iter().map(|heading| heading.name.clone()).collect(),
        })
    }
}

/// Rows of numbers between the header and the first sure row belong to the body, where they are read or reported.
fn first_row(grid: &Grid, header: &Header, start: usize, usual: &[Kind]) -> usize {
    let has_number = |row: usize| {
        grid.row(row).zip(usual).any(|(cell, &usual)| usual == Kind::Number && Kind::of(cell) == Kind::Number)
    };
    match header.names_row {
        Some(_) => (header.rows.end..start).find(|&row| has_number(row)).unwrap_or(start),
        None => (0..start)
            .rev()
            .take_while(|&row| has_number(row) && grid.row_len(row) == grid.row_len(start))
            .last()
            .unwrap_or(start),
    }
}
