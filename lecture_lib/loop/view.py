"""A learner's view of an oracle: checked, on a budget, in a frame, and with a memory of the rows used."""

import math
import sys
from collections.abc import Callable, Sized
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _checks as check
from .._checks import Matrix, Vector
from ..geometry import Band
from ..oracles import Batch, Oracle, Sample, Stream, fingerprints
from .frame import Centred, Frame, dense_frame, sparse_frame

Whiten = bool | Callable[[Oracle], Matrix]

# Entries of a sample. A learner holds up to ten copies of it, and HiGHS far more. Either stays below 4 GB.
MAX_SAMPLE, MAX_LP_SAMPLE = 40_000_000, 5_000_000
RESERVE = 0.2  # of a pool's rows. A band that can feed a round then also has enough for a check.


class Stop(Exception):
    """Ends the run from inside a step, with the message as its `stop_reason`. `Stop()` asks for the check."""


def dimension(oracle: Oracle) -> int:
    """The oracle's dimension, or an error if it is no oracle."""
    if not all(hasattr(oracle, name) for name in ("draw", "dim", "labels_used", "points_drawn")):
        kind = type(oracle).__name__
        raise ValueError(f"oracle must be an oracle, such as problem.oracle() or Pool(X, y), got a {kind}")
    return check.integer("oracle.dim", oracle.dim)


class View:
    """An oracle seen through a `Frame`, with counts that start at zero. The parameters are `localize`'s.

    A step need not think of budgets or empty bands: the view raises `Stop`, and the loop ends the run.
    """

    def __init__(
        self,
        oracle: Oracle,
        max_labels: int | None = None,
        *,
        whiten: Whiten = True,
        sparse: bool = False,
        sparsity: int | None = None,
    ) -> None:
        self.given_dim, self._oracle, self._whiten = dimension(oracle), oracle, whiten
        self._t = None if sparsity is None else check.integer("sparsity", sparsity, 1, self.given_dim)
        self._sparse = sparse or sparsity is not None
        self._budget = sys.maxsize if max_labels is None else check.integer("max_labels", max_labels)
        self._labels_before, self._points_before = oracle.labels_used, oracle.points_drawn
        self.rows = len(oracle) if isinstance(oracle, Sized) else math.inf  # the most that a draw can give
        self.columns: tuple[str, ...] | None = getattr(oracle, "columns", None)
        self.repeats = not isinstance(oracle, Stream)  # whether a row may come again
        self.reserving = False  # whether `draw` leaves the reserve to `fresh`
        self._trained: set[float] = set()  # fingerprints of the rows labelled through `draw`
        self.tested: set[float] = set()  # and through `fresh`, in the present check

    @cached_property
    def frame(self) -> Frame:
        """It comes from an unlabelled pilot sample, which is drawn on first use."""
        if not self._whiten:
            return Frame()
        if callable(self._whiten):
            return Frame(self._whiten(View(self._oracle, whiten=False)))
        # Means and scales need fewer rows than a covariance does.
        n = min(2000, max(100, (400_000 if self._sparse else 4_000_000) // self.given_dim))
        X = View(self._oracle, whiten=False).draw(n).X
        return sparse_frame(X, self._t) if self._sparse else dense_frame(X)

    @property
    def dim(self) -> int:
        return self.given_dim + (self._t is not None and isinstance(self.frame, Centred))

    @property
    def sparsity(self) -> int | None:
        """That of w* in the frame, where an intercept takes one more entry."""
        return self._t and self._t + self.dim - self.given_dim

    @property
    def labels_used(self) -> int:
        return self._oracle.labels_used - self._labels_before

    @property
    def labels_left(self) -> int:
        return self._budget - self.labels_used

    @property
    def points_drawn(self) -> int:
        return self._oracle.points_drawn - self._points_before

    def draw(self, n: int, band: Band | None = None) -> Sample:
        """n points of the band, to train on."""
        sample, X = self._ask(int(1.3 * n) + 20 if self.reserving else n, band)
        rows = np.flatnonzero(~self._reserved(X))[:n] if self.reserving else None
        # A step can work with a quarter of what it asked for, or with ten points a dimension.
        if len(X if rows is None else rows) < (min(n, 1) if band is None else min(n / 4, 10 * self.dim)):
            raise Stop("out of points")
        return self._batch(sample, X, rows, self._trained)

    def fresh(self, n: int, band: Band | None = None, *, fair: bool = True) -> Sample:
        """Up to n points of the band, to test on: none has been labelled, nor is any a copy of another.

        Training leaves fewer rows near the boundary, so a `fair` sample comes from the reserve alone.
        """
        for asked in (n, 8 * n, 64 * n):
            sample, X = self._ask(asked, band)
            rows = np.arange(len(X))
            if self.repeats:
                keys, rows = np.unique(fingerprints(X), return_index=True)
                rows = np.sort(rows[~np.isin(keys, [*self._trained, *self.tested])])
                rows = rows[self._reserved(X[rows])] if fair and self.reserving else rows
            if len(rows) >= n or len(X) < asked:
                break
        if not len(rows):
            raise Stop("unconfirmed")
        return self._batch(sample, X, rows[:n] if self.repeats else None, self.tested)

    def labelled(
        self, n: int, most: int = MAX_SAMPLE, columns: int = 0, before: Callable[[Matrix], Any] = len
    ) -> tuple[Matrix, Vector]:
        """A one-shot learner's n examples. It is refused if, at this many `columns`, it cannot be stored.

        `before` sees the points before a label is bought. It may refuse them, or return the `Frame` to use.
        """
        # A row costs at least ten entries, for its label, margin, weight and so on.
        rows = min(n := check.integer("n", n), self.rows)
        check.fits_in_memory(
            rows, max(self.given_dim, columns, 10), f"n = {n:,}" + " at this degree" * (columns > 0), most
        )
        sample, X = self._ask(n, None)
        if not len(X):
            raise ValueError("oracle gave no points")
        if isinstance(frame := before(X), Frame):
            self.frame = frame
        self.examples = X, check.labels("the oracle's labels", sample.labels(), len(X))  # for the gate
        return self.frame.points(X), self.examples[1]

    def _ask(self, n: int, band: Band | None) -> tuple[Sample, Matrix]:
        frame = self.frame  # the pilot comes first
        sample = self._oracle.draw(n, band and frame.band(band))
        return sample, check.matrix("the oracle's X", sample.X, self.given_dim, min_rows=0)

    def _reserved(self, X: Matrix) -> NDArray[np.bool_]:
        """Thin stripes of the space, so that a row and its copies fall on the same side."""
        return 100 * fingerprints(self.frame.points(X)) % 1 < RESERVE

    def _batch(self, sample: Sample, X: Matrix, kept: NDArray[np.intp] | None, seen: set[float]) -> Batch:
        def reveal(rows: NDArray[np.intp]) -> Vector:
            if len(rows) > self.labels_left:
                raise Stop("out of labels")
            rows = rows if kept is None else kept[rows]
            if self.repeats:
                seen.update(fingerprints(X[rows]).tolist())
            return check.labels("the oracle's labels", sample.labels(rows), len(rows))

        return Batch(self.frame.points(X if kept is None else X[kept]), reveal)
