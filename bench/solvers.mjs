// The solvers and the pool: against the peers, on two workers, and for every learner and kernel.

import { availableParallelism } from "node:os";
import { withPool } from "./pool.mjs";
import { count, judged, mean, percent, quantile, row, table, time } from "./report.mjs";

/** How many times faster than the peer each workload must be. */
const TARGETS = {
  svr_30: 100,
  svr_150: 60,
  svr_680: 35,
  svr_3000: 20,
  forest_150: 20,
  forest_3000: 4,
  search_aco_26: 100,
  search_pso_30: 100,
  search_gwo_150: 50,
};
const ALGORITHMS = { aco: "Aco", pso: "Pso", gwo: "Gwo" };
const KERNELS = ["Linear", "Polynomial", "Rbf", "Cauchy", "PolyCauchy", "PolyRbf"];
const POOL = Math.min(availableParallelism(), 8);
const RUNS = 5;
/** Five runs of a short workload end before the browser has finished optimising it. */
const LEAST_SECONDS = 1;
/** Seconds on one worker from which a search counts as long. */
const LONG_SEARCH = 1;

const searching = (evaluations) => ({ Search: { algorithm: "Gwo", population: 30, evaluations } });

/** Each family of workloads: its workers, its job, and whether its reply agrees with the peer's. */
const FAMILIES = {
  svr: ({ candidates, scores }) => ({
    job: { task: { Score: candidates.map(([c, gamma]) => Object.entries({ C: c, Gamma: gamma })) } },
    agreement(ours) {
      const gaps = ours.map((score, index) => Math.abs(score / scores[index] - 1));
      const [median, most] = [quantile(gaps, 0.5), quantile(gaps, 0.9)];
      return [`median ${percent(median)}, 90% within ${percent(most)}`, median <= 0.005 && most <= 0.02];
    },
  }),
  forest: ({ trees, seed_scores: scores }) => ({
    job: { kind: "Forest", task: { Score: [Object.entries({ Trees: trees, Mtry: 3 })] } },
    async agreement(ours, again) {
      for (let seed = 1; seed < scores.length; seed++) ours.push(...(await again({ seed })).reply);
      const [gap, first] = [mean(ours) / mean(scores) - 1, ours[0] / scores[0] - 1];
      return [`mean of ${scores.length} seeds ${percent(gap)}, first seed ${percent(first)}`, Math.abs(gap) <= 0.05];
    },
  }),
  search({ size, evaluations, log10_box: [low, high], score }, method) {
    const ranges = ["C", "Gamma"].map((parameter, axis) => ({
      parameter,
      low: 10 ** low[axis],
      high: 10 ** high[axis],
    }));
    return {
      workers: POOL,
      job: { task: { Search: { algorithm: ALGORITHMS[method], population: size, evaluations, ranges } } },
      agreement: (ours) => [
        `best ${percent(ours.score / score - 1)} after ${count(ours.evaluations)} evaluations`,
        ours.score <= 1.02 * score && ours.evaluations === evaluations,
      ],
    };
  },
};

export async function againstPeers(browser, workloads) {
  const columns = ["Peer", "Plumbline", "Times faster", "Target", "First run", "Score against the peer's"];
  table("Against scikit-learn and mealpy", "Workload", ...columns);
  for (const [name, target] of Object.entries(TARGETS).filter(([name]) => name in workloads)) {
    const [{ x, y, folds, seconds: peer }, [family, method]] = [workloads[name], name.split("_")];
    const { workers = 1, job, agreement } = FAMILIES[family](workloads[name], method);
    await withPool(browser, workers, async (ask) => {
      const run = (change) => ask({ x, y, folds, ...job, ...change });
      const [first, times] = [await run(), []];
      while (times.length < RUNS || mean(times) * times.length < LEAST_SECONDS) times.push((await run()).seconds);
      const ours = quantile(times, 0.5);
      const ratio = judged(name, (peer / ours).toFixed(peer / ours < 20 ? 1 : 0), peer / ours >= target);
      row(
        name,
        time(peer),
        time(ours),
        ratio,
        target,
        time(first.seconds),
        judged(name, ...(await agreement(first.reply, run))),
      );
    });
  }
}

/** The first rows of a workload's table, with three forward folds. */
function head({ x, y }, rows) {
  const edge = (sixths) => Math.floor((rows * sixths) / 6);
  return {
    x: x.slice(0, rows),
    y: y.slice(0, rows),
    folds: [3, 4, 5].map((sixths) => [edge(sixths), edge(sixths + 1)]),
  };
}

export async function twoWorkers(browser, workload) {
  table(
    "Searches on two workers",
    "Grey wolves tuning an SVR",
    "One worker",
    "Two workers",
    "Times faster",
    "Target",
    "The machine's own gain",
  );
  for (const [rows, evaluations] of [
    [300, 600],
    [300, 6000],
    [1000, 3000],
    [3000, 600],
  ]) {
    const [job, rounds] = [{ ...head(workload, rows), task: searching(evaluations) }, []];
    const seconds = async (...pools) => mean(await Promise.all(pools.map(async (ask) => (await ask(job)).seconds)));
    // They take turns, so that a change in the machine's pace touches all. Two lone workers that run at once never wait
    // for each other, which shows the most that this machine's second core can give.
    const alternate = async (one, two, other) => {
      while (rounds.length < RUNS) rounds.push([await seconds(one), await seconds(two), await seconds(one, other)]);
    };
    await withPool(browser, 1, (one) =>
      withPool(browser, 2, (two) => withPool(browser, 1, (other) => alternate(one, two, other))),
    );
    const [one, two, apart] = [0, 1, 2].map((side) => quantile(rounds.map((round) => round[side]), 0.5));
    const [name, isLong] = [`${count(rows)} rows, ${count(evaluations)} evaluations`, one >= LONG_SEARCH];
    const gain = judged(name, (one / two).toFixed(2), !isLong || one / two >= 1.7);
    row(name, time(one), time(two), gain, isLong ? 1.7 : "", ((2 * one) / apart).toFixed(2));
  }
}

export async function everyLearner(browser, workload) {
  table("Every learner and kernel", "Learner", "Work", "100 rows", "1,000 rows");
  const tuned = ["Svr", "Lssvm"].flatMap((kind) => KERNELS.map((kernel) => ({ kind, kernel })));
  const jobs = [
    ...[...tuned, { kind: "Forest" }].map((learner) => ["search of 120", { ...learner, task: searching(120) }]),
    ...["Network", "Regression", "GreyNetwork"].map((kind) => ["three fits", { kind, task: { Score: [[]] } }]),
  ];
  await withPool(browser, POOL, async (ask) => {
    for (const [work, job] of jobs) {
      const timed = async (rows) => time((await ask({ ...head(workload, rows), ...job })).seconds);
      await timed(100);
      row([job.kind, job.kernel].filter(Boolean).join(", "), work, await timed(100), await timed(1000));
    }
  });
}
