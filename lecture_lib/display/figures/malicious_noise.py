"""Figures of lesson 10."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from ..._checks import Matrix, Vector
from ...experiments import Runs
from ...learners.malicious import WeightedProposal
from ...loop import Fit, Proposal, Stage
from ...problem import Problem
from .. import draw
from ..canvas import in_house_style, new_figure
from ..scene import Update
from ..style import AREAS, STYLES

# One style for each learner, throughout the lesson.
LEARNERS = {
    "averaging": "fourth",
    "one-shot hinge": "second",
    "pair removal": "fifth",
    "spectral removal": "sixth",
    "band, no weights": "third",
    "band and weights": "ours",
}
LOST = {"color": "black", "marker": "x", "markersize": 7, "markeredgewidth": 1.3, "linestyle": "none"}


def opening(problem: Problem, X: Matrix, y: Vector, hinge: Fit, ours: Fit) -> Figure:
    """A sample with a planted cluster, and two learners' boundaries."""
    figure = new_figure(412)
    for ax, fit, style, title in zip(
        figure.subplots(1, 2),
        (hinge, ours),
        ("rival", "w"),
        ("One-shot hinge", "This lesson's learner"),
        strict=True,
    ):
        draw.plane(ax, 9, f"{title}: disagreement {problem.disagreement(fit):.2f}", height=6)
        ax.set(xlim=(-5, 11), ylim=(-3.5, 7.7))
        draw.points(ax, X, y, flipped=y != problem.clean_labels(X))
        draw.boundary(ax, problem.w_star, "w_star")
        draw.boundary(ax, np.asarray(fit.w), style)
    learners = [("rival", "one-shot hinge"), ("w", "learn_malicious")]
    draw.legend(figure, ["positive", "negative", ("flipped", "planted"), "w_star", *learners])
    return figure


def two_points(etas: Vector, failures: Mapping[int, Sequence[float]], limit: float) -> Figure:
    """How often the vote fails against η, for each sample size."""
    figure = new_figure(290, 760)
    ax = figure.add_subplot(xlabel="malicious rate η", ylabel="majority vote at b fails", yticks=[0, 0.5, 1])
    ax.grid(True)
    styles = ("fourth", "second", "ours")
    for style, shares in zip(styles, failures.values(), strict=True):
        draw.curve(ax, etas, shares, style)
    draw.curve(ax, [limit, limit], [0, 1], "bound")
    sizes = [(style, f"n = {n:,}") for style, n in zip(styles, failures, strict=True)]
    draw.legend(figure, [*sizes, ("bound", "ε/(1 + ε)")])
    return figure


def _histograms(ax: Axes, values: Vector, planted: Vector, limit: float) -> None:
    """The clean and the planted values, each scaled to the same height, and the level that deletes."""
    edges = np.linspace(*ax.get_xlim(), 49)
    for rows, style in [(~planted, "fourth"), (planted, "third")]:
        counts = np.histogram(values[rows], edges)[0]
        heights = np.repeat(counts / max(counts.max(), 1), 2)
        dashes = "-" if style == "third" else (0, (2, 0.7))
        draw.curve(ax, np.repeat(edges, 2)[1:-1], heights, style, marker="", linestyle=dashes)
    draw.curve(ax, [limit, limit], [0, 1.1], "bound")


def two_tests(figure: Figure) -> Update:
    """What each rule sees. `update` takes (problem, Z, closeness, mu, trigger, cut, weights)."""
    pairs, spectrum, errors = figure.subplots(1, 3, width_ratios=[1, 1, 0.9])
    pairs.set(xlim=(0.4, 1.03), title="The pair rule sees", xlabel="cosine to the nearest example")
    spectrum.set(xlim=(0, 5.3), title="The spectral rule sees", xlabel="reach along the top eigenvector")
    for ax in (pairs, spectrum):
        ax.set(ylim=(0, 1.45), yticks=[])
        ax.spines["left"].set_visible(False)
    errors.set(xlim=(0, 0.34), ylim=(2.5, -0.7), yticks=[], title="The result", xlabel="disagreement")
    draw.legend(
        figure,
        [("guide", "clean"), ("third", "planted"), ("bound", "deleted beyond here, if the rule fires")],
    )
    clean, planted_line, _ = figure.legends[0].get_lines()
    clean.set(linewidth=2, linestyle=(0, (2, 0.7)))
    planted_line.set_marker("")

    def update(result: tuple[Problem, Matrix, Vector, float, float, float, Mapping[str, Vector]]) -> None:
        problem, Z, closeness, mu, trigger, cut, weights = result
        planted = Z @ problem.w_star < 0
        variances, axes = np.linalg.eigh(Z.T @ Z / len(Z))
        _histograms(pairs, closeness, planted, mu)
        _histograms(spectrum, np.abs(Z @ axes[:, -1]), planted, np.sqrt(cut))
        for ax, name, more in [
            (pairs, "pair removal", ""),
            (spectrum, "spectral removal", f"\neigenvalue {variances[-1]:.2f}, trigger {trigger:g}"),
        ]:
            deleted = np.sum(weights[name][planted] == 0)
            draw.note(ax, f"{deleted} of {planted.sum()} planted deleted{more}", y=0.99)
        for row, (name, q) in enumerate(weights.items()):
            error = problem.disagreement(q @ Z)
            errors.add_artist(Rectangle((0, row - 0.1), error, 0.4, color=STYLES[LEARNERS[name]]["color"]))
            errors.text(0.005, row - 0.18, f"{name}: {error:.2f}")

    return update


def one_round(figure: Figure) -> Update:
    """One round in the plane. `update` takes (problem, stage, weighted proposal, unweighted proposal)."""
    band, weights = figure.subplots(2, 1, sharex=True, height_ratios=[2.3, 1])
    band.set(xlim=(-4, 11), ylim=(-1.08, 1.08), ylabel="w·x, for the old w")
    band.set_yticks([-1, 0, 1], ["−γ", "0", "γ"])
    weights.set(ylim=(-0.2, 1.2), yticks=[0, 1], xlabel="position along the band", ylabel="weight q")
    boundaries = [("w", "weights"), ("rival", "no weights")]
    draw.legend(
        figure, ["positive", "negative", ("flipped", "planted"), ("guide", "q = 0"), "w_star", *boundaries]
    )
    figure.legends[0].get_lines()[3].set(**LOST)

    def update(result: tuple[Problem, Stage, WeightedProposal, Proposal]) -> None:
        problem, stage, weighted, plain = result
        assert stage.band and weighted.X is not None and plain.X is not None
        stretch = np.array([[stage.w[1], -stage.w[0]], stage.band.gamma * stage.w])
        inward = np.linalg.inv(stretch)
        wrong = weighted.y != problem.clean_labels(weighted.X)
        kept, lost = weighted.X @ inward, weighted.X_removed @ inward
        draw.points(band, kept, weighted.y, flipped=wrong)
        draw.curve(band, lost[:, 0], lost[:, 1], "guide", **LOST)
        draw.curve(weights, kept[:, 0], weighted.q, "unlabelled", markersize=5)
        draw.curve(weights, kept[wrong, 0], weighted.q[wrong], "flipped")
        draw.curve(weights, lost[:, 0], np.zeros(len(lost)), "guide", **LOST)
        for v, style in [(problem.w_star, "w_star"), (plain.v, "rival"), (weighted.v, "w")]:
            draw.boundary(band, stretch @ v, style)
        before = np.mean(plain.y != problem.clean_labels(plain.X))
        after = weighted.q[wrong].sum() / weighted.q.sum()
        draw.note(weights, f"planted: {before:.0%} of the points, {after:.0%} of the weight", x=0.005, y=0.36)
        old, unweighted, new = (problem.distance(v) for v in (stage.w, plain.v, weighted.v))
        text = f"distance to w*, old w: {old:.2f}\nweights: {new:.2f}\nno weights: {unweighted:.2f}"
        draw.note(band, text, x=0.995, y=0.02)

    return update


@in_house_style
def ladder(results: Mapping[str, Runs], attacks: Sequence[str], beaten: float) -> Figure:
    """The median disagreement of each learner under each attack. Cells above `beaten` are marked."""
    figure = new_figure(400)
    ax = figure.add_subplot(xlim=(-0.5, len(results) - 0.5), ylim=(len(attacks) - 0.5, -0.5))
    ax.set_xticks(range(len(results)), ["\n".join(name.split(" ", 1)) for name in results], size=13)
    ax.set_yticks(range(len(attacks)), attacks, size=13)
    ax.tick_params(length=0, labeltop=True, labelbottom=False)
    ax.spines[:].set_visible(False)
    for column, runs in enumerate(results.values()):
        for row, error in enumerate(runs.median):
            area, weight = ("disagreement", "bold") if error > beaten else ("band", "normal")
            ax.add_artist(Rectangle((column - 0.48, row - 0.46), 0.96, 0.92, **AREAS[area]))
            ax.text(column, row, f"{error:.3f}", ha="center", va="center", size=14, weight=weight)
    draw.legend(figure, [("band", f"disagreement at most {beaten:g}"), ("disagreement", "more than that")])
    return figure


def tolerance(
    dims: Sequence[int], rates: Mapping[str, Sequence[Sequence[float]]], powers: Mapping[str, float]
) -> Figure:
    """Measured tolerance against d, beside lines d^power that start from the same points."""
    figure = new_figure(400)
    measured, promised = figure.subplots(1, 2, sharey=True)
    for ax, title in [(measured, "Measured"), (promised, "The talk's powers of d, from the same starts")]:
        draw.log_axes(ax, "xy", xlabel="dimension d", title=title, xticks=dims, ylim=(0.02, 0.21))
        ax.set_yticks([0.02, 0.05, 0.1, 0.2])
    measured.set_ylabel("tolerated η")
    for name, runs in rates.items():
        # Deciles keep the quantiles that are drawn, though each d has its own number of seeds.
        draw.spread(measured, dims, [np.quantile(row, np.linspace(0, 1, 11)) for row in runs], LEARNERS[name])
        start = np.median(runs[0])
        line = start * (np.array(dims) / dims[0]) ** powers[name]
        draw.curve(promised, dims, line, LEARNERS[name], linestyle="--")
    draw.legend(figure, [(LEARNERS[name], name) for name in rates])
    return figure


def by_length(lengths: Sequence[float], results: Mapping[str, Runs], eta: float) -> Figure:
    """Disagreement in units of η against the attack's length, with the aim of 3η."""
    figure = new_figure(360, 800)
    ax = figure.add_subplot()
    draw.log_axes(ax, "xy", xlabel="length of the attack, in standard deviations", ylabel="disagreement / η")
    ax.set_xticks(lengths)
    for name, runs in results.items():
        draw.spread(ax, lengths, runs.scores / eta, LEARNERS[name])
    ax.axhline(3, **STYLES["bound"])
    ax.set_yticks([0.1, 0.3, 1, 3, 10])
    draw.legend(figure, [*((LEARNERS[name], name) for name in results), ("bound", "3η")])
    return figure
