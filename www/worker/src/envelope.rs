//! What the page and a worker post to each other. Payloads are postcard bytes, transferred without a copy.

use js_sys::{Array, Uint8Array};
use plumbline::study::Progress;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::preserve;
use wasm_bindgen::JsValue;

#[derive(Serialize, Deserialize)]
pub enum ToWorker {
    /// Makes this worker the lead, with a port to each of the others.
    Lead(#[serde(with = "preserve")] Array),
    /// The port on which the lead sends candidates.
    Help(#[serde(with = "preserve")] web_sys::MessagePort),
    Ask {
        #[serde(with = "preserve")]
        request: Uint8Array,
        /// `Blob`s, which stay out of the page's memory.
        #[serde(with = "preserve")]
        attachments: Array,
        /// Whether the lead may hand candidates to the others.
        shared: bool,
    },
}

#[derive(Serialize, Deserialize)]
pub enum FromWorker {
    /// The worker's [`crate::BUILD`].
    Ready(String),
    Progress(Progress),
    Reply(#[serde(with = "preserve")] Uint8Array),
    Crashed(String),
}

impl ToWorker {
    /// The message, and the objects whose ownership goes with it.
    pub fn seal(&self) -> (JsValue, Array) {
        let moved = match self {
            ToWorker::Lead(ports) => ports.clone(),
            ToWorker::Help(port) => Array::of1(port),
            ToWorker::Ask { request, .. } => Array::of1(&request.buffer()),
        };
        (to_js(self), moved)
    }
}

impl FromWorker {
    pub fn seal(&self) -> (JsValue, Array) {
        let moved = if let FromWorker::Reply(reply) = self { Array::of1(&reply.buffer()) } else { Array::new() };
        (to_js(self), moved)
    }
}

fn to_js(envelope: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(envelope).expect("an envelope is plain data")
}

/// `None` for a message from another build.
pub fn unseal<T: DeserializeOwned>(message: JsValue) -> Option<T> {
    serde_wasm_bindgen::from_value(message).ok()
}

pub fn encode(payload: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(payload).expect("a payload is plain data")
}

pub fn decode<T: DeserializeOwned>(payload: &Uint8Array) -> T {
    postcard::from_bytes(&payload.to_vec()).expect("both ends are of one build")
}
