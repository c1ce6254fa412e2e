//! Why a study was refused, and what to do about it.

use super::{Language, first_few, number};
use crate::model;
use crate::study::StudyError;
use crate::study::limits::Setting;
use crate::tr;

/// A file may hold thousands of sensors.
const NAMES_SHOWN: usize = 20;

impl StudyError {
    pub fn words(&self, language: Language) -> String {
        match self {
            StudyError::NoSuchSeries { name, known } => {
                let known = first_few(known, NAMES_SHOWN, language);
                tr!(
                    language,
                    "There is no series called “{name}”. Choose one of: {known}.",
                    "没有名为“{name}”的序列。请从以下序列中选择：{known}。"
                )
            }
            StudyError::TargetIsDriver(name) => tr!(
                language,
                "“{name}” is both the target and a driver, so the model would be given its own answer. Remove it from the drivers.",
                "“{name}”既是预测对象又是影响因子，模型会直接得到答案。请将它从影响因子中去掉。"
            ),
            StudyError::WrongQuestion(question) => {
                let question = question.words(language);
                tr!(
                    language,
                    "This method belongs to {question}. Switch to {question}, or choose another method.",
                    "此方法只用于{question}。请切换到{question}，或选择其他方法。"
                )
            }
            StudyError::NoDriver => tr!(
                language,
                "Expect needs at least one driver, such as reservoir level, temperature or rain. Choose one, or use Forecast, which needs only the sensor's own past.",
                "荷载推算至少需要一个影响因子，如库水位、气温或降雨量。请选择一个，或改用只需历史测值的趋势预测。"
            ),
            StudyError::DriverTooSparse { driver, count, needed } => tr!(
                language,
                "Too few readings have their drivers: {count} before the test period, and at least {needed} are needed. “{driver}” is missing most often. Add its earlier values or remove it from the drivers.",
                "有影响因子数据的测值太少：检验期之前只有 {count} 个，至少需要 {needed} 个。“{driver}”缺测最多，请补充其早期数据或将它从影响因子中去掉。"
            ),
            StudyError::TooFewReadings { series, count, needed } => tr!(
                language,
                "Too few readings: “{series}” has {count} that can be used, and at least {needed} are needed. Add readings or choose a longer period.",
                "测值太少：“{series}”只有 {count} 个可用测值，至少需要 {needed} 个。请补充测值或选择更长的时段。"
            ),
            StudyError::TooShortForLags { lags, count, needed } => tr!(
                language,
                "Too few readings for {lags} lags: there are {count} evenly spaced values before the test period, and {needed} are needed. Use fewer lags or a shorter test period.",
                "测值不足以使用 {lags} 阶滞后：检验期之前只有 {count} 个等间隔测值，需要 {needed} 个。请减少滞后阶数或缩短检验期。"
            ),
            StudyError::TooShortForWavelet { levels, count, needed } => tr!(
                language,
                "Too few readings for {levels} wavelet levels: there are {count} evenly spaced values before the test period, and {needed} are needed. Use fewer levels or another method.",
                "测值不足以做 {levels} 层小波分解：检验期之前只有 {count} 个等间隔测值，需要 {needed} 个。请减少分解层数或改用其他方法。"
            ),
            StudyError::BadTestPeriod { test, most } => tr!(
                language,
                "A test period of {test} readings is not possible here. Hold out from 1 to {most}.",
                "检验期不能取 {test} 个测值。请在 1 至 {most} 之间选择。"
            ),
            StudyError::ReadingTooLarge { series, value } => {
                let value = number(*value);
                tr!(
                    language,
                    "“{series}” holds {value}, which is too large to be a reading. If it marks a missing value, leave that cell blank.",
                    "“{series}”中的 {value} 过大，不可能是测值。如果它表示缺测，请将该单元格留空。"
                )
            }
            StudyError::PastLimit { setting, value } => {
                let (low, high) = setting.allowed().into_inner();
                let name = setting.words(language);
                tr!(
                    language,
                    "{name} must be from {low} to {high}, not {value}.",
                    "{name}应在 {low} 至 {high} 之间，不能是 {value}。"
                )
            }
            StudyError::BadRange(parameter) => {
                let (name, low, high) = learner_limits(model::Setting::Parameter(*parameter), language);
                tr!(
                    language,
                    "The range of {name} must run from low to high, within {low} to {high}.",
                    "{name} 的搜索范围应由小到大，且在 {low} 至 {high} 之内。"
                )
            }
            StudyError::Learner(setting) => {
                let (name, low, high) = learner_limits(*setting, language);
                tr!(
                    language,
                    "The value of {name} must be from {low} to {high}.",
                    "{name} 的取值应在 {low} 至 {high} 之间。"
                )
            }
            StudyError::NothingToScore => tr!(
                language,
                "No held-out reading could be predicted, because a driver is not known in the test period. Add its readings or leave it out.",
                "检验期内缺少影响因子的数据，无法推算任何检验测值。请补充数据或去掉该因子。"
            ),
            StudyError::FitFailed => tr!(
                language,
                "The model gave no finite result with these settings. Narrow the parameter ranges, shorten the horizon, or use Auto.",
                "在当前设置下模型无法给出有限的结果。请缩小参数范围、缩短预测步数，或改用自动方法。"
            ),
        }
    }
}

fn learner_limits(setting: model::Setting, language: Language) -> (String, String, String) {
    let name = match setting {
        model::Setting::Parameter(parameter) => parameter.words(language),
        model::Setting::Degree => tr!(language, "the degree", "多项式次数"),
        model::Setting::Epsilon => "epsilon".into(),
        model::Setting::MinLeaf => tr!(language, "the smallest leaf", "叶节点最少样本数"),
    };
    let (low, high) = setting.limits();
    (name, number(low), number(high))
}

impl Setting {
    fn words(self, language: Language) -> String {
        match self {
            Setting::Horizon => tr!(language, "The horizon, in steps,", "预测步数"),
            Setting::Drivers => tr!(language, "The number of drivers", "影响因子个数"),
            Setting::Lags => tr!(language, "The number of lags", "滞后阶数"),
            Setting::WaveletLevels => tr!(language, "The number of wavelet levels", "小波分解层数"),
            Setting::Population => tr!(language, "The population", "种群规模"),
            Setting::Iterations => tr!(language, "The number of iterations", "迭代次数"),
            Setting::Evaluations => {
                tr!(language, "The number of evaluations (population × iterations)", "评价次数（种群规模 × 迭代次数）")
            }
            Setting::Seeds => tr!(language, "The number of seeds", "随机种子个数"),
        }
    }
}
