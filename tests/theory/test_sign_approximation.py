"""Approximating sign by polynomials."""

import numpy as np
import pytest
import references
from scipy.integrate import quad

import lecture_lib as ll
from lecture_lib.learners.polynomial import learn_least_squares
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
