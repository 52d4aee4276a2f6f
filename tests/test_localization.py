"""Lesson 04: `learn_agnostic`, its rival, the noise in a band, and the self-checks."""

import numpy as np
import pytest
from scipy.special import erf, ndtri, owens_t

import lecture_lib as ll
from lecture_lib.estimators import logistic_regression
from lecture_lib.exercises import localization as exercises
from lecture_lib.learners.agnostic import default_schedule
from lecture_lib.learners.one_shot import learn_logistic
from lecture_lib.marginals import Gaussian, Laplace
from lecture_lib.noise.adversarial import ADVERSARIAL, Detached, Far, Wedge
from lecture_lib.theory.band_noise import noise_in_band


@pytest.mark.parametrize("adversary", ADVERSARIAL)
@pytest.mark.parametrize(("law", "nu"), [(Gaussian(5), 0.01), (Gaussian(3), 0.15), (Laplace(2), 0.05)])
def test_completes_within_two_nu(adversary, law, nu):
    problem = ll.Problem(law, adversary(nu=nu))
    fit = ll.learn_agnostic(problem.oracle(), epsilon=1e-4)
    assert fit.stop_reason == "completed"
    assert problem.disagreement(fit) <= 2 * nu + 1e-4


@pytest.mark.filterwarnings("ignore::lecture_lib.LearningWarning")
def test_the_safeguards_are_needed():
    problem, seeds = ll.Problem(Gaussian(5), Detached(nu=0.03, reach=1.05)), range(12)
    plain = [ll.localize(problem.oracle(seed), ll.hinge_step, default_schedule(5)) for seed in seeds]
    guarded = [ll.learn_agnostic(problem.oracle(seed), epsilon=0.01) for seed in seeds]
    assert max(map(problem.disagreement, guarded)) < 0.06 < max(map(problem.disagreement, plain))


@pytest.mark.parametrize("seed", range(3))
def test_ten_times_closer_than_logistic_regression(seed):
    problem = ll.Problem(Gaussian(5), Far(nu=0.03), seed=seed)
    fit = ll.learn_agnostic(problem.oracle(seed), epsilon=0.01)
    rivals = [learn_logistic(problem.oracle(seed), n=fit.labels_used, penalty=p) for p in (1e-6, 1)]
    assert 10 * problem.distance(fit) < min(map(problem.distance, rivals))


@pytest.mark.parametrize("noise", [None, ll.noise.Random(beta=0.6)])
def test_noise_that_does_not_gather_is_no_reason_to_stop(noise):
    problem = ll.Problem(Gaussian(3), noise)
    distances = [
        problem.distance(ll.learn_agnostic(problem.oracle(seed), epsilon=0.001)) for seed in range(3)
    ]
    assert np.median(distances) < 0.001


def test_a_start_that_points_the_wrong_way():
    problem = ll.Problem(Gaussian(4))
    assert problem.distance(ll.learn_agnostic(problem.oracle(), epsilon=0.01, w0=-problem.w_star)) < 0.01


def test_running_out_is_reported():
    problem = ll.Problem(Gaussian(3))
    with pytest.warns(ll.LearningWarning, match="out of labels"):
        assert ll.learn_agnostic(problem.oracle(), epsilon=0.01, max_labels=2000).labels_used <= 2000
    with pytest.warns(ll.LearningWarning, match="out of points"):
        ll.learn_agnostic(problem.pool(1000), epsilon=1e-4)


def test_a_ball_that_cannot_reach_the_target_is_not_taken_for_the_floor():
    problem = ll.Problem(Gaussian(3))
    with pytest.warns(ll.LearningWarning, match="lost the target"):
        schedule = ll.FixedSchedule(n=500, r0=0.05)
        ll.learn_agnostic(problem.oracle(), epsilon=0.001, schedule=schedule, w0=problem.w_star + problem.u)


def test_scale_and_label_coding_do_not_matter():
    problem = ll.Problem(Gaussian(3), Far(nu=0.02))
    X, y = problem.sample(30_000)
    assert problem.distance(ll.learn_agnostic(ll.Pool(1e6 * X, y > 0), epsilon=0.02)) < 0.02


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda o: ll.learn_agnostic(o, epsilon=0), "epsilon"),
        (lambda o: ll.learn_agnostic(o, epsilon=0.1, schedule=500), "schedule"),
        (lambda o: ll.learn_agnostic(o, epsilon=0.1, schedule=ll.FixedSchedule(n=10**9)), "entries"),
        (lambda o: ll.learn_agnostic(np.eye(3), epsilon=0.1), "oracle"),
        (lambda o: learn_logistic(o, n=10, penalty=0), "penalty"),
    ],
)
def test_bad_input_costs_no_label(call, message):
    oracle = ll.Problem(Gaussian(3)).oracle()
    with pytest.raises(ValueError, match=message):
        call(oracle)
    assert oracle.labels_used == 0


@pytest.mark.parametrize("penalty", [1e-5, 0.1])
def test_logistic_regression_matches_scikit_learn(penalty):
    X, y = ll.Problem(Laplace(4), Far(nu=0.05)).sample(3000)
    reference = logistic_regression(C=1 / (penalty * 3000), fit_intercept=False, tol=1e-10).fit(X, y)
    assert ll.angle(learn_logistic(ll.Pool(X, y), n=3000, penalty=penalty).w, reference.coef_[0]) < 1e-5


@pytest.mark.parametrize("gamma", [0.02, 0.1, 0.5])
def test_noise_in_band_matches_owens_t(gamma):
    problem, mass = ll.Problem(Gaussian(2), Wedge(nu=0.03)), erf(gamma / 2**0.5)
    outside = 2 * (owens_t(gamma, np.inf) - owens_t(gamma, 1 / np.tan(np.pi * 0.03)))
    measured = noise_in_band(problem, ll.Band(problem.w_star, gamma), n=100_000)
    assert measured == pytest.approx((mass, (0.03 - outside) / mass), rel=0.03)


def test_exercise_1_agrees_with_a_simulation():
    problem = ll.Problem(Gaussian(2), Far(nu=0.05))
    tilt = ll.angle(ll.learn_average(problem.oracle(), n=400_000).w, problem.w_star)
    assert np.tan(tilt) == pytest.approx(np.exp(-(ndtri(0.05) ** 2) / 2) / 0.9, rel=0.03)


def loop(shrink=0.5, normalize=True, follow=True):
    def abl(oracle, w, rounds, n):
        start = w
        for r in 0.5 * shrink ** np.arange(rounds):
            T = oracle.draw(n, ll.Band(w, r))
            v = ll.solvers.hinge_in_ball(
                T.X, T.labels(), tau=r / 4, center=w if follow else start, radius=r
            ).x
            w = ll.unit(v) if normalize else v
        return w

    return abl


@pytest.mark.parametrize(
    ("check", "answer", "message"),
    [
        (exercises.check_tilt_of_average, lambda nu, a: np.exp(-a * a / 2), "too small"),
        (exercises.check_tilt_of_average, lambda nu, a: 2 * np.exp(-a * a / 2) / (1 - 2 * nu), "too large"),
        (exercises.check_abl, loop(shrink=1), "too wide"),
        (exercises.check_abl, loop(normalize=False), "unit vector"),
        (exercises.check_abl, loop(follow=False), "You end"),
        (exercises.check_attack, Wedge(nu=0.03), "1.00ν"),
        (exercises.check_attack, Wedge(nu=0.06), "budget"),
    ],
)
def test_wrong_answers(check, answer, message):
    verdict = check(answer)
    assert (bool(verdict), verdict.status) == (False, "Not right")
    assert message in verdict.message
