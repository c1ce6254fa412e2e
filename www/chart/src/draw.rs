//! Paints a frame on a plotters backend.

use plotters::element::{DashedPathElement, Drawable};
use plotters::prelude::{DrawingBackend, SVGBackend};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{Color, FontDesc, FontFamily, FontStyle, RGBAColor};
use plotters_backend::DrawingErrorKind;

use crate::frame::FONT;
use crate::scene::{Align, Figure, Paint, scene};
use crate::{Chart, Extent, Frame, Palette, Point};

/// Backends take whole numbers, which would make lines wobble, so each device pixel is this many units.
/// A canvas must be scaled down to match.
pub const UNITS_PER_PIXEL: f64 = 4.0;
const FAMILY: &str = "system-ui, sans-serif";
/// plotters divides every font size by this when it writes SVG.
const SVG_FONT_SHRINK: f64 = 1.24;

type Drawn<B> = Result<(), DrawingErrorKind<<B as DrawingBackend>::ErrorType>>;

/// `pixel_ratio` is the number of device pixels to a CSS pixel.
pub fn draw<B: DrawingBackend>(
    backend: &mut B,
    chart: &Chart,
    frame: &Frame,
    palette: &Palette,
    pixel_ratio: f64,
) -> Drawn<B> {
    paint(backend, scene(chart, frame, palette), pixel_ratio, FONT)
}

/// A standalone SVG image, which can also stand inside a page. Text is escaped.
pub fn svg(chart: &Chart, size: (f64, f64), zoom: Option<Extent>, palette: &Palette) -> String {
    let (width, height) = ((size.0 * UNITS_PER_PIXEL) as u32, (size.1 * UNITS_PER_PIXEL) as u32);
    let figures = scene(chart, &Frame::new(chart, size, zoom), palette);
    let mut svg = String::new();
    paint(&mut SVGBackend::with_string(&mut svg, (width, height)), figures, 1.0, FONT * SVG_FONT_SHRINK)
        .expect("writing to a string cannot fail");
    let shown = format!(r#"width="{}" height="{}" stroke-linejoin="round""#, size.0, size.1);
    svg.replacen(&format!(r#"width="{width}" height="{height}""#), &shown, 1)
}

fn paint<B: DrawingBackend>(backend: &mut B, figures: Vec<Figure>, pixel_ratio: f64, font: f64) -> Drawn<B> {
    let units = |length: f64| (length * pixel_ratio * UNITS_PER_PIXEL).round() as i32;
    let at = |(x, y): Point| (units(x), units(y));
    let whole = |length: f64| (length * pixel_ratio).round() as i32 * UNITS_PER_PIXEL as i32;
    let colour = |((red, green, blue), opacity): Paint| RGBAColor(red, green, blue, opacity);
    for figure in figures {
        match figure {
            Figure::Box(rect, paint) => {
                let (left, top, least) = (whole(rect.left), whole(rect.top), whole(1.0));
                let far = (whole(rect.right).max(left + least), whole(rect.bottom).max(top + least));
                backend.draw_rect((left, top), far, &colour(paint).filled(), true)?;
            }
            Figure::Polygon(corners, paint) => {
                backend.fill_polygon(corners.into_iter().map(at), &colour(paint).filled())?
            }
            Figure::Path { points, paint, width, dashes } => {
                let (points, style) = (points.into_iter().map(at), colour(paint).stroke_width(units(width) as u32));
                match dashes {
                    Some((dash, gap)) => DashedPathElement::new([(0, 0); 0], units(dash), units(gap), style).draw(
                        points,
                        backend,
                        (0, 0),
                    )?,
                    None => backend.draw_path(points, &style)?,
                }
            }
            Figure::Circle { centre, radius, paint, filled } => {
                let style = colour(paint).stroke_width(units(1.5) as u32);
                backend.draw_circle(at(centre), units(radius) as u32, &style, filled)?;
            }
            Figure::Text { text, at: place, align, colour: rgb, bold } => {
                let side = match align {
                    Align::Left => HPos::Left,
                    Align::Centre => HPos::Center,
                    Align::Right => HPos::Right,
                };
                let weight = if bold { FontStyle::Bold } else { FontStyle::Normal };
                let font = FontDesc::new(FontFamily::Name(FAMILY), units(font).into(), weight);
                let style = font.color(&colour((rgb, 1.0))).pos(Pos::new(side, VPos::Center));
                // XML has no way to write most control characters.
                backend.draw_text(&text.replace(char::is_control, " "), &style, at(place))?;
            }
        }
    }
    backend.present()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Axis, Ink, Layer, Stroke};

    #[test]
    fn a_name_with_markup_stays_text_in_svg() {
        let name = "<script>alert(1)</script>\u{1}";
        let layer = Layer::line(name, Ink::Reading, Stroke::Dashed, vec![(0.0, 0.0), (1.0, 1.0)]);
        let svg = svg(
            &Chart::new(Axis::linear(name), Axis::linear(name), vec![layer]),
            (600.0, 300.0),
            None,
            &Palette::LIGHT,
        );
        assert!(svg.starts_with(r#"<svg width="600" height="300""#) && svg.trim_end().ends_with("</svg>"));
        assert_eq!(svg.matches("&lt;script&gt;").count(), 3);
        assert!(!svg.contains("<script") && !svg.contains('\u{1}'));
    }
}
