"""The gate's tests on fresh labels. None is in the paper, and their reliability is measured, not proved.

Each buys labels in batches, and stops as soon as it can tell. A *lead* is the number of labels that agree
with w less the number that do not. On n fair coins it is of size √n.
"""

import math

import numpy as np

from .._checks import Vector
from ..geometry import Band, across, keep_largest, sign, unit
from ..solvers import hinge_in_ball
from .view import Stop, View
from .whitening import whitener

DOUBT = 6  # a likelihood ratio of e⁶, about 400, decides a test
SURE = 3  # standard deviations
NOISY = 0.2  # the share of mistakes from which a band needs explaining; w at distance γ/2 makes that many


def beats_constants(view: View, w: Vector, enough: float = math.inf) -> bool:
    """Whether w leads on each side of its boundary, by SURE·√n or by `enough`. Else a constant is as good."""
    for side in (1, -1):
        n, lead, size = 0, 0.0, 64
        while lead <= min(SURE * math.sqrt(n), enough):
            # 1,000 labels show a lead of 10%, and 10⁵ points a class of one in 10,000.
            if lead < -SURE * math.sqrt(n) or n > 1000 or size > min(100_000, 20_000_000 / view.dim):
                return False
            T, batch = view.fresh(size, fair=False), max(12, n // 2)
            y = T.labels(np.flatnonzero(sign(T.X @ w) == side)[:batch])
            n, lead, size = n + len(y), lead + side * y.sum(), size if len(y) == batch else 2 * size
    return True


def withstands_rivals(view: View, w: Vector, *, beta: float, epsilon: float) -> bool:
    """Whether w keeps its lead on points at margins from ε/5 to ε/2 that a challenger picks.

    If w* is much nearer than ε, it agrees with w on all such points, and Massart noise leaves w a lead of βn.
    If it is ε away or more, the labels follow the part of w* that w lacks. Then G, the sum of y·x across w,
    grows faster than the lead, and the challenger picks the points that a tilt towards G would relabel.
    Each x gets one more entry 1, so that the challenger can also shift the boundary off the origin.
    """
    G, g = np.zeros((2, view.dim + 1))
    n, lead, peak, t, used = 0, 0.0, 0.0, view.sparsity, np.append(w != 0, True)
    # Where sparse columns are correlated, w·x may vary by far less than 1.
    epsilon *= 1 if t is None else min(1, 2 * np.abs(view.fresh(50, fair=False).X @ w).mean() + 1e-9)
    # To pass, the lead must outgrow G, and be far likelier at the rate β than on coins.
    while lead <= max(np.linalg.norm(g) + SURE * math.sqrt(n), beta * n / 2 + 1.5 * DOUBT / beta):
        peak = max(peak, lead - beta * n / 2)  # a losing streak counts, however well w did before it
        if lead - beta * n / 2 < peak - 1.25 * DOUBT / beta or n > 10 * labels_to_confirm(view.dim, beta, t):
            return False
        batch = min(max(8, math.ceil(2 / beta**2), n // 4), 2_000_000 // view.dim + 1)
        T = view.fresh(5 * batch, Band(w, epsilon / 2), fair=False)
        m = T.X @ w
        X = np.column_stack([across(T.X, w), np.ones(len(m))])
        # A sparse w* differs from w in few entries. But the sparsity may be wrong, so G has a say too.
        suspicion = -sign(m) * (X @ (unit(g) + unit(G) if g.any() else g))
        rows = np.flatnonzero(np.abs(m) >= epsilon / 5)
        if not len(rows):
            raise Stop("unconfirmed")
        rows = rows[np.argsort(-suspicion[rows])[: math.ceil(len(rows) / 3)]]
        y = T.labels(rows)
        n, lead, G = n + len(y), lead + y @ sign(m[rows]), G + y @ X[rows]
        g = G if t is None else np.where(used, G, keep_largest(G * ~used, t))
    return True


def labels_to_confirm(d: int, beta: float, sparsity: int | None = None) -> float:
    """About what `withstands_rivals` takes under random noise, where chance alone gives ‖G‖ = √(dn)."""
    directions = d if sparsity is None else min(d, 2 * sparsity * math.log(2 * d))
    return (math.sqrt(directions) + SURE) ** 2 / beta / beta


def has_no_better_rival(view: View, w: Vector, *, epsilon: float) -> bool:
    """With the noise rate unknown: whether w withstands rivals at ε, or else noise explains its mistakes."""
    try:
        if withstands_rivals(view, w, beta=0.4, epsilon=epsilon):  # a thinner lead takes long to show
            return True
    except Stop as stop:
        if str(stop) != "unconfirmed":  # a pool may still have rows in the wider bands
            raise
    for doublings in reversed(range(1 + math.ceil(math.log2(1.5 / epsilon)))):  # from nearly all points down
        band = Band(w, 1.3 * epsilon * 2**doublings)  # in the last, a w at distance ε errs on 30%
        if _mistakes(view, w, band, 50).mean() >= NOISY and (found := _is_noise(view, w, band)) is not None:
            return found
    return True


def _is_noise(view: View, w: Vector, band: Band) -> bool | None:
    """Whether w's mistakes in the band survive a refit with an intercept. None if they prove to be few.

    If a third survive, w errs at most 3ν, and so disagrees with w* by at most 4ν: twice the promise.
    """
    used = np.ones(view.dim, dtype=bool) if view.sparsity is None else w != 0
    n = 200 + 30 * int(used.sum()) + 20 * math.isqrt(view.dim - int(used.sum()))  # a refit then errs about 3%
    T = view.fresh(2 * n, band)
    if len(T.X) < n:
        raise Stop("unconfirmed")
    X, y, train, test = T.X, T.labels(), slice(0, None, 2), slice(1, None, 2)
    missed = y - sign(X @ w)
    if np.mean(missed != 0) < 0.8 * NOISY:
        return None
    # Mistakes that follow the unused columns show that the sparsity is too low.
    unused = X[:, ~used] @ (missed[train] @ X[train][:, ~used])
    pulls = (missed * unused)[test]
    if pulls.sum() > (SURE + 1) * np.linalg.norm(pulls):
        return False
    F = np.column_stack([X[:, used], unused, np.ones(len(X))])
    F = F @ whitener(F)
    v = hinge_in_ball(F[train], y[train], tau=0.03, center=np.zeros(F.shape[1]), radius=1, tol=1e-3).x
    return bool(np.mean(sign(F[test] @ v) != y[test]) > np.mean(missed[test] != 0) / 3)


def errs_below_three_eta(view: View, w: Vector, *, eta: float, epsilon: float) -> bool:
    """Whether w misses clearly less than 3η of the labels, or than a w at distance ε would. Wald's test.

    A band of mass 24η holds such mistakes, as an eighth of its points, so a small η costs no more labels.
    """
    mass, level = min(24 * eta, 1), max(3 * eta, 1 / 8)
    gamma = np.quantile(np.abs(view.fresh(1000).X @ w), max(mass, 0.1)) * mass / max(mass, 0.1)
    band, good, bad = Band(w, max(gamma, 2.5 * epsilon)) if mass < 1 else None, 0.75 * level, 1.15 * level
    n, evidence = 0, 0.0
    while abs(evidence) < DOUBT and n < 3000:  # beyond that, w is too near the line to tell
        wrong = _mistakes(view, w, band, max(50, n // 2))
        n += len(wrong)
        evidence += np.where(wrong, math.log(good / bad), math.log((1 - good) / (1 - bad))).sum()
    return evidence >= DOUBT


def _mistakes(view: View, w: Vector, band: Band | None, n: int) -> Vector:
    """Whether w gets each of n fresh labels of the band wrong."""
    if len((T := view.fresh(n, band)).X) < n / 2:
        raise Stop("unconfirmed")
    return T.labels() != sign(T.X @ w)
