//! The Learn screen: four lessons, each one live picture with a few sentences and a question.

mod by_hand;
mod dam;
mod fool;
mod live;
mod parts;
mod watch;

use leptos::prelude::*;
use plumbline::study::lessons::{Lesson, Lessons};

use crate::state::App;
use crate::text::{Text, t};
use crate::widgets::keyed;

/// The open lesson and its controls. They last while other screens are shown, and go into a share link.
pub fn controls(app: App) -> RwSignal<Lessons> {
    app.kept(RwSignal::default)
}

fn title(lesson: Lesson) -> Text {
    match lesson {
        Lesson::ByHand => t("SVR by hand", "手调 SVR"),
        Lesson::Watch => t("Watch the search", "观察寻优"),
        Lesson::Fool => t("Fool yourself", "骗过自己"),
        Lesson::Dam => t("Read a dam", "读懂大坝"),
    }
}

pub fn view() -> AnyView {
    let lessons = controls(App::get());
    let open = move || lessons.get().open;
    let link = |(index, lesson): (usize, Lesson)| {
        view! {
            <button aria-current=move || (open() == lesson).then_some("step")
                on:click=move |_| lessons.update(|lessons| lessons.open = lesson)>
                <b>{index + 1}</b>" "{title(lesson)}
            </button>
        }
    };
    let lesson = move |lesson| match lesson {
        Lesson::ByHand => by_hand::lesson(lessons),
        Lesson::Watch => watch::lesson(lessons),
        Lesson::Fool => fool::lesson(lessons),
        Lesson::Dam => dam::lesson(lessons),
    };
    view! {
        <div class="learn">
            <nav aria-label=t("Lessons", "课程")>{Lesson::ALL.into_iter().enumerate().map(link).collect_view()}</nav>
            {keyed(open, move |open| lesson(open).view())}
        </div>
    }
    .into_any()
}
