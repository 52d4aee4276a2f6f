"""The one loop: draw from a band around w, take a band step, normalize, shrink."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from .. import _checks as check
from .._checks import Vector
from ..geometry import unit
from ..oracles import Oracle
from .fit import Fit, Halfspace, Proposal, Round, Stage
from .gate import conclude
from .schedules import Schedule, checked_schedule
from .view import Stop, View, Whiten

Step = Callable[[Oracle, Stage], Proposal]
Verify = Callable[[Oracle, Vector], bool]

SMALLEST_EPSILON = 1e-9  # thinner bands are lost to rounding


def rounds(oracle: Oracle, step: Step, schedule: Schedule, w: Vector) -> Iterator[tuple[Vector, float]]:
    """All of localization. After each round, yield w and the radius of the next ball."""
    r, path = schedule.r0, [w]
    while True:
        stage = schedule.stage(w, r)  # the ball B(w, r), the band around w, and τ
        v = step(oracle, stage).v  # (a) to (c): buy labels in the band, and choose v in the ball
        w = unit(v)  # (d)
        path.append(w)
        r = schedule.next_radius(r, moved=pace(path))
        yield w, r


def localize(
    oracle: Oracle,
    step: Step,
    schedule: Schedule,
    *,
    epsilon: float = 0.01,
    n_rounds: int | None = None,
    w0: ArrayLike | None = None,
    max_labels: int | None = None,
    keep_points: int = 0,
    verify: Verify | None = None,
    sparse: bool = False,
    whiten: Whiten = True,
) -> Fit:
    """Run `step` in ever thinner bands, until the ball's radius is at most epsilon/4.

    Parameters
    ----------
    oracle : Oracle
    step : function (oracle, stage) → Proposal
        Draws from `stage.band` and proposes a vector in the ball B(stage.w, stage.r).
    schedule : Schedule
    epsilon : float
        The target for ‖w − w*‖₂.
    n_rounds : int, optional
        Play this many rounds after round 0, whatever epsilon is. Nothing is promised or checked, and the run
        ends "rounds played", without a warning.
    w0 : array of shape (d,), optional
        The start. By default round 0 finds one: the same step, with no band (Appendix C).
    max_labels : int, optional
        The run stops rather than go beyond this.
    keep_points : int
        How many points of its samples each round keeps, for pictures.
    verify : function (oracle, w) → bool, optional
        A final check on fresh labels. Without one, "completed" says only that the schedule ended and
        that w beat a coin on the labels of its last bands.
    sparse : bool
        Data that is plainly not isotropic is whitened first. If true, its columns are only rescaled,
        which keeps a sparse w* sparse.
    whiten : bool, or function (oracle) → matrix
        False takes the data as it is. A function replaces the default whitening, which outliers distort.

    Examples
    --------
    A step of your own: move along the band's mean of y·x.

    >>> import lecture_lib as ll
    >>> def follow_the_mean(oracle, stage):
    ...     T = oracle.draw(stage.n, stage.band)
    ...     return ll.Proposal(stage.w + stage.r * T.labels() @ T.X / stage.n)
    >>> problem = ll.Problem(ll.marginals.Gaussian(3), ll.noise.Random(beta=0.6))
    >>> fit = localize(problem.oracle(), follow_the_mean, ll.FixedSchedule(n=500, shrink=0.8))
    >>> problem.distance(fit.w) < 0.01
    True
    """
    check.instance("step", step, Callable, "a function of (oracle, stage)")
    check.instance("verify", verify, Callable | None, "a function of (oracle, w)")
    epsilon, keep_points = checked_epsilon(epsilon), check.integer("keep_points", keep_points, 0)
    view, schedule = View(oracle, max_labels, whiten=whiten, sparse=sparse), checked_schedule(schedule)
    n_rounds = None if n_rounds is None else check.integer("n_rounds", n_rounds, 0, 10_000)
    run = _Run(view, step, keep_points)
    try:
        run.start(schedule, w0)
        if n_rounds is None:
            reason = _attempts(run, schedule, epsilon, verify)
        else:
            run.shrink(schedule, SMALLEST_EPSILON, n_rounds)
            reason = "rounds played"
    except Stop as stop:
        reason = str(stop)
    h = Halfspace(run.rounds[-1].w) if run.rounds else np.zeros(view.dim)
    return conclude(view, h, reason, run.rounds)


@dataclass
class _Run:
    """`rounds` with a record. `w` is in the view's coordinates, and a round's in the oracle's."""

    view: View
    step: Step
    keep_points: int
    rounds: list[Round] = field(default_factory=list)

    def start(self, schedule: Schedule, w0: ArrayLike | None) -> None:
        if w0 is None:
            n = min(schedule.n, self.view.labels_left)
            self.recorded_step(self.view, Stage(np.zeros(self.view.dim), 1.0, None, 1.0, n))
        else:
            self.rounds.append(Round(unit(w0, "w0", self.view.dim), 0, 0))
            self.w = self.view.inward(self.rounds[0].w)

    def shrink(self, schedule: Schedule, epsilon: float, most: int) -> float:
        """Play until r ≤ ε/4, or for `most` rounds. Returns r."""
        r, played = schedule.r0, islice(rounds(self.view, self.recorded_step, schedule, self.w), most)
        while r > epsilon / 4 and (latest := next(played, None)):
            _, r = latest
        return r

    def recorded_step(self, oracle: Oracle, stage: Stage) -> Proposal:
        proposal, view = self.step(oracle, stage), self.view
        if not isinstance(proposal, Proposal):
            kind = type(proposal).__name__
            raise ValueError(f"step must return a Proposal, such as Proposal(v), got {kind}")
        v = check.vector("the step's v", proposal.v, view.dim)
        if not v.any() and stage.band is None:
            raise Stop("no direction")
        self.w = unit(v := v if v.any() else stage.w)
        kept = proposal.trimmed(self.keep_points)
        self.rounds.append(Round(view.outward(self.w), view.labels_used, view.points_drawn, stage, kept))
        return Proposal(v)


def _attempts(run: _Run, schedule: Schedule, epsilon: float, verify: Verify | None) -> str:
    """Shrink the ball, and ask the gate. After a failure w* is probably outside, so reopen it ever wider."""
    r0, reopened = schedule.r0, 4 * epsilon
    while True:
        r = run.shrink(schedule, epsilon, schedule.max_rounds)
        if r > epsilon / 4:
            reason = "out of rounds"
        elif verify is None:
            return "completed" if _beats_a_coin(run.view.agreements) else "lost the target"
        elif verify(run.view, run.w):
            return "completed"
        else:
            reason, r, reopened = "check failed", min(r0, reopened), 4 * reopened
        if not schedule.retries:
            return reason
        schedule = replace(schedule.retry(), r0=r)


def checked_epsilon(epsilon: float) -> float:
    return check.number("epsilon", epsilon, SMALLEST_EPSILON, 1, "[]")


def pace(path: list[Vector]) -> float:
    """How far w moves in a round: the last move or, if less, half the last two. Jitter cancels in those."""
    return min(float(np.linalg.norm(path[-1] - w)) / k for k, w in enumerate(path[-2:-4:-1], 1))


def _beats_a_coin(agreements: list[Vector]) -> bool:
    """Whether w predicted the labels of its last bands. If w* is far outside the ball, it cannot."""
    recent = np.concatenate([[], *agreements[-3:]])
    return len(recent) < 100 or recent.sum() > 2 * np.sqrt(len(recent))
