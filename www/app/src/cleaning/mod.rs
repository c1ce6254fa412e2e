//! Cleaning in the open: pick a reading on the chart, decide about it, and take any decision back.

mod list;
mod marks;

pub use list::view as list;
pub use marks::layers;

use std::collections::HashMap;
use std::sync::Arc;

use leptos::prelude::*;
use plumbline::prepare::clean::Cleaning;
use plumbline::record::{Record, Series};
use plumbline::tr;
use plumbline::words::{reading, with_unit};
use plumbline_chart::{Ink, Layer, Shape, Stroke};

use crate::state::App;
use crate::text::{Text, t, text};
use crate::widgets::{button, button_if, keyed};

/// The edits made to each series of one record, oldest first. The last of each list is the present state.
#[derive(Default)]
struct History {
    record: Arc<Record>,
    by_target: HashMap<String, Vec<Cleaning>>,
}

#[derive(Clone, Copy)]
pub struct Editor {
    app: App,
    history: RwSignal<History>,
    /// The target and the time of the reading that was clicked.
    picked: RwSignal<Option<(String, f64)>>,
}

impl Editor {
    pub fn of(app: App) -> Editor {
        app.kept(|| Editor { app, history: RwSignal::default(), picked: RwSignal::default() })
    }

    fn with_target<T>(self, look: impl FnOnce(&Series) -> Option<T>) -> Option<T> {
        look(self.app.record.get().find(&self.app.study.with(|study| study.target.clone()))?)
    }

    fn cleaning(self) -> Cleaning {
        self.app.study.with(|study| study.cleaning.clone())
    }

    fn steps(self, target: &str) -> Vec<Cleaning> {
        let record = self.app.record.get();
        let steps = self
            .history
            .with(|history| history.by_target.get(target).filter(|_| Arc::ptr_eq(&history.record, &record)).cloned());
        steps.unwrap_or_default()
    }

    /// Changes the target's list of states, and puts the last one in force.
    fn rewrite(self, rewrite: impl FnOnce(&mut Vec<Cleaning>)) {
        let (target, record) = (self.app.study.get().target, self.app.record.get());
        let mut steps = self.steps(&target);
        steps.push(self.cleaning());
        steps.dedup();
        rewrite(&mut steps);
        steps.dedup();
        let present = steps.last().cloned().unwrap_or_default();
        self.history.update(|history| {
            if !Arc::ptr_eq(&history.record, &record) {
                *history = History { record, ..History::default() };
            }
            history.by_target.insert(target, steps);
        });
        self.app.edit(|study| study.cleaning = present);
    }

    fn edit(self, change: impl FnOnce(&mut Cleaning, &Series)) {
        let mut cleaning = self.cleaning();
        self.with_target(|raw| {
            change(&mut cleaning, raw);
            Some(())
        });
        self.rewrite(|steps| steps.push(cleaning));
    }

    fn can_undo(self) -> bool {
        self.steps(&self.app.study.get().target).len() > 1 || self.cleaning() != Cleaning::default()
    }

    /// Picks the reading nearest to a time, or none if that lies beyond the last.
    pub fn pick(self, time: f64) {
        self.picked.set(self.with_target(|raw| {
            let after = raw.times.partition_point(|&other| other < time);
            let near = raw.times.get(after.saturating_sub(1)..=after)?;
            Some((raw.name.clone(), near.iter().copied().min_by(|a, b| (a - time).abs().total_cmp(&(b - time).abs()))?))
        }));
    }

    fn picked(self) -> Option<f64> {
        let (target, time) = self.picked.get()?;
        self.with_target(|raw| {
            (raw.name == target && raw.count_until(time) > raw.times.partition_point(|&t| t < time)).then_some(time)
        })
    }

    /// A line through the picked reading.
    pub fn picked_layer(self) -> Option<Layer> {
        self.picked().map(|time| Layer::new("", Ink::Accent, Shape::Mark(time, Stroke::Dashed)))
    }

    /// The line under the chart: what can be done with the picked reading.
    pub fn bar(self) -> AnyView {
        let invitation = move || {
            let words = t(
                "Click a reading to set it aside, to mark a new datum or to choose the period to fit.",
                "点击测值，可将其剔除、标记基准重设或选择拟合时段。",
            );
            view! { <span class="hint">{words}</span> }.into_any()
        };
        let actions = keyed(move || self.picked(), move |time| time.map_or_else(invitation, |time| self.actions(time)));
        let undo = button_if(
            move || self.can_undo(),
            t("Undo", "撤销"),
            "small quiet",
            move || self.rewrite(|steps| drop(steps.pop())),
        );
        view! { <div class="row editor" role="group" aria-label=t("Cleaning", "数据清洗")><div class="row">{actions}</div>{undo}</div> }.into_any()
    }

    fn actions(self, time: f64) -> AnyView {
        let name = text(move |language| {
            let value = self.with_target(|raw| Some(with_unit(reading(raw.value_at(time)?), raw.unit.as_deref())));
            let (time, value) = (self.app.record.get().clock.label(time), value.unwrap_or_default());
            tr!(language, "{time}: {value}", "{time}：{value}")
        });
        let cleaning = Memo::new(move |_| self.cleaning());
        let is_aside = Memo::new(move |_| {
            let cleaning = cleaning.get();
            let is_kept = self
                .with_target(|raw| Some(cleaning.without_gross_errors(&cleaning.edited(raw)).times.contains(&time)));
            cleaning.set_aside.contains(&time) || cleaning.covers(time) && is_kept == Some(false)
        });
        let toggle = move |is_on: Signal<bool>, [on, off]: [Text; 2], set: fn(&mut Cleaning, &Series, f64, bool)| {
            button(text(move |_| if is_on.get() { off.get() } else { on.get() }), "small", move || {
                self.edit(|cleaning, raw| set(cleaning, raw, time, !is_on.get()))
            })
        };
        let holds =
            move |is: fn(&Cleaning, f64) -> bool| Signal::derive(move || cleaning.with(|cleaning| is(cleaning, time)));
        let buttons = vec![
            toggle(
                is_aside.into(),
                [t("Set aside", "剔除"), t("Restore", "恢复")],
                |cleaning, raw, time, aside| cleaning.keep(raw, time, !aside),
            ),
            toggle(
                holds(|cleaning, time| cleaning.resets.contains(&time)),
                [t("New datum from here", "自此为新基准"), t("No new datum here", "取消基准重设")],
                |cleaning, _, time, on| cleaning.reset_datum(time, on),
            ),
            toggle(
                holds(|cleaning, time| cleaning.from == Some(time)),
                [t("Fit from here", "从此开始拟合"), t("Fit from the start", "从头拟合")],
                |cleaning, _, time, on| {
                    (cleaning.from, cleaning.until) =
                        (on.then_some(time), cleaning.until.filter(|&until| until > time));
                },
            ),
            toggle(
                holds(|cleaning, time| cleaning.until == Some(time)),
                [t("Fit up to here", "拟合到此为止"), t("Fit to the end", "拟合到最后")],
                |cleaning, _, time, on| {
                    (cleaning.from, cleaning.until) = (cleaning.from.filter(|&from| from < time), on.then_some(time));
                },
            ),
            button(t("Done", "完成"), "small quiet", move || self.picked.set(None)),
        ];
        view! { <strong role="status">{name}</strong>{buttons} }.into_any()
    }
}
