"""Figures of lesson 02."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..._checks import Matrix, Vector
from ...experiments import Runs
from ...noise import Massart
from ...problem import Problem
from ...theory.lemma_1 import Reach, Scores
from .. import draw
from ..canvas import new_figure
from ..scene import Update
from ..style import AREAS

Classifier = Callable[[Matrix], Vector]
Entries = list[str | tuple[str, str]]

EXTENT = 2.6
SAMPLE: Entries = ["positive", "negative", "flipped", "w_star", "disagreement"]
FAMILY_STYLES = ("ours", "fifth", "fourth")


def _sample_and_classifier(ax: Axes, problem: Problem, h: Classifier) -> None:
    """A noisy sample, over the region in which h and w* disagree."""
    xs, ys = np.meshgrid(*[np.linspace(-EXTENT, EXTENT, 240)] * 2)
    grid = np.column_stack([xs.ravel(), ys.ravel()])
    disagrees = (h(grid) != problem.clean_labels(grid)).reshape(xs.shape)
    color = AREAS["disagreement"]["facecolor"]
    ax.contourf(xs, ys, 1.0 * disagrees, levels=[0.5, 2], colors=[color], zorder=0.9, algorithm="serial")
    X, y = problem.sample(350)
    draw.points(ax, X, y, flipped=y != problem.clean_labels(X))
    draw.boundary(ax, problem.w_star, "w_star")


def _marked(ax: Axes, x: float, y: float) -> None:
    draw.curve(ax, [x], [y], "third", markersize=12, markeredgecolor="white", zorder=8)


def opening(problem: Problem, classifiers: Sequence[Classifier], scores: Scores) -> Figure:
    """Each classifier on the same noisy sample, with its disagreement and its excess error."""
    figure = new_figure(440)
    for ax, h, disagreement, _, excess in zip(
        figure.subplots(1, len(classifiers)), classifiers, *scores, strict=True
    ):
        draw.plane(ax, EXTENT, f"disagreement {disagreement:.2f}\nexcess error {excess:.2f}")
        _sample_and_classifier(ax, problem, h)
    draw.legend(figure, SAMPLE)
    return figure


def landscape(figure: Figure) -> Update:
    """Error against angle. `update` takes (problem, h, angles in degrees, their scores, h's index)."""
    plane, graph = figure.subplots(1, 2, width_ratios=[1, 1.5])
    draw.plane(plane, EXTENT, "The halfspace h")
    graph.set(xlim=(-93, 93), ylim=(-0.02, 1), xticks=range(-90, 91, 30), ylabel="err(h)")
    graph.set(xlabel="anticlockwise tilt, in degrees", title="The error of every tilt")
    graph.grid(True)
    entries: Entries = [("ours", "err(h)"), ("bound", "Lemma 1's two bounds"), ("third", "h on the left")]
    draw.legend(figure, [*SAMPLE, *entries], 4)

    def update(result: tuple[Problem, Classifier, Sequence[float], Scores, int]) -> None:
        problem, h, angles, (disagreement, error, excess), i = result
        assert isinstance(problem.noise, Massart)
        _sample_and_classifier(plane, problem, h)
        draw.curve(graph, angles, error, marker="", linewidth=4, alpha=0.75)
        for slope in (problem.noise.beta, 1):
            draw.curve(graph, angles, error - excess + slope * disagreement, "bound", zorder=6)
        _marked(graph, angles[i], error[i])
        draw.note(graph, f"disagreement {disagreement[i]:.3f}, excess error {excess[i]:z.3f}", x=0.15)

    return update


def cone(figure: Figure, families: Sequence[str], adversarial: bool = False) -> Update:
    """Excess error against disagreement. `update` takes (problem, h, scores, reach, h's index).

    The scores list the classifiers family by family, equally many of each.
    """
    plane, graph = figure.subplots(1, 2, width_ratios=[1, 1.5])
    draw.plane(plane, EXTENT, "One of the classifiers")
    graph.set(xlim=(0, 0.5), ylim=(-0.27 if adversarial else -0.01, 0.5), title="All of them")
    graph.set(xlabel="disagreement", ylabel="excess error")
    graph.grid(True)
    if adversarial:
        draw.curve(graph, [0, 1], [0, 0], "guide")
    entries: Entries = [
        ("third", "the one on the left"),
        *zip(FAMILY_STYLES, families, strict=True),
        ("ball", "every classifier"),
        ("bound", "the two bounds" if adversarial else "slopes 1 and β"),
    ]
    draw.legend(figure, [*SAMPLE, *entries], 4)

    def update(result: tuple[Problem, Classifier, Scores, Reach, int]) -> None:
        problem, h, (disagreement, error, excess), reach, i = result
        _sample_and_classifier(plane, problem, h)
        x, least, most = (values[:: 1 + len(values) // 400] for values in reach)
        graph.fill_between(x, least, most, **{**AREAS["ball"], "linewidth": 0.6})
        ends = np.array([0, 1])
        noise, nu = problem.noise, error[0] - excess[0]
        for line in (ends, noise.beta * ends if isinstance(noise, Massart) else ends - 2 * nu):
            draw.curve(graph, ends, line, "bound")
        for style, rows in zip(FAMILY_STYLES, np.split(np.arange(len(excess)), len(families)), strict=True):
            draw.curve(graph, disagreement[rows], excess[rows], style, linestyle="none")
        _marked(graph, disagreement[i], excess[i])
        draw.note(graph, f"disagreement {disagreement[i]:.3f}\nexcess error {excess[i]:z.3f}")

    return update


def learning_curves(panels: Mapping[str, Mapping[str, Runs]], labels: Sequence[int]) -> Figure:
    """For each titled panel, each learner's median disagreement and its quantile band."""
    figure = new_figure(380)
    styles = ["ours", "second"]
    for ax, (title, results) in zip(
        figure.subplots(1, len(panels), sharey=True), panels.items(), strict=True
    ):
        draw.log_axes(ax, "xy", xlabel="labels", title=title)
        for style, runs in zip(styles, results.values(), strict=True):
            draw.spread(ax, labels, runs.scores, style)
    figure.axes[0].set_ylabel("disagreement")
    draw.legend(figure, list(zip(styles, results, strict=True)))
    return figure
