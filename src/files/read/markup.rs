//! Tables written as markup: an ods file's content, and the web pages and Excel 2003 XML that monitoring
//! platforms export under the name `.xls`.
//!
//! They are streamed, because a few bytes of ods can stand for a hundred million repeated cells, and the
//! workbook library would build them all before any limit of ours applied.

use std::io::BufRead;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::grid::{Cell, Grid, start_of};
use super::{Limit, ReadError};

const MOST_TABLES: usize = 2000;

#[derive(Default)]
struct OpenCell {
    text: String,
    /// The value came in an attribute, and the text inside only shows it.
    is_given: bool,
    typed: bool,
    copies: usize,
    span: usize,
}

#[derive(Default)]
struct Tables {
    done: Vec<(String, Grid)>,
    cells_done: usize,
    name: String,
    grid: Grid,
    row: usize,
    row_copies: usize,
    column: usize,
    cell: Option<OpenCell>,
    row_cells: Vec<(usize, String, bool)>,
    /// For each column, the first row that a web page's tall cell leaves free.
    free_from: Vec<usize>,
    in_comment: bool,
}

/// Every table that has cells, with its name.
pub fn tables(source: impl BufRead) -> Result<Vec<(String, Grid)>, ReadError> {
    let mut reader = Reader::from_reader(source);
    let config = reader.config_mut();
    (config.expand_empty_elements, config.allow_dangling_amp) = (true, true);
    (config.check_end_names, config.allow_unmatched_ends) = (false, true);
    let (mut tables, mut buffer) = (Tables::default(), vec![]);
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(|error| ReadError::BrokenWorkbook(error.to_string()))? {
            Event::Start(tag) => tables.open(&tag)?,
            Event::End(tag) => tables.close(&tag.local_name().as_ref().to_ascii_lowercase())?,
            Event::Text(text) => tables.write(&text),
            Event::CData(text) => tables.write(&text),
            Event::GeneralRef(name) => {
                let entity = format!("&{};", &*name);
                tables.write(&unescape(&entity).unwrap_or(entity.as_str().into()));
            }
            Event::Eof => break,
            _ => {}
        }
    }
    tables.end_table()?;
    Ok(tables.done)
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = tag.html_attributes();
    let found = attributes
        .with_checks(false)
        .flatten()
        .find(|found| found.key.local_name().as_ref().eq_ignore_ascii_case(name))?;
    Some(unescape(&found.value).unwrap_or(found.value.as_ref().into()).into_owned())
}

fn count(tag: &BytesStart, name: &str) -> Option<usize> {
    attribute(tag, name)?.parse::<u64>().ok().map(|count| count.min(10_000_000) as usize)
}

impl Tables {
    fn open(&mut self, tag: &BytesStart) -> Result<(), ReadError> {
        match tag.local_name().as_ref().to_ascii_lowercase().as_str() {
            "table" | "worksheet" => {
                self.end_table()?;
                self.name = attribute(tag, "name").unwrap_or(std::mem::take(&mut self.name));
            }
            "table-row" | "row" | "tr" => {
                self.end_row()?;
                self.row = count(tag, "index").map_or(self.row, |index| index.saturating_sub(1));
                self.row_copies = count(tag, "number-rows-repeated").unwrap_or(1);
            }
            "table-cell" | "covered-table-cell" | "cell" | "td" | "th" => self.open_cell(tag)?,
            "data" => {
                if let Some(cell) = &mut self.cell {
                    cell.typed = attribute(tag, "type").is_some_and(|kind| kind == "Number");
                }
            }
            "annotation" | "comment" => self.in_comment = true,
            "p" | "s" | "br" | "line-break" => self.write(" "),
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &str) -> Result<(), ReadError> {
        match name {
            "table-row" | "row" | "tr" => self.end_row()?,
            "table-cell" | "covered-table-cell" | "cell" | "td" | "th" => self.end_cell()?,
            "annotation" | "comment" => self.in_comment = false,
            _ => {}
        }
        Ok(())
    }

    fn open_cell(&mut self, tag: &BytesStart) -> Result<(), ReadError> {
        self.end_cell()?;
        self.row_copies = self.row_copies.max(1);
        self.column = count(tag, "index").map_or(self.column, |index| index.saturating_sub(1));
        while self.free_from.get(self.column).is_some_and(|&free| free > self.row) {
            self.column += 1;
        }
        let span = count(tag, "colspan").or(count(tag, "mergeacross").map(|more| more + 1)).unwrap_or(1).max(1);
        if let Some(height) = count(tag, "rowspan") {
            Limit::Columns.check((self.column + span) as u64)?;
            self.free_from.resize(self.free_from.len().max(self.column + span), 0);
            self.free_from[self.column..self.column + span].fill(self.row + height);
        }
        let number = attribute(tag, "value");
        let clock =
            || attribute(tag, "time-value").map(|time| time.replace(['H', 'M'], ":").replace(['P', 'T', 'S'], ""));
        let typed = number.is_some();
        let given = number.or_else(|| attribute(tag, "date-value")).or_else(clock);
        let copies = count(tag, "number-columns-repeated").unwrap_or(1);
        self.cell = Some(OpenCell { is_given: given.is_some(), text: given.unwrap_or_default(), typed, copies, span });
        Ok(())
    }

    fn write(&mut self, text: &str) {
        if let Some(cell) =
            self.cell.as_mut().filter(|cell| !cell.is_given && cell.text.len() < 1000 && !self.in_comment)
        {
            cell.text.push_str(start_of(if cell.text.is_empty() { text.trim_start() } else { text }, 1000));
        }
    }

    fn end_cell(&mut self) -> Result<(), ReadError> {
        let Some(cell) = self.cell.take() else { return Ok(()) };
        let end = self.column + cell.copies.max(cell.span);
        if !cell.text.trim().is_empty() {
            Limit::Columns.check(end.max(self.row_cells.len()) as u64)?;
            let text = start_of(&cell.text, 1000);
            self.row_cells.extend((0..cell.copies).map(|copy| (self.column + copy, text.to_string(), cell.typed)));
        }
        self.column = end.min(Limit::Columns.most());
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), ReadError> {
        self.end_cell()?;
        if let Some(&(last, ..)) = self.row_cells.last() {
            let held = self.cells_done + self.grid.cell_count() + self.row.saturating_sub(self.grid.height());
            Limit::Cells.check(held as u64 + (last as u64 + 1) * self.row_copies as u64)?;
            for row in self.row..self.row + self.row_copies {
                for (column, text, typed) in &self.row_cells {
                    self.grid.put(row, *column, Cell { text, typed: *typed })?;
                }
            }
        }
        self.row = (self.row + self.row_copies).min(Limit::Rows.most() + 1);
        (self.row_copies, self.column) = (0, 0);
        self.row_cells.clear();
        Ok(())
    }

    fn end_table(&mut self) -> Result<(), ReadError> {
        self.end_row()?;
        self.grid.end_row()?;
        let grid = std::mem::take(&mut self.grid);
        if grid.width() > 0 && self.done.len() < MOST_TABLES {
            // A long cell weighs as much as several short ones.
            self.cells_done += grid.cell_count().max(grid.text_len() / 12) + grid.height();
            Limit::Cells.check(self.cells_done as u64)?;
            let name = Some(std::mem::take(&mut self.name)).filter(|name| !name.is_empty());
            self.done.push((name.unwrap_or_else(|| (self.done.len() + 1).to_string()), grid));
        }
        (self.row, self.free_from) = (0, vec![]);
        Ok(())
    }
}
