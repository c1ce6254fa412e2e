//! The ways in which times are written.

use plumbline::files::read::{DateOrder, TimeCount};
use plumbline::files::{ReadError, ReadOptions};
use plumbline::record::Clock;
use plumbline::words::Language;

use crate::read::{assert_all, places, refusal, shown, table, with};

fn column(name: &str, cells: &[&str]) -> String {
    let rows: String = (1..).zip(cells).map(|(value, cell)| format!("{cell}\t{value}.5\n")).collect();
    format!("{name}\tP1\n{rows}")
}

fn times(name: &str, cells: &[&str]) -> (Clock, Vec<String>) {
    let record = table(column(name, cells)).record;
    let series = record.find("P1").expect("the readings");
    (record.clock, series.times.iter().map(|&time| record.clock.label(time)).collect())
}

#[test]
fn every_common_way_to_write_a_date_gives_the_same_day() {
    let days = [
        "2021-03-18",
        "2021/3/18",
        "2021.3.18",
        "18/03/2021",
        "3/18/2021",
        "18.03.2021",
        "18-3-2021",
        "18 Mar 2021",
        "18-MAR-21",
        "18Mar2021",
        "March 18, 2021",
        "Thursday, 18th March 2021",
        "18. März 2021",
        "18 mars 2021",
        "2021年3月18日",
        "２０２１年０３月１８日",
        "21年3月18号",
        "2021年3月18日 星期四",
        "110/03/18",
        "20210318",
        "44273",
        "2021. 3. 18.",
        "2021-03-18 00:00:00",
        "2021-03-17 24:00",
        "3/18/2021 12:00 AM",
    ];
    assert_all(days.map(|day| (column("date", &[day]), "P1: 03-18=1.5")));
    let moments = [
        "2021-03-18T21:50:00",
        "2021-03-18 21:50",
        "2021-03-18T21:50:00.000Z",
        "2021-03-18 21:50:00+08:00",
        "2021-03-18 21:50:00 -0500",
        "2021-03-18 21:50 UTC",
        "3/18/2021 9:50 PM",
        "3/18/2021 9:50:00 p.m.",
        "21:50 18/03/2021",
        "Thu Mar 18 21:50:00 2021",
        "18MAR2021:21:50:00",
        "18.03.2021 21.50.00",
        "18/03/2021 21h50",
        "2021年3月18日21时50分",
        "2021/3/18 下午9:50",
        "2021/3/18 下午 09时50分00秒",
        "2021-03-18 21：50",
        "202103182150",
        "20210318T215000",
        "20210318 2150",
        "2021-03-18_21-50-00",
        "18.03.2021, 21:50",
        "1616104200",
        "1616104200000",
        "44273.90972",
    ];
    assert_all(moments.map(|moment| (column("time", &[moment]), "P1: 03-18 21:50=1.5")));
}

#[test]
fn months_and_years_start_on_their_first_day() {
    let months = [
        ["2020-09", "2020-10", "2020-11"],
        ["2020年9月", "2020年10月", "2020年11月"],
        ["09/2020", "10/2020", "11/2020"],
        ["Sep-20", "Oct-20", "Nov-20"],
        ["September 2020", "October 2020", "November 2020"],
        ["202009", "202010", "202011"],
        ["2020.9", "2020.10", "2020.11"],
        ["2020.09", "2020.1", "2020.11"],
    ];
    assert_all(months.map(|cells| (column("month", &cells), "P1: 2020-09-01=1.5 2020-10-01=2.5 2020-11-01=3.5")));
    assert_eq!(times("年份", &["2019年", "2020年"]).1, ["2019-01-01", "2020-01-01"]);
    assert_eq!(times("year", &["2020", "2020.5"]).1, ["2020-01-01", "2020-07-02"]);
}

#[test]
fn a_date_and_a_time_in_separate_columns_are_joined() {
    let expected = "P1: 03-18 08:00=1 03-18 20:00=2 03-19 08:00=3";
    assert_all(
        [
            "date,time,P1\n2021-03-18,08:00,1\n2021-03-18,20:00,2\n2021-03-19,08:00,3\n",
            "time,date,P1\n8:00 AM,2021-03-18,1\n8:00 PM,2021-03-18,2\n8:00 AM,2021-03-19,3\n",
            "日期,时间,P1\n2021-03-18,8时,1\n,20时,2\n2021-03-19,8时,3\n",
            "date,hour,P1\n2021-03-18,8,1\n2021-03-18,20,2\n2021-03-19,8,3\n",
            "date,time,P1\n20210318,800,1\n20210318,2000,2\n20210319,800,3\n",
            "date,time,P1\n44273,0.333333333,1\n44273,0.833333333,2\n44274,0.333333333,3\n",
            "year,month,day,hour,P1\n2021,3,18,8,1\n2021,3,18,20,2\n2021,3,19,8,3\n",
            "年,月,日,时,分,P1\n2021,3,18,8,0,1\n,,,20,0,2\n,,19,8,0,3\n",
            "YY MM DD hh mm P1\n21 03 18 08 00 1\n21 03 18 20 00 2\n21 03 19 08 00 3\n",
            "Year,Month,Day,Time,P1\n2021,3,18,08:00,1\n2021,3,18,20:00,2\n2021,3,19,08:00,3\n",
        ]
        .map(|text| (text, expected)),
    );
    assert_all([
        ("Year,Month,P1\n2021,Mar,1\n2021,April,2\n", "P1: 03-01=1 04-01=2"),
        ("时间,水位\n2021/3/18 8,1.5\n", "水位: 03-18 08:00=1.5"),
        ("YYMMMDD up\n21MAR18 1.5\n21MAR19 2.5\n", "up: 03-18=1.5 03-19=2.5"),
        ("year,month,day,mm\n2021,3,18,8\n2021,3,19,0\n", "mm: 03-18=8 03-19=0"),
        ("date,H\n2021-03-18,8\n2021-03-19,9\n", "H: 03-18=8 03-19=9"),
    ]);
}

#[test]
fn periods_and_elapsed_times_keep_their_own_clock() {
    let counted = ["1", "3", "7"];
    let clocks = [
        ("期数", Clock::Periods),
        ("period", Clock::Periods),
        ("No.", Clock::Periods),
        ("t (s)", Clock::Seconds),
        ("TIMER_(sec)", Clock::Seconds),
        ("time/min", Clock::Minutes),
        ("elapsed_h", Clock::Hours),
        ("day", Clock::Days),
        ("观测天数/d", Clock::Days),
        ("时间(天)", Clock::Days),
    ];
    for (name, clock) in clocks {
        assert_eq!(times(name, &counted), (clock, counted.map(String::from).to_vec()), "{name}");
    }
    assert_eq!(times("", &["第1天", "第3天"]), (Clock::Days, vec!["1".into(), "3".into()]));
    assert_eq!(times("time", &["23:59:50", "00:00:10"]), (Clock::Seconds, vec!["86390".into(), "86410".into()]));
    assert_eq!(times("time (s)", &["44273", "44274"]).0, Clock::Seconds);
    assert_all([("序号,天数,P1\n1,2,0.5\n2,6,0.7\n3,9,0.8\n", "序号: 2=1 6=2 9=3 | P1: 2=0.5 6=0.7 9=0.8")]);
}

#[test]
fn a_rising_reading_is_not_taken_for_the_time() {
    assert_all([
        ("settlement,level\n1,170\n2,171\n3,169\n", "settlement: 1=1 2=2 3=3 | level: 1=170 2=171 3=169"),
        ("1.2,170\n1.9,171\n2.3,169\n", "Column A: 1=1.2 2=1.9 3=2.3 | Column B: 1=170 2=171 3=169"),
        ("T,P1\n7.5,1\n6,2\n8,3\n", "T: 1=7.5 2=6 3=8 | P1: 1=1 2=2 3=3"),
        ("name,mm\na,1.5\nb,2.5\nmean,2\n", "mm: 1=1.5 2=2.5"),
    ]);
}

#[test]
fn a_serial_date_keeps_its_minute() {
    for cells in
        [["44273.40972", "44273.41667"], ["44273.4097", "44273.4167"], ["44273.409722222219", "44273.416666666664"]]
    {
        assert_eq!(times("date", &cells).1, ["2021-03-18 09:50", "2021-03-18 10:00"]);
    }
    assert_eq!(times("date", &["2021-03-17", "44273", "2021-03-19"]).1, ["2021-03-17", "2021-03-18", "2021-03-19"]);
    assert_all([("44273\t1\n44280\t2\n44288\t3\n", "Column B: 03-18=1 03-25=2 04-02=3")]);
}

#[test]
fn day_and_month_order_is_decided_once_for_the_column() {
    assert_eq!(
        times("date", &["01/02/2021", "08/02/2021", "15/02/2021"]).1,
        ["2021-02-01", "2021-02-08", "2021-02-15"]
    );
    assert_eq!(
        times("date", &["01/02/2021", "01/09/2021", "01/16/2021"]).1,
        ["2021-01-02", "2021-01-09", "2021-01-16"]
    );
    assert_eq!(times("date", &["20.01.10", "27.01.10", "03.02.10", "10.02.10"]).1[0], "2010-01-20");
    assert_eq!(times("date", &["10/01/20", "10/01/27", "10/02/03", "10/02/10"]).1[0], "2010-01-20");
    assert_eq!(times("Date (mm/dd/yyyy)", &["01/02/2021"]).1, ["2021-01-02"]);
    assert_eq!(times("date", &["01/01/2021", "02/02/2021"]).1, ["2021-01-01", "2021-02-02"]);
}

#[test]
fn if_both_orders_fit_the_user_is_asked() {
    let text = column("date", &["02/02/2021", "04/03/2021", "06/05/2021"]);
    let error = refusal(&text);
    assert_eq!(error.choice_words(Language::English), ["day first: 2021-03-04", "month first: 2021-04-03"]);
    let answers = error.answers(&ReadOptions::default()).concat();
    assert_eq!(shown(&with(&text, &answers[1]).record), "P1: 02-02=1.5 04-03=2.5 06-05=3.5");
    assert_eq!(with(&text, &answers[0]).how.date_order, Some(DateOrder::DayFirst));
}

#[test]
fn dates_that_mix_orders_or_lack_a_year_are_refused() {
    let mixed = [
        ["13/01/2021", "01/14/2021", "01/15/2021", "16/01/2021"],
        ["2021-11-01", "2021-12-01", "13/01/2021", "14/01/2021"],
    ];
    for cells in mixed {
        assert!(matches!(refusal(column("date", &cells)), ReadError::MixedDateOrders { .. }), "{cells:?}");
    }
    let yearless = [
        ["3月8日", "3月9日", "3月10日"],
        ["8-Mar", "9-Mar", "10-Mar"],
        ["Mar-18", "Mar-19", "Mar-20"],
        ["3.8", "3.9", "3.10"],
        ["03/08", "03/09", "03/10"],
        ["30:00.0", "00:00.0", "30:00.0"],
    ];
    for cells in yearless {
        assert!(matches!(refusal(column("日期", &cells)), ReadError::NoTimes { .. }), "{cells:?}");
    }
    let options = ReadOptions { time_count: Some(TimeCount::Rows), ..ReadOptions::default() };
    assert_eq!(shown(&with(column("日期", &yearless[0]), &options).record), "P1: 1=1.5 2=2.5 3=3.5");
}

#[test]
fn a_mistyped_date_is_reported_and_never_becomes_the_newest_reading() {
    let days: Vec<String> = (10..28).map(|day| format!("2021-02-{day}")).collect();
    let mut cells: Vec<&str> = days.iter().map(String::as_str).collect();
    (cells[0], cells[4], cells[8], cells[12]) = ("2021-02-30", "2102-02-14", "2021-02-08", "");
    let read = table(column("date", &cells));
    assert_eq!(places(&read.how.skipped.first), [(2, 0, "2021-02-30"), (6, 0, "2102-02-14"), (14, 1, "13.5")]);
    assert_eq!(places(&read.how.out_of_order.first), [(10, 0, "2021-02-08")]);
    assert_eq!(read.record.series[0].values.last(), Some(&18.5));
}

#[test]
fn times_in_several_zones_keep_their_true_spacing() {
    let cells = ["2021-10-31T02:30:00+02:00", "2021-10-31T02:30:00+01:00"];
    assert_eq!(times("time", &cells).1, ["2021-10-31 02:30", "2021-10-31 03:30"]);
}

#[test]
fn of_several_dates_in_a_row_the_readings_own_is_taken_unless_the_user_chooses() {
    let text =
        "installed,read,P1,updated,P2\n2020-01-01,2021-03-18,1,2021-04-01,5\n2020-01-01,2021-03-19,2,2021-04-02,6\n";
    assert_all([(text, "P1: 03-18=1 03-19=2 | P2: 03-18=5 03-19=6")]);
    for name in ["Updated", "d"] {
        let options = ReadOptions { time: Some(name.into()), ..ReadOptions::default() };
        assert_eq!(shown(&with(text, &options).record), "P1: 04-01=1 04-02=2 | P2: 04-01=5 04-02=6");
    }
}

#[test]
fn a_mistyped_date_in_an_end_row_or_among_one_points_rows_is_reported_too() {
    let days: Vec<String> = (10..28).map(|day| format!("2021-02-{day}")).collect();
    let doubts = |at: usize, typed: &str| {
        let mut cells: Vec<&str> = days.iter().map(String::as_str).collect();
        cells[at] = typed;
        let how = table(column("date", &cells)).how;
        (how.skipped.count, how.out_of_order.count)
    };
    assert_eq!([doubts(17, "2102-02-27"), doubts(0, "1921-02-10")], [(1, 0); 2]);
    assert_eq!([doubts(17, "2020-02-27"), doubts(17, "2021-12-27"), doubts(0, "2021-03-10")], [(0, 1); 3]);
    assert_eq!(doubts(17, "2021-03-05"), (0, 0));
    let long: String = days.iter().map(|day| format!("A,{day},1\nB,{day},2\n")).collect();
    assert_eq!(table(format!("point,date,mm\n{}", long.replace("B,2021-02-14", "B,2102-02-14"))).how.skipped.count, 1);
}

#[test]
fn a_level_called_h_is_no_hour_and_half_a_year_is_not_may() {
    assert_all([
        ("Year,Month,Day,H,x\n2021,3,8,175.3,1\n2021,3,9,175.1,2\n", "H: 03-08=175.3 03-09=175.1 | x: 03-08=1 03-09=2"),
        ("Year,Month,D\n2021,3,12.5\n2021,4,13.5\n", "D: 03-01=12.5 04-01=13.5"),
        ("year,x\n2021.5,1\n2022.5,2\n2023.5,3\n", "x: 07-03=1 2022-07-03=2 2023-07-03=3"),
    ]);
}
