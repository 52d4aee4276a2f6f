"""The rivals of Algorithm 3 in one-bit compressed sensing."""

import math
from functools import partial

import numpy as np

from .. import _checks as check
from .._checks import Matrix, Vector
from ..geometry import keep_largest, largest, unit
from ..loop import Fit, Proposal, Schedule, Stage, View, dimension, judge_sample, localize
from ..loop.frame import sparse_frame
from ..loop.gate import near_best
from ..loop.view import MAX_LP_SAMPLE, MAX_SAMPLE
from ..oracles import Oracle
from ..solvers import hinge_in_ball
from ..solvers.two_balls import TwoBalls
from .sparse_agnostic import SPARSE_TOL, draw_from_band, sparse_schedule


def learn_plan_vershynin_lp(oracle: Oracle, *, n: int) -> Fit:
    """Plan and Vershynin's linear program: the least ‖v‖₁ with every y·(v·x) ≥ 0, and their mean 1.

    It is meant for clean signs. If no v fits them all, `stop_reason` is "not separable", and `w` is only
    the direction of the mean of y·x.
    """
    from scipy.optimize import linprog

    view, X, y = _measure(oracle, n, None, MAX_LP_SAMPLE)
    d = X.shape[1]
    Z, c = y[:, None] * X, y @ X / len(y)
    # HiGHS gets the dual, which is always feasible: maximize μ subject to |Zᵀa + μc| ≤ 1, with a ≥ 0.
    # The multipliers of the two sides are the positive and negative parts of v. The cap on μ = ‖v‖₁
    # is reached only if there is no v.
    A, cap = np.column_stack([Z.T, c]), 1e4 * d
    bounds = [(0, None)] * len(y) + [(0, cap)]
    dual = linprog(-np.eye(1, len(y) + 1, len(y))[0], np.vstack([A, -A]), np.ones(2 * d), bounds=bounds)
    if not dual.success:
        raise RuntimeError(f"HiGHS failed: {dual.message}")
    if dual.x[-1] > cap / 2:
        return judge_sample(view, c, "not separable" if c.any() else None)
    positive, negative = -dual.ineqlin.marginals.reshape(2, -1)
    return judge_sample(view, positive - negative)


def learn_plan_vershynin(
    oracle: Oracle, *, n: int, sparsity: int, l1_bound: float | None = None, threshold: bool = False
) -> Fit:
    """Plan and Vershynin's convex program: the largest mean of y·(v·x) with ‖v‖₂ ≤ 1 and ‖v‖₁ ≤ √t.

    Two settings are not theirs, and serve to tune it: `l1_bound` replaces √t, and `threshold` keeps only
    the t largest entries of the result.

    >>> import lecture_lib as ll
    >>> problem = ll.Problem(ll.marginals.Gaussian(50), sparsity=2)
    >>> problem.distance(learn_plan_vershynin(problem.oracle(), n=5000, sparsity=2)) < 0.15
    True
    """
    t = check.integer("sparsity", sparsity, 1, dimension(oracle))
    bound = None if l1_bound is None else check.number("l1_bound", l1_bound)
    view, X, y = _measure(oracle, n, t)
    t = view.sparsity or t
    _, v = TwoBalls(1.0, np.zeros(X.shape[1]), bound or math.sqrt(t)).support(y @ X)
    return judge_sample(view, keep_largest(v, t) if threshold else v)


def learn_biht(
    oracle: Oracle, *, n: int, sparsity: int, step: float = 1.0, iterations: int = 100, nu: float = 0.0
) -> Fit:
    """Binary iterative hard thresholding (Jacques, Laska, Boufounos and Baraniuk, 2013).

    Add the examples that w gets wrong, keep the t largest entries, normalize, and repeat:

        w ← unit(keep_largest(w + step·√(2π)/n · Σ y·x, t)).

    For Gaussian points and clean signs, `step` = 1 aims straight at w*. Under noise the iterates never
    settle, so the one with the fewest mistakes is returned.

    With `nu` > 0 the sum leaves out the νn worst mistakes, as likely flips. That follows the adaptive
    outlier pursuit of Yan, Yang and Osher (2012).
    """
    t, step = check.integer("sparsity", sparsity, 1, dimension(oracle)), check.number("step", step)
    iterations, nu = check.integer("iterations", iterations, 1, 100_000), check.number("nu", nu, 0, 0.5, "[)")
    view, X, y = _measure(oracle, n, t)
    t = view.sparsity or t
    v = best = keep_largest(y @ X, t)
    fewest = math.inf
    for _ in range(iterations):
        if not v.any():
            break
        w, support = unit(v), np.flatnonzero(v)
        margins = y * (X[:, support] @ w[support])
        wrong = np.flatnonzero(margins <= 0)
        if len(wrong) <= fewest:
            best, fewest = w, len(wrong)
        wrong = np.delete(wrong, largest(margins[wrong], int(nu * len(y))))
        if not len(wrong):
            break
        v = keep_largest(w + step * math.sqrt(2 * math.pi) / len(y) * (y[wrong] @ X[wrong]), t)
    return judge_sample(view, best)


def _measure(
    oracle: Oracle, n: int, t: int | None, most: int = 2 * MAX_SAMPLE
) -> tuple[View, Matrix, Vector]:
    """n examples with columns of about unit size. With a pilot they would draw more than they label."""
    view = View(oracle, whiten=False, sparsity=t)
    return view, *view.labelled(n, most, before=partial(sparse_frame, t=t))


def zhang_step(oracle: Oracle, stage: Stage, *, sparsity: int) -> Proposal:
    """Zhang's band step (2018): the τ-hinge over B(w, r) ∩ {‖v − w‖₁ ≤ √(2t)·r}, then the t largest."""
    T = draw_from_band(oracle, stage.n, stage.band)
    y, w, r = T.labels(), stage.w, stage.r
    bound = math.sqrt(sparsity) if stage.band is None else math.sqrt(2 * sparsity) * r
    v = hinge_in_ball(
        T.X, y, tau=stage.tau, center=w, radius=r, l1_bound=bound, l1_center=w, tol=SPARSE_TOL
    ).x
    return Proposal(keep_largest(v, sparsity), T.X, y)


def learn_zhang(
    oracle: Oracle,
    *,
    sparsity: int,
    epsilon: float,
    schedule: Schedule | None = None,
    max_labels: int | None = None,
) -> Fit:
    """Zhang's active learner for sparse halfspaces (2018). The arguments are `learn_sparse_agnostic`'s.

    So is the default schedule: Zhang's own radii sum to 1/8, too little to repair a rough start.
    """
    schedule = sparse_schedule(sparsity, dimension(oracle)) if schedule is None else schedule
    verify = near_best(epsilon)
    return localize(
        oracle, zhang_step, schedule, epsilon=epsilon, max_labels=max_labels, verify=verify, sparsity=sparsity
    )
