//! The project file.

use std::io::{Read, Write};

use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use plumbline::files::project::{MOST_BYTES, Project, ProjectError, check_size, data_hash};
use plumbline::files::{ReadOptions, precedent};
use plumbline::prepare::clean::Cleaning;
use plumbline::study::monitor::{Bound, Grade, State};
use plumbline::study::{Method, Question, Study, catalogue, run_alone};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::monitor_site::*;

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1.plumbline");
const FIXTURE_NUMBERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1.json");

/// A study of P1 by a named method, with its search cut short.
fn quick(question: Question, mut method: Method) -> Study {
    if let Method::Recipe(recipe) = &mut method {
        recipe.search.iter_mut().for_each(|search| (search.population, search.iterations) = (5, 2));
    }
    let drivers = if question == Question::Expect { vec!["Level".into()] } else { vec![] };
    Study { question, drivers, method, seed: u64::MAX, ..Study::default() }.applied_to("P1")
}

/// A short record with a sensor for each method and one whose fit failed, a week after the fit.
fn varied(ids: &[(Question, &str)]) -> Project {
    let copies = |days| {
        let mut record = site(days);
        let copy = |k| plumbline::record::Series { name: format!("S{k}"), ..record.series[0].clone() };
        record.series.extend((0..ids.len()).map(copy).collect::<Vec<_>>());
        record
    };
    let study = |(k, &(question, id))| quick(question, method(question, id)).applied_to(&format!("S{k}"));
    let failing = Study { question: Question::Expect, ..Study::default() }.applied_to("P2");
    let mut project = project_of(copies(0..70), ids.iter().enumerate().map(study).chain([failing]));
    let mut week = copies(69..77);
    series(&mut week, "S0").values.iter_mut().for_each(|value| *value += 9.0);
    project.work.monitor.update(&mut project.record, &week).unwrap();
    project.work.monitor.sensors[0].limits.set(Grade::Warning, Bound::Rate, Some(0.1 + 0.2));
    let mut analysed = quick(Question::Forecast, Method::Grey);
    analysed.cleaning.set_aside.push(day(3));
    project.work.name = "Simulated dam 模拟".into();
    project.analysis = Some(run_alone(&project.record, &analysed));
    project.work.study = Some(analysed);
    project
}

fn kinds() -> Project {
    use Question::*;
    let forecasts = ["auto", "aco-svr", "gm11", "bp"].map(|id| (Forecast, id));
    let mut project = varied(&[["auto", "cpso-svr", "bas-rf", "hst"].map(|id| (Expect, id)), forecasts].concat());
    project.work.edits.push(("Level".into(), Cleaning { resets: vec![day(9)], ..Cleaning::default() }));
    let options = ReadOptions { missing: vec![0.0], ..ReadOptions::default() };
    let how = crate::read::with("date,P1\n25/02/2021,1.5\n26/02/2021,0\n", &options).how;
    precedent::remember(&mut project.work.precedents, [(&options, &how)].into_iter());
    project
}

fn lines(bytes: &[u8]) -> Vec<String> {
    let mut text = String::new();
    MultiGzDecoder::new(bytes).read_to_string(&mut text).unwrap();
    text.split_inclusive('\n').map(String::from).collect()
}

fn packed(lines: &[String]) -> Vec<u8> {
    let mut packer = GzEncoder::new(vec![], flate2::Compression::none());
    packer.write_all(lines.concat().as_bytes()).unwrap();
    packer.finish().unwrap()
}

/// The file with one line replaced and sealed afresh, as a faulty writer might leave it.
fn resealed(lines: &[String], index: usize, line: String) -> Vec<u8> {
    let seal = |line: &str| {
        let digest: String = Sha256::digest(line).iter().map(|byte| format!("{byte:02x}")).collect();
        format!(r#"{{"bytes":{},"sha256":"{digest}"}}"#, line.len())
    };
    let mut lines = lines.to_vec();
    lines[0] = lines[0].replace(&seal(&lines[index]), &seal(&line));
    lines[index] = line;
    packed(&lines)
}

/// Every copy of the JSON in which one array has lost its last item, or all. Of an array's items only the first is entered.
fn shortened(value: &Value) -> Vec<Value> {
    let with = |change: &dyn Fn(&mut Value)| {
        let mut copy = value.clone();
        change(&mut copy);
        copy
    };
    match value {
        Value::Array(items) if !items.is_empty() => {
            let within = shortened(&items[0]).into_iter().map(|item| with(&|copy| copy[0] = item.clone()));
            within.chain([items[..items.len() - 1].into(), Value::Array(vec![])]).collect()
        }
        Value::Object(fields) => (fields.iter())
            .flat_map(|(key, field)| {
                shortened(field).into_iter().map(move |field| with(&|copy| copy[key] = field.clone()))
            })
            .collect(),
        _ => vec![],
    }
}

/// What every sensor's model says of the new readings and of the future, and each state.
fn numbers(project: &Project) -> Vec<(String, Vec<f64>)> {
    let of = |index: usize| {
        let judgement = judgement(project, index);
        let judged = judgement.readings.iter().flat_map(|judged| &judged.expected);
        let judged = judged.flat_map(|at| [at.predicted, at.band.lower, at.band.upper]);
        let state = standing(project, index).state().id();
        (state.to_string(), judged.chain(judgement.outlook.iter().map(|ahead| ahead.predicted)).collect())
    };
    (0..project.fits.len()).map(of).collect()
}

#[test]
fn a_project_reopens_to_identical_numbers_with_every_method() {
    let methods = [Question::Forecast, Question::Expect].map(|question| (question, catalogue(question)));
    let ids = methods.iter().flat_map(|(question, all)| all.iter().map(|(id, _)| (*question, *id)));
    let project = varied(&ids.collect::<Vec<_>>());
    let reopened = Project::open(&project.to_bytes().unwrap()).unwrap();
    assert!(reopened == project);
    assert_eq!(numbers(&reopened), numbers(&project));
}

#[test]
fn a_project_cut_short_or_changed_anywhere_is_refused_or_unchanged() {
    let project = fitted();
    let bytes = project.to_bytes().unwrap();
    for at in (0..bytes.len()).step_by(bytes.len() / 150).chain(bytes.len() - 9..bytes.len()) {
        assert!(Project::open(&bytes[..at]).is_err(), "cut at {at}");
        let mut changed = bytes.clone();
        changed[at] ^= 0x10;
        assert!(Project::open(&changed).ok().is_none_or(|opened| opened == project), "changed at {at}");
    }
    let mut edited = lines(&bytes);
    assert!(Project::open(&packed(&edited)).is_ok(), "unpacking and packing again does no harm");
    edited[2] = edited[2].replacen('1', "2", 1);
    assert_eq!(Project::open(&packed(&edited)), Err(ProjectError::Damaged));
    assert_eq!(Project::open(&packed(&lines(&bytes)[..3])), Err(ProjectError::Damaged));
}

#[test]
fn a_model_whose_parts_do_not_fit_together_is_refused_or_harmless() {
    let lines = lines(&kinds().to_bytes().unwrap());
    let mut refused = 0;
    for index in 1..lines.len() {
        let whole: Value = serde_json::from_str(&lines[index]).unwrap();
        for damaged in shortened(&whole) {
            match Project::open(&resealed(&lines, index, format!("{damaged}\n"))) {
                Ok(project) if (2..2 + project.fits.len()).contains(&index) => drop(standing(&project, index - 2)),
                Ok(_) => {}
                Err(error) => refused += usize::from(error == ProjectError::Damaged),
            }
        }
    }
    assert!(refused > 20, "{refused}");
}

#[test]
fn other_files_newer_formats_and_oversized_projects_each_get_their_own_refusal() {
    for other in [&b""[..], b"date,P1\n", &packed(&["{\"some\":\"other json, long enough\"}".into()])] {
        assert_eq!(Project::open(other), Err(ProjectError::NotAProject));
    }
    let newer = r#"{"format":"plumbline-project","version":2,"release":"9.0.0","unknown":[]}"#;
    assert_eq!(
        Project::open(&packed(&[newer.into()])),
        Err(ProjectError::Newer { version: 2, release: "9.0.0".into() })
    );
    let mut swollen = lines(&fitted().to_bytes().unwrap());
    swollen[0] = swollen[0].replacen(r#"{"bytes":"#, r#"{"bytes":99999999"#, 1);
    assert_eq!(Project::open(&packed(&swollen)), Err(ProjectError::TooLarge));
    assert_eq!(check_size(MOST_BYTES + 1), Err(ProjectError::TooLarge));
}

#[test]
fn the_data_hash_changes_with_any_reading() {
    let mut record = site(0..30);
    let hash = data_hash(&record);
    record.series[1].values[7] = record.series[1].values[7].next_up();
    assert_ne!(data_hash(&record), hash);
}

#[test]
fn the_committed_format_1_project_opens_to_the_numbers_that_it_was_saved_with() {
    let project = Project::open(&std::fs::read(FIXTURE).unwrap()).unwrap();
    let saved: Vec<(String, Vec<f64>)> = serde_json::from_slice(&std::fs::read(FIXTURE_NUMBERS).unwrap()).unwrap();
    assert_eq!(numbers(&project), saved);
    assert_eq!(standing(&project, 0).state(), State::Alarm);
    assert_eq!(project.work.edits[0].1.resets, [day(9)]);
    let next = precedent::options_for(&project.work.precedents, b"date,P1\n04/03/2021,1.7\n", &ReadOptions::default());
    assert!(matches!(&next.unwrap()[..], [options] if options.missing == [0.0] && options.date_order.is_some()));
    assert!(project.analysis.is_some_and(|fit| fit.is_ok()) && project.work.monitor.revisions.len() == 1);
}

/// `cargo test --test engine write_the_fixture -- --ignored`. A format's fixture is written once, before its release.
#[test]
#[ignore = "writes the fixture"]
fn write_the_fixture_project() {
    let project = kinds();
    std::fs::write(FIXTURE, project.to_bytes().unwrap()).unwrap();
    std::fs::write(FIXTURE_NUMBERS, serde_json::to_string(&numbers(&project)).unwrap() + "\n").unwrap();
}
