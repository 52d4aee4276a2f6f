"""Daniely's PTAS (2015): localize once to find a band, then let a polynomial classify it."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from .. import _checks as check
from .._checks import Vector
from ..geometry import Band, sign
from ..loop import Fit, Stop, View, dimension, may_fail
from ..loop.gate import conclude
from ..loop.view import MAX_SAMPLE
from ..oracles import Oracle, originals
from ..polynomials import PolynomialThreshold, count_monomials
from .agnostic import learn_agnostic
from .polynomial import fit_polynomial

MASSES = (2, 4, 8)  # of the bands that are tried, as multiples of the error of w


@dataclass(frozen=True, eq=False)
class PatchedHalfspace:
    """The polynomial's label inside the band, and sign(band.w·x) outside."""

    band: Band
    polynomial: PolynomialThreshold

    def score(self, X: ArrayLike) -> Vector:
        X = check.matrix("X", X, len(self.band.w), min_rows=0)
        scores, inside = X @ self.band.w, self.band.contains(X)
        scores[inside] = self.polynomial.score(X[inside])
        return scores

    def predict(self, X: ArrayLike) -> Vector:
        return sign(self.score(X))


def patch(oracle: Oracle, band: Band, *, degree: int, n: int) -> tuple[PatchedHalfspace, float]:
    """Fit a polynomial to n labels in the band. On n/2 more, measure how much less it errs than w."""
    T = oracle.draw(n + math.ceil(n / 2), band)
    X, y = T.X, T.labels()
    distinct = originals(X, y) == np.arange(len(y))  # a copy of a training row would be no test
    X, y, cut = X[distinct], y[distinct], max(2 * int(distinct.sum()) // 3, 1)
    h = PatchedHalfspace(band, fit_polynomial(X[:cut], y[:cut], degree=degree, band=band))
    X, y = X[cut:], y[cut:]
    return h, float(y @ (h.predict(X) - sign(X @ band.w))) / max(2 * len(y), 1)


def learn_daniely(
    oracle: Oracle,
    *,
    epsilon: float,
    degree: int | None = None,
    n: int | None = None,
    max_labels: int | None = None,
) -> Fit:
    """Aim at the error of the best halfspace, on labels that an adversary has flipped.

    Daniely proves an error of (1 + μ)·OPT + ε against the *noisy* labels, for points on the sphere and a
    degree of order log³(1/μ)/μ². The code needs no sphere, and no proof covers its degrees. Where he tries
    every guess of OPT and tosses a coin between w and its patch, we try three bands and validate.

    The polynomial may learn the flips themselves. To recover w*, use `learn_agnostic`.

    Parameters
    ----------
    oracle : Oracle
    epsilon : float in [1e-9, 1]
        Passed to `learn_agnostic`, whose rounds and stop reason the fit reports.
    degree : int, optional
        By default the largest of 1, 3, …, 9 with at most 300 monomials.
    n : int, optional
        Labels for each polynomial; by default 20 for each monomial, and at least 2,000. A run buys at most
        5.5 n labels beyond those of `learn_agnostic`.
    max_labels : int, optional
        The run stops rather than go beyond this, and returns the best classifier so far.

    Returns
    -------
    Fit
        Its hypothesis is a `PatchedHalfspace` and `fit.w` is None, unless no patch beats the halfspace.

    Examples
    --------
    >>> import lecture_lib as ll
    >>> problem = ll.Problem(ll.marginals.Sphere(3), ll.noise.Detached(nu=0.05))
    >>> fit = learn_daniely(problem.oracle(), epsilon=0.01, degree=5)
    >>> problem.excess_error(fit) < 0  # it errs less than w* does
    True
    """
    degree, n = _checked_sizes(dimension(oracle), degree, n)
    view = View(oracle, max_labels)
    with may_fail():  # one warning, at the end, is enough
        start = learn_agnostic(oracle, epsilon=epsilon, max_labels=max_labels)
    w, best, best_gain = view.frame.inward(np.asarray(start.w)), start.hypothesis, 0.0

    ran_out = view.labels_left < 2.5 * n  # n to place the bands, and 1.5 n for each patch
    for mass, band in [] if ran_out else _bands(view, w, n):
        if ran_out := view.labels_left < 1.5 * n:
            break
        with suppress(Stop):  # a pool may have too few rows in this band, but the others remain
            h, gain = patch(view, band, degree=degree, n=n)
            if mass * gain > best_gain:
                best, best_gain = _outward(h, view), mass * gain
    reason = "out of labels" if ran_out and start.stop_reason == "completed" else start.stop_reason
    return conclude(view, best, reason, start.rounds)


def _bands(view: View, w: Vector, n: int) -> list[tuple[float, Band]]:
    """The bands to try, each with its mass, from n labels."""
    X, y = (T := view.draw(n)).X, T.labels()
    guess = max(np.mean(sign(X @ w) != y), 10 / len(y))  # err(w), which is O(OPT)
    masses = sorted({min(multiple * guess, 1) for multiple in MASSES})
    widths = np.quantile(np.abs(X @ w), masses)
    return [(mass, Band(w, gamma)) for mass, gamma in zip(masses, widths, strict=True) if gamma > 0]


def _checked_sizes(d: int, degree: int | None, n: int | None) -> tuple[int, int]:
    if degree is None:
        degree = next((k for k in (9, 7, 5, 3) if math.comb(d + k, k) <= 300), 1)
    count = count_monomials(d, degree)
    n = max(2000, 20 * count) if n is None else check.integer("n", n, 10)
    check.fits_in_memory(1.5 * n, max(count, d, 10), f"n = {n} at degree = {degree}", MAX_SAMPLE)
    return degree, n


def _outward(h: PatchedHalfspace, view: View) -> PatchedHalfspace:
    """The same classifier in the oracle's own coordinates. It was fitted to the whitened points x @ M."""
    M = np.asarray(view.frame.M) if np.ndim(view.frame.M) == 2 else view.frame.M * np.eye(view.dim)
    w, p = view.frame.outward(h.band.w), h.polynomial
    band = Band(w, h.band.gamma / float(w @ M @ h.band.w))
    return PatchedHalfspace(band, replace(p, shift=np.linalg.solve(M.T, p.shift), frame=M @ p.frame))
