"""The noise in a band."""

import numpy as np
import pytest
from scipy.special import erf, owens_t

import lecture_lib as ll
from lecture_lib.marginals import Gaussian
from lecture_lib.noise.adversarial import Wedge
from lecture_lib.theory.band_noise import noise_in_band


@pytest.mark.parametrize("gamma", [0.02, 0.1, 0.5])
def test_noise_in_band_matches_owens_t(gamma):
    problem, mass = ll.Problem(Gaussian(2), Wedge(nu=0.03)), erf(gamma / 2**0.5)
    outside = 2 * (owens_t(gamma, np.inf) - owens_t(gamma, 1 / np.tan(np.pi * 0.03)))
    measured = noise_in_band(problem, ll.Band(problem.w_star, gamma), n=100_000)
    assert measured == pytest.approx((mass, (0.03 - outside) / mass), rel=0.03)
