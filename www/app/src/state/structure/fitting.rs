//! Fitting and judging many sensors, side by side in the workers.

use std::sync::Arc;

use futures::StreamExt;
use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline::record::Clock;
use plumbline::study::monitor::{Fit, Judgement, Monitor, Sensor, Standing};
use plumbline::study::{Study, StudyError};
use plumbline::tr;
use plumbline::words::first_few;
use plumbline_worker::compute::{FitSensor, JudgeSensor};

use super::{Entry, Structure, Task};
use crate::text::Words;
use crate::workers::Failure;

/// Jobs are encoded only this far ahead of the workers, so that hundreds of sensors never stall the page.
const JOBS_AHEAD: usize = 12;

impl Structure {
    /// Takes on these sensors and their frozen models, and judges the record's readings against them.
    pub fn load(self, monitor: Monitor, fits: Vec<Arc<Fit>>) {
        let (record, ticket, total) = (self.app.record.get_untracked(), self.era.ticket(), fits.len());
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
            let job = entry.fit.as_ref().clone().ok().filter(|_| ticket.is_valid()).map(|outcome| {
                JudgeSensor(record.select(entry.sensor.study.series_names()), entry.sensor.clone(), outcome)
            });
            async move {
                let judgement = if let Some(job) = job { self.pool.ask(job).await } else { Ok(Judgement::default()) };
                (entry, judgement)
            }
        };
        spawn_local(async move {
            let (mut replies, mut judged) = (futures::stream::iter(entries).map(judge).buffered(JOBS_AHEAD), vec![]);
            while let Some((entry, reply)) = replies.next().await.filter(|_| ticket.is_valid()) {
                // Without a judgement, its new readings are shown as not judged.
                let judgement = Arc::new(reply.inspect_err(|failure| self.report(failure)).unwrap_or_default());
                judged.push(self.entry(entry.sensor.clone(), entry.fit.clone(), judgement, as_of));
                self.task.set(Some(Task::Judging(judged.len(), total)));
            }
            if ticket.is_valid() {
                self.entries.set(judged);
                self.task.set(None);
                if self.today() != as_of {
                    self.review();
                }
            }
        });
    }

    /// Fits a sensor for each study, side by side. One that fails is listed with its reason, and the rest go on.
    pub fn fit(self, studies: Vec<Study>) {
        let (record, ticket, total) = (self.app.record.get_untracked(), self.era.ticket(), studies.len());
        self.task.set(Some(Task::Fitting(0, total)));
        self.added.set(None);
        let fit = move |study: Study| {
            let sensor = Sensor::new(&record, study);
            let job = FitSensor(record.select(sensor.study.series_names()), sensor.clone());
            let reply = (ticket.is_valid()).then(|| self.pool.ask(job));
            async move { (sensor, if let Some(reply) = reply { reply.await } else { Err(Failure::Cancelled) }) }
        };
        spawn_local(async move {
            let (mut replies, mut fitted) = (futures::stream::iter(studies).map(fit).buffered(JOBS_AHEAD), vec![]);
            while let Some((sensor, reply)) = replies.next().await.filter(|_| ticket.is_valid()) {
                fitted.push(match reply.inspect_err(|failure| self.report(failure)) {
                    Ok((fit, judgement)) => (sensor, fit, judgement),
                    Err(Failure::Crashed(_)) => (sensor, Err(StudyError::FitFailed), Judgement::default()),
                    Err(_) => break,
                });
                self.task.set(Some(Task::Fitting(fitted.len(), total)));
            }
            if ticket.is_valid() {
                self.pool.cancel();
                self.take_on(fitted);
            }
        });
    }

    /// A new fit that failed never takes the place of a model that works.
    fn take_on(self, fitted: Vec<(Sensor, Fit, Judgement)>) {
        let (mut entries, as_of, mut spared) = (self.entries.get_untracked(), self.today(), vec![]);
        for (sensor, fit, judgement) in fitted {
            let place = entries.iter().position(|entry| entry.sensor.name() == sensor.name());
            if let Some(error) = fit.as_ref().err().filter(|_| place.is_some_and(|place| entries[place].fit.is_ok())) {
                spared.push((sensor.name().to_owned(), error.clone()));
                continue;
            }
            let sensor = place.map_or(sensor.clone(), |place| sensor.in_place_of(&entries[place].sensor));
            let entry = self.entry(sensor, Arc::new(fit), Arc::new(judgement), as_of);
            match place {
                Some(place) => entries[place] = entry,
                None => entries.push(entry),
            }
        }
        self.entries.set(entries);
        self.task.set(None);
        if !spared.is_empty() {
            self.app.notice.set(Some(not_refitted(spared)));
        }
        if self.app.record.get_untracked().clock != Clock::Calendar {
            self.review();
        }
    }

    fn report(self, failure: &Failure) {
        if *failure != Failure::Cancelled {
            self.app.notice.set(Some(failure.clone().into()));
        }
    }
}

fn not_refitted(spared: Vec<(String, StudyError)>) -> Words {
    Words::new(move |language| {
        let (names, why) = (first_few(spared.iter().map(|one| &one.0), 8, language), spared[0].1.words(language));
        tr!(
            language,
            "Not refitted, so the earlier model stays: {names}. {why}",
            "以下测点未能重新拟合，保留原模型：{names}。{why}"
        )
    })
}
