"""Lemma 1's quantities."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lecture_lib as ll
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
        (lambda: learn_fewest_mistakes(ll.Pool([[1, 2, 3]], [1]), n=1), "of the plane"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
