//! A comparison's conclusion and tables.

use super::tables::{baseline_name, defined, headed, metric_rows};
use super::{Language, duration, list, number, with_unit};
use crate::evaluate::metrics::percent_errors;
use crate::evaluate::noise::Verdict;
use crate::files::{Cell, Sheet};
use crate::record::Clock;
use crate::search::functions::{Function, Runs, Suite};
use crate::study::benchmark::Benchmark;
use crate::study::compare::{Comparison, Leaderboard, Spread, Standing};
use crate::study::{Method, Question, StudyError};
use crate::tr;

/// A leaderboard with what is needed to word it.
pub struct Ranking<'a> {
    pub board: &'a Leaderboard,
    pub question: Question,
    pub clock: Clock,
    pub unit: Option<&'a str>,
    pub language: Language,
}

impl Ranking<'_> {
    pub fn name(&self, standing: &Standing) -> String {
        match &standing.method {
            Some(method) => method.words(self.question, self.language),
            None => baseline_name(self.question, self.language),
        }
    }

    /// Who leads, and whether the lead means anything.
    pub fn conclusion(&self) -> String {
        let language = self.language;
        let Some((leader, others)) = self.board.standings.split_first() else {
            return tr!(language, "No method could run on these readings.", "没有方法能用于这些测值。");
        };
        let (name, count) = (self.name(leader), leader.typical().test.len());
        let error = leader.test(|metrics| Some(metrics.mae)).map_or_else(String::new, |error| number(error.mean));
        let error = with_unit(error, self.unit);
        let level: Vec<&Standing> = others.iter().filter(|other| other.verdict != Some(Verdict::Worse)).collect();
        let rest = if others.iter().any(|other| other.verdict == Some(Verdict::TooFewToTell)) {
            tr!(language, "Those readings are too few to tell the methods apart.", "检验测值太少，无法区分各方法。")
        } else if level.is_empty() {
            tr!(language, "Its lead over every other is more than noise.", "它显著优于其余方法。")
        } else if level.len() == others.len() {
            tr!(language, "All the others are within noise of it.", "其余方法与它的差异都不显著。")
        } else {
            let level = list(level.iter().map(|other| self.name(other)), language);
            tr!(language, "Within noise of it: {level}.", "与它差异不显著的有：{level}。")
        };
        let reach = leader.typical().test.iter().map(|t| t.prediction.time - t.origin).fold(0.0, f64::max);
        let reach = duration(self.clock, reach, language);
        let reach = match self.question {
            Question::Forecast => tr!(language, " forecast up to {reach} ahead", "（最远向前预测 {reach}）"),
            Question::Expect => String::new(),
        };
        tr!(
            language,
            "{name} has the least error, {error} on {count} held-out readings{reach}. {rest}",
            "误差最小的是 {name}，在 {count} 个检验测值上{reach}为 {error}。{rest}"
        )
    }

    /// Why each method that did not run could not, with one line for each cause.
    pub fn refusals(&self) -> Vec<String> {
        let (language, refused) = (self.language, &self.board.refused);
        let line = |(index, (_, error)): (usize, &(Method, StudyError))| {
            let names = refused.iter().filter(|other| other.1 == *error);
            let names = list(names.map(|(method, _)| method.words(self.question, language)), language);
            let (why, is_first) = (error.words(language), refused[..index].iter().all(|other| other.1 != *error));
            is_first.then(|| tr!(language, "{names}: {why}", "{names}：{why}"))
        };
        refused.iter().enumerate().filter_map(line).collect()
    }

    pub fn leaderboard(&self) -> Sheet {
        let language = self.language;
        let row = |standing: &Standing| {
            let mean = |spread: Option<Spread>| spread.map(|spread| spread.mean);
            let deviation = |spread: Option<Spread>| spread.and_then(|spread| spread.deviation);
            let error = standing.test(|metrics| Some(metrics.mae));
            let fitness = standing.over_seeds(|trial| Some(trial.searched()?.score));
            let seconds = standing.over_seeds(|trial| standing.method.as_ref().map(|_| trial.seconds));
            let evaluations = standing.over_seeds(|trial| Some(trial.searched()?.evaluations as f64));
            vec![
                self.name(standing).into(),
                mean(error).into(),
                deviation(error).into(),
                standing
                    .verdict
                    .map_or_else(|| tr!(language, "leader", "最优"), |verdict| verdict.words(language))
                    .into(),
                mean(standing.test(|metrics| Some(metrics.rmse()))).into(),
                defined(mean(standing.test(|metrics| metrics.mape)), language),
                mean(standing.over_seeds(|trial| Some(trial.training?.rmse()))).into(),
                mean(fitness).into(),
                deviation(fitness).into(),
                mean(evaluations).map(f64::round).into(),
                mean(seconds).map(|seconds| (seconds * 1e3).round() / 1e3).into(),
            ]
        };
        Sheet {
            name: tr!(language, "Leaderboard", "精度对比"),
            header: vec![
                tr!(language, "Method", "方法"),
                headed(tr!(language, "Test MAE", "检验期 MAE"), self.unit),
                tr!(language, "MAE spread", "MAE 标准差"),
                tr!(language, "Against the leader", "与最优者相比"),
                headed(tr!(language, "Test RMSE", "检验期 RMSE"), self.unit),
                tr!(language, "Test MAPE (%)", "检验期 MAPE (%)"),
                headed(tr!(language, "Training RMSE", "训练期 RMSE"), self.unit),
                tr!(language, "Fitness", "适应度"),
                tr!(language, "Fitness spread", "适应度标准差"),
                tr!(language, "Evaluations", "评价次数"),
                tr!(language, "Time (s)", "耗时 (s)"),
            ],
            rows: self.board.standings.iter().map(row).collect(),
        }
    }

    /// Every metric of each method's median seed, and the parameters that its search chose.
    pub fn scores(&self) -> Sheet {
        let (language, standings) = (self.language, &self.board.standings);
        let metrics: Vec<_> = standings.iter().map(|standing| standing.typical().metrics()).collect();
        let chosen = standings.iter().map(|standing| {
            let parameters = standing.typical().tuning.iter().flat_map(|tuning| &tuning.parameters);
            list(parameters.map(|tuned| tuned.words(language)), language).into()
        });
        let mut rows = metric_rows(&metrics, self.unit, language);
        rows.push([tr!(language, "Parameters chosen", "寻优所得参数").into()].into_iter().chain(chosen).collect());
        let names = standings.iter().map(|standing| self.name(standing));
        let header = [tr!(language, "Measure", "指标")].into_iter().chain(names).collect();
        Sheet { name: tr!(language, "Scores of the median seed", "误差居中一次运行的评分"), header, rows }
    }

    /// The table that the papers print: each held-out reading, with each method's prediction and errors.
    pub fn readings(&self) -> Sheet {
        let language = self.language;
        let mut header = vec![tr!(language, "Time", "时间"), headed(tr!(language, "Observed", "实测值"), self.unit)];
        let test = self.board.standings.first().map_or(&[][..], |leader| &leader.typical().test);
        let observed: Vec<f64> = test.iter().map(|tested| tested.observed).collect();
        let mut rows: Vec<Vec<Cell>> =
            test.iter().map(|t| vec![Cell::Time(self.clock, t.prediction.time), t.observed.into()]).collect();
        for standing in &self.board.standings {
            let (name, test) = (self.name(standing), &standing.typical().test);
            header.extend([
                name.clone(),
                tr!(language, "{name}: error", "{name}：误差"),
                tr!(language, "{name}: error (%)", "{name}：相对误差 (%)"),
            ]);
            let predicted: Vec<f64> = test.iter().map(|tested| tested.prediction.predicted).collect();
            for ((row, tested), percent) in rows.iter_mut().zip(test).zip(percent_errors(&predicted, &observed)) {
                row.extend([tested.prediction.predicted.into(), tested.error().into(), defined(percent, language)]);
            }
        }
        Sheet { name: tr!(language, "Errors by reading", "逐点误差"), header, rows }
    }
}

impl Comparison {
    /// The terms on which the methods met.
    pub fn words(&self, language: Language) -> String {
        let (budget, seeds) = (self.budget, self.seeds);
        tr!(
            language,
            "Every search but Auto's had {budget} evaluations. Figures are means over {seeds} seeds, a spread is their standard deviation, and charts show the median seed. “Worse” takes a steady lead, by a paired test (Diebold–Mariano, 5%), so a larger but uneven gap can be within noise. Fitness is comparable, and charted together, only for methods with the same inputs. MAPE does not apply to readings near zero.",
            "除自动方法外，每次寻优均评价 {budget} 次。表中数值是 {seeds} 个随机种子的均值，图示为误差居中的一次运行。显著性按配对检验（Diebold–Mariano，5%）判断，差距大但不稳定时也可能不显著。适应度只在输入相同的方法之间可比，收敛曲线也只画这些方法。测值接近零时 MAPE 不适用。"
        )
    }
}

impl Suite {
    pub fn words(self, language: Language) -> String {
        match self {
            Suite::Twelve => tr!(language, "Twelve, chosen by us", "12 个（本软件选取）"),
            Suite::All => tr!(language, "All 23", "全部 23 个"),
            Suite::Shifted => tr!(language, "Shifted off centre", "最小值偏离中心"),
        }
    }
}

/// The mean and standard deviation of each optimiser on each function. `runs` go function by function.
pub fn function_table(benchmark: &Benchmark, runs: &[Runs], language: Language) -> Sheet {
    let (functions, algorithms) = (benchmark.suite.functions(), &benchmark.algorithms);
    let mut header = vec![
        tr!(language, "Function", "函数"),
        tr!(language, "Dimensions", "维数"),
        tr!(language, "Minimum", "理论最小值"),
    ];
    for name in algorithms.iter().map(|algorithm| algorithm.short_words(language)) {
        header
            .extend([tr!(language, "{name} mean", "{name} 均值"), tr!(language, "{name} deviation", "{name} 标准差")]);
    }
    let row = |(function, runs): (&Function, &[Runs])| {
        let figures = runs.iter().flat_map(|runs| [runs.mean, runs.deviation]);
        let figures = [function.dimensions() as f64, function.minimum()].into_iter().chain(figures);
        std::iter::once(format!("{} {}", function.id(), function.name()).into())
            .chain(figures.map(Cell::from))
            .collect()
    };
    let rows = functions.iter().zip(runs.chunks(algorithms.len().max(1))).map(row).collect();
    Sheet { name: tr!(language, "Benchmark functions", "基准测试函数"), header, rows }
}
