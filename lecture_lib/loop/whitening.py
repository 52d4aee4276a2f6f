"""Linear maps that make data isotropic. The papers assume isotropic data, and need none."""

import math

import numpy as np
from numpy.typing import NDArray

from .. import _checks as check
from .._checks import Matrix, Vector
from ..oracles import Oracle

FAR = 4.0  # in units of a direction's trimmed spread
HEAVY = 0.3  # the share of a direction's variance that its far points may hold
STARTS = 48  # of each kind, in the search for heavy directions


def principal_axes(X: Matrix, *, precise: bool = False) -> tuple[Vector, Matrix]:
    """The second moments of X along its principal axes, from the least up, and the axes as columns.

    A moment that rounding explains is 0: below 10⁻¹² of the largest, or 10⁻²² if `precise`.
    """
    n = len(X)
    if precise:  # QR does not square the condition number
        _, spreads, axes = np.linalg.svd(np.linalg.qr(X, mode="r"), full_matrices=False)
        moments, axes = spreads[::-1] ** 2 / n, axes[::-1].T
    else:
        moments, axes = np.linalg.eigh(X.T @ X / n)
    return np.where(moments > (1e-22 if precise else 1e-12) * moments[-1], moments, 0), axes


def whitener(X: Matrix) -> Matrix:
    """M with X @ M isotropic: column scales, then the symmetric inverse root, which turns nothing."""
    scales = column_sizes(X)
    moments, axes = principal_axes(X / scales, precise=True)
    gains = np.where(moments > 0, moments, 1) ** -0.5  # directions without data stay as they are
    return (np.eye(len(axes)) + axes * (gains - 1) @ axes.T) / scales[:, None]


def span_whitener(X: Matrix) -> Matrix:
    """M with X @ M isotropic, and a column for each principal axis that holds data, from the least up."""
    moments, axes = principal_axes(X, precise=True)
    return axes[:, moments > 0] / np.sqrt(moments[moments > 0])


def column_sizes(X: Matrix) -> Vector:
    """About 1 for a standard normal column. Unlike the root mean square, the mean of |x| cannot overflow."""
    X = np.abs(X)
    sizes = np.maximum(X.mean(axis=0) / 0.8, X.max(axis=0) / 20)  # a rare 1 among zeros must not look wild
    return np.where(sizes > 0, sizes, sizes.mean() or 1)


def wild_cells(X: Matrix) -> NDArray[np.bool_]:
    """Cells such as a code −9999: 15 times the middle 90% of their column away, or 50σ for a normal one."""
    ranked = np.sort(X[:100], axis=0)  # the rows are in random order, and a hundred tell enough
    low, high = ranked[len(ranked) // 20], ranked[-1 - len(ranked) // 20]
    reach = np.where(high > low, 15 * (high - low), np.inf)  # a column that is mostly 0 has no usual spread
    return (low - reach > X) | (high + reach < X)


def without_wild_rows(X: Matrix, y: Vector) -> tuple[Matrix, Vector]:
    """The examples with no wild cell, if those are the most."""
    ordinary = ~wild_cells(X).any(axis=1)
    return (X[ordinary], y[ordinary]) if 0.5 < ordinary.mean() < 1 else (X, y)


def whitening(X: Matrix, *, mix_columns: bool = True, tolerated: float = 2) -> Matrix | float:
    """The least change that gives X a second moment near I: a scale, column scales, or a full map.

    The variances of two directions may differ by the factor `tolerated`, beyond what chance explains.
    """
    (n, d), scales = X.shape, column_sizes(X)
    slack = math.sqrt(d / n)  # sampling alone spreads singular values over 1 ± √(d/n)
    if mix_columns and slack < 0.5:
        moments, _ = principal_axes(X / scales)
        if moments[-1] > tolerated * ((1 + slack) / (1 - slack)) ** 2 * moments[0]:
            return whitener(X)
    if scales.max() > (math.sqrt(tolerated) + 0.1 + 20 / math.sqrt(n)) * scales.min():
        return 1 / scales
    # Rounding to a fifth of a decade leaves isotropic data exactly as it is.
    return 10 ** (-round(5 * math.log10(scales.mean())) / 5)


def robust_whitening(oracle: Oracle, *, eta: float = 0.0) -> Matrix:
    """A matrix M that makes x @ M nearly isotropic, though a share eta of the points is planted.

    The spectral filter cannot do this, for it must be told the clean variance. But in whitened
    coordinates, a direction that outliers have inflated has most of its variance in a few points. So
    whiten an unlabelled sample, drop such points, and repeat.
    """
    pilot = 2000 + 80 * oracle.dim  # variances come out within a quarter of the truth
    check.fits_in_memory(pilot, oracle.dim, f"whitening in {oracle.dim:,} dimensions")
    X = oracle.draw(pilot).X
    n = len(X)
    while True:
        M = whitener(X)
        far = _far_points(X @ M, trim=0.03 + 1.5 * eta)
        if not far.any() or len(X) - far.sum() < n / 2:  # tails as heavy as that belong to the law
            return M
        X = X[~far]


def _far_points(Z: Matrix, trim: float) -> Vector:
    """A mask of the whitened points that lie far out along some direction with a heavy tail."""
    Z = Z.astype(np.float32)
    n = len(Z)
    # Climb the fourth moment from the longest points, and from others: a large cluster need not be long.
    U = Z[np.append(np.argsort(np.einsum("ij,ij->i", Z, Z))[-STARTS:], np.arange(min(n, STARTS)))]
    for _ in range(5):
        U /= np.maximum(np.linalg.norm(U, axis=1, keepdims=True), 1e-12)
        along = U @ Z.T
        squares = along * along
        U = (squares * along) @ Z / n - 3 * U
    bulk = math.ceil((1 - trim) * n)
    spread2 = np.partition(squares, bulk - 1, axis=1)[:, :bulk].mean(axis=1, keepdims=True)
    far = squares > FAR**2 * spread2
    heavy = (squares * far).sum(axis=1) > HEAVY * squares.sum(axis=1)
    return far[heavy].any(axis=0)
