"""How much malicious noise can be tolerated."""

from functools import partial

import numpy as np
import pytest
from scipy.stats import binom

import lecture_lib as ll
from lecture_lib.marginals import Sphere
from lecture_lib.noise import Clones, Spray
from lecture_lib.theory.malicious import tolerated_rate, two_point_failures


@pytest.mark.parametrize(("eta", "n"), [(0.07, 100), (0.08, 1000), (1 / 11, 100), (1 / 11, 10_000)])
def test_the_two_point_vote_against_the_binomial_law(eta, n):
    at_b, k = eta + (1 - eta) * 0.1, np.arange(n + 1)
    false_votes = binom(k, eta / at_b)
    exact = binom.pmf(k, n, at_b) @ (false_votes.sf(k // 2) + false_votes.pmf(k / 2) / 2)
    assert two_point_failures(eta=eta, epsilon=0.1, n=n) == pytest.approx(exact, abs=0.025)
    assert (exact == pytest.approx(0.5)) == (eta == 1 / 11)


@pytest.mark.parametrize("d", [9, 64])
def test_the_rate_that_averaging_tolerates_matches_its_formula(d):
    # tan θ = pull/(0.8(1 − η) − pull), with a pull of η√(d/2) along each of −w* and −u.
    slope, reach = np.tan(0.1 * np.pi), np.sqrt(d / 2)
    exact = 0.8 * slope / (reach + slope * (0.8 + reach))
    attacks = [partial(Clones, length=length) for length in (1, np.sqrt(d), 2)]
    rate = tolerated_rate(partial(ll.learn_average, n=20_000), Sphere(d), attacks, epsilon=0.1)
    assert rate == pytest.approx(exact, rel=0.1)


def test_the_ends_of_the_tolerated_rate():
    measure = partial(tolerated_rate, partial(ll.learn_average, n=100), Sphere(5), [partial(Spray, length=1)])
    assert (measure(epsilon=1e-6), measure(epsilon=0.5)) == (0, 0.2)
