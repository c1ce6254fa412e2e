//! A model's track record: its errors from earlier origins, which weigh less as they age.

use crate::evaluate::bands::{Bands, Miss};

/// The band's memory, in origins.
const MEMORY: f64 = 30.0;

/// The weight of an origin that `age` others have followed. It falls slowly, so a rare event is never quite forgotten.
pub(super) fn fading(age: usize, memory: f64) -> f64 {
    let older = 1.0 + age as f64 / memory;
    1.0 / (older * older)
}

/// The band that the errors from these origins call for, oldest origin first.
pub(super) fn bands<'a>(origins: impl DoubleEndedIterator<Item = &'a Vec<Miss>>) -> Option<Bands> {
    let (mut all, mut sum, mut squares) = (vec![], 0.0, 0.0);
    for (age, misses) in origins.rev().filter(|misses| !misses.is_empty()).enumerate() {
        let weight = fading(age, MEMORY);
        all.extend(misses.iter().map(|&miss| Miss { weight, ..miss }));
        (sum, squares) = (sum + weight, squares + weight * weight);
    }
    Bands::fit(&all, sum * sum / squares)
}
