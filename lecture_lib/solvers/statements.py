"""Each convex program in cvxpy, as the paper writes it: the reference for the fast solvers."""

from __future__ import annotations

from typing import Any

import numpy as np

from .._checks import Matrix, Vector

NO_CVXPY = "This needs cvxpy, which is not installed. It installs on Python 3.11 to 3.14."


class _Absent:
    """Stands for cvxpy where that does not install, so that a lesson can still show the statements."""

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(name) if name.startswith("_") else ModuleNotFoundError(NO_CVXPY, name="cvxpy")


try:
    import cvxpy as cp
except ModuleNotFoundError:
    cp = _Absent()


def can_run() -> bool:
    """Whether cvxpy is installed. If it is not, a line says so."""
    if isinstance(cp, _Absent):
        print(f"Skipped. {NO_CVXPY} The rest of the lesson runs without it.")
    return not isinstance(cp, _Absent)


def l1_regression(A: Matrix, y: Vector, *, l1_bound: float | None = None) -> cp.Problem:
    """Step (a): the coefficients c of least mean absolute error."""
    c = cp.Variable(A.shape[1])
    constraints = [] if l1_bound is None else [cp.norm1(c) <= l1_bound]
    return cp.Problem(cp.Minimize(cp.norm1(A @ c - y) / len(y)), constraints)


def hinge_in_ball(
    X: Matrix, y: Vector, *, tau: float, center: Vector, radius: float, sample_weight: Vector | None = None
) -> cp.Problem:
    """Step (c): the vector v of least mean τ-hinge loss in the ball B(center, radius)."""
    v = cp.Variable(X.shape[1])
    q = np.ones(len(y)) if sample_weight is None else sample_weight
    hinge = cp.pos(1 - cp.multiply(y, X @ v) / tau)
    return cp.Problem(cp.Minimize(q @ hinge / q.sum()), [cp.norm2(v - center) <= radius])


def hinge_in_two_balls(
    X: Matrix, y: Vector, *, l1_bound: float, l1_center: Vector | float = 0.0, **ball: Any
) -> cp.Problem:
    """Algorithms 2 to 5: the same program, within an L1 ball as well."""
    dense = hinge_in_ball(X, y, **ball)
    (v,) = dense.variables()
    return cp.Problem(dense.objective, [*dense.constraints, cp.norm1(v - l1_center) <= l1_bound])


def outlier_weights(X: Matrix, *, bound: float) -> cp.Problem:
    """Soft outlier removal: the most weight q that leaves no direction with a second moment above `bound`."""
    n, d = X.shape
    q = cp.Variable(n)
    second_moment = X.T @ cp.multiply(q[:, None], X) / n
    return cp.Problem(cp.Maximize(cp.sum(q) / n), [q >= 0, q <= 1, second_moment << bound * np.eye(d)])


def solve(program: cp.Problem, solver: str = "CLARABEL", **options: float) -> tuple[Vector, float]:
    """Return the minimizer and the minimum of a program with one variable.

    >>> c, minimum = solve(l1_regression(np.ones((3, 1)), np.array([1.0, 2.0, 100.0])))
    >>> c.round(4), round(minimum, 4)
    (array([2.]), 33.0)
    """
    program.solve(solver=solver, **options)
    if program.status != cp.OPTIMAL:
        raise RuntimeError(f"{solver} ended with the status {program.status!r}")
    (variable,) = program.variables()
    return np.asarray(variable.value), float(program.value)
