//! Cleaning in the open: the user's edits, and isolated gross errors. The raw series is never altered.

use serde::{Deserialize, Serialize};

use crate::record::{Role, Series};
use crate::stats::{median, robust_spread};

/// The user's decisions about one series. Readings are named by their times.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cleaning {
    pub set_aside: Vec<f64>,
    /// Readings to keep although they look like gross errors.
    pub restored: Vec<f64>,
    /// The first reading on each new datum.
    pub resets: Vec<f64>,
    /// The period to fit.
    pub from: Option<f64>,
    pub until: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FindingKind {
    /// One reading far off, after which the series came back.
    GrossError,
    SetAsideByUser,
    DatumReset,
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
        let period = self.from.unwrap_or(f64::MIN)..=self.until.unwrap_or(f64::MAX);
        let kept = raw.readings().filter(|(time, _)| period.contains(time) && !self.set_aside.contains(time));
        let mut series = raw.with_readings(kept);
        let mut resets = self.resets.clone();
        resets.sort_by(f64::total_cmp);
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
        let errors: Vec<f64> = spikes(edited).into_iter().filter(|&time| self.removes(edited, time)).collect();
        edited.with_readings(
            edited.readings().filter(|(time, _)| errors.binary_search_by(|t| t.total_cmp(time)).is_err()),
        )
    }

    /// Everything found in the series or done to it, oldest first.
    pub fn findings(&self, raw: &Series) -> Vec<Finding> {
        let finding = |kind, time, set_aside| Some(Finding { kind, time, value: raw.value_at(time)?, set_aside });
        let spikes = spikes(&self.edited(raw));
        let mut findings: Vec<Finding> = (spikes.iter())
            .filter_map(|&time| finding(FindingKind::GrossError, time, self.removes(raw, time)))
            .chain(self.set_aside.iter().filter_map(|&time| finding(FindingKind::SetAsideByUser, time, true)))
            .chain(self.resets.iter().filter_map(|&time| finding(FindingKind::DatumReset, time, false)))
            .collect();
        findings.sort_by(|a, b| a.time.total_cmp(&b.time));
        findings
    }

    /// Rain and flow have real one-reading peaks.
    fn removes(&self, series: &Series, spike: f64) -> bool {
        !matches!(series.role, Role::Rain | Role::Flow) && !self.restored.contains(&spike)
    }
}

fn rates(series: &Series) -> Vec<f64> {
    (1..series.len()).map(|i| rate(series, i - 1, i)).collect()
}

fn rate(series: &Series, from: usize, to: usize) -> f64 {
    (series.values[to] - series.values[from]) / (series.times[to] - series.times[from])
}

/// Times of the readings that the series leaves for and returns from at an extreme rate, while the rate straight
/// across them is ordinary. A step that does not come back fails that test, and both end readings are exempt.
fn spikes(series: &Series) -> Vec<f64> {
    let (centre, spread) = robust_spread(&rates(series));
    let z = |from: usize, to: usize| (rate(series, from, to) - centre) / spread;
    let is_spike = |&i: &usize| {
        let (out, back) = (z(i - 1, i), z(i, i + 1));
        out.abs() > 10.0 && back.abs() > 10.0 && out * back < 0.0 && z(i - 1, i + 1).abs() < 3.0
    };
    (1..series.len().saturating_sub(1)).filter(is_spike).map(|i| series.times[i]).collect()
}
