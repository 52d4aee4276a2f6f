"""Margin-based localization for adversarial labels (Awasthi, Balcan and Long, 2014)."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .. import _checks as check
from ..geometry import sign, unit
from ..loop import AdaptiveSchedule, Fit, Proposal, Schedule, Stage, Stop, dimension, localize
from ..loop.gate import near_best
from ..oracles import Oracle
from ..solvers import hinge_in_ball

HINGE_TOL = 1e-3  # the paper allows λ/12, about 0.008
NOISY = 0.18  # the share of wrong labels from which a band is suspect; more can turn the hinge by r


def hinge_step(oracle: Oracle, stage: Stage) -> Proposal:
    """ABL'14's band step: minimize the τ-hinge on the noisy labels, over the ball."""
    T = oracle.draw(stage.n, stage.band)
    y = T.labels()
    v = hinge_in_ball(T.X, y, tau=stage.tau, center=stage.w, radius=stage.r, tol=HINGE_TOL).x
    return Proposal(v, T.X, y)


def guarded_step(oracle: Oracle, stage: Stage) -> Proposal:
    """`hinge_step` with two safeguards that are not in ABL'14."""
    T = oracle.draw(stage.n, stage.band)
    y = T.labels()
    # A point pulls on v in proportion to its length. These weights take that leverage away.
    q = 1 / np.maximum(np.linalg.norm(T.X, axis=1), 0.5)
    v = hinge_in_ball(T.X, y, tau=stage.tau, center=stage.w, radius=stage.r, sample_weight=q, tol=HINGE_TOL).x
    proposal = Proposal(v, T.X, y)
    if at_the_floor(oracle, stage, proposal):
        raise Stop  # the rounds end with stage.w, which came from a quieter band
    return proposal


def at_the_floor(oracle: Oracle, stage: Stage, proposal: Proposal) -> bool:
    """Whether the band has gathered so much noise that a thinner one would serve only the adversary.

    The proof needs ν/γ to be small. We do not know ν, so we watch the share of the band that v gets wrong.
    """
    v, X, y = proposal.v, proposal.X, proposal.y
    assert X is not None
    # If v is still travelling, its mistakes may be its own.
    if stage.band is None or not v.any() or np.linalg.norm(unit(v) - stage.w) > stage.r / 2:
        return False
    in_band = np.mean(sign(X @ v) != y)
    if in_band <= NOISY:
        return False
    # Noise that is as common everywhere does not grow as the band shrinks, and is no reason to stop.
    everywhere = oracle.draw(stage.n)
    overall = np.mean(sign(everywhere.X @ v) != everywhere.labels())
    # A band that holds most of the law cannot be much noisier than the whole, so there a small lead counts.
    lead = 1 if stage.band.gamma >= 1 and overall > 0.2 else 2
    return bool(in_band > overall + lead / math.sqrt(len(X)))


def default_schedule(d: int) -> Schedule:
    """A wide band dilutes the noise, and round 0 ends within 0.5. 500 labels read a band's noise to 2%."""
    return AdaptiveSchedule(n=500 + 50 * check.integer("d", d), r0=0.5, width=2, tau=0.25, retries=0)


def learn_agnostic(
    oracle: Oracle,
    *,
    epsilon: float,
    schedule: Schedule | None = None,
    w0: ArrayLike | None = None,
    max_labels: int | None = None,
    keep_points: int = 0,
) -> Fit:
    """Learn a halfspace when an adversary has flipped an unknown share ν of the labels.

    This is the algorithm of Awasthi, Balcan and Long (2014), with practical constants and the safeguards
    of `guarded_step`. The rounds end when its ball is small enough for `epsilon`, or earlier, when the
    noise in the band shows that it has come within O(ν) of w*. The defaults aim at a disagreement of at
    most 2ν + epsilon. That constant is measured, for ν up to 0.2, and not proved. Since ν is
    unknown, the final check can only test w against a constant guess and against nearby rivals.

    Parameters
    ----------
    oracle : Oracle
    epsilon : float in [1e-9, 1]
        The target for ‖w − w*‖₂, as far as the noise allows, in the units that `fit.units` names.
    schedule : Schedule, optional
        By default an `AdaptiveSchedule`. `FixedSchedule(n=...)` is the paper's halving.
    w0, max_labels, keep_points
        See `localize`.

    Examples
    --------
    >>> import lecture_lib as ll
    >>> problem = ll.Problem(ll.marginals.Gaussian(5), ll.noise.Far(nu=0.03), seed=0)
    >>> fit = learn_agnostic(problem.oracle(seed=1), epsilon=0.01)
    >>> fit.stop_reason, problem.distance(fit.w) < 0.01
    ('completed', True)
    """
    schedule = default_schedule(dimension(oracle)) if schedule is None else schedule
    return localize(
        oracle,
        guarded_step,
        schedule,
        epsilon=epsilon,
        w0=w0,
        max_labels=max_labels,
        keep_points=keep_points,
        verify=near_best(epsilon),
    )
