"""The coordinates in which a learner works. For isotropic data they are the given ones."""

import math
from dataclasses import dataclass

import numpy as np

from .._checks import Matrix, Vector
from ..geometry import Band, across, keep_largest, unit
from .whitening import whitening, wild_cells

WILD = 50  # standard deviations. The lessons' attacks reach 30, and must be met by the algorithms.
TAME = 3  # where a wild entry is put: far enough to keep its sign, and too near to rule a loss


@dataclass(frozen=True, eq=False)
class Frame:
    """The map x ↦ x @ M, where a number or a vector stands for a diagonal matrix.

    `wild` says what becomes of an entry beyond WILD. It is "kept"; or its whole "row" is scaled down, which
    changes no sign(w·x); or the "cell" alone is, which leaves the rest of a long row legible.
    """

    M: Matrix | float = 1.0
    wild: str = "kept"

    @property
    def units(self) -> str:
        return ("given", "rescaled", "whitened")[np.ndim(self.M)]

    def points(self, X: Matrix) -> Matrix:
        Z = X if _is_one(self.M) else X @ self.M if np.ndim(self.M) == 2 else X * self.M
        if self.wild == "kept" or max(Z.max(initial=0), -Z.min(initial=0)) <= WILD:
            return Z
        size = np.abs(Z) if self.wild == "cell" else np.abs(Z).max(axis=1, keepdims=True)
        return Z / np.where(size > WILD, size / TAME, 1)

    def band(self, band: Band, offset: float = 0) -> Band:
        """The same band in the given coordinates."""
        if _is_one(self.M) and not offset:
            return band
        normal = self._pulled_back(band.w)
        length = float(normal @ unit(normal))
        return Band(normal, (band.gamma - offset) / length, (band.lower - offset) / length)

    def outward(self, w: Vector) -> Vector:
        """The same halfspace in the given coordinates."""
        return unit(self._pulled_back(w))

    def _pulled_back(self, w: Vector) -> Vector:
        return self.M @ w if np.ndim(self.M) == 2 else self.M * w

    def inward(self, w: Vector) -> Vector:
        return unit(np.linalg.solve(self.M, w) if np.ndim(self.M) == 2 else w / self.M)


@dataclass(frozen=True, eq=False, kw_only=True)
class Centred(Frame):
    """The map x ↦ ((x − mean)·M, 1). Whitening would centre too, but a t-sparse w* would not stay sparse."""

    mean: Vector
    constant: Vector  # marks the first constant column other than 0, if there is one
    t: int

    def points(self, X: Matrix) -> Matrix:
        return np.column_stack([super().points(X - self.mean), np.ones(len(X))])

    def band(self, band: Band, offset: float = 0) -> Band:
        w = band.w[:-1] if band.w[:-1].any() else np.full(len(self.mean), 1e-12)  # the constant alone
        size, offset = float(np.linalg.norm(w)), band.w[-1] - w * self.M @ self.mean
        return super().band(Band(w, band.gamma / size, band.lower / size), offset / size)

    def outward(self, w: Vector) -> Vector:
        """The nearest t-sparse halfspace through the origin. A constant column can carry the intercept."""
        v, b, origin = w[:-1] * ~self.constant, w[-1], -self.mean * self.M
        tilted = keep_largest(v, self.t)
        options = [across(np.append(tilted, b), unit(np.append(origin * (tilted != 0), 1)))[:-1] * self.M]
        if self.constant.any():
            fewer = keep_largest(v, self.t - 1)
            options.append(fewer * self.M + self.constant * (b + fewer @ origin) / self.mean[self.constant])
        options = [unit(option) for option in options if option.any()] or [np.eye(1, len(v))[0]]
        return max(options, key=lambda option: self.inward(option) @ w)

    def inward(self, w: Vector) -> Vector:
        return unit(np.append(w / self.M * ~self.constant, w @ self.mean))


def dense_frame(X: Matrix, tolerated: float = 2) -> Frame:
    """The frame that whitens X, its wild rows apart. For `tolerated`, see `whitening`."""
    wild = wild_cells(X)
    if wild.any():  # a wide table may have too few rows without one
        ordinary = ~wild.any(axis=1)
        X = X[ordinary] if ordinary.mean() > 0.5 else np.where(wild, np.median(X, axis=0), X)
    return Frame(whitening(X, tolerated=tolerated), "row")


def sparse_frame(X: Matrix, t: int | None) -> Frame:
    """The frame that rescales X's columns. Given the sparsity t, it also centres them if it must."""
    if (wild := wild_cells(X)).any():
        X = np.where(wild, np.median(X, axis=0), X)
    constant = (X[0] == X).all(axis=0)
    mean = np.where(constant, X[0], X.mean(axis=0))
    # A mean of a third of |x| does no harm, and chance adds up to 6/√n to that.
    off_centre = np.abs(mean) > min(1 / 3 + 6 / math.sqrt(len(X)), 0.95) * np.abs(X).mean(axis=0)
    if t is None or not (off_centre & ~constant).any():
        return Frame(whitening(X, mix_columns=False), "cell")
    constant &= mean != 0
    M = whitening(X - mean, mix_columns=False) * np.ones(len(mean))
    return Centred(M, "cell", mean=mean, constant=constant & (np.cumsum(constant) == 1), t=t)


def _is_one(M: Matrix | float) -> bool:
    return not isinstance(M, np.ndarray) and M == 1
