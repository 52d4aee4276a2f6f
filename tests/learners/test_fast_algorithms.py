"""Lesson 12's learners: each succeeds where its predecessor fails, and refuses what it cannot do."""

import pickle
from functools import partial
from itertools import islice
from types import SimpleNamespace

import leaderboard
import numpy as np
import pytest

import lecture_lib as ll
from lecture_lib.datasets import ckmy_mixture, long_servedio
from lecture_lib.experiments import compare
from lecture_lib.learners.active_perceptron import learn_active_perceptron, perceptron_step
from lecture_lib.learners.bfkv import learn_bfkv
from lecture_lib.learners.filtertron import SLABS, filtered_descent, learn_filtertron
from lecture_lib.learners.langevin import learn_langevin
from lecture_lib.learners.sigmoid import learn_sigmoid, sigmoid_step
from lecture_lib.learners.sigmoid_sgd import learn_sigmoid_sgd
from lecture_lib.marginals import Gaussian, Sphere
from lecture_lib.noise import MASSART, Quadrant, Random, Tsybakov
from lecture_lib.oracles import Batch
from lecture_lib.theory.tsybakov import excess_at_angle

AVERAGING = 2 * np.sin(np.arctan(0.3 / 0.7) / 2)  # its limit under quadrant noise with β = 0.4


def distances(learn, law, seeds=5):
    problems = [ll.Problem(law, Quadrant(beta=0.4), seed=seed) for seed in range(seeds)]
    return np.array([p.distance(learn(p.oracle(seed))) for seed, p in enumerate(problems)])


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.filterwarnings("ignore::lecture_lib.LearningWarning")  # every clean label is +1
def test_bfkv_solves_the_instance_that_defeats_convex_losses(seed):
    X, y = long_servedio(10_000, eta=0.1, seed=seed)
    for convex in (ll.learn_logistic, ll.learn_hinge):
        assert np.mean(convex(ll.Pool(X, y), n=len(X)).predict(X) < 0) == pytest.approx(0.5, abs=0.02)
    fit = pickle.loads(pickle.dumps(learn_bfkv(ll.Pool(X, y), n=len(X), eta=0.1, seed=seed)))
    assert fit.w is None and (fit.predict(X) > 0).all()


@pytest.mark.parametrize("seed", range(3))
def test_bfkv_needs_no_margin_and_no_common_scale(seed):
    rng = np.random.default_rng(seed)
    X = rng.standard_cauchy((30_000, 4)) + 1
    X[:, 0] *= 10.0 ** rng.integers(-4, 1, len(X))
    clean = ll.sign(X[:, 0])
    X = X @ rng.standard_normal((4, 4)) * [1e-6, 1, 1e6, 1]
    y = clean * np.where(rng.random(len(X)) < 0.15, -1, 1)
    fit = learn_bfkv(ll.Pool(X[:20_000], y[:20_000]), n=20_000, eta=0.15, epsilon=0.03)
    assert np.mean(fit.predict(X[20_000:]) != clean[20_000:]) < 0.03


def test_active_perceptron_passes_averaging_on_fewer_labels():
    fits = []

    def learn(oracle):
        fits.append(learn_active_perceptron(oracle, beta=0.4, epsilon=0.01))
        return fits[-1]

    assert distances(learn, Sphere(10), seeds=3).max() < 0.01
    assert max(fit.labels_used for fit in fits) < 6000
    assert distances(lambda oracle: ll.learn_average(oracle, n=6000), Sphere(10)).min() > 0.3


def test_active_perceptron_labels_only_the_strip_of_the_current_w():
    stream, asked = ll.Problem(Sphere(4), Random(beta=0.5)).oracle(), []

    class Spy:
        def draw(self, n, band):
            T = stream.draw(n, band)
            return Batch(T.X, lambda rows: asked.append((T.X[rows[0]], T.labels(rows)[0])) or T.labels(rows))

    w, b = ll.unit([1, 2, 3, 4]), 0.1
    found = perceptron_step(Spy(), ll.Stage(w, 1, ll.Band(w, b), 1, 300)).v
    assert len(asked) == stream.labels_used == 300
    for x, y in asked:  # the paper's loop, one point at a time
        assert b / 2 <= w @ x <= b
        w = w - 2 * (w @ x) * x / 4 if y < 0 else w
    assert found == pytest.approx(w) and np.linalg.norm(found) == pytest.approx(1)


def test_langevin_passes_averaging():
    assert distances(lambda oracle: learn_langevin(oracle, n=5000), Sphere(3)).max() < AVERAGING / 5


def test_a_narrower_sigmoid_has_less_bias():
    wide, middle, narrow = (
        np.median(distances(lambda oracle, s=s: learn_sigmoid_sgd(oracle, n=20_000, sigma=s), Gaussian(10)))
        for s in (1, 0.3, 0.1)
    )
    assert AVERAGING > wide > 1.4 * middle > 2 * narrow and narrow < 0.11


def test_the_leaderboard_scores_a_classifier_like_the_halfspace_that_it_equals():
    problem = leaderboard.quadrant(None, 0)
    halfspace = ll.learn_average(problem.oracle(), n=1000)
    opaque = SimpleNamespace(w=None, predict=halfspace.predict)
    assert leaderboard.distance(problem, opaque) == pytest.approx(problem.distance(halfspace), abs=0.04)


@pytest.mark.parametrize("i", range(len(MASSART)))
def test_learn_sigmoid_on_other_laws_and_adversaries(i):
    problem = ll.Problem(ll.marginals.ALL[i % 6](8), MASSART[i](beta=0.2), seed=i)
    assert problem.distance(learn_sigmoid(problem.oracle(i), beta=0.2, epsilon=0.01)) <= 0.01


@pytest.mark.parametrize("eta", [0.1, 0.25, 0.4])
def test_the_published_figures_of_filtertron(eta):
    """The last iterate is one draw from a chaotic orbit, so its mean is taken over the last 200 steps."""
    late, logistic = [], []
    for seed in range(5):
        X, y = ckmy_mixture(1000, eta=eta, seed=seed)
        X_test, y_test = ckmy_mixture(5000, eta=eta, seed=100 + seed)
        Z = y[:, None] * X / np.sqrt(np.mean(X**2))
        walk = filtered_descent(Z, ll.unit([1, seed - 2]), eta + 0.05, np.array(SLABS))
        W = np.array([w for _, w in islice(walk, 1801, 2001)])
        late.append(np.mean(ll.sign(W @ X_test.T) == y_test))
        logistic.append(leaderboard.their_logistic(X, y).score(X_test, y_test))
    assert np.mean(late) == pytest.approx(leaderboard.PUBLISHED["FilterTron"][eta], abs=0.04)
    assert np.mean(logistic) == pytest.approx(leaderboard.PUBLISHED["logistic"][eta], abs=0.02)


@pytest.mark.parametrize("seed", range(3))
def test_the_filter_is_what_helps(seed):
    X, y = ckmy_mixture(1000, eta=0.4, seed=seed)
    X_test, y_test = ckmy_mixture(10_000, eta=0.4, seed=100)
    best, last, unfiltered = (
        np.mean(learn_filtertron(ll.Pool(X, y), n=1000, eta=0.4, seed=seed, **how).predict(X_test) == y_test)
        for how in ({}, {"last": True}, {"last": True, "slabs": [1]})
    )
    assert best > np.mean(ll.sign(X_test[:, 1]) == y_test) - 0.015
    assert last > unfiltered == pytest.approx(0.66, abs=0.04)  # also from the authors' figure


@pytest.mark.parametrize("eta", [0.1, 0.15, 0.2, 0.3])
def test_bfkv_notices_massart_noise_whatever_it_is_told(eta):
    with pytest.warns(ll.LearningWarning, match="eta does not fit"):
        learn_bfkv(ll.Problem(Gaussian(3), Quadrant(beta=0.4)).oracle(), n=5000, eta=eta)


def on_an_ellipse():
    X, y = ll.Problem(Gaussian(3)).sample(2000)
    X *= [10, 1, 1]
    return ll.Pool(X / np.linalg.norm(X, axis=1, keepdims=True), y)


@pytest.mark.parametrize(
    ("message", "call"),
    [
        ("uniform on a sphere.*lengths", lambda o: learn_active_perceptron(o, beta=0.5, epsilon=0.1)),
        ("some directions", lambda _: learn_active_perceptron(on_an_ellipse(), beta=0.5, epsilon=0.1)),
        ("told the noise level: pass beta", lambda o: learn_active_perceptron(o, epsilon=0.1)),
        ("told the noise level: pass eta", lambda o: learn_bfkv(o, n=100)),
        ("told the noise level: pass eta", lambda o: learn_filtertron(o, n=100)),
        ("eta", lambda o: learn_bfkv(o, n=100, eta=0.5)),
        ("slabs", lambda o: learn_filtertron(o, n=100, eta=0.1, slabs=[10])),
        ("steps", lambda o: learn_langevin(o, n=100, steps=10**9)),
        ("sigma", lambda o: learn_sigmoid_sgd(o, n=100, sigma=0)),
        ("beta", lambda o: learn_sigmoid(o, beta=1e-6, epsilon=0.1)),
        ("theta", lambda _: excess_at_angle(4, Tsybakov(alpha=1))),
        ("margin", lambda _: long_servedio(10, eta=0.1, margin=0.5)),
    ],
)
def test_refusals_name_the_cause_and_cost_no_labels(message, call):
    oracle = ll.Problem(Gaussian(3)).oracle()
    with pytest.raises(ValueError, match=message):
        call(oracle)
    assert oracle.labels_used == 0


@pytest.mark.parametrize(("noise", "labels"), [(Quadrant, 2500), (Random, 4500)])
def test_the_median_cost_of_learn_sigmoid_with_its_check(noise, labels):
    runs = compare(
        {"": lambda oracle, beta, _: learn_sigmoid(oracle, beta=beta, epsilon=0.01)},
        lambda beta, seed: ll.Problem(Gaussian(5), noise(beta=beta), seed=7000 + seed),
        [0.2],
        labels=10**6,
        seeds=31,
    )[""]
    assert runs.completed.all() and runs.scores.max() <= 0.01 and np.median(runs.labels_used) <= labels


def test_on_equal_labels_the_sigmoid_is_far_ahead_of_active_perceptron():
    def median(**settings):
        return leaderboard.run(partial(leaderboard.in_band, rounds=39, last=0.02, **settings), 1000, seeds=21)

    ours = median(step=sigmoid_step, memory=True, width=0.08, tau=4).median
    assert 3 * ours < median(step=perceptron_step, width=0.14).median


@pytest.mark.parametrize("name", leaderboard.candidates())
def test_every_learner_of_the_leaderboard_learns_within_its_budget(name):
    runs = leaderboard.run(leaderboard.candidates()[name][0], 4000, seeds=3, score=leaderboard.distance)
    # Averaging ends 0.58 from w*. The learners in a band leave that far behind.
    in_band = leaderboard.candidates()[name][0].func is leaderboard.in_band
    assert runs.median < (0.1 if in_band else 0.7) and (runs.labels_used == 4000).all()
