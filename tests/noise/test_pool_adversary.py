"""Algorithm 5's adversary."""

import numpy as np
import pytest

import lecture_lib as ll
from lecture_lib.learners.sparse_agnostic import learn_sparse_agnostic
from lecture_lib.noise import Far, Wedge
from lecture_lib.noise.pool import attack_pool, corrupt_pool


@pytest.mark.parametrize("noise", [Far(nu=0.29), Wedge(nu=0.03), Far(nu=0)])
def test_corrupt_pool_spends_its_budget_on_the_highest_ranks(noise):
    X = np.random.default_rng(0).standard_normal((100, 2))
    flipped = corrupt_pool(X, [0, 1], [1, 0], noise) != ll.sign(X[:, 1])
    ranks = noise.rank(X[:, 1], X[:, 0])
    assert (
        flipped.sum() == round(100 * noise.nu) and ranks[flipped].min(initial=np.inf) > ranks[~flipped].max()
    )


@pytest.mark.filterwarnings("ignore::lecture_lib.LearningWarning")  # too few labels for the gate
def test_one_matrix_serves_the_signals_that_an_adversary_picks():
    X = np.random.default_rng(0).standard_normal((2000, 40))
    for seed in range(4):
        w_star, rival, y = attack_pool(X, sparsity=3, nu=0.01, tries=200, seed=seed)
        assert np.count_nonzero(w_star) == np.count_nonzero(rival) == 3
        assert (y == ll.sign(X @ rival)).all() and np.sum(y != ll.sign(X @ w_star)) == 20
        assert ll.angle(w_star, rival) > 1.3 * np.pi * 0.01  # a blind choice gets about πν
        fit = learn_sparse_agnostic(ll.Pool(X, y), sparsity=3, epsilon=0.05)
        assert np.linalg.norm(fit.w - w_star) < 3 * np.pi * 0.01


def test_the_pool_adversary_checks_its_input():
    with pytest.raises(ValueError, match="sparsity must be an integer from 2 to 3"):
        attack_pool(np.eye(3), sparsity=1, nu=0.1)
    with pytest.raises(ValueError, match="nu must be"):
        attack_pool(np.eye(3), sparsity=2, nu=0.5)
    with pytest.raises(ValueError, match="noise must be adversarial"):
        corrupt_pool(np.eye(2), [1, 0], [0, 1], ll.noise.Random(beta=0.5))
