"""Self-checks for lesson 12."""

import math
from collections.abc import Callable

import numpy as np

from .._checks import Matrix, Vector
from ..display.feedback import expect, self_check
from ..experiments import compare
from ..geometry import unit
from ..learners.active_perceptron import perceptron_step
from ..loop import Fit, Schedule, localize
from ..marginals import Sphere
from ..noise import Quadrant
from ..oracles import Oracle
from ..problem import Problem
from ..theory.losses import sigmoid


@self_check
def check_most_updates(most_updates: Callable[[int, float], float]) -> str:
    for d, sigma in [(4, 0.3), (100, 0.5), (1000, 0.1)]:
        # The slowest run: w·w* stays put, and ‖w‖ shrinks as little as it may.
        length, possible = 1.0, 0
        while (length := length * math.sqrt(1 - sigma**2)) >= 1 / math.sqrt(d):
            possible += 1
        bound, case = most_updates(d, sigma), f"With d = {d} and σ = {sigma},"
        expect(bound >= possible, f"{case} a run can make more updates than you allow.")
        expect(bound <= math.log(d) / sigma**2 + 1, f"{case} your bound holds, but a smaller one does too.")
    return "The dimension enters only through its logarithm."


@self_check
def check_gradient(gradient: Callable[[Vector, Matrix, float], Vector]) -> str:
    rng = np.random.default_rng(0)
    for d, sigma in [(3, 0.5), (6, 0.2)]:
        w, Z = unit(rng.standard_normal(d)), rng.standard_normal((40, d))
        g = np.asarray(gradient(w.copy(), Z.copy(), sigma), dtype=float)
        expect(g.shape == (d,), f"Return a vector of length {d}, not an array of shape {g.shape}.")
        expect(
            abs(g @ w) < 1e-8, "Stretching w does not change the loss, so the gradient is orthogonal to w."
        )
        ahead, behind = (
            np.array([sigmoid(Z @ unit(w + h * e), sigma).mean() for e in np.eye(d)]) for h in (1e-6, -1e-6)
        )
        slope = (ahead - behind) / 2e-6
        expect(not np.allclose(g, -slope, atol=1e-6), "That points downhill. The gradient points uphill.")
        expect(g.any() and np.allclose(unit(g), unit(slope), atol=1e-4), "The direction is wrong.")
        expect(np.allclose(g, slope, atol=1e-6), "The direction is right, but a factor is wrong.")
    return "It matches finite differences."


@self_check
def check_schedule(schedule: Schedule) -> str:
    expect(isinstance(schedule, Schedule), "Give a schedule, such as ll.FixedSchedule(n=100).")

    def learn(oracle: Oracle, _: float, labels: int) -> Fit:
        return localize(oracle, perceptron_step, schedule, n_rounds=schedule.max_rounds, max_labels=labels)

    def problem(beta: float, seed: int) -> Problem:
        return Problem(Sphere(3), Quadrant(beta=beta), seed=500 + seed)

    hits = np.sum(compare({"": learn}, problem, [0.4], labels=600, seeds=20)[""].scores <= 0.01)
    expect(hits >= 16, f"{hits} of 20 runs end within 0.01 of w*. Get 16.")
    return f"{hits} of 20 runs end within 0.01 of w*."
