"""Figures that neither read nor change the reader's matplotlib settings.

matplotlib takes its defaults from one global table, whenever an artist is made or drawn. So the house
style stands in that table for the length of each call that draws, and at no other time.
"""

import functools
import inspect
import threading
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from .style import RC

P = ParamSpec("P")
T = TypeVar("T")

WIDTH = 960  # pixels: fills a notebook's column, and fits a 1280 × 720 slide
DPI = 100

_HOUSE: dict[Any, Any] = {
    key: mpl.rcParamsDefault._get(key) for key in mpl.rcParamsDefault if key != "backend"
}
_HOUSE.update(mpl.RcParams(RC).items())
_one_at_a_time = threading.Lock()


class _Thread(threading.local):
    is_drawing = False


_thread = _Thread()


def in_house_style(function: Callable[P, T]) -> Callable[P, T]:
    """Decorate a function that makes or draws artists."""

    @functools.wraps(function)
    def styled(*args: P.args, **kwargs: P.kwargs) -> T:
        if _thread.is_drawing:
            return function(*args, **kwargs)
        with _one_at_a_time:
            # `rc_context` would validate all 300 values each time. matplotlib keeps `_get` and `_set` stable.
            readers = {key: mpl.rcParams._get(key) for key in _HOUSE}
            try:
                _thread.is_drawing = True
                _put(_HOUSE)
                return function(*args, **kwargs)
            finally:
                _put(readers)
                _thread.is_drawing = False

    return styled


def _put(settings: dict[Any, Any]) -> None:
    for key, value in settings.items():
        mpl.rcParams._set(key, value)


def _all_methods_in_house_style(cls: type[T]) -> type[T]:
    for name in dir(cls):
        method = inspect.getattr_static(cls, name)
        if inspect.isfunction(method) and (name == "__init__" or not name.startswith(("_", "get_"))):
            setattr(cls, name, in_house_style(method))
    return cls


@_all_methods_in_house_style
class _Axes(Axes):
    def clear(self) -> None:
        super().clear()
        for axis in (self.xaxis, self.yaxis):  # later ticks copy the first, whoever asks for them
            axis.get_major_ticks(1)
            axis.get_minor_ticks(1)


@_all_methods_in_house_style
class _Figure(Figure):
    def add_subplot(self, *args: Any, **kwargs: Any) -> Any:
        if not kwargs.keys() & {"projection", "polar", "axes_class"}:
            kwargs["axes_class"] = _Axes
        return super().add_subplot(*args, **kwargs)


@in_house_style
def new_figure(height: int = 380, width: int = WIDTH) -> Figure:
    """An empty figure with its size in pixels. Its methods, and its subplots', draw in the house style."""
    figure = _Figure(figsize=(width / DPI, height / DPI), dpi=DPI, layout="constrained", facecolor="white")
    FigureCanvasAgg(figure)
    return figure
