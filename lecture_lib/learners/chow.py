"""Curved boundaries under nasty noise, in the style of Diakonikolas, Kane and Stewart (2018)."""

import math
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations_with_replacement

import numpy as np
import scipy  # loads scipy.special on first use
from numpy.polynomial.hermite_e import hermevander
from numpy.typing import ArrayLike

from .. import _checks as check
from .._checks import Matrix, Seed, Vector
from ..geometry import sign
from ..loop import Fit, View, dimension, judge_sample
from ..loop.gate import ErrorAtMost
from ..loop.view import MAX_SAMPLE
from ..oracles import Oracle
from ..polynomials import count_monomials
from .spectral import spectral_filter

MAX_DEGREE = 6  # beyond this, no sample that fits in memory has a second moment near I
SLACK = 1.05  # the variance that the filter allows, as a multiple of that of clean features
STEPS = 100  # of `rebuild`; by then its Chow vector has stopped moving


def hermite_features(X: ArrayLike, degree: int) -> Matrix:
    """φ(x) for each row: the polynomials up to `degree` that are orthonormal under N(0, I).

    >>> hermite_features([[2, 3]], 2).round(2)  # 1, a, b, (a² − 1)/√2, ab, (b² − 1)/√2
    array([[1.  , 2.  , 3.  , 2.12, 6.  , 5.66]])
    """
    X, degree = check.matrix("X", X, min_rows=0), check.integer("degree", degree, 1, MAX_DEGREE)
    n, d = X.shape
    check.fits_in_memory(n, count := count_monomials(d, degree), f"degree = {degree}")
    # The clip keeps every product finite. No Gaussian point comes near it.
    norms = np.sqrt(scipy.special.factorial(np.arange(degree + 1)))
    He = hermevander(np.clip(X.T, -1e20, 1e20), degree) / norms
    terms = (term for k in range(degree + 1) for term in combinations_with_replacement(range(d), k))
    rows = np.ones((count, n))
    for row, term in zip(rows, terms, strict=True):
        for i in sorted(set(term)):
            row *= He[i, :, term.count(i)]
    return rows.T


@dataclass(frozen=True, eq=False)
class HermiteThreshold:
    """The classifier sign(a·φ(x)) on R^dim."""

    dim: int
    degree: int
    a: Vector = field(repr=False)

    def score(self, X: ArrayLike) -> Vector:
        X = check.matrix("X", X, self.dim, min_rows=0)
        blocks = np.array_split(X, 1 + len(X) * len(self.a) // 2_000_000)
        return np.concatenate([hermite_features(block, self.degree) @ self.a for block in blocks])

    def predict(self, X: ArrayLike) -> Vector:
        return sign(self.score(X))


def chow_weights(Phi: Matrix, clean: Matrix) -> Vector:
    """Weights that leave the rows of Phi hardly more variance, in any direction, than clean features have."""
    return spectral_filter(Phi, bound=SLACK * np.linalg.eigvalsh(clean.T @ clean / len(clean))[-1])


def chow_vector(Phi: Matrix, y: Vector, q: Vector) -> Vector:
    """The q-weighted mean of y·φ(x)."""
    return (q * y) @ Phi / max(q.sum(), 1e-300)


def rebuild(chi: Vector, clean: Matrix, *, steps: int = STEPS) -> Vector:
    """Coefficients a for which clip(a·φ) has nearly the Chow vector χ, on the clean features φ."""
    a = np.zeros_like(chi)
    for _ in range(check.integer("steps", steps, 1, 100_000)):
        a += chi - np.clip(clean @ a, -1, 1) @ clean / len(clean)
    return a


def learn_chow(
    oracle: Oracle, *, degree: int, eta: float | None = None, n: int | None = None, seed: Seed = 0
) -> Fit:
    """Learn the sign of a polynomial from Gaussian points, of which an adversary replaced a share η.

    In the style of Diakonikolas, Kane and Stewart (2018). Their filter deletes points by a tail bound. Ours
    is `spectral_filter` with a tuned level, and no proof covers it. Planted points that hide among the clean
    ones keep their weight, and cost an error of a few times η.

    Parameters
    ----------
    oracle : Oracle
        Its clean points must be standard Gaussian. A sample that plainly is not is refused.
    degree : int from 1 to 6
        At least that of the boundary.
    eta : float in [0, 0.2]
        An upper bound on the replaced share. It serves the checks of the sample and of the result.
    n : int, optional
        Labels; by default 300 for each of the p features, and at least 20,000. Even on clean data the
        error is of order √(p/n).
    seed : int
        For the clean points that the learner makes for itself.

    Returns
    -------
    Fit
        Its hypothesis is a `HermiteThreshold`. The stop reason is "poor fit" if that errs on far more of
        the labels than η explains.

    Examples
    --------
    >>> import lecture_lib as ll
    >>> X = np.random.default_rng(1).standard_normal((20_000, 2))
    >>> y = ll.sign((X**2).sum(axis=1) - 1.386)  # a circle
    >>> X[:600], y[:600] = [6, 0], -1
    >>> learn_chow(ll.Pool(X, y), degree=2, eta=0.03).predict([[0, 1], [1.3, 0], [6, 0]])
    array([-1.,  1.,  1.])
    """
    d, degree = dimension(oracle), check.integer("degree", degree, 1, MAX_DEGREE)
    eta = check.number("eta", check.known(eta, "eta, the largest share of replaced examples"), 0, 0.2, "[]")
    p = count_monomials(d, degree)
    n = max(20_000, 300 * p) if n is None else check.integer("n", n)
    check.fits_in_memory(n, max(p, 10), f"n = {n:,} at degree = {degree}", MAX_SAMPLE)
    # A child stream: with the same seed, the clean points could be the reader's own.
    (rng,) = check.generator(seed).spawn(1)
    view = View(oracle, whiten=False)
    X, y = view.labelled(n, before=partial(_require_gaussian, eta=eta, p=p))

    Phi, clean = hermite_features(X, degree), hermite_features(rng.standard_normal(X.shape), degree)
    q = chow_weights(Phi, clean)
    a = rebuild(chow_vector(Phi, y, q), clean)

    # The planted η, up to 4η that they cost, and the error of Chow parameters on clean data.
    promise = ErrorAtMost(min(5 * eta + 0.03 + 2 * math.sqrt(p / len(y)), 0.45), "poor fit")
    return judge_sample(view, HermiteThreshold(d, degree, a), freedom=p, promise=promise)


def _require_gaussian(X: Matrix, eta: float, p: int) -> None:
    """Replacing a share η moves no distribution function by more than η. So a larger gap refutes N(0, I)."""
    n, d = X.shape
    if n < 10 * p:
        raise ValueError(f"{p} features need at least {10 * p:,} points, got {n:,}; lower the degree")
    squared_lengths = (np.clip(X, -1e20, 1e20) ** 2).sum(axis=1)
    levels = np.column_stack([scipy.special.ndtr(X), scipy.special.chdtr(d, squared_lengths)])
    gaps = np.abs(np.sort(levels, axis=0) - (np.arange(n)[:, None] + 0.5) / n).max(axis=0)
    if gaps.max() > eta + 3 / math.sqrt(n):
        what = "the length of x" if gaps.argmax() == d else f"column {gaps.argmax()}"
        raise ValueError(
            f"this learner needs standard Gaussian points, but the law of {what} is off by {gaps.max():.2f}, "
            f"more than eta = {eta:g} explains; centre and whiten Gaussian data first, or raise eta"
        )
