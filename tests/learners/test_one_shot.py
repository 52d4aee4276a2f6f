"""The noiseless learners, and the one-shot baselines."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from references import cases
from scipy.special import ndtri

import lecture_lib as ll
from lecture_lib.estimators import logistic_regression
from lecture_lib.learners.circle import learn_fewest_mistakes
from lecture_lib.learners.noiseless import consistent_vector, learn_consistent, learn_perceptron, perceptron
from lecture_lib.learners.one_shot import learn_logistic
from lecture_lib.marginals import Ball, Gaussian, Laplace
from lecture_lib.noise import Cluster, Far, Quadrant, Random, Tsybakov
from lecture_lib.theory.averaging import mean_of_yx

LEARNERS = [learn_consistent, learn_perceptron]


@pytest.mark.parametrize("learn", LEARNERS)
@pytest.mark.parametrize("scale", [1, 1e-100, 1e100, np.array([1e-8, 1, 1e8])])
def test_clean_data_are_fitted_at_any_scale(learn, scale):
    X, y = ll.Problem(Laplace(3)).sample(60)
    X, y = np.vstack([X * scale, np.zeros(3)]), np.append(y, 1)
    fit = learn(ll.Pool(X.tolist(), y > 0), n=61)
    assert np.array_equal(fit.predict(X), y)
    assert (fit.stop_reason, fit.labels_used) == ("completed", 61)


@pytest.mark.parametrize(
    ("learn", "reason"),
    [(learn_consistent, "not separable"), (partial(learn_perceptron, max_passes=5), "out of passes")],
)
def test_noise_is_announced(learn, reason):
    problem = ll.Problem(Gaussian(3), Random(beta=0.8))
    with pytest.warns(ll.LearningWarning, match=reason):
        fit = learn(problem.oracle(), n=2000)
    assert fit.stop_reason == reason and problem.distance(fit) < 0.15
    for X, y in [([[1, 1], [1, 1]], [1, -1]), ([[0, 0], [1, 1]], [-1, 1]), ([[0, 0]], [-1])]:
        with pytest.warns(ll.LearningWarning, match=reason):
            learn(ll.Pool(X, y), n=2)


@pytest.mark.parametrize("scale", [1, 1e-12])
def test_the_bare_algorithms_take_lists_and_labels_0_1(scale):
    X, y = ll.Problem(Gaussian(3)).sample(30)
    data = (scale * X).tolist(), (y > 0).astype(int).tolist()
    for v in (consistent_vector(*data), list(perceptron(*data, 1000))[-1]):
        assert np.array_equal(ll.sign(X @ v), y)


@pytest.mark.parametrize("noise", [Far(nu=0.1), Cluster(eta=0.1)])
def test_distant_errors_mislead_the_average_but_not_the_count_of_mistakes(noise):
    problem = ll.Problem(Gaussian(2), noise)
    assert problem.distance(learn_fewest_mistakes(problem.oracle(), n=5000)) < 0.02
    assert problem.distance(ll.learn_average(problem.oracle(), n=5000)) > 0.3


def test_the_program_is_feasible_exactly_when_a_half_plane_holds_every_yx():
    outcomes = set()
    for seed in range(60):
        X, y = ll.Problem(Gaussian(2), Random(beta=0.7)).sample(8, seed)
        angles = np.sort(np.arctan2(y * X[:, 1], y * X[:, 0]))
        separable = np.diff(angles, append=angles[0] + 2 * np.pi).max() > np.pi
        assert (consistent_vector(X, y) is not None) == separable
        outcomes.add(separable)
    assert outcomes == {False, True}


@pytest.mark.parametrize("seed", range(5))
def test_the_perceptron_keeps_novikoffs_bound(seed):
    problem = ll.Problem(Gaussian(4), seed=seed)
    X, _ = problem.sample(200, seed)
    X = X[np.abs(X @ problem.w_star) > 0.3]
    y = problem.clean_labels(X)
    path = list(perceptron(X, y, 10_000))
    assert len(path) <= (X**2).sum(axis=1).max() / 0.3**2
    assert (y * (X @ path[-1]) > 0).all()


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("alpha", lambda: Tsybakov(alpha=0)),
        ("width", lambda: Tsybakov(alpha=1, width=-1)),
        ("n", lambda: learn_consistent(ll.Problem(Gaussian(2)).oracle(), n=0)),
        ("oracle", lambda: learn_consistent(np.eye(2), n=2)),
        ("max_passes", lambda: learn_perceptron(ll.Problem(Gaussian(2)).oracle(), n=5, max_passes=0)),
        ("problem", lambda: mean_of_yx(ll.Problem(Gaussian(3)))),
        ("problem", lambda: mean_of_yx(ll.Problem(Ball(2)))),
    ],
)
def test_the_error_names_the_argument(name, call):
    with pytest.raises(ValueError, match=rf"^{name}\b"):
        call()


@pytest.mark.parametrize("penalty", [1e-5, 0.1])
def test_logistic_regression_matches_scikit_learn(penalty):
    X, y = ll.Problem(Laplace(4), Far(nu=0.05)).sample(3000)
    reference = logistic_regression(C=1 / (penalty * 3000), fit_intercept=False, tol=1e-10).fit(X, y)
    assert ll.angle(learn_logistic(ll.Pool(X, y), n=3000, penalty=penalty).w, reference.coef_[0]) < 1e-5


def test_exercise_1_agrees_with_a_simulation():
    problem = ll.Problem(Gaussian(2), Far(nu=0.05))
    tilt = ll.angle(ll.learn_average(problem.oracle(), n=400_000).w, problem.w_star)
    assert np.tan(tilt) == pytest.approx(np.exp(-(ndtri(0.05) ** 2) / 2) / 0.9, rel=0.03)


@pytest.mark.parametrize("case", cases("averaging_quadrant_adversary"))
def test_averaging_has_its_known_bias(case):
    problem = ll.Problem(Gaussian(3), Quadrant(beta=1 - 2 * case["eta"]))
    fit = ll.learn_average(problem.oracle(), n=300_000)
    assert ll.angle(fit.w, problem.w_star) == pytest.approx(case["angle"], abs=0.015)
    limit = case["along_w_star"] * problem.w_star + case["along_u"] * problem.u
    assert problem.excess_error(limit) == pytest.approx(case["excess_error"], rel=1e-9)


# Small integers give repeated, opposite and zero points.
@pytest.mark.filterwarnings("ignore::lecture_lib.LearningWarning")
@given(st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3), st.sampled_from([-1, 1])), max_size=25))
def test_no_direction_makes_fewer_mistakes(rows):
    data = np.array([(1, 2, 1), *rows])
    X, y = data[:, :2], data[:, 2]
    phi = np.linspace(0, 2 * np.pi, 720) + 1e-3
    fewest = (ll.sign(X @ [np.cos(phi), np.sin(phi)]) != y[:, None]).sum(axis=0).min()
    assert np.sum(learn_fewest_mistakes(ll.Pool(X, y), n=len(X)).predict(X) != y) == fewest


def test_points_at_the_origin_give_no_direction():
    with pytest.warns(ll.LearningWarning, match="no direction"):
        learn_fewest_mistakes(ll.Pool([[0, 0], [0, 0]], [1, -1]), n=2)
