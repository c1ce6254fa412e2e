//! Learners: matrices in, predictions out. Nothing here knows about dates or units, and callers scale the data.

mod cholesky;
mod expansion;
mod fitted;
mod forest;
mod grey;
mod kernel;
mod learner;
mod least_squares;
mod lssvm;
mod matrix;
mod network;
mod quad;
mod svr;
mod validator;
mod vector;

pub use cholesky::Cholesky;
pub use fitted::{FitError, Model};
pub use grey::Gm11;
pub use kernel::Kernel;
pub use learner::{Learner, LearnerKind, Parameter, Setting};
pub use least_squares::{Regression, least_squares};
pub use matrix::Matrix;
pub use validator::{Folds, Validator};
pub use vector::{add_scaled, dot, exp_in_place};
