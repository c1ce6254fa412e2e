//! The hosted page's copy for use offline (www/offline/sw.js), its updates, and the single file for download.

use std::time::Duration;

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{ServiceWorkerRegistration, ServiceWorkerState};

use crate::state::App;
use crate::storage::Storage;
use crate::text::t;
use crate::widgets::{Tone, button, message, when};

/// Storing the page waits for this long a lull, so that it takes no bandwidth from the first result.
const LULL: Duration = Duration::from_millis(1500);

#[derive(Clone, Copy)]
struct Offline {
    registration: StoredValue<Option<ServiceWorkerRegistration>, LocalStorage>,
    is_stored: RwSignal<bool>,
    has_update: RwSignal<bool>,
    /// Whether this tab asked for the update, and so should reload for it. Other tabs keep their release.
    is_updating: StoredValue<bool>,
}

/// The single-file page has no manifest, and needs nothing more to work offline.
fn is_hosted() -> bool {
    document().query_selector("link[rel=manifest]").is_ok_and(|link| link.is_some())
}

impl Offline {
    fn get(app: App) -> Offline {
        app.kept(|| {
            let offline = Offline {
                registration: StoredValue::new_local(None),
                is_stored: RwSignal::new(false),
                has_update: RwSignal::new(false),
                is_updating: StoredValue::new(false),
            };
            Effect::new(move || {
                if is_hosted() && app.state() != "working" && offline.registration.with_value(Option::is_none) {
                    let timer = set_timeout_with_handle(move || spawn_local(offline.register()), LULL);
                    on_cleanup(move || timer.iter().for_each(TimeoutHandle::clear));
                }
            });
            offline
        })
    }

    /// Without HTTPS, and in some private windows, there is no service worker, and the page simply needs the network.
    async fn register(self) {
        let workers = window().navigator().service_worker();
        if workers.is_undefined() {
            return;
        }
        let registered = JsFuture::from(workers.register("sw.js")).await;
        if let Ok(registration) = registered.and_then(JsCast::dyn_into::<ServiceWorkerRegistration>) {
            registration.set_onupdatefound(Some(&self.listener()));
            self.registration.set_value(Some(registration));
            self.look();
        }
    }

    fn listener(self) -> js_sys::Function {
        Closure::<dyn Fn()>::new(move || self.look()).into_js_value().unchecked_into()
    }

    /// Takes note of the releases that are being stored, waiting and in use.
    fn look(self) {
        let Some(registration) = self.registration.get_value() else { return };
        let (waiting, active) = (registration.waiting(), registration.active());
        for worker in [&registration.installing(), &waiting, &active].into_iter().flatten() {
            worker.set_onstatechange(Some(&self.listener()));
        }
        let is_ready = active.is_some_and(|active| active.state() == ServiceWorkerState::Activated);
        if is_ready {
            self.is_stored.set(true);
        }
        match waiting {
            Some(_) if is_ready => self.has_update.set(true),
            None if is_ready && self.is_updating.get_value() => drop(window().location().reload()),
            _ => {}
        }
    }

    fn update(self) {
        self.is_updating.set_value(true);
        match self.registration.get_value().and_then(|registration| registration.waiting()) {
            Some(waiting) => drop(waiting.post_message(&"take over".into())),
            None => self.look(),
        }
    }
}

/// Offers a new release once all of it is stored.
pub fn notice() -> AnyView {
    let app = App::get();
    let (offline, is_held_back) = (Offline::get(app), RwSignal::new(false));
    let update = move || {
        spawn_local(async move {
            let storage = Storage::of(app);
            storage.flush().await;
            let is_kept = !untrack(|| storage.has_unsaved_work());
            is_held_back.set(!is_kept);
            if is_kept {
                offline.update();
            }
        });
    };
    let buttons = move || {
        let later = button(t("Later", "稍后"), "quiet", move || offline.has_update.set(false));
        (button(t("Update now", "立即更新"), "primary", update), later).into_any()
    };
    let offer = move || {
        let words = t(
            "A new version of Plumbline is ready. Your work is kept.",
            "Plumbline 的新版本已就绪。更新不会丢失你的工作。",
        );
        message(Tone::Note, words, buttons())
    };
    let held_back = move || {
        let words = t(
            "Not updated: this browser could not keep your work. Save it as a project file first.",
            "尚未更新：浏览器未能保存你的工作。请先把它保存为工程文件。",
        );
        message(Tone::Caution, words, buttons())
    };
    let shows = move |held: bool| move || offline.has_update.get() && is_held_back.get() == held;
    (when(shows(false), offer), when(shows(true), held_back)).into_any()
}

pub fn footer() -> AnyView {
    let offline = Offline::get(App::get());
    let stored = t("Stored on this device: this page now works offline.", "已存入本机：本页面现在可以离线使用。");
    let footer = move || {
        view! {
            <footer class="hint">
                <span hidden=move || !offline.is_stored.get()>{stored}</span>
                <a href="plumbline.html" download="plumbline.html">{t("Download Plumbline as one file", "下载单文件版 Plumbline")}</a>
            </footer>
        }
    };
    is_hosted().then(footer).into_any()
}
