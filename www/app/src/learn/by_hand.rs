//! Lesson 1: move C, gamma and epsilon, and see the fit, the tube and the support vectors follow.

use leptos::prelude::*;
use plumbline::study::lessons::Lessons;
use plumbline::study::lessons::by_hand::{ByHand, Fit, MISREADING, NOISE, Place, YEAR};
use plumbline::tr;
use plumbline::words::Language;
use plumbline_chart::{Axis, Chart, Ink, Layer, Marker, Stroke};

use super::live::Live;
use super::parts::{Dial, LessonView, figure, figures, millimetres, no_unit, reseed};
use crate::text::{t, text};
use crate::widgets::ChartView;
use crate::workers::ComputePool;

pub fn lesson(lessons: RwSignal<Lessons>) -> LessonView {
    let fit = Live::new(ComputePool::of(1), move || lessons.get().by_hand);
    let mut controls: Vec<AnyView> = dials().into_iter().map(|dial| dial.view(lessons)).collect();
    controls.push(reseed(t("Other readings", "换一组测值"), lessons, |lessons| &mut lessons.by_hand.seed));
    LessonView {
        heading: t("A curve in a tube", "管道中的曲线"),
        words: t(
            "Support vector regression draws the smoothest curve that keeps the readings inside a tube. Only those on \
             or outside the tube hold the curve in place: they are the support vectors.",
            "支持向量回归（SVR）寻找一条尽量平滑的曲线，使测值落在它周围的管道内。只有管壁上和管道外的测值支撑着曲线，它们就是支持向量。",
        ),
        controls,
        picture: fit.view(move || picture(fit)),
        question: t(
            "Make the error on this year's readings as small as you can. What happens to next year's?",
            "把今年测值上的误差调到最小。明年的误差会怎样？",
        ),
        answer: t(
            "It falls, and then grows. With large C and gamma and no tube, the curve visits every reading, the misread one too, and \
             learns the noise. Try C = 1, gamma = 50 and epsilon = 0.3 mm: a worse fit, and a better forecast. So \
             settings must be chosen on readings that the fit has not seen.",
            "先减小，后变大。C 和 gamma 很大、管道又没有宽度时，曲线穿过每个测值（包括那个粗差），学到的是噪声。试试 C = 1、gamma = 50、\
             epsilon = 0.3 mm：拟合变差了，预测却更好。所以参数必须用未参与拟合的测值来选。",
        ),
    }
}

fn dials() -> [Dial; 3] {
    [
        Dial {
            label: t("C", "惩罚系数 C"),
            hint: t("How hard one reading may pull on the curve.", "单个测值对曲线的最大拉力。"),
            range: ByHand::C,
            step: None,
            unit: no_unit,
            get: |lessons| lessons.by_hand.c,
            set: |lessons, c| lessons.by_hand.c = c,
        },
        Dial {
            label: t("gamma", "核参数 gamma"),
            hint: t("How fast that pull fades with distance.", "拉力随距离衰减的快慢。"),
            range: ByHand::GAMMA,
            step: None,
            unit: no_unit,
            get: |lessons| lessons.by_hand.gamma,
            set: |lessons, gamma| lessons.by_hand.gamma = gamma,
        },
        Dial {
            label: t("epsilon", "不敏感带 epsilon"),
            hint: t("Half the tube's width: smaller errors cost nothing.", "管道的半宽：比它小的误差不计损失。"),
            range: ByHand::EPSILON,
            step: Some(0.05),
            unit: |_| "mm".into(),
            get: |lessons| lessons.by_hand.epsilon,
            set: |lessons, epsilon| lessons.by_hand.epsilon = epsilon,
        },
    ]
}

fn picture(fit: Live<Fit>) -> AnyView {
    let supports = text(move |language| {
        let all = fit.map(|fit| fit.readings.len());
        let count = all - fit.map(|fit| placed(fit, Place::Inside).len());
        tr!(language, "{count} of {all}", "{count} / {all}")
    });
    let noise =
        text(|language| tr!(language, "RMSE; the noise alone is {NOISE} mm", "均方根误差；仅噪声就有 {NOISE} mm"));
    let scores = vec![
        figure(
            "",
            t("Support vectors", "支持向量"),
            supports,
            t("The rest could be thrown away", "其余测值去掉也无妨"),
        ),
        figure(
            "",
            t("Error this year", "今年的误差"),
            millimetres(move || fit.map(|fit| fit.fitted_error)),
            text(|language| {
                tr!(
                    language,
                    "RMSE; one reading is {MISREADING} mm wrong",
                    "均方根误差；有一个测值错了 {MISREADING} mm"
                )
            }),
        ),
        figure(
            "accent",
            t("Error next year", "明年的误差"),
            millimetres(move || fit.map(|fit| fit.next_year_error)),
            noise,
        ),
    ];
    let title = t("A joint in a dam, through one year (simulated)", "坝体接缝一年的开合（模拟数据）");
    (figures(scores), ChartView::new(title, move |language| fit.map(|fit| chart(fit, language))).size("large").view())
        .into_any()
}

fn placed(fit: &Fit, place: Place) -> Vec<(f64, f64)> {
    fit.readings.iter().filter(|reading| reading.1 == place).map(|reading| reading.0).collect()
}

fn chart(fit: &Fit, language: Language) -> Chart {
    let tube = fit.curve.iter().map(|&(day, value)| (day, value - fit.epsilon, value + fit.epsilon));
    let (on_edge, outside) = (placed(fit, Place::OnEdge), placed(fit, Place::Outside));
    let layers = vec![
        Layer::band(tr!(language, "Tube", "管道"), Ink::Accent, tube),
        Layer::line(tr!(language, "Fit", "拟合曲线"), Ink::Accent, Stroke::Solid, fit.curve.clone()),
        Layer::points(tr!(language, "Next year", "明年的测值"), Ink::Muted, Marker::Cross, fit.next_year.clone()),
        Layer::points(
            tr!(language, "This year", "今年的测值"),
            Ink::Reading,
            Marker::Dot,
            fit.readings.iter().map(|reading| reading.0).collect(),
        ),
        Layer::points(tr!(language, "Support, on the edge", "管壁上的支持向量"), Ink::Nth(1), Marker::Ring, on_edge),
        Layer::points(tr!(language, "Support, outside", "管道外的支持向量"), Ink::Nth(1), Marker::Diamond, outside),
    ];
    let x = Axis::linear(tr!(language, "Day of the year", "年内天数")).over((0.0, YEAR));
    Chart::new(x, Axis::linear(tr!(language, "Joint opening (mm)", "接缝开度 (mm)")).over((0.0, 11.0)), layers)
}
