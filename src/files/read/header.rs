//! The columns' names and units, from the rows above the readings.

use std::collections::BTreeSet;
use std::ops::Range;

use super::grid::Grid;
use super::kind::{Kind, is_blank};
use super::label::{Label, WHEN, distinct};
use super::unit::{as_unit, unit_in, unit_stated};
use super::{column_letters, role};

/// How far above the readings, in filled rows, a header or a row of group names may stand.
const REACH: usize = 6;
/// What loggers write below their names: how each field was sampled, or its format.
const FIELD_TYPES: &str =
    "ts rn smp avg max min tot std wvc tmx tmn etsz sample mean total yyyy yy mm dd hh ss m d s n";

#[derive(Clone, Default, PartialEq)]
pub struct Heading {
    /// Distinct among the table's columns.
    pub name: String,
    /// The lowest level of a stacked header. Empty if the file gives no name.
    pub leaf: String,
    pub unit: Option<String>,
    /// The unit in a title or group name above, which may or may not be meant for this column.
    pub unit_above: Option<String>,
}

#[derive(Default)]
pub struct Header {
    /// From the highest row that gave names to the lowest row of names or units.
    pub rows: Range<usize>,
    /// The row of names nearest the readings.
    pub names_row: Option<usize>,
    pub headings: Vec<Heading>,
}

pub struct Finder<'a> {
    pub grid: &'a Grid,
    pub usual: &'a [Kind],
}

impl Finder<'_> {
    /// The header among the rows `above` the readings. If `all` is set, the user says that every one is part of it.
    pub fn find(&self, above: Range<usize>, all: bool) -> Header {
        let filled: Vec<usize> =
            above.clone().rev().filter(|&row| self.grid.row_len(row) > 0).take(2 * REACH).collect();
        let mut headings = vec![Heading::default(); self.grid.width()];
        let names_at = (0..filled.len().min(REACH))
            .find(|&at| self.gives_names(&filled, at))
            .or((all && !filled.is_empty()).then_some(0));
        let mut rows = above.end..above.end;
        if let Some(at) = names_at {
            let details: Vec<usize> = filled[..at].iter().copied().filter(|&row| self.is_detail(row)).collect();
            rows = filled[at]..details.first().unwrap_or(&filled[at]) + 1;
            for (column, heading) in headings.iter_mut().enumerate() {
                heading.leaf = self.name_at(filled[at], column);
                heading.name.clone_from(&heading.leaf);
                let below = details.iter().rev().map(|&row| self.grid.text(row, column)).next();
                heading.unit = below.and_then(as_unit).or_else(|| unit_in(&heading.leaf));
            }
            self.tell_apart_by_unit(&mut headings);
            for &row in filled[at + 1..].iter().take(REACH) {
                if self.add_level(row, rows.start, all, &mut headings) {
                    rows.start = row;
                }
            }
        }
        for &row in filled[names_at.map_or(0, |at| at + 1)..].iter().take(REACH) {
            self.note_units(row, &mut headings);
        }
        for (column, heading) in headings.iter_mut().enumerate().filter(|(_, heading)| heading.name.is_empty()) {
            heading.name = if self.grid.is_turned {
                format!("Row {}", column + 1)
            } else {
                format!("Column {}", column_letters(column))
            };
        }
        distinct(headings.iter_mut().map(|heading| &mut heading.name));
        Header { rows, names_row: names_at.map(|at| filled[at]), headings }
    }

    fn numeric(&self) -> impl Iterator<Item = usize> {
        (0..self.usual.len()).filter(|&column| self.usual[column] == Kind::Number)
    }

    fn is_time(&self, column: usize) -> bool {
        self.usual.get(column).is_some_and(|kind| kind.is_time())
    }

    fn name_at(&self, row: usize, column: usize) -> String {
        let text = self.grid.text(row, column);
        let text = if column == 0 && text.len() > 1 { text.trim_start_matches(['#', '%']) } else { text };
        text.split(|c: char| c.is_whitespace() || c.is_control())
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn gives_names(&self, filled: &[usize], at: usize) -> bool {
        let row = filled[at];
        let higher = &filled[at + 1..filled.len().min(at + 4)];
        let names_higher =
            higher.iter().any(|&row| self.could_name(row) && !self.is_detail(row) && self.words_in(row) > 0);
        if !self.could_name(row) || self.is_detail(row) && names_higher {
            return false;
        }
        if self.words_in(row) > 0 && !(self.grid.is_turned && self.is_attribute(row, higher)) {
            return true;
        }
        // Numbers can name columns (depths, point numbers), but so do initial values and a mistyped first row.
        let has_date = (0..self.usual.len())
            .any(|column| self.is_time(column) && self.grid.text(row, column).contains(|c: char| c.is_ascii_digit()));
        let named_higher = higher.iter().any(|&row| {
            self.words_in(row) > 0
                && !self.is_detail(row)
                && self.numeric().all(|column| !self.grid.text(row, column).is_empty())
        });
        !has_date && !named_higher
    }

    /// With points in rows, a column such as the instrument's type may stand between their names and the readings.
    fn is_attribute(&self, row: usize, higher: &[usize]) -> bool {
        let all_differ = |row: usize| {
            let mut seen = BTreeSet::new();
            self.words_in(row) > 0 && self.numeric().all(|column| seen.insert(self.grid.text(row, column)))
        };
        !all_differ(row) && higher.iter().any(|&row| all_differ(row) && self.words_in(row) == self.numeric().count())
    }

    fn words_in(&self, row: usize) -> usize {
        self.numeric()
            .filter(|&column| !matches!(Kind::of(self.grid.cell(row, column)), Kind::Number | Kind::Blank))
            .count()
    }

    fn could_name(&self, row: usize) -> bool {
        let named = self.numeric().filter(|&column| !is_blank(self.grid.text(row, column))).count();
        let filled = self.grid.row(row).filter(|cell| !cell.text.is_empty()).count();
        let used = self.usual.iter().filter(|&&kind| kind != Kind::Blank).count();
        let is_title = filled == 1
            && used > 1
            && self
                .usual
                .iter()
                .position(|&kind| kind != Kind::Blank)
                .is_some_and(|first| (0..=first).any(|column| !self.grid.text(row, column).is_empty()));
        named > 0 && (3 * named >= self.numeric().count() || filled > 2) && !is_title && !self.is_setting(row)
    }

    /// A line of a preamble: `Serial number:, 1234`, `[Data]`, or a Campbell logger's first line.
    fn is_setting(&self, row: usize) -> bool {
        let first = self.grid.text(row, 0);
        first.ends_with([':', '：']) && !Label::new(first).has_only(WHEN)
            || matches!(first, "TOA5" | "TOACI1" | "[Data]")
            || first.starts_with("sep=")
            || first.starts_with("```")
    }

    /// A row of units, or of a logger's field types.
    fn is_detail(&self, row: usize) -> bool {
        let cells: Vec<&str> =
            self.numeric().map(|column| self.grid.text(row, column)).filter(|text| !is_blank(text)).collect();
        let is_bracketed = |text: &str| text.starts_with(['(', '[', '（']) && text.ends_with([')', ']', '）']);
        let is_width = |text: &str| text.ends_with(['s', 'n']) && text[..text.len() - 1].parse::<u8>().is_ok();
        let known = cells.iter().filter(|text| {
            as_unit(text).is_some() || is_bracketed(text) || is_width(text) || Label::new(text).has_only(FIELD_TYPES)
        });
        let first = Label::new(self.grid.text(row, 0));
        first.has_only("ts unit units einheit unité 单位 單位") && self.grid.text(row, 0) != "ts"
            || !cells.is_empty() && 2 * known.count() > cells.len()
    }

    fn tell_apart_by_unit(&self, headings: &mut [Heading]) {
        let mut uses = std::collections::BTreeMap::<String, BTreeSet<Option<String>>>::new();
        for heading in headings.iter() {
            uses.entry(heading.name.clone()).or_default().insert(heading.unit.clone());
        }
        for heading in headings.iter_mut().filter(|heading| uses[&heading.name].len() > 1) {
            heading.name =
                heading.unit.iter().fold(heading.name.clone(), |name, unit| format!("{name} ({unit})").trim().into());
        }
    }

    /// A row's cells, each carried to the right over the blanks that a merged cell leaves.
    fn spread(&self, row: usize) -> Vec<String> {
        let mut carried = String::new();
        let cell = |column: usize| {
            let own = self.name_at(row, column);
            if !own.is_empty() || self.is_time(column) && column > 0 && self.usual[column - 1] == Kind::Number {
                carried = if self.is_time(column) && Label::new(&own).has(WHEN) { String::new() } else { own.clone() };
            }
            if own.is_empty() { carried.clone() } else { own }
        };
        (0..self.grid.width()).map(cell).collect()
    }

    /// Puts a higher row's names before the present ones, if they are needed. Says whether it did.
    fn add_level(&self, row: usize, top: usize, forced: bool, headings: &mut [Heading]) -> bool {
        if self.is_setting(row) && !forced {
            return false;
        }
        let above = self.spread(row);
        let named: Vec<usize> = self.numeric().filter(|&column| !headings[column].name.is_empty()).collect();
        let names: BTreeSet<&str> = named.iter().map(|&column| headings[column].name.as_str()).collect();
        let pairs: BTreeSet<(&str, &str)> =
            named.iter().map(|&column| (above[column].as_str(), headings[column].name.as_str())).collect();
        // A time column that is named only higher up was merged down through the header.
        let time_is_higher = row + 1 == top
            && (0..self.usual.len()).any(|column| {
                self.is_time(column)
                    && headings[column].name.is_empty()
                    && Label::new(self.grid.text(row, column)).has(WHEN)
            });
        let for_all = forced || pairs.len() > names.len() || time_is_higher;
        let is_title = self.grid.row(row).filter(|cell| !cell.text.is_empty()).count() < 2;
        let mut used = false;
        for (column, (heading, above)) in headings.iter_mut().zip(above).enumerate() {
            let own = !self.grid.text(row, column).is_empty();
            if heading.name.is_empty() && own && (for_all || row + 1 == top && !is_title) {
                (heading.unit, heading.leaf) = (heading.unit.take().or_else(|| unit_in(&above)), above.clone());
                (heading.name, used) = (above, true);
            } else if for_all
                && !heading.name.is_empty()
                && !above.is_empty()
                && above != heading.name
                && !self.is_time(column)
            {
                if Kind::of_text(&heading.leaf) == Kind::Number
                    || !role::is_measured(&Label::new(&heading.leaf)) && Label::new(&heading.leaf).has_number()
                {
                    heading.unit = unit_in(&above).or(heading.unit.take());
                }
                (heading.name, used) = (format!("{above} {}", heading.name), true);
            }
        }
        used
    }

    fn note_units(&self, row: usize, headings: &mut [Heading]) {
        let for_all = self
            .grid
            .row(row)
            .take(100)
            .filter(|cell| cell.text.contains([':', '：']))
            .find_map(|cell| unit_stated(cell.text));
        let mut last = (String::new(), None);
        for (heading, above) in
            headings.iter_mut().zip(self.spread(row)).filter(|(heading, _)| heading.unit_above.is_none())
        {
            if above != last.0 {
                last = (above.clone(), unit_stated(&above));
            }
            heading.unit_above = last.1.clone().or(for_all.clone());
        }
    }
}
