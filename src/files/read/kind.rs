//! What one cell looks like, before anything is known of its column.

use std::borrow::Cow;

use super::TimeCount;
use super::grid::Cell;
use super::number::Number;
use super::stamp::Stamp;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// Empty, or a known way to write "no reading".
    #[default]
    Blank,
    Number,
    Date,
    TimeOfDay,
    /// `第3期` or `Day 3`.
    Ordinal,
    Words,
}

const NO_READING: [&str; 28] = [
    "nan",
    "-nan",
    "na",
    "n/a",
    "n.a.",
    "n.a",
    "#n/a",
    "<na>",
    "nd",
    "n.d.",
    "nr",
    "null",
    "none",
    "nil",
    "missing",
    "no data",
    "nodata",
    "\\n",
    "缺测",
    "缺測",
    "未测",
    "未測",
    "停测",
    "缺失",
    "缺",
    "无",
    "無",
    "无数据",
];

impl Kind {
    pub const FILLED: [Kind; 5] = [Kind::Words, Kind::Ordinal, Kind::TimeOfDay, Kind::Number, Kind::Date];

    pub fn of(cell: Cell) -> Kind {
        if Number::parse(cell).is_some() { Kind::Number } else { Kind::of_other(cell.text) }
    }

    pub fn of_text(text: &str) -> Kind {
        Kind::of(Cell { text: text.trim(), typed: false })
    }

    /// The kind of a cell that is known not to be a number.
    pub fn of_other(text: &str) -> Kind {
        if is_blank(text) {
            return Kind::Blank;
        }
        match Stamp::parse(text) {
            Some(stamp) if stamp.has_date() => Kind::Date,
            Some(_) => Kind::TimeOfDay,
            None if ordinal(text).is_some() => Kind::Ordinal,
            None => Kind::Words,
        }
    }

    pub fn is_time(self) -> bool {
        matches!(self, Kind::Date | Kind::TimeOfDay | Kind::Ordinal)
    }

    pub fn is_value(self) -> bool {
        self == Kind::Number || self.is_time()
    }
}

pub fn is_blank(text: &str) -> bool {
    text.chars().all(|c| "-–—－―/／\\*?._".contains(c)) || NO_READING.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// The number in `第3期`, `3期` or `Day 3`, and what it counts.
pub fn ordinal(text: &str) -> Option<(f64, TimeCount)> {
    let text = half_width(text);
    let start = text.find(|c: char| c.is_ascii_digit())?;
    let end = text.rfind(|c: char| c.is_ascii_digit())? + 1;
    let number: u32 = text[start..end].parse().ok()?;
    let count = match (text[..start].trim().to_lowercase().as_str(), text[end..].trim()) {
        ("第", "天" | "日") | ("day", "") => TimeCount::Days,
        ("第", "期" | "次" | "周" | "週" | "月" | "周期" | "轮") | ("", "期" | "次") => TimeCount::Periods,
        ("period" | "cycle" | "epoch" | "survey" | "week" | "month" | "round", "") => TimeCount::Periods,
        _ => return None,
    };
    Some((number.into(), count))
}

/// Full-width digits and signs, typographic minus signs and odd spaces, as their ASCII twins.
pub fn half_width(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let twin = |c: char| match c {
        '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
        '−' | '–' | '—' | '‐' | '‑' | '﹣' => '-',
        '。' => '.',
        '’' => '\'',
        _ if c.is_whitespace() => ' ',
        _ => c,
    };
    text.chars().map(twin).collect()
}
