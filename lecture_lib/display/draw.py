"""The things that the course draws, in the house style. They serve still figures and explorers alike."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Patch, PathPatch, Polygon
from matplotlib.path import Path
from matplotlib.ticker import FuncFormatter, NullFormatter
from numpy.typing import ArrayLike

from .._checks import Matrix, Vector
from ..geometry import Band, unit
from .canvas import in_house_style
from .style import AREAS, STYLES

FAR = 100.0  # beyond the edge of any panel


@in_house_style
def plane(ax: Axes, extent: float = 3.0, title: str = "", height: float | None = None) -> None:
    """Set up a panel of the plane, |x₁| ≤ extent and |x₂| ≤ height, with equal scales and no ticks."""
    height = height or extent
    ax.set(xlim=(-extent, extent), ylim=(-height, height), xticks=[], yticks=[], aspect="equal", title=title)
    ax.spines[:].set(visible=True, color="#BBBBBB")


@in_house_style
def log_axes(ax: Axes, which: str = "y", **settings: Any) -> None:
    """Set up a gridded panel whose axes in `which` are logarithmic, with ticks such as 0.01 and 1,000."""
    for name in which:
        ax.set(**{f"{name}scale": "log"})
        axis = getattr(ax, f"{name}axis")
        axis.set_major_formatter(FuncFormatter(_plain_tick))
        axis.set_minor_formatter(NullFormatter())
    ax.set(**settings)
    ax.grid(True)


def _plain_tick(value: float, _: int) -> str:
    if 1e-4 <= value < 1e6:
        return f"{value:,g}"
    digits, exponent = f"{value:.0e}".split("e")
    power = f"10{str(int(exponent)).translate(str.maketrans('-0123456789', '⁻⁰¹²³⁴⁵⁶⁷⁸⁹'))}"
    return power if digits == "1" else f"{digits}·{power}"


@in_house_style
def curve(ax: Axes, x: ArrayLike, y: ArrayLike, style: str = "ours", **changes: Any) -> None:
    """Plot y against x in a style of `STYLES`."""
    line = Line2D(np.atleast_1d(x), np.atleast_1d(y), **{**STYLES[style], **changes})
    if ax.get_autoscalex_on() or ax.get_autoscaley_on():
        ax.add_line(line)
        ax.autoscale_view()
    else:  # several times quicker, which a slider feels
        ax.add_artist(line)


@in_house_style
def spread(ax: Axes, x: ArrayLike, runs: ArrayLike, style: str = "ours", **changes: Any) -> None:
    """The median of `runs`, of shape (len(x), seeds), in a band from the 10% to the 90% quantile."""
    low, median, high = np.quantile(np.asarray(runs), [0.1, 0.5, 0.9], axis=1)
    ax.fill_between(np.asarray(x), low, high, color=STYLES[style]["color"], alpha=0.16, linewidth=0)
    curve(ax, x, median, style, **changes)


@in_house_style
def points(ax: Axes, X: Matrix, y: Vector | None = None, flipped: ArrayLike | None = None) -> None:
    """Points of the plane by label, or in grey without labels. The mask `flipped` gets rings."""
    groups: dict[str, Any] = (
        {"unlabelled": slice(None)} if y is None else {"positive": y > 0, "negative": y < 0}
    )
    if flipped is not None:
        groups["flipped"] = np.asarray(flipped)
    for style, rows in groups.items():
        curve(ax, X[rows, 0], X[rows, 1], style)


@in_house_style
def boundary(ax: Axes, w: ArrayLike, style: str = "w", **changes: Any) -> None:
    """The line w·x = 0."""
    a, b = FAR * unit(w, "w", 2)
    curve(ax, [-b, b], [a, -a], style, **changes)


@in_house_style
def arrow(ax: Axes, v: ArrayLike, style: str = "w") -> None:
    """The vector v, from the origin."""
    color = STYLES[style]["color"]
    shape = {"arrowstyle": "-|>", "color": color, "linewidth": 2, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", tuple(np.asarray(v)), (0, 0), arrowprops=shape, zorder=6)


@in_house_style
def band(ax: Axes, slab: Band) -> None:
    along = FAR * np.array([-slab.w[1], slab.w[0]])
    low, high = slab.lower * slab.w, slab.gamma * slab.w
    ax.add_artist(Polygon(np.array([low - along, low + along, high + along, high - along]), **AREAS["band"]))


@in_house_style
def ball(ax: Axes, center: ArrayLike, radius: float) -> None:
    ax.add_artist(Circle(tuple(np.asarray(center)), radius, **AREAS["ball"]))


@in_house_style
def wedge(ax: Axes, u: ArrayLike, v: ArrayLike) -> None:
    """The two wedges in which the halfspaces u and v disagree."""
    a, b = (FAR * unit(w)[::-1] * [-1, 1] for w in (u, v))
    middle = FAR * unit(a + b) if (a + b).any() else a[::-1] * [-1, 1]
    half = np.array([[0, 0], a, middle, b])
    ax.add_artist(Polygon(np.vstack([half, -half]), **AREAS["disagreement"]))


@in_house_style
def regions(ax: Axes, score: Callable[[Matrix], Vector], cells: int = 60) -> None:
    """Tint the panel by the sign of `score`, a function of points in the panel's coordinates."""
    xs, ys = np.meshgrid(np.linspace(*ax.get_xlim(), cells), np.linspace(*ax.get_ylim(), cells))
    values = np.clip(score(np.column_stack([xs.ravel(), ys.ravel()])), -1e9, 1e9).reshape(xs.shape)
    # What `contourf` would draw, without the set-up that costs it several milliseconds.
    tracer = contour_generator(xs, ys, values, fill_type="ChunkCombinedCode")
    for name, low, high in [("says_negative", -2e9, 0), ("says_positive", 0, 2e9)]:
        traced: Any = tracer.filled(low, high)
        (corners,), (codes,) = traced
        if corners is not None:
            ax.add_artist(PathPatch(Path(corners, codes), **AREAS[name]))


@in_house_style
def note(ax: Axes, text: str, x: float = 0.02, y: float = 0.97, **changes: Any) -> None:
    """Plain text on a white ground. (x, y) runs from 0 to 1; the text grows towards the panel's middle."""
    ground = {"facecolor": "white", "edgecolor": "none", "alpha": 0.9, "pad": 2}
    align = {"ha": "left" if x < 0.5 else "right", "va": "top" if y > 0.5 else "bottom"}
    ax.text(
        x, y, text, transform=ax.transAxes, bbox=ground, zorder=10, parse_math=False, **{**align, **changes}
    )


@in_house_style
def legend(figure: Figure, entries: Sequence[str | tuple[str, str]], columns: int | None = None) -> None:
    """One legend under the panels, where it covers no data. An entry is a style, or (style, text)."""
    handles = []
    for entry in entries:
        style, label = (entry, {}) if isinstance(entry, str) else (entry[0], {"label": entry[1]})
        handles.append(
            Patch(**{**AREAS[style], **label})
            if style in AREAS
            else Line2D([], [], **{**STYLES[style], **label})
        )
    made = figure.legend(
        handles=handles, loc="outside lower center", ncols=columns or len(handles), markerscale=1.4
    )
    for text in made.get_texts():
        text.set_parse_math(False)
