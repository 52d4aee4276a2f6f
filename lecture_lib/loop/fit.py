"""What a learner returns: a classifier, its cost, and a record of how it got there."""

from dataclasses import dataclass, field, replace
from typing import Any, Protocol, cast

from numpy.typing import ArrayLike

from .. import _checks as check
from .._checks import Matrix, Vector
from ..geometry import Band, sign
from ..polynomials import PolynomialThreshold


class Classifier(Protocol):
    def predict(self, X: ArrayLike) -> Vector: ...


@dataclass(frozen=True, eq=False)
class Halfspace:
    """The classifier sign(w·x)."""

    w: Vector

    def __post_init__(self) -> None:
        check.vector("w", self.w)

    def predict(self, X: ArrayLike) -> Vector:
        return sign(check.matrix("X", X, len(self.w), min_rows=0) @ self.w)


@dataclass(frozen=True, eq=False)
class Stage:
    """What the loop tells a band step: where to draw, where to search, and how many labels to buy.

    In round 0 there is no band, and the ball B(w, r) is the unit ball around w = 0.
    """

    w: Vector
    r: float
    band: Band | None
    tau: float
    n: int


@dataclass(frozen=True, eq=False)
class Proposal:
    """What a band step answers: a vector `v` in the ball and, for pictures, the evidence behind it.

    `X, y` is the labelled sample T. Algorithm 1 adds its `polynomial` and the relabelled sample T′.
    """

    v: Vector
    X: Matrix | None = None
    y: Vector | None = None
    polynomial: PolynomialThreshold | None = None
    X_relabelled: Matrix | None = None
    y_relabelled: Vector | None = None

    def trimmed(self, n: int) -> "Proposal":
        """A copy that keeps only the first n points of each sample."""
        samples = {name: getattr(self, name) for name in ("X", "y", "X_relabelled", "y_relabelled")}
        return replace(self, **{name: rows[:n].copy() for name, rows in samples.items() if rows is not None})


@dataclass(frozen=True, eq=False)
class Round:
    """One round: the vector `w` that it ended with, and the labels and draws spent up to its end."""

    w: Vector
    labels_used: int
    points_drawn: int
    stage: Stage | None = field(default=None, repr=False)
    proposal: Proposal | None = field(default=None, repr=False)


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """A learned classifier. `stop_reason` is "completed" only if labels support what the learner promised.

    `w` is in the given units. `units` says in which ones ε holds: the "given" ones, those of "rescaled"
    columns, or "whitened" ones. In each, a distance of ε changes the label of about ε/3 of the points.
    `columns` are the names of the table's columns, if it had any.
    """

    hypothesis: Classifier
    labels_used: int
    points_drawn: int
    stop_reason: str = "completed"
    rounds: tuple[Round, ...] = ()
    units: str | None = None
    columns: tuple[str, ...] | None = None

    def __repr__(self) -> str:
        cost = f"{self.labels_used:,} labels, {self.points_drawn:,} draws"
        units = f", ε in {self.units} units" if self.rounds and self.units else ""
        return f"<Fit: {type(self.hypothesis).__name__}, {self.stop_reason}, {cost}{units}>"

    @property
    def w(self) -> Vector | None:
        """The unit normal vector, or None if the hypothesis is no halfspace."""
        return self.hypothesis.w if isinstance(self.hypothesis, Halfspace) else None

    def predict(self, X: ArrayLike) -> Vector:
        """The label ±1 of each row of X. A table's named columns may come in any order."""
        if self.columns and (names := check.column_names(X)) not in (None, self.columns):
            if missing := [name for name in self.columns if (names or ()).count(name) != 1]:
                raise ValueError(f"X must have each of the fit's columns once, but not so for {missing}")
            X = cast(Any, X)[list(self.columns)]
        return self.hypothesis.predict(X)
