//! The corrections made to one file, carried over to later files of the same kind.

use serde::{Deserialize, Serialize};

use super::read::{HowRead, ReadOptions, attempt};

/// How a file with these columns had to be read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Precedent {
    columns: Vec<String>,
    options: ReadOptions,
}

/// Adds the precedents of files that were read together, in place of any for the same columns and sheet.
///
/// A sheet that was guessed is remembered by name too: with only a week's rows in it, the guess would pass it over.
pub fn remember<'a>(known: &mut Vec<Precedent>, read: impl Iterator<Item = (&'a ReadOptions, &'a HowRead)> + Clone) {
    // A first row may only have left early readings out, and next week's first rows are new ones.
    let lasting = |options: &ReadOptions| ReadOptions { first_row: None, ..options.clone() };
    if read.clone().all(|(options, how)| lasting(options) == ReadOptions::default() && how.sheets.len() < 2) {
        return;
    }
    for (options, how) in read {
        for sheet in [&options.sheet, &how.sheet] {
            known.retain(|old| old.columns != how.columns || old.options.sheet != *sheet);
            let options = ReadOptions { sheet: sheet.clone(), ..lasting(options) };
            known.push(Precedent { columns: how.columns.clone(), options });
        }
    }
}

/// The options of each precedent under which this file shows that precedent's columns, one for each sheet.
/// A file of another kind is left to the guesses.
pub fn options_for(known: &[Precedent], bytes: &[u8]) -> Vec<ReadOptions> {
    let (mut found, mut sheets) = (vec![], vec![]);
    for Precedent { columns, options } in known.iter().rev() {
        let how = attempt("", bytes, options).1;
        let has_all = |of: &[String], among: &[String]| !of.is_empty() && of.iter().all(|name| among.contains(name));
        if (has_all(columns, &how.columns) || has_all(&how.columns, columns)) && !sheets.contains(&how.sheet) {
            found.insert(0, options.clone());
            sheets.push(how.sheet);
        }
    }
    if found.is_empty() { vec![ReadOptions::default()] } else { found }
}
