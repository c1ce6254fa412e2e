//! The ways in for readings: the file picker, a drop anywhere, and pasting.

mod open;
mod paste;
mod refusal;
mod welcome;

pub use refusal::{refusal, refusal_with};
pub use welcome::welcome;

use leptos::ev;
use leptos::prelude::*;
use plumbline::files::link::PREFIX;
use wasm_bindgen::JsCast;
use web_sys::{Element, File, FileList, HtmlElement, HtmlInputElement};

use crate::state::{App, Structure};
use crate::text::t;

const PICKER: &str = "open-readings";
const ADDER: &str = "add-readings";

/// Asks for files to open.
pub fn pick() {
    click(PICKER);
}

/// Asks for files to join to those that are open.
pub fn pick_more() {
    click(ADDER);
}

fn click(id: &str) {
    document().get_element_by_id(id).into_iter().for_each(|input| input.unchecked_ref::<HtmlElement>().click());
}

fn listed(files: Option<FileList>) -> Vec<File> {
    files.map_or(vec![], |files| (0..files.length()).filter_map(|index| files.get(index)).collect())
}

/// The files of an input's `change` event. The input is emptied, so that the same file can be picked again.
pub fn picked(event: &ev::Event) -> Vec<File> {
    let input: HtmlInputElement = event_target(event);
    let files = listed(input.files());
    input.set_value("");
    files
}

/// Comes first in the page.
pub fn view() -> AnyView {
    let app = App::get();
    let (structure, is_dragging) = (Structure::of(app), RwSignal::new(false));
    window_event_listener(ev::dragover, move |event| {
        if event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0)) {
            is_dragging.set(true);
            event.prevent_default();
        }
    });
    window_event_listener(ev::dragleave, move |event| {
        is_dragging.set(event.related_target().is_some() && is_dragging.get_untracked())
    });
    window_event_listener(ev::drop, move |event| {
        is_dragging.set(false);
        let files = listed(event.data_transfer().and_then(|data| data.files()));
        if !files.is_empty() {
            event.prevent_default();
            app.open_picked(files, structure.takes_readings());
        }
    });
    window_event_listener(ev::paste, move |event| {
        let is_typing = event_target::<Element>(&event).matches("input, textarea").unwrap_or(false);
        let Some(data) = event.clipboard_data().filter(|_| !is_typing) else { return };
        // A spreadsheet offers a picture of the cells as well as their text.
        match data.get_data("text/plain") {
            Ok(cells) if cells.trim().contains(['\n', '\r']) || cells.contains(PREFIX) => app.open_text(&cells),
            _ => app.open_picked(listed(data.files()), structure.takes_readings()),
        }
    });
    let (add, open) = (t("Drop to add these readings", "松开即可添加测值"), t("Drop to open", "松开即可打开"));
    view! {
        <input id=PICKER type="file" multiple hidden on:change=move |event| app.open_picked(picked(&event), false)/>
        <input id=ADDER type="file" multiple hidden on:change=move |event| app.open_picked(picked(&event), true)/>
        <div class="drop-veil" hidden=move || !is_dragging.get()>{move || if structure.takes_readings() { add } else { open }}</div>
        {paste::dialog(app)}
    }
    .into_any()
}
