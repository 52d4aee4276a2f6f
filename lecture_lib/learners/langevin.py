"""Stochastic gradient Langevin dynamics on the 0/1 loss (Zhang, Liang, Charikar, 2017)."""

import math
from collections.abc import Iterator

import numpy as np

from .. import _checks as check
from .._checks import Matrix, Seed, Vector
from ..geometry import fewest_mistakes, unit
from ..loop import Fit, View, judge_sample
from ..loop.view import MAX_SAMPLE
from ..oracles import Oracle

PROBES = 32  # single-example gradients that are averaged in a step; the paper takes one


def langevin_walk(Z: Matrix, sigma: float, h: float, xi: float, rng: np.random.Generator) -> Iterator[Vector]:
    """An endless walk in the shell ½ ≤ ‖w‖ ≤ 1, downhill on the smoothed share of rows z with w·z < 0."""
    d = Z.shape[1]
    w = 0.75 * unit(rng.standard_normal(d))
    while True:
        # Nothing random depends on w, so draw it for 50 steps at once.
        examples = Z[rng.integers(len(Z), size=(50, PROBES))]
        nudges = sigma * rng.standard_normal((50, PROBES, d))
        kicks = math.sqrt(2 * h / xi) * rng.standard_normal((50, d))
        for z, v, vz, kick in zip(examples, nudges, (nudges * examples).sum(axis=2), kicks, strict=True):
            wz = z @ w
            change = (wz + vz < 0).astype(float) - (wz < 0)  # ℓ(w + v) − ℓ(w)
            proposal = w - h / (PROBES * sigma**2) * (change @ v) + kick
            if 1 / 4 <= proposal @ proposal <= 1:
                w = proposal
            yield w


def learn_langevin(
    oracle: Oracle,
    *,
    n: int,
    sigma: float | None = None,
    step: float | None = None,
    steps: int | None = None,
    inverse_temperature: float | None = None,
    seed: Seed = 0,
) -> Fit:
    """Walk by `langevin_walk` on n examples, and return the visited w with the fewest mistakes.

    The theorem is for the uniform law on a sphere, with constants that cannot be run. The steps run on any
    law, which is whitened first. We do not cap a step's length, and we score only 400 of the iterates.
    Its gradients are so noisy that it suits few dimensions only; `learn_sigmoid_sgd` scales better.

    Parameters
    ----------
    oracle : Oracle
    n : int
        Labels.
    sigma : float, optional
        The loss is smoothed by adding N(0, σ²I) to w. By default 0.17/√d.
    step : float, optional
        The step size h. By default 0.03/d.
    steps : int, optional
        The length of the walk, at most a million. By default 1,000·d, from 4,000 up to 50,000.
    inverse_temperature : float, optional
        A step adds noise of variance 2h over this. By default 30·d².
    seed : int

    Examples
    --------
    >>> import lecture_lib as ll
    >>> problem = ll.Problem(ll.marginals.Sphere(3), ll.noise.Quadrant(beta=0.4))
    >>> problem.distance(learn_langevin(problem.oracle(), n=5000)) < 0.1
    True
    """
    d = (view := View(oracle)).dim
    sigma = check.number("sigma", 0.17 / math.sqrt(d) if sigma is None else sigma, 1e-9, 1e6)
    step = check.number("step", 0.03 / d if step is None else step, 0, 1e6)
    steps = check.integer("steps", 1000 * min(max(d, 4), 50) if steps is None else steps, 1, 1_000_000)
    xi = 30 * d**2 if inverse_temperature is None else inverse_temperature
    xi = check.number("inverse_temperature", xi, 1e-9)
    check.fits_in_memory(50 * PROBES, d, f"a walk in {d:,} dimensions", MAX_SAMPLE)
    rng = check.generator(seed)
    X, y = view.labelled(n)
    walk = langevin_walk(y[:, None] * X, sigma, step, xi, rng)
    every = math.ceil(steps / 400)
    visited = [w for t, w in zip(range(steps), walk, strict=False) if t % every == 0]
    return judge_sample(view, fewest_mistakes(visited, X, y))
