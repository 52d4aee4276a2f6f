"""Figures of lesson 00."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure

from ..._checks import Matrix, Vector
from ...loop import Fit, Round
from ...problem import Problem
from .. import draw
from ..canvas import new_figure
from ..scene import Update
from ..style import GREY, PALE_GREY


def story(figure: Figure) -> Update:
    """The plane beside distance against labels. `update` takes (problem, X, y, rounds, one-shot fits)."""
    plane, progress = figure.subplots(1, 2)
    draw.plane(plane, 3.2, "The data, and two guesses", height=2.5)
    draw.log_axes(progress, xlim=(0, 13_500), ylim=(8e-4, 1.5), xlabel="labels", ylabel="distance to w*")
    progress.set(title="Both get the same number of labels", xticks=range(0, 12_001, 3000))
    learners = [("rival", "one-shot hinge"), ("w", "Algorithm 1")]
    draw.legend(figure, ["positive", "negative", "flipped", "w_star", "band", *learners], 4)

    def learner(problem: Problem, guesses: Sequence[Fit | Round], line: str, curve: str) -> None:
        ws = [np.asarray(guess.w) for guess in guesses]
        draw.boundary(plane, ws[-1], line)
        distances = [max(problem.distance(w), 1e-3) for w in ws]
        draw.curve(progress, [guess.labels_used for guess in guesses], distances, curve)

    def update(result: tuple[Problem, Matrix, Vector, Sequence[Round], Sequence[Fit]]) -> None:
        problem, X, y, rounds, one_shot = result
        if (stage := rounds[-1].stage) and stage.band:
            draw.band(plane, stage.band)
        draw.points(plane, X, y, flipped=y != problem.clean_labels(X))
        draw.boundary(plane, problem.w_star, "w_star")
        learner(problem, one_shot, "rival", "second")
        learner(problem, rounds, "w", "ours")

    return update


def course_map(places: Mapping[str, tuple[float, float]], needs: Mapping[str, Sequence[str]]) -> Figure:
    """Each title at its place. `needs` maps a lesson's number to the numbers that it builds on."""
    figure = new_figure(400)
    ax = figure.add_subplot()
    low, high = np.quantile(list(places.values()), [0, 1], axis=0)
    ax.set(xlim=(low[0] - 0.5, high[0] + 0.45), ylim=(low[1] - 0.5, high[1] + 0.5))
    ax.set_axis_off()
    box = {"boxstyle": "round,pad=0.5", "facecolor": PALE_GREY, "edgecolor": GREY}
    boxes = {
        title[:2]: ax.text(x, y, title, ha="center", va="center", bbox=box, parse_math=False)
        for title, (x, y) in places.items()
    }
    for lesson, earlier in needs.items():
        for other in earlier:
            arrow = {"arrowstyle": "-|>", "color": GREY, "linewidth": 1.5, "shrinkA": 3, "shrinkB": 3}
            start, end = boxes[other], boxes[lesson]
            ends = {"patchA": start.get_bbox_patch(), "patchB": end.get_bbox_patch()}
            ax.annotate("", end.get_position(), start.get_position(), arrowprops=arrow | ends)
    return figure
