"""The house style. One colour and marker means one thing throughout the course.

No two meanings differ by colour alone, so the pictures work for colour-blind readers and in grey.
"""

from typing import Any, NoReturn

from matplotlib.rcsetup import cycler

BLUE, ORANGE, GREEN, PURPLE, RED, GREY = "#0072B2", "#E69F00", "#009E73", "#9C179E", "#D55E00", "#666666"
PALE_BLUE, PALE_ORANGE, PALE_GREY = "#D6E8F5", "#FCEBC8", "#E2E2E2"


class _Styles(dict[str, dict[str, Any]]):
    def __missing__(self, name: str) -> NoReturn:
        raise ValueError(f"there is no style {name!r}; choose from {', '.join(self)}")


_POINT = {"linestyle": "none", "markeredgewidth": 0}

# Keyword arguments for `Axes.plot`, by meaning. `label` is the legend's default text.
STYLES = _Styles({
    "positive": {**_POINT, "color": BLUE, "marker": "o", "markersize": 4.5, "label": "label +1"},
    "negative": {**_POINT, "color": ORANGE, "marker": "v", "markersize": 5.5, "label": "label −1"},
    "unlabelled": {**_POINT, "color": "#A8A8A8", "marker": "o", "markersize": 3, "label": "unlabelled"},
    "flipped": {
        **_POINT,
        "color": "black",
        "marker": "o",
        "markersize": 7.5,
        "markerfacecolor": "none",
        "markeredgewidth": 0.6,
        "label": "flipped",
    },
    "w_star": {"color": "black", "linewidth": 2, "zorder": 4, "label": "target w*"},
    "w": {"color": PURPLE, "linewidth": 2.5, "linestyle": (0, (5, 1.2)), "zorder": 5, "label": "current w"},
    "previous": {"color": PURPLE, "linewidth": 2, "linestyle": ":", "zorder": 3, "label": "previous w"},
    "rival": {"color": GREEN, "linewidth": 2.5, "linestyle": "-.", "zorder": 4, "label": "rival"},
    "bound": {"color": "black", "linewidth": 1.5, "linestyle": "--", "label": "bound"},
    "guide": {"color": GREY, "linewidth": 1.5, "linestyle": ":", "label": "guide"},
    # Curves. "ours" is the lesson's own learner or measured quantity; the others are for comparisons.
    "ours": {"color": PURPLE, "marker": "o", "zorder": 5},
    "second": {"color": GREEN, "marker": "s"},
    "third": {"color": RED, "marker": "^"},
    "fourth": {"color": GREY, "marker": "D"},
    "fifth": {"color": "#56B4E9", "marker": "P"},
    "sixth": {"color": "#332288", "marker": "X"},
})  # fmt: skip
CURVES = ("ours", "second", "third", "fourth", "fifth", "sixth")

# Keyword arguments for filled areas.
AREAS = _Styles({
    "band": {"facecolor": PALE_GREY, "edgecolor": "none", "zorder": 0.8, "label": "band"},
    "ball": {"facecolor": "#F3E1F3", "edgecolor": PURPLE, "zorder": 0.8, "label": "ball"},
    "says_positive": {"facecolor": PALE_BLUE, "edgecolor": "none", "zorder": 0.7, "label": "predicted +1"},
    "says_negative": {"facecolor": PALE_ORANGE, "edgecolor": "none", "zorder": 0.7, "label": "predicted −1"},
    "disagreement": {"facecolor": "#F4B6A6", "edgecolor": "none", "zorder": 0.9, "label": "disagreement"},
})  # fmt: skip

RC: dict[Any, Any] = {
    "font.size": 12,
    "text.hinting": "no_hinting",  # hinting takes most of the time that text costs
    "axes.titlesize": 13,
    "axes.titlelocation": "left",
    "axes.titley": 1.0,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.prop_cycle": cycler(color=[STYLES[name]["color"] for name in CURVES]),
    "grid.color": "#EBEBEB",
    "lines.linewidth": 2,
    "lines.markersize": 5,
    "legend.frameon": False,
    "legend.columnspacing": 1.3,
    "legend.handletextpad": 0.5,
    "xtick.labelsize": 11,
    "ytick.labelsize": 11,
}
