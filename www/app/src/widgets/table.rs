//! A [`Sheet`] on the page, some rows at a time.

use std::sync::Arc;

use leptos::prelude::*;
use plumbline::files::{Cell, CsvFor, Sheet};
use plumbline::tr;
use plumbline::words::{Language, number, number_within};

use super::{Shared, button, button_if, dynamic, when};
use crate::browser::download;
use crate::state::App;
use crate::text::{t, text};

const ROWS_AT_A_TIME: usize = 100;

/// Saves a sheet as `name.csv`.
pub fn save_csv(name: &str, sheet: &Sheet) {
    download(&format!("{name}.csv"), "text/csv", sheet.to_csv(CsvFor::Download).as_bytes());
}

/// A table under the sheet's name, with a button that saves it in full precision.
pub fn table(sheet: impl Fn(Language) -> Sheet + Send + Sync + 'static) -> AnyView {
    boxed_table(Shared::new(sheet))
}

fn boxed_table(sheet: Shared<dyn Fn(Language) -> Sheet + Send + Sync>) -> AnyView {
    let language = App::get().language;
    let sheet = Memo::new_with_compare(move |_| Arc::new(sheet(language.get())), |_, _| true);
    let (asked, count) = (RwSignal::new(0), move || sheet.with(|sheet| sheet.rows.len()));
    let pages = move || count().div_ceil(ROWS_AT_A_TIME).max(1);
    let page = move || asked.get().min(pages() - 1);
    let shown = move || page() * ROWS_AT_A_TIME..count().min((page() + 1) * ROWS_AT_A_TIME);
    let pager = move || {
        let place = text(move |language| {
            let (first, last, count) = (shown().start + 1, shown().end, count());
            tr!(language, "{first}–{last} of {count}", "第 {first}–{last} 行，共 {count} 行")
        });
        let (has_earlier, has_later) = (move || page() > 0, move || page() + 1 < pages());
        view! {
            <span class="hint">{place}</span>
            {button_if(has_earlier, t("First", "首页"), "quiet small", move || asked.set(0))}
            {button_if(has_earlier, t("Previous", "上一页"), "quiet small", move || asked.set(page() - 1))}
            {button_if(has_later, t("Next", "下一页"), "quiet small", move || asked.set(page() + 1))}
            {button_if(has_later, t("Last", "末页"), "quiet small", move || asked.set(pages() - 1))}
        }
        .into_any()
    };
    let name = text(move |_| sheet.with(|sheet| sheet.name.clone()));
    view! {
        <div class="sheet">
            <div class="caption">
                <span class="title">{name}</span>
                {when(move || pages() > 1, pager)}
                {button(t("CSV", "CSV"), "quiet small", move || save_csv(&name.get(), &sheet.get()))}
            </div>
            <div class="scroll" tabindex="0" role="group" aria-label=name>{dynamic(move || grid(&sheet.get(), shown()))}</div>
        </div>
    }
    .into_any()
}

pub fn grid(sheet: &Sheet, shown: std::ops::Range<usize>) -> AnyView {
    let rows = &sheet.rows[shown];
    // Rows that are named each measure something different, so their columns share no number of decimals.
    let has_named_rows = rows.iter().all(|row| matches!(row.first(), Some(Cell::Text(_))));
    let columns: Vec<Vec<f64>> = (0..sheet.header.len()).map(|column| numbers_in(rows, column)).collect();
    let steps: Vec<Option<f64>> = columns.iter().map(|numbers| step_of(numbers).filter(|_| !has_named_rows)).collect();
    let class = |column: usize| columns.get(column).is_some_and(|numbers| !numbers.is_empty()).then_some("number");
    let heading = |(column, name): (usize, &String)| view! { <th scope="col" class=class(column)>{name.clone()}</th> };
    let cell = |(column, cell): (usize, &Cell)| {
        view! { <td class=class(column)>{cell_text(cell, steps.get(column).copied().flatten())}</td> }
    };
    let row = |row: &Vec<Cell>| view! { <tr>{row.iter().enumerate().map(cell).collect_view()}</tr> };
    view! {
        <table>
            <thead><tr>{sheet.header.iter().enumerate().map(heading).collect_view()}</tr></thead>
            <tbody>{rows.iter().map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}

fn numbers_in(rows: &[Vec<Cell>], column: usize) -> Vec<f64> {
    rows.iter()
        .filter_map(|row| if let Some(Cell::Number(number)) = row.get(column) { Some(*number) } else { None })
        .collect()
}

/// The size of difference that a column should show, unless it holds only whole numbers.
fn step_of(numbers: &[f64]) -> Option<f64> {
    let (low, high) = plumbline::stats::extent(numbers);
    let largest = low.abs().max(high.abs());
    let spread = if high - low > 1e-9 * largest { high - low } else { largest / 100.0 };
    let changes: Vec<f64> = numbers.windows(2).map(|pair| (pair[1] - pair[0]).abs()).collect();
    // A steady trend is large beside the changes from row to row, which must still show.
    let step = (spread.min(largest) / 10.0).min(plumbline::stats::median(&changes).max(spread / 100.0));
    numbers.iter().any(|number| number.fract() != 0.0).then_some(step)
}

/// A cell as the page shows it. `step` is the size of difference that matters.
pub fn cell_text(cell: &Cell, step: Option<f64>) -> String {
    match cell {
        Cell::Number(value) if value.is_finite() => {
            step.map_or_else(|| number(*value), |step| number_within(*value, step))
        }
        Cell::Blank | Cell::Number(_) => String::new(),
        Cell::Text(text) => text.clone(),
        Cell::Time(clock, time) => clock.label(*time),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_shows_its_own_movement_however_large_its_level() {
        let shown = |column: &[f64]| cell_text(&column[0].into(), step_of(column));
        assert_eq!(shown(&[1_886.001_234, 1886.003]), "1886.00123");
        assert_eq!(shown(&[12.345_678, 48.1]), "12.3");
        assert_eq!(shown(&[3.0, 120.0]), "3");
        assert_eq!(shown(&(0..50).map(|row| 248.6 + 5.0 * f64::from(row)).collect::<Vec<_>>()), "248.6");
    }
}
