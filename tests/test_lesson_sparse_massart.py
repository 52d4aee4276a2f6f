"""Lesson 08: its self-checks turn down plausible mistakes, and the bounds that it proves hold."""

import numpy as np
import pytest

import lecture_lib as ll
from lecture_lib.exercises import sparse_massart as exercises
from lecture_lib.geometry import across
from lecture_lib.learners.sparse_massart import coefficient_bound
from lecture_lib.marginals import Gaussian
from lecture_lib.polynomials import monomials
from lecture_lib.theory.sign_approximation import best_polynomial


def expansion(a, w, *, ways=True):
    """With `ways` false, it forgets that x₁x₂ and x₂x₁ add up. It keeps zero coefficients."""
    p, power = {}, {(0,) * len(w): 1.0}
    for a_j in a:
        p |= {key: a_j * c for key, c in power.items()}
        before, power = power, {}
        for key, c in before.items():
            for i, w_i in enumerate(w):
                raised = (*key[:i], key[i] + 1, *key[i + 1 :])
                power[raised] = ways * power.get(raised, 0) + c * w_i
    return p


@pytest.mark.parametrize(
    ("check", "answer", "message"),
    [
        (exercises.check_band_mean, lambda w, w_star, beta: 0.8 * beta, "as long as w"),
        (exercises.check_band_mean, lambda w, w_star, beta: 0.8 * beta * w_star, "orthogonal"),
        (exercises.check_band_mean, lambda w, w_star, beta: -across(w_star, w), "direction is wrong"),
        (exercises.check_band_mean, lambda w, w_star, beta: 0.8 * beta * across(w_star, w), "length"),
        (exercises.check_band_mean, lambda w, w_star, beta: beta * ll.unit(across(w_star, w)), "length"),
        (exercises.check_expand, lambda a, w: {(0,): 1.0}, "one exponent"),
        (exercises.check_expand, lambda a, w: expansion(a, w, ways=False), "several ways"),
        (exercises.check_expand, expansion, "leave out"),
        (exercises.check_decoy, lambda X, w_star: np.full(len(X), 0.45), "1.2 times"),
        (exercises.check_decoy, lambda X, w_star: 0.45 * (X @ w_star * X[:, 2] < 0), "1.2 times"),
        (exercises.check_decoy, lambda X, w_star: 1.0 * (X @ w_star * X[:, 2] < 0), "must lie in"),
    ],
)
def test_wrong_answers(check, answer, message):
    verdict = check(answer)
    assert verdict.status == "Not right" and message in verdict.message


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
