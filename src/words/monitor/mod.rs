//! The weekly check in words.

mod reason;
pub mod tables;
mod update;

use super::{Language, moment, number_within, rate, reading, with_unit};
use crate::record::Clock;
use crate::study::monitor::{Bound, Crossing, Expectation, Grade, Limit, Limits, Standing, State};
use crate::tr;

impl State {
    pub fn words(self, language: Language) -> String {
        match self {
            State::Alarm => tr!(language, "Alarm", "报警"),
            State::Stale => tr!(language, "Stale", "数据中断"),
            State::NotJudged => tr!(language, "Not judged", "无法评判"),
            State::Watch => tr!(language, "Watch", "关注"),
            State::OutsideRange => tr!(language, "Outside the model's range", "超出模型范围"),
            State::Waiting => tr!(language, "No new readings", "暂无新测值"),
            State::WithinLimits => tr!(language, "Within limits", "未超限"),
        }
    }

    /// For scripts and style sheets, the same in every language.
    pub fn id(self) -> &'static str {
        match self {
            State::Alarm => "alarm",
            State::Stale => "stale",
            State::NotJudged => "not-judged",
            State::Watch => "watch",
            State::OutsideRange => "outside-range",
            State::Waiting => "no-new-readings",
            State::WithinLimits => "within-limits",
        }
    }
}

/// How many sensors are in each state: "Alarm 1, Watch 3, Within limits 46".
pub fn tally<'a>(standings: impl Iterator<Item = &'a Standing> + Clone, language: Language) -> String {
    let count = |state: State| {
        let count = standings.clone().filter(|standing| standing.state() == state).count();
        (count > 0).then(|| format!("{} {count}", state.words(language)))
    };
    super::list(State::ALL.into_iter().filter_map(count), language)
}

/// The rules in a paragraph, for the reader of a report.
pub fn rules(language: Language) -> String {
    tr!(
        language,
        "Watch: a reading outside the model's 95% band, or at a warning limit. Alarm: several in a row outside on one side, one far outside, a sustained drift, or an alarm limit; it stands until it is acknowledged. Stale: two readings missed, or none in the latest file. Within limits says only that these rules found nothing.",
        "关注：有测值超出模型的 95% 区间，或达到预警值。报警：连续多个测值在同一侧超出区间、单个测值远超区间、持续偏离，或达到报警值；确认之前一直保留。数据中断：已缺测两次，或最新文件中没有测值。“未超限”仅表示上述规则没有发现问题。"
    )
}

impl Grade {
    pub fn words(self, language: Language) -> String {
        match self {
            Grade::Warning => tr!(language, "Warning", "预警值"),
            Grade::Alarm => tr!(language, "Alarm", "报警值"),
        }
    }
}

impl Bound {
    /// The heading of this bound's limits, with their unit.
    pub fn words(self, clock: Clock, unit: Option<&str>, language: Language) -> String {
        let name = match self {
            Bound::Upper => tr!(language, "upper", "上限"),
            Bound::Lower => tr!(language, "lower", "下限"),
            Bound::Rate => tr!(language, "rate, either way", "变化速率（不分方向）"),
        };
        let per = format!("{}{}", unit.unwrap_or(""), per_day(clock, language));
        super::tables::headed(name, if self == Bound::Rate { Some(&per) } else { unit })
    }
}

fn per_day(clock: Clock, language: Language) -> String {
    if clock.day().is_some() { tr!(language, "/day", "/天") } else { tr!(language, "/period", "/期") }
}

impl Limit {
    /// "upper alarm limit of 12 mm"
    pub fn words(&self, clock: Clock, unit: Option<&str>, language: Language) -> String {
        let grade = self.grade.words(language).to_lowercase();
        let (value, per) = (with_unit(reading(self.value), unit), per_day(clock, language));
        match self.bound {
            Bound::Upper => tr!(language, "upper {grade} limit of {value}", "上限{grade} {value}"),
            Bound::Lower => tr!(language, "lower {grade} limit of {value}", "下限{grade} {value}"),
            Bound::Rate => tr!(language, "{grade} rate of {value}{per}", "速率{grade} {value}{per}"),
        }
    }
}

impl Crossing {
    pub fn words(&self, clock: Clock, unit: Option<&str>, language: Language) -> String {
        let limit = self.limit.words(clock, unit, language);
        let when = |time: Option<f64>| time.map(|time| moment(clock, time, language));
        match (when(self.by_forecast), when(self.by_band)) {
            (Some(forecast), Some(band)) => tr!(
                language,
                "The forecast reaches the {limit} {forecast}, and its band {band}.",
                "预测值{forecast} 达到{limit}，95% 区间{band} 达到。"
            ),
            (Some(forecast), None) => {
                tr!(language, "The forecast reaches the {limit} {forecast}.", "预测值{forecast} 达到{limit}。")
            }
            (None, band) => {
                let band = band.unwrap_or_default();
                tr!(
                    language,
                    "The band reaches the {limit} {band}; the forecast itself does not.",
                    "95% 区间{band} 达到{limit}，预测值本身未达到。"
                )
            }
        }
    }
}

impl Limits {
    /// A caution if a warning limit lies at or beyond its alarm limit, and so would give no warning.
    pub fn doubt(&self, language: Language) -> Option<String> {
        let is_late = |bound: Bound| {
            let both = self.get(Grade::Warning, bound).zip(self.get(Grade::Alarm, bound));
            both.is_some_and(|(warning, alarm)| if bound == Bound::Lower { warning <= alarm } else { warning >= alarm })
        };
        Bound::ALL.into_iter().any(is_late).then(|| {
            tr!(
                language,
                "A warning limit lies at or beyond its alarm limit, so the alarm would come with no warning.",
                "预警值达到或超过了相应的报警值，报警之前将不会有预警。"
            )
        })
    }
}

impl Expectation {
    /// A value to the decimals that this band justifies.
    pub fn value_words(&self, value: f64) -> String {
        number_within(value, (self.band.upper - self.band.lower) / 2.0)
    }

    pub fn band_words(&self, language: Language) -> String {
        let (lower, upper) = (self.value_words(self.band.lower), self.value_words(self.band.upper));
        tr!(language, "{lower} to {upper}", "{lower} 至 {upper}")
    }
}

impl Standing {
    /// The latest reading with its unit. One that was computed, not read, is cut to what its band can tell apart.
    pub fn latest_words(&self) -> Option<String> {
        Some(self.amount_words(self.latest?.1))
    }

    fn amount_words(&self, value: f64) -> String {
        let width = self.expected.as_ref().map_or(1e-4 * value.abs(), |at| (at.band.upper - at.band.lower) / 20.0);
        let was_read = |text: &String| text.trim_start_matches(['-', '0', '.']).replace('.', "").len() <= 8;
        let text = Some(reading(value)).filter(was_read).unwrap_or_else(|| number_within(value, width));
        with_unit(text, self.unit.as_deref())
    }

    pub fn rate_words(&self, language: Language) -> Option<String> {
        Some(rate(self.rate?, self.clock, self.unit.as_deref(), language))
    }

    /// Every reason, worst first, and then any limit that lies ahead.
    pub fn sentences(&self, language: Language) -> Vec<String> {
        let ahead = self.crossings.iter().map(|crossing| crossing.words(self.clock, self.unit.as_deref(), language));
        self.reasons.iter().map(|reason| reason.words(self, language)).chain(ahead).collect()
    }
}
