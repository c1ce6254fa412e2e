//! Delimited text to a grid.

use std::borrow::Cow;
use std::collections::BTreeMap;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::aligned::{self, words};
use super::grid::{Cell, Grid, start_of};
use super::kind::Kind;
use super::number::Number;
use super::{DecimalMark, Limit, Place, ReadError, ReadOptions};

/// In order of preference where two explain a file equally well.
const DELIMITERS: [char; 6] = ['\t', ';', ',', '|', '，', ' '];
const SAMPLE_BYTES: usize = 200_000;
const SAMPLE_LINES: usize = 400;

/// The text, and the name of its encoding.
pub fn decode<'a>(bytes: &'a [u8], label: Option<&str>) -> Result<(Cow<'a, str>, &'static str), ReadError> {
    let encoding = match label {
        Some(label) => Encoding::for_label(label.as_bytes()).ok_or_else(|| ReadError::UnknownEncoding(label.into()))?,
        None => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes[..bytes.len().min(SAMPLE_BYTES)], bytes.len() <= SAMPLE_BYTES);
            detector.guess(None, Utf8Detection::Allow)
        }
    };
    let (text, encoding, _) = encoding.decode(bytes);
    let start = start_of(text.trim_end_matches(['\0', '\u{1a}']), 2000);
    if 25 * start.chars().filter(|c| c.is_ascii_control() && !c.is_whitespace()).count() > start.len() {
        return Err(ReadError::NotATable);
    }
    Ok((text, encoding.name()))
}

/// Lines that end in LF, CR or both.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

pub fn split(text: &str, options: &ReadOptions) -> Result<Grid, ReadError> {
    let mut bytes = 0;
    let fits = |line: &&str| {
        bytes += line.len();
        bytes - line.len() < SAMPLE_BYTES
    };
    let telling =
        lines(start_of(text, 5 * SAMPLE_BYTES)).filter(|line| !line.trim().is_empty() && !line.starts_with("# "));
    let sample: Vec<&str> = telling.take(SAMPLE_LINES).take_while(fits).collect();
    let delimiter = match options.delimiter {
        Some(delimiter) => Some(delimiter),
        None => guess_delimiter(&sample, options.decimal_mark)?,
    };
    let mut grid = Grid::with_capacity(text.len());
    grid.delimiter = delimiter;
    match delimiter {
        Some(' ') => aligned::split(text, &sample, &mut grid)?,
        Some(wide) if !wide.is_ascii() => split_at(&text.replace(wide, ","), b',', &mut grid)?,
        _ => split_at(text, delimiter.unwrap_or('\t') as u8, &mut grid)?,
    }
    Ok(grid)
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn records(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

fn split_at(text: &str, delimiter: u8, grid: &mut Grid) -> Result<(), ReadError> {
    // The CSV reader holds a whole row, so one endless row is refused before it is read.
    for line in text.as_bytes().split(is_line_end).filter(|line| line.len() > Limit::Columns.most()) {
        Limit::Columns.check(line.iter().filter(|&&byte| byte == delimiter).count() as u64)?;
    }
    let mut reader = records(text, delimiter);
    let mut record = csv::StringRecord::new();
    loop {
        let start = (reader.position().byte() as usize).min(text.len());
        if !reader.read_record(&mut record).map_err(|_| ReadError::NotATable)? {
            return Ok(());
        }
        // The reader passes over empty lines, but the user's row numbers count them.
        let ends = text.as_bytes()[start..].iter().take_while(|byte| is_line_end(byte)).count();
        if ends > 0 {
            let from = start.saturating_sub(1);
            for _ in 1 + usize::from(start > 0)..lines(&[&text[from..start + ends], "."].concat()).count() {
                grid.end_row()?;
            }
        }
        for field in &record {
            if field.len() > 8 && field.as_bytes().iter().any(is_line_end) && holds_rows(field, delimiter.into()) {
                return Err(ReadError::OpenQuote { row: grid.height() + 1 });
            }
            grid.push_text(unquoted(field))?;
        }
        grid.end_row()?;
    }
}

/// A space after the separator hides the quotes from the CSV reader.
fn unquoted(field: &str) -> &str {
    field.trim_ascii().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(field)
}

fn holds_rows(field: &str, delimiter: char) -> bool {
    lines(field)
        .skip(1)
        .take(50)
        .any(|line| line.split(delimiter).filter(|part| Kind::of_text(part).is_value()).count() > 1)
}

fn fields(line: &str, delimiter: char) -> Vec<String> {
    match delimiter {
        ' ' => words(line).iter().map(|word| word.text.to_string()).collect(),
        '，' => line.split(['，', ',']).map(String::from).collect(),
        _ if !line.contains('"') => line.split(delimiter).map(String::from).collect(),
        _ => records(line, delimiter as u8)
            .records()
            .flatten()
            .flat_map(|row| row.iter().map(|field| unquoted(field).to_string()).collect::<Vec<_>>())
            .collect(),
    }
}

/// The delimiter that leaves the most digits inside numbers and dates, or none for a single column.
fn guess_delimiter(sample: &[&str], decimal_mark: Option<DecimalMark>) -> Result<Option<char>, ReadError> {
    let whole: usize = sample.iter().map(|line| digits_understood(unquoted(line))).sum();
    let present = DELIMITERS
        .into_iter()
        .filter(|&delimiter| sample.iter().any(|line| line.trim_matches(' ').contains(delimiter)));
    let scored: Vec<_> = present.map(|delimiter| (explained(sample, delimiter), delimiter)).collect();
    let Some(&best) = scored.iter().rev().max_by_key(|&&(score, _)| score) else { return Ok(None) };
    // Blanks also split notes and titles, which gains a few digits in a file that has a real separator.
    let is_rival =
        |&&((digits, _), delimiter): &&((usize, bool), char)| "\t;|".contains(delimiter) && 3 * digits > 2 * best.0.0;
    let ((digits, has_header), delimiter) = *scored.iter().find(is_rival).filter(|_| best.1 == ' ').unwrap_or(&best);
    if digits == 0 || digits < whole {
        return Ok(None);
    }
    let numbers: Vec<(usize, Number)> = sample
        .iter()
        .enumerate()
        .filter_map(|(row, text)| Some((row, Number::parse(Cell { text: text.trim(), typed: false })?)))
        .collect();
    if delimiter != ',' || digits > whole || has_header || numbers.is_empty() {
        return Ok(Some(delimiter));
    }
    // Every line reads as "1,25": one column with decimal commas, or two of whole numbers.
    let counts = numbers.windows(2).all(|pair| pair[1].1.value.trunc() > pair[0].1.value.trunc());
    let all_split = numbers.iter().all(|&(row, _)| sample[row].contains(','));
    match decimal_mark {
        Some(DecimalMark::Point) => Ok(Some(',')),
        None if numbers[0].0 == 0 && counts && all_split => {
            let (text, number) = (sample[0].trim().to_string(), numbers[0].1.value);
            let second = text.rsplit(',').next().and_then(|digits| digits.parse().ok()).unwrap_or(number);
            let choices = vec![(DecimalMark::Comma, number), (DecimalMark::Point, second)];
            Err(ReadError::WhichDecimalMark { example: Place { row: 1, column: 0, text }, choices })
        }
        _ => Ok(None),
    }
}

fn digits_understood(field: &str) -> usize {
    if Kind::of_text(field).is_value() { field.bytes().filter(u8::is_ascii_digit).count().max(1) } else { 0 }
}

/// The digits understood in the lines that `delimiter` splits, and whether a line of words has their width.
fn explained(sample: &[&str], delimiter: char) -> (usize, bool) {
    let mut by_width: BTreeMap<usize, (usize, bool)> = BTreeMap::new();
    for fields in sample.iter().map(|line| fields(line, delimiter)) {
        let digits: usize = fields.iter().map(|field| digits_understood(field)).sum();
        let entry = by_width.entry(fields.len()).or_default();
        *entry = (entry.0 + digits, entry.1 || digits == 0);
    }
    let digits = by_width.values().map(|&(digits, _)| digits).sum();
    match by_width.iter().max_by_key(|&(_, &(digits, _))| digits) {
        Some((&width, &(_, has_header))) if width > 1 || by_width.range(2..).any(|(_, &(digits, _))| digits > 0) => {
            (digits, has_header && width > 1)
        }
        _ => (0, false),
    }
}
