//! A chart fitted to a size and a zoom: its axes, its legend and the points that are worth drawing.

use crate::geometry::{around, decimate};
use crate::ticks::{Tick, ticks};
use crate::{Chart, Extent, Layer, Point, Scale, Shape};

pub(crate) const FONT: f64 = 12.0;
pub(crate) const LINE: f64 = 20.0;
/// The width of a legend's sample and the gap after it.
pub(crate) const SWATCH: f64 = 26.0;
/// Room for the y ticks. It is the same on most charts, so that stacked ones line up.
const GUTTER: f64 = 56.0;

/// In CSS pixels, from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn holds(&self, (x, y): Point) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }
}

/// Maps values along one axis to shares from 0 to 1.
#[derive(Clone, Copy, Debug)]
struct Projection {
    is_log: bool,
    low: f64,
    high: f64,
}

impl Projection {
    /// An extent with no length, or none at all, is given one.
    fn new(scale: &Scale, (low, high): Extent) -> Projection {
        let mut new = Projection { is_log: *scale == Scale::Log, low: 0.0, high: 1.0 };
        let (low, high) = (new.forward(low), new.forward(high));
        if (high - low).is_finite() {
            let is_flat = high - low <= 1e-13 * high.abs();
            let spare = if !is_flat {
                0.0
            } else if high == 0.0 {
                1.0
            } else {
                (0.05 * high.abs()).min(1.0).max(1e-9 * high.abs())
            };
            (new.low, new.high) = (low - spare, high + spare);
        }
        new
    }

    fn forward(self, value: f64) -> f64 {
        if self.is_log { libm::log10(value) } else { value }
    }

    fn share(self, value: f64) -> f64 {
        (self.forward(value) - self.low) / (self.high - self.low)
    }

    fn value(self, share: f64) -> f64 {
        let along = self.low + share * (self.high - self.low);
        if self.is_log { libm::exp10(along) } else { along }
    }

    fn padded(self, share: f64) -> Projection {
        let pad = share * (self.high - self.low);
        Projection { low: self.low - pad, high: self.high + pad, ..self }
    }

    fn extent(self) -> Extent {
        (self.value(0.0), self.value(1.0))
    }
}

pub struct Frame {
    pub size: (f64, f64),
    pub plot: Rect,
    x: Projection,
    y: Projection,
    pub(crate) x_ticks: Vec<Tick>,
    pub(crate) y_ticks: Vec<Tick>,
    /// For each layer, its runs of points, cut to the window and thinned.
    pub(crate) shown: Vec<Vec<Vec<Point>>>,
    /// The layer that each entry of the legend stands for, and where the entry starts.
    pub(crate) legend: Vec<(usize, Point)>,
}

impl Frame {
    /// `zoom` is the stretch of x to show; y fits what is in it.
    pub fn new(chart: &Chart, size: (f64, f64), zoom: Option<Extent>) -> Frame {
        let mut x = Projection::new(&chart.x.scale, zoom.unwrap_or_else(|| chart.full_extent()));
        if zoom.is_none() {
            x = x.padded(0.012);
        }
        let columns = (size.0 as usize).max(1);
        let edges: Vec<f64> = (0..=columns).map(|column| x.value(column as f64 / columns as f64)).collect();
        let thin =
            |layer: &Layer| layer.shape.runs().iter().map(|run| decimate(around(run, x.extent()), &edges)).collect();
        let shown: Vec<Vec<Vec<Point>>> = chart.layers.iter().map(thin).collect();
        let y = match chart.y.extent {
            Some(extent) => Projection::new(&chart.y.scale, extent),
            None => Projection::new(&chart.y.scale, y_extent(chart, &shown, x.extent())).padded(0.06),
        };
        let mut frame =
            Frame { size, plot: Rect::default(), x, y, x_ticks: vec![], y_ticks: vec![], shown, legend: vec![] };
        frame.make_room(chart);
        frame
    }

    fn make_room(&mut self, chart: &Chart) {
        let right = self.size.0 - 12.0;
        let (mut across, mut down) = (text_width(&chart.y.label) * 1.1 + 30.0, LINE / 2.0 + 2.0);
        for (index, layer) in chart.named() {
            let is_listed = self.legend.iter().any(|&(earlier, _)| chart.layers[earlier].name == layer.name);
            let is_empty = layer.shape.runs().first().is_some_and(|run| run.is_empty());
            if is_listed || is_empty {
                continue;
            }
            let width = SWATCH + text_width(&layer.name);
            if across + width > right {
                (across, down) = (8.0, down + LINE);
            }
            self.legend.push((index, (across, down)));
            across += width + 16.0;
        }
        let top = down + LINE / 2.0 + 6.0;
        let bottom = (self.size.1 - if chart.x.label.is_empty() { 24.0 } else { 42.0 }).max(top + 10.0);
        self.y_ticks = ticks(&chart.y.scale, self.y.extent(), (((bottom - top) / 36.0) as usize).max(4));
        // One number alone gives no scale.
        if self.y_ticks.len() < 2 {
            self.y_ticks = ticks(&chart.y.scale, self.y.extent(), 6);
        }
        let left = (widest(&self.y_ticks) + 12.0).max(GUTTER).ceil();
        self.plot = Rect { left, top, right: right.max(left + 10.0), bottom };
        let room = if matches!(chart.x.scale, Scale::Time(_)) { 76.0 } else { 60.0 };
        self.x_ticks = ticks(&chart.x.scale, self.x.extent(), ((right - left) / room) as usize);
    }

    /// The stretch of x in view.
    pub fn window(&self) -> Extent {
        self.x.extent()
    }

    /// Where a point of the data lies.
    pub fn place(&self, (x, y): Point) -> Point {
        let Rect { left, top, right, bottom } = self.plot;
        (left + self.x.share(x) * (right - left), bottom - self.y.share(y) * (bottom - top))
    }

    /// Where a layer's point is drawn, if it is in view.
    pub fn place_of(&self, layer: &Layer, point: Point) -> Option<Point> {
        let (across, down) = self.place(point);
        let down = if layer.pinned { down.clamp(self.plot.top, self.plot.bottom) } else { down };
        self.plot.holds((across, down)).then_some((across, down))
    }

    /// The point of the data at a place.
    pub fn value_at(&self, (across, down): Point) -> Point {
        let Rect { left, top, right, bottom } = self.plot;
        (self.x.value((across - left) / (right - left)), self.y.value((bottom - down) / (bottom - top)))
    }

    /// The zoom that shows from one share of the present window to another: (0.25, 0.75) zooms in, (0.1, 1.1) pans.
    /// It stays within the chart, and is `None` once it takes in all of it.
    pub fn zoomed(&self, chart: &Chart, (from, to): Extent) -> Option<Extent> {
        let full = Projection::new(&chart.x.scale, chart.full_extent()).padded(0.012);
        let (from, to) = (full.share(self.x.value(from)), full.share(self.x.value(to)));
        let length = (to - from).max(1e-7);
        let from = from.min(1.0 - length).max(0.0);
        (length < 0.999).then(|| (full.value(from), full.value(from + length)))
    }
}

/// The backends cannot measure text without a document, so it is estimated.
pub(crate) fn text_width(text: &str) -> f64 {
    let ems = |c: char| match c {
        '\u{2e80}'.. => 1.0,
        'A'..='Z' | 'm' | 'w' | '%' => 0.74,
        ' ' | '.' | ',' | ':' | 'i' | 'l' | 'j' | 't' | 'f' | 'r' | '(' | ')' | '-' => 0.35,
        _ => 0.61,
    };
    FONT * text.chars().map(ems).sum::<f64>()
}

fn widest(ticks: &[Tick]) -> f64 {
    ticks.iter().map(|(_, label)| text_width(label)).fold(0.0, f64::max)
}

fn extent_of(scale: &Scale, values: Vec<f64>) -> Extent {
    let usable = values.into_iter().filter(|value| value.is_finite() && (*value > 0.0 || *scale != Scale::Log));
    usable.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)))
}

pub(crate) fn full_extent(chart: &Chart) -> Extent {
    let ends = |run: &[Point]| run.iter().take(2).chain(run.last()).map(|point| point.0).collect::<Vec<_>>();
    let xs = |layer: &Layer| match &layer.shape {
        &Shape::Span((from, to)) => vec![from, to],
        &Shape::Mark(x, _) => vec![x],
        shape => shape.runs().into_iter().flat_map(ends).collect(),
    };
    chart.x.extent.unwrap_or_else(|| extent_of(&chart.x.scale, chart.layers.iter().flat_map(xs).collect()))
}

fn y_extent(chart: &Chart, shown: &[Vec<Vec<Point>>], (from, to): Extent) -> Extent {
    let (mut ys, mut pinned) = (vec![], vec![]);
    for (layer, runs) in chart.layers.iter().zip(shown) {
        let ys = if layer.pinned { &mut pinned } else { &mut ys };
        for run in runs {
            ys.extend(run.iter().filter(|point| (from..=to).contains(&point.0)).map(|point| point.1));
            // Where a line crosses an edge of the window.
            for (pair, edge) in run.windows(2).flat_map(|pair| [(pair, from), (pair, to)]) {
                let ((x0, y0), (x1, y1)) = (pair[0], pair[1]);
                let crosses = x0 < edge && edge < x1 && !matches!(layer.shape, Shape::Points(..));
                ys.extend(crosses.then(|| y0 + (y1 - y0) * (edge - x0) / (x1 - x0)));
            }
        }
        if let Shape::Limit(y, _) = layer.shape {
            ys.push(y);
        }
    }
    let (low, high) = extent_of(&chart.y.scale, ys);
    pinned.retain(|y| low > high || (y - y.clamp(low, high)).abs() <= (high - low) / 2.0);
    extent_of(&chart.y.scale, pinned.into_iter().chain([low, high]).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Axis, Ink, Stroke};

    fn line(points: Vec<Point>) -> Chart {
        Chart::new(Axis::default(), Axis::default(), vec![Layer::line("a", Ink::Reading, Stroke::Solid, points)])
    }

    #[test]
    fn one_reading_a_constant_or_nothing_still_has_axes() {
        for points in [vec![], vec![(3.0, 0.0)], vec![(0.0, 14.62), (1.0, 14.62)], vec![(1e15, 1e15)]] {
            let frame = Frame::new(&line(points.clone()), (400.0, 300.0), None);
            assert!(frame.x_ticks.len() >= 2 && frame.y_ticks.len() >= 2, "{points:?}");
            assert!(points.iter().all(|&point| frame.plot.holds(frame.place(point))));
        }
    }

    #[test]
    fn y_fits_what_is_in_the_zoom() {
        let frame = Frame::new(&line(vec![(0.0, 0.0), (10.0, 10.0), (20.0, 900.0)]), (400.0, 300.0), Some((2.0, 4.0)));
        let (low, high) = frame.y.extent();
        assert!((1.8..2.0).contains(&low) && (4.0..4.2).contains(&high));
    }

    #[test]
    fn a_wild_pinned_point_is_shown_at_the_edge_and_does_not_flatten_the_rest() {
        let mut chart = line(vec![(0.0, 0.0), (10.0, 10.0)]);
        let wild = Layer::points("b", Ink::Alarm, crate::Marker::Cross, vec![(4.0, 12.0), (5.0, 9999.0)]);
        chart.layers.push(Layer { pinned: true, ..wild });
        let frame = Frame::new(&chart, (400.0, 300.0), None);
        assert!((12.0..13.0).contains(&frame.y.extent().1));
        assert_eq!(frame.place_of(&chart.layers[1], (5.0, 9999.0)).unwrap().1, frame.plot.top);
    }

    #[test]
    fn panning_stops_at_the_end_and_zooming_out_ends_in_the_whole_chart() {
        let chart = line(vec![(0.0, 0.0), (100.0, 1.0)]);
        let frame = Frame::new(&chart, (400.0, 300.0), Some((80.0, 100.0)));
        let (from, to) = frame.zoomed(&chart, (0.5, 1.5)).unwrap();
        assert!((to - from - 20.0).abs() < 1e-9 && to < 102.0);
        assert_eq!(frame.zoomed(&chart, (-3.0, 4.0)), None);
    }
}
