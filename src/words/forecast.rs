//! Wording for what only Forecast reports.

use super::{Language, first_few};
use crate::study::Outcome;
use crate::study::forecast::{Check, Member};
use crate::tr;

/// How many gaps one sentence lists.
const LISTED: usize = 5;

impl Member {
    pub fn words(&self, language: Language) -> String {
        match self {
            Member::LastValue => tr!(language, "Last value", "末次测值"),
            Member::RecentRate => tr!(language, "Recent rate", "近期速率"),
            Member::SmoothedTrend => tr!(language, "Smoothed trend", "平滑趋势"),
            Member::Acceleration => tr!(language, "Change of rate", "速率变化"),
            Member::Settlement => tr!(language, "Settlement curve", "双曲线沉降模型"),
            Member::Momentum => tr!(language, "Autoregression on rates", "速率自回归"),
            Member::Reverting => tr!(language, "Return to a usual level", "均值回复自回归"),
            Member::Cycle => tr!(language, "Daily or yearly cycle", "日周期或年周期"),
            Member::Drivers => tr!(language, "Response to the drivers", "影响因素回归"),
            Member::PastSeasons => tr!(language, "Same time in past seasons", "往期同期变化"),
            Member::Svr => tr!(language, "Swarm-tuned SVR", "群智能调参的 SVR"),
            Member::Forest => tr!(language, "Random forest", "随机森林"),
        }
    }
}

impl Check {
    pub fn words(&self, outcome: &Outcome, language: Language) -> String {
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
            Check::DriversNoHelp => tr!(
                language,
                "The models that use the drivers forecast earlier readings no better, so they have no weight.",
                "使用影响因素的模型对以往测值的预测并不更好，因此未获得权重。"
            ),
            Check::DriverUnknown(driver) => tr!(
                language,
                "{driver} was left out, because it has no readings near the target's last one. Bring its record up to date.",
                "{driver} 在末次测值前后没有数据，未被使用。请补齐其记录。"
            ),
            Check::DriverMended { driver, bridged, long_gaps, gross_errors } => {
                let listed = |starts: &[f64]| {
                    (starts.len(), first_few(starts.iter().map(|&time| outcome.clock.label(time)), LISTED, language))
                };
                let ((short, short_starts), (long, long_starts)) = (listed(bridged), listed(long_gaps));
                let sentences = [
                    (
                        short,
                        tr!(
                            language,
                            "Short gaps in {driver} were bridged, {short} in all, after {short_starts}. ",
                            "{driver} 有 {short} 处短时缺测已插补，分别在 {short_starts} 之后。"
                        ),
                    ),
                    (
                        long,
                        tr!(
                            language,
                            "Nothing was learnt about {driver} inside its long gaps, {long} in all, after {long_starts}. ",
                            "{driver} 有 {long} 处长期缺测未参与拟合，分别在 {long_starts} 之后。"
                        ),
                    ),
                    (
                        *gross_errors,
                        tr!(
                            language,
                            "Gross errors in {driver} were set aside, {gross_errors} in all. ",
                            "{driver} 有 {gross_errors} 个粗差已剔除。"
                        ),
                    ),
                ];
                let text: String =
                    sentences.into_iter().filter(|(count, _)| *count > 0).map(|(_, text)| text).collect();
                text.trim_end().into()
            }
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
