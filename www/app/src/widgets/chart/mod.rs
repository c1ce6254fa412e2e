//! A [`Chart`] on a canvas, with its readout, zoom, table and downloads.

mod canvas;
mod gestures;

use std::sync::Arc;

use leptos::html::Canvas;
use leptos::prelude::*;
use plumbline::words::Language;
use plumbline_chart::{Chart, Extent, Frame, Palette, Point, Probe, Scale};

use super::table::cell_text;
use super::{Shared, button, dynamic, hint, table, when};
use crate::state::{App, Theme};
use crate::text::{Text, t};

/// The stretch of x in view, or `None` for all of it. Charts that are given one signal move together.
pub type Zoom = RwSignal<Option<Extent>>;

/// A click, a tap, or Enter on a point.
#[derive(Clone, Copy, Debug)]
pub struct Click {
    /// In the data's own units.
    pub at: Point,
    /// The point that the readout shows.
    pub nearest: Option<Probe>,
}

/// A chart as it stands on the canvas.
struct Fitted {
    chart: Arc<Chart>,
    frame: Frame,
}

pub struct ChartView {
    title: Text,
    chart: Memo<Arc<Chart>>,
    size: &'static str,
    zoom: Zoom,
    tools: Vec<AnyView>,
    on_click: Option<Shared<dyn Fn(Click) + Send + Sync>>,
}

impl ChartView {
    /// The chart is drawn again whenever a signal that `chart` reads changes.
    pub fn new(title: Text, chart: impl Fn(Language) -> Chart + Send + Sync + 'static) -> ChartView {
        ChartView::boxed(title, Box::new(chart))
    }

    fn boxed(title: Text, chart: Box<dyn Fn(Language) -> Chart + Send + Sync>) -> ChartView {
        let language = App::get().language;
        let chart = Memo::new_with_compare(move |_| Arc::new(chart(language.get())), |_, _| true);
        ChartView { title, chart, size: "", zoom: Zoom::default(), tools: vec![], on_click: None }
    }

    /// A class that sets the height: `hero`, `strip`, or a screen's own.
    pub fn size(self, size: &'static str) -> ChartView {
        ChartView { size, ..self }
    }

    /// Charts that share a zoom should have the same x extent too.
    pub fn zoom(self, zoom: Zoom) -> ChartView {
        ChartView { zoom, ..self }
    }

    /// Adds a small control to the caption.
    pub fn tool(mut self, tool: AnyView) -> ChartView {
        self.tools.push(tool);
        self
    }

    pub fn on_click(self, on_click: impl Fn(Click) + Send + Sync + 'static) -> ChartView {
        ChartView { on_click: Some(Shared::new(on_click)), ..self }
    }

    pub fn view(self) -> AnyView {
        let ChartView { title, chart, size: class, zoom, tools, on_click } = self;
        let (canvas, theme) = (NodeRef::<Canvas>::new(), App::get().theme);
        let size = canvas::watch_size(canvas);
        let fit = move |_: Option<&_>| {
            let chart = chart.get();
            Arc::new(Fitted { frame: Frame::new(&chart, size.get().css, zoom.get()), chart })
        };
        let fitted = Memo::new_with_compare(fit, |_, _| true);
        let gestures = gestures::Gestures::new(fitted, zoom, on_click);
        Effect::new(move || {
            if let Some(canvas) = canvas.get().filter(|_| size.get().css.0 > 0.0) {
                canvas::paint(&canvas, &fitted.get(), palette(theme.get()), size.get().pixel_ratio);
            }
        });
        let shows_table = RwSignal::new(false);
        let usage = t(
            "Drag to zoom, Shift-drag to pan, double-click to zoom out. Keys: ← → to read, + − to zoom.",
            "拖动缩放，按住 Shift 拖动平移，双击还原。键盘：← → 读数，+ − 缩放。",
        );
        view! {
            <figure class=format!("chart {class}")>
                <figcaption class="caption">
                    <span class="title">{title}</span>
                    <span class="hint usage">{usage}</span>
                    {when(move || zoom.get().is_some(), move || button(t("Zoom out", "还原"), "small", move || zoom.set(None)))}
                    {tools}
                    <button class="quiet small" aria-expanded=move || shows_table.get().to_string()
                        on:click=move |_| shows_table.update(|shows| *shows = !*shows)>{t("Values", "数值")}</button>
                    {button(t("PNG", "PNG"), "quiet small", move || canvas::save_png(&title.get(), &fitted.get(), zoom.get()))}
                    {button(t("SVG", "SVG"), "quiet small", move || canvas::save_svg(&title.get(), &fitted.get(), zoom.get()))}
                </figcaption>
                <div class="plot">
                    <canvas node_ref=canvas role="img" tabindex="0" aria-label=title aria-description=usage
                        on:pointerdown=move |event| gestures.press(&event)
                        on:pointermove=move |event| gestures.slide(&event)
                        on:pointerup=move |event| gestures.release(&event)
                        on:pointerleave=move |event| gestures.leave(&event)
                        on:pointercancel=move |_| gestures.drop_all()
                        on:blur=move |_| gestures.drop_all()
                        on:dblclick=move |_| zoom.set(None)
                        on:wheel=move |event| gestures.wheel(&event)
                        on:keydown=move |event| gestures.key(&event)></canvas>
                    <div class="selection" style=move || gestures.selection_style()></div>
                    <div aria-live="polite">{dynamic(move || {
                        gestures.probe.get().map(|probe| readout(&fitted.get(), probe, palette(theme.get()))).into_any()
                    })}</div>
                </div>
                {when(move || shows_table.get(), move || values(fitted))}
            </figure>
        }
        .into_any()
    }
}

fn palette(theme: Theme) -> &'static Palette {
    if theme == Theme::Dark { &Palette::DARK } else { &Palette::LIGHT }
}

fn values(fitted: Memo<Arc<Fitted>>) -> AnyView {
    let language = App::get().language;
    dynamic(move || {
        let (sheet, thinned) = fitted.with(|fitted| fitted.chart.sheet(fitted.frame.window(), language.get()));
        let note = t(
            "Only the highest and lowest values of each short stretch are listed. Zoom in for all of them.",
            "只列出各小段的最高值和最低值。放大后可查看全部。",
        );
        (table(move |_| sheet.clone()), thinned.then(|| hint(note))).into_any()
    })
}

/// A cross-hair on a point, and every layer's value there.
fn readout(Fitted { chart, frame }: &Fitted, probe: Probe, palette: &Palette) -> AnyView {
    let place = chart.layers.get(probe.layer).and_then(|layer| frame.place_of(layer, probe.point));
    let (plot, Some((across, down))) = (frame.plot, place) else { return ().into_any() };
    let (near, far) = (frame.value_at((plot.left, plot.bottom)), frame.value_at((plot.right, plot.top)));
    let step = |scale: &Scale, span: f64| matches!(scale, Scale::Linear).then_some(span / 100.0);
    let row = |readout: plumbline_chart::Readout| {
        let (red, green, blue) = palette.colour(readout.ink);
        let values = readout.values.iter().map(|&value| cell_text(&value.into(), step(&chart.y.scale, far.1 - near.1)));
        view! {
            <span><i style=format!("background:rgb({red},{green},{blue})")></i>{readout.name}</span>
            <b>{values.collect::<Vec<_>>().join(" … ")}</b>
        }
    };
    let side = match across < frame.size.0 / 2.0 {
        true => format!("left:{}px", across + 12.0),
        false => format!("right:{}px", frame.size.0 - across + 12.0),
    };
    view! {
        <div class="hair" style=format!("left:{across}px;top:{}px;height:{}px", plot.top, plot.bottom - plot.top)></div>
        <div class="spot" style=format!("left:{across}px;top:{down}px")></div>
        <div class="readout" style=format!("{side};top:{}px", plot.top + 4.0)>
            <strong>{cell_text(&chart.x_cell(probe.point.0), step(&chart.x.scale, far.0 - near.0))}</strong>
            {chart.readouts(probe).into_iter().map(row).collect_view()}
        </div>
    }
    .into_any()
}
