//! Kernels: how alike two rows are. Below, r is their distance and p = (x·x′ + 1)^degree.

use serde::{Deserialize, Serialize};

use super::{
    Learner, Matrix, Parameter,
    vector::{dot, exp_in_place},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kernel {
    /// x·x′
    Linear,
    /// p
    Polynomial,
    /// exp(−gamma r²)
    #[default]
    Rbf,
    /// 1 / (1 + r²/sigma²)
    Cauchy,
    /// p / (1 + r²/sigma²)
    PolyCauchy,
    /// mix p + (1 − mix) exp(−gamma r²)
    PolyRbf,
}

impl Kernel {
    pub const ALL: [Self; 6] =
        [Self::Linear, Self::Polynomial, Self::Rbf, Self::Cauchy, Self::PolyCauchy, Self::PolyRbf];

    pub(super) fn tunable(self) -> &'static [Parameter] {
        match self {
            Self::Linear | Self::Polynomial => &[],
            Self::Rbf => &[Parameter::Gamma],
            Self::Cauchy | Self::PolyCauchy => &[Parameter::Sigma],
            Self::PolyRbf => &[Parameter::Gamma, Parameter::Mix],
        }
    }

    pub(super) fn uses_distance(self) -> bool {
        !matches!(self, Self::Linear | Self::Polynomial)
    }

    pub(super) fn uses_product(self) -> bool {
        !matches!(self, Self::Rbf | Self::Cauchy)
    }
}

/// A kernel with its parameters settled.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Similarity {
    pub kernel: Kernel,
    /// What multiplies r²: gamma, or 1/sigma².
    pub rate: f64,
    pub mix: f64,
    pub degree: u32,
}

impl Similarity {
    pub fn new(learner: &Learner, features: usize) -> Self {
        let rate = match learner.kernel {
            Kernel::Cauchy | Kernel::PolyCauchy => 1.0 / (learner.sigma * learner.sigma),
            _ => learner.gamma.unwrap_or(1.0 / features as f64),
        };
        Self { kernel: learner.kernel, rate, mix: learner.mix, degree: learner.degree }
    }

    /// Writes the kernel between `row` and as many leading rows of `others` as `out` holds.
    pub fn fill(&self, row: &[f64], others: &Matrix, out: &mut [f64]) {
        if self.kernel.uses_distance() {
            for (value, other) in out.iter_mut().zip(others.iter()) {
                *value = -self.rate * row.iter().zip(other).map(|(a, b)| (a - b) * (a - b)).sum::<f64>();
            }
        }
        match self.kernel {
            Kernel::Rbf | Kernel::PolyRbf => exp_in_place(out),
            Kernel::Cauchy | Kernel::PolyCauchy => out.iter_mut().for_each(|value| *value = 1.0 / (1.0 - *value)),
            Kernel::Linear | Kernel::Polynomial => {}
        }
        if self.kernel.uses_product() {
            for (value, other) in out.iter_mut().zip(others.iter()) {
                let product = dot(row, other);
                let power = (0..self.degree).fold(1.0, |power, _| power * (product + 1.0));
                *value = match self.kernel {
                    Kernel::Linear => product,
                    Kernel::PolyCauchy => power * *value,
                    Kernel::PolyRbf => self.mix * power + (1.0 - self.mix) * *value,
                    _ => power,
                };
            }
        }
    }
}
