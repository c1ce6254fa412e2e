//! The share link: a page's state in the fragment of its address, which a browser never sends to the host.
//!
//! A link is `#link=1.` and then JSON, compressed with zlib, in URL-safe base 64. zlib's checksum shows up damage.
//! A released link must open in every later release, so a field that is added needs a default and none is renamed.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};

use super::ReadOptions;
use crate::record::{Clock, Record, Series};
use crate::search::Algorithm;
use crate::study::benchmark::Benchmark;
use crate::study::compare::Setup;
use crate::study::lessons::Lessons;
use crate::study::limits::{Setting, check_settings};
use crate::study::samples::Sample;
use crate::study::{Study, StudyError};

/// What every link's fragment starts with.
pub const PREFIX: &str = "#link=";
const VERSION: u32 = 1;
/// The longest fragment that is made or opened.
pub const MOST_CHARACTERS: usize = 60_000;
/// Mail and chat programs may cut an address that is longer than this.
pub const TRAVELS_WELL: usize = 2_000;
const MOST_UNPACKED_BYTES: usize = 1_000_000;
/// Each edit costs a pass over the readings.
const MOST_EDITS: usize = 5_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Screen {
    #[default]
    Analyse,
    Compare,
    Monitor,
    Learn,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Link {
    pub screen: Screen,
    pub work: Option<(Readings, Study)>,
    pub compare: Setup,
    /// There if Compare shows the optimisers.
    pub benchmark: Option<Benchmark>,
    pub lessons: Lessons,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Readings {
    Sample(Sample),
    /// The readings stay out of the link. It names the files, and says how they were read.
    Named {
        files: Vec<(String, ReadOptions)>,
        fingerprint: u32,
    },
    Carried(Carried),
}

/// A record whose times are written as the steps between them, where that loses nothing, since steps compress well.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Carried {
    clock: Clock,
    /// Each series, and whether its times are steps.
    series: Vec<(Series, bool)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LinkError {
    /// There is more to share than a link can hold.
    TooMuch,
    /// The link is longer than any that is made, or unpacks to more.
    Oversized,
    Newer,
    Damaged,
    BadReadings,
    BadSettings(Option<StudyError>),
}

impl Readings {
    /// Names the files that a record came from, with a fingerprint of the readings that the study uses.
    pub fn named(files: Vec<(String, ReadOptions)>, record: &Record, study: &Study) -> Readings {
        Readings::Named { files, fingerprint: fingerprint(record, study) }
    }

    /// Carries the series that the study uses, and no other.
    pub fn carried(record: &Record, study: &Study) -> Readings {
        let pack = |series: Series| {
            let before = std::iter::once(&0.0).chain(&series.times);
            let steps: Vec<f64> = series.times.iter().zip(before).map(|(time, before)| time - before).collect();
            if running_sums(&steps) == series.times {
                (Series { times: steps, ..series }, true)
            } else {
                (series, false)
            }
        };
        let series = record.select(study.series_names()).series.into_iter().map(pack).collect();
        Readings::Carried(Carried { clock: record.clock, series })
    }
}

impl Carried {
    pub fn record(&self) -> Record {
        let unpack = |(series, stepped): &(Series, bool)| match stepped {
            true => Series { times: running_sums(&series.times), ..series.clone() },
            false => series.clone(),
        };
        Record { clock: self.clock, series: self.series.iter().map(unpack).collect() }
    }
}

fn running_sums(steps: &[f64]) -> Vec<f64> {
    let add = |sum: &mut f64, step: &f64| {
        *sum += step;
        Some(*sum)
    };
    steps.iter().scan(0.0, add).collect()
}

/// Tells whether two people have the same readings for a study (FNV-1a). Links hold it, so it must never change.
pub fn fingerprint(record: &Record, study: &Study) -> u32 {
    let used = study.series_names().filter_map(|name| record.find(name));
    let numbers = used.flat_map(|series| series.times.iter().chain(&series.values).chain(&series.pending));
    let bytes = numbers.flat_map(|number| number.to_le_bytes());
    bytes.fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

impl Link {
    /// The fragment, with its `#`. What [`Link::decode`] would refuse is refused here.
    pub fn encode(&self) -> Result<String, LinkError> {
        self.check()?;
        let json = serde_json::to_vec(self).map_err(|_| LinkError::BadSettings(None))?;
        if json.len() > MOST_UNPACKED_BYTES {
            return Err(LinkError::TooMuch);
        }
        let mut packer = ZlibEncoder::new(vec![], Compression::best());
        let packed = packer.write_all(&json).and_then(|()| packer.finish()).expect("memory can be written to");
        let fragment = format!("{PREFIX}{VERSION}.{}", URL_SAFE_NO_PAD.encode(packed));
        if fragment.len() > MOST_CHARACTERS { Err(LinkError::TooMuch) } else { Ok(fragment) }
    }

    pub fn decode(fragment: &str) -> Result<Link, LinkError> {
        if fragment.len() > MOST_CHARACTERS {
            return Err(LinkError::Oversized);
        }
        let (version, body) =
            fragment.strip_prefix(PREFIX).and_then(|rest| rest.split_once('.')).ok_or(LinkError::Damaged)?;
        match version.parse() {
            Ok(VERSION) => {}
            Ok(later) if later > VERSION => return Err(LinkError::Newer),
            _ => return Err(LinkError::Damaged),
        }
        let packed = URL_SAFE_NO_PAD.decode(body).map_err(|_| LinkError::Damaged)?;
        let mut json = vec![];
        let mut unpacker = ZlibDecoder::new(&packed[..]).take(MOST_UNPACKED_BYTES as u64 + 1);
        if unpacker.read_to_end(&mut json).map_err(|_| LinkError::Damaged)? > MOST_UNPACKED_BYTES {
            return Err(LinkError::Oversized);
        }
        let link: Link = serde_json::from_slice(&json).map_err(|_| LinkError::Damaged)?;
        link.check().map(|()| link)
    }

    fn check(&self) -> Result<(), LinkError> {
        let optimisers = self.benchmark.as_ref().map_or(0, |benchmark| benchmark.algorithms.len());
        if !self.lessons.is_in_range() || optimisers > Algorithm::ALL.len() {
            return Err(LinkError::BadSettings(None));
        }
        let refusal = |error| LinkError::BadSettings(Some(error));
        Setting::Seeds
            .check(self.compare.seeds)
            .and(Setting::Evaluations.check(self.compare.budget()))
            .map_err(refusal)?;
        self.benchmark.as_ref().map(Benchmark::cells).transpose().map_err(refusal)?;
        let Some((readings, study)) = &self.work else { return Ok(()) };
        check_settings(study).map_err(refusal)?;
        let edits = &study.cleaning;
        if edits.set_aside.len() + edits.restored.len() + edits.resets.len() > MOST_EDITS {
            return Err(LinkError::BadSettings(None));
        }
        match readings {
            Readings::Carried(carried) if !carried.record().is_whole() => Err(LinkError::BadReadings),
            _ => Ok(()),
        }
    }
}
