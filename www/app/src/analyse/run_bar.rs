//! Run, Cancel and progress.

use leptos::prelude::*;
use plumbline::study::{Progress, Stage};
use plumbline::tr;

use crate::state::{App, Phase};
use crate::text::{t, text};
use crate::widgets::{button, button_if, hint, keyed, progress};

pub fn view(app: App) -> AnyView {
    let analysis = app.analysis;
    let is_busy = move || app.is_reading.get() || analysis.is_working();
    let cancel = move || if app.is_reading.get() { app.cancel_reading() } else { analysis.cancel() };
    let status = move |is_busy: bool| if is_busy { activity(app) } else { last_run(app) };
    view! {
        <div class="run-bar">
            {button(t("Run", "运行"), "primary", move || app.run())}
            <div class="status">{keyed(is_busy, status)}</div>
            {button_if(is_busy, t("Cancel", "取消"), "quiet", cancel)}
        </div>
    }
    .into_any()
}

fn activity(app: App) -> AnyView {
    let current = move || app.analysis.progress.get().filter(|_| !app.is_reading.get());
    let caption = text(move |language| match current() {
        Some(Progress { stage: stage @ Stage::Searching, done, total, .. }) => {
            format!("{} {done}/{total}", stage.words(language))
        }
        Some(progress) => progress.stage.words(language),
        None if app.is_reading.get() => tr!(language, "Reading the file", "正在读取文件"),
        None => tr!(language, "Fitting", "正在拟合"),
    });
    let share = move || current().filter(|p| p.total > 1).map(|p| p.done as f64 / p.total as f64);
    progress(caption, Signal::derive(share))
}

fn last_run(app: App) -> AnyView {
    hint(text(move |language| match (app.analysis.phase.get(), app.analysis.result.get()) {
        (Phase::Cancelled, _) => tr!(language, "Cancelled", "已取消"),
        (Phase::Idle, Some(result)) => {
            let Some(seconds) = result.seconds.map(|seconds| seconds.max(0.01)) else {
                return tr!(language, "As saved", "已保存的结果");
            };
            tr!(language, "Done in {seconds:.2} s", "用时 {seconds:.2} 秒")
        }
        _ => String::new(),
    }))
}
