"""Algorithm 1."""

from functools import partial

import numpy as np
import pytest
from adversaries import random_adversary

import lecture_lib as ll
from lecture_lib.marginals import Gaussian
from lecture_lib.noise import Quadrant

PROBLEM = ll.Problem(Gaussian(4), Quadrant(beta=0.4))
learn = partial(ll.learn_massart, beta=0.4, epsilon=0.01)


@pytest.mark.parametrize("law", ll.marginals.ALL)
def test_defaults_reach_epsilon_against_known_and_random_adversaries(law):
    adversaries = [noise(beta=0.2) for noise in ll.noise.MASSART] + [
        random_adversary(5, 0.2, i) for i in range(3)
    ]
    labels = []
    for seed, noise in enumerate(adversaries):
        problem = ll.Problem(law(5), noise, seed=seed)
        fit = ll.learn_massart(problem.oracle(seed), beta=0.2, epsilon=0.01)
        assert problem.distance(fit.w) <= 0.01
        labels.append(fit.labels_used)
    assert np.median(labels) <= 20_000


@pytest.mark.parametrize(
    ("d", "beta", "epsilon"), [(1, 0.3, 0.01), (2, 1, 1), (3, 0.5, 1e-8), (30, 0.4, 0.01)]
)
def test_other_sizes(d, beta, epsilon):
    problem = ll.Problem(Gaussian(d), Quadrant(beta=beta))
    assert problem.distance(ll.learn_massart(problem.oracle(), beta=beta, epsilon=epsilon)) <= epsilon


@pytest.mark.parametrize("seed", range(3))
def test_relabelling_succeeds_where_a_narrow_hinge_stalls(seed):
    problem, schedule = ll.Problem(Gaussian(3), Quadrant(beta=0.2)), ll.FixedSchedule(n=2000, shrink=0.7)
    assert (
        problem.distance(ll.learn_massart(problem.oracle(seed), beta=0.2, epsilon=0.02, schedule=schedule))
        < 0.02
    )
    assert problem.distance(ll.learn_hinge(problem.oracle(seed), n=20_000)) > 0.4
    with pytest.warns(ll.LearningWarning, match="lost the target"):
        assert problem.distance(ll.localize(problem.oracle(seed), ll.hinge_step, schedule)) > 0.05


def test_rounds_record_the_papers_steps():
    oracle = PROBLEM.oracle()
    fit = learn(oracle, schedule=ll.FixedSchedule(n=3000, r0=0.5, width=1.5, tau=0.5), keep_points=50)
    assert fit.rounds[0].stage.band is None
    for k, (before, now) in enumerate(zip(fit.rounds, fit.rounds[1:], strict=False)):
        stage, found = now.stage, now.proposal
        assert (stage.r, stage.band.gamma, stage.tau) == pytest.approx(np.array([0.5, 0.75, 0.375]) / 2**k)
        assert stage.w == pytest.approx(before.w)
        assert stage.band.contains(np.vstack([found.X, found.X_relabelled])).sum() == 100
        assert np.array_equal(found.y_relabelled, found.polynomial.predict(found.X_relabelled))
        assert np.linalg.norm(found.v - stage.w) <= stage.r * (1 + 1e-9)
        assert now.w == pytest.approx(found.v / np.linalg.norm(found.v))
        assert now.labels_used - before.labels_used == 3000  # relabelling is free
    assert (fit.labels_used, fit.points_drawn) == (oracle.labels_used, oracle.points_drawn)


def test_halving_that_loses_the_target_says_so():
    problem = ll.Problem(Gaussian(5), Quadrant(beta=0.1))
    with pytest.warns(ll.LearningWarning, match="check failed"):
        fit = ll.learn_massart(problem.oracle(), beta=0.1, epsilon=0.01, schedule=ll.FixedSchedule(n=1000))
    assert fit.stop_reason == "check failed"
    assert problem.distance(fit) > 0.01


@pytest.mark.parametrize("kind", ["one row", "few rows", "one class", "coin flips", "zeros", "empty band"])
def test_hopeless_data_never_completes_and_never_crashes(kind):
    X, y = PROBLEM.sample(20_000)
    far = np.abs(X @ PROBLEM.w_star) > 1
    data = {
        "one row": (X[:1], y[:1]),
        "few rows": (X[:30], y[:30]),
        "one class": (X, np.ones(len(X))),
        "coin flips": (X, np.random.default_rng(1).random(len(X)) < 0.5),
        "zeros": (0 * X, y),
        "empty band": (X[far], y[far]),
    }
    with pytest.warns(ll.LearningWarning):
        fit = ll.learn_massart(ll.Pool(*data[kind]), beta=0.6, epsilon=0.1)
    assert fit.stop_reason != "completed"
    assert np.linalg.norm(fit.w) == pytest.approx(1)
