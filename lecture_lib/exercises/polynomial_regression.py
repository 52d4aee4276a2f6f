"""Self-checks for lesson 05."""

from collections.abc import Callable

import numpy as np
from numpy.polynomial.hermite_e import hermevander
from numpy.typing import ArrayLike

from .. import _checks as check
from .._checks import Matrix, Vector
from ..display.feedback import expect, self_check
from ..geometry import sign
from ..learners.polynomial import best_threshold
from ..marginals import Gaussian
from ..noise import Quadrant
from ..polynomials import monomials
from ..problem import Problem
from ..solvers import l1_regression


@self_check
def check_bad_for_zero(values: ArrayLike, y: ArrayLike) -> str:
    values = check.vector("values", values)
    y = check.labels("y", y, len(values))
    at_zero, loss = np.mean(sign(values) != y), np.abs(values - y).mean()
    expect(at_zero > 0, "The threshold 0 makes no mistake here.")
    expect(at_zero >= 0.99 * loss, f"The threshold 0 errs on {at_zero:.3g}, but the L1 loss is {loss:.3g}.")
    expect((sign(values - best_threshold(values, y)) == y).all(), "Every threshold makes a mistake here.")
    return "Without the fitted threshold, the factor 2 is really lost."


@self_check
def check_l1_by_linprog(l1_by_linprog: Callable[[Matrix, Vector], ArrayLike]) -> str:
    for degree in (1, 3):
        X, y = Problem(Gaussian(2), Quadrant(beta=0.4), w_star=[1, -2]).sample(150, seed=degree)
        A = monomials(X, degree)
        c = check.vector("your coefficients", l1_by_linprog(A.copy(), y.copy()), A.shape[1])
        loss, least = np.abs(A @ c - y).mean(), l1_regression(A, y).objective
        hint = " No coefficient is negative: look at linprog's default bounds." if c.min() >= 0 else ""
        expect(loss <= least + 1e-5, f"Your L1 loss is {loss:.4f}, and the least is {least:.4f}.{hint}")
    return "It reaches the same minimum as the package's solver."


@self_check
def check_least_l1_error(least_l1_error: Callable[[int], float]) -> str:
    m = np.linspace(-12, 12, 3000)
    density = Gaussian(1).density(m)
    weight = density / density.mean()
    for k in (3, 9, 21):
        least = l1_regression(weight[:, None] * hermevander(m, k), weight * sign(m), tol=1e-5).objective
        ratio = least_l1_error(k) / least
        expect(ratio <= 1.03, f"At degree {k}, some polynomial has a smaller L1 error than yours.")
        expect(ratio >= 0.97, f"At degree {k}, no polynomial does that well on the whole Gaussian.")
    return "The L1 error falls much faster than the proof's bound."
