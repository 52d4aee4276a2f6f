"""Self-checks for lesson 13."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.datasets import load_digits
from sklearn.pipeline import Pipeline

from .._checks import Matrix, Vector
from ..display.feedback import expect, self_check
from ..estimators import RobustHalfspaceClassifier
from ..tables import standardize


@self_check
def check_farthest(farthest: Callable[[int], float]) -> str:
    for n in (2, 10, 1797):
        reached, claimed = standardize(np.eye(n, 1))[0].max(), farthest(n)
        expect(claimed >= reached - 1e-9, f"With n = {n}, some column has an entry beyond {claimed:.3g}.")
        expect(claimed <= reached + 1e-9, f"With n = {n}, no column reaches {claimed:.3g}. Use the mean too.")
    return "A pixel that is inked in one image of 1,797 gives the 42 in the explorer, at a = 0."


@self_check
def check_restore(restore: Callable[[Vector, float, Matrix, Vector], tuple[Vector, float]]) -> str:
    rng = np.random.default_rng(0)
    for d, k in [(3, 3), (5, 2)]:
        w, b, A, mu = rng.normal(size=k), rng.normal(), rng.normal(size=(d, k)), rng.normal(size=d)
        coefficients, intercept = restore(w, b, A, mu)
        expect(np.shape(coefficients) == (d,), "Return one coefficient for each of the table's own columns.")
        X = rng.normal(size=(20, d))
        gaps = X @ coefficients + intercept - ((X - mu) @ A @ w + b)
        expect(np.ptp(gaps) < 1e-9, "The coefficients are wrong: the scores differ by more than a constant.")
        expect(np.abs(gaps).max() < 1e-9, "The coefficients are right, but the intercept is not.")
    return "Every row gets the same score in both sets of units."


@self_check
def check_features(model: Any) -> str:
    expect(
        isinstance(model, Pipeline) and isinstance(model[-1], RobustHalfspaceClassifier),
        "Give a pipeline that ends in RobustHalfspaceClassifier.",
    )
    X, digit = load_digits(return_X_y=True)
    odd, errors = digit % 2 == 1, []
    for seed in range(3):
        rng = np.random.default_rng(seed)
        training, test = np.split(rng.permutation(len(X)), [1200])
        noisy = odd[training] ^ (rng.random(len(training)) < 0.1)
        errors.append(1 - clone(model).fit(X[training], noisy).score(X[test], odd[test]))
    expect(np.mean(errors) < 0.05, f"The mean clean test error is {np.mean(errors):.1%}. Bring it below 5%.")
    return "With better features, a halfspace errs on less than 5% of the clean test labels."
