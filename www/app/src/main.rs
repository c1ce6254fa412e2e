//! Plumbline's page. It draws and keeps state; whatever takes time runs in a worker.

mod analyse;
mod browser;
mod cleaning;
mod compare;
mod intake;
mod learn;
mod monitor;
mod offline;
mod reading;
mod report;
mod share;
mod shell;
mod state;
mod storage;
mod text;
mod widgets;
mod workbook;
mod workers;

fn main() {
    console_error_panic_hook::set_once();
    leptos::prelude::document().get_element_by_id("starting").inspect(|note| note.remove());
    leptos::mount::mount_to_body(shell::view);
}
