//! The ground that a search moves over, and its contour map.

use std::pin::Pin;

use serde::{Deserialize, Serialize};

use crate::evaluate::folds::forward_folds;
use crate::model::Folds;
use crate::prepare::resample::thinned;
use crate::record::Record;
use crate::search::Candidate;
use crate::search::functions::Function;
use crate::stats::quantile;
use crate::study::tune::Problem;
use crate::study::{self, Method, Pool, Recipe, Study, StudyError};

/// A map takes over a thousand fits, so a tuning problem keeps no more rows than this.
pub const MOST_ROWS: usize = 96;
/// The shares of the box that lie below each contour. They close in on the best ground, where searches end.
const CONTOURS: [f64; 11] = [0.9, 0.78, 0.66, 0.54, 0.42, 0.31, 0.21, 0.13, 0.07, 0.03, 0.008];

/// A point of the search box [-1, 1]².
pub type Spot = [f64; 2];

/// What is minimised.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Terrain {
    /// The forward-validation error of an RBF SVR on this study's training rows, over C and gamma.
    Tuning(Record, Box<Study>),
    Function(Function),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Landscape {
    /// Highest first.
    pub contours: Vec<Contour>,
    /// The lowest point of the grid that was mapped, and its score.
    pub lowest: (Spot, f64),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contour {
    pub score: f64,
    /// Closed loops around the ground that scores less, to be filled by the even-odd rule.
    pub loops: Vec<Vec<Spot>>,
}

/// A terrain that is ready to be scored.
pub(super) enum Objective<'a> {
    Pool(&'a mut dyn Pool),
    Function(Function),
}

impl Objective<'_> {
    pub(super) async fn score(&mut self, batch: &[Candidate]) -> Vec<f64> {
        match self {
            Objective::Pool(pool) => pool.score(batch).await,
            Objective::Function(function) => batch.iter().map(|candidate| function.value(&candidate.point)).collect(),
        }
    }
}

impl Terrain {
    pub(super) async fn open<'a>(&self, pool: &'a mut dyn Pool) -> Result<Objective<'a>, StudyError> {
        Ok(match self {
            Terrain::Function(function) => Objective::Function(*function),
            Terrain::Tuning(record, study) => {
                pool.open(tuning_problem(record, study).await?);
                Objective::Pool(pool)
            }
        })
    }

    /// Scores a grid over the whole box.
    pub async fn survey(&self, pool: &mut dyn Pool) -> Result<Landscape, StudyError> {
        let side = if let Terrain::Function(_) = self { 141 } else { 37 };
        let spot = |cell: usize| [cell % side, cell / side].map(|step| coordinate(step, side));
        let candidate = |cell| Candidate { point: spot(cell).into(), to_beat: f64::INFINITY };
        let grid: Vec<Candidate> = (0..side * side).map(candidate).collect();
        let scores = self.open(pool).await?.score(&grid).await;
        let finite = || scores.iter().copied().enumerate().filter(|(_, score)| score.is_finite());
        let (lowest, least) = finite().min_by(|a, b| a.1.total_cmp(&b.1)).ok_or(StudyError::FitFailed)?;
        let known: Vec<f64> = finite().map(|(_, score)| score).collect();
        let contour = |share| {
            let score = quantile(&known, share);
            Contour { score, loops: loops_below(&scores, side, score) }
        };
        Ok(Landscape { contours: CONTOURS.map(contour).into(), lowest: (spot(lowest), least) })
    }
}

fn coordinate(step: usize, side: usize) -> f64 {
    2.0 * step as f64 / (side - 1) as f64 - 1.0
}

/// The problem that the study itself would search with a plain SVR, on fewer rows.
async fn tuning_problem(record: &Record, study: &Study) -> Result<Problem, StudyError> {
    let (study, mut catcher) = (Study { method: Method::Recipe(Recipe::default()), ..study.clone() }, Catcher(None));
    let stopped = study::run(record, &study, &mut catcher).await;
    let Some(Problem::Learner { space, x, y, seed, .. }) = catcher.0 else {
        return Err(stopped.err().unwrap_or(StudyError::FitFailed));
    };
    let rows = thinned(y.len(), MOST_ROWS);
    let (x, y): (_, Vec<f64>) = (x.select(rows.clone()), rows.map(|row| y[row]).collect());
    Ok(Problem::Learner { space, folds: Folds::Forward(forward_folds(y.len())), x, y, seed })
}

/// Keeps a study's problem and fails every candidate, which ends the study there.
struct Catcher(Option<Problem>);

impl Pool for Catcher {
    fn open(&mut self, problem: Problem) {
        self.0 = Some(problem);
    }

    fn score<'a>(&'a mut self, batch: &'a [Candidate]) -> Pin<Box<dyn Future<Output = Vec<f64>> + 'a>> {
        Box::pin(std::future::ready(vec![f64::INFINITY; batch.len()]))
    }
}

/// Marching squares on a square grid of scores, row by row from the bottom left. A rim of high ground around the
/// grid closes every loop.
pub fn loops_below(scores: &[f64], side: usize, level: f64) -> Vec<Vec<Spot>> {
    let wide = side + 2;
    let height = |node: usize| match (node % wide, node / wide) {
        (i, j) if (1..=side).contains(&i) && (1..=side).contains(&j) => scores[(j - 1) * side + i - 1],
        _ => f64::INFINITY,
    };
    let place = |node: usize| [node % wide, node / wide].map(|step| coordinate(step.clamp(1, side) - 1, side));
    let is_low = |node: usize| height(node) <= level;
    // An edge is numbered by its lower or left node, twice over, plus one if it is upright.
    let edge = |(a, b): (usize, usize)| 2 * a.min(b) + usize::from(a.abs_diff(b) > 1);

    let mut next: Vec<Option<(usize, Spot)>> = vec![None; 2 * wide * wide];
    for corner in (0..wide * (wide - 1)).filter(|corner| corner % wide < wide - 1) {
        let corners = [corner, corner + 1, corner + 1 + wide, corner + wide];
        let ends = |k: usize| (corners[k % 4], corners[(k + 1) % 4]);
        for k in (0..4).filter(|&k| is_low(ends(k).0) && !is_low(ends(k).1)) {
            let (low, high) = ends(k);
            let share = (level - height(low)) / (height(high) - height(low));
            let crossing = [0, 1].map(|axis| place(low)[axis] + share * (place(high)[axis] - place(low)[axis]));
            let exit = (k + 1..k + 4).map(ends).find(|&(_, to)| is_low(to));
            next[edge(ends(k))] = exit.map(|exit| (edge(exit), crossing));
        }
    }
    let follow = |mut edge: usize| {
        let step = || next[edge].take().inspect(|&(onward, _)| edge = onward).map(|(_, crossing)| crossing);
        std::iter::from_fn(step).collect::<Vec<Spot>>()
    };
    (0..2 * wide * wide).map(follow).filter(|crossings| !crossings.is_empty()).collect()
}
