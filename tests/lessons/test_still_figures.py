"""Every still figure of every notebook is whole, and owes nothing to the reader's matplotlib settings."""

import base64
import io
import traceback

import matplotlib as mpl
import nbformat
import numpy as np
import pytest
from figure_faults import faults, pixel_faults
from lessons import run
from PIL import Image
from refresh_notebooks import all_notebooks

from lecture_lib import display
from lecture_lib.display import Explorer, Picture, draw, new_figure, show

READERS_SIZE = 33


@pytest.fixture
def readers_settings_read(monkeypatch):
    """The package's lines that, through matplotlib, look at a setting of the reader's."""
    lines, get = set(), mpl.RcParams.__getitem__

    def spy(settings, key):
        if settings is mpl.rcParams and settings._get("font.size") == READERS_SIZE:
            ours = [frame for frame in traceback.extract_stack() if "lecture_lib" in frame.filename]
            lines.update(f"{frame.filename}:{frame.lineno}" for frame in ours[-1:])
        return get(settings, key)

    with mpl.rc_context({"font.size": READERS_SIZE}):
        monkeypatch.setattr(mpl.RcParams, "__getitem__", spy)
        yield lines
        assert mpl.rcParams["font.size"] == READERS_SIZE


def saved_pictures(cells):
    pngs = [output.get("data", {}).get("image/png") for cell in cells for output in cell.outputs]
    return [np.array(Image.open(io.BytesIO(base64.b64decode(png)))) for png in pngs if png]


@pytest.mark.parametrize("path", all_notebooks(), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_pictures(path, monkeypatch, readers_settings_read):
    found = []

    def checked_show(figure, *, alt):
        picture = show(figure, alt=alt)
        found.extend((alt, fault) for fault in faults(figure))
        return picture

    monkeypatch.setattr(display, "show", checked_show)
    cells = [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]
    saved = saved_pictures(cells)
    shown = run([cell.source for cell in cells], path.name) if saved else []
    pictures = [
        s.render() if isinstance(s, Explorer) else s for s in shown if isinstance(s, Explorer | Picture)
    ]
    assert len(pictures) == len(saved)
    for picture, pixels in zip(pictures, saved, strict=True):
        found += [(picture.alt, fault) for fault in pixel_faults(picture.pixels) + pixel_faults(pixels)]
    assert found == []
    assert readers_settings_read == set()


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda ax: None, None),
        (lambda ax: ax.figure.clear(), "blank"),
        (lambda ax: ax.set_xlim(5, 6), "panel 0 is blank"),
        (lambda ax: ax.figure.text(0.98, 0.5, "█████"), "cut at the right"),
        (lambda ax: ax.figure.text(1.5, 0.5, "lost"), "clipped: 'lost'"),
        (lambda ax: draw.legend(ax.figure, ["positive", "negative"] * 6), "clipped: 'label +1'"),
    ],
)
def test_the_checks_see_a_spoiled_figure(spoil, fault):
    figure = new_figure()
    draw.curve(ax := figure.add_subplot(), [0, 1], [0, 1])
    spoil(ax)
    found = pixel_faults(show(figure, alt="").pixels) + faults(figure)
    assert fault in found if fault else found == []
