"""The hinge over an L2 ball and an L1 ball, against its cvxpy statement."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lecture_lib as ll
from lecture_lib.marginals import Gaussian
from lecture_lib.noise import Random
from lecture_lib.solvers import hinge_in_ball, statements
from lecture_lib.solvers.hinge import distance_to_l1_ball


@given(
    st.integers(0, 2**32),
    st.integers(1, 60),
    st.integers(1, 80),
    st.sampled_from([0.01, 0.3, 1]),
    st.sampled_from([0.5, 4, 30]),
    st.sampled_from(["origin", "centred", "barely meeting", "slack", "weighted", "start"]),
)
def test_agrees_with_cvxpy(seed, n, d, radius, radius_over_tau, kind):
    rng = np.random.default_rng(seed)
    center = rng.standard_normal(d) * (np.arange(d) < (d if kind == "barely meeting" else 3))
    center /= np.linalg.norm(center)
    X = rng.standard_normal((n, d))
    X -= (1 - radius) * np.outer(X @ center, center)
    y = np.where(X @ center + radius * X[:, -1] + 0.3 * radius * rng.standard_normal(n) > 0, 1.0, -1.0)
    size = np.abs(center).sum()
    balls = {"tau": radius / radius_over_tau, "center": center, "radius": radius, "l1_bound": size + radius}
    balls |= {
        "centred": {"l1_center": center, "l1_bound": 2 * radius},
        "barely meeting": {"l1_bound": size / 2, "radius": 1.2 * distance_to_l1_ball(center, size / 2)},
        "slack": {"l1_bound": 100.0},
        "weighted": {"sample_weight": np.append(1.0, rng.random(n - 1) * (rng.random(n - 1) < 0.7))},
        "start": {"center": np.zeros(d), "radius": 1.0, "tau": 1.0},
    }.get(kind, {})
    _, best = statements.solve(statements.hinge_in_two_balls(X, y, **balls))
    for tol in (1e-2, 1e-7):
        solution = hinge_in_ball(X, y, **balls, tol=tol)
        assert np.linalg.norm(solution.x - balls["center"]) <= balls["radius"] * (1 + 1e-9)
        assert np.abs(solution.x - balls.get("l1_center", 0)).sum() <= balls["l1_bound"] * (1 + 1e-9)
        assert solution.gap <= tol
        assert -1e-6 <= solution.objective - best <= solution.gap + 1e-6 * max(1, best)


def test_balls_that_touch_or_do_not_meet():
    ball = {"X": np.eye(2), "y": [1, 1], "tau": 1, "center": [2, 0], "l1_bound": 1}
    assert hinge_in_ball(**ball, radius=1).x.tolist() == [1, 0]
    with pytest.raises(ValueError, match="l1_bound leaves nothing in the ball"):
        hinge_in_ball(**ball, radius=0.9)


def test_a_huge_ball_changes_nothing():
    rng = np.random.default_rng(0)
    X, y = rng.standard_normal((50, 8)), rng.choice([-1, 1], 50)
    solve = partial(hinge_in_ball, X, y, tau=1, center=np.zeros(8), l1_bound=0.5, tol=1e-5)
    assert solve(radius=1e12).objective == pytest.approx(solve(radius=0.6).objective, abs=1e-5)


def test_two_balls_count_the_coordinates_that_never_move():
    X, y = ll.Problem(Gaussian(150), Random(beta=0.8), sparsity=3).sample(40)
    dense = np.random.default_rng(0).standard_normal(150) / 20
    balls = {"tau": 1, "center": np.zeros(150), "radius": 1, "l1_center": dense, "l1_bound": 0.5}
    _, least = statements.solve(statements.hinge_in_two_balls(X, y, **balls))
    assert hinge_in_ball(X, y, tol=1e-4, **balls).objective == pytest.approx(least, abs=1e-4)
