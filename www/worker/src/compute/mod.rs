//! What the compute worker can be asked. To add a job, implement [`Job`](crate::Job) and list it here.

mod study;

pub use study::RunStudy;

crate::requests! {
    "compute":
    RunStudy,
}
