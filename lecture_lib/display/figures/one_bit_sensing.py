"""Figures of lesson 07."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ..._checks import Matrix, Vector
from ...experiments import Runs
from ...loop import Fit, Round
from ...problem import Problem
from .. import draw
from ..canvas import in_house_style, new_figure
from ..scene import Update
from ..style import AREAS, GREY, STYLES

DISTANCE = "distance to w*"
FLOOR = 1e-4  # smaller distances are drawn here
LEARNERS = {
    "Algorithm 3": "ours",
    "Algorithm 5": "ours",
    "Plan–Vershynin": "second",
    "BIHT": "third",
    "BIHT with pursuit": "fifth",
    "Zhang": "sixth",
}


@in_house_style
def opening(w_star: Matrix, estimates: Mapping[str, Matrix]) -> Figure:
    """A picture and its estimates, above their errors."""
    figure = new_figure(420)
    top, bottom = figure.subplots(2, 1 + len(estimates), subplot_kw={"xticks": [], "yticks": []})
    peak = w_star.max()
    for ax, (name, w) in zip(top, {"The signal w*": w_star, **estimates}.items(), strict=True):
        ax.imshow(w, cmap="gray", vmin=0, vmax=peak)
        ax.set_title(name)
    for ax, w in zip(bottom[1:], estimates.values(), strict=True):
        errors = ax.imshow(np.abs(w - w_star) / peak, cmap="gray_r", vmin=0, vmax=0.5)
        ax.spines[:].set(visible=True, color="#BBBBBB")
        ax.set_title(f"distance {np.linalg.norm(w - w_star):.2f}")
    bottom[0].set_axis_off()
    bar = figure.colorbar(errors, cax=bottom[0].inset_axes((0.8, 0, 0.08, 1)), ticklocation="left")
    bar.set_ticks([0, 0.25, 0.5], labels=["0", "25%", "50%"])
    bar.set_label("error of each pixel,\nas a share of white")
    return figure


def cells(X: Matrix, w_star: Vector, counts: Sequence[int]) -> Figure:
    """The sphere of directions in three dimensions, cut by the first n rows of X for each n in `counts`."""
    figure = new_figure(400)
    view = np.array([[-1, 1, 0], [-1, -1, 2], [1, 1, 1]]) / np.sqrt([[2], [6], [3]])  # right, up, towards us
    a, b = np.meshgrid(*2 * [np.linspace(-1, 1, 400)])
    directions = np.dstack([a, b, np.sqrt(np.maximum(1 - a**2 - b**2, 0))]) @ view
    turn = np.linspace(0, np.pi, 100)

    def front_half(normal: Vector) -> Matrix:
        """The visible half of the great circle normal·w = 0."""
        p, q, depth = view @ normal / np.linalg.norm(normal)
        return np.array([[-q, -depth * p], [p, -depth * q]]) @ [np.cos(turn), np.sin(turn)] / np.hypot(p, q)

    cell = ListedColormap(["none", AREAS["ball"]["facecolor"]])
    for ax, n in zip(figure.subplots(1, len(counts)), counts, strict=True):
        agrees = (directions @ (X[:n].T * np.sign(X[:n] @ w_star)) >= 0).all(axis=2) & (a**2 + b**2 <= 1)
        ax.imshow(agrees, cmap=cell, vmin=0, vmax=1, extent=(-1, 1, -1, 1), origin="lower")
        draw.plane(ax, 1.04, f"{n} signs")
        ax.spines[:].set_visible(False)
        draw.curve(ax, np.cos(2 * turn), np.sin(2 * turn), "guide", linestyle="-")
        for rows, changes in [(X[:n], {"linestyle": "-", "linewidth": 0.6}), (np.eye(3), STYLES["bound"])]:
            for x in rows:
                across, up = front_half(x)
                draw.curve(ax, across, up, "guide", **changes)
        draw.curve(ax, view[0] @ w_star, view[1] @ w_star, "w_star", marker="*", markersize=13)
    draw.legend(figure, [("ball", "agrees with every sign"), ("bound", "2-sparse directions")])
    return figure


def luck(dims: Sequence[int], curves: Mapping[str, ArrayLike], bound: ArrayLike) -> Figure:
    """For each set of vectors, its best fit to coin flips against d, of shape (len(dims), seeds)."""
    figure = new_figure(380)
    ax = figure.add_subplot()
    draw.log_axes(ax, "xy", xlabel="dimension d", ylabel="best mean of y (v·x)", ylim=(0.1, 20))
    ax.set_title("How well can pure noise be fitted?")
    styles = ["second", "third", "ours", "fourth"]
    for style, runs in zip(styles, curves.values(), strict=True):
        draw.spread(ax, dims, runs, style)
    draw.curve(ax, dims, bound, "bound")
    draw.legend(figure, [*zip(styles, curves, strict=True), ("bound", "Lemma 13, for the L1 ball")])
    return figure


def whole_run(figure: Figure) -> Update:
    """Distance against labels and draws. `update` takes (problem, fit, rivals' fits by name, πν)."""
    by_labels, by_draws = figure.subplots(1, 2, sharey=True)
    draw.log_axes(by_labels, "xy", xlim=(7, 9000), ylim=(0.7 * FLOOR, 2.5), xlabel="labels", ylabel=DISTANCE)
    draw.log_axes(by_draws, "xy", xlim=(50, 5e6), xlabel="points drawn", xticks=[100, 10_000, 1e6])
    by_labels.set_title("If you pay for labels")
    by_draws.set_title("If you pay for measurements")
    names = [(LEARNERS[name], name) for name in ("Algorithm 3", "Plan–Vershynin", "BIHT")]
    draw.legend(figure, [*names, ("guide", "πν")])

    def update(result: tuple[Problem, Fit, Mapping[str, Sequence[Fit]], float]) -> None:
        problem, fit, rivals, floor = result
        paths: dict[str, Sequence[Fit | Round]] = {"Algorithm 3": fit.rounds, **rivals}
        for name, path in paths.items():
            distances = [max(problem.distance(past.w), FLOOR) for past in path]
            draw.curve(by_labels, [past.labels_used for past in path], distances, LEARNERS[name])
            draw.curve(by_draws, [past.points_drawn for past in path], distances, LEARNERS[name])
        for ax, count in [(by_labels, fit.labels_used), (by_draws, fit.points_drawn)]:
            if floor:
                draw.curve(ax, ax.get_xlim(), [floor, floor], "guide")
            draw.note(ax, f"Algorithm 3: {count:,} in all", y=0.03)

    return update


def departures(panels: Mapping[str, Mapping[str, ArrayLike]]) -> Figure:
    """For each titled panel and each band step, distances of shape (rounds, seeds)."""
    figure = new_figure(360)
    styles = ["fourth", "fifth", "ours"]
    axes = figure.subplots(1, len(panels), sharey=True)
    for ax, (title, steps) in zip(axes, panels.items(), strict=True):
        draw.log_axes(ax, xlabel="round", title=title, ylim=(FLOOR, 1))
        for style, runs in zip(styles, steps.values(), strict=True):
            draw.spread(ax, range(len(np.asarray(runs))), runs, style)
    axes[0].set_ylabel(DISTANCE)
    draw.legend(figure, list(zip(styles, steps, strict=True)))
    return figure


def phase_diagram(sparsities: Sequence[int], labels: Sequence[int], median: Matrix, title: str) -> Figure:
    """The median distance, with a row for each number of labels and a column for each sparsity."""
    figure = new_figure(380, 640)
    ax = figure.add_subplot(xlabel="sparsity t", ylabel="labels in all", title=title)
    ax.imshow(np.log10(median), cmap="Purples_r", vmin=-2.6, vmax=0.2, origin="lower", aspect="auto")
    ax.set_xticks(range(len(sparsities)), map(str, sparsities))
    ax.set_yticks(range(len(labels)), [f"{n:,}" for n in labels])
    for (i, j), value in np.ndenumerate(median):
        ax.text(j, i, f"{value:.1g}", ha="center", va="center", color="white" if value < 0.05 else "black")
    return figure


def error_floor(
    nus: Sequence[float], panels: Mapping[str, Mapping[str, Runs]], bound: ArrayLike, rival: ArrayLike
) -> Figure:
    """Distance against ν for each titled adversary, between Plan and Vershynin's bound and the rival."""
    figure = new_figure(440)
    axes = figure.subplots(1, len(panels), sharey=True)
    for ax, (title, results) in zip(axes, panels.items(), strict=True):
        draw.log_axes(ax, "xy", xlabel="share ν of flipped labels", title=title, xticks=nus, ylim=(FLOOR, 2))
        for name, runs in results.items():
            draw.spread(ax, nus, runs.scores, LEARNERS[name])
        draw.curve(ax, nus, bound, "bound")
        draw.curve(ax, nus, rival, "guide", zorder=6)
    axes[0].set_ylabel(DISTANCE)
    names = dict.fromkeys((LEARNERS[name], name) for results in panels.values() for name in results)
    draw.legend(figure, [*names, ("bound", "Plan–Vershynin's bound"), ("guide", "πν")], 4)
    return figure


def one_matrix(figure: Figure) -> Update:
    """A signal of 100 entries with its estimate, and four learners' distances.

    `update` takes (w*, Algorithm 5's fit, the distances by name).
    """
    signal, scores = figure.subplots(1, 2, width_ratios=[1.7, 1])
    signal.set(xlim=(-2, 101), ylim=(-1.1, 1.25), yticks=[-1, 0, 1], xlabel="coordinate", title="The signal")
    signal.axhline(0, color=GREY, linewidth=0.8)
    draw.log_axes(scores, xlim=(-0.5, 3.5), ylim=(0.7 * FLOOR, 2.5), xticks=[], title="Distance to w*")
    names = ["Algorithm 5", "Plan–Vershynin", "BIHT", "BIHT with pursuit"]
    draw.legend(figure, ["w_star", *((LEARNERS[name], name) for name in names)])

    def update(result: tuple[Vector, Fit, Mapping[str, float]]) -> None:
        w_star, fit, distances = result
        w, support = np.asarray(fit.w), np.flatnonzero(w_star)
        stems = np.outer(w_star[support], [0, 1, np.nan]).ravel()  # NaN lifts the pen
        draw.curve(signal, np.repeat(support, 3), stems, "w_star", marker="_", ms=14, markevery=(1, 3))
        draw.curve(signal, np.flatnonzero(w), w[w != 0], linestyle="none", markersize=7)
        draw.note(signal, f"{fit.labels_used:,} labels read; {fit.stop_reason}", y=1)
        for i, name in enumerate(names):
            height = max(distances[name], FLOOR)
            draw.curve(scores, [i, i], [FLOOR / 2, height], LEARNERS[name], markersize=11, markevery=[1])

    return update


def many_signals(distances: Mapping[str, Sequence[float]], floor: float) -> Figure:
    """A dot for each signal, in a row for each adversary."""
    figure = new_figure(300)
    ax = figure.add_subplot(title="One matrix, many signals")
    draw.log_axes(ax, "x", xlabel=DISTANCE, ylim=(len(distances) - 0.5, -0.5), xlim=(1e-3, 0.1))
    ax.set_xticks([0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1])
    ax.set_yticks(range(len(distances)), distances)
    for i, row in enumerate(distances.values()):
        draw.curve(ax, row, i + np.linspace(-0.25, 0.25, len(row)), linestyle="none")
    ax.axvline(floor, **STYLES["guide"])
    draw.legend(figure, [("ours", "Algorithm 5 on one signal"), ("guide", "πν")])
    return figure
