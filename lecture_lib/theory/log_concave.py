"""The quantities of Lemmas 2 and 16, measured on any matrix whose rows are points.

The points are taken as they are. The lemmas assume mean 0 and covariance I, so pass a table of your
own through `make_isotropic` first. Directions are normalized.
"""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .. import _checks as check
from .._checks import Matrix, Seed, Vector
from ..geometry import sign, unit
from ..loop.whitening import principal_axes

ANGLES = WIDTHS = (0.1, 0.3, 1.0)  # the values of θ and γ that `measure_constants` tries
TAIL_POINTS = 20  # a tail with fewer points says little about the law


def _margins(X: ArrayLike, **directions: ArrayLike) -> list[Vector]:
    X = check.matrix("X", X)
    return [X @ unit(w, name, X.shape[1]) for name, w in directions.items()]


def band_mass(X: ArrayLike, w: ArrayLike, *, gamma: float) -> float:
    """Part 3: the share of points with |w·x| ≤ γ.

    >>> band_mass([[5, 0.1], [0, 2], [1, -0.3], [1, 1]], [0, 1], gamma=0.5)
    0.5
    """
    (s,) = _margins(X, w=w)
    return float(np.mean(np.abs(s) <= check.number("gamma", gamma)))


def disagreement(X: ArrayLike, u: ArrayLike, v: ArrayLike, *, beyond: float = 0) -> float:
    """Parts 2 and 4: the share of points on which u and v disagree and |u·x| ≥ beyond."""
    s, t = _margins(X, u=u, v=v)
    return float(np.mean((sign(s) != sign(t)) & (np.abs(s) >= check.number("beyond", beyond, ends="[)"))))


def second_moment_in_band(X: ArrayLike, u: ArrayLike, v: ArrayLike, *, gamma: float) -> float:
    """Part 5: the mean of (v·x)² over the points with |u·x| ≤ γ."""
    s, t = _margins(X, u=u, v=v)
    inside = np.abs(s) <= check.number("gamma", gamma)
    if not inside.any():
        raise ValueError(f"no row of X lies in the band |u·x| ≤ gamma = {gamma:g}")
    return float(np.mean(t[inside] ** 2))


def tail(X: ArrayLike, w: ArrayLike, levels: ArrayLike) -> Vector:
    """Lemma 16: for each level s, the share of points with w·x ≥ s.

    >>> tail([[1], [2], [3], [4]], [1], [0, 2, 3.5])
    array([1.  , 0.75, 0.25])
    """
    (s,) = _margins(X, w=w)
    return 1 - np.searchsorted(np.sort(s), check.vector("levels", levels)) / len(s)


def make_isotropic(X: ArrayLike) -> Matrix:
    """Centre the points, and map them linearly to covariance I. The columns' units do not matter.

    >>> Z = make_isotropic([[170, 0.06], [180, 0.09], [160, 0.07], [175, 0.07]])
    >>> np.allclose(Z.T @ Z / 4, np.eye(2))
    True
    """
    X = check.matrix("X", X)
    if (constant := np.flatnonzero(np.ptp(X, axis=0) == 0)).size:
        raise ValueError(f"X has constant columns, which cannot get variance 1: drop {constant.tolist()}")
    Z = (X - X.mean(axis=0)) / np.ptp(X, axis=0)
    moments, axes = principal_axes(Z := Z / Z.std(axis=0), precise=True)
    if (rank := np.count_nonzero(moments > 1e-16 * moments[-1])) < X.shape[1]:
        raise ValueError(
            f"X spans only {rank} of its {X.shape[1]} dimensions: drop dependent columns, or add rows"
        )
    return Z @ (axes / np.sqrt(moments)) @ axes.T


@dataclass(frozen=True)
class Lemma2Constants:
    """The best constants that fit every direction, angle and band that was tried."""

    C1: float  # disagreement ≥ C1·θ
    C2: float  # a band's mass ≤ C2·γ
    C3: float  # a band's mass ≥ C3·γ
    C5: float  # disagreement beyond C5·r is at most C4·r
    C7: float  # in the band, E(v·x)² ≤ C7·(r² + γ²); 0 if every band is empty
    tail: float  # P(w·x ≥ s) ≤ exp(tail − s); Lemma 16 promises 1


def measure_constants(X: ArrayLike, *, C4: float = 0.02, planes: int = 4, seed: Seed = 0) -> Lemma2Constants:
    """Search for the worst case of each bound, among 8 directions in each of several planes.

    A search can miss the worst direction, so the law's constants may be worse than these. Sampling
    error works the other way: the thinnest wedge holds about 3% of the rows, so use thousands of them.

    Parameters
    ----------
    X : array of shape (n, d), with n ≥ 100 and d ≥ 2
    C4 : float
        The allowance of part 4. The default is about C₁/16 for the Gaussian, which Theorem 3 needs.
    planes : int
        Half are spanned by two columns and half are random, as a random plane tends to look Gaussian.
    seed : int
        Picks the planes.

    Examples
    --------
    >>> found = measure_constants(np.random.default_rng(0).standard_normal((50_000, 2)))
    >>> round(found.C1, 1), round(found.C2, 1)  # exactly 1/π and √(2/π)
    (0.3, 0.8)
    """
    X, C4 = check.matrix("X", X), check.number("C4", C4)
    n, d = X.shape
    if n < 100 or d < 2:
        raise ValueError(f"X must have at least 100 rows and 2 columns, got shape {X.shape}")
    wedges, bands, widths, moments, tails = [], [], [], [], []
    log_shares = np.log(np.arange(TAIL_POINTS, n + 1) / n)
    for P in _planes(X, check.integer("planes", planes, 1, 1000), check.generator(seed)):
        for turn in np.arange(8) * math.pi / 8:
            u, s = direction(turn), P @ direction(turn)
            masses = {gamma: band_mass(P, u, gamma=gamma) for gamma in WIDTHS}
            bands += [mass / gamma for gamma, mass in masses.items()]
            ordered = np.sort(s)
            tails += [np.max(side[TAIL_POINTS - 1 :] + log_shares) for side in (ordered[::-1], -ordered)]
            for theta in ANGLES:
                v, r = direction(turn + theta), 2 * math.sin(theta / 2)
                heights = np.sort(np.abs(s[sign(s) != sign(P @ v)]))[::-1]
                wedges.append(len(heights) / n / theta)
                # The band may leave out the C4·r·n highest points of the wedge, and must hold the next.
                widths.append(heights[int(C4 * r * n) :].max(initial=0) / r)
                for gamma in itertools.compress(masses, masses.values()):
                    moments.append(second_moment_in_band(P, u, v, gamma=gamma) / (r**2 + gamma**2))
    worst = min(wedges), max(bands), min(bands), max(widths), max(moments, default=0), max(tails)
    return Lemma2Constants(*map(float, worst))


def direction(turn: float) -> Vector:
    """The unit vector (0, 1) of the plane, turned anticlockwise by `turn` radians."""
    turn = check.number("turn", turn, -math.inf)
    return np.array([-math.sin(turn), math.cos(turn)])


def _planes(X: Matrix, count: int, rng: np.random.Generator) -> Iterator[Matrix]:
    """The points projected on planes: alternately that of two columns, and a random one."""
    d = X.shape[1]
    columns = np.resize(rng.permutation(d), count + 1)
    for i in range(count):
        yield X @ np.linalg.qr(rng.standard_normal((d, 2)))[0] if i % 2 else X[:, columns[i : i + 2]]
