//! The five papers' methods, each a [`Recipe`] with its paper's settings. docs/methods.md cites them.

use serde::{Deserialize, Serialize};

use super::{Factors, Fitness, Question, Range, Recipe};
use crate::model::{Kernel, Learner, LearnerKind, Parameter};
use crate::search::{Algorithm, Search};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Preset {
    AcoSvr,
    IgwoKsvr,
    CpsoSvr,
    MgwoSvr,
    BasRf,
}

impl Preset {
    pub const ALL: [Preset; 5] = [Preset::AcoSvr, Preset::IgwoKsvr, Preset::CpsoSvr, Preset::MgwoSvr, Preset::BasRf];

    pub fn id(self) -> &'static str {
        match self {
            Preset::AcoSvr => "aco-svr",
            Preset::IgwoKsvr => "igwo-ksvr",
            Preset::CpsoSvr => "cpso-svr",
            Preset::MgwoSvr => "mgwo-svr",
            Preset::BasRf => "bas-rf",
        }
    }

    pub fn question(self) -> Question {
        match self {
            Preset::AcoSvr | Preset::IgwoKsvr => Question::Forecast,
            Preset::CpsoSvr | Preset::MgwoSvr | Preset::BasRf => Question::Expect,
        }
    }

    pub fn recipe(self) -> Recipe {
        let base = Recipe { paper: Some(self), ..Recipe::default() };
        match self {
            Preset::AcoSvr => Recipe {
                search: Some(Search { good_enough: Some(1e-6), ..Search::new(Algorithm::Aco, 200, 50) }),
                lags: 4,
                refit: true,
                ..base
            },
            Preset::IgwoKsvr => Recipe {
                learner: Learner { kernel: Kernel::PolyCauchy, ..Learner::default() },
                search: Some(Search::new(Algorithm::Igwo, 30, 100)),
                wavelet_levels: 2,
                ..base
            },
            Preset::CpsoSvr => Recipe {
                search: Some(Search::new(Algorithm::CauchyPsoLiteral, 30, 500)),
                ranges: vec![
                    Range { parameter: Parameter::C, low: 0.1, high: 1000.0 },
                    Range { parameter: Parameter::Gamma, low: 0.01, high: 1.0 },
                ],
                ..base
            },
            Preset::MgwoSvr => {
                Recipe { search: Some(Search::new(Algorithm::Mgwo, 30, 100)), factors: Factors::Drivers, ..base }
            }
            Preset::BasRf => Recipe {
                learner: Learner { kind: LearnerKind::Forest, ..Learner::default() },
                search: Some(Search::new(Algorithm::Bas, 30, 100)),
                fitness: Fitness::OutOfBag,
                ..base
            },
        }
    }
}
