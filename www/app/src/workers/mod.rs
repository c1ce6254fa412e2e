//! Pools of workers. Each screen keeps its own, so that cancelling on one leaves the others running.

mod code;
mod team;

use std::marker::PhantomData;
use std::rc::Rc;

use futures::channel::oneshot;
use js_sys::Array;
use leptos::prelude::*;
use plumbline::study::Progress;
use plumbline::tr;
use plumbline::words::Language;
use plumbline_worker::envelope::{decode, encode};
use plumbline_worker::{Job, Requests, compute, files};
use team::{Task, Team};
use web_sys::Blob;

use crate::browser;

/// More workers than this gain little on a search, and each holds its own copy of the problem.
const MOST_WORKERS: usize = 8;

/// Why a job gave no reply.
#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    Cancelled,
    Crashed(String),
    /// The worker could not be fetched or started.
    Unavailable(String),
    OtherBuild,
}

pub type ComputePool = Pool<compute::Request>;
pub type FilesPool = Pool<files::Request>;

/// Its workers start with the first job, and end with the reactive owner under which it was made.
pub struct Pool<R>(StoredValue<Team, LocalStorage>, PhantomData<fn(R)>);

impl<R> Clone for Pool<R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R> Copy for Pool<R> {}

impl<R: Requests> Pool<R> {
    /// A worker for each core, or as many as `?workers=N` asks for.
    pub fn full() -> Self {
        let asked = browser::query("workers").and_then(|count| count.parse().ok());
        Pool::of(asked.unwrap_or(window().navigator().hardware_concurrency() as usize).clamp(1, MOST_WORKERS))
    }

    pub fn of(workers: usize) -> Self {
        Pool(StoredValue::new_local(Team::new(R::WORKER, workers)), PhantomData)
    }

    /// Queues a job at once, to run whole in the first free worker. Ask many times to run jobs side by side.
    pub fn ask<J: Job + Into<R>>(self, job: J) -> impl Future<Output = Result<J::Reply, Failure>> {
        self.queue(job, Array::new(), None)
    }

    pub fn ask_with_files<J: Job + Into<R>>(
        self,
        job: J,
        files: Vec<Blob>,
    ) -> impl Future<Output = Result<J::Reply, Failure>> {
        self.queue(job, files.into_iter().collect(), None)
    }

    /// Queues a job whose searches all the workers share.
    pub fn ask_together<J: Job + Into<R>>(
        self,
        job: J,
        on_progress: impl Fn(Progress) + 'static,
    ) -> impl Future<Output = Result<J::Reply, Failure>> {
        self.queue(job, Array::new(), Some(Rc::new(on_progress)))
    }

    /// Runs independent jobs side by side and gives their replies in order. `on_done` is told how many have ended.
    /// A crash costs only the job that caused it.
    pub fn ask_each<J: Job + Into<R>>(
        self,
        jobs: Vec<J>,
        on_done: impl Fn(usize),
    ) -> impl Future<Output = Vec<Result<J::Reply, Failure>>> {
        let asked: Vec<_> = jobs.into_iter().map(|job| self.ask(job)).collect();
        async move {
            let done = std::cell::Cell::new(0);
            let counted = asked.into_iter().map(|reply| async {
                let reply = reply.await;
                if !matches!(reply, Err(Failure::Cancelled)) {
                    done.set(done.get() + 1);
                    on_done(done.get());
                }
                reply
            });
            futures::future::join_all(counted).await
        }
    }

    /// Starts the workers before they are needed.
    pub fn warm(self) {
        self.0.try_with_value(Team::start);
    }

    /// Ends every job at once, each with [`Failure::Cancelled`]. Busy workers are replaced.
    pub fn cancel(self) {
        self.0.try_with_value(Team::cancel);
    }

    /// Ends the workers if they are idle, which is the only way to get their memory back.
    pub fn rest(self) {
        self.0.try_with_value(Team::rest);
    }

    fn queue<J: Job + Into<R>>(
        self,
        job: J,
        attachments: Array,
        on_progress: Option<Rc<dyn Fn(Progress)>>,
    ) -> impl Future<Output = Result<J::Reply, Failure>> {
        let (reply, replied) = oneshot::channel();
        let task = Task { request: encode(&job.into()), attachments, on_progress, reply };
        self.0.try_with_value(|team| team.push(task));
        async move { replied.await.unwrap_or(Err(Failure::Cancelled)).map(|reply| decode(&reply)) }
    }
}

impl Failure {
    pub fn words(&self, language: Language) -> String {
        match self {
            Failure::Cancelled => tr!(language, "Cancelled.", "已取消。"),
            Failure::Crashed(cause) => tr!(
                language,
                "The calculation stopped unexpectedly ({cause}). Nothing was lost. Try again; if it stops again, \
                 use fewer readings or a smaller search.",
                "计算意外中止（{cause}）。数据没有丢失。请重试；若再次中止，请减少测值或缩小寻优规模。"
            ),
            Failure::Unavailable(cause) => tr!(
                language,
                "A part of Plumbline could not be loaded ({cause}). Check the connection and try again.",
                "Plumbline 的一个组件未能加载（{cause}）。请检查网络后重试。"
            ),
            Failure::OtherBuild => tr!(
                language,
                "Plumbline was updated after this page was opened. Save your work, then reload the page.",
                "打开本页之后 Plumbline 已更新。请先保存，再刷新页面。"
            ),
        }
    }
}
