//! Sizing, painting and saving. plotters-canvas ignores the pixel ratio, so it is applied here.

use leptos::html::Canvas;
use leptos::prelude::*;
use plotters_canvas::CanvasBackend;
use plumbline_chart::{Extent, Frame, Palette, UNITS_PER_PIXEL, draw, svg};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, CanvasRenderingContext2d, HtmlCanvasElement, ResizeObserver};

use super::Fitted;
use crate::browser::{download, download_blob};

/// A saved chart is fit for a report, even from a phone.
const LEAST_SAVED_SIZE: (f64, f64) = (900.0, 300.0);
const SAVED_PIXEL_RATIO: f64 = 2.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Size {
    pub css: (f64, f64),
    pub pixel_ratio: f64,
}

/// The canvas's size on the page, which is zero until it is laid out.
pub fn watch_size(canvas: NodeRef<Canvas>) -> Memo<Size> {
    let size = RwSignal::new(Size::default());
    let measure = move || {
        if let Some(canvas) = canvas.try_get_untracked().flatten() {
            let css: (f64, f64) = (canvas.client_width().into(), canvas.client_height().into());
            // A style may enlarge the whole chart, its lettering too.
            let enlarged =
                Some(canvas.get_bounding_client_rect().width() / css.0).filter(|&by| by > 1.05).unwrap_or(1.0);
            size.set(Size { css, pixel_ratio: window().device_pixel_ratio() * enlarged });
        }
    };
    Effect::new(move || {
        let listener = Closure::<dyn Fn()>::new(measure);
        let (Some(canvas), Ok(observer)) = (canvas.get(), ResizeObserver::new(listener.as_ref().unchecked_ref()))
        else {
            return;
        };
        observer.observe(&canvas);
        StoredValue::new_local(Watch { observer, _listener: listener });
    });
    // Zooming the browser changes the pixel ratio, and may leave the size alone.
    let resize = window_event_listener_untyped("resize", move |_| measure());
    on_cleanup(move || resize.remove());
    Memo::new(move |_| size.get())
}

struct Watch {
    observer: ResizeObserver,
    _listener: Closure<dyn Fn()>,
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

/// `None` if the browser gives no drawing context, which leaves the table as the way to the numbers.
pub fn paint(canvas: &HtmlCanvasElement, fitted: &Fitted, palette: &Palette, pixel_ratio: f64) -> Option<()> {
    canvas.set_width((fitted.frame.size.0 * pixel_ratio).round() as u32);
    canvas.set_height((fitted.frame.size.1 * pixel_ratio).round() as u32);
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    context.scale(1.0 / UNITS_PER_PIXEL, 1.0 / UNITS_PER_PIXEL).ok()?;
    context.set_line_join("bevel");
    let mut backend = CanvasBackend::with_canvas_object(canvas.clone())?;
    draw(&mut backend, &fitted.chart, &fitted.frame, palette, pixel_ratio).ok()
}

fn saved_size(fitted: &Fitted) -> (f64, f64) {
    (fitted.frame.size.0.max(LEAST_SAVED_SIZE.0), fitted.frame.size.1.max(LEAST_SAVED_SIZE.1))
}

/// Saved charts are for paper, so they are light in either theme.
pub fn save_png(name: &str, fitted: &Fitted, zoom: Option<Extent>) {
    let Ok(canvas) = document().create_element("canvas").map(JsCast::unchecked_into) else { return };
    let saved = Fitted { chart: fitted.chart.clone(), frame: Frame::new(&fitted.chart, saved_size(fitted), zoom) };
    paint(&canvas, &saved, &Palette::LIGHT, SAVED_PIXEL_RATIO);
    let name = format!("{name}.png");
    let _ = canvas.to_blob(Closure::once_into_js(move |png: Blob| download_blob(&name, &png)).unchecked_ref());
}

pub fn save_svg(name: &str, fitted: &Fitted, zoom: Option<Extent>) {
    let image = svg(&fitted.chart, saved_size(fitted), zoom, &Palette::LIGHT);
    download(&format!("{name}.svg"), "image/svg+xml", image.as_bytes());
}
