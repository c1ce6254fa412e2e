//! What mouse, finger and keyboard do to a chart.

use std::sync::Arc;

use leptos::prelude::*;
use plumbline_chart::{Extent, Point, Probe};
use web_sys::{Element, KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};

use super::{Click, Fitted, Zoom};
use crate::widgets::Shared;

/// A press that moves less than this many pixels is a click.
const LEAST_DRAG: f64 = 8.0;

type OnClick = Option<Shared<dyn Fn(Click) + Send + Sync>>;

#[derive(Clone, Copy)]
struct Drag {
    from: f64,
    to: f64,
    pans: bool,
}

#[derive(Clone, Copy)]
pub struct Gestures {
    pub probe: RwSignal<Option<Probe>>,
    fitted: Memo<Arc<Fitted>>,
    zoom: Zoom,
    drag: RwSignal<Option<Drag>>,
    on_click: StoredValue<OnClick>,
}

fn place(event: &MouseEvent) -> Point {
    (event.offset_x().into(), event.offset_y().into())
}

impl Gestures {
    pub fn new(fitted: Memo<Arc<Fitted>>, zoom: Zoom, on_click: OnClick) -> Gestures {
        let probe = RwSignal::new(None::<Probe>);
        // A readout outlives a redraw only if its point is still there.
        Effect::new(move || {
            let Fitted { chart, frame } = &*fitted.get();
            if let Some(old) = probe.get_untracked() {
                probe.set(frame.nearest(chart, frame.place(old.point)).filter(|new| new.point == old.point));
            }
        });
        Gestures { probe, fitted, zoom, drag: RwSignal::new(None), on_click: StoredValue::new(on_click) }
    }

    /// How far across the plot a place is.
    fn share(self, across: f64) -> f64 {
        let plot = self.fitted.get().frame.plot;
        (across - plot.left) / (plot.right - plot.left)
    }

    fn show(self, shares: Extent) {
        let Fitted { chart, frame } = &*self.fitted.get();
        self.zoom.set(frame.zoomed(chart, shares));
    }

    /// Shows `factor` times the present window, keeping the place `across` where it is.
    fn scale_about(self, across: f64, factor: f64) {
        let still = self.share(across).clamp(0.0, 1.0);
        self.show((still - factor * still, still + factor * (1.0 - still)));
    }

    fn point_at(self, place: Point) {
        let Fitted { chart, frame } = &*self.fitted.get();
        let probe = frame.nearest(chart, place).filter(|_| frame.plot.holds(place));
        if probe != self.probe.get() {
            self.probe.set(probe);
        }
    }

    fn click(self, at: Point) {
        self.on_click.get_value().into_iter().for_each(|on_click| on_click(Click { at, nearest: self.probe.get() }));
    }

    pub fn press(self, event: &PointerEvent) {
        if event.button() == 0 {
            let _ = event_target::<Element>(event).set_pointer_capture(event.pointer_id());
            self.drag.set(Some(Drag { from: place(event).0, to: place(event).0, pans: event.shift_key() }));
        }
    }

    pub fn slide(self, event: &PointerEvent) {
        let to = place(event).0;
        match self.drag.get() {
            Some(drag) if drag.pans => {
                let shift = self.share(drag.to) - self.share(to);
                self.show((shift, 1.0 + shift));
                self.drag.set(Some(Drag { to, ..drag }));
            }
            Some(drag) => self.drag.set(Some(Drag { to, ..drag })),
            None => self.point_at(place(event)),
        }
    }

    pub fn release(self, event: &PointerEvent) {
        let Some(Drag { from, to, pans }) = self.drag.get() else { return };
        self.drag.set(None);
        let frame = &self.fitted.get().frame;
        if (to - from).abs() < LEAST_DRAG && frame.plot.holds(place(event)) {
            self.point_at(place(event));
            self.click(frame.value_at(place(event)));
        } else if (to - from).abs() >= LEAST_DRAG && !pans {
            self.show((self.share(from.min(to)).clamp(0.0, 0.99), self.share(from.max(to)).clamp(0.01, 1.0)));
        }
    }

    /// A finger leaves as soon as it lifts, and its readout should stay.
    pub fn leave(self, event: &PointerEvent) {
        if event.pointer_type() != "touch" {
            self.probe.set(None);
        }
    }

    pub fn drop_all(self) {
        self.drag.set(None);
        self.probe.set(None);
    }

    /// A plain wheel scrolls the page. A pinch on a touchpad arrives as a wheel with Ctrl.
    pub fn wheel(self, event: &WheelEvent) {
        if event.ctrl_key() {
            event.prevent_default();
            self.scale_about(place(event).0, 1.0 + event.delta_y().clamp(-30.0, 30.0) / 100.0);
        }
    }

    pub fn key(self, event: &KeyboardEvent) {
        let (Fitted { chart, frame }, probe) = (&*self.fitted.get(), self.probe.get());
        let centre = probe.map_or((frame.plot.left + frame.plot.right) / 2.0, |probe| frame.place(probe.point).0);
        let step = |from: Option<Probe>, after: bool| {
            let start = if after { f64::NEG_INFINITY } else { f64::INFINITY };
            self.probe.set(frame.neighbour(chart, from.map_or(start, |probe| probe.point.0), after).or(probe));
        };
        match event.key().as_str() {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
            "ArrowLeft" if event.shift_key() => self.show((-0.25, 0.75)),
            "ArrowRight" if event.shift_key() => self.show((0.25, 1.25)),
            "ArrowLeft" => step(probe, false),
            "ArrowRight" => step(probe, true),
            "Home" => step(None, true),
            "End" => step(None, false),
            "+" | "=" => self.scale_about(centre, 0.5),
            "-" => self.scale_about(centre, 2.0),
            "0" | "Escape" => self.zoom.set(None),
            "Enter" | " " => probe.into_iter().for_each(|probe| self.click(probe.point)),
            _ => return,
        }
        event.prevent_default();
    }

    /// Where the stretch that is being dragged over lies.
    pub fn selection_style(self) -> String {
        let selected = self.drag.get().filter(|drag| !drag.pans && (drag.to - drag.from).abs() >= LEAST_DRAG);
        let Some(Drag { from, to, .. }) = selected else { return "display:none".into() };
        let plot = self.fitted.get().frame.plot;
        let (left, right) = (from.min(to).max(plot.left), from.max(to).min(plot.right));
        format!("left:{left}px;width:{}px;top:{}px;height:{}px", right - left, plot.top, plot.bottom - plot.top)
    }
}
