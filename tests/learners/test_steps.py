"""One test for each step that an algorithm could lose and still get near w* on an easy problem."""

from itertools import islice

import numpy as np
import pytest
from given import Given

import lecture_lib as ll
from lecture_lib.learners.agnostic import guarded_step
from lecture_lib.learners.bfkv import noisy_perceptron
from lecture_lib.learners.daniely import patch
from lecture_lib.learners.filtertron import filtered_descent
from lecture_lib.learners.langevin import langevin_walk
from lecture_lib.learners.malicious import filtered_step
from lecture_lib.learners.malicious_baselines import learn_boosted
from lecture_lib.learners.sensing import zhang_step
from lecture_lib.learners.sigmoid import sigmoid_step
from lecture_lib.learners.sigmoid_sgd import learn_sigmoid_sgd
from lecture_lib.learners.sparse_massart import sparse_polynomial_step
from lecture_lib.learners.spectral import spectral_filter
from lecture_lib.marginals import Gaussian
from lecture_lib.noise import Cluster, Quadrant, Random
from lecture_lib.solvers import statements


def minimizer(program):
    return statements.solve(program)[0]


# Hinges and the perceptron


def test_the_guarded_step_weighs_a_point_by_its_inverse_length():
    X, y = ll.Problem(Gaussian(3), Quadrant(beta=0.4)).sample(200)
    X[:5], y[:5] = [30, 0, 0], -1
    ball = {"tau": 1, "center": np.zeros(3), "radius": 1}
    q = 1 / np.linalg.norm(X, axis=1).clip(0.5)
    expected = minimizer(statements.hinge_in_ball(X, y, sample_weight=q, **ball))
    v = guarded_step(Given(X, y), ll.Stage(np.zeros(3), 1, None, 1, 200)).v
    assert v == pytest.approx(expected, abs=0.05)


@pytest.mark.parametrize("tau", [0.1, 5])
def test_the_one_shot_hinge_uses_its_tau(tau):
    X, y = ll.Problem(Gaussian(3), Quadrant(beta=0.4)).sample(300)
    expected = minimizer(statements.hinge_in_ball(X, y, tau=tau, center=np.zeros(3), radius=1))
    assert ll.learn_hinge(Given(X, y), n=300, tau=tau).w == pytest.approx(ll.unit(expected), abs=1e-3)


def test_a_perceptron_out_of_passes_returns_the_mean_of_its_iterates():
    # All three are mistakes, so the iterates are (1, 0), (1, 1) and (0, 0).
    oracle = Given([[1, 0], [0, 1], [1, 1]], [1, 1, -1])
    with pytest.warns(ll.LearningWarning, match="out of passes"):
        assert ll.learn_perceptron(oracle, n=3, max_passes=1).w == pytest.approx(ll.unit([2, 1]))


# One-bit sensing


@pytest.mark.filterwarnings("ignore::lecture_lib.LearningWarning")  # too few labels for the gate
def test_plan_vershynin_thresholds_when_asked():
    oracle = Given([[1, 1.1, 0.9], [1, 1.1, 0.9]], [1, 1])
    w = ll.learn_plan_vershynin(oracle, n=2, sparsity=2, l1_bound=10, threshold=True).w
    assert w == pytest.approx(ll.unit([1, 1.1, 0]))


def test_more_iterations_never_cost_biht_a_mistake():
    X, y = ll.Problem(Gaussian(30), Random(beta=0.7), sparsity=3).sample(300)
    fits = [ll.learn_biht(Given(X, y), n=300, sparsity=3, iterations=k) for k in range(1, 30)]
    mistakes = [np.sum(fit.predict(X) != y) for fit in fits]
    assert mistakes == sorted(mistakes, reverse=True) and mistakes[-1] < mistakes[0]


def test_zhangs_step_stays_in_an_l1_ball_around_w():
    # Unbounded, the step would spread over the last 50 columns, and thresholding would keep little of it.
    X, w = [[0, 0, 1.2] + [1] * 50], np.pad([0.8, 0.6], (0, 51))
    stage = ll.Stage(w, 0.5, ll.Band(w, 1), 10, 1)
    balls = {"tau": 10, "center": w, "radius": 0.5, "l1_center": w, "l1_bound": 0.5 * 6**0.5}
    expected = minimizer(statements.hinge_in_two_balls(np.array(X), np.ones(1), **balls))
    v = zhang_step(Given(X, [1]), stage, sparsity=3).v
    assert v[:3] == pytest.approx(expected[:3], abs=0.05)


def test_algorithm_2_minimizes_the_hinge_on_the_polynomials_labels():
    problem = ll.Problem(Gaussian(3), Quadrant(beta=0.2))
    w = ll.unit(problem.w_star + 0.3 * problem.u)
    stage = ll.Stage(w, 0.5, ll.Band(w, 0.5), 0.1, 1000)
    found = sparse_polynomial_step(problem.oracle(), stage, sparsity=3, degree=3, variables=3)
    X, y = found.X_relabelled, found.y_relabelled
    program = statements.hinge_in_two_balls(X, y, tau=0.1, center=w, radius=0.5, l1_bound=3**0.5)
    _, least = statements.solve(program)
    assert np.maximum(0, 1 - y * (X @ found.v) / 0.1).mean() == pytest.approx(least, abs=0.01)


# Malicious noise, and the patch


def test_the_filtered_step_counts_a_partly_removed_point_in_part():
    X, y = [[1, 0]] * 10 + [[0, 1]] * 9 + [[6.2, 0]], [1] * 19 + [-1]
    found = filtered_step(Given(X, y), ll.Stage(np.zeros(2), 1, None, 10, 20))
    assert 0.5 < found.q[-1] < 0.9
    # So wide a hinge is linear, and its minimizer is the direction of the weighted sum of y·x.
    assert found.v == pytest.approx(ll.unit([10 - 6.2 * found.q[-1], 9]), abs=0.01)


def test_the_spectral_filter_takes_weights_as_repeated_rows():
    F = [[1, 0], [0, 1], [2, 0]]  # along the first axis: (9 + 2·4)/20 with the weights, and 5/3 without
    assert spectral_filter(F, bound=1, cut=3, sample_weight=[9, 9, 2]).tolist() == [1, 1, 1]
    assert spectral_filter(F, bound=1, cut=3).tolist() == [1, 1, 0]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("d", "length"), [(20, 15), (2, 2)], ids=["the filter", "the cap"])
def test_boosting_is_not_taken_over_by_a_cluster(d, length, seed):
    problem = ll.Problem(Gaussian(d), Cluster(eta=0.02, length=length), seed=seed)
    assert problem.disagreement(learn_boosted(problem.oracle(seed), n=2000, kappa=0.25)) < 0.05


def test_a_patch_is_scored_on_labels_that_it_has_not_seen():
    rng = np.random.default_rng(0)
    X, y = rng.standard_normal((150, 3)), rng.choice([-1, 1], 150)
    h, gain = patch(Given(X, y), ll.Band([1, 0, 0], 9), degree=5, n=100)
    assert np.mean(h.predict(X[:100]) != y[:100]) < 0.25  # it has learned the coin flips by heart
    X, y = X[100:], y[100:]
    assert gain == pytest.approx(np.mean(np.sign(X[:, 0]) != y) - np.mean(h.predict(X) != y))


# Lesson 12's learners


def test_the_sigmoid_step_stays_in_its_ball():
    problem, w = ll.Problem(Gaussian(2), w_star=[0, 1]), np.array([1.0, 0.0])
    v = sigmoid_step(problem.oracle(), ll.Stage(w, 0.1, ll.Band(w, 0.1), 0.1, 200)).v
    assert np.linalg.norm(v - w) == pytest.approx(0.1) and v[1] > 0.09


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.filterwarnings("ignore::lecture_lib.LearningWarning")  # too few labels for the gate
def test_sgd_descends_on_the_sphere_and_tries_both_signs(side):
    X, y = ll.Problem(Gaussian(3), Random(beta=0.8)).sample(200)
    path = [w := ll.unit(np.random.default_rng(0).standard_normal(3))]
    for z in y[40:, None] * X[40:]:
        p = 1 / (1 + np.exp(z @ w / 0.5))
        path.append(w := ll.unit(w + 4 * p * (1 - p) * (z - (z @ w) * w) / 200**0.5))
    expected = side * ll.unit(np.mean(path[80:], axis=0))
    y[:40] = np.sign(X[:40] @ expected)  # the rows that choose among the candidates
    assert learn_sigmoid_sgd(Given(X, y), n=200, sigma=0.5, batch=1).w == pytest.approx(expected)


def test_flips_at_exactly_the_rate_eta_cancel_in_bfkvs_perceptron():
    X, y = ll.Problem(ll.marginals.Exponential(5)).sample(100)
    Z = X / np.linalg.norm(X, axis=1, keepdims=True)
    clean = noisy_perceptron(Z, y, 0, 0, np.random.default_rng(0))
    noisy = noisy_perceptron(
        np.tile(Z, (4, 1)), np.concatenate([y, y, y, -y]), 0.25, 0, np.random.default_rng(0)
    )
    assert noisy == pytest.approx(clean)


def test_filtertron_projects_on_the_unit_ball():
    walk = filtered_descent(np.array([[1.0, 0.0]]), np.array([0.0, 1.0]), 0.5, np.ones(1))
    _, w = next(islice(walk, 300, None))
    assert w == pytest.approx([1, 0], abs=1e-3)


def test_on_a_flat_loss_langevin_diffuses_within_its_shell():
    walk = langevin_walk(np.zeros((1, 3)), sigma=0.1, h=0.01, xi=50, rng=np.random.default_rng(0))
    W = np.array(list(islice(walk, 3000)))
    lengths, moves = np.linalg.norm(W, axis=1), np.diff(W, axis=0)
    assert 0.5 <= lengths.min() < 0.55 and 0.95 < lengths.max() <= 1
    assert moves[moves.any(axis=1)].var() == pytest.approx(2 * 0.01 / 50, rel=0.1)


def test_the_hinge_step_minimizes_the_hinge_in_its_ball():
    problem = ll.Problem(Gaussian(3), Quadrant(beta=0.4))
    stage = ll.FixedSchedule(n=300).stage(ll.unit(problem.w_star + 0.3 * problem.u), r=0.2)
    found = ll.hinge_step(problem.oracle(), stage)
    _, least = statements.solve(
        statements.hinge_in_ball(found.X, found.y, tau=0.05, center=stage.w, radius=0.2)
    )
    assert stage.band.contains(found.X).all() and np.linalg.norm(found.v - stage.w) <= 0.2 + 1e-9
    assert ll.solvers.hinge_loss(found.v, found.X, found.y, 0.05).mean() == pytest.approx(least, abs=1e-3)


def test_a_round_in_which_every_point_loses_its_weight_keeps_w():
    w = np.array([0.0, 1.0])
    found = filtered_step(Given([[50, 0]] * 4, [1] * 4), ll.Stage(w, 1, ll.Band(w, 1), 1, 4)).trimmed(2)
    assert np.array_equal(found.v, w) and len(found.q) == 0
