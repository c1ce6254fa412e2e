//! Small services of the browser: settings, blobs and downloads.

use js_sys::{Array, Uint8Array};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, Url, UrlSearchParams};

/// A parameter of the page's address.
pub fn query(name: &str) -> Option<String> {
    UrlSearchParams::new_with_str(&window().location().search().ok()?).ok()?.get(name)
}

/// A preference from an earlier visit.
pub fn recall(name: &str) -> Option<String> {
    window().local_storage().ok()??.get_item(&format!("plumbline.{name}")).ok()?
}

/// Where storage is blocked, a preference simply lasts for this visit.
pub fn remember(name: &str, value: &str) {
    if let Ok(Some(storage)) = window().local_storage() {
        let _ = storage.set_item(&format!("plumbline.{name}"), value);
    }
}

/// `content` is a string, a buffer or a typed array.
pub fn blob(content: &JsValue, media_type: &str) -> Blob {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    Blob::new_with_blob_sequence_and_options(&Array::of1(content), &options).expect("a blob can hold anything")
}

/// Hands bytes to the user as a file.
pub fn download(name: &str, media_type: &str, bytes: &[u8]) {
    download_blob(name, &blob(&Uint8Array::from(bytes), media_type));
}

/// The browser replaces whatever a file's name cannot hold.
pub fn download_blob(name: &str, blob: &Blob) {
    let (Ok(url), Ok(link)) = (Url::create_object_url_with_blob(blob), document().create_element("a")) else { return };
    let link: HtmlAnchorElement = link.unchecked_into();
    link.set_href(&url);
    link.set_download(name);
    link.click();
    set_timeout(move || drop(Url::revoke_object_url(&url)), std::time::Duration::from_secs(60));
}

/// What a script error says.
pub fn error_text(error: &JsValue) -> String {
    match error.dyn_ref::<js_sys::Error>() {
        Some(error) => error.message().into(),
        None => error.as_string().unwrap_or_default(),
    }
}

/// Milliseconds since the page was opened.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

/// A moment in milliseconds since 1970, as whole seconds on this device's wall clock: the way records count time.
pub fn wall_time(milliseconds: f64) -> f64 {
    (milliseconds / 1000.0).floor() - 60.0 * js_sys::Date::new(&milliseconds.into()).get_timezone_offset()
}
