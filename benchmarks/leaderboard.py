"""Every Massart learner on the same problems, and the other experiments of lesson 12 on many seeds.

The leaderboard's points are uniform on a sphere, the one law that every learner accepts. Each learner is
tuned for each budget on separate problems. None pays for a final check, except in the table of defaults.
Draws include the 2,000 unlabelled points on which most learners decide whether to whiten, and the unused
ends of the batches that Active-Perceptron draws.

Three learners run outside their own setting. Polynomial regression and BFKV return no halfspace, so they get
the distance of a halfspace with the same disagreement. BFKV assumes one flip rate everywhere, and its η is
tuned. Algorithm 2 is told t = d, because w* is dense. Exact 0/1 minimization is absent: ours needs d = 2.
"""

import math
from functools import cache, partial
from itertools import product

import numpy as np
from timing import FIRST_SEED, table

import lecture_lib as ll
from lecture_lib.datasets import ckmy_mixture
from lecture_lib.estimators import logistic_regression
from lecture_lib.experiments import Runs, compare
from lecture_lib.learners.active_perceptron import learn_active_perceptron, perceptron_step
from lecture_lib.learners.bfkv import learn_bfkv
from lecture_lib.learners.circle import learn_fewest_mistakes
from lecture_lib.learners.filtertron import learn_filtertron
from lecture_lib.learners.langevin import learn_langevin
from lecture_lib.learners.sigmoid import learn_sigmoid, sigmoid_step
from lecture_lib.learners.sigmoid_sgd import learn_sigmoid_sgd
from lecture_lib.learners.sparse_massart import sparse_polynomial_step
from lecture_lib.marginals import Gaussian, Sphere
from lecture_lib.noise import MASSART, Quadrant, Tsybakov
from lecture_lib.theory.tsybakov import excess_at_angle, fitted_exponent, rate_exponent

BETA, EPSILON = 0.2, 0.01
OURS, RIVAL = "sigmoid in the band", "Active-Perceptron"
# Accuracy on noisy labels by flip rate, read from the figure of Chen, Koehler, Moitra and Yau (2020).
PUBLISHED = {
    "FilterTron": {0.1: 0.878, 0.25: 0.878, 0.4: 0.849},
    "logistic": {0.1: 0.821, 0.25: 0.782, 0.4: 0.749},
}


def quadrant(_, seed):
    return ll.Problem(Sphere(5), Quadrant(beta=BETA), seed=FIRST_SEED + seed)


def in_band(oracle, _, labels, *, step, rounds, last, memory=False, **shape):
    """Spend the labels evenly on round 0 and `rounds` more, while r falls from 1 to `last`."""
    shrink = last ** (1 / (rounds - 1))
    schedule = ll.FixedSchedule(n=labels // (rounds + 1), shrink=shrink, **shape)
    return ll.localize(oracle, partial(step, memory=[]) if memory else step, schedule, n_rounds=rounds)


def passive(oracle, _, labels, *, learn, **settings):
    return learn(oracle, n=labels, **settings)


def grid(run, **options):
    """One candidate for each combination of the options that are lists."""
    lists = [value if isinstance(value, list) else [value] for value in options.values()]
    return [partial(run, **dict(zip(options, values, strict=True))) for values in product(*lists)]


def candidates():
    band = partial(grid, in_band, rounds=39, last=[0.006, 0.015])
    polynomials = [partial(ll.polynomial_step, degree=degree) for degree in (1, 3)]
    bounded = [partial(sparse_polynomial_step, sparsity=5, degree=degree, variables=5) for degree in (1, 3)]

    def sigmoids(**more):
        return band(step=sigmoid_step, width=0.08, tau=[4, 7], **more) + band(
            step=sigmoid_step, width=0.25, tau=2, **more
        )

    return {
        OURS: sigmoids(memory=True),
        "the same, forgetting old labels": sigmoids(),
        RIVAL: band(step=perceptron_step, last=[0.01, 0.02], width=[0.07, 0.1, 0.14]),
        "hinge in the band": band(step=ll.hinge_step, width=[0.04, 0.08, 0.16], tau=8),
        "Algorithm 1": band(step=polynomials, rounds=19, width=[0.08, 0.25], tau=8),
        "Algorithm 2": band(step=bounded, rounds=19, last=0.015, width=[0.08, 0.25], tau=8),
        "polynomial regression": grid(passive, learn=ll.learn_polynomial, degree=[3, 5]),
        "BFKV": grid(passive, learn=learn_bfkv, eta=[0.1, 0.15, 0.2]),
        "sigmoid SGD": grid(passive, learn=learn_sigmoid_sgd, sigma=[0.05, 0.1, 0.2], step=[1, 2, 4]),
        "Langevin": grid(passive, learn=learn_langevin, sigma=[0.02, 0.04, 0.08]),
        "FilterTron": grid(passive, learn=learn_filtertron, eta=0.4, epsilon=[0.01, 0.05], steps=500),
        "logistic regression": grid(passive, learn=ll.learn_logistic, penalty=[1e-4, 1]),
        "averaging": grid(passive, learn=ll.learn_average),
    }


def distance(problem, fit):
    """On a sphere, a halfspace at the angle θ has the disagreement θ/π and the distance 2 sin(θ/2)."""
    if fit.w is not None:
        return problem.distance(fit)
    X, _ = problem.sample(10_000, FIRST_SEED)  # these fits err on several per cent, so this is enough
    return 2 * math.sin(math.pi / 2 * np.mean(fit.predict(X) != ll.sign(X @ problem.w_star)))


def short_of_target(problem, fit):
    return max(distance(problem, fit), EPSILON)  # tuning earns nothing by going beyond the target


def run(learner, labels, **how):
    return compare({"": learner}, quadrant, [BETA], labels=labels, **how)[""]


@cache
def tuned(name, labels):
    """The candidate that does best on practice problems. Small budgets are noisier, and get more of them."""
    options, practice = candidates()[name], max(6, min(20, 20_000 // labels))
    return options[run(options, labels, seeds=1, practice=practice, score=short_of_target).chosen[0]]


def tuned_runs(name, labels, seeds):
    """The runs of the best candidate, and its settings."""
    best = tuned(name, labels)
    settings = {**best.keywords, **getattr(best.keywords.get("step"), "keywords", {})}
    text = ", ".join(f"{name} = {value}" for name, value in settings.items() if not callable(value))
    return run(best, labels, seeds=seeds, score=distance), text


def figures(runs):
    return (
        f"{np.sum(runs.scores <= EPSILON)} of {runs.scores.size}",
        *(f"{np.quantile(runs.scores, q):.2g}" for q in (0.5, 0.9)),
        f"{np.median(runs.labels_used):,.0f}",
        f"{np.median(runs.points_drawn):,.0f}",
    )


FIGURES = ["within 0.01", "median distance", "90% quantile", "median labels", "median draws"]


def leaderboard(labels):
    results = {name: tuned_runs(name, labels, 30) for name in candidates()}
    ranks = {name: (np.sum(runs.scores > EPSILON), runs.median[0]) for name, (runs, _) in results.items()}
    rows = [(name, *figures(results[name][0]), results[name][1]) for name in sorted(ranks, key=ranks.get)]
    table([f"d = 5, β = 0.2, {labels:,} labels", *FIGURES, "tuned settings"], rows)


def climb(name, budgets):
    """A row for each budget, up to the first at which 9 runs of 10 reach the target."""
    for labels in budgets:
        runs, settings = tuned_runs(name, labels, 100)
        yield name, *figures(runs), settings
        if np.mean(runs.scores <= EPSILON) >= 0.9:
            return


def labels_needed():
    budgets = [720, 1000, 1400, 2000, 2800]  # each is half the next but one; the leaderboard has 4,000
    starts = {OURS: 0, "hinge in the band": 2, RIVAL: 3}  # smaller budgets are far too small
    rows = [row for name, start in starts.items() for row in climb(name, budgets[start:])]
    table(["Labels for 9 runs of 10", *FIGURES, "tuned settings"], rows)


def defaults():
    def one_run(learn, problem, beta, seed):
        with ll.may_fail():
            fit = learn(problem.oracle(FIRST_SEED + seed), beta=beta, epsilon=EPSILON)
        return problem.distance(fit), fit.labels_used, fit.points_drawn, fit.stop_reason == "completed"

    def runs(learn, problem, beta, seeds):
        found = np.array([one_run(learn, problem(beta, seed), beta, seed) for seed in range(seeds)]).T
        return Runs(*found[:3], found[3] > 0, ())

    def row(title, runs, budget=2500):
        right = runs.scores <= EPSILON
        counts = (
            np.sum(right & runs.completed & (runs.labels_used <= budget)),
            np.sum(~right & runs.completed),
        )
        return title, *figures(runs), *counts

    def gaussian(beta, seed, noise):
        return ll.Problem(Gaussian(5), noise(beta=beta), seed=FIRST_SEED + seed)

    def mixed(beta, seed, d):
        noise = MASSART[seed // 6 % 8](beta=beta)
        return ll.Problem(ll.marginals.ALL[seed % 6](d), noise, seed=FIRST_SEED + seed)

    seeds = {learn_sigmoid: 100, learn_active_perceptron: 20, ll.learn_massart: 20}
    rows = [row(f"{learn.__name__}, sphere", runs(learn, quadrant, BETA, n)) for learn, n in seeds.items()]
    for noise in (Quadrant, ll.noise.Random):
        title = f"learn_sigmoid, Gaussian, {noise.__name__}"
        rows += [row(title, runs(learn_sigmoid, partial(gaussian, noise=noise), BETA, 100))]
    for d, beta in [(2, 0.2), (5, 0.8), (5, 0.4), (5, 0.2), (5, 0.1), (20, 0.2), (50, 0.2)]:
        title = f"learn_sigmoid, all laws and adversaries, d = {d}, β = {beta}"
        rows += [row(title, runs(learn_sigmoid, partial(mixed, d=d), beta, 48))]  # 6 laws × 8 adversaries
    table(
        ["Defaults, with the final check", *FIGURES, "within 2,500 labels too", "wrong, yet completed"], rows
    )


def their_logistic(X, y):
    """Their penalty. Their solver, liblinear, is deprecated in scikit-learn 1.10, and scores the same."""
    return logistic_regression(C=50 / len(X), fit_intercept=False).fit(X, y)


def ckmy_trial(eta, seed):
    X, y = ckmy_mixture(1000, eta=eta, seed=seed)
    learn = partial(learn_filtertron, n=1000, eta=eta, seed=seed)
    with ll.may_fail():  # a last iterate may be poor
        fits = learn(ll.Pool(X, y), last=True), their_logistic(X, y), learn(ll.Pool(X, y))
    X, y = ckmy_mixture(10_000, eta=eta, seed=FIRST_SEED + seed)
    return [np.mean(fit.predict(X) == y) for fit in fits] + [np.mean(ll.sign(X[:, 1]) == y)]


def filtertron():
    rows = []
    for eta in PUBLISHED["FilterTron"]:
        means = [f"{a:.3f}" for a in np.mean([ckmy_trial(eta, seed) for seed in range(30)], axis=0)]
        rows.append((eta, PUBLISHED["FilterTron"][eta], means[0], PUBLISHED["logistic"][eta], *means[1:]))
    header = ["published FilterTron", "ours", "published logistic", "ours", "FilterTron's best iterate", "w*"]
    table(["Mean accuracy of 30 trials, by flip rate", *header], rows)


def measured_exponent(alpha, ns, seeds):
    problem = ll.Problem(Gaussian(2), noise := Tsybakov(alpha=alpha))
    oracle = problem.oracle(FIRST_SEED)
    with ll.may_fail():  # a hundred labels may be too few to rule out luck
        fits = [[learn_fewest_mistakes(oracle, n=n) for _ in range(seeds)] for n in ns]
    angles = [[ll.angle(fit.w, problem.w_star) for fit in row] for row in fits]
    return fitted_exponent(ns, excess_at_angle(angles, noise))


def tsybakov():
    ns = [100, 400, 1600, 6400, 25_600]
    rows = [(a, f"{rate_exponent(a):.2f}", f"{measured_exponent(a, ns, 250):.2f}") for a in (0.5, 1, 2, 8)]
    table(["Tsybakov's α", "the talk's exponent", "measured, 250 runs at each n"], rows)


def main():
    for labels in (1000, 4000):
        leaderboard(labels)
    labels_needed()
    defaults()
    filtertron()
    tsybakov()


if __name__ == "__main__":
    main()
