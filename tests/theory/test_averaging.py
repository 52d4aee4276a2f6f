"""The limit of averaging."""

import numpy as np
import pytest
from references import cases

import lecture_lib as ll
from lecture_lib.marginals import Cube, Gaussian
from lecture_lib.noise import Quadrant, Random
from lecture_lib.theory.averaging import mean_of_yx


@pytest.mark.parametrize("case", cases("plan_vershynin_lambda"))
def test_random_noise_only_shortens_the_mean(case):
    problem = ll.Problem(Gaussian(2), Random(beta=1 - 2 * case["eta"]))
    assert mean_of_yx(problem) == pytest.approx(case["lambda"] * problem.w_star, abs=1e-4)


@pytest.mark.parametrize("case", cases("averaging_quadrant_adversary"))
def test_quadrant_noise_turns_the_mean(case):
    problem = ll.Problem(Gaussian(2), Quadrant(beta=1 - 2 * case["eta"]))
    expected = case["along_w_star"] * problem.w_star + case["along_u"] * problem.u
    assert mean_of_yx(problem) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("case", cases("averaging_on_square_without_noise"))
def test_the_square_turns_the_mean(case):
    problem = ll.Problem(Cube(2), w_star=[np.cos(case["theta"]), np.sin(case["theta"])])
    first, second = mean_of_yx(problem)
    assert np.arctan2(second, first) == pytest.approx(case["angle"], abs=1e-4)
    assert first == pytest.approx((3 - np.tan(case["theta"]) ** 2) / np.sqrt(12), abs=1e-4)
