"""Lemma 1's quantities, the fewest-mistakes learner, and the self-checks of lesson 02."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lecture_lib as ll
from lecture_lib.exercises import lemma_1 as exercises
from lecture_lib.learners.circle import learn_fewest_mistakes
from lecture_lib.theory.lemma_1 import reach, score


def test_scores_match_counted_mistakes():
    problem = ll.Problem(ll.marginals.Laplace(3), ll.noise.Checkerboard(beta=0.3))
    X, y = problem.sample(200_000)
    h, clean = ll.sign(X[:, 0] ** 2 - 1), problem.clean_labels(X)
    scores = score([h != clean], problem.flip_probability(X))
    expected = np.mean(h != clean), np.mean(h != y), np.mean(h != y) - np.mean(clean != y)
    assert np.ravel(scores) == pytest.approx(expected, abs=0.004)


@given(st.lists(st.floats(0, 1), min_size=1, max_size=7))
def test_reach_is_the_range_over_all_classifiers(eta):
    regions = np.array(list(itertools.product([False, True], repeat=len(eta))))
    excess, limits = score(regions, eta).excess_error, reach(eta)
    for k in range(len(eta) + 1):
        of_size_k = excess[regions.sum(axis=1) == k]
        expected = k / len(eta), of_size_k.min(), of_size_k.max()
        assert [values[k] for values in limits] == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: reach([0.2, 1.5]), "eta must hold probabilities"),
        (lambda: score([[1, -1]], [0.1, 0.1]), "disagrees must hold True or False"),
        (lambda: score([[True]], [0.1, 0.1]), "disagrees must be .* shape"),
        (lambda: learn_fewest_mistakes(ll.Pool([[1, 2, 3]], [1]), n=1), "plane only"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


# Small integers give repeated, opposite and zero points.
@given(st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3), st.sampled_from([-1, 1])), max_size=25))
def test_no_direction_makes_fewer_mistakes(rows):
    data = np.array([(1, 2, 1), *rows])
    X, y = data[:, :2], data[:, 2]
    phi = np.linspace(0, 2 * np.pi, 720) + 1e-3
    fewest = (ll.sign(X @ [np.cos(phi), np.sin(phi)]) != y[:, None]).sum(axis=0).min()
    assert np.sum(learn_fewest_mistakes(ll.Pool(X, y), n=len(X)).predict(X) != y) == fewest


def test_points_at_the_origin_give_no_direction():
    with pytest.warns(ll.LearningWarning, match="no direction"):
        learn_fewest_mistakes(ll.Pool([[0, 0], [0, 0]], [1, -1]), n=2)


def in_given_order(eta, budget):
    return np.cumsum(1 - 2 * eta) / len(eta) <= budget


@pytest.mark.parametrize(
    ("check", "answer", "message"),
    [
        (exercises.check_least_excess, lambda D, alpha: D ** (1 + 1 / alpha), "less excess error"),
        (exercises.check_least_excess, lambda D, alpha: (D / 2) ** (1 + 1 / alpha), "no classifier comes"),
        (exercises.check_least_excess, lambda D, alpha: D**2 / 2, "α = 0.5"),
        (exercises.check_furthest, in_given_order, "can disagree more"),
        (exercises.check_furthest, lambda eta, budget: eta > 0.2, "over the budget"),
        (exercises.check_furthest, lambda eta, budget: np.argsort(eta), "booleans"),
        (exercises.check_labels_needed, lambda beta: 35 / beta, "too few"),
        (exercises.check_labels_needed, lambda beta: 300 / beta**2, "far fewer"),
        (exercises.check_labels_needed, lambda beta: 1e9, "must be a number in"),
    ],
)
def test_wrong_answers(check, answer, message):
    verdict = check(answer)
    assert verdict.status == "Not right"
    assert message in verdict.message
