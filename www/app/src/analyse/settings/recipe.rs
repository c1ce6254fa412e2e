//! A recipe's learner and inputs.

use leptos::prelude::*;
use plumbline::model::{self, Kernel, LearnerKind};
use plumbline::study::limits::Setting;
use plumbline::study::{Factors, Method, Question, Recipe};
use plumbline::tr;

use super::search;
use crate::state::App;
use crate::text::t;
use crate::widgets::{Field, Numbers, when};

/// The study's recipe. Controls may be asked for a value just after it has gone, so there is always one.
pub fn recipe(app: App) -> Recipe {
    app.study.with(|study| study.recipe().cloned().unwrap_or_default())
}

pub fn edit(app: App, change: impl FnOnce(&mut Recipe)) {
    app.edit(|study| {
        if let Method::Recipe(recipe) = &mut study.method {
            change(recipe);
        }
    });
}

/// A number of the recipe.
pub fn number(app: App, field: Field, accepts: Numbers, get: fn(&Recipe) -> f64, set: fn(&mut Recipe, f64)) -> AnyView {
    field.number(
        accepts,
        move || Some(get(&recipe(app))),
        move |value| edit(app, |recipe| set(recipe, value.unwrap_or_default())),
    )
}

fn flag(app: App, field: Field, place: fn(&mut Recipe) -> &mut bool) -> AnyView {
    field.checkbox(move || *place(&mut recipe(app)), move |value| edit(app, |recipe| *place(recipe) = value))
}

/// A control that only some recipes have.
pub fn only_if(app: App, applies: fn(&Recipe) -> bool, view: fn(App) -> AnyView) -> AnyView {
    when(move || applies(&recipe(app)), move || view(app))
}

pub fn view(app: App) -> AnyView {
    let forecasts = move || app.study.with(|study| study.question == Question::Forecast);
    let learner = Field::new(t("Learner", "学习器")).select_among(
        &LearnerKind::ALL,
        LearnerKind::words,
        move || recipe(app).learner.kind,
        move |kind| edit(app, |recipe| recipe.learner.kind = kind),
    );
    vec![
        learner,
        only_if(app, |recipe| recipe.learner.kind.has_kernel(), kernel),
        only_if(app, |recipe| recipe.learner.kind == LearnerKind::Svr, epsilon),
        only_if(app, |recipe| recipe.learner.kind == LearnerKind::Forest, leaf),
        only_if(app, |recipe| !recipe.learner.tunable().is_empty(), search::view),
        when(forecasts, move || forecast_inputs(app)),
        when(move || !forecasts(), move || factors(app)),
    ]
    .into_any()
}

fn kernel(app: App) -> AnyView {
    let kernel =
        Field::new(t("Kernel", "核函数")).hint(t("How alike two situations are taken to be", "衡量两种情形的相似程度"));
    let kernel = kernel.select_among(
        &Kernel::ALL,
        Kernel::words,
        move || recipe(app).learner.kernel,
        move |kernel| edit(app, |recipe| recipe.learner.kernel = kernel),
    );
    let has_degree =
        |recipe: &Recipe| matches!(recipe.learner.kernel, Kernel::Polynomial | Kernel::PolyCauchy | Kernel::PolyRbf);
    let degree = |app| {
        let (field, accepts) = (Field::new(t("Polynomial degree", "多项式次数")), whole(model::Setting::Degree));
        number(app, field, accepts, |r| r.learner.degree.into(), |r, degree| r.learner.degree = degree as u32)
    };
    (kernel, only_if(app, has_degree, degree)).into_any()
}

pub fn whole(setting: model::Setting) -> Numbers {
    Numbers::whole(setting.limits().0 as usize..=setting.limits().1 as usize)
}

fn epsilon(app: App) -> AnyView {
    let hint = t("Errors below this share of the range are ignored", "小于测值变幅这一比例的误差不计");
    let (field, accepts) =
        (Field::new(t("Epsilon", "不敏感系数 ε")).hint(hint), Numbers::between(model::Setting::Epsilon.limits()));
    number(app, field, accepts, |r| r.learner.epsilon, |r, epsilon| r.learner.epsilon = epsilon)
}

fn leaf(app: App) -> AnyView {
    let field = Field::new(t("Least leaf", "最小叶节点"))
        .hint(t("Readings in a tree's smallest branch", "每个叶节点的最少测值数"));
    number(
        app,
        field,
        whole(model::Setting::MinLeaf),
        |r| r.learner.min_leaf as f64,
        |r, rows| r.learner.min_leaf = rows as usize,
    )
}

fn forecast_inputs(app: App) -> AnyView {
    let lags = Field::new(t("Lags", "滞后阶数")).hint(t("Earlier values seen", "使用的历史值个数"));
    let lags =
        number(app, lags, Numbers::whole(Setting::Lags.allowed()), |r| r.lags as f64, |r, lags| r.lags = lags as usize);
    let levels = Field::new(t("Wavelet levels", "小波层数")).hint(t("0: no denoising", "0 表示不去噪"));
    let accepts = Numbers::whole(Setting::WaveletLevels.allowed());
    let levels =
        number(app, levels, accepts, |r| r.wavelet_levels as f64, |r, levels| r.wavelet_levels = levels as usize);
    let increments = Field::new(t("Model changes, not levels", "对增量建模"))
        .hint(t("The papers model levels, which cannot follow a trend", "原文对原始测值建模，无法跟随趋势"));
    let refit = Field::new(t("Refit at each step", "每步重新拟合"))
        .hint(t("A rolling window that takes in each prediction", "滚动窗口，逐步纳入预测值"));
    view! {
        <div class="pair">{lags}{levels}</div>
        {flag(app, increments, |recipe| &mut recipe.increments)}
        {flag(app, refit, |recipe| &mut recipe.refit)}
    }
    .into_any()
}

fn factors(app: App) -> AnyView {
    Field::new(t("Inputs", "输入因子"))
        .hint(t("HST: water pressure, season and time", "HST：水压、季节和时效分量"))
        .select_among(
            &[Factors::Hst, Factors::Drivers],
            |factors, language| match factors {
                Factors::Hst => tr!(language, "HST factors", "HST 因子"),
                Factors::Drivers => tr!(language, "Same-day drivers", "同期影响因子"),
            },
            move || recipe(app).factors,
            move |factors| edit(app, |recipe| recipe.factors = factors),
        )
}
