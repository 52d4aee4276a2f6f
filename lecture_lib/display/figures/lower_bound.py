"""Figures of lesson 09."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Polygon

from ..._checks import Matrix, Vector
from ...experiments import Runs
from ...theory.log_concave import direction
from ...theory.lower_bound import SectorNoise, regions
from .. import draw
from ..canvas import in_house_style, new_figure
from ..scene import Update
from ..style import AREAS, CURVES, GREY, STYLES

W_STAR = direction(0)
RIVALS = CURVES[1:]  # purple is kept for Algorithm 1

# In the lesson's order. The hinge and the sigmoid have these colours in the later figures too.
LOSS_STYLES: list[dict[str, Any]] = [
    STYLES["fifth"],  # logistic
    STYLES["second"],  # hinge
    STYLES["fourth"],  # square
    {**STYLES["fourth"], "linestyle": "--", "markerfacecolor": "white"},  # the same up to m = 1
    STYLES["sixth"],  # exponential
    STYLES["third"],  # sigmoid
]


@in_house_style
def _disc(ax: Axes, title: str) -> None:
    draw.plane(ax, 1.12, title)
    ax.spines[:].set_visible(False)
    ax.add_artist(Circle((0, 0), 1, fill=False, edgecolor=GREY))


@in_house_style
def _sectors(ax: Axes, start: float, end: float, area: str, **changes: Any) -> None:
    phi = np.linspace(start, end, 40)
    half = np.vstack([[0, 0], np.column_stack([np.cos(phi), np.sin(phi)])])
    ax.add_artist(Polygon(np.vstack([half, -half]), **{**AREAS[area], **changes}))


def _tilted(ax: Axes, noise: SectorNoise, theta: float) -> None:
    _sectors(ax, 0, noise.psi, "band")
    draw.boundary(ax, W_STAR, "w_star")
    draw.boundary(ax, direction(theta), "rival")


def opening(noise: SectorNoise, X: Matrix, y: Vector, theta: float, angles: Vector, L: Vector) -> Figure:
    """A noisy sample with the loss's favourite boundary, beside the loss against the angle."""
    figure = new_figure(420)
    left, right = figure.subplots(1, 2, width_ratios=[1, 1.3])
    _disc(left, "Flips in two opposite sectors")
    _tilted(left, noise, theta)
    draw.points(left, X, y, flipped=y * X[:, 1] < 0)
    right.set(
        xlabel="angle θ from w* to w, in radians",
        ylabel="mean logistic loss",
        title="With infinitely many labels",
    )
    draw.curve(right, angles, L, "second", marker="")
    right.axvline(0, **STYLES["w_star"])
    right.axvline(theta, **STYLES["rival"])
    draw.legend(
        figure, ["positive", "negative", "flipped", ("band", "noisy"), "w_star", ("rival", "least loss")]
    )
    return figure


def losses(m: Vector, values: Mapping[str, Vector]) -> Figure:
    """Losses on a grid of margins that is symmetric about 0, beside what a mistake adds to each."""
    figure = new_figure(420)
    left, right = figure.subplots(1, 2)
    left.set(xlabel="margin m", title="The loss ℓ(m)", ylim=(-0.1, 3))
    right.set(xlabel="distance m from the boundary", title="The gap g(m) = ℓ(−m) − ℓ(m)")
    for i, (style, (name, loss)) in enumerate(zip(LOSS_STYLES, values.items(), strict=False)):
        marks = {"markevery": (len(m) * i // 60, len(m) // 10), "markersize": 7}  # staggered: curves overlap
        left.plot(m, loss, **style, **marks, label=name)
        right.plot(m[m >= 0], (loss[::-1] - loss)[m >= 0], **style, **marks)
    figure.legend(loc="outside lower center", ncols=3, handlelength=3)
    return figure


def construction(figure: Figure) -> Update:
    """Regions A to D, and the threshold. `update` takes (noise, values of α, η(α), Equation 16's terms)."""
    disc, plot = figure.subplots(1, 2, width_ratios=[1, 1.25])
    _disc(disc, "The four regions")
    plot.set(xlim=(0, 1.03), ylim=(-0.02, 0.6), xlabel="rival's angle α", ylabel="flip probability η")
    plot.set(title="Above the curve, the rival beats w*", yticks=np.arange(6) / 10)
    entries: list[str | tuple[str, str]] = [
        ("disagreement", "A: noisy"),
        ("band", "B: noisy"),
        "w_star",
        ("rival", "rival w(α)"),
        ("ours", "your α and η"),
        ("bound", "threshold η(α)"),
    ]
    draw.legend(figure, entries)
    grounds = {"A": "white", "B": AREAS["band"]["facecolor"]}  # behind letters that a line or dots cross

    def update(result: tuple[SectorNoise, Sequence[float], Sequence[float], tuple[float, float]]) -> None:
        noise, alphas, thresholds, (pays, saves) = result
        sectors = regions(noise.alpha)
        _tilted(disc, noise, noise.alpha)
        _sectors(disc, *sectors["A"], "disagreement")
        _sectors(disc, *sectors["C"], "band", facecolor="none", edgecolor=GREY, hatch="..", zorder=1)
        for name, (start, end) in sectors.items():
            # A and C can be too thin for a letter, and C covers the end of B.
            phi = max((start + sectors["C"][0]) / 2, start + 0.22) if name == "B" else (start + end) / 2
            place = (0.65 if name in "BD" else 1.08) * np.array([np.cos(phi), np.sin(phi)])
            ground = (
                {"facecolor": grounds[name], "edgecolor": "none", "pad": 0.5} if name in grounds else None
            )
            for x, y in (place, -place):
                disc.text(x, y, name, size=15, ha="center", va="center", zorder=9, bbox=ground)
        draw.curve(plot, alphas, thresholds, "bound")
        draw.curve(plot, noise.alpha, noise.max_rate, markersize=12)
        winner = "the rival wins" if saves > pays else "w* wins"
        draw.note(plot, f"pays {pays:.2g} on A, saves {saves:.2g} on C: {winner}", y=0.99)

    return update


def landscape(figure: Figure) -> Update:
    """The loss against the angle. `update` takes (noise, angles, scaled L, excess error, minimizer)."""
    disc, plot = figure.subplots(1, 2, width_ratios=[1, 1.25])
    _disc(disc, "The best boundary, by the loss")
    plot.set(xlim=(-0.4, 1.2), ylim=(-0.14, 0.16), xlabel="angle θ", title="How much worse than w* is w(θ)?")
    plot.grid(True)
    plot.axhline(0, color=GREY, linewidth=1)
    entries: list[str | tuple[str, str]] = [("band", "noisy"), "w_star", ("rival", "least loss")]
    draw.legend(figure, [*entries, ("second", "by the loss"), ("bound", "by the error")])

    def update(result: tuple[SectorNoise, Vector, Vector, Vector, float]) -> None:
        noise, angles, L, excess, theta = result
        _tilted(disc, noise, theta)
        draw.curve(plot, angles, excess, "bound")
        draw.curve(plot, angles, L, "second", marker="")
        draw.curve(plot, theta, np.interp(theta, angles, L), "second", markersize=10)
        draw.note(plot, f"least loss at θ = {theta:z.3f}", x=0.02, y=0.02)

    return update


def widths(scales: Vector, angles: Mapping[str, Sequence[float]]) -> Figure:
    """The minimizer's angle against the width of the loss."""
    figure = new_figure(360, 700)
    ax = figure.add_subplot()
    draw.log_axes(ax, "xy", xlabel="width τ or σ", ylabel="angle θ of the minimizer")
    ax.set_yticks([0.001, 0.01, 0.1, 0.2])
    for style, row in zip(RIVALS, angles.values(), strict=False):
        draw.curve(ax, scales, row, style)
    draw.legend(figure, list(zip(RIVALS, angles, strict=False)))
    return figure


def contest(sizes: Sequence[int], results: Mapping[str, Runs], limits: Sequence[float]) -> Figure:
    """Distance against labels: one-shot learners, then Algorithm 1 on a pool and on a stream."""
    figure = new_figure(460)
    ax = figure.add_subplot()
    draw.log_axes(ax, "xy", xlabel="label budget n", ylabel="distance to w*", xticks=sizes)
    styles = [*RIVALS[: len(results) - 2], "sixth", "ours"]
    for style, runs in zip(styles, results.values(), strict=True):
        draw.spread(ax, sizes, runs.scores, style)
    for limit in limits:
        ax.axhline(limit, **STYLES["bound"], zorder=1)
    draw.legend(figure, [*zip(styles, results, strict=True), ("bound", "limit by quadrature")], 3)
    return figure
