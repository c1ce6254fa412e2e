//! The engine's tests, built as one binary.
mod evaluate;
mod forecast;
mod forecast_resample;
mod search;
mod time;
mod wavelet;
mod words;

mod expect_drivers;
