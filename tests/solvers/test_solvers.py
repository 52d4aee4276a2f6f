"""The dense solvers against the cvxpy statements, on ordinary inputs and on every known trap."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lecture_lib as ll
from lecture_lib.marginals import Gaussian
from lecture_lib.noise import Random
from lecture_lib.polynomials import monomials
from lecture_lib.solvers import SolverWarning, hinge, hinge_in_ball, hinge_loss, l1_regression, statements

seeds = st.integers(0, 2**32)


def noisy_signs(margin, rng, rate=0.2):
    return np.where(margin >= 0, 1.0, -1.0) * rng.choice([1, -1], len(margin), p=[1 - rate, rate])


def assert_l1_optimal(A, y, same_span=None, **options):
    """`same_span` is a well-conditioned matrix with A's column space, where cvxpy can be trusted."""
    solution = l1_regression(A, y, **options)
    _, best = statements.solve(statements.l1_regression(A if same_span is None else same_span, y, **options))
    assert np.abs(A @ solution.x - y).mean() == pytest.approx(solution.objective, abs=1e-12)
    assert solution.objective == pytest.approx(best, abs=1e-6)
    assert solution.gap <= 1e-7
    return solution


def assert_hinge_optimal(X, y, **ball):
    solution = hinge_in_ball(X, y, **ball)
    # Clarabel may end 1e-8 outside the ball, which a tiny τ magnifies. So score its point inside the ball.
    v, minimum = statements.solve(statements.hinge_in_ball(X, y, **ball))
    offset = v - ball["center"]
    v = ball["center"] + offset * min(1, ball["radius"] / (np.linalg.norm(offset) or 1))
    feasible = np.average(hinge_loss(v, X, y, ball["tau"]), weights=ball.get("sample_weight"))
    loss = np.average(hinge_loss(solution.x, X, y, ball["tau"]), weights=ball.get("sample_weight"))
    assert np.linalg.norm(solution.x - ball["center"]) <= ball["radius"] * (1 + 1e-9) + 1e-15
    assert loss == pytest.approx(solution.objective, abs=1e-9)
    assert minimum - 1e-6 * max(1, minimum) <= solution.objective <= feasible + 1e-6
    assert solution.gap <= 1e-7
    return solution


@given(
    seeds, st.integers(1, 150), st.integers(1, 25), st.sampled_from(["signs", "real", "exact", "constant"])
)
def test_l1_agrees_with_cvxpy(seed, n, p, kind):
    rng = np.random.default_rng(seed)
    A = np.column_stack([np.ones(n), rng.standard_normal((n, p - 1))])
    exact = A @ rng.standard_normal(p)
    targets = {"signs": noisy_signs(exact, rng), "real": exact + rng.laplace(size=n), "exact": exact}
    assert_l1_optimal(A, targets.get(kind, np.ones(n)))


@given(seeds, st.sampled_from(["thin band", "shifted", "collinear", "duplicate", "zero", "scales", "ties"]))
def test_l1_survives_ill_conditioning(seed, trap):
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((150, 3))
    y = noisy_signs(X[:, 0] + X[:, 1], rng)
    if trap == "ties":
        X = X.round()
    clean = monomials(X, 2)
    A = {
        "thin band": monomials(X * [1e-6, 1, 1], 2),
        "shifted": monomials(X + np.array([1e3, 0, -50]), 2),
        "collinear": np.column_stack([clean[:, :-1], clean[:, 1] + 1e-7 * clean[:, -1]]),
        "duplicate": np.hstack([clean, clean[:, :4]]),
        "zero": np.column_stack([np.zeros(150), clean]),
        "scales": clean * 10.0 ** rng.integers(-100, 100, 10),
        "ties": clean,
    }[trap]
    assert_l1_optimal(A, y, same_span=clean)


@pytest.mark.parametrize("degree", [12, 16, 20])
def test_l1_at_high_degree(degree):
    rng = np.random.default_rng(degree)
    x = rng.standard_normal(600)
    orthonormal, _ = np.linalg.qr(np.polynomial.chebyshev.chebvander(x / np.abs(x).max(), degree))
    assert_l1_optimal(monomials(x[:, None], degree), noisy_signs(x, rng), same_span=orthonormal)


@given(seeds, st.sampled_from([0, 0.01, 0.5, 3, 1e3]))
def test_l1_with_a_bound_on_the_coefficients(seed, bound):
    rng = np.random.default_rng(seed)
    A = rng.standard_normal((40, rng.integers(1, 60)))
    solution = assert_l1_optimal(A, noisy_signs(A[:, 0], rng), l1_bound=bound)
    assert np.abs(solution.x).sum() <= bound * (1 + 1e-12)


@pytest.mark.parametrize("scale", [1e-12, 1e5])
def test_l1_follows_the_scale_of_y(scale):
    rng = np.random.default_rng(0)
    A, y = rng.standard_normal((101, 3)), rng.standard_normal(101)
    assert l1_regression(A, scale * y).x / scale == pytest.approx(l1_regression(A, y).x, abs=1e-4)


def test_l1_of_a_zero_matrix():
    solution = l1_regression(np.zeros((3, 2)), [1, -2, 3])
    assert (solution.objective, solution.gap, *solution.x) == (2, 0, 0, 0)


@given(
    seeds,
    st.integers(1, 200),
    st.integers(1, 30),
    st.sampled_from([1e-3, 0.1, 1, 3]),
    st.sampled_from([0.1, 4, 100, 1e4]),
    st.sampled_from([0, 0.2, 0.5]),
    st.booleans(),
)
def test_hinge_agrees_with_cvxpy(seed, n, d, radius, radius_over_tau, rate, weighted):
    rng = np.random.default_rng(seed)
    X, center = rng.standard_normal((n, d)), np.eye(d)[0]
    X[:, 0] *= min(radius, 1)
    y = noisy_signs(X @ (center + radius * rng.standard_normal(d) / d**0.5), rng, rate)
    weights = np.append(1.0, rng.random(n - 1) * (rng.random(n - 1) < 0.7)) if weighted else None
    assert_hinge_optimal(
        X, y, tau=radius / radius_over_tau, center=center, radius=radius, sample_weight=weights
    )


@given(seeds, st.sampled_from(["one class", "zero column", "duplicates", "zero", "no radius", "no center"]))
def test_hinge_survives_degenerate_input(seed, trap):
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((80, 4))
    y = np.ones(80) if trap == "one class" else noisy_signs(X[:, 0], rng)
    X = {"zero column": X * [1, 1, 0, 1], "duplicates": X.round()[:, [0, 0, 1, 1]], "zero": 0 * X}.get(
        trap, X
    )
    center = np.zeros(4) if trap == "no center" else np.full(4, 0.5)
    assert_hinge_optimal(X, y, tau=0.1, center=center, radius=0 if trap == "no radius" else 1)


@given(seeds, st.sampled_from([1e-1, 1e-2, 1e-3]))
def test_a_loose_gap_still_bounds_the_error(seed, tol):
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((200, 4))
    y, ball = noisy_signs(X[:, 0], rng), {"tau": 0.2, "center": np.full(4, 0.5), "radius": 0.7}
    for loose, program in [
        (l1_regression(X, y, tol=tol), statements.l1_regression(X, y)),
        (hinge_in_ball(X, y, **ball, tol=tol), statements.hinge_in_ball(X, y, **ball)),
    ]:
        assert loose.objective - statements.solve(program)[1] <= loose.gap + 1e-8 <= tol + 1e-8


def test_an_unfinished_solve_warns(monkeypatch):
    monkeypatch.setattr(hinge, "MAX_STEPS", 1)
    rng = np.random.default_rng(0)
    X = rng.standard_normal((200, 4))
    with pytest.warns(SolverWarning, match="duality gap"):
        solution = hinge_in_ball(X, noisy_signs(X[:, 0], rng), tau=0.01, center=np.ones(4), radius=1.5)
    assert solution.gap > 1e-7


@pytest.mark.parametrize("tol", [0.1, 0.01])
def test_the_gap_of_a_bounded_regression_is_a_true_bound(tol):
    X, y = ll.Problem(Gaussian(8), Random(beta=0.8)).sample(100)
    _, least = statements.solve(statements.l1_regression(X, y, l1_bound=0.5))
    found = l1_regression(X, y, l1_bound=0.5, tol=tol)
    assert found.objective - found.gap - 1e-7 <= least <= found.objective + 1e-7
