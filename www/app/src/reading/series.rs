//! The series that came out, each with a unit and a role that can be changed.

use leptos::prelude::*;
use plumbline::files::ReadOptions;
use plumbline::record::{Record, Role, Series};
use plumbline::tr;

use crate::state::{App, Structure};
use crate::text::{t, text};
use crate::widgets::{keyed, when};

const SHOWN: usize = 40;

pub fn view(app: App) -> AnyView {
    let sought = RwSignal::new(String::new());
    let shown = move || {
        let (record, sought) = (app.record.get(), sought.get().to_lowercase());
        let found = record.series.iter().filter(|series| series.name.to_lowercase().contains(&sought));
        found.take(SHOWN).map(|series| series.name.clone()).collect::<Vec<String>>()
    };
    let count = move || app.record.get().series.len();
    let finder = move || {
        let label = text(move |language| {
            let count = count();
            tr!(language, "Find among {count} series", "在 {count} 个序列中查找")
        });
        view! { <input type="search" aria-label=label placeholder=label on:input=move |event| sought.set(event_target_value(&event))/> }.into_any()
    };
    let headings = [
        t("Series", "序列"),
        t("Measures", "类别"),
        t("Unit", "单位"),
        t("Readings", "测值数"),
        t("From", "起"),
        t("To", "止"),
    ];
    view! {
        {when(move || count().gt(&SHOWN), finder)}
        <div class="scroll series">
            <table>
                <thead><tr>{Vec::from(headings.map(|heading| view! { <th scope="col">{heading}</th> }))}</tr></thead>
                <tbody>{keyed(shown, move |names| names.into_iter().map(|name| row(app, name)).collect_view().into_any())}</tbody>
            </table>
        </div>
    }
    .into_any()
}

fn row(app: App, name: String) -> AnyView {
    let name = StoredValue::new(name);
    let about = move |look: fn(&Series, &Record) -> Option<String>| {
        text(move |_| app.record.with(|record| look(record.find(&name.get_value())?, record)).unwrap_or_default())
    };
    let chosen = about(|series, _| Some((series.role as usize).to_string()));
    let option = |role: Role| {
        let value = (role as usize).to_string();
        view! { <option value=value.clone() prop:selected=move || chosen.get() == value>{text(move |language| role.words(language))}</option> }
    };
    let set_role = move |event| {
        let role = Role::ALL[event_target_value(&event).parse().unwrap_or(0)];
        relabel(app, |options| options.roles.push((name.get_value(), role)));
    };
    let set_unit =
        move |event| relabel(app, |options| options.units.push((name.get_value(), event_target_value(&event))));
    let label = move |what: crate::text::Text| text(move |_| format!("{}: {}", what.get(), name.get_value()));
    view! {
        <tr>
            <td>{name.get_value()}</td>
            <td><select class="small" aria-label=label(t("Measures", "类别")) on:change=set_role>{Vec::from(Role::ALL.map(option))}</select></td>
            <td><input type="text" maxlength="20" aria-label=label(t("Unit", "单位")) prop:value=about(|series, _| series.unit.clone()) on:change=set_unit/></td>
            <td>{about(|series, _| Some(series.len().to_string()))}</td>
            <td>{about(|series, record| Some(record.clock.label(*series.times.first()?)))}</td>
            <td>{about(|series, record| Some(record.clock.label(*series.times.last()?)))}</td>
        </tr>
    }
    .into_any()
}

/// A label needs no second reading of the files. It is kept with the last, whose labels are applied last.
fn relabel(app: App, change: impl FnOnce(&mut ReadOptions)) {
    let (mut files, mut record) = (app.files.get(), Record::clone(&app.record.get()));
    if let Some(file) = files.last_mut() {
        change(&mut file.options);
        file.options.label(&mut record);
    }
    // Frozen models were fitted under the old labels, so they stay behind as after any other correction.
    if Structure::of(app).has_models() { app.reopen(files) } else { app.replace(files, None, record, app.study.get()) }
}
