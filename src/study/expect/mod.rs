//! The expect question.

use serde::{Deserialize, Serialize};

use super::{Frozen, Inputs, Outcome, Pool, Status, StudyError};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expecter;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Member {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Check {}

impl Check {
    pub fn status(&self) -> Status {
        match *self {}
    }
}

pub(super) async fn run(inputs: &Inputs<'_>, _pool: &mut dyn Pool) -> Result<Outcome, StudyError> {
    Ok(Outcome::new(inputs, Frozen::Expect(Box::new(Expecter))))
}
