//! Lesson 2: ants, wolves, particles and a beetle move over a true error landscape.

mod map;
mod player;
mod rules;
mod standings;

use leptos::prelude::*;
use plumbline::study::lessons::Lessons;
use plumbline::study::lessons::landscape::{Landscape, MOST_ROWS, Terrain};
use plumbline::study::lessons::watch::{BUDGET, Ground, Searcher, Trace, Watch};
use plumbline::tr;
use plumbline::words::Language;
use plumbline_worker::compute::Race;

use super::live::Live;
use super::parts::{Dial, LessonView, no_unit, reseed, whole};
use crate::intake;
use crate::state::App;
use crate::text::{t, text};
use crate::widgets::{Field, Tone, button, dynamic, keyed, message};
use crate::workers::ComputePool;
use player::Player;

/// Five searches of one ground, and how far their replay has come.
#[derive(Clone, Copy)]
struct Replay {
    ground: Ground,
    landscape: Live<Landscape>,
    traces: Live<Vec<Trace>>,
    player: Player,
}

impl Replay {
    fn trace<R: Default>(self, searcher: Searcher, read: impl FnOnce(&Trace) -> R) -> R {
        self.traces.map(|traces| read(&traces[searcher as usize]))
    }
}

pub fn lesson(lessons: RwSignal<Lessons>) -> LessonView {
    let (app, watch) = (App::get(), move || lessons.get().watch);
    let edit = move |change: &dyn Fn(&mut Watch)| lessons.update(|lessons| change(&mut lessons.watch));
    let ground = Memo::new(move |_| watch().ground);
    let about_ground = text(move |language| match ground.get().function() {
        Some(_) => tr!(language, "A test function, with its lowest point off centre.", "测试函数，最低点不在中心。"),
        None => {
            let own = if ground.get() == Ground::Own { app.study.get().target + " " } else { String::new() };
            tr!(
                language,
                "An SVR's error on later {own}readings, really computed on up to {MOST_ROWS} rows.",
                "SVR 在后期 {own}测值上的误差，用至多 {MOST_ROWS} 行数据实际算得。"
            )
        }
    });
    let population = Dial {
        label: t("Population", "种群规模"),
        hint: text(|language| {
            tr!(language, "Every search gets {BUDGET} evaluations in all.", "每种算法的总评价次数都是 {BUDGET}。")
        }),
        range: whole(Watch::POPULATION),
        step: Some(1.0),
        unit: no_unit,
        get: |lessons| lessons.watch.population as f64,
        set: |lessons, population| lessons.watch.population = population as usize,
    };
    let controls = vec![
        Field::new(t("Landscape", "误差地形")).hint(about_ground).select_among(
            &Ground::ALL,
            ground_name,
            move || ground.get(),
            move |ground| edit(&|watch| watch.ground = ground),
        ),
        population.view(lessons),
        Field::new(t("Use the papers' improved rules", "使用论文中的改进规则"))
            .checkbox(move || watch().improved, move |improved| edit(&|watch| watch.improved = improved)),
        reseed(t("Another start", "换一个起点"), lessons, |lessons| &mut lessons.watch.seed),
    ];
    let names = Searcher::ALL.map(|searcher| text(move |language| name(searcher, language)));
    let searchers = Field::new(t("Who searches", "寻优算法")).switch(
        names.into_iter().chain([t("Race", "同场竞速")]).collect(),
        move || watch().searcher.map_or(Searcher::ALL.len(), |searcher| searcher as usize),
        move |index| edit(&|watch| watch.searcher = Searcher::ALL.get(index).copied()),
    );
    let picture = move || match ground.get().terrain().or_else(|| own_terrain(app)) {
        Some(terrain) => untrack(|| picture(lessons, terrain)),
        None => {
            let words = t(
                "Open a file of readings, and its landscape appears here.",
                "打开测值文件后，这里会显示它的误差地形。",
            );
            message(Tone::Note, words, button(t("Open a file", "打开文件"), "primary", intake::pick))
        }
    };
    LessonView {
        heading: t("Searching in the dark", "在黑暗中寻优"),
        words: t(
            "Each point of the map is one choice of settings, and the stronger its colour the smaller the error. You \
             see the whole map. The searchers know only the points that they have tried.",
            "图上每一点是一组参数，颜色越浓，误差越小。你看得到整张图，而寻优者只知道自己试过的点。",
        ),
        controls,
        picture: (searchers, dynamic(picture)).into_any(),
        question: t(
            "Race them from several starts, on the slope and then on Rastrigin. When does the choice of search matter?",
            "先在边坡上、再在 Rastrigin 函数上，换几个起点让它们竞速。什么时候算法的选择才重要？",
        ),
        answer: t(
            "Seldom in tuning. Two settings make a broad valley, and even random search ends within a few percent of \
             the winner. Among many pits, learning from earlier tries pays, though any search can be \
             trapped. One run never shows that a search is better: compare several, at equal evaluations.",
            "调参时很少重要。两个参数形成的是宽阔的谷地，连随机搜索与胜者也只差百分之几。坑洼众多时，利用已有的尝试才有回报，\
             但任何算法都可能受困。一次运行说明不了优劣：要在相同评价次数下比较多次。",
        ),
    }
}

fn own_terrain(app: App) -> Option<Terrain> {
    let (record, study) = (app.record.get(), app.study.get());
    app.has_record().then(|| Terrain::Tuning(record.select(study.series_names()), Box::new(study)))
}

fn picture(lessons: RwSignal<Lessons>, terrain: Terrain) -> AnyView {
    let (pool, terrain) = (ComputePool::full(), StoredValue::new(terrain));
    let raced = Memo::new(move |_| Watch { searcher: None, ..lessons.get().watch });
    let landscape = Live::new(pool, move || terrain.get_value());
    let traces = Live::new(pool, move || Race(raced.get(), terrain.get_value()));
    let shown = move || {
        let searcher = Memo::new(move |_| lessons.get().watch.searcher);
        let stops = Signal::derive(move || match searcher.get() {
            Some(one) => traces.map(|all| all[one as usize].moments.iter().map(|at| at.evaluations).collect()),
            None => traces.map(|all| all[Searcher::Random as usize].moments.iter().map(|at| at.evaluations).collect()),
        });
        let replay = Replay { ground: raced.get_untracked().ground, landscape, traces, player: Player::new(stops) };
        let stage = move |searcher| match searcher {
            Some(searcher) => view! {
                <div class="alone">
                    {map::view(replay, searcher)}
                    <div class="stack">
                        {dynamic(move || rules::view(searcher, raced.get().improved))}
                        {standings::chart(replay, vec![searcher, Searcher::Random])}
                    </div>
                </div>
            }
            .into_any(),
            None => {
                let maps: Vec<AnyView> = Searcher::ALL.into_iter().map(|one| map::view(replay, one)).collect();
                view! { <div class="race">{maps} {standings::chart(replay, Searcher::ALL.into())}</div> }.into_any()
            }
        };
        let table = standings::values(replay, searcher);
        (replay.player.view(), keyed(move || searcher.get(), stage), map::key(), table).into_any()
    };
    landscape.view(move || traces.view(shown))
}

fn name(searcher: Searcher, language: Language) -> String {
    match searcher {
        Searcher::Ants => tr!(language, "Ants", "蚁群"),
        Searcher::Wolves => tr!(language, "Wolves", "灰狼"),
        Searcher::Particles => tr!(language, "Particles", "粒子群"),
        Searcher::Beetle => tr!(language, "Beetle", "天牛须"),
        Searcher::Random => tr!(language, "Random", "随机搜索"),
    }
}

fn ground_name(ground: Ground, language: Language) -> String {
    match ground {
        Ground::Sample(sample) => sample.words(language),
        Ground::Own => tr!(language, "My own readings", "我自己的测值"),
        Ground::Sphere => tr!(language, "Sphere: one bowl", "Sphere 函数：单一凹谷"),
        Ground::GoldsteinPrice => tr!(language, "Goldstein–Price: crossed valleys", "Goldstein–Price 函数：交错的谷地"),
        Ground::Rastrigin => tr!(language, "Rastrigin: many pits", "Rastrigin 函数：坑洼遍布"),
        Ground::Schwefel => tr!(language, "Schwefel: false valleys", "Schwefel 函数：迷惑性的谷地"),
    }
}
