//! The engine's tests, built as one binary.
mod command_line;
mod compare;
mod evaluate;
mod forecast;
mod forecast_auto;
mod forecast_resample;
mod lessons;
mod lessons_search;
mod link;
mod model_contract;
mod model_fixtures;
mod model_solvers;
mod monitor;
mod monitor_ahead;
mod monitor_site;
mod monitor_verbs;
mod project;
mod search;
mod study;
mod time;
mod wavelet;
mod words;

mod expect;
mod expect_drivers;
