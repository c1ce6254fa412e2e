//! Optimisers on the benchmark functions.

use std::sync::Arc;

use leptos::prelude::*;
use plumbline::search::Algorithm;
use plumbline::search::functions::Suite;
use plumbline::study::limits::Setting;
use plumbline::tr;
use plumbline::words::comparison::function_table;
use plumbline_worker::compute::RunFunction;

use super::{Compare, tick};
use crate::text::{t, text};
use crate::widgets::{Field, Numbers, dynamic, hint, table};

pub fn run(compare: Compare) {
    let benchmark = compare.benchmark.get_untracked();
    let jobs = benchmark.cells().map(|cells| cells.into_iter().map(RunFunction).collect());
    compare.batch.start(jobs, move |runs| compare.benchmarked.set(Some(Arc::new((benchmark, runs)))));
}

pub fn settings(compare: Compare) -> AnyView {
    let benchmark = compare.benchmark;
    let suite = Field::new(t("Benchmark functions", "基准测试函数")).select_among(
        &Suite::ALL,
        Suite::words,
        move || benchmark.with(|benchmark| benchmark.suite),
        move |suite| benchmark.update(|benchmark| benchmark.suite = suite),
    );
    let optimiser = |algorithm: Algorithm| {
        let mark = if algorithm.is_reconstructed() { " †" } else { "" };
        Field::new(text(move |language| algorithm.words(language) + mark)).checkbox(
            move || benchmark.with(|benchmark| benchmark.algorithms.contains(&algorithm)),
            move |is_on| benchmark.update(|benchmark| tick(&mut benchmark.algorithms, algorithm, is_on)),
        )
    };
    let runs = Field::new(t("Runs", "运行次数")).number(
        Numbers::whole(Setting::Seeds.allowed()),
        move || Some(benchmark.with(|benchmark| benchmark.runs as f64)),
        move |runs| benchmark.update(|benchmark| benchmark.runs = runs.unwrap_or(1.0) as usize),
    );
    let budget = Field::new(t("Evaluations", "评价次数")).number(
        Numbers::whole(Setting::Evaluations.allowed()),
        move || Some(benchmark.with(|benchmark| benchmark.budget as f64)),
        move |budget| benchmark.update(|benchmark| benchmark.budget = budget.unwrap_or(1.0) as usize),
    );
    view! {
        {suite}
        <fieldset class="field ticks">
            <legend>{t("Optimisers", "优化算法")}</legend>
            <div class="list">{Algorithm::ALL.into_iter().map(optimiser).collect_view()}</div>
            {hint(t("† Some formulas are reconstructed.", "† 部分公式为复原所得。"))}
        </fieldset>
        <div class="pair">{runs}{budget}</div>
    }
    .into_any()
}

pub fn result(compare: Compare) -> AnyView {
    let is_stale = move || compare.benchmarked.get().is_some_and(|done| done.0 != compare.benchmark.get());
    let headline = text(move |language| match compare.benchmarked.with(Option::is_some) {
        _ if is_stale() => tr!(
            language,
            "What is shown belongs to earlier settings. Run the comparison again.",
            "当前显示的是先前设置的结果。请重新运行对比。"
        ),
        true => tr!(
            language,
            "The least value that each optimiser reached, over its runs.",
            "各优化算法多次运行所得最小值的统计。"
        ),
        false => tr!(
            language,
            "Press Run to set the optimisers on functions whose minimum is known, at equal evaluations.",
            "点击“运行”，在最小值已知的函数上以相同的评价次数比较各优化算法。"
        ),
    });
    let sheet = move || {
        compare
            .benchmarked
            .get()
            .map(|done| table(move |language| function_table(&done.0, &done.1, language)))
            .into_any()
    };
    let caveat = t(
        "Most of the classic functions have their minimum at the centre, which flatters the wolves. Judge by the shifted ones too.",
        "多数经典函数的最小值位于中心，这对灰狼算法有利。请同时参考偏移后的函数。",
    );
    view! {
        <div class="card stack" class:stale=is_stale>
            <p class="summary" aria-live="polite">{headline}</p>
            {dynamic(sheet)}
            {hint(caveat)}
        </div>
    }
    .into_any()
}
