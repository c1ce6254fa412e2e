//! From raw series to what a model can learn from. Nothing here looks past the readings that it is given.

pub mod clean;
pub mod driver;
pub mod hst;
pub mod lags;
pub mod resample;
pub mod scale;
mod suspects;
pub mod wavelet;
