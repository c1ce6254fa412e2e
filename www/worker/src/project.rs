//! The files worker's jobs for the project file, which is packed a line at a time.

use plumbline::files::project::{self, Part, Project, ProjectError, Seal, Work};
use plumbline::record::Record;
use plumbline::study::monitor::Fit;
use serde::{Deserialize, Serialize};

use crate::{Desk, Job};

#[derive(Serialize, Deserialize)]
pub enum PackLine {
    Readings(Record),
    Fit(Box<Fit>),
}

impl Job for PackLine {
    /// With the data hash, for readings.
    type Reply = (Part, String);

    async fn run(self, _: &mut Desk) -> Self::Reply {
        match self {
            PackLine::Readings(record) => (Part::of_readings(&record), project::data_hash(&record)),
            PackLine::Fit(fit) => (Part::of_fit(&fit), String::new()),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct PackHead {
    pub work: Work,
    pub data_hash: String,
    pub lines: Vec<Seal>,
    pub packed_bytes: u64,
}

impl Job for PackHead {
    type Reply = Result<Vec<u8>, ProjectError>;

    async fn run(self, _: &mut Desk) -> Self::Reply {
        project::head(self.work, self.data_hash, self.lines, self.packed_bytes)
    }
}

/// Opens the attached file.
#[derive(Serialize, Deserialize)]
pub struct OpenProject;

impl Job for OpenProject {
    type Reply = Result<Project, ProjectError>;

    async fn run(self, desk: &mut Desk) -> Self::Reply {
        Project::open(&crate::files::bytes_of(&desk.attachments.get(0)))
    }
}
