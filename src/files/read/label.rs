//! A column's name, taken apart so that it can be searched for words in any language.

use std::collections::BTreeSet;

/// Columns of remarks, which hold neither readings nor points' names.
pub const NOTES: &str = "note notes remark* comment* bemerk* opmerk* observer operator weather 备注 備註 说明 說明 观测人 观测者 记录人 天气";
/// Columns that hold a date or a time of day.
pub const WHEN: &str = "date* *date *datum time* *time *stamp* *zeit *tijd* ts dt fecha hora heure data giorno 日期 时间 時間 时刻 時刻 年月";
/// Columns that say which point or quantity a row belongs to.
pub const POINT: &str = "point* pt sensor* station* site location* instrument* device well borehole bh piezometer prism benchmark \
    marker target tag name id pid channel parameter* variable quantity *messstelle* punkt meetpunt capteur \
    测点 測點 点号 點號 点名 点位 监测点 观测点 测站 測站 站名 站号 站码 孔号 井号 编号 編號 名称 名稱 仪器 传感器 设备 断面 项目 参数";

pub struct Label {
    lower: String,
    /// Runs of Latin letters or of digits, also split where a capital follows a small letter.
    words: Vec<String>,
}

impl Label {
    pub fn new(name: &str) -> Label {
        let mut words: Vec<String> = vec![];
        let mut before = ' ';
        for c in name.chars() {
            if c.is_alphanumeric() && c < '\u{2000}' {
                let joins = before.is_alphanumeric()
                    && before < '\u{2000}'
                    && before.is_numeric() == c.is_numeric()
                    && !(before.is_lowercase() && c.is_uppercase());
                match words.last_mut() {
                    Some(word) if joins => word.extend(c.to_lowercase()),
                    _ => words.push(c.to_lowercase().collect()),
                }
            }
            before = c;
        }
        Label { lower: name.to_lowercase(), words }
    }

    /// Whether the name has one of the space-separated `terms`. A Chinese term may stand anywhere. A Latin
    /// one is a whole word, unless a `*` at either end lets the word go on.
    pub fn has(&self, terms: &str) -> bool {
        terms.split_whitespace().any(|term| {
            if term.starts_with(|c| c >= '\u{2000}') {
                return self.lower.contains(term);
            }
            self.words.iter().any(|word| fits(word, term))
        })
    }

    /// Whether the name is made of `terms` and nothing else but punctuation.
    pub fn has_only(&self, terms: &str) -> bool {
        let mut rest: String = self.lower.chars().filter(|&c| c >= '\u{2000}' && c.is_alphabetic()).collect();
        for term in terms.split_whitespace() {
            rest = rest.replace(term, "");
        }
        let known = |word: &String| terms.split_whitespace().any(|term| fits(word, term));
        self.has(terms) && rest.is_empty() && self.words.iter().all(known)
    }

    /// Whether the name holds a number, as an instrument's tag does.
    pub fn has_number(&self) -> bool {
        self.lower.replace("h2o", "").contains(|c: char| c.is_ascii_digit())
    }
}

fn fits(word: &str, term: &str) -> bool {
    match (term.strip_prefix('*'), term.strip_suffix('*')) {
        (Some(_), Some(_)) => word.contains(term.trim_matches('*')),
        (Some(end), None) => word.ends_with(end),
        (None, Some(start)) => word.starts_with(start),
        (None, None) => word == term,
    }
}

/// Numbers each name that repeats an earlier one: `P1`, `P1 (2)`.
pub fn distinct<'a>(names: impl Iterator<Item = &'a mut String>) {
    let names: Vec<&mut String> = names.collect();
    let mut taken: BTreeSet<String> = names.iter().map(|name| name.to_string()).collect();
    let mut uses = std::collections::BTreeMap::<String, usize>::new();
    for name in names {
        let count = uses.entry(name.clone()).or_default();
        *count += 1;
        if *count > 1 {
            while !taken.insert(format!("{name} ({count})")) {
                *count += 1;
            }
            *name = format!("{name} ({count})");
        }
    }
}
