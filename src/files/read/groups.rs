//! Which rows belong to which point: by a column that names it, or by a caption over each of several tables.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

use super::grid::start_of;
use super::header::{Finder, Heading};
use super::kind::Kind;
use super::label::{Label, NOTES, POINT, WHEN};
use super::role::is_measured;
use super::timeline::Block;
use super::unit::as_unit;
use super::view::View;
use super::{Layout, Limit, ReadError};
use crate::stats::extent;

const POSITION: &str = "depth tiefe profondeur chainage 深度 孔深 埋深 桩号 里程";
const NUMBERED: &str = "no nr num number code ref 号 號 代码";
const UNIT: &str = "unit units uom einheit eenheid unité 单位 單位";

/// Rows that give one series for each column.
pub struct Group {
    pub prefix: String,
    /// Another header than the first, further down the sheet.
    pub headings: Option<Rc<[Heading]>>,
    /// From a column of units.
    pub unit: Option<String>,
}

pub struct Groups {
    pub columns: Vec<usize>,
    pub groups: Vec<Group>,
    /// For each row of the body.
    pub of_row: Vec<u32>,
}

/// Rows from one caption or header to the next.
struct Section {
    start: usize,
    prefix: String,
    headings: Option<Rc<[Heading]>>,
}

impl View<'_> {
    pub fn groups(&self, block: &mut Block) -> Result<Groups, ReadError> {
        self.repeat_dates_down(block);
        let columns = match (&self.options.point, self.options.layout) {
            (_, Some(Layout::Wide)) => vec![],
            (Some(name), _) => vec![self.find(name)?],
            (None, _) => self.point_columns(block),
        };
        let sections = self.sections(block, columns.is_empty());
        let keys: Vec<Vec<&str>> = columns.iter().map(|&column| self.keys(column)).collect();
        let unit_column =
            block.columns.clone().find(|&column| self.columns[column].words > 0 && self.label(column).has(UNIT));
        let (mut places, mut units) = (BTreeMap::new(), BTreeMap::new());
        let (mut groups, mut of_row) = (vec![], vec![0; block.times.len()]);
        for at in (0..block.times.len()).filter(|&at| block.times[at].is_finite()) {
            let section = sections.partition_point(|section| section.start <= at) - 1;
            let key: [&str; 3] = std::array::from_fn(|part| keys.get(part).map_or("", |keys| keys[at]));
            // A point whose unit changes gives a second series. A row that leaves the unit out keeps the last one.
            let written = unit_column.map(|column| self.grid.text(self.first_row + at, column));
            let last: &mut (&str, Option<String>) = units.entry((section, key)).or_default();
            if let Some(text) = written.filter(|&text| text != last.0) {
                *last = (text, as_unit(text).or(last.1.take()));
            }
            of_row[at] = *places.entry((section, key, last.1.clone())).or_insert_with(|| {
                let parts = [sections[section].prefix.as_str()].into_iter().chain(key).filter(|part| !part.is_empty());
                let unit = last.1.clone();
                groups.push(Group {
                    prefix: parts.collect::<Vec<_>>().join(" "),
                    headings: sections[section].headings.clone(),
                    unit,
                });
                groups.len() as u32 - 1
            });
            Limit::Series.check(groups.len() as u64)?;
        }
        Ok(Groups { columns, groups, of_row })
    }

    /// A date merged over all of its points' rows is stored only in the first.
    fn repeat_dates_down(&self, block: &mut Block) {
        let Some(&source) = block.sources.first() else { return };
        let is_filled = |row: usize, column: usize| !self.grid.text(row, column).is_empty();
        let naming: Vec<usize> = block
            .columns
            .clone()
            .filter(|&column| !block.sources.contains(&column) && self.could_name_points(column, true))
            .collect();
        let undated = |row: usize| !is_filled(row, source) && naming.iter().any(|&column| is_filled(row, column));
        let dated = block.times.iter().filter(|time| time.is_finite()).count();
        if 10 * self.rows().filter(|&row| undated(row)).count() >= 8 * dated {
            for at in (1..block.times.len()).filter(|&at| undated(self.first_row + at)) {
                block.times[at] = block.times[at - 1];
            }
        }
    }

    fn could_name_points(&self, column: usize, by_name_if_numeric: bool) -> bool {
        let (found, label) = (&self.columns[column], self.label(column));
        // Numbers under `Point` name points, and those under `Point 1` or `Sensor A` are one point's readings.
        let is_named = (label.has(POINT) && label.has_only(&format!("{POINT} {NUMBERED}")) && found.is_whole()
            || label.has(POSITION))
            && !(is_measured(&label) && found.is_numeric());
        let may_be_number =
            !by_name_if_numeric && found.is_whole() && !is_measured(&label) && self.headings[column].unit.is_none();
        found.filled() > 0
            && !label.has(NOTES)
            && 2 * found.dates < found.filled()
            && (!found.is_numeric() || is_named || may_be_number)
    }

    /// A column's cells. A name merged over all of its rows is stored only in the first.
    fn keys(&self, column: usize) -> Vec<&str> {
        let mut keys: Vec<&str> = self.rows().map(|row| self.grid.text(row, column)).collect();
        if 10 * self.columns[column].filled() <= 6 * self.rows().filter(|&row| self.grid.row_len(row) > 0).count() {
            for at in 1..keys.len() {
                keys[at] = if keys[at].is_empty() { keys[at - 1] } else { keys[at] };
            }
        }
        keys
    }

    /// Up to three columns that together say which series a row belongs to.
    fn point_columns(&self, block: &Block) -> Vec<usize> {
        let timed: Vec<usize> = (0..block.times.len()).filter(|&at| block.times[at].is_finite()).collect();
        let mut cells: Vec<(u64, u64)> = timed.iter().map(|&at| (0, block.times[at].to_bits())).collect();
        let mut distinct = count_distinct(cells.clone());
        let times_repeat = 10 * distinct < 8 * timed.len();
        let is_candidate =
            |column: &usize| !block.sources.contains(column) && self.could_name_points(*column, !times_repeat);
        let mut candidates: Vec<(usize, Vec<u64>)> = block
            .columns
            .clone()
            .filter(is_candidate)
            .filter_map(|column| Some((column, self.numbered(column, &timed)?)))
            .take(24)
            .collect();
        let is_named = |column: usize| self.label(column).has(POINT);
        candidates.sort_by_key(|&(column, _)| (!is_named(column), self.columns[column].is_numeric()));
        if !times_repeat {
            // Each point has its own times. The rows then start over at each new point, or the column's name tells.
            let turns = || (1..timed.len()).filter(|&i| block.times[timed[i]] < block.times[timed[i - 1]]);
            let starts_over = |ids: &[u64]| {
                turns().count() > 0
                    && turns().all(|i| ids[i] != ids[i - 1])
                    && ids.windows(2).filter(|pair| pair[0] != pair[1]).count() <= 2 * turns().count()
            };
            let is_forced = self.options.layout == Some(Layout::Long);
            return candidates
                .iter()
                .find(|(column, ids)| is_named(*column) || starts_over(ids) || is_forced)
                .map(|(column, _)| *column)
                .into_iter()
                .collect();
        }
        let mut chosen = vec![];
        while chosen.len() < 3 && 100 * distinct < 98 * timed.len() {
            let with = |ids: &[u64]| {
                cells.iter().zip(ids).map(|(&(key, time), id)| (key << 20 | id, time)).collect::<Vec<_>>()
            };
            // A reading that happens to be a whole number also tells rows apart, but no point's rows recur at every time.
            let is_convincing = |column: usize, gained: usize| {
                if is_named(column) || self.label(column).has(POSITION) {
                    10 * gained > 11 * distinct
                } else if self.columns[column].is_numeric() {
                    gained == timed.len()
                } else {
                    2 * gained > 3 * distinct
                }
            };
            let mut gains = candidates.iter().map(|(column, ids)| (*column, ids, count_distinct(with(ids))));
            let Some((column, ids, gained)) = gains.find(|&(column, ids, gained)| {
                is_convincing(column, gained)
                    && (is_named(column)
                        || 2 * gained > distinct * (1 + ids.iter().max().map_or(0, |&most| most as usize))
                        || !self.columns[column].is_numeric())
            }) else {
                break;
            };
            (cells, distinct) = (with(ids), gained);
            chosen.push(column);
        }
        chosen.sort_unstable();
        chosen
    }

    /// A number for each distinct cell, if there are several and each recurs.
    fn numbered(&self, column: usize, timed: &[usize]) -> Option<Vec<u64>> {
        let keys = self.keys(column);
        let mut ids: BTreeMap<&str, u64> = BTreeMap::new();
        let mut numbered = Vec::with_capacity(timed.len());
        for &at in timed {
            let next = ids.len() as u64;
            numbered.push(*ids.entry(keys[at]).or_insert(next));
            if 2 * ids.len() > timed.len() + 1 || ids.len() >= 1 << 20 {
                return None;
            }
        }
        (ids.len() - usize::from(ids.contains_key("")) > 1).then_some(numbered)
    }

    /// A table below another is the same series carried on, unless it has other names or covers the same times.
    fn sections(&self, block: &Block, by_time: bool) -> Vec<Section> {
        let mut sections = vec![Section { start: 0, prefix: String::new(), headings: None }];
        let Some(&source) = block.sources.first() else { return sections };
        let has_words = |at: usize| {
            block
                .columns
                .clone()
                .take(self.grid.row_len(self.first_row + at))
                .any(|column| Kind::of(self.grid.cell(self.first_row + at, column)) == Kind::Words)
        };
        let mut breaks: Vec<Range<usize>> = vec![];
        let mut at = 0;
        for run in block.times.chunk_by(|a, b| a.is_nan() == b.is_nan()) {
            let rows = at..at + run.len();
            at = rows.end;
            if run[0].is_nan() && rows.start > 0 && rows.end < block.times.len() && rows.clone().any(has_words) {
                breaks.push(rows);
            }
        }
        breaks.truncate(Limit::Cells.most() / 20 / self.columns.len().max(25));
        let mut captions = BTreeSet::from([self.caption(block, 0..self.first_row, &self.header_rows).0]);
        let mut caption = captions.first().cloned().unwrap_or_default();
        let mut covered = extent(&block.times[..breaks.first().map_or(0, |rows| rows.start)]);
        for (i, rows) in breaks.iter().enumerate() {
            let above = self.first_row + rows.start..self.first_row + rows.end;
            let header = Finder { grid: self.grid, usual: &self.usual }.find(above.clone(), false);
            let time_name = &header.headings[source].leaf;
            let has_header =
                !time_name.is_empty() && (*time_name == self.headings[source].leaf || Label::new(time_name).has(WHEN));
            let (own, names_point) = self.caption(block, above, &if has_header { header.rows } else { 0..0 });
            let (from, to) =
                extent(&block.times[rows.end..breaks.get(i + 1).map_or(block.times.len(), |next| next.start)]);
            let overlaps =
                by_time && 2.0 * (to.min(covered.1) - from.max(covered.0)) > (to - from).min(covered.1 - covered.0);
            let last = sections.len() - 1;
            let headings = if has_header { Some(header.headings.into()) } else { sections[last].headings.clone() };
            let [now, before] = [&headings, &sections[last].headings]
                .map(|headings| &headings.as_deref().unwrap_or(&self.headings)[block.columns.clone()]);
            let is_renamed = now.iter().zip(before).any(|(now, before)| {
                now.name != before.name || now.unit.is_some() && before.unit.is_some() && now.unit != before.unit
            });
            let is_new_point = own != caption && has_header && names_point
                || overlaps && !is_renamed && (own != caption || own.is_empty());
            if is_new_point {
                let numbered = |caption: &str, number: usize| {
                    if caption.is_empty() { format!("Table {number}") } else { caption.into() }
                };
                for section in sections.iter_mut().filter(|section| section.prefix.is_empty()) {
                    section.prefix = numbered(&caption, 1);
                }
                captions.insert(numbered(&own, captions.len() + 1));
                let prefix = numbered(&own, captions.len());
                sections.push(Section { start: rows.end, prefix, headings });
                (caption, covered) = (own, (from, to));
            } else if is_renamed {
                sections.push(Section { start: rows.end, prefix: sections[last].prefix.clone(), headings });
                covered = (from, to);
            } else {
                covered = (covered.0.min(from), covered.1.max(to));
            }
        }
        sections
    }

    /// What the rows over a table, apart from its header, call it, and whether they say that it is a point's name.
    fn caption(&self, block: &Block, above: Range<usize>, header: &Range<usize>) -> (String, bool) {
        let words = |row: usize| -> Vec<&str> {
            block
                .columns
                .clone()
                .take(self.grid.row_len(row))
                .map(|column| self.grid.text(row, column))
                .filter(|text| !text.is_empty())
                .collect()
        };
        let rows: Vec<Vec<&str>> = above
            .rev()
            .take(12)
            .filter(|row| !header.contains(row))
            .map(words)
            .filter(|cells| cells.first().is_some_and(|first| Kind::of_text(first) == Kind::Words))
            .collect();
        let named = rows.iter().find_map(|cells| {
            let at = cells.iter().position(|cell| Label::new(cell).has(POINT))?;
            let value = cells[at].split_once([':', '：']).map_or(cells[at], |(_, value)| value.trim());
            let is_key = value.is_empty() || !Label::new(value).has_number() && value == cells[at];
            Some(if is_key && at + 1 < cells.len() { cells[at + 1] } else { value })
        });
        let title = rows.iter().find(|cells| cells.len() <= 2).map(|cells| cells[0]);
        (start_of(named.or(title).unwrap_or(""), 80).into(), named.is_some())
    }
}

fn count_distinct(mut cells: Vec<(u64, u64)>) -> usize {
    cells.sort_unstable();
    cells.dedup();
    cells.len()
}
