"""The finished pictures that a notebook shows."""

import base64
import io
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from PIL import Image

from .canvas import DPI, WIDTH, in_house_style

DENSE = 1.5  # a still picture's pixels across one pixel of the page: it stays sharp on a dense screen


@dataclass(frozen=True, eq=False)
class Picture:
    """RGBA pixels with a description for readers who cannot see them. `width` is the size on the page."""

    pixels: NDArray[np.uint8] = field(repr=False)
    alt: str
    width: int = WIDTH

    def encode(self, format: str = "png", **options: Any) -> bytes:
        buffer = io.BytesIO()
        Image.frombytes("RGB", self.pixels.shape[1::-1], self.pixels.data, "raw", "RGBX").save(
            buffer, format, **options
        )
        return buffer.getvalue()

    def base64(self, **options: Any) -> str:
        """The PNG, as a notebook stores it."""
        return base64.b64encode(self.encode(**options)).decode()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {"image/png": self.base64(), "text/plain": self.alt}
        return data, {"image/png": {"width": self.width, "alt": self.alt}}


def pixels_of(figure: Figure) -> NDArray[np.uint8]:
    canvas: Any = figure.canvas
    return np.array(canvas.buffer_rgba())


@in_house_style
def show(figure: Figure, *, alt: str) -> Picture:
    """Finish a figure. Leave the result as a cell's last line; `alt` says what the picture shows."""
    figure.set_dpi(DENSE * DPI)
    figure.canvas.draw()
    return Picture(pixels_of(figure), alt, round(figure.get_figwidth() * DPI))
