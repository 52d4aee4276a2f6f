"""`learn_malicious` over all marginals and many attacks, and the η that each defence tolerates against d."""

import math
import time
from dataclasses import dataclass
from functools import partial

import numpy as np
from timing import FIRST_SEED, table

import lecture_lib as ll
from lecture_lib.geometry import across
from lecture_lib.learners.malicious import (
    default_schedule,
    filtered_step,
    learn_in_three_bands,
    variance_bound,
)
from lecture_lib.learners.malicious_baselines import learn_pair_removal, learn_spectral_removal
from lecture_lib.noise import Clones, Cluster, InBand, Malicious, Spray
from lecture_lib.theory.malicious import tolerated_rate

EPSILON = 0.001  # small beside η, so that it hides nothing


@dataclass(frozen=True, kw_only=True)
class RandomAttack(Malicious):
    """Follows the band, with habits drawn from `seed`. It knows the learner's variance bound."""

    seed: int

    def attack(self, n, band, w_star, u, rng):
        d, habit = len(w_star), np.random.default_rng(self.seed)
        w, gamma = (w_star, 1.0) if band is None else (band.w, band.gamma)
        # Push along u, or further along the learner's present error, or a new way each round.
        aims = [u, w_star - w + 1e-6 * u, rng.standard_normal(d)]
        side = ll.unit(across(aims[habit.choice(3, p=[0.5, 0.4, 0.1])], w))
        share = self.eta / (self.eta + min(1, 0.8 * gamma))
        unnoticed = math.sqrt((variance_bound(n, d) - 1 + share) / share)
        lengths = [
            unnoticed * habit.uniform(0.7, 1.6),
            math.exp(habit.uniform(math.log(0.5), math.log(30))),
            np.exp(rng.uniform(0, math.log(30), n)),  # every length at once
            np.where(rng.random(n) < 0.1, 30, unnoticed),  # a few decoys
        ]
        length = lengths[habit.choice(4, p=[0.5, 0.3, 0.1, 0.1])]
        for_the_pilot = habit.choice([length if np.isscalar(length) else 10, 3.5, 4.5, 6, 30])
        length = np.broadcast_to(for_the_pilot if band is None else length, n)
        height = gamma * habit.choice([0.99, habit.uniform(-0.3, 1)])
        scatter = habit.choice([0, 1]) * across(across(rng.standard_normal((n, d)), w), side)
        mirror = rng.choice([-1, habit.choice([-1, 1])], n)
        return mirror[:, None] * (height * w + np.outer(length, side) + scatter), -mirror


@dataclass(frozen=True, kw_only=True)
class Mimic(Malicious):
    """Hides among the clean points: it fills a wedge of mass reach·η with the labels of a tilted rival."""

    reach: float

    def attack(self, n, band, w_star, u, rng):
        s = rng.rayleigh(size=n) * rng.choice([-1, 1], n)
        m = s * math.tan(math.pi * self.reach * self.eta) * rng.random(n)
        rest = across(across(rng.standard_normal((n, len(u))), w_star), u)
        return np.outer(m, w_star) + np.outer(s, u) + rest, -np.sign(s)


def problem_number(i, d, eta):
    """Two thirds of the attacks are random, and a fifth of the targets lie on an axis or a diagonal."""
    rng = np.random.default_rng(i)
    length = math.exp(rng.uniform(math.log(0.5), math.log(30)))
    named = [kind(eta=eta, length=length) for kind in (Cluster, Clones, Spray, InBand, InBand)]
    named.append(Mimic(eta=eta, reach=rng.uniform(0.5, 4)))
    noise = RandomAttack(eta=eta, seed=i) if rng.random() < 2 / 3 else named[rng.integers(6)]
    w_star = None if i % 5 else np.arange(d) <= i // 30 % 2
    return ll.Problem(ll.marginals.ALL[i % 6](d), noise, seed=i, w_star=w_star)


def one_run(i, d, eta):
    problem = problem_number(i, d, eta)
    with ll.may_fail():
        start = time.perf_counter()
        fit = ll.learn_malicious(problem.oracle(i), eta=eta, epsilon=EPSILON)
        seconds = time.perf_counter() - start
        # The same rounds with q = 1, on data that it may trust to be isotropic.
        schedule = default_schedule(d)
        played = sum(past.stage.n == schedule.n for past in fit.rounds[1:])  # retries apart
        plain = ll.localize(problem.oracle(i), ll.hinge_step, schedule, n_rounds=played, whiten=False)
    ours, unweighted = problem.disagreement(fit) / eta, problem.disagreement(plain) / eta
    return ours, unweighted, fit.stop_reason == "completed", fit.labels_used, seconds


def row(d, eta, runs, first):
    ours, unweighted, completed, labels, seconds = np.array(
        [one_run(first + i, d, eta) for i in range(runs)]
    ).T
    return (
        f"d = {d}, η = {eta}",
        f"{np.sum(ours <= 3)} of {runs}",
        f"{completed.sum():.0f}",
        f"{np.median(ours):.2f}",
        f"{ours.max():.2f}",
        f"{unweighted.max():.1f}",
        f"{np.median(labels):,.0f}",
        f"{np.median(seconds):.2f}",
    )


# Each learner's power of d in the proofs, and its candidate settings.
SHAPES = [{"width": 2, "tau": 0.5}, {"width": 4, "tau": 0.1}]
DEFENCES = {
    "averaging": (-0.5, [ll.learn_average]),
    "one-shot hinge": (-0.5, [partial(ll.learn_hinge, tau=tau) for tau in (1, 0.1)]),
    "pair removal": (-0.25, [learn_pair_removal]),
    "spectral removal": (
        0,
        [partial(learn_spectral_removal, trigger=t, cut=c) for t, c in [(1.3, 4), (2, 9)]],
    ),
    "band, no weights": (
        "none",
        [partial(learn_in_three_bands, step=ll.hinge_step, **shape) for shape in SHAPES],
    ),
    "band and weights": (0, [partial(learn_in_three_bands, step=filtered_step, **shape) for shape in SHAPES]),
}


def tolerance_row(name, dims, seeds=3):
    """On the sphere, with ε = 0.1 and 60d labels: the median over seeds, for the best setting."""
    power, candidates = DEFENCES[name]
    kinds = (InBand, Spray) if "band" in name else (Spray,)  # with no band to follow, the two are the same

    def rate(learner, d):
        lengths = np.geomspace(math.sqrt(d), 1.5, 6)
        attacks = [partial(kind, length=length) for kind in kinds for length in lengths]
        measure = partial(tolerated_rate, partial(learner, n=60 * d), ll.marginals.Sphere(d), attacks)
        return np.median([measure(epsilon=0.1, seed=FIRST_SEED + i) for i in range(seeds)])

    rates = [max(rate(learner, d) for learner in candidates) for d in dims]
    slope = np.polyfit(np.log(dims), np.log(rates), 1)[0]
    return name, *(f"{eta:.3f}" for eta in rates), f"{slope:z.2f}", power


def main():
    sizes = [(2, 120), (5, 120), (20, 60), (50, 30)]
    cases = [(d, eta, runs) for d, runs in sizes for eta in (0.005, 0.01, 0.02)]
    header = ["learn_malicious", "within 3η", "completed", "median disagreement/η", "worst"]
    rows = [row(*case, first=FIRST_SEED + 120 * j) for j, case in enumerate(cases)]
    table([*header, "worst without weights", "median labels", "median seconds"], rows)
    dims = [12, 24, 48, 96]
    header = ["tolerated η, for ε = 0.1", *(f"d = {d}" for d in dims), "power of d", "proved power"]
    table(header, [tolerance_row(name, dims) for name in DEFENCES])


if __name__ == "__main__":
    main()
