//! How good a prediction is, and whether a difference is more than noise.

pub mod bands;
pub mod diagnose;
pub mod folds;
pub mod metrics;
pub mod noise;
