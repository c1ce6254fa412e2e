//! Round numbers and round dates for an axis.

use chrono::Datelike;
use plumbline::record::{Clock, DAY, YEAR_DAYS, civil_time, midnight};

use crate::{Extent, Scale};

pub type Tick = (f64, String);

const YEAR: f64 = YEAR_DAYS * DAY;
/// 1970-01-05 was a Monday.
const MONDAY: f64 = 4.0 * DAY;

/// At most about `most` ticks within the extent.
pub fn ticks(scale: &Scale, (low, high): Extent, most: usize) -> Vec<Tick> {
    let least_step = (high - low) / most.max(2) as f64;
    let all = match scale {
        Scale::Time(Clock::Calendar) => dates(low, high, least_step),
        Scale::Time(Clock::Periods) | Scale::Count => numbers(low, high, round_step(least_step).max(1.0)),
        Scale::Log if high / low >= 10.0 => powers(low, high, most.max(2)),
        Scale::Linear | Scale::Log | Scale::Time(_) => numbers(low, high, round_step(least_step)),
    };
    all.into_iter().filter(|(at, _)| (low..=high).contains(at)).collect()
}

/// The first of 1, 2, 5, 10, 20, … that is not below `least`.
fn round_step(least: f64) -> f64 {
    let power = libm::exp10(libm::log10(least).floor());
    [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power).find(|&step| step >= least).unwrap_or(10.0 * power)
}

fn multiples(low: f64, high: f64, step: f64) -> impl Iterator<Item = f64> {
    let first = (low / step).ceil();
    (0..100).map(move |k| (first + f64::from(k)) * step).take_while(move |&at| at <= high)
}

fn numbers(low: f64, high: f64, step: f64) -> Vec<Tick> {
    let place = |number: f64| (libm::log10(number) + 1e-9).floor();
    let largest = low.abs().max(high.abs());
    let label = |at: f64| match at {
        0.0 => "0".into(),
        _ if (1e-4..1e8).contains(&largest) => format!("{at:.*}", (-place(step)).max(0.0) as usize),
        _ => format!("{at:.*e}", (place(at.abs()) - place(step)).max(0.0) as usize),
    };
    multiples(low, high, step).map(|at| (at, label(at).replacen('-', "−", 2))).collect()
}

fn powers(low: f64, high: f64, most: usize) -> Vec<Tick> {
    let (first, last) = (libm::log10(low).floor() as i32, libm::log10(high).ceil() as i32);
    let decades = libm::log10(high / low);
    let digits: &[i32] = if 3.0 * decades <= most as f64 || decades < 2.0 { &[1, 2, 5] } else { &[1] };
    let tick = |digit: i32, power: i32| {
        let short = format!("{digit}e{power}");
        let at: f64 = short.parse().unwrap_or(low);
        (at, if (-4..6).contains(&power) { at.to_string() } else { short.replace('-', "−") })
    };
    let every = (decades / most as f64).ceil() as usize;
    (first..=last).step_by(every.max(1)).flat_map(|power| digits.iter().map(move |&digit| tick(digit, power))).collect()
}

fn dates(low: f64, high: f64, least_step: f64) -> Vec<Tick> {
    const WITHIN_A_DAY: [f64; 17] =
        [1., 2., 5., 10., 15., 30., 60., 120., 300., 600., 900., 1800., 3600., 7200., 10_800., 21_600., 43_200.];
    let fixed = WITHIN_A_DAY.into_iter().chain([1.0, 2.0, 4.0, 7.0, 14.0].map(|days| days * DAY));
    if let Some(step) = fixed.into_iter().find(|&step| step >= least_step) {
        let times = multiples(low - MONDAY, high - MONDAY, step).map(|at| at + MONDAY);
        // The first tick and each midnight carry the date; the others need only the time of day.
        let label = |index: usize, at: f64| match Clock::Calendar.label(at).split_once(' ') {
            Some((_, time)) if index > 0 => time.into(),
            _ => Clock::Calendar.label(at),
        };
        return times.enumerate().map(|(index, at)| (at, label(index, at))).collect();
    }
    // Years have shorter labels than months, so they may stand closer.
    let months = [1.0, 2.0, 3.0, 4.0, 6.0].into_iter().find(|months| months * YEAR / 12.0 >= least_step);
    let months = months.unwrap_or_else(|| 12.0 * round_step(0.7 * least_step / YEAR).max(1.0));
    let count = |time: f64| f64::from(civil_time(time).year()) * 12.0 + f64::from(civil_time(time).month() - 1);
    let tick = |count: f64| {
        let (year, month) = (count.div_euclid(12.0) as i32, count.rem_euclid(12.0) as u32 + 1);
        let label = if months < 12.0 { format!("{year}-{month:02}") } else { year.to_string() };
        Some((midnight(year, month, 1)?, label))
    };
    multiples(count(low), count(high), months).filter_map(tick).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(scale: Scale, extent: Extent, most: usize) -> Vec<String> {
        ticks(&scale, extent, most).into_iter().map(|(_, label)| label).collect()
    }

    fn date_labels(from: &str, to: &str, most: usize) -> Vec<String> {
        let time = |text| Clock::Calendar.parse(text).unwrap();
        labels(Scale::Time(Clock::Calendar), (time(from), time(to)), most)
    }

    #[test]
    fn dates_fall_on_years_months_mondays_and_hours() {
        assert_eq!(date_labels("1999-06-01", "2011-02-01", 3), ["2000", "2005", "2010"]);
        assert_eq!(date_labels("2020-01-15", "2020-12-20", 4), ["2020-04", "2020-07", "2020-10"]);
        assert_eq!(date_labels("2024-02-01", "2024-02-22", 4), ["2024-02-05", "2024-02-12", "2024-02-19"]);
        assert_eq!(
            date_labels("2024-02-01T10:00", "2024-02-02T07:00", 4)[..],
            ["2024-02-01 12:00", "18:00", "2024-02-02", "06:00"]
        );
    }

    #[test]
    fn small_movements_about_a_large_level_get_enough_decimals() {
        assert_eq!(labels(Scale::Linear, (1885.9975, 1886.0025), 3), ["1885.998", "1886.000", "1886.002"]);
        assert_eq!(labels(Scale::Linear, (-2.5e-7, 2.5e-7), 3), ["−2e−7", "0", "2e−7"]);
    }

    #[test]
    fn log_ticks_are_powers_of_ten_and_counts_are_whole() {
        assert_eq!(labels(Scale::Log, (0.005, 200.0), 6), ["0.01", "0.1", "1", "10", "100"]);
        assert_eq!(labels(Scale::Count, (0.5, 3.2), 10), ["1", "2", "3"]);
    }
}
