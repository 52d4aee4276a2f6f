"""A narrow sigmoid as the band step. The loss is that of Diakonikolas, Kontonis, Tzamos and Zarifis (2020).

Their theorem is for plain SGD (`sigmoid_sgd.py`). No proof covers this combination with the loop.
"""

import math
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from .. import _checks as check
from .._checks import Matrix, Vector
from ..geometry import across
from ..loop import Fit, FixedSchedule, Proposal, Schedule, Stage, checked_epsilon, checked_schedule, localize
from ..loop.gate import near_target
from ..oracles import Oracle


def bump(t: Vector) -> Vector:
    """4p(1 − p) for p = 1/(1 + exp(t)): the sigmoid's slope, scaled to a peak of 1."""
    return 1 - np.tanh(t / 2) ** 2


def sigmoid_step(oracle: Oracle, stage: Stage, *, memory: list[Matrix] | None = None) -> Proposal:
    """A band step: ten projected gradient steps on the mean of 1/(1 + exp(y v·x/τ)), from w.

    Give every round of one run the same list `memory`, empty at first, and earlier labels count too.
    """
    T = oracle.draw(stage.n, stage.band)
    y = T.labels()
    memory = [] if memory is None else memory
    memory.append(y[:, None] * T.X)
    Z, v = np.concatenate(memory), stage.w
    for _ in range(10):
        q = bump(Z @ v / stage.tau) + 1e-12  # points far from v's boundary have almost no say
        v = v + stage.r * across(q @ Z / q.sum(), v)
        if not v.any():  # round 0, and the labels cancel
            break
        move = v / math.sqrt(v @ v) - stage.w
        v = stage.w + move * stage.r / max(stage.r, math.sqrt(move @ move))  # back into the ball
    return Proposal(v, T.X, y)


def default_schedule(d: int, beta: float) -> Schedule:
    """Many small rounds in a thin band, where a label says the most. Old labels are kept.

    Halving r gets six rounds, or 1.6·d/β² labels: near the 1.4·(d − 1)/β² that no learner can go below.
    """
    n = math.ceil(max(d, 5) * max(2, 0.26 / beta**2))
    return FixedSchedule(n=n, shrink=0.89, width=0.15, tau=4, retries=5)


def learn_sigmoid(
    oracle: Oracle,
    *,
    beta: float,
    epsilon: float,
    schedule: Schedule | None = None,
    w0: ArrayLike | None = None,
    max_labels: int | None = None,
    keep_points: int = 0,
) -> Fit:
    """Localization with `sigmoid_step`, which keeps every label. The package's thriftiest Massart learner.

    It takes the arguments of `learn_massart`, but for the degree, and ends with the same check on fresh
    labels. Its first attempt is cheap. If the check fails, the ball reopens with more labels a round. A run
    that still fails says so in `stop_reason`, with a `LearningWarning`.

    Examples
    --------
    >>> import lecture_lib as ll
    >>> problem = ll.Problem(ll.marginals.Gaussian(5), ll.noise.Quadrant(beta=0.2), seed=0)
    >>> fit = learn_sigmoid(problem.oracle(seed=1), beta=0.2, epsilon=0.01)
    >>> fit.stop_reason, problem.distance(fit.w) < 0.01
    ('completed', True)
    """
    verify, d = near_target(oracle, beta=beta, epsilon=epsilon), oracle.dim
    schedule = default_schedule(d, beta) if schedule is None else schedule
    # Memory holds every round, and the retries together have at most as many labels as three of the last.
    rounds = min(checked_schedule(schedule).max_rounds, 9 * math.log(8 / checked_epsilon(epsilon)))
    check.fits_in_memory(3 * rounds * schedule.largest_n, d, f"beta = {beta:g} in {d} dimensions")
    return localize(
        oracle,
        partial(sigmoid_step, memory=[]),
        schedule,
        epsilon=epsilon,
        w0=w0,
        max_labels=max_labels,
        keep_points=keep_points,
        verify=verify,
    )
