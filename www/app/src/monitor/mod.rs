//! The Monitor screen: which of a structure's sensors needs a look?

pub mod charts;
mod list;
mod plan;
pub mod response;
mod sensor;
mod setup;

pub use list::{badge, table};

use std::sync::Arc;
use std::time::Duration;

use leptos::prelude::*;
use plumbline::files::HowRead;
use plumbline::study::monitor::{Reason, State};
use plumbline::tr;
use plumbline::words::Notice;
use plumbline::words::monitor::tables;

use crate::state::{App, Entry, OpenFile, Structure, Subject, Task};
use crate::storage::Storage;
use crate::text::{Words, t, text};
use crate::widgets::{self, Field, Tone, button, button_if, dynamic, fold, keyed, message, progress, when};
use crate::{intake, workbook};

/// A tab may stay open for days, and sensors go stale meanwhile.
const REVIEW_EVERY: Duration = Duration::from_secs(600);

/// A sensor's entry as it now is.
type Current = Memo<Arc<Entry>>;

pub fn view() -> AnyView {
    let structure = Structure::of(App::get());
    structure.review();
    let timer = set_interval_with_handle(move || structure.review(), REVIEW_EVERY);
    let focus = window_event_listener(leptos::ev::focus, move |_| structure.review());
    on_cleanup(move || {
        timer.iter().for_each(IntervalHandle::clear);
        focus.remove();
    });
    keyed(
        move || structure.app.has_record(),
        move |has_record| if has_record { screen(structure) } else { intake::welcome() },
    )
}

/// What the latest file did to the record, or why it was not added.
pub fn messages(app: App) -> AnyView {
    let structure = Structure::of(app);
    let reread = move |files| structure.add(std::future::ready(Ok(files)));
    (intake::refusal(structure.refused, reread), dynamic(move || added(structure))).into_any()
}

fn screen(structure: Structure) -> AnyView {
    let is_setting_up = RwSignal::new(false);
    let body = keyed(
        move || {
            let is_judging = matches!(structure.task.get(), Some(Task::Judging(..)));
            let is_fitting = structure.is_fitting();
            let wants_setup = (structure.is_empty() || is_setting_up.get()) && !is_fitting;
            let chosen = structure.chosen.get().filter(|name| structure.find(name).is_some());
            (is_judging || is_fitting && structure.is_empty(), wants_setup, chosen)
        },
        move |shown| match shown {
            (true, ..) => ().into_any(),
            (_, true, _) => setup::view(structure, is_setting_up),
            (_, _, Some(name)) => sensor::view(structure, name),
            _ => (all_stale(structure), list::view(structure), revisions(structure)).into_any(),
        },
    );
    let is_early = move || {
        let newest = || structure.monitor().newest(&structure.app.record.get());
        structure.as_of.get().is_some_and(|as_of| Some(as_of) < newest())
    };
    let early = t(
        "Readings after that date are judged all the same. The date decides only what is stale.",
        "该日期之后的测值仍会评判。截至日期只用于判断数据是否中断。",
    );
    view! {
        <section class="stage monitor" aria-label=t("Monitor", "监测") aria-busy=move || (!structure.is_idle()).to_string()>
            {when(move || !structure.is_empty(), move || toolbar(structure, is_setting_up))}
            {when(move || !structure.is_idle(), move || task(structure))}
            {when(is_early, move || widgets::hint(early))}
            {body}
        </section>
    }
    .into_any()
}

fn toolbar(structure: Structure, is_setting_up: RwSignal<bool>) -> AnyView {
    let (app, picker) = (structure.app, NodeRef::<leptos::html::Input>::new());
    let is_idle = move || structure.is_idle();
    let add = move |event| structure.add(OpenFile::copies(intake::picked(&event)));
    let clock = app.record.get_untracked().clock;
    let today = move || {
        structure.entries.track();
        structure.as_of.get().or(Some(structure.today()))
    };
    let as_of = Field::new(t("As of", "截至")).time(clock, today, move |time| set_as_of(structure, time));
    // Both are dated, so the states must be of that moment.
    let report = move || {
        structure.review();
        app.report.set(Some(Subject::Structure));
    };
    let export = move || {
        structure.review();
        workbook::export(app, Subject::Structure);
    };
    view! {
        <div class="toolbar">
            <h2>{Storage::of(app).name}</h2>
            {as_of}
            <div class="row">
                <input node_ref=picker id="new-readings" type="file" multiple hidden on:change=add/>
                {button_if(is_idle, t("Add readings", "添加测值"), "primary", move || picker.get().iter().for_each(|picker| picker.click()))}
                {button_if(is_idle, t("Fit sensors", "拟合测点"), "", move || is_setting_up.set(true))}
                {button_if(is_idle, t("Report", "报告"), "", report)}
                {button_if(is_idle, t("Excel", "Excel"), "", export)}
            </div>
        </div>
    }
    .into_any()
}

fn set_as_of(structure: Structure, time: Option<f64>) {
    structure.as_of.set(time);
    structure.review();
}

fn task(structure: Structure) -> AnyView {
    let caption = text(move |language| match structure.task.get() {
        Some(Task::Fitting(done, all)) => {
            tr!(language, "Fitted {done} of {all} sensors…", "已拟合 {done} / {all} 个测点…")
        }
        Some(Task::Judging(done, all)) => {
            tr!(language, "Judged {done} of {all} sensors…", "已评判 {done} / {all} 个测点…")
        }
        _ => tr!(language, "Reading the file…", "正在读取文件…"),
    });
    let share = Signal::derive(move || match structure.task.get() {
        Some(Task::Fitting(done, all) | Task::Judging(done, all)) => Some(done as f64 / all.max(1) as f64),
        _ => None,
    });
    let stop = move || {
        button(t("Stop, and keep those fitted", "停止并保留已拟合的测点"), "", move || {
            structure.pool.cancel()
        })
    };
    view! {
        <div class="card task">
            {progress(caption, share)}
            {when(move || structure.is_fitting(), stop)}
        </div>
    }
    .into_any()
}

fn added(structure: Structure) -> AnyView {
    let Some((update, hows)) = structure.added.get().map(|added| (added.update, added.hows)) else {
        return ().into_any();
    };
    let tone = if update.revisions.is_empty() && update.missing.is_empty() { Tone::Note } else { Tone::Caution };
    let clock = structure.app.record.get_untracked().clock;
    let undo = button_if(move || structure.is_idle(), t("Undo", "撤销"), "", move || structure.undo());
    let dismiss = button(t("Dismiss", "关闭"), "quiet", move || structure.added.set(None));
    let language = structure.app.language.get();
    let of_file = |how: &HowRead| {
        let listed = how.notices(clock, language).into_iter().filter(|notice| !notice.details.is_empty());
        let said = |notice: Notice| {
            let tone = if notice.is_doubt { Tone::Caution } else { Tone::Note };
            message(tone, Words::new(move |_| notice.line(5)).about(how.file.clone()).text(), ().into_any())
        };
        listed.map(said).collect_view()
    };
    let summary = message(tone, update.sentences(clock, language).join(" ").into(), (undo, dismiss).into_any());
    (summary, hows.iter().map(of_file).collect_view()).into_any()
}

/// An old file makes every sensor stale. That is true, and the way to look at it as it then was should be at hand.
fn all_stale(structure: Structure) -> AnyView {
    let is_silent =
        |entry: &Arc<Entry>| entry.standing.reasons.iter().any(|reason| matches!(reason, Reason::Silent { .. }));
    let newest = move || {
        let newest = structure.entries.with(|entries| {
            let times = entries.iter().filter_map(|entry| Some(entry.standing.latest?.0));
            times.reduce(f64::max).filter(|_| entries.iter().all(is_silent))
        });
        newest.filter(|&newest| newest < structure.today())
    };
    keyed(newest, move |newest| {
        let Some(newest) = newest else { return ().into_any() };
        let date = structure.app.record.get_untracked().clock.label(newest);
        let words = text(move |language| {
            let stale = State::Stale.words(language).to_lowercase();
            tr!(
                language,
                "Every sensor is {stale}: the newest reading is from {date}.",
                "所有测点均为{stale}：最新测值的时间为 {date}。"
            )
        });
        let back =
            button(t("Check as of that date", "按该日期评判"), "", move || set_as_of(structure, Some(newest)));
        message(Tone::Caution, words, back)
    })
}

fn revisions(structure: Structure) -> AnyView {
    when(
        move || structure.revisions.with(|revisions| !revisions.is_empty()),
        move || {
            let clock = structure.app.record.get_untracked().clock;
            let sheet =
                move |language| structure.revisions.with(|revisions| tables::revisions(clock, revisions, language));
            let title = t("Old readings that later files changed", "被后续文件改动的旧测值");
            view! { <div class="card">{fold(title, false, widgets::table(sheet))}</div> }.into_any()
        },
    )
}
