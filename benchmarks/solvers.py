"""The dense solvers beside HiGHS and cvxpy, on the same inputs and to the same accuracy."""

from unittest.mock import patch

import numpy as np
from scipy.optimize import linprog
from timing import side_by_side, table

import lecture_lib as ll
from lecture_lib.polynomials import monomials
from lecture_lib.solvers import Solution, statements

TOL = 1e-6
SEEDS = range(100, 105)


def by_cvxpy(statement):
    """The statement as a drop-in for our solver of that name, solved by Clarabel to the same tolerance."""

    def solver(*data, tol, **settings):
        accuracy = dict.fromkeys(["tol_gap_abs", "tol_gap_rel", "tol_feas"], tol)
        return Solution(*statements.solve(statement(*data, **settings), **accuracy), tol)

    return solver


def band_sample(n, d, seed, r=0.25):
    """What a round sees: noisy labels in a band around a w that is r/2 from w*."""
    problem = ll.Problem(ll.marginals.Gaussian(d), ll.noise.Quadrant(beta=0.4), seed=seed)
    w = ll.unit(problem.w_star + r / 2 * problem.u)
    return *problem.sample(n, seed, ll.Band(w, r)), w, r


def time_l1(n, d, degree, seed):
    X, y, _, _ = band_sample(n, d, seed)
    A = monomials(X, degree)

    def highs(method):
        return -linprog(-y, A_eq=A.T, b_eq=np.zeros(A.shape[1]), bounds=(-1, 1), method=method).fun / n

    return side_by_side(
        lambda: ll.solvers.l1_regression(A, y, tol=TOL).objective,
        lambda: highs("highs-ds"),
        lambda: highs("highs-ipm"),
    )


def time_hinge(n, d, seed):
    X, y, w, r = band_sample(n, d, seed)
    ball = {"tau": r / 4, "center": w, "radius": r}
    return side_by_side(
        lambda: ll.solvers.hinge_in_ball(X, y, **ball, tol=TOL).objective,
        lambda: by_cvxpy(statements.hinge_in_ball)(X, y, **ball, tol=TOL).objective,
    )


def time_algorithm_1(d, beta, seed):
    """The rival's time is scaled to our number of labels, since either run may take another round."""
    problem = ll.Problem(ll.marginals.Gaussian(d), ll.noise.Quadrant(beta=beta), seed=seed)

    def run():
        return ll.learn_massart(problem.oracle(seed), beta=beta, epsilon=0.01)

    def run_on_statements():
        with (
            patch("lecture_lib.learners.polynomial.l1_regression", by_cvxpy(statements.l1_regression)),
            patch("lecture_lib.learners.massart.hinge_in_ball", by_cvxpy(statements.hinge_in_ball)),
        ):
            return run()

    (ours, theirs), (fit, other) = side_by_side(run, run_on_statements)
    return (ours, theirs * fit.labels_used / other.labels_used), (
        problem.distance(fit),
        problem.distance(other),
    )


def row(shape, runs):
    """Median times over the seeds; the rival is the fastest of its methods."""
    seconds, objectives = np.array(runs).transpose(1, 0, 2)
    ours, *rivals = np.median(seconds, axis=0)
    apart = np.ptp(objectives, axis=1).max()
    return (
        shape,
        f"{1e3 * ours:.2f}",
        f"{1e3 * min(rivals):.0f}",
        f"{min(rivals) / ours:.0f}×",
        f"{apart:.0e}",
    )


def main():
    sizes = [(2000, 19, 1, 20), (2000, 5, 2, 21), (4000, 5, 3, 56), (3000, 2, 6, 28), (6000, 8, 3, 165)]
    rows = [row(f"{n:,} × {p}", [time_l1(n, d, k, seed) for seed in SEEDS]) for n, d, k, p in sizes]
    table(["L1 regression", "ours, ms", "HiGHS on the dual, ms", "ratio", "objectives differ by"], rows)
    sizes = [(2000, 2), (600, 5), (5000, 20), (10_000, 100)]
    rows = [row(f"{n:,} × {d}", [time_hinge(n, d, seed) for seed in SEEDS]) for n, d in sizes]
    table(["Hinge in a ball", "ours, ms", "cvxpy with Clarabel, ms", "ratio", "objectives differ by"], rows)
    cases = [(2, 0.4), (5, 0.2), (8, 0.2), (20, 0.2)]
    rows = [row(f"d = {d}, β = {b}", [time_algorithm_1(d, b, seed) for seed in SEEDS[:3]]) for d, b in cases]
    table(["Algorithm 1, whole", "ours, ms", "on the statements, ms", "ratio", "distances differ by"], rows)
