"""A band step that checks what it is told, and keeps each round for the `Fit`."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from .. import _checks as check
from ..geometry import keep_largest, unit
from ..oracles import Oracle
from .fit import Proposal, Round, Stage
from .schedules import Schedule
from .view import Stop, View

Step = Callable[[Oracle, Stage], Proposal]


class Recorded:
    """Stands in for `step`. Its `w` is the latest in the view's frame, and a round's is in given units."""

    def __init__(self, step: Step, view: View, keep_points: int) -> None:
        self.step, self.view, self.keep_points = step, view, keep_points
        self.rounds: list[Round] = []

    def start(self, oracle: View, schedule: Schedule, w0: ArrayLike | None) -> None:
        """Take w0, or play round 0: the same step with no band, over the unit ball."""
        view = self.view
        if w0 is None:
            tau, n = schedule.tau * schedule.width * schedule.r0, min(schedule.n, oracle.labels_left)
            self(oracle, Stage(np.zeros(view.dim), 1.0, None, tau, n))
        else:
            self.w = unit(keep_largest(view.frame.inward(unit(w0)), view.sparsity or view.dim))
            self.rounds.append(Round(view.frame.outward(self.w), 0, 0))

    def __call__(self, oracle: Oracle, stage: Stage) -> Proposal:
        proposal, view = self.step(oracle, stage), self.view
        check.instance("step's answer", proposal, Proposal, "a Proposal, such as Proposal(v)")
        v = check.vector("the step's v", proposal.v, view.dim)
        if not v.any() and stage.band is None:
            raise Stop("no direction")
        self.w = unit(v := v if v.any() else stage.w)
        w, kept = view.frame.outward(self.w), proposal.trimmed(self.keep_points)
        self.rounds.append(Round(w, view.labels_used, view.points_drawn, stage, kept))
        return Proposal(v)
