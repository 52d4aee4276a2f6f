"""Learners that look at one sample, once, with no band."""

import numpy as np
import scipy  # loads scipy.special on first use

from .. import _checks as check
from .._checks import Vector
from ..loop import Fit, View, judge_sample
from ..loop.whitening import without_wild_rows
from ..oracles import Oracle
from ..solvers import hinge_in_ball


def learn_average(oracle: Oracle, *, n: int) -> Fit:
    """The direction of the mean of y·x over n examples, less any with a wild cell. Nothing is whitened."""
    view = View(oracle, whiten=False)
    X, y = without_wild_rows(*view.labelled(n))
    return judge_sample(view, y @ X)


def learn_hinge(oracle: Oracle, *, n: int, tau: float = 1.0) -> Fit:
    """The minimizer of the τ-hinge over the unit ball, on n examples."""
    view, tau = View(oracle), check.number("tau", tau, 1e-9)
    X, y = view.labelled(n)
    return judge_sample(view, hinge_in_ball(X, y, tau=tau, center=np.zeros(view.dim), radius=1).x)


def learn_logistic(oracle: Oracle, *, n: int, penalty: float = 1e-4) -> Fit:
    """The minimizer of the mean of ln(1 + exp(−y v·x)) + penalty·‖v‖²/2, on n examples.

    >>> import lecture_lib as ll
    >>> problem = ll.Problem(ll.marginals.Gaussian(3))
    >>> problem.distance(learn_logistic(problem.oracle(), n=5000)) < 0.02
    True
    """
    from scipy.optimize import minimize  # slow to import, and most runs never need it

    view, penalty = View(oracle), check.number("penalty", penalty)
    X, y = view.labelled(n)
    Z = y[:, None] * X

    def loss_and_gradient(v: Vector) -> tuple[float, Vector]:
        margins = Z @ v
        loss = penalty * (v @ v) / 2 - scipy.special.log_expit(margins).mean()
        return loss, penalty * v - scipy.special.expit(-margins) @ Z / len(Z)

    # The loss is smooth and strongly convex, so L-BFGS stops only at the minimum.
    options = {"gtol": 1e-8, "ftol": 1e-13}
    best = minimize(loss_and_gradient, np.zeros(view.dim), jac=True, method="L-BFGS-B", options=options)
    return judge_sample(view, best.x)
