//! Why a file was not read, and what to do about it.

use super::{Language, first_few};
use crate::files::read::{Limit, ReadError};
use crate::record::Clock;
use crate::tr;

const NAMES_SHOWN: usize = 30;

impl ReadError {
    pub fn words(&self, language: Language) -> String {
        match self {
            ReadError::Empty => {
                tr!(language, "The file is empty. Save or export it again.", "文件是空的。请重新保存或导出。")
            }
            ReadError::NotATable => tr!(
                language,
                "This is neither text nor a workbook. Save the readings as CSV, xlsx, xls or ods.",
                "这不是文本文件或工作簿。请将读数另存为 CSV、xlsx、xls 或 ods。"
            ),
            ReadError::BrokenWorkbook(detail) => tr!(
                language,
                "The workbook cannot be opened ({detail}). Open it in a spreadsheet and save it again as xlsx or CSV.",
                "无法打开工作簿（{detail}）。请用表格软件打开，再另存为 xlsx 或 CSV。"
            ),
            ReadError::Password => tr!(
                language,
                "The workbook has a password. Save a copy without one.",
                "工作簿设有密码。请另存一份不带密码的副本。"
            ),
            ReadError::TooLarge(limit) => {
                let limit = limit.words(language);
                tr!(
                    language,
                    "The file is past the limit of {limit}. Save only the sensors and the period that you need.",
                    "文件超过上限（{limit}）。请只保存需要的测点和时段。"
                )
            }
            ReadError::NoReadings => tr!(
                language,
                "No readings were found. The table needs a column of numbers, usually beside a column of dates. If it has one, check the sheet, the separator and the first row of readings.",
                "没有找到读数。表格需要至少一列数值，通常旁边还有一列日期。如果已有，请检查工作表、分隔符和读数起始行。"
            ),
            ReadError::UnknownEncoding(label) => tr!(
                language,
                "“{label}” is not a known encoding. Try utf-8, gbk, big5, utf-16le or windows-1252.",
                "无法识别编码“{label}”。可用 utf-8、gbk、big5、utf-16le 或 windows-1252。"
            ),
            ReadError::UnknownSheet { asked, sheets } if sheets.is_empty() => tr!(
                language,
                "There is no sheet “{asked}”: a text file has no sheets. Leave the sheet unset.",
                "没有工作表“{asked}”：文本文件不分工作表。请不要指定工作表。"
            ),
            ReadError::UnknownSheet { asked, sheets } => {
                let sheets = first_few(sheets, NAMES_SHOWN, language);
                tr!(
                    language,
                    "There is no sheet “{asked}”. Choose from: {sheets}.",
                    "没有工作表“{asked}”。可选：{sheets}。"
                )
            }
            ReadError::UnknownColumn { asked, columns } => {
                let columns = first_few(columns, NAMES_SHOWN, language);
                tr!(
                    language,
                    "There is no column “{asked}”. Choose from: {columns}.",
                    "没有“{asked}”这一列。可选：{columns}。"
                )
            }
            ReadError::NoTimes { column, example } => {
                let example = example.words(language);
                tr!(
                    language,
                    "Column “{column}” cannot be read as times: see {example}. Write whole dates with their year, such as 2021-03-08 09:50, or choose another time column, or count the rows instead.",
                    "“{column}”列无法读作时间，见{example}。请写成带年份的完整日期（如 2021-03-08 09:50），或另选时间列，或改按行号计。"
                )
            }
            ReadError::NoYear { row } => tr!(
                language,
                "The table has months across and days down from row {row}, but no year. Write the year in a row above it.",
                "表格自第 {row} 行起按日排列、按月分列，但没有年份。请在表格上方的一行写明年份。"
            ),
            ReadError::OpenQuote { row } => tr!(
                language,
                "A quotation mark in row {row} is never closed, and swallows the rows below. Remove or close it.",
                "第 {row} 行的引号没有闭合，后面的行都被并入其中。请删除或补全该引号。"
            ),
            ReadError::TooManyCells { row } => tr!(
                language,
                "Row {row} has more cells than the header has names: commas seem to stand both between cells and inside numbers. Save the file with semicolons or tabs between cells, or name every column.",
                "第 {row} 行的单元格多于表头的列名：逗号似乎既用作分隔符，又出现在数字中。请改用分号或制表符分隔，或为每一列加上列名。"
            ),
            ReadError::WhichDateOrder { example, .. } => {
                let (example, choices) = (example.words(language), self.choice_words(language).join("; "));
                tr!(
                    language,
                    "The order of day and month is unclear: {example} can be read in more than one way ({choices}). Choose the date order.",
                    "无法确定日和月的顺序：{example}有多种读法（{choices}）。请选择日期顺序。"
                )
            }
            ReadError::WhichSheets { new, .. } => {
                let new = first_few(new, 8, language);
                tr!(
                    language,
                    "New sheets have the same headings as earlier readings: {new}. They may carry those on, or hold other sensors. Choose the sheets to read.",
                    "新工作表的表头与已有测值相同：{new}。它们可能是已有测值的延续，也可能属于其他测点。请选择要读取的工作表。"
                )
            }
            ReadError::SheetGone { sheet } => tr!(
                language,
                "It has no readings in the sheet “{sheet}”, which was read before. Its other sheets were left out then, and may hold other sensors.",
                "此前读取的工作表“{sheet}”中没有测值。其他工作表当时未被读取，可能属于其他测点。"
            ),
            ReadError::WhichDecimalMark { example, .. } => {
                let (example, choices) = (example.words(language), self.choice_words(language).join("; "));
                tr!(
                    language,
                    "The mark in {example} may be a decimal mark or may separate thousands ({choices}). Choose the decimal mark.",
                    "{example}中的符号可能是小数点，也可能是千位分隔符（{choices}）。请选择小数点符号。"
                )
            }
            ReadError::MixedDateOrders { day_first, month_first } => {
                let (day_first, month_first) = (day_first.words(language), month_first.words(language));
                tr!(
                    language,
                    "The dates mix two orders: {day_first} has the day first, and {month_first} has the month first. Write them all one way, such as 2021-03-08.",
                    "日期顺序不一致：{day_first}是日在前，{month_first}是月在前。请统一写法，如 2021-03-08。"
                )
            }
            ReadError::ClocksDiffer { files: [(one, one_clock), (other, other_clock)] } => {
                let (one_clock, other_clock) = (counted(*one_clock, language), counted(*other_clock, language));
                tr!(
                    language,
                    "The files cannot be joined by time: {one} has {one_clock} and {other} has {other_clock}. Give both the same kind of time column.",
                    "无法按时间合并：{one} 的时间是{one_clock}，{other} 的时间是{other_clock}。请让两者使用同一种时间列。"
                )
            }
        }
    }

    /// For a question, the words of each of [`ReadError::answers`], in the same order.
    pub fn choice_words(&self, language: Language) -> Vec<String> {
        match self {
            ReadError::WhichDateOrder { choices, .. } => choices
                .iter()
                .map(|(order, time)| format!("{}: {}", order.words(language), Clock::Calendar.label(*time)))
                .collect(),
            ReadError::WhichDecimalMark { choices, .. } => {
                choices.iter().map(|(mark, number)| format!("{}: {number}", mark.words(language))).collect()
            }
            ReadError::WhichSheets { choices, .. } => choices.iter().map(|all| first_few(all, 4, language)).collect(),
            _ => vec![],
        }
    }
}

fn counted(clock: Clock, language: Language) -> String {
    match clock {
        Clock::Calendar => tr!(language, "dates", "日期"),
        Clock::Seconds => tr!(language, "elapsed seconds", "历时（秒）"),
        Clock::Minutes => tr!(language, "elapsed minutes", "历时（分钟）"),
        Clock::Hours => tr!(language, "elapsed hours", "历时（小时）"),
        Clock::Days => tr!(language, "elapsed days", "历时（天）"),
        Clock::Periods => tr!(language, "period numbers", "期数"),
    }
}

impl Limit {
    pub fn words(self, language: Language) -> String {
        let (most, millions) = (self.most(), self.most() / 1_000_000);
        let myriads = most / 10_000;
        match self {
            Limit::Bytes => format!("{millions} MB"),
            Limit::UnpackedBytes => tr!(language, "{millions} MB once unpacked", "解压后 {millions} MB"),
            Limit::Rows => tr!(language, "{millions} million rows", "{myriads} 万行"),
            Limit::Columns => tr!(language, "{most} columns", "{most} 列"),
            Limit::Cells => tr!(language, "{millions} million cells", "{myriads} 万个单元格"),
            Limit::Series => tr!(language, "{most} series", "{most} 个序列"),
        }
    }
}
