"""Figures of lesson 08."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike, NDArray

from ..._checks import Vector
from ...experiments import Runs
from ...loop import Fit, Round
from ...problem import Problem
from .. import draw
from ..canvas import new_figure
from ..scene import Update
from ..style import AREAS, GREY, STYLES

DISTANCE = "distance to w*"
LEARNERS = {
    "Algorithm 2": "ours",
    "Algorithm 1": "sixth",
    "no bound on p": "fifth",
    "hinge on the working set": "fourth",
    "hinge on all variables": "third",
}


def _stems(ax: Axes, x: ArrayLike, heights: Vector, style: str, **changes: object) -> None:
    """Vertical lines from zero, as one artist."""
    y = np.outer(heights, [0, 1, np.nan]).ravel()  # NaN lifts the pen
    draw.curve(ax, np.repeat(x, 3), y, style, markevery=(1, 3), **changes)


def opening(problem: Problem, fit: Fit, one_shot: Sequence[Fit]) -> Figure:
    """Every entry of w by round, beside the distance against labels."""
    figure = new_figure(400)
    entries, distances = figure.subplots(1, 2, width_ratios=[1.25, 1])
    path, support = np.array([past.w for past in fit.rounds]), problem.w_star != 0
    entries.set(xlabel="round", ylabel="entry of w", title="The support emerges")
    entries.set_xticks(range(0, len(path), 2))
    for j in np.flatnonzero(path.any(axis=0) | support):
        if support[j]:
            entries.axhline(problem.w_star[j], **{**STYLES["w_star"], "linewidth": 1})
        draw.curve(entries, range(len(path)), path[:, j], "ours" if support[j] else "fourth")
    draw.log_axes(
        distances,
        "xy",
        xlabel="labels",
        ylabel=DISTANCE,
        ylim=(1e-3, 1),
        title="More labels help only one of them",
    )
    distances.set_xticks([2000, 5000, 10_000, 30_000])
    runs: dict[str, Sequence[Fit | Round]] = {"ours": fit.rounds, "second": one_shot}
    for style, run in runs.items():
        labels = [past.labels_used for past in run]
        draw.curve(distances, labels, [problem.distance(past.w) for past in run], style)
    names = [("ours", "Algorithm 2"), ("fourth", "its entries off the support"), ("second", "Plan–Vershynin")]
    draw.legend(figure, ["w_star", *names])
    return figure


def bounded_fit(figure: Figure) -> Update:
    """A polynomial's coefficients, and its values on fresh points.

    `update` takes (coefficients, which monomials use only the support, w*·x, p(x) − b, disagreement).
    """
    coefficients, values = figure.subplots(1, 2, width_ratios=[1.3, 1])
    coefficients.set(xlim=(-0.03, 1.03), ylim=(-1, 1.4), title="The coefficients of p")
    coefficients.set_xticks([0, 1], ["first", "last"])
    coefficients.set_xlabel("monomials, in order of degree")
    values.set(xlim=(-3, 3), ylim=(-3, 3), xlabel="w*·x", ylabel="p(x) − b", title="p on fresh points")
    for side in (-3, 3):
        values.fill_between([0, side], 0, -side, **AREAS["disagreement"], alpha=0.6)
    names = [("ours", "monomial in the support"), ("fourth", "any other monomial")]
    draw.legend(figure, [*names, ("disagreement", "wrong sign")])

    def update(result: tuple[Vector, NDArray[np.bool_], Vector, Vector, float]) -> None:
        c, relevant, m, scores, disagreement = result
        position = np.linspace(0, 1, len(c))
        for rows, style, size in [(~relevant, "fourth", 3), (relevant, "ours", 6)]:
            heights = np.clip(c[rows], -0.98, 1.38)
            _stems(coefficients, position[rows], heights, style, linewidth=1, markersize=size)
        draw.note(coefficients, f"{len(c)} monomials, L1 norm {np.abs(c).sum():.1f}", x=0.98)
        draw.curve(values, m, np.clip(scores, -2.95, 2.95), "unlabelled", color=GREY)
        draw.note(values, f"disagreement {disagreement:.0%}")

    return update


def by_round(figure: Figure, dim: int, rounds: int) -> Update:
    """One round of Algorithm 2, and its place in the run.

    `update` takes (problem, fit, the round's number, each variable's correlation with y, the working set).
    """
    panels = figure.subplot_mosaic("ac;bc", width_ratios=[1.7, 1])
    votes, entries, distances = (panels[name] for name in "abc")
    votes.set(xlim=(-2, dim + 1), ylim=(0, 0.85), yticks=[0, 0.4, 0.8], xticks=[])
    votes.set_title("Size of each variable's covariance with y")
    entries.set(xlim=(-2, dim + 1), ylim=(-1.1, 1.1), xlabel="variable", title="w after this round")
    entries.axhline(0, color=GREY, linewidth=0.8)
    floor = 1e-3
    draw.log_axes(distances, xlim=(-0.4, rounds + 0.4), ylim=(0.8 * floor, 2), xticks=range(rounds + 1))
    distances.set(xlabel="round", title="Distance to w*")
    names = [("ours", "Algorithm 2"), ("fifth", "working set"), ("unlabelled", "left out")]
    draw.legend(figure, ["w_star", *names, ("ball", "inside the next ball")])

    def update(result: tuple[Problem, Fit, int, Vector, NDArray[np.intp]]) -> None:
        problem, fit, k, g, S = result
        draw.curve(votes, range(dim), np.abs(g), "unlabelled", markersize=4)
        _stems(votes, S, np.abs(g[S]), "fifth", markersize=9)
        w, support = fit.rounds[k].w, np.flatnonzero(problem.w_star)
        _stems(entries, support, problem.w_star[support], "w_star", marker="_", markersize=16)
        draw.curve(entries, np.flatnonzero(w), w[w != 0], linestyle="none", markersize=7)
        draw.note(entries, f"uses {np.count_nonzero(w[support])} of the {len(support)}", x=0.99)

        radii = [past.stage.r for past in fit.rounds[1:] if past.stage]
        radii.append(radii[-1] ** 2 / radii[-2])  # the ball that would come next
        distances.fill_between(range(len(radii)), floor / 10, radii, **{**AREAS["ball"], "linewidth": 0})
        path = np.maximum([problem.distance(past.w) for past in fit.rounds], floor)
        draw.curve(distances, range(len(path)), path)
        draw.curve(distances, [k], [path[k]], markersize=15, markerfacecolor="none", markeredgewidth=2)

    return update


def labels_by_dimension(dims: Sequence[int], results: Mapping[str, Runs], title: str) -> Figure:
    """The labels that each learner spent. A learner may stop short of the last dimensions."""
    figure = new_figure(360, 700)
    ax = figure.add_subplot()
    draw.log_axes(ax, "xy", xlabel="dimension d", ylabel="labels", title=title, ylim=(2000, 50_000))
    ax.set(xticks=dims, yticks=[2000, 5000, 10_000, 20_000, 50_000])
    for name, runs in results.items():
        draw.spread(ax, dims[: len(runs.labels_used)], runs.labels_used, LEARNERS[name])
    draw.legend(figure, [(LEARNERS[name], name) for name in results])
    return figure


def contest(panels: Mapping[str, Mapping[str, Runs]]) -> Figure:
    """In each titled panel, a row for each learner and a dot for each run."""
    figure = new_figure(330)
    axes = figure.subplots(1, len(panels), sharex=True, sharey=True)
    for ax, (title, results) in zip(axes, panels.items(), strict=True):
        draw.log_axes(ax, "x", xlabel=DISTANCE, title=title, ylim=(len(results) - 0.5, -0.5))
        ax.set_yticks(range(len(results)), results)
        for row, (name, runs) in enumerate(results.items()):
            heights = row + np.linspace(-0.2, 0.2, runs.scores.size)
            draw.curve(ax, runs.scores[0], heights, LEARNERS[name], linestyle="none", markersize=7)
            draw.curve(ax, 2 * [runs.median[0]], [row - 0.38, row + 0.38], "guide")
    draw.legend(figure, [("guide", "median")])
    return figure
