//! A recipe's optimiser and the ranges that it searches, or the fixed values when there is none.

use leptos::prelude::*;
use plumbline::model::{self, Learner, LearnerKind, Parameter};
use plumbline::search::{Algorithm, Search};
use plumbline::study::limits::Setting;
use plumbline::study::{Fitness, Range, Recipe};
use plumbline::tr;
use plumbline::words::Language;

use super::recipe::{edit, number, only_if, recipe, whole};
use crate::state::App;
use crate::text::{t, text};
use crate::widgets::{Choice, Field, Numbers, hint, keyed};

fn algorithm(recipe: &Recipe) -> Option<Algorithm> {
    recipe.search.as_ref().map(|search| search.algorithm)
}

fn search(recipe: &mut Recipe) -> &mut Search {
    recipe.search.get_or_insert_default()
}

pub fn view(app: App) -> AnyView {
    let parameters = move |(parameters, is_tuned): (Vec<Parameter>, bool)| {
        let control = |parameter| {
            let control = if is_tuned { range(app, parameter) } else { fixed(app, parameter) };
            view! { <div class="field">{control}{hint(text(move |language| meaning(parameter, language)))}</div> }
        };
        parameters.into_iter().map(control).collect_view().into_any()
    };
    vec![
        optimiser(app),
        only_if(app, |recipe| algorithm(recipe).is_some_and(|algorithm| algorithm != Algorithm::Grid), effort),
        keyed(move || (recipe(app).learner.tunable(), recipe(app).search.is_some()), parameters),
        only_if(app, |recipe| recipe.search.is_some() && recipe.learner.kind == LearnerKind::Forest, fitness),
    ]
    .into_any()
}

fn optimiser(app: App) -> AnyView {
    let choices = |language| {
        let choice = |algorithm: Algorithm| {
            let mark = if algorithm.is_reconstructed() { " †" } else { "" };
            Choice::new(algorithm.id(), algorithm.words(language) + mark)
        };
        let none = Choice::new("none", tr!(language, "None: fixed values", "不寻优：使用固定值"));
        Algorithm::ALL.map(choice).into_iter().chain([none]).collect()
    };
    let choose = move |id: String| {
        edit(app, |recipe| match Algorithm::ALL.into_iter().find(|algorithm| algorithm.id() == id) {
            Some(algorithm) => search(recipe).algorithm = algorithm,
            None => recipe.search = None,
        });
    };
    Field::new(t("Optimiser", "优化算法"))
        .hint(t("† Partly reconstructed from the paper's description", "† 部分公式根据论文的文字描述复原"))
        .select(choices, move || algorithm(&recipe(app)).map_or("none", Algorithm::id).into(), choose)
}

fn effort(app: App) -> AnyView {
    let population = |app| {
        let (field, accepts) = (Field::new(t("Population", "种群规模")), Numbers::whole(Setting::Population.allowed()));
        number(
            app,
            field,
            accepts,
            |r| search(&mut r.clone()).population as f64,
            |r, size| search(r).population = size as usize,
        )
    };
    let (field, accepts) = (Field::new(t("Iterations", "迭代次数")), Numbers::whole(Setting::Iterations.allowed()));
    let iterations = number(
        app,
        field,
        accepts,
        |r| search(&mut r.clone()).iterations as f64,
        |r, count| search(r).iterations = count as usize,
    );
    let population = only_if(app, |recipe| algorithm(recipe).is_some_and(Algorithm::has_population), population);
    view! { <div class="pair">{population}{iterations}</div> }.into_any()
}

fn accepts(parameter: Parameter) -> Numbers {
    let setting = model::Setting::Parameter(parameter);
    if parameter.is_integer() { whole(setting) } else { Numbers::between(setting.limits()) }
}

fn range(app: App, parameter: Parameter) -> AnyView {
    let current = move |recipe: &Recipe| {
        recipe.tuned_ranges().into_iter().find(|range| range.parameter == parameter).unwrap_or(Range::usual(parameter))
    };
    let end = move |is_low: bool| {
        let label = text(move |language| {
            let name = parameter.words(language);
            if is_low {
                tr!(language, "{name} from", "{name} 下限")
            } else {
                tr!(language, "{name} to", "{name} 上限")
            }
        });
        let set = move |value: Option<f64>| {
            edit(app, |recipe| {
                let (old, value) = (current(recipe), value.unwrap_or_default());
                recipe.set_range(if is_low { Range { low: value, ..old } } else { Range { high: value, ..old } });
            });
        };
        let get = move || Some(current(&recipe(app))).map(|range| if is_low { range.low } else { range.high });
        Field::new(label).number(accepts(parameter), get, set)
    };
    view! { <div class="pair">{end(true)}{end(false)}</div> }.into_any()
}

fn fixed(app: App, parameter: Parameter) -> AnyView {
    let field = Field::new(text(move |language| parameter.words(language)));
    let field = match parameter {
        Parameter::Gamma => field.blank_means(t("1 / inputs", "1 / 输入个数")),
        Parameter::Mtry => field.blank_means(t("a third of the inputs", "输入个数的三分之一")),
        _ => field,
    };
    let get = move || {
        let learner = recipe(app).learner;
        match parameter {
            Parameter::C => Some(learner.c),
            Parameter::Gamma => learner.gamma,
            Parameter::Sigma => Some(learner.sigma),
            Parameter::Mix => Some(learner.mix),
            Parameter::Trees => Some(learner.trees as f64),
            Parameter::Mtry => learner.mtry.map(|count| count as f64),
        }
    };
    let with = move |learner: Learner, value: Option<f64>| match value {
        Some(value) => learner.with(parameter, value),
        None if parameter == Parameter::Gamma => Learner { gamma: None, ..learner },
        None => Learner { mtry: None, ..learner },
    };
    field.number(accepts(parameter), get, move |value| edit(app, |recipe| recipe.learner = with(recipe.learner, value)))
}

fn meaning(parameter: Parameter, language: Language) -> String {
    match parameter {
        Parameter::C => tr!(language, "A larger C follows the readings more closely", "C 越大，越贴近测值"),
        Parameter::Gamma => tr!(language, "A larger gamma lets the curve bend more", "gamma 越大，曲线越曲折"),
        Parameter::Sigma => tr!(language, "A larger sigma makes the curve smoother", "sigma 越大，曲线越平滑"),
        Parameter::Mix => tr!(language, "The polynomial's share of the kernel", "多项式核所占的比重"),
        Parameter::Trees => tr!(language, "Trees in the forest", "森林中树的数量"),
        Parameter::Mtry => tr!(language, "Inputs tried at each split", "每次分裂时尝试的输入个数"),
    }
}

fn fitness(app: App) -> AnyView {
    Field::new(t("Score candidates on", "候选参数的评价方式")).select_among(
        &[Fitness::Forward, Fitness::OutOfBag],
        |fitness, language| match fitness {
            Fitness::Forward => tr!(language, "Later training readings", "训练期内的后续测值"),
            Fitness::OutOfBag => tr!(language, "Out-of-bag readings", "袋外测值"),
        },
        move || recipe(app).fitness,
        move |fitness| edit(app, |recipe| recipe.fitness = fitness),
    )
}
