"""The Massart learners on 1,000 random problems. None should end wrong, yet completed."""

from functools import partial

import numpy as np
from adversaries import random_adversary
from joblib import Parallel, delayed
from timing import FIRST_SEED, table

import lecture_lib as ll

SEEDS = range(FIRST_SEED, FIRST_SEED + 1000)
LEARNERS = {
    "Algorithm 1": ll.learn_massart,
    "Sigmoid in the loop": ll.learn_sigmoid,
    "Algorithm 2, d up to 200": ll.learn_sparse_massart,
    "Active-Perceptron, on the sphere": ll.learn_active_perceptron,
}


def one_run(learn, seed):
    rng, sparse = np.random.default_rng(seed), learn is ll.learn_sparse_massart
    ranges = [(2, 201 if sparse else 21), (0.15, 1), (0.003, 0.1)]
    d, beta, epsilon = (float(np.exp(rng.uniform(*np.log(ends)))) for ends in ranges)
    d, t = int(d), None
    if sparse:
        learn = partial(learn, sparsity=(t := int(rng.integers(1, min(d, 5) + 1))))
    marginal = ll.marginals.Sphere if learn is ll.learn_active_perceptron else rng.choice(ll.marginals.ALL)
    built_in = rng.choice(ll.noise.MASSART)(beta=beta)
    noise = built_in if seed % 2 else random_adversary(d, beta, seed, sparse)
    problem = ll.Problem(marginal(d), noise, seed=seed, sparsity=t)
    with ll.may_fail():
        fit = learn(problem.oracle(seed), beta=beta, epsilon=epsilon)
    return problem.distance(fit) / epsilon, fit.stop_reason == "completed"


def row(name):
    miss, completed = np.array(Parallel(-1)(delayed(one_run)(LEARNERS[name], seed) for seed in SEEDS)).T
    right, completed = miss <= 1, completed > 0
    counts = right & completed, ~completed, ~right & completed
    return name, *(f"{kind.sum():,}" for kind in counts), f"{miss[completed].max():.2f}"


def main():
    header = ["Of 1,000 runs", "right and completed", "warned", "wrong, yet completed", "worst distance/ε"]
    table(header, map(row, LEARNERS))
