//! What a column measures, guessed from its name, its unit and the shape of its readings.

use super::label::Label;
use crate::record::{Role, Series};

const MOVEMENT: &str = "disp* deplacement déplacement desplaz* desloc* spost* *verschiebung* settle* *setzung* tassement* \
    subsid* heave deform* deflect* movement converg* radial tangential pendul* plumb* crack* joint opening tilt* inclin* \
    extens* ext strain 位移 沉降 沉陷 下沉 变形 變形 收敛 收斂 挠度 裂缝 裂縫 开度 開度 倾斜 傾斜 隆起 应变 應變";
const PORE_WATER: &str = "piezo* pz* pore uplift head groundwater gw gwl *grundwasser* grondwater* well borehole phreatic \
    standpipe 测压 測壓 渗压 滲壓 孔压 孔隙 扬压 揚壓 浸润 浸潤 地下水 管水位 孔水位 井水位 水头 水頭";
const CHANGE: &str =
    "rate velocity speed increment* delta diff* change daily 速率 速度 增量 本次 单次 单日 單日 本期 变化 變化 变幅 差";
const TOTAL: &str = "cum* acc acu accum* total 累计 累計 累积 累積 总";
const TEMPERATURE: &str = "*temp temper* *temperatur* température tmax tmin tmean tavg tair tob 温 溫";
const RAIN: &str = "rain* precip* prcp ppt pluie pluv* lluvia chuva pioggia *niederschlag* regen neerslag 雨 降水";
const LEVEL: &str = "level* lvl wl stage niveau nivel livello *pegel* *wasserstand* *waterstand* waterhoogte 水位 潮位";
const OPEN_WATER: &str = "reservoir res pond river lake pool upstream downstream tailwater headwater tide tidal sea retenue embalse \
    库 庫 上游 下游 坝前 壩前 江 河 湖 潮";
const FLOW: &str = "seep* leak* discharge *flow drain* weir *sicker* *abfluss* débit debit caudal 渗流 滲流 渗漏 滲漏 流量 涌水 进水 進水 出水";
const LOAD: &str = "fill surcharge load excavat* evap* pet baro* atmos* bp humid* rh wind* ws solar radiation ensoleillement \
    snow* pump* storage 填土 填筑 堆载 荷载 开挖 蒸发 蒸發 气压 氣壓 湿度 濕度 风速 風速 风向 日照 capacity 库容 容量 蓄水";
const HOUSEKEEPING: &str = "batt* volt* vbat ptemp panel rssi signal lat latitude lon lng longitude flag* qc quality status code \
    id ms epsg interval elapsed 电压 電壓 电池 电量 信号 经度 纬度 序号 序號 编号 編號 间隔 間隔 天数 天數 历时 里程 桩号 后视 前视";
const THRESHOLD: &str = "limit threshold alarm alert 预警值 报警值 警戒值 控制值 允许值 限值 初始值";
pub const COUNTER: &str = "record rec rn index idx no nr num number row n seq sample scan unnamed 序号 序號 序 行号";

/// The role of `series` if it were called `name`.
pub fn guess_role(name: &str, series: &Series) -> Role {
    let label = Label::new(name);
    let unit = series.unit.as_deref().unwrap_or("");
    let counts_rows = series.len() > 4 && series.values.windows(2).all(|pair| (pair[1] - pair[0]).abs() == 1.0);
    let is_response = label.has(MOVEMENT) || label.has(PORE_WATER);
    if label.has_only(COUNTER) || label.has(THRESHOLD) || (label.has(HOUSEKEEPING) && !is_response) {
        Role::Other
    } else if matches!(unit, "°C" | "°F") || label.has(TEMPERATURE) && !label.has(MOVEMENT) {
        Role::Temperature
    } else if is_response {
        Role::Sensor
    } else if label.has(RAIN) {
        if is_running_total(&series.values) { Role::Load } else { Role::Rain }
    } else if label.has("stauhöhe stauziel rwl 库水 庫水")
        || label.has(LEVEL)
        || label.has(OPEN_WATER) && label.has("elev* el height")
    {
        level_role(&label)
    } else if label.has(FLOW) || matches!(unit, "l/s" | "l/min" | "ml/s" | "m³/s" | "m³/d" | "cfs" | "gpm") {
        Role::Flow
    } else if label.has(LOAD) || label.has("air") && label.has("press*") {
        Role::Load
    } else if counts_rows && unit.is_empty() || matches!(unit, "s" | "min" | "h" | "d") {
        Role::Other
    } else {
        Role::Sensor
    }
}

/// A level with an instrument's tag (`UP3 level`) is a standpipe's; a bare or open-water one is a load.
fn level_role(label: &Label) -> Role {
    match () {
        () if label.has(CHANGE) && !label.has("daily") => Role::Load,
        () if label.has_number() && !label.has(OPEN_WATER) => Role::Sensor,
        () => Role::Level,
    }
}

/// A gauge that reports the rain so far only rises, apart from a reset now and then.
fn is_running_total(values: &[f64]) -> bool {
    let rises = values.windows(2).filter(|pair| pair[1] > pair[0]).count();
    let falls = values.windows(2).filter(|pair| pair[1] < pair[0]).count();
    rises >= 8 && rises > 8 * falls
}

/// The unit of a temperature whose name ends in a bare letter: `air_temp_c`.
pub fn temperature_unit(name: &str) -> Option<String> {
    let letter = name.trim_end_matches([')', ']']).rsplit(['_', ' ', '(', '[']).next()?.to_uppercase();
    matches!(letter.as_str(), "C" | "F").then(|| format!("°{letter}"))
}

/// Whether a name says that its column is measured, and so cannot be a time or a point's name.
pub fn is_measured(label: &Label) -> bool {
    [MOVEMENT, PORE_WATER, TEMPERATURE, RAIN, LEVEL, FLOW].iter().any(|terms| label.has(terms))
}

/// How likely a name is to be what the engineer came to forecast: total movement most, a rate or an inflow least.
pub fn promise(name: &str) -> u8 {
    let label = Label::new(name);
    match (label.has(MOVEMENT), label.has(TOTAL)) {
        (true, true) => 5,
        (_, false) if label.has(CHANGE) || label.has("inflow outflow 进水 進水 出水 入库 出库") => 0,
        (true, false) => 4,
        (false, true) => 3,
        _ if label.has(PORE_WATER) || label.has("pressure value reading *waarde *wert 压力 测值 读数") => 2,
        _ => 1,
    }
}
