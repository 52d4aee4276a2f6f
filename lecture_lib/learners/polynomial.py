"""L1 polynomial regression with a fitted threshold (Kalai, Klivans, Mansour and Servedio, 2005)."""

import numpy as np
from numpy.typing import ArrayLike

from .. import _checks as check
from .._checks import Matrix, Vector
from ..geometry import Band, sign
from ..loop import Fit, View, judge_sample
from ..loop.whitening import without_wild_rows
from ..oracles import Oracle
from ..polynomials import PolynomialThreshold, conditioned, count_monomials
from ..solvers import l1_regression


def fit_polynomial(
    X: ArrayLike,
    y: ArrayLike,
    *,
    degree: int,
    band: Band | None = None,
    l1_bound: float | None = None,
    tol: float = 1e-3,
) -> PolynomialThreshold:
    """Minimize mean |p(x) − y| over polynomials p, then choose the threshold with fewest mistakes.

    Pass the `band` that the points come from, if any, so that it is stretched to unit width first.
    `l1_bound` limits the L1 norm of p's coefficients, in variables of mean 0 and variance 1 (Theorem 10).

    >>> X = [[-2], [-1], [0], [1], [2]]
    >>> fit_polynomial(X, [1, -1, -1, -1, 1], degree=2).predict(X)
    array([ 1., -1., -1., -1.,  1.])
    """
    X = check.matrix("X", X)
    y = check.labels("y", y, len(X))
    A, shift, frame = conditioned(X, degree, band)  # 1. The monomials of each point
    c = l1_regression(A, y, l1_bound=l1_bound, tol=tol).x  # 2. The p with the least absolute error
    c = _unless_constant(c, A, y, l1_bound)
    threshold = best_threshold(A @ c, y)  # 3. The threshold with the fewest mistakes
    return PolynomialThreshold(degree, threshold, c, shift, frame)


def best_threshold(values: Vector, y: Vector) -> float:
    """The t for which sign(values − t) makes the fewest mistakes on y.

    >>> best_threshold(np.array([0.0, 1.0, 3.0, 4.0]), np.array([-1.0, -1.0, 1.0, 1.0]))
    2.0
    """
    order = np.argsort(values)
    edges = np.concatenate([[-np.inf], values[order], [np.inf]])
    # Moving t past a point adds a mistake if its label is +1, and removes one if it is −1.
    mistakes = np.concatenate([[0], np.cumsum(y[order])])
    mistakes[edges[:-1] == edges[1:]] = np.inf  # no threshold separates equal values
    i = mistakes.argmin()
    return float(edges[i] + edges[i + 1]) / 2


def _unless_constant(c: Vector, A: Matrix, y: Vector, l1_bound: float | None) -> Vector:
    """Lopsided labels can make a constant the L1 minimizer. Least squares still orders the points."""
    if np.std(A @ c) >= 0.05:  # beside labels ±1, less is the solver's tolerance and no shape
        return c
    other = np.linalg.lstsq(A, y)[0]
    if l1_bound is not None:
        other *= l1_bound / max(np.abs(other).sum(), l1_bound, 1e-300)
    return max(other, c, key=lambda c: y @ sign(A @ c - best_threshold(A @ c, y)))


def default_degree(variables: int) -> int:
    """Cubic while that takes under 300 monomials. Otherwise linear: sign is odd, so squares add little."""
    return 3 if variables <= 10 else 1


def learn_polynomial(oracle: Oracle, *, n: int, degree: int) -> Fit:
    """KKMS polynomial regression on n examples. The result is no halfspace, so `fit.w` is None."""
    view = View(oracle, whiten=False)
    X, y = without_wild_rows(*view.labelled(n, columns=(p := count_monomials(view.dim, degree))))
    return judge_sample(view, fit_polynomial(X, y, degree=degree, tol=1e-5), freedom=p)


def learn_least_squares(oracle: Oracle, *, n: int, degree: int) -> Fit:
    """`learn_polynomial` with the squared loss: the rival that shows what the L1 loss is for.

    >>> from lecture_lib import Pool
    >>> X = np.linspace(-2, 2, 100)[:, None]
    >>> learn_least_squares(Pool(X, X[:, 0] ** 2 > 1), n=100, degree=2).predict([[-2], [0], [2]])
    array([ 1., -1.,  1.])
    """
    view = View(oracle, whiten=False)
    X, y = without_wild_rows(*view.labelled(n, columns=(p := count_monomials(view.dim, degree))))
    A, shift, frame = conditioned(X, degree, None)
    c = np.linalg.lstsq(A, y)[0]
    return judge_sample(
        view, PolynomialThreshold(degree, best_threshold(A @ c, y), c, shift, frame), freedom=p
    )
