//! The weekly check from a script.

use std::process::Command;

use plumbline::files::project::Project;
use plumbline::files::{Cell, CsvFor, Sheet};
use plumbline::record::Record;
use plumbline::study::monitor::{Bound, Grade};

use crate::monitor_site::*;

fn write(name: &str, record: &Record) {
    let row = |(i, &time): (usize, &f64)| {
        [Cell::Time(record.clock, time)].into_iter().chain(record.series.iter().map(|s| s.values[i].into())).collect()
    };
    let header = ["date".into()].into_iter().chain(record.series.iter().map(|series| series.name.clone())).collect();
    let sheet =
        Sheet { name: String::new(), header, rows: record.series[0].times.iter().enumerate().map(row).collect() };
    std::fs::write(format!("{}/{name}", env!("CARGO_TARGET_TMPDIR")), sheet.to_csv(CsvFor::Pipe)).unwrap();
}

/// The exit code, and each row's first two columns.
fn plumbline(arguments: &str) -> (i32, Vec<String>) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plumbline"));
    let output = command.current_dir(env!("CARGO_TARGET_TMPDIR")).args(arguments.split(' ')).output().unwrap();
    let start = |line: &str| line.split(',').take(2).collect::<Vec<_>>().join(",");
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap().lines().skip(1).map(start).collect())
}

#[test]
fn check_exits_with_1_on_an_alarm_or_a_stale_sensor_and_keeps_readings_only_if_asked() {
    let mut faulty = site(FITTED..FITTED + 7);
    series(&mut faulty, "P2").values[2] += 1.0;
    write("history.csv", &site(0..FITTED));
    write("week.csv", &site(FITTED..FITTED + 7));
    write("faulty.csv", &faulty);
    write("next.csv", &site(FITTED + 7..FITTED + 8));
    let fit = "fit history.csv --save dam.plumbline --drivers Level --method hst --limit P1:alarm-upper=99";
    assert_eq!(plumbline(&format!("{fit} --replace")).0, 0);
    assert_eq!(plumbline(fit).0, 2, "a project is not written over unasked");

    let as_of = faulty.clock.label(day(FITTED + 7));
    let check = |flags: &str| plumbline(&format!("check dam.plumbline {flags} --as-of {as_of}"));
    assert_eq!(check("faulty.csv"), (1, vec!["P2,alarm".into(), "P1,within-limits".into()]));
    assert_eq!(check("week.csv").0, 0);
    let (code, states) = plumbline("check dam.plumbline week.csv");
    assert!(code == 1 && states.iter().all(|row| row.ends_with(",stale")), "{states:?}");
    assert_eq!(check("faulty.csv --save").0, 1);
    assert_eq!(check("next.csv").0, 1);
    assert_eq!(check("next.csv --acknowledge").0, 0);
    assert_eq!(plumbline("check week.csv week.csv"), (2, vec![]));
}

#[test]
fn check_reads_a_file_with_the_corrections_that_the_first_one_needed() {
    let coded = |days| {
        let mut record = site(days);
        series(&mut record, "P1").values[2] = 0.0;
        record
    };
    write("coded.csv", &coded(0..FITTED));
    write("coded-week.csv", &coded(FITTED..FITTED + 7));
    let as_of = site(0..1).clock.label(day(FITTED + 7));
    for (flag, code) in [(" --missing 0", 0), ("", 1)] {
        assert_eq!(plumbline(&format!("fit coded.csv --save coded.plumbline --method hst --replace{flag}")).0, 0);
        assert_eq!(plumbline(&format!("check coded.plumbline coded-week.csv --as-of {as_of}")).0, code, "{flag}");
    }
    assert_eq!(plumbline("inspect coded.csv coded-week.csv --time dtae").0, 2);
}

#[test]
fn a_sensors_own_limit_overrules_a_general_one_and_checks_at_once_lose_nothing() {
    write("turns.csv", &site(0..FITTED));
    write("turns-1.csv", &site(FITTED..FITTED + 3));
    write("turns-2.csv", &site(FITTED + 3..FITTED + 7));
    let fit = "fit turns.csv --save turns.plumbline --method hst --replace";
    assert_eq!(plumbline(&format!("{fit} --limit P1:alarm-upper=0 --limit alarm-upper=999")).0, 0);
    std::thread::scope(|scope| {
        for week in [1, 2] {
            scope.spawn(move || plumbline(&format!("check turns.plumbline turns-{week}.csv --save")));
        }
    });
    let project =
        Project::open(&std::fs::read(format!("{}/turns.plumbline", env!("CARGO_TARGET_TMPDIR"))).unwrap()).unwrap();
    assert_eq!(project.record.series[0].len(), FITTED + 7);
    assert_eq!(project.work.monitor.sensors[0].limits.get(Grade::Alarm, Bound::Upper), Some(0.0));
}
