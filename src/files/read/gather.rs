//! One table's cells to series, with a note of every cell and row that gave no reading.

use std::collections::BTreeMap;

use super::column::{Reader, Value};
use super::groups::{Group, Groups};
use super::header::Heading;
use super::label::Label;
use super::role::{guess_role, promise, temperature_unit};
use super::timeline::Block;
use super::view::View;
use super::{HowRead, Limit, ReadError, Repeat};
use crate::record::{Role, Series};
use crate::stats::{extent, mean};

/// A series in the file's own order, before it is sorted.
struct Draft {
    series: Series,
    heading: Heading,
    /// Times of blank cells that may yet turn out to follow the last reading.
    blanks: Vec<f64>,
    latest: f64,
    known: Option<(f64, f64)>,
}

impl View<'_> {
    pub fn gather(&self, block: &Block, groups: &Groups, how: &mut HowRead) -> Result<Vec<Series>, ReadError> {
        let is_value = |column: &usize| {
            !block.sources.contains(column) && !groups.columns.contains(column) && self.holds_readings(*column)
        };
        let columns: Vec<usize> = block.columns.clone().filter(is_value).collect();
        let readers: Vec<Reader> = columns.iter().map(|&column| self.reader(column)).collect::<Result<_, _>>()?;
        how.decimal_mark = how.decimal_mark.or_else(|| readers.iter().find_map(Reader::mark_used));
        Limit::Series.check(groups.groups.len() as u64 * columns.len() as u64)?;
        let (mut drafts, slots) = self.drafts(&groups.groups, &columns);
        for (at, row) in self.rows().enumerate() {
            let time = block.times[at];
            if time.is_nan() {
                let mut cells = block
                    .sources
                    .iter()
                    .copied()
                    .chain(block.columns.start..block.columns.end.min(self.grid.row_len(row)));
                if let Some(column) = cells.find(|&column| !super::kind::is_blank(self.grid.text(row, column))) {
                    let list = if self.has_slipped(row) { &mut how.slipped } else { &mut how.skipped };
                    // Tables side by side may share one row of totals.
                    if block.columns.start == 0 || list.first.iter().all(|place| place.row != row + 1) {
                        list.add(|| self.grid.place(row, column));
                    }
                }
                continue;
            }
            let slots = &slots[groups.of_row[at] as usize * columns.len()..];
            for ((&column, reader), &slot) in columns.iter().zip(&readers).zip(slots) {
                let draft = &mut drafts[slot];
                match reader.value(self.grid.cell(row, column), draft.known) {
                    Value::Reading(value) => draft.add(time, value),
                    Value::Negated(value) => {
                        draft.add(time, value);
                        how.negated.add(|| self.grid.place(row, column));
                    }
                    Value::Unreadable => {
                        draft.series.unread = Some(draft.series.unread.map_or(time, |other| other.max(time)));
                        how.unreadable.add(|| self.grid.place(row, column));
                    }
                    Value::Code => how.no_reading.add(|| self.grid.place(row, column)),
                    Value::Blank if time > draft.latest => draft.blanks.push(time),
                    Value::Blank => {}
                }
            }
        }
        let has_header = !self.header_rows.is_empty();
        Ok(drafts
            .into_iter()
            .filter(|draft| !draft.series.is_empty())
            .map(|draft| draft.finish(has_header, how))
            .collect())
    }

    /// A draft for each distinct name and unit, and the draft of each group and column.
    fn drafts(&self, groups: &[Group], columns: &[usize]) -> (Vec<Draft>, Vec<usize>) {
        let (mut drafts, mut slots, mut by_name) = (vec![], vec![], BTreeMap::new());
        for group in groups {
            for &column in columns {
                let heading = &group.headings.as_deref().unwrap_or(&self.headings)[column];
                // With points in rows, the header names the point and the group names the quantity.
                let parts =
                    if self.grid.is_turned { [&heading.name, &group.prefix] } else { [&group.prefix, &heading.name] };
                let name = format!("{} {}", parts[0], parts[1]).trim().to_string();
                let of_group = group
                    .unit
                    .clone()
                    .filter(|_| promise(&heading.leaf) > 1 || columns.len() == 1)
                    .or_else(|| super::unit::unit_in(&group.prefix).filter(|_| self.grid.is_turned));
                let unit = heading.unit.clone().or(self.columns[column].unit.clone()).or(of_group);
                let key = (name.clone(), unit.clone().or(self.headings[column].unit.clone()));
                slots.push(*by_name.entry(key).or_insert_with(|| {
                    let room = if groups.len() == 1 { self.columns[column].numbers } else { 0 };
                    let known = self.options.known_range(&name);
                    let series =
                        Series { unit, ..Series::new(name, Vec::with_capacity(room), Vec::with_capacity(room)) };
                    drafts.push(Draft {
                        series,
                        heading: heading.clone(),
                        blanks: vec![],
                        latest: f64::NEG_INFINITY,
                        known,
                    });
                    drafts.len() - 1
                }));
            }
        }
        (drafts, slots)
    }
}

impl Draft {
    fn add(&mut self, time: f64, value: f64) {
        self.series.times.push(time);
        self.series.values.push(value);
        self.latest = self.latest.max(time);
        while self.blanks.last().is_some_and(|&blank| blank <= time) {
            self.blanks.pop();
        }
    }

    fn finish(self, has_header: bool, how: &mut HowRead) -> Series {
        let Draft { mut series, heading, mut blanks, latest, .. } = self;
        if !series.times.is_sorted_by(|a, b| a < b) {
            sort_and_merge(&mut series, how);
        }
        blanks.retain(|&time| time > latest);
        blanks.sort_by(f64::total_cmp);
        blanks.dedup();
        blanks.shrink_to_fit();
        series.pending = blanks;
        series.unread = series.unread.filter(|&time| time > latest);
        series.role = match guess_role(&heading.leaf, &series) {
            _ if has_header && heading.leaf.is_empty() => Role::Other,
            Role::Sensor | Role::Level if heading.leaf != series.name => guess_role(&series.name, &series),
            role => role,
        };
        let is_tag = promise(&heading.leaf) == 1 && Label::new(&heading.leaf).has_number();
        series.unit = series.unit.take().or(match series.role {
            Role::Temperature => temperature_unit(&heading.leaf),
            Role::Sensor if is_tag || promise(&heading.leaf) > 1 => heading.unit_above,
            _ => None,
        });
        series
    }
}

fn sort_and_merge(series: &mut Series, how: &mut HowRead) {
    let mut readings: Vec<(f64, f64)> = series.readings().collect();
    readings.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    series.times.clear();
    series.values.clear();
    for same in readings.chunk_by(|a, b| a.0 == b.0) {
        let (time, mut value) = same[0];
        if same.len() > 1 {
            let values: Vec<f64> = same.iter().map(|&(_, value)| value).collect();
            let (low, high) = extent(&values);
            value = mean(&values).clamp(low, high);
            how.repeated.add(|| Repeat { series: series.name.clone(), time, readings: same.len(), low, high });
        }
        series.times.push(time);
        series.values.push(value);
    }
}
