//! The workers behind a pool, and its queue.
//!
//! The first worker leads shared jobs through a port to each of the others, so they are all replaced together.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use futures::channel::oneshot;
use js_sys::{Array, Uint8Array};
use plumbline::study::Progress;
use plumbline_worker::BUILD;
use plumbline_worker::envelope::{FromWorker, ToWorker, unseal};
use wasm_bindgen::prelude::*;
use web_sys::{ErrorEvent, Event, MessageChannel, MessageEvent, Worker};

use super::Failure;
use super::code::Code;
use crate::browser::error_text;

/// Dropping a task tells whoever waits for it that it was cancelled.
pub struct Task {
    pub request: Vec<u8>,
    pub attachments: Array,
    /// A task that reports progress is one that the whole team shares.
    pub on_progress: Option<Rc<dyn Fn(Progress)>>,
    pub reply: oneshot::Sender<Result<Uint8Array, Failure>>,
}

struct Member {
    worker: Worker,
    ready: bool,
    task: Option<Task>,
    _listener: Closure<dyn Fn(Event)>,
}

impl Drop for Member {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}

struct State {
    name: &'static str,
    size: usize,
    is_starting: bool,
    members: Vec<Member>,
    queue: VecDeque<Task>,
}

pub struct Team(Rc<RefCell<State>>);

impl Team {
    pub fn new(name: &'static str, size: usize) -> Team {
        Team(Rc::new(RefCell::new(State { name, size, is_starting: false, members: vec![], queue: VecDeque::new() })))
    }

    pub fn push(&self, task: Task) {
        self.0.borrow_mut().queue.push_back(task);
        self.start();
        self.0.borrow_mut().dispatch();
    }

    pub fn start(&self) {
        let mut state = self.0.borrow_mut();
        if !state.members.is_empty() || std::mem::replace(&mut state.is_starting, true) {
            return;
        }
        let (code, size, team) = (Code::of(state.name), state.size, Rc::downgrade(&self.0));
        wasm_bindgen_futures::spawn_local(async move {
            let code = code.await;
            let Some(state) = team.upgrade() else { return };
            let mut state = state.borrow_mut();
            state.is_starting = false;
            match code.and_then(|code| hire(&code, size, &team).map_err(|error| error_text(&error))) {
                Ok(members) => state.members = members,
                Err(cause) => state.fail_all(&Failure::Unavailable(cause)),
            }
        });
    }

    pub fn cancel(&self) {
        self.0.borrow_mut().queue.clear();
        if self.0.borrow().is_busy() {
            self.0.borrow_mut().members.clear();
            self.start();
        }
    }

    pub fn rest(&self) {
        let mut state = self.0.borrow_mut();
        if !state.is_busy() && state.queue.is_empty() {
            state.members.clear();
        }
    }

    fn receive(&self, index: usize, message: Option<FromWorker>) {
        let mut state = self.0.borrow_mut();
        let member = &mut state.members[index];
        match message {
            Some(FromWorker::Ready(build)) if build == BUILD => member.ready = true,
            Some(FromWorker::Ready(_)) | None => state.fail_all(&Failure::OtherBuild),
            Some(FromWorker::Reply(reply)) => {
                member.task.take().into_iter().for_each(|task| task.end(Ok(reply.clone())))
            }
            Some(FromWorker::Crashed(cause)) if !member.ready => state.fail_all(&Failure::Unavailable(cause)),
            Some(FromWorker::Crashed(cause)) => state.crash(index, &Failure::Crashed(cause)),
            Some(FromWorker::Progress(progress)) => {
                let report = member.task.as_ref().and_then(|task| task.on_progress.clone());
                drop(state);
                return report.into_iter().for_each(|report| report(progress));
            }
        }
        state.dispatch();
        if !state.queue.is_empty() {
            drop(state);
            self.start();
        }
    }
}

impl Task {
    fn end(self, reply: Result<Uint8Array, Failure>) {
        // Nobody may be waiting any more.
        let _ = self.reply.send(reply);
    }
}

impl State {
    fn is_busy(&self) -> bool {
        self.members.iter().any(|member| member.task.is_some())
    }

    fn dispatch(&mut self) {
        for (index, member) in self.members.iter_mut().enumerate().filter(|(_, m)| m.ready && m.task.is_none()) {
            let can_take = |task: &Task| index == 0 || task.on_progress.is_none();
            let Some(task) = self.queue.iter().position(can_take).and_then(|at| self.queue.remove(at)) else {
                continue;
            };
            let (request, shared) = (Uint8Array::from(&task.request[..]), task.on_progress.is_some());
            match post(&member.worker, &ToWorker::Ask { request, attachments: task.attachments.clone(), shared }) {
                Ok(()) => member.task = Some(task),
                Err(error) => task.end(Err(Failure::Crashed(error_text(&error)))),
            }
        }
    }

    /// Fails what the crashed worker had a hand in, and queues the others' tasks again.
    fn crash(&mut self, crashed: usize, failure: &Failure) {
        for (index, mut member) in std::mem::take(&mut self.members).into_iter().enumerate() {
            match member.task.take() {
                Some(task) if index == crashed || task.on_progress.is_some() => task.end(Err(failure.clone())),
                Some(task) => self.queue.push_front(task),
                None => {}
            }
        }
    }

    fn fail_all(&mut self, failure: &Failure) {
        let running = self.members.drain(..).filter_map(|mut member| member.task.take());
        running.chain(self.queue.drain(..)).for_each(|task| task.end(Err(failure.clone())));
    }
}

fn post(worker: &Worker, message: &ToWorker) -> Result<(), JsValue> {
    let (message, moved) = message.seal();
    worker.post_message_with_transfer(&message, &moved)
}

fn hire(code: &Code, size: usize, team: &Weak<RefCell<State>>) -> Result<Vec<Member>, JsValue> {
    let member = |index: usize| {
        let team = team.clone();
        let listener = Closure::<dyn Fn(Event)>::new(move |event: Event| {
            let message = match event.dyn_ref::<MessageEvent>() {
                Some(event) => unseal(event.data()),
                None => Some(FromWorker::Crashed(event.dyn_ref().map(ErrorEvent::message).unwrap_or(event.type_()))),
            };
            event.prevent_default();
            if let Some(state) = team.upgrade() {
                Team(state).receive(index, message);
            }
        });
        let worker = code.spawn()?;
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        Ok(Member { worker, ready: false, task: None, _listener: listener })
    };
    let members = (0..size).map(member).collect::<Result<Vec<Member>, JsValue>>()?;
    let ports = Array::new();
    for helper in &members[1..] {
        let channel = MessageChannel::new()?;
        ports.push(&channel.port1());
        post(&helper.worker, &ToWorker::Help(channel.port2()))?;
    }
    if size > 1 {
        post(&members[0].worker, &ToWorker::Lead(ports))?;
    }
    Ok(members)
}
