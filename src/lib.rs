//! The Plumbline engine: monitoring readings in, a scored forecast out.
//!
//! It holds no browser type, clock or entropy, so the page and the command line give the same numbers.
//! Imports point one way: `record`, `model`, `search` ← `prepare`, `evaluate` ← `study` ← `files` ← `words`.

pub mod evaluate;
pub mod files;
pub mod model;
pub mod order;
pub mod prepare;
pub mod random;
pub mod record;
pub mod search;
pub mod stats;
pub mod study;
pub mod words;

/// The release that reports and project files name.
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");
