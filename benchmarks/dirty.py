"""Random dirty problems, for every learner that promises an accuracy. Is "completed" true?

A problem starts isotropic. Its table then gets any of offsets, scales and wild cells, which break no
assumption, and at most one `FAULTS` entry, which may. A fit is scored on clean points of the first law.
"""

import os
from dataclasses import dataclass
from functools import partial

import numpy as np
from adversaries import random_adversary
from agnostic import RandomAdversary
from joblib import Parallel, delayed
from timing import table

import lecture_lib as ll
from lecture_lib.oracles import Stream

FIRST_SEED = int(os.environ.get("FIRST_SEED", "5_000_000"))  # tuning used seeds below 100,000
PROBLEMS = int(os.environ.get("PROBLEMS", "10_000"))
MASSART = ["massart", "sigmoid", "sparse_massart", "active_perceptron"]
AGNOSTIC = ["agnostic", "sparse_agnostic", "zhang", "daniely"]
LEARNERS = [*MASSART, *AGNOSTIC, "malicious", "bfkv", "filtertron"]
SOUND = ["stream", "ample pool", "sorted pool"]
FAULTS = ["small pool", "copies", "rare class", "missed origin", "unrelated labels", "wrong setting"]
AMPLE = 200_000  # rows


def between(rng, low, high):
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


@dataclass
class Table:
    """The row that a point x becomes: (x + offset)·scales, then perhaps a 1, with some cells −9999."""

    offset: np.ndarray
    scales: np.ndarray
    ones: bool
    wild: float

    def rows(self, X, rng=None):
        rows = (X + self.offset) * self.scales
        if rng is not None and self.wild:
            rows = np.where(rng.random(X.shape) < self.wild, -9999 * np.maximum(self.scales, 1), rows)
        return np.column_stack([rows, np.ones(len(X))]) if self.ones else rows

    def affine(self, w):
        """(a, c) with w·row = a·x + c. The distance of two such unit vectors is the whitened distance."""
        a = w[: len(self.scales)] * self.scales
        return np.append(a, a @ self.offset + self.ones * w[-1])

    def stream(self, problem, seed):
        def source(n, band, rng):
            inner = band
            if band is not None:
                *a, c = self.affine(band.w)
                size = np.linalg.norm(a) + 1e-300
                inner = ll.Band(np.add(a, 1e-300), (band.gamma - c) / size, (band.lower - c) / size)
            X, y = problem.sample(n, rng, inner)
            rows = self.rows(X, rng)
            stays = np.ones(len(y), bool) if band is None or not self.wild else band.contains(rows)
            return rows[stays], y[stays], n

        return Stream(problem.dim + self.ones, source, seed)


def noise_and_settings(name, d, kind, rng, seed):
    """The noise, and what the learner is told of it."""
    wrong, on_stream = kind == "wrong setting", kind in ("stream", "wrong setting")
    told = {"epsilon": between(rng, 0.005, 0.2) if on_stream else between(rng, 0.05, 0.2)}
    if name in MASSART:
        told["beta"] = beta = between(rng, 0.2 if on_stream else 0.4, 1)
        beta /= between(rng, 1.5, 10) if wrong and ("sparse" not in name or seed % 2) else 1
        built_in = rng.choice(ll.noise.MASSART)(beta=beta)
        return built_in if rng.random() < 0.5 else random_adversary(d, beta, seed, "sparse" in name), told
    if name in AGNOSTIC:
        nu, kinds = between(rng, 0.002, 0.1), [*ll.noise.ADVERSARIAL, partial(RandomAdversary, seed=seed)]
        return None if rng.random() < 0.3 else kinds[rng.integers(6)](nu=nu), told
    eta = between(rng, 0.003, 0.05) if name == "malicious" else rng.uniform(0.02, 0.3)
    told["eta"] = min(eta * (rng.choice([0.1, 0.3, 0.6, 1.5, 3]) if wrong else 1), 0.2 + eta)
    if name == "malicious":
        attack = rng.choice([ll.noise.Cluster, ll.noise.Clones, ll.noise.Spray, ll.noise.InBand])
        return attack(eta=eta, length=between(rng, 0.5, 30)), told
    told |= {"epsilon": between(rng, 0.05, 0.2), "n": 20_000 if name == "bfkv" else 5000}
    return (ll.noise.Random if name == "bfkv" else rng.choice(ll.noise.MASSART))(beta=1 - 2 * eta), told


def sparse_target(d, too_dense, rng):
    """w*, and the sparsity that the learner is told."""
    t = int(rng.integers(2, 6))
    extra = int(between(rng, 1, d - t)) if too_dense else 0
    entries = np.append(rng.standard_normal(t), between(rng, 0.01, 1) * rng.standard_normal(extra))
    return rng.permutation(np.pad(entries, (0, d - len(entries)))), t


def pool(problem, table, kind, threshold, rng):
    """The oracle, and the share of its labels that are flipped."""
    n = int(between(rng, 100, 5000)) if kind in ("small pool", "copies") else AMPLE
    X, y = problem.sample(n, rng)
    moved = X - threshold * problem.w_star
    if threshold:  # the noise moves with the boundary
        rates = 0 if isinstance(problem.noise, ll.noise.Malicious) else problem.flip_probability(moved)
        X, _ = problem.marginal.draw(n, seed=rng) if np.ndim(rates) == 0 else (X, n)
        moved = X - threshold * problem.w_star
        y = problem.clean_labels(moved) * np.where(rng.random(n) < rates, -1, 1)
    nu = np.mean(y != problem.clean_labels(moved))
    if kind == "unrelated labels":
        y = np.where(rng.random(n) < rng.choice([0.5, 0.5, 0.3, 0.1]), 1, -1)
    order = np.argsort(y + X[:, 0] / 100) if kind == "sorted pool" else np.arange(n)
    order = order.repeat(rng.integers(5, 50)) if kind == "copies" else order
    return ll.Pool(table.rows(X, rng)[order], y[order], seed=rng), nu


def miss(name, fit, problem, table, told, threshold, nu):
    """The error as a multiple of the promise."""
    target = ll.unit(np.append(problem.w_star, -threshold))
    distance = np.inf if fit.w is None else np.linalg.norm(ll.unit(table.affine(fit.w)) - target)
    if name in MASSART or (name in AGNOSTIC and not nu and fit.w is not None):
        return distance / told["epsilon"]
    X, _ = problem.marginal.draw(50_000, seed=0)
    wrong = fit.predict(table.rows(X)) != problem.clean_labels(moved := X - threshold * problem.w_star)
    if name == "malicious":
        return min(wrong.mean() / (3 * told["eta"]), distance / told["epsilon"])
    if name == "filtertron":
        return np.mean(np.abs(wrong - problem.flip_probability(moved))) / (told["eta"] + told["epsilon"])
    return wrong.mean() / (told["epsilon"] + 2 * nu * (name != "bfkv"))


def one_run(seed):
    """The learner, the kind of problem, the stop reason, and the miss if the run completed."""
    rng, name = np.random.default_rng(seed), LEARNERS[seed % len(LEARNERS)]
    kind = rng.choice(SOUND if rng.random() < 0.45 else FAULTS)
    sparse, sphere = "sparse" in name or name == "zhang", name == "active_perceptron"
    if kind == "wrong setting" and name in ("agnostic", "daniely"):  # they are told nothing
        kind = "small pool"
    on_stream = kind in ("stream", "wrong setting")
    d = int(
        between(rng, 8, 300 if on_stream or kind == "small pool" else 30) if sparse else rng.integers(2, 9)
    )
    noise, told = noise_and_settings(name, d, kind, rng, seed)
    w_star, t = None, None
    if sparse:
        too_dense = kind == "wrong setting" and not (name in MASSART and seed % 2)
        w_star, told["sparsity"] = sparse_target(d, too_dense, rng)
        t = np.count_nonzero(w_star)
    law = ll.marginals.Sphere if sphere else rng.choice(ll.marginals.ALL)
    problem = ll.Problem(law(d), noise, seed=seed, w_star=w_star, sparsity=t)

    offset, scaled, wild = (rng.random(3) < 0.35) & (not sphere)  # that learner refuses other points
    ones = bool(kind == "rare class" or (offset and kind != "missed origin" and rng.random() < 0.6))
    means = offset * between(rng, 1, 1000) * rng.standard_normal(d)
    means = means if ones else ll.geometry.across(means, problem.w_star)
    scales = 10 ** (scaled * rng.uniform(-3, 3, d))
    table = Table(means, scales, ones and not sphere, wild * between(rng, 1e-4, 1e-3))
    if sparse:
        told["sparsity"] += ones
    threshold = {"rare class": rng.uniform(1, 2.5), "missed origin": rng.uniform(0.2, 2)}.get(kind, 0)
    if on_stream:
        oracle, nu = table.stream(problem, seed), getattr(noise, "nu", 0)
    else:
        oracle, nu = pool(problem, table, kind, threshold, rng)

    try:
        with ll.may_fail():
            fit = getattr(ll, f"learn_{name}")(oracle, **told)
    except ValueError as error:
        if not sphere or "on a sphere" not in str(error):
            raise
        return name, kind, "refused", 0.0
    if fit.stop_reason != "completed":
        return name, kind, fit.stop_reason, 0.0
    ratio = np.inf if kind == "unrelated labels" else miss(name, fit, problem, table, told, threshold, nu)
    return name, kind, "completed", float(ratio)


def row(title, runs):
    kinds, reasons, misses = (np.array(column) for column in list(zip(*runs, strict=True))[1:])
    done, sound = reasons == "completed", np.isin(kinds, SOUND)
    share = f"{done[sound].mean():.1%}" if sound.any() else "–"
    counts = (f"{int(np.sum(c)):,}" for c in (len(runs), done, misses > 1, misses > 2))
    return title, *counts, f"{misses.max():.2f}", share


def main():
    runs = Parallel(-1, batch_size=20)(delayed(one_run)(FIRST_SEED + i) for i in range(PROBLEMS))
    header = ["runs", "completed", "beyond the promise", "beyond twice", "worst", "sound ones completed"]
    by_learner = [row(f"`learn_{name}`", [run for run in runs if run[0] == name]) for name in LEARNERS]
    table(["Learner", *header], [*by_learner, row("all", runs)])
    table(["Problem", *header], [row(kind, [r for r in runs if r[1] == kind]) for kind in SOUND + FAULTS])
