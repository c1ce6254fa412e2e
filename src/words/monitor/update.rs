//! What a new file did, what a plan assumed, and why either was refused.

use super::reason::readings;
use crate::record::Clock;
use crate::study::monitor::{PlanError, Response, Unplanned, Update, UpdateError};
use crate::tr;
use crate::words::{Language, first_few, list, reading};

const NAMES_SHOWN: usize = 8;
const REVISIONS_SHOWN: usize = 3;

fn some_of(names: &[String], language: Language) -> String {
    first_few(names, NAMES_SHOWN, language)
}

impl Update {
    /// What was added, and then anything that the user should look into.
    pub fn sentences(&self, clock: Clock, language: Language) -> Vec<String> {
        let (added, filled) = (readings(self.appended, language), readings(self.filled, language));
        let mut sentences = vec![match self.appended {
            0 => tr!(language, "The file has no newer readings.", "文件中没有更新的测值。"),
            _ => tr!(language, "Added {added}. No model was refitted.", "已添加 {added}，模型未重新拟合。"),
        }];
        if self.filled > 0 {
            sentences.push(tr!(language, "Filled in {filled} at earlier times.", "补入了较早时刻的 {filled}。"));
        }
        if !self.revisions.is_empty() {
            let shown = self.revisions.iter().map(|revision| {
                let (name, time) = (&revision.series, clock.label(revision.time));
                let (was, now) = (reading(revision.was), reading(revision.now));
                tr!(language, "{name} at {time} from {was} to {now}", "{name} 在 {time} 由 {was} 改为 {now}")
            });
            let (shown, count) =
                (first_few(shown, REVISIONS_SHOWN, language), readings(self.revisions.len(), language));
            sentences.push(tr!(
                language,
                "The file changes {count} that the project already had: {shown}.",
                "文件改动了工程中已有的 {count}：{shown}。"
            ));
        }
        if !self.missing.is_empty() {
            let names = some_of(&self.missing, language);
            sentences.push(tr!(language, "No new reading for {names}.", "以下测点没有新测值：{names}。"));
        }
        if !self.new_series.is_empty() {
            let names = some_of(&self.new_series, language);
            sentences.push(tr!(
                language,
                "New, and not monitored until fitted: {names}.",
                "新增序列，拟合后才会监测：{names}。"
            ));
        }
        sentences
    }
}

impl UpdateError {
    pub fn words(&self, language: Language) -> String {
        match self {
            UpdateError::ClocksDiffer => tr!(
                language,
                "Nothing was added: the file counts time in another way than the project does. Use the same kind of time column as before.",
                "未添加任何数据：该文件的计时方式与工程不同。请使用与之前相同类型的时间列。"
            ),
            UpdateError::NothingInCommon { theirs, ours } => {
                let (theirs, ours) = (some_of(theirs, language), some_of(ours, language));
                tr!(
                    language,
                    "Nothing was added: the file has {theirs}, and the project has {ours}. Choose this structure's file, or name its columns as before.",
                    "未添加任何数据：文件中是 {theirs}，而工程中是 {ours}。请选择本工程的文件，或沿用原来的列名。"
                )
            }
            UpdateError::Ahead { series, time } => {
                let time = Clock::Calendar.label(*time);
                tr!(
                    language,
                    "Nothing was added: “{series}” has a reading dated {time}, which is still to come. Correct that date.",
                    "未添加任何数据：“{series}”有一个测值的时间为 {time}，该时间尚未到来。请更正日期。"
                )
            }
            UpdateError::StartsOver { series } => tr!(
                language,
                "Nothing was added: the file starts counting from the beginning, with other readings of “{series}”. Give it a column of times that carries on from the project's, or open it as a new project.",
                "未添加任何数据：该文件从头计时，而“{series}”的测值与原来不同。请加入一列与工程衔接的时间，或将其作为新工程打开。"
            ),
            UpdateError::UnitsDiffer { series, was, now } => tr!(
                language,
                "Nothing was added: “{series}” is in {now} in the file and in {was} in the project. Convert it to {was}.",
                "未添加任何数据：“{series}”在文件中的单位是 {now}，在工程中是 {was}。请换算为 {was}。"
            ),
        }
    }
}

impl PlanError {
    pub fn words(&self, clock: Clock, language: Language) -> String {
        match self {
            PlanError::NotExpect => tr!(
                language,
                "A plan needs an Expect model. Refit this sensor with its drivers.",
                "工况推演需要荷载推算模型。请选择影响因子后重新拟合该测点。"
            ),
            PlanError::ClocksDiffer => tr!(
                language,
                "The plan's first column must give times as the readings do.",
                "计划的第一列应为时间，写法与测值相同。"
            ),
            PlanError::NotADriver { name, drivers } => {
                let drivers = list(drivers, language);
                tr!(
                    language,
                    "“{name}” is not a driver of this model. Head the plan's columns with: {drivers}.",
                    "“{name}”不是该模型的影响因子。计划的列名应为：{drivers}。"
                )
            }
            PlanError::NothingAhead { last } => {
                let last = clock.label(*last);
                tr!(
                    language,
                    "Give at least one value after the last reading, {last}.",
                    "请至少给出一个晚于末次测值（{last}）的数值。"
                )
            }
            PlanError::TooLong { most } => tr!(
                language,
                "The plan runs more than {most} intervals ahead. End it sooner.",
                "计划超过了 {most} 个观测间隔。请缩短计划。"
            ),
            PlanError::TooLarge { driver } => tr!(
                language,
                "A planned value of “{driver}” is too large to be a reading. Correct it.",
                "“{driver}”的某个计划值过大，不可能是测值。请更正。"
            ),
        }
    }
}

impl Response {
    /// What was assumed, and where the answer is weak.
    pub fn sentences(&self, language: Language) -> Vec<String> {
        let assumed = self.unplanned.iter().map(|unplanned| match unplanned {
            Unplanned::AsUsual(driver) => tr!(
                language,
                "Where it is not given, {driver} is taken as usual for the time of year.",
                "未给定的时段内，{driver} 取往年同期的平均值。"
            ),
            Unplanned::Held(driver) => {
                tr!(language, "Where it is not given, {driver} is held steady.", "未给定的时段内，{driver} 保持不变。")
            }
        });
        let outside = self.outside.iter().map(|driver| {
            tr!(
                language,
                "{driver} goes outside the range that the model was fitted on. The response there is a guess.",
                "{driver} 超出了模型的拟合范围，该时段的结果属于外推。"
            )
        });
        let unknown = self.unknown.iter().map(|driver| {
            tr!(
                language,
                "Some times get no number, because {driver} is not known there.",
                "部分时刻缺少 {driver}，因此没有结果。"
            )
        });
        outside.chain(unknown).chain(assumed).collect()
    }
}
