//! "How it was read": each guess about a file, open to correction, and whatever gave no reading.

mod guesses;
mod preview;
mod series;

use leptos::ev;
use leptos::prelude::*;
use plumbline::files::{HowRead, ReadOptions};
use plumbline::tr;
use plumbline::words::Notice;

use crate::intake;
use crate::state::{App, OpenFile};
use crate::text::{t, text};
use crate::widgets::{Choice, Field, button, button_if, dynamic, fold, items, modal, when};

#[derive(Clone, Copy)]
struct Panel {
    app: App,
    /// Which file the panel shows; `None` while it is closed.
    shown: RwSignal<Option<usize>>,
    /// The files that were last given to the reader, whether or not it took them.
    files: RwSignal<Vec<OpenFile>>,
}

impl Panel {
    fn of(app: App) -> Panel {
        app.kept(|| Panel { app, shown: RwSignal::default(), files: RwSignal::default() })
    }

    fn index(self) -> usize {
        self.shown.get().unwrap_or(0).min(self.files.with(Vec::len).saturating_sub(1))
    }

    fn with_file<T: Default>(self, look: impl FnOnce(&OpenFile) -> T) -> T {
        let index = self.index();
        self.files.with(|files| files.get(index).map(look).unwrap_or_default())
    }

    fn how<T: Default>(self, look: impl FnOnce(&HowRead) -> T) -> T {
        self.with_file(|file| look(&file.how))
    }

    /// Reads the files again after a change to them.
    fn change(self, change: impl FnOnce(&mut Vec<OpenFile>, usize)) {
        let (mut files, index) = (self.files.get(), self.index());
        change(&mut files, index);
        self.files.set(files.clone());
        self.app.reopen(files);
    }

    fn correct(self, correct: impl FnOnce(&mut ReadOptions)) {
        self.change(|files, index| correct(&mut files[index].options));
    }
}

/// The button under a file's name, with whatever casts doubt on the readings.
pub fn summary(app: App) -> AnyView {
    let open = move |index: usize| {
        app.refused.set(None);
        Panel::of(app).shown.set(Some(index));
    };
    let doubts = move || {
        let (clock, language, files) = (app.record.get().clock, app.language.get(), app.files.read());
        let hows: Vec<&HowRead> = files.iter().map(|file| &file.how).collect();
        let of_file = |(index, file): (usize, &OpenFile)| {
            let doubts = file.how.notices(clock, language).into_iter().filter(|notice| notice.is_doubt);
            let doubts = doubts.map(|notice| notice.headline).chain(file.how.left_out(&hows, language));
            doubts.map(
                move |words| view! { <button class="badge caution" on:click=move |_| open(index)>{words}</button> },
            )
        };
        files.iter().enumerate().flat_map(of_file).collect_view().into_any()
    };
    when(
        move || app.files.with(|files| !files.is_empty()),
        move || {
            view! { <div class="row read-summary">{button(t("How it was read", "读取方式"), "small", move || open(0))}{dynamic(doubts)}</div> }.into_any()
        },
    )
}

/// Why the latest files could not be used, with a way to look into them. The open panel says it itself.
pub fn refusal(app: App) -> AnyView {
    let panel = Panel::of(app);
    let at_fault = move || {
        app.refused.with(|refused| {
            let refused = refused.as_ref().filter(|refused| !refused.files.is_empty())?;
            Some(refused.unread.as_ref().and_then(|unread| unread.file).unwrap_or(0))
        })
    };
    let look = move |()| {
        at_fault()
            .map(|index| button(t("See the file", "查看文件"), "", move || panel.shown.set(Some(index))))
            .into_any()
    };
    when(
        move || panel.shown.get().is_none(),
        move || intake::refusal_with(app.refused, Callback::new(move |files| app.reopen(files)), Callback::new(look)),
    )
}

pub fn dialog(app: App) -> AnyView {
    let panel = Panel::of(app);
    Effect::new(move || {
        if !app.is_reading.get() {
            let refused = app.refused.get().map(|refused| refused.files).filter(|files| !files.is_empty());
            panel.files.set(refused.unwrap_or_else(|| app.files.get()));
        }
    });
    let is_open = Memo::new(move |_| panel.shown.get().is_some() && panel.files.with(|files| !files.is_empty()));
    let dialog = modal(is_open.into());
    view! {
        <dialog class="reading" node_ref=dialog aria-label=t("How it was read", "读取方式")
            aria-busy=move || app.is_reading.get().to_string() on:close=move |_: ev::Event| panel.shown.set(None)>
            {when(move || is_open.get(), move || content(panel))}
        </dialog>
    }
    .into_any()
}

fn content(panel: Panel) -> AnyView {
    let app = panel.app;
    let is_read = move || app.refused.with(Option::is_none);
    let size = text(move |language| match panel.with_file(|file| (file.name.clone(), file.how.rows)) {
        _ if app.is_reading.get() => tr!(language, "Reading…", "正在读取…"),
        (name, rows) if is_read() => tr!(language, "{name}, {rows} rows", "{name}，{rows} 行"),
        (name, _) => name,
    });
    let is_corrected = move || {
        panel.with_file(|file| {
            file.options != ReadOptions { sheet: file.options.sheet.clone(), ..ReadOptions::default() }
        })
    };
    let forget = move || {
        panel.correct(|options| *options = ReadOptions { sheet: options.sheet.take(), ..ReadOptions::default() })
    };
    view! {
        <div class="row title">
            <h2>{t("How it was read", "读取方式")}</h2>
            <span class="hint" role="status">{size}</span>
            {button_if(is_corrected, t("Undo my corrections", "撤销更正"), "quiet", forget)}
            {button(t("Close", "关闭"), "primary", move || panel.shown.set(None))}
        </div>
        <div class="stack body">
            {when(move || panel.files.with(|files| files.len() > 1), move || file_menu(panel))}
            {intake::refusal(app.refused, move |files| app.reopen(files))}
            {guesses::view(panel)}
            {dynamic(move || preview::view(&panel.how(HowRead::clone)))}
            {when(is_read, move || (dynamic(move || notices(panel)), series::view(app)).into_any())}
        </div>
    }
    .into_any()
}

fn file_menu(panel: Panel) -> AnyView {
    let choice = |(index, file): (usize, &OpenFile)| {
        let sheet = file.how.sheet.as_ref().map(|sheet| format!(" · {sheet}")).unwrap_or_default();
        Choice::new(index.to_string(), format!("{}{sheet}", file.name))
    };
    let menu = Field::new(t("File", "文件"))
        .hint(t(
            "The files are joined by time; each series keeps its own interval.",
            "多个文件按时间合并，各序列保留各自的间隔。",
        ))
        .select(
            move |_| panel.files.with(|files| files.iter().enumerate().map(choice).collect()),
            move || panel.index().to_string(),
            move |index| panel.shown.set(index.parse().ok()),
        );
    let remove = button(t("Remove this file", "移除此文件"), "", move || {
        panel.change(|files, index| drop(files.remove(index)))
    });
    view! { <div class="pair">{menu}<div class="beside">{remove}</div></div> }.into_any()
}

fn notices(panel: Panel) -> AnyView {
    let (clock, language) = (panel.app.record.get().clock, panel.app.language.get());
    let notice = |Notice { headline, details, count, is_doubt }| {
        if details.is_empty() {
            return view! { <p>{headline}</p> }.into_any();
        }
        let more = count - details.len();
        let more = (more > 0).then(|| tr!(language, "and {more} more", "另有 {more} 处"));
        let items = items(details.into_iter().chain(more).collect());
        fold(headline.into(), is_doubt, view! { <ul class="cells" tabindex="0">{items}</ul> }.into_any())
    };
    panel.how(|how| how.notices(clock, language)).into_iter().map(notice).collect_view().into_any()
}
