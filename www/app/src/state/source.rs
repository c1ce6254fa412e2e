//! Where the readings come from: files, pasted cells or a sample.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline::files::read::Limit;
use plumbline::files::{HowRead, ReadError, ReadOptions};
use plumbline::record::Record;
use plumbline::samples::Sample;
use plumbline::study::limits::LEAST_READINGS;
use plumbline::study::{Study, StudyError};
use plumbline::tr;
use plumbline_worker::files::{ReadFiles, Unread};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File};

use super::{App, choices};
use crate::browser::{blob, error_text};
use crate::monitor::Structure;
use crate::share;
use crate::storage::{self, Storage};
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

impl OpenFile {
    pub fn new(name: String, content: Blob) -> OpenFile {
        OpenFile { name, content, options: ReadOptions::default(), how: HowRead::default() }
    }

    /// Copies files that the user picked or dropped.
    pub async fn copies(picked: Vec<File>) -> Result<Vec<OpenFile>, Words> {
        let mut files = vec![];
        for file in picked {
            let name = file.name();
            Limit::Bytes.check(file.size() as u64).map_err(|error| error_words(Some(name.clone()), error))?;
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
                (error_words(unread.file.map(|index| files[index].name.clone()), unread.error.clone()), Some(unread))
            }
            Err(Failure::Cancelled) => return Err(None),
            Err(failure) => (Words::new(move |language| failure.words(language)), None),
        };
        Err(Some(Refused { files, words, unread }))
    }
}

fn error_words(file: Option<String>, error: ReadError) -> Words {
    Words::new(move |language| match (&file, error.words(language)) {
        (Some(file), words) => tr!(language, "{file}: {words}", "{file}：{words}"),
        (None, words) => words,
    })
}

impl App {
    /// Opens what the user picked or dropped, beside the files that are open or in their place.
    pub fn open_picked(self, picked: Vec<File>, beside_others: bool) {
        if picked.is_empty() {
            return;
        }
        if let Some(project) = picked.iter().find(|file| storage::is_project(file)) {
            return Storage::of(self).open_file(project.clone());
        }
        // Reading the open files again would lose what a project has beyond them.
        if beside_others && untrack(|| self.files.read().is_empty() || !Structure::of(self).is_empty()) {
            return Structure::of(self).add(OpenFile::copies(picked));
        }
        let this_read = self.begin_reading();
        spawn_local(async move {
            let copies = OpenFile::copies(picked).await;
            match copies {
                _ if !self.is_latest_read(this_read) => {}
                Ok(files) if beside_others => self.reopen([self.files.get_untracked(), files].concat()),
                Ok(files) => self.open(files),
                Err(words) => self.refuse(Refused { files: vec![], words, unread: None }),
            }
        });
    }

    /// Reads files and starts a new study of them.
    pub fn open(self, files: Vec<OpenFile>) {
        self.read(files, false);
    }

    /// Reads files again, with other options or one more among them, and keeps what still applies of the study.
    pub fn reopen(self, files: Vec<OpenFile>) {
        // Files that were refused may have been meant to replace the open ones, whose study is not theirs.
        let keep_study = self.has_open(&files);
        self.read(files, keep_study);
    }

    pub fn open_sample(self, sample: Sample) {
        let record = sample.record();
        let study = choices::with_first_horizon(&record, sample.study());
        self.adopt(vec![], Some(sample), record, study);
    }

    /// Starts a new project with these readings and this study. The old one stays in the browser's storage.
    pub fn adopt(self, files: Vec<OpenFile>, sample: Option<Sample>, record: Record, study: Study) {
        let language = self.language.get_untracked();
        let name = match (sample, files.first()) {
            (Some(sample), _) => sample.words(language),
            (_, Some(file)) => file.name.rsplit_once('.').map_or(file.name.as_str(), |(stem, _)| stem).into(),
            _ => tr!(language, "Shared readings", "分享的数据"),
        };
        Storage::of(self).begin(name, files.is_empty(), || self.replace(files, sample, record, study));
    }

    /// Replaces the readings and the study, and runs it.
    pub fn replace(self, files: Vec<OpenFile>, sample: Option<Sample>, record: Record, study: Study) {
        self.cancel_reading();
        self.files.set(files);
        self.sample.set(sample);
        self.record.set(Arc::new(record));
        self.study.set(study);
        self.run();
    }

    pub fn cancel_reading(self) {
        self.latest_read.update_value(|latest| *latest += 1);
        self.reader.cancel();
        self.is_reading.set(false);
    }

    pub fn is_latest_read(self, read: u32) -> bool {
        self.latest_read.get_value() == read
    }

    pub fn begin_reading(self) -> u32 {
        self.cancel_reading();
        self.is_reading.set(true);
        self.refused.set(None);
        self.latest_read.get_value()
    }

    /// Whether these are the open files read again. Frozen models belong to the readings as they were read then.
    fn is_same_project(self, files: &[OpenFile]) -> bool {
        self.has_open(files) && Structure::of(self).is_empty()
    }

    fn has_open(self, files: &[OpenFile]) -> bool {
        files.iter().any(|file| self.files.read_untracked().iter().any(|open| open.content == file.content))
    }

    fn refuse(self, refused: Refused) {
        self.refused.set(Some(refused));
        self.is_reading.set(false);
    }

    fn read(self, mut files: Vec<OpenFile>, keep_study: bool) {
        share::prepare(self, &mut files);
        let this_read = self.begin_reading();
        spawn_local(async move {
            let (files, record) = match OpenFile::read(self.reader, files).await {
                _ if !self.is_latest_read(this_read) => return,
                Ok(read) => read,
                Err(refused) => return refused.into_iter().for_each(|refused| self.refuse(refused)),
            };
            let kept = keep_study
                .then(|| choices::carried_over(&self.record.get_untracked(), &record, self.study.get_untracked()))
                .flatten();
            let study = share::awaited_study(self, &record).or(kept).unwrap_or_else(|| choices::first_study(&record));
            let words = match record.find(&study.target).map(|series| series.len()) {
                None => error_words(None, ReadError::NoReadings),
                Some(count) if record.series.iter().all(|series| series.len() < LEAST_READINGS) => {
                    let error = StudyError::TooFewReadings { series: study.target, count, needed: LEAST_READINGS };
                    Words::new(move |language| error.words(language))
                }
                Some(_) if untrack(|| self.is_same_project(&files)) => return self.replace(files, None, record, study),
                Some(_) => return self.adopt(files, None, record, study),
            };
            self.refuse(Refused { files, words, unread: None });
        });
    }
}
