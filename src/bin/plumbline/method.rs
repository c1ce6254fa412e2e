//! The flags that choose a method and edit its settings.

use clap::{Args, ValueEnum};
use plumbline::model::{Kernel, LearnerKind};
use plumbline::search::{Algorithm, Search};
use plumbline::study::{Factors, Method, Question, Range, Recipe, StudyError, catalogue};
use plumbline::tr;
use plumbline::words::{Language, list};

use crate::one_of;

#[derive(Args)]
pub struct Choice {
    /// auto; for forecast aco-svr or igwo-ksvr; for expect cpso-svr, mgwo-svr or bas-rf; or a rival such as
    /// ga-svr, lssvm, rf, bp, gm11 or hst [default: auto, or gwo-svr if a setting is given]
    #[arg(long, value_name = "ID")]
    method: Option<String>,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Settings of a method other than auto")]
struct Settings {
    #[arg(long, value_parser = one_of(&LearnerKind::ALL, learner_id))]
    learner: Option<LearnerKind>,
    #[arg(long, value_parser = one_of(&Kernel::ALL, kernel_id))]
    kernel: Option<Kernel>,
    /// Errors smaller than this share of the target's range cost SVR nothing
    #[arg(long)]
    epsilon: Option<f64>,
    #[arg(long, value_parser = one_of(&Algorithm::ALL, Algorithm::id))]
    optimiser: Option<Algorithm>,
    #[arg(long, value_name = "N")]
    population: Option<usize>,
    #[arg(long, value_name = "N")]
    iterations: Option<usize>,
    /// Where to search for a parameter, such as C=0.1:1000
    #[arg(long, value_name = "NAME=LOW:HIGH")]
    range: Vec<String>,
    /// Forecast: how many earlier values the learner sees
    #[arg(long, value_name = "N")]
    lags: Option<usize>,
    /// Forecast: model levels as the papers do, although that cannot follow a trend
    #[arg(long)]
    as_published: bool,
    /// Forecast: levels of wavelet denoising, 0 for none
    #[arg(long, value_name = "N")]
    wavelet_levels: Option<usize>,
    /// Expect: what the learner is given
    #[arg(long, value_enum)]
    factors: Option<Inputs>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Inputs {
    Hst,
    Drivers,
}

fn learner_id(kind: LearnerKind) -> &'static str {
    match kind {
        LearnerKind::Svr => "svr",
        LearnerKind::Lssvm => "lssvm",
        LearnerKind::Forest => "forest",
        LearnerKind::Network => "bp",
        LearnerKind::Regression => "regression",
        LearnerKind::GreyNetwork => "grey-network",
    }
}

fn kernel_id(kernel: Kernel) -> &'static str {
    match kernel {
        Kernel::Linear => "linear",
        Kernel::Polynomial => "polynomial",
        Kernel::Rbf => "rbf",
        Kernel::Cauchy => "cauchy",
        Kernel::PolyCauchy => "poly-cauchy",
        Kernel::PolyRbf => "poly-rbf",
    }
}

impl Choice {
    pub fn method(&self, question: Question, language: Language) -> Result<Method, String> {
        let edited = self.settings != Settings::default();
        let id = self.method.as_deref().unwrap_or(if edited { "gwo-svr" } else { "auto" });
        match by_id(id, question, language)? {
            Method::Recipe(recipe) => self.settings.edit(recipe, language).map(Method::Recipe),
            _ if edited => Err(tr!(
                language,
                "The method {id} has no settings. Leave them out, or choose another method.",
                "方法 {id} 没有可调设置。请去掉这些设置，或选择其他方法。"
            )),
            method => Ok(method),
        }
    }
}

pub fn by_id(id: &str, question: Question, language: Language) -> Result<Method, String> {
    let find = |question| catalogue(question).into_iter().find_map(|(known, method)| (known == id).then_some(method));
    let other = if question == Question::Forecast { Question::Expect } else { Question::Forecast };
    find(question).ok_or_else(|| match find(other) {
        Some(_) => StudyError::WrongQuestion(other).words(language),
        None => {
            let ids = list(catalogue(question).iter().map(|(id, _)| id), language);
            tr!(
                language,
                "There is no method called “{id}”. Choose one of: {ids}.",
                "没有名为“{id}”的方法。可选：{ids}。"
            )
        }
    })
}

impl Settings {
    fn edit(&self, mut recipe: Recipe, language: Language) -> Result<Recipe, String> {
        fn set<T>(setting: &mut T, given: Option<T>) {
            if let Some(value) = given {
                *setting = value;
            }
        }
        set(&mut recipe.learner.kind, self.learner);
        set(&mut recipe.learner.kernel, self.kernel);
        set(&mut recipe.learner.epsilon, self.epsilon);
        set(&mut recipe.lags, self.lags);
        set(&mut recipe.wavelet_levels, self.wavelet_levels);
        set(
            &mut recipe.factors,
            self.factors.map(|inputs| if inputs == Inputs::Hst { Factors::Hst } else { Factors::Drivers }),
        );
        recipe.increments &= !self.as_published;
        if self.optimiser.is_some() || self.population.is_some() || self.iterations.is_some() || !self.range.is_empty()
        {
            let search = recipe.search.get_or_insert_with(Search::default);
            set(&mut search.algorithm, self.optimiser);
            set(&mut search.population, self.population);
            set(&mut search.iterations, self.iterations);
        }
        for text in &self.range {
            recipe.set_range(range(text, &recipe).ok_or_else(|| {
                let names = list(recipe.learner.tunable().iter().map(|p| p.words(Language::English)), language);
                tr!(
                    language,
                    "“{text}” is not a range. Write NAME=LOW:HIGH, where NAME is one of: {names}.",
                    "“{text}”不是搜索范围。请写成 名称=下限:上限，名称可选：{names}。"
                )
            })?);
        }
        Ok(recipe)
    }
}

fn range(text: &str, recipe: &Recipe) -> Option<Range> {
    let (name, ends) = text.split_once('=')?;
    let (low, high) = ends.split_once(':')?;
    let parameter =
        recipe.learner.tunable().into_iter().find(|p| p.words(Language::English).eq_ignore_ascii_case(name))?;
    Some(Range { parameter, low: low.parse().ok()?, high: high.parse().ok()? })
}
