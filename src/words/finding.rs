//! What cleaning found in a series, and what became of it.

use super::{Language, duration, number, with_unit};
use crate::prepare::clean::{Finding, FindingKind};
use crate::record::Clock;
use crate::tr;

impl FindingKind {
    pub fn words(self, language: Language) -> String {
        match self {
            FindingKind::GrossError => tr!(language, "Gross error", "粗差"),
            FindingKind::SetAsideByUser => tr!(language, "Set aside by hand", "手动剔除"),
            FindingKind::DatumReset => tr!(language, "Datum reset", "基准重设"),
            FindingKind::Peak => tr!(language, "Peak", "尖峰"),
            FindingKind::Jump { .. } => tr!(language, "Jump", "突变"),
            FindingKind::Stuck { .. } => tr!(language, "Stuck", "读数不变"),
            FindingKind::Gap { .. } => tr!(language, "Gap", "缺测"),
        }
    }
}

impl Finding {
    /// What was seen and what was done, as a sentence or two.
    pub fn words(&self, clock: Clock, unit: Option<&str>, language: Language) -> String {
        match self.kind {
            FindingKind::GrossError if self.set_aside => tr!(
                language,
                "One reading far off, then the series came back. Set aside.",
                "单个测值明显偏离，随后恢复。已剔除。"
            ),
            FindingKind::GrossError => tr!(
                language,
                "One reading far off, then the series came back. Restored by hand.",
                "单个测值明显偏离，随后恢复。已手动恢复。"
            ),
            FindingKind::SetAsideByUser => tr!(language, "Left out of the fit and the score.", "不参与拟合和评分。"),
            FindingKind::DatumReset => {
                tr!(language, "Earlier readings are shifted onto this datum.", "此前的测值已平移到这一基准。")
            }
            FindingKind::Peak => tr!(
                language,
                "One reading far off, which may be real. Kept.",
                "单个测值明显偏离，但可能是真实的。已保留。"
            ),
            FindingKind::Jump { size } => {
                let size = with_unit(number(size), unit);
                tr!(
                    language,
                    "A step of {size} that did not come back: real movement, or a new datum. Kept.",
                    "突变 {size} 且没有恢复：可能是真实变形，也可能更换了基准。已保留。"
                )
            }
            FindingKind::Stuck { until, readings } => {
                let until = clock.label(until);
                tr!(
                    language,
                    "{readings} equal readings, up to {until}: the instrument may have stuck. Kept.",
                    "连续 {readings} 个测值相同，至 {until}：仪器可能卡滞。已保留。"
                )
            }
            FindingKind::Gap { until } => {
                let (length, until) = (duration(clock, until - self.time, language), clock.label(until));
                tr!(language, "No readings for {length}, until {until}.", "此后 {length}没有测值，直到 {until}。")
            }
        }
    }
}
