//! The Learn screen's numbers.

pub use plumbline::study::lessons::{by_hand::ByHand, dam::Dam, fool::Fool, landscape::Terrain};

use plumbline::study::StudyError;
use plumbline::study::lessons::watch::{Trace, Watch};
use plumbline::study::lessons::{by_hand, dam, fool, landscape};
use serde::{Deserialize, Serialize};

use crate::{Desk, Job};

impl Job for ByHand {
    type Reply = Result<by_hand::Fit, StudyError>;

    async fn run(self, _: &mut Desk) -> Self::Reply {
        self.fit()
    }
}

impl Job for Fool {
    type Reply = Result<fool::Scores, StudyError>;

    async fn run(self, _: &mut Desk) -> Self::Reply {
        self.scores()
    }
}

impl Job for Dam {
    type Reply = Result<dam::Split, StudyError>;

    async fn run(self, _: &mut Desk) -> Self::Reply {
        self.split()
    }
}

impl Job for Terrain {
    type Reply = Result<landscape::Landscape, StudyError>;

    async fn run(self, desk: &mut Desk) -> Self::Reply {
        self.survey(&mut desk.pool).await
    }
}

#[derive(Serialize, Deserialize)]
pub struct Race(pub Watch, pub Terrain);

impl Job for Race {
    type Reply = Result<Vec<Trace>, StudyError>;

    async fn run(self, desk: &mut Desk) -> Self::Reply {
        self.0.race(&self.1, &mut desk.pool).await
    }
}
