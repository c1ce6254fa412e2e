//! The user's corrections. Whatever is left unset is guessed.

use serde::{Deserialize, Serialize};

use crate::record::{Record, Role};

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
}

impl ReadOptions {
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
