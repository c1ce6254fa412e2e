//! Next week's file is read as the history was, however little it shows by itself.

use std::ops::Range;

use plumbline::files::precedent::{options_for, remember};
use plumbline::files::{ReadError, ReadOptions, Sheet, join, read, to_xlsx};

use crate::read::{shown, with};

fn later_with(
    history: &[u8],
    corrections: &ReadOptions,
    week: &[u8],
    asked: &ReadOptions,
) -> Result<String, ReadError> {
    let (first, mut known) = (with(history, corrections), vec![]);
    remember(&mut known, [(corrections, &first.how)].into_iter());
    let tables =
        options_for(&known, week, &asked.after(&first.record))?.into_iter().map(|options| read("", week, &options));
    Ok(shown(&join(tables.map(|table| Ok((String::new(), table?.record))).collect::<Result<_, _>>()?)?))
}

fn later(history: impl AsRef<[u8]>, week: impl AsRef<[u8]>) -> Result<String, ReadError> {
    later_with(history.as_ref(), &ReadOptions::default(), week.as_ref(), &ReadOptions::default())
}

/// Sheets of the same headings, each with its name, its days in March and its reading.
fn workbook(sheets: &[(&str, Range<u32>, f64)]) -> Vec<u8> {
    let sheet = |(name, days, value): &(&str, Range<u32>, f64)| Sheet {
        name: name.to_string(),
        header: vec!["date".into(), "P1".into()],
        rows: days.clone().map(|day| vec![format!("2021-03-{day:02}").into(), (*value).into()]).collect(),
    };
    to_xlsx(&sheets.iter().map(sheet).collect::<Vec<_>>())
}

fn north_and_south() -> Vec<u8> {
    workbook(&[("North", 1..20, 1.5), ("South", 1..20, 7.5)])
}

#[test]
fn the_same_sheet_is_read_however_few_its_rows_and_wherever_it_stands() {
    let week = workbook(&[("South", 20..28, 7.5), ("North", 20..21, 2.5)]);
    assert_eq!(later(north_and_south(), week).unwrap(), "P1: 03-20=2.5");
}

#[test]
fn a_sheet_that_was_left_out_never_takes_the_place_of_an_empty_or_missing_one() {
    let (north, south) = (("North", 0..0, 0.0), ("South", 20..28, 7.5));
    for week in [workbook(&[north, south.clone()]), workbook(&[south])] {
        assert_eq!(later(north_and_south(), week), Err(ReadError::SheetGone { sheet: "North".into() }));
    }
}

#[test]
fn a_new_sheet_is_a_question_unless_it_is_the_only_one() {
    let (history, new) = (workbook(&[("Early", 1..20, 1.5)]), ("Late", 20..21, 2.5));
    assert_eq!(later(&history, workbook(std::slice::from_ref(&new))).unwrap(), "P1: 03-20=2.5");
    let question = later(&history, workbook(&[("Early", 1..20, 1.5), new])).unwrap_err();
    let ReadError::WhichSheets { choices, .. } = &question else { panic!("{question:?}") };
    assert_eq!(choices, &[vec!["Early", "Late"], vec!["Early"]]);
}

#[test]
fn one_survey_is_read_in_the_layout_of_the_history() {
    let long = "point,date,mm\nA,2021-03-01,1.5\nB,2021-03-01,2.5\nA,2021-03-02,1.6\nB,2021-03-02,2.6\n";
    let both = later(long, "point,date,mm\nA,2021-03-03,1.7\nB,2021-03-03,2.7\n").unwrap();
    assert_eq!(both, "A mm: 03-03=1.7 | B mm: 03-03=2.7");
    assert_eq!(later(long, "point,date,mm\nB,2021-03-03,2.7\n").unwrap(), "B mm: 03-03=2.7");
    let across = "point,2021-03-01,2021-03-02,2021-03-03\nA,1.5,1.6,1.7\nB,2.5,2.6,2.7\n";
    assert_eq!(later(across, "point,2021-03-04\nA,1.8\nB,2.8\n").unwrap(), "A: 03-04=1.8 | B: 03-04=2.8");
}

#[test]
fn a_date_that_could_be_either_follows_the_history() {
    let history = "date,P1\n25/02/2021,1.5\n26/02/2021,1.6\n";
    assert_eq!(later(history, "date,P1\n04/03/2021,1.7\n").unwrap(), "P1: 03-04=1.7");
}

#[test]
fn a_number_that_looks_like_a_code_is_a_reading_where_the_history_was_heading() {
    let week = "date,P1\n2021-03-03,-99.9\n2021-03-04,-93.5\n";
    let read_after =
        |last: f64| later(format!("date,P1\n2021-03-01,{}\n2021-03-02,{last}\n", last + 30.0), week).unwrap();
    assert_eq!(read_after(-93.0), "P1: 03-03=-99.9 03-04=-93.5");
    assert_eq!(read_after(400.0), "P1: 03-04=-93.5");
}

#[test]
fn one_more_option_leaves_the_earlier_corrections_in_force() {
    let zero_is_none = ReadOptions { missing: vec![0.0], ..ReadOptions::default() };
    let asked = ReadOptions { encoding: Some("utf-8".into()), ..ReadOptions::default() };
    let (history, week) = ("date,P1\n2021-03-01,1.5\n2021-03-02,0\n", "date,P1\n2021-03-03,0\n2021-03-04,1.7\n");
    assert_eq!(later_with(history.as_bytes(), &zero_is_none, week.as_bytes(), &asked).unwrap(), "P1: 03-04=1.7");
}

#[test]
fn a_late_reading_among_a_weeks_rows_is_kept() {
    let rows =
        ["03-20", "03-21", "03-22", "02-01", "03-23", "03-24", "03-25", "03-26"].map(|day| format!("2021-{day},1.5\n"));
    let read = later("date,P1\n2021-01-01,1.5\n2021-01-02,1.5\n", format!("date,P1\n{}", rows.concat())).unwrap();
    assert!(read.starts_with("P1: 02-01=1.5 03-20"), "{read}");
}
