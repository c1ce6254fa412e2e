//! The Monitor screen's jobs. Each is given only the series that its study reads.

use plumbline::record::Record;
use plumbline::study::monitor::{Fit, Judgement, PlanError, Response, Sensor, judge, what_if};
use plumbline::study::{self, Outcome};
use serde::{Deserialize, Serialize};

use crate::{Desk, Job};

/// Fits a sensor, and judges any readings that its study leaves for later.
#[derive(Serialize, Deserialize)]
pub struct FitSensor(pub Record, pub Sensor);

impl Job for FitSensor {
    type Reply = (Fit, Judgement);

    async fn run(self, desk: &mut Desk) -> Self::Reply {
        let FitSensor(record, sensor) = self;
        let fit = study::run(&record, &sensor.study, &mut desk.pool).await;
        let judgement = fit.as_ref().map_or(Judgement::default(), |outcome| judge(&record, &sensor, outcome));
        (fit, judgement)
    }
}

#[derive(Serialize, Deserialize)]
pub struct JudgeSensor(pub Record, pub Sensor, pub Outcome);

impl Job for JudgeSensor {
    type Reply = Judgement;

    async fn run(self, _: &mut Desk) -> Judgement {
        judge(&self.0, &self.1, &self.2)
    }
}

#[derive(Serialize, Deserialize)]
pub struct WhatIf {
    pub record: Record,
    pub outcome: Outcome,
    pub plan: Record,
}

impl Job for WhatIf {
    type Reply = Result<Response, PlanError>;

    async fn run(self, _: &mut Desk) -> Self::Reply {
        what_if(&self.record, &self.outcome, &self.plan)
    }
}
