//! Cleaning in the open: the user's edits, and isolated gross errors. The raw series is never altered.

use serde::{Deserialize, Serialize};

use super::suspects::{gaps, jumps, rates, spikes, stuck_stretches};
use crate::order::Order;
use crate::record::Series;
use crate::stats::median;

/// How many peaks, jumps, stuck stretches and gaps are marked, of each.
pub const MOST_MARKS: usize = 20;

/// The user's decisions about one series. Readings are named by their times.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cleaning {
    pub set_aside: Vec<f64>,
    /// Readings to keep although they look like gross errors.
    pub restored: Vec<f64>,
    /// The first reading on each new datum.
    pub resets: Vec<f64>,
    /// The period to fit.
    pub from: Option<f64>,
    pub until: Option<f64>,
    /// Whether the drivers keep their readings that look like gross errors.
    pub drivers_restored: bool,
}

/// Only a gross error and the user's own choice are ever set aside. The rest are marked and kept.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum FindingKind {
    /// One reading far off in a calm stretch, after which the series came back.
    GrossError,
    SetAsideByUser,
    DatumReset,
    /// One reading far off that may well be real: in rain or flow, or in a lively stretch.
    Peak,
    /// The first reading after a step that did not come back: movement, or a new datum.
    Jump {
        size: f64,
    },
    /// The first of many equal readings.
    Stuck {
        until: f64,
        readings: usize,
    },
    /// The last reading before a long silence.
    Gap {
        until: f64,
    },
}

/// Something worth marking on the chart and listing in the cleaning log.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub kind: FindingKind,
    pub time: f64,
    /// The raw reading at `time`.
    pub value: f64,
    /// Whether the models leave this reading out.
    pub set_aside: bool,
}

impl Cleaning {
    /// The chosen period without the readings that the user set aside, all on the latest datum.
    pub fn edited(&self, raw: &Series) -> Series {
        let kept = raw.readings().filter(|(time, _)| self.covers(*time) && !self.set_aside.contains(time));
        let mut series = raw.with_readings(kept);
        let mut resets = self.resets.clone();
        resets.order_by(f64::total_cmp);
        for reset in resets {
            let first = series.times.partition_point(|&time| time < reset);
            if (1..series.len()).contains(&first) {
                // The structure kept moving while the datum changed: allow it its recent rate.
                let recent = &rates(&series)[first.saturating_sub(6)..first - 1];
                let rate = if recent.is_empty() { 0.0 } else { median(recent) };
                let moved = rate * (series.times[first] - series.times[first - 1]);
                let shift = series.values[first] - series.values[first - 1] - moved;
                series.values[..first].iter_mut().for_each(|value| *value += shift);
            }
        }
        series
    }

    /// An edited series without its gross errors, judged on the readings given and no others.
    pub fn without_gross_errors(&self, edited: &Series) -> Series {
        let errors = spikes(edited).into_iter().filter(|spike| spike.is_error).map(|spike| edited.times[spike.index]);
        let mut errors = errors.filter(|time| !self.restored.contains(time)).peekable();
        edited.with_readings(edited.readings().filter(|(time, _)| errors.next_if_eq(time).is_none()))
    }

    /// Everything found in the series or done to it, oldest first.
    pub fn findings(&self, raw: &Series) -> Vec<Finding> {
        let edited = self.edited(raw);
        let kept = self.without_gross_errors(&edited);
        let (errors, peaks): (Vec<_>, Vec<_>) = spikes(&edited).into_iter().partition(|spike| spike.is_error);
        let jump = |(index, size)| (kept.times[index], FindingKind::Jump { size }, size);
        let stuck = |run: std::ops::Range<usize>| {
            (
                kept.times[run.start],
                FindingKind::Stuck { until: kept.times[run.end - 1], readings: run.len() },
                run.len() as f64,
            )
        };
        // A gap is the file's, so readings that were set aside do not make one.
        let gap = |index: usize| {
            (
                raw.times[index],
                FindingKind::Gap { until: raw.times[index + 1] },
                raw.times[index + 1] - raw.times[index],
            )
        };
        let marks = [
            largest(peaks.iter().map(|peak| (edited.times[peak.index], FindingKind::Peak, peak.height))),
            largest(jumps(&kept).into_iter().map(jump)),
            largest(stuck_stretches(&kept).into_iter().map(stuck)),
            largest(gaps(&raw.times).into_iter().map(gap).filter(|(time, ..)| self.covers(*time))),
        ];
        let found = (errors.iter().map(|error| (edited.times[error.index], FindingKind::GrossError)))
            .chain(self.set_aside.iter().map(|&time| (time, FindingKind::SetAsideByUser)))
            .chain(self.resets.iter().map(|&time| (time, FindingKind::DatumReset)))
            .chain(marks.into_iter().flatten());
        let finding = |(time, kind)| {
            let set_aside = kind == FindingKind::SetAsideByUser
                || kind == FindingKind::GrossError && !self.restored.contains(&time);
            Some(Finding { kind, time, value: raw.value_at(time)?, set_aside })
        };
        let mut findings: Vec<Finding> = found.filter_map(finding).collect();
        findings.order_by_number(|item| item.time);
        findings
    }

    /// Whether a time lies in the period to fit.
    pub fn covers(&self, time: f64) -> bool {
        (self.from.unwrap_or(f64::MIN)..=self.until.unwrap_or(f64::MAX)).contains(&time)
    }

    /// Keeps the reading at `time` in the fit, or sets it aside, whatever was decided about it before.
    pub fn keep(&mut self, raw: &Series, time: f64, keep: bool) {
        self.set_aside.retain(|&other| other != time);
        self.restored.retain(|&other| other != time);
        let edited = self.edited(raw);
        let is_error = spikes(&edited).iter().any(|spike| spike.is_error && edited.times[spike.index] == time);
        match (keep, is_error) {
            (true, true) => self.restored.push(time),
            (false, false) => self.set_aside.push(time),
            _ => {}
        }
    }

    /// Marks the reading at `time` as the first on a new datum, or takes the mark away.
    pub fn reset_datum(&mut self, time: f64, reset: bool) {
        self.resets.retain(|&other| other != time);
        self.resets.extend(reset.then_some(time));
    }
}

/// The largest few of one kind of mark: more would bury the chart.
fn largest(marks: impl Iterator<Item = (f64, FindingKind, f64)>) -> Vec<(f64, FindingKind)> {
    let mut marks: Vec<_> = marks.collect();
    marks.order_by(|a, b| b.2.abs().total_cmp(&a.2.abs()));
    marks.into_iter().take(MOST_MARKS).map(|(time, kind, _)| (time, kind)).collect()
}
