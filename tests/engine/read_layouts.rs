//! Tables that are not one column for each series, and what the columns are taken to measure.

use plumbline::files::read::Layout;
use plumbline::files::{ReadError, ReadOptions, first_target, join, likely_drivers};
use plumbline::record::{Record, Role};

use crate::read::{assert_all, places, shown, table, with};

#[test]
fn stacked_headers_give_each_column_its_group() {
    assert_all([
        (
            "沉降观测成果表,,,,\n日期,G1,,G2,\n,本次,累计,本次,累计\n,mm,mm,mm,mm\n2021-03-08,1,2,3,4\n",
            "G1 本次: 03-08=1 | G1 累计: 03-08=2 | G2 本次: 03-08=3 | G2 累计: 03-08=4",
        ),
        (
            "Date,Reservoir,Air,Rain\n,level,temperature,\n2021-03-08,1,2,3\n",
            "Reservoir level: 03-08=1 | Air temperature: 03-08=2 | Rain: 03-08=3",
        ),
        (
            "date,Deflection (mm),\n,0.5,1\n2021-03-08,1,2\n2021-03-09,3,4\n",
            "Deflection (mm) 0.5: 03-08=1 03-09=3 | Deflection (mm) 1: 03-08=2 03-09=4",
        ),
        ("date,101,102\n2021-03-08,1,2\n", "101: 03-08=1 | 102: 03-08=2"),
        ("day,0.5,1.0\n1,1,2\n3,2,4\n", "0.5: 1=1 3=2 | 1.0: 1=2 3=4"),
        ("date,P1,P1\n,m,kPa\n2021-03-08,1,2\n", "P1 (m): 03-08=1 | P1 (kPa): 03-08=2"),
        ("date,P1,P1\n2021-03-08,1,2\n", "P1: 03-08=1 | P1 (2): 03-08=2"),
        ("date,\"Head\n(m)\"\n2021-03-08,1\n", "Head (m): 03-08=1"),
        ("Plate 7\n2021-03-08,1\n2021-03-09,2\n", "Column B: 03-08=1 03-09=2"),
    ]);
}

#[test]
fn tables_side_by_side_keep_their_own_dates() {
    let expected = "P1: 03-08=1 03-15=2 03-22=3 | level: 03-01=170 03-02=171";
    assert_all([
        (
            "date,P1,,date,level\n2021-03-08,1,,2021-03-01,170\n2021-03-15,2,,2021-03-02,171\n2021-03-22,3,,,\n",
            expected,
        ),
        ("date,P1,day,level\n2021-03-08,1,2021-03-01,170\n2021-03-15,2,2021-03-02,171\n2021-03-22,3\n", expected),
        ("P1,date,level,date\n1,2021-03-08,170,2021-03-01\n2,2021-03-15,171,2021-03-02\n3,2021-03-22,,\n", expected),
        (
            "A1,,A2,\n日期,沉降,日期,沉降\n2021-03-08,1,2021-03-09,5\n2021-03-15,2,2021-03-16,6\n",
            "A1 沉降: 03-08=1 03-15=2 | A2 沉降: 03-09=5 03-16=6",
        ),
        ("天数,S1,天数,S2\n1,0.5,2,0.6\n4,0.7,9,0.8\n", "S1: 1=0.5 4=0.7 | S2: 2=0.6 9=0.8"),
    ]);
}

#[test]
fn long_format_gives_a_series_for_each_point() {
    let expected = "A1 mm: 03-08=1 03-15=2 | B2 mm: 03-08=5 03-15=6";
    assert_all([
        ("point,date,mm\nA1,2021-03-08,1\nA1,2021-03-15,2\nB2,2021-03-08,5\nB2,2021-03-15,6\n", expected),
        (
            "date,who,where,mm\n2021-03-08,Li,A1,1\n2021-03-08,Li,B2,5\n2021-03-15,Wu,A1,2\n2021-03-15,Wu,B2,6\n",
            expected,
        ),
        ("测点,日期,mm\nA1,2021-03-08,1\n,2021-03-15,2\nB2,2021-03-08,5\n,2021-03-15,6\n", expected),
        ("日期,测点,mm\n2021-03-08,A1,1\n,B2,5\n2021-03-15,A1,2\n,B2,6\n", expected),
        ("mm,date,point\n1,2021-03-08,A1\n5,2021-03-08,B2\n2,2021-03-15,A1\n6,2021-03-15,B2\n", expected),
        (
            "id,date,mm\n7,2021-03-08,1\n9,2021-03-08,5\n7,2021-03-15,2\n9,2021-03-15,6\n",
            "7 mm: 03-08=1 03-15=2 | 9 mm: 03-08=5 03-15=6",
        ),
        (
            "date,depth,mm\n2021-03-08,0.5,1\n2021-03-08,1.5,5\n2021-03-15,0.5,2\n2021-03-15,1.5,6\n",
            "0.5 mm: 03-08=1 03-15=2 | 1.5 mm: 03-08=5 03-15=6",
        ),
        (
            "sensor,date,mm\nA1,2021-03-08,1\nB2,2021-03-09,5\nA1,2021-03-15,2\nB2,2021-03-16,6\n",
            "A1 mm: 03-08=1 03-15=2 | B2 mm: 03-09=5 03-16=6",
        ),
        (
            "A1,2021-03-08,1\nA1,2021-03-15,2\nB2,2021-03-09,5\nB2,2021-03-16,6\n",
            "A1 Column C: 03-08=1 03-15=2 | B2 Column C: 03-09=5 03-16=6",
        ),
        ("point,period,mm\nA1,1,1\nA1,2,2\nB2,1,5\nB2,2,6\n", "A1 mm: 1=1 2=2 | B2 mm: 1=5 2=6"),
        ("point,mm\nA1,1\nA1,2\nB2,5\nB2,6\n", "A1 mm: 1=1 2=2 | B2 mm: 1=5 2=6"),
        (
            "date,mm,status\n2021-03-08,1,ok\n2021-03-09,2,ok\n2021-03-10,3,wet\n2021-03-11,4,wet\n",
            "mm: 03-08=1 03-09=2 03-10=3 03-11=4",
        ),
    ]);
    let rows = ["08", "15"].map(|day| {
        ["A,rain,mm", "A,level,m", "B,rain,mm", "B,level,m"].map(|key| format!("2021-03-{day},{key},1.5\n")).concat()
    });
    let read = table(format!("date,station,parameter,unit,value\n{}", rows.concat()));
    let found: Vec<_> =
        read.record.series.iter().map(|series| (series.name.as_str(), series.unit.as_deref(), series.role)).collect();
    assert_eq!(found[2..], [("B rain value", Some("mm"), Role::Rain), ("B level value", Some("m"), Role::Level)]);
    assert_eq!((read.how.layout, read.how.point_columns), (Layout::Long, vec![1, 2]));
}

#[test]
fn points_in_rows_with_times_across_are_turned() {
    let expected = "A1: 03-08=1 03-15=2 | B2: 03-08=5 03-15=6";
    assert_all([
        ("point,2021-03-08,2021-03-15\nA1,1,2\nB2,5,6\n", expected),
        (
            "沉降汇总表\n单位：mm\n序号,点号,初始高程,2021/3/8,2021/3/15,备注\n1,A1,10.5,1,2,\n2,B2,10.7,5,6,新设\n",
            expected,
        ),
        ("pid,kind,20210308,20210315\nA1,ps,1,2\nB2,ps,5,6\n", expected),
        ("pid,D20210308,D20210315\nA1,1,2\nB2,5,6\n", expected),
        ("期数,第1期,第2期\n日期,2021-03-08,2021-03-15\nA1,1,2\nB2,5,6\n", expected),
        ("点号,第1期,第2期\nA1,1,2\n", "A1: 1=1 2=2"),
        ("depth (m),2021-03-08,2021-03-15\n0.5,1,2\n1.5,5,6\n", "0.5: 03-08=1 03-15=2 | 1.5: 03-08=5 03-15=6"),
        (
            "点号,2021-03-08,,2021-03-15,\n,本次,累计,本次,累计\nA1,1,1,2,3\nB2,5,5,6,11\n",
            "A1 本次: 03-08=1 03-15=2 | B2 本次: 03-08=5 03-15=6 | A1 累计: 03-08=1 03-15=3 | B2 累计: 03-08=5 03-15=11",
        ),
        ("期数,1,2,3\n沉降,0.5,0.7,0.8\n", "沉降: 1=0.5 2=0.7 3=0.8"),
        ("1.5,2.5,3,3.2,3.3,3.5\n", "Row 1: 1=1.5 2=2.5 3=3 4=3.2 5=3.3 6=3.5"),
    ]);
    let read = table("Settlement (mm)\npoint,2021-03-08,2021-03-15,2021-03-22\nA1,1,lost,3\n");
    assert_eq!(
        (places(&read.how.unreadable.first), read.record.series[0].unit.as_deref()),
        (vec![(3, 2, "lost")], Some("mm"))
    );
}

#[test]
fn tables_one_below_another_are_not_mixed() {
    let (march, again, april) =
        ("2021-03-08,1\n2021-03-15,2\n", "2021-03-08,5\n2021-03-15,6\n", "2021-04-05,5\n2021-04-12,6\n");
    assert_all([
        (format!("date,A1\n{march}\ndate,B2\n{again}"), "A1: 03-08=1 03-15=2 | B2: 03-08=5 03-15=6"),
        (format!("A1\ndate,mm\n{march}\nB2\ndate,mm\n{again}"), "A1 mm: 03-08=1 03-15=2 | B2 mm: 03-08=5 03-15=6"),
        (format!("date,mm\nA1\n{march}B2\n{again}"), "A1 mm: 03-08=1 03-15=2 | B2 mm: 03-08=5 03-15=6"),
        (
            format!("测点：A1\n日期,mm\n{march}测点：B2\n日期,mm\n{april}"),
            "A1 mm: 03-08=1 03-15=2 | B2 mm: 04-05=5 04-12=6",
        ),
        (format!("date,mm\n{march}date,mm\n{again}"), "Table 1 mm: 03-08=1 03-15=2 | Table 2 mm: 03-08=5 03-15=6"),
        (format!("Page 1\ndate,mm\n{march}Page 2\ndate,mm\n{april}"), "mm: 03-08=1 03-15=2 04-05=5 04-12=6"),
    ]);
}

#[test]
fn a_table_of_station_details_above_the_readings_is_passed_over() {
    assert_all([
        (
            "Well,X,Y,Drilled\nW1,1950,3600,1985-11-14\n\nWell,Date,Head\nW1,2021-03-08,1\nW1,2021-03-09,2\nW1,2021-03-10,3\n",
            "Head: 03-08=1 03-09=2 03-10=3",
        ),
        ("Channel,Gain\n1,2.5\n\ntime (s),P1\n0,1.5\n1,2.5\n2,3.5\n", "P1: 0=1.5 1=2.5 2=3.5"),
    ]);
}

#[test]
fn the_user_can_overrule_the_header_the_layout_a_unit_and_a_role() {
    let text = "Site,Crest,Toe\ndate,x,y\n2021-03-01,0,0\n2021-03-08,1,2\n";
    let read = |options: ReadOptions| shown(&with(text, &options).record);
    assert_eq!(
        read(ReadOptions { header_rows: Some(2), ..ReadOptions::default() }),
        "Crest x: 03-01=0 03-08=1 | Toe y: 03-01=0 03-08=2"
    );
    assert_eq!(read(ReadOptions { first_row: Some(4), ..ReadOptions::default() }), "x: 03-08=1 | y: 03-08=2");
    assert_eq!(
        read(ReadOptions { header_rows: Some(0), ..ReadOptions::default() }),
        "Column B: 03-01=0 03-08=1 | Column C: 03-01=0 03-08=2"
    );
    let long_record: String = (10..28).map(|day| format!("2021-03-{day},{day}.5\n")).collect();
    let late = with(format!("date,P1\n{long_record}"), &ReadOptions { first_row: Some(19), ..ReadOptions::default() });
    assert_eq!(shown(&late.record), "P1: 03-27=27.5");
    let options = ReadOptions {
        units: vec![("y".into(), "m".into())],
        roles: vec![("y".into(), Role::Level)],
        ..ReadOptions::default()
    };
    let series = &with(text, &options).record.series[1];
    assert_eq!((series.unit.as_deref(), series.role), (Some("m"), Role::Level));
    let long = "point,date,mm\nA,2021-03-08,1\nB,2021-03-08,3\nA,2021-03-09,2\nB,2021-03-09,4\n";
    assert_eq!(
        shown(&with(long, &ReadOptions { layout: Some(Layout::Wide), ..ReadOptions::default() }).record),
        "mm: 03-08=2 03-09=3"
    );
    let across = ReadOptions { layout: Some(Layout::Across), ..ReadOptions::default() };
    assert_eq!(shown(&with("A1,1.5,2.5,3\nB2,5,6.5,7\n", &across).record), "A1: 1=1.5 2=2.5 3=3 | B2: 1=5 2=6.5 3=7");
}

fn record(names: &[&str]) -> Record {
    let rows: String = (10..20)
        .map(|day| format!("2021-03-{day}{}\n", format!("\t{}.5", day * day % 7).repeat(names.len())))
        .collect();
    table(format!("date\t{}\n{rows}", names.join("\t"))).record
}

#[test]
fn roles_and_units_come_from_english_and_chinese_names() {
    let cases = [
        ("pz3_level_m", Role::Sensor, "m"),
        ("p02_head_m", Role::Sensor, "m"),
        ("Groundwater level [m]", Role::Sensor, "m"),
        ("UP3水位(m)", Role::Sensor, "m"),
        ("累计位移（毫米）", Role::Sensor, "mm"),
        ("沉降量/mm", Role::Sensor, "mm"),
        ("沉降速率(mm/d)", Role::Sensor, "mm/d"),
        ("Abs Pres, kPa", Role::Sensor, "kPa"),
        ("Piezometer A", Role::Sensor, ""),
        ("Strain (με)", Role::Sensor, "µε"),
        ("reservoir_level_m", Role::Level, "m"),
        ("库水位m", Role::Level, "m"),
        ("Water level", Role::Level, ""),
        ("air_temp_b_c", Role::Temperature, "°C"),
        ("气温(℃)", Role::Temperature, "°C"),
        ("Rainfall in March", Role::Rain, ""),
        ("日降雨量(mm)", Role::Rain, "mm"),
        ("seepage_l_per_min", Role::Flow, "l/min"),
        ("fill_thickness_m", Role::Load, "m"),
        ("BattV", Role::Other, ""),
        ("序号", Role::Other, ""),
        ("沉降预警值", Role::Other, ""),
    ];
    let record = record(&cases.map(|(name, ..)| name));
    let found: Vec<_> = record
        .series
        .iter()
        .map(|series| (series.name.as_str(), series.role, series.unit.as_deref().unwrap_or("")))
        .collect();
    assert_eq!(found, cases);
}

#[test]
fn a_rain_gauge_that_reports_its_running_total_is_not_summed_again() {
    let rows: String = (10..28).map(|day| format!("2021-03-{day},{}\n", day * day)).collect();
    assert_eq!(table(format!("date,rain\n{rows}")).record.series[0].role, Role::Load);
}

#[test]
fn the_first_target_is_a_sensor_and_its_drivers_are_the_loads() {
    let dam = record(&["序号", "库水位", "气温", "降雨", "本次位移", "累计位移", "最高气温"]);
    assert_eq!(first_target(&dam).map(|series| series.name.as_str()), Some("累计位移"));
    let drivers: Vec<&str> = likely_drivers(&dam, "累计位移").iter().map(|series| series.name.as_str()).collect();
    assert_eq!(drivers, ["库水位", "气温", "降雨"]);
    let pond = record(&["record", "inflow", "temperature", "pond level"]);
    assert_eq!(first_target(&pond).map(|series| series.name.as_str()), Some("pond level"));
}

#[test]
fn joined_files_keep_their_own_times_and_distinct_names() {
    let joined = |texts: [&str; 2]| {
        join(["a.csv", "b.csv"].into_iter().zip(texts).map(|(name, text)| (name.into(), table(text).record)).collect())
    };
    let sensors = "date,P1\n2021-03-08,1\n2021-03-15,2\n";
    let cases = [
        ("time,level\n2021-03-08 06:00,170\n", "P1: 03-08=1 03-15=2 | level: 03-08 06:00=170"),
        ("date,P1\n2021-03-15,2\n2021-03-22,3\n", "P1: 03-08=1 03-15=2 03-22=3"),
        ("date,P1\n2021-03-01,0\n", "P1: 03-01=0 03-08=1 03-15=2"),
        ("date,P1\n2021-03-08,7\n", "a P1: 03-08=1 03-15=2 | b P1: 03-08=7"),
    ];
    for (other, expected) in cases {
        assert_eq!(shown(&joined([sensors, other]).unwrap()), expected);
    }
    assert!(matches!(joined([sensors, "period,P2\n1,5\n2,6\n"]), Err(ReadError::ClocksDiffer { .. })));
}

#[test]
fn readings_in_another_unit_become_another_series() {
    let long =
        "point,date,value,unit\nA,2021-03-08,12.5,mm\nB,2021-03-08,1,mm\nA,2021-03-15,0.0131,m\nB,2021-03-15,2,\n";
    let stacked = "date,P1\n,mm\n2021-03-01,11\n2021-03-08,12.5\ndate,P1\n,m\n2021-03-15,0.0131\n2021-03-22,0.014\n";
    assert_all([
        (long, "A value: 03-08=12.5 | B value: 03-08=1 03-15=2 | A value (2): 03-15=0.0131"),
        (stacked, "P1: 03-01=11 03-08=12.5 | P1 (2): 03-15=0.0131 03-22=0.014"),
    ]);
}

/// Two rows of a yearbook's table in which only January and February have readings.
fn yearbook(header: &str, first: &str, second: &str) -> String {
    format!("{header}\n{first},1.5,2.5,,,,,,,,,,\n{second},1.6,2.6,,,,,,,,,,\n")
}

#[test]
fn a_yearbook_with_months_across_gives_one_series() {
    let english = "Jan,Feb,Mar,Apr,May,Jun,Jul,Aug,Sep,Oct,Nov,Dec";
    let chinese = "日期,一月,二月,三月,四月,五月,六月,七月,八月,九月,十月,十一月,十二月";
    let (days, read) = (yearbook(&format!("Day,{english}"), "1", "2"), "01-01=1.5 01-02=1.6 02-01=2.5 02-02=2.6");
    let next = "2022-01-01=1.5 2022-01-02=1.6 2022-02-01=2.5 2022-02-02=2.6";
    assert_all([
        (format!("Lake level, 2021\n{days}"), &*format!("Lake level: {read}")),
        (format!("2021\n{days}\n2022\n{days}"), &format!("value: {read} {next}")),
        (format!("2021年坝前水位\n{}平均,1.55,2.55\n", yearbook(chinese, "1", "2")), &format!("坝前水位: {read}")),
        (
            format!("Year 2021\n{}", yearbook("day\\month,1,2,3,4,5,6,7,8,9,10,11,12", "1", "2")),
            &format!("value: {read}"),
        ),
        (
            yearbook(&format!("Year,{english}"), "2021", "2022"),
            "value: 01-01=1.5 02-01=2.5 2022-01-01=1.6 2022-02-01=2.6",
        ),
        (
            yearbook(&format!("Well,Year,{english}"), "W1,2021", "W2,2021"),
            "W1 value: 01-01=1.5 02-01=2.5 | W2 value: 01-01=1.6 02-01=2.6",
        ),
        (days.clone(), "NoYear { row: 2 }"),
    ]);
    let faulty = table(format!("2021\n{days}3,err,2.7\n30,1.8,2.8\n"));
    assert_eq!(places(&faulty.how.unreadable.first), [(5, 1, "err")]);
    assert_eq!(places(&faulty.how.skipped.first), [(6, 2, "2021-02-30")]);
}
