"""Each lesson's self-checks turn down plausible mistakes. The solutions show them accepting."""

import math
from functools import partial

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.special import expit
from sklearn.kernel_approximation import Nystroem
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

import lecture_lib as ll
from lecture_lib.estimators import RobustHalfspaceClassifier
from lecture_lib.exercises import (
    algorithm_1,
    beyond_localization,
    fast_algorithms,
    halfspaces_and_noise,
    lemma_1,
    localization,
    log_concave,
    lower_bound,
    malicious_noise,
    one_bit_sensing,
    polynomial_regression,
    sparse_massart,
)
from lecture_lib.exercises.your_own_data import check_farthest, check_features, check_restore
from lecture_lib.geometry import across, keep_largest
from lecture_lib.marginals import Gaussian
from lecture_lib.noise.adversarial import Wedge
from lecture_lib.theory import losses
from lecture_lib.theory.sign_approximation import squared_errors


def on_a_grid(X, y):
    angles = np.radians(np.arange(0, 360, 5))
    candidates = np.column_stack([np.cos(angles), np.sin(angles)])
    return candidates[np.sum(candidates @ (y * X.T) <= 0, axis=1).argmin()]


HALFSPACES_AND_NOISE = [
    (halfspaces_and_noise.check_fatal_rate, lambda epsilon: epsilon, "more common"),
    (halfspaces_and_noise.check_fatal_rate, lambda epsilon: epsilon / 2, "rarer"),
    (halfspaces_and_noise.check_fewest_mistakes, lambda X, y: y @ X, "are enough"),
    (halfspaces_and_noise.check_fewest_mistakes, on_a_grid, "are enough"),
    (halfspaces_and_noise.check_fewest_mistakes, lambda X, y: 0.3, "must be a vector"),
    (halfspaces_and_noise.check_harmless_flips, 0.25, 0.06, "not a share"),
    (halfspaces_and_noise.check_harmless_flips, 4, 4, "among_30 is too small"),
    (halfspaces_and_noise.check_harmless_flips, 7, 28, "among_120 is too large"),
]


def in_given_order(eta, budget):
    return np.cumsum(1 - 2 * eta) / len(eta) <= budget


LEMMA_1 = [
    (lemma_1.check_least_excess, lambda D, alpha: D ** (1 + 1 / alpha), "less excess error"),
    (lemma_1.check_least_excess, lambda D, alpha: (D / 2) ** (1 + 1 / alpha), "no classifier comes"),
    (lemma_1.check_least_excess, lambda D, alpha: D**2 / 2, "α = 0.5"),
    (lemma_1.check_furthest, in_given_order, "can disagree more"),
    (lemma_1.check_furthest, lambda eta, budget: eta > 0.2, "over the budget"),
    (lemma_1.check_furthest, lambda eta, budget: np.argsort(eta), "booleans"),
    (lemma_1.check_labels_needed, lambda beta: 35 / beta, "too few"),
    (lemma_1.check_labels_needed, lambda beta: 300 / beta**2, "far fewer"),
    (lemma_1.check_labels_needed, lambda beta: 1e9, "must be a number in"),
]


def cross(p):
    def sample(n, rng):
        in_band = rng.permutation(n) < p * n
        return np.column_stack([in_band / p**0.5, ~in_band / (1 - p) ** 0.5]) * rng.choice([-1, 1], (n, 1))

    return sample


LOG_CONCAVE = [
    (log_concave.check_second_moment, lambda t, g: (g * np.cos(t)) ** 2 / 3 + np.sin(t) ** 2, "γ = 1"),
    (log_concave.check_thinnest_band, lambda X, u, v, p: np.quantile(np.abs(X @ u), p), "holds"),
    (log_concave.check_breaks_part_5, lambda n, rng: rng.standard_normal((n, 2)), "Push it"),
    (log_concave.check_breaks_part_5, lambda n, rng: rng.normal(0, [4, 1], (n, 2)), "covariance"),
    (log_concave.check_breaks_part_5, cross(0.02), "needs 5%"),
]


def test_a_band_with_exactly_the_mass_asked_for_is_accepted():
    assert log_concave.check_breaks_part_5(cross(0.0495))  # what sampling can make of 5%


def loop(shrink=0.5, normalize=True, follow=True):
    def abl(oracle, w, rounds, n):
        start = w
        for r in 0.5 * shrink ** np.arange(rounds):
            T = oracle.draw(n, ll.Band(w, r))
            v = ll.solvers.hinge_in_ball(
                T.X, T.labels(), tau=r / 4, center=w if follow else start, radius=r
            ).x
            w = ll.unit(v) if normalize else v
        return w

    return abl


LOCALIZATION = [
    (localization.check_tilt_of_average, lambda nu, a: np.exp(-a * a / 2), "too small"),
    (localization.check_tilt_of_average, lambda nu, a: 2 * np.exp(-a * a / 2) / (1 - 2 * nu), "too large"),
    (localization.check_abl, loop(shrink=1), "too wide"),
    (localization.check_abl, loop(normalize=False), "unit vector"),
    (localization.check_abl, loop(follow=False), "You end"),
    (localization.check_attack, Wedge(nu=0.03), "1.00ν"),
    (localization.check_attack, Wedge(nu=0.06), "budget"),
]


def with_default_bounds(A, y):
    n, N = A.shape
    rows = np.block([[A, -np.eye(n)], [-A, -np.eye(n)]])
    return linprog(np.repeat([0, 1], [N, n]), rows, np.append(y, -y)).x[:N]


POLYNOMIAL_REGRESSION = [
    (polynomial_regression.check_bad_for_zero, [1, -1], [1, -1], "makes no mistake"),
    (polynomial_regression.check_bad_for_zero, [-0.5, -1], [1, -1], "the L1 loss is 0.75"),
    (polynomial_regression.check_bad_for_zero, [-0.001, 0.001], [1, -1], "Every threshold"),
    (polynomial_regression.check_l1_by_linprog, with_default_bounds, "default bounds"),
    (polynomial_regression.check_l1_by_linprog, lambda A, y: np.linalg.lstsq(A, y)[0], "the least is"),
    (polynomial_regression.check_l1_by_linprog, lambda A, y: y, "shape"),
    (polynomial_regression.check_least_l1_error, lambda k: squared_errors(Gaussian, k)[-1] ** 0.5, "smaller"),
    (polynomial_regression.check_least_l1_error, lambda k: squared_errors(Gaussian, k)[-1], "no polynomial"),
]


def step(length=1.0, in_band=True):
    def run(oracle, stage):
        T = oracle.draw(stage.n, stage.band if in_band else None)
        return ll.Proposal(stage.w + length * stage.r * ll.unit(T.labels() @ T.X))

    return run


ALGORITHM_1 = [
    (algorithm_1.check_largest_rho, lambda c1, c2, lam: (lam / (c1 + c2)) ** 4, "can be larger"),
    (algorithm_1.check_largest_rho, lambda c1, c2, lam: lam**2 / (4 * c1 * c2), "too large"),
    (algorithm_1.check_linear_step, step(in_band=False), "stage.band"),
    (algorithm_1.check_linear_step, step(length=2), "outside the ball"),
    (algorithm_1.check_linear_step, step(length=-1), "does not minimize"),
    (algorithm_1.check_adversary, lambda X, w: 0.4 * (X[:, 0] * X[:, 1] > 0), "ends 0.58"),
    (algorithm_1.check_adversary, lambda X, w: np.full(len(X), 0.9), "must lie in"),
]


ONE_BIT_SENSING = [
    (one_bit_sensing.check_l1_radius, lambda t, r: 2 * t**0.5 * r, "further from w"),
    (one_bit_sensing.check_l1_radius, lambda t, r: 4 * t**0.5 * r, "Sharpen"),
    (one_bit_sensing.check_best_vector, lambda g, t: g, "L2 ball"),
    (one_bit_sensing.check_best_vector, lambda g, t: ll.unit(g), "L1 ball"),
    (one_bit_sensing.check_best_vector, lambda g, t: ll.unit(keep_largest(g, t)), "larger v·g"),
    (one_bit_sensing.check_adversary, ll.noise.Wedge(nu=0.01), "ends 0.03"),
    (one_bit_sensing.check_adversary, ll.noise.Wedge(nu=0.02), "at most"),
]


def expansion(a, w, *, ways=True):
    """With `ways` false, it forgets that x₁x₂ and x₂x₁ add up. It keeps zero coefficients."""
    p, power = {}, {(0,) * len(w): 1.0}
    for a_j in a:
        p |= {key: a_j * c for key, c in power.items()}
        before, power = power, {}
        for key, c in before.items():
            for i, w_i in enumerate(w):
                raised = (*key[:i], key[i] + 1, *key[i + 1 :])
                power[raised] = ways * power.get(raised, 0) + c * w_i
    return p


SPARSE_MASSART = [
    (sparse_massart.check_band_mean, lambda w, w_star, beta: 0.8 * beta, "as long as w"),
    (sparse_massart.check_band_mean, lambda w, w_star, beta: 0.8 * beta * w_star, "orthogonal"),
    (sparse_massart.check_band_mean, lambda w, w_star, beta: -across(w_star, w), "direction is wrong"),
    (sparse_massart.check_band_mean, lambda w, w_star, beta: 0.8 * beta * across(w_star, w), "length"),
    (sparse_massart.check_band_mean, lambda w, w_star, beta: beta * ll.unit(across(w_star, w)), "length"),
    (sparse_massart.check_expand, lambda a, w: {(0,): 1.0}, "one exponent"),
    (sparse_massart.check_expand, lambda a, w: expansion(a, w, ways=False), "several ways"),
    (sparse_massart.check_expand, expansion, "leave out"),
    (sparse_massart.check_decoy, lambda X, w_star: np.full(len(X), 0.45), "1.2 times"),
    (sparse_massart.check_decoy, lambda X, w_star: 0.45 * (X @ w_star * X[:, 2] < 0), "1.2 times"),
    (sparse_massart.check_decoy, lambda X, w_star: 1.0 * (X @ w_star * X[:, 2] < 0), "must lie in"),
]


LOWER_BOUND = [
    (lower_bound.check_closed_form, lambda beta, alpha: alpha, "larger angle"),
    (lower_bound.check_closed_form, lambda beta, alpha: math.atan((1 - beta) / (1 + beta)), "larger"),
    (lower_bound.check_balance, lambda loss, beta, alpha: 0.3339, "exponential"),
    (lower_bound.check_convex_escape, partial(losses.sigmoid, sigma=0.01), "not convex"),
    (lower_bound.check_convex_escape, partial(losses.hinge, tau=0.1), "θ = 0.243"),
    (lower_bound.check_convex_escape, np.abs, "not proper"),
]


def rule(passes=9, centre=False, power=2, recount=False):
    def survivors(Z, trigger, cut):
        kept = np.ones(len(Z), dtype=bool)
        for _ in range(passes):
            rows = Z[kept] - centre * Z[kept].mean(axis=0)
            variances, axes = np.linalg.eigh(rows.T @ rows / len(rows if recount else Z))
            if variances[-1] > trigger:
                kept &= np.abs(Z @ axes[:, -1]) ** power < cut
        return kept

    return survivors


MALICIOUS_NOISE = [
    (malicious_noise.check_largest_pull, lambda eta, B: np.sqrt(eta * B), "Count the clean points"),
    (malicious_noise.check_largest_pull, lambda eta, B: np.sqrt(eta * (B - 1)), "can pull harder"),
    (
        malicious_noise.check_survivors,
        lambda Z, trigger, cut: (Z**2).max(axis=1) < cut,
        "every point survives",
    ),
    (malicious_noise.check_survivors, lambda Z, trigger, cut: Z, "one True or False"),
    (malicious_noise.check_survivors, rule(centre=True), "uncentred"),
    (malicious_noise.check_survivors, rule(power=1), "compare squares"),
    (malicious_noise.check_survivors, rule(passes=1), "look again"),
    (malicious_noise.check_survivors, rule(recount=True), "original number"),
    (malicious_noise.check_worst_length, 30, "Another length"),
    (malicious_noise.check_worst_length, 1, "Another length"),
]


BEYOND_LOCALIZATION = [
    (beyond_localization.check_width, lambda k, share: np.sqrt(-2 * np.log(share)), "too small"),
    (
        beyond_localization.check_width,
        lambda k, share: np.sqrt(k * (share ** (-2 / k) - 1)),
        "can be smaller",
    ),
    (beyond_localization.check_halfspace, lambda chi: (ll.unit(chi), 0), "one entry fewer"),
    (beyond_localization.check_halfspace, lambda chi: (chi[1:], 0), "unit normal"),
    (beyond_localization.check_halfspace, lambda chi: (ll.unit(chi[1:]), -chi[0]), "with t = 0.8"),
    (beyond_localization.check_attack, [30, 0], -1, "Push it to 8.5%"),
    (beyond_localization.check_attack, [2, 0], -1, "Push it to 8.5%"),  # the lesson's own worst distance
    (beyond_localization.check_attack, [2.1, 0], 0, "label must be"),
]


def gradient(factor=-1.0, project=True, weight=lambda p: p * (1 - p)):
    def answer(w, Z, sigma):
        g = factor * weight(expit(-Z @ w / sigma)) @ Z / (sigma * len(Z))
        return g - project * (g @ w) * w

    return answer


FAST_ALGORITHMS = [
    (fast_algorithms.check_most_updates, lambda d, sigma: np.log(d) / (2 * sigma**2), "more updates"),
    (fast_algorithms.check_most_updates, lambda d, sigma: d / sigma**2, "a smaller one"),
    (fast_algorithms.check_gradient, gradient(project=False), "orthogonal"),
    (fast_algorithms.check_gradient, gradient(factor=1), "downhill"),
    (fast_algorithms.check_gradient, gradient(factor=-4), "a factor"),
    (fast_algorithms.check_gradient, gradient(weight=lambda p: p), "direction is wrong"),
    (fast_algorithms.check_schedule, ll.FixedSchedule(n=100), "Get 16"),
    (fast_algorithms.check_schedule, {"n": 20}, "Give a schedule"),
]


def test_the_simpler_bound_is_accepted_too():
    assert fast_algorithms.check_most_updates(lambda d, sigma: np.log(d) / sigma**2)


WRONG = [
    *HALFSPACES_AND_NOISE,
    *LEMMA_1,
    *LOG_CONCAVE,
    *LOCALIZATION,
    *POLYNOMIAL_REGRESSION,
    *ALGORITHM_1,
    *ONE_BIT_SENSING,
    *SPARSE_MASSART,
    *LOWER_BOUND,
    *MALICIOUS_NOISE,
    *BEYOND_LOCALIZATION,
    *FAST_ALGORITHMS,
]


@pytest.mark.parametrize("case", WRONG, ids=lambda case: case[0].__name__)
def test_wrong_answers(case):
    check, *answers, message = case
    verdict = check(*answers)
    assert (bool(verdict), verdict.status) == (False, "Not right") and message in verdict.message


@pytest.mark.parametrize(
    ("check", "answer", "says"),
    [
        (check_farthest, lambda n: np.sqrt(n - 1), "Correct"),
        (check_farthest, np.sqrt, "no column reaches"),
        (check_farthest, lambda n: (n - 1) / np.sqrt(n), "an entry beyond"),
        (check_restore, lambda w, b, A, mu: (A @ w, b - mu @ A @ w), "Correct"),
        (check_restore, lambda w, b, A, mu: (A @ w, b), "the intercept is not"),
        (check_restore, lambda w, b, A, mu: (w @ A, b), "coefficients are wrong"),
        (check_features, ..., "Not solved yet"),
        (check_features, make_pipeline(SVC()), "ends in RobustHalfspaceClassifier"),
        (check_features, make_pipeline(RobustHalfspaceClassifier()), "Bring it below"),
        (
            check_features,
            make_pipeline(Nystroem(gamma=1e-3, random_state=0), RobustHalfspaceClassifier()),
            "Correct",
        ),
    ],
)
def test_verdicts(check, answer, says):
    verdict = check(answer)
    assert says in f"{verdict.status} {verdict.message}" and bool(verdict) == (says == "Correct")
