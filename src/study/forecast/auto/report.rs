//! What Auto says about the drivers: which it could use, what it made of their faults, and what it assumed.

use super::blend::Blend;
use super::drivers::{Load, Outlook, Span};
use crate::prepare::driver::GAP;
use crate::prepare::resample::working_step;
use crate::record::{Series, Step};
use crate::study::forecast::origin::{Origin, whole_steps};
use crate::study::forecast::{Check, Member, reach};
use crate::study::{self, Assumption, Inputs};

/// The drivers that are known at the last reading, and a check for each of the others.
pub(super) fn usable_drivers<'a>(inputs: &Inputs<'a>) -> (Vec<&'a Series>, Vec<study::Check>) {
    let (readings, clock) = (&inputs.readings, inputs.clock);
    let (step, end) = (working_step(clock, &readings.times), readings.times[readings.len() - 1]);
    let span = Span { from: end, steps: 1, length: step.length(), season: None };
    let is_known = |driver: &&Series| {
        driver.count_until(end) > 1
            && Outlook::new(&[Load::new(clock, driver, step, end, reach(inputs))], &[driver], span, end).is_some()
    };
    let (usable, unknown): (Vec<&Series>, Vec<&Series>) = inputs.drivers.iter().copied().partition(is_known);
    (usable, unknown.iter().map(|driver| study::Check::Forecast(Check::DriverUnknown(driver.name.clone()))).collect())
}

/// What the blend takes for granted, given the usable drivers before and after cleaning. It adds their checks.
pub(super) fn assumptions(
    inputs: &Inputs,
    blend: &Blend,
    step: Step,
    raw: &[&Series],
    drivers: &[&Series],
    checks: &mut Vec<study::Check>,
) -> Vec<Assumption> {
    let origin = Origin::at(&inputs.readings, f64::MAX, step);
    let leads: Vec<usize> = inputs.future.iter().map(|&time| whole_steps(origin.steps_to(time).round())).collect();
    let steps = leads.last().copied().unwrap_or(1);
    let Some(outlook) = blend.setting.outlook(origin, drivers, steps) else { return vec![Assumption::OwnPastOnly] };
    let earned = blend.parts.iter().any(|(member, ..)| *member == Member::Drivers);
    let mut assumptions = vec![];
    for (((load, given), raw), driver) in blend.setting.loads.iter().zip(outlook.given()).zip(raw).zip(drivers) {
        checks.extend(mended(inputs, load, raw, raw.len() - driver.len()).map(study::Check::Forecast));
        if !given.is_empty() {
            let reached = origin.time() + (given.len() as f64 + 0.5) * step.length();
            let until = driver.times[driver.count_until(reached) - 1].min(inputs.future[inputs.future.len() - 1]);
            assumptions.push(Assumption::DriverAsGiven { driver: load.name.clone(), until });
            let values = leads.iter().filter_map(|lead| given.get(lead - 1));
            let (outside, of) = (values.clone().filter(|&&value| load.excess(value) > 0.0).count(), values.count());
            let check = |(low, high)| study::Check::DriverRange { driver: load.name.clone(), low, high, outside, of };
            checks.extend(load.range.map(check));
        }
        if given.len() < steps {
            assumptions.push(Assumption::DriverAsUsual(load.name.clone()));
        }
    }
    if earned {
        return assumptions;
    }
    checks.push(study::Check::Forecast(Check::DriversNoHelp));
    vec![Assumption::OwnPastOnly]
}

/// The driver's gaps since the target's first reading, and its gross errors, if it has either.
fn mended(inputs: &Inputs, load: &Load, driver: &Series, gross_errors: usize) -> Option<Check> {
    let usual = Step::usual(inputs.clock, &driver.times).length().max(inputs.step.length());
    let gaps =
        driver.times.windows(2).filter(|pair| pair[1] > inputs.readings.times[0] && pair[1] - pair[0] > GAP * usual);
    let starts = |long: bool| -> Vec<f64> {
        gaps.clone().filter(|pair| (pair[1] - pair[0] > load.longest_gap) == long).map(|pair| pair[0]).collect()
    };
    let (bridged, long_gaps) = (starts(false), starts(true));
    let faults = bridged.len() + long_gaps.len() + gross_errors;
    (faults > 0).then(|| Check::DriverMended { driver: load.name.clone(), bridged, long_gaps, gross_errors })
}
