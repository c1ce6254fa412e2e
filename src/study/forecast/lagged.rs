//! A learner on lags, rolled forward one step at a time on its own predictions.

use serde::{Deserialize, Serialize};

use super::forecaster::Rule;
use super::origin::Origin;
use super::single::{Fit, misses};
use super::track::bands;
use super::{Check, Forecaster, reach};
use crate::evaluate::folds::forward_folds;
use crate::model::{Learner, Matrix, Model};
use crate::prepare::lags::{Lags, Row};
use crate::prepare::resample::{Grid, thinned, working_step};
use crate::prepare::scale::Scale;
use crate::prepare::wavelet::values_needed;
use crate::record::{Series, Step};
use crate::study::limits::Setting;
use crate::study::tune::{Tuning, tune};
use crate::study::{self, Inputs, Pool, Recipe, StudyError};

/// One fit learns from the latest rows, up to this many.
const MOST_ROWS: usize = 1_000;
/// A search and a sliding window fit thousands of times, so they take fewer.
const MOST_REPEATED_ROWS: usize = 240;
/// After this many steps a sliding window holds little but its own predictions, and is left as it is.
const MOST_REFITS: usize = 120;
const LEAST_ROWS: usize = 2;
/// A gap costs a row's span in values, so a grid this many times the rows leaves room for many.
const VALUES_PER_ROW: usize = 4;

/// A tuned recipe, ready to be fitted on any readings.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Plan {
    pub lags: Lags,
    pub learner: Learner,
    pub refit: bool,
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Lagged {
    plan: Plan,
    /// One scale serves inputs and target, which are the same quantity.
    scale: Scale,
    model: Model,
    rows: usize,
}

pub(super) struct Tuned {
    pub plan: Plan,
    pub tuning: Option<Tuning>,
    pub check: Option<Check>,
}

/// Tunes the recipe on the training readings.
pub(super) async fn tuned(
    inputs: &Inputs<'_>,
    training: &Series,
    step: Step,
    recipe: &Recipe,
    pool: &mut dyn Pool,
) -> Result<Tuned, StudyError> {
    let lags = Lags { count: recipe.lags, increments: recipe.increments, wavelet_levels: recipe.wavelet_levels };
    let plan = Plan { lags, learner: recipe.learner, refit: recipe.refit, seed: inputs.study.seed };
    let rows = plan.checked_rows(training, step)?;
    let kept: Vec<Row> = thinned(rows.len(), MOST_REPEATED_ROWS).map(|i| rows[i].clone()).collect();
    let (x, y) = table(&kept, scale_of(&rows));
    let (learner, tuning) = tune(recipe, x, y, plan.seed, pool).await?;
    let thinned = tuning.is_some() && kept.len() < rows.len();
    let check = thinned.then_some(Check::TunedOnFewer { rows: kept.len(), of: rows.len() });
    Ok(Tuned { plan: Plan { learner, ..plan }, tuning, check })
}

fn scale_of(rows: &[Row]) -> Scale {
    Scale::fit(&rows[0].inputs.iter().copied().chain(rows.iter().map(|row| row.target)).collect::<Vec<_>>())
}

fn table(rows: &[Row], scale: Scale) -> (Matrix, Vec<f64>) {
    let x = rows.iter().flat_map(|row| &row.inputs).map(|&value| scale.apply(value)).collect();
    let y = rows.iter().map(|row| scale.apply(row.target)).collect();
    (Matrix::new(rows.len(), rows.first().map_or(0, |row| row.inputs.len()), x), y)
}

impl Plan {
    fn most_rows(&self) -> usize {
        if self.refit { MOST_REPEATED_ROWS } else { MOST_ROWS }
    }

    fn most_values(&self) -> usize {
        VALUES_PER_ROW * self.most_rows() + self.lags.reach()
    }

    fn grid(&self, series: &Series, step: Step) -> Grid {
        Grid::of(series, step, self.most_values())
    }

    /// The rows to learn from, or why this series cannot give them.
    fn checked_rows(&self, series: &Series, step: Step) -> Result<Vec<Row>, StudyError> {
        let (grid, levels) = (self.grid(series, step), self.lags.wavelet_levels);
        if levels > 0 && grid.len() < values_needed(levels) {
            return Err(StudyError::TooShortForWavelet { levels, count: grid.len(), needed: values_needed(levels) });
        }
        let rows = self.lags.rows(&grid, self.most_rows());
        if rows.len() < LEAST_ROWS {
            let count = grid.behind.iter().max().map_or(0, |behind| behind + 1);
            return Err(StudyError::TooShortForLags {
                lags: self.lags.count,
                count,
                needed: self.lags.span() + LEAST_ROWS,
            });
        }
        Ok(rows)
    }

    /// A fit on the latest rows of a series, if it has at least `least`: cheap enough to repeat.
    pub(super) fn learn_latest(&self, series: &Series, step: Step, least: usize) -> Option<Lagged> {
        let rows = self.lags.rows(&self.grid(series, step), MOST_REPEATED_ROWS);
        if rows.len() < least { None } else { self.learn(&rows).ok() }
    }

    fn learn(&self, rows: &[Row]) -> Result<Lagged, StudyError> {
        let scale = scale_of(rows);
        let (x, y) = table(rows, scale);
        let model = self.learner.fit(&x, &y, self.seed).map_err(|_| StudyError::FitFailed)?;
        Ok(Lagged { plan: *self, scale, model, rows: rows.len() })
    }

    /// Fits on all the rows. The band comes from refits on their leading parts, each followed into the next block.
    pub(super) fn fit(&self, inputs: &Inputs, series: &Series) -> Result<Fit, StudyError> {
        let step = working_step(inputs.clock, &series.times);
        let rows = self.checked_rows(series, step)?;
        let model = |lagged| Forecaster { rule: Rule::Lagged(Box::new(lagged)), step, bands: None };
        let mut missed = vec![];
        for (learnt, end) in forward_folds(rows.len()) {
            let earlier = model(self.learn(&rows[..learnt])?);
            let origin = |row: usize| series.times.partition_point(|&time| time < rows[row - 1].time);
            let first = origin(learnt).min(series.len() - 2);
            missed.extend(misses(&earlier, series, first..origin(end).min(series.len() - 1), reach(inputs)));
        }

        let lagged = self.learn(&rows)?;
        let values = lagged.model.predict_training(&table(&rows, lagged.scale).0);
        let fitted =
            rows.iter().zip(values).map(|(row, value)| (row.time, row.base + lagged.scale.undo(value))).collect();
        let mut checks = vec![study::Check::Converged(lagged.model.converged())];
        let left_out = series.count_until(step.advance(rows[0].time, -(self.lags.span() as i64) - 1));
        if left_out > 0 {
            checks.push(study::Check::Thinned { used: series.len() - left_out, of: series.len() });
        }
        Ok(Fit { forecaster: Forecaster { bands: bands(missed.iter()), ..model(lagged) }, fitted, checks })
    }
}

impl Lagged {
    pub(super) fn refits(&self) -> bool {
        self.plan.refit
    }

    pub(super) fn is_whole(&self) -> bool {
        let Lags { count, wavelet_levels, .. } = self.plan.lags;
        Setting::Lags.check(count).is_ok() && Setting::WaveletLevels.check(wavelet_levels).is_ok()
    }

    /// The last reading and the values at each of the next `steps`.
    pub(super) fn path(&self, origin: Origin, steps: usize, may_refit: bool) -> Vec<f64> {
        let (Plan { lags, learner, seed, .. }, step) = (self.plan, origin.step);
        let mut values = lags.latest(&origin.latest(lags.span()..=lags.reach()));
        let mut window = vec![];
        if self.plan.refit && may_refit {
            let history = origin.recall(self.plan.most_values());
            window = lags.rows(&self.plan.grid(&history, step), self.rows);
        }
        let (mut path, mut refitted) = (vec![origin.value()], None);
        for k in 1..=steps {
            if k <= MOST_REFITS && window.len() >= LEAST_ROWS {
                let (x, y) = table(&window, self.scale);
                refitted = learner.fit(&x, &y, seed).ok();
            }
            let (inputs, base) = lags.inputs(&values);
            let scaled: Vec<f64> = inputs.iter().map(|&value| self.scale.apply(value)).collect();
            let next = refitted.as_ref().unwrap_or(&self.model).predict_row(&scaled);
            let target = self.scale.undo(self.bounded(next, &scaled));
            values.push(base + target);
            path.push(base + target);
            if !window.is_empty() {
                window.remove(0);
                window.push(Row { time: step.advance(origin.time(), k as i64), inputs, target, base });
            }
        }
        path
    }

    /// Fed its own predictions, a polynomial kernel or a regression can run away. No increment may leave the fitted
    /// range by more than that range's width, and no level may move by more than the width in a step.
    fn bounded(&self, next: f64, inputs: &[f64]) -> f64 {
        let (centre, room) = if self.plan.lags.increments { (0.5, 1.5) } else { (inputs[inputs.len() - 1], 1.0) };
        centre + (next - centre).clamp(-room, room)
    }
}
