"""Algorithms 3 and 5, and their rivals."""

from functools import partial

import numpy as np
import pytest
import references

import lecture_lib as ll
from lecture_lib.geometry import keep_largest
from lecture_lib.learners import sensing
from lecture_lib.learners.sparse_agnostic import l1_hinge_step, learn_sparse_agnostic, sparse_minimizer
from lecture_lib.noise import Far
from lecture_lib.solvers import statements
from lecture_lib.solvers.statements import cp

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
    # The pool's last bands hold too few rows. They are widened to train on, and cannot confirm ε.
    for oracle, reason in [(problem.oracle(), "completed"), (problem.pool(3000), "unconfirmed")]:
        with ll.may_fail():
            fit = learn_sparse_agnostic(oracle, sparsity=3, epsilon=0.02)
        assert fit.stop_reason == reason and problem.distance(fit) <= 0.02 and np.count_nonzero(fit.w) <= 3


def test_a_pool_too_small_for_epsilon_says_so():
    problem = sparse_problem()
    with pytest.warns(ll.LearningWarning, match="out of points"):
        fit = learn_sparse_agnostic(problem.pool(400), sparsity=4, epsilon=0.001)
    assert problem.distance(fit) < 0.1


@pytest.mark.parametrize("rows", [None, 40_000])
def test_sparsity_too_low_mostly_keeps_the_largest_entries_and_warns(rows):
    problem, fits = ll.Problem(ll.marginals.Gaussian(60), w_star=np.r_[5, -4, 3, 1, -1, np.zeros(55)]), []
    for seed in range(5):
        with pytest.warns(ll.LearningWarning, match="check failed"):
            oracle = problem.pool(rows, seed) if rows else problem.oracle(seed)
            fits.append(learn_sparse_agnostic(oracle, sparsity=3, epsilon=0.02))
    assert np.median([problem.distance(fit) for fit in fits]) < 1.1 * problem.distance(
        keep_largest(problem.w_star, 3)
    )


@pytest.mark.parametrize("sparsity", [12, 60])
def test_sparsity_too_high_costs_only_labels(sparsity):
    problem = sparse_problem(Far(nu=0.01))
    assert problem.distance(learn_sparse_agnostic(problem.oracle(), sparsity=sparsity, epsilon=0.05)) < 0.05


@pytest.mark.parametrize("name", LEARNERS)
def test_columns_of_any_scale_and_labels_0_1(name):
    problem, scales = sparse_problem(), np.geomspace(1e-6, 1e3, 60)
    X, y = problem.sample(20_000)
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
@pytest.mark.filterwarnings("ignore::lecture_lib.LearningWarning")  # too few labels for the gate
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


@pytest.mark.filterwarnings("ignore::lecture_lib.LearningWarning")  # too few labels for the gate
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


@pytest.mark.parametrize("learn", [learn_sparse_agnostic, sensing.learn_zhang])
def test_far_flips_do_not_keep_the_band_learners_from_epsilon(learn):
    problem = sparse_problem(Far(nu=0.02), d=300)
    assert problem.distance(learn(problem.oracle(), sparsity=4, epsilon=0.01)) < 0.01
