"""Figures of lesson 13."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from ..._checks import Matrix, Vector
from ...theory.log_concave import tail
from .. import draw
from ..canvas import new_figure
from ..scene import Update
from ..style import STYLES

OURS = "our estimator"
# For each learner, the style of its curve and the dashes of its boundary.
LEARNERS: dict[str, tuple[str, Any]] = {
    OURS: ("ours", STYLES["w"]["linestyle"]),
    "logistic": ("second", STYLES["rival"]["linestyle"]),
    "linear SVM": ("third", ":"),
    "random forest": ("fourth", "-"),
}
ERROR = "error on clean test labels"
CLASSES: list[str | tuple[str, str]] = [("positive", "malignant"), ("negative", "benign"), "flipped"]


class Trial(NamedTuple):
    """Training rows in the plane, and the linear models that were fitted to them, with their test errors."""

    X: Matrix
    y: Vector
    flipped: Vector
    models: Mapping[str, Any]
    errors: Mapping[str, float]


def _tumours(ax: Axes, title: str) -> None:
    ax.set(xlim=(0, 3000), ylim=(0.065, 0.23), xlabel="worst area", ylabel="worst smoothness", title=title)
    ax.set(xticks=[0, 1000, 2000, 3000], yticks=[0.1, 0.15, 0.2])


def _rows_and_boundaries(ax: Axes, trial: Trial) -> None:
    draw.points(ax, trial.X, trial.y, trial.flipped)
    heights = np.array(ax.get_ylim())
    for name, model in trial.models.items():
        # The score is affine, so three points give it in the table's units, whatever the model's own are.
        origin, right, up = model.decision_function([[0, 0], [1, 0], [0, 1]])
        style, dashes = LEARNERS[name]
        if right != origin:
            areas = (origin + (up - origin) * heights) / (origin - right)
            draw.curve(ax, areas, heights, style, linestyle=dashes, marker="", linewidth=2.5)


def opening(clean: Trial, noisy: Trial) -> Figure:
    """The same rows with their own labels and with ours."""
    figure = new_figure(400)
    panels = {"The recorded diagnoses": clean, "After we flip some of them": noisy}
    for ax, (title, trial) in zip(figure.subplots(1, 2, sharey=True), panels.items(), strict=True):
        _tumours(ax, title)
        _rows_and_boundaries(ax, trial)
        errors = "".join(f"\n{name} {error:.0%}" for name, error in trial.errors.items())
        draw.note(ax, f"test error{errors}", x=0.98)
        ax.label_outer()
    draw.legend(figure, [*CLASSES, ("w", OURS), ("rival", "logistic")])
    return figure


def histograms(columns: Mapping[str, Vector]) -> Figure:
    """Each standardized column on a log scale, where a log-concave density would be one concave hill."""
    figure = new_figure(320)
    for ax, (title, values) in zip(
        figure.subplots(1, len(columns), sharey=True), columns.items(), strict=True
    ):
        draw.log_axes(ax, title=title, xlabel="standard deviations", ylabel="rows", ylim=(0.6, 2500))
        ax.hist(values, bins=17, color=STYLES["ours"]["color"], rwidth=0.9)
        ax.label_outer()
    return figure


def whitening(figure: Figure) -> Update:
    """Two columns, all variances, and the heaviest tail. `update` takes (table, the two columns' numbers)."""
    cloud, spectrum, tails = figure.subplots(1, 3, width_ratios=[0.85, 1, 1])
    draw.plane(cloud, 5, "Two of the columns")
    draw.log_axes(spectrum, title="Variance along each axis", xlim=(0, 1), ylim=(5e-5, 30))
    spectrum.set_xticks([0.1, 0.9], ["longest", "shortest"])
    spectrum.set_xlabel("principal axes")
    draw.curve(spectrum, [0, 1], [1, 1], "guide")
    draw.log_axes(tails, title="Heaviest tail of a column", xlim=(0, 20), ylim=(2e-4, 1.3))
    tails.set(xlabel="level s", ylabel="share of rows beyond s")
    levels = np.linspace(0, 20, 81)
    draw.curve(tails, levels, np.exp(1 - levels), "bound")
    draw.legend(figure, [("ours", "this table"), ("guide", "isotropic"), ("bound", "Lemma 16's bound")])

    def update(result: tuple[Matrix, Sequence[int]]) -> None:
        Z, pair = result
        across, up = Z[:, pair].T
        draw.curve(cloud, across, up, "unlabelled", color=STYLES["ours"]["color"], markersize=2.5)
        variances = np.linalg.eigvalsh(Z.T @ Z / len(Z))[::-1]
        draw.curve(spectrum, np.linspace(0.02, 0.98, len(variances)), variances, markersize=3)
        shares = np.max([tail(column[:, None], [side], levels) for column in Z.T for side in (1, -1)], axis=0)
        draw.curve(tails, levels, np.maximum(shares, 1e-9), marker="")
        draw.note(tails, f"farthest: {np.abs(Z).max():.0f}", x=0.98)

    return update


def one_trial(figure: Figure) -> Update:
    """Training rows and boundaries, beside the test errors. `update` takes a `Trial`."""
    rows, bars = figure.subplots(1, 2, width_ratios=[2, 1])
    _tumours(rows, "Training rows")
    names = list(LEARNERS)[:3]
    bars.set(xlim=(0, 0.85), ylim=(2.5, -0.5), xlabel=ERROR, xticks=[0, 0.25, 0.5, 0.75])
    bars.set_yticks(range(3), names)
    bars.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    draw.legend(figure, [*CLASSES, *((LEARNERS[name][0], name) for name in names)])
    for handle, name in zip(figure.legends[0].get_lines()[len(CLASSES) :], names, strict=True):
        handle.set(linestyle=LEARNERS[name][1], marker="")

    def update(trial: Trial) -> None:
        _rows_and_boundaries(rows, trial)
        draw.note(rows, f"kept: {trial.models[OURS].chosen_}", x=0.98)
        for i, name in enumerate(names):
            error = trial.errors[name]
            draw.curve(bars, [0, error], [i, i], LEARNERS[name][0], marker="", lw=22, solid_capstyle="butt")
            bars.text(min(error, 0.68) + 0.015, i, f"{error:.0%}", va="center", zorder=9)

    return update


def contest(panels: Mapping[str, tuple[str, Sequence[float], Sequence[Mapping[str, Vector]]]]) -> Figure:
    """Each titled panel is (axis label, settings, at each setting every learner's errors over the seeds)."""
    figure = new_figure(380)
    for ax, (title, (label, x, results)) in zip(
        figure.subplots(1, len(panels), sharey=True), panels.items(), strict=True
    ):
        for name, (style, _) in LEARNERS.items():
            draw.spread(ax, x, [errors[name] for errors in results], style)
        ax.set(title=title, xlabel=label, ylabel=ERROR, xticks=x)
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        ax.grid(True)
        ax.label_outer()
    figure.axes[0].set_ylim(bottom=0)
    draw.legend(figure, [(style, name) for name, (style, _) in LEARNERS.items()])
    return figure
