//! A result that follows the controls.

use std::sync::Arc;

use futures::StreamExt;
use futures::channel::mpsc;
use futures::future::LocalBoxFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline::study::StudyError;
use plumbline_worker::Job;
use plumbline_worker::compute::Request;

use crate::text::{Words, t};
use crate::widgets::{Tone, dynamic, message, progress, when};
use crate::workers::{ComputePool, Failure};

/// Asks a worker, when called, and stores its reply.
type Errand = Box<dyn FnOnce() -> LocalBoxFuture<'static, Option<Words>>>;

/// How the latest job is getting on.
#[derive(Clone, Copy)]
pub struct Status {
    waiting: RwSignal<usize>,
    problem: RwSignal<Option<Words>>,
}

pub struct Live<T> {
    reply: RwSignal<Option<Arc<T>>>,
    pub status: Status,
}

impl<T> Clone for Live<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Live<T> {}

impl<T: Send + Sync + 'static> Live<T> {
    /// Runs the job again whenever a signal that it reads changes.
    pub fn new<J>(pool: ComputePool, job: impl Fn() -> J + 'static) -> Live<T>
    where
        J: Job<Reply = Result<T, StudyError>> + Into<Request> + 'static,
    {
        let reply = RwSignal::new(None);
        let ask = move |job: J| async move {
            match pool.ask_together(job, |_| {}).await {
                Ok(Ok(value)) => reply.try_set(Some(Arc::new(value))).and(None),
                Ok(Err(error)) => Some(error.into()),
                Err(Failure::Cancelled) => None,
                Err(failure) => Some(failure.into()),
            }
        };
        let errand = move || -> Errand {
            let job = job();
            Box::new(move || Box::pin(ask(job)))
        };
        Live { reply, status: Status::following(Box::new(errand)) }
    }

    /// Something read off the latest reply, or its default until there is one.
    pub fn map<R: Default>(self, read: impl FnOnce(&T) -> R) -> R {
        self.reply.get().map(|reply| read(&reply)).unwrap_or_default()
    }

    /// `picture` is made once, when the first reply is in. A refusal takes its place.
    pub fn view(self, picture: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
        self.status.view(Signal::derive(move || self.map(|_| true)), Box::new(picture))
    }
}

impl Status {
    /// A dragged slider asks faster than a worker may answer, so all but the latest of the waiting errands are dropped.
    fn following(errand: Box<dyn Fn() -> Errand>) -> Status {
        let status = Status { waiting: RwSignal::new(0), problem: RwSignal::new(None) };
        let (sender, errands) = mpsc::unbounded();
        Effect::new(move || {
            status.waiting.update(|waiting| *waiting += 1);
            let _ = sender.unbounded_send(errand());
        });
        spawn_local(async move {
            let mut batches = errands.ready_chunks(1024);
            while let Some(mut batch) = batches.next().await {
                let count = batch.len();
                let Some(latest) = batch.pop() else { continue };
                status.problem.try_set(latest().await);
                status.waiting.try_update(|waiting| *waiting -= count);
            }
        });
        status
    }

    fn view(self, has_reply: Signal<bool>, picture: Box<dyn Fn() -> AnyView + Send + Sync>) -> AnyView {
        let is_sound = move || self.problem.with(Option::is_none);
        let problem = move || self.problem.get().map(|words| message(Tone::Problem, words.text(), ().into_any()));
        let first_wait = || progress(t("Calculating…", "正在计算…"), None.into());
        view! {
            <div class="live" aria-busy=move || (self.waiting.get() > 0 || (is_sound() && !has_reply.get())).to_string()>
                {dynamic(move || problem().into_any())}
                {when(move || is_sound() && !has_reply.get(), first_wait)}
                {when(move || is_sound() && has_reply.get(), picture)}
            </div>
        }
        .into_any()
    }
}
