//! Each source's part in a model, as partial dependence (Friedman, 2001): the mean prediction when that source takes
//! given values and everything else is as it was on a few typical rows. For an additive model the parts are exact.

use std::ops::Range;

use super::rows::Rows;
use super::{Expecter, FittedRange};
use crate::model::{Matrix, Regression};
use crate::stats::mean;
use crate::study::{Effect, Source};

const MOST_TIMES: usize = 300;
const CURVE_POINTS: usize = 25;
const TYPICAL_ROWS: usize = 4;

/// One source: its columns, and for a driver the rows of its response curve.
struct Part {
    source: Source,
    columns: Range<usize>,
    curve: Matrix,
}

pub(super) fn effects(expecter: &Expecter, rows: &Rows) -> Vec<Effect> {
    let shown = rows.thinned(MOST_TIMES);
    let parts = parts(expecter, &shown);
    // Steps of the golden ratio fall evenly over the years and over the season alike.
    let place = |k: usize| ((k as f64 * 0.618_034).fract() * rows.len() as f64) as usize;
    let typical = rows.x.select((1..=TYPICAL_ROWS).map(place));
    let mut mixed = vec![];
    for Part { columns, curve, .. } in &parts {
        for (row, other) in
            shown.x.iter().chain(curve.iter()).flat_map(|row| typical.iter().map(move |other| (row, other)))
        {
            mixed.extend((0..row.len()).map(|j| if columns.contains(&j) { row[j] } else { other[j] }));
        }
    }
    let values = expecter.values(&Matrix::new(mixed.len() / rows.x.columns(), rows.x.columns(), mixed));
    let mut means = values.chunks(TYPICAL_ROWS).map(mean);
    let effect = |Part { source, columns, curve }: Part| {
        let course: Vec<f64> = means.by_ref().take(shown.len()).collect();
        let centre = mean(&course);
        let over_time = shown.times.iter().zip(course).map(|(&time, part)| (time, part - centre)).collect();
        let response = curve.iter().zip(&mut means).map(|(row, part)| (row[columns.start], part - centre)).collect();
        Effect { source, over_time, response }
    };
    parts.into_iter().map(effect).collect()
}

fn parts(expecter: &Expecter, shown: &Rows) -> Vec<Part> {
    let layout = &expecter.layout;
    let driver = |(k, range): (usize, FittedRange)| {
        let columns = layout.driver_columns(k);
        let curve = across_range(shown, columns.start, range.low, range.high);
        Part { source: Source::Driver(range.driver), columns, curve }
    };
    let mut parts: Vec<Part> = expecter.fitted_ranges().into_iter().enumerate().map(driver).collect();
    if expecter.model.uses_time() {
        let part = |source, column: usize| Part { source, columns: column..column + 1, curve: Matrix::default() };
        parts.extend(layout.season.map(|_| part(Source::Season, layout.season_column())));
        parts.push(part(Source::Time, layout.time_column()));
    }
    parts
}

/// Rows in which a driver runs from `low` to `high`, its memories being what they usually are at each value.
fn across_range(rows: &Rows, column: usize, low: f64, high: f64) -> Matrix {
    let count = if low < high { CURVE_POINTS } else { 1 };
    let values: Vec<f64> = (0..count).map(|k| low + (high - low) * k as f64 / (CURVE_POINTS - 1) as f64).collect();
    let driver = Matrix::from_columns(&[rows.x.column(column)]);
    let usual = |j: usize| {
        let line = Regression::fit(&driver, &rows.x.column(j));
        values.iter().map(|&value| if j == column { value } else { line.predict_row(&[value]) }).collect()
    };
    Matrix::from_columns(&(0..rows.x.columns()).map(usual).collect::<Vec<_>>())
}
