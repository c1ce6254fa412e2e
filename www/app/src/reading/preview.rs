//! The start and the end of the file, shaded by what each cell was taken for.

use leptos::prelude::*;
use plumbline::files::HowRead;
use plumbline::files::read::{Layout, Listed, Place, PreviewRow, column_letters};

use crate::text::t;

pub fn view(how: &HowRead) -> AnyView {
    let Some(width) = how.preview.iter().map(|row| row.cells.len()).max() else { return ().into_any() };
    // With times across, the table is shown turned, and its margins keep the file's own letters and numbers.
    let is_turned = how.layout == Layout::Across;
    let margin = |index: usize, is_column: bool| {
        if is_column != is_turned { column_letters(index) } else { (index + 1).to_string() }
    };
    let lists = |cells: &Listed<Place>, row: usize, column: usize| {
        let own = if is_turned { (column + 1, row - 1) } else { (row, column) };
        cells.first.iter().any(|place| (place.row, place.column) == own)
    };
    let class = |row: usize, column: usize| match () {
        () if (how.header_row..how.header_row + how.header_rows).contains(&row) => "names",
        () if row < how.first_row => "unused",
        () if [&how.unreadable, &how.skipped, &how.slipped].iter().any(|cells| lists(cells, row, column)) => "unread",
        () if how.time_columns.contains(&column) || how.point_columns.contains(&column) => "key",
        () if how.text_columns.contains(&column) || lists(&how.no_reading, row, column) => "unused",
        () => "",
    };
    let row = |(at, PreviewRow { row, cells }): (usize, &PreviewRow)| {
        let cell = |column: usize| {
            let text = cells.get(column).cloned().unwrap_or_default();
            view! { <td class=class(*row, column) title=text.clone()>{text.clone()}</td> }
        };
        let follows_skip = at > 0 && how.preview[at - 1].row + 1 < *row;
        view! { <tr class:after-skip=follows_skip><th scope="row">{margin(row - 1, false)}</th>{(0..width).map(cell).collect_view()}</tr> }
    };
    let heading = |column: usize| view! { <th scope="col">{margin(column, true)}</th> };
    let key = |class: &'static str, words| view! { <span class=class>{words}</span> };
    let keys = vec![
        key("names", t("names", "表头")),
        key("key", t("time or point", "时间或测点")),
        key("unread", t("could not be used", "无法使用")),
        key("unused", t("left out", "未读取")),
    ];
    view! {
        <div class="preview">
            <div class="scroll" tabindex="0" role="group" aria-label=t("The first and last rows", "开头和末尾几行")>
                <table>
                    <thead><tr><td></td>{(0..width).map(heading).collect_view()}</tr></thead>
                    <tbody>{how.preview.iter().enumerate().map(row).collect_view()}</tbody>
                </table>
            </div>
            <p class="hint row" hidden=how.first_row == 0>{keys}</p>
        </div>
    }
    .into_any()
}
