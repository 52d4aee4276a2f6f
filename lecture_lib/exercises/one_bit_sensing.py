"""Self-checks for lesson 07."""

import math
from collections.abc import Callable

import numpy as np

from .._checks import Vector
from ..display.feedback import expect, self_check
from ..learners.sparse_agnostic import learn_sparse_agnostic
from ..marginals import Gaussian
from ..noise import Adversarial
from ..problem import Problem
from ..solvers.two_balls import TwoBalls


@self_check
def check_l1_radius(l1_radius: Callable[[int, float], float]) -> str:
    for t, r in [(4, 0.1), (25, 0.01), (9, 0.3)]:
        # v takes nearly √t·r off the support of w, and spreads twice that thinly over the other entries.
        reached = 0.999 * 3 * math.sqrt(t) * r
        case = f"With t = {t} and r = {r},"
        expect(l1_radius(t, r) >= reached, f"{case} some allowed v is further from w than that.")
        expect(l1_radius(t, r) <= 1.002 * reached, f"{case} no allowed v is that far from w. Sharpen it.")
    return "The radius shrinks with r, so the 1/ε² leaves the count of labels."


@self_check
def check_best_vector(best_vector: Callable[[Vector, int], Vector]) -> str:
    rng = np.random.default_rng(0)
    for g, t in [
        (rng.standard_normal(50), 3),
        (rng.standard_normal(400) / 50, 10),
        (2.0 ** -np.arange(9), 5),
    ]:
        v = np.asarray(best_vector(g.copy(), t), dtype=float)
        expect(v.shape == g.shape, "Return a vector as long as g.")
        expect(np.linalg.norm(v) <= 1.001, "v lies outside the unit L2 ball.")
        expect(np.abs(v).sum() <= 1.001 * math.sqrt(t), "v lies outside the L1 ball of radius √t.")
        best, _ = TwoBalls(1.0, np.zeros_like(g), math.sqrt(t)).support(g)
        expect(v @ g >= 0.999 * best, "v lies in both balls, but another vector has a larger v·g.")
    return "That is the whole of Plan and Vershynin's convex program."


@self_check
def check_adversary(noise: Adversarial) -> str:
    expect(isinstance(noise, Adversarial), "Pass an adversary, such as Mine(nu=0.01).")
    expect(noise.nu <= 0.01, "You may flip a share ν = 0.01 at most.")
    problems = [Problem(Gaussian(30), noise, sparsity=5, seed=seed) for seed in range(9)]
    fits = [learn_sparse_agnostic(p.oracle(i), sparsity=5, epsilon=0.01) for i, p in enumerate(problems)]
    distance = np.median([p.distance(fit) for p, fit in zip(problems, fits, strict=True)])
    expect(distance >= 0.038, f"Algorithm 3 ends {distance:.3f} from w*. Push it to 0.038.")
    return "You beat the wedge. The distance is still a small multiple of ν."
