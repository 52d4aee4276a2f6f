"""Each defence against malicious noise succeeds where its predecessor fails."""

import pickle
from functools import partial

import numpy as np
import pytest

import lecture_lib as ll
from lecture_lib.experiments import compare
from lecture_lib.learners import malicious_baselines as baselines
from lecture_lib.learners.malicious import filtered_step, learn_in_three_bands
from lecture_lib.learners.spectral import spectral_filter
from lecture_lib.marginals import Cube, Gaussian, Sphere
from lecture_lib.noise import Clones, Cluster, InBand, Spray
from lecture_lib.solvers import statements
from lecture_lib.theory.malicious import tolerated_rate


def errors(learner, marginal, noise, n, **target):
    def problem(_, seed):
        return ll.Problem(marginal, noise, seed=50 + seed, **target)

    learners = {"it": lambda oracle, _, n: learner(oracle, n=n)}
    return compare(learners, problem, [0], labels=n, seeds=3, score=ll.Problem.disagreement)["it"].scores


spectral = partial(baselines.learn_spectral_removal, trigger=1.4, cut=6)
plain_band, weighted_band = (
    partial(learn_in_three_bands, step=step) for step in (ll.hinge_step, filtered_step)
)


@pytest.mark.parametrize(
    ("noise", "loser", "winner"),
    [
        (Clones(eta=0.08, length=5), ll.learn_average, baselines.learn_pair_removal),
        (Clones(eta=0.08, length=5), partial(ll.learn_hinge, tau=0.1), baselines.learn_pair_removal),
        (Spray(eta=0.08, length=3), baselines.learn_pair_removal, spectral),
        (Spray(eta=0.08, length=1.5), spectral, plain_band),
        (InBand(eta=0.08, length=4.5), plain_band, weighted_band),
    ],
)
def test_the_ladder(noise, loser, winner):
    lost, won = (errors(learner, Sphere(25), noise, 6000) for learner in (loser, winner))
    assert won.max() < 0.04 < lost.min()
    assert np.median(lost) > 2.5 * np.median(won)


@pytest.mark.parametrize("noise", [None, Cluster(eta=0.01, length=10)])
def test_boosting_repairs_the_average_on_a_square(noise):
    measure = partial(errors, marginal=Cube(2), noise=noise, n=4000, w_star=[np.sin(0.4), np.cos(0.4)])
    assert measure(partial(baselines.learn_boosted, kappa=0.05)).max() < 0.008
    assert measure(ll.learn_average).min() > 0.016


def test_boosting_warns_if_kappa_is_below_the_noise():
    oracle = ll.Problem(Gaussian(2), Cluster(eta=0.2, length=1)).oracle()
    with pytest.warns(ll.LearningWarning, match="kappa"):
        assert (
            baselines.learn_boosted(oracle, n=500, kappa=0.01, max_rounds=50).stop_reason == "out of rounds"
        )


def test_resampling_needs_eta_below_about_epsilon_over_d():
    for seed in range(3):
        low, high = (ll.Problem(Gaussian(d), Cluster(eta=0.03), seed=seed) for d in (3, 24))
        fit = baselines.learn_resampling(low.oracle(seed), n=30, tries=20, holdout=300)
        assert low.disagreement(fit) < 0.04 and fit.labels_used == 900
        with pytest.warns(ll.LearningWarning, match="not separable"):
            baselines.learn_resampling(high.oracle(seed), n=480, tries=2, holdout=300)


def test_the_spectral_rules_tolerance_does_not_fall_with_d():
    def rate(d):
        attacks = [partial(Spray, length=length) for length in (np.sqrt(d), 2.5, 2)]
        return tolerated_rate(partial(spectral, n=100 * d), Sphere(d), attacks, epsilon=0.1)

    assert rate(64) > 0.7 * rate(9) > 0.05


def test_three_bands_share_the_labels_equally():
    fit = plain_band(ll.Problem(Sphere(5)).oracle(), n=803)
    assert [past.labels_used for past in fit.rounds] == [200, 400, 600, 800]


def test_closeness_against_the_whole_table():
    Z = Sphere(30).sample(700, np.random.default_rng(0)) / np.sqrt(30)
    products = Z @ Z.T - 9 * np.eye(700)
    assert baselines.closeness(Z) == pytest.approx(products.max(axis=1))
    # One pair in 10² exceeds the level for n = 10.
    assert np.mean(products > baselines.clean_closeness(10, 30)) == pytest.approx(0.01, rel=0.06)


@pytest.mark.parametrize("length", [2, 4, 30])
def test_greedy_weights_against_the_convex_program(length):
    X, _ = ll.Problem(Gaussian(3), InBand(eta=0.05, length=length)).sample(150, band=ll.Band([1, 0, 0], 0.3))
    q = spectral_filter(X, bound=1.2)
    _, most = statements.solve(statements.outlier_weights(X, bound=1.2))
    assert np.linalg.eigvalsh(X.T @ (q[:, None] * X) / 150)[-1] <= 1.2
    assert q.min() >= 0 and q.max() <= 1 and most - 0.02 < q.mean() <= most + 1e-6 < 1


@pytest.mark.parametrize("kind", [Cluster, Spray, InBand])
@pytest.mark.parametrize(("d", "eta"), [(2, 0.005), (5, 0.02), (12, 0.01)])
def test_learn_malicious_ends_within_three_eta(kind, d, eta):
    for i, length in enumerate([0.5, 1.5, 2.5, 4, 10, 30]):
        problem = ll.Problem(ll.marginals.ALL[(i + d) % 6](d), kind(eta=eta, length=length), seed=i)
        fit = ll.learn_malicious(problem.oracle(i), eta=eta, epsilon=0.001)
        assert fit.stop_reason == "completed" and problem.disagreement(fit) <= 3 * eta


@pytest.mark.parametrize(("eta", "length"), [(0.005, 3), (0.02, 30)])
def test_learn_malicious_in_fifty_dimensions(eta, length):
    problem = ll.Problem(Gaussian(50), InBand(eta=eta, length=length))
    assert problem.disagreement(ll.learn_malicious(problem.oracle(), eta=eta, epsilon=0.001)) <= 3 * eta


def test_with_no_noise_it_reaches_epsilon_and_keeps_a_short_record():
    problem = ll.Problem(Gaussian(5))
    fit = pickle.loads(
        pickle.dumps(ll.learn_malicious(problem.oracle(), eta=0, epsilon=0.001, keep_points=7))
    )
    assert problem.distance(fit) <= 0.001
    assert {(len(past.proposal.q), len(past.proposal.X)) for past in fit.rounds} == {(7, 7)}


@pytest.mark.parametrize("scale", [1e-6, 1e6])
def test_a_pool_in_any_units_with_correlated_columns(scale):
    problem = ll.Problem(Gaussian(3), Cluster(eta=0.02, length=30))
    A = scale * np.array([[1, 0.9, 0], [0, 0.1, 50], [0, 0, 100]])
    X, y = problem.sample(20_000)
    fit = ll.learn_malicious(ll.Pool(X @ A, y > 0), eta=0.02, epsilon=0.01)
    assert problem.disagreement(A @ fit.w) < 0.01


def test_an_understated_eta_is_noticed():
    oracle = ll.Problem(Gaussian(5), InBand(eta=0.1, length=1.5)).oracle()
    with pytest.warns(ll.LearningWarning, match="check failed"):
        ll.learn_malicious(oracle, eta=0.005, epsilon=0.01)


@pytest.mark.parametrize(
    ("message", "call"),
    [
        ("^eta", partial(ll.learn_malicious, eta=0.3, epsilon=0.01)),
        ("^epsilon", partial(ll.learn_malicious, eta=0.01, epsilon=0)),
        ("needs points on a sphere", partial(baselines.learn_pair_removal, n=200)),
        ("needs points on a sphere", partial(baselines.learn_spectral_removal, n=200)),
        ("^n", partial(baselines.learn_pair_removal, n=10**7)),
        ("^kappa", partial(baselines.learn_boosted, n=200, kappa=0)),
        ("^tries", partial(baselines.learn_resampling, n=10, tries=0, holdout=10)),
    ],
)
def test_the_error_names_the_cause(message, call):
    with pytest.raises(ValueError, match=message):
        call(ll.Problem(Gaussian(5)).oracle())
