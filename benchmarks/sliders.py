"""Control to pixels in a real JupyterLab: each explorer beside plain `interact` on the same figure."""

import os
import tempfile
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import lab_driver
import lessons
import nbformat
import numpy as np
from timing import table

DENSITY = int(os.environ.get("DENSITY", "1"))
PAUSE = 2000  # ms before each move
TWO_REFRESHES = 2 * 1000 / 60

# The same compute and draw, the usual way: a new pyplot figure on every move, at the same pixel density.
PLAIN = f"""
import ipywidgets, matplotlib.pyplot as plt
from lecture_lib import display as course
from lecture_lib.display.canvas import in_house_style

def Explorer(*arguments, **named):
    explorer = course.Explorer(*arguments, **named)

    @in_house_style
    def view(**chosen):
        settings = {{name: explorer.controls[name].values[i] for name, i in chosen.items()}}
        figure = plt.figure(figsize=(9.6, explorer.height / 100), dpi={100 * DENSITY}, layout="constrained")
        explorer.draw(figure)(explorer.compute(**{{**explorer.start, **settings}}))
        plt.show()

    kinds = {{"slider": ipywidgets.SelectionSlider, "choice": ipywidgets.Dropdown}}
    ipywidgets.interact(view, **{{
        name: kinds[control.kind](options=range(len(control.values)), value=control.index(control.start))
        for name, control in explorer.controls.items()
    }})
"""

# `window.latency` resolves to the milliseconds from the next input until another picture has been painted.
WATCH = """control => {
    const cell = control.closest('.jp-Cell'), old = cell.querySelector('img'), before = old.src;
    window.latency = new Promise((resolve, reject) => {
        const look = start => {
            const now = cell.querySelector('img'), since = () => performance.now() - start;
            const there = now?.complete && now.naturalWidth && now.ariaBusy !== 'true';
            if (there && (now !== old || now.src !== before)) setTimeout(() => resolve(since()));
            else if (since() > 20000) reject(new Error('the picture did not change'));
            else requestAnimationFrame(() => look(start));
        };
        window.begin = (start = performance.now()) => requestAnimationFrame(() => look(start));
    });
    const type = control.matches('button') ? 'click' : 'keydown';
    control.addEventListener(type, event => begin(event.timeStamp), {capture: true, once: true});
}"""
SET = """(control, to) => {
    begin();
    if (control.matches('.noUi-handle')) return void control.closest('.noUi-target').noUiSlider.set(to);
    control[control.matches('select') ? 'selectedIndex' : 'value'] = to;
    for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, {bubbles: true}));
}"""


def moves(explorer):
    """A step of each control, then a jump of each slider: to a place that is no step, end or preset."""
    controls = list(explorer.controls.values())
    at = [control.index(control.start) for control in controls]
    for kind in ("step", "jump"):
        for i, control in enumerate(controls):
            last = len(control.values) - 1
            way = 1 if at[i] <= last / 2 else -1
            to = at[i] + way if kind == "step" else (last - 1 if way > 0 else 1)
            if kind == "step" or (control.kind == "slider" and abs(to - at[i]) > 2):
                yield kind, i, to, way if kind == "step" and control.kind == "slider" else 0
                at[i] = to


def timed(control, pause, act):
    control.page.wait_for_timeout(pause)
    control.evaluate(WATCH)
    act()
    return control.page.evaluate("window.latency")


def latencies(cell, explorer, pause):
    cell.locator("img").scroll_into_view_if_needed()
    controls = cell.locator("input[type=range], .noUi-handle, select").all()
    times = {"step": [], "jump": [], "preset": []}
    for kind, i, to, way in moves(explorer):
        control, key = controls[i], "ArrowRight" if way > 0 else "ArrowLeft"
        act = partial(control.press, key) if way else partial(control.evaluate, SET, to)
        times[kind].append(timed(control, pause, act))
    for preset in cell.locator(".ll-preset").all():
        if preset.get_attribute("aria-pressed") == "false":
            times["preset"].append(timed(preset, pause, preset.click))
    return times


@contextmanager
def running(lesson, prefix):
    """The explorers' cells, after Run All in a kernel of their own."""
    sources = [prefix * ("Explorer(" in source) + source for source in lessons.explorer_cells(lesson)]
    notebook = nbformat.read(lesson, as_version=4)
    notebook.cells = [nbformat.v4.new_code_cell(source) for source in sources]
    with tempfile.TemporaryDirectory() as folder:
        nbformat.write(notebook, path := Path(folder, lesson.name))
        with lab_driver.lab(path, device_scale_factor=DENSITY) as page:
            lab_driver.open_notebook(page, path, run=True)
            cells = page.locator(".jp-Notebook .jp-Cell")
            yield [cells.nth(i) for i, source in enumerate(sources) if "Explorer(" in source]


def main():
    rows, jumps, slow = [], [], []
    for lesson in lessons.LESSONS:
        if lesson.name[:2] not in os.environ.get("LESSONS", lesson.name):
            continue
        sides = []
        for prefix, pause in [("", PAUSE), (PLAIN, 500)]:  # `interact` does nothing in a pause
            with running(lesson, prefix) as cells:
                pairs = zip(cells, lessons.explorers(lesson), strict=True)
                sides.append([latencies(cell, explorer, pause) for cell, explorer in pairs])
        for i, (ours, plain) in enumerate(zip(*sides, strict=True), 1):
            name, near = f"{lesson.name[:2]}.{i}", ours["step"] + ours["preset"]
            usual = np.median(plain["step"])
            slow += [(name, ms, usual / ms) for ms in near]
            jump, usual_jump = np.median(ours["jump"]), np.median(plain["jump"])
            jumps.append(usual_jump / jump)
            rows.append((
                name, *(f"{ms:.0f}" for ms in (np.median(near), max(near), usual)),
                f"{usual / np.median(near):.0f}×", f"{jump:.0f}", f"{usual_jump:.0f}", f"{jumps[-1]:.1f}×",
            ))  # fmt: skip
    header = [
        "Explorer",
        "step or preset, ms",
        "slowest",
        "interact",
        "ratio",
        "jump, ms",
        "interact",
        "ratio",
    ]
    table(header, rows)
    missed = [f"{name}: {ms:.0f} ms" for name, ms, ratio in slow if ms > TWO_REFRESHES and ratio < 10]
    print(f"Of {len(slow)} steps and presets, {len(missed)} miss both 10× and two refreshes.", *missed)
    print(f"Jumps: {np.median(jumps):.1f}× on the median explorer, and {min(jumps):.1f}× on the worst.\n")
