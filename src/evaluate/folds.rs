//! Forward splits: every row is predicted by a model fitted only on rows before it.

/// The last half of the rows as three consecutive blocks. A fold `(a, b)` fits rows `0..a` and predicts `a..b`.
pub fn forward_folds(rows: usize) -> Vec<(usize, usize)> {
    (3..6).map(|k| (rows * k / 6, rows * (k + 1) / 6)).filter(|&(fit, end)| fit > 0 && end > fit).collect()
}
