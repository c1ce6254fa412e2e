//! Controls that every screen shares. They are plain functions that return `AnyView` and box their closures at once,
//! so that each exists once in the wasm however often it is used.

mod chart;
mod field;
mod table;
mod tabs;

pub use chart::{ChartView, Zoom};
pub use field::{Choice, Field, Numbers};
pub use table::{grid, save_csv, table};
pub use tabs::{Tab, tabs};

use std::sync::atomic::{AtomicBool, Ordering};

use leptos::either::Either;
use leptos::html::Dialog;
use leptos::prelude::*;

use crate::text::Text;

type Shared<F> = std::sync::Arc<F>;

/// A view that is made again whenever a signal that it reads changes.
pub fn dynamic(view: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    fn boxed(view: Shared<dyn Fn() -> AnyView + Send + Sync>) -> AnyView {
        (move || view()).into_any()
    }
    boxed(Shared::new(view))
}

/// A view that is made again only when `key` changes, so that its controls keep their focus in between.
pub fn keyed<K: Clone + PartialEq + Send + Sync + 'static>(
    key: impl Fn() -> K + Send + Sync + 'static,
    view: impl Fn(K) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    fn boxed<K: Clone + PartialEq + Send + Sync + 'static>(
        key: Shared<dyn Fn() -> K + Send + Sync>,
        view: Shared<dyn Fn(K) -> AnyView + Send + Sync>,
    ) -> AnyView {
        let key = Memo::new(move |_| key());
        afresh(Shared::new(move || {
            let key = key.get();
            untrack(|| view(key))
        }))
    }
    boxed(Shared::new(key), Shared::new(view))
}

/// Leptos would reuse the old elements, and with them their focus, scroll position and open folds.
fn afresh(view: Shared<dyn Fn() -> AnyView + Send + Sync>) -> AnyView {
    let is_odd = AtomicBool::new(false);
    dynamic(move || match is_odd.fetch_not(Ordering::Relaxed) {
        true => Either::<_, AnyView>::Left(view()).into_any(),
        false => Either::<AnyView, _>::Right(view()).into_any(),
    })
}

/// A view that is there while a condition holds.
pub fn when(
    condition: impl Fn() -> bool + Send + Sync + 'static,
    view: impl Fn() -> AnyView + Send + Sync + 'static,
) -> AnyView {
    fn boxed(
        condition: Shared<dyn Fn() -> bool + Send + Sync>,
        view: Shared<dyn Fn() -> AnyView + Send + Sync>,
    ) -> AnyView {
        keyed(move || condition(), move |holds| if holds { view() } else { ().into_any() })
    }
    boxed(Shared::new(condition), Shared::new(view))
}

/// `class` is `primary`, `quiet`, `small`, several of them or none.
pub fn button(label: Text, class: &'static str, on_click: impl Fn() + Send + Sync + 'static) -> AnyView {
    boxed_button(label, class, true.into(), Shared::new(on_click))
}

/// A button that works only while `enabled`.
pub fn button_if(
    enabled: impl Fn() -> bool + Send + Sync + 'static,
    label: Text,
    class: &'static str,
    on_click: impl Fn() + Send + Sync + 'static,
) -> AnyView {
    boxed_button(label, class, Signal::derive(enabled), Shared::new(on_click))
}

fn boxed_button(
    label: Text,
    class: &'static str,
    enabled: Signal<bool>,
    on_click: Shared<dyn Fn() + Send + Sync>,
) -> AnyView {
    view! { <button type="button" class=class disabled=move || !enabled.get() on:click=move |_| on_click()>{label}</button> }
        .into_any()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Note,
    Caution,
    Problem,
}

/// A message with its buttons, or `().into_any()` for none. Screen readers announce a problem at once.
pub fn message(tone: Tone, words: Text, actions: AnyView) -> AnyView {
    let (class, role) = match tone {
        Tone::Note => ("message", "status"),
        Tone::Caution => ("message caution", "status"),
        Tone::Problem => ("message problem", "alert"),
    };
    view! { <div class=class role=role><p>{words}</p><div class="row">{actions}</div></div> }.into_any()
}

/// The reference for a dialog that is open while `is_open` holds. Its `close` event should make that false.
pub fn modal(is_open: Signal<bool>) -> NodeRef<Dialog> {
    let dialog = NodeRef::<Dialog>::new();
    Effect::new(move || match (dialog.get(), is_open.get()) {
        (Some(dialog), true) => drop(dialog.show_modal()),
        (Some(dialog), false) => dialog.close(),
        (None, _) => {}
    });
    dialog
}

/// The items of a list.
pub fn items(lines: Vec<String>) -> AnyView {
    lines.into_iter().map(|line| view! { <li>{line}</li> }).collect_view().into_any()
}

/// A line of small print.
pub fn hint(words: Text) -> AnyView {
    view! { <p class="hint">{words}</p> }.into_any()
}

/// A part that opens on request.
pub fn fold(title: Text, is_open: bool, content: AnyView) -> AnyView {
    // In a side panel that scrolls, what opens at its foot would otherwise stay out of sight.
    let reveal = |event: leptos::ev::Event| {
        let fold: web_sys::HtmlElement = event_target(&event);
        if let Some(panel) = fold.parent_element().filter(|_| fold.has_attribute("open")) {
            let hidden = fold.offset_top() + fold.offset_height() - panel.client_height();
            panel.set_scroll_top(hidden.min(fold.offset_top() - panel.client_height() / 6).max(panel.scroll_top()));
        }
    };
    view! { <details open=is_open on:toggle=reveal><summary>{title}</summary><div class="stack">{content}</div></details> }
        .into_any()
}

/// A bar with a caption. `share` is from 0 to 1, or `None` while it is not known.
pub fn progress(caption: Text, share: Signal<Option<f64>>) -> AnyView {
    view! {
        <div class="progress">
            <progress aria-label=caption max="1" value=move || share.get()></progress>
            <span class="hint">{caption}</span>
        </div>
    }
    .into_any()
}
