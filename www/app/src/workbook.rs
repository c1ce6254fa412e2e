//! Results as an Excel workbook, in full precision.

use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline::files::{Cell, Sheet};
use plumbline::study::Outcome;
use plumbline::tr;
use plumbline::words::{Language, monitor, tables};
use plumbline_worker::files::WriteWorkbook;

use super::{Subject, method, provenance};
use crate::browser::download;
use crate::monitor::Structure;
use crate::state::App;
use crate::storage::Storage;
use crate::text::Words;

const XLSX: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

pub fn export(app: App, subject: Subject) {
    let (name, sheets) = untrack(|| sheets(app, subject, app.language.get()));
    let writer = Structure::of(app).reader;
    spawn_local(async move {
        match writer.ask(WriteWorkbook(sheets)).await {
            Ok(bytes) => download(&format!("{name}.xlsx"), XLSX, &bytes),
            Err(failure) => app.notice.set(Some(Words::new(move |language| failure.words(language)))),
        }
        writer.rest();
    });
}

fn sheets(app: App, subject: Subject, language: Language) -> (String, Vec<Sheet>) {
    let mut about = provenance(app, subject, language);
    let (name, mut sheets) = match (subject, app.analysis.result.get()) {
        (Subject::Analysis, Some(result)) => {
            let outcome = &result.outcome;
            about.push((tr!(language, "Method", "方法"), method(&outcome.study, Some(outcome), language).join(" ")));
            let tables =
                [tables::held_out, tables::scores, checks, tables::cleaning_log].map(|table| table(outcome, language));
            (outcome.study.target.clone(), std::iter::once(tables::predictions(outcome)).chain(tables).collect())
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
    let sheets = [
        monitor::tables::states(entries.iter().map(|entry| &entry.standing), language),
        monitor::tables::judged(entries.iter().map(|entry| (&entry.standing, &*entry.judgement)), language),
        monitor::tables::models(clock, entries.iter().map(|entry| (&entry.sensor, &*entry.fit)), language),
        of_all(checks),
        of_all(tables::cleaning_log),
        monitor::tables::revisions(clock, &structure.revisions.read(), language),
    ];
    sheets.into_iter().filter(|sheet| !sheet.rows.is_empty()).collect()
}

fn checks(outcome: &Outcome, language: Language) -> Sheet {
    let row = |check: &plumbline::study::Check| {
        vec![check.status().words(language).into(), check.words(outcome, language).into()]
    };
    Sheet {
        name: tr!(language, "Checks", "检查"),
        header: vec![tr!(language, "Status", "状态"), tr!(language, "Check", "检查项")],
        rows: outcome.checks.iter().map(row).collect(),
    }
}
