//! What the search found, and how Auto shared its weight.

use std::sync::Arc;

use leptos::prelude::*;
use plumbline::study::tune::Tuned;
use plumbline::tr;
use plumbline::words::{number, tables};

use crate::analyse::charts;
use crate::state::{Analysed, App};
use crate::text::{Text, t, text};
use crate::widgets::{ChartView, hint};

pub fn view(_: App, result: Arc<Analysed>) -> AnyView {
    let outcome = &result.outcome;
    let mut parts = vec![];
    if !outcome.weights.is_empty() {
        let weight = |(member, share): &(plumbline::study::Member, f64)| {
            let member = member.clone();
            bar(text(move |language| member.words(language)), *share, format!("{:.0}%", 100.0 * share).into())
        };
        parts.push(bars(t("What Auto blends", "自动方法的组合"), outcome.weights.iter().map(weight).collect()));
    }
    if let Some(tuning) = outcome.tuning.clone() {
        let told = result.clone();
        let account = text(move |language| tables::choices(&told.outcome, language).pop().unwrap_or_default());
        parts.push(view! { <p>{account}</p> }.into_any());
        if !tuning.parameters.is_empty() {
            let tuned = tuning.parameters.iter().zip(&tuning.searched.best).map(|(&tuned, &z)| parameter(tuned, z));
            parts.push(bars(t("Where each value lies in its range", "各参数在搜索范围中的位置"), tuned.collect()));
        }
        let is_reconstructed = tuning.search.algorithm.is_reconstructed();
        let curve = move |language| charts::convergence(&tuning.searched.curve, tuning.searched.evaluations, language);
        parts.push(ChartView::new(t("Convergence", "收敛曲线"), curve).view());
        parts.push(hint(t(
            "The search sees only the training period, and scores on scaled values.",
            "寻优只使用训练期的测值，误差按归一化后的数值计算。",
        )));
        parts.extend(is_reconstructed.then(|| {
            hint(t(
                "† Some of this optimiser's formulas are reconstructed from the paper's description.",
                "† 该优化算法的部分公式根据论文的文字描述复原。",
            ))
        }));
    }
    if parts.is_empty() {
        parts.push(hint(t("Nothing was tuned for this result.", "本结果没有进行寻优。")));
    }
    parts.into_any()
}

fn parameter(Tuned { range, value, at_bound }: Tuned, z: f64) -> AnyView {
    let name = text(move |language| {
        format!("{} ({} … {})", range.parameter.words(language), number(range.low), number(range.high))
    });
    let value = text(move |language| {
        let value = number(value);
        if at_bound { tr!(language, "{value}, at the bound", "{value}，位于边界") } else { value }
    });
    bar(name, (z + 1.0) / 2.0, value)
}

fn bar(name: Text, share: f64, value: Text) -> AnyView {
    let width = format!("width:{}%", 100.0 * share);
    view! { <li><span>{name}</span><span class="track"><i style=width></i></span><b>{value}</b></li> }.into_any()
}

fn bars(title: Text, bars: Vec<AnyView>) -> AnyView {
    view! { <div><div class="caption"><span class="title">{title}</span></div><ul class="bars">{bars}</ul></div> }
        .into_any()
}
