"""Why a run ends, and the warning that says so."""

from contextlib import AbstractContextManager

from .._warnings import diverted

QUIET = ("completed", "rounds played")
ADVICE = {
    "unconfirmed": "too few labels are left to test the promise, so epsilon is unconfirmed; the fit may be "
    "good. Use more distinct rows or a larger epsilon",
    "out of points": "the oracle has too few points in the band, so epsilon is unconfirmed; "
    "use more data or a larger epsilon",
    "out of labels": "max_labels ran out first",
    "out of rounds": "the last round came too soon; allow more rounds or more labels a round, "
    "or in boosting a larger kappa",
    "check failed": "fresh labels contradict the result; the noise may be stronger than stated, "
    "the schedule too fast, a sparsity too low, or the boundary may miss the origin",
    "lost the target": "on fresh labels, a constant guess does as well as w, or a nearby rival far better; "
    "the schedule may be too fast, a sparsity too low, or the boundary may miss the origin",
    "no direction": "the labels favour no direction",
    "no better than a coin": "the result agrees with the labels no more than luck explains; use more labels",
    "no better than a constant": "luck explains the result's lead over always guessing one class; "
    "a class may be too rare, or the boundary may miss the origin",
    "eta does not fit": "the result's mistakes do not look like random flips; eta must be the true flip "
    "rate, the same at every point, and the boundary must pass through the origin",
    "error above eta": "w errs on clearly more than eta + epsilon of the labels; "
    "eta may be too low, the steps too few, or the boundary may miss the origin",
    "poor fit": "the result misses far more labels than eta explains; "
    "the degree or eta may be too low, or n too small",
    "not separable": "no halfspace through the origin strictly separates the labels; "
    "use a learner that tolerates noise",
    "out of passes": "the perceptron still makes mistakes; the labels are noisy, "
    "or the margin is so thin that it needs a larger max_passes",
}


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
