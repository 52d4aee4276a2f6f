"""Every lesson: its explorers at the ends of their controls, and the form of the saved file."""

import dis
import inspect
import itertools
import random
import re

import nbformat
import numpy as np
import pytest
from figure_faults import faults
from hypothesis import settings as effort
from lessons import LESSONS, explorers
from refresh_notebooks import METADATA, all_notebooks

from lecture_lib.display.canvas import in_house_style
from lecture_lib.display.picture import pixels_of
from lecture_lib.reader.saved import VIEW


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_explorers_at_both_ends_of_every_control(lesson):
    assert explorers(lesson)
    for explorer in explorers(lesson):
        start = explorer.render().pixels
        figure = explorer.scene.figure
        assert all(legend.get_window_extent().width < figure.bbox.width for legend in figure.legends)
        for name, control in explorer.controls.items():
            low, high = (explorer.render(**{name: control.values[end]}).pixels for end in (0, -1))
            assert not np.array_equal(low, high), f"{control.label} changes nothing"
        for settings in explorer.presets.values():
            explorer.render(**settings)
        for end in (0, -1):
            quick = explorer.render(**{name: c.values[end] for name, c in explorer.controls.items()}).pixels
        in_house_style(explorer.scene.figure.canvas.draw)()
        assert np.array_equal(quick, pixels_of(explorer.scene.figure)), (
            "the quick frame differs from a full one"
        )
        assert np.array_equal(explorer.render().pixels, start), "compute or update keeps state"


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_explorers_at_corners_and_at_random(lesson):
    rng, count, found = random.Random(0), effort().max_examples // 25, {}  # "thorough" visits every corner
    for number, explorer in enumerate(explorers(lesson), 1):
        values = [control.values for control in explorer.controls.values()]
        corners = list(itertools.product(*((v[0], v[-1]) for v in values)))
        mixed = [[rng.choice(v) for v in values] for _ in range(count)]
        for chosen in rng.sample(corners, min(count, len(corners))) + mixed:
            seed = {"seed": rng.randrange(100)} if "seed" in explorer.start else {}
            explorer.render(**(settings := seed | dict(zip(explorer.controls, chosen, strict=True))))
            found |= {(number, fault): settings for fault in faults(explorer.scene.figure)}
    assert found == {}


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_every_cell_has_a_place_in_the_lecture_and_every_explorer_is_on_a_slide(lesson):
    notebook = nbformat.read(lesson, as_version=4)
    kinds = [cell.metadata.get("slideshow", {}).get("slide_type") for cell in notebook.cells]
    assert kinds[0] == "slide" and set(kinds) <= {"slide", "fragment", "notes", "skip"}
    for cell, kind in zip(notebook.cells, kinds, strict=True):
        assert cell.cell_type != "code" or "Explorer(" not in cell.source or kind in ("slide", "fragment")
    styles = "@deathbeds/jupyterlab-fonts"  # Jupyter rewrites the rest whenever it saves
    assert notebook.metadata[styles] == METADATA[styles], "run `make notebooks`"


@pytest.mark.parametrize("path", all_notebooks(), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_saved_notebooks_show_without_a_kernel(path):
    notebook = nbformat.read(path, as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    outputs = [output for cell in code for output in cell.outputs]
    # nbval skips a cell that has no execution count.
    assert all(cell.execution_count for cell in code if cell.source), "a cell was not run: `make notebooks`"
    assert "widgets" not in notebook.metadata
    assert not any(VIEW in output.get("data", {}) for output in outputs), "a live widget: `make notebooks`"
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert all("image/png" in cell.outputs[-1].data for cell in code if "Explorer(" in cell.source)
    assert path.stat().st_size < 2_000_000
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert [
        link for link in re.findall(r"\]\(([^)#]+\.ipynb)", prose) if not (path.parent / link).exists()
    ] == []


def names_taken_from_other_cells(code):
    """The names that a cell binds, and those that it needs from another cell."""

    def read_inside(function):
        yield from (i.argval for i in dis.get_instructions(function) if i.opname == "LOAD_GLOBAL")
        for inner in filter(inspect.iscode, function.co_consts):
            yield from read_inside(inner)

    bound, read = set(), set()
    for instruction in dis.get_instructions(code):
        if instruction.opname == "STORE_NAME":
            bound.add(instruction.argval)
        elif instruction.opname == "LOAD_NAME" and instruction.argval not in bound:
            read.add(instruction.argval)
    return bound, read | (set(read_inside(code)) - bound)


@pytest.mark.parametrize("path", all_notebooks(), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_cell_that_is_run_again_finds_the_variables_that_it_found_before(path):
    cells = [cell.source for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]
    bound, read = zip(*(names_taken_from_other_cells(compile(c, "cell", "exec")) for c in cells), strict=True)
    assert [name for name in set().union(*read) if sum(name in names for names in bound) > 1] == []
    assert not any(re.search(r"functools.*cache|import warnings", source) for source in cells)
