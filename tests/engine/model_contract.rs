//! What every learner must do, whatever its kind.

use plumbline::model::{FitError, Folds, Kernel, Learner, LearnerKind, Matrix, Model, Parameter, Setting, Validator};

use crate::model_fixtures::{Fixture, widest_gap};

fn learners() -> Vec<Learner> {
    let mut all = vec![Learner { extra_trees: true, trees: 30, ..Learner::of(LearnerKind::Forest) }];
    for kind in LearnerKind::ALL {
        let kernels = if kind.has_kernel() { &Kernel::ALL[..] } else { &[Kernel::Rbf] };
        all.extend(kernels.iter().map(|&kernel| Learner { kernel, trees: 30, ..Learner::of(kind) }));
    }
    all
}

#[test]
fn every_learner_refuses_empty_ragged_and_non_finite_tables() {
    let x = Matrix::from_columns(&[vec![0.0, 1.0]]);
    for learner in learners() {
        assert_eq!(learner.fit(&Matrix::default(), &[], 0), Err(FitError::TooFewRows { needed: 1 }));
        assert_eq!(learner.fit(&x, &[1.0], 0), Err(FitError::Shape));
        assert_eq!(learner.fit(&x, &[1.0, f64::NAN], 0), Err(FitError::NotFinite));
        assert_eq!(learner.fit(&Matrix::new(1, 1, vec![f64::INFINITY]), &[1.0], 0), Err(FitError::NotFinite));
        let mut validator = Validator::new(x.clone(), vec![1.0, f64::NAN], Folds::InSample, 0);
        assert_eq!(validator.score(&learner, 1.0), f64::INFINITY);
    }
}

#[test]
fn every_learner_refuses_more_rows_than_its_limit() {
    for kind in LearnerKind::ALL {
        let (limit, y) = (kind.max_rows(), vec![0.0; kind.max_rows() + 1]);
        assert_eq!(Learner::of(kind).fit(&Matrix::default(), &y, 0), Err(FitError::TooManyRows { limit }));
    }
}

#[test]
fn settings_that_are_nan_or_out_of_range_are_named() {
    use Parameter::*;
    for parameter in [C, Gamma, Sigma, Mix, Trees, Mtry] {
        for value in [f64::NAN, -1.0, f64::INFINITY] {
            assert_eq!(Learner::default().with(parameter, value).check(), Err(Setting::Parameter(parameter)));
        }
    }
    assert_eq!(Learner { epsilon: f64::NAN, ..Learner::default() }.check(), Err(Setting::Epsilon));
}

#[test]
fn every_learner_repeats_a_single_or_constant_target() {
    let fixture = Fixture::load();
    for learner in learners() {
        for rows in [1, 2, 20] {
            let model = learner.fit(&fixture.head(rows).0, &vec![14.62; rows], 0).unwrap();
            assert!(widest_gap(&model.predict(&fixture.head(30).0), &[14.62; 30]) < 1e-9, "{learner:?} on {rows}");
        }
    }
}

#[test]
fn every_learner_stays_within_the_targets_when_its_inputs_are_constant() {
    let (x, y) = (Matrix::new(20, 2, vec![0.5; 40]), Fixture::load().head(20).1);
    let (low, high) = plumbline::stats::extent(&y);
    for learner in learners() {
        let prediction = learner.fit(&x, &y, 0).unwrap().predict_row(&[0.5, 0.5]);
        assert!((low..=high).contains(&prediction), "{learner:?} gave {prediction}");
    }
}

#[test]
fn every_model_is_the_same_refitted_or_saved_and_opened() {
    let (x, y) = Fixture::load().head(40);
    for learner in learners() {
        let model = learner.fit(&x, &y, 7).unwrap();
        let opened: Model = serde_json::from_str(&serde_json::to_string(&model).unwrap()).unwrap();
        assert_eq!(opened.predict(&x), model.predict(&x));
        assert_eq!(learner.fit(&x, &y, 7).unwrap(), model);
        assert!(model.converged());
    }
}

#[test]
fn no_model_answers_a_row_with_a_gap_or_the_wrong_width() {
    let (x, y) = Fixture::load().head(20);
    for learner in learners() {
        let model = learner.fit(&x, &y, 0).unwrap();
        assert!(model.predict_row(&[0.5, f64::NAN, 0.5, 0.5]).is_nan() && model.predict_row(&[0.5]).is_nan());
    }
}

#[test]
fn a_damaged_model_does_not_open() {
    let (x, y) = Fixture::load().head(20);
    for kind in [LearnerKind::Lssvm, LearnerKind::Forest] {
        let saved = serde_json::to_string(&Learner::of(kind).fit(&x, &y, 0).unwrap()).unwrap();
        assert!(serde_json::from_str::<Model>(&saved.replace("\"rows\":20", "\"rows\":21")).is_err());
    }
}

#[test]
fn a_score_is_the_pooled_error_of_fits_to_the_earlier_rows() {
    let fixture = Fixture::load();
    let ((x, y), mut validator) = (fixture.head(120), fixture.validator());
    for learner in learners() {
        let errors = fixture.folds.iter().flat_map(|&(a, b)| {
            let predictions = learner.fit(&x.select(0..a), &y[..a], 1).unwrap().predict(&x.select(a..b));
            predictions.into_iter().zip(&y[a..b]).map(|(p, y)| (p - y) * (p - y))
        });
        let ratio = validator.score(&learner, f64::INFINITY) / plumbline::stats::mean(&errors.collect::<Vec<_>>());
        let tolerance = if learner.kind == LearnerKind::Svr { 0.02 } else { 1e-12 };
        assert!((ratio - 1.0).abs() < tolerance, "{learner:?}: {ratio}");
    }
}

#[test]
fn a_score_does_not_depend_on_what_was_scored_before_or_on_stopping_early() {
    let fixture = Fixture::load();
    let (mut used, mut stopped) = (fixture.validator(), 0);
    let variants =
        |learner: Learner| [(300.0, 12), (0.1, 30), (8.0, 5)].map(|(c, trees)| Learner { c, trees, ..learner });
    for learner in learners().into_iter().filter(|learner| !learner.tunable().is_empty()).flat_map(variants) {
        let exact = fixture.validator().score(&learner, f64::INFINITY);
        for share in [0.01, 0.5, 0.999] {
            let score = used.score(&learner, share * exact);
            assert!(score > share * exact);
            stopped += usize::from(score < exact);
        }
        assert_eq!([used.score(&learner, exact), used.score(&learner, f64::INFINITY)], [exact; 2], "{learner:?}");
    }
    assert!(stopped > 0);
}

#[test]
fn folds_that_do_not_fit_the_table_score_infinity() {
    let (x, y) = Fixture::load().head(20);
    for folds in [vec![], vec![(0, 5)], vec![(10, 21)], vec![(10, 5)], vec![(10, 10)]] {
        let mut validator = Validator::new(x.clone(), y.clone(), Folds::Forward(folds), 0);
        assert!(learners().iter().all(|learner| validator.score(learner, 1.0) == f64::INFINITY));
    }
}
