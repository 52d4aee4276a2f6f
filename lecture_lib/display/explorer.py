"""The one frame for every interactive figure of the course."""

import inspect
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from IPython.core.getipython import get_ipython
from matplotlib.figure import Figure

from .canvas import WIDTH
from .controls import Control
from .live import Live
from .picture import DENSE, Picture
from .scene import Scene, Update

Settings = Mapping[str, Any]


class Explorer:
    """Controls above a picture that follows them. Leave it as a cell's last line.

    Parameters
    ----------
    compute : function (**settings) → result
        The experiment. It must be pure, since frames are drawn before the reader asks for them. If it has a
        parameter `seed`, a button asks for a new sample. Decorate a run that frames share with `shared`.
    draw : function (figure) → update
        Sets up fixed axes once. `update(result)` then draws one frame.
    controls : dict from compute's parameters to a Slider or a Choice
    alt : str
        What the picture shows. It is the caption, and the text for readers who cannot see the picture.
    presets : dict from a button's text to settings, optional
        Settings that a preset leaves out return to their start.
    height : int
        Of the picture, in pixels.

    Examples
    --------
    >>> from lecture_lib.display import Slider
    >>> def draw(figure):
    ...     ax = figure.add_subplot(xlim=(0, 1), ylim=(0, 3))
    ...     return lambda top: ax.plot([0, 1], [0, top])
    >>> explorer = Explorer(lambda a: a + 1, draw, controls={"a": Slider("a", [0, 1, 2])}, alt="A line.")
    >>> explorer.render(a=2).pixels.shape
    (400, 960, 4)
    """

    def __init__(
        self,
        compute: Callable[..., Any],
        draw: Callable[[Figure], Update],
        *,
        controls: Mapping[str, Control],
        alt: str,
        presets: Mapping[str, Settings] | None = None,
        height: int = 400,
    ) -> None:
        self.compute, self.draw, self.controls, self.alt, self.height = compute, draw, controls, alt, height
        self.presets = dict(presets or {})
        self.start: dict[str, Any] = {name: control.start for name, control in controls.items()}
        if "seed" in inspect.signature(compute).parameters:
            self.start.setdefault("seed", 0)
        for preset in self.presets.values():
            self.key(preset)  # a wrong preset is refused now, and not when its button is pressed

    @cached_property
    def scene(self) -> Scene:
        return Scene(self.draw, self.height)

    def forget(self) -> None:
        """Drop the figure. The next frame calls `draw` again."""
        vars(self).pop("scene", None)

    def render(self, density: float = 1, /, **settings: Any) -> Picture:
        """The picture for these settings; the others are at their start. Errors are raised.

        `density` is the number of the picture's pixels across one pixel of the page.
        """
        result = self.compute(**self._completed(settings))
        return Picture(self.scene.frame(result, density), self.alt)

    def key(self, settings: Settings) -> str:
        """The name of a frame: each control's position, then the seed if a button changes it."""
        return ",".join(
            str(self.controls[name].index(value) if name in self.controls else value)
            for name, value in self._completed(settings).items()
        )

    def settings_at(self, key: str) -> Settings:
        return {
            name: self.controls[name].values[i] if name in self.controls else i
            for name, i in zip(self.start, map(int, key.split(",")), strict=True)
        }

    def in_words(self, key: str) -> str:
        return "; ".join(
            f"{control.label}: {control.names[i]}" if (control := self.controls.get(name)) else f"seed: {i}"
            for name, i in zip(self.start, map(int, key.split(",")), strict=True)
        )

    def spec(self) -> dict[str, Any]:
        """All that the front end needs besides the frames, ready for JSON."""
        return {
            "controls": [control.spec() for control in self.controls.values()],
            "presets": [[str(text), self.key(settings)] for text, settings in self.presets.items()],
            "start": self.key({}),
            "alt": self.alt,
            "width": WIDTH,
            "height": self.height,
        }

    def _completed(self, settings: Settings) -> dict[str, Any]:
        if unknown := set(settings) - set(self.start):
            raise ValueError(f"unknown settings {sorted(unknown)}; this explorer has {sorted(self.start)}")
        return {**self.start, **settings}

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        # The still picture is what remains for a reader with no kernel.
        data, metadata = self.render(DENSE)._repr_mimebundle_()
        if hasattr(get_ipython(), "kernel"):
            data |= Live(self, data["image/png"]).view()
        return data, metadata
