//! The command line's contract with scripts.

use std::process::Command;

use plumbline::files::{Cell, CsvFor, Sheet};
use plumbline::study::samples::Sample;
use plumbline::study::{Study, run_alone};
use plumbline::words::tables;

struct Ran {
    code: i32,
    out: String,
    messages: String,
}

/// Runs a verb on a sample whose series are all daily, saved as CSV.
fn plumbline(verb: &str, sample: Sample, flags: &[&str]) -> Ran {
    let record = sample.record();
    let series = &record.series;
    let row = |&time: &f64| {
        [Cell::Time(record.clock, time)].into_iter().chain(series.iter().map(|s| s.value_at(time).into())).collect()
    };
    let header = ["date".into()].into_iter().chain(series.iter().map(|s| s.name.clone())).collect();
    let sheet = Sheet { name: String::new(), header, rows: series[series.len() - 1].times.iter().map(row).collect() };
    let path = format!("{}/{:?}.csv", env!("CARGO_TARGET_TMPDIR"), std::thread::current().id());
    std::fs::write(&path, sheet.to_csv(CsvFor::Pipe)).unwrap();
    let target = ["--target", &series[0].name];
    let output =
        Command::new(env!("CARGO_BIN_EXE_plumbline")).args([verb, &path]).args(target).args(flags).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code().unwrap(), out: text(output.stdout), messages: text(output.stderr) }
}

#[test]
fn forecast_prints_the_engines_numbers_as_csv_at_any_thread_count() {
    let study = Study { horizon: Some(3), seed: 5, ..Sample::Pit.study() };
    let expected = tables::predictions(&run_alone(&Sample::Pit.record(), &study).unwrap()).to_csv(CsvFor::Pipe);
    assert!(expected.starts_with("time,predicted,lower,upper\n2024-04-05T00:00:00,"));
    for threads in ["1", "2", "8"] {
        let ran = plumbline("forecast", Sample::Pit, &["--horizon", "3", "--seed", "5", "--threads", threads]);
        assert_eq!((ran.code, &ran.out), (0, &expected));
        assert!(ran.messages.contains("repeating the last value"));
    }
}

#[test]
fn expect_predicts_the_blank_rows_and_leaves_blank_a_time_beyond_its_drivers() {
    let flags = ["--drivers", "Pond level,Rainfall", "--method", "hst"];
    let blanks = plumbline("expect", Sample::TailingsDam, &flags);
    assert_eq!((blanks.code, blanks.out.lines().count()), (0, 15));
    let beyond = plumbline("expect", Sample::TailingsDam, &[&flags[..], &["--horizon", "20"]].concat());
    assert!(beyond.out.starts_with(&blanks.out) && beyond.out.ends_with(",,,\n") && beyond.out.lines().count() == 21);
    assert!(beyond.messages.contains("Pond level is not known there"));
}

#[test]
fn a_refusal_exits_with_two_prints_no_table_and_names_the_cause() {
    let refusals: [(&str, &[&str], &str); 7] = [
        ("forecast", &["--method", "bas-rf"], "belongs to Expect"),
        ("expect", &["--method", "aco-svr", "--drivers", "Excavation depth"], "belongs to Forecast"),
        ("expect", &[], "at least one driver"),
        ("forecast", &["--method", "auto", "--lags", "3"], "has no settings"),
        ("forecast", &["--range", "C=1"], "NAME=LOW:HIGH"),
        ("forecast", &["--set-aside", "2020-01-01"], "has no reading at"),
        ("forecast", &["--horizon", "0", "--language", "zh"], "预测步数"),
    ];
    for (verb, flags, cause) in refusals {
        let ran = plumbline(verb, Sample::Pit, flags);
        assert!(ran.code == 2 && ran.out.is_empty() && ran.messages.contains(cause), "{flags:?}: {}", ran.messages);
    }
}

#[test]
fn settings_edit_the_chosen_method() {
    let flags = ["--learner", "forest", "--optimiser", "bas", "--iterations", "3", "--range", "ntree=20:20"];
    let ran = plumbline("forecast", Sample::Pit, &flags);
    assert!(ran.messages.contains("making 10 evaluations") && ran.messages.contains("ntree = 20"), "{}", ran.messages);
}

#[test]
fn compare_ranks_the_chosen_methods_with_the_baseline() {
    let ran = plumbline("compare", Sample::Pit, &["--methods", "gm11,pso-svr", "--evaluations", "40"]);
    assert_eq!((ran.code, ran.out.lines().count()), (0, 4));
    assert!(["GM(1,1)", "PSO-SVR", "Last value (baseline)"].iter().all(|name| ran.out.contains(name)));
}
