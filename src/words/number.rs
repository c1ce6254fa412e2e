//! Numbers, amounts and durations as sentences and tables show them.

use super::Language;
use crate::record::{Clock, Step};
use crate::tr;

/// Four significant digits, with an exponent for the very large and the very small.
pub fn number(value: f64) -> String {
    if value != 0.0 && !(1e-4..1e9).contains(&value.abs()) {
        return format!("{value:.2e}");
    }
    let text = with_decimals(value, decimals_for(value, 4));
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}

/// As many decimals as an uncertainty of `error` justifies: 1886.0012 if it is 0.002, and 1886.0 if it is 2.
pub fn number_within(value: f64, error: f64) -> String {
    if error > 1e-12 * value.abs() { with_decimals(value, decimals_for(error, 2)) } else { reading(value) }
}

/// A reading as it was measured, without floating-point noise.
pub fn reading(value: f64) -> String {
    format!("{value:.9e}").parse().unwrap_or(value).to_string()
}

fn decimals_for(value: f64, digits: i32) -> usize {
    if value == 0.0 { 0 } else { (digits - 1 - libm::log10(value.abs()).floor() as i32).clamp(0, 15) as usize }
}

fn with_decimals(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    if text.parse() == Ok(0.0) { text.replace('-', "") } else { text }
}

/// A formatted number followed by its unit, if it has one.
pub fn with_unit(number: String, unit: Option<&str>) -> String {
    match unit {
        Some(unit) => format!("{number} {unit}"),
        None => number,
    }
}

/// Names joined as a sentence would list them.
pub fn list(names: impl IntoIterator<Item = impl AsRef<str>>, language: Language) -> String {
    let names: Vec<String> = names.into_iter().map(|name| name.as_ref().into()).collect();
    names.join(&tr!(language, ", ", "、"))
}

/// A [`list`] of at most the first `most` names, which trails off if there are more.
pub fn first_few(names: impl IntoIterator<Item = impl AsRef<str>>, most: usize, language: Language) -> String {
    let mut names = names.into_iter().map(|name| name.as_ref().to_owned());
    let shown: Vec<String> = names.by_ref().take(most).collect();
    list(shown.into_iter().chain(names.next().map(|_| "…".into())), language)
}

/// When a reading falls, ready to follow a verb: "on 2024-05-01", "at period 12".
pub fn moment(clock: Clock, time: f64, language: Language) -> String {
    let label = clock.label(time);
    match clock {
        Clock::Calendar => tr!(language, "on {label}", "在 {label}"),
        Clock::Seconds => tr!(language, "at {label} s", "在第 {label} 秒"),
        Clock::Minutes => tr!(language, "at {label} min", "在第 {label} 分钟"),
        Clock::Hours => tr!(language, "at {label} h", "在第 {label} 小时"),
        Clock::Days => tr!(language, "on day {label}", "在第 {label} 天"),
        Clock::Periods => tr!(language, "at period {label}", "在第 {label} 期"),
    }
}

/// A length on the clock, in the largest unit that it fills.
pub fn duration(clock: Clock, length: f64, language: Language) -> String {
    let days = clock.day().map(|day| length / day);
    let (count, unit) = match days {
        None => (length, tr!(language, "period", "期")),
        Some(days) if days >= 1.0 => (days, tr!(language, "day", "天")),
        Some(days) if days * 24.0 >= 1.0 => (days * 24.0, tr!(language, "hour", "小时")),
        Some(days) if days * 1440.0 >= 1.0 => (days * 1440.0, tr!(language, "minute", "分钟")),
        Some(days) => (days * 86_400.0, tr!(language, "second", "秒")),
    };
    counted(&number(count), &unit, language)
}

fn counted(count: &str, unit: &str, language: Language) -> String {
    let plural = if count == "1" { "" } else { "s" };
    tr!(language, "{count} {unit}{plural}", "{count} {unit}")
}

impl Step {
    pub fn words(self, clock: Clock, language: Language) -> String {
        match self {
            Step::Fixed(length) => duration(clock, length, language),
            Step::Months { count, .. } => counted(&count.to_string(), &tr!(language, "month", "个月"), language),
        }
    }
}

/// A rate given per unit of the clock, written per day, or per period where the clock has no days.
pub fn rate(per_tick: f64, clock: Clock, unit: Option<&str>, language: Language) -> String {
    let amount = per_tick * clock.day().unwrap_or(1.0);
    let amount = with_unit(number_within(amount, amount.abs()), unit);
    match clock.day() {
        Some(_) => tr!(language, "{amount}/day", "{amount}/天"),
        None => tr!(language, "{amount}/period", "{amount}/期"),
    }
}
