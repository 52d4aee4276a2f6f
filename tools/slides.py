"""Page through lessons in jupyterlab-deck at 1280 × 720, and report the slides that do not fit.

python tools/slides.py NOTEBOOK ...     also saves each slide as a picture, under build/slides
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import nbformat
from lab_driver import command, lab, open_notebook
from playwright.sync_api import Page
from refresh_notebooks import NOTEBOOKS

# What is wrong with the slide on the screen, once its formulas are typeset.
FAULTS = """async () => {
    const cells = () => [...jupyterapp.shell.currentWidget.node.querySelectorAll('.jp-deck-mod-onscreen')];
    const inside = selector => cells().flatMap(cell => [...cell.querySelectorAll(selector)]);
    const untypeset = () => inside('.jp-RenderedMarkdown').some(text => text.innerText.includes('$'));
    const pause = () => new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
    for (let i = 0; i < 2 || (i < 300 && (!cells().length || untypeset())); i++) await pause();
    const boxes = cells().map(cell => cell.getBoundingClientRect());
    const over = boxes.at(-1).bottom - boxes[0].top + 20 - innerHeight;
    const texts = inside('.jp-RenderedHTMLCommon, pre, .cm-scroller');
    const wide = texts.some(text => text.scrollWidth > text.clientWidth + 2);
    return [
        boxes[0].top < 0 && 'cut off at the top',
        over > 0 && `${Math.ceil(over)} px too high`,
        wide && 'too wide',
        (untypeset() || inside('mjx-merror').length) && 'a formula is not typeset',
    ].filter(Boolean);
}"""


def slide_types(notebook: Path) -> list[str | None]:
    cells = nbformat.read(notebook, as_version=4).cells
    return [cell.metadata.get("slideshow", {}).get("slide_type") for cell in cells]


def present(page: Page, notebook: Path) -> Iterator[list[str]]:
    """Page through the open notebook's deck. Pause at each finished slide, and yield its faults."""
    page.set_viewport_size({"width": 1280, "height": 720})
    page.add_style_tag(content="mjx-assistive-mml { display: none !important }")  # unseen, yet it has a width
    page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
    command(page, "deck:start")
    page.wait_for_selector(".jp-deck-mod-onscreen:visible")
    steps = [kind for kind in slide_types(notebook) if kind in ("slide", "fragment")]
    for following in [*steps[1:], "slide"]:
        if following == "slide":
            yield page.evaluate(FAULTS)
        command(page, "deck:forward")
    command(page, "deck:stop")


if __name__ == "__main__":
    notebooks = [Path(name) for name in sys.argv[1:]]
    with lab(*notebooks) as page:
        for notebook in notebooks:
            open_notebook(page, notebook, run=True)
            for number, faults in enumerate(present(page, notebook), 1):
                picture = NOTEBOOKS.parent / "build/slides" / notebook.stem / f"{number:02}.png"
                page.screenshot(path=picture, animations="disabled")
                print(picture, *faults, sep="; ")
