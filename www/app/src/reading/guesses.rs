//! A control for each guess. It shows what is in force: the user's choice, or else the reader's.

use leptos::prelude::*;
use plumbline::files::read::{DateOrder, DecimalMark, Layout, Limit, TimeCount, column_letters};
use plumbline::files::{HowRead, ReadOptions};
use plumbline::tr;
use plumbline::words::{Language, delimiter_words};

use super::Panel;
use crate::state::OpenFile;
use crate::text::{Text, t};
use crate::widgets::{Choice, Field, Numbers, button, when};

const ENCODINGS: [&str; 10] = [
    "UTF-8",
    "GBK",
    "Big5",
    "UTF-16LE",
    "UTF-16BE",
    "windows-1252",
    "windows-1250",
    "windows-1251",
    "Shift_JIS",
    "EUC-KR",
];
const DELIMITERS: [char; 6] = [',', ';', '\t', ' ', '|', '，'];
/// The time column's entry for none.
const ROWS: &str = "#";

pub fn view(panel: Panel) -> AnyView {
    let shown_if = move |applies: fn(&OpenFile) -> bool, control: fn(Panel) -> AnyView| {
        when(move || panel.with_file(applies), move || control(panel))
    };
    let is_text = |file: &OpenFile| file.how.sheets.is_empty();
    let controls = vec![
        shown_if(|file| !file.how.sheets.is_empty(), sheet),
        shown_if(is_text, encoding),
        shown_if(is_text, delimiter),
        decimal_mark(panel),
        layout(panel),
        shown_if(|file| file.options.layout.unwrap_or(file.how.layout) == Layout::Long, point_column),
        row_counts(panel),
        time_column(panel),
        shown_if(|file| file.options.date_order.or(file.how.date_order).is_some(), date_order),
        shown_if(
            |file| {
                file.options
                    .time_count
                    .or(file.how.time_count)
                    .map_or(file.options.time.is_some() && file.how.rows == 0, |count| count != TimeCount::Rows)
            },
            time_count,
        ),
        missing_code(panel),
    ];
    view! { <div class="guesses">{controls}</div> }.into_any()
}

/// A menu of `(value, label)`, which starts with a dash while none of them is in force.
fn menu(
    panel: Panel,
    label: Text,
    choices: fn(&HowRead, Language) -> Vec<(String, String)>,
    get: fn(&OpenFile) -> Option<String>,
    set: fn(&mut ReadOptions, String),
) -> AnyView {
    let choices = move |language| {
        let (all, chosen) = (panel.how(|how| choices(how, language)), panel.with_file(get).unwrap_or_default());
        let other = all
            .iter()
            .all(|(value, _)| *value != chosen)
            .then(|| Choice::new(&chosen, if chosen.is_empty() { "–" } else { &chosen }));
        other.into_iter().chain(all.into_iter().map(|(value, label)| Choice::new(value, label))).collect()
    };
    Field::new(label).select(
        choices,
        move || panel.with_file(get).unwrap_or_default(),
        move |value| panel.correct(|options| set(options, value)),
    )
}

fn numbered(labels: impl IntoIterator<Item = String>) -> Vec<(String, String)> {
    labels.into_iter().enumerate().map(|(index, label)| (index.to_string(), label)).collect()
}

fn nth<T: Copy>(all: &[T], index: &str) -> Option<T> {
    all.get(index.parse::<usize>().ok()?).copied()
}

fn sheet(panel: Panel) -> AnyView {
    let sheet = menu(
        panel,
        t("Sheet", "工作表"),
        |how, _| how.sheets.iter().map(|name| (name.clone(), name.clone())).collect(),
        |file| file.options.sheet.clone().or(file.how.sheet.clone()),
        |options, sheet| *options = ReadOptions { sheet: Some(sheet), ..ReadOptions::default() },
    );
    let unopened = move || {
        let (name, sheets) = panel.with_file(|file| {
            (
                file.name.clone(),
                file.how
                    .sheets
                    .iter()
                    .skip_while(|sheet| Some(*sheet) != file.how.sheet.as_ref())
                    .chain(&file.how.sheets)
                    .cloned()
                    .collect::<Vec<_>>(),
            )
        });
        let is_open = |sheet: &String| {
            panel
                .files
                .with(|files| files.iter().any(|file| file.name == name && file.how.sheet.as_ref() == Some(sheet)))
        };
        sheets.into_iter().find(|sheet| !is_open(sheet))
    };
    let add = move || {
        let options = ReadOptions { sheet: unopened(), ..ReadOptions::default() };
        panel.change(|files, index| files.push(OpenFile { options, ..files[index].clone() }));
        panel.shown.set(Some(panel.files.with(Vec::len) - 1));
    };
    let adder = move || {
        view! { <div class="beside">{button(t("Join another sheet", "合并另一个工作表"), "", add)}</div> }.into_any()
    };
    (sheet, when(move || unopened().is_some(), adder)).into_any()
}

fn encoding(panel: Panel) -> AnyView {
    menu(
        panel,
        t("Encoding", "编码"),
        |_, _| ENCODINGS.map(|name| (name.into(), name.into())).into(),
        |file| file.options.encoding.clone().or(file.how.encoding.clone()),
        |options, name| options.encoding = Some(name),
    )
}

fn delimiter(panel: Panel) -> AnyView {
    menu(
        panel,
        t("Separator", "分隔符"),
        |_, language| DELIMITERS.map(|delimiter| (delimiter.into(), delimiter_words(delimiter, language))).into(),
        |file| file.options.delimiter.or(file.how.delimiter).map(String::from),
        |options, delimiter| options.delimiter = delimiter.chars().next(),
    )
}

fn decimal_mark(panel: Panel) -> AnyView {
    menu(
        panel,
        t("Numbers", "数字"),
        |_, language| numbered(DecimalMark::ALL.map(|mark| mark.words(language))),
        |file| file.options.decimal_mark.or(file.how.decimal_mark).map(|mark| (mark as usize).to_string()),
        |options, index| options.decimal_mark = nth(&DecimalMark::ALL, &index),
    )
}

fn layout(panel: Panel) -> AnyView {
    menu(
        panel,
        t("Layout", "表格形式"),
        |_, language| numbered(Layout::ALL.map(|layout| layout.words(language))),
        |file| Some((file.options.layout.unwrap_or(file.how.layout) as usize).to_string()),
        |options, index| {
            options.layout = nth(&Layout::ALL, &index);
            (options.first_row, options.header_rows, options.time, options.point) = (None, None, None, None);
        },
    )
}

fn columns(how: &HowRead, _: Language) -> Vec<(String, String)> {
    let margin =
        |column: usize| if how.layout == Layout::Across { (column + 1).to_string() } else { column_letters(column) };
    how.columns
        .iter()
        .enumerate()
        .take(500)
        .map(|(column, name)| (name.clone(), format!("{}: {name}", margin(column))))
        .collect()
}

fn name_of(how: &HowRead, columns: &[usize]) -> Option<String> {
    how.columns.get(*columns.first()?).cloned()
}

fn point_column(panel: Panel) -> AnyView {
    menu(
        panel,
        t("Point column", "测点列"),
        columns,
        |file| file.options.point.clone().or_else(|| name_of(&file.how, &file.how.point_columns)),
        |options, name| options.point = Some(name),
    )
}

fn time_column(panel: Panel) -> AnyView {
    menu(
        panel,
        t("Time column", "时间列"),
        |how, language| {
            columns(how, language)
                .into_iter()
                .filter(|(name, _)| name != ROWS)
                .chain([(ROWS.into(), tr!(language, "none: count the rows", "无：按行号计"))])
                .collect()
        },
        |file| match file.options.time.clone() {
            None if file.options.time_count.or(file.how.time_count) == Some(TimeCount::Rows) => Some(ROWS.into()),
            chosen => chosen.or_else(|| name_of(&file.how, &file.how.time_columns)),
        },
        |options, name| {
            (options.time_count, options.time) =
                if name == ROWS { (Some(TimeCount::Rows), None) } else { (None, Some(name)) }
        },
    )
}

fn date_order(panel: Panel) -> AnyView {
    menu(
        panel,
        t("Date order", "日期顺序"),
        |_, language| numbered(DateOrder::ALL.map(|order| order.words(language))),
        |file| file.options.date_order.or(file.how.date_order).map(|order| (order as usize).to_string()),
        |options, index| options.date_order = nth(&DateOrder::ALL, &index),
    )
}

fn time_count(panel: Panel) -> AnyView {
    menu(
        panel,
        t("Times are", "时间含义"),
        |_, language| numbered(TimeCount::ALL.map(|count| count.words(language))).split_off(1),
        |file| file.options.time_count.or(file.how.time_count).map(|count| (count as usize).to_string()),
        |options, index| options.time_count = nth(&TimeCount::ALL, &index),
    )
}

fn row_counts(panel: Panel) -> AnyView {
    let count =
        move |label, least: usize, get: fn(&OpenFile) -> Option<usize>, set: fn(&mut ReadOptions, Option<usize>)| {
            Field::new(label).blank_means(t("guess", "自动")).number(
                Numbers::whole(least..=Limit::Rows.most()),
                move || panel.with_file(get).map(|count| count as f64),
                move |count| panel.correct(|options| set(options, count.map(|count| count as usize))),
            )
        };
    let first_row = count(
        t("First row of readings", "读数起始行"),
        1,
        |file| file.options.first_row.or(Some(file.how.first_row).filter(|&row| row > 0)),
        |options, row| options.first_row = row,
    );
    let header_rows = count(
        t("Header rows", "表头行数"),
        0,
        |file| file.options.header_rows.or((file.how.first_row > 0).then_some(file.how.header_rows)),
        |options, rows| options.header_rows = rows,
    );
    (first_row, header_rows).into_any()
}

fn missing_code(panel: Panel) -> AnyView {
    Field::new(t("Code for no reading", "缺测代码")).blank_means(t("such as -9999", "-9999 等")).number(
        Numbers::ANY,
        move || panel.with_file(|file| file.options.missing.first().copied()),
        move |code| panel.correct(|options| options.missing = code.into_iter().collect()),
    )
}
