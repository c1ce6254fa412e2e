//! Opening a link, and waiting for the file that it names.

use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline::files::ReadOptions;
use plumbline::files::link::{Link, PREFIX, Readings, fingerprint};
use plumbline::record::Record;
use plumbline::study::Study;
use plumbline::tr;
use plumbline::words::list;
use plumbline_worker::files::ReadLink;
use wasm_bindgen::JsValue;

use super::SCREENS;
use crate::compare::Compare;
use crate::shell::Screen;
use crate::state::{App, OpenFile};
use crate::text::{Words, t, text};
use crate::widgets::{Tone, button, dynamic, message};
use crate::workers::FilesPool;
use crate::{intake, learn};

/// A link's settings, until their readings are opened.
#[derive(Clone)]
struct Awaited {
    files: Vec<(String, ReadOptions)>,
    fingerprint: u32,
    study: Study,
}

fn awaited(app: App) -> RwSignal<Option<Awaited>> {
    app.kept(RwSignal::default)
}

/// Opens the link in the page's address, now and whenever that changes, and asks for its file if it needs one.
pub fn notice() -> AnyView {
    let (app, pool) = (App::get(), FilesPool::of(1));
    let is_as_linked = StoredValue::new(true);
    open(app, pool, is_as_linked);
    window_event_listener(ev::hashchange, move |_| open(app, pool, is_as_linked));
    // Once the work is the user's own, a reload should bring that back, and not the link.
    Effect::new(move || {
        app.study.track();
        if !is_as_linked.get_value() && fragment().is_some() {
            let address = window().location().href().unwrap_or_default();
            let _ = window()
                .history()
                .and_then(|it| it.replace_state_with_url(&JsValue::NULL, "", address.split('#').next()));
        }
        is_as_linked.set_value(false);
    });
    dynamic(move || {
        let Some(Awaited { files, study, .. }) = awaited(app).get() else { return ().into_any() };
        let words = text(move |language| {
            let series = list(study.series_names(), language);
            let file = match files.is_empty() {
                true => tr!(language, "a file", "数据文件"),
                false => list(files.iter().map(|file| &file.0), language),
            };
            tr!(
                language,
                "This link holds settings but no readings. Open {file} (with {series}), and they will be applied.",
                "此链接只含设置，不含测值。请打开 {file}（包含 {series}），设置随后生效。"
            )
        });
        let dismiss = button(t("Dismiss", "关闭"), "quiet", move || awaited(app).set(None));
        message(
            Tone::Note,
            words,
            (button(t("Choose the file", "选择文件"), "primary", intake::pick), dismiss).into_any(),
        )
    })
}

fn fragment() -> Option<String> {
    window().location().hash().ok().filter(|hash| hash.starts_with(PREFIX))
}

fn open(app: App, pool: FilesPool, is_as_linked: StoredValue<bool>) {
    let Some(fragment) = fragment() else { return };
    app.is_reading.set(true);
    let reply = pool.ask(ReadLink(fragment));
    spawn_local(async move {
        let reply = reply.await;
        pool.rest();
        app.is_reading.set(false);
        app.notice.set(None);
        match reply {
            Ok(Ok(link)) => {
                is_as_linked.set_value(matches!(link.work, Some((Readings::Sample(_) | Readings::Carried(_), _))));
                apply(app, link);
            }
            Ok(Err(error)) => app.notice.set(Some(Words::new(move |language| error.words(language)))),
            Err(failure) => app.notice.set(Some(Words::new(move |language| failure.words(language)))),
        }
    });
}

fn apply(app: App, Link { screen, work, compare: setup, benchmark, lessons }: Link) {
    awaited(app).set(None);
    match work {
        Some((Readings::Sample(sample), study)) => app.adopt(vec![], Some(sample), sample.record(), study),
        Some((Readings::Carried(carried), study)) => app.adopt(vec![], None, carried.record(), study),
        Some((Readings::Named { files, fingerprint }, study)) => {
            awaited(app).set(Some(Awaited { files, fingerprint, study }))
        }
        None => {}
    }
    let compare = Compare::of(app);
    compare.setup.set(setup);
    compare.shows_functions.set(benchmark.is_some());
    benchmark.into_iter().for_each(|benchmark| compare.benchmark.set(benchmark));
    learn::controls(app).set(lessons);
    SCREENS.iter().filter(|pair| pair.1 == screen).for_each(|pair| app.screen.set(pair.0));
    if awaited(app).with_untracked(Option::is_none) {
        compare_if_shown(app);
    }
}

/// Analyse and the lessons run by themselves. Compare has to be asked.
fn compare_if_shown(app: App) {
    let compare = Compare::of(app);
    if untrack(|| app.screen.get() == Screen::Compare && compare.can_run(app)) {
        compare.run(app);
    }
}

/// Has the files that a link awaits read as its sender read them. A lone file may have been renamed on the way.
pub fn prepare(app: App, files: &mut [OpenFile]) {
    let Some(Awaited { files: named, .. }) = awaited(app).get_untracked() else { return };
    let is_lone = files.len() == 1 && named.len() == 1;
    for file in files.iter_mut().filter(|file| file.options == ReadOptions::default()) {
        if let Some((_, options)) = named.iter().find(|(name, _)| is_lone || *name == file.name) {
            file.options = options.clone();
        }
    }
}

/// The study of a link that was waiting for these readings.
pub fn awaited_study(app: App, record: &Record) -> Option<Study> {
    let has_series = |waiting: &Awaited| waiting.study.series_names().all(|name| record.find(name).is_some());
    let Awaited { study, fingerprint: sent, .. } = awaited(app).get_untracked().filter(has_series)?;
    awaited(app).set(None);
    if fingerprint(record, &study) != sent {
        app.notice.set(Some(Words::new(|language| {
            tr!(
                language,
                "The link's settings were applied, but these readings are not the same as the sender's, so the numbers may differ.",
                "已应用链接中的设置，但这些测值与发送者的不完全相同，因此结果可能不同。"
            )
        })));
    }
    // By then the caller has taken up the readings and the study.
    spawn_local(async move { compare_if_shown(app) });
    Some(study)
}
