//! Fitting a learner, and the fitted model.

use serde::{Deserialize, Serialize};

use super::{
    Learner, LearnerKind, Matrix, Regression, Setting, expansion::Expansion, forest::Forest, grey::GreyNetwork, lssvm,
    network::Network, svr,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FitError {
    /// A setting is outside its limits.
    Setting(Setting),
    TooFewRows {
        needed: usize,
    },
    TooManyRows {
        limit: usize,
    },
    /// There is no column, or not one target per row.
    Shape,
    /// An input or a target is NaN or infinite.
    NotFinite,
    /// The settings are too extreme for the arithmetic on these rows.
    Unstable,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored")]
pub struct Model {
    columns: usize,
    fitted: Fitted,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Fitted {
    Kernel { expansion: Expansion, converged: bool },
    Forest(Forest),
    Network(Network),
    Regression(Regression),
    GreyNetwork(GreyNetwork),
}

/// A model as read from a file, before it is known to be whole.
#[derive(Deserialize)]
struct Stored {
    columns: usize,
    fitted: Fitted,
}

impl TryFrom<Stored> for Model {
    type Error = &'static str;

    fn try_from(Stored { columns, fitted }: Stored) -> Result<Self, Self::Error> {
        Self::whole(columns, fitted).ok_or("damaged model")
    }
}

/// Checks that the rows can be learnt from.
pub(super) fn check_rows(x: &Matrix, y: &[f64]) -> Result<(), FitError> {
    if y.is_empty() {
        Err(FitError::TooFewRows { needed: 1 })
    } else if x.rows() != y.len() || x.columns() == 0 || !x.is_whole() {
        Err(FitError::Shape)
    } else if x.iter().flatten().chain(y).all(|v| v.is_finite()) {
        Ok(())
    } else {
        Err(FitError::NotFinite)
    }
}

impl Learner {
    /// Checks the settings, and that a fit on this many rows is allowed.
    pub(super) fn check_for(&self, rows: usize) -> Result<(), FitError> {
        self.check().map_err(FitError::Setting)?;
        let limit = self.kind.max_rows();
        if rows > limit { Err(FitError::TooManyRows { limit }) } else { Ok(()) }
    }

    pub fn fit(&self, x: &Matrix, y: &[f64], seed: u64) -> Result<Model, FitError> {
        self.check_for(y.len())?;
        check_rows(x, y)?;
        let fitted = match self.kind {
            LearnerKind::Svr => {
                let (expansion, converged) = svr::fit(self, x, y)?;
                Fitted::Kernel { expansion, converged }
            }
            LearnerKind::Lssvm => {
                Fitted::Kernel { expansion: lssvm::System::new(self, x, y)?.fit(x, y.len()), converged: true }
            }
            LearnerKind::Forest => Fitted::Forest(Forest::new(self, x, y, seed)),
            LearnerKind::Network => Fitted::Network(Network::fit(x, y, seed)),
            LearnerKind::Regression => Fitted::Regression(Regression::fit(x, y)),
            LearnerKind::GreyNetwork => Fitted::GreyNetwork(GreyNetwork::fit(x, y)),
        };
        Model::whole(x.columns(), fitted).ok_or(FitError::Unstable)
    }
}

impl Model {
    fn whole(columns: usize, fitted: Fitted) -> Option<Self> {
        let whole = match &fitted {
            Fitted::Kernel { expansion, .. } => expansion.is_whole(columns),
            Fitted::Forest(forest) => forest.is_whole(columns),
            Fitted::Network(network) => network.is_whole(columns),
            Fitted::Regression(line) => {
                line.coefficients.len() == columns
                    && line.coefficients.iter().chain([&line.intercept]).all(|v| v.is_finite())
            }
            Fitted::GreyNetwork(grey) => grey.is_whole(columns),
        };
        whole.then_some(Self { columns, fitted })
    }

    /// One prediction per row; NaN for a row that holds a NaN or has the wrong width.
    /// A grey network takes the rows as those that follow its training rows, in order.
    pub fn predict(&self, x: &Matrix) -> Vec<f64> {
        if x.columns() != self.columns {
            return vec![f64::NAN; x.rows()];
        }
        let mut predictions = match &self.fitted {
            Fitted::Kernel { expansion, .. } => expansion.predict(x.iter()),
            Fitted::Forest(forest) => forest.predict(x),
            Fitted::Network(network) => x.iter().map(|row| network.predict_row(row)).collect(),
            Fitted::Regression(line) => x.iter().map(|row| line.predict_row(row)).collect(),
            Fitted::GreyNetwork(grey) => grey.predict(x),
        };
        for (prediction, row) in predictions.iter_mut().zip(x.iter()) {
            if !row.iter().all(|v| v.is_finite()) {
                *prediction = f64::NAN;
            }
        }
        predictions
    }

    pub fn predict_row(&self, row: &[f64]) -> f64 {
        self.predict(&Matrix::new(1, row.len(), row.to_vec()))[0]
    }

    /// The fit to the training rows `x`. It differs from `predict` only for a grey network, whose sums start afresh.
    pub fn predict_training(&self, x: &Matrix) -> Vec<f64> {
        match &self.fitted {
            Fitted::GreyNetwork(grey) if x.columns() == self.columns => grey.replay(x),
            _ => self.predict(x),
        }
    }

    /// False when the solver met its iteration cap first.
    pub fn converged(&self) -> bool {
        !matches!(self.fitted, Fitted::Kernel { converged: false, .. })
    }

    /// The training rows that a kernel model rests on; none for other models.
    pub fn support_vectors(&self) -> &[usize] {
        if let Fitted::Kernel { expansion, .. } = &self.fitted { &expansion.places } else { &[] }
    }

    /// The weight of each support vector.
    pub fn support_weights(&self) -> &[f64] {
        if let Fitted::Kernel { expansion, .. } = &self.fitted { &expansion.weights } else { &[] }
    }
}
