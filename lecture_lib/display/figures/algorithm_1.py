"""Figures of lesson 06."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..._checks import Matrix, Vector
from ...experiments import Runs
from ...loop import Fit, Round
from ...problem import Problem
from ...theory.one_round import Chain
from .. import draw
from ..canvas import new_figure
from ..scene import Update
from ..style import AREAS, STYLES

DISTANCE = "distance to w*"


def _distances(problem: Problem, rounds: Sequence[Round]) -> list[float]:
    return [problem.distance(past.w) for past in rounds]


def opening(problem: Problem, X: Matrix, y: Vector, fit: Fit, one_shot: Sequence[Fit]) -> Figure:
    """A noisy sample with both learners' boundaries, beside their distances against labels."""
    figure = new_figure(420)
    left, right = figure.subplots(1, 2, width_ratios=[1, 1.3])
    draw.plane(left, 2.6, "Noise in two opposite quadrants")
    draw.points(left, X, y, flipped=y != problem.clean_labels(X))
    for w, style in [(problem.w_star, "w_star"), (fit.w, "w"), (one_shot[-1].w, "rival")]:
        draw.boundary(left, np.asarray(w), style)
    draw.log_axes(
        right, xlabel="labels", ylabel=DISTANCE, ylim=(5e-4, 1.2), title="More labels help only one of them"
    )
    labels = [past.labels_used for past in fit.rounds]
    draw.curve(right, labels, _distances(problem, fit.rounds), "ours")
    labels = [other.labels_used for other in one_shot]
    draw.curve(right, labels, [problem.distance(other) for other in one_shot], "second")
    draw.legend(
        figure,
        ["positive", "negative", "flipped", "w_star", ("w", "Algorithm 1"), ("rival", "one-shot hinge")],
    )
    return figure


def one_round(figure: Figure) -> Update:
    """Steps (a) to (d) of one round in the plane. `update` takes (problem, round)."""
    (overview, noisy), (weights, relabelled) = figure.subplots(2, 2, width_ratios=[1, 2.1])
    draw.plane(overview, 3.6, "The band", height=2.8)
    draw.plane(weights, 1.8, "(c), (d) The ball, magnified", height=1.4)
    for ax, title in [
        (noisy, "(a) Noisy labels, and the sign of p"),
        (relabelled, "(b) Fresh points, labelled by p"),
    ]:
        ax.set(xlim=(-3, 3), ylim=(-1.04, 1.04), xticks=[], title=title, ylabel="w·x, for the old w")
        ax.set_yticks([-1, 0, 1], ["−γ", "0", "γ"])
    relabelled.set_xlabel("position along the band")
    entries: list[str | tuple[str, str]] = [
        ("says_positive", "p says +1"),
        ("says_negative", "p says −1"),
        "flipped",
        "w_star",
    ]
    draw.legend(
        figure, ["positive", "negative", *entries, ("previous", "old w"), ("w", "new w"), "band", "ball"], 5
    )

    def update(result: tuple[Problem, Round]) -> None:
        problem, now = result
        stage, found = now.stage, now.proposal
        assert stage and stage.band and found and found.X is not None and found.X_relabelled is not None
        polynomial, w_star = found.polynomial, problem.w_star
        assert polynomial
        turn = np.array([[stage.w[1], -stage.w[0]], stage.w])  # makes the old w point up
        stretch = np.array([[1], [stage.band.gamma]]) * turn  # from a band panel's coordinates to the plane
        inward = np.linalg.inv(stretch)

        draw.band(overview, stage.band)
        draw.boundary(overview, stage.w, "previous")
        draw.boundary(overview, w_star, "w_star")
        draw.note(overview, f"γ = {stage.band.gamma:.2g}")

        wrong = found.y != problem.clean_labels(found.X)
        draw.regions(noisy, lambda Z: polynomial.score(Z @ stretch))
        draw.points(noisy, found.X @ inward, found.y, flipped=wrong)
        draw.note(noisy, f"{np.mean(wrong):.0%} wrong", x=0.01)

        wrong = found.y_relabelled != problem.clean_labels(found.X_relabelled)
        draw.points(relabelled, found.X_relabelled @ inward, found.y_relabelled)
        draw.note(relabelled, f"{np.mean(wrong):.0%} wrong", x=0.01)
        for ax in (noisy, relabelled):
            draw.boundary(ax, stretch @ w_star, "w_star")
        draw.boundary(relabelled, stretch @ stage.w, "previous")
        draw.boundary(relabelled, stretch @ now.w, "w")

        _ball_panel(weights, stage.r, *(turn @ (v - stage.w) / stage.r for v in (w_star, found.v, now.w)))
        draw.note(
            weights,
            f"distance {problem.distance(stage.w):.2g} → {problem.distance(now.w):.2g}",
            y=0.99,
            size=11,
        )

    return update


def _ball_panel(ax: Axes, r: float, w_star: Vector, v: Vector, w: Vector) -> None:
    """Weight space in units of r, with the old w at the origin."""
    draw.ball(ax, [0, 0], 1)
    turn = np.linspace(-1, 1, 81) * min(np.pi, 2.2 * r)
    draw.curve(ax, np.sin(turn) / r, (np.cos(turn) - 1) / r, "guide", linestyle="-", linewidth=1)
    draw.curve(
        ax, [v[0], w[0]], [v[1], w[1]], "w", linestyle="-", linewidth=1, marker="x", markevery=[0], ms=8
    )
    draw.curve(ax, [0], [0], "previous", marker="o", markerfacecolor="white", markersize=9)
    draw.curve(ax, [w[0]], [w[1]], "w", marker="o", markersize=8)
    draw.curve(ax, [w_star[0]], [w_star[1]], "w_star", marker="*", markersize=17)
    if (radii := np.linalg.norm(w_star)) > 1:
        draw.note(
            ax, f"w* is outside: {radii:.1f} radii away", y=0.01, size=11, color=STYLES["third"]["color"]
        )


def chain(by_tau: Sequence[Chain], by_rho: Sequence[Chain]) -> Figure:
    """Lemmas 7, 6 and 5: each bound beside the quantity that it bounds."""
    figure = new_figure(360)
    seven, six, five = figure.subplots(1, 3, sharey=True)
    draw.log_axes(seven, "xy", xlabel="τ/γ", title="Lemma 7:\nclean hinge of w*")
    draw.log_axes(
        six, "xy", xlabel="share ρ that p gets wrong", xlim=(0.01, 0.3), title="Lemma 6:\nextra hinge of w*"
    )
    draw.log_axes(five, "xy", xlabel="τ/γ", title="Lemma 5:\nnew w against p")
    ratios = [link.tau_over_gamma for link in by_tau]
    for ax, x, pairs in [
        (seven, ratios, [link.lemma_7 for link in by_tau]),
        (six, [link.rho for link in by_rho], [link.lemma_6 for link in by_rho]),
        (five, ratios, [link.lemma_5 for link in by_tau]),
    ]:
        draw.curve(ax, x, [pair.bound for pair in pairs], "bound")
        draw.curve(ax, x, [pair.measured for pair in pairs])
    five.axhline(1, **STYLES["guide"])
    draw.legend(figure, [("ours", "measured"), "bound", ("guide", "error 1: a bound above it says nothing")])
    return figure


def whole_run(figure: Figure) -> Update:
    """Distance by round and by labels. `update` takes (problem, Algorithm 1, hinge only, one-shot fits)."""
    by_round, by_labels = figure.subplots(1, 2, sharey=True)
    floor = 1e-4
    draw.log_axes(by_round, xlim=(-0.5, 20.5), ylim=(0.8 * floor, 2.5), xlabel="round", ylabel=DISTANCE)
    by_round.set(title="Does the ball keep w*?", xticks=range(0, 21, 5))
    draw.log_axes(by_labels, "xy", xlim=(800, 27_000), xlabel="labels", title="What do more labels buy?")
    by_labels.set_xticks([1000, 2000, 5000, 10_000, 20_000])
    names = [
        ("ours", "Algorithm 1"),
        ("third", "hinge in the band"),
        ("second", "one-shot hinge"),
    ]
    draw.legend(figure, [*names, ("ball", "inside the next ball")])

    def update(result: tuple[Problem, Fit, Fit, Sequence[Fit]]) -> None:
        problem, ours, hinge_only, one_shot = result
        radii = [past.stage.r for past in ours.rounds[1:] if past.stage]
        radii.append(radii[-1] ** 2 / radii[-2])  # the ball that would come next
        by_round.fill_between(range(len(radii)), floor / 100, radii, **{**AREAS["ball"], "linewidth": 0})
        for fit, style in [(ours, "ours"), (hinge_only, "third")]:
            distances = np.maximum(_distances(problem, fit.rounds), floor)
            draw.curve(by_round, range(len(distances)), distances, style)
            draw.curve(by_labels, [past.labels_used for past in fit.rounds], distances, style)
        distances = np.maximum([problem.distance(fit) for fit in one_shot], floor)
        draw.curve(by_labels, [fit.labels_used for fit in one_shot], distances, "second")

    return update


def comparison(panels: Mapping[str, Mapping[str, Runs]], x: Sequence[float], xlabel: str) -> Figure:
    """For each titled panel, each learner's median distance and its quantile band."""
    figure = new_figure(380)
    styles = ["ours", "third", "second"]
    for ax, (title, results) in zip(
        figure.subplots(1, len(panels), sharey=True), panels.items(), strict=True
    ):
        draw.log_axes(ax, xlabel=xlabel, title=title, xticks=x)
        for style, runs in zip(styles, results.values(), strict=False):
            draw.spread(ax, x, runs.scores, style)
    figure.axes[0].set_ylabel(DISTANCE)
    draw.legend(figure, list(zip(styles, results, strict=False)))
    return figure
