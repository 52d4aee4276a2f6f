"""Self-checks for lesson 02."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from .. import _checks as check
from .._checks import Vector
from ..display.feedback import expect, self_check
from ..learners.circle import learn_fewest_mistakes
from ..marginals import Gaussian
from ..noise import Random
from ..problem import Problem
from ..theory.lemma_1 import reach, score


@self_check
def check_least_excess(least_excess: Callable[[float, float], float]) -> str:
    n = 10_000
    for alpha in (1.0, 0.5, 3.0):
        prices = ((np.arange(n) + 0.5) / n) ** (1 / alpha)  # a share t^α of them is at most t
        least = reach((1 - prices) / 2).least
        for D in (0.1, 0.5, 0.9):
            ratio, case = least_excess(D, alpha) / least[round(D * n)], f"With D = {D} and α = {alpha},"
            expect(ratio <= 1.001, f"{case} some classifier has less excess error than your bound.")
            expect(ratio >= 0.999, f"{case} your bound holds, but no classifier comes down to it.")
    return "The cone's lower edge has become a curve, flat at the origin."


@self_check
def check_furthest(furthest: Callable[[Vector, float], ArrayLike]) -> str:
    rng = np.random.default_rng(0)
    for name, eta in [("Massart", rng.uniform(0, 0.4, 200)), ("adversarial", 1.0 * (rng.random(200) < 0.1))]:
        for budget in (0.002, 0.051, 0.302):
            disagrees = np.asarray(furthest(eta.copy(), budget))
            expect(disagrees.shape == eta.shape and disagrees.dtype == bool, "Return n booleans.")
            found, limits = score([disagrees], eta), reach(eta)
            case = f"Under {name} noise with a budget of {budget},"
            expect(found.excess_error[0] <= budget, f"{case} your excess error is over the budget.")
            best = limits.disagreement[limits.least <= budget].max()
            expect(found.disagreement[0] > best - 1e-9, f"{case} a classifier can disagree more than yours.")
    return "No classifier within the budget is further from w*."


@self_check
def check_labels_needed(labels_needed: Callable[[float], float]) -> str:
    for beta in (0.6, 0.3, 0.1):
        n = round(check.number("labels_needed(beta)", labels_needed(beta), 1, 50_000, "[]"))
        problem = Problem(Gaussian(2), Random(beta=beta))
        fits = (learn_fewest_mistakes(problem.oracle(seed), n=n) for seed in range(100))
        median = np.median([problem.disagreement(fit) for fit in fits])
        case = f"At β = {beta}, your {n:,} labels give a median disagreement of {median:.2g}:"
        expect(median <= 0.035, f"{case} too few.")
        expect(median >= 0.011, f"{case} far fewer would do.")
    return "Halving β costs about four times the labels."
