"""Figures of lesson 11."""

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from ..._checks import Matrix, Vector
from ...experiments import Runs
from ...geometry import Band, sign
from ...learners.chow import HermiteThreshold
from ...learners.daniely import PatchedHalfspace
from ...marginals import Gaussian, Marginal
from ...problem import Problem
from ...theory.heavy_tails import share_outside
from .. import draw
from ..canvas import new_figure
from ..scene import Update
from ..style import STYLES

Polynomial = Callable[[Matrix], Vector]
Labelled = tuple[Matrix, Vector]

SHOWN = 450  # points in a panel


def _zero_set(ax: Axes, polynomial: Polynomial) -> None:
    """The target's curved boundary, in the style of w*."""
    xs, ys = np.meshgrid(np.linspace(*ax.get_xlim(), 80), np.linspace(*ax.get_ylim(), 80))
    values = polynomial(np.column_stack([xs.ravel(), ys.ravel()])).reshape(xs.shape)
    for line in contour_generator(xs, ys, values, line_type="Separate").lines(0):
        x, y = np.asarray(line).T
        draw.curve(ax, x, y, "w_star")


def _planted(ax: Axes, x: Vector, label: float, weight: float = 1.0) -> None:
    """A pile of planted points. The marker's area inside the ring shows the weight that they keep."""
    draw.curve(ax, x[:1], x[1:], "flipped", markersize=22, markeredgewidth=1.2, zorder=6)
    style = "positive" if label > 0 else "negative"
    draw.curve(ax, x[:1], x[1:], style, markersize=14 * math.sqrt(weight), zorder=6)


def opening(problem: Problem, w: Vector, heavy: Matrix, target: Polynomial, sample: Labelled) -> Figure:
    """The three questions of the lesson. The first row of `sample` is a planted point."""
    figure = new_figure(390)
    best, tails, curved = figure.subplots(1, 3)
    draw.plane(best, 2.6, "1. Twice the best error")
    X, y = problem.sample(SHOWN)
    draw.points(best, X, y, flipped=y != problem.clean_labels(X))
    draw.boundary(best, w, "w")
    draw.plane(tails, 6, "2. Heavy tails")
    draw.points(tails, heavy, problem.clean_labels(heavy))
    turn = np.linspace(0, 2 * math.pi, 100)
    draw.curve(tails, 4 * np.cos(turn), 4 * np.sin(turn), "guide")
    for ax in (best, tails):
        draw.boundary(ax, problem.w_star, "w_star")
    draw.plane(curved, 3.6, "3. A curved boundary")
    X, y = sample
    draw.points(curved, X[-SHOWN:], y[-SHOWN:])
    _zero_set(curved, target)
    _planted(curved, X[0], y[0])
    names = [("flipped", "flipped or planted"), ("w_star", "target"), ("w", "ABL'14"), ("guide", "‖x‖ = 4")]
    draw.legend(figure, ["positive", "negative", *names])
    return figure


def patched(figure: Figure) -> Update:
    """A halfspace and its patch. `update` takes (problem, patched halfspace, 2 × 2 scores in units of ν)."""
    panels = figure.subplot_mosaic([["plane", "error"], ["plane", "truth"]], width_ratios=[2.1, 1])
    plane, bars = panels["plane"], [panels["error"], panels["truth"]]
    draw.plane(plane, 2.7, "The patched halfspace h", height=1.5)
    for ax, title in zip(bars, ["Error on noisy labels", "Disagreement with w*"], strict=True):
        ax.set(xlim=(0, 3), ylim=(1.6, -0.6), title=title)
        ax.set_xticks(range(4), ["0", "ν", "2ν", "3ν"])
        ax.set_yticks([0, 1], ["w", "h"])
        ax.axvline(1, **STYLES["w_star"] | {"linewidth": 1})  # not dotted, which means the band here
    tints = [("says_positive", "h says +1"), ("says_negative", "h says −1")]
    draw.legend(figure, [*tints, "flipped", "w_star", ("w", "w of ABL'14"), ("guide", "band's edges")])

    def update(result: tuple[Problem, PatchedHalfspace, Matrix]) -> None:
        problem, h, scores = result
        X, y = problem.sample(SHOWN)
        w, gamma = h.band.w, h.band.gamma
        draw.regions(plane, lambda Z: np.clip(h.score(Z), -0.2, 0.2), cells=90)
        draw.points(plane, X, y, flipped=y != problem.clean_labels(X))
        draw.boundary(plane, problem.w_star, "w_star")
        draw.boundary(plane, w, "w")
        along = np.outer([-9, 9], [w[1], -w[0]])
        for edge in (-gamma, gamma):
            ends = along + edge * w
            draw.curve(plane, ends[:, 0], ends[:, 1], "guide", linewidth=2.2)
        for ax, pair in zip(bars, scores, strict=True):
            for row, (value, style) in enumerate(zip(pair, ("w", "second"), strict=True)):
                ax.add_artist(Rectangle((0, row - 0.3), value, 0.6, color=STYLES[style]["color"]))
                ground = {"facecolor": "white", "edgecolor": "none", "pad": 1}
                ax.text(min(value, 2.35) + 0.08, row, f"{value:.1f}ν", va="center", bbox=ground)

    return update


def contest(adversaries: Sequence[str], scores: Mapping[str, Matrix]) -> Figure:
    """Each learner's scores have the shape (adversary, seed, measure). Every run is a marker."""
    figure = new_figure(380)
    styles = ["ours", "second", "third"]
    titles = ["Error on noisy labels, over that of w*", "Disagreement with w*"]
    for measure, (ax, title) in enumerate(zip(figure.subplots(1, 2), titles, strict=True)):
        ax.set(title=title, xlim=(-0.5, len(adversaries) - 0.5))
        ax.set_xticks(range(len(adversaries)), adversaries)
        ax.grid(True, axis="y")
        for shift, style, runs in zip((-0.25, 0, 0.25), styles, scores.values(), strict=True):
            for place, values in enumerate(runs[:, :, measure]):
                x = place + shift + np.linspace(-0.05, 0.05, len(values))
                draw.curve(ax, x, values, style, linestyle="none", markersize=7, alpha=0.8)
    figure.axes[0].axhline(1, **STYLES["guide"])
    figure.axes[0].set_ylim(bottom=0)
    draw.legend(figure, [*zip(styles, scores, strict=True), ("guide", "OPT")])
    return figure


def tails(figure: Figure) -> Update:
    """A wedge that leaves its band. `update` takes (law, points, θ, γ)."""
    plane, shares = figure.subplots(1, 2, width_ratios=[1.35, 1])
    draw.plane(plane, 8, "A wedge and its band", height=4.6)
    draw.log_axes(shares, xlim=(0, 12), ylim=(1e-5, 1.5), xlabel="band width γ/θ")
    shares.set_title("Share outside the band")
    escaped = [("flipped", "outside the band"), ("ours", "this law"), ("second", "Gaussian")]
    draw.legend(figure, ["band", ("disagreement", "wedge"), *escaped])
    widths = np.linspace(0, 12, 37)

    def update(result: tuple[Marginal, Matrix, float, float]) -> None:
        law, X, theta, gamma = result
        band, other = Band([0, 1], gamma), np.array([-math.sin(theta), math.cos(theta)])
        draw.band(plane, band)
        draw.wedge(plane, band.w, other)
        draw.points(plane, X[:1500])
        wedge = X[sign(X @ band.w) != sign(X @ other)]
        outside = wedge[~band.contains(wedge)]
        draw.curve(plane, outside[:, 0], outside[:, 1], "unlabelled", color="black")
        draw.curve(plane, outside[:, 0], outside[:, 1], "flipped")
        draw.note(plane, f"outside: {len(outside):,} of the wedge's {len(wedge):,} points")
        for marginal, style in [(Gaussian(2), "second"), (law, "ours")]:
            values = [max(share_outside(marginal, theta=theta, gamma=C * theta), 1e-9) for C in widths]
            draw.curve(shares, widths, values, style, markevery=6)
        draw.curve(shares, [gamma / theta] * 2, [1e-5, 1.5], "guide")
        percent = 100 * share_outside(law, theta=theta, gamma=gamma)
        draw.note(shares, f"this law: {percent:.2g}%" if percent >= 0.001 else "this law: < 0.001%", x=0.98)

    return update


def tail_contest(panels: Mapping[str, Mapping[str, Runs]], dofs: Sequence[float]) -> Figure:
    """For each adversary, each learner's disagreement in units of ν as the tails grow heavier."""
    figure = new_figure(360)
    styles, x = ["ours", "second", "third", "fourth"], range(len(dofs))
    for ax, (title, results) in zip(figure.subplots(1, 2, sharey=True), panels.items(), strict=True):
        ax.set(title=title, xlabel="degrees of freedom κ (heavier tails →)")
        ax.set_xticks(x, [f"{dof:g}" for dof in dofs])
        ax.grid(True)
        for style, runs in zip(styles, results.values(), strict=True):
            draw.spread(ax, x, runs.scores, style)
    figure.axes[0].set_ylabel("disagreement / ν")
    draw.legend(figure, list(zip(styles, results, strict=True)))
    return figure


def chow(figure: Figure) -> Update:
    """Three classifiers. `update` takes (target, sample, planted points' weight, classifiers, errors)."""
    panels = figure.subplots(1, 3)
    for ax, title in zip(panels, ["Rebuild, no filter", "Filter, no rebuilding", "Both"], strict=True):
        draw.plane(ax, 3.5, title)
        ax.set_xlim(-2.5, 4.5)
    names = [("w_star", "target"), ("flipped", "the pile, sized by its weight")]
    draw.legend(figure, ["says_positive", "says_negative", *names])

    def update(result: tuple[Polynomial, Labelled, float, Sequence[HermiteThreshold], Vector]) -> None:
        target, (X, y), kept, classifiers, errors = result
        for ax, h, error, weight in zip(panels, classifiers, errors, (1, kept, kept), strict=True):
            draw.regions(ax, h.score, cells=45)
            _zero_set(ax, target)
            if not math.isnan(kept):
                _planted(ax, np.minimum(X[0], 4.1), y[0], weight)
            draw.note(ax, f"disagreement {error:.1%}")
        if not math.isnan(kept):
            draw.note(panels[-1], f"weight kept {kept:.0%}", y=0.03)

    return update


def by_length(lengths: Sequence[float], errors: Mapping[str, Matrix], eta: float) -> Figure:
    """Each learner's errors have the shape (length, seed)."""
    figure = new_figure(400)
    ax = figure.add_subplot()
    draw.log_axes(ax, "xy", xlabel="distance of the planted points from the origin", ylabel="disagreement")
    ax.set_xticks(lengths)
    styles = ["ours", "second", "third", "fourth"]
    for style, runs in zip(styles, errors.values(), strict=True):
        draw.spread(ax, lengths, runs, style)
    ax.axhline(eta, **STYLES["guide"])
    draw.legend(figure, [*zip(styles, errors, strict=True), ("guide", "η")])
    return figure
