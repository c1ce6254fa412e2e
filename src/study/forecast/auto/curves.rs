//! Members that carry the latest movement forward, with nothing to fit. Each gives the change at a lead in steps.

use serde::{Deserialize, Serialize};

use crate::study::forecast::origin::Origin;

/// A filter starts this many of its time units back, which is several times its memory.
const FILTER_SPAN: f64 = 120.0;
const MOST_FILTERED: usize = 2_000;
/// A settlement curve is drawn through the reading now and the one this share of the record's age ago.
const SETTLEMENT_SHARE: f64 = 0.4;
/// Each older season counts this much of the one after it.
const SEASON_FADE: f64 = 0.8;
/// A season's movement is summed over this many parts.
const SEASON_PARTS: u32 = 24;

/// Exponential smoothing of a level and a damped rate, as a Kalman filter in continuous time, so that uneven
/// intervals need no resampling. Only the ratios of the variances matter.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Filter {
    /// The steps in the filter's unit of time.
    pub unit: f64,
    /// The time in which the rate fades by e.
    pub damping: f64,
    /// The variance of a reading's noise, and what the level and the rate each gain in a unit of time.
    pub variances: [f64; 3],
}

impl Filter {
    pub fn curve(self, origin: Origin) -> impl Fn(f64) -> f64 {
        let Filter { unit, damping, variances: [noise, wander, turn] } = self;
        let travel = move |time: f64| -damping * libm::expm1(-time / damping);
        let forgotten = origin.series.count_until(origin.time() - FILTER_SPAN * unit * origin.step.length());
        // The level is held as its distance from the latest reading.
        let start = (0.0, 0.0, [noise, 0.0, 100.0 * (noise + wander + turn)]);
        let ((mut level, mut rate, mut doubt), mut last) = (start, (0.0, 0.0));
        for (steps, change) in origin.moves(origin.last.saturating_sub(forgotten).min(MOST_FILTERED)) {
            let time = steps / unit;
            if time != last.0 {
                last = (time, travel(time));
            }
            let (moved, kept, [a, b, c]) = (last.1, 1.0 - last.1 / damping, doubt);
            let a = a + moved * (2.0 * b + moved * c) + (wander + turn * moved * moved / 3.0) * time;
            let b = kept * (b + moved * c) + turn * moved * moved / 2.0;
            let c = kept * kept * c + turn * moved * (1.0 + kept) / 2.0;
            let (surprise, share) = (change - level - moved * rate, 1.0 / (a + noise));
            (level, rate) = (-noise * share * surprise, kept * rate + b * share * surprise);
            doubt = [a * noise * share, b * noise * share, c - b * b * share];
        }
        move |lead| level + rate * travel(lead / unit)
    }
}

/// The rate goes on changing as it did between the last two spans, and that change fades over one more.
pub(super) fn acceleration(origin: Origin, span: f64) -> Option<impl Fn(f64) -> f64> {
    let [now, then, before] = [0.0, span, 2.0 * span].map(|steps| origin.back(steps));
    let (rate, gain) = ((now - then) / span, (now - 2.0 * then + before) / span);
    let change = move |lead: f64| (rate + gain / 2.0) * lead + gain * (lead + span * libm::expm1(-lead / span));
    (origin.age() >= 2.0 * span).then_some(change)
}

/// The hyperbola of consolidation, whose rate falls as the square of the time since the first reading.
pub(super) fn settlement(origin: Origin) -> Option<impl Fn(f64) -> f64> {
    let age = origin.age() + 1.0;
    let span = (SETTLEMENT_SHARE * age).min(age - 1.0);
    let remaining = (origin.value() - origin.back(span)) * (age - span) / span;
    (span > 0.0).then_some(move |lead: f64| remaining * lead / (age + lead))
}

/// The changes that followed this point in up to `most` past seasons, each scaled to the latest season's movement.
pub(super) fn past_seasons(origin: Origin, season: f64, most: u8) -> Option<impl Fn(f64) -> f64> {
    let count = most.min((origin.age() / season) as u8);
    let movement = |ago: f64| {
        let at = |part: u32| origin.back(season * (ago - f64::from(part) / f64::from(SEASON_PARTS)));
        let values: Vec<f64> = (0..=SEASON_PARTS).map(at).collect();
        values.windows(2).map(|pair| (pair[1] - pair[0]).abs()).sum::<f64>()
    };
    let movements: Vec<f64> = (1..=count).map(|ago| if count > 1 { movement(ago.into()) } else { 0.0 }).collect();
    let (mut seasons, mut weight, mut total) = (vec![], 1.0, 0.0);
    for (ago, &moved) in (1..=count).zip(&movements) {
        let scale = if moved > 0.0 { (movements[0] / moved).min(3.0) } else { 1.0 };
        seasons.push((season * f64::from(ago), weight * scale));
        (total, weight) = (total + weight, weight * SEASON_FADE);
    }
    let within = move |lead: f64| {
        seasons.iter().map(|&(ago, weight)| weight * (origin.back(ago - lead) - origin.back(ago))).sum::<f64>() / total
    };
    let whole = within(season);
    (count > 0).then_some(move |lead: f64| (lead / season).floor() * whole + within(lead % season))
}
