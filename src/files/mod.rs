//! Files in and out: readings as people save them, and tables for their spreadsheets.

mod export;
mod join;
pub mod link;
pub mod precedent;
pub mod project;
pub mod read;
mod suggest;

pub use export::{Cell, CsvFor, Sheet, to_xlsx};
pub use join::join;
pub use read::{HowRead, ReadError, ReadOptions, Table, read};
pub use suggest::{first_target, likely_drivers};
