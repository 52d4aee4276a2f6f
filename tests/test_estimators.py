"""The scikit-learn estimator, as a reader with a table of their own would use it."""

import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from estimator import FLIPS, LAWS, logistic, skewed_table
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures
from sklearn.utils.estimator_checks import parametrize_with_checks

import lecture_lib as ll
from lecture_lib import tables
from lecture_lib.datasets import ckmy_mixture
from lecture_lib.estimators import LARGE, RobustHalfspaceClassifier
from lecture_lib.estimators import RobustHalfspaceClassifier as Robust
from lecture_lib.marginals import Gaussian
from lecture_lib.noise import Quadrant


def loans(n=3000, seed=0):
    """A table whose true rule is income/100 + age > 60, with noisy and clean labels."""
    rng = np.random.default_rng(seed)
    X = pd.DataFrame({"income": rng.exponential(2000, n), "age": 18 + rng.gamma(4, 6, n)})
    clean = (X.income / 100 + X.age > 60).to_numpy()
    return X, clean ^ (clean & (X.income > 2000).to_numpy() & (rng.random(n) < 0.35)), clean


@parametrize_with_checks([Robust(), Robust("sparse", sparsity=2)])
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


def test_importing_the_package_does_not_load_scikit_learn():
    code = "import sys, lecture_lib; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("n", [5000, LARGE])
def test_coefficients_are_in_the_readers_units(n):
    X, y, _ = loans(n)
    model = Robust().fit(X, y)
    assert model.chosen_ == "all directions" and list(model.feature_names_in_) == ["income", "age"]
    assert model.held_out_errors_["all directions"] < model.held_out_errors_["plain"]
    assert -model.intercept_ / model.coef_[0] == pytest.approx([6000, 60], rel=0.02)
    assert model.decision_function(X) == pytest.approx(X.to_numpy() @ model.coef_[0] + model.intercept_)


@pytest.mark.parametrize("flips", FLIPS)
def test_a_fifth_of_logistic_regressions_error(flips):
    X, y, *test = skewed_table(LAWS["log-normal"], FLIPS[flips], 5, seed=77)
    assert 1 - Robust().fit(X, y).score(*test) < (1 - logistic().fit(X, y).score(*test)) / 5


@pytest.mark.parametrize("eta", [0.1, 0.25, 0.4])
def test_close_to_bayes_on_the_ckmy_mixture(eta):
    gaps = []
    for seed in range(5):
        X, y = ckmy_mixture(11_000, eta=eta, seed=seed)
        model = Robust().fit(X[:1000], y[:1000])
        gaps.append(np.mean(ll.sign(X[1000:, 1]) == y[1000:]) - model.score(X[1000:], y[1000:]))
    assert np.mean(gaps) < 0.005


def test_level_with_logistic_regression_on_clean_data():
    X, y = load_breast_cancer(return_X_y=True)
    assert cross_val_score(Robust(), X, y).mean() > cross_val_score(logistic(), X, y).mean() - 0.02


def test_a_step_that_does_harm_leaves_the_plain_fit():
    def astray(oracle, stage):
        oracle.draw(stage.n, stage.band)
        return ll.Proposal(-stage.w)

    X, y, _ = loans()
    model, plain = Robust(astray).fit(X, y), logistic().fit(X, y)
    assert model.chosen_ == "plain"
    assert model.decision_function(X) == pytest.approx(plain.decision_function(X), abs=1e-6)


def test_labels_of_pure_chance_mostly_keep_the_plain_fit():
    rng = np.random.default_rng(0)
    chosen = [Robust().fit(rng.normal(size=(200, 4)), rng.random(200) < 0.5).chosen_ for _ in range(20)]
    assert chosen.count("plain") >= 14


@pytest.mark.parametrize("method", ["hinge", "polynomial"])
def test_the_other_methods(method):
    X, y, clean = loans()
    assert Robust(method).fit(X, y).score(X, clean) > 0.98 > logistic().fit(X, y).score(X, clean)


def test_the_sparse_method_finds_its_columns():
    X, y, clean = loans()
    X = np.column_stack([X, np.random.default_rng(1).exponential(size=(len(X), 60))])
    model = Robust("sparse", sparsity=2).fit(X, y)
    assert np.flatnonzero(model.coef_).tolist() == [0, 1] and model.score(X, clean) > 0.99


@pytest.mark.parametrize("classes", [(0, 1), (-1, 1), (False, True), ("no", "yes"), (0.5, 1.5), (2, 7)])
def test_any_two_labels_and_any_container(classes):
    X, y, _ = loans(400)
    expected, labels = Robust().fit(X, y), np.array(classes)[y.astype(int)]
    for table, column in [(X.to_numpy().tolist(), labels.tolist()), (X, pd.Series(labels, dtype="category"))]:
        model = Robust().fit(table, column)
        assert model.coef_ == pytest.approx(expected.coef_)
        assert model.predict(table).tolist() == np.array(classes)[expected.predict(X).astype(int)].tolist()


@pytest.mark.parametrize(
    "change",
    [
        lambda X: X * [1e-150, 1e150],
        lambda X: X + 1e9,
        lambda X: X @ [[1, 1], [0, 1e-2]],
        lambda X: np.column_stack([X, X, X.sum(axis=1), np.zeros(len(X)), np.full(len(X), 0.1)]),
        lambda X: np.column_stack([X, np.arange(len(X)) == 0]),
        lambda X: np.vstack([[1e9, 30], X[1:]]),
    ],
    ids=["scales", "shift", "nearly collinear", "duplicates and constants", "a one-row column", "a typo"],
)
def test_awkward_columns(change):
    X, y, clean = loans()
    X = change(X.to_numpy())
    before = X.copy()
    assert Robust().fit(X, y).score(X, clean) > 0.99
    assert np.array_equal(X, before)


def test_copies_of_rows_do_not_fool_the_held_out_test():
    gaps = []
    for rng in map(np.random.default_rng, range(8)):
        X = rng.normal(size=(5300, 15))
        y = 2 * X[:, 0] > rng.logistic(size=len(X))  # logistic regression's own model
        rows = np.repeat(np.arange(300), 5)
        ours, rival = (m.fit(X[rows], y[rows]).score(X[300:], y[300:]) for m in (Robust(), logistic()))
        gaps.append(rival - ours)
    assert np.mean(gaps) < 0.005


def test_equal_rows_of_categories_are_separate_cases():
    rng = np.random.default_rng(0)
    X = rng.integers(0, 4, (3000, 2))
    clean = X.sum(axis=1) > 2
    assert Robust().fit(X, clean ^ (clean & (rng.random(3000) < 0.4))).score(X, clean) == 1


def test_a_rare_class():
    rng = np.random.default_rng(0)
    X = rng.exponential(size=(20_000, 3))
    clean = X.sum(axis=1) > 7.5  # 2% of the rows
    said = Robust().fit(X, clean ^ (rng.random(len(X)) < 0.2)).predict(X)
    assert said[clean].mean() > 0.9 and clean[said].mean() > 0.9


def test_a_large_table_with_a_class_of_ten_rows():
    X = np.random.default_rng(0).normal(size=(LARGE, 2))
    X[:10] += 20
    assert Robust().fit(X, np.arange(LARGE) < 10).predict(X).sum() == 10


@pytest.mark.parametrize("d", [300, 3000])
def test_more_columns_than_rows(d):
    rng = np.random.default_rng(0)
    y = rng.random(400) < 0.5
    X = rng.normal(size=(400, d)) + 0.4 * y[:, None]
    assert Robust().fit(X[:80], y[:80]).score(X[80:], y[80:]) > 0.97


def test_two_rows_and_no_information():
    assert Robust().fit([[1], [3]], ["a", "b"]).predict([[0], [4]]).tolist() == ["a", "b"]
    assert Robust().fit(np.ones((50, 2)), np.arange(50) < 30).predict([[5, 5]]).tolist() == [True]


@given(
    st.integers(0, 10**6), st.integers(2, 60), st.integers(1, 8), st.sampled_from([0.02, 0.5]), st.booleans()
)
def test_any_small_table_of_ties_gets_a_finite_fit(seed, n, d, density, sparse):
    rng = np.random.default_rng(seed)
    model = Robust("sparse", sparsity=2) if sparse else Robust()
    model.fit(rng.random((n, d)) < density, np.arange(n) % 2)
    assert model.coef_.shape == (1, d) and np.isfinite([*model.coef_[0], *model.intercept_]).all()


def test_pipeline_grid_search_one_vs_rest_and_pickle():
    X = np.random.default_rng(0).normal(size=(600, 2))
    disc = (X**2).sum(axis=1) < 1.4
    grid = {"polynomialfeatures__degree": [1, 2], "robusthalfspaceclassifier__method": ["sigmoid", "hinge"]}
    search = GridSearchCV(make_pipeline(PolynomialFeatures(), Robust()), grid, cv=2).fit(X, disc)
    assert search.best_params_["polynomialfeatures__degree"] == 2 and search.best_score_ > 0.95
    assert np.array_equal(pickle.loads(pickle.dumps(search)).predict(X), search.predict(X))
    assert cross_val_score(OneVsRestClassifier(Robust()), *load_wine(return_X_y=True), cv=3).mean() > 0.93


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda X, y: (X.mask(X > 5000), y), "X contains NaN"),
        (lambda X, y: (X.assign(town="Leeds"), y), r"(?s)Leeds.*not numeric: \['town'\]"),
        (lambda X, y: (X.assign(day=pd.Timestamp("2020-01-01")), y), r"not numeric: \['day'\]"),
        (lambda X, y: (X, np.ones(len(y))), "only one class"),
        (lambda X, y: (X, np.arange(len(y)) % 3), "3 classes.*OneVsRestClassifier"),
        (lambda X, y: (X, X.age), "continuous"),
        (lambda X, y: (X, np.where(y, 1, np.nan)), "y contains NaN"),
        (lambda X, y: (X, ["yes", None] * (len(y) // 2)), "missing labels"),
        (lambda X, y: (X, pd.Series(["yes", None] * (len(y) // 2))), "y has missing labels"),
        (lambda X, y: (X, pd.Series(["yes", None] * (len(y) // 2), dtype="string")), "y has missing labels"),
        (lambda X, y: (X, ["yes", np.nan] * (len(y) // 2)), "y has missing labels"),
        (lambda X, y: (pd.to_datetime(X.age.mask(y), unit="D").to_frame(), y), r"not numeric: \['age'\]"),
        (lambda X, y: (X, y[1:]), "inconsistent numbers of samples"),
    ],
)
def test_bad_tables_name_the_cause_and_change_nothing(spoil, cause):
    X, y, _ = loans(100)
    model = Robust().fit(X, y)
    before = model.decision_function(X)
    with pytest.raises((ValueError, TypeError), match=cause):
        model.fit(*spoil(X.rename(columns={"income": "pay"}), y))
    assert np.array_equal(model.decision_function(X), before)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"method": "svm"}, "method"),
        ({"method": "sparse"}, "sparsity"),
        ({"sparsity": 2}, "sparse"),
        ({"C": 0}, "C"),
    ],
)
def test_bad_parameters(settings, cause):
    with pytest.raises(ValueError, match=cause):
        Robust(**settings).fit([[0], [1]], [0, 1])


def test_whitening_maps_whiten():
    S, _ = tables.standardize(load_breast_cancer().data)
    maps = tables.whitening_maps(S)
    assert maps["leading directions"].shape[1] < maps["all directions"].shape[1] == 30
    for A in maps.values():
        assert np.cov((S @ A).T, bias=True) == pytest.approx(np.eye(A.shape[1]), abs=1e-8)


def test_a_pool_reads_on_through_the_band_and_wraps_around():
    X = np.random.default_rng(0).normal(size=(30_000, 2))
    band, pool = ll.Band([1, 0], 0.1), ll.Pool(X, X[:, 1] > 0)
    shuffled = ll.Pool(X, X[:, 1] > 0).draw(len(X)).X
    inside = np.flatnonzero(np.abs(shuffled[:, 0]) <= 0.1)
    first = pool.draw(1500, band)
    assert pool.points_drawn == inside[1499] + 1
    both = np.vstack([first.X, pool.draw(1500, band).X])
    assert np.array_equal(both, shuffled[np.resize(inside, 3000)])
    assert len(pool.draw(10_000, band).X) == len(inside)
    assert np.array_equal(first.labels(), ll.sign(first.X[:, 1]))


def test_the_manuals_example():
    page = (Path(__file__).parents[1] / "docs/estimator.md").read_text(encoding="utf-8")
    exec(*re.findall(r"```python\n(.*?)```", page, re.S), names := {})
    assert names["model"].score(names["X"], names["y"]) > 0.97


def stay(oracle, stage):
    return ll.Proposal(stage.w)


def test_the_estimators_scores_are_as_spread_as_logistic_regressions():
    X, y = ll.Problem(Gaussian(2), Quadrant(beta=0.3)).sample(2000)
    model, plain = RobustHalfspaceClassifier().fit(X, y), LogisticRegression().fit(X, y)
    assert model.chosen_ != "plain"
    assert model.decision_function(X).std() == pytest.approx(plain.decision_function(X).std(), rel=0.01)


def test_a_step_sees_a_heavy_tailed_table_spread_over_the_sphere():
    X, seen = np.random.default_rng(0).lognormal(0, 2, (1500, 3)), []

    def spy(oracle, stage):
        seen.append(oracle.draw(1000).X)
        return stay(oracle, stage)

    RobustHalfspaceClassifier(spy).fit(X, X[:, 0] > X[:, 1])
    directions = seen[0] / np.linalg.norm(seen[0], axis=1, keepdims=True)
    assert directions.T @ directions / 1000 == pytest.approx(np.eye(4) / 4, abs=0.06)
