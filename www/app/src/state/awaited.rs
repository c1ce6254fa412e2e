//! A link's settings, until the readings that they belong to are opened.

use leptos::prelude::*;
use plumbline::files::ReadOptions;
use plumbline::files::link::fingerprint;
use plumbline::record::Record;
use plumbline::study::Study;
use plumbline::tr;

use super::{App, OpenFile};
use crate::text::Words;

#[derive(Clone)]
pub struct Awaited {
    pub files: Vec<(String, ReadOptions)>,
    pub fingerprint: u32,
    pub study: Study,
    /// Called once the readings and the study are on the page.
    pub then: fn(App),
}

impl Awaited {
    /// These files with the sender's corrections, if that changes any. A lone file may have been renamed on the way.
    pub fn as_sent(&self, files: &[OpenFile]) -> Option<Vec<OpenFile>> {
        let is_lone = files.len() == 1 && self.files.len() == 1;
        let (mut files, mut is_changed) = (files.to_vec(), false);
        for file in files.iter_mut().filter(|file| file.options == ReadOptions::default()) {
            if let Some((_, options)) = self.files.iter().find(|(name, _)| is_lone || *name == file.name) {
                is_changed |= file.options != *options;
                file.options = options.clone();
            }
        }
        is_changed.then_some(files)
    }

    pub fn fits(&self, record: &Record) -> bool {
        self.study.series_names().all(|name| record.find(name).is_some())
    }

    /// Ends the wait, once its study is that of the open readings.
    pub fn settle(self, app: App) {
        app.awaited.set(None);
        if fingerprint(&app.record.get_untracked(), &self.study) != self.fingerprint {
            app.notice.set(Some(Words::new(|language| {
                tr!(
                    language,
                    "The link's settings were applied, but these readings are not the same as the sender's, so the numbers may differ.",
                    "已应用链接中的设置，但这些测值与发送者的不完全相同，因此结果可能不同。"
                )
            })));
        }
        (self.then)(app);
    }
}
