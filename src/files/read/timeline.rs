//! Which columns give the times, and each row's time. Tables side by side each have their own.

use std::ops::Range;

use super::counted::{SHORT, names_time};
use super::dates::DateColumn;
use super::kind::{Kind, is_blank};
use super::role::COUNTER;
use super::stamp::Stamp;
use super::view::View;
use super::{DateOrder, ReadError, TimeCount};
use crate::record::{Clock, DAY};
use crate::stats::extent;

/// Dates about a row that are not the time of its reading.
const SIDE_DATES: &str = "updat* creat* modif* upload* import* install* calibr* valid* tmx tmn 更新 创建 上传 入库 录入 埋设 安装 测设 初始 上次";
const TIME_OF_DAY: &str = "time hour hr hh hhmm hhmmss zeit uhrzeit heure hora tijd 时间 時間 时刻 時刻 时 時 小时";
const SUMMARIES: &str = "total sum mean average avg max min maximum minimum median std stdev count summe mittelwert 合计 总计 小计 平均值 平均 均值 最大值 最小值";

/// One table's columns and times.
pub struct Block {
    pub columns: Range<usize>,
    pub sources: Vec<usize>,
    /// One for each row of the body; NaN where there is none.
    pub times: Vec<f64>,
}

#[derive(Default)]
pub struct Timeline {
    pub clock: Clock,
    pub blocks: Vec<Block>,
    pub order: Option<DateOrder>,
    pub count: Option<TimeCount>,
    pub zones_aligned: bool,
}

impl View<'_> {
    pub fn timeline(&self) -> Result<Timeline, ReadError> {
        let all = 0..self.columns.len();
        let chosen = self.options.time.as_deref().map(|name| self.find(name)).transpose()?;
        // A time of day goes with the date beside it.
        let chosen = chosen
            .filter(|&column| !(self.holds_times_of_day(column) && all.clone().any(|other| self.holds_dates(other))));
        let whole = |sources, times, count: Option<TimeCount>, clock| {
            Ok(Timeline {
                clock,
                count,
                blocks: vec![Block { columns: all.clone(), sources, times }],
                ..Timeline::default()
            })
        };
        if self.options.time_count == Some(TimeCount::Rows) {
            return whole(vec![], self.row_numbers(), Some(TimeCount::Rows), Clock::Periods);
        }
        let candidates = || all.clone().filter(|&column| chosen.is_none_or(|chosen| chosen == column));
        let dated: Vec<usize> = candidates().filter(|&column| self.holds_dates(column)).collect();
        if !dated.is_empty() {
            return self.dated(&dated);
        }
        if let Some(Block { sources, mut times, .. }) = self.date_in_parts()?.filter(|Block { sources, .. }| {
            self.options.time_count.is_none() && chosen.is_none_or(|chosen| sources.contains(&chosen))
        }) {
            let clock = self.add_time_of_day(sources[sources.len() - 1], &all, &sources, &mut times)?;
            return whole(sources.into_iter().chain(clock).collect(), times, None, Clock::Calendar);
        }
        if let Some(timeline) = self.counted(candidates().collect(), chosen.is_some())? {
            return Ok(timeline);
        }
        let is_meant = |column: &usize| {
            chosen.is_some()
                || self.is_named_time(*column)
                    && !self.label(*column).has_only(SHORT)
                    && self.columns[*column].filled() > 0
        };
        if let Some(column) = candidates().filter(is_meant).find(|&column| !self.holds_times_of_day(column)) {
            let row = self.rows().find(|&row| !self.grid.text(row, column).is_empty()).unwrap_or(self.first_row);
            return Err(ReadError::NoTimes {
                column: self.headings[column].name.clone(),
                example: self.grid.place(row, column),
            });
        }
        match candidates().find(|&column| self.holds_times_of_day(column)) {
            Some(column) => whole(vec![column], self.stopwatch(column), None, Clock::Seconds),
            None => whole(vec![], self.row_numbers(), Some(TimeCount::Rows), Clock::Periods),
        }
    }

    fn holds_dates(&self, column: usize) -> bool {
        let found = &self.columns[column];
        let lost_format = found.dates > 0 && self.is_named_time(column) && found.words < found.dates + found.numbers;
        let is_common = 50 * found.dates >= self.rows().len().min(500) || self.usual.get(column) == Some(&Kind::Date);
        found.dates > 0
            && (2 * found.dates >= found.filled() || lost_format && 5 * found.dates >= found.filled())
            && is_common
            && !self.label(column).has_only(super::label::NOTES)
    }

    fn holds_times_of_day(&self, column: usize) -> bool {
        2 * self.columns[column].times_of_day > self.columns[column].filled()
    }

    fn is_named_time(&self, column: usize) -> bool {
        self.known_time == Some(column)
            || names_time(&self.headings[column].leaf, self.headings[column].unit.as_deref())
    }

    fn dated(&self, dated: &[usize]) -> Result<Timeline, ReadError> {
        let mut timeline = Timeline::default();
        let blocks = self.side_by_side(dated);
        let read = |column: usize, order| {
            DateColumn { grid: self.grid, column, name: &self.headings[column].name, first_row: self.first_row }
                .read(order)
        };
        let first_try: Vec<_> = blocks.iter().map(|&(column, _)| read(column, self.options.date_order)).collect();
        // A short table whose own dates leave the order open follows its neighbours.
        timeline.order = first_try.iter().flatten().find_map(|dates| dates.order);
        for ((column, columns), dates) in blocks.into_iter().zip(first_try) {
            let mut dates = match dates {
                Err(ReadError::WhichDateOrder { .. }) if timeline.order.is_some() => read(column, timeline.order)?,
                other => other?,
            };
            let clock = self.add_time_of_day(column, &columns, &[column], &mut dates.times)?;
            timeline.zones_aligned |= dates.zones_aligned;
            timeline.blocks.push(Block {
                columns,
                sources: [column].into_iter().chain(clock).collect(),
                times: dates.times,
            });
        }
        Ok(timeline)
    }

    /// The time column of each table, and the columns that go with it.
    fn side_by_side(&self, candidates: &[usize]) -> Vec<(usize, Range<usize>)> {
        let width = self.columns.len();
        let is_value = |column: usize| {
            self.holds_readings(column)
                && candidates.binary_search(&column).is_err()
                && !self.label(column).has_only(COUNTER)
        };
        let has_values = |columns: Range<usize>| columns.into_iter().any(is_value);
        let changes = |column: usize| {
            self.rows().take(2000).filter(|&row| self.grid.text(row, column) != self.grid.text(row + 1, column)).count()
        };
        let is_main = |column: usize| !self.label(column).has(SIDE_DATES) && changes(column) > 1;
        let main: Vec<usize> = candidates.iter().copied().filter(|&column| is_main(column)).collect();
        let candidates = if main.is_empty() { candidates } else { &main };
        let best = |cluster: &[usize]| cluster.iter().copied().rev().max_by_key(|&column| changes(column)).unwrap_or(0);
        let mut times: Vec<usize> =
            candidates.chunk_by(|&left, &right| !has_values(left + 1..right)).map(best).collect();
        let ends_bare = !has_values(times[times.len() - 1] + 1..width);
        if ends_bare && has_values(0..times[0]) {
            let inner = times[..times.len() - 1].iter().map(|column| column + 1);
            let edges: Vec<usize> = [0].into_iter().chain(inner).chain([width]).collect();
            return times.into_iter().zip(edges.windows(2)).map(|(column, edge)| (column, edge[0]..edge[1])).collect();
        }
        times.truncate(times.len() - usize::from(ends_bare && times.len() > 1));
        let start_of = |pair: &[usize]| {
            let gap = (pair[0]..pair[1])
                .rfind(|&column| self.columns[column].filled() == 0 && self.headings[column].leaf.is_empty());
            let last_value = (pair[0]..pair[1]).rfind(|&column| is_value(column));
            gap.filter(|&gap| has_values(pair[0]..gap)).or(last_value).map_or(pair[1], |column| column + 1)
        };
        let edges: Vec<usize> = [0].into_iter().chain(times.windows(2).map(start_of)).chain([width]).collect();
        times.into_iter().zip(edges.windows(2)).map(|(column, edge)| (column, edge[0]..edge[1])).collect()
    }

    fn counted(&self, candidates: Vec<usize>, is_chosen: bool) -> Result<Option<Timeline>, ReadError> {
        let is_countable = |column: &usize| {
            self.columns[*column].is_numeric() || 2 * self.columns[*column].ordinals > self.columns[*column].filled()
        };
        let countable: Vec<usize> = candidates.into_iter().filter(is_countable).collect();
        let (named, unnamed): (Vec<usize>, Vec<usize>) = countable
            .iter()
            .partition(|&&column| is_chosen || self.columns[column].ordinals > 0 || self.is_named_time(column));
        // An unnamed column is tried only at the left edge, and never if it is the only one.
        let unnamed = unnamed.into_iter().filter(|column| countable.len() > 1 && countable[..2].contains(column));
        let mut found: Vec<(usize, TimeCount, Vec<f64>)> = vec![];
        for (column, is_named) in
            named.iter().map(|&column| (column, true)).chain(unnamed.map(|column| (column, false)))
        {
            let numbers = self.numbers(column)?;
            let guess = self
                .guess_count(column, &numbers, is_named)
                .filter(|count| is_named || column == countable[0] || count.clock() == Clock::Calendar);
            found.extend(self.options.time_count.or(guess).map(|count| (column, count, numbers)));
        }
        let rank = |count: TimeCount| match count.clock() {
            Clock::Calendar => 0,
            Clock::Periods => 2,
            _ => 1,
        };
        let Some(&(first, count, _)) = found.iter().min_by_key(|(_, count, _)| rank(*count)) else { return Ok(None) };
        if count.clock() != Clock::Calendar
            && !named.contains(&first)
            && (0..self.columns.len()).any(|column| self.is_named_time(column) && !self.label(column).has_only(SHORT))
        {
            return Ok(None);
        }
        let leaf = &self.headings[first].leaf;
        found.retain(|(column, own, _)| {
            *column == first || *own == count && !leaf.is_empty() && self.headings[*column].leaf == *leaf
        });
        let mut timeline = Timeline { clock: count.clock(), count: Some(count), ..Timeline::default() };
        for (column, columns) in self.side_by_side(&found.iter().map(|(column, ..)| *column).collect::<Vec<_>>()) {
            let numbers = found
                .iter_mut()
                .find(|(own, ..)| *own == column)
                .map(|(.., numbers)| std::mem::take(numbers))
                .unwrap_or_default();
            let mut times = self.counted_times(column, numbers, count);
            let clock = if timeline.clock == Clock::Calendar {
                self.add_time_of_day(column, &columns, &[column], &mut times)?
            } else {
                None
            };
            timeline.blocks.push(Block { columns, sources: [column].into_iter().chain(clock).collect(), times });
        }
        Ok(Some(timeline))
    }

    /// Adds a separate time of day to bare dates, and gives its column. A day's date may be written only once.
    fn add_time_of_day(
        &self,
        date: usize,
        block: &Range<usize>,
        taken: &[usize],
        times: &mut [f64],
    ) -> Result<Option<usize>, ReadError> {
        if times.iter().any(|time| time.is_finite() && time % DAY != 0.0) {
            return Ok(None);
        }
        let others = || block.clone().filter(|column| !taken.contains(column));
        let written = others()
            .filter(|&column| self.holds_times_of_day(column) && !self.label(column).has(SIDE_DATES))
            .min_by_key(|&column| (column.abs_diff(date), column < date));
        let numeric = || {
            others().find(|&column| {
                column == date + 1
                    && self.columns[column].is_numeric()
                    && self.label(column).has_only(TIME_OF_DAY)
                    && !self.label(column).has_only("h")
            })
        };
        let Some(column) = written.or_else(numeric) else { return Ok(None) };
        let numbers = self.numbers(column)?;
        let most = extent(&numbers).1;
        let from_number = |number: f64| match most {
            ..=1.0 => (number * DAY).round(),
            ..=24.0 => (number * 3600.0).round(),
            ..=2400.0 => (number / 100.0).floor() * 3600.0 + number % 100.0 * 60.0,
            _ => (number / 1e4).floor() * 3600.0 + (number / 100.0 % 100.0).floor() * 60.0 + number % 100.0,
        };
        let mut last_date = f64::NAN;
        for ((row, time), number) in self.rows().zip(times).zip(numbers) {
            let text = self.grid.text(row, column);
            let seconds = Stamp::parse(text)
                .filter(|_| text.contains(|c: char| !c.is_ascii_digit()))
                .and_then(|stamp| stamp.seconds)
                .unwrap_or(from_number(number));
            if !self.grid.text(row, date).is_empty() {
                last_date = *time;
            }
            if !is_blank(text) {
                *time = if (0.0..=DAY).contains(&seconds) { last_date + seconds } else { f64::NAN };
            }
        }
        Ok(Some(column))
    }

    /// Times of day with no date, as seconds since the first midnight.
    fn stopwatch(&self, column: usize) -> Vec<f64> {
        let (mut days, mut before) = (0.0, 0.0);
        let time = |row| {
            let Some(seconds) = Stamp::parse(self.grid.text(row, column)).and_then(|stamp| stamp.seconds) else {
                return f64::NAN;
            };
            days += if seconds < before - DAY / 4.0 { 1.0 } else { 0.0 };
            before = seconds;
            days * DAY + seconds
        };
        self.rows().map(time).collect()
    }

    /// 1, 2, 3… for every row but a total or a repeated header. In a lone column, an empty row is a missed reading.
    fn row_numbers(&self) -> Vec<f64> {
        let is_lone = self.grid.width() == 1;
        let last = self.rows().rfind(|&row| self.grid.row(row).any(|cell| Kind::of(cell) == Kind::Number)).unwrap_or(0);
        let is_summary = |text: &str| {
            text.len() > 2
                && !text.ends_with(|c: char| c.is_ascii_digit())
                && super::label::Label::new(text).has_only(SUMMARIES)
        };
        let mut count = 0.0;
        let number = |row: usize| {
            let is_reading = self.grid.row_len(row) > 0
                && (is_lone || self.grid.row(row).any(|cell| Kind::of(cell) == Kind::Number));
            if row > last
                || !(is_reading || is_lone)
                || row + 12 > last && self.grid.row(row).any(|cell| is_summary(cell.text))
            {
                return f64::NAN;
            }
            count += 1.0;
            count
        };
        self.rows().map(number).collect()
    }
}
