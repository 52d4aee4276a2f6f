"""Pictures and explorers. Nothing outside this package imports matplotlib or a widget library."""

from . import draw
from .cache import shared
from .canvas import new_figure
from .controls import Choice, Slider, steps
from .explorer import Explorer
from .picture import Picture, show
from .text import show_source, table

__all__ = [
    "Choice",
    "Explorer",
    "Picture",
    "Slider",
    "draw",
    "new_figure",
    "shared",
    "show",
    "show_source",
    "steps",
    "table",
]
