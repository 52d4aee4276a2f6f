"""One-shot minimization over the unit vectors of the plane, where even the 0/1 loss is easy."""

import math
from collections.abc import Callable

import numpy as np

from .. import _checks as check
from .._checks import Vector
from ..loop import Fit, View, judge_sample
from ..oracles import Oracle

Loss = Callable[[Vector], Vector]


def learn_on_circle(oracle: Oracle, loss: Loss, *, n: int) -> Fit:
    """One-shot minimization in the plane: the unit vector with the least mean loss on n examples.

    The loss need not be convex, so this scans the circle and then zooms in, to a step of 5·10⁻⁵. It can
    miss a dip that is narrower than the first scan's step of 4°. The points are not rescaled.

    >>> import lecture_lib as ll
    >>> problem = ll.Problem(ll.marginals.Gaussian(2), w_star=[3, 4])
    >>> learn_on_circle(problem.oracle(), lambda m: -m, n=5000).w.round(1)
    array([0.6, 0.8])
    """
    view = _in_the_plane(oracle)
    X, y = view.labelled(n)
    Z = y[:, None] * X
    angles, step = np.linspace(-math.pi, math.pi, 90, endpoint=False, retstep=True)
    for scan in range(5):
        W = np.column_stack([-np.sin(angles), np.cos(angles)])
        means = np.array([evaluate(loss, Z @ w).mean() for w in W])
        if scan == 0 and np.ptp(means) <= 1e-12 * np.abs(means).max():  # as when the points are tiny
            return judge_sample(view, np.zeros(2))
        i = means.argmin()
        angles, step = np.linspace(angles[i] - 2 * step, angles[i] + 2 * step, 25, retstep=True)
    return judge_sample(view, W[i])


def learn_fewest_mistakes(oracle: Oracle, *, n: int) -> Fit:
    """The halfspace of the plane that makes the fewest mistakes on n examples. For general d this is NP-hard.

    >>> import lecture_lib as ll
    >>> problem = ll.Problem(ll.marginals.Gaussian(2), ll.noise.Quadrant(beta=0.5), w_star=[3, 4])
    >>> learn_fewest_mistakes(problem.oracle(), n=1000).w.round(1)
    array([0.6, 0.8])
    """
    view = _in_the_plane(oracle)
    X, y = view.labelled(n)
    # w is right on a point for half a turn, centred on y·x. Sweep w round the circle and keep count.
    Z = (y[:, None] * X)[X.any(axis=1)]
    gained, lost = np.arctan2(-Z[:, 0], Z[:, 1]), np.arctan2(Z[:, 0], -Z[:, 1])
    turns, where = np.unique(np.append(gained, lost) % (2 * np.pi), return_inverse=True)
    if not len(turns):
        return judge_sample(view, np.zeros(2))
    right = np.cumsum(np.bincount(where, np.repeat([1, -1], len(Z))))
    phi = (turns + np.append(turns[1:], turns[0] + 2 * np.pi))[right.argmax()] / 2
    return judge_sample(view, np.array([np.cos(phi), np.sin(phi)]))


def _in_the_plane(oracle: Oracle) -> View:
    if (view := View(oracle, whiten=False)).dim != 2:
        raise ValueError(f"oracle must give points of the plane, but it has {view.dim} dimensions")
    return view


def evaluate(loss: Loss, m: Vector) -> Vector:
    """loss(m), checked to hold one finite number for each margin."""
    try:
        values = loss(m.copy())  # a loss that works in place must not spoil the margins
    except (TypeError, ValueError) as error:
        raise ValueError(
            "loss must be a function that takes an array of margins (use np.maximum and np.where, "
            f"not max and if), but calling it gave: {error}"
        ) from None
    return check.vector("loss(m)", values, len(m))
