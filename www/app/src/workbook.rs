//! Results as an Excel workbook, in full precision.

use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline::files::project::data_hash;
use plumbline::files::{Cell, Sheet};
use plumbline::order::Order;
use plumbline::record::Clock;
use plumbline::study::Outcome;
use plumbline::tr;
use plumbline::words::{Language, list, monitor, tables};
use plumbline_worker::files::WriteWorkbook;

use crate::browser::{download, wall_time};
use crate::state::{App, Structure, Subject};
use crate::storage::Storage;

const XLSX: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

pub fn export(app: App, subject: Subject) {
    let (structure, language) = (Structure::of(app), app.language.get_untracked());
    let (name, mut sheets) = untrack(|| sheets(app, subject, language));
    let writer = structure.reader;
    spawn_local(async move {
        if subject == Subject::Structure {
            let before_about = sheets.len() - 1;
            sheets.splice(before_about..before_about, responses(structure, language).await);
        }
        match writer.ask(WriteWorkbook(sheets)).await {
            Ok(bytes) => download(&format!("{name}.xlsx"), XLSX, &bytes),
            Err(failure) => app.notice.set(Some(failure.into())),
        }
        writer.rest();
    });
}

/// Every sensor's response to the plan, if there is one.
async fn responses(structure: Structure, language: Language) -> Option<Sheet> {
    let (clock, entries) = untrack(|| (structure.app.record.get().clock, structure.worst_first()));
    let mut responses = vec![];
    for entry in &entries {
        responses.extend(structure.response(entry).await.map(|it| (entry.sensor.name(), it)));
    }
    let said: Vec<_> =
        responses.iter().map(|(name, it)| (*name, it.as_deref().map_err(|why| why.say(language)))).collect();
    let sheet = monitor::tables::planned(clock, &said, language);
    (!sheet.rows.is_empty()).then(|| monitor::tables::worded(sheet, clock, language))
}

fn sheets(app: App, subject: Subject, language: Language) -> (String, Vec<Sheet>) {
    let mut about = provenance(app, subject, language);
    let (name, mut sheets) = match (subject, app.analysis.result.get()) {
        (Subject::Analysis, Some(result)) => {
            let outcome = &result.outcome;
            about.push((
                tr!(language, "Method", "方法"),
                tables::method(&outcome.study, Some(outcome), language).join(" "),
            ));
            let tables = [tables::held_out, tables::scores, tables::checks, tables::cleaning_log]
                .map(|table| table(outcome, language));
            (
                outcome.study.target.clone(),
                std::iter::once(tables::named_predictions(outcome, language)).chain(tables).collect(),
            )
        }
        _ => (Storage::of(app).name.get(), of_structure(app, language)),
    };
    let rows = about.into_iter().map(|(name, value)| vec![name.into(), value.into()]).collect();
    let header = vec![tr!(language, "Item", "项目"), tr!(language, "Value", "内容")];
    sheets.push(Sheet { name: tr!(language, "About", "说明"), header, rows });
    (tr!(language, "{name} results", "{name} 结果"), sheets)
}

fn of_structure(app: App, language: Language) -> Vec<Sheet> {
    let (structure, clock) = (Structure::of(app), app.record.get().clock);
    let entries = structure.worst_first();
    let of_all = |table: fn(&Outcome, Language) -> Sheet| {
        let mut all = Sheet::default();
        for outcome in entries.iter().filter_map(|entry| (*entry.fit).as_ref().ok()) {
            let Sheet { name, header, rows } = table(outcome, language);
            (all.name, all.header) = (name, [vec![tr!(language, "Sensor", "测点")], header].concat());
            all.rows
                .extend(rows.into_iter().map(|row| [vec![Cell::from(outcome.study.target.as_str())], row].concat()));
        }
        all
    };
    let worded = |sheet| monitor::tables::worded(sheet, clock, language);
    let sheets = [
        worded(monitor::tables::states(entries.iter().map(|entry| &entry.standing), language)),
        worded(monitor::tables::judged(entries.iter().map(|entry| (&entry.standing, &*entry.judgement)), language)),
        monitor::tables::models(clock, entries.iter().map(|entry| (&entry.sensor, &*entry.fit)), language),
        of_all(tables::checks),
        of_all(tables::cleaning_log),
        monitor::tables::revisions(clock, &structure.revisions.read(), language),
    ];
    sheets.into_iter().filter(|sheet| !sheet.rows.is_empty()).collect()
}

/// What is needed to trace a report or workbook to its readings, and to get its numbers again.
pub fn provenance(app: App, subject: Subject, language: Language) -> Vec<(String, String)> {
    let (record, structure) = (app.record.get(), Structure::of(app));
    let (result, entries) = (app.analysis.result.get(), structure.entries.get());
    let outcomes: Vec<&Outcome> = match subject {
        Subject::Analysis => result.iter().map(|result| &result.outcome).collect(),
        Subject::Structure => entries.iter().flat_map(|entry| &*entry.fit).collect(),
    };
    let distinct = |of: fn(&Outcome) -> String| {
        let mut all: Vec<String> = outcomes.iter().copied().map(of).collect();
        all.order_by(Ord::cmp);
        all.dedup();
        list(all, language)
    };
    let (release, fitted_by) = (plumbline::RELEASE, distinct(|outcome| outcome.release.clone()));
    let version = match fitted_by.is_empty() || fitted_by == release {
        true => format!("Plumbline {release}"),
        false => {
            tr!(language, "Plumbline {release}, fitted by {fitted_by}", "Plumbline {release}，由 {fitted_by} 版拟合")
        }
    };
    let (series, readings) = (record.series.len(), record.series.iter().map(|series| series.len()).sum::<usize>());
    let as_of = (subject == Subject::Structure)
        .then(|| (tr!(language, "As of", "截至"), record.clock.label(structure.today())));
    let rest = [
        (tr!(language, "Made", "生成时间"), Clock::Calendar.label(wall_time(js_sys::Date::now()))),
        (
            tr!(language, "Readings", "测值"),
            tr!(language, "{readings} in {series} series", "{series} 个序列，共 {readings} 个"),
        ),
        (tr!(language, "Data hash (SHA-256)", "数据散列（SHA-256）"), data_hash(&record)),
        (tr!(language, "Seed", "随机种子"), distinct(|outcome| outcome.study.seed.to_string())),
        (tr!(language, "Version", "版本"), version),
    ];
    [(tr!(language, "Project", "工程"), Storage::of(app).name.get())].into_iter().chain(as_of).chain(rest).collect()
}
