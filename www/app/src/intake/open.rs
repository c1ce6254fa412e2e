//! From files, pasted cells or a sample to a project on the page.

use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline::files::ReadError;
use plumbline::files::link::PREFIX;
use plumbline::record::Record;
use plumbline::study::limits::LEAST_READINGS;
use plumbline::study::samples::Sample;
use plumbline::study::{Study, StudyError};
use plumbline::tr;
use plumbline::words::list;
use web_sys::File;

use crate::browser::blob;
use crate::state::{App, OpenFile, Refused, Structure, choices};
use crate::storage::{self, Storage};
use crate::text::Words;

impl App {
    /// Opens what the user picked or dropped, beside the files that are open or in their place.
    pub fn open_picked(self, mut picked: Vec<File>, beside_others: bool) {
        if picked.is_empty() {
            return;
        }
        if let Some(place) = picked.iter().position(storage::is_project) {
            Storage::of(self).open_file(picked.remove(place));
            return self.notice.set((!picked.is_empty()).then(|| left_out(&picked)));
        }
        // Reading the open files again would lose what a project has beyond them.
        if beside_others && untrack(|| self.files.read().is_empty() || Structure::of(self).has_models()) {
            return Structure::of(self).add(OpenFile::copies(picked));
        }
        let ticket = self.begin_reading();
        spawn_local(async move {
            match OpenFile::copies(picked).await {
                _ if !ticket.is_valid() => {}
                Ok(files) if beside_others => self.reopen([self.files.get_untracked(), files].concat()),
                Ok(files) => self.read(files, false),
                Err(words) => self.refuse(words.into()),
            }
        });
    }

    pub(super) fn open_text(self, cells: &str) {
        // A link that was made from someone else's copy of the single file has no address that would open here.
        if let Some(start) = cells.find(PREFIX).filter(|_| !cells.trim().contains('\n')) {
            return drop(window().location().set_hash(cells[start..].trim()));
        }
        let name = tr!(self.language.get_untracked(), "Pasted readings", "粘贴的数据");
        let (files, structure) = (vec![OpenFile::new(name, blob(&cells.into(), "text/plain"))], Structure::of(self));
        if structure.takes_readings() { structure.add(std::future::ready(Ok(files))) } else { self.read(files, false) }
    }

    /// Reads files again, with other options or one more among them, and keeps what still applies of the study.
    pub fn reopen(self, files: Vec<OpenFile>) {
        // Files that were refused may have been meant to replace the open ones, whose study is not theirs.
        let is_open = |file: &OpenFile| self.files.read_untracked().iter().any(|open| open.content == file.content);
        let are_open = files.iter().any(is_open);
        self.read(files, are_open);
    }

    pub fn open_sample(self, sample: Sample) {
        let study = sample.study_in(self.language.get_untracked());
        let record = sample.record_for(&study);
        let study = choices::with_first_horizon(&record, study);
        self.adopt(vec![], Some(sample), record, study);
    }

    /// Starts a new project with these readings and this study. The old one stays in the browser's storage.
    pub fn adopt(self, files: Vec<OpenFile>, sample: Option<Sample>, record: Record, study: Study) {
        let name = self.project_name(&files, sample);
        Storage::of(self).begin(name, files.is_empty(), || {
            self.edits.write().clear();
            self.replace(files, sample, record, study);
        });
    }

    fn project_name(self, files: &[OpenFile], sample: Option<Sample>) -> String {
        let language = self.language.get_untracked();
        match (sample, files.first()) {
            (Some(sample), _) => sample.words(language),
            (_, Some(file)) => file.name.rsplit_once('.').map_or(file.name.as_str(), |(stem, _)| stem).into(),
            _ => tr!(language, "Shared readings", "分享的数据"),
        }
    }

    fn refuse(self, refused: Refused) {
        self.refused.set(Some(refused));
        self.is_reading.set(false);
    }

    fn read(self, files: Vec<OpenFile>, are_open: bool) {
        let (ticket, awaited) = (self.begin_reading(), self.awaited.get_untracked());
        spawn_local(async move {
            // A waiting link's corrections are meant for its own file and no other.
            let mut read = Err(None);
            if let Some((awaited, files)) = awaited.as_ref().and_then(|it| Some((it, it.as_sent(&files)?))) {
                read = OpenFile::read(self.reader, files).await.ok().filter(|read| awaited.fits(&read.1)).ok_or(None);
            }
            if read.is_err() && ticket.is_valid() {
                read = OpenFile::read(self.reader, files).await;
            }
            match read {
                _ if !ticket.is_valid() => {}
                Ok((files, record)) => self.take_up(files, record, are_open),
                Err(refused) => refused.into_iter().for_each(|refused| self.refuse(refused)),
            }
        });
    }

    fn take_up(self, files: Vec<OpenFile>, record: Record, are_open: bool) {
        let awaited = self.awaited.get_untracked().filter(|awaited| awaited.fits(&record));
        let kept = || choices::carried_over(&self.record.get_untracked(), &record, self.study.get_untracked());
        let study = awaited.as_ref().map(|awaited| awaited.study.clone()).or_else(|| are_open.then(kept)?);
        let study = study.unwrap_or_else(|| choices::first_study(&record));
        if let Some(words) = too_little(&record, &study) {
            return self.refuse(Refused { files, words, unread: None });
        }
        // Frozen models belong to the readings as they were read then, so they stay behind in their own project.
        match (are_open, untrack(|| Structure::of(self).has_models())) {
            (false, _) => self.adopt(files, None, record, study),
            (true, false) => self.replace(files, None, record, study),
            (true, true) => {
                let name = self.project_name(&files, None);
                Storage::of(self).begin(name, false, || self.replace(files, None, record, study));
            }
        }
        awaited.into_iter().for_each(|awaited| awaited.settle(self));
    }
}

fn too_little(record: &Record, study: &Study) -> Option<Words> {
    let Some(count) = record.find(&study.target).map(|series| series.len()) else {
        return Some(ReadError::NoReadings.into());
    };
    let refusal = || StudyError::TooFewReadings { series: study.target.clone(), count, needed: LEAST_READINGS }.into();
    record.series.iter().all(|series| series.len() < LEAST_READINGS).then(refusal)
}

fn left_out(files: &[File]) -> Words {
    let names: Vec<String> = files.iter().map(File::name).collect();
    Words::new(move |language| {
        let names = list(&names, language);
        tr!(
            language,
            "Only the project was opened, and not {names}. Use Add readings for new readings.",
            "只打开了工程，未读取 {names}。如需加入新测值，请点击“添加测值”。"
        )
    })
}
