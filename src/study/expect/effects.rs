//! Each source's part in a model, as partial dependence (Friedman, 2001): the mean prediction when that source takes
//! given values and everything else is as it was on a few typical rows. For an additive model the parts are exact.

use std::ops::Range;

use super::Expecter;
use super::rows::Rows;
use crate::model::{Matrix, Regression};
use crate::stats::mean;
use crate::study::{Effect, Source};

const MOST_TIMES: usize = 300;
const CURVE_POINTS: usize = 25;
const TYPICAL_ROWS: usize = 6;

pub(super) fn effects(expecter: &Expecter, rows: &Rows) -> Vec<Effect> {
    let layout = &expecter.layout;
    let shown = rows.thinned(MOST_TIMES);
    // Steps of the golden ratio fall evenly over the years and over the season alike.
    let typical =
        rows.x.select((1..=TYPICAL_ROWS).map(|k| ((k as f64 * 0.618_034).fract() * rows.len() as f64) as usize));
    let dependence = |columns: &Range<usize>, given: &Matrix| -> Vec<f64> {
        let mut values = vec![];
        for (row, other) in given.iter().flat_map(|row| typical.iter().map(move |other| (row, other))) {
            values.extend((0..row.len()).map(|j| if columns.contains(&j) { row[j] } else { other[j] }));
        }
        let mixed = Matrix::new(given.rows() * TYPICAL_ROWS, given.columns(), values);
        expecter.model.predict(layout, &mixed).chunks(TYPICAL_ROWS).map(mean).collect()
    };
    let effect = |source: Source, columns: Range<usize>, across: Option<Matrix>| {
        let parts = dependence(&columns, &shown.x);
        let centre = mean(&parts);
        let centred =
            |at: Vec<f64>, parts: Vec<f64>| at.into_iter().zip(parts).map(|(at, part)| (at, part - centre)).collect();
        let response = across.map_or(vec![], |x| centred(x.column(columns.start), dependence(&columns, &x)));
        Effect { source, over_time: centred(shown.times.clone(), parts), response }
    };
    let mut effects = vec![];
    for (k, range) in expecter.extent.ranges.iter().enumerate() {
        let across = across_range(&shown, layout.driver_columns(k).start, range.low, range.high);
        effects.push(effect(Source::Driver(range.driver.clone()), layout.driver_columns(k), Some(across)));
    }
    if expecter.model.uses_time() {
        let (season, time) = (layout.season_column(), layout.time_column());
        effects.extend(layout.season.map(|_| effect(Source::Season, season..time, None)));
        effects.push(effect(Source::Time, time..time + 1, None));
    }
    effects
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
