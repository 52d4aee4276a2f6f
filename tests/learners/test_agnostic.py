"""`learn_agnostic`, and its safeguards."""

import numpy as np
import pytest

import lecture_lib as ll
from lecture_lib.learners.agnostic import default_schedule
from lecture_lib.learners.one_shot import learn_logistic
from lecture_lib.marginals import Gaussian, Laplace
from lecture_lib.noise.adversarial import ADVERSARIAL, Detached, Far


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
