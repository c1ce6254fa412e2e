//! Every method that has a name: Auto, the papers' presets, their rivals and the field's baselines.

use super::{Factors, Method, Preset, Question, Recipe};
use crate::model::{Kernel, Learner, LearnerKind};
use crate::search::{Algorithm, Search};

/// The BAS-RF paper's grid steps by 4 trees and by 1 feature.
const FOREST_GRID: [usize; 2] = [198, 15];

/// The methods that answer a question, each with its id.
pub fn catalogue(question: Question) -> Vec<(&'static str, Method)> {
    let (base, forest) = (Recipe::default(), Recipe::default().using(LearnerKind::Forest));
    let lssvm = base.using(LearnerKind::Lssvm).tuned_by(Algorithm::Pso);
    let rivals = [
        ("svm", base.untuned()),
        ("ga-svr", base.tuned_by(Algorithm::Genetic)),
        ("pso-svr", base.tuned_by(Algorithm::Pso)),
        ("gwo-svr", base.tuned_by(Algorithm::Gwo)),
        ("hgwo-svr", base.tuned_by(Algorithm::Hgwo)),
        ("grid-svr", base.tuned_by(Algorithm::Grid)),
        ("random-svr", base.tuned_by(Algorithm::Random)),
        ("lssvm", lssvm.clone()),
        ("lssvm-mixed", lssvm.with_kernel(Kernel::PolyRbf)),
        ("rf", forest.untuned()),
        ("grid-rf", forest.tuned_by(Algorithm::Grid)),
        ("bp", base.using(LearnerKind::Network).untuned()),
    ];
    let baselines = match question {
        Question::Forecast => vec![("gm11", Method::Grey)],
        Question::Expect => vec![
            ("grey-network", Method::Recipe(grey_network())),
            ("hst", Method::Recipe(base.using(LearnerKind::Regression).untuned())),
        ],
    };
    let presets = Preset::ALL.into_iter().filter(|preset| preset.question() == question);
    let recipes = presets.map(|preset| (preset.id(), preset.recipe())).chain(rivals);
    [("auto", Method::Auto)]
        .into_iter()
        .chain(recipes.map(|(id, recipe)| (id, Method::Recipe(recipe))))
        .chain(baselines)
        .collect()
}

impl Preset {
    /// The paper's method, the rivals that it was compared with, and random search as the control.
    ///
    /// A rival differs from the paper's method only in what its name says. The Forecast papers model levels and
    /// our presets model increments, so their line-ups hold both.
    pub fn line_up(self) -> Vec<Method> {
        let own = self.recipe();
        let published = Recipe { increments: false, ..own.clone() };
        let lssvm = own.using(LearnerKind::Lssvm).tuned_by(Algorithm::Pso);
        let rivals = match self {
            Preset::AcoSvr => vec![
                published,
                own.untuned(),
                own.tuned_by(Algorithm::Genetic),
                own.tuned_by(Algorithm::Pso),
                lssvm.with_kernel(Kernel::PolyRbf),
            ],
            Preset::IgwoKsvr => vec![
                published,
                own.tuned_by(Algorithm::Pso).with_kernel(Kernel::Rbf),
                own.tuned_by(Algorithm::Gwo),
                own.tuned_by(Algorithm::Hgwo),
            ],
            Preset::CpsoSvr => vec![own.untuned(), own.tuned_by(Algorithm::Pso)],
            Preset::MgwoSvr => vec![own.tuned_by(Algorithm::Gwo), grey_network()],
            Preset::BasRf => vec![own.tuned_by(Algorithm::Grid), own.using(LearnerKind::Network).untuned(), lssvm],
        };
        let control = own.tuned_by(Algorithm::Random);
        [own].into_iter().chain(rivals).chain([control]).map(Method::Recipe).collect()
    }
}

fn grey_network() -> Recipe {
    Recipe { factors: Factors::Drivers, ..Recipe::default().using(LearnerKind::GreyNetwork).untuned() }
}

impl Recipe {
    fn untuned(&self) -> Recipe {
        Recipe { paper: None, search: None, ..self.clone() }
    }

    fn tuned_by(&self, algorithm: Algorithm) -> Recipe {
        let grid = if self.learner.kind == LearnerKind::Forest { FOREST_GRID.into() } else { vec![] };
        Recipe { search: Some(Search { algorithm, grid, ..self.search.clone().unwrap_or_default() }), ..self.untuned() }
    }

    fn using(&self, kind: LearnerKind) -> Recipe {
        Recipe { paper: None, learner: Learner::of(kind), ..self.clone() }
    }

    fn with_kernel(&self, kernel: Kernel) -> Recipe {
        Recipe { learner: Learner { kernel, ..self.learner }, ..self.clone() }
    }
}
