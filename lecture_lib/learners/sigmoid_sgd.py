"""Stochastic gradient descent on a narrow sigmoid (Diakonikolas, Kontonis, Tzamos, Zarifis, 2020)."""

import math

import numpy as np

from .. import _checks as check
from .._checks import Seed
from ..geometry import across, fewest_mistakes, unit
from ..loop import Fit, View, judge_sample
from ..oracles import Oracle
from .sigmoid import bump


def learn_sigmoid_sgd(
    oracle: Oracle, *, n: int, sigma: float = 0.1, step: float = 1.0, batch: int = 16, seed: Seed = 0
) -> Fit:
    """One pass of SGD over the unit sphere on 1/(1 + exp(y w·x/σ)). It needs no band and no β.

    Lopsided noise leaves it at a distance of order `sigma` from w*, and a narrower sigmoid needs more
    labels. The paper starts at e₁ and takes one example a step. We start at random, sum the gradients of
    `batch` examples, and add the mean of the later iterates to the candidates.

    Parameters
    ----------
    oracle : Oracle
    n : int
        Labels. A fifth of them choose among the iterates.
    sigma : float
        The sigmoid's width, for points of unit variance. Other data is whitened first.
    step : float
        An example moves w by at most step·‖x‖/√n.
    batch : int
    seed : int

    Examples
    --------
    >>> import lecture_lib as ll
    >>> problem = ll.Problem(ll.marginals.Laplace(3), ll.noise.Quadrant(beta=0.4))
    >>> problem.distance(learn_sigmoid_sgd(problem.oracle(), n=20_000)) < 0.15
    True
    """
    view, sigma, batch = View(oracle), check.number("sigma", sigma, 1e-9), check.integer("batch", batch)
    h = check.number("step", step, 0, 1e6) / math.sqrt(check.integer("n", n))
    rng = check.generator(seed)
    X, y = view.labelled(n)
    held_out = math.ceil(len(y) / 5)
    Z = (y[:, None] * X)[held_out:]

    path = [w := unit(rng.standard_normal(view.dim))]
    for start in range(0, len(Z), batch):
        z = Z[start : start + batch]
        w = w + h * across(bump(z @ w / sigma) @ z, w)
        path.append(w := w / math.sqrt(w @ w))

    # The gradient also vanishes near −w*, so the negatives are candidates too.
    W = np.vstack([path[:: 1 + len(path) // 50], np.mean(path[len(path) // 2 :], axis=0)])
    return judge_sample(view, fewest_mistakes([*-W, *W], X[:held_out], y[:held_out]))
