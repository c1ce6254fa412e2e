//! Share links: making one, and opening one. The files worker does the encoding.

mod dialog;
mod open;

pub use dialog::button;
pub use open::{awaited_study, notice, prepare};

use plumbline::files::link;

use crate::shell::Screen;

const SCREENS: &[(Screen, link::Screen)] = &[
    // One to a line.
    (Screen::Analyse, link::Screen::Analyse),
    (Screen::Compare, link::Screen::Compare),
    (Screen::Monitor, link::Screen::Monitor),
    (Screen::Learn, link::Screen::Learn),
];
