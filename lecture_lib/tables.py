"""From a real table to what the loop assumes, and back.

A table has units, an offset boundary, dependent columns and far-out rows. Each map here removes one of
these and keeps halfspaces. A halfspace with an intercept is one vector h = (coefficients, intercept).
"""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ._checks import Matrix, Vector
from .geometry import keep_largest
from .loop import FixedSchedule, Step, localize, may_fail
from .loop.whitening import principal_axes
from .oracles import Pool

ROWS_PER_DIRECTION = 5  # with fewer, whitening every direction only magnifies chance
LEADING = 10  # a leading direction has a variance of at least LEADING·d/n; chance alone gives about d/n
PILOT = 4000  # rows that are enough to tell the shape of a cloud


@dataclass(frozen=True, eq=False)
class Units:
    """What `standardize` did: it kept the columns `varies`, less `mean` and over `spread`."""

    varies: NDArray[np.bool_]
    mean: Vector
    spread: Vector

    def restore(self, h: Vector) -> Vector:
        """The halfspace h of the standardized table, in the table's own units."""
        coefficients = np.zeros(len(self.varies))
        coefficients[self.varies] = h[:-1] / self.spread
        return np.append(coefficients, h[-1] - h[:-1] @ (self.mean / self.spread))


def standardize(X: Matrix, order: NDArray[np.intp] | None = None) -> tuple[Matrix, Units]:
    """A copy of the columns that vary, each with mean 0 and variance 1, with the rows in the given order.

    >>> standardize(np.array([[1e200, 7], [3e200, 7]]))[0].round(9).tolist()
    [[-1.0], [1.0]]
    """
    low, high = X.min(axis=0), X.max(axis=0)
    size = np.maximum(-low, high)
    varies = high / 2 - low / 2 > 1e-15 * size  # 0.1 + 0.2 beside 0.3 is a constant
    S = X if varies.all() else X[:, varies]
    S = S.astype(float) if order is None else S[order].astype(float, copy=False)
    S /= size[varies]  # now no square can overflow
    S -= (mean := S.mean(axis=0))
    S /= (spread := np.sqrt(np.einsum("ij,ij->j", S, S) / len(S)))
    return S, Units(varies, mean * size[varies], spread * size[varies])


def scores(S: Matrix, h: Vector) -> Vector:
    return S @ h[:-1] + h[-1]


def whitening_maps(S: Matrix) -> dict[str, Matrix]:
    """Matrices A that make S @ A isotropic: on all directions of S, and on its leading ones alone.

    With few rows the first is left out, and with many the second, which would be nearly the same.
    S is standardized, and its rows are in random order.
    """
    n, d = S.shape
    if d <= max(n / ROWS_PER_DIRECTION, min(n, 1000)):
        variances, axes = principal_axes(S)
    else:  # a wide table: get the same axes from the smaller Gram matrix, that of some rows
        rows = S[:1000]
        variances, axes = principal_axes(rows.T)
        variances, axes = variances * d / len(rows), rows.T @ axes
        axes /= np.maximum(np.linalg.norm(axes, axis=0), 1e-100)
    if variances[-1] <= 0:  # the columns vary only in rows that are held out
        return {}
    every = variances > 0  # dependent columns add no direction
    leading = every & (variances >= min(LEADING * d / n, variances[-1]))
    kept = {}
    if n >= ROWS_PER_DIRECTION * every.sum() and len(variances) == d:
        kept["all directions"] = every
    if not kept or (leading.sum() < every.sum() and n < 500 * d):
        kept["leading directions"] = leading
    return {name: axes[:, mask] / np.sqrt(variances[mask]) for name, mask in kept.items()}


def on_sphere(Z: Matrix) -> Matrix:
    """Scale each row, in place, to length √d. No sign(w·z) changes, and no row has more pull than another."""
    Z *= np.sqrt(Z.shape[1] / np.einsum("ij,ij->i", Z, Z))[:, None]
    return Z


def spreading_map(Z: Matrix, passes: int = 4) -> Matrix:
    """A matrix M that spreads the rows of Z @ M evenly over the sphere: a few passes of Forster's transform.

    Whitening is ruled by the farthest rows, and squeezes the rest into a thin slab. This opens it again.
    """
    M = np.eye(Z.shape[1])
    for _ in range(passes):
        variances, axes = principal_axes(on_sphere(Z @ M))
        M = M @ (axes / np.sqrt(np.maximum(variances, 1e-3))) @ axes.T
    return M


def localize_table(
    S: Matrix, y: Vector, A: Matrix, start: Vector, step: Step, schedule: FixedSchedule
) -> Vector:
    """Run the loop on the directions S @ A and an intercept, from the halfspace `start`."""
    # Whiten some rows. A constant column turns the intercept into one more coordinate of w.
    pilot = S[: max(PILOT, 20 * A.shape[1])]
    Z = np.column_stack([pilot @ A, np.ones(len(pilot))])
    # In these coordinates, the start is the vector that best repeats its scores.
    w0 = np.linalg.lstsq(Z.T @ Z, Z.T @ scores(pilot, _through_the_data(pilot, start)))[0]

    # Map all rows the same way, spread them over the sphere, and localize there.
    M = spreading_map(Z)
    Z = S @ (A @ M[:-1])
    Z += M[-1]
    w = M @ _best_round(on_sphere(Z), y, np.linalg.solve(M, w0), step, schedule)
    return np.append(A @ w[:-1], w[-1])


def localize_sparse_table(
    S: Matrix, y: Vector, t: int, start: Vector, step: Step, schedule: FixedSchedule
) -> Vector:
    """The same for t columns and an intercept. Whitening would mix the columns, so there is none."""
    Z = np.column_stack([S, np.ones(len(S))])
    w = _best_round(Z, y, _through_the_data(S, start), step, schedule, sparse=True)
    return np.append(keep_largest(w[:-1], t), w[-1])


def _through_the_data(S: Matrix, h: Vector) -> Vector:
    """h, shifted if need be so that 2% of the rows lie on either side. Else its band could be empty."""
    low, high = np.quantile(S @ h[:-1], [0.02, 0.98])
    return np.append(h[:-1], -np.clip(-h[-1], low, high))


def _best_round(
    Z: Matrix, y: Vector, w0: Vector, step: Step, schedule: FixedSchedule, *, sparse: bool = False
) -> Vector:
    """Localize until the band runs out of rows. Return the last w among those with the fewest mistakes."""
    pool, best = Pool(Z, y), w0
    while best.any():
        # A band of mass 1/(4n) holds no row, so the schedule has ended by then.
        n_rounds = max(0, math.ceil(math.log(4 * len(Z) * schedule.r0, 1 / schedule.shrink)))
        with may_fail():  # running out is the plan
            fit = localize(pool, step, schedule, n_rounds=n_rounds, w0=best, sparse=sparse)
        W = np.array([past.w for past in reversed(fit.rounds)])
        best, last = W[np.argmin(_mistakes(W, Z, y))], fit.rounds[-1]
        if last.stage is None or np.linalg.norm(last.w - best) < last.stage.r:
            break
        # A wide band can push w off a rare class, and out of the cloud. Go back, with a thinner one.
        schedule = replace(schedule, r0=last.stage.r / 2)
    return best


def _mistakes(W: Matrix, Z: Matrix, y: Vector) -> Vector:
    """The count for each row of W. Blocks of Z keep the scores in the cache."""
    blocks = (slice(i, i + 4096) for i in range(0, len(Z), 4096))
    return np.sum([np.count_nonzero((W @ Z[b].T > 0) != (y[b] > 0), axis=1) for b in blocks], axis=0)
