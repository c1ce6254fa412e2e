//! The main job.

use plumbline::record::Record;
use plumbline::study::{self, Outcome, Study, StudyError};
use serde::{Deserialize, Serialize};

use crate::{Desk, Job};

#[derive(Serialize, Deserialize)]
pub struct RunStudy {
    pub(super) record: Record,
    pub(super) study: Study,
}

impl RunStudy {
    /// Takes only the series that the study reads.
    pub fn new(record: &Record, study: Study) -> RunStudy {
        RunStudy { record: record.select(study.series_names()), study }
    }
}

impl Job for RunStudy {
    type Reply = Result<Outcome, StudyError>;

    async fn run(self, desk: &mut Desk) -> Self::Reply {
        study::run(&self.record, &self.study, &mut desk.pool).await
    }
}
