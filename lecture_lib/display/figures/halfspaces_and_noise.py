"""Figures of lesson 01."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..._checks import Matrix, Vector
from ...experiments import Runs
from ...geometry import angle
from ...loop import Fit
from ...problem import Problem
from .. import draw
from ..canvas import new_figure
from ..scene import Update
from ..style import AREAS, CURVES, STYLES

DISTANCE = "distance to w*"
WRONG = ("flipped", "wrong label")


def _scatter(ax: Axes, problem: Problem, X: Matrix, y: Vector) -> None:
    draw.points(ax, X, y, flipped=y != problem.clean_labels(X))
    draw.boundary(ax, problem.w_star, "w_star")


def opening(panels: Mapping[str, tuple[Problem, Matrix, Vector, Fit]]) -> Figure:
    """For each titled panel, a sample and the boundary that averaging finds."""
    figure = new_figure(400)
    for ax, (title, (problem, X, y, fit)) in zip(figure.subplots(1, 3), panels.items(), strict=True):
        draw.plane(ax, 2.8, title)
        _scatter(ax, problem, X, y)
        draw.boundary(ax, np.asarray(fit.w), "rival", zorder=5)
    draw.legend(figure, ["positive", "negative", WRONG, ("w_star", "the truth"), ("rival", "learned")])
    return figure


def measures(problem: Problem, X: Matrix, y: Vector, w: Vector) -> Figure:
    """Two halfspaces among the points, and their two normals on the unit circle."""
    figure = new_figure(390, 860)
    points, vectors = figure.subplots(1, 2)
    draw.plane(points, 2.6, f"Disagreement {problem.disagreement(w):.2f}")
    draw.wedge(points, w, problem.w_star)
    _scatter(points, problem, X, y)
    draw.boundary(points, w)
    draw.plane(vectors, 1.25, f"Angle θ = {angle(w, problem.w_star):.2f}, distance {problem.distance(w):.2f}")
    turn = np.linspace(0, 2 * np.pi, 200)
    draw.curve(vectors, np.cos(turn), np.sin(turn), "guide")
    draw.curve(vectors, [w[0], problem.w_star[0]], [w[1], problem.w_star[1]], "third", marker="")
    for v, style, name in [(problem.w_star, "w_star", "w*"), (w, "w", "w")]:
        draw.boundary(vectors, v, style, linewidth=1)
        draw.arrow(vectors, v, style)
        x, height = 1.12 * v
        vectors.text(x, height, name, ha="center", va="center", color=STYLES[style]["color"])
    x, height = 0.2 * (w + problem.w_star)
    vectors.text(x, height, "θ", ha="center", va="center")
    names = [("w_star", "boundary of w*"), ("w", "boundary of w")]
    draw.legend(figure, ["positive", "negative", *names, "disagreement"])
    return figure


def one_flip(figure: Figure) -> Update:
    """`update` takes (problem, X, y, the program's vector or None, turns in degrees, mistakes at each)."""
    points, counts = figure.subplots(1, 2, width_ratios=[1, 1.35])
    draw.plane(points, 2.8, "The sample")
    counts.set(xlim=(-40, 40), ylim=(-0.5, 10.5), title="Mistakes on the sample", ylabel="mistakes of w")
    counts.set_xlabel("angle from w* to w, in degrees anticlockwise")
    counts.grid(True)
    names = [("w", "the program's w"), ("ball", "consistent")]
    draw.legend(figure, ["positive", "negative", "flipped", "w_star", *names])

    def update(result: tuple[Problem, Matrix, Vector, Vector | None, Vector, Vector]) -> None:
        problem, X, y, v, turns, mistakes = result
        _scatter(points, problem, X, y)
        draw.curve(counts, turns, mistakes, "fourth", marker="", drawstyle="steps-mid")
        draw.curve(counts, [0, 0], [-1, 11], "w_star")
        if v is None:
            draw.note(points, "no consistent halfspace", color=STYLES["third"]["color"])
            return
        counts.fill_between(turns, -1, 11, where=mistakes == 0, **{**AREAS["ball"], "linewidth": 0})
        draw.boundary(points, v)
        draw.curve(counts, [np.degrees(np.arctan2(-v @ problem.u, v @ problem.w_star))] * 2, [-1, 11], "w")
        draw.note(points, f"disagreement {problem.disagreement(v):.3f}")

    return update


def sample_size(by_dimension: Mapping[int, Runs], per_dimension: Sequence[int]) -> Figure:
    """The program's disagreement against n, and against n/d."""
    figure = new_figure(370)
    raw, scaled = figure.subplots(1, 2, sharey=True)
    draw.log_axes(raw, "xy", xlabel="examples n", ylabel="disagreement", title="Each dimension has its curve")
    draw.log_axes(scaled, "xy", xlabel="examples per dimension, n/d", title="Against n/d they nearly agree")
    ratios = np.array(per_dimension)
    for style, (d, runs) in zip(CURVES, by_dimension.items(), strict=False):
        draw.spread(raw, d * ratios, runs.scores, style)
        draw.spread(scaled, ratios, runs.scores, style)
    draw.curve(scaled, ratios, 1 / ratios, "bound")
    scaled.set_xticks(ratios)
    names = [(style, f"d = {d}") for style, d in zip(CURVES, by_dimension, strict=False)]
    draw.legend(figure, [*names, ("bound", "d/n")])
    return figure


def squeeze(along: Vector, length: Vector, floor: Vector, ceiling: Vector) -> Figure:
    """The perceptron's v·w* and ‖v‖ after each update, between the proof's two bounds."""
    figure = new_figure(340, 760)
    ax = figure.add_subplot()
    draw.log_axes(ax, "xy", xlabel="updates k", title="The run must end before the two bounds cross")
    for values, style in [(ceiling, "bound"), (floor, "guide"), (along, "third"), (length, "ours")]:
        draw.curve(ax, np.arange(1, len(values) + 1), values, style, markevery=0.07)
    draw.curve(ax, [len(length)], [length[-1]], "ours", markersize=11)
    draw.legend(figure, [("bound", "R√k"), ("ours", "‖v‖"), ("third", "v·w*"), ("guide", "kμ")])
    return figure


def noise_models(figure: Figure) -> Update:
    """Six noise models on the same points. `update` takes six of (parameter as text, problem, X, y)."""
    titles = [
        "Random",
        "Massart: quadrants",
        "Tsybakov",
        "Adversarial: wedge",
        "Adversarial: far",
        "Malicious",
    ]
    panels = list(figure.subplots(2, 3).flat)
    for ax, title in zip(panels, titles, strict=True):
        draw.plane(ax, 3.7, title, height=2.55)
    draw.legend(figure, ["positive", "negative", WRONG, "w_star"])

    def update(result: Sequence[tuple[str, Problem, Matrix, Vector]]) -> None:
        for ax, (text, problem, X, y) in zip(panels, result, strict=True):
            _scatter(ax, problem, X, y)
            draw.note(ax, f"{text}: {np.mean(y != problem.clean_labels(X)):.0%} wrong", 0.99, 0.02, size=11)

    return update


def averaging(figure: Figure) -> Update:
    """`update` takes (problem, X, y, E[y·x], sample sizes, distances of shape (sizes, runs))."""
    points, curves = figure.subplots(1, 2, width_ratios=[1, 1.35])
    draw.plane(points, 2.8, "With unlimited data")
    draw.log_axes(curves, "xy", xlim=(8, 13_000), ylim=(1e-3, 2), xlabel="examples n", ylabel=DISTANCE)
    curves.set_title("With n examples")
    names = [("rival", "averaging, in the limit"), ("second", "averaging")]
    draw.legend(figure, ["positive", "negative", "flipped", "w_star", *names])

    def update(result: tuple[Problem, Matrix, Vector, Vector, Vector, Matrix]) -> None:
        problem, X, y, mean, sizes, distances = result
        _scatter(points, problem, X, y)
        draw.boundary(points, mean, "rival", zorder=5)
        draw.spread(curves, sizes, distances, "second")
        bias = problem.distance(mean)
        if bias >= 0.005:
            draw.curve(curves, [1, 1e5], [bias, bias], "rival")
        draw.note(curves, f"distance in the limit: {bias:.2f}", y=0.03)

    return update


def contest(panels: Mapping[str, Mapping[str, Runs]], sizes: Sequence[int]) -> Figure:
    """For each titled noise model, each learner's distance against n."""
    figure = new_figure(500)
    styles = {"linear program": "ours", "perceptron": "third", "averaging": "second"}
    for ax, (title, results) in zip(
        figure.subplots(2, 3, sharex=True, sharey=True).flat, panels.items(), strict=True
    ):
        draw.log_axes(ax, "xy", title=title, xticks=sizes, xlabel="examples n", ylabel=DISTANCE)
        ax.label_outer()
        for name, runs in results.items():
            draw.spread(ax, sizes, runs.scores, styles[name])
    draw.legend(figure, [(style, name) for name, style in styles.items()])
    return figure
