//! Several files as one record. Each series keeps its own times, so nothing is resampled here.

use std::collections::BTreeMap;

use super::ReadError;
use super::read::distinct;
use crate::record::{Record, Series};

/// Joins records, each given with the name of its file.
///
/// A name that two files share is one sensor if the two never give different readings for one time and
/// one carries on where the other stops (a download for each year). Otherwise each gets its file's name.
pub fn join(records: Vec<(String, Record)>) -> Result<Record, ReadError> {
    let Some((first_file, first)) = records.first() else { return Ok(Record::default()) };
    let clock = first.clock;
    if let Some((file, other)) = records.iter().find(|(_, record)| record.clock != clock) {
        return Err(ReadError::ClocksDiffer { files: [(first_file.clone(), clock), (file.clone(), other.clock)] });
    }
    let mut places: BTreeMap<String, usize> = BTreeMap::new();
    let mut namesakes: Vec<Vec<(&str, Series)>> = vec![];
    let (files, records): (Vec<String>, Vec<Record>) = records.into_iter().unzip();
    for (file, record) in files.iter().zip(records) {
        for series in record.series {
            let place = *places.entry(series.name.clone()).or_insert(namesakes.len());
            namesakes.resize_with(namesakes.len().max(place + 1), Vec::new);
            namesakes[place].push((stem(file), series));
        }
    }
    let mut series: Vec<Series> = namesakes.into_iter().flat_map(one_or_each).collect();
    distinct(series.iter_mut().map(|series| &mut series.name));
    Ok(Record { clock, series })
}

fn one_or_each(mut namesakes: Vec<(&str, Series)>) -> Vec<Series> {
    let mut by_start: Vec<&Series> = namesakes.iter().map(|(_, series)| series).collect();
    by_start.sort_by(|a, b| a.times.partial_cmp(&b.times).unwrap_or(std::cmp::Ordering::Equal));
    if let Some(whole) = by_start[1..].iter().try_fold(by_start[0].clone(), |earlier, later| continued(earlier, later))
    {
        return vec![whole];
    }
    namesakes.drain(..).map(|(file, series)| Series { name: format!("{file} {}", series.name), ..series }).collect()
}

/// `earlier` with the readings of `later` after it, if the two agree wherever they overlap.
fn continued(mut earlier: Series, later: &Series) -> Option<Series> {
    let shared = earlier.times.last().map_or(0, |&end| later.count_until(end));
    let agree = later.readings().take(shared).all(|(time, value)| earlier.value_at(time) == Some(value));
    if !agree || earlier.unit != later.unit {
        return None;
    }
    if shared < later.len() {
        earlier.times.extend(&later.times[shared..]);
        earlier.values.extend(&later.values[shared..]);
        earlier.pending.clone_from(&later.pending);
        earlier.unread = later.unread;
    }
    Some(earlier)
}

/// A name without its extension. A sheet called `K1.5` has none.
fn stem(file: &str) -> &str {
    let is_extension = |end: &str| (3..=4).contains(&end.len()) && end.bytes().all(|byte| byte.is_ascii_alphabetic());
    file.rsplit_once('.').filter(|(_, end)| is_extension(end)).map_or(file, |(stem, _)| stem)
}
