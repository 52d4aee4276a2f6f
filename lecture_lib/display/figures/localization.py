"""Figures of lesson 04."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from ..._checks import Matrix, Vector
from ...experiments import Runs
from ...geometry import Band
from ...loop import Fit
from ...problem import Problem
from ...theory.band_noise import BandNoise
from .. import draw
from ..canvas import new_figure
from ..scene import Update
from ..style import AREAS, STYLES

DISTANCE = "distance to w*"


def opening(problem: Problem, X: Matrix, y: Vector, fit: Fit, one_shot: Sequence[Fit]) -> Figure:
    """A noisy sample with both learners' boundaries, beside their distances against labels."""
    figure = new_figure(370)
    left, right = figure.subplots(1, 2, width_ratios=[1, 1.3])
    draw.plane(left, 3, "A few flips, far to the sides")
    draw.points(left, X, y, flipped=y != problem.clean_labels(X))
    for w, style in [(problem.w_star, "w_star"), (fit.w, "w"), (one_shot[-1].w, "rival")]:
        draw.boundary(left, np.asarray(w), style)
    draw.log_axes(right, xlabel="labels", ylabel=DISTANCE, title="Where you ask matters")
    labels = [past.labels_used for past in fit.rounds]
    draw.curve(right, labels, [problem.distance(past.w) for past in fit.rounds], "ours")
    labels = [other.labels_used for other in one_shot]
    draw.curve(right, labels, [problem.distance(other) for other in one_shot], "second")
    learners = [("w", "localization"), ("rival", "logistic regression")]
    draw.legend(figure, ["positive", "negative", "flipped", "w_star", *learners])
    return figure


def adversaries(problems: Sequence[Problem], X: Matrix) -> Figure:
    """One panel for each adversary, with its flips among the same points."""
    figure = new_figure(486)
    for ax, problem in zip(figure.subplots(2, 2).flat, problems, strict=True):
        draw.plane(ax, 3.3, type(problem.noise).__name__, height=1.3)
        clean, flipped = problem.clean_labels(X), problem.flip_probability(X) == 1
        draw.points(ax, X, np.where(flipped, -clean, clean), flipped)
        draw.boundary(ax, problem.w_star, "w_star")
    draw.legend(figure, ["positive", "negative", "flipped", "w_star"])
    return figure


def hinge(
    margins: Vector, losses: Mapping[str, Vector], tilts: Vector, means: Mapping[str, Vector]
) -> Figure:
    """The 0/1 loss and two hinges, of one example and on average. A marker shows each mean's minimum."""
    figure = new_figure(360)
    left, right = figure.subplots(1, 2)
    left.set(xlabel="margin y (v·x)", ylabel="loss", ylim=(-0.1, 4), title="One example")
    right.set(
        xlabel="tilt of v from w*, in radians", ylabel="mean loss", title="All examples, with far flips"
    )
    right.axvline(0, **STYLES["guide"])
    looks = [("fourth", "-"), ("second", "-."), ("fifth", "--")]
    for (style, dashes), loss, mean in zip(looks, losses.values(), means.values(), strict=True):
        draw.curve(left, margins, loss, style, linestyle=dashes, markevery=[len(margins) * 2 // 5], ms=8)
        draw.curve(right, tilts, mean, style, linestyle=dashes, markevery=[int(np.argmin(mean))], ms=9)
    draw.legend(figure, [(style, name) for (style, _), name in zip(looks, losses, strict=True)])
    return figure


def rounds(figure: Figure) -> Update:
    """Round k of a run in the plane, and the whole run. `update` takes (problem, fit, k, ν)."""
    grid = figure.add_gridspec(2, 2, width_ratios=[1.35, 1], height_ratios=[1, 1.25])
    overview, inside, run = (figure.add_subplot(cell) for cell in (grid[0, 0], grid[1, 0], grid[:, 1]))
    draw.plane(overview, 3, "The band, and where the old w is wrong", height=0.95)
    inside.set(xlim=(-3, 3), ylim=(-1.04, 1.04), xticks=[], title="The band, stretched")
    inside.set(xlabel="position along the band", ylabel="w·x, for the old w")
    inside.set_yticks([-1, 0, 1], ["−γ", "0", "γ"])
    floor = 2e-4
    draw.log_axes(run, xlim=(-0.3, 8.3), ylim=(0.8 * floor, 1), xticks=range(9), xlabel="round")
    run.set(ylabel=DISTANCE, title="The whole run")
    lines = [("previous", "old w"), ("w", "new w")]
    limits = [("ball", "inside the next ball"), ("bound", "disagreement ν")]
    draw.legend(
        figure, ["positive", "negative", "flipped", "w_star", *lines, "band", "disagreement", *limits], 5
    )

    def update(result: tuple[Problem, Fit, int, float]) -> None:
        problem, fit, k, nu = result
        now, w_star = fit.rounds[k], problem.w_star
        stage, found = now.stage, now.proposal
        assert stage and stage.band and found and found.X is not None
        draw.band(overview, stage.band)
        draw.wedge(overview, stage.w, w_star)
        for edge in (stage.band.lower, stage.band.gamma):  # the wedge would hide them
            ends = edge * stage.w + np.outer([-9, 9], [stage.w[1], -stage.w[0]])
            draw.curve(overview, ends[:, 0], ends[:, 1], "guide", linestyle="-", linewidth=1)
        draw.boundary(overview, stage.w, "previous")
        draw.boundary(overview, w_star, "w_star")
        draw.note(overview, f"γ = {stage.band.gamma:.2g}", x=0.01, y=0.95)

        # From the stretched panel's coordinates to the plane.
        stretch = np.array([[stage.w[1], -stage.w[0]], stage.band.gamma * stage.w])
        flipped = found.y != problem.clean_labels(found.X)
        draw.points(inside, found.X @ np.linalg.inv(stretch), found.y, flipped)
        for w, style in [(w_star, "w_star"), (stage.w, "previous"), (now.w, "w")]:
            draw.boundary(inside, stretch @ w, style)
        draw.note(inside, f"{np.mean(flipped):.0%} flipped", x=0.01, y=0.03)

        radii = [past.stage.r for past in fit.rounds if past.stage]
        radii.append(radii[-1] / 2)
        run.fill_between(range(len(radii)), floor / 10, radii, **{**AREAS["ball"], "linewidth": 0})
        distances = np.maximum([problem.distance(past.w) for past in fit.rounds], floor)
        draw.curve(run, range(len(distances)), distances)
        draw.curve(run, [k], distances[k], markersize=12)
        draw.curve(run, [-1, 9], [2 * np.sin(np.pi * nu / 2)] * 2, "bound")

    return update


def band_noise(figure: Figure) -> Update:
    """The noise in a band against its width. `update` takes (problem, X, ν, γ, a `BandNoise` for each γ)."""
    left, right = figure.subplots(1, 2)
    draw.plane(left, 3, "A band around w*", height=2.1)
    draw.log_axes(right, "x", xlim=(0.008, 2.4), ylim=(-0.02, 0.7), xlabel="band half-width γ")
    right.set(title="Share ρ of the band that is flipped")
    right.yaxis.set_major_formatter(PercentFormatter(1))
    curves = [("ours", "measured"), ("bound", "ν / mass of the band")]
    draw.legend(figure, ["unlabelled", "flipped", "w_star", "band", *curves])

    def update(result: tuple[Problem, Matrix, float, float, Mapping[float, BandNoise]]) -> None:
        problem, X, nu, gamma, by_width = result
        draw.band(left, Band(problem.w_star, gamma))
        for edge in (-gamma, gamma):  # the points would hide a thin band
            draw.curve(left, [-9, 9], [edge, edge], "guide", linestyle="-", linewidth=1)
        draw.points(left, X, flipped=problem.flip_probability(X) == 1)
        draw.boundary(left, problem.w_star, "w_star", linewidth=1)
        mass, rho = np.transpose(list(by_width.values()))
        draw.curve(right, list(by_width), nu / mass, "bound")
        draw.curve(right, list(by_width), rho)
        draw.curve(right, [gamma], [by_width[gamma].rho], markersize=12)
        draw.note(right, f"ρ = {by_width[gamma].rho:.1%}", x=0.98)

    return update


def cost(epsilons: Vector, localized: Runs) -> Figure:
    """Labels and draws against the target. `localized` has a row for each of `epsilons`."""
    figure = new_figure(360)
    left, right = figure.subplots(1, 2)
    draw.log_axes(left, "x", xlabel="target ε", ylabel="labels", title="Labels: the same for each halving")
    draw.spread(left, epsilons, localized.labels_used)
    left.set_ylim(bottom=0)
    draw.log_axes(
        right, "xy", xlabel="target ε", ylabel="points drawn", title="Draws: doubled by each halving"
    )
    draw.spread(right, epsilons, localized.points_drawn)
    draw.curve(right, epsilons, np.median(localized.points_drawn[-1]) * epsilons[-1] / epsilons, "bound")
    for ax in (left, right):
        ax.invert_xaxis()
    draw.legend(figure, [("ours", "ABL’14, median of 5 runs"), ("bound", "proportional to 1/ε")])
    return figure


def contest(results: Mapping[str, Runs], names: Sequence[str], nus: Sequence[float]) -> Figure:
    """Every run's disagreement, in units of ν, by adversary and learner."""
    figure = new_figure(420)
    ax = figure.add_subplot(ylabel="disagreement, divided by ν", xlim=(-0.5, len(names) - 0.5))
    ax.set_xticks(range(len(names)), names)
    ax.axhline(2, **STYLES["bound"])
    ax.axhline(1, **STYLES["guide"])
    for edge in range(1, len(names)):
        ax.axvline(edge - 0.5, color="#DDDDDD", linewidth=1)
    styles = ["ours", "third", "fourth", "second"]
    for shift, style, runs in zip([-0.33, -0.11, 0.11, 0.33], styles, results.values(), strict=True):
        x = np.add.outer(np.arange(len(names)) + shift, np.linspace(-0.05, 0.05, runs.scores.shape[1]))
        ratios = runs.scores / np.array(nus)[:, None]
        draw.curve(ax, x.ravel(), ratios.ravel(), style, linestyle="none", alpha=0.75)
    draw.legend(figure, [*zip(styles, results, strict=True), ("guide", "ν"), ("bound", "2ν")], 3)
    return figure
