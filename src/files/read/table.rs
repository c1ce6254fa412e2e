//! A grid to a table of series: the steps in order.

use super::body::Head;
use super::grid::{Cell, Grid};
use super::groups::Groups;
use super::label::distinct;
use super::timeline::Block;
use super::unit::unit_stated;
use super::view::View;
use super::{HowRead, Layout, Limit, PreviewRow, ReadError, ReadOptions, TimeCount, calendar};
use crate::record::{Clock, DAY, Record, YEAR_DAYS};

const PREVIEW_COLUMNS: usize = 60;
/// Among so few times, one long interval is nothing strange.
const FEW_TIMES: usize = 8;
const DECADES: f64 = 20.0 * YEAR_DAYS * DAY;

pub fn read_grid(grid: &Grid, options: &ReadOptions, how: &mut HowRead) -> Result<Record, ReadError> {
    (how.delimiter, how.preview) = (grid.delimiter, preview(grid, 0, 0, 12));
    if matches!(options.layout, None | Some(Layout::Yearbook))
        && let Some(unfolded) = calendar::unfolded(grid)?
    {
        let record = read_view(&View::new(&unfolded, &Head::of(&unfolded, 0), options)?, how);
        how.layout = Layout::Yearbook;
        return record;
    }
    let head = Head::of(grid, 0);
    let times_row = if matches!(options.layout, None | Some(Layout::Across)) { head.times_across(grid) } else { None };
    if times_row.is_none() && options.layout.map_or(!head.is_one_line(), |layout| layout != Layout::Across) {
        return read_view(&View::new(grid, &head.past_details(grid), options)?, how);
    }
    let turned = grid.turned(times_row.unwrap_or(0))?;
    let mut view = View::new(&turned, &Head::of(&turned, 0), options)?;
    let mut titles = (0..=times_row.unwrap_or(0)).rev().take(6).flat_map(|row| grid.row(row).take(20));
    let title_unit = titles.find_map(|cell| unit_stated(cell.text));
    view.headings.iter_mut().for_each(|heading| heading.unit_above = heading.unit_above.take().or(title_unit.clone()));
    view.known_time = times_row;
    how.layout = Layout::Across;
    read_view(&view, how)
}

fn read_view(view: &View, how: &mut HowRead) -> Result<Record, ReadError> {
    how.first_row = view.first_row + 1;
    (how.header_row, how.header_rows) = (view.header_rows.start + 1, view.header_rows.len());
    how.columns = view.headings.iter().map(|heading| heading.name.clone()).collect();
    how.preview = preview(view.grid, view.header_rows.end, view.first_row, 6);
    let mut timeline = view.timeline()?;
    (how.date_order, how.time_count, how.zones_aligned) = (timeline.order, timeline.count, timeline.zones_aligned);
    let mut series = vec![];
    for block in &mut timeline.blocks {
        for (row, time) in view.rows().zip(&mut block.times) {
            *time = if view.has_slipped(row) { f64::NAN } else { *time + 0.0 };
        }
        let groups = view.groups(block)?;
        if timeline.count == Some(TimeCount::Rows) {
            number_within_groups(block, &groups);
        } else {
            let mut rows_of = vec![vec![]; groups.groups.len()];
            for at in (0..block.times.len()).filter(|&at| block.times[at].is_finite()) {
                rows_of[groups.of_row[at] as usize].push(at);
            }
            rows_of.iter().for_each(|timed| check_order(view, block, timed, timeline.clock, how));
        }
        series.extend(view.gather(block, &groups, how)?);
        Limit::Series.check(series.len() as u64)?;
        how.rows = how.rows.max(block.times.iter().filter(|time| time.is_finite()).count());
        how.time_columns.extend(&block.sources);
        how.point_columns.extend(groups.columns);
    }
    if series.is_empty() {
        return Err(ReadError::NoReadings);
    }
    let is_used = |column: &usize| {
        how.time_columns.contains(column) || how.point_columns.contains(column) || view.holds_readings(*column)
    };
    how.text_columns =
        (0..view.columns.len()).filter(|column| view.columns[*column].filled() > 0 && !is_used(column)).collect();
    if !how.point_columns.is_empty() && !view.grid.is_turned {
        how.layout = Layout::Long;
    }
    distinct(series.iter_mut().map(|series| &mut series.name));
    let mut record = Record { clock: timeline.clock, series };
    view.options.label(&mut record);
    Ok(record)
}

fn number_within_groups(block: &mut Block, groups: &Groups) {
    let mut counts = vec![0.0; groups.groups.len()];
    for (time, &group) in block.times.iter_mut().zip(&groups.of_row).filter(|(time, _)| time.is_finite()) {
        counts[group as usize] += 1.0;
        *time = counts[group as usize];
    }
}

/// Notes the direction of one point's rows, and the lone times that break it. One that also lies further after the rest
/// than they are long (2102 for 2012) would pass for the newest reading, so its row is skipped. An earlier date may be a
/// reading that came late, unless it is decades early.
fn check_order(view: &View, block: &mut Block, timed: &[usize], clock: Clock, how: &mut HowRead) {
    let steps =
        |is: fn(f64) -> bool| timed.windows(2).filter(|pair| is(block.times[pair[1]] - block.times[pair[0]])).count();
    let (rises, falls) = (steps(|step| step > 0.0), steps(|step| step < 0.0));
    how.newest_first = falls > rises;
    if timed.is_empty() || 5 * rises.min(falls) > rises.max(falls) {
        return;
    }
    let time = |i: usize| block.times[timed[i]] * if how.newest_first { -1.0 } else { 1.0 };
    let (start, end) = (time(0), time(timed.len() - 1));
    let is_stray = |&i: &usize| time(i - 1) <= time(i + 1) && !(time(i - 1)..=time(i + 1)).contains(&time(i));
    // An end row has one neighbour, and may be a true reading after a long pause. Only decades prove a slip there.
    let last = timed.len() - 1;
    let end_stray = |(i, next, other_end): (usize, usize, usize)| {
        let (gap, span) = (time(i.max(next)) - time(i.min(next)), (time(next) - time(other_end)).abs());
        let is_far = clock == Clock::Calendar && gap.abs() > span.max(DECADES);
        let is_backwards = gap < 0.0 && !is_stray(&next);
        (is_backwards || gap > span && last > FEW_TIMES).then_some((timed[i], is_far))
    };
    let ends = (last > 2).then(|| [(0, 1, last), (last, last - 1, 0)]).into_iter().flatten().filter_map(end_stray);
    let is_far = |i: usize| {
        let (beyond, is_later) = ((time(i) - end).max(start - time(i)), (time(i) > end) != how.newest_first);
        end > start && beyond > end - start && (is_later || clock != Clock::Calendar || beyond > DECADES)
    };
    let strays: Vec<(usize, bool)> = (1..last).filter(is_stray).map(|i| (timed[i], is_far(i))).chain(ends).collect();
    for (at, is_far) in strays {
        if is_far {
            block.times[at] = f64::NAN;
        } else {
            how.out_of_order.add(|| view.grid.place(view.first_row + at, block.sources[0]));
        }
    }
}

/// The rows around the header, and the last two.
fn preview(grid: &Grid, header_end: usize, first_row: usize, readings: usize) -> Vec<PreviewRow> {
    let body = first_row..grid.height();
    let is_filled = |row: &usize| grid.row_len(*row) > 0;
    let mut rows: Vec<usize> = (0..header_end.min(grid.height())).rev().filter(is_filled).take(7).collect();
    rows.extend((header_end..first_row.min(grid.height())).rev().filter(is_filled).take(2));
    rows.extend(body.clone().filter(is_filled).take(readings).chain(body.rev().filter(is_filled).take(2)));
    rows.sort_unstable();
    rows.dedup();
    let cells = |row: usize| grid.row(row).take(PREVIEW_COLUMNS).map(Cell::shown).collect();
    rows.into_iter().map(|row| PreviewRow { row: row + 1, cells: cells(row) }).collect()
}
