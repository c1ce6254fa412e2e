//! Summaries of a slice, summed in order so that every platform rounds alike. Each is NaN when empty.

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The standard deviation about the mean, dividing by n.
pub fn deviation(values: &[f64]) -> f64 {
    let centre = mean(values);
    let squares: f64 = values.iter().map(|v| (v - centre) * (v - centre)).sum();
    (squares / values.len() as f64).sqrt()
}

/// The standard deviation that a sample suggests, dividing by n - 1; zero for a single value.
pub fn sample_deviation(values: &[f64]) -> f64 {
    deviation(values) * (values.len() as f64 / (values.len().max(2) - 1) as f64).sqrt()
}

/// The quantile at `share`, interpolating between order statistics.
pub fn quantile(values: &[f64], share: f64) -> f64 {
    if values.is_empty() {
        return f64::NAN;
    }
    let position = share.clamp(0.0, 1.0) * (values.len() - 1) as f64;
    let mut values = values.to_vec();
    let (_, &mut below, above) = values.select_nth_unstable_by(position as usize, f64::total_cmp);
    match above.iter().copied().min_by(f64::total_cmp) {
        Some(next) if position.fract() > 0.0 => below + position.fract() * (next - below),
        _ => below,
    }
}

pub fn median(values: &[f64]) -> f64 {
    quantile(values, 0.5)
}

/// The median, and a standard deviation that outliers barely move.
///
/// Coarse instruments repeat one value over half the time, which makes the median deviation zero;
/// the mean deviation then stands in.
pub fn robust_spread(values: &[f64]) -> (f64, f64) {
    let centre = median(values);
    let distances: Vec<f64> = values.iter().map(|v| (v - centre).abs()).collect();
    let (typical, average) = (median(&distances), mean(&distances));
    let spread = if typical > 1e-6 * average { 1.4826 * typical } else { 1.2533 * average };
    (centre, spread)
}

/// The least and the greatest value.
pub fn extent(values: &[f64]) -> (f64, f64) {
    values.iter().fold((f64::NAN, f64::NAN), |(low, high), &v| (low.min(v), high.max(v)))
}

/// Whether the values differ by no more than floating-point rounding.
pub fn is_constant(values: &[f64]) -> bool {
    let (low, high) = extent(values);
    high - low <= 1e-12 * low.abs().max(high.abs())
}
