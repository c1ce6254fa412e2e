//! A frame as a list of simple figures in CSS pixels, ready for any backend.

use crate::frame::{LINE, SWATCH, text_width};
use crate::geometry::{clip_line, clip_polygon, is_finite};
use crate::palette::Rgb;
use crate::{Chart, Frame, Layer, Marker, Palette, Point, Rect, Shape, Stroke};

/// A colour and its opacity.
pub type Paint = (Rgb, f64);

const BAND_OPACITY: f64 = 0.18;
const SPAN_OPACITY: f64 = 0.12;
/// A line of so few points is never crowded, even if it is upright.
const FEW_POINTS: usize = 12;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

pub enum Figure {
    /// Filled, with its edges on whole device pixels.
    Box(Rect, Paint),
    Polygon(Vec<Point>, Paint),
    /// `dashes` gives the length of a dash and of the gap after it.
    Path {
        points: Vec<Point>,
        paint: Paint,
        width: f64,
        dashes: Option<(f64, f64)>,
    },
    Circle {
        centre: Point,
        radius: f64,
        paint: Paint,
        filled: bool,
    },
    /// Centred in height on its point.
    Text {
        text: String,
        at: Point,
        align: Align,
        colour: Rgb,
        bold: bool,
    },
}

struct Scene<'a> {
    frame: &'a Frame,
    palette: &'a Palette,
    figures: Vec<Figure>,
}

pub fn scene(chart: &Chart, frame: &Frame, palette: &Palette) -> Vec<Figure> {
    let mut scene = Scene { frame, palette, figures: vec![] };
    scene.axes(chart);
    for (layer, runs) in chart.layers.iter().zip(&frame.shown) {
        scene.layer(layer, runs);
    }
    for &(index, at) in &frame.legend {
        scene.legend_entry(&chart.layers[index], at);
    }
    scene.figures
}

impl Scene<'_> {
    fn text(&mut self, text: &str, at: Point, align: Align) {
        self.figures.push(Figure::Text { text: text.into(), at, align, colour: self.palette.label, bold: false });
    }

    /// The part of a rectangle that lies in the plot.
    fn shade(&mut self, a: Point, b: Point, paint: Paint) {
        let plot = self.frame.plot;
        let (left, right) = (a.0.min(b.0).max(plot.left), a.0.max(b.0).min(plot.right));
        let (top, bottom) = (a.1.min(b.1).max(plot.top), a.1.max(b.1).min(plot.bottom));
        if left <= right && top <= bottom {
            self.figures.push(Figure::Box(Rect { left, top, right, bottom }, paint));
        }
    }

    fn axes(&mut self, chart: &Chart) {
        let Scene { frame, palette, .. } = *self;
        let (plot, (width, height)) = (frame.plot, frame.size);
        let page = Rect { left: 0.0, top: 0.0, right: width, bottom: height };
        self.figures.push(Figure::Box(page, (palette.paper, 1.0)));
        for (at, label) in &frame.y_ticks {
            let down = frame.place((1.0, *at)).1;
            self.shade((plot.left, down), (plot.right, down), (palette.grid, 1.0));
            self.text(label, (plot.left - 7.0, down), Align::Right);
        }
        let mut free_from = 0.0;
        for (at, label) in &frame.x_ticks {
            let (across, half) = (frame.place((*at, 1.0)).0, text_width(label) / 2.0);
            self.shade((across, plot.top), (across, plot.bottom), (palette.grid, 1.0));
            if across - half >= free_from && across + half <= width {
                self.text(label, (across, plot.bottom + 13.0), Align::Centre);
                free_from = across + half + 6.0;
            }
        }
        self.shade((plot.left, plot.bottom), (plot.right, plot.bottom), (palette.label, 0.6));
        self.text(&chart.x.label, ((plot.left + plot.right) / 2.0, plot.bottom + 31.0), Align::Centre);
        let (text, colour) = (chart.y.label.clone(), palette.colour(crate::Ink::Reading));
        self.figures.push(Figure::Text { text, at: (8.0, LINE / 2.0 + 2.0), align: Align::Left, colour, bold: true });
    }

    fn layer(&mut self, layer: &Layer, runs: &[Vec<Point>]) {
        let (frame, colour) = (self.frame, self.palette.colour(layer.ink));
        let plot = frame.plot;
        let placed = |run: usize| -> Vec<Point> { runs[run].iter().map(|&point| frame.place(point)).collect() };
        let across = |x: f64| frame.place((x, 1.0)).0;
        match layer.shape {
            Shape::Line(_, stroke) => self.line(&placed(0), stroke, colour, plot),
            Shape::Points(_, marker) => {
                let size = if runs[0].len() as f64 > (plot.right - plot.left) / 4.0 { 0.55 } else { 1.0 };
                let places = runs[0].iter().filter_map(|&point| frame.place_of(layer, point));
                places.for_each(|at| self.marker(at, marker, size, colour));
            }
            Shape::Band { .. } => {
                let (lower, upper) = (placed(0), placed(1));
                let pieces = lower.split(|at| !is_finite(at)).zip(upper.split(|at| !is_finite(at)));
                for (lower, upper) in pieces {
                    if let ([a], [b]) = (lower, upper) {
                        self.shade((a.0 - 3.0, a.1), (b.0 + 3.0, b.1), (colour, BAND_OPACITY));
                    }
                    let outline = lower.iter().chain(upper.iter().rev()).copied().collect();
                    self.figures.push(Figure::Polygon(clip_polygon(outline, plot), (colour, BAND_OPACITY)));
                }
            }
            Shape::Span((from, to)) => {
                self.shade((across(from), plot.top), (across(to), plot.bottom), (colour, SPAN_OPACITY));
            }
            Shape::Limit(y, stroke) => {
                let down = frame.place((1.0, y)).1;
                self.line(&[(plot.left, down), (plot.right, down)], stroke, colour, plot);
            }
            Shape::Mark(x, stroke) => {
                self.line(&[(across(x), plot.top), (across(x), plot.bottom)], stroke, colour, plot)
            }
        }
    }

    fn line(&mut self, points: &[Point], stroke: Stroke, colour: Rgb, within: Rect) {
        let acrosses = || points.iter().map(|at| at.0.clamp(within.left, within.right));
        let length = acrosses().fold(within.left, f64::max) - acrosses().fold(within.right, f64::min);
        let has_room = |each: f64| points.len() <= FEW_POINTS || points.len() as f64 * each <= length;
        let (width, dashes) = match stroke {
            // A wide stroke through thousands of points hides its neighbours, and is slow to paint.
            Stroke::Solid | Stroke::Marked(_) if !has_room(0.5) => (1.25, None),
            Stroke::Solid | Stroke::Marked(_) => (2.0, None),
            Stroke::Thin | Stroke::Beaded => (1.0, None),
            Stroke::Dashed => (1.5, Some((6.0, 4.0))),
            Stroke::Dotted => (1.5, Some((1.75, 2.75))),
        };
        let dashes = dashes.filter(|_| has_room(0.5));
        let piece = |points| Figure::Path { points, paint: (colour, 1.0), width, dashes };
        self.figures.extend(clip_line(points, within).into_iter().map(piece));
        let is_alone = |index: usize| {
            let neighbours = [index.checked_sub(1).and_then(|before| points.get(before)), points.get(index + 1)];
            !neighbours.into_iter().flatten().any(is_finite)
        };
        let mut last_marked = f64::NEG_INFINITY;
        for (index, &at) in points.iter().enumerate().filter(|(_, at)| within.holds(**at)) {
            match stroke {
                Stroke::Beaded if has_room(4.0) => self.marker(at, Marker::Dot, 0.75, colour),
                Stroke::Marked(marker) if at.0 - last_marked >= 14.0 => {
                    self.marker(at, marker, 1.0, colour);
                    last_marked = at.0;
                }
                _ if is_alone(index) => self.marker(at, Marker::Dot, 0.75, colour),
                _ => {}
            }
        }
    }

    fn marker(&mut self, centre: Point, marker: Marker, size: f64, colour: Rgb) {
        let paint = (colour, 1.0);
        let scaled =
            |corners: &[Point]| corners.iter().map(|(x, y)| (centre.0 + size * x, centre.1 + size * y)).collect();
        let stroke = |ends: &[Point]| Figure::Path { points: scaled(ends), paint, width: 1.75, dashes: None };
        let figure = match marker {
            Marker::Dot => Figure::Circle { centre, radius: 2.75 * size, paint, filled: true },
            Marker::Ring => Figure::Circle { centre, radius: 4.5 * size, paint, filled: false },
            Marker::Cross => {
                self.figures.push(stroke(&[(-4.0, -4.0), (4.0, 4.0)]));
                stroke(&[(-4.0, 4.0), (4.0, -4.0)])
            }
            Marker::Square => Figure::Polygon(scaled(&[(-3.0, -3.0), (3.0, -3.0), (3.0, 3.0), (-3.0, 3.0)]), paint),
            Marker::Triangle => Figure::Polygon(scaled(&[(0.0, -4.75), (4.25, 3.25), (-4.25, 3.25)]), paint),
            Marker::Diamond => Figure::Polygon(scaled(&[(0.0, -4.5), (4.5, 0.0), (0.0, 4.5), (-4.5, 0.0)]), paint),
        };
        self.figures.push(figure);
    }

    fn legend_entry(&mut self, layer: &Layer, (left, down): Point) {
        let (colour, right) = (self.palette.colour(layer.ink), left + SWATCH - 6.0);
        let (swatch, middle) =
            (Rect { left, top: down - 5.0, right, bottom: down + 5.0 }, ((left + right) / 2.0, down));
        match layer.shape {
            Shape::Line(_, stroke) | Shape::Limit(_, stroke) => {
                let within = Rect { left: left + 0.5, right: right - 0.5, ..swatch };
                self.line(&[(left, down), middle, (right, down)], stroke, colour, within);
            }
            Shape::Mark(_, stroke) => {
                let within = Rect { top: down - 7.0, bottom: down + 7.0, ..swatch };
                self.line(&[(middle.0, down - 8.0), (middle.0, down + 8.0)], stroke, colour, within);
            }
            Shape::Points(_, marker) => self.marker(middle, marker, 1.0, colour),
            Shape::Band { .. } => self.figures.push(Figure::Box(swatch, (colour, 1.4 * BAND_OPACITY))),
            Shape::Span(_) => self.figures.push(Figure::Box(swatch, (colour, 1.8 * SPAN_OPACITY))),
        }
        self.text(&layer.name, (left + SWATCH, down), Align::Left);
    }
}
