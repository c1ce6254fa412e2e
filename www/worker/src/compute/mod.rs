//! What the compute worker can be asked. To add a job, implement [`Job`](crate::Job) and list it here.

mod compare;
mod denoise;
mod lessons;
mod monitor;
mod study;

pub use compare::{RunFunction, RunTrial};
pub use denoise::{Denoise, Denoised};
pub use lessons::{ByHand, Dam, Fool, Race, Terrain};
pub use monitor::{FitSensor, JudgeSensor, WhatIf};
pub use study::RunStudy;

crate::requests! {
    "compute":
    ByHand,
    Dam,
    Denoise,
    FitSensor,
    Fool,
    JudgeSensor,
    Race,
    RunFunction,
    RunStudy,
    RunTrial,
    Terrain,
    WhatIf,
}
