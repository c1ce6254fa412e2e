//! The checklist's sentences.

use super::{Language, list, number, number_within, rate};
use crate::evaluate::noise::Verdict;
use crate::study::limits::READINGS_FOR_BAND;
use crate::study::tune::Tuned;
use crate::study::{Check, Outcome, Status};
use crate::tr;

impl Status {
    pub fn words(self, language: Language) -> String {
        match self {
            Status::Caution => tr!(language, "Caution", "注意"),
            Status::Note => tr!(language, "Note", "说明"),
            Status::Pass => tr!(language, "Passed", "通过"),
        }
    }
}

impl Check {
    pub fn words(&self, outcome: &Outcome, language: Language) -> String {
        let passed = self.status() == Status::Pass;
        match self {
            Check::Baseline { verdict, gain } => baseline(*verdict, *gain, outcome, language),
            Check::Readings { count, .. } if *count < READINGS_FOR_BAND => tr!(
                language,
                "Only {count} readings: too few for a band, which needs {READINGS_FOR_BAND}. Treat the result as a rough guide.",
                "只有 {count} 个测值，不足以给出区间（需要 {READINGS_FOR_BAND} 个）。结果仅供粗略参考。"
            ),
            Check::Readings { count, held_out } if passed => tr!(
                language,
                "Enough readings: {count}, of which {held_out} were scored as held out.",
                "测值充足：共 {count} 个，其中 {held_out} 个用于检验。"
            ),
            Check::Readings { count, held_out } => tr!(
                language,
                "Few readings: {count}, so the score and the band rest on only {held_out} held-out ones.",
                "测值较少：共 {count} 个，评分和区间只依据 {held_out} 个检验测值。"
            ),
            Check::BandHeld { held, of } => {
                let share = 100 * held / of;
                let doubt = if passed {
                    String::new()
                } else {
                    tr!(
                        language,
                        " The sensor behaved unlike its past, and may again.",
                        "该测点的表现与以往不同，今后仍可能如此。"
                    )
                };
                tr!(
                    language,
                    "The 95% band held {held} of {of} held-out readings ({share}%).{doubt}",
                    "95% 区间包含了 {of} 个检验测值中的 {held} 个（{share}%）。{doubt}"
                )
            }
            Check::DriverRange { driver, low, high, outside, of } => {
                let driver = driver.clone() + &outcome.total_words(driver, language);
                let [low, high] = [low, high].map(|&end| number_within(end, (high - low) / 10.0));
                match passed {
                    true => tr!(
                        language,
                        "{driver} stays within the fitted range, {low} to {high}.",
                        "{driver} 未超出拟合范围 {low} 至 {high}。"
                    ),
                    false => tr!(
                        language,
                        "{driver} is outside the fitted range, {low} to {high}, at {outside} of {of} predicted times. The model has seen nothing like it.",
                        "在 {of} 个预测时刻中，有 {outside} 个时刻的 {driver} 超出拟合范围 {low} 至 {high}，模型未见过这种情况。"
                    ),
                }
            }
            Check::AtBound(_) if passed => {
                tr!(language, "No tuned parameter is at the edge of its range.", "没有寻优参数落在搜索范围的边界上。")
            }
            Check::AtBound(parameters) => {
                let parameters = list(parameters.iter().map(|tuned| tuned.words(language)), language);
                tr!(
                    language,
                    "At the edge of its range: {parameters}. A wider range may do better.",
                    "落在搜索范围边界上的参数：{parameters}。放宽范围可能得到更好的结果。"
                )
            }
            Check::MtryCapped { features } => tr!(
                language,
                "mtry was searched up to {features}, the number of inputs.",
                "mtry 的搜索上限取输入个数 {features}。"
            ),
            Check::Converged(true) => tr!(language, "The fit converged.", "拟合已收敛。"),
            Check::Converged(false) => tr!(
                language,
                "A fit met its iteration cap before it converged. Lower C or choose another kernel.",
                "拟合在收敛前已达到迭代上限。请减小 C 或改用其他核函数。"
            ),
            Check::Acceleration(None) => {
                tr!(language, "No clear acceleration in the latest readings.", "近期测值未见明显加速。")
            }
            Check::Acceleration(Some(found)) => {
                let [before, now] = [found.earlier_rate, found.latest_rate]
                    .map(|per_tick| rate(per_tick, outcome.clock, outcome.unit.as_deref(), language));
                let since = outcome.clock.label(found.since);
                tr!(
                    language,
                    "The movement is accelerating: from {before} to {now} since {since}. A model of the past can fall far short of what comes next.",
                    "变形正在加速：自 {since} 以来速率由 {before} 增至 {now}。依据历史建立的模型可能严重低估后续变形。"
                )
            }
            Check::Interpolated(false) => {
                tr!(language, "The readings look measured, not interpolated.", "测值看起来是实测的，不像插值所得。")
            }
            Check::Interpolated(true) => tr!(
                language,
                "The readings look interpolated: most lie exactly on a curve through their neighbours. Each was then computed from later ones, so the score flatters and the band is too narrow. Use the original readings.",
                "测值看起来经过插值：多数恰好落在相邻测值连成的曲线上。这些值用到了后期测值，因此评分偏高、区间偏窄。请使用原始测值。"
            ),
            Check::Constant { series } => tr!(
                language,
                "{series} is constant throughout, so there is nothing to learn from it. Check that the instrument works.",
                "{series} 始终不变，无法从中学到规律。请检查仪器是否正常。"
            ),
            Check::GrossErrors { count, first } => {
                let first = outcome.clock.label(*first);
                tr!(
                    language,
                    "Gross errors set aside: {count}, the first at {first}. Each left the series for one reading and came back.",
                    "已剔除 {count} 个粗差，第一个在 {first}。它们都只偏离一次，随后即恢复。"
                )
            }
            Check::Thinned { used, of } => tr!(
                language,
                "The record is long, so the model learnt from {used} of its {of} rows.",
                "记录较长，模型只用了 {of} 行中的 {used} 行。"
            ),
            Check::Unanswered { driver, count, first } => {
                let first = outcome.clock.label(*first);
                tr!(
                    language,
                    "No number for {count} of the times asked for, starting at {first}: {driver} is not known there. Add its readings or planned values.",
                    "自 {first} 起有 {count} 个时刻没有结果：缺少 {driver} 的数据。请补充其测值或计划值。"
                )
            }
            Check::Forecast(check) => check.words(outcome, language),
            Check::Expect(check) => check.words(outcome, language),
        }
    }
}

fn baseline(verdict: Verdict, gain: Option<f64>, outcome: &Outcome, language: Language) -> String {
    let name = outcome.study.question.baseline_words(language);
    let percent = format!("{:.0}", gain.unwrap_or(0.0).abs());
    match verdict {
        Verdict::Better => tr!(
            language,
            "Beats the baseline ({name}): its error is {percent}% lower.",
            "优于基准（{name}）：误差低 {percent}%。"
        ),
        Verdict::TooFewToTell => tr!(
            language,
            "Too few held-out readings to tell whether it beats the baseline ({name}).",
            "检验测值太少，无法判断是否优于基准（{name}）。"
        ),
        Verdict::Worse => tr!(
            language,
            "The baseline ({name}) did clearly better on the held-out readings.",
            "在检验测值上，基准（{name}）明显更好。"
        ),
        Verdict::WithinNoise if gain.is_none() => tr!(
            language,
            "Like the baseline ({name}), it gave every held-out reading exactly.",
            "与基准（{name}）一样，对每个检验测值都没有误差。"
        ),
        Verdict::WithinNoise if gain.is_some_and(|gain| gain < 0.0) => tr!(
            language,
            "Does not beat the baseline ({name}): its error is {percent}% higher, which is within noise.",
            "未优于基准（{name}）：误差高 {percent}%，差异不显著。"
        ),
        Verdict::WithinNoise => tr!(
            language,
            "Its error is {percent}% lower than the baseline's ({name}), but the lead is not steady enough over these readings to rule out chance.",
            "误差比基准（{name}）低 {percent}%，但在这些测值上优势不够稳定，不能排除偶然。"
        ),
    }
}

impl Tuned {
    pub fn words(&self, language: Language) -> String {
        format!("{} = {}", self.range.parameter.words(language), number(self.value))
    }
}
