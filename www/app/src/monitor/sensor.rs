//! One sensor in full: its reasons, chart, limits, model and plan.

use std::sync::Arc;

use leptos::prelude::*;
use plumbline::study::monitor::{Bound, Grade, Sensor, State};
use plumbline::study::{Question, Study};
use plumbline::tr;
use plumbline::words::tables;

use super::{Current, badge, charts, plan, setup};
use crate::analyse;
use crate::state::{Entry, Screen, Structure};
use crate::text::{t, text};
use crate::widgets::{
    ChartView, Field, Numbers, Tab, Tone, button, button_if, dynamic, hint, items, keyed, message, table, tabs,
};

pub fn view(structure: Structure, name: String) -> AnyView {
    let (app, Some(first)) = (structure.app, structure.find(&name)) else { return ().into_any() };
    window().scroll_to_with_x_and_y(0.0, 0.0);
    let zoom = RwSignal::new(app.record.get().find(&name).and_then(|series| charts::lately(series, &first)));
    let find = move |_: Option<&_>| structure.find(first.sensor.name()).unwrap_or(first.clone());
    let entry: Current = Memo::new_with_compare(find, |old, new| old.map(Arc::as_ptr) != new.map(Arc::as_ptr));
    let chart = move |language| {
        let entry = entry.get();
        app.record
            .get()
            .find(entry.sensor.name())
            .map(|series| charts::sensor(series, &entry, language))
            .unwrap_or_default()
    };
    let reasons = dynamic(move || items(entry.get().standing.sentences(app.language.get())));
    let of_fit = move |view: fn(Structure, Current) -> AnyView| {
        move || keyed(move || Arc::as_ptr(&entry.get().fit) as usize, move |_| view(structure, entry))
    };
    let details = vec![
        Tab::new("limits", t("Limits", "限值"), move || limits(structure, entry)),
        Tab::new("plan", t("What if", "工况推演"), of_fit(plan::view)),
        Tab::new("model", t("Model", "模型"), of_fit(model)),
    ];
    view! {
        {neighbours(structure, name.clone())}
        <div class="card stack">
            <div class="row heading">
                <h3>{name}</h3>
                {dynamic(move || badge(entry.get().standing.state(), app.language.get()))}
                {actions(structure, entry)}
            </div>
            <ul class="reasons" aria-live="polite">{reasons}</ul>
            {ChartView::new(t("Readings and model", "实测值与模型"), chart).size("watched").zoom(zoom).view()}
        </div>
        <div class="card">{tabs(details, app.kept(|| ShownTab(RwSignal::new("limits"))).0, ().into_any())}</div>
    }
    .into_any()
}

#[derive(Clone, Copy)]
struct ShownTab(RwSignal<&'static str>);

/// Steps through the sensors in the order that they had when this one was opened.
fn neighbours(structure: Structure, name: String) -> AnyView {
    let order = structure.worst_first();
    let place = order.iter().position(|entry| entry.sensor.name() == name).unwrap_or(0);
    let step = |label, to: Option<usize>| {
        let name = to.and_then(|to| order.get(to)).map(|entry| entry.sensor.name().to_owned());
        let exists = name.is_some();
        button_if(move || exists, label, "quiet small", move || structure.chosen.set(name.clone()))
    };
    view! {
        <div class="row heading">
            {button(t("← All sensors", "← 全部测点"), "quiet small", move || structure.chosen.set(None))}
            <div class="row">{step(t("Previous", "上一个"), place.checked_sub(1))}{step(t("Next", "下一个"), Some(place + 1))}</div>
        </div>
    }
    .into_any()
}

fn edit(structure: Structure, entry: Current, change: &dyn Fn(&mut Sensor)) {
    let entry = entry.get_untracked();
    structure.edit(&|other| other.sensor.name() == entry.sensor.name(), change);
}

fn actions(structure: Structure, entry: Current) -> AnyView {
    let app = structure.app;
    let acknowledge = move || edit(structure, entry, &|sensor| sensor.acknowledge(&app.record.get_untracked()));
    let has_news = move || {
        let Entry { sensor, standing, .. } = &*entry.get();
        let is_new = standing.latest.is_some_and(|(time, _)| time > sensor.acknowledged_until);
        standing.state() < State::Waiting && is_new || sensor.datum_moved
    };
    let as_edited = move || {
        let study = entry.get_untracked().sensor.study.clone();
        Study { cleaning: untrack(|| app.edits_of(&study.target)), ..study }
    };
    let refit = move || {
        let mut study = as_edited();
        study.cleaning.until = None;
        setup::fit_if_meant(structure, vec![study]);
    };
    let analyse = move || {
        app.edit(|study| *study = as_edited());
        app.screen.set(Screen::Analyse);
    };
    let remove = move || {
        let (name, language) = (entry.get_untracked().sensor.name().to_owned(), app.language.get_untracked());
        let question = tr!(
            language,
            "Stop monitoring “{name}”? Its model and limits are removed; its readings stay.",
            "停止监测“{name}”？其模型和限值将被删除，测值保留。"
        );
        if window().confirm_with_message(&question).unwrap_or(false) {
            structure.remove(&name);
        }
    };
    let is_idle = move || structure.is_idle();
    view! {
        <div class="row">
            {button_if(has_news, t("Acknowledge", "确认已阅"), "small", acknowledge)}
            {button_if(is_idle, t("Refit", "重新拟合"), "small", refit)}
            {button(t("Open in Analyse", "在分析页打开"), "small", analyse)}
            {button_if(is_idle, t("Stop monitoring", "停止监测"), "quiet small", remove)}
        </div>
    }
    .into_any()
}

fn limits(structure: Structure, entry: Current) -> AnyView {
    let (clock, unit) = entry.with_untracked(|entry| (entry.standing.clock, entry.standing.unit.clone()));
    let field = |grade: Grade, bound: Bound| {
        let unit = unit.clone();
        let label = text(move |language| {
            let (grade, bound) = (grade.words(language), bound.words(clock, unit.as_deref(), language));
            tr!(language, "{grade} {bound}", "{grade}：{bound}")
        });
        Field::new(label).blank_means(t("none", "未设置")).number(
            Numbers::ANY,
            move || entry.get().sensor.limits.get(grade, bound),
            move |value| {
                edit(structure, entry, &|sensor| {
                    sensor.limits.set(grade, bound, value);
                    sensor.datum_moved &= bound == Bound::Rate;
                })
            },
        )
    };
    let fields: Vec<AnyView> =
        Grade::ALL.into_iter().flat_map(|grade| Bound::ALL.map(|bound| field(grade, bound))).collect();
    let has_limits = |entry: &Entry| entry.sensor.limits.iter().next().is_some();
    let takes_copy = move |other: &Entry, of: &Entry| {
        has_limits(of) && !has_limits(other) && other.standing.unit == of.standing.unit
    };
    let share = move || {
        let source = entry.get_untracked();
        structure.edit(&|other| takes_copy(other, &source), &|sensor| sensor.limits = source.sensor.limits.clone());
    };
    let others = move || structure.entries.read().iter().filter(|other| takes_copy(other, &entry.get())).count();
    let copy = text(move |language| match others() {
        0 => tr!(language, "Copy to sensors without limits", "复制到未设限值的测点"),
        count => tr!(language, "Copy to sensors without limits ({count})", "复制到未设限值的测点（{count} 个）"),
    });
    let doubt = move || entry.get().sensor.limits.doubt(structure.app.language.get());
    let outlook = text(move |language| {
        let Entry { sensor, judgement, .. } = &*entry.get();
        match (judgement.outlook.last().map(|end| clock.label(end.time)), sensor.study.question) {
            (Some(end), _) => tr!(
                language,
                "Limits are also checked against the outlook, up to {end}.",
                "限值同时用于检查至 {end} 的预测。"
            ),
            (None, Question::Expect) => tr!(
                language,
                "The drivers are not known past the last reading. To see when a limit would be reached, give a plan under What if.",
                "末次测值之后没有影响因子的数据。如需了解何时会达到限值，请在“工况推演”中给出计划。"
            ),
            (None, Question::Forecast) => String::new(),
        }
    });
    view! {
        <div class="limits">{fields}</div>
        {dynamic(move || doubt().map(|doubt| message(Tone::Caution, doubt.into(), ().into_any())).into_any())}
        <div class="row heading">{hint(outlook)}{button_if(move || others() > 0, copy, "small", share)}</div>
    }
    .into_any()
}

fn model(structure: Structure, entry: Current) -> AnyView {
    let entry = entry.get_untracked();
    let (fit, method) = (entry.fit.clone(), entry.clone());
    let method =
        text(move |language| tables::method(&method.sensor.study, (*method.fit).as_ref().ok(), language).join(" "));
    let scores = move |language| (*fit).as_ref().map(|outcome| tables::scores(outcome, language)).unwrap_or_default();
    let checked = entry.fit.clone();
    let checks = dynamic(move || {
        (*checked).as_ref().ok().map(|outcome| analyse::checks(outcome, structure.app.language.get())).into_any()
    });
    let when = view! { <strong>{t("Checks at the time of the fit", "拟合时的检查")}</strong> };
    (hint(method), entry.fit.is_ok().then_some(when), checks, entry.fit.is_ok().then(|| table(scores))).into_any()
}
