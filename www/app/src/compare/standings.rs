//! The leaderboard, with the charts and the table behind it.

use std::sync::Arc;

use leptos::prelude::*;
use plumbline::study::Preset;
use plumbline::tr;
use plumbline::words::Language;
use plumbline::words::comparison::Ranking;
use plumbline_chart::Chart;

use super::line_up::{choose_paper, comparison};
use super::{Compare, Compared, charts};
use crate::state::App;
use crate::text::{Text, t, text};
use crate::widgets::{ChartView, Tab, Tone, dynamic, hint, message, table, tabs, when};

impl Compared {
    pub(super) fn ranking(&self, language: Language) -> Ranking<'_> {
        let study = &self.comparison.study;
        let unit = self.record.find(&study.target).and_then(|target| target.unit.as_deref());
        Ranking { board: &self.board, question: study.question, clock: self.record.clock, unit, language }
    }
}

pub fn view(app: App, compare: Compare) -> AnyView {
    let tab = RwSignal::new("");
    dynamic(move || match compare.compared.get().filter(|compared| Arc::ptr_eq(&compared.record, &app.record.get())) {
        Some(compared) => untrack(|| result(app, compare, compared, tab)),
        None => papers(app, compare),
    })
}

/// One click for each paper's line-up.
fn papers(app: App, compare: Compare) -> AnyView {
    let paper = |paper: Preset| {
        let rivals = text(move |language| {
            let names = paper.line_up().into_iter().map(|method| method.words(paper.question(), language));
            names.collect::<Vec<String>>().join(" · ")
        });
        let title = text(move |language| format!("{} ({})", paper.words(language), paper.question().words(language)));
        let is_chosen = move || (compare.setup.with(|setup| setup.paper) == Some(paper)).to_string();
        view! {
            <button class="paper" aria-pressed=is_chosen on:click=move |_| choose_paper(app, compare, Some(paper))>
                <strong>{title}</strong>
                <span>{text(move |language| paper.source_words(language))}</span>
                <span class="hint">{rivals}</span>
            </button>
        }
    };
    let lead = t(
        "Run a paper's own line-up on these readings, or tick the methods that you want and press Run.",
        "在当前数据上运行某篇论文的对比方案，或勾选需要的方法后点击“运行”。",
    );
    view! { <div class="card stack"><p class="summary">{lead}</p>{Preset::ALL.map(paper).into_iter().collect_view()}</div> }
        .into_any()
}

fn result(app: App, compare: Compare, compared: Arc<Compared>, tab: RwSignal<&'static str>) -> AnyView {
    let compared = StoredValue::new(compared);
    let is_stale = Memo::new(move |_| comparison(app, compare) != compared.read_value().comparison);
    let headline = text(move |language| match is_stale.get() {
        true => tr!(
            language,
            "What is shown belongs to earlier settings. Run the comparison again.",
            "当前显示的是先前设置的结果。请重新运行对比。"
        ),
        false => compared.read_value().ranking(language).conclusion(),
    });
    let terms = text(move |language| compared.read_value().comparison.words(language));
    let refusals = text(move |language| compared.read_value().ranking(language).refusals().join(" "));
    let refused = when(move || !refusals.get().is_empty(), move || message(Tone::Caution, refusals, ().into_any()));
    if compared.read_value().board.standings.is_empty() {
        return view! { <div class="card stack"><p class="summary">{headline}</p>{refused}</div> }.into_any();
    }
    let chart = move |id, title: Text, chart: fn(&Compared, Language) -> Chart| {
        Tab::new(id, title, move || {
            ChartView::new(title, move |language| chart(&compared.read_value(), language)).size("hero").view()
        })
    };
    let views = vec![
        chart("predictions", t("Predictions", "预测对比"), charts::predictions),
        chart("residuals", t("Residuals", "残差"), charts::residuals),
        chart("convergence", t("Convergence", "收敛曲线"), charts::convergence),
        Tab::new("scores", t("Scores and parameters", "评分与参数"), move || {
            table(move |language| compared.read_value().ranking(language).scores())
        }),
        Tab::new("readings", t("Errors by reading", "逐点误差"), move || {
            let table = table(move |language| compared.read_value().ranking(language).readings());
            view! { <div class="by-reading">{table}</div> }.into_any()
        }),
    ];
    view! {
        <div class="card stack leaderboard" class:stale=is_stale>
            <p class="summary" aria-live="polite">{headline}</p>
            {refused}
            {table(move |language| compared.read_value().ranking(language).leaderboard())}
            {hint(terms)}
        </div>
        <div class="card" class:stale=is_stale>{tabs(views, tab, ().into_any())}</div>
    }
    .into_any()
}
