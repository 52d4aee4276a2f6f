"""Tsybakov noise, and the rates under it."""

import leaderboard
import numpy as np
import pytest
from scipy.integrate import dblquad
from scipy.special import erf

import lecture_lib as ll
from lecture_lib.marginals import Gaussian
from lecture_lib.noise import Tsybakov
from lecture_lib.theory.tsybakov import excess_at_angle, rate_exponent


@pytest.mark.parametrize(("alpha", "width"), [(0.5, 1), (1, 0.3), (3, 2)])
def test_tsybakovs_condition(alpha, width):
    problem = ll.Problem(Gaussian(3), Tsybakov(alpha=alpha, width=width))
    X, y = problem.sample(100_000)
    eta = problem.flip_probability(X)
    assert eta.min() == 0 and eta.max() <= 0.5
    assert np.mean(y != problem.clean_labels(X)) == pytest.approx(eta.mean(), abs=0.005)
    for t in (0.05, 0.2, 0.45):
        share = np.mean(0.5 - eta < t)
        assert share == pytest.approx(erf(width * (2 * t) ** alpha / np.sqrt(2)), abs=0.006)
        assert share <= 2**alpha * max(1, 2 * width) * t**alpha


@pytest.mark.parametrize("alpha", [0.5, 4])
def test_the_rate_under_tsybakov_noise(alpha):
    measured = leaderboard.measured_exponent(alpha, [100, 6000], seeds=300)
    assert measured == pytest.approx(rate_exponent(alpha), abs=0.08)


@pytest.mark.parametrize(("alpha", "width", "theta"), [(0.5, 1, 0.3), (3, 0.4, 0.02), (0.01, 2, 2.5)])
def test_excess_error_against_a_double_integral(alpha, width, theta):
    def integrand(R, phi):
        return min(1, R * np.sin(phi) / width) ** (1 / alpha) * R * np.exp(-R * R / 2) / np.pi

    exact = dblquad(integrand, 0, theta, 0, 9, epsabs=1e-6, epsrel=1e-4)[0]
    assert excess_at_angle(theta, Tsybakov(alpha=alpha, width=width)) == pytest.approx(exact, rel=2e-3)
