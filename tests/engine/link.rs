//! Share links: what they restore, what they keep out, and what they refuse.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use plumbline::files::link::{Link, LinkError, MOST_CHARACTERS, Readings, Screen, TRAVELS_WELL, fingerprint};
use plumbline::random::stream;
use plumbline::record::{Clock, Record, Series};
use plumbline::study::lessons::{Lesson, fool::Trick};
use plumbline::study::samples::Sample;
use plumbline::study::{Method, Preset, Study, StudyError, run_alone};
use rand::RngExt;
use serde_json::{Value, json};

fn link(readings: Readings, study: Study) -> Link {
    Link { screen: Screen::Analyse, work: Some((readings, study)), ..Link::default() }
}

fn with_readings(sample: Sample) -> Link {
    link(Readings::carried(&sample.record(), &sample.study()), sample.study())
}

fn carried(fragment: &str) -> (Record, Study) {
    let Some((Readings::Carried(carried), study)) = Link::decode(fragment).unwrap().work else { panic!("no readings") };
    (carried.record(), study)
}

fn unpacked(link: &Link) -> String {
    let packed = URL_SAFE_NO_PAD.decode(&link.encode().unwrap()["#link=1.".len()..]).unwrap();
    let mut json = String::new();
    ZlibDecoder::new(&packed[..]).read_to_string(&mut json).unwrap();
    json
}

fn packed(json: &str) -> String {
    let mut packer = ZlibEncoder::new(vec![], Compression::best());
    packer.write_all(json.as_bytes()).unwrap();
    format!("#link=1.{}", URL_SAFE_NO_PAD.encode(packer.finish().unwrap()))
}

/// Opens a link in which one value has been replaced. `pointer` is a JSON pointer without its first slash.
fn forged(link: &Link, pointer: &str, value: Value) -> Result<Link, LinkError> {
    let mut json: Value = serde_json::from_str(&unpacked(link)).unwrap();
    *json.pointer_mut(&format!("/{pointer}")).expect(pointer) = value;
    Link::decode(&packed(&json.to_string()))
}

#[test]
fn a_link_to_a_sample_restores_every_setting_and_is_short() {
    for preset in Preset::ALL {
        let study = Study { method: Method::Recipe(preset.recipe()), seed: u64::MAX, ..Sample::ConcreteDam.study() };
        let link = link(Readings::Sample(Sample::ConcreteDam), study);
        let fragment = link.encode().unwrap();
        assert!(fragment.len() < TRAVELS_WELL, "{}", fragment.len());
        assert_eq!(Link::decode(&fragment), Ok(link));
    }
}

#[test]
fn a_link_with_readings_reproduces_the_result_exactly() {
    let (record, study) = carried(&with_readings(Sample::Pit).encode().unwrap());
    assert_eq!(run_alone(&record, &study).unwrap(), run_alone(&Sample::Pit.record(), &Sample::Pit.study()).unwrap());
}

#[test]
fn a_link_carries_the_series_that_the_study_uses_and_no_other() {
    for sample in Sample::ALL {
        let (record, study) = carried(&with_readings(sample).encode().unwrap());
        assert_eq!(record, sample.record().select(study.series_names()));
        assert!(record.series.len() < sample.record().series.len());
    }
}

#[test]
fn times_whose_steps_do_not_add_up_exactly_are_carried_as_they_are() {
    let times = vec![-1e9 / 3.0, 1e-9, 0.1, 0.3, 7e11];
    let record = Record { clock: Clock::Days, series: vec![Series::new("位移", times, vec![0.1 + 0.2; 5])] };
    let study = Study { target: "位移".into(), ..Study::default() };
    assert_eq!(carried(&link(Readings::carried(&record, &study), study).encode().unwrap()).0, record);
}

#[test]
fn a_link_that_names_a_file_holds_no_reading_yet_notices_a_changed_one() {
    let (mut record, study) = (Sample::Slope.record(), Sample::Slope.study());
    let named = Readings::named(vec![("slope.csv".into(), Default::default())], &record, &study);
    let json = unpacked(&link(named, study.clone()));
    assert!(json.contains("slope.csv") && !json.contains(&record.series[0].values[200].to_string()), "{json}");

    let sent = fingerprint(&record, &study);
    record.series[1].values[7] += 0.01;
    assert_eq!(fingerprint(&record, &study), sent, "a series that the study does not use");
    record.series[0].values[7] += 0.01;
    assert_ne!(fingerprint(&record, &study), sent);
}

#[test]
fn too_many_readings_for_a_link_are_refused_when_it_is_made() {
    for count in [8_000, 400_000] {
        let mut random = stream(0, 0);
        let (times, values) = (0..count).map(|day| (f64::from(day), random.random::<f64>())).unzip();
        let record = Record { clock: Clock::Days, series: vec![Series::new("y", times, values)] };
        let study = Study { target: "y".into(), ..Study::default() };
        assert_eq!(link(Readings::carried(&record, &study), study).encode(), Err(LinkError::TooMuch));
    }
}

#[test]
fn a_link_cut_short_or_changed_anywhere_never_opens_as_something_else() {
    let link = with_readings(Sample::Pit);
    let fragment = link.encode().unwrap();
    for at in 0..fragment.len() {
        assert_eq!(Link::decode(&fragment[..at]), Err(LinkError::Damaged), "cut at {at}");
        let mut changed = fragment.clone();
        changed.replace_range(at..=at, if &fragment[at..=at] == "A" { "B" } else { "A" });
        assert!(Link::decode(&changed).ok().is_none_or(|opened| opened == link), "changed at {at}");
    }
}

/// These were made by the first release. They must never be made again, only added to.
#[test]
fn links_of_version_1_still_open() {
    let fixture = |name: &str| {
        let path = format!("{}/tests/fixtures/links/1-{name}.txt", env!("CARGO_MANIFEST_DIR"));
        std::fs::read_to_string(path).unwrap().trim().to_owned()
    };
    let open = |name: &str| Link::decode(&fixture(name)).expect(name);

    let (readings, study) = open("sample").work.unwrap();
    let (recipe, search) = (study.recipe().unwrap(), study.recipe().unwrap().search.as_ref().unwrap());
    assert_eq!((readings, study.target.as_str()), (Readings::Sample(Sample::Pit), "S1 settlement"));
    assert_eq!((recipe.paper, recipe.wavelet_levels, search.population), (Some(Preset::IgwoKsvr), 2, 30));

    let (record, study) = carried(&fixture("readings"));
    assert_eq!((record.series[0].len(), record.clock.label(record.series[0].times[59])), (60, "2016-02-22".into()));
    let Some((Readings::Named { files, fingerprint: sent }, _)) = open("file").work else { panic!("no file is named") };
    assert_eq!((files[0].0.as_str(), sent), ("dam.csv", fingerprint(&record, &study)));

    let Link { screen, lessons, .. } = open("lesson");
    assert_eq!((screen, lessons.open, lessons.fool.trick), (Screen::Learn, Lesson::Fool, Trick::Denoise));
    let Link { screen, benchmark, .. } = open("compare");
    assert_eq!((screen, benchmark.unwrap().runs), (Screen::Compare, 30));
}

#[test]
fn a_link_from_a_later_version_says_so() {
    assert_eq!(Link::decode("#link=2.anything"), Err(LinkError::Newer));
}

#[test]
fn an_oversized_link_and_a_decompression_bomb_are_refused() {
    assert_eq!(Link::decode(&format!("#link=1.{}", "A".repeat(MOST_CHARACTERS))), Err(LinkError::Oversized));
    let bomb = packed(&" ".repeat(20_000_000));
    assert!(bomb.len() < MOST_CHARACTERS);
    assert_eq!(Link::decode(&bomb), Err(LinkError::Oversized));
    assert_eq!(Link::decode(&packed(&format!(r#"{{"work":{}"#, "[".repeat(900_000)))), Err(LinkError::Damaged));
}

#[test]
fn absurd_settings_are_refused() {
    let study = Study { method: Method::Recipe(Preset::AcoSvr.recipe()), ..Sample::Pit.study() };
    let link = link(Readings::Sample(Sample::Pit), study);
    for (pointer, value) in [
        ("work/1/horizon", json!(4_000_000_000_u32)),
        ("work/1/method/Recipe/search/iterations", json!(1_000_000_000)),
        ("work/1/method/Recipe/search/population", json!(0)),
        ("work/1/method/Recipe/learner/c", json!(-1.0)),
        ("work/1/cleaning/resets", json!(vec![0; 100_000])),
        ("benchmark", json!({"suite": "All", "algorithms": ["Gwo"], "runs": 1_000_000, "budget": 100})),
        ("benchmark", json!({"suite": "All", "algorithms": vec!["Gwo"; 100_000], "runs": 1, "budget": 100})),
        ("compare/seeds", json!(1_000_000)),
        ("lessons/by_hand/gamma", json!(1e300)),
        ("lessons/watch/population", json!(1)),
        ("lessons/fool/held_out", json!(101)),
        ("lessons/dam/months", json!(0)),
    ] {
        assert!(matches!(forged(&link, pointer, value), Err(LinkError::BadSettings(_))), "{pointer}");
    }
    let refusal = forged(&link, "work/1/horizon", json!(0));
    assert!(matches!(refusal, Err(LinkError::BadSettings(Some(StudyError::PastLimit { .. })))));
}

#[test]
fn unsorted_incomplete_or_infinite_readings_are_refused() {
    let link = with_readings(Sample::TailingsDam);
    for (pointer, value) in [
        ("0/0/times/5", json!(-86_400.0)),
        ("0/0/times/5", json!(0.0)),
        ("1/0/times/5", json!(1.7e308)),
        ("0/0/values", json!([1.0])),
        ("0/0/pending/0", json!(0.0)),
        ("1/0/name", json!("Rainfall")),
    ] {
        let opened = forged(&link, &format!("work/0/Carried/series/{pointer}"), value);
        assert_eq!(opened, Err(LinkError::BadReadings), "{pointer}");
    }
    for infinite in ["1e999", "NaN", "null"] {
        let json = unpacked(&link).replace(r#""values":["#, &format!(r#""values":[{infinite},"#));
        assert_eq!(Link::decode(&packed(&json)), Err(LinkError::Damaged));
    }
}
