//! A worker's code, fetched and compiled once however many workers run it.
//!
//! Workers are classic scripts made from a blob: only those start from `file://`, and they inherit the page's
//! content security policy, which a worker with an address of its own would not.

use std::cell::RefCell;

use futures::FutureExt;
use futures::future::{LocalBoxFuture, Shared, join};
use js_sys::WebAssembly;
use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Response, Url, Worker};

use crate::browser::{blob, error_text};

/// Follows wasm-bindgen's glue. A trap inside a future would otherwise never reach the page.
const START: &str = "
onunhandledrejection = event => { throw event.reason; };
onmessage = event => wasm_bindgen.initSync({ module: event.data });";

type Loading = Shared<LocalBoxFuture<'static, Result<Code, String>>>;

thread_local! {
    static LOADED: RefCell<Vec<(&'static str, Loading)>> = const { RefCell::new(vec![]) };
}

#[derive(Clone)]
pub struct Code {
    script_url: String,
    module: JsValue,
}

impl Code {
    /// After a failure, the next call tries again.
    pub fn of(name: &'static str) -> Loading {
        LOADED.with_borrow_mut(|loaded| {
            loaded.retain(|(_, loading)| !matches!(loading.peek(), Some(Err(_))));
            loaded.iter().find(|known| known.0 == name).map(|known| known.1.clone()).unwrap_or_else(|| {
                let loading = load(name).map(|code| code.map_err(|error| error_text(&error))).boxed_local().shared();
                loaded.push((name, loading.clone()));
                loading
            })
        })
    }

    pub fn spawn(&self) -> Result<Worker, JsValue> {
        let worker = Worker::new(&self.script_url)?;
        worker.post_message(&self.module)?;
        Ok(worker)
    }
}

async fn load(name: &str) -> Result<Code, JsValue> {
    let (glue, wasm) = join(fetch(format!("{name}.js")), fetch(format!("{name}_bg.wasm"))).await;
    let glue = JsFuture::from(glue?.text()?).await?.as_string().unwrap_or_default();
    let module = JsFuture::from(WebAssembly::compile(&JsFuture::from(wasm?.array_buffer()?).await?)).await?;
    let script_url = Url::create_object_url_with_blob(&blob(&(glue + START).into(), "text/javascript"))?;
    Ok(Code { script_url, module })
}

/// The element of a file's name holds its address: a name with the content's hash or, in the single file, the content.
async fn fetch(file: String) -> Result<Response, JsValue> {
    let address = document().get_element_by_id(&file).and_then(|element| element.text_content()).ok_or(&file)?;
    let response: Response = JsFuture::from(window().fetch_with_str(&address)).await?.unchecked_into();
    if response.ok() { Ok(response) } else { Err(format!("{file}: HTTP {}", response.status()).into()) }
}
