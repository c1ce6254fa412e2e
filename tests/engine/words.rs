//! How numbers and methods are worded.

use plumbline::study::samples::Sample;
use plumbline::study::{Preset, Question, catalogue};
use plumbline::words::{Language, number, number_within};

#[test]
fn a_value_shows_the_decimals_that_its_error_justifies() {
    assert_eq!(number_within(1886.001234, 0.002), "1886.0012");
    assert_eq!(number_within(1886.001234, 2.0), "1886.0");
    assert_eq!(number_within(-0.001, 2.0), "0.0");
    assert_eq!(number_within(14.620000000000001, 0.0), "14.62");
    assert_eq!([0.0, 1200.0, 0.012345678, 3.2e-9].map(number), ["0", "1200", "0.01235", "3.20e-9"]);
}

#[test]
fn no_two_methods_in_a_line_up_or_the_catalogue_share_a_name() {
    let catalogues =
        [Question::Forecast, Question::Expect].map(|q| (q, catalogue(q).into_iter().map(|(_, m)| m).collect()));
    for (question, methods) in
        Preset::ALL.map(|paper| (paper.question(), paper.line_up())).into_iter().chain(catalogues)
    {
        for language in [Language::English, Language::Chinese] {
            let mut names: Vec<String> = methods.iter().map(|method| method.words(question, language)).collect();
            names.sort();
            names.dedup();
            assert_eq!(names.len(), methods.len(), "{names:?}");
        }
    }
}

#[test]
fn every_series_of_a_sample_has_a_chinese_name_that_its_study_finds() {
    for sample in Sample::ALL {
        let study = sample.study_in(Language::Chinese);
        let record = sample.record_for(&study);
        assert!(record.series.iter().all(|series| !series.name.contains(|c: char| c.is_ascii_lowercase())));
        assert!(study.series_names().all(|name| record.find(name).is_some()));
        assert_eq!(sample.record_for(&sample.study_in(Language::English)), sample.record());
    }
    assert_eq!(Sample::ConcreteDam.study_in(Language::Chinese).target, "PL1 径向位移");
}
