"""FilterTron (Chen, Koehler, Moitra, Yau, 2020): Massart noise under any law, to error η + ε."""

import math
from collections import deque
from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from .. import _checks as check
from .._checks import Matrix, Seed, Vector
from ..geometry import unit
from ..loop import Fit, View, judge_sample
from ..loop.frame import dense_frame
from ..loop.gate import ErrorAtMost
from ..oracles import Oracle

SLABS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
STEP = 0.08  # for coordinates of mean square 1. On the authors' benchmark this is their 0.05.


def filtered_descent(Z: Matrix, w: Vector, leak: float, shares: Vector) -> Iterator[tuple[int, Vector]]:
    """Descend the leaky loss of the worst slab around w's boundary. Yields (mistakes, w) for ever."""
    sizes = np.maximum(1, (shares * len(Z)).astype(int))
    while True:
        m = Z @ w  # the rows are y·x
        yield int(np.count_nonzero(m <= 0)), w
        a = np.where(m <= 0, 1 - leak, leak)  # an example's loss is −a·m
        nearest = np.argsort(np.abs(m))
        losses = np.cumsum((-a * m)[nearest])[sizes - 1] / sizes
        slab = nearest[: sizes[losses.argmax()]]
        w = w + STEP * a[slab] @ Z.take(slab, axis=0) / len(slab)
        w = w / max(1, math.sqrt(w @ w))


def learn_filtertron(
    oracle: Oracle,
    *,
    n: int,
    eta: float | None = None,
    epsilon: float = 0.05,
    steps: int = 2000,
    slabs: ArrayLike = SLABS,
    last: bool = False,
    seed: Seed = 0,
) -> Fit:
    """A halfspace that aims to err on at most η + ε of the noisy labels, which may be far more than w* does.

    The steps and constants are those of the authors' program, but for the choice of the iterate, and
    that data with far unequal spreads is whitened first.

    Parameters
    ----------
    oracle : Oracle
    n : int
        Labels.
    eta : float in [0, 1/2)
        No label is flipped with a higher probability. It must be given.
    epsilon : float
        The leak is η + ε, or 1/2 if that is less. If w errs on clearly more, `stop_reason` says so.
    steps : int
        At most a million.
    slabs : sequence of floats in (0, 1]
        The shares of the points that a slab may hold. `[1]` turns the filter off.
    last : bool
        Return the last iterate, as the authors do, and not the one with the fewest mistakes.
    seed : int

    Examples
    --------
    >>> from lecture_lib import Pool, datasets
    >>> X, y = datasets.ckmy_mixture(1000, eta=0.25)
    >>> bool(np.mean(learn_filtertron(Pool(X, y), n=1000, eta=0.25).predict(X) != y) < 0.3)
    True
    """
    eta = check.number("eta", check.known(eta, "eta, a bound on the flip probability"), 0, 0.5, "[)")
    leak = min(eta + check.number("epsilon", epsilon, 0, 1), 0.5)
    steps = check.integer("steps", steps, 1, 1_000_000)
    shares = np.array([check.number("each of slabs", s, 0, 1, "(]") for s in check.vector("slabs", slabs)])
    view = View(oracle, whiten=False)
    rng = check.generator(seed)
    # The authors do not whiten, and the variances of their data differ ninefold. Far more would stall it.
    X, y = view.labelled(n, before=partial(dense_frame, tolerated=16))
    Z = y[:, None] * (unit(X.ravel(), "X").reshape(X.shape) * math.sqrt(X.size))
    walk = filtered_descent(Z, unit(rng.standard_normal(view.dim)), leak, shares)
    visited = (next(walk) for _ in range(steps + 1))
    _, w = deque(visited, maxlen=1).pop() if last else min(visited, key=lambda pair: pair[0])
    return judge_sample(view, w, promise=ErrorAtMost(leak, "error above eta"))
