//! Workbooks in and out, and the limits on what is read.

use std::io::{Cursor, Write};

use plumbline::files::read::Limit;
use plumbline::files::{Cell, CsvFor, ReadError, ReadOptions, Sheet, read, to_xlsx};
use plumbline::record::Clock;
use zip::write::SimpleFileOptions;

use crate::read::{assert_all, places, refusal, shown, table, with};

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/readings/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

const SURVEY: &str = "G1 本次: 03-08 09:50=0 03-15 09:50=1.234 03-22 09:50=0.5 03-29 09:50=0.25 04-05 09:50=0.125 \
    | G1 累计: 03-08 09:50=0 03-15 09:50=1.234 03-22 09:50=1.734 04-05 09:50=2.109 \
    | G2 本次: 03-08 09:50=0 03-15 09:50=-1 03-22 09:50=-1 03-29 09:50=-1 04-05 09:50=-1 \
    | G2 累计: 03-08 09:50=0 03-15 09:50=-1 03-22 09:50=-2 03-29 09:50=-3 04-05 09:50=-4";

#[test]
fn every_workbook_format_and_epoch_gives_the_same_readings_past_a_cover_sheet() {
    for name in ["survey.xlsx", "survey_1904.xlsx", "survey.xls", "survey_1904.xls", "survey.ods"] {
        let read = table(fixture(name));
        assert_eq!(shown(&read.record), SURVEY, "{name}");
        assert_eq!(read.how.sheet.as_deref(), Some("沉降"), "{name}");
        assert_eq!(places(&read.how.unreadable.first), [(8, 3, "损坏")], "{name}");
        assert_eq!(read.record.series[1].unit.as_deref(), Some("mm"), "{name}");
    }
}

#[test]
fn bare_serial_dates_follow_the_workbooks_epoch() {
    let options = ReadOptions { sheet: Some("level".into()), ..ReadOptions::default() };
    for name in ["survey.xlsx", "survey_1904.xlsx", "survey.xls", "survey_1904.xls", "survey.ods"] {
        assert_eq!(shown(&with(fixture(name), &options).record), "库水位(m): 03-08=170.5 03-09=171", "{name}");
    }
}

#[test]
fn an_unknown_sheet_is_refused_with_the_names_of_the_others() {
    let options = ReadOptions { sheet: Some("rain".into()), ..ReadOptions::default() };
    let sheets = ["封面", "沉降", "Level"].map(String::from).to_vec();
    assert_eq!(
        read("", &fixture("survey.xlsx"), &options),
        Err(ReadError::UnknownSheet { asked: "rain".into(), sheets })
    );
}

#[test]
fn web_pages_and_xml_that_pass_for_xls_are_read() {
    let expected = "A&B x: 03-08=1.5 | A&B y: 03-08=2";
    let page = "<html><head><meta charset=utf-8></head><body><table border=1><tr><th rowspan=2>date<th colspan=2>A&amp;B<tr><th>x<th>y\
        <tr><td>2021-03-08</td><td><b>1.5</b>&nbsp;</td><td>2</td></tr></table>";
    let text = |text: &str| format!("<Cell><Data ss:Type=\"String\">{text}</Data></Cell>");
    let xml = format!(
        "<?xml version=\"1.0\"?><Workbook><Worksheet ss:Name=\"S\"><Table><Row>{}{}</Row><Row><Cell ss:Index=\"2\"><Data>x</Data></Cell>{}</Row><Row>{}{}{}</Row></Table></Worksheet></Workbook>",
        text("date"),
        text("A&amp;B"),
        text("y"),
        text("2021-03-08T00:00:00.000"),
        text("1.5"),
        text("2"),
    );
    assert_all([(page, expected), (&xml, expected)]);
    let signed = [("&minus;2", " | A&B y: 03-08=-2"), ("&le;2", "")];
    for (cell, rest) in signed {
        assert_all([(page.replace("<td>2<", &format!("<td>{cell}<")), &*format!("A&B x: 03-08=1.5{rest}"))]);
    }
}

fn sheet() -> Sheet {
    let time = |text| Cell::Time(Clock::Calendar, Clock::Calendar.parse(text).unwrap());
    let rows = vec![
        vec![time("2021-03-08T09:50"), (0.1 + 0.2).into(), "=1+1".into()],
        vec![time("2021-03-09T09:50"), (-1e-9).into(), "a;@b, \"c\"".into()],
        vec![time("2021-03-10T09:50"), f64::NAN.into(), Cell::Blank],
    ];
    Sheet { name: "a/b".into(), header: ["time", "=累计位移", "note"].map(String::from).to_vec(), rows }
}

#[test]
fn exported_csv_keeps_full_precision_and_runs_no_formula() {
    let csv = "time,'=累计位移,note\n2021-03-08T09:50:00,0.30000000000000004,'=1+1\n\
        2021-03-09T09:50:00,-1e-9,\"a;'@b, \"\"c\"\"\"\n2021-03-10T09:50:00,,\n";
    assert_eq!(sheet().to_csv(CsvFor::Pipe), csv);
    assert_eq!(sheet().to_csv(CsvFor::Download), format!("\u{feff}{csv}"));
}

#[test]
fn an_exported_workbook_reads_back_with_its_text_as_text() {
    let read = table(to_xlsx(&[sheet(), sheet(), Sheet::default()]));
    assert_eq!(shown(&read.record), "=累计位移: 03-08 09:50=0.30000000000000004 03-09 09:50=-0.000000001");
    assert_eq!(read.how.sheets, ["a b", "a b 2", "Sheet"]);
    assert_eq!(read.how.preview[1].cells[2], "=1+1");
}

fn zipped(name: &str, content: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(vec![]));
    archive.start_file(name, SimpleFileOptions::default()).unwrap();
    archive.write_all(content.as_bytes()).unwrap();
    archive.finish().unwrap().into_inner()
}

#[test]
fn input_past_a_limit_is_refused() {
    let repeated = "<table><table-row number-rows-repeated=\"1000000\"><table-cell number-columns-repeated=\"100\" value=\"1\"/></table-row></table>";
    assert_eq!(refusal(zipped("content.xml", repeated)), ReadError::TooLarge(Limit::Cells));
    assert_eq!(refusal(vec![0; Limit::Bytes.most() + 1]), ReadError::TooLarge(Limit::Bytes));
    assert_eq!(refusal("1,".repeat(20_000)), ReadError::TooLarge(Limit::Columns));
    assert_eq!(refusal(format!("1{}2", "\n".repeat(5_000_001))), ReadError::TooLarge(Limit::Rows));
    let ragged = format!("{}{}\n", "1.5,2.5\n".repeat(2000), "7.5,".repeat(16_000));
    assert_eq!(refusal(ragged), ReadError::TooLarge(Limit::Cells));
}

#[test]
fn a_workbook_is_held_to_the_size_that_it_declares() {
    let declaring = |size: u32| {
        let mut bytes = zipped("xl/workbook.xml", &" ".repeat(100_000));
        let directory = bytes.windows(4).rposition(|start| start == b"PK\x01\x02").unwrap();
        bytes[directory + 24..directory + 28].copy_from_slice(&size.to_le_bytes());
        refusal(bytes)
    };
    assert_eq!(declaring(2_000_000_000), ReadError::TooLarge(Limit::UnpackedBytes));
    assert!(matches!(declaring(10), ReadError::BrokenWorkbook(_)));
}

#[test]
fn one_far_away_cell_costs_nothing() {
    assert_eq!(shown(&table(fixture("far_cell.xlsx")).record), "P1: 03-08=1.5 03-15=2.5");
}
