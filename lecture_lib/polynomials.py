"""Polynomials as classifiers: their monomials, and the variables in which those are well conditioned."""

import math
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks as check
from ._checks import Matrix, Vector
from .geometry import Band, check_band, sign

MAX_MONOMIALS = 5000
MAX_DEGREE = 40  # beyond this, double precision cannot tell the monomials apart


def count_monomials(dim: int, degree: int) -> int:
    """The number C(dim + degree, degree) of monomials, or an error if there are too many to fit.

    >>> count_monomials(5, 3)
    56
    """
    degree = check.integer("degree", degree, 0, MAX_DEGREE)
    count = math.comb(dim + degree, degree)
    if count > MAX_MONOMIALS:
        raise ValueError(
            f"degree = {degree} in {dim} dimensions has {count:,} monomials; "
            f"at most {MAX_MONOMIALS:,} are allowed"
        )
    check.fits_in_memory(dim, dim, f"a polynomial in {dim:,} dimensions")  # its frame, even at degree 0
    return count


def monomials(X: Matrix, degree: int) -> Matrix:
    """All monomials of degree at most `degree`, as columns in order of degree.

    >>> monomials(np.array([[2.0, 3.0]]), 2)  # 1, a, b, a², ab, b²
    array([[1., 2., 3., 4., 6., 9.]])
    """
    n, d = X.shape
    count = count_monomials(d, degree)
    check.fits_in_memory(n, count, f"degree = {degree}")
    rows, variables = np.ones((count, n)), np.ascontiguousarray(X.T)
    starts, filled = [0] * d, 1  # of the last degree's monomials, those from starts[j] on use only x_j, …
    for _ in range(degree):
        end = filled
        for j in range(d):
            block, starts[j] = rows[starts[j] : end], filled
            np.multiply(block, variables[j], out=rows[filled : filled + len(block)])
            filled += len(block)
    return rows.T


@dataclass(frozen=True, eq=False)
class PolynomialThreshold:
    """The classifier sign(p(x) − threshold), where p is a polynomial in (x − shift) @ frame."""

    degree: int
    threshold: float
    coefficients: Vector = field(repr=False)
    shift: Vector = field(repr=False)
    frame: Matrix = field(repr=False)

    def values(self, X: ArrayLike) -> Vector:
        """p(x) for each row of X."""
        Z = (check.matrix("X", X, len(self.shift), min_rows=0) - self.shift) @ self.frame
        blocks = np.array_split(Z, 1 + len(Z) * len(self.coefficients) // 2_000_000)
        return np.concatenate([monomials(block, self.degree) @ self.coefficients for block in blocks])

    def score(self, X: ArrayLike) -> Vector:
        return self.values(X) - self.threshold

    def predict(self, X: ArrayLike) -> Vector:
        return sign(self.score(X))

    def embedded(self, columns: NDArray[np.intp], dim: int) -> "PolynomialThreshold":
        """The same classifier for points in R^dim, of which it reads only these columns."""
        shift, frame = np.zeros(dim), np.zeros((dim, len(columns)))
        shift[columns], frame[columns] = self.shift, self.frame
        return replace(self, shift=shift, frame=frame)


def conditioned(X: Matrix, degree: int, band: Band | None) -> tuple[Matrix, Vector, Matrix]:
    """The monomials of (X − shift) @ frame, with that shift and frame.

    An affine change of variables leaves the polynomials the same. This one stretches the band to unit width,
    and gives each variable mean 0 and variance 1.
    """
    count_monomials(X.shape[1], degree)
    shift, frame = X.mean(axis=0), np.eye(X.shape[1])
    if band is not None:
        check_band(band, X.shape[1])
        frame += np.outer(band.w, band.w) * (math.sqrt(12) / (band.gamma - band.lower) - 1)
    Z = (X - shift) @ frame
    spread = np.abs(Z).max(axis=0)
    spread[spread == 0] = 1
    spread *= np.maximum((Z / spread).std(axis=0), 1e-6)  # in two steps, so that no square overflows
    return monomials(Z / spread, degree), shift, frame / spread
