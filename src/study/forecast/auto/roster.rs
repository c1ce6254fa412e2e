//! Who is in Auto's pool. Memories and horizons are in steps, so the same pool serves seconds and months.

use super::blend::{Part, Setting};
use super::curves::Filter;
use super::linear::Terms;
use super::ridge::Sums;
use crate::study::forecast::Member;
use crate::study::forecast::lagged::Plan;

/// A memory or a damping time that no record exhausts.
const FOREVER: f64 = 1e9;
/// The prior weight of a seasonal member grows by this for each season after the first, up to the second number.
/// Recent errors undersell a cycle, whose worth shows at its turns; but one season alone cannot show that it repeats.
const SEASON_PRIOR: (f64, f64) = (2.0, 5.0);
/// The prior weight of a member with drivers, which the user chose for a reason.
const DRIVER_PRIOR: f64 = 3.0;

/// How a member keeps up with new readings.
pub(super) enum Upkeep {
    None,
    /// By each reading.
    Sums(Box<Sums>),
    /// By a fresh fit now and then.
    Refit(Plan),
}

pub(super) struct Seat {
    pub member: Member,
    /// Absent until there are readings enough to fit it.
    pub part: Option<Part>,
    pub upkeep: Upkeep,
    seasonal: bool,
}

impl Seat {
    /// The member's weight before any evidence, once this many seasons have been seen.
    pub fn prior(&self, seasons: f64) -> f64 {
        let cycle = if self.seasonal { (SEASON_PRIOR.0 * (seasons - 1.0)).clamp(0.0, SEASON_PRIOR.1) } else { 1.0 };
        if self.member == Member::Drivers { DRIVER_PRIOR * cycle } else { cycle }
    }
}

/// The pool. Its slow members count time in `stride` steps, so that they look further back for a longer horizon.
pub(super) fn roster(setting: &Setting, stride: f64, learners: &[(Member, Plan)]) -> Vec<Seat> {
    let fixed =
        |member, part| Seat { member, part: Some(part), upkeep: Upkeep::None, seasonal: member == Member::PastSeasons };
    let filter = |member, unit, damping, variances| fixed(member, Part::Filter(Filter { unit, damping, variances }));
    let linear = |member, terms: Terms, memory, robust| {
        let upkeep = Upkeep::Sums(Box::new(Sums::new(terms, memory, robust)));
        Seat { member, part: None, upkeep, seasonal: terms.harmonics > 0 }
    };
    let lags = Terms { windows: 5, ..Terms::default() };
    let reverting = Terms { constant: true, reverts: true, ..lags };
    let driven = Terms { drivers: setting.loads.len(), ..reverting };
    let mut seats = vec![
        fixed(Member::LastValue, Part::LastValue),
        filter(Member::RecentRate, 1.0, 10.0, [0.0, 1.0, 0.15]),
        filter(Member::RecentRate, 1.0, FOREVER, [0.0, 1.0, 0.1]),
        filter(Member::SmoothedTrend, stride, 30.0, [1.0, 1.0, 0.01]),
        filter(Member::SmoothedTrend, stride, FOREVER, [1.0, 0.02, 0.0001]),
        fixed(Member::Acceleration, Part::Acceleration { span: 6.0 * stride }),
        fixed(Member::Settlement, Part::Settlement),
        linear(Member::Momentum, lags, 50.0 * stride, false),
        linear(Member::Reverting, reverting, FOREVER, true),
        linear(Member::Reverting, Terms { windows: 2, ..reverting }, FOREVER, false),
    ];
    if let Some(season) = setting.season {
        seats.extend([
            linear(Member::Cycle, reverting.with_cycle(season), 3.0 * season, true),
            linear(Member::Cycle, reverting.with_cycle(season), 10.0 * season, false),
            linear(Member::Cycle, Terms { constant: true, windows: 3, ..lags }.with_cycle(season), 3.0 * season, false),
            fixed(Member::PastSeasons, Part::PastSeasons { most: 1 }),
            fixed(Member::PastSeasons, Part::PastSeasons { most: 5 }),
        ]);
    }
    if driven.drivers > 0 {
        seats.push(linear(Member::Drivers, driven, FOREVER, false));
        seats.push(linear(Member::Drivers, Terms { windows: 3, ..driven }, 200.0 * stride, true));
        seats.extend(
            setting.season.map(|season| linear(Member::Drivers, driven.with_cycle(season), 5.0 * season, true)),
        );
    }
    let learner = |&(member, plan)| Seat { member, part: None, upkeep: Upkeep::Refit(plan), seasonal: false };
    seats.extend(learners.iter().map(learner));
    seats
}
