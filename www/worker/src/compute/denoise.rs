//! The denoising view's numbers.

use plumbline::prepare::wavelet::{Decomposition, Removed, values_needed};
use plumbline::study::forecast::training_values;
use plumbline::study::{Inputs, StudyError};
use serde::{Deserialize, Serialize};

use super::RunStudy;
use crate::{Desk, Job};

/// Denoises a study's training readings at this many levels.
#[derive(Serialize, Deserialize)]
pub struct Denoise(pub RunStudy, pub usize);

#[derive(Serialize, Deserialize)]
pub struct Denoised {
    pub times: Vec<f64>,
    pub raw: Vec<f64>,
    pub denoised: Vec<f64>,
    /// Each level's detail, finest first, and then the approximation.
    pub parts: Vec<Vec<f64>>,
    pub threshold: f64,
    pub removed: Removed,
}

impl Job for Denoise {
    type Reply = Result<Denoised, StudyError>;

    async fn run(self, _: &mut Desk) -> Self::Reply {
        let Denoise(RunStudy { record, study }, levels) = self;
        let grid = training_values(&Inputs::new(&record, &study)?);
        let too_short =
            StudyError::TooShortForWavelet { levels, count: grid.values.len(), needed: values_needed(levels) };
        let decomposition = Decomposition::new(&grid.values, levels).ok_or(too_short)?;
        let (denoised, parts) = (decomposition.denoised(), decomposition.parts());
        let (threshold, removed) = (decomposition.threshold(), Removed::between(&grid.values, &denoised));
        Ok(Denoised { times: grid.times, raw: grid.values, denoised, parts, threshold, removed })
    }
}
