//! The Compare screen: methods on the user's readings, and optimisers on the benchmark functions.

mod batch;
mod charts;
mod functions;
mod line_up;
mod standings;

use std::sync::Arc;

use leptos::prelude::*;
use plumbline::record::Record;
use plumbline::search::functions::Runs;
use plumbline::study::benchmark::Benchmark;
use plumbline::study::compare::{Comparison, Leaderboard, Setup};

use crate::intake;
use crate::state::App;
use crate::text::t;
use crate::widgets::{Field, keyed};
use batch::Batch;

/// A leaderboard with what it came from.
struct Compared {
    record: Arc<Record>,
    comparison: Comparison,
    board: Leaderboard,
}

/// A benchmark with the result of each of its cells.
type Benchmarked = (Benchmark, Vec<Runs>);

#[derive(Clone, Copy)]
pub struct Compare {
    pub setup: RwSignal<Setup>,
    pub benchmark: RwSignal<Benchmark>,
    pub shows_functions: RwSignal<bool>,
    compared: RwSignal<Option<Arc<Compared>>>,
    benchmarked: RwSignal<Option<Arc<Benchmarked>>>,
    batch: Batch,
}

impl Compare {
    pub fn of(app: App) -> Compare {
        app.kept(|| Compare {
            setup: RwSignal::default(),
            benchmark: RwSignal::default(),
            shows_functions: RwSignal::default(),
            compared: RwSignal::default(),
            benchmarked: RwSignal::default(),
            batch: Batch::new(app),
        })
    }

    pub fn can_run(self, app: App) -> bool {
        match self.shows_functions.get() {
            true => self.benchmark.with(|benchmark| !benchmark.algorithms.is_empty()),
            false => app.has_record() && !line_up::comparison(app, self).methods.is_empty(),
        }
    }

    /// Runs whichever comparison is shown.
    pub fn run(self, app: App) {
        if self.shows_functions.get_untracked() { functions::run(self) } else { line_up::run(app, self) }
    }
}

pub fn view() -> AnyView {
    let app = App::get();
    let compare = Compare::of(app);
    let shown = move || (compare.shows_functions.get(), app.has_record());
    let subject = Field::new(t("Compare", "对比内容")).switch(
        vec![t("Methods", "预测方法"), t("Optimisers", "优化算法")],
        move || usize::from(compare.shows_functions.get()),
        move |index| {
            compare.batch.cancel();
            compare.shows_functions.set(index == 1);
        },
    );
    let settings = keyed(shown, move |shown| match shown {
        (true, _) => functions::settings(compare),
        (false, true) => line_up::settings(app, compare),
        (false, false) => ().into_any(),
    });
    let result = keyed(shown, move |shown| match shown {
        (true, _) => functions::result(compare),
        (false, true) => standings::view(app, compare),
        (false, false) => intake::welcome(),
    });
    view! {
        <div class="workspace compare">
            <section class="side" aria-label=t("What to compare", "对比设置")>
                <div class="stack">{subject}{settings}</div>
                {compare.batch.bar(move || compare.can_run(app), move || compare.run(app))}
            </section>
            <section class="stage" aria-label=t("Result", "结果")>{compare.batch.trouble()}{result}</section>
        </div>
    }
    .into_any()
}

/// Adds or removes one item of a list of ticked ones.
fn tick<T: PartialEq>(ticked: &mut Vec<T>, item: T, is_on: bool) {
    ticked.retain(|old| *old != item);
    ticked.extend(is_on.then_some(item));
}
