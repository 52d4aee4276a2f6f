"""Figures of lesson 12."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..._checks import Matrix, Vector
from ...experiments import Runs
from ...geometry import Band, unit
from ...learners.bfkv import DecisionList
from ...loop import Fit
from ...marginals import Gaussian
from ...noise import Tsybakov
from ...problem import Problem
from ...theory.tsybakov import rate_exponent
from .. import draw
from ..canvas import new_figure
from ..scene import Update
from ..style import CURVES, STYLES

DISTANCE = "distance to w*"
LEARNERS = {
    "sigmoid in the band": "ours",
    "the same, forgetful": "ours",
    "Active-Perceptron": "sixth",
    "hinge in the band": "third",
    "Algorithm 1": "fifth",
    "sigmoid SGD": "fourth",
    "logistic regression": "second",
}


def opening(problem: Problem, runs: Mapping[str, Fit], logistic: Sequence[Fit]) -> Figure:
    """Distance against labels, round by round for each run, and fit by fit for logistic regression."""
    figure = new_figure(380)
    ax = figure.add_subplot()
    draw.log_axes(
        ax, "xy", xlabel="labels, before any final check", ylabel=DISTANCE, xlim=(80, 2e4), ylim=(2e-4, 2)
    )
    ax.set_title("One run of each: five dimensions, and up to 40% of the labels flipped")
    for name, fit in runs.items():
        distances = [problem.distance(past.w) for past in fit.rounds]
        draw.curve(ax, [past.labels_used for past in fit.rounds], distances, LEARNERS[name])
    draw.curve(ax, [fit.labels_used for fit in logistic], [problem.distance(f) for f in logistic], "second")
    draw.legend(figure, [(LEARNERS[name], name) for name in (*runs, "logistic regression")])
    return figure


def three_points(figure: Figure) -> Update:
    """Long and Servedio's instance. `update` takes (X, the logistic fit, BFKV's fit)."""
    given, spread = figure.subplots(1, 2, width_ratios=[1.7, 1])
    draw.plane(given, title="As given: every point is truly positive")
    given.set(xlim=(-0.3, 1.25), ylim=(-0.23, 0.68))
    draw.plane(spread, 1.3, "Whitened, at length 1")
    turn = np.linspace(0, 2 * np.pi, 100)
    draw.curve(spread, np.cos(turn), np.sin(turn), "guide")
    entries = [("positive", "point"), ("rival", "logistic"), ("says_negative", "logistic says −1")]
    draw.legend(figure, [*entries, ("w", "BFKV's first rule"), ("band", "left to later rules")])

    def update(result: tuple[Matrix, Fit, Fit]) -> None:
        X, logistic, bfkv = result
        assert isinstance(bfkv.hypothesis, DecisionList)
        rule = bfkv.hypothesis.rules[0]
        v = np.asarray(logistic.w)
        _, first, counts = np.unique(X[:, 1], return_index=True, return_counts=True)
        points = X[first]
        draw.regions(given, lambda P: P @ v, cells=2)
        for point, name in zip(points, ("(g, −g)", "(1, 0)", "(g, 5g)"), strict=True):
            given.text(point[0] - 0.04, point[1] - 0.04 * (point[1] < 0), name, ha="right", va="center")
        draw.boundary(given, v, "rival")
        # Whitening is fixed only up to a rotation. Undo that, so that the picture holds still.
        U, _, Vt = np.linalg.svd(rule.M)
        draw.boundary(spread, U @ Vt @ rule.w)
        draw.band(spread, Band(U @ Vt @ rule.w, rule.sigma))
        for point, count in zip(points, counts, strict=True):
            for ax, shown in [(given, point), (spread, unit(U @ Vt @ (point @ rule.M)))]:
                draw.curve(
                    ax, shown[:1], shown[1:], "positive", markersize=17 * (count / len(X)) ** 0.5, zorder=7
                )
        wrong = [float(np.mean(fit.predict(X) < 0)) for fit in (logistic, bfkv)]
        draw.note(given, "mass called negative\nlogistic {:.0%}, BFKV {:.0%}".format(*wrong), x=0.98)

    return update


def reflections(figure: Figure) -> Update:
    """Active-Perceptron. `update` takes (problem, fit, (w, x, the reflected w) in the plane)."""
    left, right = figure.subplots(1, 2, width_ratios=[1, 1.8])
    draw.plane(left, 1.6, "One mistake, at the first b")
    turn = np.linspace(0, 2 * np.pi, 100)
    draw.curve(left, 2**0.5 * np.cos(turn), 2**0.5 * np.sin(turn), "guide")
    draw.log_axes(right, xlabel="labels", ylabel=DISTANCE, xlim=(-5, 305), ylim=(8e-4, 3.2))
    right.set_title("A run in three dimensions")
    draw.legend(
        figure, [("band", "strip"), "negative", ("previous", "old w"), ("w", "new w"), ("bound", "b/β")]
    )

    def update(result: tuple[Problem, Fit, tuple[Vector, Vector, Vector]]) -> None:
        problem, fit, (w, x, reflected) = result
        b = np.array([past.stage.band.gamma for past in fit.rounds if past.stage and past.stage.band])
        draw.band(left, Band(w, b[0], b[0] / 2))
        draw.boundary(left, w, "previous")
        draw.boundary(left, reflected)
        draw.curve(left, x[:1], x[1:], "negative", markersize=13, zorder=7)
        labels = [past.labels_used for past in fit.rounds]
        draw.curve(right, labels, np.maximum([problem.distance(past.w) for past in fit.rounds], 1e-3))
        draw.curve(right, labels[1:], b / vars(problem.noise)["beta"], "bound")

    return update


def slopes(figure: Figure) -> Update:
    """The sigmoid's slope. `update` takes (X, y, σ, angles, the true slope, the sample's slope)."""
    left, right = figure.subplots(1, 2, width_ratios=[1, 1.8])
    draw.plane(left, 1.05, "Who has a say")
    right.set(xlim=(-1.5, 1.5), ylim=(-0.6, 0.6), xlabel="angle θ from w* to w", ylabel="slope of the loss")
    right.set_title("Descent ends where the slope is zero")
    right.axhline(0, **STYLES["guide"])
    right.axvline(0, **STYLES["w_star"])
    entries = [("ours", "true slope"), ("second", "on the sample"), ("band", "|w·x| ≤ 2σ")]
    draw.legend(figure, ["positive", "negative", "w_star", *entries])

    def update(result: tuple[Matrix, Vector, float, Vector, Vector, Vector]) -> None:
        X, y, sigma, theta, true, sampled = result
        end = float(theta[np.cumsum(true).argmin()])
        w = [-np.sin(end), np.cos(end)]
        draw.band(left, Band(w, 2 * sigma))
        draw.points(left, X[:500], y[:500])
        draw.boundary(left, [0, 1], "w_star")
        draw.boundary(left, w)
        draw.curve(right, theta, sampled, "second", markevery=25, linewidth=1.3)
        draw.curve(right, theta, true, markevery=25, markersize=7, linewidth=3)
        minima = np.sum((sampled[:-1] < 0) & (sampled[1:] >= 0))
        draw.note(right, f"true minimum at θ = {end:z.2f}\nminima on the sample: {minima}")

    return update


def descents(walks: Matrix, every: int, average: float, ns: Sequence[int], sgd: Mapping[str, Runs]) -> Figure:
    """Langevin's distance every few steps, a column for each run, beside sigmoid SGD at several widths."""
    figure = new_figure(380)
    left, right = figure.subplots(1, 2, sharey=True)
    draw.log_axes(left, xlabel="steps", ylabel=DISTANCE, ylim=(0.01, 2.2), title="Langevin, on 5,000 labels")
    draw.log_axes(right, "xy", xlabel="labels", title="Sigmoid SGD")
    right.set_xticks(ns)
    draw.spread(left, every * np.arange(len(walks)), walks, "fifth", markevery=10)
    styles = ("second", "third", "ours")
    for style, runs in zip(styles, sgd.values(), strict=True):
        draw.spread(right, ns, runs.scores, style)
    for ax in (left, right):
        ax.axhline(average, **STYLES["bound"])
    draw.legend(
        figure, [("fifth", "Langevin"), *zip(styles, sgd, strict=True), ("bound", "limit of averaging")]
    )
    return figure


def leaderboard(results: Mapping[str, Runs], target: float) -> Figure:
    """A row for each learner, best first: every run's distance, and the median number of draws."""
    figure = new_figure(380)
    left, right = figure.subplots(1, 2, sharey=True, width_ratios=[1.8, 1])
    draw.log_axes(left, "x", xlabel=DISTANCE, xlim=(1e-4, 2.2), title="Each run, and the median")
    draw.log_axes(right, "x", xlabel="points drawn", xlim=(300, 3e7), title="The price in draws")
    right.set_xticks([1e3, 1e5, 1e7])
    ranked = sorted(results, key=lambda name: -results[name].median[0])
    for row, name in enumerate(ranked):
        runs, style = results[name], LEARNERS.get(name, "fourth")
        jitter = np.linspace(-0.18, 0.18, runs.scores.size)
        draw.curve(left, runs.scores[0], row + jitter, style, linestyle="none", alpha=0.7)
        draw.curve(left, runs.median, [row], "w_star", marker="|", markersize=22, markeredgewidth=2, zorder=6)
        draw.curve(right, [np.median(runs.points_drawn)], [row], style, markersize=10)
    left.axvline(target, **STYLES["bound"])
    left.set_yticks(range(len(ranked)), ranked)
    return figure


def filtertron(X: Matrix, y: Vector, fits: Mapping[str, Fit], accuracies: Vector, best: float) -> Figure:
    """The benchmark with three learners' boundaries, beside the accuracy of FilterTron's last iterates."""
    figure = new_figure(380)
    left, right = figure.subplots(1, 2, width_ratios=[1.2, 1])
    left.set(xlim=(-6, 6), ylim=(-1, 1), xlabel="x₁", ylabel="x₂, stretched", yticks=[-1, 0, 0.3, 1])
    left.set_title("40% flips above x₂ = 0.3")
    draw.points(left, X, y)
    draw.boundary(left, [0, 1], "w_star")
    styles = ("w", "previous", "rival")
    for style, fit in zip(styles, fits.values(), strict=True):
        draw.boundary(left, np.asarray(fit.w), style)
    right.set(
        xlabel="step", ylabel="accuracy on noisy labels", ylim=(0.7, 0.95), title="FilterTron never settles"
    )
    draw.curve(right, np.arange(len(accuracies))[-60:], accuracies[-60:], linewidth=1, markersize=4)
    right.axhline(best, **STYLES["w_star"])
    draw.legend(figure, ["positive", "negative", "w_star", *zip(styles, fits, strict=True)])
    return figure


def tsybakov(ns: Sequence[int], excess: Mapping[float, Matrix]) -> Figure:
    """For each α: the flip probability, and the excess error of runs (columns) at each n (rows)."""
    figure = new_figure(380)
    left, right = figure.subplots(1, 2, width_ratios=[1, 1.3])
    left.set(xlabel="margin w*·x", ylabel="flip probability", title="Fair coins on the boundary")
    draw.log_axes(
        right, "xy", xlabel="labels n", ylabel="excess error", title="Fewest mistakes, in the plane"
    )
    for style, (alpha, runs) in zip(CURVES, excess.items(), strict=False):
        _flip_profile(left, Tsybakov(alpha=alpha), style)
        typical, line = runs.mean(axis=1), np.power(ns, -rate_exponent(alpha))
        draw.curve(right, ns, typical, style, linestyle="none", markersize=8)
        draw.curve(right, ns, line * np.exp(np.log(typical / line).mean()), "bound")
    entries = [(style, f"α = {alpha}") for style, alpha in zip(CURVES, excess, strict=False)]
    draw.legend(figure, [*entries, ("bound", "the talk's slope, at a fitted height")])
    return figure


def _flip_profile(ax: Axes, noise: Tsybakov, style: str) -> None:
    m = np.linspace(-1.5, 1.5, 301).round(2)
    draw.curve(
        ax, m, Problem(Gaussian(1), noise, w_star=[1]).flip_probability(m[:, None]), style, markevery=25
    )
