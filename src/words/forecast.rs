//! Wording for what only Forecast reports.

use super::Language;
use crate::study::Outcome;
use crate::study::forecast::{Check, Member};
use crate::tr;

impl Member {
    pub fn words(&self, _language: Language) -> String {
        match *self {}
    }
}

impl Check {
    pub fn words(&self, _outcome: &Outcome, language: Language) -> String {
        match self {
            Check::TunedOnFewer { rows, of } => tr!(
                language,
                "The search scored its candidates on {rows} evenly spread rows of {of}.",
                "参数搜索只用了 {of} 行中均匀抽取的 {rows} 行。"
            ),
            Check::DriversIgnored => tr!(
                language,
                "This method learns from the sensor's own past and ignores the chosen drivers. Auto can use them.",
                "该方法只依据测点自身的历史，不使用所选的影响因素。“自动”方法可以使用它们。"
            ),
            Check::LevelRatios(true) => {
                tr!(
                    language,
                    "The latest values pass GM(1,1)'s level-ratio test.",
                    "最近的测值通过了 GM(1,1) 的级比检验。"
                )
            }
            Check::LevelRatios(false) => tr!(
                language,
                "The latest values fail GM(1,1)'s level-ratio test, so the model suits them badly.",
                "最近的测值未通过 GM(1,1) 的级比检验，该模型不适合这组数据。"
            ),
            Check::BeyondTested { steps, tested } => tr!(
                language,
                "The forecast goes {steps} steps ahead, but the held-out readings could test only {tested}. \
                 The score says little about the rest.",
                "预测了 {steps} 步，但留出的读数只能检验到 {tested} 步，误差指标不能代表更远的预测。"
            ),
        }
    }
}
