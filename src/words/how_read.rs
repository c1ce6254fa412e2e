//! How a file was read: its guesses, and what gave no reading.

use super::{Language, first_few, list, reading};
use crate::files::read::{DateOrder, DecimalMark, HowRead, Layout, Listed, Place, TimeCount, column_letters};
use crate::record::{Clock, Role};
use crate::tr;

/// Something the user should know about a file, with the first of the cells concerned.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub headline: String,
    pub details: Vec<String>,
    /// How many there are in all.
    pub count: usize,
    /// Whether readings may have been lost or misplaced.
    pub is_doubt: bool,
}

impl Notice {
    /// The headline and its first few details, as one line.
    pub fn line(&self, details: usize) -> String {
        let shown = &self.details[..self.details.len().min(details)];
        let more = if self.count > shown.len() { "; …" } else { "" };
        if shown.is_empty() { self.headline.clone() } else { format!("{}: {}{more}", self.headline, shown.join("; ")) }
    }
}

impl HowRead {
    /// Each guess that applied, as a label and its value.
    pub fn guesses(&self, language: Language) -> Vec<(String, String)> {
        let names = |columns: &[usize]| {
            (!columns.is_empty()).then(|| list(columns.iter().filter_map(|&column| self.columns.get(column)), language))
        };
        let start = if self.layout == Layout::Across {
            column_letters(self.first_row.saturating_sub(1))
        } else {
            self.first_row.to_string()
        };
        let guesses = [
            (tr!(language, "Sheet", "工作表"), self.sheet.clone()),
            (tr!(language, "Encoding", "编码"), self.encoding.clone()),
            (
                tr!(language, "Separator", "分隔符"),
                self.delimiter.map(|delimiter| delimiter_words(delimiter, language)),
            ),
            (tr!(language, "Numbers", "数字"), self.decimal_mark.map(|mark| mark.words(language))),
            (tr!(language, "Layout", "表格形式"), Some(self.layout.words(language))),
            (tr!(language, "Readings start at", "读数起始于"), Some(start)),
            (tr!(language, "Header rows", "表头行数"), Some(self.header_rows.to_string())),
            (tr!(language, "Time column", "时间列"), names(&self.time_columns)),
            (tr!(language, "Date order", "日期顺序"), self.date_order.map(|order| order.words(language))),
            (tr!(language, "Times are", "时间含义"), self.time_count.map(|count| count.words(language))),
            (tr!(language, "Point column", "测点列"), names(&self.point_columns)),
            (tr!(language, "Text, not read", "未读取的文字列"), names(&self.text_columns)),
        ];
        guesses.into_iter().filter_map(|(label, value)| Some((label, value?))).collect()
    }

    /// The sheets of this workbook that none of the tables read from it came from. Drivers may be among them.
    pub fn left_out(&self, read: &[&HowRead], language: Language) -> Option<String> {
        let is_read =
            |sheet: &String| read.iter().any(|how| how.file == self.file && how.sheet.as_ref() == Some(sheet));
        let sheets = first_few(self.sheets.iter().filter(|sheet| !is_read(sheet)), 3, language);
        let is_first = read.iter().find(|how| how.file == self.file).is_some_and(|first| first.sheet == self.sheet);
        (is_first && !sheets.is_empty()).then(|| tr!(language, "Sheets not read: {sheets}", "未读取的工作表：{sheets}"))
    }

    pub fn notices(&self, clock: Clock, language: Language) -> Vec<Notice> {
        let of_cells = |cells: &Listed<Place>, is_doubt: bool, headline: &dyn Fn(usize, &str) -> String| Notice {
            headline: headline(cells.count, if cells.count == 1 { "" } else { "s" }),
            details: cells.first.iter().map(|place| place.words(language)).collect(),
            count: cells.count,
            is_doubt,
        };
        let flag = |is_set: bool, headline: String| Notice {
            headline,
            details: vec![],
            count: is_set.into(),
            is_doubt: false,
        };
        let repeats = self.repeated.count;
        let plural = if repeats == 1 { "" } else { "s" };
        let repeated = Notice {
            headline: tr!(
                language,
                "{repeats} repeated time{plural} merged by averaging",
                "{repeats} 个重复时刻的读数已取平均"
            ),
            details: (self.repeated.first.iter())
                .map(|repeat| {
                    let (name, time, count) = (&repeat.series, clock.label(repeat.time), repeat.readings);
                    let (low, high) = (reading(repeat.low), reading(repeat.high));
                    match low == high {
                        true => tr!(
                            language,
                            "{name}, {time}: {count} readings of {low}",
                            "{name}，{time}：{count} 个读数，均为 {low}"
                        ),
                        false => tr!(
                            language,
                            "{name}, {time}: {count} readings, {low} to {high}",
                            "{name}，{time}：{count} 个读数，{low} 至 {high}"
                        ),
                    }
                })
                .collect(),
            count: repeats,
            is_doubt: self.repeated.first.iter().any(|repeat| repeat.low != repeat.high),
        };
        let notices = [
            of_cells(&self.unreadable, true, &|n, s| {
                tr!(language, "{n} cell{s} could not be read", "{n} 个单元格无法读取")
            }),
            of_cells(&self.skipped, true, &|n, s| {
                tr!(language, "{n} row{s} without a usable time, skipped", "{n} 行没有可用的时间，已跳过")
            }),
            of_cells(&self.slipped, true, &|n, s| {
                tr!(language, "{n} row{s} longer than the header, skipped", "{n} 行的单元格多于表头，已跳过")
            }),
            of_cells(&self.out_of_order, true, &|n, s| {
                tr!(language, "{n} time{s} out of order, perhaps mistyped", "{n} 个时间顺序异常，可能是笔误")
            }),
            of_cells(&self.negated, true, &|n, s| {
                tr!(language, "{n} number{s} in brackets taken as negative", "{n} 个括号内的数按负数处理")
            }),
            repeated,
            of_cells(&self.no_reading, false, &|n, s| {
                tr!(language, "{n} code{s} taken to mean no reading", "{n} 个代码按缺测处理")
            }),
            flag(
                self.newest_first,
                tr!(
                    language,
                    "The newest row came first; the readings are now in time order",
                    "原表最新的读数在前，现已按时间排序"
                ),
            ),
            flag(
                self.zones_aligned,
                tr!(
                    language,
                    "Times in several zones were moved to the first row's zone",
                    "不同时区的时间已统一到第一行的时区"
                ),
            ),
        ];
        notices.into_iter().filter(|notice| notice.count > 0).collect()
    }
}

pub fn delimiter_words(delimiter: char, language: Language) -> String {
    match delimiter {
        ',' => tr!(language, "comma", "逗号"),
        ';' => tr!(language, "semicolon", "分号"),
        '\t' => tr!(language, "tab", "制表符"),
        ' ' => tr!(language, "spaces", "空格"),
        '，' => tr!(language, "full-width comma", "全角逗号"),
        '|' => tr!(language, "vertical bar", "竖线"),
        other => other.into(),
    }
}

impl Place {
    pub fn words(&self, language: Language) -> String {
        let (row, column, text) = (self.row, column_letters(self.column), &self.text);
        tr!(language, "“{text}” (row {row}, column {column})", "“{text}”（第 {row} 行 {column} 列）")
    }
}

impl DateOrder {
    pub fn words(self, language: Language) -> String {
        match self {
            DateOrder::DayFirst => tr!(language, "day first", "日/月/年"),
            DateOrder::MonthFirst => tr!(language, "month first", "月/日/年"),
            DateOrder::YearFirst => tr!(language, "year first", "年/月/日"),
        }
    }
}

impl DecimalMark {
    pub fn words(self, language: Language) -> String {
        match self {
            DecimalMark::Point => tr!(language, "decimal point", "小数点为句点"),
            DecimalMark::Comma => tr!(language, "decimal comma", "小数点为逗号"),
        }
    }
}

impl Layout {
    pub fn words(self, language: Language) -> String {
        match self {
            Layout::Wide => tr!(language, "series in columns", "每列一个序列"),
            Layout::Long => tr!(language, "point, time, value", "测点、时间、测值"),
            Layout::Yearbook => tr!(language, "months across, days or years down", "年鉴式：月份横排，日或年竖排"),
            Layout::Across => tr!(language, "times across the top", "测点按行，时间横排"),
        }
    }
}

impl TimeCount {
    pub fn words(self, language: Language) -> String {
        match self {
            TimeCount::Rows => tr!(language, "row numbers", "行号"),
            TimeCount::Periods => tr!(language, "period numbers", "期数"),
            TimeCount::Seconds => tr!(language, "elapsed seconds", "历时（秒）"),
            TimeCount::Minutes => tr!(language, "elapsed minutes", "历时（分钟）"),
            TimeCount::Hours => tr!(language, "elapsed hours", "历时（小时）"),
            TimeCount::Days => tr!(language, "elapsed days", "历时（天）"),
            TimeCount::Years => tr!(language, "calendar years", "年份"),
            TimeCount::Digits => tr!(language, "dates like 20100120", "形如 20100120 的日期"),
            TimeCount::Serial => tr!(language, "Excel serial dates", "Excel 日期序号"),
            TimeCount::Unix => tr!(language, "Unix times", "Unix 时间戳"),
        }
    }
}

impl Role {
    pub fn words(self, language: Language) -> String {
        match self {
            Role::Sensor => tr!(language, "sensor", "测值"),
            Role::Level => tr!(language, "water level", "库水位"),
            Role::Temperature => tr!(language, "temperature", "温度"),
            Role::Rain => tr!(language, "rain", "降雨"),
            Role::Flow => tr!(language, "flow", "流量"),
            Role::Load => tr!(language, "other load", "其他荷载"),
            Role::Other => tr!(language, "auxiliary", "辅助列"),
        }
    }
}
