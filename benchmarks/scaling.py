"""Every learner and sampler on a small input and on one ten times as large."""

import tracemalloc
from functools import partial

import numpy as np
from timing import side_by_side, table

import lecture_lib as ll
from lecture_lib.learners.polynomial import learn_least_squares
from lecture_lib.marginals import Gaussian, Sphere

SEED = 55_000
CLEAN, MASSART = ll.noise.NoNoise(), ll.noise.Random(beta=0.4)
FAR, MALICIOUS = ll.noise.Far(nu=0.0002), ll.noise.Cluster(eta=0.0001)

# The learner, its noise, and its settings. Those with `epsilon` choose their own number of labels.
CASES = [
    (ll.learn_massart, MASSART, {"beta": 0.4, "epsilon": 0.02}),
    (ll.learn_sparse_massart, MASSART, {"beta": 0.4, "sparsity": 3, "epsilon": 0.02}),
    (ll.learn_agnostic, FAR, {"epsilon": 0.02}),
    (ll.learn_sparse_agnostic, FAR, {"sparsity": 3, "epsilon": 0.02}),
    (ll.learn_zhang, FAR, {"sparsity": 3, "epsilon": 0.02}),
    (ll.learn_malicious, MALICIOUS, {"eta": 0.0001, "epsilon": 0.02}),
    (ll.learn_sigmoid, MASSART, {"beta": 0.4, "epsilon": 0.02}),
    (ll.learn_active_perceptron, MASSART, {"beta": 0.4, "epsilon": 0.02}),
    (ll.learn_daniely, FAR, {"epsilon": 0.02}),
    (ll.learn_consistent, CLEAN, {"n": 2000}),
    (ll.learn_perceptron, CLEAN, {"n": 2000}),
    (ll.learn_average, MASSART, {"n": 2000}),
    (ll.learn_hinge, MASSART, {"n": 2000}),
    (ll.learn_logistic, MASSART, {"n": 2000}),
    (ll.learn_polynomial, MASSART, {"n": 2000, "degree": 1}),
    (learn_least_squares, MASSART, {"n": 2000, "degree": 1}),
    (ll.learn_plan_vershynin, FAR, {"n": 2000, "sparsity": 3}),
    (ll.learn_plan_vershynin_lp, CLEAN, {"n": 500}),
    (ll.learn_biht, FAR, {"n": 2000, "sparsity": 3}),
    (ll.learn_resampling, MALICIOUS, {"n": 200, "tries": 5, "holdout": 500}),
    (ll.learn_pair_removal, MALICIOUS, {"n": 1000}),
    (ll.learn_spectral_removal, MALICIOUS, {"n": 2000}),
    (ll.learn_boosted, MALICIOUS, {"n": 2000, "kappa": 0.1}),
    (ll.learn_chow, MALICIOUS, {"n": 2000, "degree": 1, "eta": 0.0001}),
    (ll.learn_bfkv, MASSART, {"n": 2000, "eta": 0.3}),
    (ll.learn_langevin, MASSART, {"n": 2000}),
    (ll.learn_sigmoid_sgd, MASSART, {"n": 2000}),
    (ll.learn_filtertron, MASSART, {"n": 2000, "eta": 0.3}),
]


def cost(function):
    """Milliseconds, and the peak of memory in MB."""
    (seconds,), _ = side_by_side(function)
    tracemalloc.start()
    function()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return 1e3 * seconds, peak / 1e6


def growth(usual, larger):
    return " / ".join(f"{b / a:.1f}×" for a, b in zip(usual, larger, strict=True))


def learner_row(learn, noise, settings):
    law = Gaussian if learn is ll.learn_chow else Sphere

    def run(d=12, **changes):
        problem = ll.Problem(law(d), noise, seed=SEED, sparsity=settings.get("sparsity"))
        return cost(lambda: learn(problem.oracle(SEED), **settings | changes))

    name = "epsilon" if "epsilon" in settings else "n"
    usual, finer = run(), run(**{name: settings["n"] * 10 if name == "n" else settings["epsilon"] / 10})
    return (
        f"`{learn.__name__}`",
        f"{usual[0]:.1f} / {usual[1]:.1f}",
        growth(usual, finer),
        growth(usual, run(120)),
    )


def rejection(marginal, n, band, rng):
    """The plain way to sample a band: draw, and keep what falls inside."""
    kept = []
    while sum(map(len, kept)) < n:
        X = marginal.sample(20_000, rng)
        kept.append(X[band.contains(X)])
    return np.concatenate(kept)[:n]


def sampler_row(law):
    def calls(n=2000, d=12):
        band = ll.Band(np.random.default_rng(SEED).standard_normal(d), 0.01)
        rng = np.random.default_rng(SEED)
        return partial(law(d).draw, n, band, rng), partial(rejection, law(d), n, band, rng)

    (ours, plain), _ = side_by_side(*calls())
    usual, more, wider = (cost(calls(**size)[0]) for size in ({}, {"n": 20_000}, {"d": 120}))
    figures = f"{usual[0]:.1f} / {usual[1]:.1f}", growth(usual, more), growth(usual, wider)
    return f"`{law.__name__}`", *figures, f"{plain / ours:.0f}×"


def main():
    with ll.may_fail():
        table(["Learner", "ms / MB", "10 × n or 1/ε", "10 × d"], [learner_row(*case) for case in CASES])
    header = ["2,000 points of a band", "ms / MB", "10 × n", "10 × d", "against rejection"]
    table(header, map(sampler_row, (*ll.marginals.ALL, ll.marginals.StudentT)))
