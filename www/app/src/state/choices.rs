//! How one choice bears on the rest of a study, so that the page never offers a combination that must fail.

use plumbline::files::{first_target, likely_drivers};
use plumbline::prepare::clean::Cleaning;
use plumbline::record::Record;
use plumbline::study::{Method, Preset, Question, Recipe, Study, catalogue};

/// The Method menu's entry for a recipe that has no name.
pub const CUSTOM: &str = "custom";

pub fn first_study(record: &Record) -> Study {
    let target = first_target(record).map(|series| series.name.clone()).unwrap_or_default();
    with_first_horizon(record, Study { target, ..Study::default() })
}

/// Forecast starts with a short horizon, even where the file has a long run of blank rows to fill.
pub fn with_first_horizon(record: &Record, study: Study) -> Study {
    Study { horizon: first_horizon(record, &study), ..study }
}

fn first_horizon(record: &Record, study: &Study) -> Option<usize> {
    let target = record.find(&study.target).filter(|_| study.question == Question::Forecast)?;
    Some(Study::short_horizon(target.len()))
}

/// The study without the drivers that the new record lacks, or `None` if it lacks the target. Edits and periods
/// belong to readings, so they go if the target's name now stands for other ones, as on another sheet.
pub fn carried_over(old: &Record, record: &Record, mut study: Study) -> Option<Study> {
    study.drivers.retain(|driver| record.find(driver).is_some());
    record.find(&study.target)?;
    if is_same_series(old, record, &study.target) {
        return Some(study);
    }
    Some(with_first_horizon(record, Study { test: None, cleaning: Cleaning::default(), ..study }))
}

/// Whether a name stands for mostly the same readings in both records.
pub fn is_same_series(old: &Record, record: &Record, name: &str) -> bool {
    let Some((before, now)) = old.find(name).zip(record.find(name)) else { return false };
    2 * before.readings().filter(|&(time, value)| now.value_at(time) == Some(value)).count() > before.len()
}

fn usual_drivers(record: &Record, study: &Study) -> Vec<String> {
    match study.question {
        Question::Forecast => vec![],
        Question::Expect => likely_drivers(record, &study.target).into_iter().map(|s| s.name.clone()).collect(),
    }
}

/// What the user has not touched follows the new target. Edits to readings belong to the old one.
pub fn choose_target(record: &Record, study: &mut Study, target: String) {
    let had_usual_drivers = study.drivers == usual_drivers(record, study);
    let had_first_horizon = study.horizon == first_horizon(record, study);
    study.drivers.retain(|driver| *driver != target);
    (study.target, study.test, study.cleaning) = (target, None, Cleaning::default());
    if had_usual_drivers || study.drivers.is_empty() {
        study.drivers = usual_drivers(record, study);
    }
    if had_first_horizon {
        study.horizon = first_horizon(record, study);
    }
}

pub fn choose_question(record: &Record, study: &mut Study, question: Question) {
    if study.question == question {
        return;
    }
    let had_usual_drivers = study.drivers == usual_drivers(record, study);
    if study.method == Method::Grey || study.recipe().is_some_and(|recipe| recipe.paper.is_some()) {
        study.method = Method::Auto;
    }
    study.question = question;
    study.horizon = first_horizon(record, study);
    if had_usual_drivers || study.drivers.is_empty() {
        study.drivers = usual_drivers(record, study);
    }
}

/// A paper's method brings its own question with it.
pub fn choose_method(record: &Record, study: &mut Study, id: &str) {
    if let Some(preset) = Preset::ALL.into_iter().find(|preset| preset.id() == id) {
        choose_question(record, study, preset.question());
    }
    let named = catalogue(study.question).into_iter().find(|(known, _)| *known == id).map(|(_, method)| method);
    let custom = || Method::Recipe(Recipe { paper: None, ..study.recipe().cloned().unwrap_or_default() });
    study.method = named.unwrap_or_else(custom);
}

/// The entry of the Method menu that a study stands at. An edited preset stays under its paper's name.
pub fn method_id(study: &Study) -> &'static str {
    let named = || catalogue(study.question).into_iter().find(|(_, method)| *method == study.method).map(|(id, _)| id);
    study.recipe().and_then(|recipe| recipe.paper).map(Preset::id).or_else(named).unwrap_or(CUSTOM)
}

#[cfg(test)]
mod tests {
    use plumbline::study::samples::Sample;

    use super::*;

    #[test]
    fn a_preset_of_the_other_question_switches_to_it_and_brings_drivers() {
        let record = Sample::ConcreteDam.record();
        let first = first_study(&record);
        let mut study = first.clone();
        choose_method(&record, &mut study, "bas-rf");
        assert_eq!((study.question, method_id(&study), study.horizon), (Question::Expect, "bas-rf", None));
        assert!(!study.drivers.is_empty());
        choose_question(&record, &mut study, Question::Forecast);
        assert_eq!(study, first);
    }

    #[test]
    fn a_new_target_leaves_the_drivers_and_loses_the_old_one_s_edits() {
        let (record, mut study) = (Sample::ConcreteDam.record(), Sample::ConcreteDam.study());
        study.cleaning.set_aside.push(0.0);
        let driver = study.drivers[0].clone();
        choose_target(&record, &mut study, driver.clone());
        assert!(!study.drivers.contains(&driver) && study.cleaning == Cleaning::default());
    }
}
