"""Algorithm 2 with its defaults, over all marginals, the built-in adversaries and random ones."""

import time

import numpy as np
from adversaries import random_adversary
from timing import FIRST_SEED, table

import lecture_lib as ll

EPSILON = 0.02


def one_run(i, d, t, beta):
    noise = (
        random_adversary(d, beta, i, sparse=True) if i // 6 % 2 else ll.noise.MASSART[i // 12 % 8](beta=beta)
    )
    problem = ll.Problem(ll.marginals.ALL[i % 6](d), noise, seed=i, sparsity=t)
    start = time.perf_counter()
    with ll.may_fail():
        fit = ll.learn_sparse_massart(problem.oracle(i), sparsity=t, beta=beta, epsilon=EPSILON)
    seconds = time.perf_counter() - start
    return problem.distance(fit) <= EPSILON, fit.stop_reason == "completed", fit.labels_used, seconds


def row(d, t, beta, runs):
    right, completed, labels, seconds = np.array([one_run(FIRST_SEED + i, d, t, beta) for i in range(runs)]).T
    counts = f"{right.sum():.0f} of {runs}", f"{(1 - right) @ completed:.0f}"
    spent = f"{np.median(labels):,.0f}", f"{labels.max():,.0f}", f"{np.median(seconds):.1f}"
    return f"d = {d:,}, t = {t}, β = {beta}", *counts, *spent


def main():
    header = [
        "Algorithm 2",
        "within 0.02",
        "wrong, yet completed",
        "median labels",
        "most labels",
        "median seconds",
    ]
    table(header, [row(*case) for case in [(500, 4, 0.2, 96), (500, 3, 0.25, 96), (2000, 12, 0.4, 12)]])
