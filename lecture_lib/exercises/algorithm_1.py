"""Self-checks for lesson 06."""

import math
from collections.abc import Callable

import numpy as np

from .._checks import Matrix, Vector
from ..display.feedback import expect, self_check
from ..geometry import unit
from ..learners.massart import learn_massart
from ..learners.one_shot import learn_average
from ..loop import FixedSchedule, Proposal, Step
from ..marginals import Gaussian
from ..noise import Custom, Quadrant
from ..problem import Problem
from ..solvers import hinge_in_ball


@self_check
def check_largest_rho(largest_rho: Callable[[float, float, float], float]) -> str:
    xi = np.geomspace(1e-5, 10, 20_001)
    for c1, c2, lam in [(1.2, 2.4, 0.1), (0.5, 3.0, 0.3), (2.0, 1.0, 0.02)]:
        rho = largest_rho(c1, c2, lam)
        expect(rho > 0, "ρ must be positive.")
        best = np.min(c1 * xi + c2 * math.sqrt(rho) / xi)
        case = f"With c₁ = {c1}, c₂ = {c2} and λ = {lam},"
        expect(best <= 1.001 * lam, f"{case} no ξ brings the bound down to λ: your ρ is too large.")
        expect(best >= 0.999 * lam, f"{case} the best ξ leaves room to spare: ρ can be larger.")
    return "No choice of τ escapes the fourth power."


@self_check
def check_linear_step(step: Step) -> str:
    problem = Problem(Gaussian(4), Quadrant(beta=0.4))
    for seed, r in enumerate([0.5, 0.1]):
        stage = FixedSchedule(n=300).stage(unit([1, seed, 2, -1]), r)
        oracle = problem.oracle(seed)
        proposal = step(oracle, stage)
        expect(isinstance(proposal, Proposal), "Return ll.Proposal(v).")
        expect(oracle.labels_used == stage.n, "Label exactly stage.n points.")
        expect(oracle.points_drawn > stage.n, "Draw from stage.band, not from the whole law.")
        expect(np.linalg.norm(proposal.v - stage.w) <= r * (1 + 1e-9), "v lies outside the ball B(w, r).")
        X, y = problem.sample(stage.n, seed, stage.band)
        best = hinge_in_ball(X, y, tau=100, center=stage.w, radius=r, tol=1e-12).x
        expect(
            np.allclose(proposal.v, best, atol=1e-4), "v is in the ball, but it does not minimize the loss."
        )
    return "It matches the hinge solver at τ = 100."


@self_check
def check_adversary(flip_probability: Callable[[Matrix, Vector], Vector]) -> str:
    problem = Problem(Gaussian(2), Custom(flip_probability, beta=0.2), w_star=[0, 1])
    distance = problem.distance(learn_average(problem.oracle(), n=1_000_000))
    expect(distance >= 0.68, f"Averaging ends {distance:.2f} from w*. Push it to 0.68.")
    fit = learn_massart(problem.oracle(), beta=0.2, epsilon=0.01)
    outcome = "within" if problem.distance(fit) <= 0.01 else "beyond"
    return f"Averaging ends {distance:.2f} from w*. Algorithm 1 ends {outcome} 0.01."
