//! The page's work at one moment, and the project file that it makes.

use std::any::Any;
use std::sync::Arc;

use js_sys::{Array, Uint8Array};
use leptos::prelude::*;
use plumbline::files::project::{Part, Seal, Work};
use plumbline::record::Record;
use plumbline::study::monitor::Fit;
use plumbline_worker::project::{PackHead, PackLine};
use web_sys::Blob;

use crate::browser::blob;
use crate::state::{Analysed, App, Structure};
use crate::text::Words;
use crate::workers::{Failure, FilesPool};

#[derive(Clone)]
pub struct Snapshot {
    pub work: Work,
    pub record: Arc<Record>,
    fits: Vec<Arc<Fit>>,
    analysed: Option<Arc<Analysed>>,
}

/// A packed line of the file, with the readings or model that it was packed from.
#[derive(Clone)]
struct Line {
    source: Arc<dyn Any + Send + Sync>,
    seal: Seal,
    data_hash: String,
    packed: Blob,
}

/// Packs projects in a worker of its own. It keeps the last one's lines, so a changed limit costs only a new head.
#[derive(Clone, Copy)]
pub struct Packer {
    pool: FilesPool,
    lines: StoredValue<Vec<Line>>,
}

impl Snapshot {
    /// Tracks everything that a project holds.
    pub fn take(app: App, name: String) -> Snapshot {
        let structure = Structure::of(app);
        Snapshot {
            work: Work {
                name,
                study: Some(app.study.get()),
                edits: app.edits.get(),
                precedents: app.precedents.get(),
                monitor: structure.monitor(),
            },
            record: app.record.get(),
            fits: structure.entries.with(|entries| entries.iter().map(|entry| entry.fit.clone()).collect()),
            analysed: app.analysis.result.get().filter(|_| app.is_current()),
        }
    }

    /// Whether `saved` holds all that the user did. A result follows from the study, so it is no loss.
    pub fn is_in(&self, saved: &Snapshot) -> bool {
        self.work == saved.work
            && Arc::ptr_eq(&self.record, &saved.record)
            && self.fits.iter().map(Arc::as_ptr).eq(saved.fits.iter().map(Arc::as_ptr))
    }

    pub fn adds_to(&self, saved: &Snapshot) -> bool {
        !self.is_in(saved) || self.analysed.is_some() && saved.analysed.is_none()
    }
}

impl Packer {
    pub fn new() -> Packer {
        Packer { pool: FilesPool::of(1), lines: StoredValue::default() }
    }

    pub async fn pack(self, snapshot: &Snapshot) -> Result<Blob, Words> {
        let lines = self.lines_of(snapshot).await?;
        let head = PackHead {
            work: snapshot.work.clone(),
            data_hash: lines[0].data_hash.clone(),
            lines: lines.iter().map(|line| line.seal.clone()).collect(),
            packed_bytes: lines.iter().map(|line| line.packed.size() as u64).sum(),
        };
        let head = self.pool.ask(head).await??;
        self.pool.rest();
        let head = blob(&Uint8Array::from(&head[..]), "");
        let pieces: Array = std::iter::once(&head).chain(lines.iter().map(|line| &line.packed)).collect();
        self.lines.set_value(lines);
        Ok(Blob::new_with_blob_sequence(&pieces).expect("a blob can hold anything"))
    }

    async fn lines_of(self, Snapshot { record, fits, analysed, .. }: &Snapshot) -> Result<Vec<Line>, Failure> {
        let mut lines = vec![self.line(record.clone(), &|| PackLine::Readings(Record::clone(record))).await?];
        for fit in fits {
            lines.push(self.line(fit.clone(), &|| PackLine::Fit(Box::new(Fit::clone(fit)))).await?);
        }
        if let Some(analysed) = analysed {
            lines.push(self.line(analysed.clone(), &|| PackLine::Fit(Box::new(Ok(analysed.outcome.clone())))).await?);
        }
        Ok(lines)
    }

    async fn line(self, source: Arc<dyn Any + Send + Sync>, job: &dyn Fn() -> PackLine) -> Result<Line, Failure> {
        let known =
            self.lines.with_value(|lines| lines.iter().find(|line| Arc::ptr_eq(&line.source, &source)).cloned());
        if let Some(line) = known {
            return Ok(line);
        }
        let (Part { seal, packed }, data_hash) = self.pool.ask(job()).await?;
        Ok(Line { source, seal, data_hash, packed: blob(&Uint8Array::from(&packed[..]), "") })
    }
}
