"""Figures of lesson 03."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..._checks import Matrix, Vector
from ...experiments import Runs
from ...geometry import Band
from ...theory.log_concave import Lemma2Constants
from .. import draw
from ..canvas import new_figure
from ..scene import Update
from ..style import AREAS, CURVES, STYLES

U, V = ("w", "boundary of u"), ("w_star", "boundary of v")


class Trace(NamedTuple):
    """A measured curve, and the place on it that a slider has chosen."""

    x: Sequence[float]
    y: Sequence[float]
    at: float


def _trace(ax: Axes, trace: Trace, text: str, **place: float) -> None:
    """Draw the curve with a dot at the chosen place, whose height fills in `text`."""
    height = trace.y[list(trace.x).index(trace.at)]
    draw.curve(ax, trace.x, trace.y, marker="")
    draw.curve(ax, trace.at, height, markersize=10)
    draw.note(ax, text.format(height), **place)


def _scene(ax: Axes, X: Matrix, band: Band, v: Vector) -> None:
    draw.band(ax, band)
    draw.wedge(ax, band.w, v)
    for edge in (-band.gamma, band.gamma):  # the wedge would hide where the band ends
        ends = edge * band.w + np.outer([-draw.FAR, draw.FAR], [-band.w[1], band.w[0]])
        draw.curve(ax, ends[:, 0], ends[:, 1], "guide", linestyle="-", linewidth=1)
    draw.curve(ax, X[:, 0], X[:, 1], "unlabelled", color=STYLES["guide"]["color"], markersize=2.5)
    draw.boundary(ax, band.w, "w", linewidth=1.5)
    draw.boundary(ax, v, "w_star", linewidth=1.5)


def gallery(samples: Mapping[str, Matrix], band: Band, v: Vector, notes: Sequence[str] = ()) -> Figure:
    """One panel for each law in the plane, all with the same band and the same wedge."""
    figure = new_figure(110 + 900 // len(samples))
    panels = figure.subplots(1, len(samples))
    for ax, (name, X) in zip(panels, samples.items(), strict=True):
        draw.plane(ax, 3.4, name)
        _scene(ax, X[:900], band, v)
    for ax, text in zip(panels, notes, strict=False):
        draw.note(ax, text, x=0.98, y=0.02, size=11)
    draw.legend(figure, [U, V, ("band", "band around u"), ("disagreement", "wedge where they disagree")])
    return figure


def densities(s: Vector, curves: Mapping[str, Vector], floor: Vector, ceiling: Vector) -> Figure:
    """Densities on the line, on a plain scale, and on a logarithmic one between a floor and a ceiling."""
    figure = new_figure(340)
    plain, logarithmic = figure.subplots(1, 2)
    plain.set(xlabel="s", ylabel="density f(s)", title="Four densities with mean 0 and variance 1")
    draw.log_axes(logarithmic, xlabel="s", ylim=(1e-3, 3.5), title="On a log scale none curves upwards")
    for style, f in zip(CURVES, curves.values(), strict=False):
        for ax in (plain, logarithmic):
            draw.curve(ax, s, np.maximum(f, 1e-9), style, markevery=len(s) // 10)
    draw.curve(logarithmic, s, np.maximum(floor, 1e-9), "guide")
    draw.curve(logarithmic, s, ceiling, "bound")
    draw.legend(figure, [*zip(CURVES, curves, strict=False), ("guide", "a floor"), ("bound", "a ceiling")])
    return figure


def projection(figure: Figure) -> Update:
    """The law of w·x. `update` takes ((s, density), (s, tail), the trace of mass/γ against γ)."""
    density, mass, tail = figure.subplots(1, 3)
    draw.log_axes(density, xlim=(-4, 4), ylim=(3e-3, 1.5), xlabel="s", title="Part 1: density of w·x")
    draw.log_axes(mass, "x", xlim=(0.04, 5), ylim=(0, 2.4), xlabel="γ", title="Part 3: band's mass ÷ γ")
    draw.log_axes(tail, xlim=(0, 8), ylim=(1e-4, 3), xlabel="s", title="Lemma 16: Pr[w·x ≥ s]")
    draw.curve(density, [-4, 4], [1, 1], "bound")
    draw.curve(mass, [0.04, 5], [2, 2], "bound")
    draw.curve(mass, [0.04, 1], [3**-0.5] * 2, "guide")
    draw.curve(tail, [0, 8], np.exp([1, -7]), "bound")
    draw.legend(figure, [("ours", "measured"), ("bound", "upper bound"), ("guide", "1/√3"), "band"])

    def update(result: tuple[tuple[Vector, Vector], tuple[Vector, Vector], Trace]) -> None:
        histogram, tails, ratios = result
        for ax, (s, height) in [(density, histogram), (tail, tails)]:
            draw.curve(ax, s, np.maximum(height, 1e-9), marker="")
        density.axvspan(-ratios.at, ratios.at, **AREAS["band"])
        _trace(mass, ratios, "mass = {:.2f} γ")

    return update


def wedge(figure: Figure) -> Update:
    """Parts 2 and 4. `update` takes (X, band, v, disagreement against θ, share missed against γ/r)."""
    plane, total, missed = figure.subplots(1, 3, width_ratios=[1.25, 1, 1])
    draw.plane(plane, 3.4, "The wedge and the band")
    total.set(xlim=(0, 1.55), ylim=(0, 0.6), xlabel="angle θ", title="Part 2: disagreement")
    total.grid(True)
    draw.curve(total, [0, np.pi], [0, 1], "guide")
    draw.log_axes(
        missed, xlim=(0, 4.2), ylim=(8e-4, 2.5), xlabel="half-width γ/r", title="Part 4: share outside"
    )
    draw.legend(figure, [U, V, "band", ("disagreement", "wedge"), ("ours", "measured"), ("guide", "θ/π")])

    def update(result: tuple[Matrix, Band, Vector, Trace, Trace]) -> None:
        X, band, v, by_angle, by_width = result
        _scene(plane, X[:900], band, v)
        _trace(total, by_angle, "{:.1%} of all points")
        _trace(missed, by_width, "{:.1%} of the wedge", x=0.98)

    return update


def inside_band(figure: Figure) -> Update:
    """Part 5 and the band's law. `update` takes (X, band, v, points as (t, s), text, ratio by γ)."""
    plane, stretched, moment = figure.subplots(1, 3, width_ratios=[1.2, 1.1, 1])
    draw.plane(plane, 3.4, "The band")
    stretched.set(xlim=(-3.4, 3.4), ylim=(-1.05, 1.5), xlabel="t, along the band", title="Its law, stretched")
    stretched.set_yticks([-1, 0, 1], ["−γ", "0", "γ"])
    stretched.set_ylabel("s, across the band", labelpad=-4)
    draw.log_axes(moment, "x", xlim=(0.04, 1.2), ylim=(0, 2.4), xlabel="γ", title="E(v·x)² ÷ (r² + γ²)")
    moment.set_xticks([0.05, 0.2, 1])
    draw.legend(figure, [U, V, "band", ("disagreement", "wedge"), ("ours", "measured")])

    def update(result: tuple[Matrix, Band, Vector, Matrix, str, Trace]) -> None:
        X, band, v, inside, summary, ratios = result
        _scene(plane, X[:900], band, v)
        draw.points(stretched, inside[:600] / [1, band.gamma])
        draw.note(stretched, summary, y=1, size=11)
        _trace(moment, ratios, "ratio {:.2f}")

    return update


def constants(dims: Sequence[int], found: Mapping[str, Sequence[Lemma2Constants]]) -> Figure:
    """Each measured constant against the dimension, with one curve for each law."""
    figure = new_figure(500)
    panels = {
        "C1": ("C₁: least disagreement ÷ θ", 0, 0.4),
        "C3": ("C₃: least band mass ÷ γ", 0, 0.8),
        "C2": ("C₂: most band mass ÷ γ", 0, 1.6),
        "C5": ("C₅: widest band needed ÷ r", 0, 3),
        "C7": ("C₇: most E(v·x)² ÷ (r² + γ²)", 0, 2.2),
        "tail": ("c in the tail bound exp(c − s)", -1, 1.1),
    }
    grid = figure.subplots(2, 3, sharex=True)
    for ax, (field, (title, low, high)) in zip(grid.flat, panels.items(), strict=True):
        draw.log_axes(ax, "x", title=title, ylim=(low, high), xticks=dims)
        for style, row in zip(CURVES, found.values(), strict=False):
            draw.curve(ax, dims, [getattr(entry, field) for entry in row], style)
    for ax in grid[1]:
        ax.set_xlabel("dimension d")
    grid[1, 2].axhline(1, **STYLES["bound"])
    draw.legend(figure, [*zip(CURVES, found, strict=False), ("bound", "Lemma 16")])
    return figure


def recovery(labels: Sequence[int], results: Mapping[str, Runs]) -> Figure:
    """One learner's distance to w* against its labels, with one curve for each law."""
    figure = new_figure(360, 700)
    ax = figure.add_subplot()
    draw.log_axes(ax, "xy", xlabel="clean labels", ylabel="distance to w*", title="Do the labels reveal w*?")
    for style, runs in zip(CURVES, results.values(), strict=False):
        draw.spread(ax, labels, runs.scores, style)
    draw.legend(figure, list(zip(CURVES, results, strict=False)))
    return figure
