//! Columns separated by blanks. A missing value leaves no separator behind, so a short row is placed by
//! where its values stand, or is kept whole and reported.

use std::collections::BTreeMap;
use std::ops::Range;

use super::grid::Grid;
use super::kind::Kind;
use super::text::lines;
use super::{Limit, ReadError};

pub struct Word<'a> {
    pub text: &'a str,
    /// Bytes of the line.
    span: Range<usize>,
}

/// The words of a line. Quoted text, a date with its time, and a name with its bracketed unit each stay whole.
pub fn words(line: &str) -> Vec<Word<'_>> {
    let mut words: Vec<Word> = vec![];
    let mut end = 0;
    while let Some(skipped) =
        line[end..].find(|c: char| !c.is_whitespace()).filter(|_| words.len() <= Limit::Columns.most())
    {
        let start = end + skipped;
        let rest = &line[start..];
        let closing = rest.strip_prefix('"').and_then(|inside| inside.find('"')).map(|at| at + 2);
        end = start + closing.or_else(|| rest.find(char::is_whitespace)).unwrap_or(rest.len());
        let text = &line[start..end];
        match words.last_mut() {
            Some(last) if last.text.len() < 64 && belongs_to(last.text, text) => {
                *last = Word { text: &line[last.span.start..end], span: last.span.start..end }
            }
            _ => words.push(Word { text: text.trim_matches('"'), span: start..end }),
        }
    }
    words
}

fn belongs_to(before: &str, word: &str) -> bool {
    if word.starts_with(['(', '[', '（']) {
        return !before.ends_with([')', ']', '）']) && Kind::of_text(before) == Kind::Words;
    }
    let is_clock = word.contains(':') && Kind::of_text(word) == Kind::TimeOfDay;
    (is_clock || word.eq_ignore_ascii_case("am") || word.eq_ignore_ascii_case("pm"))
        && Kind::of_text(before) == Kind::Date
}

/// How many columns a row of readings fills, up to its last value; `None` for a row of words.
fn value_width(words: &[Word]) -> Option<usize> {
    let is_value: Vec<bool> = words.iter().map(|word| Kind::of_text(word.text) != Kind::Words).collect();
    let values = is_value.iter().filter(|&&is| is).count();
    let last = is_value.iter().rposition(|&is| is)?;
    (2 * values > last && values >= 2.min(words.len())).then_some(last + 1)
}

pub fn split(text: &str, sample: &[&str], grid: &mut Grid) -> Result<(), ReadError> {
    let mut widths: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
    for line in sample.iter().filter(|line| line.contains(|c: char| c.is_ascii_digit())) {
        widths.entry(value_width(&words(line)).unwrap_or(0)).or_default().push(line);
    }
    let widest = widths.iter().max_by_key(|&(&width, lines)| (width > 0 && lines.len() > 1, width));
    let (width, mut full) = widest.map_or((0, ""), |(&width, lines)| (width, lines[0]));
    for line in lines(text) {
        let words = words(line);
        let has_values = words.iter().any(|word| Kind::of_text(word.text).is_value());
        let mut cells: Vec<&str> = words.iter().map(|word| word.text).collect();
        if !has_values {
            cells =
                header_cells(line, &words, width).or_else(|| placed(line, &words, full, width)).unwrap_or(vec![line]);
        } else if words.len() >= width {
            full = if words.len() == width { line } else { full };
            cells.truncate(width);
            cells.extend(words.get(width).map(|note| &line[note.span.start..]));
        } else if words.len() > 1 || line.starts_with(' ') {
            let single_spaced: Vec<&str> = line.splitn(width + 1, ' ').collect();
            let has_gap = single_spaced.len() == width && !full.contains("  ") && full.split(' ').count() == width;
            match if has_gap { Some(single_spaced) } else { placed(line, &words, full, width) } {
                Some(placed) => cells = placed,
                None => {
                    // Marked as cut short, so that a date and a number cannot pass for a date and an hour.
                    grid.push_text(&format!("{} …", line.trim()))?;
                    cells.clear();
                }
            }
        }
        cells.into_iter().try_for_each(|cell| grid.push_text(cell))?;
        grid.end_row()?;
    }
    Ok(())
}

/// One name for each column, if the line can be split so. A last name may stand over a column of notes.
fn header_cells<'a>(line: &'a str, words: &[Word<'a>], width: usize) -> Option<Vec<&'a str>> {
    let mut single: Vec<&str> = words.iter().map(|word| word.text).skip_while(|&text| text == "#").collect();
    let clock = single.iter().position(|word| word.eq_ignore_ascii_case("time") || matches!(*word, "时间" | "时刻"));
    if let Some(at) = clock.filter(|&at| at > 0 && single.len() > width) {
        single.remove(at);
    }
    let is_note = |word: &&str| super::label::Label::new(word).has(super::label::NOTES);
    let double: Vec<&str> = line.split("  ").map(str::trim).filter(|part| !part.is_empty()).collect();
    [single, double].into_iter().find(|names| names.len() == width + usize::from(names.last().is_some_and(is_note)))
}

/// Each word under the column of `full` that it overlaps, if the file is laid out in fixed columns.
fn placed<'a>(line: &str, short: &[Word<'a>], full: &str, width: usize) -> Option<Vec<&'a str>> {
    if short.len() >= width || !(line.contains("  ") || full.contains("  ")) || full.len() > 20 * line.len() + 200 {
        return None;
    }
    let columns = words(full);
    let mut cells: Vec<&str> = vec![];
    for word in short {
        let overlaps = |column: &Word| column.span.start < word.span.end && word.span.start < column.span.end;
        let skipped = columns.get(cells.len()..)?.iter().position(overlaps)?;
        cells.extend(std::iter::repeat_n("", skipped));
        cells.push(word.text);
    }
    Some(cells)
}
