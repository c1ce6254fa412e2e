//! The Share button and its dialog.

use leptos::ev;
use leptos::html::Textarea;
use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline::files::link::{Link, Readings, TRAVELS_WELL};
use plumbline::study::lessons::Lesson;
use plumbline::study::lessons::watch::Ground;
use plumbline::study::samples::Sample;
use plumbline::tr;
use plumbline::words::{Language, list};
use plumbline_worker::files::WriteLink;
use wasm_bindgen_futures::JsFuture;

use crate::compare::Compare;
use crate::learn;
use crate::state::{App, Screen};
use crate::text::{Words, t, text};
use crate::widgets::{self, Field, Tone, button_if, dynamic, hint, message, modal, when};
use crate::workers::{Failure, FilesPool};

pub fn button() -> AnyView {
    let (app, is_open) = (App::get(), RwSignal::new(false));
    (
        widgets::button(t("Share", "分享"), "quiet", move || is_open.set(true)),
        when(move || is_open.get(), move || dialog(app, is_open)),
    )
        .into_any()
}

/// Whether the screen shows anything of the open readings. Most lessons do not.
fn uses_readings(app: App) -> bool {
    let lessons = learn::controls(app).get();
    let is_own = lessons.open == Lesson::Watch && lessons.watch.ground == Ground::Own;
    app.has_record()
        && match app.screen.get() {
            Screen::Learn => is_own,
            Screen::Compare => !Compare::of(app).shows_functions.get(),
            _ => true,
        }
}

/// The open sample, unless its readings have been added to or relabelled.
fn sample(app: App) -> Option<Sample> {
    app.sample.get().filter(|sample| sample.record_for(&app.study.get()) == *app.record.get())
}

fn link(app: App, with_readings: bool) -> Link {
    let (record, study, compare) = (app.record.get(), app.study.get(), Compare::of(app));
    let readings = || match sample(app) {
        Some(sample) => Readings::Sample(sample),
        None if with_readings => Readings::carried(&record, &study),
        None => Readings::named(
            app.files.get().into_iter().map(|file| (file.name, file.options)).collect(),
            &record,
            &study,
        ),
    };
    Link {
        screen: app.screen.get(),
        work: uses_readings(app).then(|| (readings(), study.clone())),
        compare: compare.setup.get(),
        benchmark: compare.shows_functions.get().then(|| compare.benchmark.get()),
        lessons: learn::controls(app).get(),
    }
}

/// This page's address, without its query or fragment.
fn page_address() -> String {
    window().location().href().unwrap_or_default().split(['?', '#']).next().unwrap_or_default().into()
}

fn dialog(app: App, is_open: RwSignal<bool>) -> AnyView {
    let (dialog, field) = (modal(true.into()), NodeRef::<Textarea>::new());
    let (pool, with_readings, is_copied) = (FilesPool::of(1), RwSignal::new(false), RwSignal::new(false));
    let made: RwSignal<Option<Result<String, Words>>> = RwSignal::new(None);
    Effect::new(move || {
        made.set(None);
        is_copied.set(false);
        pool.cancel();
        let reply = pool.ask(WriteLink(link(app, with_readings.get())));
        spawn_local(async move {
            made.try_set(Some(match reply.await {
                Ok(Ok(fragment)) => Ok(page_address() + &fragment),
                Ok(Err(error)) => Err(error.into()),
                Err(Failure::Cancelled) => return,
                Err(failure) => Err(failure.into()),
            }));
        });
    });
    let address = move || made.get().and_then(Result::ok).unwrap_or_default();
    // Where the clipboard is closed to the page, the link is left selected for Ctrl+C.
    let copy = move || {
        field.get().inspect(|field| field.select());
        let clipboard = window().navigator().clipboard();
        if !clipboard.is_undefined() {
            let written = JsFuture::from(clipboard.write_text(&address()));
            spawn_local(async move { is_copied.try_set(written.await.is_ok()).map_or((), drop) });
        }
    };
    let has_own_readings = uses_readings(app) && sample(app).is_none();
    let choice = has_own_readings.then(|| {
        Field::new(t("Put the readings in the link", "把测值放入链接"))
            .checkbox(move || with_readings.get(), move |with| with_readings.set(with))
    });
    let remark = move || match made.get() {
        Some(Err(words)) => message(Tone::Problem, words.text(), ().into_any()),
        Some(Ok(address)) if address.len() > TRAVELS_WELL => {
            let count = address.len();
            let words = text(move |language| {
                tr!(
                    language,
                    "The link is {count} characters long, and some mail and chat programs would cut it. A cut link is refused, never misread.",
                    "此链接长 {count} 个字符，有些邮件和聊天软件会将它截断。被截断的链接会被拒绝，不会被误读。"
                )
            });
            message(Tone::Caution, words, ().into_any())
        }
        _ => ().into_any(),
    };
    let from_disk = page_address().starts_with("file:").then(|| {
        hint(t(
            "This page is a file on your computer. Others add the part from # onwards to the address of their own copy.",
            "本页面是你电脑上的文件。他人需把从 # 开始的部分接在自己那份文件的地址后面。",
        ))
    });
    let models = (app.screen.get() == Screen::Monitor).then(|| {
        hint(t(
            "A link holds no monitored sensors or models. To pass those on, send a saved project.",
            "链接不包含监测中的测点及其模型。如需转交，请发送保存的工程文件。",
        ))
    });
    let title = t("Share a link", "分享链接");
    let (copy_words, copied_words) = (t("Copy link", "复制链接"), t("Copied", "已复制"));
    let copy_label = text(move |_| if is_copied.get() { copied_words.get() } else { copy_words.get() });
    view! {
        <dialog node_ref=dialog class="share" aria-label=title on:close=move |_: ev::Event| is_open.set(false)>
            <h2>{title}</h2>
            {choice}
            <p>{text(move |language| contents(app, has_own_readings, with_readings.get(), language))}</p>
            <textarea node_ref=field readonly rows="4" aria-label=t("Link", "链接") prop:value=address
                placeholder=text(move |_| if made.with(Option::is_none) { "…".into() } else { String::new() })></textarea>
            {dynamic(remark)}
            {models}
            {from_disk}
            <div class="row end" aria-live="polite">
                {widgets::button(t("Close", "关闭"), "", move || dialog.get().iter().for_each(|dialog| dialog.close()))}
                {button_if(move || !address().is_empty(), copy_label, "primary", copy)}
            </div>
        </dialog>
    }
    .into_any()
}

/// What the link gives away.
fn contents(app: App, has_own_readings: bool, with_readings: bool, language: Language) -> String {
    let series = list(app.study.get().series_names(), language);
    match (has_own_readings, with_readings) {
        (false, _) => tr!(
            language,
            "The link opens this screen with the same sample, settings and seed.",
            "此链接以相同的示例、设置和随机种子打开本页面。"
        ),
        (true, false) => tr!(
            language,
            "The link holds your settings and the names of your file and columns, but no readings. Whoever opens it is asked for the same file.",
            "链接包含你的设置以及文件名和列名，不含测值。对方打开时会被要求选择同一个文件。"
        ),
        (true, true) => tr!(
            language,
            "The link holds every reading of: {series}. Anyone who has the link has them. Browsers never send that part of an address to the host.",
            "链接包含以下序列的全部测值：{series}。拿到链接的人都能看到它们。浏览器不会把地址的这一部分发给服务器。"
        ),
    }
}
