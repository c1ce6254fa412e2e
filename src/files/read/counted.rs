//! Times written as plain numbers: periods, elapsed seconds, years, serial dates, or a column each for year,
//! month and day.

use super::kind::ordinal;
use super::label::{Label, WHEN};
use super::role::{COUNTER, is_measured};
use super::stamp::{Stamp, month_number};
use super::timeline::Block;
use super::view::View;
use super::{DateOrder, ReadError, TimeCount, serial_time};
use crate::record::{Clock, DAY, midnight};
use crate::stats::extent;

const PERIODS: &str = "period* cycle epoch survey step campaign round week* month* 期数 期次 期號 期号 周期 次数 测次 期 次 周次 周数 月份 月数";
const ELAPSED: &str = "t elapsed timer duration age since 历时 天数 天數 龄期";
/// These may as well name a temperature or a difference.
pub const SHORT: &str = "t ts dt";
const DAYS: &str = "day days tag tage jour jours doy 天 天数 天數";
const YEAR: &str = "year yr yyyy yy jahr année annee año 年份 年度 年";
/// Words that may go with those above in a time column's name.
const QUALIFIERS: &str =
    "no nr number of the monitoring observation cumulative total decimal d s sec h min 观测 觀測 监测 累计 累計";
/// The columns of a date in parts, after the year.
const PARTS: [&str; 5] = [
    "month mon mo mm monat mois mes 月份 月",
    "day dd dy d tag jour dia julian doy jday of year 日期 日",
    "hour hr hh h time hhmm stunde heure hora 小时 时间 時間 时 時",
    "minute min mi mn mm 分钟 分",
    "second seconds sec ss 秒",
];

impl TimeCount {
    pub fn clock(self) -> Clock {
        match self {
            TimeCount::Rows | TimeCount::Periods => Clock::Periods,
            TimeCount::Seconds => Clock::Seconds,
            TimeCount::Minutes => Clock::Minutes,
            TimeCount::Hours => Clock::Hours,
            TimeCount::Days => Clock::Days,
            TimeCount::Years | TimeCount::Digits | TimeCount::Serial | TimeCount::Unix => Clock::Calendar,
        }
    }
}

/// Whether a name says that its column holds times.
pub fn names_time(name: &str, unit: Option<&str>) -> bool {
    let bare = Label::new(name.split(['(', '[', '（', '/']).next().unwrap_or(name));
    let counts = [PERIODS, ELAPSED, DAYS, YEAR, "seconds sec minutes hours hour"]
        .iter()
        .any(|terms| bare.has(terms) && bare.has_only(&format!("{terms} {QUALIFIERS}")));
    let says_when = bare.has(WHEN) && !bare.has_only("data") || bare.has("elapsed 历时 天数") && !bare.has("间隔 間隔");
    (counts || says_when && !is_measured(&bare))
        && unit.is_none_or(|unit| matches!(unit, "s" | "min" | "h" | "d" | "week" | "month" | "a" | "mS"))
}

impl View<'_> {
    /// Each row's number in a column, whatever words go with it; NaN where there is none.
    pub fn numbers(&self, column: usize) -> Result<Vec<f64>, ReadError> {
        let reader = self.reader(column)?;
        let number = |row| {
            reader.number(self.grid.cell(row, column)).or_else(|| {
                let text = self.grid.text(row, column);
                ordinal(text).map(|(number, _)| number).or_else(|| month_number(text))
            })
        };
        Ok(self.rows().map(|row| number(row).filter(|number| number.abs() < 1e15).unwrap_or(f64::NAN)).collect())
    }

    /// What a column's numbers count, if it can be a time column at all.
    pub fn guess_count(&self, column: usize, numbers: &[f64], is_named: bool) -> Option<TimeCount> {
        let heading = &self.headings[column];
        let label = Label::new(&heading.leaf);
        let found: Vec<f64> = numbers.iter().copied().filter(|number| number.is_finite()).collect();
        let steps = |is: fn(f64) -> bool| found.windows(2).filter(|pair| is(pair[1] - pair[0])).count();
        let (rises, falls) = (steps(|step| step > 0.0), steps(|step| step < 0.0));
        let is_whole = found.iter().all(|number| number.fract() == 0.0);
        let is_even = found.windows(3).all(|run| (run[2] - 2.0 * run[1] + run[0]).abs() < 1e-9 * run[2].abs().max(1.0));
        let is_blank_or_counter = heading.leaf.is_empty() || label.has_only(COUNTER) || label.has_only("x id");
        let is_packed =
            |number: &f64| Stamp::parse(&number.to_string()).is_some() && *number >= 1e5 && number.fract() == 0.0;
        let packed = 10 * found.iter().take(200).filter(|number| is_packed(number)).count() > 9 * found.len().min(200);
        let in_order = rises.min(falls) == 0 && rises + falls + 1 == found.len() && found.len() > 2;
        let (low, high) = extent(&found);
        let within = |from: f64, to: f64| low >= from && high <= to;
        let looks_like_time =
            in_order && is_blank_or_counter && (is_whole && rises > 0 || is_even || within(25_000.0, 60_000.0));
        if found.is_empty()
            || !(is_named || looks_like_time || packed && rises + falls > 0 && !is_measured(&label) && high >= 1e7)
        {
            return None;
        }
        let written = self.rows().take(50).find_map(|row| ordinal(self.grid.text(row, column))).map(|(_, count)| count);
        let unit = heading.unit.as_deref().or(self.columns[column].unit.as_deref());
        let says = |own: &str, terms: &str| unit == Some(own) || label.has(terms);
        let may_be_date = !label.has_only(COUNTER) && !label.has(PERIODS) || label.has(WHEN) || label.has("month 月");
        Some(match () {
            () if written.is_some() => return written,
            () if packed && may_be_date => TimeCount::Digits,
            () if within(3e8, 4e9) || within(3e11, 4e12) => TimeCount::Unix,
            () if says("s", "s sec secs second* 秒") => TimeCount::Seconds,
            () if says("min", "min mins minute* 分钟") => TimeCount::Minutes,
            () if says("h", "h hr hrs hour* 小时") => TimeCount::Hours,
            () if within(15_000.0, 80_000.0) && may_be_date => TimeCount::Serial,
            () if says("d", DAYS) || label.has("d") => TimeCount::Days,
            () if within(1800.0, 2200.0) && may_be_date => TimeCount::Years,
            // "3.8" under "Date" is the eighth of March in a year that the file does not give.
            () if label.has("date* *date *datum 日期") && !(is_whole && low <= 1.0 && falls == 0) => return None,
            () if label.has_only(SHORT) && 10 * falls > rises => return None,
            () => TimeCount::Periods,
        })
    }

    pub fn counted_times(&self, column: usize, mut numbers: Vec<f64>, count: TimeCount) -> Vec<f64> {
        let mut change = |to_time: &dyn Fn(f64) -> Option<f64>| {
            numbers.iter_mut().for_each(|number| *number = to_time(*number).unwrap_or(f64::NAN))
        };
        match count {
            TimeCount::Digits => change(&|number| Stamp::parse(&number.to_string())?.time(DateOrder::YearFirst)),
            TimeCount::Unix => change(&|number| {
                Some(if number > 1e11 { number / 1000.0 } else { number }).filter(|time| time.abs() < 7e9)
            }),
            TimeCount::Serial => {
                change(&|serial| {
                    (1.0..110_000.0).contains(&serial).then(|| serial_time(serial, self.grid.counts_from_1904))
                });
                self.round_as_written(column, &mut numbers);
            }
            TimeCount::Years => return years(&numbers),
            _ => {}
        }
        numbers
    }

    /// `44197.40972` is 09:49:59.8 but means 09:50. Rounds to the coarsest unit that the digits allow.
    fn round_as_written(&self, column: usize, times: &mut [f64]) {
        let decimals =
            |row| self.grid.text(row, column).rsplit_once(['.', ',']).map_or(0, |(_, fraction)| fraction.len());
        let slack =
            (0.51 * DAY / libm::pow(10.0, self.rows().map(decimals).max().unwrap_or(0).max(3) as f64)).max(0.006);
        let fits =
            |unit: &f64| times.iter().all(|time| time.is_nan() || (time - (time / unit).round() * unit).abs() <= slack);
        let unit = [3600.0, 600.0, 60.0, 1.0].into_iter().find(fits).unwrap_or(0.001);
        times.iter_mut().for_each(|time| *time = (*time / unit).round() * unit);
    }

    /// The columns of a date in parts, year first, and their times. A part left blank repeats the one above.
    pub fn date_in_parts(&self) -> Result<Option<Block>, ReadError> {
        let named = |terms: &str, taken: &[usize]| {
            (0..self.columns.len().min(40)).find(|column| {
                !taken.contains(column)
                    && (self.columns[*column].is_numeric() || terms == PARTS[0] && self.columns[*column].words > 0)
                    && Label::new(&self.headings[*column].leaf).has_only(terms)
            })
        };
        let Some(year) = named(YEAR, &[]) else { return Ok(None) };
        let mut columns = vec![year];
        let mut parts: Vec<Option<Vec<f64>>> = vec![Some(self.numbers(year)?)];
        for (at, terms) in PARTS.iter().enumerate() {
            // `H` is also the water level, `D` a displacement and `mm` its unit.
            let is_part = |&column: &usize| {
                let is_within = |numbers: Vec<f64>| extent(&numbers).1 <= [12.0, 366.0, 24.0, 59.0, 60.0][at];
                !self.label(column).has_only("h d mm")
                    || self.columns[column].is_whole() && self.numbers(column).is_ok_and(is_within)
            };
            let follows = at < 2 || parts[at].is_some() || at == 4 && parts[3].is_some();
            let column = named(terms, &columns).filter(|column| follows && is_part(column));
            columns.extend(column);
            parts.push(column.map(|column| self.numbers(column)).transpose()?);
        }
        if columns.len() < 2 {
            return Ok(None);
        }
        let packed_clock = parts[3].as_ref().is_some_and(|hours| extent(hours).1 > 24.0);
        let finest = parts.iter().flatten().next_back().cloned().unwrap_or_default();
        let mut now = [f64::NAN, 1.0, 1.0, 0.0, 0.0, 0.0];
        let time = |at: usize| {
            for (field, part) in now.iter_mut().zip(&parts) {
                *field = part.as_ref().map(|part| part[at]).filter(|value| value.is_finite()).unwrap_or(*field);
            }
            let [year, month, day, hour, minute, second] = now;
            let year = if year < 100.0 { year + if year < 50.0 { 2000.0 } else { 1900.0 } } else { year };
            let (month_day, later_days) = if parts[1].is_some() { (day, 0.0) } else { (1.0, day - 1.0) };
            let date = midnight(year as i32, month as u32, month_day as u32)
                .filter(|_| (1800.0..=2200.0).contains(&year) && finest[at].is_finite())?;
            let (hour, minute) = if packed_clock { ((hour / 100.0).floor(), hour % 100.0) } else { (hour, minute) };
            let seconds = hour * 3600.0 + minute * 60.0 + second;
            ((0.0..=DAY).contains(&seconds) && (0.0..366.0).contains(&later_days))
                .then_some(date + later_days * DAY + seconds)
        };
        let times = (0..finest.len()).map(time).map(|time| time.unwrap_or(f64::NAN)).collect();
        Ok(Some(Block { columns: 0..self.columns.len(), sources: columns, times }))
    }
}

/// `2010.25` is a quarter of the way through 2010, unless every fraction is a month: `2010.9, 2010.10, 2010.11`.
fn years(numbers: &[f64]) -> Vec<f64> {
    let month = |number: f64| match (number.fract() * 1000.0).round() as i64 {
        thousandths @ (100..=900) if thousandths % 100 == 0 => Some(thousandths / 100),
        thousandths @ (10..=120) if thousandths % 10 == 0 => Some(thousandths / 10),
        _ => None,
    };
    let months = || numbers.iter().filter(|number| number.is_finite()).map(|&number| month(number));
    let are_months = months().all(|month| month.is_some()) && months().any(|month| month != Some(5));
    let start =
        |year: f64, month: i64| midnight(year as i32, month as u32, 1).filter(|_| (1800.0..=2200.0).contains(&year));
    let time = |(at, &number): (usize, &f64)| {
        let year = number.floor();
        if !are_months {
            let (from, to) = (start(year, 1)?, start(year + 1.0, 1)?);
            return Some(((from + number.fract() * (to - from)) / DAY).round() * DAY);
        }
        // As numbers, January and October are both .1: the neighbours tell which.
        let mut neighbours = numbers[at.saturating_sub(1)..].iter().take(3).filter(|other| other.floor() == year);
        let is_october = month(number) == Some(1)
            && (number.fract() - 0.1).abs() < 1e-6
            && neighbours.any(|&other| month(other).is_some_and(|month| month >= 7));
        start(year, if is_october { 10 } else { month(number)? })
    };
    numbers.iter().enumerate().map(|cell| time(cell).unwrap_or(f64::NAN)).collect()
}
