"""The one loop: draw from a band around w, take a band step, normalize, shrink."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import _checks as check
from .._checks import Vector
from ..geometry import Band, sign, unit
from ..oracles import Oracle, Pool, Sample, fingerprints
from .fit import Fit, Halfspace
from .gate import Promise, at_a_boundary, conclude, judge_run
from .record import Recorded, Step
from .schedules import Schedule, checked_schedule
from .view import Stop, View, Whiten

SMALLEST_EPSILON = 1e-9  # thinner bands are lost to rounding
SMALL_POOL = 20_000  # distinct rows: about the labels of one hard run, so buying them all is no surprise
FINISHED = ("", "completed")  # a step that stops so hands over to the gate, which alone can say the second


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
    step: Callable[..., Any],
    schedule: Schedule,
    *,
    epsilon: float = 0.01,
    n_rounds: int | None = None,
    w0: ArrayLike | None = None,
    max_labels: int | None = None,
    keep_points: int = 0,
    verify: Promise | Callable[[Oracle, Vector], bool] | None = None,
    sparse: bool = False,
    sparsity: int | None = None,
    whiten: Whiten = True,
) -> Fit:
    """Run `step` in ever thinner bands, until the ball's radius is at most epsilon/4. Then check w.

    Parameters
    ----------
    oracle : Oracle
    step : function (oracle, stage) → Proposal
        Draws from `stage.band` and proposes a vector in the ball B(stage.w, stage.r).
    schedule : Schedule
    epsilon : float
        The target for ‖w − w*‖₂, in the units that `fit.units` names.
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
        The check, on an oracle of fresh points. By default w must withstand rivals at distance ε.
        In either case w must also beat a constant guess.
    sparse : bool
        Data that is plainly not isotropic is whitened first. If true, its columns are only rescaled,
        which keeps a sparse w* sparse.
    sparsity : int, optional
        Implies `sparse`, and is passed to the step. Off-centre columns are then centred, and the step gets
        one more column and one more entry, for the intercept.
    whiten : bool, or function (oracle) → matrix
        False takes the data as it is. A function replaces the default whitening.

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
    check.instance("verify", verify, (Promise, Callable, type(None)), "a function of (oracle, w)")
    epsilon, keep_points = checked_epsilon(epsilon), check.integer("keep_points", keep_points, 0)
    n_rounds = None if n_rounds is None else check.integer("n_rounds", n_rounds, 0, 10_000)
    view = View(oracle, max_labels, whiten=whiten, sparse=sparse, sparsity=sparsity)
    schedule, w0 = checked_schedule(schedule), None if w0 is None else unit(w0, "w0", view.given_dim)
    check.fits_in_memory(min(schedule.n, view.rows), view.given_dim, f"a round of n = {schedule.n:,}")
    view.reserving = n_rounds is None and view.rows < np.inf
    run = Recorded(step if sparsity is None else partial(step, sparsity=view.sparsity), view, keep_points)
    try:
        run.start(view, schedule, w0)
        if n_rounds is None:
            reason = _attempts(run, schedule, epsilon, _promise(verify, epsilon))
        else:
            _shrink(run, view, schedule, SMALLEST_EPSILON, n_rounds)
            reason = "rounds played"
    except Stop as stop:
        reason = "no direction" if str(stop) in FINISHED else str(stop)  # round 0 gave no w
    if view.reserving and reason in ("out of points", "unconfirmed"):
        _use_every_row(run, schedule, epsilon)
    return conclude(view, Halfspace(run.rounds[-1].w) if run.rounds else None, reason, run.rounds)


def _shrink(run: Recorded, oracle: Oracle, schedule: Schedule, epsilon: float, most: int) -> float:
    """Play until r ≤ ε/4, or for `most` rounds, and return r. It is 0 if the step ends the rounds."""
    r, played = schedule.r0, islice(rounds(oracle, run, schedule, run.w), most)
    try:
        while r > epsilon / 4 and (latest := next(played, None)):
            _, r = latest
    except Stop as stop:
        if str(stop) not in FINISHED:
            raise
        return 0
    return r


def _attempts(run: Recorded, schedule: Schedule, epsilon: float, promise: Promise) -> str:
    """Shrink the ball, and ask the gate. After a failure w* is probably outside, so reopen it ever wider."""
    r0, reopened = schedule.r0, epsilon
    while True:
        r = _shrink(run, run.view, schedule, epsilon, schedule.max_rounds)
        reason = "out of rounds" if r > epsilon / 4 else judge_run(run.view, run.w, promise)
        if reason == "completed" or not schedule.retries:
            return reason
        reopened *= 4
        schedule = schedule.retry(r if r > epsilon / 4 else min(r0, reopened))


class _WholeBands(Pool):
    """A pool that gives all the rows of a band, however few are asked for."""

    def draw(self, n: int, band: Band | None = None) -> Sample:
        return super().draw(len(self), band)


def _use_every_row(run: Recorded, schedule: Schedule, epsilon: float) -> None:
    """A small pool cannot confirm ε, so spare no row: play again on all, and keep the w that errs least."""
    view = run.view
    view.reserving = False
    T = view.draw(2 * SMALL_POOL)
    if len(np.unique(fingerprints(T.X))) > SMALL_POOL or len(T.X) > view.labels_left:
        return
    X, y = T.X, T.labels()
    pool = View(_WholeBands(X, y), whiten=False)
    with suppress(Stop):
        run.start(pool, schedule, None)
        _shrink(run, pool, schedule, epsilon, schedule.max_rounds)
    if run.rounds:
        best = max(reversed(run.rounds), key=lambda past: y @ sign(X @ view.frame.inward(past.w)))
        run.rounds.append(replace(best, labels_used=view.labels_used, points_drawn=view.points_drawn))


def _promise(verify: Promise | Callable[..., bool] | None, epsilon: float) -> Promise:
    if callable(verify):
        counts = ("dim", "labels_used", "points_drawn")
        return Promise(
            lambda view, w: verify(
                SimpleNamespace(draw=view.fresh, **{k: getattr(view, k) for k in counts}), w
            )
        )
    return verify or at_a_boundary(epsilon)


def checked_epsilon(epsilon: float) -> float:
    return check.number("epsilon", epsilon, SMALLEST_EPSILON, 1, "[]")


def pace(path: list[Vector]) -> float:
    """How far w moves in a round: the last move or, if less, half the last two. Jitter cancels in those."""
    return min(float(np.linalg.norm(path[-1] - w)) / k for k, w in enumerate(path[-2:-4:-1], 1))
