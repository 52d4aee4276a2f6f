"""Unit vectors, angles and bands."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks as check
from ._checks import Matrix, Vector


def sign(values: ArrayLike) -> Vector:
    """The paper's sign, which is never zero.

    >>> sign([-2.0, 0.0, 3.0])
    array([-1.,  1.,  1.])
    """
    values = np.asarray(values, dtype=float)
    if np.isnan(values).any():
        raise ValueError("values must not contain NaN, which has no sign")
    return np.where(values >= 0, 1.0, -1.0)


def unit(v: ArrayLike, name: str = "v", dim: int | None = None) -> Vector:
    """Return v/‖v‖₂. An error calls the vector `name`, and `dim` is the length it must have.

    >>> unit([3, 4])
    array([0.6, 0.8])
    """
    v = check.vector(name, v, dim)
    largest = np.abs(v).max()
    if largest == 0:
        raise ValueError(f"{name} must be a non-zero vector: the zero vector has no direction")
    v = v / largest  # squaring must neither overflow nor underflow
    return v / np.sqrt(v @ v)


def angle(u: ArrayLike, v: ArrayLike) -> float:
    """The angle θ(u, v) in radians. Unlike arccos(u·v), it stays accurate near 0.

    >>> angle([1, 0], [1, 1e-12])
    1e-12
    """
    u = unit(u, "u")
    v = unit(v, "v", len(u))
    return 2 * float(np.arctan2(np.linalg.norm(u - v), np.linalg.norm(u + v)))


def across(v: NDArray[np.float64], w: Vector) -> NDArray[np.float64]:
    """The part of the vector `v`, or of each of its rows, that is orthogonal to the unit vector `w`."""
    return v - np.multiply.outer(v @ w, w)


def fewest_mistakes(candidates: Sequence[Vector], X: Matrix, y: Vector) -> Vector:
    """The candidate w for which sign(w·x) gets the most labels right. Ties go to the last."""
    return max(reversed(candidates), key=lambda w: y @ sign(X @ w))


def largest(v: Vector, t: int) -> NDArray[np.intp]:
    """The positions of the t entries of largest magnitude."""
    return np.argsort(-np.abs(v), kind="stable")[:t]


def keep_largest(v: Vector, t: int) -> Vector:
    """Hard thresholding: the nearest vector with at most t non-zero entries.

    >>> keep_largest(np.array([1.0, -3.0, 2.0]), 2)
    array([ 0., -3.,  2.])
    """
    kept, positions = np.zeros_like(v), largest(v, t)
    kept[positions] = v[positions]
    return kept


@dataclass(frozen=True, eq=False, init=False)
class Band:
    """The slab lower ≤ w·x ≤ gamma. `w` is normalized, and `lower` defaults to −gamma.

    >>> Band([0, 2], 0.5).contains(np.array([[9.0, 0.4], [0.0, -0.6]]))
    array([ True, False])
    """

    w: Vector
    gamma: float
    lower: float

    def __init__(self, w: ArrayLike, gamma: float, lower: float | None = None) -> None:
        gamma = check.number("gamma", gamma, 0 if lower is None else -np.inf)
        lower = -gamma if lower is None else check.number("lower", lower, -np.inf, gamma)
        vars(self).update(w=unit(w, "w"), gamma=gamma, lower=lower)

    def contains(self, X: Matrix) -> NDArray[np.bool_]:
        if np.shape(X)[-1:] != self.w.shape:
            raise ValueError(f"X must be a matrix of shape (n, {len(self.w)}), got shape {np.shape(X)}")
        margin = check.finite("X", X @ self.w)  # a NaN in X shows here, with less to read
        return (self.lower <= margin) & (margin <= self.gamma)


def check_band(band: Band, dim: int) -> None:
    check.instance("band", band, Band, "a Band(w, gamma)")
    check.vector("band.w", band.w, dim)
