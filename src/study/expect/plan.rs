//! A tuned method, and the model that it fits to any rows.

use serde::{Deserialize, Serialize};

use super::Member;
use super::auto::{self, Ensemble};
use super::factors::{self, FactorModel};
use super::rows::{Layout, Rows};
use crate::model::{Learner, Matrix};
use crate::search::Point;
use crate::study::tune::Tuning;
use crate::study::{Factors, Pool, Study, StudyError};

pub(super) enum Plan {
    Recipe(Learner, Factors),
    Auto(Vec<Point>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Model {
    Recipe(FactorModel),
    Auto(Ensemble),
}

impl Plan {
    pub async fn tune(
        study: &Study,
        layout: &Layout,
        rows: &Rows,
        pool: &mut dyn Pool,
    ) -> Result<(Plan, Option<Tuning>), StudyError> {
        let Some(recipe) = study.recipe() else {
            let (points, tuning) = auto::tune(layout, rows, study.seed, pool).await?;
            return Ok((Plan::Auto(points), tuning));
        };
        let (learner, tuning) = factors::tuned_learner(recipe, layout, rows, study.seed, pool).await?;
        Ok((Plan::Recipe(learner, recipe.factors), tuning))
    }

    pub fn fit(&self, layout: &Layout, rows: &Rows, seed: u64) -> Result<Model, StudyError> {
        match self {
            Plan::Recipe(learner, factors) => {
                FactorModel::fit(learner, *factors, layout, rows, seed).map(Model::Recipe)
            }
            Plan::Auto(points) => {
                Ensemble::fit(points, layout, rows, seed).map(Model::Auto).ok_or(StudyError::FitFailed)
            }
        }
    }

    /// How wrong the model may be, as a share of the readings' range, under a load a whole range beyond the fitted
    /// ones. Auto carries its linear part on; a recipe's kernel or forest levels off, and a cubic runs away.
    pub fn doubt_outside(&self) -> f64 {
        match self {
            Plan::Recipe(..) => 0.5,
            Plan::Auto(_) => 0.1,
        }
    }

    /// The most rows that one fit learns from.
    pub fn most_rows(&self) -> usize {
        match self {
            Plan::Recipe(learner, _) => factors::most_rows(learner),
            Plan::Auto(_) => auto::MOST_ROWS,
        }
    }
}

impl Model {
    /// Each member's predictions. A recipe has one member.
    pub fn members(&self, layout: &Layout, x: &Matrix) -> Vec<Vec<f64>> {
        match self {
            Model::Recipe(model) => vec![model.predict(layout, x)],
            Model::Auto(ensemble) => ensemble.predict(layout, x),
        }
    }

    pub fn uses_time(&self) -> bool {
        !matches!(self, Model::Recipe(model) if !model.uses_time())
    }

    pub fn converged(&self) -> bool {
        !matches!(self, Model::Recipe(model) if !model.converged())
    }

    pub fn is_whole(&self, layout: &Layout, members: usize) -> bool {
        match self {
            Model::Recipe(model) => members == 1 && model.is_whole(layout),
            Model::Auto(ensemble) => members == Member::ALL.len() && ensemble.is_whole(layout),
        }
    }
}
