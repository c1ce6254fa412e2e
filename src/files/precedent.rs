//! How one file was read, carried over to later files of the same kind.
//!
//! A week's few rows prove less than the whole history did: one survey in long format looks like any table, and a
//! sheet with one row like a cover. So what was guessed is kept beside what the user corrected.

use serde::{Deserialize, Serialize};

use super::read::{HowRead, Layout, ReadError, ReadOptions, attempt, sheet_names};

/// A question offers this many new sheets one by one.
const MOST_CHOICES: usize = 4;

/// How a table with these columns was read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Precedent {
    columns: Vec<String>,
    corrections: ReadOptions,
    /// The sheet, and whatever else was settled by guessing.
    guesses: ReadOptions,
    /// The workbook's other sheets, which may hold other sensors under the same headings.
    beside: Vec<String>,
}

impl Precedent {
    fn new(options: &ReadOptions, how: &HowRead) -> Precedent {
        let point = if let [only] = how.point_columns[..] { how.columns.get(only).cloned() } else { None };
        Precedent {
            columns: how.columns.clone(),
            // A first row may only have left early readings out, and next week's first rows are new ones.
            corrections: ReadOptions { sheet: None, first_row: None, known_ranges: vec![], ..options.clone() },
            guesses: ReadOptions {
                sheet: how.sheet.clone(),
                layout: Some(how.layout),
                point: point.filter(|_| how.layout == Layout::Long),
                date_order: how.date_order,
                decimal_mark: how.decimal_mark,
                ..ReadOptions::default()
            },
            beside: how.sheets.clone(),
        }
    }

    fn has_columns_of(&self, how: &HowRead) -> bool {
        let has_all = |of: &[String], among: &[String]| !of.is_empty() && of.iter().all(|name| among.contains(name));
        has_all(&self.columns, &how.columns) || has_all(&how.columns, &self.columns)
    }

    /// The options under which a file is a table of this kind. Its own evidence comes before the old guesses.
    fn fit(&self, bytes: &[u8], asked: &ReadOptions) -> Option<ReadOptions> {
        let corrected = asked.over(&self.corrections);
        let settled = ReadOptions { sheet: asked.sheet.clone(), ..corrected.over(&self.guesses) };
        let mut faulty = None;
        for options in [corrected, settled] {
            match attempt("", bytes, &options) {
                (_, how) if !self.has_columns_of(&how) => {}
                (Ok(_), how) if Some(how.layout) == asked.layout.or(self.guesses.layout) => return Some(options),
                (Err(ReadError::NoReadings), _) => {}
                _ => faulty = faulty.or(Some(options)),
            }
        }
        faulty
    }
}

/// Adds the precedents of files that were read, in place of any for the same columns and sheet.
pub fn remember<'a>(known: &mut Vec<Precedent>, read: impl Iterator<Item = (&'a ReadOptions, &'a HowRead)>) {
    for (options, how) in read {
        let mut new = Precedent::new(options, how);
        if let Some(place) = known.iter().position(|old| old.columns == new.columns && old.guesses.sheet == how.sheet) {
            let Precedent { corrections, guesses, .. } = known.remove(place);
            // An old guess that settled a doubt does not become a correction, which would overrule later evidence.
            new.corrections
                .date_order
                .take_if(|order| corrections.date_order.is_none() && guesses.date_order == Some(*order));
            new.corrections
                .decimal_mark
                .take_if(|mark| corrections.decimal_mark.is_none() && guesses.decimal_mark == Some(*mark));
            new.guesses = new.guesses.over(&guesses);
        }
        known.push(new);
    }
}

/// The newest precedent that fits, those of the same sheet first.
fn recognise<'a>(known: &'a [Precedent], bytes: &[u8], asked: &ReadOptions) -> Option<(&'a Precedent, ReadOptions)> {
    let of_sheet = |same: bool| known.iter().rev().filter(move |old| (old.guesses.sheet == asked.sheet) == same);
    of_sheet(true).chain(of_sheet(false)).find_map(|old| Some((old, old.fit(bytes, asked)?)))
}

/// How to read a later file, with one entry for each sheet to join. What is `asked` overrules the precedents, and a
/// file of another kind is left to the guesses.
///
/// A sheet that was left out before is never read in another's place. A new sheet with known headings may be next
/// month's or another sensor's, so it is a question unless it is the only one.
pub fn options_for(known: &[Precedent], bytes: &[u8], asked: &ReadOptions) -> Result<Vec<ReadOptions>, ReadError> {
    let sheets = if known.is_empty() { vec![] } else { sheet_names(bytes) };
    if sheets.is_empty() || asked.sheet.is_some() {
        let sheet = asked.sheet.clone().filter(|_| !sheets.is_empty());
        let found = recognise(known, bytes, &ReadOptions { sheet, ..asked.clone() });
        return Ok(vec![found.map_or(asked.clone(), |(_, options)| asked.over(&options))]);
    }
    let (mut familiar, mut new, mut missed) = (vec![], vec![], None);
    for sheet in &sheets {
        match recognise(known, bytes, &ReadOptions { sheet: Some(sheet.clone()), ..asked.clone() }) {
            Some((old, options)) if old.guesses.sheet == options.sheet => familiar.push(options),
            Some((old, _)) if old.beside.contains(sheet) => missed.clone_from(&old.guesses.sheet),
            Some((_, options)) => new.push(options),
            None => {}
        }
    }
    let names = |all: &[ReadOptions]| all.iter().filter_map(|options| options.sheet.clone()).collect::<Vec<_>>();
    match (familiar.len(), new.len(), missed) {
        (0, 0, None) => Ok(vec![asked.clone()]),
        (0, 0, Some(sheet)) => Err(ReadError::SheetGone { sheet }),
        (_, 0, _) => Ok(familiar),
        (0, 1, None) => Ok(new),
        _ => {
            let (old, new) = (names(&familiar), names(&new));
            let alone = new.iter().take(MOST_CHOICES).filter(|_| old.is_empty()).map(|sheet| vec![sheet.clone()]);
            let mut choices: Vec<_> = [[&old[..], &new].concat(), old.clone()].into_iter().chain(alone).collect();
            choices.retain(|choice| !choice.is_empty());
            choices.dedup();
            Err(ReadError::WhichSheets { new, choices })
        }
    }
}
