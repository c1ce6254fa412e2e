//! What every lesson is made of.

use std::ops::RangeInclusive;

use leptos::prelude::*;
use plumbline::study::lessons::Lessons;
use plumbline::words::{Language, number};

use crate::text::{Text, t, text};
use crate::widgets::{Field, button, fold};

pub struct LessonView {
    pub heading: Text,
    pub words: Text,
    pub controls: Vec<AnyView>,
    pub picture: AnyView,
    pub question: Text,
    pub answer: Text,
}

impl LessonView {
    pub fn view(self) -> AnyView {
        let answer = view! { <p>{self.answer}</p> }.into_any();
        view! {
            <article class="lesson">
                <div class="intro"><h2>{self.heading}</h2><p>{self.words}</p></div>
                <div class="picture card">{self.picture}</div>
                <div class="dials stack">{self.controls}</div>
                <div class="question"><p>{self.question}</p>{fold(t("Show the answer", "查看答案"), false, answer)}</div>
            </article>
        }
        .into_any()
    }
}

/// A slider over one of the lessons' numbers.
pub struct Dial {
    pub label: Text,
    pub hint: Text,
    pub range: RangeInclusive<f64>,
    /// `None` spaces the stops by equal factors.
    pub step: Option<f64>,
    pub unit: fn(Language) -> String,
    pub get: fn(Lessons) -> f64,
    pub set: fn(&mut Lessons, f64),
}

pub fn no_unit(_: Language) -> String {
    String::new()
}

pub fn whole(range: RangeInclusive<usize>) -> RangeInclusive<f64> {
    *range.start() as f64..=*range.end() as f64
}

/// The values at which a slider stops.
fn stops(range: &RangeInclusive<f64>, step: Option<f64>) -> Vec<f64> {
    const PREFERRED: [f64; 10] = [1.0, 1.25, 1.6, 2.0, 2.5, 3.2, 4.0, 5.0, 6.3, 8.0];
    let stop = |k: usize| match step {
        Some(step) => range.start() + k as f64 * step,
        None => range.start() * PREFERRED[k % PREFERRED.len()] * 10_f64.powi((k / PREFERRED.len()) as i32),
    };
    (0..).map(|k| (stop(k) * 1e4).round() / 1e4).take_while(|stop| stop <= range.end()).collect()
}

impl Dial {
    pub fn view(self, lessons: RwSignal<Lessons>) -> AnyView {
        let Dial { label, hint, range, step, unit, get, set } = self;
        // A stop that the setting rounds onto its neighbour would trap the arrow keys.
        let settled = |stop| {
            let mut lessons = Lessons::default();
            set(&mut lessons, stop);
            get(lessons)
        };
        let mut stops: Vec<f64> = stops(&range, step).into_iter().map(settled).collect();
        stops.dedup();
        let (last, stops) = (stops.len() - 1, StoredValue::new(stops));
        let place = move || stops.with_value(|stops| stops.partition_point(|&stop| stop < get(lessons.get())));
        let slide = move |event| {
            let stop = stops.with_value(|stops| stops[event_target_value(&event).parse().unwrap_or(0).min(last)]);
            lessons.update(|lessons| set(lessons, stop));
        };
        let shown = text(move |language| format!("{} {}", number(get(lessons.get())), unit(language)));
        Field::new(label).hint(hint).around(|id, hint| {
            view! {
                <span class="setting" aria-hidden="true">{shown}</span>
                <input type="range" id=id max=last aria-describedby=hint aria-valuetext=shown prop:value=place on:input=slide/>
            }
            .into_any()
        })
    }
}

/// A button that moves on to the next seed.
pub fn reseed(label: Text, lessons: RwSignal<Lessons>, seed: fn(&mut Lessons) -> &mut u64) -> AnyView {
    button(label, "", move || lessons.update(|lessons| *seed(lessons) = seed(lessons).wrapping_add(1)))
}

/// A large number under its name, with a line of small print. `class` gives it the colour of its curve.
pub fn figure(class: &'static str, name: Text, value: Text, note: Text) -> AnyView {
    view! { <div class=class><span>{name}</span><b>{value}</b><span class="hint">{note}</span></div> }.into_any()
}

pub fn figures(figures: Vec<AnyView>) -> AnyView {
    view! { <div class="figures">{figures}</div> }.into_any()
}

pub fn millimetres(value: impl Fn() -> f64 + Send + Sync + 'static) -> Text {
    text(move |_| format!("{:.2} mm", value()))
}

#[cfg(test)]
mod tests {
    use super::stops;

    #[test]
    fn a_slider_stops_at_round_numbers_and_at_both_ends() {
        assert_eq!(stops(&(0.0..=0.3), Some(0.1)), [0.0, 0.1, 0.2, 0.3]);
        let factors = stops(&(0.01..=1000.0), None);
        assert_eq!((factors.len(), factors[1], factors[20], factors[50]), (51, 0.0125, 1.0, 1000.0));
    }
}
