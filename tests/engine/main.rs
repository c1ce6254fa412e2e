//! The engine's tests, built as one binary.
mod command_line;
mod compare;
mod evaluate;
mod forecast;
mod forecast_resample;
mod lessons;
mod lessons_search;
mod link;
mod search;
mod study;
mod time;
mod wavelet;
mod words;

mod expect_drivers;
