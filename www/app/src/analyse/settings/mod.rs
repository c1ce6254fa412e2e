//! The study's controls. Each changes [`App::study`] and runs it, so other screens may show them too.

mod drivers;
mod recipe;
mod search;

pub use drivers::drivers;

use leptos::prelude::*;
use plumbline::study::limits::{LEAST_READINGS, Setting};
use plumbline::study::{Preset, Question, Study, catalogue};
use plumbline::tr;
use plumbline::words::Language;

use crate::state::{App, choices};
use crate::text::{t, text};
use crate::widgets::{Choice, Field, Numbers, button, fold, when};

const QUESTIONS: [Question; 2] = [Question::Forecast, Question::Expect];
/// Larger whole numbers do not survive a field's floating point.
const LARGEST_SEED: usize = u32::MAX as usize;

pub fn target(app: App) -> AnyView {
    let target = Memo::new(move |_| app.study.with(|study| study.target.clone()));
    Field::new(t("Target", "目标测点")).select(
        move |_| app.record.get().series.iter().map(|series| Choice::new(&series.name, &series.name)).collect(),
        move || target.get(),
        move |name| app.edit(|study| choices::choose_target(&app.record.get(), study, name)),
    )
}

pub fn question(app: App) -> AnyView {
    let question = move || app.study.with(|study| study.question);
    let hint = text(move |language| match question() {
        Question::Forecast => {
            tr!(language, "What will it read next?", "根据自身历史，下一步的测值会是多少？")
        }
        Question::Expect => tr!(language, "What should it read under these loads?", "在这些荷载下，测值应该是多少？"),
    });
    Field::new(t("Question", "分析类型")).hint(hint).switch(
        QUESTIONS.map(|question| text(move |language| question.words(language))).into(),
        move || usize::from(question() == Question::Expect),
        move |index| app.edit(|study| choices::choose_question(&app.record.get(), study, QUESTIONS[index])),
    )
}

/// The horizon and the test period.
pub fn periods(app: App) -> AnyView {
    let of_target = move |count: fn(&plumbline::record::Series) -> usize| {
        app.study.with(|study| app.record.get().find(&study.target).map_or(0, count))
    };
    let step = text(move |language| match app.analysis.result.get() {
        Some(result) => {
            let step = result.outcome.step.words(result.outcome.clock, language);
            tr!(language, "Steps of {step}", "每步 {step}")
        }
        None => tr!(language, "Steps ahead", "向前的步数"),
    });
    let unasked = text(move |language| match (of_target(|series| series.pending.len()), app.study.get().question) {
        (0, Question::Forecast) => Study::short_horizon(of_target(|series| series.len())).to_string(),
        (0, Question::Expect) => tr!(language, "none", "无"),
        (rows, _) => tr!(language, "{rows} blank rows", "{rows} 个空行"),
    });
    let horizon = Field::new(t("Horizon", "预测步数")).hint(step).blank_means(unasked).number(
        Numbers::whole(Setting::Horizon.allowed()),
        move || app.study.with(|study| study.horizon.map(|steps| steps as f64)),
        move |steps| app.edit(|study| study.horizon = steps.map(|steps| steps as usize)),
    );
    let test = Field::new(t("Test period", "检验期")).hint(t("Readings held out", "留出的最新测值数"));
    let test = test.blank_means(t("a fifth", "五分之一")).number(
        Numbers::whole(1..=plumbline::files::read::Limit::Rows.most() - LEAST_READINGS),
        move || app.study.with(|study| study.test.map(|count| count as f64)),
        move |count| app.edit(|study| study.test = count.map(|count| count as usize)),
    );
    view! { <div class="pair">{horizon}{test}</div> }.into_any()
}

/// The Method menu, and the settings behind it.
pub fn method(app: App) -> AnyView {
    let question = Memo::new(move |_| app.study.with(|study| study.question));
    let id = Memo::new(move |_| app.study.with(choices::method_id));
    let menu =
        Field::new(t("Method", "方法")).hint(text(move |language| method_hint(&app.study.get(), language))).select(
            move |language| methods(question.get(), language),
            move || id.get().into(),
            move |id| app.edit(|study| choices::choose_method(&app.record.get(), study, &id)),
        );
    let has_recipe = move || app.study.with(|study| study.recipe().is_some());
    let settings = (when(has_recipe, move || recipe::view(app)), seed(app)).into_any();
    (menu, fold(t("Settings", "详细设置"), false, settings)).into_any()
}

fn methods(question: Question, language: Language) -> Vec<Choice> {
    let preset = |preset: Preset| {
        let question = preset.question().words(language);
        Choice::new(preset.id(), preset.words(language)).under(&tr!(
            language,
            "Papers: {question}",
            "论文方法：{question}"
        ))
    };
    let heading = tr!(language, "Rivals and baselines", "对比方法与基准");
    let (auto, named) = (catalogue(question).swap_remove(0), catalogue(question).into_iter().skip(1));
    let rivals = named
        .filter(|(id, _)| Preset::ALL.iter().all(|preset| preset.id() != *id))
        .map(|(id, method)| Choice::new(id, method.words(question, language)).under(&heading));
    let first = [
        Choice::new(auto.0, auto.1.words(question, language)),
        Choice::new(choices::CUSTOM, tr!(language, "Custom recipe", "自定义")),
    ];
    first.into_iter().chain(Preset::ALL.map(preset)).chain(rivals).collect()
}

fn method_hint(study: &Study, language: Language) -> String {
    match study.recipe().map(|recipe| (recipe, recipe.paper)) {
        Some((recipe, Some(paper))) => {
            let source = paper.source_words(language);
            let edited =
                if *recipe == paper.recipe() { String::new() } else { tr!(language, " Edited.", "已修改。") };
            let is_reconstructed = recipe.search.as_ref().is_some_and(|search| search.algorithm.is_reconstructed());
            let ours = if is_reconstructed {
                tr!(language, " Some formulas are reconstructed.", "部分公式为复原所得。")
            } else {
                String::new()
            };
            tr!(language, "{source}.{ours}{edited}", "{source}。{ours}{edited}")
        }
        Some((_, None)) => {
            tr!(language, "Learner, kernel and optimiser are under Settings.", "学习器、核函数和优化算法见“详细设置”。")
        }
        None if study.method == plumbline::study::Method::Auto => {
            tr!(language, "Blends models by how well each has done.", "按各模型的历史表现加权组合。")
        }
        None => tr!(language, "The grey model: one exponential curve.", "灰色模型：一条指数曲线。"),
    }
}

pub fn seed(app: App) -> AnyView {
    let field = Field::new(t("Seed", "随机种子")).hint(t("One seed, one result", "种子相同，结果相同")).number(
        Numbers::whole(0..=LARGEST_SEED),
        move || Some(app.study.with(|study| study.seed as f64)),
        move |seed| app.edit(|study| study.seed = seed.unwrap_or_default() as u64),
    );
    let draw = move || app.edit(|study| study.seed = getrandom::u64().map_or(study.seed + 1, |seed| seed % 100_000));
    view! { <div class="pair">{field}<div class="beside">{button(t("New seed", "换一个"), "", draw)}</div></div> }
        .into_any()
}
