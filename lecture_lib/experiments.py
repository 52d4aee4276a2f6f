"""Fair comparisons: learners × settings × seeds, on the same problems and the same label budget."""

from collections.abc import Callable, Mapping, Sequence, Sized
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from threadpoolctl import ThreadpoolController
from tqdm import tqdm

from . import _checks as check
from ._checks import Matrix, Vector
from .loop import Fit, may_fail
from .oracles import Oracle
from .problem import Problem

Learner = Callable[[Oracle, Any, int], Fit]  # (oracle, setting, label budget)

PRACTICE_SEED = 1_000_000  # tuning never sees a problem that is scored


@dataclass(frozen=True, eq=False)
class Runs:
    """One learner's results. Each array has a row for every setting and a column for every seed."""

    scores: Matrix
    labels_used: Matrix
    points_drawn: Matrix
    completed: Matrix
    chosen: tuple[int, ...]  # for every setting, the index of the candidate that tuning picked

    @property
    def median(self) -> Vector:
        return np.median(self.scores, axis=1)

    def band(self, low: float = 0.1, high: float = 0.9) -> Matrix:
        """The two quantiles of the score at every setting."""
        return np.quantile(self.scores, [low, high], axis=1)


def compare(
    learners: Mapping[str, Learner | Sequence[Learner]],
    problem: Callable[[Any, int], Problem],
    settings: Sequence[Any],
    *,
    labels: int | Callable[[Any], int],
    seeds: int = 10,
    practice: int = 3,
    score: Callable[[Problem, Fit], float] = Problem.distance,
    workers: int = 1,
    progress: bool = False,
) -> dict[str, Runs]:
    """Run every learner at every setting and seed.

    Parameters
    ----------
    learners : dict from names to functions (oracle, setting, labels) → Fit
        A list of functions stands for one learner with several candidate settings. At each setting the
        one with the best geometric mean score on `practice` separate problems is used.
    problem : function (setting, seed) → Problem
    settings : sequence
        The values along the experiment's axis.
    labels : int, or function of the setting
        The budget. A learner that spends more is an error.
    seeds, practice : int
        How many problems are scored, and how many are used for tuning.
    score : function (problem, fit) → float
        Smaller is better. The default is the distance to w*.
    workers : int
        Processes. The results do not depend on their number.
    progress : bool
        Whether to show a progress bar.

    A run that does not complete is scored like any other, and marked in `completed` without a warning.

    Examples
    --------
    >>> import lecture_lib as ll
    >>> results = compare(
    ...     {"average": lambda oracle, beta, n: ll.learn_average(oracle, n=n)},
    ...     lambda beta, seed: ll.Problem(ll.marginals.Gaussian(2), ll.noise.Quadrant(beta=beta), seed=seed),
    ...     settings=[0.2, 1.0],
    ...     labels=5000,
    ... )
    >>> results["average"].median.round(1)
    array([0.6, 0. ])
    """
    check.instance("learners", learners, Mapping, "a dict from names to functions")
    check.instance("problem", problem, Callable, "a function of (setting, seed)")
    check.instance("settings", settings, Sized, "a sequence")
    check.instance("score", score, Callable, "a function of (problem, fit)")
    seeds, practice = check.integer("seeds", seeds, 1, 10_000), check.integer("practice", practice, 1, 10_000)
    workers = check.integer("workers", workers, 1, 256)
    candidates = {name: [entry] if callable(entry) else list(entry) for name, entry in learners.items()}
    if not (len(settings) and candidates and all(candidates.values())):
        raise ValueError("learners, each list of candidates, and settings must not be empty")
    budgets = [check.integer("labels", labels(s) if callable(labels) else labels) for s in settings]

    def run_all(cells: list[tuple[str, int, int]], seed_range: range, title: str) -> Matrix:
        """For each (name, setting's index, candidate's index) and seed, the four figures of a run."""
        jobs = [
            delayed(_run)(name, candidates[name][j], problem, settings[i], seed, budgets[i], score)
            for name, i, j in cells
            for seed in seed_range
        ]
        done = Parallel(workers, return_as="generator")(jobs)
        figures = list(tqdm(done, title, total=len(jobs), disable=not (progress and jobs)))
        return np.array(figures).reshape(len(cells), len(seed_range), 4)

    pairs = [(name, i) for name in candidates for i in range(len(settings))]
    trials = [(name, i, j) for name, i in pairs for j in range(len(candidates[name])) if candidates[name][1:]]
    scores = run_all(trials, range(PRACTICE_SEED, PRACTICE_SEED + practice), "tuning")[:, :, 0]
    merit = dict(zip(trials, np.log(np.maximum(scores, 1e-12)).mean(axis=1), strict=True))
    best = [
        min(((*pair, j) for j in range(len(candidates[pair[0]]))), key=lambda c: merit.get(c, 0))
        for pair in pairs
    ]

    results = {}
    for name, rows in zip(
        candidates, np.split(run_all(best, range(seeds), "scoring"), len(candidates)), strict=True
    ):
        values, used, drawn, completed = np.moveaxis(rows, 2, 0)
        results[name] = Runs(
            values, used, drawn, completed > 0, tuple(j for who, _, j in best if who == name)
        )
    return results


def _run(
    name: str,
    learner: Learner,
    make_problem: Callable[[Any, int], Problem],
    setting: Any,
    seed: int,
    budget: int,
    score: Callable[[Problem, Fit], float],
) -> tuple[float, int, int, bool]:
    # One BLAS thread everywhere: the number of threads changes rounding, and workers get fewer.
    with _blas().limit(limits=1), may_fail():
        problem = make_problem(setting, seed)
        oracle = problem.oracle(seed)
        fit = learner(oracle, setting, budget)
        if oracle.labels_used > budget:
            raise ValueError(f"learner {name!r} used {oracle.labels_used:,} labels, but labels = {budget:,}")
        return score(problem, fit), oracle.labels_used, oracle.points_drawn, fit.stop_reason == "completed"


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController()
