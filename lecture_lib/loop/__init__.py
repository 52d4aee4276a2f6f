"""What every learner runs on: its view of the data, the rounds of localization, and the gate at the end."""

from .fit import Classifier, Fit, Halfspace, Proposal, Round, Stage
from .gate import judge_sample
from .localization import checked_epsilon, localize, rounds
from .reasons import LearningWarning, may_fail
from .record import Step
from .schedules import AdaptiveSchedule, FixedSchedule, Schedule, checked_schedule
from .view import Stop, View, dimension
