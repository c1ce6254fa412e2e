//! A result in plain sentences.

use super::{Language, duration, moment, number_within, with_unit};
use crate::evaluate::noise::Verdict;
use crate::study::{Assumption, Frozen, Member, Outcome, Question, Scores, Source};
use crate::tr;

/// The headline: what the sensor should read, and how well the method did on readings that it had not seen.
pub fn summary(outcome: &Outcome, language: Language) -> String {
    let score = outcome.scores.map(|scores| score_sentence(outcome, &scores, language));
    let sentences: Vec<String> = answer_sentence(outcome, language).into_iter().chain(score).collect();
    sentences.join(&tr!(language, " ", ""))
}

impl Outcome {
    /// A value of the target, to the decimals that the held-out error justifies and without its unit.
    pub fn value_words(&self, value: f64) -> String {
        number_within(value, self.scores.map_or(0.0, |scores| scores.test.mae))
    }

    /// What is said after a driver's name if Expect takes it as a total, as it does rain.
    pub fn total_words(&self, driver: &str, language: Language) -> String {
        let Frozen::Expect(model) = &self.model else { return String::new() };
        model.totalled_over(driver).map_or_else(String::new, |length| {
            let length = duration(self.clock, length, language);
            tr!(language, " over {length}", "（{length}累计）")
        })
    }

    /// [`Outcome::value_words`] with the unit.
    pub fn amount_words(&self, value: f64) -> String {
        with_unit(self.value_words(value), self.unit.as_deref())
    }
}

fn answer_sentence(outcome: &Outcome, language: Language) -> Option<String> {
    let answer = *outcome.answers().last()?;
    let (name, when) = (&outcome.study.target, moment(outcome.clock, answer.time, language));
    let (value, split) = (outcome.amount_words(answer.predicted), outcome.clock.label(outcome.split));
    let band = answer.band.map_or_else(String::new, |band| {
        let (lower, upper) = (outcome.value_words(band.lower), outcome.value_words(band.upper));
        tr!(language, " (95% band {lower} to {upper})", "（95% 区间 {lower} 至 {upper}）")
    });
    let observed = outcome.test.last().filter(|tested| tested.prediction.time == answer.time);
    Some(match (outcome.study.question, observed.map(|tested| outcome.amount_words(tested.observed))) {
        (Question::Forecast, _) => {
            tr!(
                language,
                "{name} is forecast to read {value}{band} {when}.",
                "{name} {when} 的预测值为 {value}{band}。"
            )
        }
        (Question::Expect, None) => tr!(
            language,
            "Under the given loads, {name} should read {value}{band} {when}.",
            "在给定荷载下，{name} {when} 的推算值为 {value}{band}。"
        ),
        (Question::Expect, Some(read)) => tr!(
            language,
            "Going by its readings up to {split}, {name} should have read {value}{band} {when}, and it read {read}.",
            "按截至 {split} 的规律和当时荷载，{name} {when} 的推算值为 {value}{band}，实测值为 {read}。"
        ),
    })
}

fn score_sentence(outcome: &Outcome, scores: &Scores, language: Language) -> String {
    let (ours, theirs) = (outcome.amount_words(scores.test.mae), outcome.amount_words(scores.baseline.mae));
    let count = scores.test.count;
    let baseline = match outcome.study.question {
        Question::Forecast => tr!(language, "repeating the last value", "沿用末次测值"),
        Question::Expect => tr!(language, "HST regression", "HST 统计回归"),
    };
    let caveat = match scores.verdict {
        Verdict::Better => String::new(),
        _ if scores.baseline.mae == scores.test.mae => String::new(),
        Verdict::TooFewToTell => {
            tr!(language, ", and they are too few to tell which is better", "，测值太少，无法判断孰优")
        }
        _ if scores.baseline.mae < scores.test.mae => tr!(language, ", which is better", "，后者更好"),
        _ => tr!(
            language,
            ", though on this record the difference could be chance",
            "，但就这些数据而言，此差别还可能出于偶然"
        ),
    };
    tr!(
        language,
        "On {count} later readings that it had not seen, its mean error was {ours}; {baseline} gave {theirs}{caveat}.",
        "在未参与拟合的 {count} 个后期测值上，平均误差为 {ours}；{baseline}的误差为 {theirs}{caveat}。"
    )
}

impl Assumption {
    pub fn words(&self, outcome: &Outcome, language: Language) -> String {
        match self {
            Assumption::OwnPastOnly => tr!(
                language,
                "Uses only the sensor's own past, so it assumes that the loads go on as they have.",
                "只使用该测点的历史测值，即假定荷载延续以往规律。"
            ),
            Assumption::DriverAsUsual(driver) => tr!(
                language,
                "Assumes that {driver} behaves as usual after the last reading.",
                "假定末次测值之后 {driver} 延续以往规律。"
            ),
            Assumption::DriverAsGiven { driver, until } => {
                let until = outcome.clock.label(*until);
                tr!(language, "Takes {driver} as given, up to {until}.", "{driver} 取给定值，直至 {until}。")
            }
        }
    }
}

impl Member {
    pub fn words(&self, language: Language) -> String {
        match self {
            Member::Forecast(member) => member.words(language),
            Member::Expect(member) => member.words(language),
        }
    }
}

impl Source {
    pub fn words(&self, language: Language) -> String {
        match self {
            Source::Driver(name) => name.clone(),
            Source::Season => tr!(language, "Season", "周期分量"),
            Source::Time => tr!(language, "Ageing and drift", "时效分量"),
        }
    }
}

impl Verdict {
    pub fn words(self, language: Language) -> String {
        match self {
            Verdict::Better => tr!(language, "better", "显著更好"),
            Verdict::WithinNoise => tr!(language, "within noise", "差异不显著"),
            Verdict::Worse => tr!(language, "worse", "显著较差"),
            Verdict::TooFewToTell => tr!(language, "too few to tell", "测值太少，无法判断"),
        }
    }
}
