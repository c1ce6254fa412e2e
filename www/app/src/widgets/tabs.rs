//! Tabs that follow the WAI-ARIA pattern: one tab stop, and arrow keys to move.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::field::fresh_id;
use super::{Shared, keyed};
use crate::text::Text;

#[derive(Clone)]
pub struct Tab {
    id: &'static str,
    label: Text,
    view: Shared<dyn Fn() -> AnyView + Send + Sync>,
}

impl Tab {
    /// `view` is made only while the tab is shown.
    pub fn new(id: &'static str, label: Text, view: impl Fn() -> AnyView + Send + Sync + 'static) -> Tab {
        Tab { id, label, view: Shared::new(view) }
    }
}

/// Shows the tab whose id is `chosen`, or else the first. `beside` stands at the end of the row.
pub fn tabs(tabs: Vec<Tab>, chosen: RwSignal<&'static str>, beside: AnyView) -> AnyView {
    let (count, prefix, tabs) = (tabs.len(), StoredValue::new(fresh_id()), StoredValue::new(tabs));
    let shown = move || tabs.with_value(|tabs| tabs.iter().position(|tab| tab.id == chosen.get()).unwrap_or(0));
    let tab = move |index: usize| tabs.with_value(|tabs| tabs[index].clone());
    let element_id = move |index: usize| format!("{}-{index}", prefix.get_value());
    let step = move |event: KeyboardEvent| {
        let next = match event.key().as_str() {
            "ArrowRight" => (shown() + 1) % count,
            "ArrowLeft" => (shown() + count - 1) % count,
            "Home" => 0,
            "End" => count - 1,
            _ => return,
        };
        event.prevent_default();
        chosen.set(tab(next).id);
        let _ = document()
            .get_element_by_id(&element_id(next))
            .map(|tab| tab.unchecked_into::<web_sys::HtmlElement>().focus());
    };
    let button = |index: usize| {
        view! {
            <button role="tab" id=element_id(index) aria-selected=move || (shown() == index).to_string()
                tabindex=move || if shown() == index { "0" } else { "-1" } on:click=move |_| chosen.set(tab(index).id)>
                {tab(index).label}
            </button>
        }
    };
    view! {
        <div class="tabs">
            <div role="tablist" on:keydown=step>{(0..count).map(button).collect_view()}</div>
            <div class="row">{beside}</div>
        </div>
        <div role="tabpanel" class="stack" tabindex="0" aria-labelledby=move || element_id(shown())>
            {keyed(shown, move |index| (tab(index).view)())}
        </div>
    }
    .into_any()
}
