"""Self-checks for lesson 01."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import ConvexHull

from .. import _checks as check
from .._checks import Matrix, Vector
from ..display.feedback import expect, self_check
from ..geometry import sign, unit
from ..learners.circle import learn_fewest_mistakes
from ..marginals import Gaussian
from ..noise import Quadrant
from ..oracles import Pool
from ..problem import Problem


@self_check
def check_fatal_rate(fatal_rate: Callable[[float], float]) -> str:
    for epsilon in (0.01, 0.1, 0.4):
        eta = fatal_rate(epsilon)
        honest = (1 - eta) * epsilon
        case = f"With ε = {epsilon}, your η makes the wrong label of b"
        expect(eta >= honest * (1 - 1e-9), f"{case} rarer than the right one.")
        expect(eta <= honest * (1 + 1e-9), f"{case} more common than the right one. A smaller η will do.")
    return "At this rate both targets produce the same data."


@self_check
def check_fewest_mistakes(fewest_mistakes: Callable[[Matrix, Vector], ArrayLike]) -> str:
    for seed in range(12):
        problem = Problem(Gaussian(2), Quadrant(beta=0.4), seed=seed)
        X, y = problem.sample(40 if seed < 11 else 1500, seed)
        w = unit(fewest_mistakes(X.copy(), y.copy()), "w", 2)
        best = learn_fewest_mistakes(Pool(X, y), n=len(X))
        yours, least = np.sum(sign(X @ w) != y), np.sum(best.predict(X) != y)
        expect(yours <= least, f"On {len(X):,} points your w makes {yours} mistakes, but {least} are enough.")
    return f"On 1,500 examples with quadrant noise it ends {problem.distance(w):.3f} from w*."


@self_check
def check_harmless_flips(among_30: float, among_120: float) -> str:
    rng, means = np.random.default_rng(0), []
    for name, answer, n in [("among_30", among_30, 30), ("among_120", among_120, 120)]:
        # A flip is harmless if y·x is an edge of the cone that all y·x span: a vertex of its cross-section.
        samples = rng.standard_normal((200, n, 4))
        means.append(np.mean([len(ConvexHull(X[:, 1:] / X[:, :1]).vertices) for X in samples]))
        ratio = check.number(name, answer, ends="[)") / means[-1]
        expect(ratio > 0.75, f"{name} is too small. Give a number of labels, not a share.")
        expect(ratio < 1.25, f"{name} is too large. Flip one label at a time, and restore it afterwards.")
    return f"The means are about {means[0]:.0f} and {means[1]:.0f}: the number hardly grows with n."
