//! A date, a time of day or both, as written in one cell. The order of day and month is left open.

use chrono::{Datelike, NaiveDate as Date, Timelike};

use super::DateOrder;
use super::kind::half_width;
use crate::record::{parse_iso, seconds_of};

/// How each month's name starts in English, German, French, Spanish, Italian, Portuguese and Dutch.
const MONTHS: [&str; 12] = [
    "jan january januar januari janv janvier jän ene enero gen gennaio janeiro",
    "feb february februar februari fév févr février febrero febbraio fev fevereiro",
    "mar march mär märz mrz mrt maart mars marzo março",
    "apr april avr avril abr abril aprile",
    "may mai mei mayo mag maggio maio",
    "jun june juni juin junio giu giugno junho",
    "jul july juli juil juillet julio lug luglio julho",
    "aug august augustus août ago agosto",
    "sep sept september septembre septiembre set settembre setembro",
    "oct october okt oktober octobre octubre ott ottobre out outubro",
    "nov november novembre noviembre novembro",
    "dec december dez dezember déc décembre dic diciembre dicembre dezembro",
];
const FILLERS: &str = "t z d h m s min st nd rd th de of at uhr utc gmt mon tue tues wed thu thur thurs fri sat sun \
    monday tuesday wednesday thursday friday saturday sunday";

const CHINESE: &str = "年月日号號时時点點分秒上下午星期周週一二三四五六天民國国";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    pub day: Day,
    /// Since midnight.
    pub seconds: Option<f64>,
    /// Seconds ahead of Greenwich, where the cell says.
    pub offset: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Day {
    None,
    Known(Date),
    /// `Jan-20`: January 2020, unless its column shows that the number is a day.
    MonthAndNumber(Date),
    /// The date under each order, if it is one.
    Open {
        day_first: Option<Date>,
        month_first: Option<Date>,
        year_first: Option<Date>,
    },
}

/// A run of digits and the text between it and the next.
#[derive(Clone, Copy, Default)]
struct Piece<'a> {
    digits: &'a str,
    after: &'a str,
}

impl Piece<'_> {
    fn value(self) -> u32 {
        self.digits.parse().unwrap_or(u32::MAX)
    }
}

#[derive(Default)]
struct Words {
    month: Option<u32>,
    afternoon: Option<bool>,
}

impl Stamp {
    pub fn parse(text: &str) -> Option<Stamp> {
        if text.len() > 64 {
            return None;
        }
        if let Some(stamp) = Stamp::plain_iso(text) {
            return Some(stamp);
        }
        let text = half_width(text);
        let (before, mut rest) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
        // A tag such as `CJ12` is by far the commonest thing that is not a date.
        if rest.len() < 6
            && rest.is_ascii()
            && !before.is_empty()
            && (before.len() < 3 || !matches!(rest.len(), 2 | 4 | 5))
        {
            return None;
        }
        let mut words = Words::default();
        words.take(before)?;
        let mut pieces: Vec<Piece> = Vec::with_capacity(10);
        while !rest.is_empty() {
            let (digits, tail) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
            let (after, tail) = tail.split_at(tail.find(|c: char| c.is_ascii_digit()).unwrap_or(tail.len()));
            words.take(after)?;
            pieces.push(Piece { digits, after });
            rest = tail;
        }
        unpack_digits(&mut pieces);
        let (seconds, offset) = match clock_start(&pieces, &words) {
            Some(start) => take_clock(&mut pieces, start, &words).map(|(seconds, offset)| (Some(seconds), offset))?,
            None => (None, None),
        };
        let day =
            if pieces.is_empty() && words.month.is_none() { Day::None } else { day(&pieces, words.month, before)? };
        // Databases export a bare time of day on their day zero.
        let is_day_zero =
            matches!(day, Day::Known(date) if seconds.is_some() && date.year() == 1899 && date.month() == 12);
        Some(Stamp { day: if is_day_zero { Day::None } else { day }, seconds, offset })
    }

    /// Most large files are written so, and need none of the search below.
    fn plain_iso(text: &str) -> Option<Stamp> {
        let is_shaped = matches!(text.as_bytes(), [_, _, _, _, b'-', _, _, b'-', _, _, rest @ ..]
            if matches!(rest, [] | [_, _, _, b':', _, _] | [_, _, _, b':', _, _, b':', _, _]));
        let time = is_shaped.then(|| parse_iso(text))?.filter(|time| (1900..=2200).contains(&time.year()))?;
        let seconds = (text.len() > 10).then(|| time.num_seconds_from_midnight().into());
        Some(Stamp { day: Day::Known(time.date()), seconds, offset: None })
    }

    pub fn has_date(&self) -> bool {
        self.day != Day::None
    }

    pub fn date(&self, order: DateOrder) -> Option<Date> {
        match (self.day, order) {
            (Day::None, _) => None,
            (Day::Known(date) | Day::MonthAndNumber(date), _) => Some(date),
            (Day::Open { day_first, .. }, DateOrder::DayFirst) => day_first,
            (Day::Open { month_first, .. }, DateOrder::MonthFirst) => month_first,
            (Day::Open { year_first, .. }, DateOrder::YearFirst) => year_first,
        }
    }

    /// On the calendar clock, with any zone offset left as written.
    pub fn time(&self, order: DateOrder) -> Option<f64> {
        Some(seconds_of(self.date(order)?.into()) + self.seconds.unwrap_or(0.0))
    }
}

/// The number of a month that is written as its name alone.
pub fn month_number(text: &str) -> Option<f64> {
    let mut words = Words::default();
    words.take(text)?;
    words.month.map(f64::from)
}

impl Words {
    /// Notes what the text between two numbers says; `None` if it has no place in a date.
    fn take(&mut self, text: &str) -> Option<()> {
        if matches!(text, "" | "-" | ":" | " " | "/" | "." | "T") {
            return Some(());
        }
        if text.contains("上午") || text.contains("下午") {
            self.afternoon = Some(text.contains("下午"));
        }
        let text = text.replace(".m.", "m").replace(".M.", "M");
        for word in
            text.split(|c: char| " -/.:,()+_'\\".contains(c) || CHINESE.contains(c)).filter(|word| !word.is_empty())
        {
            let lower = word.to_lowercase();
            let is_among = |names: &&str| names.contains(&lower) && names.split(' ').any(|name| name == lower);
            let is_zone =
                (3..=4).contains(&word.len()) && word.ends_with('T') && word.bytes().all(|b| b.is_ascii_uppercase());
            match MONTHS.iter().position(|names| lower.len() > 2 && is_among(names)) {
                Some(month) if self.month.is_none() => self.month = Some(month as u32 + 1),
                None if lower == "am" || lower == "pm" => self.afternoon = Some(lower == "pm"),
                None if is_zone || is_among(&FILLERS) => {}
                _ => return None,
            }
        }
        Some(())
    }
}

/// Splits `20100120`, `201001200950` and the `095000` of `20100120T095000` into their fields.
fn unpack_digits(pieces: &mut Vec<Piece>) {
    let unpack = |pieces: &mut Vec<Piece>, at: usize, first: usize| {
        let Piece { digits, after } = pieces[at];
        let ends = (first..=digits.len()).step_by(2);
        let field = |end| Piece {
            digits: &digits[if end == first { 0 } else { end - 2 }..end],
            after: if end == digits.len() { after } else { "-" },
        };
        pieces.splice(at..=at, ends.map(field));
    };
    if matches!(pieces[0].digits.len(), 8 | 10 | 12 | 14) || pieces.len() == 1 && pieces[0].digits.len() == 6 {
        unpack(pieces, 0, 4);
    }
    if pieces.len() > 3 && matches!(pieces[3].digits.len(), 4 | 6) && !pieces.iter().any(|piece| piece.after == ":") {
        unpack(pieces, 3, 2);
    }
}

fn clock_start(pieces: &[Piece], words: &Words) -> Option<usize> {
    let date_len = if words.month.is_some() { 2 } else { 3 };
    let marked = pieces.iter().enumerate().position(|(i, piece)| {
        (piece.digits.len() <= 2 || i == 0) && piece.after.starts_with([':', '时', '時', '点', '點', 'h'])
    });
    let bare = pieces.get(date_len).is_some_and(|hour| {
        hour.digits.len() == 2 || hour.digits.len() == 1 && pieces[date_len - 1].after.ends_with(' ')
    });
    let follows_date = bare && !pieces[date_len - 1].after.ends_with(',');
    marked.filter(|&at| at <= date_len).or(follows_date.then_some(date_len))
}

/// Removes the time of day and its zone offset from `pieces`, and gives both in seconds.
fn take_clock(pieces: &mut Vec<Piece>, start: usize, words: &Words) -> Option<(f64, Option<f64>)> {
    let mut fields = [pieces[start].value(), 0, 0];
    let mut end = start + 1;
    let dashed = pieces[start].after == "-";
    let goes_on = |after: &str| {
        matches!(after, ":" | "." | "时" | "時" | "点" | "點" | "分" | "h" | "m") || dashed && after == "-"
    };
    while end < pieces.len() && end - start < 3 && goes_on(pieces[end - 1].after) && pieces[end].digits.len() <= 2 {
        // "30:00.0" is what is left when a spreadsheet shows only minutes and seconds.
        if pieces[end - 1].after == "." && pieces[start].after == ":" {
            return None;
        }
        fields[end - start] = pieces[end].value();
        end += 1;
    }
    let mut fraction = 0.0;
    if end - start == 3 && end < pieces.len() && matches!(pieces[end - 1].after, "." | "," | ":") {
        fraction = (format!("0.{}", pieces[end].digits).parse::<f64>().ok()? * 1000.0).round() / 1000.0;
        end += 1;
    }
    let last = pieces[end - 1].after;
    let mut offset = (last == "Z").then_some(0.0);
    if start > 0 && end < pieces.len() && last.ends_with(['+', '-']) {
        let zone = pieces[end];
        let minutes = pieces.get(end + 1).filter(|_| zone.after == ":").map(|piece| piece.value());
        let (hours, packed) =
            if zone.digits.len() == 4 { (zone.value() / 100, zone.value() % 100) } else { (zone.value(), 0) };
        let size =
            f64::from(Some(hours).filter(|&hours| hours < 15)?) * 3600.0 + f64::from(minutes.unwrap_or(packed)) * 60.0;
        offset = Some(if last.ends_with('-') { -size } else { size });
        end += 1 + usize::from(minutes.is_some());
    }
    pieces.drain(start..end);
    let [hour, minute, second] = fields;
    let hour = match words.afternoon {
        Some(afternoon) if hour <= 12 => hour % 12 + if afternoon { 12 } else { 0 },
        _ => hour,
    };
    let seconds = f64::from(hour) * 3600.0 + f64::from(minute) * 60.0 + f64::from(second) + fraction;
    // With no date it may be a duration, which can pass 24 hours.
    (minute < 60 && second <= 60 && hour < 1_000_000 && (seconds <= 86_400.0 || pieces.is_empty()))
        .then_some((seconds, offset))
}

fn day(pieces: &[Piece], month: Option<u32>, before: &str) -> Option<Day> {
    let is_year = |piece: &Piece| piece.digits.len() > 2 || piece.after.starts_with('年');
    let known = |year: &Piece, month: u32, day: u32| date(year, month, day).map(Day::Known);
    match (pieces, month) {
        ([year, day], Some(month)) if is_year(year) => known(year, month, day.value()),
        // Satellite positions are dated 21MAR18, and statistics packages write 18MAR21.
        ([a, b], Some(month)) if b.digits.len() == 2 && a.after.bytes().all(|byte| byte.is_ascii_alphabetic()) => {
            let (day_first, year_first) = (date(b, month, a.value()), date(a, month, b.value()));
            day_first.or(year_first).map(|_| Day::Open { day_first, month_first: None, year_first })
        }
        ([day, year], Some(month)) => known(year, month, day.value()),
        ([year], Some(month)) if is_year(year) => known(year, month, 1),
        ([year], Some(month)) if !before.is_empty() => date(year, month, 1).map(Day::MonthAndNumber),
        ([year, month, day], None) if is_year(year) && day.digits.len() <= 2 => known(year, month.value(), day.value()),
        ([month, day, year], None) if month.after.starts_with('月') => known(year, month.value(), day.value()),
        ([a, b, c], None) if a.digits.len() <= 2 && b.digits.len() <= 2 && c.digits.len() != 3 => {
            let (day_first, month_first) = (date(c, b.value(), a.value()), date(c, a.value(), b.value()));
            let year_first = date(a, b.value(), c.value()).filter(|_| c.digits.len() <= 2);
            day_first.or(month_first).or(year_first).map(|_| Day::Open { day_first, month_first, year_first })
        }
        ([year, month] | [month, year], None) if year.digits.len() == 4 || year.after.starts_with('年') => {
            known(year, month.value(), 1).filter(|_| !matches!(pieces[0].after, "," | " "))
        }
        _ => None,
    }
}

fn date(year: &Piece, month: u32, day: u32) -> Option<Date> {
    let year = match (year.digits.len(), year.value()) {
        (2, short @ 0..50) => 2000 + short,
        (2, short) => 1900 + short,
        // Taiwan counts years from 1912.
        (3, republic @ 50..150) => 1911 + republic,
        (4, full @ 1800..=2200) => full,
        _ => return None,
    };
    Date::from_ymd_opt(year as i32, month, day)
}
