//! A yearbook's table, with the months across and the days or the years down, as one reading to a row.

use super::grid::{Cell, Grid};
use super::kind::{Kind, half_width, is_blank};
use super::label::Label;
use super::stamp::month_number;
use super::{Limit, ReadError};

const CHINESE_MONTHS: [&str; 12] = ["一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二"];
const DOWN: &str = "day days dd year yr yyyy tag jahr jour année 日 年";
/// How far down the first row of months may stand, and how far in from the left.
const REACH: (usize, usize) = (30, 6);

/// One cell of the table: whose reading it is, its date as text, and where it stands.
struct Entry {
    point: usize,
    date: String,
    place: (usize, usize),
}

/// `None` if the grid is no such table.
pub fn unfolded(grid: &Grid) -> Result<Option<Grid>, ReadError> {
    let Some((top, january)) = (0..REACH.0).find_map(|row| Some((row, january_in(grid, row)?))) else {
        return Ok(None);
    };
    let (mut points, mut entries) = (Vec::<String>::new(), vec![]);
    let (mut caption, mut year, mut next_year) = (String::new(), None, None);
    for row in 0..grid.height() {
        let left = || (0..january).map(|column| grid.text(row, column));
        let filled = (january..january + 12).filter(|&column| !is_blank(grid.text(row, column)));
        let has_numbers = filled.clone().filter(|&column| Kind::of(grid.cell(row, column)) == Kind::Number).count() > 0;
        if january_in(grid, row) == Some(january) {
            year = next_year.take().or_else(|| left().find_map(year_in));
        } else if row < top || !has_numbers {
            let cells = || grid.row(row).map(|cell| cell.text);
            if let Some(found) = cells().find_map(year_in).filter(|_| left().all(|text| day_in(text).is_none())) {
                (year, next_year) = (Some(found), Some(found));
            }
            // A later table whose caption gives only its year carries on the one before.
            let title = cells().find(|text| !text.is_empty()).filter(|text| row < top || year_in(text).is_some());
            let title = title.map(without_year).filter(|title| Kind::of_text(title) == Kind::Words);
            caption = title.filter(|_| row > top || caption.is_empty()).unwrap_or(caption);
        } else {
            let (own_year, day) = (left().find_map(year_in), left().find_map(day_in));
            (year, next_year) = (own_year.or(year), None);
            let is_name = |text: &&str| Kind::of_text(text) == Kind::Words && year_in(text).or(day_in(text)).is_none();
            let name = left().find(is_name).unwrap_or(&caption);
            let Some(year) = year.filter(|_| own_year.or(day).is_some()) else {
                if day.is_some() {
                    return Err(ReadError::NoYear { row: row + 1 });
                }
                // A row of means or totals, which is then listed as having no time.
                entries.push(Entry { point: 0, date: grid.text(row, 0).into(), place: (row, 0) });
                continue;
            };
            let point = points.iter().rposition(|point| point == name).unwrap_or(points.len());
            points.extend((point == points.len()).then(|| name.into()));
            Limit::Series.check(points.len() as u64)?;
            let date = |column: usize| format!("{year}-{:02}-{:02}", column - january + 1, day.unwrap_or(1));
            entries.extend(filled.map(|column| Entry { point, date: date(column), place: (row, column) }));
            Limit::Rows.check(entries.len() as u64)?;
        }
    }
    if points.is_empty() { Ok(None) } else { one_to_a_row(grid, &points, entries).map(Some) }
}

fn one_to_a_row(grid: &Grid, points: &[String], mut entries: Vec<Entry>) -> Result<Grid, ReadError> {
    entries.sort_by(|a, b| (a.place.1 == 0, a.point, &a.date).cmp(&(b.place.1 == 0, b.point, &b.date)));
    let (mut unfolded, is_long) = (Grid::default(), points.len() > 1);
    unfolded.delimiter = grid.delimiter;
    let mut add = |point: &str, date: &str, reading: Cell, place: (usize, usize)| {
        is_long.then_some(point).into_iter().chain([date]).try_for_each(|text| unfolded.push_text(text))?;
        unfolded.push(reading)?;
        unfolded.origins.push(place);
        unfolded.end_row()
    };
    let name = if is_long || points[0].is_empty() { "value" } else { &points[0] };
    add("point", "date", Cell { text: name, typed: false }, (0, 0))?;
    for Entry { point, date, place } in entries {
        let reading = if place.1 == 0 { Cell::default() } else { grid.cell(place.0, place.1) };
        add(&points[point], &date, reading, place)?;
    }
    Ok(unfolded)
}

/// The column at which this row starts to name the twelve months. Bare numbers may as well be sensors, so they count
/// only beside a heading for days and years, and only if no thirteenth follows.
fn january_in(grid: &Grid, row: usize) -> Option<usize> {
    (1..=REACH.1).find(|&first| {
        let named = |month: usize| {
            let text = half_width(grid.text(row, first + month));
            let bare = text.trim_end_matches('份').strip_suffix('月').map(str::trim);
            bare.is_some_and(|bare| bare == CHINESE_MONTHS[month] || bare.parse() == Ok(month + 1))
                || month_number(&text) == Some(month as f64 + 1.0)
        };
        let numbered = |month: usize| grid.text(row, first + month).parse() == Ok(month + 1);
        let corner = Label::new(grid.text(row, first - 1));
        (0..12).all(named) || (0..12).all(numbered) && !numbered(12) && corner.has(DOWN) && corner.has("month 月")
    })
}

fn day_in(text: &str) -> Option<u32> {
    text.trim_end_matches(['日', '.']).parse().ok().filter(|day| (1..=31).contains(day))
}

fn year_in(text: &str) -> Option<u32> {
    let numbers = text.split(|c: char| !c.is_ascii_digit() && c != '.');
    numbers.filter_map(|digits| digits.parse().ok()).find(|year| (1800..=2200).contains(year))
}

fn without_year(title: &str) -> String {
    let year = year_in(title).map(|year| year.to_string());
    let bare = year.map_or(title.into(), |year| title.replacen(&format!("{year}年"), "", 1).replacen(&year, "", 1));
    let bare = bare.trim_matches(|c: char| c.is_whitespace() || ",:：，-".contains(c));
    if Label::new(bare).has_only(&format!("年份 {DOWN}")) { String::new() } else { bare.into() }
}
