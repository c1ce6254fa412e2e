//! The projects kept in this browser: in IndexedDB, each the very bytes of a project file under a key of its own.

use idb::{Database, DatabaseEvent, Factory, ObjectStoreParams, TransactionMode};
use js_sys::{Object, Reflect};
use leptos::prelude::window;
use plumbline::order::Order;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

const STORE: &str = "projects";

#[derive(Clone)]
pub struct Shelved {
    pub key: String,
    pub name: String,
    /// Milliseconds since 1970. It also tells one save from the next.
    pub saved: f64,
    pub sensors: usize,
    /// A file that was only opened. The next such takes its place.
    pub is_untouched: bool,
    pub file: Blob,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Blocked,
    Full,
    /// Another tab has saved under this key since this one last did.
    Overtaken,
}

impl Shelved {
    fn to_js(&self) -> JsValue {
        let fields: [(&str, JsValue); 6] = [
            ("key", self.key.as_str().into()),
            ("name", self.name.as_str().into()),
            ("saved", self.saved.into()),
            ("sensors", self.sensors.into()),
            ("untouched", self.is_untouched.into()),
            ("file", self.file.clone().into()),
        ];
        let object = Object::new();
        for (name, value) in fields {
            Reflect::set(&object, &name.into(), &value).expect("a new object takes any field");
        }
        object.into()
    }

    fn from_js(object: &JsValue) -> Option<Shelved> {
        let field = |name: &str| Reflect::get(object, &name.into()).unwrap_or_default();
        Some(Shelved {
            key: field("key").as_string()?,
            name: field("name").as_string().unwrap_or_default(),
            saved: field("saved").as_f64().unwrap_or_default(),
            sensors: field("sensors").as_f64().unwrap_or_default() as usize,
            is_untouched: field("untouched").is_truthy(),
            file: field("file").dyn_into().or_else(|_| Blob::new()).ok()?,
        })
    }
}

impl From<idb::Error> for Refusal {
    fn from(error: idb::Error) -> Refusal {
        let is_full =
            |error: &JsValue| Reflect::get(error, &"name".into()).is_ok_and(|name| name == "QuotaExceededError");
        match &error {
            idb::Error::DomException(error) if is_full(error) => Refusal::Full,
            idb::Error::UpdateFailed(error) if is_full(error) => Refusal::Full,
            _ => Refusal::Blocked,
        }
    }
}

/// Two copies of Plumbline on one host share its storage, so the name includes the page's folder.
pub fn name() -> String {
    let path = window().location().pathname().unwrap_or_default();
    format!("plumbline {}", path.rsplit_once('/').map_or("", |(folder, _)| folder))
}

async fn connect() -> Result<Database, idb::Error> {
    let mut request = Factory::new()?.open(&name(), None)?;
    request.on_upgrade_needed(|event| {
        // If this fails there is no store, which the first transaction reports.
        let _ = event.database().and_then(|database| database.create_object_store(STORE, ObjectStoreParams::new()));
    });
    request.await
}

/// Newest first.
pub async fn list() -> Result<Vec<Shelved>, Refusal> {
    let transaction = connect().await?.transaction(&[STORE], TransactionMode::ReadOnly)?;
    transaction.database().close();
    let all = transaction.object_store(STORE)?.get_all(None, None)?.await?;
    let mut all: Vec<Shelved> = all.iter().filter_map(Shelved::from_js).collect();
    all.order_by(|a, b| b.saved.total_cmp(&a.saved));
    Ok(all)
}

/// Writes `project` unless its key holds another save than the one made at `last_saved`. It is all or nothing.
pub async fn put(project: &Shelved, last_saved: Option<f64>) -> Result<(), Refusal> {
    let transaction = connect().await?.transaction(&[STORE], TransactionMode::ReadWrite)?;
    transaction.database().close();
    let store = transaction.object_store(STORE)?;
    let others: Vec<Shelved> = store.get_all(None, None)?.await?.iter().filter_map(Shelved::from_js).collect();
    if others.iter().any(|other| other.key == project.key && Some(other.saved) != last_saved) {
        return Err(Refusal::Overtaken);
    }
    for other in others.iter().filter(|other| other.is_untouched && project.is_untouched) {
        store.delete(JsValue::from(&other.key))?.await?;
    }
    store.put(&project.to_js(), Some(&project.key.as_str().into()))?.await?;
    // A full disk aborts the transaction only as it commits.
    if transaction.await?.is_committed() { Ok(()) } else { Err(Refusal::Full) }
}

pub async fn delete(key: &str) -> Result<(), Refusal> {
    let transaction = connect().await?.transaction(&[STORE], TransactionMode::ReadWrite)?;
    transaction.database().close();
    transaction.object_store(STORE)?.delete(JsValue::from(key))?.await?;
    transaction.await?;
    Ok(())
}
