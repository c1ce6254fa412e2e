//! Thinning and clipping. plotters' backends clip nothing, so a zoomed line would run over the axes.

use crate::{Extent, Point, Rect};

/// The points within `window`, and one more at each end so that a line runs on to the edge.
pub fn around(points: &[Point], (from, to): Extent) -> &[Point] {
    let start = points.partition_point(|point| point.0 < from).saturating_sub(1);
    let end = (points.partition_point(|point| point.0 <= to) + 1).min(points.len());
    &points[start..end.max(start)]
}

/// Keeps the first, lowest, highest and last point between each two `edges`, which draws the same pixels as all
/// of them would (Jugel and others, "M4", 2014). Points beyond the outer edges are kept.
pub fn decimate(points: &[Point], edges: &[f64]) -> Vec<Point> {
    if points.len() <= 4 * edges.len() {
        return points.to_vec();
    }
    let (mut kept, mut rest) = (Vec::with_capacity(4 * edges.len() + 4), points);
    for &edge in edges.iter().chain(&[f64::INFINITY]) {
        let (column, later) = rest.split_at(rest.partition_point(|point| point.0 < edge));
        rest = later;
        let (mut lowest, mut highest) = ((0, f64::INFINITY), (0, f64::NEG_INFINITY));
        for (index, &(_, y)) in column.iter().enumerate() {
            if y < lowest.1 {
                lowest = (index, y);
            }
            if y > highest.1 {
                highest = (index, y);
            }
        }
        let Some(last) = column.len().checked_sub(1) else { continue };
        let mut chosen = vec![0, lowest.0.min(highest.0), lowest.0.max(highest.0), last];
        chosen.dedup();
        kept.extend(chosen.into_iter().map(|index| column[index]));
    }
    kept
}

pub fn is_finite(point: &Point) -> bool {
    point.0.is_finite() && point.1.is_finite()
}

fn between(a: Point, b: Point, share: f64) -> Point {
    (a.0 + share * (b.0 - a.0), a.1 + share * (b.1 - a.1))
}

/// How far a point is inside each side of a rectangle; negative when it is outside.
fn depths((x, y): Point, rect: Rect) -> [f64; 4] {
    [x - rect.left, rect.right - x, y - rect.top, rect.bottom - y]
}

/// The pieces of a line that lie inside `rect` (Liang and Barsky's method).
pub fn clip_line(points: &[Point], rect: Rect) -> Vec<Vec<Point>> {
    let (mut pieces, mut joined) = (Vec::<Vec<Point>>::new(), false);
    for pair in points.windows(2) {
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for (a, b) in depths(pair[0], rect).into_iter().zip(depths(pair[1], rect)) {
            match (a < 0.0, b < 0.0) {
                (true, true) => leaves = -1.0,
                (true, false) => enters = enters.max(a / (a - b)),
                (false, true) => leaves = leaves.min(a / (a - b)),
                (false, false) => {}
            }
        }
        if enters > leaves || !pair.iter().all(is_finite) {
            joined = false;
            continue;
        }
        let end = between(pair[0], pair[1], leaves);
        match pieces.last_mut().filter(|_| joined) {
            Some(piece) => piece.push(end),
            None => pieces.push(vec![between(pair[0], pair[1], enters), end]),
        }
        joined = leaves == 1.0;
    }
    pieces
}

/// The part of a polygon that lies inside `rect` (Sutherland and Hodgman's method).
pub fn clip_polygon(corners: Vec<Point>, rect: Rect) -> Vec<Point> {
    (0..4).fold(corners, |corners, side| {
        let mut inside = Vec::with_capacity(corners.len() + 2);
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let (a, b) = (depths(from, rect)[side], depths(to, rect)[side]);
            inside.extend((a >= 0.0).then_some(from));
            inside.extend(((a < 0.0) != (b < 0.0)).then(|| between(from, to, a / (a - b))));
        }
        inside
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const UNIT: Rect = Rect { left: 0.0, top: 0.0, right: 1.0, bottom: 1.0 };

    #[test]
    fn thinning_a_million_readings_keeps_every_spike() {
        let mut points: Vec<Point> = (0..1_000_000).map(|i| (f64::from(i), f64::from(i % 7))).collect();
        let spikes = [(1, 50.0), (123_457, -40.0), (123_458, 90.0), (999_998, 70.0)];
        spikes.iter().for_each(|&(at, y)| points[at].1 = y);
        let edges: Vec<f64> = (0..=500).map(|i| f64::from(i) * 2000.0).collect();
        let kept = decimate(&points, &edges);
        assert!(kept.len() <= 2004 && kept.is_sorted_by(|a, b| a.0 < b.0));
        assert!(spikes.iter().all(|&(at, y)| kept.contains(&(at as f64, y))));
    }

    #[test]
    fn a_window_between_two_readings_still_has_its_line() {
        let points = [(0.0, 0.0), (1.0, 1.0), (5.0, 5.0), (6.0, 6.0)];
        assert_eq!(around(&points, (2.0, 3.0)), &points[1..3]);
        assert_eq!(around(&[], (2.0, 3.0)), []);
    }

    #[test]
    fn a_clipped_line_keeps_its_slope_and_breaks_where_it_leaves() {
        let pieces = clip_line(&[(-1.0, 0.0), (0.5, 0.75), (0.5, 3.0), (0.75, 3.0), (0.75, 0.5)], UNIT);
        assert_eq!(pieces, [vec![(0.0, 0.5), (0.5, 0.75), (0.5, 1.0)], vec![(0.75, 1.0), (0.75, 0.5)]]);
    }

    #[test]
    fn a_missing_value_breaks_a_line() {
        let pieces = clip_line(&[(0.0, 0.0), (0.25, 0.5), (0.5, f64::NAN), (0.75, 0.5), (1.0, 1.0)], UNIT);
        assert_eq!(pieces.len(), 2);
    }

    #[test]
    fn a_polygon_around_the_plot_is_cut_down_to_it() {
        let inside = clip_polygon(vec![(-1.0, -1.0), (3.0, -1.0), (3.0, 3.0), (-1.0, 3.0)], UNIT);
        assert_eq!(inside.len(), 4);
        assert!([(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].iter().all(|corner| inside.contains(corner)));
    }
}
