//! What if: a plan for the drivers, typed or pasted. One plan serves every sensor.

use leptos::html::Textarea;
use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline::order::Order;
use plumbline::record::{Record, Role, Series};
use plumbline::study::monitor::PlanError;
use plumbline::tr;
use plumbline::words::number;

use super::{Current, response};
use crate::analyse::charts::value_axis;
use crate::browser::blob;
use crate::intake;
use crate::state::{OpenFile, Structure};
use crate::text::{Words, t, text};
use crate::widgets::{Field, Numbers, button, fold, hint, keyed};

/// A longer plan, which was pasted, is used whole and shown only this far.
const MOST_ROWS: usize = 40;
/// A new row comes this many of the sensor's intervals after the one before.
const STRIDE: i64 = 8;

/// A time, and a value or none for each driver.
type Row = (Option<f64>, Vec<Option<f64>>);

fn rows_of(plan: &Record, drivers: &[String]) -> Vec<Row> {
    let planned: Vec<Option<&Series>> = drivers.iter().map(|driver| plan.find(driver)).collect();
    let mut times: Vec<f64> = planned.iter().flatten().flat_map(|series| series.times.clone()).collect();
    times.order_by(f64::total_cmp);
    times.dedup();
    let given =
        |series: &Series, time: f64| Some(series.values[series.times.binary_search_by(|t| t.total_cmp(&time)).ok()?]);
    times.into_iter().map(|time| (Some(time), planned.iter().map(|series| given((*series)?, time)).collect())).collect()
}

/// Puts these rows in the plan, which keeps what it says of other drivers. Of two rows for one time the later stands.
fn put_rows(plan: &mut Record, drivers: &[String], rows: &[Row]) {
    plan.series.retain(|series| !drivers.contains(&series.name));
    for (column, driver) in drivers.iter().enumerate() {
        let mut points: Vec<(f64, f64)> =
            rows.iter().rev().filter_map(|(time, values)| time.zip(values[column])).collect();
        points.order_by_number(|item| item.0);
        points.dedup_by_key(|point| point.0);
        let (times, values): (Vec<f64>, Vec<f64>) = points.into_iter().unzip();
        plan.series.extend((!times.is_empty()).then(|| Series::new(driver, times, values)));
    }
}

pub fn view(structure: Structure, entry: Current) -> AnyView {
    let (record, fit) = (structure.app.record.get(), entry.get().fit.clone());
    let clock = record.clock;
    let Some(outcome) =
        (*fit).as_ref().ok().filter(|outcome| outcome.study.question == plumbline::study::Question::Expect)
    else {
        return hint(text(move |language| PlanError::NotExpect.words(clock, language)));
    };
    let (drivers, step) = (StoredValue::new(outcome.study.drivers.clone()), outcome.step);
    let last = entry.get().standing.latest.map_or(outcome.split, |(time, _)| time);
    let rows = RwSignal::new(rows_of(&structure.plan.read(), &outcome.study.drivers));
    let add_row = move || {
        let before = rows.read_untracked().last().and_then(|row| row.0).unwrap_or(last);
        rows.write().push((Some(step.advance(before, STRIDE)), vec![None; drivers.read_value().len()]));
    };
    if rows.read().is_empty() {
        add_row();
    }
    let change = Callback::new(move |changed: Vec<Row>| {
        structure.plan.update(|plan| {
            plan.clock = clock;
            put_rows(plan, &drivers.read_value(), &changed);
        });
        rows.set(changed);
    });
    let grid = keyed(
        move || rows.read().len(),
        move |count| {
            let shown = (0..count.min(MOST_ROWS)).map(|index| row(&record, &drivers.read_value(), rows, index, change));
            let more = text(move |language| {
                tr!(language, "…and more rows, {count} in all.", "……其余各行未显示，共 {count} 行。")
            });
            (shown.collect_view(), (count > MOST_ROWS).then(|| hint(more))).into_any()
        },
    );
    view! {
        {hint(t(
            "Give a driver's value on one or more later dates; it runs straight from each to the next. Rain is the total since the row before.",
            "给出影响因子在今后一个或几个日期的数值，其间按直线变化。降雨量为自上一行以来的总量。",
        ))}
        <div class="plan">{grid}</div>
        <div class="row">
            {button(t("Add a date", "添加日期"), "small", add_row)}
            {button(t("Clear", "清空"), "quiet small", move || {
                change.run(vec![]);
                add_row();
            })}
        </div>
        {fold(t("Paste a plan", "粘贴计划"), false, paste(structure, drivers, change))}
        {response::view(structure, entry)}
    }
    .into_any()
}

fn row(
    record: &Record,
    drivers: &[String],
    rows: RwSignal<Vec<Row>>,
    index: usize,
    change: Callback<Vec<Row>>,
) -> AnyView {
    let edit = move |edit: &dyn Fn(&mut Row)| {
        let mut changed = rows.get_untracked();
        changed.get_mut(index).into_iter().for_each(edit);
        change.run(changed);
    };
    let value = |(column, name): (usize, &String)| {
        let driver = record.find(name);
        let now = driver.filter(|driver| driver.role != Role::Rain).and_then(|driver| driver.values.last().copied());
        let now = now.map(number);
        let blank = text(move |language| {
            now.as_ref().map_or_else(String::new, |now| tr!(language, "last {now}", "最近为 {now}"))
        });
        Field::new(driver.map_or(name.clone(), |driver| value_axis(driver).label).into()).blank_means(blank).number(
            Numbers::ANY,
            move || rows.read().get(index)?.1[column],
            move |value| edit(&|row| row.1[column] = value),
        )
    };
    let time = Field::new(t("When", "时间"));
    let time = time.time(record.clock, move || rows.read().get(index)?.0, move |time| edit(&|row| row.0 = time));
    view! { <div>{time}{drivers.iter().enumerate().map(value).collect_view()}</div> }.into_any()
}

fn paste(structure: Structure, drivers: StoredValue<Vec<String>>, change: Callback<Vec<Row>>) -> AnyView {
    let (cells, refused) = (NodeRef::<Textarea>::new(), RwSignal::new(None));
    let read = move |files: Vec<OpenFile>| {
        let (clock, drivers) = (structure.app.record.get_untracked().clock, drivers.get_value());
        spawn_local(async move {
            let plan = OpenFile::read(structure.reader, files).await.and_then(|(_, plan)| {
                let words = |error: PlanError| Words::new(move |language| error.words(clock, language));
                let refusal = |error| Some(words(error).into());
                PlanError::check(clock, &drivers, &plan).map(|()| plan).map_err(refusal)
            });
            refused.try_set(plan.map(|plan| change.try_run(rows_of(&plan, &drivers))).err().flatten());
        });
    };
    let accept = move || {
        let typed = cells.get_untracked().map(|cells| cells.value()).unwrap_or_default();
        let name = tr!(structure.app.language.get_untracked(), "Pasted plan", "粘贴的计划");
        read(vec![OpenFile::new(name, blob(&typed.into(), "text/plain"))]);
    };
    let label = t(
        "Cells from a spreadsheet: a column of dates, and one for each driver",
        "电子表格的单元格：一列日期，每个影响因子一列",
    );
    let example = format!("date\t{}", drivers.read_value().join("\t"));
    view! {
        {Field::new(label).around(|id, _| view! { <textarea id=id node_ref=cells rows="5" wrap="off" placeholder=example></textarea> }.into_any())}
        {intake::refusal(refused, read)}
        <div class="row">{button(t("Use this plan", "使用此计划"), "small", accept)}</div>
    }
    .into_any()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_typed_in_any_order_make_a_whole_plan_that_keeps_other_drivers() {
        let mut plan = Record { series: vec![Series::new("Rain", vec![5.0], vec![80.0])], ..Record::default() };
        let drivers = ["Level".to_owned(), "Air".to_owned()];
        let rows = [(Some(9.0), vec![Some(1.0), None]), (None, vec![Some(7.0); 2]), (Some(3.0), vec![Some(2.0), None])];
        put_rows(&mut plan, &drivers, &rows);
        assert!(plan.is_whole() && plan.find("Rain").is_some() && plan.find("Air").is_none());
        assert_eq!(rows_of(&plan, &drivers), [rows[2].clone(), rows[0].clone()]);
    }
}
