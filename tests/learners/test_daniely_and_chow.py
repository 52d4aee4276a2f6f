"""Lesson 11: Daniely's patch, and filtered Chow parameters."""

import pickle
from dataclasses import dataclass

import numpy as np
import pytest
from numpy.polynomial.hermite_e import hermegauss
from scipy.stats import norm

import lecture_lib as ll
from lecture_lib.learners import chow
from lecture_lib.learners.chow import HermiteThreshold, hermite_features, learn_chow
from lecture_lib.learners.daniely import learn_daniely, patch
from lecture_lib.marginals import Gaussian, Laplace, Sphere
from lecture_lib.noise import Detached


def error(h, X, y):
    return np.mean(h.predict(X) != y)


# Daniely


@dataclass(frozen=True)
class Strips(ll.noise.Noise):
    """On the unit sphere in R³: 0.15 < |x₁| < 0.3 and x₁x₂ < 0, a mass of 0.075 by Archimedes."""

    def plan(self, marginal, w_star, u):
        return lambda X: 1.0 * ((np.abs(np.abs(X[:, 0]) / 3**0.5 - 0.225) < 0.075) & (X[:, 0] * X[:, 1] < 0))


@pytest.mark.parametrize("seed", range(3))
def test_a_high_degree_in_the_band_beats_every_halfspace(seed):
    problem = ll.Problem(Sphere(3), Strips(), w_star=[1, 0, 0])
    test = problem.sample(20_000, seed=99)
    hinge = ll.learn_agnostic(problem.oracle(seed), epsilon=0.01)
    band = ll.Band(hinge.w, 0.4 * 3**0.5)
    (line, _), (curved, gain) = (patch(problem.oracle(seed), band, degree=k, n=3000) for k in (1, 11))
    assert min(error(hinge, *test), error(line, *test)) > 0.07
    assert error(curved, *test) < 0.045
    assert 0.4 * gain == pytest.approx(error(hinge, *test) - error(curved, *test), abs=0.015)


@pytest.mark.parametrize(("law", "mu"), [(Sphere, 0), (Gaussian, 0.1), (Laplace, 0.2)])  # by weight of tail
def test_the_patch_nears_opt_where_the_default_abl_does_not(law, mu):
    problem = ll.Problem(law(3), Detached(nu=0.05))
    test = problem.sample(20_000, seed=99)
    fits = [learn_daniely(problem.oracle(seed), epsilon=0.01, degree=7, n=2000) for seed in range(5)]
    abl = [ll.learn_agnostic(problem.oracle(seed), epsilon=0.01) for seed in range(5)]
    assert max(error(fit, *test) for fit in fits) < (1 + mu) * 0.05
    assert np.median([error(fit, *test) for fit in abl]) > 1.2 * 0.05
    assert all(
        0 < fit.labels_used - start.labels_used <= 11_000 for fit, start in zip(fits, abl, strict=True)
    )


@pytest.mark.parametrize(("spare", "spent"), [(-1, None), (2499, 0), (2500, 2500), (5499, 4000)])
def test_daniely_keeps_to_max_labels_and_says_so_once(spare, spent):
    problem = ll.Problem(Sphere(3), Detached(nu=0.05))
    start, oracle = ll.learn_agnostic(problem.oracle(), epsilon=0.01).labels_used, problem.oracle()
    with pytest.warns(ll.LearningWarning, match="max_labels ran out") as caught:
        fit = learn_daniely(oracle, epsilon=0.01, degree=5, n=1000, max_labels=start + spare)
    assert (len(caught), fit.stop_reason) == (1, "out of labels")
    assert fit.labels_used == oracle.labels_used <= start + spare
    assert spent is None or fit.labels_used == start + spent
    assert (fit.w is None) == bool(spent)  # a patch that was paid for is kept


def test_the_defaults_survive_the_spheres_dependent_monomials():
    problem = ll.Problem(Sphere(3), ll.noise.Coins(nu=0.05))
    fit = learn_daniely(problem.oracle(), epsilon=0.01)
    assert error(fit, *problem.sample(20_000, seed=99)) == pytest.approx(0.05, rel=0.12)


def test_on_clean_labels_the_patch_does_no_harm():
    problem = ll.Problem(Sphere(3))
    fit = learn_daniely(problem.oracle(), epsilon=0.01, degree=3)
    assert error(fit, *problem.sample(20_000, seed=99)) < 0.003


@pytest.mark.parametrize("M", [1e6 * np.eye(3), np.diag([1e-3, 1, 50]), [[1, 9, 0], [0, 1, 9], [0, 0, 1]]])
def test_the_patch_works_in_the_pools_own_coordinates(M):
    problem = ll.Problem(Gaussian(3), Detached(nu=0.05))
    (X, y), (X_test, y_test) = problem.sample(20_000), problem.sample(20_000, seed=99)
    fit = learn_daniely(ll.Pool((X @ M).tolist(), y > 0), epsilon=0.01, degree=5)
    assert fit.w is None
    assert error(pickle.loads(pickle.dumps(fit)), X_test @ M, y_test) < 1.1 * 0.05


# Chow parameters


def circle(X):
    return ll.sign((X[:, :2] ** 2).sum(axis=1) - 1.386)


def cubic(X):
    return ll.sign(X[:, 1] - X[:, 0] ** 3 / 2 + X[:, 0])


def attacked(target, seed, length=6, eta=0.03, d=2, n=20_000):
    X = np.random.default_rng(seed).standard_normal((n, d))
    y, bad = target(X), round(eta * n)
    X[:bad] = length * np.eye(d)[0]
    y[:bad] = -target(X[:1])
    return X, y


def test_hermite_features_are_orthonormal():
    nodes, weights = hermegauss(8)
    grid = np.stack(np.meshgrid(nodes, nodes, nodes), axis=-1).reshape(-1, 3)
    mass = np.einsum("i,j,k->ijk", *[weights / weights.sum()] * 3).ravel()
    Phi = hermite_features(grid, 4)
    assert Phi.T @ (mass[:, None] * Phi) == pytest.approx(np.eye(35), abs=1e-9)


def test_rebuilding_a_shifted_halfspace_from_its_exact_chow_vector():
    clean = hermite_features(norm.ppf((np.arange(5000)[:, None] + 0.5) / 5000), 1)
    chi = np.array([1 - 2 * norm.cdf(0.8), 2 * norm.pdf(0.8)])
    a = chow.rebuild(chi, clean, steps=1000)
    assert -a[0] / a[1] == pytest.approx(0.8, abs=0.005) and -chi[0] / chi[1] > 0.95


@pytest.mark.parametrize("seed", range(3))
def test_the_circle_needs_both_the_filter_and_the_rebuilding(seed):
    (X, y), test = attacked(circle, seed), attacked(circle, 99, eta=0)
    Phi, clean = hermite_features(X, 2), hermite_features(attacked(circle, 98, eta=0)[0], 2)
    unfiltered = chow.rebuild(y @ Phi / len(y), clean)
    not_rebuilt = chow.chow_vector(Phi, y, chow.chow_weights(Phi, clean))
    assert error(HermiteThreshold(2, 2, unfiltered), *test) == pytest.approx(0.35, abs=0.04)
    assert error(HermiteThreshold(2, 2, not_rebuilt), *test) == pytest.approx(0.14, abs=0.02)
    fit = learn_chow(ll.Pool(X, y), degree=2, eta=0.03)
    assert error(fit, *test) < 0.025
    assert (fit.w, fit.stop_reason, fit.labels_used) == (None, "completed", 20_000)


@pytest.mark.parametrize(("target", "degree", "d"), [(circle, 2, 2), (circle, 2, 8), (cubic, 3, 3)])
def test_no_length_of_attack_costs_much(target, degree, d):
    test = attacked(target, 99, eta=0, d=d)
    for seed, length in enumerate([0.5, 2, 2.5, 4, 30, 1e90]):
        fit = learn_chow(ll.Pool(*attacked(target, seed, length, d=d)), degree=degree, eta=0.03)
        assert error(fit, *test) < (0.11 if length < 4 else 0.06)


@pytest.mark.parametrize("whom", ["nearest", "furthest", "leftmost"])
def test_an_adversary_who_reads_the_sample_and_picks_whom_to_replace(whom):
    X, y = attacked(circle, 0, eta=0)
    R = np.linalg.norm(X, axis=1)
    rows = np.argsort({"nearest": R, "furthest": -R, "leftmost": X[:, 0]}[whom])[:600]
    X[rows], y[rows] = [6, 0], -1
    fit = learn_chow(ll.Pool(X, y), degree=2, eta=0.03)
    assert error(fit, *attacked(circle, 99, eta=0)) < 4 * 0.03


def test_a_degree_that_is_too_low_is_announced():
    with pytest.warns(ll.LearningWarning, match="degree or eta may be too low"):
        fit = learn_chow(ll.Pool(*attacked(circle, 0)), degree=1, eta=0.03)
    assert fit.stop_reason == "poor fit"


@pytest.mark.parametrize(
    ("change", "settings", "message"),
    [
        (lambda X: X, {"eta": None}, "must be told the noise level"),
        (lambda X: X, {"eta": 0.5}, "eta must"),
        (lambda X: X, {"degree": 7}, "degree must"),
        (lambda X: X, {"n": 20}, "at least 60 points"),
        (lambda X: X * [1, 2], {}, "standard Gaussian"),
        (lambda X: X + np.array([0, 0.3]), {}, "column 1"),
        (lambda X: X[:, [0, 0]], {}, "the length of x"),
    ],
)
def test_chow_refuses_before_it_buys_a_label(change, settings, message):
    X, y = attacked(circle, 0, eta=0)
    pool = ll.Pool(change(X), y)
    with pytest.raises(ValueError, match=message):
        learn_chow(pool, **{"degree": 2, "eta": 0.03, **settings})
    assert pool.labels_used == 0
