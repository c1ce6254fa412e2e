//! The built-in samples in each language.

use super::Language;
use crate::record::Record;
use crate::study::Study;
use crate::study::samples::Sample;
use crate::tr;

/// The ends of the series' names. Share links hold the names, so they must never change.
const TERMS: [(&str, &str); 12] = [
    ("radial displacement", "径向位移"),
    ("displacement", "累计位移"),
    ("settlement", "累计沉降"),
    ("joint opening", "横缝开度"),
    ("uplift head", "扬压水头"),
    ("phreatic line", "浸润线"),
    ("Reservoir level", "库水位"),
    ("Pond level", "库水位"),
    ("Dry beach length", "干滩长度"),
    ("Excavation depth", "开挖深度"),
    ("Air temperature", "气温"),
    ("Rainfall", "降雨量"),
];

fn rename(name: &mut String, language: Language) {
    let chinese = TERMS.iter().find_map(|(english, chinese)| Some([name.strip_suffix(english)?, chinese].concat()));
    if let Some(chinese) = chinese.filter(|_| language == Language::Chinese) {
        *name = chinese;
    }
}

impl Sample {
    pub fn words(self, language: Language) -> String {
        match self {
            Sample::Slope => tr!(language, "Slope (simulated)", "边坡（模拟数据）"),
            Sample::Pit => tr!(language, "Foundation pit (simulated)", "基坑（模拟数据）"),
            Sample::ConcreteDam => tr!(language, "Concrete dam (simulated)", "混凝土坝（模拟数据）"),
            Sample::TailingsDam => tr!(language, "Tailings dam (simulated)", "尾矿坝（模拟数据）"),
        }
    }

    /// [`Sample::study`], naming its series in this language.
    pub fn study_in(self, language: Language) -> Study {
        let mut study = self.study();
        study.drivers.iter_mut().chain([&mut study.target]).for_each(|name| rename(name, language));
        study
    }

    /// [`Sample::record`], with its series named in the language of this study's target.
    pub fn record_for(self, study: &Study) -> Record {
        let mut record = self.record();
        if record.find(&study.target).is_none() {
            record.series.iter_mut().for_each(|series| rename(&mut series.name, Language::Chinese));
        }
        record
    }
}
