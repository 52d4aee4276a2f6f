"""The gate: a learner states its promise, and this module decides whether the labels support it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from .. import _checks as check
from .._checks import Matrix, Vector
from .._warnings import warn
from ..oracles import Oracle, originals
from . import evidence
from .fit import Classifier, Fit, Halfspace, Round
from .reasons import ADVICE, QUIET, LearningWarning
from .view import View, dimension
from .whitening import column_sizes, span_whitener


@dataclass(frozen=True)
class Promise:
    """A localizing learner's promise: its test on fresh labels, and the stop reason if that fails."""

    holds: Callable[[View, Vector], bool]
    failure: str = "check failed"
    enough: float = math.inf  # a lead over a constant that suffices once the promise holds


@dataclass(frozen=True)
class ErrorAtMost:
    """A one-shot learner's promise to miss at most the share `level` of the noisy labels."""

    level: float
    failure: str
    eta: float | None = None  # if given, the mistakes must also look like random flips at this rate


def near_target(oracle: Oracle, *, beta: float, epsilon: float, sparsity: int | None = None) -> Promise:
    """‖w − w*‖ ≤ ε under Massart noise. It is refused at once if its labels could not be stored."""
    d, beta = dimension(oracle), check.number("beta", beta, 0, 1, "(]")
    labels = evidence.labels_to_confirm(d, beta, sparsity)
    check.fits_in_memory(labels, d, f"beta = {beta:g} in {d} dimensions")
    # A side that lost by β would reach a lead of 2/β once in e⁴ times.
    return Promise(partial(evidence.withstands_rivals, beta=beta, epsilon=epsilon), enough=2 / beta)


def at_a_boundary(epsilon: float) -> Promise:
    """‖w − w*‖ ≤ ε, with nothing known of the noise. Under β = 0.15 and less, a right w may fail too."""
    return Promise(partial(evidence.withstands_rivals, beta=0.15, epsilon=epsilon), "lost the target")


def near_best(epsilon: float, failure: str = "lost the target") -> Promise:
    """A disagreement of at most 2ν + ε, for an unknown share ν of flipped labels."""
    return Promise(partial(evidence.has_no_better_rival, epsilon=epsilon), failure)


def within_three_eta(eta: float, epsilon: float) -> Promise:
    """A disagreement of at most 3η, or a distance of at most ε, under malicious noise."""
    return Promise(partial(evidence.errs_below_three_eta, eta=eta, epsilon=epsilon))


def judge_run(view: View, w: Vector, promise: Promise) -> str:
    """The stop reason for w, from labels that it was not trained on."""
    view.tested.clear()  # without the rows that sank the last w, this one would have an easy test
    if view.dim > view.given_dim:  # test what the caller will get
        w = view.frame.inward(view.frame.outward(w))
    holds = promise.holds(view, w) and evidence.beats_constants(view, w, promise.enough)
    return "completed" if holds else promise.failure


def judge_sample(
    view: View,
    h: Classifier | Vector,
    stopped: str | None = None,
    *,
    freedom: float | None = None,
    promise: ErrorAtMost | None = None,
) -> Fit:
    """The fit of a one-shot learner, judged on its own examples with an allowance for fitting them.

    `stopped` is the reason if the algorithm gave up. `freedom` counts what was fitted, by default the
    direction of the vector h and which of its entries are not zero.
    """
    if isinstance(h, np.ndarray):
        if not h.any():
            return conclude(view, None, stopped or "no direction")
        used = view.sparsity or int(np.count_nonzero(h))
        supports = math.lgamma(view.dim + 1) - math.lgamma(used + 1) - math.lgamma(view.dim - used + 1)
        freedom = min(used + supports, view.dim) - 1
        h = Halfspace(view.frame.outward(h))
    X, y = view.examples
    if view.repeats:
        distinct = originals(X, y) == np.arange(len(y))
        X, y = X[distinct], y[distinct]
    return conclude(view, h, stopped or _verdict(h.predict(X), X, y, max(freedom or 0, 0), promise))


def _verdict(says: Vector, X: Matrix, y: Vector, freedom: float, promise: ErrorAtMost | None) -> str:
    n, error, level = len(y), np.mean(says != y), promise.level if promise else 1.0
    slack = 2 * math.sqrt(level * (1 - level) / n)  # two standard errors
    if promise and (error - slack > level or _misfit(says, X, y, promise.eta) > level + 1.5 * slack):
        return promise.failure
    # Fitting k parameters to coins gains a lead of up to √(2kn), half of it on each side.
    luck = 2 + math.sqrt(freedom)
    if says @ y <= luck * math.sqrt(2 * n):
        return "no better than a coin"
    if any(side * y[says == side].sum() <= luck * math.sqrt(np.sum(says == side)) for side in (1, -1)):
        return "no better than a constant"
    return "unconfirmed" if promise and error + slack + freedom / n > level else "completed"


def _misfit(says: Vector, X: Matrix, y: Vector, eta: float | None) -> float:
    """η, plus how far the mistakes are from having the rate η and leaning in no direction."""
    if eta is None:
        return 0
    Z = X / column_sizes(X)
    Z = Z @ span_whitener(Z)  # a lean must show in thin directions too
    c = (says != y) - eta
    lean = (c * says / (np.linalg.norm(Z, axis=1) + 1e-300)) @ Z / len(y)
    return eta + max(abs(c.mean()), float(np.linalg.norm(lean)))


def conclude(view: View, h: Classifier | None, reason: str, rounds: Sequence[Round] = ()) -> Fit:
    """Build the fit, and warn if it did not complete. A run that found no h gets the first axis."""
    if reason not in QUIET:
        advice = ADVICE.get(reason, "the band step ended the run")
        warn(LearningWarning(f"{reason} after {view.labels_used:,} labels: {advice}"))
    h, units = (h, view.frame.units) if h else (Halfspace(np.eye(1, view.given_dim)[0]), None)
    return Fit(h, view.labels_used, view.points_drawn, reason, tuple(rounds), units, view.columns)
