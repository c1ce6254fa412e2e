//! The dialog for pasting cells.

use leptos::ev;
use leptos::html::Textarea;
use leptos::prelude::*;

use crate::state::App;
use crate::text::t;
use crate::widgets::{button, modal};

pub fn dialog(app: App) -> AnyView {
    let (dialog, cells) = (modal(app.is_pasting.into()), NodeRef::<Textarea>::new());
    let accept = move || {
        app.is_pasting.set(false);
        if let Some(cells) = cells.get_untracked() {
            app.open_text(&cells.value());
        }
    };
    let title = t("Paste readings", "粘贴数据");
    view! {
        <dialog node_ref=dialog aria-label=title on:close=move |_: ev::Event| app.is_pasting.set(false)>
            <h2>{title}</h2>
            <label for="pasted" class="hint">
                {t("Copy the cells from a spreadsheet, with their headers and dates. A share link opens too.", "从电子表格复制单元格，请包含表头和日期。也可以粘贴分享链接。")}
            </label>
            <textarea id="pasted" node_ref=cells rows="10" wrap="off" spellcheck="false"></textarea>
            <div class="row end">
                {button(t("Close", "关闭"), "", move || app.is_pasting.set(false))}
                {button(t("Use these readings", "使用这些数据"), "primary", accept)}
            </div>
        </dialog>
    }
    .into_any()
}
