"""How a learner sees data: fresh draws, or a fixed pool. Points are cheap; labels are counted."""

from collections.abc import Callable
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks as check
from ._checks import Matrix, Seed, Vector
from .geometry import Band, check_band


class Sample(Protocol):
    """Points, with labels that were fixed at the draw and are paid for when first asked for."""

    X: Matrix

    def labels(self, rows: ArrayLike | None = None) -> Vector: ...


class Oracle(Protocol):
    """All that a learner uses. Any object of this shape will do."""

    @property
    def dim(self) -> int: ...

    @property
    def labels_used(self) -> int:
        """Distinct points labelled."""

    @property
    def points_drawn(self) -> int:
        """Points drawn, including those that fell outside a band."""

    def draw(self, n: int, band: Band | None = None) -> Sample:
        """Return n points from the band. A pool may give fewer."""


class Batch:
    """A `Sample` that gets its labels from `reveal(row numbers)`."""

    def __init__(self, X: Matrix, reveal: Callable[[NDArray[np.intp]], Vector]) -> None:
        self.X, self._reveal = X, reveal

    def labels(self, rows: ArrayLike | None = None) -> Vector:
        """The labels of the given rows (indices or a mask), or of all rows."""
        every = np.arange(len(self.X))
        if rows is None:
            return self._reveal(every)
        try:
            chosen = every[np.asarray(rows)] if np.size(rows) else every[:0]
        except IndexError as error:
            raise ValueError(f"rows must be indices or a mask for {len(every)} points: {error}") from None
        return self._reveal(chosen)


Source = Callable[[int, Band | None, np.random.Generator], tuple[Matrix, Vector, int]]


class Stream:
    """An endless supply: `source(n, band, rng)` gives (X, y, draws). See `Problem.oracle`."""

    def __init__(self, dim: int, source: Source, seed: Seed = None) -> None:
        self.dim, self.labels_used, self.points_drawn = dim, 0, 0
        self._source, self._rng = source, check.generator(seed)

    def draw(self, n: int, band: Band | None = None) -> Sample:
        X, y, draws = self._source(n, band, self._rng)
        asked = np.zeros(len(X), dtype=bool)
        self.points_drawn += draws

        def reveal(rows: NDArray[np.intp]) -> Vector:
            before = np.count_nonzero(asked)
            asked[rows] = True
            self.labels_used += int(np.count_nonzero(asked) - before)
            return y[rows]

        return Batch(X, reveal)


class Pool:
    """Fixed data as an oracle. Labels may be −1/+1, 0/1 or False/True.

    A draw reads on through a shuffled copy of the rows from where the last one stopped, and wraps around
    at the end. So it gives n different rows of the band, or all of them if the band holds fewer.

    >>> pool = Pool([[0.1, 5], [3, 1], [-0.2, 2]], [1, 1, 0])
    >>> sorted(pool.draw(10, Band([1, 0], 0.5)).labels().tolist())
    [-1.0, 1.0]
    >>> pool.labels_used, pool.points_drawn
    (2, 3)
    """

    def __init__(self, X: ArrayLike, y: ArrayLike, *, seed: Seed = 0) -> None:
        self.columns, X = check.column_names(X), check.matrix("X", X)
        y = check.labels("y", y, len(X))
        order = check.generator(seed).permutation(len(X))
        self.dim = X.shape[1]
        self._X, self._y, self._asked, self._read = X[order], y[order], np.zeros(len(X), dtype=bool), 0

    def __len__(self) -> int:
        return len(self._X)

    @property
    def labels_used(self) -> int:
        return int(np.count_nonzero(self._asked))

    @property
    def points_drawn(self) -> int:
        return min(self._read, len(self))

    def draw(self, n: int, band: Band | None = None) -> Sample:
        n, start = check.integer("n", n, 0), self._read % len(self)
        if band is not None:
            check_band(band, self.dim)
        ahead = np.arange(min(n, len(self))) if band is None else self._scan(start, n, band)
        self._read += len(self) if len(ahead) < n else int(ahead.max(initial=-1)) + 1
        chosen = (start + ahead) % len(self)

        def reveal(rows: NDArray[np.intp]) -> Vector:
            self._asked[chosen[rows]] = True
            return self._y[chosen[rows]]

        return Batch(self._X[chosen], reveal)

    def _scan(self, start: int, n: int, band: Band) -> NDArray[np.intp]:
        """How far beyond `start` the next n rows of the band lie. It reads little more than it must."""
        found, read = np.empty(0, dtype=np.intp), 0
        while len(found) < n and read < len(self):
            first = (start + read) % len(self)
            block = self._X[first : first + min(max(2 * n, read // 2, 4096), len(self) - read)]
            found = np.append(found, read + np.flatnonzero(band.contains(block)))
            read += len(block)
        return found[:n]


def fingerprints(X: Matrix) -> Vector:
    """A number for each row, the same for its copies. A BLAS product could round two copies differently."""
    return np.einsum("ij,j->i", np.ascontiguousarray(X), np.sin(np.arange(1, X.shape[1] + 1) ** 2))


def originals(S: Matrix, y: Vector) -> NDArray[np.intp]:
    """For each row, the first row of which it is a copy, as after oversampling or a join. Mostly itself.

    Equal rows that often differ in label are no copies: they are separate cases in a table of categories.

    >>> S = np.array([[1.0], [2.0], [1.0]])
    >>> originals(S, np.array([1, -1, 1])).tolist(), originals(S, np.array([1, -1, -1])).tolist()
    ([0, 1, 0], [0, 1, 2])
    """
    keys = fingerprints(S)
    if np.diff(np.sort(keys)).all():
        return np.arange(len(S))
    _, first, group, sizes = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
    mixed = np.abs(np.bincount(group, y)) < sizes
    return first[group] if mixed.sum() < 0.1 * np.sum(sizes > 1) else np.arange(len(S))
