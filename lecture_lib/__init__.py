"""The algorithms behind a course on learning halfspaces with noise.

Data flows one way: Problem → oracle → learner → Fit → figure. A learner never sees w*.
"""

from . import datasets, marginals, noise, solvers
from .geometry import Band, angle, sign, unit
from .learners.active_perceptron import learn_active_perceptron
from .learners.agnostic import hinge_step, learn_agnostic
from .learners.bfkv import learn_bfkv
from .learners.chow import learn_chow
from .learners.circle import learn_fewest_mistakes, learn_on_circle
from .learners.daniely import learn_daniely
from .learners.filtertron import learn_filtertron
from .learners.langevin import learn_langevin
from .learners.malicious import learn_in_three_bands, learn_malicious
from .learners.malicious_baselines import (
    learn_boosted,
    learn_pair_removal,
    learn_resampling,
    learn_spectral_removal,
)
from .learners.massart import learn_massart, polynomial_step
from .learners.noiseless import learn_consistent, learn_perceptron
from .learners.one_shot import learn_average, learn_hinge, learn_logistic
from .learners.polynomial import fit_polynomial, learn_least_squares, learn_polynomial
from .learners.sensing import learn_biht, learn_plan_vershynin, learn_plan_vershynin_lp, learn_zhang
from .learners.sigmoid import learn_sigmoid, sigmoid_step
from .learners.sigmoid_sgd import learn_sigmoid_sgd
from .learners.sparse_agnostic import learn_sparse_agnostic
from .learners.sparse_massart import learn_sparse_massart
from .loop.fit import Fit, Halfspace, Proposal, Round, Stage
from .loop.localization import localize, rounds
from .loop.reasons import LearningWarning, may_fail
from .loop.schedules import AdaptiveSchedule, FixedSchedule, Schedule
from .loop.view import Stop
from .oracles import Oracle, Pool, Sample
from .problem import Problem

_SUBPACKAGES = {"geometry", "learners", "loop", "oracles", "polynomials", "problem"}
__all__ = [name for name in dir() if not name.startswith("_") and name not in _SUBPACKAGES]
