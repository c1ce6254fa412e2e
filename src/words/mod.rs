//! English and Chinese wording for the engine's data, shared by the page, the report and the command line.

mod check;
pub mod comparison;
mod expect;
mod finding;
mod forecast;
mod how_read;
mod link;
pub mod monitor;
mod names;
mod number;
mod outcome;
mod project;
mod read_error;
mod samples;
mod study_error;
pub mod tables;

pub use how_read::{Notice, delimiter_words};
pub use number::{duration, first_few, list, moment, number, number_within, rate, reading, with_unit};
pub use outcome::summary;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    English,
    Chinese,
}

/// `format!` as one function, since its inlined fast path would stand in the page two thousand times.
#[doc(hidden)]
#[inline(never)]
pub fn written(text: std::fmt::Arguments) -> String {
    std::fmt::format(text)
}

/// Formats a text in the given language: `tr!(language, "{count} readings", "{count} 个读数")`.
///
/// Both texts are required, so a missing translation fails the build.
#[macro_export]
macro_rules! tr {
    ($language:expr, $english:literal, $chinese:literal $(,)?) => {
        match $language {
            $crate::words::Language::English => $crate::words::written(format_args!($english)),
            $crate::words::Language::Chinese => $crate::words::written(format_args!($chinese)),
        }
    };
}
