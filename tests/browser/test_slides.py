"""The lessons as slides, in a real JupyterLab."""

from lessons import LESSONS
from refresh_notebooks import NOTEBOOKS

FLAGSHIP = NOTEBOOKS / "06_algorithm_1.ipynb"


def test_a_slider_and_a_preset_change_the_picture_on_a_slide(lab_driver):
    from slides import present

    with lab_driver.lab(FLAGSHIP) as page:
        lab_driver.open_notebook(page, FLAGSHIP, run=True)
        live, explorer = [], page.locator(".jp-deck-mod-onscreen .ll-explorer")
        for faults in present(page, FLAGSHIP):
            assert faults == []
            if explorer.count():
                pictures = [lab_driver.settled(explorer).screenshot()]
                explorer.get_by_role("slider").first.press("ArrowRight")
                pictures.append(lab_driver.settled(explorer).screenshot())
                explorer.get_by_role("button", pressed=False).first.click(timeout=5000)
                live.append(len({*pictures, lab_driver.settled(explorer).screenshot()}))
        assert live == [3, 3]


def test_every_saved_slide_fits_the_screen(lab_driver):
    from slides import present

    faults = {}
    with lab_driver.lab(*LESSONS) as page:
        for lesson in LESSONS:
            lab_driver.open_notebook(page, lesson, run=False)
            slides = list(present(page, lesson))
            assert len(slides) >= 5
            faults |= {f"{lesson.stem}, slide {i}": found for i, found in enumerate(slides, 1) if found}
            lab_driver.command(page, "application:close-all")
    assert faults == {}


def test_the_keyboard_turns_the_slides(lab_driver):
    from slides import slide_types

    stops = [i for i, kind in enumerate(slide_types(FLAGSHIP)) if kind in ("slide", "fragment")]
    with lab_driver.lab(FLAGSHIP) as page:
        lab_driver.open_notebook(page, FLAGSHIP, run=False)
        page.locator('.jp-NotebookPanel-toolbar [data-command*="deck"]').first.click()
        page.wait_for_selector(".jp-deck-mod-onscreen:visible")
        for key, stop in [
            ("Space", 1),
            ("ArrowRight", 2),
            ("PageDown", 3),
            ("Shift+Space", 2),
            ("PageUp", 1),
        ]:
            page.wait_for_timeout(1500)  # the deck can drop a key that comes while it is still moving
            page.keyboard.press(key)
            page.wait_for_function(
                f"jupyterapp.shell.currentWidget.content.activeCellIndex === {stops[stop]}"
            )
