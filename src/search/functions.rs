//! The 23 classic benchmark functions (Yao, Liu and Lin 1999), as the grey wolf paper's reference code has them.
//!
//! Most have their optimum at the centre of the box, which flatters an optimiser that drifts there, as the wolves
//! do. The shifted forms move it away.

use std::f64::consts::{E, PI, TAU};

use libm::{cos, exp, sin};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{Point, Run, Search};
use crate::random::stream;
use crate::stats::{mean, sample_deviation};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Function {
    number: u8,
    shifted: bool,
}

/// The best values of several independent runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Runs {
    pub mean: f64,
    pub deviation: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Suite {
    /// Four from each of the three groups. The IGWO paper drew twelve in that way and does not say which.
    Twelve,
    All,
    Shifted,
}

impl Suite {
    pub const ALL: [Suite; 3] = [Suite::Twelve, Suite::All, Suite::Shifted];

    pub fn id(self) -> &'static str {
        match self {
            Suite::Twelve => "twelve",
            Suite::All => "all",
            Suite::Shifted => "shifted",
        }
    }

    pub fn functions(self) -> Vec<Function> {
        let listed =
            |number: &u8| self != Suite::Twelve || [1, 2, 3, 4, 9, 10, 11, 12, 15, 16, 18, 21].contains(number);
        (1..=23).filter(listed).filter_map(|number| Function::new(number, self == Suite::Shifted)).collect()
    }
}

impl Function {
    /// F1 to F23. Only F1 to F13, without F8, have a shifted form.
    pub fn new(number: u8, shifted: bool) -> Option<Function> {
        let exists = (1..=if shifted { 13 } else { 23 }).contains(&number) && !(shifted && number == 8);
        exists.then_some(Function { number, shifted })
    }

    /// `F9`, or `F9+` for the shifted form.
    pub fn id(self) -> String {
        format!("F{}{}", self.number, if self.shifted { "+" } else { "" })
    }

    pub fn name(self) -> &'static str {
        const NAMES: &str = "Sphere,Schwefel 2.22,Schwefel 1.2,Schwefel 2.21,Rosenbrock,Step,Quartic,Schwefel 2.26,\
            Rastrigin,Ackley,Griewank,Penalised 1,Penalised 2,Foxholes,Kowalik,Six-hump camel,Branin,Goldstein–Price,\
            Hartmann 3,Hartmann 6,Shekel 5,Shekel 7,Shekel 10";
        NAMES.split(',').nth(usize::from(self.number) - 1).unwrap_or_default()
    }

    /// The usual number of dimensions. F1 to F13 take points of any length.
    pub fn dimensions(self) -> usize {
        match self.number {
            1..=13 => 30,
            14 | 16..=18 => 2,
            19 => 3,
            20 => 6,
            _ => 4,
        }
    }

    /// The least value in the usual number of dimensions.
    pub fn minimum(self) -> f64 {
        const FIXED: [f64; 10] =
            [0.998004, 0.00030749, -1.031628, 0.397887, 3.0, -3.862782, -3.322368, -10.1532, -10.402941, -10.53641];
        match self.number {
            8 => -418.982887 * 30.0,
            14.. => FIXED[usize::from(self.number) - 14],
            _ => 0.0,
        }
    }

    /// The function's own range along one axis.
    pub fn bounds(self, axis: usize) -> (f64, f64) {
        let half = match self.number {
            1 | 3 | 4 | 6 => 100.0,
            2 => 10.0,
            5 => 30.0,
            7 => 1.28,
            8 => 500.0,
            9 => 5.12,
            10 => 32.0,
            11 => 600.0,
            12 | 13 => 50.0,
            14 => 65.536,
            15 | 16 => 5.0,
            17 => return [(-5.0, 10.0), (0.0, 15.0)][axis],
            18 => 2.0,
            19 | 20 => return (0.0, 1.0),
            _ => return (0.0, 10.0),
        };
        (-half, half)
    }

    /// The value at a point of the search box [-1, 1]^D, without F7's noise.
    pub fn value(self, point: &[f64]) -> f64 {
        let optimum = match self.number {
            5 | 13 => 1.0,
            6 => -0.5,
            12 => -1.0,
            _ => 0.0,
        };
        let coordinate = |(axis, &z): (usize, &f64)| {
            let (low, high) = self.bounds(axis);
            let (centre, half) = ((low + high) / 2.0, (high - low) / 2.0);
            if self.shifted { optimum + half * (z - shift(axis)) } else { centre + half * z }
        };
        formula(self.number, &point.iter().enumerate().map(coordinate).collect::<Point>())
    }

    /// Minimises the function once for each of the seeds `0..runs`.
    pub fn minimise(self, search: &Search, dimensions: usize, runs: usize) -> Runs {
        let best = |seed: u64| {
            let (mut run, mut noise) = (Run::new(search, dimensions, seed), stream(seed, 1));
            while run.step(|c| self.value(&c.point) + if self.number == 7 { noise.random() } else { 0.0 }) {}
            run.best_score().unwrap_or(f64::INFINITY)
        };
        let bests: Vec<f64> = (0..runs as u64).map(best).collect();
        Runs { mean: mean(&bests), deviation: sample_deviation(&bests) }
    }
}

/// Where a shifted function's optimum lies along one axis of the search box.
pub fn shift(axis: usize) -> f64 {
    let distance = 0.3 + 0.4 * (0.618034 * (axis + 1) as f64).fract();
    if axis.is_multiple_of(2) { -distance } else { distance }
}

fn square(x: f64) -> f64 {
    x * x
}

fn formula(number: u8, x: &[f64]) -> f64 {
    let count = x.len() as f64;
    let sum = |term: &dyn Fn(f64) -> f64| x.iter().map(|&x| term(x)).sum::<f64>();
    let pairs = |term: &dyn Fn(f64, f64) -> f64| x.windows(2).map(|pair| term(pair[0], pair[1])).sum::<f64>();
    let numbered = || x.iter().zip(1..).map(|(&x, i)| (f64::from(i), x));
    let penalty = |edge: f64| 100.0 * sum(&|x| square(square((x.abs() - edge).max(0.0))));
    let (first, last) = (x[0], x[x.len() - 1]);
    match number {
        1 => sum(&square),
        2 => sum(&f64::abs) + x.iter().map(|x| x.abs()).product::<f64>(),
        3 => x.iter().fold((0.0, 0.0), |(running, total), x| (running + x, total + square(running + x))).1,
        4 => x.iter().fold(0.0, |most, x| x.abs().max(most)),
        5 => pairs(&|x, next| 100.0 * square(next - x * x) + square(x - 1.0)),
        6 => sum(&|x| square(x + 0.5)),
        7 => numbered().map(|(i, x)| i * square(x * x)).sum(),
        8 => -sum(&|x| x * sin(x.abs().sqrt())),
        9 => sum(&|x| x * x - 10.0 * cos(TAU * x) + 10.0),
        10 => 20.0 + E - 20.0 * exp(-0.2 * (sum(&square) / count).sqrt()) - exp(sum(&|x| cos(TAU * x)) / count),
        11 => 1.0 + sum(&square) / 4000.0 - numbered().map(|(i, x)| cos(x / i.sqrt())).product::<f64>(),
        12 => {
            let (gap, ripple) = (|x: f64| square((x + 1.0) / 4.0), |x: f64| 10.0 * square(sin(PI * (x + 5.0) / 4.0)));
            PI / count * (ripple(first) + pairs(&|x, next| gap(x) * (1.0 + ripple(next))) + gap(last)) + penalty(10.0)
        }
        13 => {
            let ripple = |x: f64| square(sin(3.0 * PI * x));
            let end = square(last - 1.0) * (1.0 + square(sin(TAU * last)));
            0.1 * (ripple(first) + pairs(&|x, next| square(x - 1.0) * (1.0 + ripple(next))) + end) + penalty(5.0)
        }
        14 => foxholes(first, last),
        15 => kowalik(x),
        16 => {
            let (a, b) = (first * first, last * last);
            4.0 * a - 2.1 * a * a + a * a * a / 3.0 + first * last - 4.0 * b + 4.0 * b * b
        }
        17 => {
            let valley = last - 5.1 * square(first / TAU) + 5.0 * first / PI - 6.0;
            square(valley) + 10.0 * (1.0 - 1.0 / (8.0 * PI)) * cos(first) + 10.0
        }
        18 => goldstein_price(first, last),
        19 => hartmann(x, &HARTMANN_3),
        20 => hartmann(x, &HARTMANN_6),
        _ => shekel(x, [5, 7, 10][usize::from(number) - 21]),
    }
}

fn foxholes(a: f64, b: f64) -> f64 {
    let sixth = |x: f64, place: i32| square(x - f64::from(16 * place - 32)).powi(3);
    1.0 / (0.002 + (0..25).map(|j| 1.0 / (f64::from(j + 1) + sixth(a, j % 5) + sixth(b, j / 5))).sum::<f64>())
}

fn kowalik(x: &[f64]) -> f64 {
    const RATES: [f64; 11] = [0.1957, 0.1947, 0.1735, 0.16, 0.0844, 0.0627, 0.0456, 0.0342, 0.0323, 0.0235, 0.0246];
    const INVERSES: [f64; 11] = [0.25, 0.5, 1.0, 2.0, 4.0, 6.0, 8.0, 10.0, 12.0, 14.0, 16.0];
    let miss = |(a, b): (&f64, f64)| square(a - x[0] * (b * b + b * x[1]) / (b * b + b * x[2] + x[3]));
    RATES.iter().zip(INVERSES.map(f64::recip)).map(miss).sum()
}

fn goldstein_price(a: f64, b: f64) -> f64 {
    let one = 19.0 - 14.0 * a + 3.0 * a * a - 14.0 * b + 6.0 * a * b + 3.0 * b * b;
    let other = 18.0 - 32.0 * a + 12.0 * a * a + 48.0 * b - 36.0 * a * b + 27.0 * b * b;
    (1.0 + square(a + b + 1.0) * one) * (30.0 + square(2.0 * a - 3.0 * b) * other)
}

/// Each well's steepness and centre.
type Wells<const D: usize> = [([f64; D], [f64; D]); 4];

const HARTMANN_3: Wells<3> = [
    ([3.0, 10.0, 30.0], [0.3689, 0.117, 0.2673]),
    ([0.1, 10.0, 35.0], [0.4699, 0.4387, 0.747]),
    ([3.0, 10.0, 30.0], [0.1091, 0.8732, 0.5547]),
    ([0.1, 10.0, 35.0], [0.03815, 0.5743, 0.8828]),
];

/// With the textbook's 0.1451, where the reference code has 0.1415.
const HARTMANN_6: Wells<6> = [
    ([10.0, 3.0, 17.0, 3.5, 1.7, 8.0], [0.1312, 0.1696, 0.5569, 0.0124, 0.8283, 0.5886]),
    ([0.05, 10.0, 17.0, 0.1, 8.0, 14.0], [0.2329, 0.4135, 0.8307, 0.3736, 0.1004, 0.9991]),
    ([3.0, 3.5, 1.7, 10.0, 17.0, 8.0], [0.2348, 0.1451, 0.3522, 0.2883, 0.3047, 0.665]),
    ([17.0, 8.0, 0.05, 10.0, 0.1, 14.0], [0.4047, 0.8828, 0.8732, 0.5743, 0.1091, 0.0381]),
];

fn hartmann<const D: usize>(x: &[f64], wells: &Wells<D>) -> f64 {
    let reach = |(steepness, centre): &([f64; D], [f64; D])| {
        (0..D).map(|i| steepness[i] * square(x[i] - centre[i])).sum::<f64>()
    };
    -wells.iter().zip([1.0, 1.2, 3.0, 3.2]).map(|(well, depth)| depth * exp(-reach(well))).sum::<f64>()
}

fn shekel(x: &[f64], wells: usize) -> f64 {
    /// Each well's centre and breadth.
    const WELLS: [([f64; 4], f64); 10] = [
        ([4.0; 4], 0.1),
        ([1.0; 4], 0.2),
        ([8.0; 4], 0.2),
        ([6.0; 4], 0.4),
        ([3.0, 7.0, 3.0, 7.0], 0.4),
        ([2.0, 9.0, 2.0, 9.0], 0.6),
        ([5.0, 5.0, 3.0, 3.0], 0.3),
        ([8.0, 1.0, 8.0, 1.0], 0.7),
        ([6.0, 2.0, 6.0, 2.0], 0.5),
        ([7.0, 3.6, 7.0, 3.6], 0.5),
    ];
    let distance = |centre: &[f64; 4]| x.iter().zip(centre).map(|(x, c)| square(x - c)).sum::<f64>();
    -WELLS[..wells].iter().map(|(centre, breadth)| 1.0 / (breadth + distance(centre))).sum::<f64>()
}
