//! The learners against outside numbers, which tests/fixtures/generate.py writes.

use plumbline::model::{Folds, Gm11, Kernel, Learner, LearnerKind, Matrix, Regression, Validator};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Fixture {
    x: Vec<Vec<f64>>,
    y: Vec<f64>,
    trained: usize,
    pub folds: Vec<(usize, usize)>,
    gamma: f64,
    sigma: f64,
    mix: f64,
    kernels: Vec<KernelCase>,
    forests: Vec<ForestCase>,
    regression: Vec<f64>,
}

#[derive(Deserialize)]
struct KernelCase {
    kind: LearnerKind,
    kernel: Kernel,
    c: f64,
    predictions: Vec<f64>,
    score: f64,
}

#[derive(Deserialize)]
struct ForestCase {
    extra_trees: bool,
    mtry: usize,
    min_leaf: usize,
    predictions: Vec<f64>,
    out_of_bag: Option<f64>,
}

impl Fixture {
    pub fn load() -> Self {
        serde_json::from_str(include_str!("../fixtures/models.json")).unwrap()
    }

    /// The first rows of the table.
    pub fn head(&self, rows: usize) -> (Matrix, Vec<f64>) {
        (Matrix::from_rows(&self.x[..rows]), self.y[..rows].to_vec())
    }

    pub fn validator(&self) -> Validator {
        Validator::new(Matrix::from_rows(&self.x), self.y.clone(), Folds::Forward(self.folds.clone()), 1)
    }

    fn predict(&self, learner: &Learner) -> Vec<f64> {
        let (x, y) = self.head(self.trained);
        learner.fit(&x, &y, 1).unwrap().predict(&Matrix::from_rows(&self.x[self.trained..]))
    }

    fn check_kernels(&self, kind: LearnerKind, prediction_tolerance: fn(f64) -> f64, score_tolerance: f64) {
        let mut validator = self.validator();
        let base = Learner { gamma: Some(self.gamma), sigma: self.sigma, mix: self.mix, ..Learner::of(kind) };
        for case in self.kernels.iter().filter(|case| case.kind == kind) {
            let learner = Learner { kernel: case.kernel, c: case.c, ..base };
            let gap = widest_gap(&self.predict(&learner), &case.predictions);
            assert!(gap < prediction_tolerance(case.c), "{learner:?} is {gap} away");
            let score = validator.score(&learner, f64::INFINITY);
            assert!((score / case.score - 1.0).abs() < score_tolerance, "{learner:?}: {score} and {}", case.score);
        }
    }
}

pub fn widest_gap(a: &[f64], b: &[f64]) -> f64 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).max_by(f64::total_cmp).unwrap()
}

#[test]
fn svr_matches_scikit_learn_with_every_kernel() {
    // At C = 100 both solvers feel the rounding of a single-precision polynomial kernel.
    Fixture::load().check_kernels(LearnerKind::Svr, |c| if c > 1.0 { 5e-3 } else { 5e-4 }, 0.02);
}

#[test]
fn lssvm_matches_a_direct_solution_with_every_kernel() {
    Fixture::load().check_kernels(LearnerKind::Lssvm, |_| 1e-8, 1e-8);
}

#[test]
fn forests_are_level_with_scikit_learn() {
    let fixture = Fixture::load();
    for case in &fixture.forests {
        let &ForestCase { extra_trees, mtry, min_leaf, .. } = case;
        let learner =
            Learner { trees: 2000, extra_trees, mtry: Some(mtry), min_leaf, ..Learner::of(LearnerKind::Forest) };
        // Single trees scatter by up to 0.25, so two means of 2,000 differ by up to 0.008 in one standard deviation.
        let gap = widest_gap(&fixture.predict(&learner), &case.predictions);
        assert!(gap < 0.02, "{learner:?} is {gap} away");
        if let Some(expected) = case.out_of_bag {
            let (x, y) = fixture.head(fixture.trained);
            let score = Validator::new(x, y, Folds::OutOfBag, 1).score(&learner, f64::INFINITY);
            assert!((score / expected - 1.0).abs() < 0.05, "{learner:?}: {score} and {expected}");
        }
    }
}

#[test]
fn regression_matches_statsmodels() {
    let fixture = Fixture::load();
    let line = Regression::fit(&Matrix::from_rows(&fixture.x), &fixture.y);
    assert!(widest_gap(&[vec![line.intercept], line.coefficients].concat(), &fixture.regression) < 1e-12);
}

#[test]
fn the_network_beats_a_straight_line_on_a_curved_target() {
    let fixture = Fixture::load();
    let mut validator = fixture.validator();
    let [network, line] =
        [LearnerKind::Network, LearnerKind::Regression].map(|kind| validator.score(&Learner::of(kind), f64::INFINITY));
    assert!(network < line / 3.0, "{network} and {line}");
}

#[test]
fn gm11_gives_the_check_values() {
    let grey = Gm11::fit(&[10.0, 11.0, 12.5, 13.5, 15.0]).unwrap();
    assert!(widest_gap(&[grey.a, grey.b, grey.predict(1)], &[-0.0998154, 9.5688446, 16.565469]) < 1e-6);
    assert!(grey.level_ratios_pass);
}
