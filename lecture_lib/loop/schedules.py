"""Schedules: how the ball, the band and the hinge shrink from round to round."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

from .. import _checks as check
from .._checks import Vector
from ..geometry import Band
from .fit import Stage

GROWTH = 1.5  # of the labels a round at each retry, so that three retries about halve the sampling error


@dataclass(frozen=True, kw_only=True)
class Schedule(ABC):
    """Each round searches a ball of radius r, in a band of half-width γ = width·r, with τ = tau·γ.

    Parameters
    ----------
    n : int
        Labels a round.
    r0 : float
        The first radius. The analysis needs w* to lie within r0 of the start.
    width : float
        γ/r, the constant C of Theorem 3.
    tau : float
        τ/γ. Round 0 has no band, and takes the τ of round 1.
    max_rounds : int
        A run that has not shrunk its ball by then gives up.
    retries : int
        How often a failed final check may send the run back, with changed settings; see `retry`.
    """

    n: int
    r0: float = 1.0
    width: float = 1.0
    tau: float = 0.25
    max_rounds: int = 200
    retries: int = 0

    def __post_init__(self) -> None:
        check.integer("n", self.n)
        check.number("r0", self.r0, 0, 2, "(]")
        check.number("width", self.width, 1e-4, 1e4, "[]")
        check.number("tau", self.tau, 1e-4, 1e4, "[]")
        check.integer("max_rounds", self.max_rounds, 1, 10_000)
        check.integer("retries", self.retries, 0, 10)

    @property
    def largest_n(self) -> float:
        return self.n * GROWTH**self.retries

    def retry(self, r0: float) -> "Schedule":
        """The next attempt starts at the radius r0, with more labels a round."""
        return replace(self, n=int(GROWTH * self.n), r0=r0, retries=self.retries - 1)

    def stage(self, w: Vector, r: float) -> Stage:
        gamma = self.width * r
        return Stage(w, r, Band(w, gamma), self.tau * gamma, self.n)

    @abstractmethod
    def next_radius(self, r: float, moved: float) -> float:
        """The next round's radius, given this round's and how far w has lately moved in a round."""


@dataclass(frozen=True, kw_only=True)
class FixedSchedule(Schedule):
    """Multiply r by `shrink` every round, whatever happens. The paper halves.

    >>> FixedSchedule(n=1000).next_radius(0.5, moved=0.4)
    0.25
    """

    shrink: float = 0.5

    def __post_init__(self) -> None:
        super().__post_init__()
        check.number("shrink", self.shrink, 0, 1, "(]")

    def next_radius(self, r: float, moved: float) -> float:
        return self.shrink * r


@dataclass(frozen=True, kw_only=True)
class AdaptiveSchedule(Schedule):
    """Shrink only once w has settled, so that the ball does not leave w* behind. Not in the paper.

    >>> [AdaptiveSchedule(n=1000).next_radius(1, moved) for moved in (0.05, 0.2, 0.6)]
    [0.5, 0.75, 1.0]
    """

    width: float = 0.5  # half the paper's: more of a thin band's points lie where w and w* disagree
    tau: float = 0.5  # twice the fixed schedule's, since a narrow hinge stalls under lopsided noise
    max_rounds: int = 60  # twice the halvings that the smallest ε needs
    retries: int = 3

    def retry(self, r0: float) -> Schedule:
        """It also gets a thinner band and a larger τ/γ. Each helps a hinge that has stalled."""
        return replace(super().retry(r0), width=max(self.width / 2, 1e-4), tau=min(3 * self.tau, 1e4))

    def next_radius(self, r: float, moved: float) -> float:
        return r * (0.5 if moved < 0.1 * r else 0.75 if moved < 0.25 * r else 1.0)


def checked_schedule(schedule: Schedule) -> Schedule:
    check.instance("schedule", schedule, Schedule, "a FixedSchedule or an AdaptiveSchedule")
    return schedule
