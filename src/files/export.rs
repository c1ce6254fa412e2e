//! Tables for the user's spreadsheet. Text stays text: no cell is ever run as a formula.
//!
//! The workbook is written here, not by a workbook library, because plain cells need only five small parts
//! and the page has a size budget.

use std::fmt::Write as _;
use std::io::{Cursor, Write as _};

use serde::{Deserialize, Serialize};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::read::{SERIAL_OF_1970, column_letters};
use crate::record::{Clock, DAY};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Cell {
    #[default]
    Blank,
    /// Written in full precision, or blank if not finite.
    Number(f64),
    Text(String),
    Time(Clock, f64),
}

impl From<f64> for Cell {
    fn from(number: f64) -> Cell {
        Cell::Number(number)
    }
}

impl From<Option<f64>> for Cell {
    fn from(number: Option<f64>) -> Cell {
        number.map_or(Cell::Blank, Cell::Number)
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Cell {
        Cell::Text(text.into())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Cell {
        Cell::Text(text)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CsvFor {
    /// A saved file. It starts with a byte-order mark, without which Chinese Excel takes UTF-8 for GBK.
    Download,
    /// Standard output, where a script would trip on the mark.
    Pipe,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    pub name: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl Sheet {
    pub fn to_csv(&self, purpose: CsvFor) -> String {
        let mut csv = String::from(if purpose == CsvFor::Download { "\u{feff}" } else { "" });
        let mut line = |fields: Vec<String>| csv.extend([fields.join(","), "\n".into()]);
        line(self.header.iter().map(|name| csv_text(name)).collect());
        for row in &self.rows {
            line(row.iter().map(csv_field).collect());
        }
        csv
    }
}

fn csv_field(cell: &Cell) -> String {
    match cell {
        Cell::Number(number) if number.is_finite() => number_text(*number),
        Cell::Blank | Cell::Number(_) => String::new(),
        Cell::Text(text) => csv_text(text),
        Cell::Time(clock, time) => clock.iso(*time),
    }
}

/// The shortest text that reads back as the same number.
fn number_text(number: f64) -> String {
    if number == 0.0 || (1e-7..1e16).contains(&number.abs()) {
        (number + 0.0).to_string()
    } else {
        format!("{number:e}")
    }
}

/// A spreadsheet set to semicolons or tabs ignores our quotes and starts a cell after each, so every
/// piece that could open a formula gets an apostrophe.
fn csv_text(text: &str) -> String {
    let opens_formula =
        |piece: &str| piece.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let pieces = text.split_inclusive([';', '\t', '\r', '\n']);
    let inert: String = pieces.flat_map(|piece| [if opens_formula(piece) { "'" } else { "" }, piece]).collect();
    if inert.contains([',', '"', ';', '\t', '\r', '\n']) {
        format!("\"{}\"", inert.replace('"', "\"\""))
    } else {
        inert
    }
}

const SPREADSHEET: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const PACKAGE: &str = "http://schemas.openxmlformats.org/package/2006";
const RELATION: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const CONTENT: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml";
/// Cell styles, by position: plain, header, date, date and time.
const STYLES: &str = r#"<numFmts count="2"><numFmt numFmtId="164" formatCode="yyyy\-mm\-dd"/><numFmt numFmtId="165" formatCode="yyyy\-mm\-dd\ hh:mm:ss"/></numFmts>
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>
<cellXfs count="4"><xf/><xf fontId="1" applyFont="1"/><xf numFmtId="164" applyNumberFormat="1"/><xf numFmtId="165" applyNumberFormat="1"/></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>"#;

/// An Excel workbook with real dates and a frozen header row on each sheet.
pub fn to_xlsx(sheets: &[Sheet]) -> Vec<u8> {
    let blank = [Sheet::default()];
    let sheets = if sheets.is_empty() { &blank } else { sheets };
    let (mut types, mut tabs, mut relations) = (String::new(), String::new(), String::new());
    let mut parts = vec![];
    for (n, (sheet, name)) in (1..).zip(sheets.iter().zip(tab_names(sheets))) {
        let path = format!("worksheets/sheet{n}.xml");
        let _ = write!(types, r#"<Override PartName="/xl/{path}" ContentType="{CONTENT}.worksheet+xml"/>"#);
        let _ = write!(tabs, r#"<sheet name="{}" sheetId="{n}" r:id="rId{n}"/>"#, xml_text(&name));
        let _ = write!(relations, r#"<Relationship Id="rId{n}" Type="{RELATION}/worksheet" Target="{path}"/>"#);
        parts.push((format!("xl/{path}"), worksheet(sheet)));
    }
    let fixed = [
        (
            "[Content_Types].xml",
            format!(
                r#"<Types xmlns="{PACKAGE}/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/><Override PartName="/xl/workbook.xml" ContentType="{CONTENT}.sheet.main+xml"/><Override PartName="/xl/styles.xml" ContentType="{CONTENT}.styles+xml"/>{types}</Types>"#
            ),
        ),
        (
            "_rels/.rels",
            format!(
                r#"<Relationships xmlns="{PACKAGE}/relationships"><Relationship Id="rId1" Type="{RELATION}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#
            ),
        ),
        (
            "xl/workbook.xml",
            format!(r#"<workbook xmlns="{SPREADSHEET}" xmlns:r="{RELATION}"><sheets>{tabs}</sheets></workbook>"#),
        ),
        (
            "xl/_rels/workbook.xml.rels",
            format!(
                r#"<Relationships xmlns="{PACKAGE}/relationships">{relations}<Relationship Id="rId0" Type="{RELATION}/styles" Target="styles.xml"/></Relationships>"#
            ),
        ),
        ("xl/styles.xml", format!(r#"<styleSheet xmlns="{SPREADSHEET}">{STYLES}</styleSheet>"#)),
    ];
    let parts = fixed.into_iter().map(|(path, xml)| (path.to_string(), xml)).chain(parts);
    zipped(parts).expect("writing distinct parts to memory cannot fail")
}

fn zipped(parts: impl Iterator<Item = (String, String)>) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(vec![]));
    for (path, xml) in parts {
        archive.start_file(path, SimpleFileOptions::default())?;
        write!(archive, "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n{xml}")?;
    }
    Ok(archive.finish()?.into_inner())
}

/// Excel wants distinct names of up to 31 UTF-16 units, free of a few characters.
fn tab_names(sheets: &[Sheet]) -> Vec<String> {
    let mut names: Vec<String> = vec![];
    for sheet in sheets {
        let plain = sheet.name.replace(|c: char| "[]:*?/\\'".contains(c) || c.is_control() || c.len_utf16() > 1, " ");
        let stem: String = plain.trim().chars().take(26).collect();
        let stem = if stem.is_empty() { "Sheet" } else { stem.trim_end() };
        let mut candidates = std::iter::once(stem.to_string()).chain((2..).map(|n| format!("{stem} {n}")));
        names.extend(candidates.find(|name| names.iter().all(|taken| taken.to_lowercase() != name.to_lowercase())));
    }
    names
}

fn worksheet(sheet: &Sheet) -> String {
    let has_hours = |cell: &Cell| matches!(cell, Cell::Time(Clock::Calendar, time) if time % DAY != 0.0);
    let date_style = if sheet.rows.iter().flatten().any(has_hours) { 3 } else { 2 };
    let header: Vec<Cell> = sheet.header.iter().map(|name| name.as_str().into()).collect();
    let mut xml = format!(
        r#"<worksheet xmlns="{SPREADSHEET}"><sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><cols><col min="1" max="{}" width="20" customWidth="1"/></cols><sheetData>"#,
        header.len().max(1)
    );
    for (row, cells) in (1..).zip(std::iter::once(&header).chain(&sheet.rows)) {
        let _ = write!(xml, r#"<row r="{row}">"#);
        for (column, cell) in cells.iter().enumerate() {
            let at = format!("{}{row}", column_letters(column));
            let _ = match cell {
                Cell::Time(Clock::Calendar, time) => {
                    write!(xml, r#"<c r="{at}" s="{date_style}"><v>{}</v></c>"#, time / DAY + SERIAL_OF_1970)
                }
                Cell::Number(number) | Cell::Time(_, number) if number.is_finite() => {
                    write!(xml, r#"<c r="{at}"><v>{}</v></c>"#, number_text(*number))
                }
                Cell::Text(text) => write!(
                    xml,
                    r#"<c r="{at}" s="{}" t="inlineStr"><is><t xml:space="preserve">{}</t></is></c>"#,
                    u8::from(row == 1),
                    xml_text(text)
                ),
                _ => Ok(()),
            };
        }
        xml.push_str("</row>");
    }
    xml + "</sheetData></worksheet>"
}

/// Escaped, without the characters that XML forbids, and no longer than a cell may be.
fn xml_text(text: &str) -> String {
    let allowed =
        |c: &char| matches!(c, '\t' | '\n' | '\r') || !(c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'));
    let text: String = text.chars().filter(allowed).take(16_000).collect();
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
