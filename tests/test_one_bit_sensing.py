"""Algorithms 3 and 5, their rivals, the pool adversary, and the quantities of lesson 07."""

import itertools
from functools import partial

import numpy as np
import pytest
import references

import lecture_lib as ll
from lecture_lib.geometry import keep_largest
from lecture_lib.learners import sensing
from lecture_lib.learners.sparse_agnostic import l1_hinge_step, learn_sparse_agnostic, sparse_minimizer
from lecture_lib.noise import Far, Wedge
from lecture_lib.noise.pool import attack_pool, corrupt_pool
from lecture_lib.solvers import statements
from lecture_lib.solvers.statements import cp
from lecture_lib.theory import one_bit

LEARNERS = {
    "Algorithm 3": partial(learn_sparse_agnostic, epsilon=0.1),
    "Zhang": partial(sensing.learn_zhang, epsilon=0.1),
    "convex program": partial(sensing.learn_plan_vershynin, n=1000),
    "BIHT": partial(sensing.learn_biht, n=1000),
}


def sparse_problem(noise=None, d=60, t=4, seed=0):
    return ll.Problem(ll.marginals.Gaussian(d), noise, sparsity=t, seed=seed)


@pytest.mark.parametrize("law", [ll.marginals.Gaussian, ll.marginals.Cube, ll.marginals.Exponential])
def test_defaults_reach_epsilon_on_a_stream_and_on_a_pool(law):
    problem = ll.Problem(law(60), Far(nu=0.01), sparsity=3, seed=3)
    # The pool's last bands hold too few rows, and must be widened.
    for oracle in (problem.oracle(), problem.pool(3000)):
        fit = learn_sparse_agnostic(oracle, sparsity=3, epsilon=0.02)
        assert problem.distance(fit) <= 0.02 and np.count_nonzero(fit.w) <= 3


def test_a_pool_too_small_for_epsilon_says_so():
    problem = sparse_problem()
    with pytest.warns(ll.LearningWarning, match="out of points"):
        fit = learn_sparse_agnostic(problem.pool(400), sparsity=4, epsilon=0.001)
    assert problem.distance(fit) < 0.1


@pytest.mark.parametrize("seed", range(3))
def test_sparsity_too_low_keeps_the_largest_entries_and_warns(seed):
    problem = ll.Problem(ll.marginals.Gaussian(60), w_star=np.r_[5, -4, 3, 1, -1, np.zeros(55)])
    for oracle in (problem.oracle(seed), problem.pool(4000, seed)):
        with pytest.warns(ll.LearningWarning, match="check failed"):
            fit = learn_sparse_agnostic(oracle, sparsity=3, epsilon=0.02)
        assert problem.distance(fit) < 1.5 * problem.distance(keep_largest(problem.w_star, 3))


@pytest.mark.parametrize("sparsity", [12, 60])
def test_sparsity_too_high_costs_only_labels(sparsity):
    problem = sparse_problem(Far(nu=0.01))
    assert problem.distance(learn_sparse_agnostic(problem.oracle(), sparsity=sparsity, epsilon=0.05)) < 0.05


@pytest.mark.parametrize("name", LEARNERS)
@pytest.mark.parametrize("sparsity", [0, -1, 61, 2.5, None])
def test_bad_sparsity_costs_no_labels(name, sparsity):
    oracle = sparse_problem().oracle()
    with pytest.raises(ValueError, match="sparsity must be an integer from 1 to 60"):
        LEARNERS[name](oracle, sparsity=sparsity)
    assert oracle.points_drawn == 0


@pytest.mark.parametrize("name", LEARNERS)
def test_columns_of_any_scale_and_labels_0_1(name):
    problem, scales = sparse_problem(), np.geomspace(1e-6, 1e3, 60)
    X, y = problem.sample(1000)
    fit = LEARNERS[name](ll.Pool(X * scales, y > 0), sparsity=4)
    assert problem.distance(fit.w * scales) < (0.3 if name == "convex program" else 0.05)


def test_the_printed_step_reaches_a_distant_l1_ball():
    stage = ll.FixedSchedule(n=100).stage(ll.unit([1, 1]), r=0.25)  # 0.293 from the L1 ball
    v = l1_hinge_step(sparse_problem(d=2, t=1).oracle(), stage, sparsity=1).v
    assert np.abs(v).sum() <= 1 + 1e-9 and np.linalg.norm(v - stage.w) < 0.33


def test_a_dense_start_is_made_sparse():
    problem = sparse_problem()
    fit = learn_sparse_agnostic(problem.oracle(), sparsity=4, epsilon=0.05, w0=problem.w_star + 0.2)
    assert np.count_nonzero(fit.rounds[0].w) == 4 and problem.distance(fit) < 0.05


def test_band_steps_against_cvxpy():
    problem = sparse_problem(Far(nu=0.02), d=20)
    stage = ll.FixedSchedule(n=150, tau=1).stage(ll.unit(problem.w_star + 0.1 * problem.u), r=0.1)
    zhang = sensing.zhang_step(problem.oracle(), stage, sparsity=4)
    X, y, w = zhang.X, zhang.y, stage.w
    for v, l1_ball in [
        (zhang.v, {"l1_center": w, "l1_bound": 8**0.5 * 0.1}),
        (sparse_minimizer(X, y, stage, 4), {"l1_bound": min(2, np.abs(w).sum() + 0.2)}),
    ]:
        best, _ = statements.solve(
            statements.hinge_in_two_balls(X, y, tau=0.1, center=w, radius=0.1, **l1_ball)
        )
        assert np.linalg.norm(ll.unit(v) - ll.unit(keep_largest(best, 4))) < 0.02


@pytest.mark.parametrize("seed", range(3))
def test_plan_vershynin_programs_against_cvxpy(seed):
    X, y = sparse_problem(d=30, seed=seed).sample(100, seed)
    v = cp.Variable(30)
    margins = cp.multiply(y, X @ v)
    linear = cp.Problem(cp.Minimize(cp.norm1(v)), [margins >= 0, cp.mean(margins) == 1])
    convex = cp.Problem(cp.Maximize(cp.mean(margins)), [cp.norm2(v) <= 1, cp.norm1(v) <= 2])
    fits = sensing.learn_plan_vershynin_lp, partial(sensing.learn_plan_vershynin, sparsity=4)
    for program, learn in zip((linear, convex), fits, strict=True):
        assert learn(ll.Pool(X, y), n=100).w == pytest.approx(ll.unit(statements.solve(program)[0]), abs=1e-3)


def test_the_linear_program_reports_contradictory_signs():
    with pytest.warns(ll.LearningWarning, match="not separable"):
        sensing.learn_plan_vershynin_lp(sparse_problem(ll.noise.Random(beta=0.6), d=10).oracle(), n=300)


@pytest.mark.parametrize(
    "learn",
    [sensing.learn_plan_vershynin_lp]
    + [partial(learn, sparsity=1) for learn in (sensing.learn_plan_vershynin, sensing.learn_biht)],
)
def test_signs_that_cancel(learn):
    with pytest.warns(ll.LearningWarning, match="no direction"):
        learn(ll.Pool([[1, 2], [1, 2]], [1, -1]), n=2)


def test_biht_reproduces_cr_sparse():
    problems, log_ratios = [sparse_problem(d=512, seed=seed) for seed in range(40)], []
    for case in references.cases("biht_cr_sparse"):
        fits = [sensing.learn_biht(p.oracle(i), n=case["n"], sparsity=4) for i, p in enumerate(problems)]
        median = np.median([p.distance(fit) for p, fit in zip(problems, fits, strict=True)])
        log_ratios.append(np.log(median / case["median"]))
    # The log of a run's distance has a standard deviation near 1. We allow two standard errors.
    standard_error = 1.25 * np.sqrt(1 / 20 + 1 / 40)  # of the difference of two medians
    assert np.abs(log_ratios).max() < 2 * standard_error
    assert abs(np.mean(log_ratios)) < 2 * standard_error / np.sqrt(len(log_ratios))


def test_outlier_pursuit_resists_far_flips():
    problem = sparse_problem(Far(nu=0.02))
    plain, pursuit = (sensing.learn_biht(problem.oracle(), n=3000, sparsity=4, nu=nu) for nu in (0, 0.02))
    assert problem.distance(pursuit) < problem.distance(plain) / 3


@pytest.mark.parametrize("noise", [Far(nu=0.29), Wedge(nu=0.03), Far(nu=0)])
def test_corrupt_pool_spends_its_budget_on_the_highest_ranks(noise):
    X = np.random.default_rng(0).standard_normal((100, 2))
    flipped = corrupt_pool(X, [0, 1], [1, 0], noise) != ll.sign(X[:, 1])
    ranks = noise.rank(X[:, 1], X[:, 0])
    assert (
        flipped.sum() == round(100 * noise.nu) and ranks[flipped].min(initial=np.inf) > ranks[~flipped].max()
    )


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
