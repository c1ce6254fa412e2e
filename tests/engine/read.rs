//! Text files: separators, encodings, headers and the ways in which numbers are written.

use plumbline::files::read::{DecimalMark, Place};
use plumbline::files::{ReadError, ReadOptions, Table, read};
use plumbline::record::Record;
use plumbline::words::Language;

pub fn with(text: impl AsRef<[u8]>, options: &ReadOptions) -> Table {
    let result = read("test", text.as_ref(), options);
    result.unwrap_or_else(|error| panic!("{error:?} for\n{}", String::from_utf8_lossy(text.as_ref())))
}

pub fn table(text: impl AsRef<[u8]>) -> Table {
    with(text, &ReadOptions::default())
}

pub fn refusal(text: impl AsRef<[u8]>) -> ReadError {
    match read("test", text.as_ref(), &ReadOptions::default()) {
        Ok(table) => panic!("read as {}", shown(&table.record)),
        Err(error) => error,
    }
}

/// `name: time=value time=value | name: …`, with the year left out if it is 2021.
pub fn shown(record: &Record) -> String {
    let series = record.series.iter().map(|series| {
        let reading = |(time, value)| format!(" {}={value}", record.clock.label(time).trim_start_matches("2021-"));
        format!("{}:{}", series.name, series.readings().map(reading).collect::<String>())
    });
    series.collect::<Vec<_>>().join(" | ")
}

/// Checks every case before failing, so that one run shows all that are wrong.
#[track_caller]
pub fn assert_all<'a>(cases: impl IntoIterator<Item = (impl AsRef<[u8]>, &'a str)>) {
    let wrong = cases.into_iter().filter_map(|(text, expected)| {
        let found = read("test", text.as_ref(), &ReadOptions::default());
        let found = found.map_or_else(|error| format!("{error:?}"), |table| shown(&table.record));
        (found != expected)
            .then(|| format!("{:?}\n   found {found}\n  wanted {expected}", String::from_utf8_lossy(text.as_ref())))
    });
    let wrong: Vec<String> = wrong.collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

pub fn places(cells: &[Place]) -> Vec<(usize, usize, &str)> {
    cells.iter().map(|place| (place.row, place.column, place.text.as_str())).collect()
}

const TIDY: &str = "date,P1,P2\n2021-03-08,1.5,10\n2021-03-15,2.25,11\n2021-03-22,-3,12\n";
const READ: &str = "P1: 03-08=1.5 03-15=2.25 03-22=-3 | P2: 03-08=10 03-15=11 03-22=12";

#[test]
fn separators_quotes_and_line_ends_make_no_difference() {
    let by_line = |change: &dyn Fn(&str) -> String| TIDY.lines().map(|line| change(line) + "\n").collect::<String>();
    let separators = [";", "\t", "|", " ", "    ", ", ", " ; ", "，"].map(|separator| TIDY.replace(',', separator));
    let line_ends = ["\r\n", "\r", "\r\r\n", "\n\n", ",\n", ",,,\n"].map(|end| TIDY.replace('\n', end));
    let others = [
        by_line(&|line| format!("\"{}\"", line.replace(',', "\",\""))),
        by_line(&|line| format!("\"{}\"", line.replace(',', "\", \""))),
        by_line(&|line| format!("\"{line}\"")),
        by_line(&|line| format!(",{line}")),
        by_line(&|line| format!("| {} |", line.replace(',', " | "))).replacen('\n', "\n|---|---|---|\n", 1),
        TIDY.replace(',', ";").replace('.', ","),
        TIDY.replace(',', " ").replace('.', ","),
        format!("\u{feff}{}", TIDY.trim_end()),
        format!("sep=;\n{}", TIDY.replace(',', ";")),
        format!("```csv\n{TIDY}```\n"),
        format!("# {TIDY}\0\0\0\0\u{1a}"),
    ];
    assert_all(separators.iter().chain(&line_ends).chain(&others).map(|text| (text, READ)));
}

#[test]
fn chinese_and_western_encodings_are_told_apart() {
    let cases = [
        (encoding_rs::GBK, "观测日期,累计位移(mm),库水位(m)", "GBK"),
        (encoding_rs::GBK, "日期,沉降,水位", "GBK"),
        (encoding_rs::GBK, "时间,位移,温度", "GBK"),
        (encoding_rs::BIG5, "觀測日期,累計位移,水庫水位", "Big5"),
        (encoding_rs::WINDOWS_1252, "Datum,Stauhöhe,Temperatur °C", "windows-1252"),
        (encoding_rs::WINDOWS_1252, "date,déplacement,température", "windows-1252"),
    ];
    for (encoding, header, name) in cases {
        let how = table(encoding.encode(&TIDY.replace("date,P1,P2", header)).0).how;
        assert_eq!((how.columns.join(","), how.encoding.as_deref()), (header.into(), Some(name)));
    }
    let marked = format!("\u{feff}{TIDY}");
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(to_bytes).collect::<Vec<u8>>();
    assert_all([(utf16(u16::to_le_bytes), READ), (utf16(u16::to_be_bytes), READ)]);
    let options = ReadOptions { encoding: Some("utf-16le".into()), ..ReadOptions::default() };
    assert_eq!(shown(&with(&utf16(u16::to_le_bytes)[2..], &options).record), READ);
}

#[test]
fn titles_details_and_footers_are_not_readings() {
    let above = [
        "Settlement of the north abutment\n\n",
        "Settlement of the north abutment,,\n,,\n",
        "Site:,North,\nExported:,2021-04-01,\nSerial:,1234,\n",
        "Start,2021-03-08\nEnd,2021-03-22\nRows,3\n\n",
        "2021-04-01\n",
        "2021-04-01,77,\n",
        "# Logger 7, firmware 2.1; see the manual\n#\n",
        ",Crest,\n",
    ];
    let below_header =
        [",mm,mm\n", "yyyy-mm-dd,[mm],[-]\n", "TS,mm,\n,Avg,Smp\n", "North abutment,,\n", "Initial,0.2,9\n"];
    let below = ["Total,0.75,33\n", "\nMean,0.25,11\nChecked by Li,,\n", ",0.25,11\n", "End of file\n"];
    let texts = (above.map(|lines| format!("{lines}{TIDY}")).into_iter())
        .chain(below_header.map(|lines| TIDY.replacen('\n', &format!("\n{lines}"), 1)))
        .chain(below.map(|lines| format!("{TIDY}{lines}")))
        .chain(
            ["date,P1,P2\n", "Gauge replaced,,\n", ",under water,\n"]
                .map(|line| TIDY.replace("2021-03-15", &format!("{line}2021-03-15"))),
        );
    assert_all(texts.map(|text| (text, READ)));
}

#[test]
fn loggers_and_agencies_own_exports_are_read() {
    assert_all([
        (
            "\"TOA5\",\"Dam\",\"CR6\",\"1\"\n\"TIMESTAMP\",\"RECORD\",\"Crack_Max\",\"Crack_TMx\",\"Tilt\"\n\"TS\",\"RN\",\"mm\",\"\",\"\"\n\"\",\"\",\"Max\",\"TMx\",\"Smp\"\n\
             \"2021-03-08 01:00:00\",0,1.5,\"2021-03-08 00:12:00\",4\n\"2021-03-08 02:00:00\",1,\"NAN\",\"2021-03-08 01:40:00\",5\n",
            "RECORD: 03-08 01:00=0 03-08 02:00=1 | Crack_Max: 03-08 01:00=1.5 | Tilt: 03-08 01:00=4 03-08 02:00=5",
        ),
        (
            "Serial_number:\n2034567\nProject ID:\nDam\nLocation:\nW3\nLEVEL\nUNIT: m\nOffset: 0.000000 m\nTEMPERATURE\nUNIT: C\n\
             Date,Time,LEVEL\n3/18/2021,11:00:00 am,9.81\n3/18/2021,12:00:00 pm,9.82\n3/19/2021,12:00:00 am,9.83\n",
            "LEVEL: 03-18 11:00=9.81 03-18 12:00=9.82 03-19=9.83",
        ),
        (
            "\"Plot Title: 1099\"\n\"#\",\"Date Time, GMT-05:00\",\"Abs Pres, kPa\",\"Stopped\"\n1,03/18/21 11:00:00 PM,101.325,\n2,03/19/21 12:00:00 AM,101.4,\n3,03/19/21 01:00:00 AM,,Logged\n",
            "#: 03-18 23:00=1 03-19=2 03-19 01:00=3 | Abs Pres, kPa: 03-18 23:00=101.325 03-19=101.4",
        ),
        (
            "Data file for DataLogger.\n==========\nCOMPANY    : none\nDATE       : 20/03/2021\n[Logger settings]\n  Serial number =..00-A1234  317.\n  Range =1750,0 cm\n\n[Data]\n2\n\
             Date/time;Pressure[cm];Temperature[°C]\n2021/03/08 12:00:00;1034,500;9,870\n2021/03/08 13:00:00;1035,125;9,900\nEND OF DATA FILE OF DATALOGGER FOR WINDOWS\n",
            "Pressure[cm]: 03-08 12:00=1034.5 03-08 13:00=1035.125 | Temperature[°C]: 03-08 12:00=9.87 03-08 13:00=9.9",
        ),
        (
            "[Channel 1]\n  Identification =PRESSURE\n[Data]\n3\n2021/03/08 12:00:00.0     1034.5       9.87\n2021/03/08 13:00:00.0     1035.1       9.90\n2021/03/08 14:00:00.0     1035.3       9.91\nEND OF DATA\n",
            "Column B: 03-08 12:00=1034.5 03-08 13:00=1035.1 03-08 14:00=1035.3 | Column C: 03-08 12:00=9.87 03-08 13:00=9.9 03-08 14:00=9.91",
        ),
        (
            "# retrieved: 2021-04-01 10:00:00 EDT\n#\nagency_cd\tdatetime\t7_00065\t7_00065_cd\n5s\t20d\t14n\t10s\nUSGS\t2021-03-08\t4.1\tA\nUSGS\t2021-03-09\t4.3\tP\n",
            "7_00065: 03-08=4.1 03-09=4.3",
        ),
        (
            "Year,Julian Day,Time,Digits\n2021,67,900,8101.2\n2021,67,2130,8100.7\n2021,68,0,8099.9\n",
            "Digits: 03-08 09:00=8101.2 03-08 21:30=8100.7 03-09=8099.9",
        ),
        (
            "\"date\",\"P1\"\n\"1\",2021-03-08,1.5\n\"2\",2021-03-15,2.5\n",
            "Column A: 03-08=1 03-15=2 | P1: 03-08=1.5 03-15=2.5",
        ),
        (
            "Date Time Level (m) Temp\n2021-03-08 09:50 1.5 7\n2021-03-09 09:50 2.5 8\n",
            "Level (m): 03-08 09:50=1.5 03-09 09:50=2.5 | Temp: 03-08 09:50=7 03-09 09:50=8",
        ),
    ]);
}

fn values(cells: &[&str]) -> String {
    let rows: String = (10..).zip(cells).map(|(day, cell)| format!("2021-03-{day}\t{cell}\n")).collect();
    format!("date\tP1\n{rows}")
}

#[test]
fn numbers_are_read_however_they_are_typed() {
    let cases: [(&[&str], &[f64]); 14] = [
        (&["−1.5", "１２．５", "+3", "4.5-", "- 2", "'7"], &[-1.5, 12.5, 3.0, -4.5, -2.0, 7.0]),
        (&["1.5e-3", "1,5E+03", "2.5D+01", ".5", "6."], &[0.0015, 1500.0, 25.0, 0.5, 6.0]),
        (&["1.5 mm", "2mm", "3"], &[1.5, 2.0, 3.0]),
        (&["99.1%", "100%"], &[99.1, 100.0]),
        (&["1.200,5", "1.201", "998"], &[1200.5, 1201.0, 998.0]),
        (&["1,200.5", "1,201", "998"], &[1200.5, 1201.0, 998.0]),
        (&["999.5", "1,001"], &[999.5, 1001.0]),
        (&["1 200,5", "1\u{a0}201,5", "1'202.5"], &[1200.5, 1201.5, 1202.5]),
        (&["3,246", "3,24"], &[3.246, 3.24]),
        (&["3.246", "3.247"], &[3.246, 3.247]),
        (&["1.254", "1,26", "1.262"], &[1.254, 1.26, 1.262]),
        (&["1.25", "1,261", "1.27"], &[1.25, 1.261, 1.27]),
        (&["0.4", "(0.2)", "1.5"], &[0.4, -0.2, 1.5]),
        (&["1886.0012", "0.30000000000000004"], &[1886.0012, 0.30000000000000004]),
    ];
    for (cells, expected) in cases {
        assert_eq!(table(values(cells)).record.series[0].values, expected, "{cells:?}");
    }
}

#[test]
fn a_comma_that_could_separate_thousands_is_asked_about() {
    let text = values(&["3,246", "3,251"]);
    let error = refusal(&text);
    assert_eq!(error.choice_words(Language::English), ["decimal comma: 3.246", "decimal point: 3246"]);
    let answers = error.answers(&ReadOptions::default()).concat();
    let first_values: Vec<f64> =
        answers.iter().map(|options| with(&text, options).record.series[0].values[0]).collect();
    assert_eq!(first_values, [3.246, 3246.0]);
    assert_eq!(table(text.replace('\t', ";")).how.decimal_mark, Some(DecimalMark::Comma));
    assert_all([
        ("1,25\n1,61\n2,3\n", "Column A: 1=1.25 2=1.61 3=2.3"),
        ("day,mm\n1,25\n2,61\n3,3\n", "mm: 1=25 2=61 3=3"),
    ]);
    assert!(matches!(refusal("1,25\n2,61\n3,3\n"), ReadError::WhichDecimalMark { .. }));
}

#[test]
fn a_missing_value_never_shifts_a_column_or_becomes_zero() {
    let expected = "P1: 03-08=1.5 03-22=-3 | P2: 03-08=10 03-15=11 03-22=12";
    let markers = ["", " ", "NAN", "n/a", "#N/A", "-", "--", "/", "缺测", "null", "-9999", "-999.9", "6999", "1e30"];
    assert_all(markers.map(|marker| (TIDY.replace("2.25", marker), expected)));
    assert_all([
        ("date         P1    P2\n2021-03-08  1.5    10\n2021-03-15         11\n2021-03-22   -3    12\n", expected),
        (&TIDY.replace("2.25", "").replace(',', " "), expected),
    ]);
    let unplaceable = table("date P1 P2\n2021-03-08 1.5 10\n2021-03-15 11.5\n2021-03-22 -3 12\n");
    assert_eq!(shown(&unplaceable.record), "P1: 03-08=1.5 03-22=-3 | P2: 03-08=10 03-22=12");
    assert_eq!(places(&unplaceable.how.skipped.first), [(3, 0, "2021-03-15 11.5 …")]);
    assert_all([("mm\n1.5\n\n2.5\nerr\n3.5\n4\n5\n", "mm: 1=1.5 3=2.5 5=3.5 6=4 7=5")]);
}

#[test]
fn a_code_among_readings_of_its_size_is_a_reading() {
    assert_eq!(table(values(&["-990", "-999", "-1004"])).record.series[0].len(), 3);
    assert_eq!(table(values(&["9950", "9980", "9999"])).record.series[0].len(), 3);
    let options = ReadOptions { missing: vec![0.0], ..ReadOptions::default() };
    let read = with(values(&["175.2", "0", "175.4"]), &options);
    assert_eq!((read.record.series[0].len(), places(&read.how.no_reading.first)), (2, vec![(3, 1, "0")]));
}

#[test]
fn a_cell_that_cannot_be_read_is_reported_by_row_and_column() {
    let text =
        values(&["175.1 m", "about 2", "#DIV/0!", "175.2", "<0.1", "17520 cm", "(175.3)", "1.2.3", "inf", "175.4"]);
    let read = table(format!("\r\n\r\n{}", text.replace('\n', "\r\n").replace("P1", "P1\r\n")));
    assert_eq!(read.record.series[0].values, [175.1, 175.2, 175.4]);
    let rows: Vec<usize> = read.how.unreadable.first.iter().map(|place| place.row).collect();
    assert_eq!(rows, [6, 7, 9, 10, 11, 12, 13]);
    let notice = &read.how.notices(read.record.clock, Language::English)[0];
    assert_eq!(notice.line(1), "7 cells could not be read: “about 2” (row 6, column B); …");
}

#[test]
fn a_stray_comma_or_quote_does_not_move_readings() {
    let slipped = table(format!("{TIDY}2021-03-29,4,5,13\n2021-04-05,5,14\n2021-04-12,6,15\n"));
    assert_eq!(slipped.record.series[1].values, [10.0, 11.0, 12.0, 14.0, 15.0]);
    assert_eq!(places(&slipped.how.slipped.first), [(5, 0, "2021-03-29")]);
    assert_eq!(refusal("date,P1\n2021-03-08,1,5\n2021-03-15,2,25\n"), ReadError::TooManyCells { row: 2 });
    assert_eq!(refusal(TIDY.replace(",10", ",\"10")), ReadError::OpenQuote { row: 2 });
    assert_all([("date,P1,note\n2021-03-08,1.5,\"wet,\nwindy\"\n2021-03-15,2,5\" pipe\n", "P1: 03-08=1.5 03-15=2")]);
}

#[test]
fn rows_are_sorted_repeats_averaged_and_blank_rows_asked_for() {
    let read = table(
        "date,P1,level\n2021-03-29,,4\n2021-03-22,3,3\n2021-03-15,2,2\n2021-03-15,2.5,2\n2021-03-10,,1\n2021-03-08,1,1\n",
    );
    let series = &read.record.series[0];
    assert_eq!(series.values, [1.0, 2.25, 3.0]);
    assert_eq!(series.pending.iter().map(|&time| read.record.clock.label(time)).collect::<Vec<_>>(), ["2021-03-29"]);
    let repeat = &read.how.repeated.first[0];
    assert!(read.how.newest_first && (repeat.readings, repeat.low, repeat.high) == (2, 2.0, 2.5));
}

#[test]
fn what_is_no_table_is_refused_with_a_cause() {
    assert_eq!(refusal(" \n"), ReadError::Empty);
    assert_eq!(refusal("date,P1\n"), ReadError::NoReadings);
    assert_eq!(refusal("Dear all,\nthe readings are attached.\n"), ReadError::NoReadings);
    assert_eq!(refusal(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01"), ReadError::NotATable);
    assert_eq!(refusal("{\"readings\": [1,\n2,\n3]}"), ReadError::NotATable);
    assert!(matches!(refusal(b"PK\x03\x04 cut short"), ReadError::BrokenWorkbook(_)));
}

/// Forty days of two columns.
fn days(header: &str, cells: impl Fn(usize) -> String) -> String {
    let row = |at: usize| format!("2021-{:02}-{:02}{}\n", 3 + at / 20, 1 + at % 20, cells(at));
    format!("{header}\n{}", (0..40).map(row).collect::<String>())
}

#[test]
fn one_stray_decimal_comma_does_not_make_thousands_of_another_column() {
    let text = days("date\tP1\tP2", |at| format!("\t{}\t152.{}", if at == 7 { "2,5" } else { "0" }, 301 + at));
    let error = refusal(&text);
    assert_eq!(error.choice_words(Language::English), ["decimal point: 152.301", "decimal comma: 152301"]);
    let read = with(&text, &error.answers(&ReadOptions::default())[0][0]);
    assert_eq!((read.record.series[0].values[7], read.record.series[1].values[0]), (2.5, 152.301));
}

#[test]
fn a_glitch_does_not_turn_codes_into_readings() {
    let cell =
        |at| [(3, "55555"), (20, "-9999"), (21, "-9999")].iter().find(|odd| odd.0 == at).map_or("10.5", |odd| odd.1);
    assert_eq!(table(days("date,P1", |at| format!(",{}", cell(at)))).how.no_reading.count, 2);
}

#[test]
fn brackets_are_a_minus_sign_only_where_one_is_possible_and_that_is_said() {
    let text = values(&["0.4", "(0.2)", "1.5"]);
    assert_eq!(places(&table(&text).how.negated.first), [(3, 1, "(0.2)")]);
    assert_eq!(places(&table(text.replace("P1", "seepage")).how.unreadable.first), [(3, 1, "(0.2)")]);
}

#[test]
fn a_stray_comma_is_noticed_before_a_column_of_notes_too() {
    for note in ["ok", ""] {
        let read =
            table(days("date,P1,P2,note", |at| format!(",{},3.4,{note}", if at == 5 { "12,5" } else { "12.5" })));
        assert_eq!((places(&read.how.slipped.first), read.record.series[1].len()), (vec![(7, 0, "2021-03-06")], 39));
    }
}

#[test]
fn sensors_named_as_points_are_not_taken_for_the_column_of_points() {
    for header in ["date,Point 1,Point 2", "date,Sensor A,Sensor B", "日期,测点1,测点2"] {
        let read = table(days(header, |at| format!(",{},{}", at / 8, at / 5)));
        assert_eq!(read.record.series.iter().map(|series| series.len()).collect::<Vec<_>>(), [40, 40], "{header}");
    }
}
