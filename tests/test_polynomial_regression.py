"""Approximating sign, the least-squares rival, and the self-checks of lesson 05."""

import numpy as np
import pytest
import references
from hypothesis import given
from hypothesis import strategies as st
from scipy.integrate import quad
from scipy.optimize import linprog

import lecture_lib as ll
from lecture_lib.exercises import polynomial_regression as exercises
from lecture_lib.learners.polynomial import best_threshold, learn_least_squares
from lecture_lib.marginals import Cube, Exponential, Gaussian, Laplace
from lecture_lib.theory.sign_approximation import best_polynomial, hermite_coefficients, squared_errors

LAWS = {"gaussian": Gaussian, "laplace": Laplace, "uniform": Cube}


def test_hermite_coefficients():
    for case in references.cases("hermite_coefficients_of_sign"):
        assert hermite_coefficients(case["k"])[-1] == pytest.approx(case["coefficient"], abs=1e-12)


@pytest.mark.parametrize("case", references.cases("sign_squared_l2_error"), ids="{0[law]}-{0[k]}".format)
def test_squared_errors(case):
    assert squared_errors(LAWS[case["law"]], case["k"])[-1] == pytest.approx(case["squared_error"], abs=1e-9)


@pytest.mark.parametrize(("law", "end"), [(Gaussian, 15), (Laplace, 70), (Cube, 3**0.5)])
def test_the_polynomial_attains_the_error(law, end):
    def weighted_error(m):
        return (best_polynomial(law, 7, [m])[0] - 1) ** 2 * law(1).density(np.array(m))

    assert 2 * quad(weighted_error, 0, end)[0] == pytest.approx(squared_errors(law, 7)[-1])


@given(st.lists(st.tuples(st.integers(-20, 20), st.sampled_from([-1, 1])), min_size=1, max_size=20))
def test_the_threshold_lemma(rows):
    values, y = np.array(rows).T / [[10], [1]]
    mistakes = np.mean(ll.sign(values - best_threshold(values, y)) != y)
    assert mistakes <= np.abs(values - y).mean() / 2 + 1e-12


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("degree", [1, 3])
def test_the_learner_meets_the_lemma_even_when_the_fit_is_flat(seed, degree):
    X, y = ll.Problem(Gaussian(1), ll.noise.OneSided(beta=0.1)).sample(200, seed)
    loss = ll.solvers.l1_regression(np.vander(X[:, 0], degree + 1), y).objective
    assert np.mean(ll.fit_polynomial(X, y, degree=degree, tol=1e-6).predict(X) != y) <= loss / 2 + 1e-6


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-6, 0), (1e3, 1e7)])
def test_least_squares_matches_polyfit_at_any_scale(scale, shift):
    X, y = ll.Problem(Gaussian(1), ll.noise.OneSided(beta=0.3)).sample(300)
    moved = np.column_stack([scale * X + shift, np.ones(300)])
    fit = learn_least_squares(ll.Pool(moved, y > 0), n=300, degree=5)
    expected = np.polynomial.Polynomial.fit(X[:, 0], y, 5)(X[:, 0])
    assert fit.hypothesis.values(moved) == pytest.approx(expected, abs=1e-6)
    assert (fit.w, fit.labels_used) == (None, 300)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: squared_errors(Exponential, 3), "law must be one of"),
        (lambda: squared_errors(Gaussian(1), 3), "law must be one of"),
        (lambda: squared_errors(Laplace, 401), "degree must be an integer from 0 to 400"),
        (lambda: hermite_coefficients(-1), "degree must be"),
        (lambda: best_polynomial(Cube, 3, [np.nan]), "m must hold finite"),
        (lambda: learn_least_squares(ll.Problem(Gaussian(50)).oracle(), n=10, degree=9), "monomials"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def with_default_bounds(A, y):
    n, N = A.shape
    rows = np.block([[A, -np.eye(n)], [-A, -np.eye(n)]])
    return linprog(np.repeat([0, 1], [N, n]), rows, np.append(y, -y)).x[:N]


@pytest.mark.parametrize(
    ("check", "answers", "message"),
    [
        (exercises.check_bad_for_zero, ([1, -1], [1, -1]), "makes no mistake"),
        (exercises.check_bad_for_zero, ([-0.5, -1], [1, -1]), "the L1 loss is 0.75"),
        (exercises.check_bad_for_zero, ([-0.001, 0.001], [1, -1]), "Every threshold"),
        (exercises.check_l1_by_linprog, [with_default_bounds], "default bounds"),
        (exercises.check_l1_by_linprog, [lambda A, y: np.linalg.lstsq(A, y)[0]], "the least is"),
        (exercises.check_l1_by_linprog, [lambda A, y: y], "shape"),
        (exercises.check_least_l1_error, [lambda k: squared_errors(Gaussian, k)[-1] ** 0.5], "smaller"),
        (exercises.check_least_l1_error, [lambda k: squared_errors(Gaussian, k)[-1]], "no polynomial"),
    ],
)
def test_wrong_answers(check, answers, message):
    verdict = check(*answers)
    assert verdict.status == "Not right"
    assert message in verdict.message
