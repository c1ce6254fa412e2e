//! Choosing the methods to compare, and running them.

use std::sync::Arc;

use leptos::prelude::*;
use plumbline::study::compare::{Comparison, Leaderboard};
use plumbline::study::limits::Setting;
use plumbline::study::{Preset, Question, catalogue};
use plumbline::tr;
use plumbline_worker::compute::{RunStudy, RunTrial};

use super::{Compare, Compared, tick};
use crate::analyse::settings;
use crate::state::{App, choices};
use crate::text::{t, text};
use crate::widgets::{Choice, Field, Numbers, fold, keyed};

/// The comparison that the controls describe. A paper of the other question brings the usual drivers with it.
pub fn comparison(app: App, compare: Compare) -> Comparison {
    let (setup, mut study) = (compare.setup.get(), app.study.get());
    if let Some(paper) = setup.paper {
        choices::choose_question(&app.record.get(), &mut study, paper.question());
    }
    setup.comparison(&study)
}

pub fn run(app: App, compare: Compare) {
    let (record, comparison) = untrack(|| (app.record.get(), comparison(app, compare)));
    let studies = comparison.studies();
    let methods: Vec<usize> = studies.iter().flatten().map(|(method, _)| *method).collect();
    let jobs = studies.map(|all| all.into_iter().map(|(_, study)| RunTrial(RunStudy::new(&record, study))).collect());
    compare.batch.start(jobs, move |trials| {
        let board = Leaderboard::new(&comparison, methods.into_iter().zip(trials).collect());
        compare.compared.set(Some(Arc::new(Compared { record, comparison, board })));
    });
}

/// Switches to a paper's question and runs its line-up.
pub fn choose_paper(app: App, compare: Compare, paper: Option<Preset>) {
    compare.setup.update(|setup| setup.paper = paper);
    let Some(paper) = paper else { return };
    if app.study.with_untracked(|study| study.question) != paper.question() {
        app.edit(|study| choices::choose_question(&app.record.get_untracked(), study, paper.question()));
    }
    run(app, compare);
}

pub fn settings(app: App, compare: Compare) -> AnyView {
    let (setup, question) = (compare.setup, Memo::new(move |_| app.study.with(|study| study.question)));
    Effect::new(move || {
        let question = question.get();
        if setup.with_untracked(|setup| setup.paper.is_some_and(|paper| paper.question() != question)) {
            setup.update(|setup| setup.paper = None);
        }
    });
    let paper = Field::new(t("A paper's line-up", "论文的对比方案")).select(
        |language| {
            let papers = Preset::ALL.map(|paper| Choice::new(paper.id(), paper.words(language)));
            [Choice::new("", tr!(language, "None", "不使用"))].into_iter().chain(papers).collect()
        },
        move || setup.with(|setup| setup.paper.map_or("", Preset::id)).into(),
        move |id| choose_paper(app, compare, Preset::ALL.into_iter().find(|paper| paper.id() == id)),
    );
    let seeds = Field::new(t("Seeds", "随机种子个数")).hint(t("Runs of each method", "每种方法的运行次数")).number(
        Numbers::whole(Setting::Seeds.allowed()),
        move || Some(setup.with(|setup| setup.seeds as f64)),
        move |seeds| setup.update(|setup| setup.seeds = seeds.unwrap_or(1.0) as usize),
    );
    let budget = Field::new(t("Evaluations", "评价次数")).hint(t("Equal for each search", "各寻优算法相同"));
    let budget = budget.blank_means(text(move |_| setup.get().budget().to_string())).number(
        Numbers::whole(Setting::Evaluations.allowed()),
        move || setup.with(|setup| setup.budget.map(|budget| budget as f64)),
        move |budget| setup.update(|setup| setup.budget = budget.map(|budget| budget as usize)),
    );
    let data = (settings::question(app), settings::drivers(app), settings::seed(app));
    view! {
        {settings::target(app)}
        {paper}
        {keyed(move || question.get(), move |question| methods(compare, question))}
        {settings::periods(app)}
        <div class="pair">{seeds}{budget}</div>
        {fold(t("Question, drivers and first seed", "分析类型、影响因子与起始种子"), false, data.into_any())}
    }
    .into_any()
}

fn methods(compare: Compare, question: Question) -> AnyView {
    let setup = compare.setup;
    let own = Field::new(t("The method set in Analyse", "“分析”页面中设置的方法")).checkbox(
        move || setup.with(|setup| setup.own_method),
        move |is_on| setup.update(|setup| setup.own_method = is_on),
    );
    let named = catalogue(question).into_iter().map(|(id, method)| {
        Field::new(text(move |language| method.words(question, language))).checkbox(
            move || setup.with(|setup| setup.methods.iter().any(|ticked| ticked == id)),
            move |is_on| setup.update(|setup| tick(&mut setup.methods, id.into(), is_on)),
        )
    });
    let legend = text(move |language| {
        let question = question.words(language);
        match setup.with(|setup| setup.paper) {
            Some(_) => tr!(language, "Further methods for {question}", "{question}的其他方法"),
            None => tr!(language, "Methods for {question}", "{question}的方法"),
        }
    });
    view! { <fieldset class="field ticks"><legend>{legend}</legend><div class="list">{named.collect_view()}{own}</div></fieldset> }
        .into_any()
}
