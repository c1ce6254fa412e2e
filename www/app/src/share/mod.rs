//! Share links: making one, and opening one. The files worker does the encoding.

mod dialog;
mod open;

pub use dialog::button;
pub use open::notice;
