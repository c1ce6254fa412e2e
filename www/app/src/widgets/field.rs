//! Labelled controls, each with an optional one-line hint.

use std::sync::atomic::{AtomicUsize, Ordering};

use leptos::prelude::*;
use plumbline::record::Clock;
use plumbline::tr;
use plumbline::words::{Language, reading};

use super::{Shared, dynamic};
use crate::state::App;
use crate::text::{Text, text};

type Getter<T> = Shared<dyn Fn() -> T + Send + Sync>;
type Setter<T> = Shared<dyn Fn(T) + Send + Sync>;
type Choices = Shared<dyn Fn(Language) -> Vec<Choice> + Send + Sync>;

/// An id that no other element has.
pub fn fresh_id() -> String {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    format!("id{}", NEXT.fetch_add(1, Ordering::Relaxed))
}

/// An entry of a menu.
#[derive(Clone, PartialEq)]
pub struct Choice {
    pub value: String,
    pub label: String,
    /// Neighbours with the same heading are listed under it.
    pub heading: Option<String>,
}

impl Choice {
    pub fn new(value: impl Into<String>, label: impl Into<String>) -> Choice {
        Choice { value: value.into(), label: label.into(), heading: None }
    }

    pub fn under(self, heading: &str) -> Choice {
        Choice { heading: Some(heading.into()), ..self }
    }
}

/// What a number field accepts.
#[derive(Clone, Copy, PartialEq)]
pub struct Numbers {
    low: f64,
    high: f64,
    whole: bool,
}

impl Numbers {
    pub const ANY: Numbers = Numbers { low: -1e15, high: 1e15, whole: false };

    pub fn between((low, high): (f64, f64)) -> Numbers {
        Numbers { low, high, whole: false }
    }

    pub fn whole(range: std::ops::RangeInclusive<usize>) -> Numbers {
        Numbers { low: *range.start() as f64, high: *range.end() as f64, whole: true }
    }

    fn parse(self, typed: &str) -> Option<f64> {
        typed.parse().ok().filter(|n: &f64| (self.low..=self.high).contains(n) && (!self.whole || n.fract() == 0.0))
    }

    fn words(self, language: Language) -> String {
        let (low, high) = (reading(self.low), reading(self.high));
        match self.whole {
            _ if self == Numbers::ANY => tr!(language, "Not applied: enter a number.", "未生效：请输入数字。"),
            true => tr!(
                language,
                "Not applied: enter a whole number from {low} to {high}.",
                "未生效：请输入 {low} 到 {high} 的整数。"
            ),
            false => tr!(
                language,
                "Not applied: enter a number from {low} to {high}.",
                "未生效：请输入 {low} 到 {high} 的数。"
            ),
        }
    }
}

pub struct Field {
    id: String,
    label: Text,
    hint: Option<Text>,
    blank: Option<Text>,
}

impl Field {
    pub fn new(label: Text) -> Field {
        Field { id: fresh_id(), label, hint: None, blank: None }
    }

    pub fn hint(self, hint: Text) -> Field {
        Field { hint: Some(hint), ..self }
    }

    /// Lets a number be left blank, and says what that means.
    pub fn blank_means(self, meaning: Text) -> Field {
        Field { blank: Some(meaning), ..self }
    }

    pub fn select(
        self,
        choices: impl Fn(Language) -> Vec<Choice> + Send + Sync + 'static,
        get: impl Fn() -> String + Send + Sync + 'static,
        set: impl Fn(String) + Send + Sync + 'static,
    ) -> AnyView {
        self.boxed_select(Shared::new(choices), Shared::new(get), Shared::new(set))
    }

    /// A menu of the values of a plain enum.
    pub fn select_among<T: Copy + PartialEq + Send + Sync + 'static>(
        self,
        all: &'static [T],
        words: fn(T, Language) -> String,
        get: impl Fn() -> T + Send + Sync + 'static,
        set: impl Fn(T) + Send + Sync + 'static,
    ) -> AnyView {
        self.select(
            move |language| (0..all.len()).map(|i| Choice::new(i.to_string(), words(all[i], language))).collect(),
            move || all.iter().position(|&one| one == get()).unwrap_or(0).to_string(),
            move |index| set(all[index.parse().unwrap_or(0)]),
        )
    }

    /// A few choices side by side.
    pub fn switch(
        self,
        choices: Vec<Text>,
        get: impl Fn() -> usize + Send + Sync + 'static,
        set: impl Fn(usize) + Send + Sync + 'static,
    ) -> AnyView {
        self.boxed_switch(choices, Shared::new(get), Shared::new(set))
    }

    /// `set` is given `None` only after [`Field::blank_means`].
    pub fn number(
        self,
        accepts: Numbers,
        get: impl Fn() -> Option<f64> + Send + Sync + 'static,
        set: impl Fn(Option<f64>) + Send + Sync + 'static,
    ) -> AnyView {
        self.boxed_number(accepts, Shared::new(get), Shared::new(set))
    }

    pub fn checkbox(
        self,
        get: impl Fn() -> bool + Send + Sync + 'static,
        set: impl Fn(bool) + Send + Sync + 'static,
    ) -> AnyView {
        self.boxed_checkbox(Shared::new(get), Shared::new(set))
    }

    /// A date, or a number where the clock is no calendar. Clearing it gives `None`.
    pub fn time(
        self,
        clock: Clock,
        get: impl Fn() -> Option<f64> + Send + Sync + 'static,
        set: impl Fn(Option<f64>) + Send + Sync + 'static,
    ) -> AnyView {
        let get = Signal::derive(get);
        let set = Callback::new(set);
        let shown = move || {
            get.get().map(|time| clock.iso(time).split('T').next().unwrap_or_default().to_owned()).unwrap_or_default()
        };
        let kind = if clock == Clock::Calendar { "date" } else { "number" };
        self.around(|id, hint| {
            view! {
                <input id=id type=kind step="any" aria-describedby=hint prop:value=shown
                    on:change=move |event| set.run(clock.parse(&event_target_value(&event)))/>
            }
            .into_any()
        })
    }

    /// Any other control. `control` is given the id that it must have, and that of its hint.
    pub fn around(self, control: impl FnOnce(String, Option<String>) -> AnyView) -> AnyView {
        let control = control(self.id.clone(), self.hint_id());
        self.labelled(control)
    }

    fn hint_id(&self) -> Option<String> {
        self.hint.map(|_| format!("{}-hint", self.id))
    }

    fn hint_view(&self) -> AnyView {
        self.hint.map(|hint| view! { <p class="hint" id=self.hint_id()>{hint}</p> }).into_any()
    }

    fn labelled(self, control: AnyView) -> AnyView {
        view! { <div class="field"><label for=self.id.clone()>{self.label}</label>{control}{self.hint_view()}</div> }
            .into_any()
    }

    fn boxed_select(self, choices: Choices, get: Getter<String>, set: Setter<String>) -> AnyView {
        let (language, picks) = (App::get().language, Trigger::new());
        let options = dynamic(move || {
            // The menu goes back to the true value after a pick that changed nothing.
            picks.track();
            let chosen = get();
            let option = |choice: &Choice| {
                let Choice { value, label, .. } = choice.clone();
                let is_chosen = value == chosen;
                view! { <option value=value prop:selected=is_chosen>{label}</option> }
            };
            let group =
                |choices: &[Choice]| match (choices[0].heading.clone(), choices.iter().map(option).collect_view()) {
                    (Some(heading), options) => view! { <optgroup label=heading>{options}</optgroup> }.into_any(),
                    (None, options) => options.into_any(),
                };
            choices(language.get()).chunk_by(|a, b| a.heading == b.heading).map(group).collect_view().into_any()
        });
        let pick = move |event| {
            set(event_target_value(&event));
            picks.notify();
        };
        self.around(|id, hint| {
            view! { <select id=id aria-describedby=hint on:change=pick>{options}</select> }.into_any()
        })
    }

    fn boxed_switch(self, choices: Vec<Text>, get: Getter<usize>, set: Setter<usize>) -> AnyView {
        let choice = |(index, label): (usize, Text)| {
            let (get, set) = (get.clone(), set.clone());
            view! {
                <label>
                    <input type="radio" name=self.id.clone() prop:checked=move || get() == index on:change=move |_| set(index)/>
                    <span>{label}</span>
                </label>
            }
        };
        view! {
            <fieldset class="field" aria-describedby=self.hint_id()>
                <legend>{self.label}</legend>
                <div class="switch">{choices.into_iter().enumerate().map(choice).collect_view()}</div>
                {self.hint_view()}
            </fieldset>
        }
        .into_any()
    }

    fn boxed_number(self, accepts: Numbers, get: Getter<Option<f64>>, set: Setter<Option<f64>>) -> AnyView {
        let (blank, value) = (self.blank, Memo::new(move |_| get()));
        // The value that was in force when something unusable was typed; the complaint goes when it changes.
        let refused_at = RwSignal::new(None);
        let is_refused = move || refused_at.get() == Some(value.get());
        let change = move |event| {
            let typed = event_target_value(&event);
            let number = accepts.parse(typed.trim());
            let is_usable = number.is_some() || (blank.is_some() && typed.trim().is_empty());
            refused_at.set((!is_usable).then(|| value.get_untracked()));
            if is_usable {
                set(number);
            }
        };
        let complaint = text(move |language| if is_refused() { accepts.words(language) } else { String::new() });
        self.around(|id, hint| {
            view! {
                <input id=id type="text" autocomplete="off" inputmode=(accepts.low >= 0.0).then_some("decimal")
                    placeholder=blank aria-describedby=hint aria-invalid=move || is_refused().then_some("true")
                    prop:value=move || value.get().map(|number| number.to_string()).unwrap_or_default() on:change=change/>
                <p class="complaint" aria-live="polite">{complaint}</p>
            }
            .into_any()
        })
    }

    fn boxed_checkbox(self, get: Getter<bool>, set: Setter<bool>) -> AnyView {
        view! {
            <div class="field">
                <label class="check">
                    <input type="checkbox" aria-describedby=self.hint_id() prop:checked=move || get()
                        on:change=move |event| set(event_target_checked(&event))/>
                    <span>{self.label}</span>
                </label>
                {self.hint_view()}
            </div>
        }
        .into_any()
    }
}

#[cfg(test)]
mod tests {
    use super::Numbers;

    #[test]
    fn only_finite_numbers_within_the_limits_are_taken() {
        let whole = Numbers::whole(1..=100);
        assert_eq!(whole.parse("1e2"), Some(100.0));
        assert!(["0", "101", "2.5", "NaN", "inf", "1,5", ""].iter().all(|typed| whole.parse(typed).is_none()));
    }
}
