"""What a learner returns: a classifier, its cost, and a record of how it got there."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from typing import Protocol

from numpy.typing import ArrayLike

from .. import _checks as check
from .._checks import Matrix, Vector
from .._warnings import diverted, warn
from ..geometry import Band, sign
from .polynomial import PolynomialThreshold


class LearningWarning(UserWarning):
    """A run ended without reaching its goal. `Fit.stop_reason` names the cause."""


def may_fail() -> AbstractContextManager[list[Warning]]:
    """A block in which runs that do not complete give no `LearningWarning`. `stop_reason` still tells.

    Other threads, and all other warnings, are not affected.

    >>> import lecture_lib as ll
    >>> oracle = ll.Problem(ll.marginals.Gaussian(2)).oracle()
    >>> with ll.may_fail():
    ...     fit = ll.localize(oracle, ll.hinge_step, ll.FixedSchedule(n=100), max_labels=250)
    >>> fit.stop_reason
    'out of labels'
    """
    return diverted(LearningWarning)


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


@dataclass(frozen=True, eq=False)
class Fit:
    """A learned classifier. `stop_reason` is "completed" only if nothing suggests that the run failed."""

    hypothesis: Classifier
    labels_used: int
    points_drawn: int
    stop_reason: str = "completed"
    rounds: tuple[Round, ...] = field(default=(), repr=False)

    @property
    def w(self) -> Vector | None:
        """The unit normal vector, or None if the hypothesis is no halfspace."""
        return self.hypothesis.w if isinstance(self.hypothesis, Halfspace) else None

    def predict(self, X: ArrayLike) -> Vector:
        """The label ±1 of each row of X."""
        return self.hypothesis.predict(X)


ADVICE = {
    "out of labels": "max_labels ran out first",
    "out of points": "the oracle has too few points in the band; use more data or a larger epsilon",
    "out of rounds": "the ball was still large at the last round; use more labels a round or more rounds",
    "check failed": "fresh labels contradict the result; the noise may be stronger than stated, "
    "the schedule too fast, a sparsity too low, or the boundary may miss the origin",
    "lost the target": "in its last bands w did no better than a coin; the schedule may be too fast, "
    "the noise too strong, or a sparsity too low",
    "no direction": "the labels favour no direction",
    "no better than a coin": "the best w found agrees with the labels no more than luck explains; "
    "use more labels or more steps",
    "eta does not fit": "the result's mistakes do not look like random flips; eta must be the true flip "
    "rate, the same at every point, and the boundary must pass through the origin",
    "error above eta": "w errs on clearly more than eta + epsilon of the labels, or does no better than "
    "a coin; eta may be too low, the steps too few, or the boundary may miss the origin",
    "poor fit": "the result misses far more labels than eta explains; "
    "the degree or eta may be too low, or n too small",
    "not separable": "no halfspace through the origin strictly separates the labels; "
    "use a learner that tolerates noise",
    "out of passes": "the perceptron still makes mistakes; the labels are noisy, "
    "or the margin is so thin that it needs a larger max_passes",
}


def announced(fit: Fit) -> Fit:
    """Return the fit, with a warning if it did not complete."""
    if fit.stop_reason != "completed":
        message = f"{fit.stop_reason} after {fit.labels_used:,} labels: {ADVICE[fit.stop_reason]}"
        warn(LearningWarning(message), stacklevel=3)
    return fit
