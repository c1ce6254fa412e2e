//! The headline, the two charts and the tabs. A result of earlier settings is dimmed, and says so.

use leptos::prelude::*;
use plumbline::record::Series;
use plumbline::study::{Outcome, Status};
use plumbline::tr;
use plumbline::words::{Language, summary};
use plumbline_chart::Chart;

use super::{charts, tabs};
use crate::cleaning::Editor;
use crate::state::{App, Phase};
use crate::text::{t, text};
use crate::widgets::{ChartView, Tone, Zoom, button, dynamic, message, when};

pub fn view(app: App) -> AnyView {
    let analysis = app.analysis;
    let has_result = move || analysis.result.with(Option::is_some);
    let is_stale = move || has_result() && !app.is_current();
    let (zoom, target) = (Zoom::default(), Memo::new(move |_| app.study.with(|study| study.target.clone())));
    Effect::new(move || {
        app.record.track();
        target.track();
        zoom.set(None);
    });
    let editor = Editor::of(app);
    let hero = move |language| {
        let mut chart = of_result(app, charts::hero, language).unwrap_or_else(|| {
            let record = app.record.get();
            record.find(&target.get()).map(|raw| charts::readings(record.clock, raw, language)).unwrap_or_default()
        });
        chart.layers.extend(editor.picked_layer());
        chart
    };
    let hero = ChartView::new(t("Readings and prediction", "实测与预测"), hero).size("hero").zoom(zoom);
    let show_latest = move || zoom.set(app.analysis.result.get().and_then(|result| charts::latest(&result.outcome)));
    let latest = move || button(t("Zoom to latest", "放大最近一段"), "quiet small", show_latest);
    let hero = hero.tool(when(move || has_result() && zoom.get().is_none(), latest));
    let hero = hero.on_click(move |click| editor.pick(click.nearest.map_or(click.at, |probe| probe.point).0));
    let residuals = move || {
        let chart = move |language| of_result(app, charts::residuals, language).unwrap_or_default();
        ChartView::new(t("Residuals", "残差"), chart).size("strip").zoom(zoom).view()
    };
    view! {
        {dynamic(move || trouble(app))}
        <div class="card" class:stale=is_stale>
            <div class="headline" aria-live="polite">{dynamic(move || headline(app))}</div>
            {hero.view()}
            {editor.bar()}
            {when(has_result, residuals)}
        </div>
        {when(move || analysis.is_working() && analysis.curve.with(|curve| curve.len() > 8), move || live_search(app))}
        <div class="card" class:stale=is_stale hidden=move || !has_result()>{tabs::view(app)}</div>
    }
    .into_any()
}

fn of_result(app: App, chart: fn(&Series, &Outcome, Language) -> Chart, language: Language) -> Option<Chart> {
    let result = app.analysis.result.get()?;
    Some(chart(result.record.find(&result.outcome.study.target)?, &result.outcome, language))
}

fn trouble(app: App) -> AnyView {
    match app.analysis.phase.get() {
        Phase::Failed(words) => message(Tone::Problem, words.text(), ().into_any()),
        _ => ().into_any(),
    }
}

fn headline(app: App) -> AnyView {
    let (is_working, language) = (app.analysis.is_working(), app.language.get());
    let Some(result) = app.analysis.result.get().filter(|_| app.is_current()) else {
        let words = match (is_working, app.analysis.result.with(Option::is_some)) {
            (true, false) => tr!(language, "Fitting…", "正在计算…"),
            (true, true) => tr!(
                language,
                "Fitting… What is shown belongs to earlier settings.",
                "正在计算… 当前显示的是先前设置的结果。"
            ),
            (false, true) => tr!(
                language,
                "No result for these settings. What is shown belongs to earlier ones.",
                "当前设置没有结果。显示的是先前设置的结果。"
            ),
            (false, false) => tr!(language, "No result for these settings.", "当前设置没有结果。"),
        };
        return view! { <p class="summary pending">{words}</p> }.into_any();
    };
    let outcome = &result.outcome;
    let assumptions: Vec<String> = outcome.assumptions.iter().map(|taken| taken.words(outcome, language)).collect();
    let cautions = outcome.checks.iter().filter(|check| check.status() == Status::Caution).count();
    let plural = if cautions == 1 { "" } else { "s" };
    let cautions = (cautions > 0).then(|| {
        let words = text(move |language| tr!(language, "{cautions} caution{plural}", "{cautions} 项注意事项"));
        view! { <button class="badge caution" on:click=move |_| tabs::show_checks(app)>{words}</button> }
    });
    view! {
        <p class="summary">{summary(outcome, language)}</p>
        <p class="hint">{cautions}{assumptions.join(" ")}</p>
    }
    .into_any()
}

fn live_search(app: App) -> AnyView {
    let chart = move |language| {
        let curve = app.analysis.curve.get();
        let planned = app.analysis.progress.get().map_or(0, |progress| progress.total);
        charts::convergence(&curve, planned.max(curve.last().map_or(1, |last| last.0)), language)
    };
    view! { <div class="card live">{ChartView::new(t("Search under way", "正在寻优"), chart).view()}</div> }.into_any()
}
