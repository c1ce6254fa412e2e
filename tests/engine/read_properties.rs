//! Seeded properties: any table comes back from any form, and no damage makes the reader panic.

use plumbline::files::read::{DateOrder, DecimalMark, Layout, TimeCount};
use plumbline::files::{Cell, ReadError, ReadOptions, Sheet, read, to_xlsx};
use plumbline::random::{Stream, stream};
use plumbline::record::{Clock, DAY, Record, Series, civil_time};
use plumbline::words::Language;
use rand::RngExt;

const DATES: [(&str, Option<DateOrder>); 7] = [
    ("%Y-%m-%dT%H:%M:%S", None),
    ("%Y/%-m/%-d %-H:%M", None),
    ("%d.%m.%Y %H:%M", Some(DateOrder::DayFirst)),
    ("%-m/%-d/%Y %-I:%M %p", Some(DateOrder::MonthFirst)),
    ("%d-%b-%Y %H:%M", None),
    ("%Y年%-m月%-d日 %-H时%M分", None),
    ("%Y%m%d%H%M", None),
];

fn pick<T: Copy>(random: &mut Stream, choices: &[T]) -> T {
    choices[random.random_range(0..choices.len() as u32) as usize]
}

/// Times, and for each of a few points a reading or none at each time.
fn invented(random: &mut Stream) -> (Vec<f64>, Vec<Vec<Option<f64>>>) {
    let step = pick(random, &[600.0, 3600.0, DAY, 7.0 * DAY]);
    let mut time = f64::from(random.random_range(9000..20_000)) * DAY;
    let mut next = |random: &mut Stream| {
        time += step * f64::from(random.random_range(1..4));
        time
    };
    let times: Vec<f64> = (0..random.random_range(5..40)).map(|_| next(random)).collect();
    let point = |random: &mut Stream| {
        let (base, scale) = (pick(random, &[0, 17_000, 188_600]), pick(random, &[10.0, 100.0, 1000.0]));
        let reading = |at: usize| {
            (at < 2 || random.random_bool(0.85)).then(|| f64::from(base + random.random_range(-400..400)) / scale)
        };
        (0..times.len()).map(reading).collect()
    };
    let points = (0..random.random_range(2..5)).map(|_| point(random)).collect();
    (times, points)
}

/// The table in a form drawn at random, and the answers to any question that the form raises.
fn written(
    random: &mut Stream,
    times: &[f64],
    points: &[Vec<Option<f64>>],
) -> (Vec<u8>, Option<DateOrder>, DecimalMark) {
    let (format, order) = pick(random, &DATES);
    let (separator, mark) = pick(random, &[(",", "."), (";", ","), (";", "."), ("\t", "."), ("\t", ","), ("|", ".")]);
    let blank = pick(random, &["", "NAN", "-9999", "--"]);
    let date = |at: usize| civil_time(times[at]).format(format).to_string();
    let value =
        |point: usize, at: usize| points[point][at].map_or(blank.into(), |value| value.to_string().replace('.', mark));
    let mut order_of_rows: Vec<usize> = (0..times.len()).collect();
    if random.random() {
        order_of_rows.reverse();
    }
    let (ats, names) = (|| order_of_rows.iter().copied(), || 0..points.len());
    let row =
        |first: String, rest: &mut dyn Iterator<Item = String>| [first].into_iter().chain(rest).collect::<Vec<_>>();
    let mut rows: Vec<Vec<String>> = vec![];
    match pick(random, if format.ends_with("%d%H%M") { &Layout::ALL[..2] } else { &Layout::ALL[..3] }) {
        Layout::Wide => {
            rows.push(row("观测时间".into(), &mut names().map(|point| format!("P{point}"))));
            rows.extend(random.random_bool(0.3).then(|| row(String::new(), &mut names().map(|_| "mm".into()))));
            rows.extend(ats().map(|at| row(date(at), &mut names().map(|point| value(point, at)))));
        }
        Layout::Long => {
            rows.push(["测点编号", "观测时间", "value"].map(String::from).to_vec());
            rows.extend(
                ats().flat_map(|at| names().map(move |point| vec![format!("P{point}"), date(at), value(point, at)])),
            );
        }
        _ => {
            rows.push(row("测点编号".into(), &mut ats().map(date)));
            rows.extend(names().map(|point| row(format!("P{point}"), &mut ats().map(|at| value(point, at)))));
        }
    }
    let (title, footer) = (
        pick(random, &["", "大坝变形观测成果表\n", "Exported 2024-01-01 by Logger 7\n\n"]),
        pick(random, &["", "\n", "End of report\n"]),
    );
    let lines: String = rows.iter().map(|row| row.join(separator) + "\n").collect();
    let text = format!("{title}{lines}{footer}").replace('\n', pick(random, &["\n", "\r\n", "\r"]));
    let bytes = match random.random_range(0..3) {
        0 => text.into_bytes(),
        1 => encoding_rs::GBK.encode(&text).0.into_owned(),
        _ => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    };
    (bytes, order, if mark == "," { DecimalMark::Comma } else { DecimalMark::Point })
}

fn assert_same(record: &Record, times: &[f64], points: &[Vec<Option<f64>>], context: &str) {
    assert_eq!(record.series.len(), points.len(), "{context}");
    for (point, (series, values)) in record.series.iter().zip(points).enumerate() {
        let expected: Vec<(f64, f64)> =
            times.iter().zip(values).filter_map(|(&time, &value)| Some((time, value?))).collect();
        assert!(series.name.starts_with(&format!("P{point}")), "{context}: {}", series.name);
        assert_eq!(series.readings().collect::<Vec<_>>(), expected, "{context}");
    }
}

#[test]
fn a_table_comes_back_exactly_from_any_text_form_or_raises_a_question() {
    for seed in 0..rounds(200) {
        let mut random = stream(seed, 0);
        let (times, points) = invented(&mut random);
        let (bytes, order, mark) = written(&mut random, &times, &points);
        let mut options = ReadOptions::default();
        let record = loop {
            match read("", &bytes, &options) {
                Ok(table) => break table.record,
                Err(ReadError::WhichDateOrder { .. }) if options.date_order.is_none() => {
                    options.date_order = Some(order.unwrap())
                }
                Err(ReadError::WhichDecimalMark { .. }) if options.decimal_mark.is_none() => {
                    options.decimal_mark = Some(mark)
                }
                Err(error) => panic!("seed {seed}: {error:?}\n{}", String::from_utf8_lossy(&bytes)),
            }
        };
        assert_same(
            &record,
            &times,
            &points,
            &format!("seed {seed}\n{}", String::from_utf8_lossy(&bytes).replace('\r', "\n").replace('\0', "")),
        );
    }
}

#[test]
fn a_table_comes_back_exactly_from_a_workbook() {
    for seed in 0..20 {
        let (times, points) = invented(&mut stream(seed, 1));
        let header = ["time".into()].into_iter().chain((0..points.len()).map(|point| format!("P{point}"))).collect();
        let row = |at: usize| {
            [Cell::Time(Clock::Calendar, times[at])]
                .into_iter()
                .chain(points.iter().map(|values| values[at].into()))
                .collect()
        };
        let bytes = to_xlsx(&[Sheet { name: "S".into(), header, rows: (0..times.len()).map(row).collect() }]);
        assert_same(
            &read("", &bytes, &ReadOptions::default()).unwrap().record,
            &times,
            &points,
            &format!("seed {seed}"),
        );
    }
}

/// `READ_ROUNDS=200000 cargo test --test engine read_properties` makes a long run.
fn rounds(usually: u64) -> u64 {
    std::env::var("READ_ROUNDS").ok().and_then(|rounds| rounds.parse().ok()).unwrap_or(usually)
}

const SCRAPS: &str = ",|,|;|\t| |  |\n|\n|\n|\r|\"|-|/|.|:|+|(|)|e|T|Z|0|1|7|12|31|99|2021|44273|20210318|99999999999999999999|1e308|-9999|1,250|\
    2021-03-18|2021-03-19|3/4/21|09:50|Mar|pm|年|月|日|时|第3期|−|１|°|date|time|year|month|day|point|depth|mm|Total|\
    <table>|<tr>|<td>|<td colspan=9>|<td rowspan=3>|\0|\u{feff}|İ";

fn damaged(random: &mut Stream) -> Vec<u8> {
    let scraps: Vec<&str> = SCRAPS.split('|').collect();
    let (times, points) = invented(random);
    let mut bytes = match random.random_range(0..3) {
        0 => written(random, &times[..5], &points).0,
        1 => (0..random.random_range(1..80)).map(|_| pick(random, &scraps)).collect::<String>().into_bytes(),
        _ => {
            let width = random.random_range(1..6);
            let cell = |at: u32| {
                [
                    pick(random, &scraps[11..]),
                    pick(random, &["", "", "", "1", ".5"]),
                    if at.is_multiple_of(width) { "\n" } else { "," },
                ]
                .concat()
            };
            (1..40).map(cell).collect::<String>().into_bytes()
        }
    };
    for _ in 0..random.random_range(0..8) {
        let at = random.random_range(0..=bytes.len() as u32) as usize;
        let end = (at + random.random_range(0..6_u32) as usize).min(bytes.len());
        bytes.splice(at..end, pick(random, &scraps).bytes());
    }
    bytes
}

fn any_options(random: &mut Stream) -> ReadOptions {
    fn sometimes<T: Copy>(random: &mut Stream, choices: &[T]) -> Option<T> {
        random.random_bool(0.1).then(|| pick(random, choices))
    }
    ReadOptions {
        delimiter: sometimes(random, &[',', ' ', '"', '\n', '年']),
        decimal_mark: sometimes(random, &DecimalMark::ALL),
        layout: sometimes(random, &Layout::ALL),
        first_row: sometimes(random, &[0, 1, 3, usize::MAX]),
        header_rows: sometimes(random, &[0, 1, 4, usize::MAX]),
        time: sometimes(random, &["A", "B", "C"]).map(String::from),
        point: sometimes(random, &["A", "B"]).map(String::from),
        date_order: sometimes(random, &DateOrder::ALL),
        time_count: sometimes(random, &TimeCount::ALL),
        ..ReadOptions::default()
    }
}

#[test]
fn damaged_files_give_a_whole_record_or_an_error_in_words() {
    let mut accepted = 0;
    for seed in 0..rounds(1500) {
        let mut random = stream(seed, 2);
        let (bytes, options) = (damaged(&mut random), any_options(&mut random));
        let context = || format!("seed {seed}: {:?} {options:?}", String::from_utf8_lossy(&bytes));
        match std::panic::catch_unwind(|| read("", &bytes, &options)).unwrap_or_else(|_| panic!("{}", context())) {
            Ok(table) => {
                assert!(table.record.is_whole() && !table.record.series.iter().any(Series::is_empty), "{}", context());
                accepted += 1;
            }
            Err(error) => assert!(!error.words(Language::Chinese).is_empty()),
        }
    }
    assert!(accepted > 250, "only {accepted} files reached the later steps");
}
