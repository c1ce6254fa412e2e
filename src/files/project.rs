//! The project file: readings, edits, studies, fitted models and limits.
//!
//! It is gzip over lines of JSON: a head, then the readings, each sensor's fit and the Analyse screen's result. The
//! head gives every later line's length and SHA-256. Each line is a gzip member of its own, so a writer packs a model
//! once and then joins the same bytes into every later save.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Read, Write};

use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::precedent::Precedent;
use crate::prepare::clean::Cleaning;
use crate::record::Record;
use crate::study::limits::check_settings;
use crate::study::monitor::{Fit, Monitor};
use crate::study::{Outcome, Study, StudyError};

/// The newest format that this release reads, and the one that it writes.
pub const VERSION: u32 = 1;
pub const EXTENSION: &str = "plumbline";
pub const MOST_BYTES: u64 = 400_000_000;
pub const MOST_UNPACKED_BYTES: u64 = 1_200_000_000;
const MOST_HEAD_BYTES: u64 = 100_000_000;
/// How the head starts, in every version.
const SIGNATURE: &str = r#"{"format":"plumbline-project","#;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ProjectError {
    NotAProject,
    /// It was written in this later format, by this release.
    Newer {
        version: u32,
        release: String,
    },
    Damaged,
    TooLarge,
}

/// Everything that the user chose: a project without its readings and models.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Work {
    pub name: String,
    /// The Analyse screen's study.
    pub study: Option<Study>,
    /// The edits to every series but that study's target.
    pub edits: Vec<(String, Cleaning)>,
    /// How the files had to be read.
    pub precedents: Vec<Precedent>,
    pub monitor: Monitor,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Project {
    pub work: Work,
    pub record: Record,
    /// One for each of the monitor's sensors.
    pub fits: Vec<Fit>,
    /// The Analyse screen's result.
    pub analysis: Option<Fit>,
}

/// What the head says of a later line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seal {
    bytes: u64,
    sha256: String,
}

/// One line of the file, packed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Part {
    pub seal: Seal,
    pub packed: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct Head {
    format: String,
    version: u32,
    release: String,
    data_hash: String,
    work: Work,
    /// The readings, each sensor's fit, and the Analyse screen's result if there is one.
    lines: Vec<Seal>,
}

/// The fields that the head has in every version.
#[derive(Deserialize)]
struct Stamp {
    version: u32,
    release: String,
}

fn hex(digest: &[u8]) -> String {
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// SHA-256 of every series' name, times and values: the same readings give the same hash, whatever file held them.
pub fn data_hash(record: &Record) -> String {
    let mut hash = Sha256::new();
    for series in &record.series {
        hash.update((series.name.len() as u64).to_le_bytes());
        hash.update(&series.name);
        hash.update((series.len() as u64).to_le_bytes());
        series.times.iter().chain(&series.values).for_each(|number| hash.update((number + 0.0).to_le_bytes()));
    }
    hex(&hash.finalize())
}

fn line_of(content: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(content).expect("a project is plain data");
    line.push(b'\n');
    line
}

impl Seal {
    fn of(line: &[u8]) -> Seal {
        Seal { bytes: line.len() as u64, sha256: hex(&Sha256::digest(line)) }
    }
}

impl Part {
    fn of_line(line: &[u8]) -> Part {
        let mut packer = GzEncoder::new(vec![], Compression::new(3));
        let packed = packer.write_all(line).and_then(|()| packer.finish()).expect("memory can be written to");
        Part { seal: Seal::of(line), packed }
    }

    pub fn of_readings(record: &Record) -> Part {
        Part::of_line(&line_of(record))
    }

    /// JSON has no infinity. A model that holds one is stored as a failed fit, or the whole project would not open.
    pub fn of_fit(fit: &Fit) -> Part {
        let line = line_of(fit);
        match serde_json::from_slice::<Fit>(&line) {
            Ok(_) => Part::of_line(&line),
            Err(_) => Part::of_line(&line_of(&Fit::Err(StudyError::FitFailed))),
        }
    }
}

/// The start of the file whose other lines have these seals and take `packed` bytes in all. It refuses a project
/// that could not be opened again.
pub fn head(work: Work, data_hash: String, lines: Vec<Seal>, packed: u64) -> Result<Vec<u8>, ProjectError> {
    check_lines(&lines)?;
    let (format, release) = ("plumbline-project".into(), crate::RELEASE.into());
    let head = Part::of_line(&line_of(&Head { format, version: VERSION, release, data_hash, work, lines }));
    check_size(packed + head.packed.len() as u64)?;
    if head.seal.bytes > MOST_HEAD_BYTES { Err(ProjectError::TooLarge) } else { Ok(head.packed) }
}

/// Refuses an oversized file before it is loaded.
pub fn check_size(bytes: u64) -> Result<(), ProjectError> {
    if bytes > MOST_BYTES { Err(ProjectError::TooLarge) } else { Ok(()) }
}

fn check_lines(lines: &[Seal]) -> Result<(), ProjectError> {
    let bytes = lines.iter().fold(0, |sum: u64, seal| sum.saturating_add(seal.bytes));
    if bytes > MOST_UNPACKED_BYTES { Err(ProjectError::TooLarge) } else { Ok(()) }
}

impl Project {
    pub fn to_bytes(&self) -> Result<Vec<u8>, ProjectError> {
        let fits = self.fits.iter().chain(&self.analysis).map(Part::of_fit);
        let parts = std::iter::once(Part::of_readings(&self.record)).chain(fits);
        let (seals, packed): (Vec<Seal>, Vec<Vec<u8>>) = parts.map(|part| (part.seal, part.packed)).unzip();
        let packed = packed.concat();
        Ok([head(self.work.clone(), data_hash(&self.record), seals, packed.len() as u64)?, packed].concat())
    }

    pub fn open(bytes: &[u8]) -> Result<Project, ProjectError> {
        check_size(bytes.len() as u64)?;
        let mut text = BufReader::new(MultiGzDecoder::new(bytes));
        let head = read_head(&mut text)?;
        check_lines(&head.lines)?;
        let (readings, rest) = head.lines.split_first().ok_or(ProjectError::Damaged)?;
        let record = read_line(&mut text, readings)?;
        let mut fits = rest.iter().map(|seal| read_line(&mut text, seal)).collect::<Result<Vec<Fit>, _>>()?;
        let analysis = fits.pop_if(|_| rest.len() > head.work.monitor.sensors.len());
        // Reading on to the end is what checks the last member's CRC.
        let ended = text.fill_buf().is_ok_and(<[u8]>::is_empty);
        let project = Project { work: head.work, record, fits, analysis };
        let sound = ended && project.is_whole() && data_hash(&project.record) == head.data_hash;
        if sound { Ok(project) } else { Err(ProjectError::Damaged) }
    }

    /// Whether the parts belong together, so that nothing done with them later can fail.
    fn is_whole(&self) -> bool {
        let sensors = &self.work.monitor.sensors;
        let names: BTreeSet<&str> = sensors.iter().map(|sensor| sensor.name()).collect();
        let usable = |outcome: &Outcome| {
            outcome.clock == self.record.clock && check_settings(&outcome.study).is_ok() && outcome.is_whole()
        };
        self.record.is_whole()
            && self.work.monitor.plan.is_whole()
            && names.len() == self.fits.len()
            && sensors.len() == self.fits.len()
            && sensors.iter().zip(&self.fits).all(|(sensor, fit)| fit.iter().all(|fit| fit.study == sensor.study))
            && self.fits.iter().chain(&self.analysis).flatten().all(usable)
    }
}

fn read_head(text: &mut impl BufRead) -> Result<Head, ProjectError> {
    let mut line = vec![0; SIGNATURE.len()];
    if text.read_exact(&mut line).is_err() || line != SIGNATURE.as_bytes() {
        return Err(ProjectError::NotAProject);
    }
    text.take(MOST_HEAD_BYTES).read_until(b'\n', &mut line).map_err(|_| ProjectError::Damaged)?;
    match serde_json::from_slice(&line) {
        Ok(Stamp { version, release }) if version > VERSION => Err(ProjectError::Newer { version, release }),
        _ => serde_json::from_slice(&line).map_err(|_| ProjectError::Damaged),
    }
}

fn read_line<T: DeserializeOwned>(text: &mut impl Read, seal: &Seal) -> Result<T, ProjectError> {
    let mut line = vec![];
    let sound = text.take(seal.bytes).read_to_end(&mut line).is_ok() && Seal::of(&line) == *seal;
    sound.then(|| serde_json::from_slice(&line).ok()).flatten().ok_or(ProjectError::Damaged)
}
