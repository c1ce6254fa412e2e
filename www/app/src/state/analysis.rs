//! The study's run and its result. Every change of the study runs it again.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline::record::Record;
use plumbline::study::{Outcome, Progress, Stage, Study};
use plumbline_worker::compute::RunStudy;

use super::App;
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
    /// Counts runs, so that a reply which was already on its way cannot pass for a later run's.
    latest: StoredValue<u32>,
}

impl Analysis {
    pub(super) fn new() -> Analysis {
        Analysis {
            phase: RwSignal::default(),
            result: RwSignal::default(),
            progress: RwSignal::default(),
            curve: RwSignal::default(),
            pool: ComputePool::full(),
            latest: StoredValue::new(0),
        }
    }

    pub fn is_working(self) -> bool {
        self.phase.with(|phase| matches!(phase, Phase::Working))
    }

    pub fn cancel(self) {
        self.latest.update_value(|latest| *latest += 1);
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
    /// Changes the study and runs it.
    pub fn edit(self, change: impl FnOnce(&mut Study)) {
        let mut study = self.study.get_untracked();
        change(&mut study);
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
        let (this_run, started) = (analysis.latest.get_value(), now());
        let reply =
            analysis.pool.ask_together(RunStudy::new(&record, study), move |progress| analysis.report(progress));
        spawn_local(async move {
            let reply = reply.await;
            if analysis.latest.get_value() != this_run {
                return;
            }
            analysis.progress.set(None);
            analysis.phase.set(match reply {
                Ok(Ok(outcome)) => {
                    let seconds = Some((now() - started) / 1000.0);
                    analysis.result.set(Some(Arc::new(Analysed { record, outcome, seconds })));
                    Phase::Idle
                }
                Ok(Err(error)) => Phase::Failed(Words::new(move |language| error.words(language))),
                Err(Failure::Cancelled) => Phase::Cancelled,
                Err(failure) => Phase::Failed(Words::new(move |language| failure.words(language))),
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
