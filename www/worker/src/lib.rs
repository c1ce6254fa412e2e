//! The page's two workers, and the messages that they exchange with it.
//!
//! `compute` fits models. `files` reads and writes files, projects and links, and is fetched when first needed. Each has a request
//! enum whose variants are [`Job`]s, so the page gets a reply of the type that belongs to what it asked.

pub mod compute;
pub mod crew;
pub mod envelope;
pub mod files;
pub mod project;
mod serve;

pub use serve::{Desk, serve};

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Differs whenever the messages may differ, so that a cached worker never talks to a newer page.
pub const BUILD: &str = env!("PLUMBLINE_BUILD");

/// Work for one worker. It and its reply cross as postcard bytes.
pub trait Job {
    type Reply: Serialize + DeserializeOwned;

    fn run(self, desk: &mut Desk) -> impl Future<Output = Self::Reply>;
}

/// Everything that one kind of worker can be asked.
pub trait Requests: Serialize + DeserializeOwned {
    /// The name of the worker's binary.
    const WORKER: &str;

    /// Runs the job and encodes its reply.
    fn answer(self, desk: &mut Desk) -> impl Future<Output = Vec<u8>>;
}

/// Declares a worker's `Request` enum, with a variant for each [`Job`] type.
macro_rules! requests {
    ($worker:literal: $($job:ident),+ $(,)?) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum Request {
            $($job(Box<$job>)),+
        }

        $(impl From<$job> for Request {
            fn from(job: $job) -> Request {
                Request::$job(Box::new(job))
            }
        })+

        impl $crate::Requests for Request {
            const WORKER: &str = $worker;

            async fn answer(self, desk: &mut $crate::Desk) -> Vec<u8> {
                match self {
                    $(Request::$job(job) => $crate::envelope::encode(&$crate::Job::run(*job, desk).await)),+
                }
            }
        }
    };
}
use requests;
