"""Active-Perceptron (Yan and Zhang, 2017). Each of its phases is a band step of the loop."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .. import _checks as check
from ..geometry import Band
from ..loop import Fit, FixedSchedule, Proposal, Schedule, Stage, Stop, View, localize
from ..loop.gate import near_target
from ..loop.whitening import whitening
from ..oracles import Oracle


def perceptron_step(oracle: Oracle, stage: Stage) -> Proposal:
    """One phase: label points of the strip b/2 ≤ w·x ≤ b, and reflect w on each mistake. b is the band's γ.

    The points must lie on a sphere. The ball and τ play no part. Round 0 returns the mean of y·x.
    """
    if stage.band is None:
        T = oracle.draw(stage.n)
        return Proposal(T.labels() @ T.X)
    w, b, left = stage.w, stage.band.gamma, stage.n
    while left:
        # The strip moves with w. Draw at once from a band that holds it until w has moved too far.
        start, T = w, oracle.draw(600, Band(w, 7 * b))
        length2, row, before = T.X[0] @ T.X[0], 0, left
        while left and (w - start) @ (w - start) * length2 <= (6 * b) ** 2:
            ahead = np.flatnonzero(np.abs(T.X[row:] @ w - 0.75 * b) <= 0.25 * b)
            if not len(ahead):
                break
            x, left, row = T.X[row + ahead[0]], left - 1, row + ahead[0] + 1
            if T.labels([row - 1])[0] < 0:
                w = w - 2 * (w @ x) / length2 * x
        if left == before:
            raise Stop("out of points")
    return Proposal(w)


def default_schedule(d: int, beta: float) -> Schedule:
    """The paper's d/β² labels and strip at β·r. A phase reliably gains a fifth, and not the paper's half."""
    n = math.ceil(max(d, 5) * max(6, 2 / beta**2))
    return FixedSchedule(n=n, shrink=0.8, width=beta / 2, retries=3)


def learn_active_perceptron(
    oracle: Oracle,
    *,
    beta: float | None = None,
    epsilon: float,
    schedule: Schedule | None = None,
    w0: ArrayLike | None = None,
    max_labels: int | None = None,
) -> Fit:
    """Active-Perceptron, for points uniform on a sphere of any radius and Massart noise with a known β.

    Other points, or a missing `beta`, are refused. As in the paper, a phase has about d/β² labels and a
    strip at about β·r. Our constants are tuned, r shrinks more gently than by halving, and the run ends
    with the check of `learn_massart`, whose other arguments it shares.

    Examples
    --------
    >>> import lecture_lib as ll
    >>> problem = ll.Problem(ll.marginals.Sphere(3), ll.noise.Quadrant(beta=0.4))
    >>> fit = learn_active_perceptron(problem.oracle(), beta=0.4, epsilon=0.01)
    >>> fit.stop_reason, problem.distance(fit.w) < 0.01
    ('completed', True)
    """
    beta = check.known(beta, "beta, with no flip rate above (1 − beta)/2")
    verify = near_target(oracle, beta=beta, epsilon=epsilon)
    _require_sphere(oracle)
    schedule = default_schedule(oracle.dim, beta) if schedule is None else schedule
    return localize(
        oracle, perceptron_step, schedule, epsilon=epsilon, w0=w0, max_labels=max_labels, verify=verify
    )


def _require_sphere(oracle: Oracle) -> None:
    """Refuse points that are plainly not uniform on a sphere around the origin. This costs no labels."""
    view = View(oracle, whiten=False)
    X = view.draw(max(200, min(20 * view.dim, 4_000_000 // view.dim))).X
    lengths = np.hypot.reduce(np.abs(X), axis=1)
    if not lengths.min() > 0.999 * lengths.max():
        found = f"their lengths run from {lengths.min():.3g} to {lengths.max():.3g}"
    elif np.ndim(whitening(X)):
        found = "they spread further in some directions than in others"
    else:
        return
    raise ValueError(
        f"this learner needs points that are uniform on a sphere, such as marginals.Sphere(d), but {found}; "
        "for other laws use learn_sigmoid"
    )
