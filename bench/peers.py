"""Times scikit-learn and mealpy, each on one core, and writes the workloads with their results.

usage: peers.py OUT.json [WORKLOADS.json]

Without WORKLOADS.json the tables are simulated. With it, its tables, times and scores are kept. Either way, each forest
workload gains the peer's score under several seeds, because one seed's score can be 5% from the mean by chance.
"""

import json
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from mealpy import ACOR, GWO, PSO, FloatVar
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestRegressor
from sklearn.svm import SVR

Array: TypeAlias = NDArray[np.float64]
Table = tuple[Array, Array]
Workload = dict[str, Any]
Scorer = Callable[[Any], float]
FOREST_SEEDS = 8


def wander(random: np.random.Generator, count: int, memory: float) -> Array:
    """Noise that forgets over `memory` steps, with a standard deviation near 1."""
    fading = np.exp(-np.arange(count) / memory)
    return np.asarray(np.convolve(random.normal(size=count), fading)[:count] * np.sqrt(2 / memory))


def dam(count: int) -> Table:
    """Weekly crest displacement on the nine hydrostatic, season and time factors."""
    random, days = np.random.default_rng(1), 7.0 * np.arange(count) + 1
    year = 2 * np.pi * days / 365
    level = 0.5 + 0.35 * np.sin(year - 2) + 0.1 * wander(random, count, 12)
    seasons = [wave(k * year) for k in (1, 2) for wave in (np.sin, np.cos)]
    crest = 25 * level**2 + 7 * np.cos(year) + np.log(days) + 1.5 * wander(random, count, 3)
    return np.column_stack([level, level**2, level**3, *seasons, days, np.log(days)]), crest


def well(count: int) -> Table:
    """Daily head on four memories each of rain and evaporation."""
    random, days = np.random.default_rng(2), np.arange(count)
    rain = random.exponential(5, count) * (random.random(count) < 0.45)
    evaporation = (1.6 - 1.4 * np.cos(2 * np.pi * days / 365)) * random.uniform(0.5, 1.5, count)
    fadings = [np.exp(-2 * days / span) for span in (7, 30, 90, 365)]
    x = np.column_stack([np.convolve(v, f)[:count] / np.cumsum(f) for v in (rain, evaporation) for f in fadings])
    return x, np.tanh(0.3 * x[:, 1] + 0.3 * x[:, 2] - 0.6 * x[:, 6]) + 0.1 * wander(random, count, 15)


def tunnel() -> Table:
    """Thirty readings of a settling crown, as four lags."""
    readings = 20 * (1 - np.exp(-np.arange(30) / 14)) + np.random.default_rng(3).normal(0, 0.3, 30)
    windows = np.lib.stride_tricks.sliding_window_view(readings, 5)
    return windows[:, :-1], windows[:, -1]


def pooled_error(x: Array, y: Array, folds: list[list[int]], model: Any) -> float:
    squares = sum(np.sum((model.fit(x[:a], y[:a]).predict(x[a:b]) - y[a:b]) ** 2) for a, b in folds)
    return float(squares / sum(b - a for a, b in folds))


def candidates(count: int, score: Scorer) -> Workload:
    pairs = (10 ** np.random.default_rng(0).uniform([-1, -2], [3, 1], (count, 2))).tolist()
    return {"candidates": pairs, "scores": [score(SVR(C=c, gamma=gamma, epsilon=0.01)) for c, gamma in pairs]}


def forest(trees: int, score: Scorer, seed: int = 0) -> Workload:
    return {"trees": trees, "score": score(RandomForestRegressor(trees, max_features=3, random_state=seed))}


def search(optimiser: Any, size: int, rounds: int, box: list[list[int]], score: Scorer) -> Workload:
    scores: list[float] = []

    def objective(logarithms: Array) -> float:
        c, gamma = 10**logarithms
        scores.append(score(SVR(C=c, gamma=gamma, epsilon=0.01)))
        return scores[-1]

    optimiser(epoch=rounds, pop_size=size).solve(
        {"obj_func": objective, "bounds": FloatVar(*box), "minmax": "min", "log_to": None}, seed=0
    )
    return {"size": size, "log10_box": box, "evaluations": len(scores), "score": min(scores)}


def measure(name: str, table: Table, run: Callable[[Scorer], Workload]) -> Workload:
    x, y = ((values - values.min(axis=0)) / np.ptp(values, axis=0) for values in table)
    edges = [len(y) * sixths // 6 for sixths in (3, 4, 5, 6)]
    folds = [edges[k : k + 2] for k in range(3)]
    print(f"Timing the peer on {name}", file=sys.stderr)
    started = time.perf_counter()
    result = run(partial(pooled_error, x, y, folds))
    return {"seconds": time.perf_counter() - started, **result, "x": x.tolist(), "y": y.tolist(), "folds": folds}


def simulated() -> dict[str, Workload]:
    usual, ants = [[-2, -2], [2, 2]], partial(ACOR.OriginalACOR, sample_count=200)
    plans: dict[str, tuple[Table, Callable[[Scorer], Workload]]] = {
        "svr_30": (dam(30), partial(candidates, 1000)),
        "svr_150": (dam(150), partial(candidates, 300)),
        "svr_680": (dam(680), partial(candidates, 30)),
        "svr_3000": (well(3000), partial(candidates, 10)),
        "forest_150": (dam(150), partial(forest, 500)),
        "forest_3000": (well(3000), partial(forest, 200)),
        "search_aco_26": (tunnel(), partial(search, ants, 200, 50, usual)),
        "search_pso_30": (dam(30), partial(search, PSO.OriginalPSO, 30, 500, [[-1, -2], [3, 0]])),
        "search_gwo_150": (dam(150), partial(search, GWO.OriginalGWO, 30, 100, usual)),
    }
    return {name: measure(name, *plan) for name, plan in plans.items()}


def main(out: str, given: str | None = None) -> None:
    workloads = json.loads(Path(given).read_text()) if given else simulated()
    for workload in workloads.values():
        if "trees" in workload:
            score = partial(pooled_error, np.array(workload["x"]), np.array(workload["y"]), workload["folds"])
            others = [forest(workload["trees"], score, seed)["score"] for seed in range(1, FOREST_SEEDS)]
            workload["seed_scores"] = [workload["score"], *others]
    Path(out).write_text(json.dumps(workloads))


if __name__ == "__main__":
    main(*sys.argv[1:])
