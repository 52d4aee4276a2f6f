"""Figures of lesson 05."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..._checks import Matrix, Vector
from ...experiments import Runs
from ...loop import Fit
from ...polynomials import PolynomialThreshold
from ...problem import Problem
from .. import draw
from ..canvas import new_figure
from ..scene import Update
from ..style import AREAS

Curve = Callable[[Vector], Vector]
Entries = list[str | tuple[str, str]]

PLANE: Entries = ["positive", "negative", "flipped", "w_star", "says_positive", "says_negative"]


def _classifier(ax: Axes, problem: Problem, X: Matrix, y: Vector, fit: Fit) -> None:
    assert isinstance(fit.hypothesis, PolynomialThreshold)
    draw.regions(ax, fit.hypothesis.score)
    draw.points(ax, X, y, flipped=y != problem.clean_labels(X))
    draw.boundary(ax, problem.w_star, "w_star")


def opening(problem: Problem, X: Matrix, y: Vector, fits: Mapping[str, Fit]) -> Figure:
    """The predictions of each titled fit, under the same noisy points."""
    figure = new_figure(410)
    for ax, (title, fit) in zip(figure.subplots(1, len(fits)), fits.items(), strict=True):
        draw.plane(ax, 2.8, title)
        _classifier(ax, problem, X, y, fit)
    draw.legend(figure, PLANE)
    return figure


def approximation(figure: Figure, errors: Mapping[str, Vector]) -> Update:
    """A polynomial beside sign, and each law's error by degree. `update` takes (k, error, m, p, density)."""
    left, right = figure.subplots(1, 2, width_ratios=[1.2, 1])
    left.set(xlim=(-5, 5), ylim=(-2, 2), yticks=range(-2, 3), xlabel="m = w*·x", title="The best polynomial")
    draw.curve(left, [-5, 0, 0, 5], [-1, -1, 1, 1], "w_star")
    draw.log_axes(right, "xy", xlim=(0.85, 450), ylim=(0.001, 1.3), xlabel="degree K")
    right.set_title("Its mean squared error")
    styles = ["fifth", "third", "sixth"]
    for style, by_degree in zip(styles, errors.values(), strict=True):
        k = np.arange(1, len(by_degree), 2)
        draw.curve(right, k, by_degree[k], style, markevery=[0, 1, 4, 14, 49, len(k) - 1], markersize=7)
    draw.curve(right, [1, 400], [1, 1 / 20], "bound")
    entries: Entries = [("w_star", "sign m"), ("ours", "best polynomial"), ("band", "density of m")]
    draw.legend(figure, [*entries, ("bound", "Theorem 9 as printed"), *zip(styles, errors, strict=True)], 4)

    def update(result: tuple[int, float, Vector, Vector, Vector]) -> None:
        degree, error, m, p, density = result
        left.fill_between(m, -2, -2 + 1.3 * density, **AREAS["band"])
        draw.curve(left, m, np.clip(p, -9, 9), marker="")
        draw.curve(right, [degree], [error], markersize=11, markeredgecolor="white")
        draw.note(right, f"error {error:.3f}", y=0.03)

    return update


def threshold(figure: Figure) -> Update:
    """A fit on the line, and its mistakes at every threshold.

    `update` takes (x, y, p, half its loss, thresholds, the mistakes at each, the chosen one's index).
    """
    left, right = figure.subplots(1, 2, width_ratios=[1.5, 1], sharey=True)
    left.set(xlim=(-3, 3), ylim=(-1.6, 1.6), xlabel="x", ylabel="p(x), and the threshold b")
    left.set(title="The L1 fit", yticks=[-1, 0, 1])
    right.set(xlim=(0, 0.8), xlabel="share of mistakes", title="Every threshold")
    right.grid(True)
    entries: Entries = ["positive", "negative", ("ours", "p"), ("third", "threshold b")]
    draw.legend(figure, [*entries, ("fourth", "mistakes"), ("bound", "bound: half the L1 loss")])

    def update(result: tuple[Vector, Vector, Curve, float, Sequence[float], Vector, int]) -> None:
        x, y, p, bound, thresholds, mistakes, i = result
        jitter = np.random.default_rng(0).uniform(-0.09, 0.09, len(x))
        draw.points(left, np.column_stack([x, y + jitter])[:300], y[:300])
        grid = np.linspace(-3, 3, 300)
        draw.curve(left, grid, p(grid), marker="", linewidth=2.5)
        draw.curve(right, mistakes, thresholds, "fourth", marker="")
        draw.curve(right, [bound, bound], [-1, 1], "bound")
        for ax in (left, right):
            draw.curve(ax, [-9, 9], [thresholds[i]] * 2, "third", linewidth=1.5)
        draw.curve(right, [mistakes[i]], [thresholds[i]], "third", markersize=11)
        draw.note(right, f"mistakes {mistakes[i]:.3f}, bound {bound:.3f}", y=0.99)

    return update


def two_losses(figure: Figure) -> Update:
    """L1 beside least squares. `update` takes (problem, X, y, two fits, their disagreements)."""
    panels = figure.subplots(1, 2)
    for ax, title in zip(panels, ["L1 regression", "Least squares"], strict=True):
        draw.plane(ax, 3.6, title, height=2.8)
    draw.legend(figure, PLANE)

    def update(result: tuple[Problem, Matrix, Vector, Sequence[Fit], Sequence[float]]) -> None:
        problem, X, y, fits, disagreements = result
        for ax, fit, disagreement in zip(panels, fits, disagreements, strict=True):
            _classifier(ax, problem, X, y, fit)
            draw.note(ax, f"disagreement {disagreement:.3f}")

    return update


def by_degree(panels: Mapping[str, Mapping[str, Runs]], degrees: Sequence[int]) -> Figure:
    """For each titled panel, three learners' disagreement against the degree."""
    figure = new_figure(380)
    styles = ["ours", "third", "second"]
    axes = figure.subplots(1, len(panels), sharey=True)
    for ax, (title, results) in zip(axes, panels.items(), strict=True):
        ax.set(xlabel="degree", xticks=degrees, title=title)
        ax.grid(True)
        for style, runs in zip(styles, results.values(), strict=True):
            draw.spread(ax, degrees, runs.scores, style)
    axes[0].set(ylabel="disagreement", ylim=(0, None))
    draw.legend(figure, list(zip(styles, results, strict=True)))
    return figure
