"""A final check on fresh labels. It is not in the paper, and its reliability is measured, not proved."""

import math
from functools import partial

import numpy as np

from .. import _checks as check
from .._checks import Vector
from ..geometry import Band, across, keep_largest, sign, unit
from ..oracles import Oracle
from .localization import Verify
from .view import Stop


def scouts(d: int, sparsity: int | None = None) -> float:
    """β² times the labels that it takes to find the rival."""
    return 8 * (4 + (d if sparsity is None else min(d, sparsity * math.log(2 * d))))


def survives_challenge(
    oracle: Oracle, w: Vector, *, beta: float, epsilon: float, sparsity: int | None = None
) -> bool:
    """Whether w beats its most plausible rival, on a wedge where the two disagree.

    Under Massart noise, labels agree with w* by a margin of β in every region. If w is within ε/4 of
    w*, then w agrees with w* on the wedge and wins by β. If it is ε away or more, the rival mostly does.
    """
    # Right at w's boundary, labels are decided by the part of w* that w lacks. The rival tilts that way.
    T = oracle.draw(math.ceil(scouts(oracle.dim, sparsity) / beta**2), Band(w, epsilon / 4))
    y = T.labels()
    g = across(y @ T.X, w)
    if sparsity is not None:  # a sparse w* differs from w on w's support and at most t other entries
        g = np.where(w != 0, g, keep_largest(g * (w == 0), sparsity))
    if not g.any():  # one dimension: the only rival is −w
        return bool(np.mean(y * sign(T.X @ w)) > beta / 2)
    g = unit(g)

    # The wedge between w + εg/4 and w + εg/2 fills about a quarter of this band.
    n = math.ceil(32 / beta**2)
    T = oracle.draw(8 * n, Band(w + 3 / 8 * epsilon * g, 0.4 * epsilon))
    near, far = (sign(T.X @ (w + tilt * epsilon * g)) for tilt in (1 / 4, 1 / 2))
    wedge = np.flatnonzero(near != far)[:n]
    if len(wedge) < n / 2:
        raise Stop("out of points")
    return bool(np.mean(T.labels(wedge) * near[wedge]) > beta / 2)


def challenge(d: int, *, beta: float, epsilon: float, sparsity: int | None = None) -> Verify:
    """`survives_challenge` as the loop's `verify`, or an error at once if its samples cannot fit."""
    check.fits_in_memory(max(scouts(d, sparsity), 256) / beta / beta, d, f"beta = {beta:g} in {d} dimensions")
    return partial(survives_challenge, beta=beta, epsilon=epsilon, sparsity=sparsity)
