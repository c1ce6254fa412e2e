//! A result's tables, for the page, the report and exports alike.

use super::{Language, list};
use crate::evaluate::metrics::{Metrics, percent_errors};
use crate::files::{Cell, Sheet};
use crate::order::Order;
use crate::prepare::clean::Finding;
use crate::record::Clock;
use crate::study::{Check, Outcome, Prediction, Question, Study};
use crate::tr;

/// The times asked for. Scripts rely on these four column names, so they are the same in every language.
/// A time that got no number keeps its row, with the cells blank.
pub fn predictions(outcome: &Outcome) -> Sheet {
    let answered = outcome.answers().into_iter().map(|answer| (answer.time, Some(answer)));
    let mut rows: Vec<(f64, Option<Prediction>)> =
        answered.chain(outcome.unanswered.iter().map(|u| (u.time, None))).collect();
    rows.order_by_number(|item| item.0);
    rows.dedup_by_key(|row| row.0);
    Sheet {
        name: "predictions".into(),
        header: ["time", "predicted", "lower", "upper"].map(String::from).into(),
        rows: rows.into_iter().map(|(time, answer)| prediction_cells(outcome.clock, time, answer)).collect(),
    }
}

/// [`predictions`] under headings in the reader's own language.
pub fn named_predictions(outcome: &Outcome, language: Language) -> Sheet {
    let header = held_out(outcome, language).header.into_iter().take(4).collect();
    Sheet { name: tr!(language, "Predictions", "预测结果"), header, ..predictions(outcome) }
}

pub(super) fn prediction_cells(clock: Clock, time: f64, prediction: Option<Prediction>) -> Vec<Cell> {
    let band = prediction.and_then(|prediction| prediction.band);
    let numbers = [prediction.map(|p| p.predicted), band.map(|band| band.lower), band.map(|band| band.upper)];
    std::iter::once(Cell::Time(clock, time)).chain(numbers.map(Cell::from)).collect()
}

/// Each held-out reading beside its prediction, error and baseline.
pub fn held_out(outcome: &Outcome, language: Language) -> Sheet {
    let (predicted, observed): (Vec<f64>, Vec<f64>) =
        outcome.test.iter().map(|t| (t.prediction.predicted, t.observed)).unzip();
    let row = |(tested, percent): (&crate::study::Tested, Option<f64>)| {
        let mut cells = prediction_cells(outcome.clock, tested.prediction.time, Some(tested.prediction));
        cells.extend([
            tested.observed.into(),
            tested.error().into(),
            defined(percent, language),
            tested.baseline.into(),
        ]);
        cells
    };
    Sheet {
        name: tr!(language, "Held-out readings", "检验测值"),
        header: vec![
            tr!(language, "Time", "时间"),
            tr!(language, "Predicted", "预测值"),
            tr!(language, "Lower", "下限"),
            tr!(language, "Upper", "上限"),
            tr!(language, "Observed", "实测值"),
            tr!(language, "Error", "误差"),
            tr!(language, "Error, %", "相对误差 (%)"),
            outcome.study.question.baseline_words(language),
        ],
        rows: outcome.test.iter().zip(percent_errors(&predicted, &observed)).map(row).collect(),
    }
}

/// Every metric by name, with a cell for each of these scores.
pub(super) fn metric_rows(scores: &[Option<Metrics>], unit: Option<&str>, language: Language) -> Vec<Vec<Cell>> {
    let row = |name: String, metric: fn(&Metrics) -> Option<f64>| -> Vec<Cell> {
        let cell =
            |metrics: &Option<Metrics>| metrics.map_or(Cell::Blank, |metrics| defined(metric(&metrics), language));
        std::iter::once(name.into()).chain(scores.iter().map(cell)).collect()
    };
    let squared = unit.map(|unit| format!("{unit}²"));
    vec![
        row(headed(tr!(language, "Mean absolute error", "平均绝对误差"), unit), |m| Some(m.mae)),
        row(headed(tr!(language, "Root mean square error", "均方根误差"), unit), |m| Some(m.rmse())),
        row(headed(tr!(language, "Mean square error", "均方误差"), squared.as_deref()), |m| Some(m.mse)),
        row(headed(tr!(language, "Lowest error", "最小残差"), unit), |m| Some(m.least_error)),
        row(headed(tr!(language, "Highest error", "最大残差"), unit), |m| Some(m.greatest_error)),
        row(tr!(language, "Mean relative error (%)", "平均相对误差 (%)"), |m| m.mape),
        row(tr!(language, "Largest relative error (%)", "最大相对误差 (%)"), |m| m.worst_percent),
        row(tr!(language, "Correlation R", "相关系数 R"), |m| m.r),
        row(tr!(language, "R²", "决定系数 R²"), |m| m.r_squared),
        row(tr!(language, "Readings", "测值个数"), |m| Some(m.count as f64)),
        row(tr!(language, "Readings at or near zero", "接近零的测值个数"), |m| Some(m.near_zero as f64)),
    ]
}

/// Every metric of the method and of the baseline on the held-out readings, and of the training fit.
pub fn scores(outcome: &Outcome, language: Language) -> Sheet {
    let study = &outcome.study;
    let columns =
        outcome.scores.map_or([None; 3], |scores| [Some(scores.test), Some(scores.baseline), scores.training]);
    let mut rows = metric_rows(&columns, outcome.unit.as_deref(), language);
    let gain = defined(outcome.scores.and_then(|scores| scores.test.gain_over(&scores.baseline)), language);
    rows.push(vec![
        tr!(language, "Gain over the baseline (%)", "相对基准的提升 (%)").into(),
        gain,
        Cell::Blank,
        Cell::Blank,
    ]);
    Sheet {
        name: tr!(language, "Scores", "评分"),
        header: vec![
            tr!(language, "Measure", "指标"),
            study.method.words(study.question, language),
            baseline_name(study.question, language),
            tr!(language, "Training fit", "训练期拟合"),
        ],
        rows,
    }
}

/// Everything found in the readings or done to them before the fit.
pub fn cleaning_log(outcome: &Outcome, language: Language) -> Sheet {
    findings(&outcome.findings, outcome.clock, outcome.unit.as_deref(), language)
}

pub fn findings(findings: &[Finding], clock: Clock, unit: Option<&str>, language: Language) -> Sheet {
    let row = |found: &Finding| {
        vec![
            Cell::Time(clock, found.time),
            found.value.into(),
            found.kind.words(language).into(),
            found.words(clock, unit, language).into(),
        ]
    };
    Sheet {
        name: tr!(language, "Cleaning log", "数据清洗记录"),
        header: vec![
            tr!(language, "Time", "时间"),
            tr!(language, "Reading", "测值"),
            tr!(language, "Finding", "情况"),
            tr!(language, "What was done", "处理"),
        ],
        rows: findings.iter().map(row).collect(),
    }
}

pub fn checks(outcome: &Outcome, language: Language) -> Sheet {
    let row = |check: &Check| vec![check.status().words(language).into(), check.words(outcome, language).into()];
    Sheet {
        name: tr!(language, "Checks", "检查"),
        header: vec![tr!(language, "Status", "状态"), tr!(language, "Check", "检查项")],
        rows: outcome.checks.iter().map(row).collect(),
    }
}

/// How a model was made, in sentences.
pub fn method(study: &Study, outcome: Option<&Outcome>, language: Language) -> Vec<String> {
    let (question, method) = (study.question.words(language), study.method.words(study.question, language));
    let drivers = list(&study.drivers, language);
    let mut sentences = vec![tr!(language, "{question}, by {method}.", "{question}，方法：{method}。")];
    sentences.extend((!drivers.is_empty()).then(|| tr!(language, "Drivers: {drivers}.", "影响因子：{drivers}。")));
    if let Some(outcome) = outcome {
        let (split, count) = (outcome.clock.label(outcome.split), outcome.test.len());
        sentences.push(tr!(
            language,
            "Scored on {count} readings after {split} that it had not seen, then fitted on those too.",
            "先在 {split} 之后未参与拟合的 {count} 个测值上检验，再将它们一并用于拟合。"
        ));
        sentences.extend(choices(outcome, language));
    }
    sentences
}

/// What the search or Auto settled on, in one line each.
pub fn choices(outcome: &Outcome, language: Language) -> Vec<String> {
    let weights =
        outcome.weights.iter().map(|(member, share)| format!("{} {:.0}%", member.words(language), 100.0 * share));
    let weights = list(weights, language);
    let blend = (!weights.is_empty()).then(|| tr!(language, "Auto blends: {weights}.", "自动方法的组合：{weights}。"));
    let search = outcome.tuning.as_ref().map(|tuning| {
        let (name, count) = (tuning.search.algorithm.words(language), tuning.searched.evaluations);
        let found = list(tuning.parameters.iter().map(|tuned| tuned.words(language)), language);
        let found =
            if found.is_empty() { found } else { tr!(language, " It chose {found}.", "寻优结果：{found}。") };
        let stop = tuning.searched.stop.words(language);
        tr!(
            language,
            "Search: {name}. It {stop}, making {count} evaluations.{found}",
            "寻优算法：{name}，{stop}，共评价 {count} 次。{found}"
        )
    });
    blend.into_iter().chain(search).collect()
}

pub(super) fn baseline_name(question: Question, language: Language) -> String {
    let name = question.baseline_words(language);
    tr!(language, "{name} (baseline)", "{name}（基准）")
}

/// A column's name with its unit.
pub fn headed(name: String, unit: Option<&str>) -> String {
    match unit {
        Some(unit) => format!("{name} ({unit})"),
        None => name,
    }
}

pub(super) fn defined(value: Option<f64>, language: Language) -> Cell {
    value.map_or_else(|| tr!(language, "n/a", "不适用").into(), Cell::Number)
}
