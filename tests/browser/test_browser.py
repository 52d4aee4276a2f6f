"""The lessons as a student uses them, in real browsers."""

import base64
import io
import json
import subprocess
import sys
from pathlib import Path

import nbformat
import numpy as np
import pytest
from lessons import explorers
from PIL import Image
from refresh_notebooks import NOTEBOOKS

from lecture_lib.reader.saved import VIEW, WAKE

WELCOME, LEMMA_1 = NOTEBOOKS / "00_welcome.ipynb", NOTEBOOKS / "02_lemma_1.ipynb"
COMMAND = [str(Path(sys.executable).with_name("lecture-lib")), "lab"]
NOTEBOOK_7 = [sys.executable, "-m", "notebook"]
AS_PNG = """async image => {
    await image.decode();
    const size = {width: image.naturalWidth, height: image.naturalHeight};
    const canvas = Object.assign(document.createElement('canvas'), size);
    canvas.getContext('2d').drawImage(image, 0, 0);
    return canvas.toDataURL();
}"""


def nearest(url, explorer, *candidates):
    """Which of these settings a picture shows. Frames are compressed, so none matches exactly."""
    shown = Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))).convert("RGBA")
    drawn = [explorer.render(shown.width / 960, **settings).pixels for settings in candidates]
    gaps = [np.abs(np.asarray(shown, float) - pixels).mean() for pixels in drawn]
    assert min(gaps) < 2
    return candidates[np.argmin(gaps)]


def beta_in(url, explorer):
    return nearest(url, explorer, *({"beta": beta} for beta in explorer.controls["beta"].values))["beta"]


def drag_to_the_end(slider):
    slider.hover()
    box, mouse = slider.bounding_box(), slider.page.mouse
    mouse.move(box["x"] + box["width"] / 2, y := box["y"] + box["height"] / 2)
    mouse.down()
    mouse.move(box["x"] + box["width"] + 30, y, steps=8)
    mouse.up()


def save(page, settings):
    """Press Ctrl+S where the focus is, once the notebook has heard of the settings."""
    page.locator(".ll-saved", has_text=settings).first.wait_for(state="attached")
    with page.expect_response(lambda answer: answer.request.method == "PUT" and "contents" in answer.url):
        page.keyboard.press("ControlOrMeta+s")


def test_the_command_opens_lesson_00_with_no_question_and_sharp_on_a_dense_screen(lab_driver, tmp_path):
    with (
        lab_driver.server(tmp_path, COMMAND, no_news=False) as url,
        lab_driver.chromium(device_scale_factor=2) as page,
    ):
        page.goto(url)
        page.get_by_role("heading", name="00 · Welcome").wait_for()
        lab_driver.run_all(page)
        explorer = lab_driver.explorer(page)
        drag_to_the_end(explorer.get_by_role("slider", name="β"))
        picture = lab_driver.settled(explorer)
        assert beta_in(picture.evaluate(AS_PNG), explorers(WELCOME)[0]) == 1
        assert picture.evaluate("image => image.naturalWidth / image.clientWidth") >= 2
        assert page.get_by_text("Jupyter news").count() == 0 and not page.get_by_text(WAKE).is_visible()
    assert (tmp_path / "my-lessons/solutions/06_algorithm_1.ipynb").exists()


def test_a_lesson_reopens_as_its_reader_left_it_and_still_passes_its_test(lab_driver, tmp_path):
    landscape, cone, _ = explorers(LEMMA_1)
    with lab_driver.lab(LEMMA_1, folder=tmp_path) as page:
        lab_driver.open_notebook(page, LEMMA_1, run=True)
        drag_to_the_end(lab_driver.explorer(page).get_by_role("slider", name="β"))
        page.keyboard.press("ArrowLeft")
        page.locator(".ll-saved", has_text="noise): 0.95").wait_for(state="attached")
        second = lab_driver.explorer(page, 1)
        second.get_by_role("button", name="one class only").click()
        assert second.get_by_role("button", pressed=True).all_inner_texts() == ["one class only"]
        save(page, "OneSided")

    assert VIEW not in (tmp_path / LEMMA_1.name).read_text("utf-8")
    with lab_driver.lab(folder=tmp_path) as page:  # the server and the kernel have ended
        lab_driver.open_notebook(page, LEMMA_1, run=False)
        cell, shown = page.locator(".jp-Cell.jp-mod-active", has=page.get_by_text(WAKE)), []
        for number in range(2):
            page.evaluate(lab_driver.SCROLL_TO_EXPLORER, number)
            shown.append((cell.inner_text(), cell.locator("img").evaluate(AS_PNG)))
    (text, first), (_, second) = shown
    assert beta_in(first, landscape) == 0.95 and "noise): 0.95" in text and "model not found" not in text
    assert nearest(second, cone, {}, *cone.presets.values()) == cone.presets["one class only"]

    check = [sys.executable, "-m", "pytest", "-c", "pyproject.toml", tmp_path / LEMMA_1.name]
    subprocess.run(check, cwd=NOTEBOOKS.parent, check=True)


def test_a_notebook_saved_by_the_first_version_opens_whole(lab_driver):
    old = Path(__file__).parents[1] / "stored" / "saved_with_live_widgets.json"
    with lab_driver.lab() as page:
        upload = "([path, content]) => jupyterapp.serviceManager.contents.save(path, content)"
        page.evaluate(
            upload, ["old.ipynb", {"type": "file", "format": "text", "content": old.read_text("utf-8")}]
        )
        lab_driver.open_notebook(page, Path("old.ipynb"), run=False)
        page.get_by_text(WAKE).wait_for()
        opened = page.evaluate("jupyterapp.shell.currentWidget.model.toJSON()")
    was, now = (nbformat.reads(text, 4).cells for text in (old.read_text("utf-8"), json.dumps(opened)))
    del was[-1].outputs[0].data[VIEW], now[-1].outputs[0]
    assert [(cell.source, cell.outputs) for cell in was] == [(cell.source, cell.outputs) for cell in now]


@pytest.mark.parametrize("subshells", ["disabled", "perCommTarget"])
def test_a_slider_moved_while_a_cell_runs_waits_visibly_and_loses_no_warning(lab_driver, tmp_path, subshells):
    notebook = nbformat.read(WELCOME, as_version=4)
    waits = "import os, time\nwhile not os.path.exists('go'):\n    time.sleep(0.05)"
    warns = "oracle = ll.Problem(ll.marginals.Gaussian(2)).oracle()\n"
    warns += "ll.localize(oracle, ll.hinge_step, ll.FixedSchedule(n=100), max_labels=250)"
    notebook.cells += map(nbformat.v4.new_code_cell, [waits, warns])
    nbformat.write(notebook, tmp_path / WELCOME.name)
    with lab_driver.lab(folder=tmp_path) as page:
        lab_driver.command(page, "docmanager:open", path=WELCOME.name)
        page.wait_for_function(f"{lab_driver.KERNEL}?.status === 'idle'")
        page.evaluate(
            f"({lab_driver.KERNEL}).commsOverSubshells = '{subshells}'"
        )  # the default differs by version
        page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
        explorer = lab_driver.explorer(page)
        drag_to_the_end(explorer.get_by_role("slider", name="β"))
        explorer.get_by_role("status").get_by_text("A cell may be running").wait_for()
        (tmp_path / "go").touch()
        assert beta_in(lab_driver.settled(explorer).evaluate(AS_PNG), explorers(WELCOME)[0]) == 1
        page.locator("[data-mime-type*=stderr]", has_text="LearningWarning").wait_for(state="attached")


def test_notebook_7(lab_driver, tmp_path):
    pytest.importorskip("notebook")
    (tmp_path / WELCOME.name).write_bytes(WELCOME.read_bytes())
    with lab_driver.server(tmp_path, NOTEBOOK_7) as url, lab_driver.chromium() as page:
        page.goto(url.replace("?", f"notebooks/{WELCOME.name}?"))
        lab_driver.run_all(page)
        explorer = lab_driver.explorer(page)
        drag_to_the_end(explorer.get_by_role("slider", name="β"))
        for key in ("x", "ArrowLeft"):  # in a cell, x would cut it
            page.keyboard.press(key)
        assert beta_in(lab_driver.settled(explorer).evaluate(AS_PNG), explorers(WELCOME)[0]) == 0.95
        save(page, "noise): 0.95")
        page.reload()
        page.get_by_role("heading", name="00 · Welcome").wait_for(state="attached")
        page.evaluate(lab_driver.SCROLL_TO_EXPLORER, 0)
        picture = page.locator(".jp-Cell", has=page.get_by_text(WAKE)).locator("img")
        assert beta_in(picture.evaluate(AS_PNG), explorers(WELCOME)[0]) == 0.95


def test_firefox(lab_driver, firefox, tmp_path):
    with lab_driver.server(tmp_path, COMMAND) as url:
        firefox.goto(url)
        firefox.wait_for(f"{lab_driver.KERNEL}?.status === 'idle'")
        firefox.wait_for("jupyterapp.commands.execute('notebook:run-all-cells')")
        firefox.wait_for("new Promise(done => setTimeout(done, 1500, true))")
        firefox.wait_for(f"({lab_driver.SCROLL_TO_EXPLORER})(0)")
        slider = "document.querySelector('.ll-explorer input')"
        firefox.wait_for(
            f"{slider}.scrollIntoView({{block: 'center'}}), new Promise(r => setTimeout(r, 1500, true))"
        )
        box = json.loads(firefox.wait_for(f"JSON.stringify({slider}.getBoundingClientRect())"))
        y = round(box["y"] + box["height"] / 2)
        firefox.drag((round(box["x"] + box["width"] / 2), y), (round(box["right"] + 30), y))
        shown = firefox.wait_for(f"({AS_PNG})(document.querySelector('.ll-explorer img[aria-busy=false]'))")
    assert beta_in(shown, explorers(WELCOME)[0]) == 1
