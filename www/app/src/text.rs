//! Texts that follow the language switch. Both languages are always required, so a missing one fails the build.

use std::sync::Arc;

use leptos::prelude::*;
use plumbline::files::ReadError;
use plumbline::files::link::LinkError;
use plumbline::files::project::ProjectError;
use plumbline::study::StudyError;
use plumbline::study::monitor::UpdateError;
use plumbline::words::Language;

use crate::workers::Failure;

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

    /// These words as being about a file.
    pub fn about(self, file: String) -> Words {
        Words::new(move |language| {
            let words = self.say(language);
            plumbline::tr!(language, "{file}: {words}", "{file}：{words}")
        })
    }

    pub fn say(&self, language: Language) -> String {
        self.0(language)
    }

    pub fn text(self) -> Text {
        let language = expect_context::<RwSignal<Language>>();
        Signal::derive(move || self.0(language.get()))
    }
}

macro_rules! worded {
    ($($error:ty),+) => {
        $(impl From<$error> for Words {
            fn from(error: $error) -> Words {
                Words::new(move |language| error.words(language))
            }
        })+
    };
}
worded!(Failure, LinkError, ProjectError, ReadError, StudyError, UpdateError);
