//! The monitored sensors as the page holds them.

mod adding;
mod fitting;
mod planning;

use std::sync::Arc;

use leptos::prelude::*;
use plumbline::order::Order;
use plumbline::record::Record;
use plumbline::study::monitor::{Fit, Judgement, Monitor, Revision, Sensor, Standing};

use super::{App, Latest, Refused, Screen};
use crate::browser::wall_time;
use crate::workers::{ComputePool, FilesPool};
use adding::Added;

pub struct Entry {
    pub sensor: Sensor,
    pub fit: Arc<Fit>,
    pub judgement: Arc<Judgement>,
    pub standing: Standing,
}

/// Work under way, with how many sensors are done and how many there are.
#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    Reading,
    Fitting(usize, usize),
    Judging(usize, usize),
}

#[derive(Clone, Copy)]
pub struct Structure {
    pub app: App,
    /// In the project's order. While [`Task::Judging`] their standings mean nothing.
    pub entries: RwSignal<Vec<Arc<Entry>>>,
    pub revisions: RwSignal<Vec<Revision>>,
    pub plan: RwSignal<Record>,
    pub task: RwSignal<Option<Task>>,
    pub added: RwSignal<Option<Added>>,
    pub refused: RwSignal<Option<Refused>>,
    /// Never saved: a date left over from last week would hide a silent sensor.
    pub as_of: RwSignal<Option<f64>>,
    /// The sensor that is shown in full.
    pub chosen: RwSignal<Option<String>>,
    pub pool: ComputePool,
    pub reader: FilesPool,
    /// Renewed with each project, so that one's work never lands in the next.
    era: Latest,
}

impl Structure {
    pub fn of(app: App) -> Structure {
        app.kept(|| {
            let structure = Structure::new(app);
            app.other_work.write().push(Signal::derive(move || !structure.is_idle()));
            structure
        })
    }

    fn new(app: App) -> Structure {
        Structure {
            app,
            entries: RwSignal::default(),
            revisions: RwSignal::default(),
            plan: RwSignal::default(),
            task: RwSignal::default(),
            added: RwSignal::default(),
            refused: RwSignal::default(),
            as_of: RwSignal::default(),
            chosen: RwSignal::default(),
            pool: ComputePool::full(),
            reader: FilesPool::of(1),
            era: Latest::default(),
        }
    }

    pub fn monitor(self) -> Monitor {
        let sensors = self.entries.with(|entries| entries.iter().map(|entry| entry.sensor.clone()).collect());
        Monitor { sensors, revisions: self.revisions.get(), plan: self.plan.get() }
    }

    pub fn is_empty(self) -> bool {
        self.entries.with(Vec::is_empty)
    }

    pub fn is_idle(self) -> bool {
        self.task.with(Option::is_none)
    }

    pub fn is_fitting(self) -> bool {
        matches!(self.task.get(), Some(Task::Fitting(..)))
    }

    /// Whether any model is frozen, or about to be.
    pub fn has_models(self) -> bool {
        !self.is_empty() || self.is_fitting()
    }

    /// Whether readings that are dropped or pasted now are to be judged.
    pub fn takes_readings(self) -> bool {
        self.app.screen.get() == Screen::Monitor && !self.is_empty()
    }

    pub fn find(self, name: &str) -> Option<Arc<Entry>> {
        self.entries.with(|entries| entries.iter().find(|entry| entry.sensor.name() == name).cloned())
    }

    pub fn worst_first(self) -> Vec<Arc<Entry>> {
        let mut entries = self.entries.get();
        entries.order_by(|a, b| a.standing.worst_first(&b.standing));
        entries
    }

    /// The chosen time, or else now; on a clock that is no calendar, the newest reading.
    pub fn today(self) -> f64 {
        let now = (wall_time(js_sys::Date::now()) / 60.0).floor() * 60.0;
        untrack(|| self.as_of.get().unwrap_or_else(|| self.monitor().today(&self.app.record.get(), now)))
    }

    fn entry(self, sensor: Sensor, fit: Arc<Fit>, judgement: Arc<Judgement>, as_of: f64) -> Arc<Entry> {
        let standing = Standing::of(&self.app.record.get_untracked(), &sensor, &fit, &judgement, as_of);
        Arc::new(Entry { sensor, fit, judgement, standing })
    }

    /// Changes the sensors that `which` picks, and applies the rules to them again.
    pub fn edit(self, which: &dyn Fn(&Entry) -> bool, change: &dyn Fn(&mut Sensor)) {
        let (mut entries, as_of, mut changed) = (self.entries.get_untracked(), self.today(), false);
        for old in entries.iter_mut().filter(|entry| which(entry)) {
            let mut sensor = old.sensor.clone();
            change(&mut sensor);
            if sensor != old.sensor {
                self.added.set(None);
            }
            let new = self.entry(sensor, old.fit.clone(), old.judgement.clone(), as_of);
            if (&new.sensor, &new.standing) != (&old.sensor, &old.standing) {
                (*old, changed) = (new, true);
            }
        }
        if changed {
            self.entries.set(entries);
        }
    }

    /// Applies the rules again, because the date has changed.
    pub fn review(self) {
        if untrack(|| self.is_idle()) {
            self.edit(&|_| true, &|_| {});
        }
    }

    pub fn remove(self, name: &str) {
        self.added.set(None);
        self.entries.update(|entries| entries.retain(|entry| entry.sensor.name() != name));
    }

    pub fn clear(self) {
        self.era.renew();
        self.pool.cancel();
        self.reader.cancel();
        self.entries.set(vec![]);
        self.revisions.set(vec![]);
        self.plan.set(Record::default());
        self.task.set(None);
        self.added.set(None);
        self.refused.set(None);
        self.as_of.set(None);
        self.chosen.set(None);
    }
}
