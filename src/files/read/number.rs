//! Numbers as they are typed: `1.200,5`, `−3`, `12.5 mm`, `(0.4)`, `1.5D+03`.

use super::DecimalMark;
use super::grid::Cell;
use super::kind::half_width;
use super::unit::as_unit;

#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    /// With a doubtful mark taken as a decimal mark.
    pub value: f64,
    pub marks: Marks,
    pub unit: Option<String>,
    /// Accountants mean a negative number by brackets, and hydrologists an estimate.
    pub bracketed: bool,
}

/// What a number's points and commas say about its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marks {
    None,
    /// `1,25`: this can only be the decimal mark.
    Decimal(DecimalMark),
    /// `1.200,5` or `1.200.000`: thousands are separated, and this is the decimal mark.
    Grouped(DecimalMark),
    /// `1,250`: this is the decimal mark, unless it separates thousands.
    Doubtful(DecimalMark),
}

impl Number {
    pub fn parse(cell: Cell) -> Option<Number> {
        match cell.text.parse::<f64>() {
            Ok(value) if value.is_finite() => {
                let sign = usize::from(matches!(cell.text.as_bytes()[0], b'-' | b'+'));
                let marks = match cell.text.bytes().position(|byte| byte == b'.') {
                    Some(at) if !cell.typed => {
                        lone_mark(&cell.text[sign..at], &cell.text[at + 1..], DecimalMark::Point)
                    }
                    _ => Marks::None,
                };
                Some(Number { value, marks, unit: None, bracketed: false })
            }
            Ok(_) => None,
            Err(_) if cell.text.is_empty() || cell.text.len() > 48 => None,
            Err(_) => parse_dressed(&half_width(cell.text)),
        }
    }

    /// The value if a doubtful mark separates thousands.
    pub fn thousands(&self) -> f64 {
        (self.value * 1000.0).round()
    }
}

fn lone_mark(whole: &str, fraction: &str, mark: DecimalMark) -> Marks {
    let could_group = fraction.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0');
    if could_group && fraction.bytes().all(|b| b.is_ascii_digit()) {
        Marks::Doubtful(mark)
    } else {
        Marks::Decimal(mark)
    }
}

fn parse_dressed(text: &str) -> Option<Number> {
    let text = text.strip_prefix('\'').unwrap_or(text);
    let inside = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let text = inside.unwrap_or(text).trim();
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text).trim_start();
    let end = unsigned.find(|c: char| !(c.is_ascii_digit() || ".,' ".contains(c))).unwrap_or(unsigned.len());
    let (digits, rest) = (unsigned[..end].trim_end(), &unsigned[end..]);
    if !digits.ends_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let exponent = rest.strip_prefix(['e', 'E', 'D']).and_then(|power| power.parse::<i16>().ok());
    let minus_after = rest == "-" && unsigned.len() == text.len();
    let unit = if rest.is_empty() || exponent.is_some() || minus_after { None } else { Some(unit_after(rest)?) };
    let (mut plain, marks) = without_groups(digits)?;
    let marks = match (exponent, marks) {
        (Some(_), Marks::Doubtful(mark)) => Marks::Decimal(mark),
        _ => marks,
    };
    plain.extend(exponent.map(|power| format!("e{power}")));
    let size = plain.parse::<f64>().ok().filter(|size| size.is_finite())?;
    let value = if text.starts_with('-') || minus_after { -size } else { size };
    Some(Number { value, marks, unit, bracketed: inside.is_some() })
}

fn unit_after(rest: &str) -> Option<String> {
    // "2A" and "3W" are tags, and more digits make a date.
    let is_tag = rest.len() == 1 && rest != "V" && rest.starts_with(|c: char| c.is_ascii_uppercase());
    if is_tag || rest.starts_with(['-', '/', ':', '_']) || rest.bytes().filter(u8::is_ascii_digit).count() > 1 {
        return None;
    }
    as_unit(rest)
}

/// Digits with a decimal point and nothing else, if every group of thousands has three.
fn without_groups(digits: &str) -> Option<(String, Marks)> {
    let mark_of = |c: &str| if c == "." { DecimalMark::Point } else { DecimalMark::Comma };
    let last = digits.rfind(['.', ',']).map(|at| (&digits[..at], &digits[at..=at], &digits[at + 1..]));
    let (whole, fraction, mark) = match last {
        Some((whole, mark, _)) if whole.contains(mark) => {
            (digits, "", Some(mark_of(if mark == "." { "," } else { "." })))
        }
        Some((whole, mark, fraction)) => (whole, fraction, Some(mark_of(mark))),
        None => (digits, "", None),
    };
    let mut separators = whole.chars().filter(|c| !c.is_ascii_digit());
    let Some(separator) = separators.next() else {
        let marks = mark.map_or(Marks::None, |mark| lone_mark(whole, fraction, mark));
        return Some(([whole, ".", fraction].concat(), marks));
    };
    let in_threes = whole.split(separator).enumerate().all(|(i, group)| match i {
        0 => (1..=3).contains(&group.len()) && !group.starts_with('0'),
        _ => group.len() == 3,
    });
    (in_threes && separators.all(|other| other == separator))
        .then(|| ([&whole.replace(separator, ""), ".", fraction].concat(), mark.map_or(Marks::None, Marks::Grouped)))
}
