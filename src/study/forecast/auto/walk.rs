//! Auto walks through a record as someone would have lived it: it learns from each reading, makes a trial forecast
//! now and then, and weighs its members by the trials that have been marked. Nothing at any point has seen a later reading.

use super::blend::{Blend, Opinions, Part, Setting};
use super::drivers::{Outlook, Span};
use super::ledger::{Ledger, MOST_TRIALS, Trial};
use super::linear::Start;
use super::ridge::Example;
use super::roster::{Seat, Upkeep, roster};
use crate::prepare::resample::LONGEST_BRIDGE;
use crate::record::{Series, Step};
use crate::study::Prediction;
use crate::study::forecast::forecaster::{Rule, predictions};
use crate::study::forecast::lagged::Plan;
use crate::study::forecast::origin::Origin;
use crate::study::forecast::{Forecaster, Member};

/// A walk starts learning at most this many readings before its first forecast.
pub(super) const MOST_READINGS: usize = 50_000;
/// A horizon is covered in about this many strides.
const STRIDES: f64 = 12.0;
/// A trial is judged on the next reading, at doubling leads, and at this many even shares of the horizon.
const SHARES: u32 = 6;
/// After the first forecast, a walk makes at most this many more trials.
const LATER_TRIALS: usize = 600;
const FIRST_TRIAL: usize = 3;
/// The learners wait for this many rows, and are refitted after at most this many trials; sooner in a young record.
const REFIT: (usize, usize) = (12, 100);
/// How much of the size of the moves each reading keeps, in a short, a long and an endless memory.
const PACE_FADES: [f64; 3] = [0.9, 0.99, 1.0];

/// What a walk is for.
#[derive(Clone)]
pub(super) struct Brief {
    pub step: Step,
    /// How far ahead to forecast, on the clock.
    pub reach: f64,
    pub setting: Setting,
    pub learners: Vec<(Member, Plan)>,
}

impl Brief {
    /// In whole steps.
    pub fn stride(&self) -> f64 {
        ((self.reach / self.step.length()).floor() / STRIDES).ceil().max(1.0)
    }
}

pub(super) struct Walk<'a> {
    series: &'a Series,
    drivers: &'a [&'a Series],
    brief: Brief,
    seats: Vec<Seat>,
    ledger: Ledger,
    /// The numbers of the first reading learnt from, and of the next.
    first: usize,
    next: usize,
    /// Trials until the learners are refitted.
    refit_in: usize,
    /// The readings at which trials are still to be made, latest first.
    trials: Vec<usize>,
    paces: [(f64, f64); 3],
    /// `(time, value)`: what each trial said of the next reading.
    pub fitted: Vec<(f64, f64)>,
}

impl<'a> Walk<'a> {
    /// A walk whose first forecast is made at the reading numbered `anchor`, and whose last at most `later` after it.
    pub fn new(series: &'a Series, drivers: &'a [&'a Series], brief: Brief, anchor: usize, later: usize) -> Walk<'a> {
        let first = anchor.saturating_sub(MOST_READINGS);
        let spacing = (brief.stride() as usize).min(anchor / 100).max(1);
        let after = (anchor..series.len()).step_by(spacing.max(later.div_ceil(LATER_TRIALS))).rev();
        let before = (first + FIRST_TRIAL..=anchor).rev().step_by(spacing).skip(1).take(MOST_TRIALS + 50);
        Walk {
            series,
            drivers,
            seats: roster(&brief.setting, brief.stride(), &brief.learners),
            brief,
            ledger: Ledger::default(),
            first,
            next: first + 1,
            refit_in: 0,
            trials: after.chain(before).collect(),
            paces: [(0.0, 0.0); 3],
            fitted: vec![],
        }
    }

    /// Walks on to the reading at `time`, and predicts these later times from there.
    pub fn forecast(&mut self, time: f64, times: &[f64]) -> Vec<Prediction> {
        let origin = Origin::at(self.series, time, self.brief.step);
        self.walk_to(origin.last);
        if times.is_empty() {
            return vec![];
        }
        let (opinions, weights) =
            self.ask(origin, &times.iter().map(|&time| origin.steps_to(time)).collect::<Vec<_>>());
        predictions(origin, times, &opinions.blend(&weights, origin.value()), self.ledger.bands().as_ref())
    }

    /// Walks to the end, and keeps the members that have a weight there.
    pub fn freeze(mut self) -> Forecaster {
        let origin = self.origin(self.series.len() - 1);
        self.walk_to(origin.last);
        self.refit(origin);
        let (_, weights) = self.ask(origin, &[self.brief.reach / origin.step.length()]);
        let kept = self.seats.into_iter().zip(weights).filter(|&(_, weight)| weight > 0.0);
        let parts = kept.filter_map(|(seat, weight)| Some((seat.member, seat.part?, weight))).collect();
        let blend = Blend { setting: self.brief.setting, parts };
        Forecaster { rule: Rule::Blend(blend), step: origin.step, bands: self.ledger.bands() }
    }

    fn origin(&self, last: usize) -> Origin<'a> {
        Origin { series: self.series, last, step: self.brief.step }
    }

    fn walk_to(&mut self, last: usize) {
        while self.next <= last {
            let origin = self.origin(self.next);
            self.learn(origin);
            if self.trials.pop_if(|trial| *trial == origin.last).is_some() {
                self.try_out(origin);
            }
            self.next += 1;
        }
    }

    /// Takes the rate up to this reading as an example, from the last reading that is about a step older.
    fn learn(&mut self, now: Origin) {
        let length = now.step.length();
        let Some((elapsed, change)) = now.moves(1).find(|&(steps, _)| steps <= LONGEST_BRIDGE) else { return };
        for ((sum, weight), fade) in self.paces.iter_mut().zip(PACE_FADES) {
            (*sum, *weight) = (fade * *sum + change.abs() / elapsed.max(1.0).sqrt(), fade * *weight + 1.0);
        }
        let [short, long, ever] = self.paces.map(|(sum, weight)| sum / weight);
        let before = self.origin(self.series.count_until(now.time() - 0.75 * length).saturating_sub(1));
        let steps = before.steps_to(now.time());
        if before.age() < 0.9 || steps > LONGEST_BRIDGE || ever <= 1e-12 * now.value().abs() {
            return;
        }
        let setting = &mut self.brief.setting;
        let span = Span { from: now.time() - length, steps: 1, length, season: setting.season };
        let (levels, outlook) = (setting.levels(before), Outlook::new(&setting.loads, self.drivers, span, now.time()));
        for (load, given) in setting.loads.iter_mut().zip(outlook.iter().flat_map(Outlook::latest)) {
            load.range = Some(load.range.map_or((given, given), |(low, high)| (low.min(given), high.max(given))));
        }
        let start =
            Start { levels: &levels, middle: before.time().midpoint(now.time()) / length, outlook: outlook.as_ref() };
        // After a sensor has stuck for long, its pace is next to nothing and would give those rows all the say.
        let pace = short.midpoint(long).max(0.05 * ever);
        let example = Example { start, rate: (now.value() - before.value()) / steps, elapsed, pace };
        for seat in &mut self.seats {
            if let Upkeep::Sums(sums) = &mut seat.upkeep {
                sums.add(&example);
            }
        }
    }

    fn try_out(&mut self, origin: Origin) {
        let (all, reach) = (origin.targets(self.brief.reach), self.brief.reach / origin.step.length());
        let horizon = reach.floor().max(1.0);
        let doubling = std::iter::successors(Some(2.0), |lead| Some(2.0 * lead))
            .take_while(|&lead| lead < horizon / f64::from(SHARES));
        let even = (1..=SHARES).map(|k| (horizon * f64::from(k) / f64::from(SHARES)).ceil());
        let reading = |lead: f64| self.series.count_until(origin.time() + (lead + 0.49) * origin.step.length()) - 1;
        let mut indices: Vec<usize> = std::iter::once(all.start).chain(doubling.chain(even).map(reading)).collect();
        indices.retain(|index| all.contains(index));
        indices.dedup();
        let leads: Vec<f64> = indices.iter().map(|&index| origin.steps_to(self.series.times[index])).collect();
        if let Some(&next) = indices.first() {
            if self.refit_in == 0 {
                self.refit(origin);
            }
            self.refit_in -= 1;
            let (opinions, weights) = self.ask(origin, &leads);
            let estimates = opinions.blend(&weights, origin.value());
            self.fitted.push((self.series.times[next], estimates[0].value));
            let targets = indices.into_iter().zip(leads).collect();
            self.ledger.enter(Trial {
                value: origin.value(),
                roughness: origin.roughness(),
                targets,
                opinions,
                estimates,
                horizon,
            });
        }
    }

    fn refit(&mut self, origin: Origin) {
        let stride = self.brief.stride();
        let history = origin.recall(MOST_READINGS.min(1_000 * stride as usize));
        for seat in &mut self.seats {
            if let Upkeep::Refit(plan) = &seat.upkeep {
                let lagged = plan.learn_latest(&history, Step::Fixed(stride * origin.step.length()), REFIT.0);
                seat.part = lagged.map(|lagged| Part::Learnt { lagged: Box::new(lagged), stride });
            }
        }
        self.refit_in = (origin.last / 4).clamp(4, REFIT.1);
    }

    /// Brings the members up to date, and gives their opinions and their weights.
    fn ask(&mut self, origin: Origin, leads: &[f64]) -> (Opinions, Vec<f64>) {
        for seat in &mut self.seats {
            if let Upkeep::Sums(sums) = &seat.upkeep {
                seat.part = sums.model().map(Part::Linear);
            }
        }
        self.ledger.mark(self.series, origin.last);
        let setting = &self.brief.setting;
        let opinions = setting.ask(self.seats.iter().map(|seat| seat.part.as_ref()), origin, self.drivers, leads);
        let seasons = setting.season.map_or(0.0, |season| self.origin(self.first).steps_to(origin.time()) / season);
        let prior = |(seat, changes): (&Seat, &Option<_>)| if changes.is_some() { seat.prior(seasons) } else { 0.0 };
        let weights = self.ledger.weights(&self.seats.iter().zip(&opinions.changes).map(prior).collect::<Vec<_>>());
        (opinions, weights)
    }
}
