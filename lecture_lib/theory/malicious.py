"""How much malicious noise can be tolerated: by any learner, and by a given one."""

from collections.abc import Callable, Iterable

import numpy as np

from .. import _checks as check
from .._checks import Seed
from ..loop import Fit, may_fail
from ..marginals import Marginal
from ..noise import Malicious
from ..oracles import Oracle
from ..problem import Problem

HIGHEST, LOWEST = 0.2, 0.0003  # the rates that are searched
STEP = 0.75


def two_point_failures(*, eta: float, epsilon: float, n: int, runs: int = 4000, seed: Seed = 0) -> float:
    """In the style of Kearns and Li: the share of runs in which a majority vote gets the rare point wrong.

    The point has mass epsilon, and the adversary always plays it with the wrong label. A coin breaks ties.

    >>> two_point_failures(eta=0.05, epsilon=0.1, n=10_000)
    0.0
    """
    eta, epsilon = check.number("eta", eta, 0, 1, "[]"), check.number("epsilon", epsilon, 0, 1, "[]")
    shares = [(1 - eta) * epsilon, eta, (1 - eta) * (1 - epsilon)]
    counts = check.generator(seed).multinomial(
        check.integer("n", n), shares, check.integer("runs", runs, 1, 10_000_000)
    )
    true_votes, false_votes, _ = counts.T
    return float(np.mean((1 + np.sign(false_votes - true_votes)) / 2))


def tolerated_rate(
    learner: Callable[[Oracle], Fit],
    marginal: Marginal,
    attacks: Iterable[Callable[..., Malicious]],
    *,
    epsilon: float,
    seed: int = 0,
) -> float:
    """The largest η up to 0.2 at which no attack pushes the disagreement above epsilon, or 0 if none is.

    An attack is called as attack(eta=η). We lower η in steps until the attack fails, and interpolate within
    the last step. That assumes that a lower η never helps an attack. A finite list of attacks can only
    overstate what a learner tolerates.
    """
    epsilon, eta = check.number("epsilon", epsilon, 0, 1), HIGHEST

    def error(noise: Malicious) -> float:
        problem = Problem(marginal, noise, seed=seed)
        with may_fail():
            return problem.disagreement(learner(problem.oracle(seed)))

    for attack in attacks:
        errors = [error(attack(eta=eta))]
        while errors[-1] > epsilon:
            if (eta := STEP * eta) < LOWEST:
                return 0.0
            errors.append(error(attack(eta=eta)))
        if len(errors) > 1:
            eta = float(np.interp(epsilon, [errors[-1], errors[-2]], [eta, eta / STEP]))
    return eta
