"""The one place that builds a `Fit`, and warns of a run that did not complete."""

from collections.abc import Sequence
from contextlib import AbstractContextManager

import numpy as np

from .._checks import Vector
from .._warnings import diverted, warn
from .fit import Classifier, Fit, Halfspace, Round
from .view import View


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


ADVICE = {
    "out of labels": "max_labels ran out first",
    "out of points": "the oracle has too few points in the band; use more data or a larger epsilon",
    "out of rounds": "the last round came too soon; allow more rounds or more labels a round, "
    "or in boosting a larger kappa",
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


def conclude(
    view: View, h: Classifier | Vector, reason: str = "completed", rounds: Sequence[Round] = ()
) -> Fit:
    """The fit for a classifier, or for a vector in the view's coordinates."""
    if isinstance(h, np.ndarray):
        reason = reason if h.any() or reason != "completed" else "no direction"
        h = Halfspace(view.outward(h) if h.any() else np.eye(1, view.dim)[0])
    if reason not in ("completed", "rounds played"):
        advice = ADVICE.get(reason, "the band step ended the run")
        warn(LearningWarning(f"{reason} after {view.labels_used:,} labels: {advice}"))
    return Fit(h, view.labels_used, view.points_drawn, reason, tuple(rounds))
