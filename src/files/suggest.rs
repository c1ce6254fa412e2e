//! The first choice of target and drivers, so that opening a file gives a result with no further click.

use std::cmp::Reverse;

use super::read::promise;
use crate::order::Order;
use crate::record::{Record, Role, Series};
use crate::stats::{extent, is_constant};

/// Fewer readings than this are a remark in a margin, not a record.
const FEW: usize = 5;

/// The series most like a sensor: a driver or a counter only if there is nothing else.
pub fn first_target(record: &Record) -> Option<&Series> {
    record.series.iter().filter(|series| !series.is_empty()).min_by_key(|series| {
        let role = match series.role {
            Role::Sensor => 0,
            Role::Flow if promise(&series.name) > 0 => 1,
            Role::Level => 2,
            Role::Flow | Role::Load | Role::Temperature | Role::Rain => 3,
            Role::Other => 4,
        };
        (
            series.len() < FEW,
            is_constant(&series.values),
            role,
            is_switch(&series.values),
            Reverse(promise(&series.name)),
        )
    })
}

/// The loads that were recorded over most of the target's record: one level, temperature and rain, and up
/// to two others. Among several of a kind, the one whose name starts most like the target's comes first.
pub fn likely_drivers<'a>(record: &'a Record, target: &str) -> Vec<&'a Series> {
    let Some(target) = record.find(target) else { return vec![] };
    let covers = |driver: &Series| match (driver.times.first(), driver.times.last()) {
        (Some(&start), Some(&end)) => {
            2 * target.times.iter().filter(|time| (start..=end).contains(time)).count() > target.len()
        }
        _ => false,
    };
    let shared_words =
        |driver: &Series| driver.name.split(' ').zip(target.name.split(' ')).take_while(|(a, b)| a == b).count();
    let of_role = |(role, most): (Role, usize)| {
        let usable = |driver: &&Series| {
            driver.role == role && driver.name != target.name && driver.len() >= FEW && !is_constant(&driver.values)
        };
        let mut drivers: Vec<&Series> = record.series.iter().filter(usable).collect();
        drivers.order_by_key(|driver| Reverse(shared_words(driver)));
        drivers.into_iter().filter(|driver| covers(driver)).take(most)
    };
    [(Role::Level, 1), (Role::Temperature, 1), (Role::Rain, 1), (Role::Load, 2)].into_iter().flat_map(of_role).collect()
}

/// A column that takes only two values is a status flag.
fn is_switch(values: &[f64]) -> bool {
    let (low, high) = extent(values);
    values.iter().all(|&value| value == low || value == high)
}
