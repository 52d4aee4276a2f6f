"""Algorithm 1: halfspaces under Massart noise, for any constant β (Theorem 3)."""

import math
from functools import partial

from numpy.typing import ArrayLike

from .. import _checks as check
from ..loop import AdaptiveSchedule, Fit, Proposal, Schedule, Stage, checked_schedule, localize
from ..loop.gate import near_target
from ..oracles import Oracle
from ..polynomials import count_monomials
from ..solvers import hinge_in_ball
from .agnostic import HINGE_TOL
from .polynomial import default_degree, fit_polynomial


def polynomial_step(oracle: Oracle, stage: Stage, *, degree: int) -> Proposal:
    """Steps (a) to (c) of Algorithm 1. The loop does (d): it normalizes v."""
    # (a) Fit a polynomial p to noisy labels from the band.
    T = oracle.draw(stage.n, stage.band)
    y = T.labels()
    p = fit_polynomial(T.X, y, degree=degree, band=stage.band)

    # (b) Let p label fresh points of the band. This costs no labels.
    X_new = oracle.draw(to_relabel(oracle.dim), stage.band).X
    y_new = p.predict(X_new)

    # (c) Minimize the τ-hinge on those labels, over the ball B(w, r).
    v = hinge_in_ball(X_new, y_new, tau=stage.tau, center=stage.w, radius=stage.r, tol=HINGE_TOL).x
    return Proposal(v, T.X, y, p, X_new, y_new)


def to_relabel(d: int) -> int:
    """The size of T′. With 40 points a dimension, v errs on a few per cent of p's labels at most."""
    return max(600, 40 * d)


def default_schedule(d: int, beta: float, degree: int) -> Schedule:
    """Five labels a monomial keep p from learning the flips, and 4d/β² outvote them in each direction."""
    return AdaptiveSchedule(n=max(5 * count_monomials(d, degree), math.ceil(4 * max(d, 5) / beta**2)))


def learn_massart(
    oracle: Oracle,
    *,
    beta: float,
    epsilon: float,
    degree: int | None = None,
    schedule: Schedule | None = None,
    w0: ArrayLike | None = None,
    max_labels: int | None = None,
    keep_points: int = 0,
) -> Fit:
    """Algorithm 1 of Awasthi, Balcan, Haghtalab and Zhang (2016), with practical constants.

    The theorem's constants cannot be run, so the degree and the schedule are tuned, and no proof covers
    them. A final check on fresh labels stands in for it. If the check fails, or labels or points run
    out, `stop_reason` says so and a `LearningWarning` is issued.

    Parameters
    ----------
    oracle : Oracle
    beta : float in (0, 1]
        No label is flipped with probability above (1 − beta)/2. If in doubt, pass a smaller value.
    epsilon : float in [1e-9, 1]
        The target for ‖w − w*‖₂, in the units that `fit.units` names.
    degree : int, optional
        Of the polynomial. The default is 3 up to 10 dimensions, and 1 above.
    schedule : Schedule, optional
        By default an `AdaptiveSchedule`. `FixedSchedule(n=...)` is the paper's halving.
    w0, max_labels, keep_points
        See `localize`.

    Examples
    --------
    >>> import lecture_lib as ll
    >>> problem = ll.Problem(ll.marginals.Gaussian(5), ll.noise.Quadrant(beta=0.4), seed=0)
    >>> fit = learn_massart(problem.oracle(seed=1), beta=0.4, epsilon=0.01)
    >>> fit.stop_reason, problem.distance(fit.w) < 0.01
    ('completed', True)
    """
    verify, d = near_target(oracle, beta=beta, epsilon=epsilon), oracle.dim
    degree = default_degree(d) if degree is None else check.integer("degree", degree)
    p = count_monomials(d, degree)
    schedule = default_schedule(d, beta, degree) if schedule is None else schedule
    check.fits_in_memory(checked_schedule(schedule).largest_n, p, f"degree = {degree} with beta = {beta:g}")
    return localize(
        oracle,
        partial(polynomial_step, degree=degree),
        schedule,
        epsilon=epsilon,
        w0=w0,
        max_labels=max_labels,
        keep_points=keep_points,
        verify=verify,
    )
