//! Next week's file: reading it as the earlier ones were read, adding it, and taking it out again.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline::files::HowRead;
use plumbline::record::Record;
use plumbline::study::monitor::{self, Revision};
use plumbline::tr;
use plumbline_worker::files::{Recognise, Unread};

use super::{Entry, Structure, Task};
use crate::browser::wall_time;
use crate::state::{OpenFile, Refused};
use crate::text::Words;

/// What the latest files did, and everything as it was before.
#[derive(Clone)]
pub struct Added {
    pub update: monitor::Update,
    pub hows: Vec<HowRead>,
    before: (Arc<Record>, Vec<Arc<Entry>>, Vec<Revision>),
}

impl Structure {
    /// Adds the readings of these files to the record, and judges them against the models as they are.
    pub fn add(self, files: impl Future<Output = Result<Vec<OpenFile>, Words>> + 'static) {
        if !untrack(|| self.is_idle()) {
            let wait = |language| {
                tr!(
                    language,
                    "Nothing was added. Wait for the work under way, then add the file again.",
                    "未添加任何数据。请等当前计算结束后再添加该文件。"
                )
            };
            return self.refused.set(Some(Words::new(wait).into()));
        }
        let ticket = self.era.ticket();
        self.refused.set(None);
        self.task.set(Some(Task::Reading));
        spawn_local(async move {
            let read = async {
                let files = self.with_precedents(files.await.map_err(refusal)?).await?;
                OpenFile::read(self.reader, files).await
            };
            let read = read.await;
            if ticket.is_valid() {
                self.task.set(None);
                let merged = read.and_then(|(files, file)| self.merge(files, &file).map_err(refusal));
                self.refused.set(merged.err().flatten());
            }
        });
    }

    /// Settles how to read each file, going by earlier ones of its kind.
    async fn with_precedents(self, files: Vec<OpenFile>) -> Result<Vec<OpenFile>, Option<Refused>> {
        let (known, record, mut all) = (self.app.precedents.get_untracked(), self.app.record.get_untracked(), vec![]);
        for (index, file) in files.iter().enumerate() {
            let job = Recognise(known.clone(), file.options.after(&record));
            let reply = self.reader.ask_with_files(job, vec![file.content.clone()]).await;
            match reply.map_err(|failure| refusal(failure.into()))? {
                Ok(found) => all.extend(found.into_iter().map(|options| OpenFile { options, ..file.clone() })),
                Err(error) => {
                    let words = Words::from(error.clone()).about(file.name.clone());
                    return Err(Some(Refused {
                        files,
                        words,
                        unread: Some(Unread { file: Some(index), error, hows: vec![] }),
                    }));
                }
            }
        }
        Ok(all)
    }

    fn merge(self, files: Vec<OpenFile>, file: &Record) -> Result<(), Words> {
        let before = (self.app.record.get_untracked(), self.entries.get_untracked(), self.revisions.get_untracked());
        let (mut record, mut monitor) = (Record::clone(&before.0), untrack(|| self.monitor()));
        monitor.check_dates(file, self.today().max(wall_time(js_sys::Date::now())))?;
        let update = monitor.update(&mut record, file)?;
        // A date that was chosen for the earlier readings would hide a sensor that has since gone silent.
        self.as_of.update(|as_of| *as_of = as_of.filter(|&as_of| Some(as_of) >= monitor.newest(&record)));
        self.app.remember_corrections(&files);
        self.set_record(Arc::new(record));
        self.load(monitor, before.1.iter().map(|entry| entry.fit.clone()).collect());
        self.added.set(Some(Added { update, hows: files.into_iter().map(|file| file.how).collect(), before }));
        Ok(())
    }

    /// Takes the latest files out again.
    pub fn undo(self) {
        let Some(Added { before: (record, entries, revisions), .. }) = self.added.write().take() else { return };
        self.set_record(record);
        self.entries.set(entries);
        self.revisions.set(revisions);
        self.review();
    }

    /// The record is now more than its first files, so those can no longer be read again in its place.
    fn set_record(self, record: Arc<Record>) {
        self.app.files.set(vec![]);
        self.app.sample.set(None);
        self.app.record.set(record);
        self.app.run();
    }
}

fn refusal(words: Words) -> Option<Refused> {
    Some(words.into())
}
