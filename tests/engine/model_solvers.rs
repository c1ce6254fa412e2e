//! Each solver against the conditions that define its answer.

use plumbline::model::{
    Cholesky, FitError, Folds, Gm11, Kernel, Learner, LearnerKind, Matrix, Model, Regression, Validator, dot,
    exp_in_place, least_squares,
};
use plumbline::random::{Stream, stream};
use rand::RngExt;

use crate::model_fixtures::{Fixture, widest_gap};

/// A noisy curve on random rows, a few of which repeat.
fn table(random: &mut Stream, rows: usize, columns: usize) -> (Matrix, Vec<f64>) {
    let x = Matrix::new(rows, columns, (0..rows * columns).map(|_| random.random()).collect());
    let x = x.select((0..rows).map(|i| if i % 7 == 6 { i / 2 } else { i }));
    let y = x.iter().map(|row| 0.4 * libm::sin(4.0 * row.iter().sum::<f64>()) + 0.2 * random.random::<f64>()).collect();
    (x, y)
}

/// The furthest that any row is from its Karush-Kuhn-Tucker condition.
fn worst_violation(model: &Model, learner: &Learner, x: &Matrix, y: &[f64]) -> f64 {
    let mut weights = vec![0.0; y.len()];
    model.support_vectors().iter().zip(model.support_weights()).for_each(|(&row, &weight)| weights[row] = weight);
    assert!(weights.iter().all(|weight| weight.abs() <= learner.c));
    assert!(weights.iter().sum::<f64>().abs() < 1e-4 * learner.c, "{learner:?}");
    let excess = |weight: f64, residual: f64| match weight {
        _ if weight == learner.c => 0.0,
        0.0.. => residual - learner.epsilon,
        _ => residual + learner.epsilon,
    };
    let residuals = y.iter().zip(model.predict(x)).map(|(y, fitted)| y - fitted);
    weights.iter().zip(residuals).map(|(&w, r)| excess(w, r).max(excess(-w, -r))).fold(0.0, f64::max)
}

#[test]
fn svr_meets_the_optimality_conditions_across_the_searched_ranges() {
    for seed in 0..360 {
        let mut random = stream(seed, 0);
        let (rows, columns) = (random.random_range(2..150_u32), random.random_range(1..7_u32));
        let (x, y) = table(&mut random, rows as usize, columns as usize);
        let kernel = Kernel::ALL[seed as usize % 6];
        let mut power = |low: f64, high: f64| libm::pow(10.0, random.random_range(low..high));
        let c = power(-2.0, if matches!(kernel, Kernel::Rbf | Kernel::Cauchy) { 3.0 } else { 2.0 });
        let (gamma, sigma, epsilon) =
            (Some(power(-2.0, 2.0)), power(-2.0, 2.0), [0.01, 0.0, 0.1, 0.01, 0.01][seed as usize % 5]);
        let learner = Learner { kernel, c, gamma, sigma, epsilon, ..Learner::default() };
        let model = learner.fit(&x, &y, 0).unwrap();
        let violation = worst_violation(&model, &learner, &x, &y);
        assert!(model.converged() && violation < 1e-3, "seed {seed}: {learner:?} is {violation} away");
    }
}

#[test]
fn an_extreme_svr_stops_and_says_whether_it_converged() {
    let (x, y) = table(&mut stream(1, 0), 60, 3);
    let mut capped = 0;
    for kernel in Kernel::ALL {
        for (c, width, degree) in [(1e9, 0.01, 2), (1e9, 1e9, 10), (1e-9, 1e-9, 1), (1e6, 1.0, 5)] {
            let learner = Learner { kernel, c, gamma: Some(width), sigma: width, degree, ..Learner::default() };
            let model = learner.fit(&x, &y, 0).unwrap();
            assert!(!model.converged() || worst_violation(&model, &learner, &x, &y) < 1e-3, "{learner:?}");
            capped += usize::from(!model.converged());
        }
    }
    assert!(capped > 0);
    let huge = Matrix::from_columns(&[vec![1e200, -1e200, 0.0]]);
    assert_eq!(Learner::default().fit(&huge, &[0.0, 1.0, 2.0], 0), Err(FitError::Unstable));
}

#[test]
fn a_forest_on_five_rows_works_for_every_seed() {
    let (x, y) = Fixture::load().head(5);
    let (low, high) = plumbline::stats::extent(&y);
    for seed in 0..500 {
        let learner =
            Learner { trees: 20, mtry: Some(15), extra_trees: seed % 2 == 1, ..Learner::of(LearnerKind::Forest) };
        let predictions = learner.fit(&x, &y, seed).unwrap().predict(&x);
        assert!(predictions.iter().all(|p| (low - 1e-12..=high + 1e-12).contains(p)));
        let out_of_bag = Validator::new(x.clone(), y.clone(), Folds::OutOfBag, seed).score(&learner, f64::INFINITY);
        assert_eq!(out_of_bag.is_finite(), !learner.extra_trees);
    }
}

/// A saved forest is regrown from its rows and seed, so a change to these numbers changes every saved project.
#[test]
fn a_seed_always_grows_the_same_forest() {
    let (x, y) = Fixture::load().head(120);
    let predictions = [false, true].map(|extra_trees| {
        let learner = Learner { trees: 20, mtry: Some(2), extra_trees, ..Learner::of(LearnerKind::Forest) };
        learner.fit(&x, &y, 1).unwrap().predict_row(&[0.5; 4])
    });
    assert!(widest_gap(&predictions, &[0.707135, 0.71391]) < 1e-12, "{predictions:?}");
}

#[test]
fn the_cholesky_factor_of_a_leading_block_is_the_leading_block_of_the_factor() {
    let (x, b) = table(&mut stream(2, 0), 37, 5);
    let entry = |i: usize, j: usize| dot(x.row(i), x.row(j)) + if i == j { 0.1 } else { 0.0 };
    let factor = |size| Cholesky::new(size, |i, row| (0..=i).for_each(|j| row[j] = entry(i, j))).unwrap();
    let whole = factor(37);
    for size in 1..=37 {
        assert_eq!(factor(size).row(size - 1), whole.row(size - 1));
        let solution = whole.solve(&b[..size]);
        let product: Vec<f64> = (0..size).map(|i| (0..size).map(|j| entry(i, j) * solution[j]).sum()).collect();
        assert!(widest_gap(&product, &b[..size]) < 1e-12);
    }
    assert!([1.0, -1.0, f64::NAN].iter().all(|&value| Cholesky::new(2, |_, row| row.fill(value)).is_none()));
}

#[test]
fn the_exponential_pass_is_accurate_to_rounding() {
    let inputs: Vec<f64> = (-5000..5001).map(|i| f64::from(i) * 0.1391).collect();
    let mut outputs = inputs.clone();
    exp_in_place(&mut outputs);
    assert!(inputs.iter().zip(outputs).all(|(&x, y)| (y / libm::exp(x) - 1.0).abs() < 1e-15));
}

#[test]
fn least_squares_copes_with_redundant_constant_and_tiny_columns() {
    let (x, _) = table(&mut stream(3, 0), 12, 2);
    let (a, b) = (x.column(0), x.column(1));
    let y: Vec<f64> = a.iter().zip(&b).map(|(a, b)| 1886.0 + 2.0 * a - b).collect();
    let scaled = |column: &[f64], factor: f64| column.iter().map(|v| v * factor).collect();
    let x = Matrix::from_columns(&[vec![14.62; 12], scaled(&a, 1.0), scaled(&a, 3.0), scaled(&b, 1e-12)]);
    let line = Regression::fit(&x, &y);
    assert!(widest_gap(&x.iter().map(|row| line.predict_row(row)).collect::<Vec<_>>(), &y) < 1e-9);
    assert_eq!([line.coefficients[0], line.coefficients[2]], [0.0, 0.0]);
    let wide = x.select(0..2);
    assert!((dot(&least_squares(&wide, &y[..2]), wide.row(1)) - y[1]).abs() < 1e-9);
}

#[test]
fn gm11_takes_constant_and_negative_series_and_warns_of_jumpy_ones() {
    assert!((Gm11::fit(&[-3.0; 6]).unwrap().predict(4) + 3.0).abs() < 1e-12);
    assert!(Gm11::fit(&[-1.0, -2.0, -3.0, -4.0, -5.0]).unwrap().predict(1) < -5.0);
    assert!(!Gm11::fit(&[1.0, 9.0, 2.0, 8.0]).unwrap().level_ratios_pass);
    assert_eq!(Gm11::fit(&[1.0, 2.0, 3.0]), Err(FitError::TooFewRows { needed: 4 }));
}

#[test]
fn the_grey_network_carries_its_sums_on_from_the_training_rows() {
    let (x, _) = Fixture::load().head(30);
    let y: Vec<f64> = x.iter().map(|row| 3.0 + row[0] - 2.0 * row[1]).collect();
    let model = Learner::of(LearnerKind::GreyNetwork).fit(&x.select(0..25), &y[..25], 0).unwrap();
    let later = model.predict(&x.select(25..30));
    assert!(widest_gap(&later, &model.predict_training(&x)[25..]) < 1e-9);
    assert!(widest_gap(&later, &y[25..]) < 1e-3);
}
