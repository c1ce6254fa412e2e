//! The Cleaning tab: the period to fit, and everything found or done, each with its way back.

use leptos::prelude::*;

use plumbline::prepare::clean::{Cleaning, Finding, FindingKind, MOST_MARKS};
use plumbline::tr;
use plumbline::words::{reading, tables};

use super::Editor;
use crate::state::App;
use crate::text::{Text, t, text};
use crate::widgets::{Field, button, button_if, dynamic, hint, save_csv, when};

const SHOWN: usize = 300;

pub fn view(app: App) -> AnyView {
    let editor = Editor::of(app);
    let findings =
        Memo::new(move |_| editor.with_target(|raw| Some(editor.cleaning().findings(raw))).unwrap_or_default());
    let from = bound(editor, t("Fit from", "拟合起点"), false);
    let until = bound(editor, t("Fit up to", "拟合终点"), true);
    let is_edited = move || editor.cleaning() != Cleaning::default();
    let clear = button_if(is_edited, t("Take back all my edits", "撤销全部修改"), "", move || {
        editor.edit(|cleaning, _| *cleaning = Cleaning::default())
    });
    let save = move || {
        let unit = editor.with_target(|raw| raw.unit.clone());
        let sheet = tables::findings(&findings.get(), app.record.get().clock, unit.as_deref(), app.language.get());
        save_csv(&format!("{} {}", app.study.get().target, sheet.name), &sheet);
    };
    let save = button_if(move || !findings.with(Vec::is_empty), t("Save the list", "保存清单"), "", save);
    let drivers = move || {
        let label = t("Keep the drivers' readings that look like gross errors", "保留影响因子中疑为粗差的测值");
        Field::new(label).checkbox(
            move || editor.cleaning().drivers_restored,
            move |keep| editor.edit(|cleaning, _| cleaning.drivers_restored = keep),
        )
    };
    let note = text(|language| {
        tr!(
            language,
            "Your file is never altered. Only isolated gross errors are set aside unasked; the {MOST_MARKS} largest jumps, peaks, gaps and stuck stretches are marked and kept.",
            "原文件不会被改动。只有孤立的粗差会被自动剔除；突变、尖峰、缺测和读数不变各标出最大的 {MOST_MARKS} 处，并予保留。"
        )
    });
    view! {
        <div class="row period">{from}{until}<div class="row beside">{clear}{save}</div></div>
        {dynamic(move || rows(editor, &findings.get()))}
        {when(move || app.study.with(|study| !study.drivers.is_empty()), drivers)}
        {hint(note)}
    }
    .into_any()
}

/// One end of the period. A bare date as the end takes in the whole of that day.
fn bound(editor: Editor, label: Text, is_end: bool) -> AnyView {
    let clock = move || editor.app.record.get().clock;
    let value = move || if is_end { editor.cleaning().until } else { editor.cleaning().from };
    let whole = text(move |_| {
        editor
            .with_target(|raw| Some(clock().label(*if is_end { raw.times.last() } else { raw.times.first() }?)))
            .unwrap_or_default()
    });
    let is_refused = RwSignal::new(false);
    let change = move |event| {
        let typed = event_target_value(&event).trim().replace('/', "-");
        let time = clock().parse(&typed);
        is_refused.set(time.is_none() && !typed.is_empty());
        let end_of_day = |time: f64| editor.app.record.get().end_of_day(&editor.app.study.read().target, time);
        let time = if is_end && !typed.contains(':') { time.map(end_of_day) } else { time };
        if !is_refused.get() {
            editor.edit(|cleaning, _| *if is_end { &mut cleaning.until } else { &mut cleaning.from } = time);
        }
    };
    let complaint = text(move |language| {
        let example = whole.get();
        if is_refused.get() {
            tr!(language, "Not applied: write it like {example}.", "未生效：请按 {example} 的格式书写。")
        } else {
            String::new()
        }
    });
    Field::new(label).around(|id, _| {
        view! {
            <input id=id type="text" autocomplete="off" placeholder=whole aria-invalid=move || is_refused.get().then_some("true")
                prop:value=move || value().map(|time| clock().label(time)).unwrap_or_default() on:change=change/>
            <p class="complaint" aria-live="polite">{complaint}</p>
        }
        .into_any()
    })
}

fn rows(editor: Editor, findings: &[Finding]) -> AnyView {
    if findings.is_empty() {
        return view! { <p>{t("No gross errors, jumps, gaps or stuck stretches were found.", "没有发现粗差、突变、缺测或读数不变。")}</p> }.into_any();
    }
    let (language, clock) = (editor.app.language.get(), editor.app.record.get().clock);
    let unit = untrack(|| editor.with_target(|raw| raw.unit.clone()));
    let row = |found: &Finding| {
        view! {
            <tr>
                <td>{clock.label(found.time)}</td>
                <td class="number">{reading(found.value)}</td>
                <td><span class=if found.set_aside { "badge alarm" } else { "badge" }>{found.kind.words(language)}</span></td>
                <td class="words">{found.words(clock, unit.as_deref(), language)}</td>
                <td>{action(editor, *found)}</td>
            </tr>
        }
    };
    let header =
        tables::findings(&[], clock, None, language).header.into_iter().chain([tr!(language, "Change", "修改")]);
    let heading = |(column, name): (usize, String)| view! { <th scope="col" class:number=column == 1>{name}</th> };
    let earlier = findings.len().saturating_sub(SHOWN);
    view! {
        <div class="scroll findings" tabindex="0" role="group" aria-label=t("Findings", "发现的情况")>
            <table>
                <thead><tr>{header.enumerate().map(heading).collect_view()}</tr></thead>
                <tbody>{findings[earlier..].iter().map(row).collect_view()}</tbody>
            </table>
        </div>
        {(earlier > 0).then(|| tr!(language, "{earlier} earlier ones are in the saved list.", "更早的 {earlier} 条见保存的清单。"))}
    }
    .into_any()
}

fn action(editor: Editor, Finding { kind, time, set_aside, .. }: Finding) -> AnyView {
    let act = move |label, change: fn(&mut Cleaning, &plumbline::record::Series, f64)| {
        button(label, "small", move || editor.edit(|cleaning, raw| change(cleaning, raw, time)))
    };
    match kind {
        _ if set_aside => act(t("Restore", "恢复"), |cleaning, raw, time| cleaning.keep(raw, time, true)),
        FindingKind::Jump { .. } => {
            act(t("It is a new datum", "标为新基准"), |cleaning, _, time| cleaning.reset_datum(time, true))
        }
        FindingKind::DatumReset => {
            act(t("No new datum", "取消基准重设"), |cleaning, _, time| cleaning.reset_datum(time, false))
        }
        FindingKind::Gap { .. } => act(t("Fit only after it", "只用其后的测值"), |cleaning, raw, time| {
            cleaning.from = raw.times.get(raw.count_until(time)).copied()
        }),
        FindingKind::Stuck { readings, .. } if readings <= SHOWN => {
            act(t("Set the repeats aside", "剔除重复值"), |cleaning, raw, time| {
                let first = raw.count_until(time) - 1;
                cleaning.set_aside.extend(
                    raw.readings()
                        .skip(first + 1)
                        .take_while(|&(_, value)| value == raw.values[first])
                        .map(|(time, _)| time),
                );
            })
        }
        FindingKind::Stuck { .. } => ().into_any(),
        _ => act(t("Set aside", "剔除"), |cleaning, raw, time| cleaning.keep(raw, time, false)),
    }
}
