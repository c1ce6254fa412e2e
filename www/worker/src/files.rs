//! What the files worker can be asked.

use js_sys::Uint8Array;
use plumbline::files::link::{Link, LinkError};
use plumbline::files::precedent::{Precedent, options_for};
use plumbline::files::{self, HowRead, ReadError, ReadOptions, Sheet};
use plumbline::record::Record;
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::FileReaderSync;

use crate::project::{OpenProject, PackHead, PackLine};
use crate::{Desk, Job};

crate::requests! {
    "files":
    OpenProject,
    PackHead,
    PackLine,
    ReadFiles,
    ReadLink,
    Recognise,
    WriteLink,
    WriteWorkbook,
}

pub(crate) fn bytes_of(blob: &JsValue) -> Vec<u8> {
    let buffer = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(blob.unchecked_ref()));
    Uint8Array::new(&buffer.expect("the file can still be read")).to_vec()
}

/// Reads the attached files, each with its name and options, and joins them by time.
#[derive(Serialize, Deserialize)]
pub struct ReadFiles(pub Vec<(String, ReadOptions)>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unread {
    /// Which of the files is at fault, unless it is their combination.
    pub file: Option<usize>,
    pub error: ReadError,
    /// How far the reading got, for each file up to the one at fault.
    pub hows: Vec<HowRead>,
}

impl Job for ReadFiles {
    type Reply = Result<(Record, Vec<HowRead>), Unread>;

    async fn run(self, desk: &mut Desk) -> Self::Reply {
        let (mut records, mut hows) = (vec![], vec![]);
        for (index, ((name, options), blob)) in self.0.iter().zip(desk.attachments.iter()).enumerate() {
            let bytes = bytes_of(&blob);
            let (record, how) = files::read::attempt(name, &bytes, options);
            let is_one_of_several_sheets = self.0.iter().filter(|(other, _)| other == name).count() > 1;
            let label = how.sheet.clone().filter(|_| is_one_of_several_sheets).unwrap_or(name.clone());
            hows.push(how);
            match record {
                Ok(record) => records.push((label, record)),
                Err(error) => return Err(Unread { file: Some(index), error, hows }),
            }
        }
        let mut record = files::join(records).map_err(|error| Unread { file: None, error, hows: hows.clone() })?;
        self.0.iter().for_each(|(_, options)| options.label(&mut record));
        Ok((record, hows))
    }
}

/// Finds how the attached file is to be read, going by earlier ones.
#[derive(Serialize, Deserialize)]
pub struct Recognise(pub Vec<Precedent>, pub ReadOptions);

impl Job for Recognise {
    type Reply = Result<Vec<ReadOptions>, ReadError>;

    async fn run(self, desk: &mut Desk) -> Self::Reply {
        options_for(&self.0, &bytes_of(&desk.attachments.get(0)), &self.1)
    }
}

/// Opens a share link's fragment.
#[derive(Serialize, Deserialize)]
pub struct ReadLink(pub String);

impl Job for ReadLink {
    type Reply = Result<Link, LinkError>;

    async fn run(self, _: &mut Desk) -> Self::Reply {
        Link::decode(&self.0)
    }
}

#[derive(Serialize, Deserialize)]
pub struct WriteLink(pub Link);

impl Job for WriteLink {
    type Reply = Result<String, LinkError>;

    async fn run(self, _: &mut Desk) -> Self::Reply {
        self.0.encode()
    }
}

/// The bytes of an xlsx file.
#[derive(Serialize, Deserialize)]
pub struct WriteWorkbook(pub Vec<Sheet>);

impl Job for WriteWorkbook {
    type Reply = Vec<u8>;

    async fn run(self, _: &mut Desk) -> Vec<u8> {
        files::to_xlsx(&self.0)
    }
}
