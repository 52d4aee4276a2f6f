"""What "completed" means, for every learner that promises an accuracy and for the one-shot ones."""

from functools import partial

import dirty
import numpy as np
import pytest
from adversaries import random_adversary

import lecture_lib as ll
from lecture_lib.loop import View
from lecture_lib.loop.evidence import withstands_rivals
from lecture_lib.marginals import Gaussian
from lecture_lib.noise import Coins, Quadrant, Random
from lecture_lib.oracles import Batch

LOCALIZING = {
    "massart": partial(ll.learn_massart, beta=0.6),
    "sigmoid": partial(ll.learn_sigmoid, beta=0.6),
    "sparse_massart": partial(ll.learn_sparse_massart, beta=0.6, sparsity=3),
    "agnostic": ll.learn_agnostic,
    "sparse_agnostic": partial(ll.learn_sparse_agnostic, sparsity=3),
    "zhang": partial(ll.learn_zhang, sparsity=3),
    "daniely": partial(ll.learn_daniely, degree=1),
    "malicious": partial(ll.learn_malicious, eta=0.01),
    "malicious, told much": partial(ll.learn_malicious, eta=0.2),
    "localize": partial(ll.localize, step=ll.hinge_step, schedule=ll.FixedSchedule(n=300)),
}
ONE_SHOT = {
    "average": ll.learn_average,
    "hinge": ll.learn_hinge,
    "logistic": ll.learn_logistic,
    "polynomial": partial(ll.learn_polynomial, degree=3),
    "least squares": partial(ll.learn_least_squares, degree=3),
    "Plan–Vershynin": partial(ll.learn_plan_vershynin, sparsity=3),
    "BIHT": partial(ll.learn_biht, sparsity=3),
    "sgd": ll.learn_sigmoid_sgd,
    "langevin": partial(ll.learn_langevin, steps=1000),
    "bfkv": partial(ll.learn_bfkv, eta=0.45, epsilon=0.9),
    "filtertron": partial(ll.learn_filtertron, eta=0.45, steps=100),
    "chow": partial(ll.learn_chow, degree=1, eta=0.2),
}
EVERY = {name: partial(learn, epsilon=0.2) for name, learn in LOCALIZING.items()}
EVERY |= {name: partial(learn, n=1000) for name, learn in ONE_SHOT.items()}


def quietly(learn, *arguments, **settings):
    with ll.may_fail():
        return learn(*arguments, **settings)


@pytest.mark.parametrize("name", EVERY)
@pytest.mark.parametrize("labels", ["coins", "a biased coin", "one class", "x₀ > 1", "x₀ > 2"])
def test_a_fit_that_a_constant_guess_matches_never_completes(name, labels):
    rng = np.random.default_rng(0)
    X, toss = rng.standard_normal((30_000, 3)), rng.random(30_000)
    y = {"coins": toss < 0.5, "a biased coin": toss < 0.2, "one class": toss < 2}.get(labels)
    with ll.may_fail() as warned:
        fit = EVERY[name](ll.Pool(X, y := X[:, 0] > int(labels[-1]) if y is None else y))
    if fit.stop_reason == "completed":  # a curved boundary can leave the origin
        assert fit.w is None and np.mean((fit.predict(X) > 0) != y) < np.mean(y) / 2
    else:
        assert len(warned) == 1 and fit.stop_reason in str(warned[0])


@pytest.mark.parametrize("name", ["sigmoid", "agnostic", "zhang", "localize"])
def test_a_boundary_that_misses_the_origin_is_noticed_though_w_beats_a_constant(name):
    X = np.random.default_rng(0).standard_normal((50_000, 3)) + 3
    assert quietly(LOCALIZING[name], ll.Pool(X, X[:, 0] > 3), epsilon=0.05).stop_reason != "completed"


class Spy:
    """A stream that draws from 3,000 rows with replacement, and notes which of them are labelled."""

    dim, labels_used, points_drawn = 3, 0, 0

    def __init__(self):
        (self.X, self.y), self.asked = ll.Problem(Gaussian(3)).sample(3000), []
        self.rng = np.random.default_rng(0)

    def draw(self, n, band=None):
        rows = self.rng.choice(np.flatnonzero(band.contains(self.X)) if band else 3000, n)
        return Batch(self.X[rows], lambda i: self.asked.extend(rows[i]) or self.y[rows[i]])


def test_the_check_sees_no_row_that_was_trained_on_and_no_row_twice():
    spy, trained = Spy(), []

    def step(oracle, stage):
        proposal = ll.hinge_step(oracle, stage)
        trained[:] = spy.asked
        return proposal

    assert ll.localize(spy, step, ll.FixedSchedule(n=50), epsilon=0.5).stop_reason == "completed"
    tested = spy.asked[len(trained) :]
    assert len(tested) == len(set(tested)) > 30 and not set(tested) & set(trained)


@pytest.mark.parametrize("name", ["sigmoid", "massart", "sparse_massart"])
def test_copies_are_one_piece_of_evidence(name):
    for seed in range(3):
        problem = ll.Problem(Gaussian(3), Random(beta=0.6), seed=seed)
        X, y = problem.sample(1000, seed)
        fit = quietly(LOCALIZING[name], ll.Pool(X.repeat(30, 0), y.repeat(30)), epsilon=0.05)
        assert fit.stop_reason != "completed"


def test_copies_are_one_piece_of_evidence_in_one_shot():
    X, y = ll.Problem(Gaussian(3)).sample(6)
    with pytest.warns(ll.LearningWarning, match="no better than a coin"):
        assert ll.learn_logistic(ll.Pool(X.repeat(500, 0), y.repeat(500)), n=3000).labels_used == 3000


@pytest.mark.parametrize("name", ["sigmoid", "agnostic", "sparse_agnostic", "zhang"])
def test_a_small_pool_is_used_whole_and_leaves_epsilon_unconfirmed(name):
    problem = ll.Problem(Gaussian(8), sparsity=3)
    with pytest.warns(ll.LearningWarning, match="epsilon is unconfirmed"):
        fit = LOCALIZING[name](problem.pool(500), epsilon=0.02)
    assert fit.labels_used == fit.rounds[-1].labels_used == 500 and problem.distance(fit) < 0.1


def test_a_small_pool_keeps_to_max_labels():
    fit = quietly(LOCALIZING["sigmoid"], ll.Problem(Gaussian(3)).pool(2000), epsilon=0.001, max_labels=900)
    assert fit.labels_used <= 900


@pytest.mark.parametrize("name", ["sparse_massart", "sparse_agnostic", "zhang"])
@pytest.mark.parametrize("rest", [[0.02] * 3, [0.005] * 57, [0.5] * 57], ids=["few", "faint", "dense"])
def test_too_low_a_sparsity_is_noticed(name, rest):
    problem = ll.Problem(Gaussian(60), w_star=np.pad([1, 1, 1, *rest], (0, 57 - len(rest))))
    schedule = ll.FixedSchedule(n=300, tau=1, shrink=0.6)
    assert quietly(LOCALIZING[name], problem.oracle(), epsilon=0.01, schedule=schedule).stop_reason in (
        "check failed",
        "lost the target",
    )


@pytest.mark.parametrize("name", ["agnostic", "sparse_agnostic", "zhang"])
def test_noise_that_no_rival_removes_is_no_failure(name):
    problem = ll.Problem(Gaussian(10), Coins(nu=0.05), w_star=np.pad([1, 1, 1], (0, 7)), sparsity=3)
    assert problem.disagreement(LOCALIZING[name](problem.oracle(), epsilon=0.001)) < 0.1


def test_too_high_a_beta_never_completes_wrongly():
    for seed in range(8):
        problem = ll.Problem(Gaussian(20), Quadrant(beta=0.05), seed=seed)
        fit = quietly(ll.learn_sigmoid, problem.oracle(seed), beta=0.4, epsilon=0.1)
        assert fit.stop_reason != "completed" or problem.distance(fit) <= 0.1


@pytest.mark.parametrize("eta", [0.02, 0.1])
def test_learn_malicious_travels_from_a_random_start(eta):
    for seed in range(8):
        problem, w0 = ll.Problem(Gaussian(5), seed=seed), np.random.default_rng(seed + 99).normal(size=5)
        fit = quietly(ll.learn_malicious, problem.oracle(seed), eta=eta, epsilon=0.01, w0=w0)
        assert fit.stop_reason != "completed" or problem.disagreement(fit) <= 3 * eta
        assert problem.disagreement(fit) < problem.disagreement(w0) or problem.disagreement(w0) < 3 * eta


@pytest.mark.parametrize(("distance", "passes"), [(0, True), (0.01, False), (0.1, False), (2, False)])
def test_the_challenger_tells_near_from_far(distance, passes):
    theta = 2 * np.arcsin(distance / 2)
    for seed in range(20):
        problem = ll.Problem(ll.marginals.ALL[seed % 6](4), random_adversary(4, 0.3, seed), seed=seed)
        w = np.cos(theta) * problem.w_star + np.sin(theta) * problem.u
        assert withstands_rivals(View(problem.oracle(seed)), w, beta=0.3, epsilon=0.01) == passes


def test_the_challenger_needs_few_labels_among_many_columns():
    problem = ll.Problem(Gaussian(2000), Random(beta=0.8), w_star=np.pad([1, 0.2], (0, 1998)))
    for w, passes in [(problem.w_star, True), (np.eye(1, 2000)[0], False)]:
        view = View(problem.oracle(), sparsity=2)
        assert withstands_rivals(view, w, beta=0.8, epsilon=0.2) == passes and view.labels_used < 400


def test_a_promise_of_an_error_needs_enough_labels():
    problem = ll.Problem(Gaussian(3), Random(beta=0.6))
    reasons = [quietly(ll.learn_bfkv, problem.oracle(), n=n, eta=0.2).stop_reason for n in (1000, 60_000)]
    assert reasons == ["unconfirmed", "completed"]


def test_a_step_cannot_call_its_own_run_completed():
    def impatient(oracle, stage):
        raise ll.Stop("completed")

    problem = ll.Problem(Gaussian(3))
    for w0, reason in [(problem.w_star, "completed"), (problem.u, "lost the target"), (None, "no direction")]:
        fit = quietly(ll.localize, problem.oracle(), impatient, ll.FixedSchedule(n=9), w0=w0)
        assert fit.stop_reason == reason


def test_a_check_of_your_own_still_has_to_beat_a_constant():
    X = np.random.default_rng(0).standard_normal((30_000, 2))
    run = partial(quietly, LOCALIZING["localize"], epsilon=0.5, verify=lambda oracle, w: True)
    assert [run(ll.Pool(X, X[:, 0] > b)).stop_reason for b in (0, 1)] == ["completed", "check failed"]


def test_a_slice_of_the_dirty_problems():
    runs = [dirty.one_run(seed) for seed in range(200_000, 200_132)]
    assert max(miss for *_, miss in runs) <= 2 and sum(miss > 1 for *_, miss in runs) <= 1
    assert np.mean([reason == "completed" for _, kind, reason, _ in runs if kind in dirty.SOUND]) >= 0.95


def test_the_challenger_notices_a_boundary_that_is_right_at_one_end_only():
    # On the circle, w meets the true boundary on the right. On the left every label is −1, less some flips.
    rng, w = np.random.default_rng(0), np.array([0.0, 1.0])
    X = ll.marginals.Sphere(2).draw(200_000, seed=rng)[0]
    y = np.where(X[:, 0] > 0, ll.sign(X @ w), np.where(rng.random(len(X)) < 0.25, 1, -1))
    for seed in range(10):
        assert not withstands_rivals(View(ll.Pool(X, y, seed=seed), whiten=False), w, beta=0.5, epsilon=0.1)
