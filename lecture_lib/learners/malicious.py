"""Localization with soft outlier removal, for malicious noise (Awasthi, Balcan and Long, 2014)."""

import math
from dataclasses import dataclass, replace
from functools import partial

from numpy.typing import ArrayLike

from .. import _checks as check
from .._checks import Matrix, Vector
from ..loop import (
    Fit,
    FixedSchedule,
    Proposal,
    Schedule,
    Stage,
    Step,
    checked_epsilon,
    checked_schedule,
    dimension,
    localize,
)
from ..loop.gate import within_three_eta
from ..loop.whitening import robust_whitening
from ..oracles import Oracle
from ..solvers import hinge_in_ball
from .agnostic import HINGE_TOL
from .spectral import spectral_filter

MAX_ETA = 0.2  # beyond this, even a coin keeps the promise of 3η
SLACK = 1.2  # how far a band's variance may exceed that of clean points
FLOOR = 8  # bands stop shrinking at FLOOR·η, where the adversary owns about one point in seven


@dataclass(frozen=True, eq=False, kw_only=True)
class WeightedProposal(Proposal):
    """Adds the weights `q` of the rows of `X`, and the points that lost all weight and were not labelled."""

    q: Vector
    X_removed: Matrix

    def trimmed(self, n: int) -> "WeightedProposal":
        """A copy with the first n labelled points, and the same share of the removed ones."""
        removed = self.X_removed[: math.ceil(n * len(self.X_removed) / max(len(self.q), 1))]
        short = super().trimmed(n)
        return replace(self, X=short.X, y=short.y, q=self.q[:n].copy(), X_removed=removed.copy())


def variance_bound(n: int, d: int) -> float:
    """A little more than the top eigenvalue that n isotropic points show by chance."""
    return SLACK * (1 + math.sqrt(d / n)) ** 2


def filtered_step(oracle: Oracle, stage: Stage) -> WeightedProposal:
    """ABL'14's band step for malicious noise: weigh the points, label them, minimize the weighted hinge."""
    T = oracle.draw(stage.n, stage.band)
    q = spectral_filter(T.X, bound=variance_bound(*T.X.shape))
    removed = q == 0
    X, y, q, v = T.X[~removed], T.labels(~removed), q[~removed], stage.w
    if q.any():
        v = hinge_in_ball(X, y, tau=stage.tau, center=v, radius=stage.r, sample_weight=q, tol=HINGE_TOL).x
    return WeightedProposal(v, X, y, q=q, X_removed=T.X[removed])


def learn_in_three_bands(oracle: Oracle, *, n: int, step: Step, width: float = 2, tau: float = 0.5) -> Fit:
    """Localization on a one-shot learner's budget: round 0 and three bands, with n/4 labels each.

    The radii are 0.5, 0.35 and 0.245, with γ = width·r and τ = tau·γ. The data must be isotropic.
    """
    schedule = FixedSchedule(n=check.integer("n", n, 4) // 4, r0=0.5, width=width, tau=tau, shrink=0.7)
    return localize(oracle, step, schedule, n_rounds=3, whiten=False)


def default_schedule(d: int) -> Schedule:
    """It is fixed, so an adversary who keeps w moving cannot stall it. The band is `learn_agnostic`'s.

    60 labels a dimension keep the filter's bound near 1. Retries let a poor w0 travel, 0.5 or more each time.
    """
    return FixedSchedule(n=600 + 60 * check.integer("d", d), r0=0.5, width=2, tau=0.5, shrink=0.7, retries=4)


def learn_malicious(
    oracle: Oracle,
    *,
    eta: float,
    epsilon: float,
    schedule: Schedule | None = None,
    w0: ArrayLike | None = None,
    max_labels: int | None = None,
    keep_points: int = 0,
) -> Fit:
    """Learn a halfspace when an adversary replaces a share eta of the examples, points and labels alike.

    This is the algorithm of Awasthi, Balcan and Long (2014), with practical constants. It departs from
    theirs in four ways: it first whitens the data robustly, finds the weights greedily, weighs the hinge
    where they resample, and ends with a check on fresh labels. The defaults aim at a disagreement of at
    most 3·eta, or a distance of epsilon if that is more. The constant is measured, and not proved.

    Parameters
    ----------
    oracle : Oracle
    eta : float in [0, 0.2]
        An upper bound on the malicious rate. The default run ends before γ falls below min(8·eta, 0.7).
    epsilon : float in [1e-9, 1]
        The target for ‖w − w*‖₂, as far as eta allows, in whitened units.
    schedule : Schedule, optional
        By default a `FixedSchedule`.
    w0, max_labels, keep_points
        See `localize`. A round's `proposal` is a `WeightedProposal`, in whitened coordinates.

    Examples
    --------
    >>> import lecture_lib as ll
    >>> problem = ll.Problem(ll.marginals.Gaussian(5), ll.noise.InBand(eta=0.01, length=30), seed=0)
    >>> fit = learn_malicious(problem.oracle(seed=1), eta=0.01, epsilon=0.01)
    >>> fit.stop_reason, problem.disagreement(fit) < 0.03
    ('completed', True)
    """
    d, eta, epsilon = dimension(oracle), check.number("eta", eta, 0, MAX_ETA, "[]"), checked_epsilon(epsilon)
    schedule = default_schedule(d) if schedule is None else checked_schedule(schedule)
    last_radius = max(epsilon / 4, FLOOR * eta / schedule.width)
    return localize(
        oracle,
        filtered_step,
        schedule,
        epsilon=min(1, 4 * last_radius),
        w0=w0,
        max_labels=max_labels,
        keep_points=keep_points,
        verify=within_three_eta(eta, epsilon),
        whiten=partial(robust_whitening, eta=eta),
    )
