"""What every solver returns."""

from dataclasses import dataclass

from .._checks import Vector
from .._warnings import warn

# Up to this order, call SciPy's bare LAPACK: NumPy's wrapper would cost more than the work. Beyond it,
# SciPy would start a second pool of threads, and the two pools fight.
SMALL = 60


class SolverWarning(RuntimeWarning):
    """A solver stopped with a duality gap above its tolerance."""


@dataclass(frozen=True, eq=False)
class Solution:
    """A feasible point `x` and its `objective`. No feasible point beats it by more than `gap`."""

    x: Vector
    objective: float
    gap: float


def certified(x: Vector, objective: float, lower_bound: float, tol: float) -> Solution:
    """Pair x with a lower bound from the dual program, and warn if the two are more than `tol` apart."""
    gap = max(float(objective - lower_bound), 0.0)
    if not gap <= tol:
        message = (
            f"stopped at a duality gap of {gap:.1e}, above tol = {tol:g}: the data are too ill-conditioned"
        )
        warn(SolverWarning(message))
    return Solution(x, float(objective), gap)
