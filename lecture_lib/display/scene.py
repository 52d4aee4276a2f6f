"""A figure that redraws quickly: its axes, ticks, titles and legend are painted once and then reused."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from numpy.typing import NDArray

from .canvas import DPI, in_house_style, new_figure
from .picture import pixels_of

Update = Callable[[Any], None]


class Scene:
    """`draw(figure)` sets up the axes and returns `update(result)`, which draws one frame.

    `update` may change existing artists or add new ones; those that it adds last for one frame. It may
    also change titles, limits, ticks or axis labels, at the price of a full repaint.
    """

    @in_house_style
    def __init__(self, draw: Callable[[Figure], Update], height: int) -> None:
        self.figure = new_figure(height)
        self._update = draw(self.figure)
        self._permanent = set(self._contents())
        self._painted_for: list[Any] | None = None

    @in_house_style
    def frame(self, result: Any, density: float = 1) -> NDArray[np.uint8]:
        for artist in set(self._contents()) - self._permanent:
            artist.remove()
        for ax in self.figure.axes:
            ax.containers.clear()
            ax.set_prop_cycle(None)
        self._update(result)

        canvas: Any = self.figure.canvas
        contents = [artist for artist in self._contents() if artist.get_visible()]
        if self._painted_for is None:  # once, so that nothing jumps while a slider moves
            self.figure.draw_without_rendering()
            self.figure.set_layout_engine("none")
        self.figure.set_dpi(density * DPI)
        if self._painted_for != self._backdrop_state():
            for artist in contents:
                artist.set_visible(False)
            canvas.draw()
            for artist in contents:
                artist.set_visible(True)
            self._backdrop, self._painted_for = (
                canvas.copy_from_bbox(self.figure.bbox),
                self._backdrop_state(),
            )
        canvas.restore_region(self._backdrop)
        for artist in contents:
            self.figure.draw_artist(artist)
        return pixels_of(self.figure)

    def _contents(self) -> list[Artist]:
        """All that is drawn over the backdrop, in matplotlib's own order."""
        contents: list[Artist] = []
        for ax in self.figure.axes:
            spines = ax.spines.values() if ax.axison else []
            drawn = {*ax.lines, *ax.patches, *ax.collections, *ax.images, *ax.texts, *ax.artists, *spines}
            contents += sorted(
                (child for child in ax.get_children() if child in drawn), key=Artist.get_zorder
            )
        return [*contents, *self.figure.texts]

    def _backdrop_state(self) -> list[Any]:
        axes = [axis for ax in self.figure.axes for axis in (ax.xaxis, ax.yaxis)]
        return [
            self.figure.dpi,
            *(ax.get_title("left") for ax in self.figure.axes),
            *((*a.get_view_interval(), a.get_label_text(), a.major.locator, a.major.formatter) for a in axes),
        ]
