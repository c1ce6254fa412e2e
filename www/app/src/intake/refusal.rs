//! Files that were refused, and the questions that they raise.

use leptos::prelude::*;
use plumbline::files::ReadOptions;

use crate::state::{OpenFile, Refused};
use crate::text::{t, text};
use crate::widgets::{Tone, button, dynamic, message};

/// Why the latest files could not be used, with a button for each answer if that is a question.
pub fn refusal(files: RwSignal<Option<Refused>>, reread: impl Fn(Vec<OpenFile>) + Send + Sync + 'static) -> AnyView {
    refusal_with(files, Callback::new(reread), Callback::new(|()| ().into_any()))
}

/// The same, with more buttons.
pub fn refusal_with(
    files: RwSignal<Option<Refused>>,
    reread: Callback<Vec<OpenFile>>,
    more: Callback<(), AnyView>,
) -> AnyView {
    dynamic(move || {
        let Some(refused) = files.get() else { return ().into_any() };
        let dismiss = button(t("Dismiss", "关闭"), "quiet", move || files.set(None));
        message(
            Tone::Problem,
            refused.words.clone().text(),
            (answers(&refused, reread), more.run(()), dismiss).into_any(),
        )
    })
}

fn answers(refused: &Refused, reread: Callback<Vec<OpenFile>>) -> Vec<AnyView> {
    let Some((index, error)) = refused.unread.as_ref().and_then(|unread| Some((unread.file?, &unread.error))) else {
        return vec![];
    };
    let answer = |(choice, tables): (usize, Vec<ReadOptions>)| {
        let (mut files, error) = (refused.files.clone(), error.clone());
        files.splice(
            index..=index,
            tables.into_iter().map(|options| OpenFile { options, ..refused.files[index].clone() }),
        );
        button(text(move |language| error.choice_words(language).swap_remove(choice)), "", move || {
            reread.run(files.clone())
        })
    };
    error.answers(&refused.files[index].options).into_iter().enumerate().map(answer).collect()
}
