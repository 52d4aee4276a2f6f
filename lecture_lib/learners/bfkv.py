"""Random noise under any law, in the style of Blum, Frieze, Kannan and Vempala (1996)."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _checks as check
from .._checks import Matrix, Seed, Vector
from ..geometry import sign
from ..loop import Fit, View, judge_sample
from ..loop.gate import ErrorAtMost
from ..loop.whitening import span_whitener, without_wild_rows
from ..oracles import Oracle

OUTLIER = 20  # a whitened point is set aside if its squared length is this many times the mean
STARTS, UPDATES = 4, 40  # of the perceptron. Its steps are projections, so a few dozen settle it.
MAX_RULES = 50  # each takes most of what is left, so this only ends a run that has stalled


@dataclass(frozen=True, eq=False)
class Rule:
    """With z = x @ M: say sign(w·z), unless z is an outlier or the cosine of w and z is within ±sigma."""

    M: Matrix
    w: Vector
    sigma: float

    def applies(self, X: Matrix) -> NDArray[np.bool_]:
        Z = X @ self.M
        lengths = np.linalg.norm(Z, axis=1)
        return (lengths**2 <= OUTLIER * len(self.w)) & (np.abs(Z @ self.w) > self.sigma * lengths)


@dataclass(frozen=True, eq=False)
class DecisionList:
    """The first rule that applies decides. The last rule takes whatever is left."""

    rules: tuple[Rule, ...]

    def predict(self, X: ArrayLike) -> Vector:
        *earlier, last = self.rules
        X = check.matrix("X", X, len(last.M), min_rows=0)
        y = sign(X @ last.M @ last.w)
        for rule in reversed(earlier):
            y = np.where(rule.applies(X), sign(X @ rule.M @ rule.w), y)
        return y


def spread_out(X: Matrix) -> tuple[Matrix, NDArray[np.bool_]]:
    """Whiten, set outliers aside, and repeat until none remain. Returns the map and the rows kept."""
    kept = np.abs(X).max(axis=1) > 0
    while True:
        scales = np.abs(X[kept]).max(axis=0)
        scales[scales == 0] = math.inf  # a column of zeros gets no weight
        M = (span_whitener(X[kept] / scales) / scales[:, None])[:, ::-1]
        outliers = np.sum((X[kept] @ M) ** 2, axis=1) > OUTLIER * M.shape[1]
        if not outliers.any():
            return M, kept
        kept[kept] = ~outliers


def _unit_rows(Z: Matrix) -> Matrix:
    return Z / (np.linalg.norm(Z, axis=1, keepdims=True) + 1e-300)


def noisy_perceptron(Z: Matrix, y: Vector, eta: float, sigma: float, rng: np.random.Generator) -> Vector:
    """For unit rows Z, a unit w that errs little more than η on the set S where |w·z| > σ."""
    W, best, least = rng.standard_normal((STARTS // 2, Z.shape[1])), Z[0], math.inf
    W = np.vstack([W, -W])  # half the starts make an acute angle with w*
    for _ in range(UPDATES):
        W = _unit_rows(W)
        margins = W @ Z.T
        S, wrong = np.abs(margins) > sigma, margins * y < 0
        size = S.sum(axis=1) + 1e-9
        errors = (S & wrong).sum(axis=1) / size + 1 / np.sqrt(size)  # a small S proves little
        if errors.min() < least:
            best, least = W[errors.argmin()].copy(), errors.min()
        # The mean of wrong − η is 1 − 2η on true mistakes and 0 elsewhere, so the flips cancel.
        U = -(S * (wrong - eta) * np.sign(margins)) @ Z
        W -= U * (np.sum(W * U, axis=1) / (np.sum(U * U, axis=1) + 1e-300))[:, None]
    return best


def learn_bfkv(
    oracle: Oracle, *, n: int, eta: float | None = None, epsilon: float = 0.02, seed: Seed = 0
) -> Fit:
    """A decision list that aims at disagreement `epsilon`, if every label flips with probability `eta`.

    The points may follow any law, with no margin. The flip rate must be known and the same everywhere. If
    the list's mistakes on the n examples do not look like such flips, `stop_reason` says so. `fit.w` is None.
    The steps follow the paper's outline, with small constants that no proof covers.

    Examples
    --------
    >>> import lecture_lib as ll
    >>> problem = ll.Problem(ll.marginals.Laplace(3), ll.noise.Random(beta=0.8))
    >>> problem.disagreement(learn_bfkv(problem.oracle(), n=20_000, eta=0.1)) < 0.02
    True
    """
    eta = check.number("eta", check.known(eta, "eta, the probability that a label is flipped"), 0, 0.5, "[)")
    view, epsilon = View(oracle, whiten=False), check.number("epsilon", epsilon, 0, 1)
    rng = check.generator(seed)
    X, y = without_wild_rows(*view.labelled(n))  # no rule takes them, so they would crowd the later ones
    left = np.flatnonzero(X.any(axis=1))
    if not len(left):
        raise ValueError("every point is the zero vector, so there is nothing to learn")
    rules: list[Rule] = []
    for _ in range(MAX_RULES):
        M, kept = spread_out(X[left])
        Z, sigma = _unit_rows(X[left[kept]] @ M), 0.2 / math.sqrt(M.shape[1])
        rules.append(Rule(M, noisy_perceptron(Z, y[left[kept]], eta, sigma, rng), sigma))
        left = left[~rules[-1].applies(X[left])]
        if len(left) <= epsilon / 4 * len(y):
            break

    h = DecisionList(tuple(rules))
    promise = ErrorAtMost(eta + (1 - 2 * eta) * epsilon, "eta does not fit", eta)
    return judge_sample(view, h, freedom=sum(len(rule.w) for rule in rules), promise=promise)
