"""Algorithms 3 and 5: one-bit compressed sensing under adversarial noise (Theorems 11 and 12)."""

import math
from contextlib import suppress

import numpy as np
from numpy.typing import ArrayLike

from .. import _checks as check
from .._checks import Matrix, Vector
from ..geometry import Band, keep_largest
from ..loop import Fit, FixedSchedule, Proposal, Schedule, Stage, Stop, dimension, localize
from ..loop.gate import near_best
from ..oracles import Oracle, Sample
from ..solvers.hinge import distance_to_l1_ball, hinge_in_ball

SPARSE_TOL = 8e-3  # the paper's λ/12


def l1_hinge_step(oracle: Oracle, stage: Stage, *, sparsity: int) -> Proposal:
    """Algorithm 3's band step as printed: the τ-hinge over B(w, r) ∩ {‖v‖₁ ≤ √t}."""
    T = oracle.draw(stage.n, stage.band)
    y = T.labels()
    # Normalizing can carry w so far out of the L1 ball that the two balls do not meet. Then reach further.
    bound = math.sqrt(sparsity)
    r = max(stage.r, 1.1 * distance_to_l1_ball(stage.w, bound))
    v = hinge_in_ball(T.X, y, tau=stage.tau, center=stage.w, radius=r, l1_bound=bound, tol=SPARSE_TOL).x
    return Proposal(v, T.X, y)


def sparse_hinge_step(oracle: Oracle, stage: Stage, *, sparsity: int) -> Proposal:
    """Algorithm 3's band step with the two changes of `sparse_minimizer`. This is the default."""
    T = draw_from_band(oracle, stage.n, stage.band)
    y = T.labels()
    return Proposal(sparse_minimizer(T.X, y, stage, sparsity), T.X, y)


def sparse_minimizer(X: Matrix, y: Vector, stage: Stage, t: int) -> Vector:
    """Minimize the τ-hinge over B(w, r) ∩ an L1 ball, for a t-sparse w. Two things differ from the paper."""
    # The L1 ball tightens as r shrinks. It still holds w*, since ‖w*‖₁ ≤ ‖w‖₁ + √t·‖w − w*‖₂.
    bound = min(math.sqrt(t), np.abs(stage.w).sum() + math.sqrt(t) * stage.r)
    v = hinge_in_ball(X, y, tau=stage.tau, center=stage.w, radius=stage.r, l1_bound=bound, tol=SPARSE_TOL).x
    # Only the t largest entries are kept. So the next w lies in the L1 ball, and the two balls always meet.
    return keep_largest(v, t)


def learn_sparse_agnostic(
    oracle: Oracle,
    *,
    sparsity: int,
    epsilon: float,
    schedule: Schedule | None = None,
    w0: ArrayLike | None = None,
    max_labels: int | None = None,
    keep_points: int = 0,
) -> Fit:
    """Algorithm 3 of Awasthi, Balcan, Haghtalab and Zhang (2016). On a `Pool` it is their Algorithm 5.

    If a share ν of the labels is adversarial, it aims at ‖w − w*‖₂ ≤ O(ν) + ε. The constants are tuned,
    and the step is `sparse_hinge_step`. The paper gives no sparse start: ours is the same step, with no
    band, over the unit ball. The final check is that of `learn_agnostic`. It also fails if w's mistakes
    follow the columns that it does not use, as with too low a sparsity.

    Parameters
    ----------
    oracle : Oracle
    sparsity : int from 1 to d
        An upper bound t on the number of non-zero entries of w*. The result has at most t.
    epsilon : float in [1e-9, 1]
        The target for ‖w − w*‖₂, as far as the noise allows, in the units that `fit.units` names.
    schedule : Schedule, optional
        By default 10·t·ln(d) labels a round, at least 200, with γ = τ = r and r shrinking by 0.6.
    w0 : array of shape (d,), optional
        The start. Only its t largest entries are used.
    max_labels, keep_points
        See `localize`.

    Examples
    --------
    >>> import lecture_lib as ll
    >>> problem = ll.Problem(ll.marginals.Gaussian(300), ll.noise.Far(nu=0.01), sparsity=3)
    >>> fit = learn_sparse_agnostic(problem.oracle(), sparsity=3, epsilon=0.01)
    >>> fit.stop_reason, problem.distance(fit.w) < 0.01
    ('completed', True)
    """
    return localize(
        oracle,
        sparse_hinge_step,
        sparse_schedule(sparsity, dimension(oracle)) if schedule is None else schedule,
        epsilon=epsilon,
        w0=w0,
        max_labels=max_labels,
        keep_points=keep_points,
        verify=near_best(epsilon, "check failed"),
        sparsity=sparsity,
    )


def sparse_schedule(sparsity: int, d: int) -> Schedule:
    """Lemma 13's t·ln d labels. The L1 ball lets the hinge be wide, and a round then gains about 0.6."""
    t = check.integer("sparsity", sparsity, 1, d)
    return FixedSchedule(n=max(200, math.ceil(10 * t * math.log(d))), r0=0.7, tau=1, shrink=0.6)


def draw_from_band(oracle: Oracle, n: int, band: Band | None) -> Sample:
    """n points of the band. If a pool has too few in the band, the band is widened, at most 16-fold.

    That lets a pool of N rows serve until ε nears t·ln(d)/N, about the finest that N signs resolve.
    """
    if band is not None:
        for _ in range(4):
            with suppress(Stop):
                return oracle.draw(n, band)
            band = Band(band.w, 2 * band.gamma)
    return oracle.draw(n, band)
