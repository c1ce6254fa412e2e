//! Lesson 3: four ways to flatter a model, each with the honest score beside it.

use leptos::prelude::*;
use plumbline::study::lessons::Lessons;
use plumbline::study::lessons::fool::{Fool, Scored, Scores, Trick};
use plumbline::tr;
use plumbline::words::Language;
use plumbline_chart::{Axis, Chart, Ink, Layer, Marker, Scale, Shape, Stroke};

use super::live::Live;
use super::parts::{Dial, LessonView, figure, figures, millimetres, no_unit, reseed, whole};
use crate::text::{Text, t};
use crate::widgets::{ChartView, Field, keyed};
use crate::workers::ComputePool;

/// What is said of one trick.
struct Account {
    name: Text,
    how: Text,
    flattering: Text,
    honest: Text,
    dial: Dial,
}

pub fn lesson(lessons: RwSignal<Lessons>) -> LessonView {
    let (pool, trick) = (ComputePool::of(1), move || lessons.get().fool.trick);
    let tricks = Field::new(t("The trick", "手法")).switch(
        Trick::ALL.map(|trick| account(trick).name).into(),
        move || trick() as usize,
        move |index| lessons.update(|lessons| lessons.fool.trick = Trick::ALL[index]),
    );
    let live = move |trick| {
        let scores = Live::new(pool, move || Fool { trick, ..lessons.get().fool });
        scores.view(move || picture(trick, scores))
    };
    let controls = move |trick| {
        let Account { how, dial, .. } = account(trick);
        view! { <p>{how}</p> {dial.view(lessons)} }.into_any()
    };
    LessonView {
        heading: t("Predicting the unpredictable", "预测不可预测之物"),
        words: t(
            "These readings move by pure chance, about 1 mm a day, and no method can foresee a step. Yet each of four \
             common habits gives a score that seems to.",
            "这些测值每天随机变动约 1 mm，任何方法都无法预知下一步。然而四种常见做法，每一种都能得出看似能预知的成绩。",
        ),
        controls: vec![
            keyed(trick, controls),
            reseed(t("Other readings", "换一组测值"), lessons, |lessons| &mut lessons.fool.seed),
        ],
        picture: (tricks, keyed(trick, live)).into_any(),
        question: t(
            "A paper reports an error of 0.2 mm. What do you ask before you believe it?",
            "某论文报告预测误差为 0.2 mm。相信它之前，你要先问什么？",
        ),
        answer: t(
            "Did the test readings all come after the training ones? Did they touch anything: cleaning, denoising, \
             scaling, the choice of settings? And what does repeating the last value score on the same readings?",
            "检验测值是否全部晚于训练测值？它们是否参与过清洗、去噪、归一化或参数选择？在同一批测值上，“沿用末次测值”的误差是多少？",
        ),
    }
}

fn account(trick: Trick) -> Account {
    match trick {
        Trick::Shuffle => Account {
            name: t("Shuffle time", "打乱时间"),
            how: t(
                "Pick the test days at random. Each then lies between days that the model knows, so a forest that is \
                 told only the date just copies the neighbours. The future has neighbours on one side only.",
                "随机抽取检验日。每个检验日前后都是模型见过的日子，只知道日期的随机森林照抄邻居即可。而真正的未来只有一侧有邻居。",
            ),
            flattering: t("Test days picked at random", "随机抽取检验日"),
            honest: t("The latest days held out", "留出最后一段"),
            dial: Dial {
                label: t("Held out for the test", "留作检验的比例"),
                hint: t("The same share in both tests.", "两种检验的比例相同。"),
                range: whole(Fool::HELD_OUT),
                step: Some(5.0),
                unit: |_| "%".into(),
                get: |lessons| lessons.fool.held_out as f64,
                set: |lessons, share| lessons.fool.held_out = share as usize,
            },
        },
        Trick::Denoise => Account {
            name: t("Denoise first", "先去噪再划分"),
            how: t(
                "Denoise the whole series with a wavelet, then split it. Each smoothed value is a blend of the days \
                 before and after it, so today's input already holds part of tomorrow's answer.",
                "先对整条序列做小波去噪，再划分训练期和检验期。每个平滑值都混合了前后几天的测值，今天的输入里已经含有明天的答案。",
            ),
            flattering: t("Whole series denoised", "整条序列一起去噪"),
            honest: t("Only each day's past denoised", "每天只对此前的测值去噪"),
            dial: Dial {
                label: t("Wavelet levels", "小波分解层数"),
                hint: t("At 0 nothing is denoised, and nothing leaks.", "为 0 时不去噪，也就没有泄漏。"),
                range: whole(Fool::WAVELET_LEVELS),
                step: Some(1.0),
                unit: no_unit,
                get: |lessons| lessons.fool.wavelet_levels as f64,
                set: |lessons, levels| lessons.fool.wavelet_levels = levels as usize,
            },
        },
        Trick::RawLevels => Account {
            name: t("Fit raw levels", "直接拟合累计值"),
            how: t(
                "Add a trend, tune an SVR on the levels by its own training error, and report that. An RBF kernel knows \
                 nothing beyond the levels that it saw. On daily changes it can learn the trend, which is real.",
                "加上趋势，按训练误差为累计值上的 SVR 寻优，并把它当作成绩。径向基核对没见过的数值范围一无所知；改用日增量，它才能学到真实存在的趋势。",
            ),
            flattering: t("Scored on the training days", "在训练期上计分"),
            honest: t("The same model on later days", "同一模型用于此后各日"),
            dial: Dial {
                label: t("Trend", "趋势"),
                hint: t("A steady creep under the random steps.", "叠加在随机变动上的匀速蠕变。"),
                range: Fool::TREND,
                step: Some(0.1),
                unit: |language| tr!(language, "mm a day", "mm/天"),
                get: |lessons| lessons.fool.trend,
                set: |lessons, trend| lessons.fool.trend = trend,
            },
        },
        Trick::TuneOnTest => Account {
            name: t("Tune on the test", "用检验集调参"),
            how: t(
                "Try many settings of C, gamma and the lags, and keep the one that does best on six test days. Among \
                 enough guesses one is usually lucky, and its luck is reported as skill.",
                "尝试许多组 C、gamma 和滞后阶数，留下在六个检验日上最好的一组。猜的次数够多，通常总有一次走运，运气便被当成了本领。",
            ),
            flattering: t("Chosen by the test days", "按检验日选参数"),
            honest: t("Chosen by earlier days", "按此前各日选参数"),
            dial: Dial {
                label: t("Settings tried", "尝试的参数组数"),
                hint: t("With one, there is nothing to choose.", "只试一组时，无从挑选。"),
                range: whole(Fool::TRIES),
                step: None,
                unit: no_unit,
                get: |lessons| lessons.fool.tries as f64,
                set: |lessons, tries| lessons.fool.tries = tries as usize,
            },
        },
    }
}

fn picture(trick: Trick, scores: Live<Scores>) -> AnyView {
    let Account { flattering, honest, .. } = account(trick);
    let error = |of: fn(&Scores) -> Option<&Scored>| {
        millimetres(move || scores.map(|scores| of(scores).map_or(0.0, |scored| scored.error)))
    };
    let mut errors = vec![
        figure("flattering", t("Flattering error", "虚假的误差"), error(|scores| Some(&scores.flattering)), flattering),
        figure("accent", t("Honest error", "真实的误差"), error(|scores| Some(&scores.honest)), honest),
        figure(
            "",
            t("Last value", "沿用末次测值"),
            error(|scores| Some(&scores.last_value)),
            match trick {
                Trick::Shuffle => t("Held through the whole honest test", "在整个真实检验期内保持不变"),
                _ => t("No model, one day ahead", "不用模型，向前一天"),
            },
        ),
    ];
    if trick == Trick::RawLevels {
        let note = t("Tuned and tested honestly", "如实寻优，如实检验");
        errors.push(figure("cured", t("On daily changes", "改用日增量"), error(|scores| scores.cured.as_ref()), note));
    }
    let title = t("A random walk (simulated). Errors are RMSE", "随机游走（模拟数据）。误差均为均方根误差");
    let chart = ChartView::new(title, move |language| scores.map(|scores| chart(trick, scores, language)));
    (figures(errors), chart.size("large lower").view()).into_any()
}

fn chart(trick: Trick, scores: &Scores, language: Language) -> Chart {
    let last = scores.readings.len() as f64 - 0.5;
    let first = (scores.flattering.predicted[0].0 - 10.0).max(0.0);
    let readings = (0..).map(f64::from).zip(scores.readings.iter().copied()).collect();
    let (name, flattering) = (tr!(language, "Flattering", "虚假"), scores.flattering.predicted.clone());
    let mut layers = vec![
        Layer::new(
            tr!(language, "Honest test", "真实检验期"),
            Ink::Muted,
            Shape::Span((scores.split as f64 - 0.5, last)),
        ),
        Layer::line(tr!(language, "Readings", "实测值"), Ink::Reading, Stroke::Beaded, readings),
        Layer::line(tr!(language, "Honest", "真实"), Ink::Accent, Stroke::Solid, scores.honest.predicted.clone()),
        match trick {
            Trick::Shuffle => Layer::points(name, Ink::Nth(1), Marker::Diamond, flattering),
            _ => Layer::line(name, Ink::Nth(1), Stroke::Marked(Marker::Diamond), flattering),
        },
    ];
    layers.extend(scores.cured.iter().map(|cured| {
        let name = tr!(language, "On daily changes", "改用日增量");
        Layer::line(name, Ink::Nth(2), Stroke::Marked(Marker::Triangle), cured.predicted.clone())
    }));
    let x = Axis::new(tr!(language, "Day", "天"), Scale::Count).over((first, last));
    Chart::new(x, Axis::linear(tr!(language, "Displacement (mm)", "累计位移 (mm)")), layers)
}
