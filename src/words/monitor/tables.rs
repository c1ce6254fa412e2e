//! The weekly check's tables, for exports and the command line.

use crate::files::{Cell, Sheet};
use crate::record::Clock;
use crate::study::monitor::{Fit, Judgement, Revision, Sensor, Standing, State};
use crate::tr;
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
        for (judged, signal) in judgement.readings.iter().zip(&standing.signals).skip(1) {
            let at = judged.expected.as_ref().ok();
            let model = [at.map(|at| at.predicted), at.map(|at| at.band.lower), at.map(|at| at.band.upper)];
            let blind = at.is_none().then(|| State::NotJudged.words(language));
            let finding = signal.map(|signal| signal.words(language)).or(blind);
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
            tr!(language, "Against the baseline", "与基准相比"),
            tr!(language, "Limits", "限值"),
            tr!(language, "Seed", "随机种子"),
        ],
        rows: sensors.into_iter().map(row).collect(),
    }
}

/// [`models`] without the drivers, limits and seeds, which a report gives elsewhere.
pub fn in_brief(mut models: Sheet) -> Sheet {
    for column in [8, 7, 2] {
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
