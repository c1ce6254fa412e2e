//! Expect's members and checks.

use super::{Language, first_few, number, with_unit};
use crate::prepare::driver::Gap;
use crate::study::Outcome;
use crate::study::expect::{Check, Member};
use crate::tr;

/// How many gaps or times one sentence lists.
const LISTED: usize = 5;

impl Member {
    pub fn words(&self, language: Language) -> String {
        match self {
            Member::Kernel => tr!(language, "Swarm-tuned kernel model", "群智能调参的核模型"),
            Member::Forest => tr!(language, "Randomised forest", "极端随机森林"),
            Member::Regression => tr!(language, "HST regression", "HST 统计回归"),
        }
    }
}

impl Check {
    pub fn words(&self, outcome: &Outcome, language: Language) -> String {
        let label = |time: f64| outcome.clock.label(time);
        match self {
            Check::Drift { beyond_noise: false, .. } => {
                tr!(
                    language,
                    "The model finds no drift beyond the scatter of the readings.",
                    "模型未发现超出测值离散程度的时效漂移。"
                )
            }
            Check::Drift { change, latest, since, .. } => {
                let [change, latest] = [change, latest].map(|&size| with_unit(number(size), outcome.unit.as_deref()));
                let since = label(*since);
                tr!(
                    language,
                    "Under the same loads the sensor has drifted by {change} since {since}, and by {latest} over the last fifth of the readings. The model takes this as normal; check that it is ageing and not damage.",
                    "在相同荷载下，测值自 {since} 以来漂移了 {change}，在最近五分之一的测值中漂移了 {latest}。模型将其视为正常，请核实这是时效变形而非损伤。"
                )
            }
            Check::UnderAYear { days } => tr!(
                language,
                "The training readings cover less than a year (whole days: {days}), so the yearly season and ageing cannot be told apart.",
                "训练测值不足一年（{days} 天），无法区分年周期分量与时效分量。"
            ),
            Check::SearchThinned { used, of } => tr!(
                language,
                "To save time, the search compared its candidates on {used} evenly spread readings of the {of} for training.",
                "为节省时间，参数搜索只使用了 {of} 个训练测值中均匀抽取的 {used} 个。"
            ),
            Check::Bridged { driver, gaps } => {
                let between = |gap: &Gap| {
                    let (from, to) = (label(gap.from), label(gap.to));
                    tr!(language, "{from} to {to}", "{from} 至 {to}")
                };
                let (count, gaps) = (gaps.len(), first_few(gaps.iter().map(between), LISTED, language));
                tr!(
                    language,
                    "Short gaps in {driver} were bridged, {count} in all: {gaps}.",
                    "{driver} 有 {count} 处短时缺测，已插补：{gaps}。"
                )
            }
            Check::SetAside { driver, count, first, last } => {
                let (first, last) = (label(*first), label(*last));
                tr!(
                    language,
                    "Readings were left out where {driver} is not known, outside its record or in a long gap: {count} in all, from {first} to {last}.",
                    "{first} 至 {last} 之间有 {count} 个测值未被使用，因为当时没有 {driver} 的数据（超出其记录范围或长期缺测）。"
                )
            }
            Check::DriverErrors { driver, times } => {
                let (count, times) = (times.len(), first_few(times.iter().map(|&time| label(time)), LISTED, language));
                tr!(
                    language,
                    "Readings of {driver} that look like gross errors were replaced from their neighbours, {count} in all: {times}. If they are real, keep them under Cleaning.",
                    "{driver} 有 {count} 个测值疑为粗差，已用相邻测值插补：{times}。如确为真实测值，可在“清洗”中保留。"
                )
            }
        }
    }
}
