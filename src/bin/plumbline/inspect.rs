//! The verb `inspect`.

use clap::Args;
use plumbline::files::first_target;
use plumbline::record::{Clock, Record, Series, Step};
use plumbline::tr;
use plumbline::words::{Language, list, reading, with_unit};
use serde_json::{Value, json};

use crate::reading::{Reading, role_id};

#[derive(Args)]
pub struct Inspect {
    /// Print the series as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "Reading")]
    reading: Reading,
}

impl Inspect {
    pub fn run(&self, language: Language) -> Result<String, String> {
        let loaded = self.reading.load(language)?;
        let record = &loaded.record;
        if self.json {
            let series: Vec<Value> = record.series.iter().map(|series| as_json(series, record.clock)).collect();
            return Ok(format!("{:#}\n", json!({ "series": series })));
        }
        let mut lines = vec![];
        for how in &loaded.how {
            let (file, rows) = (&how.file, how.rows);
            lines.push(tr!(language, "{file}: {rows} rows", "{file}：{rows} 行"));
            let others = (how.sheets.len() > 1)
                .then(|| (tr!(language, "All sheets", "全部工作表"), list(&how.sheets, language)));
            lines.extend(
                how.guesses(language).into_iter().chain(others).map(|(label, value)| format!("  {label}: {value}")),
            );
            lines.push(String::new());
        }
        lines.extend(record.series.iter().map(|series| described(series, record, language)));
        if let Some(Series { name, .. }) = first_target(record) {
            lines.push(tr!(language, "\nMost like a sensor: {name}", "\n最像测值的序列：{name}"));
        }
        Ok(lines.join("\n") + "\n")
    }
}

fn as_json(series: &Series, clock: Clock) -> Value {
    let end = |(time, value): (f64, f64)| json!({ "time": if clock == Clock::Calendar { json!(clock.iso(time)) } else { json!(time) }, "value": value });
    json!({
        "name": series.name,
        "unit": series.unit,
        "role": role_id(series.role),
        "readings": series.len(),
        "first": series.readings().next().map(end),
        "last": series.readings().next_back().map(end),
    })
}

fn described(series: &Series, record: &Record, language: Language) -> String {
    let end = |found: Option<(f64, f64)>| {
        found.map_or(String::new(), |(time, value)| {
            format!("{} ({})", record.clock.label(time), with_unit(reading(value), series.unit.as_deref()))
        })
    };
    let (name, role, count) = (&series.name, series.role.words(language), series.len());
    let (first, last) = (end(series.readings().next()), end(series.readings().next_back()));
    let step = Step::usual(record.clock, &series.times).words(record.clock, language);
    tr!(
        language,
        "{name}\n  {role}; {count} readings, usually {step} apart; {first} to {last}",
        "{name}\n  {role}；{count} 个读数，通常间隔 {step}；{first} 至 {last}"
    )
}
