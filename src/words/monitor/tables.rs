//! The weekly check's tables, for exports and the command line.

use crate::files::{Cell, Sheet};
use crate::record::Clock;
use crate::study::Prediction;
use crate::study::monitor::{Fit, Judgement, Response, Revision, Sensor, Standing, State};
use crate::tr;
use crate::words::tables::prediction_cells;
use crate::words::{Language, list};

/// One row for each sensor. Scripts rely on these column names and on the states' ids, in every language.
pub fn states<'a>(standings: impl IntoIterator<Item = &'a Standing>, language: Language) -> Sheet {
    let row = |standing: &Standing| {
        let expected = standing.expected.as_ref();
        vec![
            standing.name.as_str().into(),
            standing.state().id().into(),
            standing.latest.map_or(Cell::Blank, |(time, _)| Cell::Time(standing.clock, time)),
            standing.latest.map(|(_, value)| value).into(),
            standing.unit.as_deref().map_or(Cell::Blank, Cell::from),
            standing.rate.map(|rate| rate * standing.clock.day().unwrap_or(1.0)).into(),
            expected.map(|expected| expected.predicted).into(),
            expected.map(|expected| expected.band.lower).into(),
            expected.map(|expected| expected.band.upper).into(),
            standing.sentences(language).join(" ").into(),
        ]
    };
    let header = ["sensor", "state", "time", "value", "unit", "rate", "expected", "lower", "upper", "reason"];
    let rows = standings.into_iter().map(row).collect();
    Sheet { name: tr!(language, "States", "测点状态"), header: header.map(String::from).into(), rows }
}

/// Every reading since the fit beside its model, and then the outlook.
pub fn judged<'a>(sensors: impl IntoIterator<Item = (&'a Standing, &'a Judgement)>, language: Language) -> Sheet {
    let mut rows = vec![];
    for (standing, judgement) in sensors {
        let mut row = |time: f64, numbers: [Option<f64>; 4], finding: Option<String>| {
            let start = [standing.name.as_str().into(), Cell::Time(standing.clock, time)];
            let finding = finding.map_or(Cell::Blank, Cell::from);
            rows.push(start.into_iter().chain(numbers.map(Cell::from)).chain([finding]).collect());
        };
        for (judged, raised) in judgement.readings.iter().zip(&standing.raised).skip(1) {
            let at = judged.expected.as_ref().ok();
            let model = [at.map(|at| at.predicted), at.map(|at| at.band.lower), at.map(|at| at.band.upper)];
            let blind = at.is_none().then(|| State::NotJudged.words(language));
            let limit = raised.limit.map(|limit| limit.words(standing.clock, standing.unit.as_deref(), language));
            let limit = limit.map(|limit| tr!(language, "Reached the {limit}", "达到{limit}"));
            let found = limit.into_iter().chain(raised.signal.map(|signal| signal.words(language)).or(blind));
            let finding = Some(found.collect::<Vec<_>>().join("; ")).filter(|finding| !finding.is_empty());
            row(judged.time, [Some(judged.value), model[0], model[1], model[2]], finding);
        }
        for ahead in &judgement.outlook {
            let (lower, upper) = ahead.band.map(|band| (band.lower, band.upper)).unzip();
            row(ahead.time, [None, Some(ahead.predicted), lower, upper], None);
        }
    }
    let header = ["sensor", "time", "value", "expected", "lower", "upper", "finding"];
    Sheet {
        name: tr!(language, "Readings and outlook", "测值与预测"), header: header.map(String::from).into(), rows
    }
}

/// Each sensor's response to the plan, or why it has none.
pub fn planned(clock: Clock, responses: &[(&str, Result<&Response, String>)], language: Language) -> Sheet {
    let mut rows = vec![];
    for (name, response) in responses {
        let row = |cells: Vec<Cell>, finding: Cell| [vec![(*name).into()], cells, vec![finding]].concat();
        let of = |at: &Prediction| row(prediction_cells(clock, at.time, Some(*at)), Cell::Blank);
        match response {
            Ok(response) => rows.extend(response.predictions.iter().map(of)),
            Err(why) => rows.push(row(vec![Cell::Blank; 4], why.as_str().into())),
        }
    }
    let header = ["sensor", "time", "expected", "lower", "upper", "finding"].map(String::from).into();
    Sheet { name: tr!(language, "What if", "工况推演"), header, rows }
}

/// One of the tables above for people: its fixed column names and its states in the reader's own words.
pub fn worded(mut sheet: Sheet, clock: Clock, language: Language) -> Sheet {
    for (column, name) in sheet.header.iter_mut().enumerate() {
        for cell in sheet.rows.iter_mut().map(|row| &mut row[column]).filter(|_| name == "state") {
            let state = State::ALL.into_iter().find(|state| *cell == state.id().into());
            *cell = state.map_or(Cell::Blank, |state| state.words(language).into());
        }
        *name = match name.as_str() {
            "sensor" => tr!(language, "Sensor", "测点"),
            "state" => tr!(language, "State", "状态"),
            "time" => tr!(language, "Time", "时间"),
            "value" => tr!(language, "Reading", "测值"),
            "unit" => tr!(language, "Unit", "单位"),
            "rate" => tr!(language, "Change", "变化量") + &super::per_day(clock, language),
            "expected" => tr!(language, "Expected", "模型值"),
            "lower" => tr!(language, "Lower", "下限"),
            "upper" => tr!(language, "Upper", "上限"),
            _ => tr!(language, "Finding", "情况"),
        };
    }
    sheet
}

/// Each sensor's model, with its score beside the baseline's, and the user's limits.
pub fn models<'a>(clock: Clock, sensors: impl IntoIterator<Item = (&'a Sensor, &'a Fit)>, language: Language) -> Sheet {
    let row = |(sensor, fit): (&Sensor, &Fit)| {
        let (study, outcome) = (&sensor.study, fit.as_ref().ok());
        let (scores, unit) = (outcome.and_then(|fit| fit.scores), outcome.and_then(|fit| fit.unit.as_deref()));
        let method = format!("{}, {}", study.question.words(language), study.method.words(study.question, language));
        let verdict = match fit {
            Ok(_) => scores.map(|scores| scores.verdict.words(language)).unwrap_or_default(),
            Err(error) => error.words(language),
        };
        vec![
            sensor.name().into(),
            method.into(),
            list(&study.drivers, language).into(),
            outcome.map_or(Cell::Blank, |_| Cell::Time(clock, sensor.fitted_until)),
            scores.map(|scores| scores.test.mae).into(),
            scores.map(|scores| scores.baseline.mae).into(),
            unit.map_or(Cell::Blank, Cell::from),
            verdict.into(),
            list(sensor.limits.iter().map(|limit| limit.words(clock, unit, language)), language).into(),
            study.seed.to_string().into(),
        ]
    };
    Sheet {
        name: tr!(language, "Models", "模型"),
        header: vec![
            tr!(language, "Sensor", "测点"),
            tr!(language, "Method", "方法"),
            tr!(language, "Drivers", "影响因子"),
            tr!(language, "Fitted until", "拟合截至"),
            tr!(language, "Held-out error", "检验误差"),
            tr!(language, "Baseline's error", "基准误差"),
            tr!(language, "Unit", "单位"),
            tr!(language, "Against the baseline", "与基准相比"),
            tr!(language, "Limits", "限值"),
            tr!(language, "Seed", "随机种子"),
        ],
        rows: sensors.into_iter().map(row).collect(),
    }
}

/// [`models`] without the drivers, limits and seeds, which a report gives elsewhere.
pub fn in_brief(mut models: Sheet) -> Sheet {
    for column in [9, 8, 2] {
        models.header.remove(column);
        models.rows.iter_mut().for_each(|row| drop(row.remove(column)));
    }
    models
}

pub fn revisions(clock: Clock, revisions: &[Revision], language: Language) -> Sheet {
    let row = |&Revision { ref series, time, was, now }: &Revision| {
        vec![series.as_str().into(), Cell::Time(clock, time), was.into(), now.into(), (now - was).into()]
    };
    Sheet {
        name: tr!(language, "Changed readings", "被改动的测值"),
        header: vec![
            tr!(language, "Series", "序列"),
            tr!(language, "Time", "时间"),
            tr!(language, "Was", "原值"),
            tr!(language, "Now", "新值"),
            tr!(language, "Change", "改动量"),
        ],
        rows: revisions.iter().map(row).collect(),
    }
}
