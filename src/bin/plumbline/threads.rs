//! Work spread over the cores, with a progress bar when standard error is a terminal.

use std::pin::Pin;
use std::sync::Mutex;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use plumbline::search::Candidate;
use plumbline::study::tune::{Problem, Scorer};
use plumbline::study::{Pool, Progress, Stage};
use plumbline::words::Language;
use rayon::prelude::*;

/// Each thread keeps its own kernel matrix, and a batch is only a few dozen candidates.
const MOST_BY_DEFAULT: usize = 8;

/// Sizes the pool. The calling thread is one of its members, so a batch of one never changes threads.
pub fn start(threads: Option<u8>) -> Result<(), String> {
    let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_BY_DEFAULT));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(cores, usize::from));
    pool.use_current_thread().build_global().map_err(|error| error.to_string())
}

fn bar(length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}").expect("the template is valid");
    ProgressBar::new(length as u64).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Does independent jobs in parallel, and gives their results in order.
pub fn each<Job: Sync, Done: Send>(jobs: &[Job], work: impl Fn(&Job) -> Done + Sync) -> Vec<Done> {
    let bar = bar(jobs.len());
    jobs.par_iter().with_max_len(1).map(&work).inspect(|_| bar.inc(1)).collect()
}

/// Scores one search's candidates in parallel.
pub struct Threads {
    problem: Option<Problem>,
    /// One for each thread, built when that thread first gets a candidate.
    scorers: Vec<Mutex<Option<Scorer>>>,
    bar: ProgressBar,
    stage: Option<Stage>,
    language: Language,
}

impl Threads {
    pub fn new(language: Language) -> Threads {
        Threads { problem: None, scorers: vec![], bar: bar(0), stage: None, language }
    }

    fn score_here(&self, candidate: &Candidate) -> f64 {
        let mut scorer = self.scorers[rayon::current_thread_index().unwrap_or(0)].lock().expect("scoring never panics");
        let open = || Scorer::new(self.problem.clone().expect("a problem is opened before it is scored"));
        scorer.get_or_insert_with(open).score(candidate)
    }
}

impl Pool for Threads {
    fn open(&mut self, problem: Problem) {
        self.problem = Some(problem);
        self.scorers = (0..rayon::current_num_threads()).map(|_| Mutex::new(None)).collect();
    }

    fn score<'a>(&'a mut self, batch: &'a [Candidate]) -> Pin<Box<dyn Future<Output = Vec<f64>> + 'a>> {
        let scores = batch.par_iter().with_max_len(1).map(|candidate| self.score_here(candidate)).collect();
        Box::pin(std::future::ready(scores))
    }

    fn report(&mut self, progress: Progress) {
        if self.stage.replace(progress.stage) != Some(progress.stage) {
            self.bar.set_message(progress.stage.words(self.language));
        }
        self.bar.set_length(progress.total as u64);
        self.bar.set_position(progress.done as u64);
    }
}
