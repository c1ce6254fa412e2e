//! Units of measure in headers.

/// Each unit as we write it, then the other ways in which headers do, in lower case.
const UNITS: &str = "mm 毫米 公釐 millimeters millimetres|cm 厘米 公分 centimeters centimetres|m 米 公尺 meter meters metre metres
|µm μm um 微米|km|ft feet foot|in inch inches|mH2O m_h2o mh₂o mwc mws|cmH2O cm_h2o cm_head cmh₂o|mmH2O|ftH2O ft_h2o ft_h₂o
|mNAP m_nap|mTAW|mAOD|mOD|mAHD|masl m_asl m_a.s.l.|müNN mnn|Pa|hPa|kPa 千帕|MPa 兆帕|bar|mbar|psi|psia|psig|inHg|mmHg|kN|MN
|°C ℃ ºc degc deg_c celsius 摄氏度 攝氏度 oc|°F ℉ ºf degf deg_f fahrenheit|° deg degrees 度|″ arcsec|rad|mrad|µrad urad
|µε με ue microstrain|%|‰|ppm|Hz|kHz|digits|V volts|mV|mA|Ω ohm ohms|l 升|ml|m³ m3 立方米 立方公尺|万m³ 万m3 万立方米 萬立方公尺|cfs|gpm
|m² m2|W|kg|mph|miles|µS us|mS|s sec secs second seconds 秒|min mins minute minutes 分钟 分鐘|h hr hrs hour hours 小时 小時
|d day days 天 日|week 周|month 月|a yr y year 年";

/// The usual spelling of a text that is a unit, or a ratio of two, and nothing else.
pub fn as_unit(text: &str) -> Option<String> {
    let text = text.trim().trim_matches(['(', ')', '[', ']', '（', '）', '【', '】']).trim();
    if text.is_empty() || text.len() > 24 {
        return None;
    }
    let lower = text.to_lowercase().replace(' ', "_").replace("_per_", "/");
    let known = |part: &str| {
        let mut units = UNITS.split('|').map(str::split_whitespace);
        units.find(|spellings| spellings.clone().any(|s| s == part || s.eq_ignore_ascii_case(part)))?.next()
    };
    match lower.split_once('/') {
        Some((amount, per)) => Some(format!("{}/{}", known(amount)?, known(per)?)),
        None => known(&lower).map(String::from),
    }
}

/// The unit that a name carries: `位移(mm)`, `Head [m]`, `沉降量/mm`, `seepage_l_per_min`, `rain_mm_gauge2`.
pub fn unit_in(name: &str) -> Option<String> {
    let bracketed = name.rsplit(['(', '[', '（', '【']).take(name.matches(['(', '[', '（', '【']).count());
    if let Some(unit) = bracketed.filter_map(|rest| rest.split([')', ']', '）', '】']).next()).find_map(as_unit) {
        return Some(unit);
    }
    // A lone letter or a word of time after a name is more often a tag or part of the name: "piezo A", "rain per day".
    let is_plain = |unit: &String| {
        !["a", "d", "h", "s", "l", "V", "W", "in", "min", "week", "month", "mA", "MN", "mS", "µS"]
            .contains(&unit.as_str())
    };
    let endings = name.char_indices().filter(|&(_, c)| matches!(c, '_' | ' ' | '/' | ',' | '-') || c > '\u{2e80}');
    let ending = endings
        .filter_map(|(at, c)| {
            as_unit(&name[at + c.len_utf8()..]).filter(|_| name[at + c.len_utf8()..].starts_with(|c| c < '\u{2e80}'))
        })
        .find(is_plain);
    let inside =
        || name.split(['_', ' ']).filter(|word| ["mm", "cm", "kPa", "inHg", "mph"].contains(word)).find_map(as_unit);
    ending.or_else(inside)
}

/// The unit that a title or a group's name states: `单位：mm`, `Units: m`, `拱顶下沉(mm)`.
pub fn unit_stated(title: &str) -> Option<String> {
    let text = super::kind::half_width(title).to_lowercase();
    match ["单位:", "單位:", "unit:", "units:"].iter().find_map(|label| text.split_once(label)) {
        Some((_, after)) => as_unit(after.trim().split([')', ' ', ',', ';']).next()?),
        None => unit_in(title).filter(|_| text.contains(['(', '[', '/'])),
    }
}
