"""The rounds, and what `localize` wraps around them."""

import pickle
from functools import partial
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import lecture_lib as ll
from lecture_lib.estimators import RobustHalfspaceClassifier
from lecture_lib.loop import View
from lecture_lib.marginals import Gaussian
from lecture_lib.noise import Quadrant


def stay(oracle, stage):
    return ll.Proposal(stage.w)


@pytest.mark.parametrize("mixing", [np.diag([100, 1, 0.1]), np.eye(3) + 3])
def test_the_view_is_isotropic_and_a_start_keeps_its_halfspace(mixing):
    problem = ll.Problem(Gaussian(3))
    X, y = problem.sample(3000)
    pool, w0 = ll.Pool(X @ mixing, y), np.linalg.solve(mixing, problem.w_star)
    assert np.cov(View(pool).draw(3000).X.T) == pytest.approx(np.eye(3), abs=0.15)
    fit = ll.localize(pool, stay, ll.FixedSchedule(n=10), epsilon=1, w0=w0)
    assert len(fit.rounds) > 1 and fit.w == pytest.approx(ll.unit(w0))


PROBLEM = ll.Problem(Gaussian(4), Quadrant(beta=0.4))


learn = partial(ll.learn_massart, beta=0.4, epsilon=0.01)


def test_a_fit_is_repeatable_small_and_pickles():
    fit = learn(PROBLEM.oracle(5))
    assert all(len(past.proposal.X) == 0 for past in fit.rounds)
    assert np.array_equal(pickle.loads(pickle.dumps(fit)).w, learn(PROBLEM.oracle(5)).w)


@pytest.mark.parametrize("max_labels", [1, 100, 2000, 3000])
def test_the_budget_is_never_exceeded(max_labels):
    with pytest.warns(ll.LearningWarning, match="out of labels"):
        fit = learn(PROBLEM.oracle(), max_labels=max_labels)
    assert fit.stop_reason == "out of labels"
    assert 0 < fit.labels_used <= max_labels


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


def test_a_start_on_the_wrong_side_is_repaired():
    assert PROBLEM.distance(learn(PROBLEM.oracle(), w0=-PROBLEM.w_star)) <= 0.01


def test_localize_plays_the_generators_rounds():
    schedule, w0 = ll.AdaptiveSchedule(n=200), ll.unit([1, 1, 1, 1])
    path = list(islice(ll.rounds(PROBLEM.oracle(), ll.hinge_step, schedule, w0), 6))
    fit = ll.localize(PROBLEM.oracle(), ll.hinge_step, schedule, n_rounds=6, w0=w0, whiten=False)
    assert (fit.stop_reason, fit.labels_used) == ("rounds played", 1200)
    assert np.allclose([past.w for past in fit.rounds[1:]], [w for w, _ in path])
    assert [past.stage.r for past in fit.rounds[2:]] == [r for _, r in path[:-1]]


def test_round_0_takes_the_schedules_tau():
    problem, schedule = ll.Problem(ll.marginals.Exponential(5)), ll.FixedSchedule(n=20_000, tau=0.02)
    fit = ll.localize(problem.oracle(), ll.hinge_step, schedule, n_rounds=0)
    assert fit.rounds[0].stage.tau == 0.02 and problem.distance(fit) < 0.01


def test_each_failed_check_reopens_a_wider_ball_with_new_settings():
    schedule = ll.AdaptiveSchedule(n=100, r0=0.5, width=1, tau=0.25, retries=2)
    oracle = ll.Problem(Gaussian(2)).oracle()
    with pytest.warns(ll.LearningWarning, match="check failed"):
        fit = ll.localize(oracle, stay, schedule, epsilon=0.01, w0=[1, 0], verify=lambda *_: False)
    firsts = {past.stage.n: past.stage for past in fit.rounds[:0:-1]}.values()
    stages = sorted((s.n, s.r, s.band.gamma / s.r, s.tau / s.band.gamma) for s in firsts)
    assert np.allclose(stages, [(100, 0.5, 1, 0.25), (150, 0.04, 0.5, 0.75), (225, 0.16, 0.25, 2.25)])


def test_a_step_may_stop_for_a_reason_of_its_own():
    def tired(oracle, stage):
        raise ll.Stop("my reason")

    with pytest.warns(ll.LearningWarning, match="my reason"):
        assert ll.localize(PROBLEM.oracle(), tired, ll.FixedSchedule(n=9)).stop_reason == "my reason"


@pytest.mark.parametrize(
    "call",
    [
        partial(learn, max_labels=10),
        partial(ll.learn_daniely, epsilon=0.1, max_labels=10),
        partial(ll.learn_logistic, n=3),
        partial(ll.learn_biht, n=3, sparsity=1),
    ],
)
def test_a_warning_points_at_the_callers_line(call):
    with pytest.warns(ll.LearningWarning) as caught:
        call(PROBLEM.oracle())
    assert [warning.filename for warning in caught] == [__file__]


def test_a_tables_columns_may_come_in_any_order():
    X, y = PROBLEM.sample(2000)
    table = pd.DataFrame(X, columns=list("abcd"))
    fit = pickle.loads(pickle.dumps(ll.learn_logistic(ll.Pool(table, y), n=2000)))
    for same in (table[list("dcab")], table.assign(label=y), pd.DataFrame(X)):
        assert np.array_equal(fit.predict(same), fit.predict(X))
    with pytest.raises(ValueError, match=r"\['d'\]"):
        fit.predict(table.rename(columns={"d": "e"}))


@pytest.mark.parametrize(
    "X",
    [pd.DataFrame({"t": pd.to_datetime(["2020-01-01", None])}), np.ma.masked_equal([[1], [-9999]], -9999)],
)
def test_missing_entries_are_refused_in_any_guise(X):
    fit = ll.learn_average(ll.Problem(Gaussian(1)).oracle(), n=100)
    for call in (partial(ll.Pool, y=[0, 1]), fit.predict, partial(RobustHalfspaceClassifier().fit, y=[0, 1])):
        with pytest.raises(ValueError, match=r"masked|not numeric"):
            call(X)
