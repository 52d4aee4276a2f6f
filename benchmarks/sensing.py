"""Algorithm 3 beside tuned rivals, its growth with d, and the two-ball solver beside cvxpy."""

import time
import tracemalloc
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit, logit
from timing import FIRST_SEED, side_by_side, table

import lecture_lib as ll
from lecture_lib.experiments import compare
from lecture_lib.learners import sensing
from lecture_lib.learners.sparse_agnostic import learn_sparse_agnostic, sparse_schedule
from lecture_lib.solvers import statements

T, NU, EPSILON, LABELS = 5, 0.01, 0.01, 5000
GAP = 1e-3
SOLVERS = {
    "CLARABEL": {"tol_gap_abs": GAP, "tol_gap_rel": GAP, "tol_feas": GAP},
    "SCS": {"eps_abs": GAP, "eps_rel": GAP},
}


def far_flips(d, seed):
    return ll.Problem(ll.marginals.Gaussian(d), ll.noise.Far(nu=NU), sparsity=T, seed=FIRST_SEED + seed)


def in_bands(learn, **changes):
    def run(oracle, d, labels):
        schedule = replace(sparse_schedule(T, d), **changes)
        return learn(oracle, sparsity=T, epsilon=EPSILON, schedule=schedule, max_labels=labels)

    return run


def at_once(learn, **settings):
    return lambda oracle, d, labels: learn(oracle, n=labels, sparsity=T, **settings)


def on_a_pool(oracle, d, labels):
    sample = oracle.draw(labels)
    return learn_sparse_agnostic(ll.Pool(sample.X, sample.labels()), sparsity=T, epsilon=EPSILON)


def contest():
    """Our learners keep their defaults. Each rival takes the best of its candidates on practice problems."""
    programs = [{"l1_bound": b, "threshold": keep} for b in (1.6, 1.9, T**0.5) for keep in (False, True)]
    candidates = {
        "Algorithm 3": [in_bands(learn_sparse_agnostic)],
        "Algorithm 5, on 5,000 rows": [on_a_pool],
        "Plan–Vershynin": [at_once(sensing.learn_plan_vershynin, **settings) for settings in programs],
        "BIHT": [at_once(sensing.learn_biht, step=step) for step in (0.3, 1, 2, 3)],
        "BIHT with outlier pursuit, told ν": [
            at_once(sensing.learn_biht, step=s, nu=NU) for s in (0.5, 1, 1.5)
        ],
        "Zhang": [in_bands(sensing.learn_zhang, n=384, tau=tau) for tau in (0.25, 0.5, 1)],
    }
    results = compare(candidates, far_flips, [1000], labels=LABELS, seeds=20)
    rows = [
        (
            name,
            f"{runs.median[0]:.2g}",
            f"{np.sum(runs.scores <= EPSILON)} of {runs.scores.size}",
            f"{runs.median[0] / results['Algorithm 3'].median[0]:.3g}×",
            f"{np.median(runs.labels_used):,.0f}",
            f"{np.median(runs.points_drawn):,.0f}",
        )
        for name, runs in results.items()
    ]
    header = ["d = 1,000, t = 5, far flips at ν = 0.01", "median distance", "within 0.01", "ratio", "labels"]
    table([*header, "draws"], rows)


def labels_needed(d, runs=70):
    """The labels with which 9 runs in 10 end within epsilon, and the standard error of their logarithm.

    A staircase keeps the budget near that point, with a fresh problem at every step. A logistic curve
    through all the outcomes then gives the estimate.
    """
    n, labels, won = 60.0, [], []
    for seed in range(runs):
        problem, learn = far_flips(d, seed), in_bands(learn_sparse_agnostic, n=round(n))
        labels.append(13 * round(n))  # 13 rounds, and no final check
        with ll.may_fail():
            won.append(problem.distance(learn(problem.oracle(seed), d, labels[-1])) <= EPSILON)
        n *= 0.97 if won[-1] else 1.12
    A, y = np.column_stack([np.ones(runs), np.log(labels)]), np.where(won, 1, -1)
    a, b = minimize(lambda ab: -log_expit(y * (A @ ab)).sum(), [0, 0]).x
    log_labels, p = (logit(0.9) - a) / b, expit(A @ [a, b])
    gradient = np.array([1, log_labels]) / b  # the delta method, with the Fisher information
    return np.exp(log_labels), np.sqrt(gradient @ np.linalg.solve(A.T * p * (1 - p) @ A, gradient))


def growth(d, needed, error):
    learn = partial(learn_sparse_agnostic, sparsity=T, epsilon=EPSILON)
    seconds, distances = [], []
    for seed in range(5):
        problem, start = far_flips(d, seed), time.perf_counter()
        fit = learn(problem.oracle(seed))
        seconds.append(time.perf_counter() - start)
        distances.append(problem.distance(fit))
    tracemalloc.start()
    learn(problem.oracle())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    entries = fit.labels_used * d
    return (
        f"d = {d:,}",
        f"{round(needed, -1):,.0f} ± {error:.0%}",
        f"{fit.labels_used:,}",
        f"{max(distances):.1g}",
        f"{np.median(seconds):.2f}",
        f"{1e9 * np.median(seconds) / entries:.0f}",
        peak // 10**6,
        f"{peak / entries:.1f}",
    )


def time_two_balls(seed, r=0.25):
    """What a round sees: 500 noisy labels in a band around a w that is r/2 from w*."""
    problem = far_flips(1000, seed)
    w = ll.unit(problem.w_star + r / 2 * problem.u)
    X, y = problem.sample(500, seed, ll.Band(w, r))
    balls = {"tau": r, "center": w, "radius": r, "l1_bound": T**0.5}

    def in_cvxpy(solver):
        return statements.solve(statements.hinge_in_two_balls(X, y, **balls), solver, **SOLVERS[solver])[1]

    return side_by_side(
        lambda: ll.solvers.hinge_in_ball(X, y, **balls, tol=GAP).objective,
        *(partial(in_cvxpy, solver) for solver in SOLVERS),
    )


def solver():
    seconds, objectives = np.array([time_two_balls(seed) for seed in range(3)]).transpose(1, 0, 2)
    ours, *rivals = milliseconds = 1e3 * np.median(seconds, axis=0)
    header = ["Hinge in two balls", "ours, ms", *(f"cvxpy with {name}, ms" for name in SOLVERS), "ratio"]
    row = ["500 × 1,000, gap 0.001", *(f"{ms:.0f}" for ms in milliseconds), f"{min(rivals) / ours:.0f}×"]
    table([*header, "objectives differ by"], [[*row, f"{np.ptp(objectives, axis=1).max():.0e}"]])


def main():
    contest()
    header = ["Algorithm 3", "labels needed", "labels by default", "worst distance of 5", "median seconds"]
    needed = {d: labels_needed(d) for d in (100, 1000, 10_000)}
    table([*header, "ns / (n·d)", "peak MB", "bytes / (n·d)"], [growth(d, *needed[d]) for d in needed])
    labels, errors = np.transpose([needed[100], needed[10_000]])
    ratio, margin = labels[1] / labels[0], np.exp(1.96 * np.hypot(*errors))
    row = ["d = 100 to 10,000", f"{ratio:.2f}×", f"{ratio / margin:.2f}× to {ratio * margin:.2f}×"]
    table(["Labels needed", "growth", "95% interval"], [row])
    solver()
