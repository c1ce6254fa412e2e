//! Charts as plain data. Nothing here knows the browser, so one chart goes to canvas, PNG and SVG alike.
//!
//! A [`Chart`] says what to show. A [`Frame`] fits it to a size and a zoom, and answers what lies under a pointer.
//! [`draw`] paints a frame on any plotters backend.

mod draw;
mod frame;
mod geometry;
mod palette;
mod probe;
mod scene;
mod ticks;

pub use draw::{UNITS_PER_PIXEL, draw, svg};
pub use frame::{Frame, Rect};
pub use palette::{Ink, Palette};
pub use probe::{Probe, Readout};

use plumbline::order::Order;
use plumbline::record::Clock;

pub type Point = (f64, f64);
/// `(low, high)` along one axis.
pub type Extent = (f64, f64);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chart {
    pub x: Axis,
    pub y: Axis,
    /// Later layers are drawn over earlier ones.
    pub layers: Vec<Layer>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Axis {
    /// With the unit.
    pub label: String,
    pub scale: Scale,
    /// Without one, the axis fits the data.
    pub extent: Option<Extent>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Scale {
    #[default]
    Linear,
    /// Linear, with ticks at whole numbers only.
    Count,
    /// Values that are not positive are left out.
    Log,
    Time(Clock),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// Layers without a name stay out of the legend, the readout and the table.
    pub name: String,
    pub ink: Ink,
    pub shape: Shape,
    /// Points far outside the other layers wait at the plot's edge instead of stretching the axis.
    pub pinned: bool,
}

/// Points are in order of x. A y that is not a number breaks a line.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Line(Vec<Point>, Stroke),
    Points(Vec<Point>, Marker),
    /// Two edges with the same xs.
    Band {
        lower: Vec<Point>,
        upper: Vec<Point>,
    },
    /// A shaded stretch of x.
    Span(Extent),
    /// A level line, always kept in view.
    Limit(f64, Stroke),
    /// An upright line.
    Mark(f64, Stroke),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Solid,
    Thin,
    Dashed,
    Dotted,
    /// Thin, with a dot at each point while there is room: for readings.
    Beaded,
    /// Solid, with a marker at each point while there is room.
    Marked(Marker),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    Dot,
    Ring,
    Cross,
    Square,
    Triangle,
    Diamond,
}

impl Chart {
    pub fn new(x: Axis, y: Axis, layers: Vec<Layer>) -> Chart {
        Chart { x, y, layers }
    }

    /// The layers that have a name, each with its index, in the order in which they are listed.
    fn named(&self) -> impl Iterator<Item = (usize, &Layer)> {
        let named = || self.layers.iter().enumerate().filter(|(_, layer)| !layer.name.is_empty());
        (0..4).flat_map(move |rank| named().filter(move |(_, layer)| layer.rank() == rank))
    }

    /// The x axis's own extent, or else that of the data.
    pub fn full_extent(&self) -> Extent {
        frame::full_extent(self)
    }
}

impl Axis {
    pub fn new(label: impl Into<String>, scale: Scale) -> Axis {
        Axis { label: label.into(), scale, extent: None }
    }

    pub fn linear(label: impl Into<String>) -> Axis {
        Axis::new(label, Scale::Linear)
    }

    #[must_use]
    pub fn over(self, extent: Extent) -> Axis {
        Axis { extent: Some(extent), ..self }
    }
}

impl Layer {
    pub fn new(name: impl Into<String>, ink: Ink, shape: Shape) -> Layer {
        Layer { name: name.into(), ink, shape, pinned: false }
    }

    /// Legends, readouts and tables list readings first and shading last, whatever lies over what.
    fn rank(&self) -> u8 {
        match self.shape {
            Shape::Band { .. } => 2,
            Shape::Span(_) => 3,
            _ => u8::from(self.ink != Ink::Reading),
        }
    }

    pub fn line(name: impl Into<String>, ink: Ink, stroke: Stroke, points: Vec<Point>) -> Layer {
        Layer::new(name, ink, Shape::Line(points, stroke))
    }

    /// The points may come in any order.
    pub fn points(name: impl Into<String>, ink: Ink, marker: Marker, mut points: Vec<Point>) -> Layer {
        points.order_by_number(|item| item.0);
        Layer::new(name, ink, Shape::Points(points, marker))
    }

    /// From `(x, lower, upper)`.
    pub fn band(name: impl Into<String>, ink: Ink, edges: impl IntoIterator<Item = (f64, f64, f64)>) -> Layer {
        let (lower, upper) = edges.into_iter().map(|(x, lower, upper)| ((x, lower), (x, upper))).unzip();
        Layer::new(name, ink, Shape::Band { lower, upper })
    }

    /// One of several lines that are compared. Each has its own stroke as well as its own colour.
    pub fn nth_line(index: usize, name: impl Into<String>, points: Vec<Point>) -> Layer {
        use {Marker::*, Stroke::*};
        let strokes = [Solid, Dashed, Marked(Triangle), Dotted, Marked(Square), Marked(Diamond), Marked(Ring)];
        Layer::line(name, Ink::Nth(index), strokes[index % strokes.len()], points)
    }
}

impl Shape {
    /// Each run of points that is in order of x.
    fn runs(&self) -> Vec<&[Point]> {
        match self {
            Shape::Line(points, _) | Shape::Points(points, _) => vec![points],
            Shape::Band { lower, upper } => vec![lower, upper],
            _ => vec![],
        }
    }
}
