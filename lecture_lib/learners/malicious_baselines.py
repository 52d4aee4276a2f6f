"""Learners for malicious noise that came before localization. Each looks at the whole law, with no band."""

import math
from functools import partial

import numpy as np
import scipy  # loads scipy.special on first use

from .. import _checks as check
from .._checks import Matrix, Vector
from ..geometry import fewest_mistakes, unit
from ..loop import Fit, View, judge_sample
from ..loop.view import MAX_LP_SAMPLE, MAX_SAMPLE
from ..loop.whitening import robust_whitening
from ..oracles import Oracle
from .noiseless import consistent_vector
from .spectral import spectral_filter

MAX_PAIRED = 100_000  # points; the pair rule compares each with every other


def learn_resampling(oracle: Oracle, *, n: int, tries: int, holdout: int) -> Fit:
    """In the style of Kearns and Li: hope for a sample with no planted example in it.

    Fit a consistent halfspace to each of `tries` samples of n examples, and keep the one with the fewest
    mistakes on `holdout` fresh ones. A sample is clean with probability (1 − η)ⁿ. If no sample can be
    separated, `stop_reason` is "not separable", and `w` is only the direction of the mean of y·x.
    """
    view, n = View(oracle, whiten=robust_whitening), check.integer("n", n)
    tries, holdout = check.integer("tries", tries, 1, 1_000_000), check.integer("holdout", holdout)
    check.fits_in_memory(min(holdout, view.rows), max(view.dim, 10), f"holdout = {holdout:,}", MAX_SAMPLE)
    candidates = []
    for _ in range(tries):
        X, y = view.labelled(n, MAX_LP_SAMPLE)
        size = np.abs(X).max(axis=1)  # only a point's direction matters
        if (v := consistent_vector(X[size > 0] / size[size > 0, None], y[size > 0])) is not None:
            candidates.append(v)
    X, y = view.labelled(holdout)
    if not candidates:
        return judge_sample(view, y @ X, "not separable")
    return judge_sample(view, fewest_mistakes(candidates[::-1], X, y))


def learn_pair_removal(oracle: Oracle, *, n: int, mu: float | None = None) -> Fit:
    """In the style of Kalai, Klivans, Mansour and Servedio: delete close pairs, then average.

    The clean points must be uniform on a sphere, of any radius. With z = y·x/‖x‖, two examples are close
    if z·z′ > mu. By default mu is `clean_closeness`, which hardly any clean pair reaches.
    """
    view, n = View(oracle, whiten=False), check.integer("n", n, 2, MAX_PAIRED)
    mu = None if mu is None else check.number("mu", mu, 0, 1)
    Z = _on_the_sphere(view, n, "learn_pair_removal")
    mu = clean_closeness(n, view.dim) if mu is None else mu
    return judge_sample(view, (closeness(Z) <= mu) @ Z)


def closeness(Z: Matrix) -> Vector:
    """For each row, its largest inner product with another row."""
    largest, block = np.full(len(Z), -np.inf), 128
    for i in range(0, len(Z), block):
        products = Z[i : i + block] @ Z[i:].T
        np.fill_diagonal(products, -np.inf)
        largest[i : i + block] = np.maximum(largest[i : i + block], products.max(axis=1))
        largest[i:] = np.maximum(largest[i:], products.max(axis=0))
    return largest


def clean_closeness(n: int, d: int) -> float:
    """The inner product that one pair in n² exceeds, among uniform unit vectors. It is about 2√(ln n/d)."""
    half = max(d - 1, 1) / 2  # (1 − z·z′)/2 has the law Beta(half, half)
    cosine = 1 - 2 * float(scipy.special.betaincinv(half, half, 1 / n**2))
    return min(cosine, 1 - 1e-12)  # copies count despite rounding


def learn_spectral_removal(oracle: Oracle, *, n: int, trigger: float = 2.0, cut: float = 9.0) -> Fit:
    """Klivans, Long and Servedio on the sphere: prune the directions of high variance, then average.

    The clean points must be uniform on a sphere, of any radius. While some direction has more than `trigger`
    times the clean variance, delete the points whose square along it is `cut` times that variance or more.
    The paper sets both to 10·ln n, which at these sizes never fires.
    """
    trigger, cut = check.number("trigger", trigger), check.number("cut", cut)
    view = View(oracle, whiten=False)
    Z = _on_the_sphere(view, n, "learn_spectral_removal")
    q = spectral_filter(Z, bound=trigger / view.dim, cut=cut / view.dim)
    return judge_sample(view, q @ Z)


def learn_boosted(oracle: Oracle, *, n: int, kappa: float, gamma: float = 0.2, max_rounds: int = 2000) -> Fit:
    """Klivans, Long and Servedio for log-concave laws: Servedio's smooth boosting of a filtered average.

    Boosting ends when the examples' mean weight is below `kappa`, so at most that share of them is wrong.
    It must be several times the malicious rate. Against a short attack even ten times can be too little, and
    the run then ends "out of rounds". `gamma` sets how fast weights fall.

    The paper's weak hypothesis is v·x/(3d·ln n), which would take millions of rounds. Ours is unit(v)·x,
    with no clipping and no margin θ, so the vote is a halfspace. The data are first whitened robustly.
    """
    kappa, gamma = check.number("kappa", kappa, 0, 0.5), check.number("gamma", gamma, 0, 1)
    n, max_rounds = check.integer("n", n, 2), check.integer("max_rounds", max_rounds, 1, 100_000)
    view = View(oracle, whiten=partial(robust_whitening, eta=kappa / 3))
    X, y = view.labelled(n)
    Z = (y[:, None] * X)[np.hypot.reduce(X, axis=1) <= math.sqrt(3 * view.dim * math.log(n))]
    vote = np.zeros(view.dim)
    for _ in range(max_rounds):
        M = (1 - gamma) ** (np.maximum(Z @ vote, 0) / 2)  # at most 1: no example can take over
        if M.sum() < kappa * len(X):
            return judge_sample(view, vote)
        v = (M * spectral_filter(Z, bound=2, cut=9, sample_weight=M)) @ Z
        if not v.any():
            break
        vote += unit(v)
    return judge_sample(view, vote, "out of rounds")


def _on_the_sphere(view: View, n: int, learner: str) -> Matrix:
    """The vectors y·x/‖x‖ of those among n examples that lie on the sphere."""
    X, y = view.labelled(n)
    lengths = np.hypot.reduce(np.abs(X), axis=1)
    radius = np.median(lengths)
    on = np.abs(lengths - radius) < 1e-3 * radius
    if on.mean() <= 0.5:
        raise ValueError(
            f"{learner} needs points on a sphere around the origin, such as marginals.Sphere, but only "
            f"{on.mean():.0%} of them share a length; for other laws use learn_malicious"
        )
    return X[on] * (y[on] / lengths[on])[:, None]
