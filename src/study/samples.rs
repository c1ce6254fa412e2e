//! The built-in samples. Every reading is simulated: none describes a real structure.

use std::f64::consts::TAU;

use libm::{exp, log, sin};
use rand::RngExt;
use rand_distr::StandardNormal;
use serde::{Deserialize, Serialize};

use crate::random::{Stream, stream};
use crate::record::{Clock, DAY, Record, Role, Series, YEAR_DAYS, midnight};
use crate::study::{Question, Study};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sample {
    Slope,
    Pit,
    ConcreteDam,
    TailingsDam,
}

impl Sample {
    pub const ALL: [Sample; 4] = [Sample::Slope, Sample::Pit, Sample::ConcreteDam, Sample::TailingsDam];

    pub fn id(self) -> &'static str {
        match self {
            Sample::Slope => "slope",
            Sample::Pit => "pit",
            Sample::ConcreteDam => "concrete-dam",
            Sample::TailingsDam => "tailings-dam",
        }
    }

    /// Share links name a sample instead of carrying it, so its readings must never change.
    pub fn record(self) -> Record {
        let site = |year: i32| Site {
            start: midnight(year, 1, 1).expect("each year has a first day"),
            random: stream(2027, self as u64),
            series: vec![],
        };
        let site = match self {
            Sample::Slope => slope(site(2020)),
            Sample::Pit => pit(site(2024)),
            Sample::ConcreteDam => concrete_dam(site(2016)),
            Sample::TailingsDam => tailings_dam(site(2023)),
        };
        Record { clock: Clock::Calendar, series: site.series }
    }

    /// The study that the sample is meant to show.
    pub fn study(self) -> Study {
        let record = self.record();
        let drivers = record.series.iter().filter(|series| series.role != Role::Sensor).map(|s| s.name.clone());
        let (question, drivers) = match self {
            Sample::Slope | Sample::Pit => (Question::Forecast, vec![]),
            Sample::ConcreteDam | Sample::TailingsDam => (Question::Expect, drivers.collect()),
        };
        Study { question, target: record.series[0].name.clone(), drivers, ..Study::default() }
    }
}

/// A simulation under way. Every quantity is computed daily, and then read as an instrument would.
struct Site {
    start: f64,
    random: Stream,
    series: Vec<Series>,
}

/// How a quantity is read: every how many days, with what noise, and how many of the last days are left blank.
struct Instrument {
    every: usize,
    noise: f64,
    blank: usize,
}

const EXACT: Instrument = Instrument { every: 1, noise: 0.0, blank: 0 };

impl Site {
    fn normal(&mut self) -> f64 {
        self.random.sample(StandardNormal)
    }

    /// Weather-like noise with the given deviation, which forgets itself over `memory` days.
    fn wander(&mut self, days: usize, deviation: f64, memory: f64) -> Vec<f64> {
        let shocks: Vec<f64> = (0..days).map(|_| deviation * (2.0 * memory).sqrt() * self.normal()).collect();
        lagged(&shocks, 0.0, memory)
    }

    /// Millimetres a day, wettest in July.
    fn rain(&mut self, days: usize) -> Vec<f64> {
        let fall = |day| {
            let wet = self.random.random::<f64>() < 0.28 + 0.17 * season(day, 105.0);
            if wet { -(9.0 + 5.0 * season(day, 105.0)) * log(1.0 - self.random.random::<f64>()) } else { 0.0 }
        };
        (0..days).map(fall).collect()
    }

    fn read(&mut self, name: &str, unit: &str, role: Role, instrument: Instrument, daily: &[f64]) {
        let start = self.start;
        let time = |day: usize| start + day as f64 * DAY;
        let (read, blank): (Vec<usize>, Vec<usize>) =
            (0..daily.len()).step_by(instrument.every).partition(|day| day + instrument.blank < daily.len());
        let values = read.iter().map(|&day| ((daily[day] + instrument.noise * self.normal()) * 100.0).round() / 100.0);
        let values = values.collect();
        let (times, pending) = (read.into_iter().map(time).collect(), blank.into_iter().map(time).collect());
        self.series.push(Series {
            name: name.into(),
            unit: Some(unit.into()),
            role,
            times,
            values,
            pending,
            unread: None,
        });
    }
}

/// A yearly wave that rises through zero on day `rising`.
fn season(day: usize, rising: f64) -> f64 {
    sin(TAU * (day as f64 - rising) / YEAR_DAYS)
}

/// The slow response to a load, starting from `start`.
fn lagged(load: &[f64], start: f64, memory: f64) -> Vec<f64> {
    let follow = |state: &mut f64, value: &f64| {
        *state += (value - *state) / memory;
        Some(*state)
    };
    load.iter().scan(start, follow).collect()
}

fn daily(days: usize, value: impl FnMut(usize) -> f64) -> Vec<f64> {
    (0..days).map(value).collect()
}

/// A reservoir bank that creeps all year and moves in steps with each wet season and drawdown.
fn slope(mut site: Site) -> Site {
    let days = 4 * 365 + 165;
    let (rain, swell) = (site.rain(days), site.wander(days, 1.2, 30.0));
    let level = daily(days, |day| 160.0 + 13.0 * season(day, 270.0) + swell[day]);
    let (wetness, bank) = (lagged(&rain, 1.0, 25.0), lagged(&level, level[0], 40.0));
    for (name, pace) in [("G1 displacement", 1.0), ("G2 displacement", 0.55)] {
        let mut moved = 0.0;
        let movement = daily(days, |day| {
            let drawdown = (bank[day] - level[day]).max(0.0);
            moved += pace * (0.03 + 0.007 * wetness[day] * wetness[day] + 0.018 * drawdown);
            moved
        });
        site.read(name, "mm", Role::Sensor, Instrument { every: 7, noise: 0.45, blank: 0 }, &movement);
    }
    site.read("Reservoir level", "m", Role::Level, EXACT, &level);
    site.read("Rainfall", "mm", Role::Rain, EXACT, &rain);
    site
}

/// The ground beside a pit dug in four stages, with one misread staff.
fn pit(mut site: Site) -> Site {
    let days = 95;
    let stage = |day: usize, begun: f64| 3.5 * ((day as f64 - begun) / 9.0).clamp(0.0, 1.0);
    let depth = daily(days, |day| [2.0, 20.0, 39.0, 57.0].map(|begun| stage(day, begun)).iter().sum());
    for (name, softness, memory) in [("S1 settlement", 2.3, 24.0), ("S2 settlement", 1.4, 15.0)] {
        let (consolidation, ground) = (lagged(&depth, 0.0, memory), site.wander(days, 0.12, 6.0));
        let mut settlement = daily(days, |day| ground[day] - softness * consolidation[day]);
        settlement[33] -= if softness > 2.0 { 6.0 } else { 0.0 };
        site.read(name, "mm", Role::Sensor, Instrument { every: 1, noise: 0.08, blank: 0 }, &settlement);
    }
    site.read("Excavation depth", "m", Role::Load, EXACT, &depth);
    site
}

/// An arch dam's pendulums, joint and uplift, read weekly. The loads run twelve weeks past the last reading.
fn concrete_dam(mut site: Site) -> Site {
    let days = 8 * 365;
    let (swell, weather) = (site.wander(days, 3.0, 120.0), site.wander(days, 3.0, 6.0));
    let wanted = daily(days, |day| 222.0 + 11.0 * season(day, 160.0) + swell[day]);
    let level = lagged(&wanted, wanted[0], 12.0);
    let air = daily(days, |day| 9.0 + 10.0 * season(day, 110.0) + weather[day]);
    let concrete = lagged(&air, 3.0, 35.0);
    let sensors = [
        ("PL1 radial displacement", "mm", 26.0, -0.75, 3.5, 0.3),
        ("PL2 radial displacement", "mm", 14.0, -0.32, 1.6, 0.2),
        ("J3 joint opening", "mm", 1.1, -0.11, 0.3, 0.04),
        ("P4 uplift head", "m", 8.0, -0.05, -0.8, 0.12),
    ];
    for (name, unit, water, heat, ageing, noise) in sensors {
        let unexplained = site.wander(days, noise / 2.0, 20.0);
        let response = daily(days, |day| {
            let head = (level[day] - 190.0) / 50.0;
            water * head * head * head
                + heat * concrete[day]
                + ageing * (1.0 - exp(day as f64 / -1500.0))
                + unexplained[day]
        });
        site.read(name, unit, Role::Sensor, Instrument { every: 7, noise, blank: 84 }, &response);
    }
    site.read("Reservoir level", "m", Role::Level, EXACT, &level);
    site.read("Air temperature", "°C", Role::Temperature, EXACT, &air);
    site
}

/// The phreatic line in a tailings dam, which follows the pond and the rain. The loads run two weeks further.
fn tailings_dam(mut site: Site) -> Site {
    let days = 540;
    let (rain, operation) = (site.rain(days), site.wander(days, 0.3, 25.0));
    let runoff = lagged(&rain, 1.5, 30.0);
    let pond = daily(days, |day| 147.0 + 0.14 * runoff[day] + operation[day]);
    let beach = daily(days, |day| 150.0 - 28.0 * (pond[day] - 147.0));
    for (name, base, share, memory) in [("W1 phreatic line", 139.5, 0.8, 6.0), ("W2 phreatic line", 131.0, 0.45, 16.0)]
    {
        let (seepage, soaked) = (lagged(&pond, pond[0], memory), lagged(&rain, 1.5, memory));
        let line = daily(days, |day| base + share * (seepage[day] - 147.0) + 0.025 * soaked[day]);
        site.read(name, "m", Role::Sensor, Instrument { every: 1, noise: 0.02, blank: 14 }, &line);
    }
    site.read("Pond level", "m", Role::Level, EXACT, &pond);
    site.read("Dry beach length", "m", Role::Load, Instrument { noise: 1.5, ..EXACT }, &beach);
    site.read("Rainfall", "mm", Role::Rain, EXACT, &rain);
    site
}
