//! The members of Auto's pool, and their weighted mean.

use serde::{Deserialize, Serialize};

use super::curves::{Filter, acceleration, past_seasons, settlement};
use super::drivers::{Load, Outlook, Span};
use super::linear::{LEVELS, Linear, Start};
use crate::order::Order;
use crate::record::{Series, Step};
use crate::study::forecast::Member;
use crate::study::forecast::forecaster::Estimate;
use crate::study::forecast::lagged::Lagged;
use crate::study::forecast::origin::{Origin, along, whole_steps};

/// A driver one whole fitted range outside it widens the band by this many times its width.
const WIDENING: f64 = 2.0;
/// A frozen blend whose drivers are missing loses members, and its band widens as their share shrinks, down to this.
const LEAST_VOICE: f64 = 0.3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Part {
    LastValue,
    Filter(Filter),
    Acceleration {
        span: f64,
    },
    Settlement,
    PastSeasons {
        most: u8,
    },
    Linear(Linear),
    /// A learner on lags, each of whose steps is `stride` of the pool's.
    Learnt {
        lagged: Box<Lagged>,
        stride: f64,
    },
}

/// What all members share.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Setting {
    /// The length of the daily or yearly cycle, in steps.
    pub season: Option<f64>,
    /// What levels are measured from, so that a large one costs no precision.
    pub datum: f64,
    pub loads: Vec<Load>,
}

/// Each member's predicted changes from one origin, if it has any.
pub(super) struct Opinions {
    pub changes: Vec<Option<Vec<f64>>>,
    /// At each lead, the furthest that a given driver has been outside its range so far.
    excess: Vec<f64>,
}

impl Setting {
    /// The latest levels, oldest first.
    pub fn levels(&self, origin: Origin) -> [f64; LEVELS] {
        std::array::from_fn(|k| origin.back((LEVELS - 1 - k) as f64) - self.datum)
    }

    pub fn outlook(&self, origin: Origin, drivers: &[&Series], steps: usize) -> Option<Outlook> {
        let span = Span { from: origin.time(), steps, length: origin.step.length(), season: self.season };
        Outlook::new(&self.loads, drivers, span, origin.time())
    }

    /// Asks each part for its changes at these rising leads, of which there must be one.
    pub fn ask<'a>(
        &self,
        parts: impl Iterator<Item = Option<&'a Part>>,
        origin: Origin,
        drivers: &[&Series],
        leads: &[f64],
    ) -> Opinions {
        let furthest = leads[leads.len() - 1];
        let steps = whole_steps(furthest);
        let (levels, outlook) = (self.levels(origin), self.outlook(origin, drivers, steps));
        let start =
            Start { levels: &levels, middle: origin.time() / origin.step.length() + 0.5, outlook: outlook.as_ref() };
        let at_leads = |curve: &dyn Fn(f64) -> f64| leads.iter().map(|&lead| curve(lead)).collect::<Vec<f64>>();
        let changes = |part: Option<&Part>| {
            let changes = match part? {
                Part::LastValue => vec![0.0; leads.len()],
                Part::Filter(filter) => at_leads(&filter.curve(origin)),
                Part::Acceleration { span } => at_leads(&acceleration(origin, *span)?),
                Part::Settlement => at_leads(&settlement(origin)?),
                Part::PastSeasons { most } => at_leads(&past_seasons(origin, self.season?, *most)?),
                Part::Linear(linear) => {
                    let path = linear.path(&start, steps)?;
                    at_leads(&|lead| along(&path, lead))
                }
                Part::Learnt { lagged, stride } => {
                    let coarse = Origin { step: Step::Fixed(stride * origin.step.length()), ..origin };
                    let path = lagged.path(coarse, whole_steps(furthest / stride), false);
                    at_leads(&|lead| along(&path, lead / stride) - origin.value())
                }
            };
            changes.iter().all(|change| change.is_finite()).then_some(changes)
        };
        let mut excess = vec![0.0; steps + 1];
        for (load, given) in self.loads.iter().zip(outlook.iter().flat_map(Outlook::given)) {
            given.iter().zip(&mut excess[1..]).for_each(|(&value, most)| *most = load.excess(value).max(*most));
        }
        (1..=steps).for_each(|k| excess[k] = excess[k].max(excess[k - 1]));
        Opinions { changes: parts.map(changes).collect(), excess: at_leads(&|lead| excess[whole_steps(lead)]) }
    }
}

impl Opinions {
    /// The weighted mean of those who have an opinion, or the last value if none of any weight has.
    pub fn blend(&self, weights: &[f64], last: f64) -> Vec<Estimate> {
        let voices =
            || weights.iter().zip(&self.changes).filter_map(|(&weight, changes)| Some((weight, changes.as_ref()?)));
        let total = voices().map(|(weight, _)| weight).sum::<f64>().max(f64::MIN_POSITIVE);
        let estimate = |(k, excess): (usize, &f64)| {
            let change = voices().map(|(weight, changes)| weight * changes[k]).sum::<f64>() / total;
            let disagreement =
                voices().map(|(weight, changes)| weight * (changes[k] - change).abs()).sum::<f64>() / total;
            Estimate {
                value: last + change,
                disagreement,
                widening: (1.0 + WIDENING * excess) / total.max(LEAST_VOICE),
            }
        };
        self.excess.iter().enumerate().map(estimate).collect()
    }
}

/// The members that earned a weight, as they stood after the last reading.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::study::forecast) struct Blend {
    pub(super) setting: Setting,
    pub(super) parts: Vec<(Member, Part, f64)>,
}

impl Blend {
    pub fn estimates(&self, origin: Origin, drivers: &[&Series], leads: &[f64]) -> Vec<Estimate> {
        let weights: Vec<f64> = self.parts.iter().map(|&(_, _, weight)| weight).collect();
        let parts = self.parts.iter().map(|(_, part, _)| Some(part));
        self.setting.ask(parts, origin, drivers, leads).blend(&weights, origin.value())
    }

    pub fn is_whole(&self) -> bool {
        self.parts.iter().all(|(_, part, _)| match part {
            Part::Linear(linear) => linear.is_whole(),
            Part::Learnt { lagged, stride } => lagged.is_whole() && *stride >= 1.0,
            _ => true,
        })
    }

    /// Each family's share, largest first.
    pub(super) fn shares(&self) -> Vec<(Member, f64)> {
        let mut shares = std::collections::BTreeMap::new();
        self.parts.iter().for_each(|&(member, _, weight)| *shares.entry(member).or_default() += weight);
        let mut shares: Vec<(Member, f64)> = shares.into_iter().collect();
        shares.order_by(|a, b| b.1.total_cmp(&a.1));
        shares
    }
}
