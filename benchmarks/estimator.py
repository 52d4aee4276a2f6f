"""`RobustHalfspaceClassifier` with its defaults: clean real tables, skewed noisy ones, CKMY, and its cost."""

import tracemalloc
from functools import partial
from itertools import combinations

import numpy as np
from sklearn import datasets
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from timing import FIRST_SEED, side_by_side, table

from lecture_lib.datasets import ckmy_mixture
from lecture_lib.estimators import METHODS, RobustHalfspaceClassifier, logistic_regression

LAWS = {
    "exponential": lambda rng, size: rng.exponential(size=size),
    "log-normal": lambda rng, size: rng.lognormal(0, 0.7, size),
    "gamma": lambda rng, size: rng.gamma(2, size=size),
}
UNTUNED_LAWS = {
    "Pareto": lambda rng, size: rng.pareto(4, size),
    "Weibull": lambda rng, size: rng.weibull(0.8, size),
    "counts": lambda rng, size: rng.negative_binomial(2, 0.2, size).astype(float),
}
# Each gives η/0.35 from the score m, which is 0 on the boundary, and a side direction s.
FLIPS = {
    "quadrant": lambda m, s: m * s > 0,
    "one class": lambda m, s: m > 0,
    "one side": lambda m, s: s > 0,
    "far out": lambda m, s: (m * s > 0) & (np.abs(m) > 0.3),
    "everywhere": lambda m, s: np.ones(len(m)),
}


def logistic(C=1.0):
    return make_pipeline(StandardScaler(), logistic_regression(C=C, max_iter=10_000))


def skewed_table(law, flips, d, seed, n=20_000):
    """n noisy rows to learn from, then 50,000 clean ones. Columns are correlated, rescaled and shifted."""
    rng = np.random.default_rng(seed)
    Z = law(rng, (n + 50_000, d))
    w, u = np.linalg.qr(rng.standard_normal((d, 2)))[0].T
    m, s = Z @ w / Z.std(), Z @ u
    m, s = m - np.quantile(m, rng.uniform(0.25, 0.75)), s - np.median(s)
    X = Z @ (np.eye(d) + rng.standard_normal((d, d)) / (2 * np.sqrt(d))) + rng.uniform(-50, 50, d)
    X *= 10 ** rng.uniform(-3, 3, d)
    noisy = (m > 0) ^ (rng.random(len(m)) < 0.35 * flips(m, s))
    return X[:n], noisy[:n], X[n:], m[n:] > 0


def real_tables():
    """Families of two-class tables. The defaults were chosen with the first two in sight."""
    digits, digit = datasets.load_digits(return_X_y=True)
    pairs = {(a, b): np.isin(digit, (a, b)) for a, b in combinations(range(10), 2)}
    yield "breast cancer", [datasets.load_breast_cancer(return_X_y=True)]
    yield "digits, 3 against 8", [(digits[rows := pairs.pop((3, 8))], digit[rows])]
    yield "digits, the other pairs", [(digits[rows], digit[rows]) for rows in pairs.values()]
    yield "digits, one against the rest", [(digits, digit == k) for k in range(10)]
    for name, load in [("wine", datasets.load_wine), ("iris", datasets.load_iris)]:
        X, y = load(return_X_y=True)
        yield f"{name}, one against the rest", [(X, y == k) for k in range(3)]
    X, y = datasets.load_diabetes(return_X_y=True)
    yield "diabetes, above a quartile", [(X, y > q) for q in np.quantile(y, [0.25, 0.5, 0.75])]


def clean_row(name, tables):
    folds = StratifiedKFold(5, shuffle=True, random_state=FIRST_SEED)
    ours, rival = (
        np.array([cross_val_score(model, X, y, cv=folds).mean() for X, y in tables])
        for model in (RobustHalfspaceClassifier(), logistic())
    )
    return name, len(tables), f"{ours.mean():.3f}", f"{rival.mean():.3f}", f"{(ours - rival).min():+z.3f}"


def skewed_row(name, laws, flips, d, runs=6):
    """Logistic regression gets the penalty that is best on the clean test rows."""
    errors = []
    for i in range(runs):
        X, y, *test = skewed_table(
            list(laws.values())[i % len(laws)], FLIPS[flips], d, FIRST_SEED + 100 * d + i
        )
        models = RobustHalfspaceClassifier(), logistic(), logistic(1e-3)
        ours, *rivals = (1 - model.fit(X, y).score(*test) for model in models)
        errors.append((ours, min(rivals), ours / min(rivals)))
    ours, rival, ratios = np.array(errors).T
    medians = (f"{np.median(ours):.4f}", f"{np.median(rival):.4f}", f"{np.median(ratios):.2f}")
    return f"{name}, d = {d}", flips, *medians, f"{ratios.max():.2f}"


def methods_row(method):
    def error(X, y, *test):
        model = RobustHalfspaceClassifier(method, sparsity=X.shape[1] if method == "sparse" else None)
        return 1 - model.fit(X, y).score(*test)

    def skewed(d, n):
        cases = enumerate(FLIPS.values(), FIRST_SEED)
        return [error(*skewed_table(LAWS["gamma"], flips, d, seed, n)) for seed, flips in cases]

    def ckmy(seed):
        X, y = ckmy_mixture(21_000, eta=0.4, seed=seed)
        return error(X[:1000], y[:1000], X[1000:], np.where(X[1000:, 1] > 0, 1, -1))

    columns = (
        skewed(5, 1000),
        skewed(5, 20_000),
        skewed(30, 20_000),
        [ckmy(FIRST_SEED + i) for i in range(10)],
    )
    return method, *(f"{np.mean(errors):.4f}" for errors in columns)


def ckmy_row(eta, runs=50):
    """As published: 1,000 rows to learn from, and accuracy on noisy labels."""
    accuracies = []
    for seed in range(FIRST_SEED, FIRST_SEED + runs):
        X, y = ckmy_mixture(21_000, eta=eta, seed=seed)
        models = (
            RobustHalfspaceClassifier(),
            logistic(),
            RandomForestClassifier(30, max_depth=5, random_state=0),
        )
        scores = [model.fit(X[:1000], y[:1000]).score(X[1000:], y[1000:]) for model in models]
        accuracies.append([np.mean((X[1000:, 1] > 0) == (y[1000:] > 0)), *scores])
    gaps = np.subtract(*np.array(accuracies).T[:2])
    return eta, *(f"{a:.4f}" for a in (*np.median(accuracies, axis=0), gaps.mean(), gaps.max()))


def cost_row(name, X, y):
    """The rival is `LogisticRegression` alone, on columns that were standardized beforehand."""
    S = StandardScaler().fit_transform(X)
    fit = partial(RobustHalfspaceClassifier().fit, X, y)
    (ours, rival), _ = side_by_side(fit, partial(LogisticRegression().fit, S, y), seconds=1)
    tracemalloc.start()
    fit()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    times = f"{ours:.3f}", f"{rival:.3f}", f"{ours / rival:.1f}"
    return f"{name}, {len(X):,} × {X.shape[1]}", *times, f"{peak / 1e6:.0f}", f"{peak / X.nbytes:.1f}"


def cost_rows():
    X, y, *_ = skewed_table(UNTUNED_LAWS["Weibull"], FLIPS["quadrant"], 50, FIRST_SEED, n=1_000_000)
    for n in (1000, 10_000, 100_000, 1_000_000):
        yield cost_row("skewed", X[:n], y[:n])
    # Independent columns are the rival's easiest case.
    rng = np.random.default_rng(FIRST_SEED)
    X = rng.standard_normal((100_000, 50))
    yield cost_row("Gaussian", X, (X[:, 0] > 0) ^ (rng.random(len(X)) < 0.35 * (X[:, 0] * X[:, 1] > 0)))


def main():
    header = ["Clean labels", "tables", "our accuracy", "logistic", "worst difference"]
    table(header, [clean_row(*family) for family in real_tables()])
    cases = [("tuned laws", LAWS, 5), ("other laws", UNTUNED_LAWS, 3), ("other laws", UNTUNED_LAWS, 10)]
    cases += [("other laws", UNTUNED_LAWS, 30)]
    header = ["20,000 skewed rows", "35% flips", "our clean error", "logistic", "median ratio", "worst"]
    table(header, [skewed_row(name, laws, flips, d) for name, laws, d in cases for flips in FLIPS])
    header = ["Mean clean error", "skewed, 1,000 × 5", "20,000 × 5", "20,000 × 30", "CKMY at 0.4"]
    table(header, [methods_row(method) for method in METHODS])
    header = ["CKMY flip rate", "Bayes", "ours", "logistic", "forest", "our mean gap to Bayes", "worst"]
    table(header, [ckmy_row(eta) for eta in (0.1, 0.25, 0.4)])
    table(["Fit", "our seconds", "logistic", "ratio", "our peak MB", "peak / table"], cost_rows())


if __name__ == "__main__":
    main()
