"""Algorithm 2."""

import pickle
from functools import partial

import numpy as np
import pytest
from adversaries import random_adversary
from references import cases

import lecture_lib as ll
from lecture_lib.learners.sparse_massart import coefficient_bound, working_set
from lecture_lib.marginals import Gaussian
from lecture_lib.noise import Quadrant
from lecture_lib.polynomials import monomials
from lecture_lib.theory.sign_approximation import best_polynomial

learn = partial(ll.learn_sparse_massart, sparsity=3, beta=0.4, epsilon=0.02)
PROBLEM = ll.Problem(Gaussian(60), Quadrant(beta=0.4), w_star=np.pad([0.8, -0.59, 0.1], (0, 57)), sparsity=3)


@pytest.mark.parametrize("seed", range(6))
def test_defaults_reach_epsilon(seed):
    noise = (
        random_adversary(200, 0.25, seed, sparse=True) if seed % 2 else ll.noise.MASSART[seed // 2](beta=0.25)
    )
    problem = ll.Problem(ll.marginals.ALL[seed](200), noise, sparsity=3, seed=seed)
    fit = learn(problem.oracle(seed), beta=0.25)
    assert problem.distance(fit) <= 0.02
    assert np.count_nonzero(fit.w) <= 3
    assert fit.labels_used < 40_000


@pytest.mark.parametrize(("d", "options"), [(6, {}), (12, {"variables": 12, "degree": 2})])
def test_all_monomials_as_printed(d, options):
    problem = ll.Problem(Gaussian(d), Quadrant(beta=0.4), sparsity=3)
    fit = learn(problem.oracle(), **options)
    assert problem.distance(fit) <= 0.02
    assert np.abs(fit.rounds[-1].proposal.polynomial.frame).sum(axis=1).all()


def test_rounds_relabel_by_a_polynomial_of_bounded_norm():
    fit = pickle.loads(pickle.dumps(learn(PROBLEM.oracle(), keep_points=40)))
    for past in fit.rounds:
        found = past.proposal
        assert np.abs(found.polynomial.coefficients).sum() <= coefficient_bound(3, 3) + 1e-9
        assert np.array_equal(found.polynomial.predict(found.X_relabelled), found.y_relabelled)
        assert np.abs(found.v).sum() <= 3**0.5 + 1e-9


def test_the_working_set_finds_the_missing_variable():
    w = ll.unit(PROBLEM.w_star * (np.arange(60) < 2))
    assert working_set(*PROBLEM.sample(2000, band=ll.Band(w, 0.05)), w, 3).tolist() == [0, 1, 2]


def test_the_coefficient_bound_against_the_hermite_coefficients():
    c = {case["k"]: case["coefficient"] for case in cases("hermite_coefficients_of_sign")}
    cubic = c[3] / 6**0.5  # He₃(s) = s³ − 3s
    assert coefficient_bound(9, 3) == pytest.approx(3 * (c[1] - 3 * cubic) + 27 * abs(cubic))


def test_a_sparsity_that_is_too_high_costs_only_labels():
    assert PROBLEM.distance(learn(PROBLEM.oracle(), sparsity=10)) <= 0.02


def test_a_sparsity_that_is_too_low_finds_the_large_entries_and_says_so():
    with pytest.warns(ll.LearningWarning):
        fit = learn(PROBLEM.oracle(), sparsity=2)
    assert fit.stop_reason != "completed"
    assert np.flatnonzero(fit.w).tolist() == [0, 1]
    assert PROBLEM.distance(fit) < 0.2


def test_columns_on_different_scales_keep_the_support():
    X, y = PROBLEM.sample(60_000)
    scales = np.geomspace(1e3, 1e-3, 60)
    fit = learn(ll.Pool(X * scales, y), epsilon=0.2)
    assert np.count_nonzero(fit.w) <= 3
    assert PROBLEM.distance(fit.w * scales) < 0.2


@pytest.mark.parametrize("degree", [1, 3, 5])
def test_the_packages_bound_is_the_norm_of_the_imitation_of_a_flat_target(degree):
    X = np.random.default_rng(0).standard_normal((400, 4))
    values = best_polynomial(Gaussian, degree, X @ ll.unit([1, -1, 0, 1]))
    c = np.linalg.lstsq(monomials(X, degree), values)[0]
    assert np.abs(c).sum() == pytest.approx(coefficient_bound(3, degree))


@pytest.mark.parametrize("law", ll.marginals.ALL)
@pytest.mark.parametrize("gamma", [0.5, 0.01])
def test_the_margin_in_a_band_has_mean_and_spread_of_order_gamma(law, gamma):
    w_star = ll.unit([1, 0.7 * gamma, 0])
    X, _ = ll.Problem(law(3), w_star=w_star).sample(2000, band=ll.Band([1, 0, 0], gamma))
    m = X @ w_star / gamma
    assert abs(m.mean()) < 1 and 0.5 < m.std() < 2
