//! Texts that follow the language switch. Both languages are always required, so a missing one fails the build.

use std::sync::Arc;

use leptos::prelude::*;
use plumbline::words::Language;

use crate::state::App;

/// Goes wherever a view takes a string.
pub type Text = Signal<String>;

/// A fixed text: `t("Run", "运行")`.
pub fn t(english: &'static str, chinese: &'static str) -> Text {
    text(move |language| if language == Language::Chinese { chinese.into() } else { english.into() })
}

/// A text made from data or signals: `text(move |language| tr!(language, "{count} rows", "{count} 行"))`.
pub fn text(words: impl Fn(Language) -> String + Send + Sync + 'static) -> Text {
    Words::new(words).text()
}

/// Something to say later, in whichever language is chosen by then.
#[derive(Clone)]
pub struct Words(Arc<dyn Fn(Language) -> String + Send + Sync>);

impl Words {
    pub fn new(words: impl Fn(Language) -> String + Send + Sync + 'static) -> Words {
        Words(Arc::new(words))
    }

    pub fn say(&self, language: Language) -> String {
        self.0(language)
    }

    pub fn text(self) -> Text {
        let language = App::get().language;
        Signal::derive(move || self.0(language.get()))
    }
}
