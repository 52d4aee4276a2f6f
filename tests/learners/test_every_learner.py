"""What holds for every `learn_*` function. They are found here, so a new one cannot be left out."""

import importlib
import inspect
import pkgutil
import re
from pathlib import Path

import numpy as np
import pytest

import lecture_lib as ll
from lecture_lib import learners
from lecture_lib.marginals import Gaussian, Sphere
from lecture_lib.theory import losses

LEARNERS = {
    name: function
    for module in pkgutil.iter_modules(learners.__path__, f"{learners.__name__}.")
    for name, function in vars(importlib.import_module(module.name)).items()
    if name.startswith("learn_")
}
pytestmark = pytest.mark.filterwarnings("ignore::lecture_lib.LearningWarning")
every_learner = pytest.mark.parametrize("name", sorted(LEARNERS))

# Cheap settings, by the parameter's name. Each learner gets those that it takes.
GOOD = {"n": 400, "beta": 1, "epsilon": 0.2, "eta": 0.01, "sparsity": 2, "degree": 1, "loss": losses.hinge}
GOOD |= {"tries": 2, "holdout": 50, "kappa": 0.2, "steps": 200, "max_passes": 20, "max_rounds": 50}
ALSO = {"learn_in_three_bands": {"step": ll.hinge_step}}

# No parameter accepts these, and some refuse more.
NEVER = [np.nan, np.inf, -1, "one", 1j]
COUNT = [0, 2.5, 10**12, 10**400]
NOR = dict.fromkeys(["n", "steps", "iterations", "tries", "holdout", "max_passes", "max_rounds"], COUNT) | {
    "oracle": [None, np.eye(2)],
    "beta": [None, 0, 1.5, 1e-5, 1e-300],
    "epsilon": [None, 0, 1.5, 10**400],
    "eta": [None, 0.5],
    "degree": [2.5, 41, 10**9],
    "sparsity": [0, 3, 1.5],
    "variables": [0, 3],
    "seed": [2.5],
    "tau": [0, 1e-300],
    "w0": [[], [0, 0], [1, 2, 3], [np.nan, 1], np.ones((2, 1))],
    "max_labels": [0, 2.5],
    "keep_points": [2.5, 10**400],
}

# Learners that assume more than others, and the words with which they refuse other data.
REFUSES = {
    "learn_chow": "standard Gaussian|need at least",
    "learn_active_perceptron": "on a sphere",
    "learn_pair_removal": "on a sphere",
    "learn_spectral_removal": "on a sphere",
    "learn_on_circle": "the plane",
    "learn_fewest_mistakes": "the plane",
    "learn_bfkv": "zero vector",
    "learn_filtertron": "zero vector",
}
TAKES_THE_SCALE_AS_IT_IS = {"learn_chow", "learn_on_circle", "learn_in_three_bands"}


def parameters(name):
    return inspect.signature(LEARNERS[name]).parameters


def learn(name, oracle, /, **changes):
    settings = {key: value for key, value in GOOD.items() if key in parameters(name)}
    return LEARNERS[name](**{"oracle": oracle, **settings, **ALSO.get(name, {}), **changes})


def problem(name, d=2):
    return ll.Problem(Sphere(d) if "sphere" in REFUSES.get(name, "") else Gaussian(d))


def test_every_learner_is_exported_and_in_the_manual():
    assert {name for name in ll.__all__ if name.startswith("learn_")} == set(LEARNERS)
    manual = (Path(__file__).parents[2] / "docs/learners.md").read_text(encoding="utf-8")
    assert [name for name in LEARNERS if f"`{name}`" not in manual] == []


@every_learner
def test_a_one_shot_learner_uses_exactly_n_labels(name):
    if "n" in parameters(name) and name not in ("learn_daniely", "learn_resampling"):
        assert learn(name, problem(name).oracle()).labels_used == GOOD["n"]


@every_learner
def test_a_bad_setting_is_named(name):
    for key, parameter in parameters(name).items():
        for value in [] if parameter.annotation is bool else NEVER + NOR.get(key, []):
            oracle = problem(name).oracle()
            with pytest.raises(ValueError, match=rf"\b{key}\b"):
                learn(name, oracle, **{key: value})
            assert oracle.labels_used == 0 or key == "loss", (key, value)  # a loss is tried on the data


@every_learner
def test_the_form_of_the_data_does_not_matter(name):
    X, y = problem(name).sample(3000)
    X = (X * 2**20).round() / 2**20  # exact in float32
    X.flags.writeable = y.flags.writeable = False  # so that changing them is an error
    w0 = {"w0": X[0] * y[0]} if "w0" in parameters(name) else {}

    def predictions(points, labels):
        return learn(name, ll.Pool(points, labels), **w0).predict(points)

    expected = predictions(X, y)
    assert np.mean(expected != y) < 0.1
    for form in [(X, y), (X.tolist(), (y > 0).tolist()), (X.astype(np.float32), (y > 0).astype(np.uint8))]:
        assert np.array_equal(predictions(*form), expected)
    for scaled in (
        [] if name in TAKES_THE_SCALE_AS_IT_IS else [X * 1e-100, X * 1e100, (X * 2**20).astype(int)]
    ):
        assert np.mean(predictions(scaled, y) != y) < 0.1


@every_learner
def test_degenerate_data_gives_a_classifier_or_a_reason(name):
    X, y = problem(name).sample(600)
    line = problem(name, 1).sample(600)
    pools = {
        "d = 1": line,
        "one row": (X[:1], y[:1]),
        "one class": (X[y > 0], y[y > 0]),
        "one point, repeated": (X[[0] * 600], y[[0] * 600]),
        "a column of zeros": (X * [1, 0], ll.sign(X[:, 0])),
        "only zeros": (X * 0, y),
    }
    for case, (X, y) in pools.items():
        try:
            fit = learn(name, ll.Pool(X, y), **{"sparsity": 1} if "sparsity" in parameters(name) else {})
        except ValueError as error:
            assert re.search(REFUSES[name], str(error)), case
            continue
        assert fit.w is None or np.linalg.norm(fit.w) == pytest.approx(1), case
        wrong = np.mean(fit.predict(X) != y)
        if fit.stop_reason == "completed" and (X.any() or fit.w is not None):
            assert wrong < 0.25, case  # any halfspace that fits one class of a half-plane comes this close


@every_learner
def test_a_size_that_cannot_fit_is_refused_before_any_label_is_bought(name):
    oracle = problem(name, 2 if REFUSES.get(name) == "the plane" else 10).oracle()
    # 9 million points fit in one matrix, but not in the copies that a learner makes.
    n = 9_000_000 * (8 if name == "learn_in_three_bands" else 1)
    size = {"n": n} if "n" in parameters(name) else {"schedule": ll.FixedSchedule(n=10**12)}
    with pytest.raises(ValueError, match=r"at most|from 2 to"):
        learn(name, oracle, **size)
    assert oracle.labels_used == 0


@every_learner
def test_a_very_wide_pool_gives_a_fit_or_names_its_width(name):
    X = Sphere(30_000).draw(3, seed=0)[0]  # a d × d matrix would take 7 GB
    try:
        fit = learn(name, ll.Pool(X, ll.sign(X[:, 0])))
    except ValueError as error:
        assert re.search("30,?000", str(error))
    else:
        assert fit.predict(X).shape == (3,)


def test_the_limit_on_n_counts_only_the_rows_that_a_pool_has():
    assert ll.learn_average(ll.Pool([[3, 4]], [1]), n=10**12).w == pytest.approx([0.6, 0.8])


def test_points_too_small_to_move_the_loss_give_no_direction():
    X, y = problem("learn_on_circle").sample(50)
    assert learn("learn_on_circle", ll.Pool(X * 1e-100, y)).stop_reason == "no direction"
