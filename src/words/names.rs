//! What methods, their parts and the samples are called.

use super::Language;
use crate::model::{Kernel, LearnerKind, Parameter};
use crate::search::{Algorithm, Stop};
use crate::study::{Factors, Method, Preset, Question, Recipe, Stage};
use crate::tr;

impl Question {
    pub fn words(self, language: Language) -> String {
        match self {
            Question::Forecast => tr!(language, "Forecast", "趋势预测"),
            Question::Expect => tr!(language, "Expect", "荷载推算"),
        }
    }

    /// The simple method that every score stands beside.
    pub fn baseline_words(self, language: Language) -> String {
        match self {
            Question::Forecast => tr!(language, "Last value", "沿用末次测值"),
            Question::Expect => tr!(language, "HST regression", "HST 统计回归"),
        }
    }
}

impl Algorithm {
    pub fn words(self, language: Language) -> String {
        match self {
            Algorithm::Aco => tr!(language, "Ant colony, improved (ACO)", "改进蚁群算法 (ACO)"),
            Algorithm::AcoPlain => tr!(language, "Ant colony, plain", "基本蚁群算法"),
            Algorithm::Gwo => tr!(language, "Grey wolf (GWO)", "灰狼算法 (GWO)"),
            Algorithm::Igwo => tr!(language, "Grey wolf, improved (IGWO)", "改进灰狼算法 (IGWO)"),
            Algorithm::Mgwo => tr!(language, "Grey wolf, multi-strategy (MGWO)", "多策略灰狼算法 (MGWO)"),
            Algorithm::Hgwo => tr!(language, "Grey wolf, hybrid (HGWO)", "混合灰狼算法 (HGWO)"),
            Algorithm::Pso => tr!(language, "Particle swarm (PSO)", "粒子群算法 (PSO)"),
            Algorithm::PsoConstriction => tr!(language, "Particle swarm, constricted", "收缩因子粒子群算法"),
            Algorithm::CauchyPso => tr!(language, "Particle swarm, Cauchy", "柯西粒子群算法"),
            Algorithm::CauchyPsoLiteral => {
                tr!(language, "Particle swarm, Cauchy as published", "柯西粒子群算法（按原文）")
            }
            Algorithm::Bas => tr!(language, "Beetle antennae, improved (BAS)", "改进天牛须搜索 (BAS)"),
            Algorithm::BasPlain => tr!(language, "Beetle antennae, plain", "基本天牛须搜索"),
            Algorithm::Genetic => tr!(language, "Genetic algorithm (GA)", "遗传算法 (GA)"),
            Algorithm::Grid => tr!(language, "Grid search", "网格搜索"),
            Algorithm::Random => tr!(language, "Random search", "随机搜索"),
        }
    }

    /// As it appears in a method's name, such as GA-SVR.
    pub fn short_words(self, language: Language) -> String {
        match self {
            Algorithm::AcoPlain => tr!(language, "Plain ACO", "基本 ACO"),
            Algorithm::BasPlain => tr!(language, "Plain BAS", "基本 BAS"),
            Algorithm::PsoConstriction => tr!(language, "Constricted PSO", "收缩因子 PSO"),
            Algorithm::CauchyPso => tr!(language, "Scaled CPSO", "缩放 CPSO"),
            Algorithm::CauchyPsoLiteral => "CPSO".into(),
            Algorithm::Grid => tr!(language, "Grid", "网格搜索"),
            Algorithm::Random => tr!(language, "Random", "随机搜索"),
            _ => self.id().to_uppercase(),
        }
    }
}

impl Stop {
    pub fn words(self, language: Language) -> String {
        match self {
            Stop::Iterations => tr!(language, "ran all its iterations", "完成全部迭代"),
            Stop::Budget => tr!(language, "spent its evaluations", "用完评价次数"),
            Stop::GoodEnough => tr!(language, "reached its target fitness", "达到目标适应度"),
        }
    }
}

impl Kernel {
    pub fn words(self, language: Language) -> String {
        match self {
            Kernel::Linear => tr!(language, "linear", "线性核"),
            Kernel::Polynomial => tr!(language, "polynomial", "多项式核"),
            Kernel::Rbf => tr!(language, "RBF", "径向基核"),
            Kernel::Cauchy => tr!(language, "Cauchy", "柯西核"),
            Kernel::PolyCauchy => tr!(language, "poly × Cauchy", "多项式 × 柯西核"),
            Kernel::PolyRbf => tr!(language, "poly + RBF", "多项式 + 径向基核"),
        }
    }
}

impl LearnerKind {
    pub fn words(self, language: Language) -> String {
        match self {
            LearnerKind::Svr => "SVR".into(),
            LearnerKind::Lssvm => "LSSVM".into(),
            LearnerKind::Forest => tr!(language, "Random forest", "随机森林"),
            LearnerKind::Network => tr!(language, "BP network", "BP 神经网络"),
            LearnerKind::Regression => tr!(language, "Linear regression", "线性回归"),
            LearnerKind::GreyNetwork => tr!(language, "Grey neural network", "灰色神经网络"),
        }
    }
}

impl Parameter {
    pub fn words(self, language: Language) -> String {
        match self {
            Parameter::C => "C".into(),
            Parameter::Gamma => "gamma".into(),
            Parameter::Sigma => "sigma".into(),
            Parameter::Mix => tr!(language, "mix", "混合权重"),
            Parameter::Trees => "ntree".into(),
            Parameter::Mtry => "mtry".into(),
        }
    }
}

impl Preset {
    pub fn words(self, language: Language) -> String {
        match self {
            Preset::AcoSvr => tr!(language, "ACO-SVR: ant colony, rolling window", "ACO-SVR：蚁群寻优，滚动预测"),
            Preset::IgwoKsvr => tr!(language, "IGWO-KSVR: wavelets, grey wolf", "IGWO-KSVR：小波去噪，改进灰狼"),
            Preset::CpsoSvr => tr!(language, "CPSO-SVR: Cauchy particle swarm", "CPSO-SVR：柯西粒子群"),
            Preset::MgwoSvr => tr!(language, "MGWO-SVR: multi-strategy grey wolf", "MGWO-SVR：多策略灰狼"),
            Preset::BasRf => tr!(language, "BAS-RF: beetle search, random forest", "BAS-RF：天牛须搜索，随机森林"),
        }
    }

    /// The paper's authors and subject.
    pub fn source_words(self, language: Language) -> String {
        match self {
            Preset::AcoSvr => tr!(language, "Yu et al.: slope displacement", "Yu 等：边坡位移"),
            Preset::IgwoKsvr => tr!(language, "Xu et al.: foundation pit settlement", "Xu 等：基坑沉降"),
            Preset::CpsoSvr => tr!(language, "Xu and Cai: face slab deflection", "Xu 和 Cai：面板挠度"),
            Preset::MgwoSvr => tr!(language, "Hu and Qiu: phreatic line of a tailings dam", "Hu 和 Qiu：尾矿坝浸润线"),
            Preset::BasRf => tr!(language, "Zhang et al.: horizontal displacement of a dam", "Zhang 等：大坝水平位移"),
        }
    }
}

impl Method {
    /// A short name that tells the method from its rivals: optimiser, learner, and whatever else is unusual.
    pub fn words(&self, question: Question, language: Language) -> String {
        match self {
            Method::Auto => tr!(language, "Auto", "自动"),
            Method::Grey => "GM(1,1)".into(),
            Method::Recipe(recipe) => {
                let (name, details) = (recipe_name(recipe, question, language), details(recipe, question, language));
                let details = super::list(details, language);
                if details.is_empty() { name } else { tr!(language, "{name} ({details})", "{name}（{details}）") }
            }
        }
    }
}

fn recipe_name(recipe: &Recipe, question: Question, language: Language) -> String {
    let learner = recipe.learner.kind.words(language);
    let search = recipe.search.as_ref().filter(|_| !recipe.learner.tunable().is_empty());
    match (search.map(|search| search.algorithm.short_words(language)), recipe.learner.kind) {
        (Some(search), LearnerKind::Forest) => format!("{search}-RF"),
        (Some(search), _) => format!("{search}-{learner}"),
        (None, LearnerKind::Svr | LearnerKind::Lssvm) => tr!(language, "Plain {learner}", "未寻优 {learner}"),
        (None, LearnerKind::Regression) if question == Question::Expect && recipe.factors == Factors::Hst => {
            question.baseline_words(language)
        }
        (None, _) => learner,
    }
}

fn details(recipe: &Recipe, question: Question, language: Language) -> Vec<String> {
    let (learner, forecasts) = (recipe.learner, question == Question::Forecast);
    let details = [
        (learner.kind.has_kernel() && learner.kernel != Kernel::Rbf, learner.kernel.words(language)),
        (forecasts && recipe.wavelet_levels > 0, tr!(language, "denoised", "小波去噪")),
        (forecasts && !recipe.increments, tr!(language, "levels as published", "按原文不差分")),
        (!forecasts && recipe.factors == Factors::Drivers, tr!(language, "same-day drivers", "同期影响因子")),
    ];
    details.into_iter().filter_map(|(applies, words)| applies.then_some(words)).collect()
}

impl Stage {
    pub fn words(self, language: Language) -> String {
        match self {
            Stage::Searching => tr!(language, "Searching", "正在寻优"),
            Stage::Testing => tr!(language, "Testing on later readings", "正在用后期测值检验"),
            Stage::Refitting => tr!(language, "Refitting on every reading", "正在用全部测值重新拟合"),
        }
    }
}
