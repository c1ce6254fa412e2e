//! The files to read, and the flags that overrule a guess about them.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;
use plumbline::files::precedent::{self, Precedent};
use plumbline::files::read::{DateOrder, DecimalMark, Layout, Limit, TimeCount};
use plumbline::files::{self, HowRead, ReadError, ReadOptions, Table};
use plumbline::record::{Record, Role};
use plumbline::tr;
use plumbline::words::{Language, list};

use crate::one_of;

#[derive(Args)]
pub struct Reading {
    /// CSV, text, xlsx, xls or ods, or - for standard input; several are joined by time
    #[arg(required = true, value_name = "FILE", help_heading = None)]
    files: Vec<PathBuf>,
    /// The sheet of a workbook; repeat it to join several [default: the first with readings]
    #[arg(long, value_name = "NAME")]
    sheet: Vec<String>,
    /// The time column, by name or letter
    #[arg(long, value_name = "NAME")]
    time: Option<String>,
    /// How to read 03/04/2021
    #[arg(long, value_name = "ORDER", value_parser = one_of(&DateOrder::ALL, order_id))]
    date_order: Option<DateOrder>,
    /// What a time column of plain numbers counts
    #[arg(long, value_name = "WHAT", value_parser = one_of(&TimeCount::ALL, count_id))]
    time_counts: Option<TimeCount>,
    /// The decimal mark
    #[arg(long, value_name = "MARK", value_parser = one_of(&DecimalMark::ALL, mark_id))]
    decimal: Option<DecimalMark>,
    /// One character, `tab` or `space`
    #[arg(long, value_name = "CHARACTER", value_parser = delimiter)]
    delimiter: Option<char>,
    /// Such as utf-8, gbk, big5, utf-16le or windows-1252
    #[arg(long, value_name = "LABEL")]
    encoding: Option<String>,
    /// A column for each series, a row for each point and time, times across the top, or months across the top
    #[arg(long, value_parser = one_of(&Layout::ALL, layout_id))]
    layout: Option<Layout>,
    /// The column that names each row's point, by name or letter
    #[arg(long, value_name = "NAME")]
    point: Option<String>,
    /// The first row of readings, counted from 1
    #[arg(long, value_name = "N")]
    first_row: Option<usize>,
    /// How many rows just above the readings name the columns
    #[arg(long, value_name = "N")]
    header_rows: Option<usize>,
    /// Numbers that mean "no reading", besides -9999 and its kin
    #[arg(long, value_name = "A,B", value_delimiter = ',', allow_hyphen_values = true)]
    missing: Vec<f64>,
    /// A series' unit
    #[arg(long, value_name = "NAME=UNIT", value_parser = unit)]
    unit: Vec<(String, String)>,
    /// What a series measures: sensor, level, temperature, rain, flow, load or other
    #[arg(long, value_name = "NAME=ROLE", value_parser = role)]
    role: Vec<(String, Role)>,
}

pub struct Loaded {
    pub record: Record,
    pub how: Vec<HowRead>,
    options: Vec<ReadOptions>,
}

impl Loaded {
    /// Keeps the flags that these files needed, for later files of their kind.
    pub fn remember(&self, known: &mut Vec<Precedent>) {
        precedent::remember(known, self.options.iter().zip(&self.how));
    }
}

impl Reading {
    /// Reads and joins the files, and tells standard error of everything in them that gave no reading.
    pub fn load(&self, language: Language) -> Result<Loaded, String> {
        self.load_like(&[], &Record::default(), language)
    }

    /// The same. A file that carries on from a record is read as the earlier ones of its kind were.
    pub fn load_like(&self, known: &[Precedent], earlier: &Record, language: Language) -> Result<Loaded, String> {
        let (mut records, mut hows, mut used) = (vec![], vec![], vec![]);
        for path in &self.files {
            let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
            let bytes = bytes_of(path, language)?;
            let refused = |error: ReadError| format!("{name}: {}{}", error.words(language), flag_for(&error));
            let mut asked = vec![];
            for sheet in self.sheet.iter().map(Some).chain(self.sheet.is_empty().then_some(None)) {
                asked.extend(
                    precedent::options_for(known, &bytes, &self.options(sheet).after(earlier)).map_err(refused)?,
                );
            }
            let several = asked.len() > 1;
            for mut options in asked {
                let Table { record, how } = self.read(&name, &bytes, &mut options).map_err(refused)?;
                for notice in how.notices(record.clock, language) {
                    eprintln!("{name}: {}", notice.line(5));
                }
                let is_text = how.sheets.is_empty();
                records.push((how.sheet.clone().filter(|_| several).unwrap_or(name.to_string()), record));
                hows.push(how);
                used.push(options);
                if is_text {
                    break;
                }
            }
        }
        for how in &hows {
            let left_out = how.left_out(&hows.iter().collect::<Vec<_>>(), language);
            left_out.iter().for_each(|sheets| eprintln!("{}: {sheets} [--sheet]", how.file));
        }
        self.check_used(&used, &hows).map_err(|error| error.words(language))?;
        let mut record = files::join(records).map_err(|error| error.words(language))?;
        let mut labelled = self.unit.iter().map(|(name, _)| name).chain(self.role.iter().map(|(name, _)| name));
        if let Some(asked) = labelled.find(|name| record.find(name).is_none()) {
            let columns = record.series.into_iter().map(|series| series.name).collect();
            return Err(ReadError::UnknownColumn { asked: asked.clone(), columns }.words(language));
        }
        used.iter().for_each(|options| options.label(&mut record));
        Ok(Loaded { record, how: hows, options: used })
    }

    fn options(&self, sheet: Option<&String>) -> ReadOptions {
        ReadOptions {
            sheet: sheet.cloned(),
            encoding: self.encoding.clone(),
            delimiter: self.delimiter,
            decimal_mark: self.decimal,
            layout: self.layout,
            first_row: self.first_row,
            header_rows: self.header_rows,
            time: self.time.clone(),
            date_order: self.date_order,
            time_count: self.time_counts,
            point: self.point.clone(),
            missing: self.missing.clone(),
            units: self.unit.clone(),
            roles: self.role.clone(),
            known_ranges: vec![],
        }
    }

    /// Among several files, a sheet or column is named for those that have one. The others lose that option.
    fn read(&self, name: &str, bytes: &[u8], options: &mut ReadOptions) -> Result<Table, ReadError> {
        loop {
            let result = files::read(name, bytes, options);
            let spare = match &result {
                _ if self.files.len() == 1 => None,
                Err(ReadError::UnknownSheet { sheets, .. }) if sheets.is_empty() => options.sheet.take(),
                Err(ReadError::UnknownColumn { asked, .. }) => {
                    options.time.take_if(|time| time == asked).or_else(|| options.point.take())
                }
                _ => None,
            };
            if spare.is_none() {
                return result;
            }
        }
    }

    /// A sheet or column that none of the files has is a mistake.
    fn check_used(&self, used: &[ReadOptions], hows: &[HowRead]) -> Result<(), ReadError> {
        if let Some(asked) = self.sheet.first().filter(|_| used.iter().all(|options| options.sheet.is_none())) {
            return Err(ReadError::UnknownSheet { asked: asked.clone(), sheets: vec![] });
        }
        let time = self.time.as_ref().filter(|_| used.iter().all(|options| options.time.is_none()));
        let point = self.point.as_ref().filter(|_| used.iter().all(|options| options.point.is_none()));
        time.or(point).map_or(Ok(()), |asked| {
            let columns = hows.iter().flat_map(|how| how.columns.clone()).collect();
            Err(ReadError::UnknownColumn { asked: asked.clone(), columns })
        })
    }
}

fn bytes_of(path: &Path, language: Language) -> Result<Vec<u8>, String> {
    let name = path.display();
    let unopened =
        |error: std::io::Error| tr!(language, "{name} cannot be opened: {error}", "无法打开 {name}：{error}");
    let mut bytes = vec![];
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(std::io::stdin())
    } else {
        let file = File::open(path).map_err(unopened)?;
        let size = file.metadata().map_err(unopened)?.len();
        Limit::Bytes.check(size).map_err(|error| format!("{name}: {}", error.words(language)))?;
        bytes.reserve(size as usize);
        Box::new(file)
    };
    source.take(Limit::Bytes.most() as u64 + 1).read_to_end(&mut bytes).map_err(unopened)?;
    Ok(bytes)
}

/// The flags that cure an error.
fn flag_for(error: &ReadError) -> String {
    let flags: Vec<String> = match error {
        ReadError::WhichDateOrder { choices, .. } => {
            choices.iter().map(|&(order, _)| format!("--date-order {}", order_id(order))).collect()
        }
        ReadError::WhichDecimalMark { choices, .. } => {
            choices.iter().map(|&(mark, _)| format!("--decimal {}", mark_id(mark))).collect()
        }
        ReadError::WhichSheets { choices, .. } => {
            choices.iter().map(|sheets| format!("--sheet {}", sheets.join(" --sheet "))).collect()
        }
        ReadError::SheetGone { .. } => vec!["--sheet".into()],
        ReadError::NoTimes { .. } => vec!["--time NAME".into(), "--time-counts rows".into()],
        ReadError::NoReadings => vec!["--sheet".into(), "--delimiter".into(), "--first-row".into()],
        _ => return String::new(),
    };
    format!(" [{}]", list(flags, Language::English))
}

fn order_id(order: DateOrder) -> &'static str {
    ["day-first", "month-first", "year-first"][order as usize]
}

fn mark_id(mark: DecimalMark) -> &'static str {
    ["point", "comma"][mark as usize]
}

fn layout_id(layout: Layout) -> &'static str {
    ["wide", "long", "across", "yearbook"][layout as usize]
}

fn count_id(count: TimeCount) -> &'static str {
    ["rows", "periods", "seconds", "minutes", "hours", "days", "years", "digits", "serial", "unix"][count as usize]
}

pub fn role_id(role: Role) -> &'static str {
    ["sensor", "level", "temperature", "rain", "flow", "load", "other"][role as usize]
}

fn delimiter(text: &str) -> Result<char, &'static str> {
    match text {
        "tab" | "\\t" => Ok('\t'),
        "space" => Ok(' '),
        _ => text.parse().map_err(|_| "write one character, `tab` or `space`"),
    }
}

fn unit(text: &str) -> Result<(String, String), &'static str> {
    text.rsplit_once('=')
        .map(|(name, value)| (name.into(), value.into()))
        .ok_or("write the series' name, `=` and the value")
}

fn role(text: &str) -> Result<(String, Role), String> {
    let (name, id) = unit(text)?;
    let role = Role::ALL.into_iter().find(|&role| role_id(role) == id);
    Ok((name, role.ok_or_else(|| format!("the roles are {}", list(Role::ALL.map(role_id), Language::English)))?))
}
