//! A learner's settings, before any data.

use serde::{Deserialize, Serialize};

use super::Kernel;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum LearnerKind {
    #[default]
    Svr,
    Lssvm,
    Forest,
    /// A back-propagation network with one hidden layer.
    Network,
    /// Least squares with an intercept.
    Regression,
    /// Works on running sums, so its rows must be consecutive and predicted rows must follow the training rows.
    GreyNetwork,
}

impl LearnerKind {
    pub const ALL: [Self; 6] =
        [Self::Svr, Self::Lssvm, Self::Forest, Self::Network, Self::Regression, Self::GreyNetwork];

    pub fn has_kernel(self) -> bool {
        matches!(self, Self::Svr | Self::Lssvm)
    }

    /// The most rows that one fit takes. It bounds memory; longer records are thinned first.
    pub const fn max_rows(self) -> usize {
        match self {
            Self::Svr | Self::Lssvm => 5_000,
            Self::Forest | Self::Network => 20_000,
            Self::Regression | Self::GreyNetwork => 2_000_000,
        }
    }
}

/// A setting that a search can tune.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Parameter {
    C,
    Gamma,
    Sigma,
    Mix,
    Trees,
    Mtry,
}

impl Parameter {
    pub fn is_integer(self) -> bool {
        matches!(self, Self::Trees | Self::Mtry)
    }
}

/// Any numeric setting of a learner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Setting {
    Parameter(Parameter),
    Degree,
    Epsilon,
    MinLeaf,
}

impl Setting {
    /// The least and the greatest value allowed.
    pub fn limits(self) -> (f64, f64) {
        match self {
            Self::Parameter(Parameter::C | Parameter::Gamma | Parameter::Sigma) => (1e-9, 1e9),
            Self::Parameter(Parameter::Mix) => (0.0, 1.0),
            Self::Parameter(Parameter::Trees) => (1.0, 2000.0),
            Self::Parameter(Parameter::Mtry) | Self::MinLeaf => (1.0, 1e6),
            Self::Degree => (1.0, f64::from(Learner::MAX_DEGREE)),
            Self::Epsilon => (0.0, 1e9),
        }
    }
}

/// The default is the "plain SVM" of the papers: an RBF SVR with C = 1 and gamma = 1/features.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Learner {
    pub kind: LearnerKind,
    pub kernel: Kernel,
    pub c: f64,
    /// `None` is 1/features.
    pub gamma: Option<f64>,
    pub sigma: f64,
    /// The polynomial's share of a mixed kernel.
    pub mix: f64,
    pub degree: u32,
    /// Half the width of the tube inside which SVR ignores errors.
    pub epsilon: f64,
    pub trees: usize,
    /// Features tried at each split, at most all of them. `None` is a third.
    pub mtry: Option<usize>,
    pub min_leaf: usize,
    /// Grows extremely randomised trees: every row in each tree, and one random cut per feature tried.
    pub extra_trees: bool,
}

impl Default for Learner {
    fn default() -> Self {
        Self {
            kind: LearnerKind::Svr,
            kernel: Kernel::Rbf,
            c: 1.0,
            gamma: None,
            sigma: 1.0,
            mix: 0.5,
            degree: 2,
            epsilon: 0.01,
            trees: 500,
            mtry: None,
            min_leaf: 1,
            extra_trees: false,
        }
    }
}

impl Learner {
    pub(super) const MAX_DEGREE: u32 = 10;

    /// A learner of this kind with default settings.
    pub fn of(kind: LearnerKind) -> Self {
        Self { kind, ..Self::default() }
    }

    /// The parameters that a search tunes for this kind and kernel.
    pub fn tunable(&self) -> Vec<Parameter> {
        match self.kind {
            LearnerKind::Svr | LearnerKind::Lssvm => [&[Parameter::C], self.kernel.tunable()].concat(),
            LearnerKind::Forest => vec![Parameter::Trees, Parameter::Mtry],
            LearnerKind::Network | LearnerKind::Regression | LearnerKind::GreyNetwork => Vec::new(),
        }
    }

    /// A copy with one parameter changed. Integer parameters are rounded.
    #[must_use]
    pub fn with(mut self, parameter: Parameter, value: f64) -> Self {
        match parameter {
            Parameter::C => self.c = value,
            Parameter::Gamma => self.gamma = Some(value),
            Parameter::Sigma => self.sigma = value,
            Parameter::Mix => self.mix = value,
            Parameter::Trees => self.trees = value.round() as usize,
            Parameter::Mtry => self.mtry = Some(value.round() as usize),
        }
        self
    }

    /// Names the first setting outside its limits.
    pub fn check(&self) -> Result<(), Setting> {
        let values = [
            (Setting::Parameter(Parameter::C), self.c),
            (Setting::Parameter(Parameter::Gamma), self.gamma.unwrap_or(1.0)),
            (Setting::Parameter(Parameter::Sigma), self.sigma),
            (Setting::Parameter(Parameter::Mix), self.mix),
            (Setting::Parameter(Parameter::Trees), self.trees as f64),
            (Setting::Parameter(Parameter::Mtry), self.mtry.unwrap_or(1) as f64),
            (Setting::Degree, f64::from(self.degree)),
            (Setting::Epsilon, self.epsilon),
            (Setting::MinLeaf, self.min_leaf as f64),
        ];
        values.into_iter().try_for_each(|(setting, value)| {
            let (low, high) = setting.limits();
            if (low..=high).contains(&value) { Ok(()) } else { Err(setting) }
        })
    }

    /// The number of features that a forest tries at each split.
    pub fn features_tried(&self, features: usize) -> usize {
        self.mtry.unwrap_or(features / 3).min(features).max(1)
    }
}
