"""Algorithm 2: sparse halfspaces under Massart noise (Theorem 8)."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _checks as check
from .._checks import Matrix, Vector
from ..geometry import Band, largest
from ..loop import AdaptiveSchedule, Fit, Proposal, Schedule, Stage, checked_schedule, dimension, localize
from ..loop.gate import near_target
from ..oracles import Oracle
from ..polynomials import count_monomials
from .massart import to_relabel
from .polynomial import default_degree, fit_polynomial
from .sparse_agnostic import sparse_minimizer

POLYNOMIAL_TOL = 1e-2  # far below the sampling error of a round's labels


def sparse_polynomial_step(
    oracle: Oracle, stage: Stage, *, sparsity: int, degree: int, variables: int
) -> Proposal:
    """Steps (a) to (c) of Algorithm 2, on a working set S. With `variables` = d, S is everything."""
    # (a) Fit a polynomial of small L1 norm to noisy labels from the band.
    T = oracle.draw(stage.n, stage.band)
    y = T.labels()
    S = working_set(T.X, y, stage.w, max(variables, sparsity + 1))
    band = stage.band and Band(stage.w[S], stage.band.gamma, stage.band.lower)
    bound = coefficient_bound(sparsity, degree)
    p = fit_polynomial(T.X[:, S], y, degree=degree, band=band, l1_bound=bound, tol=POLYNOMIAL_TOL)

    # (b) Let p label fresh points of the band.
    X_new = oracle.draw(to_relabel(variables), stage.band).X
    y_new = p.predict(X_new[:, S])

    # (c) Minimize the τ-hinge on those labels, over the ball and the L1 ball.
    v = np.zeros(oracle.dim)
    v[S] = sparse_minimizer(X_new[:, S], y_new, replace(stage, w=stage.w[S]), sparsity)
    return Proposal(v, T.X, y, p.embedded(S, oracle.dim), X_new, y_new)


def working_set(X: Matrix, y: Vector, w: Vector, size: int) -> NDArray[np.intp]:
    """The variables that w uses, and then those that correlate most with the band's labels.

    In a thin band the label follows the part of w* that w lacks, so a missing variable stands out.
    A constant column correlates with nothing, so it always joins.
    """
    constant = np.flatnonzero((X[:100] == X[0]).all(axis=0) & (X[0] != 0))[:1]  # it carries an intercept
    return np.union1d(largest(np.where(w != 0, np.inf, (y - y.mean()) @ X), size), constant)


def coefficient_bound(t: int, degree: int) -> float:
    """The L1 norm of the Hermite expansion of sign(w·x) in monomials, at most, if ‖w‖₁ ≤ √t.

    >>> round(coefficient_bound(4, 3), 2)
    3.46
    """
    hermite = np.zeros(degree + 1)
    for j, k in enumerate(range(1, degree + 1, 2)):
        hermite[k] = math.sqrt(2 / math.pi) * (-0.5) ** j / (k * math.factorial(j))
    in_powers = np.polynomial.hermite_e.herme2poly(hermite)
    return float(np.polynomial.polynomial.polyval(math.sqrt(t), np.abs(in_powers)))


def default_schedule(d: int, beta: float, t: int) -> Schedule:
    """Enough labels for a missing variable to stand out among d, and 500 at least for the cubic."""
    return AdaptiveSchedule(n=max(500, math.ceil(2.5 * max(t, 3) * math.log(2 * d) / beta**2)))


def learn_sparse_massart(
    oracle: Oracle,
    *,
    sparsity: int,
    beta: float,
    epsilon: float,
    degree: int | None = None,
    variables: int | None = None,
    schedule: Schedule | None = None,
    w0: ArrayLike | None = None,
    max_labels: int | None = None,
    keep_points: int = 0,
) -> Fit:
    """Algorithm 2 of Awasthi, Balcan, Haghtalab and Zhang (2016), with practical constants.

    The paper fits all monomials in d variables, and gives no start. By default this does so up to 10
    dimensions, and beyond that uses a working set that is chosen anew each round. The start is the same
    step with no band. The schedule and the final check are those of `learn_massart`.

    Parameters
    ----------
    oracle : Oracle
    sparsity : int from 1 to d
        An upper bound t on the number of non-zero entries of w*. The result has at most t.
    beta, epsilon, schedule, max_labels, keep_points
        See `learn_massart`.
    degree : int, optional
        Of the polynomial. The default is 3 for up to 10 variables, and 1 for more.
    variables : int, optional
        The size of the working set: above t, unless it is d. The default is 3t/2, and at least t + 2.
        Pass d for all monomials, as printed; at most 5,000 are allowed.
    w0 : array of shape (d,), optional
        The start. Only its t largest entries are used.

    Examples
    --------
    >>> import lecture_lib as ll
    >>> problem = ll.Problem(ll.marginals.Gaussian(100), ll.noise.Quadrant(beta=0.5), sparsity=2)
    >>> fit = learn_sparse_massart(problem.oracle(), sparsity=2, beta=0.5, epsilon=0.02)
    >>> fit.stop_reason, problem.distance(fit.w) < 0.02
    ('completed', True)
    """
    t = check.integer("sparsity", sparsity, 1, d := dimension(oracle))
    verify = near_target(oracle, beta=beta, epsilon=epsilon, sparsity=t)
    if variables is None:
        variables = d if d <= 10 else min(d, t + max(2, t // 2))
    variables = check.integer("variables", variables, min(t + 1, d), d)
    degree = default_degree(variables) if degree is None else check.integer("degree", degree)
    p = count_monomials(variables, degree)
    schedule = default_schedule(d, beta, t) if schedule is None else schedule
    cause = f"sparsity = {t} with beta = {beta:g}"
    check.fits_in_memory(max(checked_schedule(schedule).largest_n, to_relabel(variables)), max(d, p), cause)
    return localize(
        oracle,
        partial(sparse_polynomial_step, degree=degree, variables=variables),
        schedule,
        epsilon=epsilon,
        w0=w0,
        max_labels=max_labels,
        keep_points=keep_points,
        verify=verify,
        sparsity=t,
    )
