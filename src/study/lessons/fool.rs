//! Fool yourself: four ways to a score that a model has not earned.
//!
//! The readings are a random walk, so no method can really beat "the last value". Each trick is computed as people
//! do it, and then again with the one mistake put right.

use std::ops::{Range, RangeInclusive};

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_distr::StandardNormal;
use serde::{Deserialize, Serialize};

use super::rms_error;
use crate::evaluate::folds::forward_folds;
use crate::model::{Folds, Learner, LearnerKind, Matrix, Model, Validator};
use crate::order::Order;
use crate::prepare::lags::Lags;
use crate::prepare::scale::Scale;
use crate::prepare::wavelet::Decomposition;
use crate::random::stream;
use crate::search::{Algorithm, Run, Search};
use crate::study::tune::Space;
use crate::study::{Recipe, StudyError};

const LAGS: usize = 4;
/// Candidates tried where the lesson is not about their number.
const USUAL_TRIES: usize = 30;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trick {
    #[default]
    Shuffle,
    Denoise,
    RawLevels,
    TuneOnTest,
}

impl Trick {
    pub const ALL: [Trick; 4] = [Trick::Shuffle, Trick::Denoise, Trick::RawLevels, Trick::TuneOnTest];
}

/// The trick, and a dial for each.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fool {
    pub trick: Trick,
    /// The percentage of the readings held out.
    pub held_out: usize,
    pub wavelet_levels: usize,
    /// Millimetres a day.
    pub trend: f64,
    /// Settings tried on the test readings.
    pub tries: usize,
    pub seed: u64,
}

impl Default for Fool {
    fn default() -> Fool {
        Fool { trick: Trick::default(), held_out: 20, wavelet_levels: 2, trend: 1.0, tries: 200, seed: 1 }
    }
}

/// Predictions as `(day, millimetres)`, and their root mean square error.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scored {
    pub predicted: Vec<(f64, f64)>,
    pub error: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    /// One a day, from day 0.
    pub readings: Vec<f64>,
    /// The first day of the honest test.
    pub split: usize,
    pub flattering: Scored,
    pub honest: Scored,
    /// On the honest test, knowing what the honest model knew.
    pub last_value: Scored,
    /// For raw levels: the honest score of the same learner on daily changes.
    pub cured: Option<Scored>,
}

impl Fool {
    pub const HELD_OUT: RangeInclusive<usize> = 5..=50;
    pub const WAVELET_LEVELS: RangeInclusive<usize> = 0..=3;
    pub const TREND: RangeInclusive<f64> = 0.0..=2.0;
    pub const TRIES: RangeInclusive<usize> = 1..=500;

    pub(super) fn is_in_range(&self) -> bool {
        Self::HELD_OUT.contains(&self.held_out)
            && Self::WAVELET_LEVELS.contains(&self.wavelet_levels)
            && Self::TREND.contains(&self.trend)
            && Self::TRIES.contains(&self.tries)
    }

    pub fn scores(&self) -> Result<Scores, StudyError> {
        match self.trick {
            Trick::Shuffle => self.shuffle(),
            Trick::Denoise => self.denoise(),
            Trick::RawLevels => self.raw_levels(),
            Trick::TuneOnTest => self.tune_on_test(),
        }
    }

    /// Each day's reading is the last one, the trend, and an independent step with a deviation of 1 mm.
    fn walk(&self, days: usize, trend: f64) -> Vec<f64> {
        let (mut random, mut level) = (stream(self.seed, 0), 0.0);
        let step = |_| {
            level += trend + random.sample::<f64, _>(StandardNormal);
            level
        };
        (0..days).map(step).collect()
    }

    /// A forest that is told only the date fills in days among those it knows, and cannot go past them.
    fn shuffle(&self) -> Result<Scores, StudyError> {
        let readings = self.walk(200, 0.0);
        let split = readings.len() * (100 - self.held_out) / 100;
        let forest = Learner { trees: 100, ..Learner::of(LearnerKind::Forest) };
        let test = |days: &[usize]| {
            let (known, mut unknown) = (&days[..split], days[split..].to_vec());
            unknown.order_by(Ord::cmp);
            let dates = |days: &[usize]| Matrix::new(days.len(), 1, days.iter().map(|&day| day as f64).collect());
            let targets: Vec<f64> = known.iter().map(|&day| readings[day]).collect();
            let predicted = fit(&forest, &dates(known), &targets)?.predict(&dates(&unknown));
            Ok(Scored::new(&readings, unknown.into_iter().zip(predicted)))
        };
        let mut days: Vec<usize> = (0..readings.len()).collect();
        let honest = test(&days)?;
        days.shuffle(&mut stream(self.seed, 1));
        let flattering = test(&days)?;
        let last_value = Scored::new(&readings, (split..readings.len()).map(|day| (day, readings[split - 1])));
        Ok(Scores { readings, split, flattering, honest, last_value, cured: None })
    }

    /// A value denoised with the whole series holds a share of the days after it.
    fn denoise(&self) -> Result<Scores, StudyError> {
        let (readings, split) = (self.walk(200, 0.0), 150);
        let lags = Lags { count: LAGS, increments: true, wavelet_levels: self.wavelet_levels };
        let whole = Decomposition::new(&readings, self.wavelet_levels).map_or(readings.clone(), |all| all.denoised());
        let test = |table: Table| table.test(&Learner::of(LearnerKind::Regression), split..readings.len());
        let flattering = test(Table::new(&readings, split, lags, |day| whole[..day].to_vec()))?;
        let honest = test(Table::new(&readings, split, lags, |day| lags.latest(&readings[..day])))?;
        Ok(Scores::one_day_ahead(readings, split, flattering, honest, None))
    }

    /// Tuned and scored in sample, an RBF kernel on levels looks perfect, and it cannot leave the levels that it saw.
    fn raw_levels(&self) -> Result<Scores, StudyError> {
        let (readings, split) = (self.walk(100, self.trend), 75);
        let [levels, changes] = [false, true].map(|increments| [Table::plain(&readings, split, LAGS, increments)]);
        let (table, memoriser) = self.tune(&levels, USUAL_TRIES, |_| Folds::InSample)?;
        let flattering = table.test(&memoriser, table.first..split)?;
        let honest = table.test(&memoriser, split..readings.len())?;
        let (table, learner) = self.tune(&changes, USUAL_TRIES, Table::forward)?;
        let cured = table.test(&learner, split..readings.len())?;
        Ok(Scores::one_day_ahead(readings, split, flattering, honest, Some(cured)))
    }

    /// The same candidates are chosen between twice: by the test readings, and by earlier ones.
    fn tune_on_test(&self) -> Result<Scores, StudyError> {
        let (readings, split) = (self.walk(40, 0.0), 34);
        let tables: Vec<Table> = (1..=10).map(|lags| Table::plain(&readings, split, lags, true)).collect();
        let test = |folds| {
            let (table, learner) = self.tune(&tables, self.tries, folds)?;
            table.test(&learner, split..readings.len())
        };
        let flattering = test(|table| Folds::Forward(vec![(table.training, table.y.len())]))?;
        let honest = test(Table::forward)?;
        Ok(Scores::one_day_ahead(readings, split, flattering, honest, None))
    }

    /// The best of so many random choices of C, gamma and a table.
    fn tune<'a>(
        &self,
        tables: &'a [Table],
        tries: usize,
        folds: fn(&Table) -> Folds,
    ) -> Result<(&'a Table, Learner), StudyError> {
        let mut validators: Vec<Validator> = tables.iter().map(|table| table.validator(folds(table))).collect();
        let space = Space::new(&Recipe::default(), LAGS);
        let table = |point: &[f64]| (((point[2] + 1.0) / 2.0 * tables.len() as f64) as usize).min(tables.len() - 1);
        let mut run = Run::new(&Search::new(Algorithm::Random, USUAL_TRIES, 1).with_budget(tries), 3, self.seed);
        while run.step(|tried| validators[table(&tried.point)].score(&space.learner_at(&tried.point), tried.to_beat)) {}
        let best = run.finish().ok_or(StudyError::FitFailed)?.best;
        Ok((&tables[table(&best)], space.learner_at(&best)))
    }
}

impl Scored {
    fn new(readings: &[f64], predicted: impl Iterator<Item = (usize, f64)>) -> Scored {
        let predicted: Vec<(f64, f64)> = predicted.map(|(day, value)| (day as f64, value)).collect();
        Scored { error: rms_error(predicted.iter().map(|&(day, value)| (value, readings[day as usize]))), predicted }
    }
}

impl Scores {
    fn one_day_ahead(
        readings: Vec<f64>,
        split: usize,
        flattering: Scored,
        honest: Scored,
        cured: Option<Scored>,
    ) -> Self {
        let last_value = Scored::new(&readings, (split..readings.len()).map(|day| (day, readings[day - 1])));
        Scores { readings, split, flattering, honest, last_value, cured }
    }
}

fn fit(learner: &Learner, x: &Matrix, y: &[f64]) -> Result<Model, StudyError> {
    learner.fit(x, y, 0).map_err(|_| StudyError::FitFailed)
}

/// A row of lags for each day from `first` on, scaled by the training rows.
struct Table {
    readings: Vec<f64>,
    first: usize,
    training: usize,
    x: Matrix,
    y: Vec<f64>,
    bases: Vec<f64>,
    scale: Scale,
}

impl Table {
    /// `past` gives the values that the model is shown before a day.
    fn new(readings: &[f64], split: usize, lags: Lags, past: impl Fn(usize) -> Vec<f64>) -> Table {
        let (first, training) = (lags.span(), split - lags.span());
        let (inputs, bases): (Vec<_>, Vec<f64>) = (first..readings.len()).map(|day| lags.inputs(&past(day))).unzip();
        let targets: Vec<f64> = readings[first..].iter().zip(&bases).map(|(reading, base)| reading - base).collect();
        let scale = Scale::fit(&targets[..training]);
        let scaled = |values: &[f64]| values.iter().map(|&value| scale.apply(value)).collect();
        let x = Matrix::new(inputs.len(), lags.count, scaled(&inputs.concat()));
        Table { readings: readings.to_vec(), first, training, x, y: scaled(&targets), bases, scale }
    }

    fn plain(readings: &[f64], split: usize, count: usize, increments: bool) -> Table {
        let lags = Lags { count, increments, wavelet_levels: 0 };
        Table::new(readings, split, lags, |day| readings[..day].to_vec())
    }

    fn forward(&self) -> Folds {
        Folds::Forward(forward_folds(self.training))
    }

    fn validator(&self, folds: Folds) -> Validator {
        let rows = if folds == Folds::InSample { self.training } else { self.y.len() };
        Validator::new(self.x.select(0..rows), self.y[..rows].to_vec(), folds, 0)
    }

    /// Fits the training rows, and predicts each of these days from the ones before it.
    fn test(&self, learner: &Learner, days: Range<usize>) -> Result<Scored, StudyError> {
        let model = fit(learner, &self.x.select(0..self.training), &self.y[..self.training])?;
        let predict = |row: usize| self.bases[row] + self.scale.undo(model.predict_row(self.x.row(row)));
        Ok(Scored::new(&self.readings, days.map(|day| (day, predict(day - self.first)))))
    }
}
