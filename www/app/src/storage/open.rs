//! Opening a project, from a file or from the browser's storage.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline::files::project::{EXTENSION, Project, check_size};
use plumbline_worker::project::OpenProject;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BroadcastChannel, File, MessageEvent};

use super::{Shelved, Storage, Trouble, shelf};
use crate::state::{Analysed, Phase, Screen, Structure, choices};
use crate::text::Words;

pub fn is_project(file: &File) -> bool {
    file.name().to_lowercase().ends_with(&format!(".{EXTENSION}"))
}

/// So that a reload brings back this tab's project, whatever other tabs have saved since.
pub(super) fn remember_for_reload(key: &str) {
    if let Ok(Some(session)) = window().session_storage() {
        let _ = session.set_item(&shelf::name(), key);
    }
}

fn remembered() -> Option<String> {
    window().session_storage().ok()??.get_item(&shelf::name()).ok()?
}

impl Storage {
    pub fn open_file(self, file: File) {
        spawn_local(async move {
            let Err(words) = self.open(file.clone().into(), None).await else { return };
            self.app.refused.set(Some(words.about(file.name()).into()));
        });
    }

    /// One that cannot be opened stays in storage exactly as it is.
    pub(super) async fn open_shelved(self, project: Shelved) {
        if let Err(words) = self.open(project.file.clone(), Some(&project)).await {
            self.trouble.set(Some(Trouble::Unopened(project, words)));
        }
    }

    pub(super) fn restore(self, restores: bool) {
        self.answer_other_tabs();
        spawn_local(async move {
            self.read_shelf().await;
            let (all, key) = (self.shelf.get_untracked(), remembered());
            // A tab whose own project has gone must not come back with another tab's.
            let last = all.iter().find(|project| key.as_ref().is_none_or(|key| *key == project.key));
            let is_idle = untrack(|| !self.app.has_record() && !self.app.is_reading.get());
            if let Some(project) = last.filter(|_| restores && is_idle) {
                self.open_shelved(project.clone()).await;
            }
        });
    }

    /// Opens what another tab has saved under this project's key.
    pub(super) fn reload(self) {
        let key = self.place.get_value().read_untracked().key.clone();
        spawn_local(async move {
            self.read_shelf().await;
            if let Some(project) = self.shelf.get_untracked().into_iter().find(|project| project.key == key) {
                self.open_shelved(project).await;
                self.trouble.update(|trouble| drop(trouble.take_if(|old| matches!(old, Trouble::PutAway(_)))));
            }
        });
    }

    /// Anything that the user opens meanwhile wins.
    async fn open(self, file: Blob, shelved: Option<&Shelved>) -> Result<(), Words> {
        let app = self.app;
        check_size(file.size() as u64)?;
        let ticket = app.begin_reading();
        let reply = app.reader.ask_with_files(OpenProject, vec![file]).await;
        if !ticket.is_valid() {
            return Ok(());
        }
        app.cancel_reading();
        app.reader.rest();
        let project = reply??;
        self.begin(project.work.name.clone(), false, || self.show(project));
        let (place, now) = (self.place.get_value(), untrack(|| self.now()));
        let mut place = place.write();
        match shelved {
            Some(shelved) => {
                place.untouched.take_if(|_| !shelved.is_untouched);
                (place.key, place.saved, place.shelved) = (shelved.key.clone(), Some(shelved.saved), Some(now));
                remember_for_reload(&shelved.key);
                tell_other_tabs("opened", &shelved.key);
            }
            None => (place.untouched, place.downloaded) = (None, Some(now)),
        }
        Ok(())
    }

    fn show(self, Project { work, record, fits, analysis }: Project) {
        let (app, record) = (self.app, Arc::new(record));
        let first_sensor = work.monitor.sensors.first().map(|sensor| sensor.study.clone());
        let study = work.study.or(first_sensor).unwrap_or_else(|| choices::first_study(&record));
        let outcome = analysis.and_then(Result::ok).filter(|outcome| outcome.study == study);
        app.edits.set(work.edits);
        app.precedents.set(work.precedents);
        app.files.set(vec![]);
        app.sample.set(None);
        app.record.set(record.clone());
        app.study.set(study);
        match outcome {
            Some(outcome) => {
                app.analysis.cancel();
                app.analysis.result.set(Some(Arc::new(Analysed { record, outcome, seconds: None })));
                app.analysis.phase.set(Phase::Idle);
            }
            None => app.run(),
        }
        app.screen.set(if fits.is_empty() { Screen::Analyse } else { Screen::Monitor });
        Structure::of(app).load(work.monitor, fits.into_iter().map(Arc::new).collect());
    }

    /// A tab that opens a project says so, and any tab that has it already says that back. One that changes it says so too.
    fn answer_other_tabs(self) {
        let hear = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
            let (heard, key) =
                (event.data().as_string().unwrap_or_default(), self.place.get_value().read_untracked().key.clone());
            match heard.split_once(' ') {
                Some(("opened", theirs)) if theirs == key => tell_other_tabs("held", &key),
                Some(("held", theirs)) if theirs == key => self.trouble.set(Some(Trouble::OpenElsewhere)),
                Some(("changed", theirs)) if theirs == key => self.trouble.set(Some(Trouble::Outdated)),
                _ => {}
            }
        });
        TABS.with(|tabs| tabs.iter().for_each(|tabs| tabs.set_onmessage(Some(hear.as_ref().unchecked_ref()))));
        hear.forget();
    }
}

thread_local! {
    static TABS: Option<BroadcastChannel> = BroadcastChannel::new(&shelf::name()).ok();
}

pub(super) fn tell_other_tabs(what: &str, key: &str) {
    TABS.with(|tabs| tabs.iter().for_each(|tabs| drop(tabs.post_message(&format!("{what} {key}").into()))));
}
