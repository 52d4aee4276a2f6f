"""The measurements of Lemmas 2 and 16 against independent values."""

import math
from dataclasses import astuple

import numpy as np
import pytest
from references import cases
from scipy.special import ndtri

import lecture_lib as ll
from lecture_lib.theory import log_concave as measure
from lecture_lib.theory.log_concave import direction

# A Fibonacci lattice stands for the Gaussian in the plane, with far less error than a random sample.
LATTICE = ndtri((np.outer(np.arange(196_418), [1, 121_393]) % 196_418 + 0.5) / 196_418)
CLOUD = ll.marginals.Laplace(3).draw(2000, seed=0)[0]


@pytest.mark.parametrize("case", [c for c in cases("band_mass") if (c["d"] or 1) <= 5], ids=str)
def test_band_mass(case):
    d, n, mass = case["d"] or 1, 50_000, case["mass"]
    X, _ = getattr(ll.marginals, case["law"].title())(d).draw(n, seed=0)
    found = measure.band_mass(X, 3 * np.eye(d)[0], gamma=case["gamma"])
    assert found == pytest.approx(mass, abs=4 * math.sqrt(mass * (1 - mass) / n))


@pytest.mark.parametrize("case", cases("density_constants"), ids=lambda case: case["law"])
def test_a_thin_band_measures_the_density_at_zero(case):
    p = (np.arange(200_000) + 0.5) / 200_000
    quantiles = {
        "uniform": math.sqrt(12) * (p - 0.5),
        "exponential": -np.log(p) - 1,
        "gaussian": ndtri(p),
        "logistic": np.log(p / (1 - p)) * math.sqrt(3) / math.pi,
        "laplace": np.sign(p - 0.5) * np.log(1 - np.abs(2 * p - 1)) / math.sqrt(2),
    }[case["law"]][:, None]
    assert measure.band_mass(quantiles, [1], gamma=0.005) / 0.01 == pytest.approx(
        case["density_at_0"], rel=0.006
    )
    levels = np.linspace(-2, 8, 2001)
    steepest = np.max(-np.diff(measure.tail(quantiles, [1], levels)) / np.diff(levels))
    assert steepest == pytest.approx(case["max_density"], rel=0.01)


@pytest.mark.parametrize("case", cases("gaussian_disagreement_outside_band"), ids=str)
def test_disagreement_outside_a_band(case):
    u, v = direction(0.4), direction(0.4 + case["theta"])
    assert measure.disagreement(LATTICE, u, v) == pytest.approx(case["theta"] / math.pi, abs=2e-4)
    found = measure.disagreement(LATTICE, u, v, beyond=case["gamma"])
    assert found == pytest.approx(case["probability"], rel=0.02, abs=4e-5)


@pytest.mark.parametrize("case", cases("gaussian_second_moment_in_band"), ids=str)
def test_second_moment_in_a_band(case):
    found = measure.second_moment_in_band(
        LATTICE, direction(0), direction(case["theta"]), gamma=case["gamma"]
    )
    assert found == pytest.approx(case["second_moment"], rel=0.005)


def test_the_band_is_around_u():
    X = [[3, 0.1], [-1, 2]]
    assert measure.disagreement(X, [0, 1], [-1, 0], beyond=1) == 0
    assert measure.second_moment_in_band(X, [0, 1], [-1, 0], gamma=1) == 9


def test_the_gaussians_constants():
    C7 = (0.1**2 / 3 * math.cos(0.3) ** 2 + math.sin(0.3) ** 2) / (4 * math.sin(0.15) ** 2 + 0.1**2)
    exact = (1 / math.pi, math.erf(0.1 / math.sqrt(2)) / 0.1, math.erf(1 / math.sqrt(2)), 1.57, C7, -0.66)
    assert astuple(measure.measure_constants(LATTICE, planes=1)) == pytest.approx(exact, rel=0.035)


def test_a_gap_in_one_column_of_many_is_found():
    X = np.random.default_rng(0).standard_normal((3000, 6))
    X[:, 4] = np.sign(X[:, 4])
    assert measure.measure_constants(X, planes=6).C3 == 0


def test_constants_of_points_far_from_every_band():
    far = np.tile([[1e6, 3e5]], (100, 1))
    found = measure.measure_constants(far)
    assert (found.C2, found.C7) == (0, 0) and found.tail > 1e5


def test_make_isotropic_ignores_units_and_offsets():
    X = CLOUD @ [[1, 2, 0], [0, 1, 5], [0, 0, 1]]
    Z = measure.make_isotropic(X)
    assert np.allclose(Z.mean(axis=0), 0) and np.allclose(Z.T @ Z / len(Z), np.eye(3))
    assert np.allclose(measure.make_isotropic(((X + 50) * [1e-200, 1, 1e200]).tolist()), Z)
    assert np.allclose(measure.make_isotropic(Z), Z)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: measure.band_mass(CLOUD, [1, 0], gamma=1), r"w must be a vector of shape \(3,\)"),
        (lambda: measure.band_mass(CLOUD, [1, 0, 0], gamma=-1), "gamma must be"),
        (lambda: measure.tail([[np.nan]], [1], [0]), "X must hold finite"),
        (lambda: measure.disagreement(CLOUD, [1, 0, 0], [0, 0, 0]), "v must be a non-zero"),
        (lambda: measure.second_moment_in_band([[1, 1]], [0, 1], [1, 0], gamma=0.5), "no row of X"),
        (lambda: measure.measure_constants(CLOUD[:50]), "at least 100 rows"),
        (lambda: measure.make_isotropic(CLOUD * [1, 0, 1]), r"constant columns.*\[1\]"),
        (lambda: measure.make_isotropic(CLOUD[:, [0, 1, 0]]), "only 2 of its 3"),
        (lambda: measure.make_isotropic(CLOUD[:2]), "only 1 of its 3"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_tails():
    levels = np.array([0.0, 1, 2, 4])
    X, _ = ll.marginals.Exponential(1).draw(200_000, seed=0)
    found = measure.tail(X, [2], levels)
    assert found == pytest.approx(np.exp(-1 - levels), rel=0.1)
    assert (found <= np.exp(1 - levels)).all()
