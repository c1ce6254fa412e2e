//! The monitored sensors as the page holds them, and the work that changes them.

use std::sync::Arc;

use futures::StreamExt;
use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline::order::Order;
use plumbline::record::{Clock, Record};
use plumbline::study::monitor::{Fit, Judgement, Monitor, Revision, Sensor, Standing};
use plumbline::study::{Study, StudyError};
use plumbline_worker::compute::{FitSensor, JudgeSensor};

use crate::browser::wall_time;
use crate::state::{App, OpenFile, Refused};
use crate::text::Words;
use crate::workers::{ComputePool, Failure, FilesPool};

/// Jobs are encoded only this far ahead of the workers, so that hundreds of sensors never stall the page.
const JOBS_AHEAD: usize = 12;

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

/// What the latest file did, and everything as it was before.
#[derive(Clone)]
pub struct Added {
    pub update: plumbline::study::monitor::Update,
    before: (Arc<Record>, Vec<Arc<Entry>>, Vec<Revision>),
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
    /// Counts projects, so that one's work never lands in the next.
    era: StoredValue<u32>,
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
            era: StoredValue::new(0),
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
        let record = self.app.record.get_untracked();
        self.as_of.get_untracked().unwrap_or_else(|| match record.clock {
            Clock::Calendar => (wall_time(js_sys::Date::now()) / 60.0).floor() * 60.0,
            _ => untrack(|| self.monitor()).newest(&record).unwrap_or_default(),
        })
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
        self.edit(&|_| true, &|_| {});
    }

    pub fn remove(self, name: &str) {
        self.added.set(None);
        self.entries.update(|entries| entries.retain(|entry| entry.sensor.name() != name));
    }

    pub fn clear(self) {
        self.era.update_value(|era| *era += 1);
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

    /// Takes on these sensors and their frozen models, and judges the record's readings against them.
    pub fn load(self, monitor: Monitor, fits: Vec<Arc<Fit>>) {
        let (record, era, total) = (self.app.record.get_untracked(), self.era.get_value(), fits.len());
        let unjudged = |(sensor, fit): (Sensor, Arc<Fit>)| {
            Arc::new(Entry {
                standing: Standing::unjudged(record.clock, &sensor),
                sensor,
                fit,
                judgement: Arc::default(),
            })
        };
        let entries: Vec<Arc<Entry>> = monitor.sensors.into_iter().zip(fits).map(unjudged).collect();
        self.task.set(Some(Task::Judging(0, total)));
        self.entries.set(entries.clone());
        self.revisions.set(monitor.revisions);
        self.plan.set(monitor.plan);
        let as_of = self.today();
        let judge = move |entry: Arc<Entry>| {
            let job = entry.fit.as_ref().clone().ok().filter(|_| self.era.get_value() == era).map(|outcome| {
                JudgeSensor(record.select(entry.sensor.study.series_names()), entry.sensor.clone(), outcome)
            });
            async move {
                let judgement = if let Some(job) = job { self.pool.ask(job).await } else { Ok(Judgement::default()) };
                (entry, judgement)
            }
        };
        spawn_local(async move {
            let (mut replies, mut judged) = (futures::stream::iter(entries).map(judge).buffered(JOBS_AHEAD), vec![]);
            while let Some((entry, reply)) = replies.next().await.filter(|_| self.era.get_value() == era) {
                // Without a judgement, its new readings are shown as not judged.
                let judgement = Arc::new(reply.inspect_err(|failure| self.report(failure)).unwrap_or_default());
                judged.push(self.entry(entry.sensor.clone(), entry.fit.clone(), judgement, as_of));
                self.task.set(Some(Task::Judging(judged.len(), total)));
            }
            if self.era.get_value() == era {
                self.entries.set(judged);
                self.task.set(None);
            }
        });
    }

    /// Fits a sensor for each study, side by side. One that fails is listed with its reason, and the rest go on.
    pub fn fit(self, studies: Vec<Study>) {
        let (record, era, total) = (self.app.record.get_untracked(), self.era.get_value(), studies.len());
        self.task.set(Some(Task::Fitting(0, total)));
        self.added.set(None);
        let fit = move |study: Study| {
            let sensor = Sensor::new(&record, study);
            let job = FitSensor(record.select(sensor.study.series_names()), sensor.clone());
            let reply = (self.era.get_value() == era).then(|| self.pool.ask(job));
            async move { (sensor, if let Some(reply) = reply { reply.await } else { Err(Failure::Cancelled) }) }
        };
        spawn_local(async move {
            let (mut replies, mut fitted) = (futures::stream::iter(studies).map(fit).buffered(JOBS_AHEAD), vec![]);
            while let Some((sensor, reply)) = replies.next().await.filter(|_| self.era.get_value() == era) {
                fitted.push(match reply.inspect_err(|failure| self.report(failure)) {
                    Ok((fit, judgement)) => (sensor, fit, judgement),
                    Err(Failure::Crashed(_)) => (sensor, Err(StudyError::FitFailed), Judgement::default()),
                    Err(_) => break,
                });
                self.task.set(Some(Task::Fitting(fitted.len(), total)));
            }
            if self.era.get_value() == era {
                self.pool.cancel();
                self.take_on(fitted);
            }
        });
    }

    fn take_on(self, fitted: Vec<(Sensor, Fit, Judgement)>) {
        let (mut entries, as_of) = (self.entries.get_untracked(), self.today());
        for (sensor, fit, judgement) in fitted {
            let place = entries.iter().position(|entry| entry.sensor.name() == sensor.name());
            let sensor = place.map_or(sensor.clone(), |place| sensor.in_place_of(&entries[place].sensor));
            let entry = self.entry(sensor, Arc::new(fit), Arc::new(judgement), as_of);
            match place {
                Some(place) => entries[place] = entry,
                None => entries.push(entry),
            }
        }
        self.entries.set(entries);
        self.task.set(None);
        if self.app.record.get_untracked().clock != Clock::Calendar {
            self.review();
        }
    }

    fn report(self, failure: &Failure) {
        if *failure != Failure::Cancelled {
            let failure = failure.clone();
            self.app.notice.set(Some(Words::new(move |language| failure.words(language))));
        }
    }

    /// Adds the readings of these files to the record, and judges them against the models as they are.
    pub fn add(self, files: impl Future<Output = Result<Vec<OpenFile>, Words>> + 'static) {
        if !untrack(|| self.is_idle()) {
            let wait = |language| {
                plumbline::tr!(
                    language,
                    "Nothing was added. Wait for the work under way, then add the file again.",
                    "未添加任何数据。请等当前计算结束后再添加该文件。"
                )
            };
            return self.refused.set(Some(Refused { files: vec![], words: Words::new(wait), unread: None }));
        }
        let era = self.era.get_value();
        self.refused.set(None);
        self.task.set(Some(Task::Reading));
        spawn_local(async move {
            let plain = |words| Some(Refused { files: vec![], words, unread: None });
            let read = match files.await {
                Ok(files) => OpenFile::read(self.reader, files).await,
                Err(words) => Err(plain(words)),
            };
            if self.era.get_value() == era {
                self.task.set(None);
                self.refused.set(read.and_then(|(_, file)| self.merge(&file).map_err(plain)).err().flatten());
            }
        });
    }

    fn merge(self, file: &Record) -> Result<(), Words> {
        let before = (self.app.record.get_untracked(), self.entries.get_untracked(), self.revisions.get_untracked());
        let (mut record, mut monitor) = (Record::clone(&before.0), untrack(|| self.monitor()));
        let update =
            monitor.update(&mut record, file).map_err(|error| Words::new(move |language| error.words(language)))?;
        // A date that was chosen for the earlier readings would hide a sensor that has since gone silent.
        self.as_of.update(|as_of| *as_of = as_of.filter(|&as_of| Some(as_of) >= monitor.newest(&record)));
        self.set_record(Arc::new(record));
        self.load(monitor, before.1.iter().map(|entry| entry.fit.clone()).collect());
        self.added.set(Some(Added { update, before }));
        Ok(())
    }

    /// Takes the latest file out again.
    pub fn undo(self) {
        let Some(Added { before: (record, entries, revisions), .. }) = self.added.write().take() else { return };
        self.set_record(record);
        self.entries.set(entries);
        self.revisions.set(revisions);
        self.review();
    }

    /// The record is now more than its first files, so those can no longer be read again in its place.
    fn set_record(self, record: Arc<Record>) {
        self.app.files.set(vec![]);
        self.app.sample.set(None);
        self.app.record.set(record);
        self.app.run();
    }
}
