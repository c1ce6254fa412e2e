//! Why a sensor is in its state.

use crate::study::limits::READINGS_FOR_BAND;
use crate::study::monitor::{Blind, Bound, Judged, Reason, Signal, Standing};
use crate::tr;
use crate::words::{Language, list, moment, rate, with_unit};

/// "1 reading", "3 readings".
pub(super) fn readings(count: usize, language: Language) -> String {
    let plural = if count == 1 { "" } else { "s" };
    tr!(language, "{count} reading{plural}", "{count} 个测值")
}

impl Reason {
    pub fn words(&self, standing: &Standing, language: Language) -> String {
        let (clock, unit) = (standing.clock, standing.unit.as_deref());
        let when = |time: f64| moment(clock, time, language);
        match self {
            Reason::Limit { limit, time, value, rate: speed, count } => {
                let (when, name) = (when(*time), limit.words(clock, unit, language));
                let amount = match speed.filter(|_| limit.bound == Bound::Rate) {
                    Some(speed) => rate(speed, clock, unit, language),
                    None => standing.amount_words(*value),
                };
                let all = if *count > 1 {
                    tr!(language, " ({count} readings)", "（共 {count} 次）")
                } else {
                    String::new()
                };
                tr!(language, "Reached the {name}: {amount} {when}{all}.", "达到{name}：{when} 为 {amount}{all}。")
            }
            Reason::Model { signal, judged, first, count } => {
                let (found, first) = (departure(*signal, judged, standing, language), clock.label(*first));
                let all = match (count, signal.is_alarm()) {
                    (1, _) => String::new(),
                    (_, true) => tr!(
                        language,
                        " {count} readings in alarm since {first}.",
                        "自 {first} 起共 {count} 个测值报警。"
                    ),
                    (_, false) => tr!(
                        language,
                        " {count} readings on watch since {first}.",
                        "自 {first} 起共 {count} 个测值需关注。"
                    ),
                };
                found + &all
            }
            Reason::Silent { since, step } => {
                let (since, step) = (clock.label(*since), step.words(clock, language));
                tr!(
                    language,
                    "No reading since {since}; the usual interval is {step}.",
                    "自 {since} 起没有测值，通常的观测间隔为 {step}。"
                )
            }
            Reason::Missing => {
                tr!(language, "The latest file had no new reading for it.", "最新的文件中没有该测点的新测值。")
            }
            Reason::NoReadings => tr!(language, "It has no readings.", "该测点没有测值。"),
            Reason::NotFitted(error) => {
                let why = error.words(language);
                tr!(language, "It has no model. {why}", "没有模型。{why}")
            }
            Reason::Unjudged { why, count } => unjudged(why, *count, language),
            Reason::Stuck { count } => tr!(
                language,
                "Its last {count} readings are identical. The instrument may be stuck.",
                "最近 {count} 个测值完全相同，仪器可能已失灵。"
            ),
            Reason::Accelerating(found) => {
                let [from, to] =
                    [found.earlier_rate, found.latest_rate].map(|speed| rate(speed, clock, unit, language));
                let since = clock.label(found.since);
                tr!(
                    language,
                    "Speeding up: from {from} to {to} since {since}.",
                    "正在加速：自 {since} 起速率由 {from} 增至 {to}。"
                )
            }
            Reason::OutsideRange { drivers, count } => {
                let (drivers, count) = (list(drivers, language), readings(*count, language));
                tr!(
                    language,
                    "At {count}, {drivers} lay outside the fitted range or had lately had a long gap, so the band is wider.",
                    "有 {count}对应的 {drivers} 超出拟合范围或此前有长时间缺测，因此区间较宽。"
                )
            }
            Reason::FittedAhead(time) => {
                let time = clock.label(*time);
                tr!(
                    language,
                    "Its model was fitted on readings up to {time}, which is still to come, so none before then is judged. Correct that date and refit.",
                    "模型拟合所用的测值截至 {time}，该时间尚未到来，此前的测值都不会被评判。请更正日期后重新拟合。"
                )
            }
            Reason::Unread(time) => {
                let when = when(*time);
                tr!(
                    language,
                    "Its newest cell, {when}, could not be read as a number. The instrument may be past its range.",
                    "最新的单元格（{when}）无法读成数值，仪器可能已超量程。"
                )
            }
            Reason::DatumMoved => tr!(
                language,
                "It has a new datum, and its limits were set on the old one. Change them, or acknowledge that they stand.",
                "该测点已重设基准，而限值是按原基准设置的。请修改限值，或确认沿用。"
            ),
            Reason::Mended { driver, count, first } => {
                let first = clock.label(*first);
                tr!(
                    language,
                    "Spikes or short gaps in {driver} were filled from the values around them: {count}, the first at {first}.",
                    "{driver} 有 {count} 处尖峰或短时缺测已按前后测值插补，第一处在 {first}。"
                )
            }
            Reason::Acknowledged { count, time } => {
                let (count, when) = (readings(*count, language), when(*time));
                tr!(
                    language,
                    "Acknowledged: {count} in alarm, the last {when}.",
                    "已确认 {count}的报警，最后一次{when}。"
                )
            }
            Reason::Waiting => {
                tr!(language, "Nothing has been read since the model was fitted.", "模型拟合之后还没有新的测值。")
            }
            Reason::Within { count: 1 } => {
                tr!(language, "Nothing to report in the latest reading.", "最新测值没有需要报告的情况。")
            }
            Reason::Within { count } => {
                let count = readings(*count, language);
                tr!(language, "Nothing to report in the latest {count}.", "最近 {count}没有需要报告的情况。")
            }
        }
    }
}

fn departure(signal: Signal, judged: &Judged, standing: &Standing, language: Language) -> String {
    let Ok(expected) = &judged.expected else { return String::new() };
    let side = match judged.value > expected.predicted {
        true => tr!(language, "above", "高于"),
        false => tr!(language, "below", "低于"),
    };
    let what = match signal {
        Signal::Outside => tr!(language, "A reading {side} the 95% band", "测值{side} 95% 区间"),
        Signal::Far => tr!(language, "Far {side} the 95% band", "测值远{side} 95% 区间"),
        Signal::Run { count } => {
            tr!(language, "{count} readings in a row {side} the 95% band", "连续 {count} 个测值{side} 95% 区间")
        }
        Signal::Drift { count } => {
            tr!(language, "Drifting {side} the model for {count} readings", "{count} 个测值持续{side}模型值")
        }
    };
    let (value, when) = (standing.amount_words(judged.value), moment(standing.clock, judged.time, language));
    let band = with_unit(expected.band_words(language), standing.unit.as_deref());
    tr!(language, "{what}: {value} {when}, against {band}.", "{what}：{when} 为 {value}，区间为 {band}。")
}

fn unjudged(why: &Blind, count: usize, language: Language) -> String {
    let count = readings(count, language);
    match why {
        Blind::Driver(driver) => tr!(
            language,
            "{count} could not be judged, because {driver} is not known there. Add a file with its values.",
            "有 {count}无法评判，因为当时缺少 {driver} 的数据。请添加含有该数据的文件。"
        ),
        Blind::NoBand => tr!(
            language,
            "Its model has no band to judge by. Refit it once it has {READINGS_FOR_BAND} readings.",
            "模型没有可供评判的区间。请在测值达到 {READINGS_FOR_BAND} 个后重新拟合。"
        ),
        Blind::NoNumber => tr!(
            language,
            "The model gave no number for {count}. Look at the readings and drivers, or refit it.",
            "模型未能对 {count}给出数值。请检查测值和影响因子，或重新拟合。"
        ),
    }
}

impl Signal {
    pub fn words(self, language: Language) -> String {
        match self {
            Signal::Outside => tr!(language, "Watch: outside the band", "关注：超出区间"),
            Signal::Far => tr!(language, "Alarm: far outside", "报警：远超区间"),
            Signal::Run { .. } => tr!(language, "Alarm: several in a row", "报警：连续超出区间"),
            Signal::Drift { .. } => tr!(language, "Alarm: drift", "报警：持续偏离"),
        }
    }
}
