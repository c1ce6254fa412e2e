//! A small simulated dam for the monitor's and the project file's tests.

use libm::sin;
use plumbline::files::project::{Project, Work};
use plumbline::random::stream;
use plumbline::record::{Clock, DAY, Record, Role, Series, midnight};
use plumbline::study::monitor::{Judgement, Monitor, Sensor, Standing, judge};
use plumbline::study::{Method, Question, Study, catalogue, run_alone};
use rand::RngExt;
use rand_distr::StandardNormal;

pub const NOISE: f64 = 0.05;
/// Models are fitted on this many days.
pub const FITTED: usize = 425;

pub fn day(number: usize) -> f64 {
    midnight(2022, 1, 1).unwrap() + number as f64 * DAY
}

/// Two piezometers and the reservoir, read daily on the given days. A day's readings never depend on the range.
pub fn site(days: std::ops::Range<usize>) -> Record {
    let level = |day: usize| 100.0 + 5.0 * sin(day as f64 / 17.0) + 2.0 * sin(day as f64 / 5.0);
    let series = |name: &str, role, value: &dyn Fn(usize) -> f64| Series {
        unit: Some("m".into()),
        role,
        ..Series::new(name, days.clone().map(day).collect(), days.clone().map(value).collect())
    };
    let noise =
        |seed: u64, day: usize| NOISE * stream(seed, day as u64).sample::<f64, _>(StandardNormal).clamp(-1.2, 1.2);
    let series = vec![
        series("P1", Role::Sensor, &|day| 0.6 * level(day) + noise(1, day) * if day < FITTED { 1.0 } else { 0.5 }),
        series("P2", Role::Sensor, &|day| 0.3 * level(day) + noise(2, day) * if day < FITTED { 1.0 } else { 0.5 }),
        series("Level", Role::Level, &level),
    ];
    Record { clock: Clock::Calendar, series }
}

pub fn series<'a>(record: &'a mut Record, name: &str) -> &'a mut Series {
    record.series.iter_mut().find(|series| series.name == name).unwrap()
}

pub fn method(question: Question, id: &str) -> Method {
    catalogue(question).into_iter().find(|(known, _)| *known == id).unwrap().1
}

pub fn project_of(record: Record, studies: impl IntoIterator<Item = Study>) -> Project {
    let sensors: Vec<Sensor> = studies.into_iter().map(|study| Sensor::new(&record, study)).collect();
    let fits = sensors.iter().map(|sensor| run_alone(&record, &sensor.study)).collect();
    Project {
        work: Work { monitor: Monitor { sensors, ..Monitor::default() }, ..Work::default() },
        record,
        fits,
        analysis: None,
    }
}

/// Both piezometers fitted by regression on the reservoir.
pub fn fitted() -> Project {
    let method = method(Question::Expect, "hst");
    let setup = Study { question: Question::Expect, drivers: vec!["Level".into()], method, ..Study::default() };
    project_of(site(0..FITTED), ["P1", "P2"].map(|name| setup.applied_to(name)))
}

pub fn judgement(project: &Project, index: usize) -> Judgement {
    let sensor = &project.work.monitor.sensors[index];
    project.fits[index].as_ref().map_or(Judgement::default(), |outcome| judge(&project.record, sensor, outcome))
}

pub fn standing_on(project: &Project, index: usize, as_of: f64) -> Standing {
    let (sensor, fit) = (&project.work.monitor.sensors[index], &project.fits[index]);
    Standing::of(&project.record, sensor, fit, &judgement(project, index), as_of)
}

/// As of the newest reading.
pub fn standing(project: &Project, index: usize) -> Standing {
    standing_on(project, index, project.work.monitor.newest(&project.record).unwrap())
}
