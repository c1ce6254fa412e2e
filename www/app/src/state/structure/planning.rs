//! What the plan for the drivers would do to a sensor.

use std::sync::Arc;

use leptos::prelude::*;
use plumbline::study::Question;
use plumbline::study::monitor::{Crossing, Response};
use plumbline_worker::compute::WhatIf;

use super::{Entry, Structure};
use crate::text::Words;

impl Entry {
    pub fn crossings(&self, response: &Response) -> Vec<Crossing> {
        self.sensor.limits.crossings(self.standing.clock, self.standing.latest, &response.predictions)
    }
}

impl Structure {
    /// The sensor's response to the plan; `None` unless it has an Expect model, one of whose drivers is planned.
    pub async fn response(self, entry: &Entry) -> Option<Result<Arc<Response>, Words>> {
        let outcome = (*entry.fit).as_ref().ok().filter(|outcome| outcome.study.question == Question::Expect)?;
        let plan = self.plan.read_untracked().select(outcome.study.drivers.iter().map(String::as_str));
        if plan.series.is_empty() {
            return None;
        }
        let record = self.app.record.get_untracked().select(outcome.study.series_names());
        let clock = record.clock;
        Some(match self.pool.ask(WhatIf { record, outcome: outcome.clone(), plan }).await {
            Ok(Ok(response)) => Ok(Arc::new(response)),
            Ok(Err(error)) => Err(Words::new(move |language| error.words(clock, language))),
            Err(failure) => Err(failure.into()),
        })
    }
}
