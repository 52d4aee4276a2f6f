"""Algorithm 1 with its defaults, over all marginals, the built-in adversaries and random ones."""

import time
import tracemalloc

import numpy as np
from adversaries import random_adversary
from timing import FIRST_SEED, table

import lecture_lib as ll
from lecture_lib.loop import View
from lecture_lib.loop.evidence import withstands_rivals

EPSILON = 0.01


def problem_number(i, d, beta):
    """Half the adversaries are random, and a fifth of the targets lie on an axis."""
    noise = random_adversary(d, beta, i) if i // 6 % 2 else ll.noise.MASSART[i // 12 % 8](beta=beta)
    return ll.Problem(ll.marginals.ALL[i % 6](d), noise, seed=i, w_star=None if i % 5 else np.eye(d)[0])


def one_run(i, d, beta):
    problem, start = problem_number(i, d, beta), time.perf_counter()
    with ll.may_fail():
        fit = ll.learn_massart(problem.oracle(i), beta=beta, epsilon=EPSILON)
    seconds = time.perf_counter() - start
    return problem.distance(fit) <= EPSILON, fit.stop_reason == "completed", fit.labels_used, seconds


def row(d, beta, runs):
    right, completed, labels, seconds = np.array([one_run(FIRST_SEED + i, d, beta) for i in range(runs)]).T
    tracemalloc.start()
    one_run(FIRST_SEED, d, beta)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    counts = f"{right.sum():.0f} of {runs}", f"{(1 - right) @ completed:.0f}"
    return (
        f"d = {d}, β = {beta}",
        *counts,
        f"{np.median(labels):,.0f}",
        f"{np.median(seconds):.2f}",
        peak // 10**6,
    )


def passes_check(i, distance):
    problem, theta = problem_number(i, 2 + i % 7, 0.2), 2 * np.arcsin(distance / 2)
    side = ll.unit(ll.geometry.across(np.random.default_rng(i).standard_normal(problem.dim), problem.w_star))
    w = np.cos(theta) * problem.w_star + np.sin(theta) * side
    return withstands_rivals(View(problem.oracle(i + 1)), w, beta=0.2, epsilon=EPSILON)


def main():
    cases = [
        (5, 0.4, 480),
        (5, 0.2, 480),
        (5, 0.1, 192),
        (2, 0.2, 192),
        (10, 0.2, 48),
        (20, 0.2, 96),
        (50, 0.2, 48),
    ]
    header = [
        "Algorithm 1",
        "within 0.01",
        "wrong, yet completed",
        "median labels",
        "median seconds",
        "peak MB",
    ]
    table(header, [row(*case) for case in cases])
    distances = [0, 0.001, 0.0025, 0.005, 0.01, 0.02, 0.3, 2]
    passed = [sum(passes_check(FIRST_SEED + i, distance) for i in range(1000)) for distance in distances]
    table(["Final check, w at distance", *distances], [["passes, of 1,000", *passed]])
