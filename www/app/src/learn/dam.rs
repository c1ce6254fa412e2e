//! Lesson 4: a dam's movement, split into water, temperature and ageing.

use leptos::prelude::*;
use plumbline::record::Clock;
use plumbline::stats::extent;
use plumbline::study::lessons::Lessons;
use plumbline::study::lessons::dam::{Dam, SOUND_YEARS, Split};
use plumbline::tr;
use plumbline::words::Language;
use plumbline_chart::{Axis, Chart, Ink, Layer, Marker, Scale, Stroke};

use super::live::Live;
use super::parts::{Dial, LessonView, whole};
use crate::text::{t, text};
use crate::widgets::{ChartView, Field, Zoom};
use crate::workers::ComputePool;

const INKS: [Ink; 3] = [Ink::Nth(5), Ink::Nth(1), Ink::Nth(2)];
const AGEING: usize = 2;

pub fn lesson(lessons: RwSignal<Lessons>) -> LessonView {
    let split = Live::new(ComputePool::of(1), move || lessons.get().dam);
    let switch = |part: usize| {
        let set = move |on| lessons.update(|lessons| lessons.dam.summed[part] = on);
        Field::new(text(move |language| name(part, language))).checkbox(move || lessons.get().dam.summed[part], set)
    };
    let summed = view! {
        <fieldset class="field">
            <legend>{t("Add up", "叠加分量")}</legend>
            <div class="row summed">{[0, 1, 2].map(switch).into_iter().collect::<Vec<_>>()}</div>
        </fieldset>
    };
    LessonView {
        heading: t("Three movements in one", "一条曲线，三种变形"),
        words: t(
            "A dam leans downstream as the reservoir fills and upstream as the concrete warms. Both come back. Ageing \
             does not, so that is the part to watch. HST regression estimates each with powers of the level, waves \
             of the season, and time.",
            "库水位上升，大坝向下游变形；混凝土升温，又向上游变形。这两者都可恢复，时效变形却不可恢复，因而最值得关注。\
             HST 统计模型用水位的幂、季节谐波和时间分别估计三者。",
        ),
        controls: [summed.into_any()].into_iter().chain(dials().into_iter().map(|dial| dial.view(lessons))).collect(),
        picture: split.view(move || picture(split)),
        question: t(
            "Cut the record to six months. The fit is as close as ever. Can you trust the three parts?",
            "把观测时长缩短到六个月，拟合依然很好。三个分量还可信吗？",
        ),
        answer: t(
            "No. Over part of a year, season and ageing draw almost the same curve, so the regression makes both huge \
             and lets them cancel. They come apart only after the seasons have repeated. Even then they are \
             estimates, because the reservoir follows the seasons too.",
            "不可信。不足一年时，季节项与时效项的形状几乎相同，回归会让两者都变得很大再相互抵消。只有经历过重复的季节，它们才分得开；\
             即便如此也只是估计，因为库水位本身也随季节变化。",
        ),
    }
}

fn dials() -> [Dial; 2] {
    [
        Dial {
            label: t("Hidden creep", "隐藏的蠕变"),
            hint: text(|language| {
                tr!(
                    language,
                    "Starts after {SOUND_YEARS} years. The refit blames some of it on the loads, which is why Monitor freezes its models.",
                    "{SOUND_YEARS} 年后开始。重新拟合会把其中一部分算到荷载头上，所以“监测”要冻结模型。"
                )
            }),
            range: Dam::CREEP,
            step: Some(0.25),
            unit: |language| tr!(language, "mm a year", "mm/年"),
            get: |lessons| lessons.dam.creep,
            set: |lessons, creep| lessons.dam.creep = creep,
        },
        Dial {
            label: t("Length of the record", "观测时长"),
            hint: t("The pendulum is read once a week.", "垂线每周观测一次。"),
            range: whole(Dam::MONTHS),
            step: Some(1.0),
            unit: |language| tr!(language, "months", "个月"),
            get: |lessons| lessons.dam.months as f64,
            set: |lessons, months| lessons.dam.months = months as usize,
        },
    ]
}

fn name(part: usize, language: Language) -> String {
    match part {
        0 => tr!(language, "Water", "水压分量"),
        1 => tr!(language, "Temperature", "温度分量"),
        _ => tr!(language, "Ageing", "时效分量"),
    }
}

fn picture(split: Live<Split>) -> AnyView {
    let zoom = Zoom::default();
    let title = text(move |language| {
        let left = split.map(|split| split.unexplained);
        tr!(
            language,
            "{left:.2} mm unexplained (RMSE), on a simulated arch dam",
            "未能解释的部分为 {left:.2} mm（均方根）：拱坝坝顶（模拟数据）"
        )
    });
    let whole = ChartView::new(title, move |language| split.map(|split| whole_chart(split, language)));
    let part = |part: usize| {
        let title = text(move |language| {
            let (name, (low, high)) = (name(part, language), split.map(|split| extent(&split.parts[part])));
            let range = high - low;
            tr!(language, "{range:.1} mm: {name}", "{name}：{range:.1} mm")
        });
        ChartView::new(title, move |language| split.map(|split| part_chart(split, part, language))).zoom(zoom).view()
    };
    let parts: Vec<AnyView> = (0..3).map(part).collect();
    view! { {whole.size("whole").zoom(zoom).view()} <div class="three-parts">{parts}</div> }.into_any()
}

fn over_time(split: &Split, values: &[f64]) -> Vec<(f64, f64)> {
    split.times.iter().copied().zip(values.iter().copied()).collect()
}

fn time_axis() -> Axis {
    Axis::new("", Scale::Time(Clock::Calendar))
}

fn whole_chart(split: &Split, language: Language) -> Chart {
    let layers = vec![
        Layer::points(
            tr!(language, "Readings", "实测值"),
            Ink::Reading,
            Marker::Dot,
            over_time(split, &split.readings),
        ),
        Layer::line(
            tr!(language, "Sum of the parts", "分量之和"),
            Ink::Accent,
            Stroke::Solid,
            over_time(split, &split.sum),
        ),
    ];
    Chart::new(
        time_axis(),
        Axis::linear(tr!(language, "Downstream displacement (mm)", "向下游的径向位移 (mm)")),
        layers,
    )
}

/// The three share one scale, so that their sizes can be compared.
fn part_chart(split: &Split, part: usize, language: Language) -> Chart {
    let (low, high) = extent(&[&split.parts.concat()[..], &split.irreversible].concat());
    let terms = ["H, H², H³", "sin, cos", "θ, ln θ"][part];
    let mut layers = vec![Layer::line(terms, INKS[part], Stroke::Solid, over_time(split, &split.parts[part]))];
    if part == AGEING {
        let left = tr!(language, "Left over", "扣除前两项后");
        layers.insert(0, Layer::points(left, Ink::Muted, Marker::Dot, over_time(split, &split.irreversible)));
    }
    Chart::new(time_axis(), Axis::default().over((1.08 * low, 1.08 * high)), layers)
}
