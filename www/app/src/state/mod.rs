//! What every screen shares.

mod analysis;
mod awaited;
pub mod choices;
mod latest;
mod source;
mod structure;

pub use analysis::{Analysed, Analysis, Phase};
pub use awaited::Awaited;
pub use latest::Latest;
pub use plumbline::files::link::Screen;
pub use source::{OpenFile, Refused};
pub use structure::{Entry, Structure, Task};

use std::sync::Arc;

use leptos::prelude::*;
use plumbline::files::precedent::Precedent;
use plumbline::prepare::clean::Cleaning;
use plumbline::record::Record;
use plumbline::study::Study;
use plumbline::study::samples::Sample;
use plumbline::words::Language;

use crate::browser::recall;
use crate::text::Words;
use crate::workers::FilesPool;

/// What a report or a workbook is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Analysis,
    Structure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Light,
    Dark,
}

#[derive(Clone, Copy)]
pub struct App {
    pub language: RwSignal<Language>,
    pub theme: RwSignal<Theme>,
    pub screen: RwSignal<Screen>,
    /// The files that the record was read from, or else the sample that it is.
    pub files: RwSignal<Vec<OpenFile>>,
    pub sample: RwSignal<Option<Sample>>,
    /// Has no series until something is opened.
    pub record: RwSignal<Arc<Record>>,
    /// Change it with [`App::edit`], which also runs it.
    pub study: RwSignal<Study>,
    /// The edits to every series but the study's target: see [`App::edits_of`].
    pub edits: RwSignal<Vec<(String, Cleaning)>>,
    /// How this project's files had to be read.
    pub precedents: RwSignal<Vec<Precedent>>,
    pub awaited: RwSignal<Option<Awaited>>,
    /// The report that stands in place of the page, if any.
    pub report: RwSignal<Option<Subject>>,
    pub analysis: Analysis,
    /// Whether files are being read.
    pub is_reading: RwSignal<bool>,
    /// The latest files that could not be used. They left everything else as it was.
    pub refused: RwSignal<Option<Refused>>,
    /// A message above every screen, until the user dismisses it.
    pub notice: RwSignal<Option<Words>>,
    /// Whether the dialog for pasting readings is open.
    pub is_pasting: RwSignal<bool>,
    /// Whether each other screen that has been visited is at work.
    pub other_work: RwSignal<Vec<Signal<bool>>>,
    pub reader: FilesPool,
    reads: Latest,
    root: StoredValue<Owner>,
}

impl App {
    /// Makes the state, and offers it to everything below the current owner.
    pub fn provide() -> App {
        let language = recall("language").or_else(|| window().navigator().language()).unwrap_or_default();
        let prefers_dark =
            || window().match_media("(prefers-color-scheme: dark)").ok().flatten().is_some_and(|m| m.matches());
        let is_dark = recall("theme").map_or_else(prefers_dark, |theme| theme == "dark");
        let app = App {
            language: RwSignal::new(if language.starts_with("zh") { Language::Chinese } else { Language::English }),
            theme: RwSignal::new(if is_dark { Theme::Dark } else { Theme::Light }),
            screen: RwSignal::new(Screen::Analyse),
            files: RwSignal::default(),
            sample: RwSignal::default(),
            record: RwSignal::default(),
            study: RwSignal::default(),
            edits: RwSignal::default(),
            precedents: RwSignal::default(),
            awaited: RwSignal::default(),
            report: RwSignal::default(),
            analysis: Analysis::new(),
            is_reading: RwSignal::default(),
            refused: RwSignal::default(),
            notice: RwSignal::default(),
            is_pasting: RwSignal::default(),
            other_work: RwSignal::default(),
            reader: FilesPool::of(1),
            reads: Latest::default(),
            root: StoredValue::new(Owner::current().expect("the page is mounted under an owner")),
        };
        provide_context(app);
        provide_context(app.language);
        app
    }

    /// Works while a view is built. Capture the result for handlers and futures; it is `Copy`.
    pub fn get() -> App {
        expect_context()
    }

    /// A screen's own state, made on first use and kept while other screens are shown.
    pub fn kept<T: Clone + Send + Sync + 'static>(self, make: impl FnOnce() -> T) -> T {
        self.root.get_value().with(|| {
            use_context().unwrap_or_else(|| {
                let state = untrack(make);
                provide_context(state.clone());
                state
            })
        })
    }

    pub fn has_record(self) -> bool {
        self.record.with(|record| !record.series.is_empty())
    }

    /// What the user has decided about a series' readings.
    pub fn edits_of(self, name: &str) -> Cleaning {
        let own = self.study.with(|study| (study.target == name).then(|| study.cleaning.clone()));
        own.or_else(|| Some(self.edits.read().iter().find(|edit| edit.0 == name)?.1.clone())).unwrap_or_default()
    }

    /// What `<main data-state>` says.
    pub fn state(self) -> &'static str {
        match self.analysis.phase.get() {
            _ if self.is_reading.get() || self.other_work.get().iter().any(Signal::get) => "working",
            Phase::Working => "working",
            _ if self.refused.with(Option::is_some) => "failed",
            Phase::Failed(_) => "failed",
            _ if self.is_current() => "done",
            _ => "empty",
        }
    }
}
