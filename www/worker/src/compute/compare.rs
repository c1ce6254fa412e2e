//! The Compare screen's jobs.

use plumbline::search::functions::Runs;
use plumbline::study::StudyError;
use plumbline::study::benchmark::Cell;
use plumbline::study::compare::Trial;
use serde::{Deserialize, Serialize};

use super::RunStudy;
use crate::crew::now;
use crate::{Desk, Job};

/// One method with one seed. It is timed here, so that its wait in the queue does not count.
#[derive(Serialize, Deserialize)]
pub struct RunTrial(pub RunStudy);

impl Job for RunTrial {
    type Reply = Result<Trial, StudyError>;

    async fn run(self, desk: &mut Desk) -> Self::Reply {
        let started = now();
        let outcome = self.0.run(desk).await?;
        Ok(Trial::new(outcome, (now() - started) / 1000.0))
    }
}

/// One optimiser on one benchmark function.
#[derive(Serialize, Deserialize)]
pub struct RunFunction(pub Cell);

impl Job for RunFunction {
    type Reply = Runs;

    async fn run(self, _: &mut Desk) -> Runs {
        self.0.run()
    }
}
