//! The Analyse screen: one sensor, one question, one result.

pub mod charts;
mod result;
mod run_bar;
pub mod settings;
mod source;
mod tabs;

pub use tabs::checks;

use leptos::prelude::*;

use crate::intake;
use crate::state::App;
use crate::text::t;
use crate::widgets::keyed;

pub fn view() -> AnyView {
    let app = App::get();
    keyed(move || app.has_record(), move |has_record| if has_record { workspace(app) } else { intake::welcome() })
}

fn workspace(app: App) -> AnyView {
    view! {
        <div class="workspace analyse">
            <section class="side" aria-label=t("Readings and settings", "数据与设置")>
                <div class="stack">
                    {source::view(app)}
                    {settings::target(app)}
                    {settings::question(app)}
                    {settings::drivers(app)}
                    {settings::periods(app)}
                    {settings::method(app)}
                </div>
                {run_bar::view(app)}
            </section>
            <section class="stage" aria-label=t("Result", "结果")>{result::view(app)}</section>
        </div>
    }
    .into_any()
}
