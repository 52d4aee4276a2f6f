"""Algorithm 1 and the loop."""

import pickle
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from adversaries import random_adversary
from references import cases

import lecture_lib as ll
from lecture_lib.loop.verification import survives_challenge
from lecture_lib.marginals import Gaussian
from lecture_lib.noise import Quadrant
from lecture_lib.theory.one_round import measure_chain, theorem_3_constants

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


@pytest.mark.parametrize("case", cases("averaging_quadrant_adversary"))
def test_averaging_has_its_known_bias(case):
    problem = ll.Problem(Gaussian(3), Quadrant(beta=1 - 2 * case["eta"]))
    fit = ll.learn_average(problem.oracle(), n=300_000)
    assert ll.angle(fit.w, problem.w_star) == pytest.approx(case["angle"], abs=0.015)
    limit = case["along_w_star"] * problem.w_star + case["along_u"] * problem.u
    assert problem.excess_error(limit) == pytest.approx(case["excess_error"], rel=1e-9)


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


def test_a_fit_is_repeatable_small_and_pickles():
    fit = learn(PROBLEM.oracle(5))
    assert all(len(past.proposal.X) == 0 for past in fit.rounds)
    assert np.array_equal(pickle.loads(pickle.dumps(fit)).w, learn(PROBLEM.oracle(5)).w)


def test_a_start_on_the_wrong_side_is_repaired():
    assert PROBLEM.distance(learn(PROBLEM.oracle(), w0=-PROBLEM.w_star)) <= 0.01


def test_halving_that_loses_the_target_says_so():
    problem = ll.Problem(Gaussian(5), Quadrant(beta=0.1))
    with pytest.warns(ll.LearningWarning, match="check failed"):
        fit = ll.learn_massart(problem.oracle(), beta=0.1, epsilon=0.01, schedule=ll.FixedSchedule(n=1000))
    assert fit.stop_reason == "check failed"
    assert problem.distance(fit) > 0.01


@pytest.mark.parametrize("max_labels", [1, 100, 2000, 3000])
def test_the_budget_is_never_exceeded(max_labels):
    with pytest.warns(ll.LearningWarning, match="out of labels"):
        fit = learn(PROBLEM.oracle(), max_labels=max_labels)
    assert fit.stop_reason == "out of labels"
    assert 0 < fit.labels_used <= max_labels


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


@pytest.mark.parametrize(("distance", "passes"), [(0, True), (0.01, False), (0.1, False), (2, False)])
def test_the_final_check_tells_near_from_far(distance, passes):
    theta = 2 * np.arcsin(distance / 2)
    for seed in range(20):
        problem = ll.Problem(ll.marginals.ALL[seed % 6](4), random_adversary(4, 0.3, seed), seed=seed)
        w = np.cos(theta) * problem.w_star + np.sin(theta) * problem.u
        assert survives_challenge(problem.oracle(seed), w, beta=0.3, epsilon=0.01) == passes


def test_data_as_readers_have_it():
    X, y = PROBLEM.sample(100_000)
    clean = learn(ll.Pool(X, y), epsilon=0.1)
    assert PROBLEM.distance(clean) < 0.1
    for data in [(X.tolist(), (y > 0).tolist()), (1000 * X, (y > 0).astype(int)), (1e-200 * X, y)]:
        assert learn(ll.Pool(*data), epsilon=0.1).w == pytest.approx(clean.w, abs=1e-4)
    for mixing in [
        np.diag([1e6, 1, 1e-3, 20]),
        np.eye(4) + 3,
        np.hstack([np.eye(4), np.eye(4), np.zeros((4, 1))]),
    ]:
        fit = learn(ll.Pool(X @ mixing, y), epsilon=0.1)
        assert PROBLEM.distance(mixing @ fit.w) < 0.1


def test_a_readers_own_oracle_needs_only_the_protocol():
    class Minimal:
        dim, labels_used, points_drawn = 4, 0, 0
        source = PROBLEM.oracle()

        def draw(self, n, band=None):
            sample = self.source.draw(n, band)
            return SimpleNamespace(X=sample.X, labels=sample.labels)

    assert PROBLEM.distance(learn(Minimal())) <= 0.01


@pytest.mark.parametrize("case", [c for c in cases("gaussian_clean_hinge_in_band") if c["gamma"] <= 1])
def test_lemma_7_against_quadrature(case):
    problem = ll.Problem(Gaussian(2), w_star=[0, 1])
    w = np.array([np.sin(case["theta"]), np.cos(case["theta"])])
    stage = ll.Stage(w, max(case["theta"], 0.01), ll.Band(w, case["gamma"]), case["tau"], 1)
    chain = measure_chain(problem, stage, ll.Halfspace(w))
    assert chain.lemma_7.measured == pytest.approx(case["hinge"], abs=0.005)
    assert all(link.measured <= link.bound for link in (chain.lemma_7, chain.lemma_6, chain.lemma_5))


def test_the_theorems_constants():
    constants = theorem_3_constants(beta=0.2)
    assert (constants.C, constants.lam) == pytest.approx((1.57, 0.095), rel=0.005)
    assert constants.e_kkms == pytest.approx(0.2 * (0.095 / 16.16) ** 4, rel=0.03)
