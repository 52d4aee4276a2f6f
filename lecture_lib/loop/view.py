"""The loop's view of an oracle: checked, on a budget, and at the scale that bands and balls assume."""

import math
import sys
from collections.abc import Callable, Sized
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .. import _checks as check
from .._checks import Matrix, Vector
from ..geometry import Band, sign, unit
from ..oracles import Batch, Oracle, Sample
from .whitening import whitening

Whiten = bool | Callable[[Oracle], Matrix]

# Entries of a sample. A learner holds up to ten copies of it, and HiGHS far more. Either stays below 4 GB.
MAX_SAMPLE, MAX_LP_SAMPLE = 40_000_000, 5_000_000


class Stop(Exception):
    """Ends the run from inside a step. The message is its `stop_reason`."""


def dimension(oracle: Oracle) -> int:
    """The oracle's dimension, or an error if it is no oracle."""
    if not all(hasattr(oracle, name) for name in ("draw", "dim", "labels_used", "points_drawn")):
        kind = type(oracle).__name__
        raise ValueError(f"oracle must be an oracle, such as problem.oracle() or Pool(X, y), got a {kind}")
    return check.integer("oracle.dim", oracle.dim)


class View:
    """An oracle seen through the linear map x ↦ x @ M, with counts that start at zero.

    M comes from an unlabelled pilot sample and is the identity for isotropic data. It keeps halfspaces
    through the origin, so nothing is lost. A step need not think of budgets or empty bands: the view
    raises `Stop`, and the loop ends the run. `whiten` may be a function that finds M from an oracle.
    """

    def __init__(
        self, oracle: Oracle, max_labels: int | None = None, *, whiten: Whiten = True, sparse: bool = False
    ) -> None:
        self.dim, self._oracle, self._whiten, self._sparse = dimension(oracle), oracle, whiten, sparse
        self._budget = sys.maxsize if max_labels is None else check.integer("max_labels", max_labels)
        self._labels_before, self._points_before = oracle.labels_used, oracle.points_drawn
        self.rows = len(oracle) if isinstance(oracle, Sized) else math.inf  # the most that a draw can give
        self.agreements: list[Vector] = []  # y·sign(w·x) for each batch of labels from a band around w

    @property
    def labels_used(self) -> int:
        return self._oracle.labels_used - self._labels_before

    @property
    def labels_left(self) -> int:
        return self._budget - self.labels_used

    @property
    def points_drawn(self) -> int:
        return self._oracle.points_drawn - self._points_before

    @cached_property
    def M(self) -> Matrix | float:
        """A number or a vector stands for a diagonal matrix."""
        if not self._whiten:
            return 1.0
        if callable(self._whiten):
            return self._whiten(View(self._oracle, whiten=False))
        pilot = self._oracle.draw(min(2000, max(100, (400_000 if self._sparse else 4_000_000) // self.dim)))
        return whitening(self._points(pilot), mix_columns=not self._sparse)

    def draw(self, n: int, band: Band | None = None) -> Sample:
        M = self.M
        if band is not None:
            normal = _times(band.w, np.transpose(M))
            length = float(normal @ unit(normal))
            band = Band(normal, band.gamma / length, band.lower / length)
        sample = self._oracle.draw(n, band)
        X = _times(self._points(sample), M)
        if len(X) < (min(n, 1) if band is None else min(n / 4, 10 * self.dim)):
            raise Stop("out of points")

        def reveal(rows: NDArray[np.intp]) -> Vector:
            if len(rows) > self.labels_left:
                raise Stop("out of labels")
            y = check.labels("the oracle's labels", sample.labels(rows), len(rows))
            if band is not None:
                self.agreements.append(y * sign((sample.X @ band.w)[rows]))
            return y

        return Batch(X, reveal)

    def labelled(self, n: int, most: int = MAX_SAMPLE, columns: int = 0) -> tuple[Matrix, Vector]:
        """A one-shot learner's n examples. It is refused if, at this many `columns`, it cannot be stored."""
        # A row costs at least ten entries, for its label, margin, weight and so on.
        rows = min(n := check.integer("n", n), self.rows)
        check.fits_in_memory(rows, max(self.dim, columns, 10), f"n = {n:,}", most)
        sample = self.draw(n)
        return sample.X, sample.labels()

    def _points(self, sample: Sample) -> Matrix:
        return check.matrix("the oracle's X", sample.X, self.dim, min_rows=0)

    def outward(self, w: Vector) -> Vector:
        """The same halfspace in the oracle's own coordinates."""
        return unit(_times(w, np.transpose(self.M)))

    def inward(self, w: Vector) -> Vector:
        return unit(np.linalg.solve(self.M, w) if np.ndim(self.M) == 2 else w / self.M)


def _times(X: Matrix, M: Matrix | float) -> Matrix:
    return X @ M if np.ndim(M) == 2 else X if np.all(M == 1) else X * M
