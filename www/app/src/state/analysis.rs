//! The study's run and its result. Every change of the study runs it again.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline::prepare::clean::Cleaning;
use plumbline::record::Record;
use plumbline::study::{Outcome, Progress, Stage, Study};
use plumbline_worker::compute::RunStudy;

use super::{App, Latest};
use crate::browser::now;
use crate::text::Words;
use crate::workers::{ComputePool, Failure};

#[derive(Clone, Default)]
pub enum Phase {
    #[default]
    Idle,
    Working,
    Cancelled,
    Failed(Words),
}

/// An outcome with the readings that it came from.
pub struct Analysed {
    pub record: Arc<Record>,
    pub outcome: Outcome,
    /// From the request to the reply. A result that a project brought took none.
    pub seconds: Option<f64>,
}

#[derive(Clone, Copy)]
pub struct Analysis {
    pub phase: RwSignal<Phase>,
    /// The latest result for this record and target. Its settings may be earlier ones: see [`App::is_current`].
    pub result: RwSignal<Option<Arc<Analysed>>>,
    pub progress: RwSignal<Option<Progress>>,
    /// The running search's best score against its evaluations.
    pub curve: RwSignal<Vec<(usize, f64)>>,
    pub pool: ComputePool,
    runs: Latest,
}

impl Analysis {
    pub(super) fn new() -> Analysis {
        Analysis {
            phase: RwSignal::default(),
            result: RwSignal::default(),
            progress: RwSignal::default(),
            curve: RwSignal::default(),
            pool: ComputePool::full(),
            runs: Latest::default(),
        }
    }

    pub fn is_working(self) -> bool {
        self.phase.with(|phase| matches!(phase, Phase::Working))
    }

    pub fn cancel(self) {
        self.runs.renew();
        self.pool.cancel();
        self.phase.set(Phase::Cancelled);
        self.progress.set(None);
    }

    fn report(self, progress: Progress) {
        self.progress.set(Some(progress));
        if let (Stage::Searching, Some(best)) = (progress.stage, progress.best) {
            self.curve.update(|curve| {
                if curve.last().is_some_and(|&(done, _)| done > progress.done) {
                    curve.clear();
                }
                curve.push((progress.done, best));
            });
        }
    }
}

impl App {
    /// Changes the study and runs it. Edits stay with their series: a new target brings its own.
    pub fn edit(self, change: impl FnOnce(&mut Study)) {
        let old = self.study.get_untracked();
        let mut study = old.clone();
        change(&mut study);
        self.follow(old, study);
    }

    fn follow(self, old: Study, mut study: Study) {
        if study.target != old.target {
            study.cleaning = untrack(|| self.edits_of(&study.target));
            let mut edits = self.edits.write();
            edits.retain(|edit| edit.0 != study.target);
            edits.extend((old.cleaning != Cleaning::default()).then_some((old.target, old.cleaning)));
        }
        self.study.set(study);
        self.run();
    }

    /// Runs the study, in place of any run under way.
    pub fn run(self) {
        let (analysis, record, study) = (self.analysis, self.record.get_untracked(), self.study.get_untracked());
        analysis.cancel();
        let is_related =
            |old: &Arc<Analysed>| Arc::ptr_eq(&old.record, &record) && old.outcome.study.target == study.target;
        if analysis.result.get_untracked().is_some_and(|old| !is_related(&old)) {
            analysis.result.set(None);
        }
        self.refused.set(None);
        analysis.curve.set(vec![]);
        analysis.phase.set(Phase::Working);
        let (ticket, started) = (analysis.runs.ticket(), now());
        let reply =
            analysis.pool.ask_together(RunStudy::new(&record, study), move |progress| analysis.report(progress));
        spawn_local(async move {
            let reply = reply.await;
            if !ticket.is_valid() {
                return;
            }
            analysis.progress.set(None);
            analysis.phase.set(match reply {
                Ok(Ok(outcome)) => {
                    let seconds = Some((now() - started) / 1000.0);
                    analysis.result.set(Some(Arc::new(Analysed { record, outcome, seconds })));
                    Phase::Idle
                }
                Ok(Err(error)) => Phase::Failed(error.into()),
                Err(Failure::Cancelled) => Phase::Cancelled,
                Err(failure) => Phase::Failed(failure.into()),
            });
        });
    }

    /// Whether there is a result, and it is that of the present readings and settings.
    pub fn is_current(self) -> bool {
        self.analysis.result.get().is_some_and(|result| {
            Arc::ptr_eq(&result.record, &self.record.get()) && self.study.with(|study| *study == result.outcome.study)
        })
    }
}
