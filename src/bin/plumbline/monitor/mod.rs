//! The verbs that monitor a whole structure: `fit`, `check` and `rehearse`.

mod check;
mod fit;
mod rehearse;
mod setup;

pub use check::Check;
pub use fit::Fit;
pub use rehearse::Rehearse;

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use plumbline::files::project::{MOST_BYTES, Project, check_size};
use plumbline::words::Language;

fn about(path: &Path, what: impl std::fmt::Display) -> String {
    format!("{}: {what}", path.display())
}

fn open(path: &Path, language: Language) -> Result<Project, String> {
    let file = File::open(path).map_err(|error| about(path, error))?;
    let size = file.metadata().map_err(|error| about(path, error))?.len();
    check_size(size).map_err(|error| about(path, error.words(language)))?;
    let mut bytes = vec![];
    file.take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(|error| about(path, error))?;
    Project::open(&bytes).map_err(|error| about(path, error.words(language)))
}

/// Holds off other checks that would save this project, until the file is dropped. Saving replaces the project's own
/// file, so the lock is on one beside it.
fn wait_for_turn(path: &Path) -> Result<File, String> {
    let mut name = path.as_os_str().to_owned();
    name.push(".lock");
    let lock = || path.metadata().and_then(|_| File::create(name)).and_then(|file| file.lock().map(|()| file));
    lock().map_err(|error| about(path, error))
}

/// Writes beside the file and then renames, so that a full disk or a crash leaves the old project whole.
fn save(project: &Project, path: &Path, language: Language) -> Result<(), String> {
    let bytes = project.to_bytes().map_err(|error| about(path, error.words(language)))?;
    let write = || {
        let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
        file.write_all(&bytes)?;
        file.commit()
    };
    write().map_err(|error| about(path, error))
}
