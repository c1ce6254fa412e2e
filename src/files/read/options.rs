//! The user's corrections. Whatever is left unset is guessed.

use serde::{Deserialize, Serialize};

use crate::order::Order;
use crate::record::{Record, Role, Series};
use crate::stats::extent;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ReadOptions {
    pub sheet: Option<String>,
    /// A label such as `gbk`, `big5`, `utf-16le` or `windows-1252`.
    pub encoding: Option<String>,
    /// A space stands for any run of blanks.
    pub delimiter: Option<char>,
    pub decimal_mark: Option<DecimalMark>,
    pub layout: Option<Layout>,
    /// The first row of readings, counted from 1.
    pub first_row: Option<usize>,
    /// How many rows, just above the readings, name the columns.
    pub header_rows: Option<usize>,
    /// The time column, by its name or letter.
    pub time: Option<String>,
    pub date_order: Option<DateOrder>,
    pub time_count: Option<TimeCount>,
    /// The column that names each row's point, by its name or letter.
    pub point: Option<String>,
    /// Numbers that mean "no reading", besides -9999 and its kin.
    pub missing: Vec<f64>,
    /// Units by series name. An empty one means none.
    pub units: Vec<(String, String)>,
    /// Roles by series name.
    pub roles: Vec<(String, Role)>,
    /// The least and greatest earlier reading of each series, in order of name. A code such as -99.9 that lies near
    /// them is a reading, however it stands out in a short file.
    pub known_ranges: Vec<(String, (f64, f64))>,
}

impl ReadOptions {
    /// These options for a file that carries on from a record.
    pub fn after(&self, record: &Record) -> ReadOptions {
        let range = |series: &Series| (series.name.clone(), extent(&series.values));
        let mut known_ranges: Vec<_> = record.series.iter().filter(|series| !series.is_empty()).map(range).collect();
        known_ranges.order_by(|a, b| a.0.cmp(&b.0));
        ReadOptions { known_ranges, ..self.clone() }
    }

    pub(super) fn known_range(&self, series: &str) -> Option<(f64, f64)> {
        let place = self.known_ranges.binary_search_by(|(name, _)| name.as_str().cmp(series)).ok()?;
        Some(self.known_ranges[place].1)
    }

    /// These options, with whatever they leave unset taken from others.
    pub fn over(&self, others: &ReadOptions) -> ReadOptions {
        fn either<T: Clone>(own: &[T], other: &[T]) -> Vec<T> {
            if own.is_empty() { other } else { own }.to_vec()
        }
        let ReadOptions { sheet, encoding, time, point, .. } = self.clone();
        ReadOptions {
            sheet: sheet.or(others.sheet.clone()),
            encoding: encoding.or(others.encoding.clone()),
            delimiter: self.delimiter.or(others.delimiter),
            decimal_mark: self.decimal_mark.or(others.decimal_mark),
            layout: self.layout.or(others.layout),
            first_row: self.first_row.or(others.first_row),
            header_rows: self.header_rows.or(others.header_rows),
            time: time.or(others.time.clone()),
            date_order: self.date_order.or(others.date_order),
            time_count: self.time_count.or(others.time_count),
            point: point.or(others.point.clone()),
            missing: either(&self.missing, &others.missing),
            units: either(&self.units, &others.units),
            roles: either(&self.roles, &others.roles),
            known_ranges: either(&self.known_ranges, &others.known_ranges),
        }
    }

    /// Gives the series that are named in `units` and `roles` what the user chose.
    pub fn label(&self, record: &mut Record) {
        for series in &mut record.series {
            if let Some((_, unit)) = self.units.iter().rfind(|(name, _)| *name == series.name) {
                series.unit = Some(unit.trim().to_string()).filter(|unit| !unit.is_empty());
            }
            if let Some((_, role)) = self.roles.iter().rfind(|(name, _)| *name == series.name) {
                series.role = *role;
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DecimalMark {
    Point,
    Comma,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layout {
    /// A column for each series, times down the side.
    #[default]
    Wide,
    /// A row for each point and time, with a column that names the point.
    Long,
    /// A row for each series, times across the top.
    Across,
    /// A yearbook's: months across the top, days or years down the side.
    Yearbook,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
    YearFirst,
}

/// What a time column of plain numbers counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TimeCount {
    /// There is no time column: rows are numbered from 1.
    Rows,
    Periods,
    Seconds,
    Minutes,
    Hours,
    Days,
    /// Calendar years, perhaps with a fraction: 2010.25.
    Years,
    /// Dates without separators: 201001, 20100120, 2010012009, 201001200950 or 20100120095000.
    Digits,
    /// A spreadsheet's days since 1900, or since 1904 if the workbook says so.
    Serial,
    /// Seconds or milliseconds since 1970.
    Unix,
}

impl DecimalMark {
    pub const ALL: [DecimalMark; 2] = [DecimalMark::Point, DecimalMark::Comma];
}

impl Layout {
    pub const ALL: [Layout; 4] = [Layout::Wide, Layout::Long, Layout::Across, Layout::Yearbook];
}

impl DateOrder {
    pub const ALL: [DateOrder; 3] = [DateOrder::DayFirst, DateOrder::MonthFirst, DateOrder::YearFirst];
}

impl TimeCount {
    pub const ALL: [TimeCount; 10] = {
        use TimeCount::*;
        [Rows, Periods, Seconds, Minutes, Hours, Days, Years, Digits, Serial, Unix]
    };
}
