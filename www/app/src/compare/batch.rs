//! Many independent runs as one piece of work, with its progress, its Cancel and its failure.

use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline::study::StudyError;
use plumbline::tr;
use plumbline_worker::Job;
use plumbline_worker::compute::Request;

use crate::state::{App, Latest};
use crate::text::{Words, t, text};
use crate::widgets::{Tone, button_if, dynamic, message, progress, when};
use crate::workers::{ComputePool, Failure};

#[derive(Clone, Copy)]
pub struct Batch {
    /// Runs done and runs in all, while any is under way.
    progress: RwSignal<Option<(usize, usize)>>,
    failure: RwSignal<Option<Words>>,
    pool: ComputePool,
    latest: Latest,
}

impl Batch {
    pub fn new(app: App) -> Batch {
        let (progress, failure) = Default::default();
        let batch = Batch { progress, failure, pool: ComputePool::full(), latest: Latest::default() };
        app.other_work.write().push(Signal::derive(move || batch.is_working()));
        batch
    }

    pub fn is_working(self) -> bool {
        self.progress.with(Option::is_some)
    }

    pub fn cancel(self) {
        self.latest.renew();
        self.pool.cancel();
        self.progress.set(None);
        self.failure.set(None);
    }

    /// Runs the jobs in place of any under way. `finish` is called only if every one replies.
    pub fn start<J: Job + Into<Request> + 'static>(
        self,
        jobs: Result<Vec<J>, StudyError>,
        finish: impl FnOnce(Vec<J::Reply>) + 'static,
    ) {
        self.cancel();
        let jobs = match jobs {
            Ok(jobs) => jobs,
            Err(error) => return self.failure.set(Some(error.into())),
        };
        let (ticket, count) = (self.latest.ticket(), jobs.len());
        self.progress.set(Some((0, count)));
        let replies = self.pool.ask_each(jobs, move |done| {
            if ticket.is_valid() {
                self.progress.set(Some((done, count)));
            }
        });
        spawn_local(async move {
            let replies: Result<Vec<J::Reply>, Failure> = replies.await.into_iter().collect();
            match replies {
                _ if !ticket.is_valid() => return,
                Ok(replies) => finish(replies),
                Err(failure) => self.failure.set(Some(failure.into())),
            }
            self.progress.set(None);
            self.pool.rest();
        });
    }

    pub fn bar(
        self,
        can_run: impl Fn() -> bool + Send + Sync + 'static,
        run: impl Fn() + Send + Sync + 'static,
    ) -> AnyView {
        let activity = move || {
            let caption = text(move |language| {
                let (done, count) = self.progress.get().unwrap_or_default();
                tr!(language, "{done} of {count} runs", "已完成 {done}/{count} 次")
            });
            progress(caption, Signal::derive(move || self.progress.get().map(|(done, all)| done as f64 / all as f64)))
        };
        view! {
            <div class="run-bar">
                {button_if(can_run, t("Run", "运行"), "primary", run)}
                <div class="status">{when(move || self.is_working(), activity)}</div>
                {button_if(move || self.is_working(), t("Cancel", "取消"), "quiet", move || self.cancel())}
            </div>
        }
        .into_any()
    }

    pub fn trouble(self) -> AnyView {
        dynamic(move || self.failure.get().map(|words| message(Tone::Problem, words.text(), ().into_any())).into_any())
    }
}
