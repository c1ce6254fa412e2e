//! The frame around every screen: header, messages, and the screen itself.

use leptos::prelude::*;
use plumbline::files::link;
use plumbline::words::Language;

use crate::browser::remember;
use crate::state::{App, Screen, Theme};
use crate::text::{Text, t, text};
use crate::widgets::{Tone, button, dynamic, keyed, message};
use crate::{analyse, compare, intake, learn, monitor, offline, reading, report, share, storage};

/// In the header's order.
const SCREENS: [Screen; 4] = [Screen::Analyse, Screen::Compare, Screen::Monitor, Screen::Learn];

fn name(screen: Screen) -> Text {
    match screen {
        Screen::Analyse => t("Analyse", "分析"),
        Screen::Compare => t("Compare", "对比"),
        Screen::Monitor => t("Monitor", "监测"),
        Screen::Learn => t("Learn", "学习"),
    }
}

/// Made afresh on each visit. State that should last goes in [`App::kept`].
fn body(screen: Screen) -> AnyView {
    match screen {
        Screen::Analyse => analyse::view(),
        Screen::Compare => compare::view(),
        Screen::Monitor => monitor::view(),
        Screen::Learn => learn::view(),
    }
}

pub fn view() -> impl IntoView {
    let app = App::provide();
    app.analysis.pool.warm();
    storage::Storage::of(app).start(!window().location().hash().is_ok_and(|hash| hash.starts_with(link::PREFIX)));
    Effect::new(move || {
        let Some(root) = document().document_element() else { return };
        let _ = root.set_attribute("lang", language_tag(app.language.get()));
        let _ = root.set_attribute("data-theme", theme_name(app.theme.get()));
    });

    let notice = move || {
        let dismiss = button(t("Dismiss", "关闭"), "quiet", move || app.notice.set(None));
        app.notice.get().map(|words| message(Tone::Problem, words.text(), dismiss)).into_any()
    };
    view! {
        {intake::view()}
        {header(app)}
        <main data-state=move || app.state()>
            <div class="notices">
                {dynamic(notice)}
                {reading::refusal(app)}
                {storage::messages(app)}
                {monitor::messages(app)}
                {share::notice()}
                {offline::notice()}
            </div>
            {keyed(move || app.screen.get(), body)}
        </main>
        {reading::dialog(app)}
        {report::view(app)}
        {offline::footer()}
    }
}

fn header(app: App) -> AnyView {
    let link = |&screen: &Screen| {
        let is_current = move || (app.screen.get() == screen).then_some("page");
        view! { <button aria-current=is_current on:click=move |_| app.screen.set(screen)>{name(screen)}</button> }
    };
    view! {
        <header class="top">
            <h1>
                <svg viewBox="0 0 16 24" aria-hidden="true"><path d="M7.25 0h1.5v10H11l2 4.5L8 24l-5-9.5L5 10h2.25z"/></svg>
                "Plumbline"
            </h1>
            <nav aria-label=t("Screens", "页面")>{SCREENS.iter().map(link).collect_view()}</nav>
            <div class="actions">
                {button(t("Open", "打开"), "quiet", intake::pick)}
                {storage::buttons(app)}
                {share::button()}
                {switches(app)}
            </div>
        </header>
    }
    .into_any()
}

fn switches(app: App) -> AnyView {
    let other_language =
        move || if app.language.get() == Language::English { Language::Chinese } else { Language::English };
    let switch_language = move |_| {
        remember("language", language_tag(other_language()));
        app.language.set(other_language());
    };
    let switch_theme = move |_| {
        let theme = if app.theme.get() == Theme::Light { Theme::Dark } else { Theme::Light };
        remember("theme", theme_name(theme));
        app.theme.set(theme);
    };
    let (dark, is_dark) = (t("Dark theme", "深色主题"), text(move |_| (app.theme.get() == Theme::Dark).to_string()));
    view! {
        <button class="quiet" lang=move || language_tag(other_language()) on:click=switch_language>{t("中文", "English")}</button>
        <button class="quiet icon" aria-label=dark title=dark aria-pressed=is_dark on:click=switch_theme>
            <svg viewBox="0 0 16 16" aria-hidden="true">
                <path fill-rule="evenodd" d="M8 .5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15zM8 2v12A6 6 0 0 1 8 2z"/>
            </svg>
        </button>
    }
    .into_any()
}

fn language_tag(language: Language) -> &'static str {
    if language == Language::Chinese { "zh-CN" } else { "en" }
}

fn theme_name(theme: Theme) -> &'static str {
    if theme == Theme::Dark { "dark" } else { "light" }
}
