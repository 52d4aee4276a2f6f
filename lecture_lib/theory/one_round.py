"""One round of Theorem 3's proof for the Gaussian: Lemmas 5 to 7, and the constants that they lead to."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq
from scipy.special import owens_t

from .. import _checks as check
from ..geometry import sign
from ..loop import Classifier, Stage
from ..marginals import Gaussian
from ..problem import Problem
from ..solvers import hinge_in_ball, hinge_loss

# Lemma 2 for the Gaussian, in bands with γ ≤ 1. Each is the best possible.
C1 = 1 / math.pi  # disagreement = C1·θ
C2 = math.sqrt(2 / math.pi)  # a band's mass ≤ C2·γ
C3 = math.erf(1 / math.sqrt(2))  # a band's mass ≥ C3·γ
C7 = 1.0  # E[(w*·x)²] ≤ C7·(r² + γ²) in the band


def lemma_constants(width: float) -> tuple[float, float]:
    """c₁ of Lemma 7 and c₂ of Lemma 6, as their proofs give them for γ = width·r."""
    return C2 / C3, 2 * math.sqrt(C7 * (1 / check.number("width", width, 1e-9, 1e9) ** 2 + 1))


class Link(NamedTuple):
    measured: float
    bound: float


@dataclass(frozen=True)
class Chain:
    """`rho` is the share of the band on which the polynomial disagrees with w*."""

    tau_over_gamma: float
    rho: float
    lemma_7: Link  # the hinge of w* on clean labels
    lemma_6: Link  # what the polynomial's labels add to it
    lemma_5: Link  # the share on which the hinge's minimizer disagrees with the polynomial


def measure_chain(problem: Problem, stage: Stage, p: Classifier, *, n: int = 40_000, seed: int = 0) -> Chain:
    """Both sides of Lemmas 5 to 7 on n points of the stage's band, with p as the relabelling classifier.

    Lemma 5 is in its repaired form, with no factor 2. It has no sampling term, because the hinge is
    minimized on the very points that stand for the band's law.
    """
    check.instance("problem", problem, Problem, "a Problem")
    check.instance("stage", stage, Stage, "a Stage, such as fit.rounds[1].stage")
    if not isinstance(problem.marginal, Gaussian) or stage.band is None or stage.band.gamma > 1:
        raise ValueError(
            "the constants hold for a problem with a Gaussian marginal and a stage with 0 < γ ≤ 1"
        )
    if problem.distance(stage.w) > stage.r:
        raise ValueError("the lemmas assume that w* lies in the stage's ball B(w, r), and it does not")
    X, _ = problem.marginal.draw(check.integer("n", n), stage.band, seed)
    clean, relabelled, tau = problem.clean_labels(X), p.predict(X), stage.tau
    rho, ratio = float(np.mean(relabelled != clean)), tau / stage.band.gamma
    hinge_clean, hinge_relabelled = (
        float(hinge_loss(problem.w_star, X, y, tau).mean()) for y in (clean, relabelled)
    )
    v = hinge_in_ball(X, relabelled, tau=tau, center=stage.w, radius=stage.r, tol=1e-5).x

    c1, c2 = lemma_constants(stage.band.gamma / stage.r)
    seven = Link(hinge_clean, c1 * ratio)
    six = Link(abs(hinge_relabelled - hinge_clean), c2 * math.sqrt(rho) / ratio)
    five = Link(float(np.mean(sign(X @ v) != relabelled)), seven.bound + six.bound)
    return Chain(ratio, rho, seven, six, five)


@dataclass(frozen=True)
class Constants:
    """Theorem 3's parameters: C = γ/r, the error λ allowed in the band, τ/γ, and e_KKMS."""

    C: float
    lam: float
    tau_over_gamma: float
    e_kkms: float


def theorem_3_constants(*, beta: float) -> Constants:
    """The theorem's formulas, evaluated with the Gaussian's constants in the limit of small angles.

    >>> round(theorem_3_constants(beta=0.2).C, 2)
    1.57
    """
    beta = check.number("beta", beta, 0, 1, "(]")
    # Equation 3 lets 1/16 of a wedge of angle θ = r lie outside the band. Owen's T gives that mass.
    theta = 1e-4

    def share_outside(C: float) -> float:
        return 2 * (owens_t(C * theta, np.inf) - owens_t(C * theta, 1 / math.tan(theta))) / (C1 * theta)

    C = float(brentq(lambda C: share_outside(C) - 1 / 16, 0.1, 10))
    c1, c2 = lemma_constants(C)
    lam = 3 * C1 / (8 * C * C2)
    ratio = lam / (4 * c1 + 4 * c2 + 2)
    return Constants(C, lam, ratio, beta * ratio**4)
