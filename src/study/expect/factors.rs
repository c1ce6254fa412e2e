//! A recipe's model: one learner on HST factors or on same-time drivers.

use serde::{Deserialize, Serialize};

use super::rows::{Layout, Rows};
use crate::model::{Learner, LearnerKind, Matrix, Model};
use crate::prepare::hst::ageing;
use crate::prepare::scale::{ColumnScales, Scale};
use crate::record::YEAR_DAYS;
use crate::study::tune::{Tuning, tune};
use crate::study::{Factors, Pool, Recipe, StudyError};

/// Turns rows into a learner's scaled inputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Features {
    factors: Factors,
    first_time: f64,
    level: Scale,
    scales: ColumnScales,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct FactorModel {
    features: Features,
    target: Scale,
    model: Model,
}

impl Features {
    fn fit(factors: Factors, layout: &Layout, rows: &Rows) -> Features {
        let level = Scale::fit(&rows.x.column(layout.driver_columns(layout.level()).start));
        let mut features = Features { factors, first_time: rows.times[0], level, scales: ColumnScales(vec![]) };
        features.scales = ColumnScales::fit(&features.unscaled(layout, &rows.x));
        features
    }

    fn unscaled(&self, layout: &Layout, x: &Matrix) -> Matrix {
        // Ageing counts days where the season is the year, and readings otherwise.
        let unit = layout.season.filter(|season| season.yearly).map_or(layout.step, |year| year.length / YEAR_DAYS);
        let mut values = vec![];
        for row in x.iter() {
            let driver = |k: usize| row[layout.driver_columns(k).start];
            values.extend((0..layout.roles.len()).map(driver));
            if self.factors == Factors::Hst {
                let h = self.level.apply(driver(layout.level()));
                values.extend([h * h, h * h * h]);
                values.extend(layout.season.iter().flat_map(|season| season.harmonics(row[layout.season_column()])));
                values.extend(ageing((row[layout.time_column()] - self.first_time) / unit));
            }
        }
        Matrix::new(x.rows(), values.len() / x.rows().max(1), values)
    }

    fn scaled(&self, layout: &Layout, x: &Matrix) -> Matrix {
        self.scales.apply(&self.unscaled(layout, x))
    }
}

/// The most rows that one fit learns from, which bounds its time and the size of a saved model.
pub(super) fn most_rows(learner: &Learner) -> usize {
    if learner.kind == LearnerKind::Regression { learner.kind.max_rows() } else { 2000 }
}

/// The most rows that a search is scored on. A kernel's cost grows as their square, so a longer search gets fewer.
pub(super) fn most_search_rows(recipe: &Recipe) -> usize {
    let dimensions = recipe.learner.tunable().len();
    let Some(search) = recipe.search.as_ref().filter(|_| dimensions > 0) else { return usize::MAX };
    match recipe.learner.kind {
        LearnerKind::Svr => ((4e4 / (search.planned_evaluations(dimensions) as f64).sqrt()) as usize).clamp(300, 500),
        LearnerKind::Lssvm => 300,
        _ => 1000,
    }
}

/// The recipe's learner, tuned on these rows.
pub(super) async fn tuned_learner(
    recipe: &Recipe,
    layout: &Layout,
    rows: &Rows,
    seed: u64,
    pool: &mut dyn Pool,
) -> Result<(Learner, Option<Tuning>), StudyError> {
    let (features, target) = (Features::fit(recipe.factors, layout, rows), Scale::fit(&rows.y));
    let rows = rows.thinned(most_search_rows(recipe));
    tune(recipe, features.scaled(layout, &rows.x), rows.y.iter().map(|&y| target.apply(y)).collect(), seed, pool).await
}

impl FactorModel {
    pub fn fit(
        learner: &Learner,
        factors: Factors,
        layout: &Layout,
        rows: &Rows,
        seed: u64,
    ) -> Result<Self, StudyError> {
        let (features, target) = (Features::fit(factors, layout, rows), Scale::fit(&rows.y));
        let rows = rows.thinned(most_rows(learner));
        let y: Vec<f64> = rows.y.iter().map(|&y| target.apply(y)).collect();
        let model = learner.fit(&features.scaled(layout, &rows.x), &y, seed).map_err(|_| StudyError::FitFailed)?;
        Ok(FactorModel { features, target, model })
    }

    /// HST regression, the baseline.
    pub fn baseline(layout: &Layout, rows: &Rows) -> Result<Self, StudyError> {
        FactorModel::fit(&Learner::of(LearnerKind::Regression), Factors::Hst, layout, rows, 0)
    }

    pub fn predict(&self, layout: &Layout, x: &Matrix) -> Vec<f64> {
        self.model.predict(&self.features.scaled(layout, x)).into_iter().map(|y| self.target.undo(y)).collect()
    }

    /// The fit to the rows that it learnt from.
    pub fn replay(&self, layout: &Layout, x: &Matrix) -> Vec<f64> {
        self.model.predict_training(&self.features.scaled(layout, x)).into_iter().map(|y| self.target.undo(y)).collect()
    }

    pub fn is_whole(&self, layout: &Layout) -> bool {
        let row = Matrix::new(1, layout.time_column() + 1, vec![0.0; layout.time_column() + 1]);
        self.features.unscaled(layout, &row).columns() == self.features.scales.0.len()
    }

    pub fn uses_time(&self) -> bool {
        self.features.factors == Factors::Hst
    }

    pub fn converged(&self) -> bool {
        self.model.converged()
    }
}
