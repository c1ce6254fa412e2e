//! A worker's main loop: decode a request, run it, reply.

use futures::StreamExt;
use futures::channel::mpsc;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent, MessagePort};

use crate::crew::Crew;
use crate::envelope::{FromWorker, ToWorker, decode, unseal};
use crate::{BUILD, Requests};

/// What a job has to hand.
#[derive(Default)]
pub struct Desk {
    /// Scores a search's candidates, and reports progress to the page.
    pub pool: Crew,
    /// The `Blob`s that came with the request.
    pub attachments: Array,
}

/// Answers requests, one at a time, for as long as the worker lives. `help` serves a lead worker's port.
pub fn serve<R: Requests>(help: fn(MessagePort)) {
    std::panic::set_hook(Box::new(|panic| post(&FromWorker::Crashed(panic.to_string()))));
    let (sender, mut inbox) = mpsc::unbounded();
    scope().set_onmessage(Some(&listener(move |message| drop(sender.unbounded_send(message)))));
    post(&FromWorker::Ready(BUILD.into()));
    wasm_bindgen_futures::spawn_local(async move {
        let mut desk = Desk::default();
        while let Some(message) = inbox.next().await {
            match unseal(message) {
                Some(ToWorker::Lead(ports)) => desk.pool.lead(ports.iter().map(JsCast::unchecked_into).collect()),
                Some(ToWorker::Help(port)) => help(port),
                Some(ToWorker::Ask { request, attachments, shared }) => {
                    desk.attachments = attachments;
                    desk.pool.begin(shared);
                    let reply = decode::<R>(&request).answer(&mut desk).await;
                    post(&FromWorker::Reply(Uint8Array::from(&reply[..])));
                    desk.pool.close();
                }
                None => post(&FromWorker::Crashed("unreadable request".into())),
            }
        }
    });
}

pub(crate) fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

pub(crate) fn post(message: &FromWorker) {
    let (message, moved) = message.seal();
    // The page is the only one that could be told of a failure to reach the page.
    let _ = scope().post_message_with_transfer(&message, &moved);
}

/// An `onmessage` handler that lives as long as the worker.
pub(crate) fn listener(mut handle: impl FnMut(JsValue) + 'static) -> js_sys::Function {
    Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| handle(event.data())).into_js_value().into()
}
