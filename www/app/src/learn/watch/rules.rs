//! Each search's update rule, as src/search computes it.

use leptos::prelude::*;
use plumbline::study::lessons::watch::Searcher;

use crate::text::{Text, t, text};
use crate::widgets::hint;

/// A formula, what it means, and whether it is our reconstruction from a paper's words.
type Line = (&'static str, Text, bool);

fn ants(improved: bool) -> Vec<Line> {
    vec![
        (
            "z′ = z + r (z★ − z)",
            t(
                "An ant short of pheromone τ, by P₀ or more, walks to the leader.",
                "信息素 τ 的欠缺达到 P₀ 的蚂蚁走向头蚁。",
            ),
            true,
        ),
        (
            "z′ = z + 2s / √N",
            t("The rest of the N look around. Only gains are kept.", "N 只蚂蚁中其余的就近搜索，更好才留下。"),
            true,
        ),
        ("z★′ = z★ + 0.2 w s", t("The leader takes a small step.", "头蚁小步试探。"), true),
        (
            "τ′ = (1 − ρ) τ + Δτ",
            t("Pheromone fades; a lower error lays more.", "信息素会挥发；误差越小，留下的越多。"),
            true,
        ),
        match improved {
            true => (
                "P₀ = 0.5 + 0.3 cos 2πu,  ρ = 0.1 + 0.8u,  w = 1.3 − u",
                t("All three change during the run.", "三者随进程变化。"),
                true,
            ),
            false => ("P₀ = 0.5,  ρ = 0.5,  w = 1", t("All three stay fixed.", "三者保持不变。"), true),
        },
    ]
}

fn wolves(improved: bool) -> Vec<Line> {
    let mut lines = vec![
        (
            "y₁ = α − a s |2r α − z|",
            t(
                "Aim near the leader α; likewise y₂ near β, and y₃ near δ.",
                "瞄准头狼 α 附近；同样由 β、δ 得到 y₂、y₃。",
            ),
            false,
        ),
        ("z′ = (y₁ + y₂ + y₃) / 3", t("Move to the middle of the three.", "移动到三者的中心。"), false),
    ];
    lines.extend(match improved {
        true => vec![
            (
                "a = 2 (1 − 3u² + 2u³)",
                t("Roam for longer, then close in faster.", "先搜索得更久，再更快地收拢。"),
                true,
            ),
            (
                "α′ = α + Δ",
                t("After a step with no gain, try a mutant of α.", "某一步没有改进，就试一次 α 的变异。"),
                true,
            ),
        ],
        false => vec![(
            "a = 2 (1 − u)",
            t("The scatter shrinks, so the pack closes in.", "散布逐渐缩小，狼群随之收拢。"),
            false,
        )],
    });
    lines
}

fn particles(improved: bool) -> Vec<Line> {
    let pull =
        t("Keep some speed; pull to its own best p and the swarm's.", "保留部分速度，并被自身最优 p 和群体最优吸引。");
    let mut lines = vec![("v′ = w v + 2r (p − z) + 2r (z★ − z)", pull, false)];
    lines.extend(match improved {
        true => vec![
            (
                "w = 6 / (π (1 + x²)),  x = 1 + u",
                t("Inertia falls along the Cauchy density.", "惯性权重按柯西密度递减。"),
                true,
            ),
            ("z′ = z + (½ + arctan(x) / π) v′", t("Fly a growing share of the way.", "飞行的比例逐渐增大。"), true),
        ],
        false => vec![(
            "z′ = z + v′,  w = 0.8",
            t("Fly on, at most a fifth of the map in a step.", "继续飞行，每步至多为全图的五分之一。"),
            false,
        )],
    });
    lines
}

fn beetle(improved: bool) -> Vec<Line> {
    vec![
        (
            "f± = f(z ± d b / 0.95)",
            t("Smell both ends of a random direction b.", "沿随机方向 b，用两根触须各探一次。"),
            false,
        ),
        ("z′ = z − 2d b sign(f₊ − f₋)", t("Step towards the better end.", "向较好的一侧迈一步。"), false),
        match improved {
            true => (
                "d′ = (0.95 − 0.2 r₀ u) d",
                t("After a gain the stride shrinks faster; r₀ is drawn once.", "有改进时步长缩得更快；r₀ 只抽取一次。"),
                true,
            ),
            false => ("d′ = 0.95 d", t("The stride shrinks.", "步长逐渐缩小。"), false),
        },
    ]
}

pub fn view(searcher: Searcher, improved: bool) -> AnyView {
    let lines = match searcher {
        Searcher::Ants => ants(improved),
        Searcher::Wolves => wolves(improved),
        Searcher::Particles => particles(improved),
        Searcher::Beetle => beetle(improved),
        Searcher::Random => {
            vec![(
                "z′ = s",
                t(
                    "Try anywhere and learn nothing: the control that a search must beat.",
                    "随处尝试，不作任何学习：这是各算法必须胜过的对照。",
                ),
                false,
            )]
        }
    };
    let footnote = lines.iter().any(|line| line.2).then(|| {
        hint(t(
            "† Reconstructed by us from the paper's description; not the authors' own formula.",
            "† 由我们根据论文的文字描述重构，并非作者的原式。",
        ))
    });
    let line = |(formula, meaning, is_reconstructed): Line| {
        view! { <dt>{formula}{is_reconstructed.then_some(" †")}</dt><dd>{meaning}</dd> }
    };
    view! {
        <section class="rule">
            <h3>{text(move |language| searcher.algorithm(improved).words(language))}</h3>
            <dl>{lines.into_iter().map(line).collect_view()}</dl>
            {hint(t(
                "z is a place and z★ the best one; r is random in 0…1 and s in −1…1; u is the share of the run gone.",
                "z 为位置，z★ 为最优位置；r、s 分别为 0…1 和 −1…1 的随机数；u 为已完成的进度。",
            ))}
            {footnote}
        </section>
    }
    .into_any()
}
