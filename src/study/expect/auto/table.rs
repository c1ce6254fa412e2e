//! Auto's inputs. A row of its table holds each driver's value and memories in standard deviations, then four
//! harmonics of the season (zero where there is none), then the time, from 0 to 1 over the fitted period.

use serde::{Deserialize, Serialize};

use crate::model::Matrix;
use crate::prepare::scale::Scale;
use crate::stats::{deviation, is_constant, mean};
use crate::study::expect::rows::{Layout, Rows};

pub(super) const HARMONICS: usize = 4;
/// Saved loads are whole numbers of this many parts to a standard deviation, which keeps a saved model small.
const PARTS: f64 = 256.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Scaling {
    loads: Vec<Scale>,
    time: Scale,
    target: Scale,
}

/// The inputs that a model learnt from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Sample {
    times: Vec<f64>,
    loads: Vec<i32>,
}

impl Sample {
    pub fn len(&self) -> usize {
        self.times.len()
    }
}

fn standard(values: &[f64]) -> Scale {
    Scale { low: mean(values), span: if is_constant(values) { 0.0 } else { deviation(values) } }
}

impl Scaling {
    pub fn fit(layout: &Layout, rows: &Rows) -> Scaling {
        let mut loads: Vec<Scale> = (0..layout.season_column()).map(|j| standard(&rows.x.column(j))).collect();
        // The memories of a driver that never moved differ only by rounding.
        for columns in (0..layout.roles.len()).map(|driver| layout.driver_columns(driver)) {
            if loads[columns.start].span == 0.0 {
                loads[columns].iter_mut().for_each(|scale| scale.span = 0.0);
            }
        }
        Scaling { loads, time: Scale::fit(&rows.times), target: standard(&rows.y) }
    }

    pub fn table(&self, layout: &Layout, x: &Matrix) -> Matrix {
        let mut values = Vec::with_capacity(x.rows() * self.width());
        for row in x.iter() {
            values.extend(self.scaled_loads(row));
            values.extend(self.timing(layout, row[layout.season_column()], row[layout.time_column()]));
        }
        Matrix::new(x.rows(), self.width(), values)
    }

    pub fn sample(&self, layout: &Layout, rows: &Rows) -> Sample {
        let loads = rows.x.iter().flat_map(|row| self.scaled_loads(&row[..layout.season_column()]));
        Sample { times: rows.times.clone(), loads: loads.map(|load| (load * PARTS).round() as i32).collect() }
    }

    pub fn sample_table(&self, layout: &Layout, sample: &Sample) -> Matrix {
        let mut values = vec![];
        for (loads, &time) in sample.loads.chunks(self.loads.len()).zip(&sample.times) {
            values.extend(loads.iter().map(|&load| f64::from(load) / PARTS));
            values.extend(self.timing(layout, time, time));
        }
        Matrix::new(sample.len(), self.width(), values)
    }

    pub fn scaled(&self, readings: &[f64]) -> Vec<f64> {
        readings.iter().map(|&reading| self.target.apply(reading)).collect()
    }

    pub fn unscaled(&self, values: &[f64]) -> Vec<f64> {
        values.iter().map(|&value| self.target.undo(value)).collect()
    }

    pub fn is_whole(&self, layout: &Layout, sample: &Sample) -> bool {
        self.loads.len() == layout.season_column() && sample.loads.len() == sample.len() * self.loads.len()
    }

    fn width(&self) -> usize {
        self.loads.len() + HARMONICS + 1
    }

    fn scaled_loads<'a>(&'a self, row: &'a [f64]) -> impl Iterator<Item = f64> + 'a {
        self.loads.iter().zip(row).map(|(scale, &load)| scale.apply(load))
    }

    fn timing(&self, layout: &Layout, in_season: f64, time: f64) -> impl Iterator<Item = f64> {
        let harmonics = layout.season.map_or([0.0; HARMONICS], |season| season.harmonics(in_season));
        harmonics.into_iter().chain([self.time.apply(time).max(0.0)])
    }
}
