//! A column of dates to times. The order of day and month is settled once, for the whole column.

use chrono::Datelike;

use super::grid::Grid;
use super::kind::is_blank;
use super::stamp::{Day, Stamp};
use super::{DateOrder, ReadError, serial_time};
use crate::record::{DAY, civil_time, midnight};

pub struct Dates {
    /// One for each row; NaN where there is none.
    pub times: Vec<f64>,
    pub order: Option<DateOrder>,
    pub zones_aligned: bool,
}

pub struct DateColumn<'a> {
    pub grid: &'a Grid,
    pub column: usize,
    pub name: &'a str,
    pub first_row: usize,
}

impl DateColumn<'_> {
    pub fn read(&self, chosen: Option<DateOrder>) -> Result<Dates, ReadError> {
        let rows = self.first_row..self.grid.height();
        let stamps: Vec<Option<Stamp>> = rows.map(|row| Stamp::parse(self.grid.text(row, self.column))).collect();
        self.check_years_are_given(&stamps)?;
        let is_open = stamps.iter().flatten().any(|stamp| matches!(stamp.day, Day::Open { .. }));
        let order = match chosen.or_else(|| order_in_name(self.name)) {
            _ if !is_open => None,
            Some(order) => Some(order),
            None => Some(self.settle(&stamps)?),
        };
        let first_offset = stamps.iter().flatten().find_map(|stamp| stamp.offset);
        let shift = |stamp: &Stamp| stamp.offset.zip(first_offset).map_or(0.0, |(own, first)| first - own);
        let time = |stamp: &Stamp| Some(stamp.time(order.unwrap_or(DateOrder::DayFirst))? + shift(stamp));
        let mut times: Vec<f64> =
            stamps.iter().map(|stamp| stamp.as_ref().and_then(time).unwrap_or(f64::NAN)).collect();
        self.check_not_half_converted(&stamps, &times)?;
        self.fill_in_serials(&mut times);
        Ok(Dates { times, order, zones_aligned: stamps.iter().flatten().any(|stamp| shift(stamp) != 0.0) })
    }

    fn place(&self, at: usize) -> super::Place {
        self.grid.place(self.first_row + at, self.column)
    }

    /// `Jan-20, Jan-21, Jan-22` are days of an unknown year, not three Januaries.
    fn check_years_are_given(&self, stamps: &[Option<Stamp>]) -> Result<(), ReadError> {
        let short = |(at, stamp): (usize, &Option<Stamp>)| match stamp.as_ref()?.day {
            Day::MonthAndNumber(date) => Some((at, date)),
            _ => None,
        };
        let dates: Vec<_> = stamps.iter().enumerate().filter_map(short).collect();
        let new_years = dates.windows(2).filter(|pair| pair[0].1.year() != pair[1].1.year()).count();
        if 3 * new_years > dates.len() {
            return Err(ReadError::NoTimes { column: self.name.into(), example: self.place(dates[0].0) });
        }
        Ok(())
    }

    fn settle(&self, stamps: &[Option<Stamp>]) -> Result<DateOrder, ReadError> {
        let open: Vec<(usize, &Stamp)> = stamps
            .iter()
            .enumerate()
            .filter_map(|(at, stamp)| Some((at, stamp.as_ref().filter(|stamp| matches!(stamp.day, Day::Open { .. }))?)))
            .collect();
        let only = |order: DateOrder, other: DateOrder| {
            open.iter().filter(move |(_, stamp)| stamp.date(order).is_some() && stamp.date(other).is_none())
        };
        let fits = DateOrder::ALL.map(|order| open.iter().filter(|(_, stamp)| stamp.date(order).is_some()).count());
        let most = fits.into_iter().max().unwrap_or(0);
        let mut orders: Vec<DateOrder> =
            DateOrder::ALL.into_iter().filter(|&order| fits[order as usize] == most).collect();
        // Two-digit years fit at either end, but only one end keeps the rows in order.
        if orders.len() > 1 && orders.contains(&DateOrder::YearFirst) {
            let turns = |order: DateOrder| disorder(open.iter().filter_map(|(_, stamp)| stamp.time(order)));
            let year_first = turns(DateOrder::YearFirst);
            let year_last = orders[..orders.len() - 1].iter().map(|&order| turns(order)).min().unwrap_or(0);
            if year_first.max(year_last) > 4 * year_first.min(year_last) {
                orders.retain(|&order| (order == DateOrder::YearFirst) == (year_first < year_last));
            }
        }
        let (day, month) = (DateOrder::DayFirst, DateOrder::MonthFirst);
        if let (Some(day_first), Some(month_first)) = (only(day, month).next(), only(month, day).next()) {
            let (days, months) = (only(day, month).count(), only(month, day).count());
            if orders != [DateOrder::YearFirst] && 10 * days.min(months) > days.max(months) {
                return Err(ReadError::MixedDateOrders {
                    day_first: self.place(day_first.0),
                    month_first: self.place(month_first.0),
                });
            }
        }
        let differ = |stamp: &Stamp| orders.iter().any(|&order| stamp.date(order) != stamp.date(orders[0]));
        let all_fit = |stamp: &Stamp| orders.iter().all(|&order| stamp.date(order).is_some());
        match open.iter().find(|(_, stamp)| all_fit(stamp) && differ(stamp)) {
            None => Ok(orders[0]),
            Some(&(at, stamp)) => {
                let choices = orders.iter().filter_map(|&order| Some((order, stamp.time(order)?))).collect();
                Err(ReadError::WhichDateOrder { example: self.place(at), choices })
            }
        }
    }

    /// A spreadsheet set to the other order turns the days up to 12 into wrong dates, and leaves the rest as text.
    fn check_not_half_converted(&self, stamps: &[Option<Stamp>], times: &[f64]) -> Result<(), ReadError> {
        let is_known = |at: &usize| matches!(stamps[*at], Some(Stamp { day: Day::Known(_), .. }));
        let dated = || (0..times.len()).filter(|&at| times[at].is_finite());
        let (Some(known), Some(text)) = (dated().find(is_known), dated().find(|at| !is_known(at))) else {
            return Ok(());
        };
        let swapped = |at: usize| {
            let time = civil_time(times[at]);
            let other = midnight(time.year(), time.day(), time.month()).map(|day| day + times[at].rem_euclid(DAY));
            if is_known(&at) { other } else { Some(times[at]) }
        };
        let mended: Option<Vec<f64>> = dated().map(swapped).collect();
        if mended.is_some_and(|mended| disorder(mended.into_iter()) < disorder(dated().map(|at| times[at]))) {
            let text_is_day_first = stamps[text].is_some_and(|stamp| stamp.date(DateOrder::DayFirst).is_some());
            let (day, month) = if text_is_day_first { (text, known) } else { (known, text) };
            return Err(ReadError::MixedDateOrders { day_first: self.place(day), month_first: self.place(month) });
        }
        Ok(())
    }

    /// Cells that lost their date format show a serial number; it counts if it falls near the other dates.
    fn fill_in_serials(&self, times: &mut [f64]) {
        let (first, last) = crate::stats::extent(times);
        let reach = (last - first).max(366.0 * DAY);
        for (at, time) in times.iter_mut().enumerate().filter(|(_, time)| time.is_nan()) {
            let text = self.grid.text(self.first_row + at, self.column);
            if let Some(serial) = text.replace(',', ".").parse().ok().filter(|_| !is_blank(text)) {
                let guess = serial_time(serial, self.grid.counts_from_1904).round();
                *time = if (first - reach..=last + reach).contains(&guess) { guess } else { f64::NAN };
            }
        }
    }
}

/// How many steps run against the main direction.
fn disorder(times: impl Iterator<Item = f64>) -> usize {
    let times: Vec<f64> = times.collect();
    let rises = times.windows(2).filter(|pair| pair[1] > pair[0]).count();
    rises.min(times.windows(2).filter(|pair| pair[1] < pair[0]).count())
}

/// The order that a name such as `Date (dd/mm/yyyy)` states.
fn order_in_name(name: &str) -> Option<DateOrder> {
    let letters: String = name.to_lowercase().chars().filter(|c| !"/.-_ ".contains(*c)).collect();
    let patterns = [
        ("ddmmy ttmmj jjmma ddmma", DateOrder::DayFirst),
        ("mmddy", DateOrder::MonthFirst),
        ("yymmdd yymmmdd", DateOrder::YearFirst),
    ];
    patterns
        .into_iter()
        .find(|(spellings, _)| spellings.split(' ').any(|spelling| letters.contains(spelling)))
        .map(|(_, order)| order)
}
