"""Definition 14 and Theorem 15 against independent values."""

import math
from functools import cache, partial

import numpy as np
import pytest
from references import cases

import lecture_lib as ll
from lecture_lib.learners.circle import learn_on_circle
from lecture_lib.theory import losses
from lecture_lib.theory.log_concave import direction
from lecture_lib.theory.lower_bound import Disc, PopulationLoss, SectorNoise, regions

NOISE = SectorNoise(beta=0.4, alpha=0.5)
PROBLEM = ll.Problem(Disc(), NOISE, w_star=[0, 1])


@cache
def population(name, scale=None):
    loss = getattr(losses, name)
    return PopulationLoss(loss if scale is None else lambda m: loss(m, scale))


@pytest.mark.parametrize("case", cases("theorem15_threshold"))
def test_equation_16_and_the_threshold(case):
    L, alpha = population(case["loss"], case["scale"]), case["alpha"]
    found = [L.gap(*regions(alpha)["A"]), L.gap(*regions(alpha)["C"]), L.threshold(alpha)]
    assert found == pytest.approx([case["gap_A"], case["gap_C"], case["eta_threshold"]], rel=1e-4)
    noise = SectorNoise(beta=0.4, alpha=alpha)
    assert L(alpha, noise) - L(0, noise) == pytest.approx(0.7 * case["gap_A"] - 0.3 * case["gap_C"], abs=1e-6)


@pytest.mark.parametrize("case", cases("theorem15_minimiser"))
def test_the_minimizer(case):
    noise = SectorNoise(beta=case["beta"], alpha=case["alpha"])
    assert population(case["loss"], case["scale"]).minimizer(noise) == pytest.approx(case["angle"], rel=2e-4)


def test_the_quadrature_describes_the_sampled_distribution():
    X, y = PROBLEM.sample(300_000)
    angles = np.array([-7, -2, 0, 0.4, 2.5, math.pi])
    means = [losses.exponential(y * (X @ direction(theta))).mean() for theta in angles]
    assert population("exponential")(angles, NOISE) == pytest.approx(means, abs=0.005)


def test_excess_error_at_the_minimizer():
    case = next(c for c in cases("theorem15_minimiser") if (c["alpha"], c["beta"]) == (0.3, 0.5))
    problem = ll.Problem(Disc(), SectorNoise(beta=0.5, alpha=0.3), w_star=[0, 1])
    assert problem.excess_error(direction(case["angle"])) == pytest.approx(case["excess_error"])


def test_a_band_of_the_disc():
    X, draws = Disc().draw(40_000, ll.Band([0, 1], 0.05), seed=0)
    assert np.abs(X[:, 1]).max() <= 0.05 and np.linalg.norm(X, axis=1).max() <= 1
    assert (X[:, 0].var(), len(X) / draws) == pytest.approx((1 / 3, 0.2 / math.pi), rel=0.02)


def test_alpha_zero_is_quadrant_noise():
    X, _ = PROBLEM.sample(1000)
    ours, quadrant = (
        ll.Problem(Disc(), n) for n in (SectorNoise(beta=0.2, alpha=0), ll.noise.Quadrant(beta=0.2))
    )
    assert np.array_equal(ours.flip_probability(X), quadrant.flip_probability(X))


@pytest.mark.parametrize("seed", range(3))
def test_the_scan_finds_the_least_loss(seed):
    problem = ll.Problem(Disc(), NOISE, seed=seed)
    X, y = problem.sample(1000, seed)
    assert ll.angle(learn_on_circle(problem.oracle(seed), lambda m: -m, n=1000).w, y @ X) < 5e-5
    loss = partial(losses.sigmoid, sigma=0.03)
    fit = learn_on_circle(problem.oracle(seed), loss, n=1000)
    dense = min(loss(y * (X @ direction(theta))).mean() for theta in np.linspace(-math.pi, math.pi, 3000))
    assert loss(y * (X @ fit.w)).mean() <= dense + 1e-8 and fit.labels_used == 1000


@pytest.mark.parametrize(
    "loss",
    [
        partial(losses.sigmoid, sigma=1e-6),
        lambda m: -np.cbrt(m),
        lambda m: np.abs(m - 0.1),
        lambda m: 1e-30 * losses.hinge(m),
        lambda m: np.negative(m, out=m),
        np.vectorize(lambda m: max(0.0, -m)),
    ],
)
def test_unusual_proper_losses(loss):
    assert losses.why_improper(loss) is None


@pytest.mark.parametrize(
    ("loss", "fault"),
    [
        (lambda m: np.where(m >= 0, 1 - m, -m), "jumps by 1 at m = 0."),  # the hinge as the paper prints it
        (lambda m: 1 - m + 0.01 * (m < 0.12345), "jumps by 0.01 at m = 0.123"),
        (lambda m: np.maximum(0, -m - 0.1), "Property 2"),
        (lambda m: m, "Property 2"),
        (np.zeros_like, "Property 2"),
    ],
)
def test_improper_losses(loss, fault):
    assert fault in losses.why_improper(loss)
    with pytest.raises(ValueError, match="loss must be proper"):
        PopulationLoss(loss)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: losses.why_improper(lambda m: max(0, 1 - m)), "array of margins"),
        (lambda: losses.why_improper("hinge"), "must be a function"),
        (lambda: losses.why_improper(lambda m: np.mean(1 - m)), r"loss\(m\) must be a vector"),
        (lambda: losses.why_improper(lambda m: np.where(m < 0, np.inf, 0)), "finite"),
        (lambda: losses.why_improper(partial(losses.hinge, tau=0)), "tau must be"),
        (lambda: SectorNoise(beta=0.5, alpha=2), "alpha must be"),
        (lambda: population("square").threshold(0), "alpha must be"),
        (lambda: population("square").minimizer(ll.noise.Random(beta=0.5)), "must be a SectorNoise"),
        (lambda: learn_on_circle(ll.Problem(ll.marginals.Ball(3)).oracle(), losses.hinge, n=9), "the plane"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
