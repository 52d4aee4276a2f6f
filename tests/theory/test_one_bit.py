"""Lemma 13, and the bounds of one-bit sensing."""

import itertools

import numpy as np
import pytest

from lecture_lib.solvers import statements
from lecture_lib.solvers.statements import cp
from lecture_lib.theory import one_bit


def test_overfit_against_search_and_cvxpy():
    rng = np.random.default_rng(0)
    X, y = rng.standard_normal((20, 9)), rng.choice([-1, 1], 20)
    found, g, v = one_bit.overfit(X, y, sparsity=2), y @ X / 20, cp.Variable(9)
    l2, l1 = cp.norm2(v) <= 1, cp.norm1(v) <= 2**0.5
    best = [statements.solve(cp.Problem(cp.Maximize(g @ v), balls))[1] for balls in ([l2], [l1], [l2, l1])]
    assert found == pytest.approx([*best, max(np.hypot(*pair) for pair in itertools.combinations(g, 2))])


def test_bounds_by_hand():
    X = np.full((8, 5), -3.0)
    assert one_bit.lemma_13_bound(X, l1_bound=2, lipschitz=10) == pytest.approx(60 * np.log(10) ** 0.5)
    assert one_bit.plan_vershynin_bound(np.exp(-3), 1) == pytest.approx((22 * np.exp(-3) + 1) ** 0.5)
    assert one_bit.plan_vershynin_bound(0) == 0
    assert one_bit.rival_distance(1 / 3) == pytest.approx(1)
