"""Learners for clean labels. Both look for a halfspace that is consistent with every example."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from .. import _checks as check
from .._checks import Matrix, Vector
from ..geometry import sign
from ..loop import Fit, View, judge_sample
from ..loop.view import MAX_LP_SAMPLE
from ..oracles import Oracle


def consistent_vector(X: ArrayLike, y: ArrayLike) -> Vector | None:
    """A vector v with y·(v·x) > 0 on every example, or None if there is none.

    The linear program maximizes the least margin over a box. Unlike the bare constraints it always has
    a solution, so the solver never has to prove infeasibility, which it sometimes fails to do.

    >>> consistent_vector(np.array([[1.0], [2.0]]), np.array([1, -1])) is None
    True
    """
    from scipy.optimize import linprog

    Z = _y_times_x(X, y)
    Z /= np.abs(Z).max(initial=0) or 1  # HiGHS reads very small entries as zero
    n, d = Z.shape
    # The unknowns are (v, μ). Minimize −μ subject to μ − z·v ≤ 0 for every row z, and |v_j| ≤ 1.
    cost, A = np.append(np.zeros(d), -1), np.column_stack([-Z, np.ones(n)])
    result = linprog(cost, A_ub=A, b_ub=np.zeros(n), bounds=[(-1, 1)] * d + [(0, 1)])
    if not result.success:
        raise RuntimeError(f"HiGHS failed: {result.message}")
    v = result.x[:d]
    return v if (Z @ v > 0).all() else None


def perceptron(X: ArrayLike, y: ArrayLike, max_passes: int) -> Iterator[Vector]:
    """Yield v after each update, until a whole pass makes no mistake or the passes run out.

    >>> [v.tolist() for v in perceptron(np.array([[1.0, 1.0], [2.0, 0.0]]), np.array([1, -1]), 10)]
    [[1.0, 1.0], [-1.0, 1.0], [0.0, 2.0], [-2.0, 2.0], [-1.0, 3.0]]
    """
    Z = _y_times_x(X, y)
    v = np.zeros(Z.shape[1])
    for _ in range(max_passes):
        consistent = True
        for z in Z:
            if v.dot(z) <= 0:  # a mistake
                v, consistent = v + z, False
                yield v
        if consistent:
            return


def learn_consistent(oracle: Oracle, *, n: int) -> Fit:
    """A halfspace that fits all of n examples, by linear programming.

    If there is none, `stop_reason` is "not separable", and `w` is only the direction of the mean of y·x.

    >>> import lecture_lib as ll
    >>> X, y = ll.Problem(ll.marginals.Gaussian(3)).sample(100)
    >>> bool((learn_consistent(ll.Pool(X, y), n=100).predict(X) == y).all())
    True
    """
    view = View(oracle)
    X, y = view.labelled(n, MAX_LP_SAMPLE)
    # Only a point's direction matters, so a short one must not vanish beside a long one.
    size = np.abs(X).max(axis=1)
    v = consistent_vector(X[size > 0] / size[size > 0, None], y[size > 0])
    if v is None or not _fits(v, X, y):
        return judge_sample(view, y @ X, "not separable")
    return judge_sample(view, v)


def learn_perceptron(oracle: Oracle, *, n: int, max_passes: int = 1000) -> Fit:
    """A halfspace that fits all of n examples, by the perceptron.

    If the passes run out first, `stop_reason` is "out of passes", and `w` is the direction of the mean of
    the iterates. That is far steadier than the last of them.
    """
    view, max_passes = View(oracle), check.integer("max_passes", max_passes, 1, 1_000_000)
    X, y = view.labelled(n)
    informative = X.any(axis=1)  # the origin would be a mistake for ever
    v, total = np.zeros(view.dim), np.zeros(view.dim)
    for v in perceptron(X[informative], y[informative], max_passes):
        total += v
    return judge_sample(view, v) if _fits(v, X, y) else judge_sample(view, total, "out of passes")


def _y_times_x(X: ArrayLike, y: ArrayLike) -> Matrix:
    X = check.matrix("X", X, min_rows=0)
    return check.labels("y", y, len(X))[:, None] * X


def _fits(v: Vector, X: Matrix, y: Vector) -> bool:
    return bool(v.any() and (sign(X @ v) == y).all())
