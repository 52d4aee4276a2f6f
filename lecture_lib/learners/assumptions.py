"""What some learners must be given, and how a learner with no final check notices failure."""

import math

import numpy as np

from .._checks import Matrix, Vector
from ..geometry import sign
from ..loop import (
    Fit,
    View,
    conclude,
)
from ..loop.whitening import whitening
from ..oracles import Oracle


def known(value: float | None, need: str) -> float:
    """A noise level that the learner cannot do without, and cannot estimate."""
    if value is None:
        raise ValueError(f"this learner must be told the noise level: pass {need}")
    return value


def require_sphere(oracle: Oracle) -> None:
    """Refuse points that are plainly not uniform on a sphere around the origin. This costs no labels."""
    view = View(oracle, whiten=False)
    X = view.draw(max(200, min(20 * view.dim, 4_000_000 // view.dim))).X
    lengths = np.hypot.reduce(np.abs(X), axis=1)
    if not lengths.min() > 0.999 * lengths.max():
        found = f"their lengths run from {lengths.min():.3g} to {lengths.max():.3g}"
    elif np.ndim(whitening(X)):
        found = "they spread further in some directions than in others"
    else:
        return
    raise ValueError(
        f"this learner needs points that are uniform on a sphere, such as marginals.Sphere(d), but {found}; "
        "for other laws use learn_sigmoid"
    )


def best_of(view: View, candidates: Matrix, X: Matrix, y: Vector) -> Fit:
    """The fit for the row of `candidates` with the fewest mistakes on (X, y). Ties go to the last."""
    agreement = np.array([y @ sign(X @ w) for w in candidates])
    w = candidates[len(candidates) - 1 - agreement[::-1].argmax()]
    # On fair coins, the best of all halfspaces agrees by about this much.
    luck = (2 + math.sqrt(view.dim)) * math.sqrt(len(y))
    return conclude(view, w, "completed" if agreement.max() > luck else "no better than a coin")
