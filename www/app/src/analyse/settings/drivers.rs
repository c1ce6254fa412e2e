//! Which loads the model may use.

use leptos::prelude::*;
use plumbline::order::Order;
use plumbline::record::Role;
use plumbline::study::Question;
use plumbline::tr;

use crate::state::App;
use crate::text::{t, text};
use crate::widgets::{Field, hint, keyed, when};

/// A record may hold thousands of sensors; the rest are reached by typing part of a name.
const MOST_LISTED: usize = 40;

pub fn drivers(app: App) -> AnyView {
    let filter = RwSignal::new(String::new());
    let listed = move || {
        let (record, study, wanted) = (app.record.get(), app.study.get(), filter.get().to_lowercase());
        let mut others: Vec<_> = record.series.iter().filter(|series| series.name != study.target).collect();
        others.order_by_key(|series| {
            (series.role == Role::Other, series.role == Role::Sensor, series.role == Role::Flow)
        });
        let mut room = 0..MOST_LISTED;
        let mut is_listed = |name: &String| {
            (name.to_lowercase().contains(&wanted) && room.next().is_some()) || study.drivers.contains(name)
        };
        others.into_iter().map(|series| &series.name).filter(|name| is_listed(name)).cloned().collect::<Vec<String>>()
    };
    let search = move || {
        let label = t("Find a series", "查找序列");
        view! { <input type="search" aria-label=label placeholder=label bind:value=filter/> }.into_any()
    };
    let advice = text(move |language| match app.study.with(|study| study.question) {
        _ if app.record.get().series.len() < 2 => {
            tr!(
                language,
                "None here. Add a file of level, temperature or rain.",
                "没有可用的因子。可添加库水位、温度或降雨文件。"
            )
        }
        Question::Forecast => tr!(
            language,
            "Optional. For planned values, add rows after the last reading.",
            "可选。如有计划值，请在文件的末次测值之后添加行。"
        ),
        Question::Expect => tr!(
            language,
            "Loads that move it. Rows after the last reading are predicted.",
            "引起变化的荷载。末次测值之后的行将被推算。"
        ),
    });
    view! {
        <fieldset class="field drivers">
            <legend>{t("Drivers", "影响因子")}</legend>
            {when(move || app.record.get().series.len() > MOST_LISTED, search)}
            <div class="list">{keyed(listed, move |names| names.into_iter().map(|name| driver(app, name)).collect_view().into_any())}</div>
            {hint(advice)}
        </fieldset>
    }
    .into_any()
}

fn driver(app: App, name: String) -> AnyView {
    let name = StoredValue::new(name);
    Field::new(name.get_value().into()).checkbox(
        move || app.study.with(|study| study.drivers.contains(&name.read_value())),
        move |is_used| {
            app.edit(|study| {
                study.drivers.retain(|driver| *driver != name.get_value());
                study.drivers.extend(is_used.then(|| name.get_value()));
            });
        },
    )
}
