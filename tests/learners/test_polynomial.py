import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lecture_lib as ll
from lecture_lib.learners.polynomial import best_threshold, learn_least_squares
from lecture_lib.marginals import Gaussian
from lecture_lib.noise import Random
from lecture_lib.polynomials import monomials
from lecture_lib.solvers import statements


@pytest.mark.parametrize(("d", "degree"), [(1, 4), (3, 0), (3, 3), (4, 5)])
def test_every_monomial_appears_once(d, degree):
    primes = [2.0, 3.0, 5.0, 7.0][:d]
    products = [
        np.prod(c) for k in range(degree + 1) for c in itertools.combinations_with_replacement(primes, k)
    ]
    assert monomials(np.array([primes]), degree)[0].tolist() == products


@given(st.lists(st.tuples(st.integers(-3, 3), st.sampled_from([-1, 1])), min_size=1))
def test_the_threshold_is_the_best_one_even_with_ties(pairs):
    values, y = np.array(pairs, dtype=float).T
    fewest = min(np.sum(ll.sign(values - t) != y) for t in np.arange(-3.5, 4))
    assert np.sum(ll.sign(values - best_threshold(values, y)) != y) == fewest


@pytest.mark.parametrize("gamma", [1, 1e-8])
def test_the_fit_does_not_depend_on_the_bands_width(gamma):
    problem = ll.Problem(ll.marginals.Gaussian(3), ll.noise.Random(beta=0.6))
    band = ll.Band(problem.w_star + gamma / 2 * problem.u, gamma)
    p = ll.fit_polynomial(*problem.sample(3000, 0, band), degree=5, band=band)
    X, _ = problem.sample(3000, 1, band)
    assert np.mean(p.predict(X) != problem.clean_labels(X)) < 0.08


def test_a_constant_minimizer_still_gives_a_useful_classifier():
    problem = ll.Problem(ll.marginals.Gaussian(2), ll.noise.OneSided(beta=0.2))
    X, y = problem.sample(5000)
    assert ll.solvers.l1_regression(monomials(X, 1), y).x == pytest.approx([-1, 0, 0], abs=1e-4)
    assert problem.disagreement(ll.fit_polynomial(X, y, degree=1, tol=1e-12)) < 0.05


def test_a_polynomial_fit_is_no_halfspace():
    problem = ll.Problem(ll.marginals.Gaussian(2), ll.noise.Quadrant(beta=0.4))
    fit = ll.learn_polynomial(problem.oracle(), n=4000, degree=7)
    assert (fit.w, fit.labels_used) == (None, 4000)
    assert problem.disagreement(fit) < 0.8 * problem.disagreement(ll.learn_hinge(problem.oracle(), n=4000))


def test_the_polynomial_minimizes_the_absolute_error():
    X, y = ll.Problem(Gaussian(1), Random(beta=0.5)).sample(200)
    _, least = statements.solve(statements.l1_regression(np.vander(X[:, 0], 4), y))
    assert np.abs(ll.fit_polynomial(X, y, degree=3).values(X) - y).mean() == pytest.approx(least, abs=1e-3)


def test_a_very_thin_tilted_band_keeps_its_cubic():
    band = ll.Band([3, 4], 1e-7)
    X, _ = Gaussian(2).draw(300, band, seed=0)
    s = X @ band.w / band.gamma
    y = ll.sign(s**3 - 0.4 * s)
    A = np.column_stack([s**i * (X @ [4, -3]) ** j for i in range(4) for j in range(4 - i)])
    _, least = statements.solve(statements.l1_regression(A, y))
    p = ll.fit_polynomial(X, y, degree=3, band=band)
    assert np.abs(p.values(X) - y).mean() == pytest.approx(least, abs=1e-3)


@pytest.mark.filterwarnings("ignore::lecture_lib.LearningWarning")  # too few labels for the gate
def test_least_squares_fits_its_threshold():
    X, y = np.arange(10.0)[:, None], [-1] * 9 + [1]  # the line is negative at all ten points
    assert learn_least_squares(ll.Pool(X, y), n=10, degree=1).predict(X).tolist() == y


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
@pytest.mark.filterwarnings("ignore::lecture_lib.LearningWarning")  # too few labels for the gate
def test_least_squares_matches_polyfit_at_any_scale(scale, shift):
    X, y = ll.Problem(Gaussian(1), ll.noise.OneSided(beta=0.3)).sample(300)
    moved = np.column_stack([scale * X + shift, np.ones(300)])
    fit = learn_least_squares(ll.Pool(moved, y > 0), n=300, degree=5)
    expected = np.polynomial.Polynomial.fit(X[:, 0], y, 5)(X[:, 0])
    assert fit.hypothesis.values(moved) == pytest.approx(expected, abs=1e-6)
    assert (fit.w, fit.labels_used) == (None, 300)
