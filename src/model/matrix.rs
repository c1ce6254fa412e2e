//! A dense table of numbers: one row per example, one column per feature.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Matrix {
    rows: usize,
    columns: usize,
    data: Vec<f64>,
}

impl Matrix {
    /// `data` holds one row after another.
    pub fn new(rows: usize, columns: usize, data: Vec<f64>) -> Self {
        assert_eq!(data.len(), rows * columns, "a matrix needs rows × columns values");
        Self { rows, columns, data }
    }

    pub fn from_rows(rows: &[Vec<f64>]) -> Self {
        Self::new(rows.len(), rows.first().map_or(0, Vec::len), rows.concat())
    }

    pub fn from_columns(columns: &[Vec<f64>]) -> Self {
        let rows = columns.first().map_or(0, Vec::len);
        Self::new(rows, columns.len(), (0..rows).flat_map(|i| columns.iter().map(move |column| column[i])).collect())
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn row(&self, i: usize) -> &[f64] {
        &self.data[i * self.columns..][..self.columns]
    }

    pub fn column(&self, j: usize) -> Vec<f64> {
        self.iter().map(|row| row[j]).collect()
    }

    /// The rows, in order.
    pub fn iter(&self) -> impl Iterator<Item = &[f64]> {
        (0..self.rows).map(|i| self.row(i))
    }

    /// A matrix of the given rows, in the order given.
    pub fn select(&self, rows: impl Iterator<Item = usize>) -> Self {
        let mut chosen = Self::new(0, self.columns, Vec::with_capacity(rows.size_hint().0 * self.columns));
        for i in rows {
            chosen.data.extend_from_slice(self.row(i));
            chosen.rows += 1;
        }
        chosen
    }

    /// Whether a matrix read from a file holds as many values as it claims.
    pub(super) fn is_whole(&self) -> bool {
        self.rows.checked_mul(self.columns) == Some(self.data.len())
    }
}
