//! Saving and opening projects, and the autosave.
//!
//! Whatever is opened becomes a project with a key of its own in the browser, so opening something else never writes
//! over earlier work. Two tabs that change one project end with a copy each.

mod open;
mod shelf;
mod snapshot;
mod view;

pub use open::is_project;
pub use view::{buttons, messages};

use std::sync::Arc;
use std::time::Duration;

use futures::lock::Mutex;
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline::files::project::EXTENSION;
use plumbline::tr;
use shelf::{Refusal, Shelved};
use snapshot::{Packer, Snapshot};

use crate::browser::download_blob;
use crate::state::{App, Structure};
use crate::text::Words;

/// Changes come in bursts, so the autosave waits for a pause this long.
const PAUSE: Duration = Duration::from_millis(400);

/// One project's place in the browser, and how much of it is saved.
#[derive(Default)]
struct Place {
    key: String,
    /// When this tab last wrote or read the key.
    saved: Option<f64>,
    /// The work as it was opened, for as long as the user has changed nothing.
    untouched: Option<Snapshot>,
    /// A sample or a link, which is not kept until the user changes it.
    is_borrowed: bool,
    shelved: Option<Snapshot>,
    downloaded: Option<Snapshot>,
}

/// Something about storage that the user should know.
#[derive(Clone)]
enum Trouble {
    Unsaved(Words),
    Copied,
    OpenElsewhere,
    Outdated,
    Unopened(Shelved, Words),
    /// Monitored sensors that something else has just replaced on the page.
    PutAway(String),
}

#[derive(Clone, Copy)]
pub struct Storage {
    app: App,
    pub name: RwSignal<String>,
    place: StoredValue<ArcRwSignal<Place>>,
    /// Tells that `place` is another project's now.
    moved: Trigger,
    shelf: RwSignal<Vec<Shelved>>,
    trouble: RwSignal<Option<Trouble>>,
    /// Projects that have left the page and are not yet, or could not be, kept in the browser.
    leaving: RwSignal<Vec<(Snapshot, bool)>>,
    packer: Packer,
    /// Saves go one at a time, in order.
    turn: StoredValue<Arc<Mutex<()>>>,
}

impl Place {
    fn new() -> Place {
        Place { key: format!("{}-{}", js_sys::Date::now(), js_sys::Math::random()), ..Place::default() }
    }

    fn is_untouched(&self, now: &Snapshot) -> bool {
        self.untouched.as_ref().is_some_and(|opened| now.is_in(opened))
    }

    fn would_lose(&self, now: &Snapshot) -> bool {
        let holds = |saved: &Option<Snapshot>| saved.as_ref().is_some_and(|saved| now.is_in(saved));
        !(now.record.series.is_empty() || self.is_untouched(now) || holds(&self.shelved) || holds(&self.downloaded))
    }

    fn wants_saving(&self, now: &Snapshot) -> bool {
        let is_nothing = now.record.series.is_empty() || self.is_borrowed && self.is_untouched(now);
        !is_nothing && self.shelved.as_ref().is_none_or(|shelved| now.adds_to(shelved))
    }
}

impl Storage {
    pub fn of(app: App) -> Storage {
        app.kept(|| Storage {
            app,
            name: RwSignal::default(),
            place: StoredValue::new(ArcRwSignal::new(Place::new())),
            moved: Trigger::new(),
            shelf: RwSignal::default(),
            trouble: RwSignal::default(),
            leaving: RwSignal::default(),
            packer: Packer::new(),
            turn: StoredValue::default(),
        })
    }

    /// Starts the autosave, and brings back the last project unless the page was opened on something else.
    pub fn start(self, restores: bool) {
        Structure::of(self.app);
        Effect::new(move |timer: Option<Option<TimeoutHandle>>| {
            timer.flatten().into_iter().for_each(|timer| timer.clear());
            // A file that was only opened can wait for its first result.
            let waits =
                self.app.analysis.is_working() && self.place.get_value().read_untracked().is_untouched(&self.now());
            self.now();
            (!waits).then(|| set_timeout_with_handle(move || self.flush_soon(), PAUSE).ok()).flatten()
        });
        window_event_listener(ev::blur, move |_| self.flush_soon());
        window_event_listener(ev::beforeunload, move |event| {
            if untrack(|| self.has_unsaved_work()) {
                event.prevent_default();
                self.flush_soon();
            }
        });
        self.restore(restores);
    }

    /// Whether closing the page now would lose something that the user did.
    pub fn has_unsaved_work(self) -> bool {
        self.moved.track();
        self.place.get_value().read().would_lose(&self.now())
            || self.leaving.with(|leaving| !leaving.is_empty())
            || Structure::of(self.app).is_fitting()
    }

    /// Saves in the browser at once. Afterwards [`Storage::has_unsaved_work`] says whether that worked.
    pub async fn flush(self) {
        self.shelve(self.place.get_value(), untrack(|| self.now())).await;
    }

    fn flush_soon(self) {
        spawn_local(self.flush());
    }

    fn now(self) -> Snapshot {
        Snapshot::take(self.app, self.name.get())
    }

    /// Puts the present project away, lets `replace` set up the page with another, and gives that one its own place.
    pub fn begin(self, name: String, is_borrowed: bool, replace: impl FnOnce()) {
        let (place, old) = (self.place.get_value(), untrack(|| self.now()));
        let is_monitored = !old.work.monitor.sensors.is_empty();
        self.trouble.set(None);
        if place.read_untracked().would_lose(&old) {
            self.leaving.update(|leaving| leaving.push((old.clone(), false)));
            spawn_local(async move {
                let is_kept = self.shelve(place, old.clone()).await;
                self.leaving.update(|leaving| {
                    leaving.retain(|(other, _)| !other.is_in(&old));
                    leaving.extend((!is_kept).then(|| (old.clone(), true)));
                });
                if is_kept && is_monitored {
                    self.trouble.set(Some(Trouble::PutAway(old.work.name)));
                }
            });
        } else if is_monitored && place.read_untracked().shelved.is_some() {
            self.trouble.set(Some(Trouble::PutAway(old.work.name)));
        }
        Structure::of(self.app).clear();
        self.name.set(name);
        replace();
        let untouched = Some(untrack(|| self.now()));
        self.place.set_value(ArcRwSignal::new(Place { untouched, is_borrowed, ..Place::new() }));
        self.moved.notify();
    }

    /// Returns whether the browser now holds all that it should of this snapshot.
    async fn shelve(self, place: ArcRwSignal<Place>, snapshot: Snapshot) -> bool {
        let turn = self.turn.get_value();
        let _turn = turn.lock().await;
        if !place.read_untracked().wants_saving(&snapshot) {
            return true;
        }
        let stored = self.store(&place, snapshot).await;
        match &stored {
            Err(why) => self.trouble.set(Some(Trouble::Unsaved(why.clone()))),
            Ok(()) => self.trouble.update(|trouble| drop(trouble.take_if(|old| matches!(old, Trouble::Unsaved(_))))),
        }
        self.read_shelf().await;
        stored.is_ok()
    }

    async fn store(self, place: &ArcRwSignal<Place>, snapshot: Snapshot) -> Result<(), Words> {
        let (key, last_saved, is_untouched) =
            place.with_untracked(|place| (place.key.clone(), place.saved, place.is_untouched(&snapshot)));
        let (name, sensors) = (snapshot.work.name.clone(), snapshot.work.monitor.sensors.len());
        let file = self.packer.pack(&snapshot).await?;
        let mut project = Shelved { key, name, saved: js_sys::Date::now(), sensors, is_untouched, file };
        let mut put = shelf::put(&project, last_saved).await;
        if put == Err(Refusal::Overtaken) {
            project.key = Place::new().key;
            put = shelf::put(&project, None).await;
            self.trouble.set(Some(Trouble::Copied));
        }
        put.map_err(refusal_words)?;
        if place.with_untracked(|place| place.shelved.as_ref().is_some_and(|shelved| !snapshot.is_in(shelved))) {
            open::tell_other_tabs("changed", &project.key);
        }
        open::remember_for_reload(&project.key);
        place.update(|place| {
            place.untouched.take_if(|_| !is_untouched);
            (place.key, place.saved, place.shelved) = (project.key, Some(project.saved), Some(snapshot));
        });
        Ok(())
    }

    async fn read_shelf(self) {
        self.shelf.set(shelf::list().await.unwrap_or_default());
    }

    /// Hands the user the present project as a file.
    fn save(self) {
        let (place, snapshot) = (self.place.get_value(), untrack(|| self.now()));
        spawn_local(async move {
            if self.download(&snapshot).await {
                place.write().downloaded = Some(snapshot);
            }
        });
    }

    async fn download(self, snapshot: &Snapshot) -> bool {
        let turn = self.turn.get_value();
        let _turn = turn.lock().await;
        let packed = self.packer.pack(snapshot).await;
        match &packed {
            Ok(file) => download_project(&snapshot.work.name, file),
            Err(words) => self.app.notice.set(Some(words.clone())),
        }
        packed.is_ok()
    }
}

fn download_project(name: &str, file: &web_sys::Blob) {
    download_blob(&format!("{}.{EXTENSION}", if name.trim().is_empty() { "project" } else { name }), file);
}

fn refusal_words(refusal: Refusal) -> Words {
    Words::new(move |language| match refusal {
        Refusal::Full => tr!(
            language,
            "The browser's storage is full, or cannot be written to. Delete old projects under Projects to make room.",
            "浏览器的存储空间已满或无法写入。可在“工程”中删除旧工程以腾出空间。"
        ),
        Refusal::Blocked | Refusal::Overtaken => tr!(
            language,
            "The browser blocks storage for this page, as private windows may.",
            "浏览器禁止本页使用存储（无痕窗口常有此限制）。"
        ),
    })
}
