//! Opening a link, and waiting for the file that it names.

use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline::files::link::{Link, PREFIX, Readings};
use plumbline::tr;
use plumbline::words::list;
use plumbline_worker::files::ReadLink;
use wasm_bindgen::JsValue;

use crate::compare::Compare;
use crate::state::{App, Awaited, Screen, Structure};
use crate::text::{t, text};
use crate::widgets::{Tone, button, dynamic, message};
use crate::workers::FilesPool;
use crate::{intake, learn};

/// Opens the link in the page's address, now and whenever that changes, and asks for its file if it needs one.
pub fn notice() -> AnyView {
    let (app, pool) = (App::get(), FilesPool::of(1));
    let (structure, is_as_linked) = (Structure::of(app), StoredValue::new(true));
    open(app, pool, is_as_linked);
    window_event_listener(ev::hashchange, move |_| open(app, pool, is_as_linked));
    // Once the work is the user's own, a reload should bring that back, and not the link.
    Effect::new(move || {
        app.study.track();
        structure.entries.track();
        if !is_as_linked.get_value() && fragment().is_some() {
            let address = window().location().href().unwrap_or_default();
            let _ = window()
                .history()
                .and_then(|it| it.replace_state_with_url(&JsValue::NULL, "", address.split('#').next()));
        }
        is_as_linked.set_value(false);
    });
    dynamic(move || {
        let Some(Awaited { files, study, .. }) = app.awaited.get() else { return ().into_any() };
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
        let dismiss = button(t("Dismiss", "关闭"), "quiet", move || app.awaited.set(None));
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
    let ticket = app.begin_reading();
    let reply = pool.ask(ReadLink(fragment));
    spawn_local(async move {
        let reply = reply.await;
        pool.rest();
        if !ticket.is_valid() {
            return;
        }
        app.cancel_reading();
        app.notice.set(None);
        match reply {
            Ok(Ok(link)) => {
                is_as_linked.set_value(matches!(link.work, Some((Readings::Sample(_) | Readings::Carried(_), _))));
                apply(app, link);
            }
            Ok(Err(error)) => app.notice.set(Some(error.into())),
            Err(failure) => app.notice.set(Some(failure.into())),
        }
    });
}

fn apply(app: App, Link { screen, work, compare: setup, benchmark, lessons }: Link) {
    app.awaited.set(None);
    match work {
        Some((Readings::Sample(sample), study)) => app.adopt(vec![], Some(sample), sample.record_for(&study), study),
        Some((Readings::Carried(carried), study)) => app.adopt(vec![], None, carried.record(), study),
        Some((Readings::Named { files, fingerprint }, study)) => {
            app.awaited.set(Some(Awaited { files, fingerprint, study, then: compare_if_shown }))
        }
        None => {}
    }
    let compare = Compare::of(app);
    compare.setup.set(setup);
    compare.shows_functions.set(benchmark.is_some());
    benchmark.into_iter().for_each(|benchmark| compare.benchmark.set(benchmark));
    learn::controls(app).set(lessons);
    app.screen.set(screen);
    if app.awaited.with_untracked(Option::is_none) {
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
