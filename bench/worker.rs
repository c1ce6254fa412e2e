//! The benchmark's worker: the page's own worker loop and pool, given bare tables instead of studies.

use plumbline::model::{Folds, Kernel, Learner, LearnerKind, Matrix, Parameter, Validator};
use plumbline::search::{Algorithm, Search};
use plumbline::study::tune::{Problem, Space, search};
use plumbline::study::{Range, Recipe};
use plumbline_worker::{Desk, Requests, crew, serve};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Deserialize)]
struct Job {
    x: Vec<Vec<f64>>,
    y: Vec<f64>,
    folds: Vec<(usize, usize)>,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    kind: LearnerKind,
    #[serde(default)]
    kernel: Kernel,
    task: Task,
}

#[derive(Deserialize)]
enum Task {
    /// Scores each candidate in full, on one worker.
    Score(Vec<Vec<(Parameter, f64)>>),
    /// Searches these ranges, or else the usual ones, on the pool.
    Search { algorithm: Algorithm, population: usize, evaluations: usize, ranges: Option<Vec<Range>> },
}

impl Job {
    async fn run(self, desk: &mut Desk) -> Value {
        let Job { x, y, folds, seed, kind, kernel, task } = self;
        let (x, folds, learner) =
            (Matrix::from_rows(&x), Folds::Forward(folds), Learner { kernel, ..Learner::of(kind) });
        match task {
            Task::Score(candidates) => {
                let mut validator = Validator::new(x, y, folds, seed);
                let settle =
                    |values: Vec<_>| values.into_iter().fold(learner, |all, (name, value)| all.with(name, value));
                candidates.into_iter().map(|values| validator.score(&settle(values), f64::INFINITY)).collect()
            }
            Task::Search { algorithm, population, evaluations, ranges } => {
                let recipe = Recipe { learner, ranges: ranges.unwrap_or_default(), ..Recipe::default() };
                let space = Space::new(&recipe, x.columns());
                let (dimensions, settings) = (space.ranges.len(), Search::new(algorithm, population, 1));
                let problem = Problem::Learner { space, x, y, folds, seed };
                json!(search(problem, dimensions, &settings.with_budget(evaluations), seed, &mut desk.pool).await.ok())
            }
        }
    }
}

/// The job comes as attached JSON and the reply is JSON, which spares the driving script an encoder for postcard.
#[derive(Serialize, Deserialize)]
struct Attached;

impl Requests for Attached {
    const WORKER: &str = "bench";

    async fn answer(self, desk: &mut Desk) -> Vec<u8> {
        let text = desk.attachments.get(0).as_string().unwrap_or_default();
        let job: Job = serde_json::from_str(&text).expect("the benchmark sends a job");
        job.run(desk).await.to_string().into_bytes()
    }
}

fn main() {
    serve::<Attached>(crew::help);
}
