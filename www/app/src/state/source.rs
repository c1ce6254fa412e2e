//! The files that the readings come from, and putting new readings on the page.

use std::sync::Arc;

use leptos::prelude::*;
use plumbline::files::read::Limit;
use plumbline::files::{HowRead, ReadOptions, precedent};
use plumbline::record::Record;
use plumbline::study::Study;
use plumbline::study::samples::Sample;
use plumbline::tr;
use plumbline_worker::files::{ReadFiles, Unread};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File};

use super::latest::Ticket;
use super::{App, choices};
use crate::browser::{blob, error_text};
use crate::text::Words;
use crate::workers::{Failure, FilesPool};

#[derive(Clone)]
pub struct OpenFile {
    pub name: String,
    /// The page's own copy, so it can be read again after the file on disk has changed.
    pub content: Blob,
    pub options: ReadOptions,
    /// Empty until the file has been read.
    pub how: HowRead,
}

/// Files that gave nothing to work on, kept so that they can be read again with other options.
#[derive(Clone)]
pub struct Refused {
    pub files: Vec<OpenFile>,
    pub words: Words,
    /// The reader's own account, which may be a question.
    pub unread: Option<Unread>,
}

impl From<Words> for Refused {
    fn from(words: Words) -> Refused {
        Refused { files: vec![], words, unread: None }
    }
}

impl OpenFile {
    pub fn new(name: String, content: Blob) -> OpenFile {
        OpenFile { name, content, options: ReadOptions::default(), how: HowRead::default() }
    }

    /// Copies files that the user picked or dropped.
    pub async fn copies(picked: Vec<File>) -> Result<Vec<OpenFile>, Words> {
        let mut files = vec![];
        for file in picked {
            let name = file.name();
            Limit::Bytes.check(file.size() as u64).map_err(|error| Words::from(error).about(name.clone()))?;
            let bytes = JsFuture::from(file.array_buffer()).await.map_err(|error| {
                let (name, cause) = (name.clone(), error_text(&error));
                Words::new(move |language| {
                    tr!(
                        language,
                        "{name} could not be opened ({cause}). Choose a file, not a folder, and one that is still there.",
                        "无法打开 {name}（{cause}）。请选择仍然存在的文件，而不是文件夹。"
                    )
                })
            })?;
            files.push(OpenFile::new(name, blob(&bytes, "")));
        }
        Ok(files)
    }

    /// Reads files in a worker and joins them by time, filling in how each was read. `Err(None)` if cancelled.
    pub async fn read(reader: FilesPool, mut files: Vec<OpenFile>) -> Result<(Vec<OpenFile>, Record), Option<Refused>> {
        let job = ReadFiles(files.iter().map(|file| (file.name.clone(), file.options.clone())).collect());
        let reply = reader.ask_with_files(job, files.iter().map(|file| file.content.clone()).collect()).await;
        reader.rest();
        let (words, unread) = match reply {
            Ok(Ok((record, hows))) => {
                files.iter_mut().zip(hows).for_each(|(file, how)| file.how = how);
                return Ok((files, record));
            }
            Ok(Err(unread)) => {
                files.iter_mut().zip(&unread.hows).for_each(|(file, how)| file.how = how.clone());
                let words = Words::from(unread.error.clone());
                (unread.file.into_iter().fold(words, |words, at| words.about(files[at].name.clone())), Some(unread))
            }
            Err(Failure::Cancelled) => return Err(None),
            Err(failure) => (failure.into(), None),
        };
        Err(Some(Refused { files, words, unread }))
    }
}

impl App {
    /// Replaces the readings and the study, and runs it. Series whose readings are still the same keep their edits.
    pub fn replace(self, files: Vec<OpenFile>, sample: Option<Sample>, record: Record, study: Study) {
        self.cancel_reading();
        let old = self.record.get_untracked();
        self.edits.write().retain(|(name, _)| *name != study.target && choices::is_same_series(&old, &record, name));
        self.precedents.write().clear();
        self.remember_corrections(&files);
        self.files.set(files);
        self.sample.set(sample);
        self.record.set(Arc::new(record));
        self.study.set(study);
        self.run();
    }

    pub(super) fn remember_corrections(self, files: &[OpenFile]) {
        precedent::remember(&mut self.precedents.write(), files.iter().map(|file| (&file.options, &file.how)));
    }

    pub fn cancel_reading(self) {
        self.reads.renew();
        self.reader.cancel();
        self.is_reading.set(false);
    }

    /// Starts to open something, in place of whatever is being opened.
    pub fn begin_reading(self) -> Ticket {
        self.cancel_reading();
        self.is_reading.set(true);
        self.refused.set(None);
        self.reads.ticket()
    }
}
