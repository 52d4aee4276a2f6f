"""What every learner runs on: its view of the data, the rounds of localization, and the gate at the end."""

from .fit import Classifier, Fit, Halfspace, Proposal, Round, Stage
from .gate import LearningWarning, conclude, may_fail
from .localization import Step, checked_epsilon, localize, rounds
from .schedules import AdaptiveSchedule, FixedSchedule, Schedule, checked_schedule
from .view import Stop, View, dimension
