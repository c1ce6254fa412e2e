//! Loading readings from files.

use std::path::PathBuf;

use clap::Args;
use plumbline::files::{self, ReadOptions};
use plumbline::record::Record;
use plumbline::words::Language;

#[derive(Args)]
pub struct Reading {
    file: PathBuf,
}

pub struct Loaded {
    pub record: Record,
}

impl Reading {
    pub fn load(&self, language: Language) -> Result<Loaded, String> {
        let bytes = std::fs::read(&self.file).map_err(|error| error.to_string())?;
        let table = files::read(&self.file.to_string_lossy(), &bytes, &ReadOptions::default());
        Ok(Loaded { record: table.map_err(|error| error.words(language))?.record })
    }
}
