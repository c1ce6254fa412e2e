//! Drivers as Auto knows them at an origin: as given up to a time, and as usual afterwards.
//!
//! A driver whose record runs ten days past the target's is taken as known ten days past every earlier origin too, and
//! one that stops with the target is never known ahead. So errors are earned under the real forecast's knowledge.

use serde::{Deserialize, Serialize};

use crate::prepare::resample::{LONGEST_BRIDGE, value_over};
use crate::record::{Clock, Role, Series, Step};

/// Inputs for each driver.
pub(super) const FEATURES: usize = 4;
/// A driver's changes, or its rain, are averaged over windows that end this many steps back.
const WINDOWS: [usize; FEATURES] = [1, 2, 6, 18];
const PAST: usize = WINDOWS[FEATURES - 1];
/// What is usual is the mean of up to this many past seasons or, for rain with none, of this many steps.
const USUAL: (u32, f64) = (5, 60.0);

/// What a model keeps about one driver.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Load {
    pub name: String,
    /// How far past an origin the driver is known, on the clock. Negative if its record stops short.
    pub lead: f64,
    /// The driver is unknown inside a longer interval than this.
    pub longest_gap: f64,
    datum: f64,
    /// The least and the greatest value learnt from; for rain, of a step's total.
    pub range: Option<(f64, f64)>,
}

impl Load {
    /// For a target whose last reading is at `end` and is forecast `reach` ahead. The driver must have a reading.
    pub fn new(clock: Clock, driver: &Series, step: Step, end: f64, reach: f64) -> Load {
        let lead = (driver.times[driver.len() - 1] - end).min(reach);
        Load {
            name: driver.name.clone(),
            // Months differ in length, so a lead of one must reach the next from any other.
            lead: lead + 0.11 * lead.clamp(0.0, step.length()),
            longest_gap: LONGEST_BRIDGE * Step::usual(clock, &driver.times).length().max(step.length()),
            datum: driver.values[0],
            range: None,
        }
    }

    /// How far a value lies outside the fitted range, in widths of that range.
    pub fn excess(&self, value: f64) -> f64 {
        match self.range {
            Some((low, high)) if high > low => ((low - value).max(value - high) / (high - low)).max(0.0),
            _ => 0.0,
        }
    }

    /// The driver at each step from [`PAST`] before `from` to `steps` after it, as known at the time `now`.
    /// `None` if it is unknown at `from`.
    fn track(&self, driver: &Series, span: Span, now: f64) -> Option<Track> {
        let Span { from, steps, length, season } = span;
        let known = driver.count_until(now + self.lead);
        let (times, rain) = (&driver.times[..known], driver.role == Role::Rain);
        let (first, mut end) = (*times.first()?, times[known - 1]);
        // What follows a long gap is no guide to the gap, so the record is taken to end at the first one ahead.
        let reached = times.partition_point(|&time| time <= from + length).checked_sub(1)?;
        let mut ahead = times[reached..].windows(2).take_while(|pair| pair[0] < from + steps as f64 * length);
        if let Some(pair) = ahead.find(|pair| pair[1] - pair[0] > self.longest_gap) {
            end = pair[0];
        }
        if from - end > if end < times[known - 1] { 0.0 } else { self.longest_gap } {
            return None;
        }
        let over = |time: f64| value_over(driver, time - length, time.min(end));
        let usual = |time: f64| {
            let period = season.map_or(f64::INFINITY, |season| season * length);
            let ago = (0..USUAL.0).map(|k| period * (((time - end) / period).ceil() + f64::from(k)));
            let (count, sum) = ago.filter(|ago| end - ago >= first).fold((0.0, 0.0), |(count, sum), ago| {
                (count + 1.0, sum + over(time - ago) - if rain { 0.0 } else { over(end - ago) })
            });
            match (rain, count > 0.0) {
                (true, true) => sum / count,
                (true, false) => {
                    let covered = (end - first).clamp(length, USUAL.1 * length);
                    value_over(driver, end - covered, end) * length / covered
                }
                (false, _) => over(end) + sum / f64::max(count, 1.0),
            }
        };
        let times = (0..=PAST + steps).map(|k| from + (k as f64 - PAST as f64) * length);
        let is_given = |time: f64| time <= end + length / 4.0;
        let given = times.clone().filter(|&time| is_given(time)).count().saturating_sub(PAST + 1);
        let values = times.map(|time| if is_given(time) { over(time) } else { usual(time) }).collect();
        Some(Track { values, given, datum: (!rain).then_some(self.datum) })
    }
}

/// The steps that an outlook covers.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub from: f64,
    pub steps: usize,
    /// Of one step, on the clock.
    pub length: f64,
    /// In steps.
    pub season: Option<f64>,
}

struct Track {
    values: Vec<f64>,
    /// How many of the values after the start were given.
    given: usize,
    /// What a level is measured from. Rain has none.
    datum: Option<f64>,
}

/// Every driver's values around one origin.
pub(super) struct Outlook(Vec<Track>);

impl Outlook {
    /// As known at the time `now`. `None` without loads, or if one is missing from `drivers` or unknown at the start.
    pub fn new(loads: &[Load], drivers: &[&Series], span: Span, now: f64) -> Option<Outlook> {
        let track = |load: &Load| load.track(drivers.iter().find(|driver| driver.name == load.name)?, span, now);
        loads.iter().map(track).collect::<Option<Vec<_>>>().filter(|tracks| !tracks.is_empty()).map(Outlook)
    }

    pub fn drivers(&self) -> usize {
        self.0.len()
    }

    /// For each driver, the values after the start that were given and not assumed.
    pub fn given(&self) -> impl Iterator<Item = &[f64]> {
        self.0.iter().map(|track| &track.values[PAST + 1..][..track.given])
    }

    /// Each driver's value one step after the start.
    pub fn latest(&self) -> impl Iterator<Item = f64> {
        self.0.iter().map(|track| track.values[PAST + 1])
    }

    /// The inputs of the step that begins `ahead` steps after the start. A level gives its own value in place of the
    /// longest window.
    pub fn features(&self, ahead: usize) -> impl Iterator<Item = f64> {
        self.0.iter().flat_map(move |Track { values, datum, .. }| {
            let now = PAST + ahead + 1;
            (0..FEATURES).map(move |k| {
                let (near, far) = (k.checked_sub(1).map_or(0, |k| WINDOWS[k]), WINDOWS[k]);
                match datum {
                    Some(datum) if far == PAST => values[now] - datum,
                    Some(_) => (values[now - near] - values[now - far]) / (far - near) as f64,
                    None => values[now + 1 - far..=now - near].iter().sum::<f64>() / (far - near) as f64,
                }
            })
        })
    }
}
