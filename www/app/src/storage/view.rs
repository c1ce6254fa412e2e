//! Save and Projects in the header, and what storage has to say.

use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline::record::Clock;
use plumbline::tr;

use super::{Shelved, Snapshot, Storage, Trouble, download_project, shelf};
use crate::browser::wall_time;
use crate::state::App;
use crate::text::{t, text};
use crate::widgets::{Field, Tone, button, button_if, dynamic, hint, message, modal, when};

#[derive(Clone, Copy)]
struct IsListing(RwSignal<bool>);

fn is_listing(app: App) -> RwSignal<bool> {
    app.kept(|| IsListing(RwSignal::new(false))).0
}

pub fn buttons(app: App) -> AnyView {
    let (storage, is_listing) = (Storage::of(app), is_listing(app));
    let dialog = modal(is_listing.into());
    let title = t("Projects in this browser", "本浏览器中的工程");
    let has_any = move || app.has_record() || storage.shelf.with(|shelf| !shelf.is_empty());
    view! {
        <span data-unsaved=move || storage.has_unsaved_work().to_string()>
            {button_if(move || app.has_record(), t("Save", "保存"), "quiet", move || storage.save())}
        </span>
        {button_if(has_any, t("Projects", "工程"), "quiet", move || is_listing.set(true))}
        <dialog node_ref=dialog aria-label=title on:close=move |_: ev::Event| is_listing.set(false)>
            <h2>{title}</h2>
            {when(move || is_listing.get(), move || listing(storage))}
        </dialog>
    }
    .into_any()
}

fn listing(storage: Storage) -> AnyView {
    spawn_local(storage.read_shelf());
    let name = move || {
        Field::new(t("Name of the open project", "当前工程的名称")).around(|id, _| {
            let rename = move |event| storage.name.set(event_target_value(&event));
            view! { <input id=id type="text" maxlength="200" prop:value=storage.name on:change=rename/> }.into_any()
        })
    };
    let rows =
        dynamic(move || storage.shelf.get().into_iter().map(|project| row(storage, project)).collect_view().into_any());
    view! {
        {hint(t(
            "Your work is kept here as you go. Browsers may clear their storage, so the file from Save is the record.",
            "工作内容会随时自动保存在这里。浏览器可能清空存储，请以“保存”得到的文件为准。",
        ))}
        <ul class="shelf">{rows}</ul>
        {when(move || storage.app.has_record(), name)}
        <div class="row end">{button(t("Close", "关闭"), "", move || is_listing(storage.app).set(false))}</div>
    }
    .into_any()
}

fn row(storage: Storage, project: Shelved) -> AnyView {
    let is_open = storage.place.get_value().read_untracked().key == project.key;
    let (name, sensors, megabytes) = (project.name.clone(), project.sensors, (project.file.size() / 1e5).ceil() / 10.0);
    let when = Clock::Calendar.label((wall_time(project.saved) / 60.0).floor() * 60.0);
    let about = text(move |language| match sensors {
        0 => format!("{when} · {megabytes} MB"),
        _ => tr!(
            language,
            "{when} · {sensors} monitored · {megabytes} MB",
            "{when} · 监测 {sensors} 个测点 · {megabytes} MB"
        ),
    });
    let project = StoredValue::new(project);
    let open = move || {
        is_listing(storage.app).set(false);
        spawn_local(storage.open_shelved(project.get_value()));
    };
    let delete = move || {
        let Shelved { key, name, .. } = project.get_value();
        let language = storage.app.language.get_untracked();
        let question = tr!(language, "Delete “{name}” from this browser?", "从本浏览器中删除“{name}”？");
        if window().confirm_with_message(&question).unwrap_or(false) {
            spawn_local(async move {
                let _ = shelf::delete(&key).await;
                storage.read_shelf().await;
                storage.flush().await;
            });
        }
    };
    let download = move || project.with_value(|project| download_project(&project.name, &project.file));
    view! {
        <li>
            <div><strong>{name}</strong>{hint(about)}</div>
            {is_open.then(|| view! { <span class="badge">{t("Open now", "已打开")}</span> })}
            {(!is_open).then(|| button(t("Open", "打开"), "small", open))}
            {button(t("Download", "下载"), "quiet small", download)}
            {button_if(move || !is_open, t("Delete", "删除"), "quiet small", delete)}
        </li>
    }
    .into_any()
}

pub fn messages(app: App) -> AnyView {
    let storage = Storage::of(app);
    let stranded = dynamic(move || {
        let stranded = storage.leaving.get().into_iter().filter(|(_, has_failed)| *has_failed);
        stranded.map(|(snapshot, _)| stranded_message(storage, snapshot)).collect_view().into_any()
    });
    (dynamic(move || storage.trouble.get().map(|trouble| trouble_message(storage, trouble)).into_any()), stranded)
        .into_any()
}

fn trouble_message(storage: Storage, trouble: Trouble) -> AnyView {
    let projects = || button(t("Projects", "工程"), "", move || is_listing(storage.app).set(true));
    let (tone, words, action) = match trouble {
        Trouble::Unsaved(why) => {
            let words = text(move |language| {
                let why = why.say(language);
                tr!(
                    language,
                    "Your work is not being saved automatically. {why} Save it as a file before you close this tab.",
                    "无法自动保存。{why}关闭本页之前，请将工程保存为文件。"
                )
            });
            (Tone::Caution, words, button(t("Save as a file", "保存为文件"), "", move || storage.save()))
        }
        Trouble::Copied => {
            let words = t(
                "Another tab has changed this project. This tab's version is now kept as a copy beside it, so neither is lost.",
                "另一个标签页修改了此工程。本页的版本已另存为副本，两者都不会丢失。",
            );
            (Tone::Caution, words, projects())
        }
        Trouble::OpenElsewhere => {
            let words = t(
                "This project is open in another tab too. If you change it in both, each version is kept separately.",
                "此工程已在另一个标签页中打开。如果两边都作修改，两个版本会分别保存。",
            );
            (Tone::Note, words, ().into_any())
        }
        Trouble::Outdated => {
            let words = t(
                "Another tab has changed this project, so what is shown here is out of date.",
                "另一个标签页修改了此工程，本页显示的内容已过时。",
            );
            (Tone::Caution, words, button(t("Open its version", "打开其版本"), "", move || storage.reload()))
        }
        Trouble::Unopened(project, why) => {
            let name = project.name.clone();
            let words = text(move |language| {
                let why = why.say(language);
                tr!(
                    language,
                    "“{name}”, kept in this browser, could not be opened and has been left as it is. {why}",
                    "无法打开本浏览器中保存的“{name}”，已保持原样。{why}"
                )
            });
            (
                Tone::Problem,
                words,
                button(t("Download it", "下载该工程"), "", move || download_project(&project.name, &project.file)),
            )
        }
        Trouble::PutAway(name) => {
            let words = text(move |language| {
                tr!(
                    language,
                    "“{name}” and its models are kept under Projects. To judge new readings against them, open it and use Add readings.",
                    "“{name}”及其模型已保存在“工程”中。如需用它们评判新测值，请打开该工程并点击“添加测值”。"
                )
            });
            (Tone::Note, words, projects())
        }
    };
    message(tone, words, (action, button(t("Dismiss", "关闭"), "quiet", move || storage.trouble.set(None))).into_any())
}

/// A project that left the page and could not be kept stays in memory until the user has decided.
fn stranded_message(storage: Storage, snapshot: Snapshot) -> AnyView {
    let name = snapshot.work.name.clone();
    let words = text(move |language| {
        tr!(
            language,
            "“{name}”, which was open before, could not be kept in this browser.",
            "之前打开的“{name}”未能保存到本浏览器。"
        )
    });
    let forget =
        move |gone: &Snapshot| storage.leaving.update(|leaving| leaving.retain(|(other, _)| !other.is_in(gone)));
    let snapshot = StoredValue::new(snapshot);
    let save = move || {
        let snapshot = snapshot.get_value();
        spawn_local(async move {
            if storage.download(&snapshot).await {
                forget(&snapshot);
            }
        });
    };
    let discard = button(t("Discard it", "放弃"), "quiet", move || forget(&snapshot.get_value()));
    message(Tone::Problem, words, (button(t("Save it as a file", "将其保存为文件"), "", save), discard).into_any())
}
