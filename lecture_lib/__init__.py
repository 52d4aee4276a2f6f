"""The algorithms behind a course on learning halfspaces with noise.

Data flows one way: Problem → oracle → learner → Fit → figure. A learner never sees w*.
"""

from . import datasets, marginals, noise, solvers
from .geometry import Band, angle, sign, unit
from .learners.active_perceptron import learn_active_perceptron
from .learners.agnostic import hinge_step, learn_agnostic
from .learners.bfkv import learn_bfkv
from .learners.chow import learn_chow
from .learners.daniely import learn_daniely
from .learners.filtertron import learn_filtertron
from .learners.fit import Fit, Halfspace, LearningWarning, Proposal, Round, Stage, may_fail
from .learners.langevin import learn_langevin
from .learners.localization import localize
from .learners.logistic import learn_logistic
from .learners.malicious import learn_malicious
from .learners.malicious_baselines import (
    learn_boosted,
    learn_pair_removal,
    learn_resampling,
    learn_spectral_removal,
)
from .learners.massart import learn_massart, polynomial_step
from .learners.noiseless import learn_consistent, learn_perceptron
from .learners.one_shot import learn_average, learn_hinge, learn_polynomial
from .learners.polynomial import fit_polynomial
from .learners.schedules import AdaptiveSchedule, FixedSchedule, Schedule
from .learners.sensing import learn_biht, learn_plan_vershynin, learn_plan_vershynin_lp, learn_zhang
from .learners.sigmoid import learn_sigmoid, sigmoid_step
from .learners.sigmoid_sgd import learn_sigmoid_sgd
from .learners.sparse_agnostic import learn_sparse_agnostic
from .learners.sparse_massart import learn_sparse_massart
from .oracles import Oracle, Pool, Sample
from .problem import Problem

__all__ = [
    "AdaptiveSchedule",
    "Band",
    "Fit",
    "FixedSchedule",
    "Halfspace",
    "LearningWarning",
    "Oracle",
    "Pool",
    "Problem",
    "Proposal",
    "Round",
    "Sample",
    "Schedule",
    "Stage",
    "angle",
    "datasets",
    "fit_polynomial",
    "hinge_step",
    "learn_active_perceptron",
    "learn_agnostic",
    "learn_average",
    "learn_bfkv",
    "learn_biht",
    "learn_boosted",
    "learn_chow",
    "learn_consistent",
    "learn_daniely",
    "learn_filtertron",
    "learn_hinge",
    "learn_langevin",
    "learn_logistic",
    "learn_malicious",
    "learn_massart",
    "learn_pair_removal",
    "learn_perceptron",
    "learn_plan_vershynin",
    "learn_plan_vershynin_lp",
    "learn_polynomial",
    "learn_resampling",
    "learn_sigmoid",
    "learn_sigmoid_sgd",
    "learn_sparse_agnostic",
    "learn_sparse_massart",
    "learn_spectral_removal",
    "learn_zhang",
    "localize",
    "marginals",
    "may_fail",
    "noise",
    "polynomial_step",
    "sigmoid_step",
    "sign",
    "solvers",
    "unit",
]
