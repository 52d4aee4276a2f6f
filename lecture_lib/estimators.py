"""A scikit-learn classifier that runs the course's loop on a table of your own."""

from collections.abc import Callable
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.validation import check_is_fitted, validate_data

from . import _checks as check
from . import oracles, tables
from ._checks import Matrix, Vector
from .geometry import largest
from .learners.agnostic import hinge_step
from .learners.massart import polynomial_step
from .learners.polynomial import default_degree
from .learners.sigmoid import sigmoid_step
from .learners.sparse_agnostic import sparse_hinge_step
from .loop import FixedSchedule, Proposal, Stage, Step
from .oracles import Oracle

PLAIN = "plain"
FOLDS = 3
FEWEST_ROWS = 10  # of each class; with fewer, held-out rows cannot tell two fits apart
LARGE = 50_000  # rows; from here on a tenth is enough for the test, and hardly missed by the fit


def logistic_regression(C: float = 1.0, **options: Any) -> LogisticRegression:
    """`LogisticRegression(C=C)` in any version of scikit-learn. From 1.10 on it wants alpha = 1/C instead."""
    penalty = {"alpha": 1 / C} if hasattr(LogisticRegression(), "alpha") else {"C": C}
    return LogisticRegression(**penalty, **options)


def _polynomial_step(oracle: Oracle, stage: Stage) -> Proposal:
    return polynomial_step(oracle, stage, degree=default_degree(oracle.dim))


# The band step, γ/r and τ/γ.
METHODS: dict[str, tuple[Callable[..., Proposal], float, float]] = {
    "sigmoid": (sigmoid_step, 1.5, 1 / 3),
    "hinge": (hinge_step, 1, 0.5),
    "polynomial": (_polynomial_step, 1, 0.5),
    "sparse": (sparse_hinge_step, 1, 1),
}


def _recipe(method: str | Step, n: int, d: int) -> tuple[Callable[..., Proposal], FixedSchedule]:
    """The band step and its schedule, for n rows in d directions."""
    step, width, tau = (method, 1, 0.5) if callable(method) else METHODS[method]
    return step, FixedSchedule(n=min(n, max(4000, 80 * d)), width=width, tau=tau, shrink=0.8)


def _sparse_fit(S: Matrix, y: Vector, t: int, start: Vector) -> Vector:
    """Algorithm 5 picks t columns. Those few may then be whitened, and the sigmoid places the boundary."""
    step, schedule = _recipe("sparse", len(S), t)
    step = partial(step, sparsity=t + 1)  # the intercept is one more coordinate
    h = tables.localize_sparse_table(S, y, t, start, step, schedule)
    if (kept := np.flatnonzero(h[:-1])).size:
        entries, T = np.append(kept, -1), S[:, kept]
        if (A := tables.whitening_maps(T).get("all directions")) is not None:
            h[entries] = tables.localize_table(T, y, A, h[entries], *_recipe("sigmoid", *T.shape))
    return h


class RobustHalfspaceClassifier(ClassifierMixin, BaseEstimator):
    """A linear classifier for two classes whose labels may be wrong, lopsidedly and at an unknown rate.

    It starts from the *plain fit*, logistic regression on standardized columns. It then whitens the table
    and localizes. The result replaces the plain fit only if it makes clearly fewer mistakes on held-out
    rows. No theorem of the course covers real tables; that test stands in for one.

    Parameters
    ----------
    method : "sigmoid", "hinge", "polynomial", "sparse", or a band step of your own
        The band step: a narrow sigmoid, ABL'14's hinge, Algorithm 1's, or Algorithm 5's.
    sparsity : int, optional
        The most columns that may get a non-zero coefficient. Give it if, and only if, `method` is "sparse".
    C : float
        The inverse strength of the plain fit's penalty, as in `LogisticRegression`.
    random_state : int, RandomState or None
        Shuffles the rows.

    Attributes
    ----------
    coef_ : array of shape (1, d)
    intercept_ : array of shape (1,)
        In the units of X. Where `X @ coef_[0] + intercept_[0]` is positive, it predicts `classes_[1]`.
    classes_ : array of shape (2,)
    chosen_ : str
        The fit that was kept: "plain", "all directions", "leading directions" or "sparse".
    held_out_errors_ : dict
        For each fit that was tried, the share of held-out labels that it got wrong. It is empty if the
        table is too small for a test.
    n_features_in_, feature_names_in_
        As everywhere in scikit-learn.

    Examples
    --------
    >>> rng = np.random.default_rng(0)
    >>> X = rng.exponential([10, 1000], size=(5000, 2))
    >>> clean = X[:, 0] + X[:, 1] / 100 > 25
    >>> y = clean ^ ((X[:, 0] > 20) & (rng.random(5000) < 0.35))
    >>> model = RobustHalfspaceClassifier().fit(X, y)
    >>> model.chosen_, model.score(X, clean) > 0.995
    ('all directions', True)
    >>> (-model.intercept_ / model.coef_[0]).round(-1).tolist()[1]  # where the boundary meets the second axis
    2500.0
    """

    def __init__(
        self,
        method: str | Step = "sigmoid",
        *,
        sparsity: int | None = None,
        C: float = 1.0,
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        self.method, self.sparsity, self.C, self.random_state = method, sparsity, C, random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from a table X of shape (n, d) and its labels y, which take two values."""
        self._check_parameters()
        table, classes, signs = _checked(X, y)
        order = check_random_state(self.random_state).permutation(len(table))
        (S, units), signs = tables.standardize(table, order), signs[order]

        originals = oracles.originals(S, signs)
        splits = _splits(signs, originals) if S.size else []
        mistakes, fits = self._trial(S, signs, splits, originals)
        chosen = _winner(mistakes)
        if len(splits) == FOLDS or chosen == PLAIN:
            fits = {PLAIN: self._plain(S, signs)}
            if chosen != PLAIN and (candidates := self._candidates(S, signs, fits[PLAIN])):
                # With more rows, the two whitened candidates may have merged into one.
                chosen = chosen if chosen in candidates else next(iter(candidates))
                fits[chosen] = candidates[chosen]()
            chosen = chosen if chosen in fits else PLAIN
        h = units.restore(_as_spread_as(fits[PLAIN], fits[chosen], S))

        validate_data(self, X, skip_check_array=True)
        self.classes_, self.coef_, self.intercept_ = classes, h[None, :-1], h[-1:]
        self.chosen_ = chosen
        tested = sum(len(signs[held_out]) for _, held_out in splits)
        self.held_out_errors_ = {name: float(wrong.sum() / tested) for name, wrong in mistakes.items()}
        return self

    def decision_function(self, X: ArrayLike) -> Vector:
        """A score for each row, positive for `classes_[1]`. It ranks rows, and is no log-odds."""
        check_is_fitted(self)
        return validate_data(self, X, dtype=np.float64, reset=False) @ self.coef_[0] + self.intercept_[0]

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The class of each row."""
        positive = self.decision_function(X) > 0
        return self.classes_[positive.astype(int)]

    def _trial(
        self, S: Matrix, y: Vector, splits: list[tuple[Any, Any]], originals: NDArray[np.intp]
    ) -> tuple[dict[str, Vector], dict[str, Vector]]:
        """Cross-validate. Return each fit's held-out mistakes by original row, and the last split's fits."""
        mistakes: dict[str, list[Vector]] = {}
        fits: dict[str, Vector] = {}
        for training, held_out in splits:
            rows = S[training], y[training]
            plain = self._plain(*rows)
            fits = {PLAIN: plain} | {name: run() for name, run in self._candidates(*rows, plain).items()}
            for name, h in fits.items():
                wrong = (tables.scores(S[held_out], h) > 0) != (y[held_out] > 0)
                mistakes.setdefault(name, []).append(np.bincount(originals[held_out], wrong, len(y)))
        return {name: np.sum(m, axis=0) for name, m in mistakes.items() if len(m) == len(splits)}, fits

    def _plain(self, S: Matrix, y: Vector) -> Vector:
        """Logistic regression. A sparse one is fitted again on the columns that matter most to it."""

        def logistic(columns: Matrix) -> Vector:
            model = logistic_regression(self.C, max_iter=10_000).fit(columns, y)
            return np.append(model.coef_, model.intercept_)

        if not S.size:  # every column is constant
            return np.log([np.sum(y > 0) / np.sum(y < 0)])
        h = logistic(S)
        if self.sparsity is not None and self.sparsity < S.shape[1]:
            kept, h = largest(h[:-1], self.sparsity), np.zeros_like(h)
            h[np.append(kept, -1)] = logistic(S[:, kept])
        return h

    def _candidates(self, S: Matrix, y: Vector, plain: Vector) -> dict[str, Callable[[], Vector]]:
        """The localized fits that are worth trying on these rows, ready to run."""
        if not plain[:-1].any():
            return {}
        if self.sparsity is not None:
            t = min(self.sparsity, S.shape[1])
            return {"sparse": partial(_sparse_fit, S, y, t, plain)}
        return {
            name: partial(tables.localize_table, S, y, A, plain, *_recipe(self.method, len(S), A.shape[1]))
            for name, A in tables.whitening_maps(S).items()
        }

    def _check_parameters(self) -> None:
        if not (callable(self.method) or (isinstance(self.method, str) and self.method in METHODS)):
            raise ValueError(f"method must be one of {list(METHODS)} or a band step, got {self.method!r}")
        if self.method == "sparse":
            check.integer("sparsity", self.sparsity)
        elif self.sparsity is not None:
            raise ValueError(f"sparsity needs method='sparse', but method is {self.method!r}")
        check.number("C", self.C)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


def _checked(X: Any, y: ArrayLike) -> tuple[Matrix, NDArray[Any], Vector]:
    """The table as floats, the two classes, and the labels as ±1."""
    _refuse_missing_labels(y)
    if np.ma.is_masked(X) or np.ma.is_masked(y):  # scikit-learn would read what lies under the mask
        raise ValueError("X or y has masked entries. Fill them in, or drop their rows.")
    # scikit-learn would read a table of dates alone as numbers, and a missing date as −2⁶³.
    if hasattr(X, "select_dtypes") and (
        dates := list(X.select_dtypes(["datetime", "datetimetz", "timedelta"]))
    ):
        raise ValueError(f"These columns of X are not numeric: {dates}. Convert the times to numbers.")
    try:
        # A stand-in takes the record of the columns, so that a refused table leaves a fitted model as it was.
        table, labels = validate_data(RobustHalfspaceClassifier(), X, y, dtype=np.float64)
    except (TypeError, ValueError) as error:
        if hasattr(X, "select_dtypes") and (text := list(X.select_dtypes(exclude=["number", "bool"]))):
            error.add_note(f"These columns of X are not numeric: {text}. Convert, encode or drop them.")
        raise
    check.fits_in_memory(len(table), table.shape[1], "X")
    return table, *_two_classes(labels)


def _refuse_missing_labels(y: Any) -> None:
    """Among strings, scikit-learn would blame the input at large, or take NaN for a class called "nan"."""
    if hasattr(y, "isna"):
        missing = np.sum(np.asarray(y.isna()))
    else:
        missing = (
            sum(label is None or (isinstance(label, float) and np.isnan(label)) for label in y)
            if isinstance(y, list | tuple)
            else 0
        )
    if missing:
        raise ValueError(f"y has missing labels (NaN or None) in {missing} of its rows. Drop those rows.")


def _splits(y: Vector, originals: NDArray[np.intp]) -> list[tuple[Any, Any]]:
    """Which of the shuffled rows train, and which are held out."""
    distinct = np.flatnonzero(originals == np.arange(len(y)))
    if min(np.sum(y[distinct] > 0), np.sum(y[distinct] < 0)) < FEWEST_ROWS:
        return []
    if len(distinct) >= LARGE:
        return [(slice(len(y) // 10, None), slice(len(y) // 10))]
    # Copies go with their original. Split up, they would reward the fit that learns rows by heart.
    folds = StratifiedKFold(FOLDS).split(distinct, y[distinct])
    return [(~held_out, held_out) for held_out in (np.isin(originals, distinct[fold]) for _, fold in folds)]


def _winner(mistakes: dict[str, Vector]) -> str:
    """The fit with the fewest mistakes, if it leads the plain one by more than a standard deviation."""
    if not mistakes:
        return PLAIN
    best = min(mistakes, key=lambda name: mistakes[name].sum())
    # Were two fits equally good, each row on which they differ would be a coin toss between them.
    # For k such rows the norm is √k. A row and its copies are one toss, for a higher stake.
    tosses = mistakes[PLAIN] - mistakes[best]
    return best if tosses.sum() > np.linalg.norm(tosses) else PLAIN


def _two_classes(y: NDArray[Any]) -> tuple[NDArray[Any], Vector]:
    """The two labels in order, and y as −1 for the first and +1 for the second."""
    try:
        classes = np.unique(y)
    except TypeError:
        kinds = sorted({type(label).__name__ for label in y})
        raise ValueError(f"y has missing labels or labels of mixed types: {', '.join(kinds)}") from None
    if len(classes) == 1:
        raise ValueError(f"y must hold two classes, but it holds only one class: {classes.tolist()[0]!r}")
    if len(classes) > 2:
        if type_of_target(classes[:20]) == "continuous":
            raise ValueError("Unknown label type: y is continuous, but it must hold two classes")
        raise ValueError(
            f"Only binary classification is supported. y holds {len(classes)} classes, among them "
            f"{classes[:5].tolist()}. For more than two, wrap the model in OneVsRestClassifier."
        )
    return classes, np.where(y == classes[1], 1.0, -1.0)


def _as_spread_as(plain: Vector, h: Vector, S: Matrix) -> Vector:
    """h, scaled so that its scores vary as much as the plain fit's. One-vs-rest compares such scores."""
    spread = np.std(S @ h[:-1])
    return h * (np.std(S @ plain[:-1]) / spread) if spread else h
