//! The engine's tests, built as one binary.
mod forecast;
mod forecast_resample;
