//! One set-up for many sensors.

use std::collections::HashSet;

use leptos::prelude::*;
use plumbline::files::likely_drivers;
use plumbline::order::Order;
use plumbline::record::Record;
use plumbline::study::limits::Setting;
use plumbline::study::monitor::{State, question_for, responses};
use plumbline::study::{Method, Question, Study, catalogue};
use plumbline::tr;
use plumbline::words::first_few;

use crate::state::Structure;
use crate::state::choices::{CUSTOM, method_id};
use crate::text::{Text, t, text};
use crate::widgets::{Choice, Field, Numbers, button, button_if, hint, keyed, when};

/// A record may hold thousands of series; the rest are reached by typing part of a name.
const MOST_LISTED: usize = 300;

/// The set-up of the monitored sensors, or else the Analyse screen's drivers and method as far as they apply.
fn first_setup(record: &Record, monitored: Option<Study>, analysed: &Study) -> Study {
    let setup = monitored.unwrap_or_else(|| {
        let likely = || likely_drivers(record, &analysed.target).iter().map(|driver| driver.name.clone()).collect();
        let drivers = if analysed.drivers.is_empty() { likely() } else { analysed.drivers.clone() };
        let question = question_for(&drivers);
        let method = if question == analysed.question { analysed.method.clone() } else { Method::Auto };
        Study { question, drivers, method, seed: analysed.seed, ..Study::default() }
    });
    Study { cleaning: Default::default(), test: None, ..setup }
}

pub fn view(structure: Structure, is_open: RwSignal<bool>) -> AnyView {
    keyed(move || std::sync::Arc::as_ptr(&structure.app.record.get()) as usize, move |_| form(structure, is_open))
}

fn form(structure: Structure, is_open: RwSignal<bool>) -> AnyView {
    let (app, record) = (structure.app, structure.app.record.get());
    let monitored = structure.entries.with(|entries| entries.first().map(|entry| entry.sensor.study.clone()));
    let setup = RwSignal::new(first_setup(&record, monitored, &app.study.get()));
    let is_new = |name: &String| structure.find(name).is_none() && !setup.read().drivers.contains(name);
    let targets =
        RwSignal::new(responses(&record).map(|series| series.name.clone()).filter(is_new).collect::<HashSet<_>>());
    let drivers = RwSignal::new(setup.get().drivers.into_iter().collect::<HashSet<_>>());
    let question = Memo::new(move |_| setup.read().question);
    let choose_question = move |index: usize| {
        setup.update(|setup| {
            (setup.question, setup.method) = ([Question::Expect, Question::Forecast][index], Method::Auto)
        });
    };
    let judged_by = Field::new(t("Judge each reading against", "评判依据")).hint(question_hint(question)).switch(
        vec![t("Its loads (Expect)", "荷载推算"), t("Its past (Forecast)", "趋势预测")],
        move || usize::from(question.get() == Question::Forecast),
        choose_question,
    );
    let horizon = move || {
        Field::new(t("Look ahead, in readings", "预测步数")).blank_means(t("a short way", "短期")).number(
            Numbers::whole(Setting::Horizon.allowed()),
            move || setup.read().horizon.map(|steps| steps as f64),
            move |steps| setup.write().horizon = steps.map(|steps| steps as usize),
        )
    };
    let until = Field::new(t("Fit on readings until", "拟合截至")).hint(t(
        "Blank for all. Later readings are judged at once.",
        "留空表示使用全部测值。其后的测值会立即接受评判。",
    ));
    let until =
        until.time(record.clock, move || setup.read().cleaning.until, move |time| setup.write().cleaning.until = time);
    let is_expect = move || question.get() == Question::Expect;
    let lacks_driver = move || is_expect() && drivers.read().is_empty();
    let fit = move || {
        let studies = untrack(|| studies(structure, setup.get(), &targets.read(), &drivers.read()));
        if fit_if_meant(structure, studies) {
            is_open.set(false);
        }
    };
    let label = text(move |language| match targets.read().len() {
        1 => tr!(language, "Fit 1 sensor", "拟合 1 个测点"),
        count => tr!(language, "Fit {count} sensors", "拟合 {count} 个测点"),
    });
    view! {
        <div class="card stack setup">
            <h2>{t("Fit once, then check every week", "拟合一次，每周检查")}</h2>
            <p>{t(
                "Each sensor gets a model, which is then frozen. Add next week's file, and its readings are judged against those models.",
                "为每个测点拟合一个模型并将其冻结。以后添加新的数据文件，其中的测值将由这些模型评判。",
            )}</p>
            <div class="gallery">
                {picker(structure, t("Sensors", "测点"), targets, true)}
                <div class="stack">
                    {judged_by}
                    {when(is_expect, move || picker(structure, t("Drivers", "影响因子"), drivers, false))}
                    {when(move || !is_expect(), horizon)}
                    <div class="pair">{method(structure, setup)}{until}</div>
                </div>
            </div>
            <div class="row end">
                {when(lacks_driver, || hint(t("Choose at least one driver.", "请至少选择一个影响因子。")))}
                {when(move || !structure.is_empty(), move || button(t("Close", "关闭"), "", move || is_open.set(false)))}
                {button_if(move || structure.is_idle() && !targets.read().is_empty() && !lacks_driver(), label, "primary", fit)}
            </div>
        </div>
    }
    .into_any()
}

fn question_hint(question: Memo<Question>) -> Text {
    text(move |language| match question.get() {
        Question::Expect => tr!(
            language,
            "The band is fixed when it is fitted, so slow damage shows. New files need the drivers too.",
            "区间在拟合时固定，因此能发现缓慢的损伤。新文件中也需要包含影响因子。"
        ),
        Question::Forecast => tr!(
            language,
            "Shows sudden changes. It follows slow ones, so set limits for those.",
            "能发现突变，但会跟随缓慢变化，因此请同时设置限值。"
        ),
    })
}

fn method(structure: Structure, setup: RwSignal<Study>) -> AnyView {
    let analysed = move || Some(structure.app.study.get()).filter(|study| study.question == setup.read().question);
    let choices = move |language| {
        let question = setup.read().question;
        let named =
            catalogue(question).into_iter().map(|(id, method)| Choice::new(id, method.words(question, language)));
        let is_custom = analysed().iter().chain([&setup.get()]).any(|study| method_id(study) == CUSTOM);
        named.chain(is_custom.then(|| Choice::new(CUSTOM, tr!(language, "Custom recipe", "自定义")))).collect()
    };
    let choose = move |id: String| {
        let own = untrack(analysed).filter(|study| method_id(study) == id).map(|study| study.method);
        let named = catalogue(setup.read_untracked().question).into_iter().find(|(known, _)| *known == id);
        own.or(named.map(|(_, method)| method)).into_iter().for_each(|method| setup.write().method = method);
    };
    Field::new(t("Method for all", "统一的方法")).select(choices, move || method_id(&setup.read()).into(), choose)
}

/// Series to tick, with the responses first or last.
fn picker(structure: Structure, legend: Text, ticked: RwSignal<HashSet<String>>, is_for_sensors: bool) -> AnyView {
    let (record, wanted) = (structure.app.record, RwSignal::new(String::new()));
    let matching = move || {
        let (record, wanted) = (record.get(), wanted.get().to_lowercase());
        let mut all: Vec<_> =
            record.series.iter().filter(|series| series.name.to_lowercase().contains(&wanted)).collect();
        all.order_by_key(|series| series.role.is_response() != is_for_sensors);
        all.into_iter().map(|series| (series.name.clone(), series.role.is_response())).collect::<Vec<_>>()
    };
    let checkbox = move |(name, _): (String, bool)| {
        let (label, name) = (name.clone().into(), StoredValue::new(name));
        Field::new(label).checkbox(
            move || ticked.read().contains(&*name.read_value()),
            move |is_ticked| {
                ticked.write().remove(&name.get_value());
                ticked.write().extend(is_ticked.then(|| name.get_value()));
            },
        )
    };
    let tick_all = move || ticked.write().extend(untrack(matching).into_iter().filter(|one| one.1).map(|one| one.0));
    let search = t("Find a series", "查找序列");
    view! {
        <fieldset class="field picker" class:long=is_for_sensors>
            <legend>{legend}</legend>
            <div class="row">
                {(record.get().series.len() > 12).then(|| view! { <input type="search" aria-label=search placeholder=search bind:value=wanted/> })}
                {is_for_sensors.then(|| (
                    button(t("All sensors", "全选"), "quiet small", tick_all),
                    button(t("None", "全不选"), "quiet small", move || ticked.write().clear()),
                ))}
            </div>
            <div class="list">{keyed(matching, move |all| all.into_iter().take(MOST_LISTED).map(checkbox).collect_view().into_any())}</div>
        </fieldset>
    }
    .into_any()
}

/// A study for each target, in the record's order. Each keeps the edits that the user has made to its readings.
fn studies(structure: Structure, mut setup: Study, targets: &HashSet<String>, drivers: &HashSet<String>) -> Vec<Study> {
    let record = structure.app.record.get();
    let among = |ticked: &HashSet<String>| -> Vec<String> {
        record.series.iter().map(|series| &series.name).filter(|name| ticked.contains(*name)).cloned().collect()
    };
    match setup.question {
        Question::Expect => (setup.drivers, setup.horizon) = (among(drivers), None),
        Question::Forecast => setup.drivers.clear(),
    }
    let study = |target: String| {
        let mut study = setup.applied_to(&target);
        study.cleaning = structure.app.edits_of(&target);
        let until = setup.cleaning.until.map(|date| record.end_of_day(&target, date));
        study.cleaning.until = until.or(study.cleaning.until);
        study
    };
    among(targets).into_iter().map(study).collect()
}

/// Refitting takes every reading as normal, so for a sensor in alarm the user is asked first.
pub fn fit_if_meant(structure: Structure, studies: Vec<Study>) -> bool {
    let in_alarm =
        |study: &&Study| structure.find(&study.target).is_some_and(|entry| entry.standing.state() == State::Alarm);
    let alarmed: Vec<&str> = untrack(|| studies.iter().filter(in_alarm).map(|study| study.target.as_str()).collect());
    let language = structure.app.language.get_untracked();
    let names = first_few(&alarmed, 10, language);
    let question = tr!(
        language,
        "In alarm: {names}. A new model will take the readings behind the alarm as normal, and the alarm may not return. Refit?",
        "以下测点正在报警：{names}。新模型会把引起报警的测值当作正常，报警可能不再出现。是否重新拟合？"
    );
    let is_meant = alarmed.is_empty() || window().confirm_with_message(&question).unwrap_or(false);
    if is_meant {
        structure.fit(studies);
    }
    is_meant
}
