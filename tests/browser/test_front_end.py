"""The explorer's front end on a bare page, with frames that the test hands out. No kernel is involved."""

import json

import pytest

from lecture_lib.display import Choice, Explorer, Slider
from lecture_lib.display.live import FRONT

HOSTILE = "<img src=x onerror=alert(1)>"
SPEC = Explorer(
    lambda beta, k, law, seed: None,
    None,
    controls={
        "beta": Slider("β (1 = no noise)", range(21), 10),
        "k": Slider("round k", range(4)),
        "law": Choice("law", ["Gaussian", HOSTILE]),
    },
    presets={"late": {"k": 3}, HOSTILE: {"beta": 2}},
    alt=HOSTILE,
).spec()
STYLE, SCRIPT = ((FRONT / name).read_text("utf-8") for name in ("explorer.css", "explorer.js"))
PAGE = f"""<meta name="viewport" content="width=device-width"><style>{STYLE}</style>
<script type="module">{SCRIPT}
const svg = 'data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 960 400"';
const frame = key => ({{key, density: window.wish?.density, text: "", url: `${{svg}} id="${{key}}"/>`}});
window.live = explorer({json.dumps(SPEC)}, wish => window.wish = wish, frame("10,0,0,0").url);
window.give = keys => Promise.all(keys.map(key => live.receive(frame(key))));
live.attach(document.body);
</script><body>"""


@pytest.fixture
def page(lab_driver, request):
    with lab_driver.chromium(**getattr(request, "param", {})) as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error.message))
        page.set_content(PAGE)
        page.set_default_timeout(20_000)
        page.wait_for_function("window.wish")
        yield page
        assert errors == []


def state(page):
    """The key of the picture on screen, and whether it is marked as waiting."""
    picture = page.locator("img")
    return picture.get_attribute("src").split('id="')[1][:-3], picture.get_attribute("aria-busy") == "true"


def serve(page):
    page.wait_for_timeout(100)
    page.evaluate("give(wish.frames)")


def test_the_picture_belongs_to_the_settings_or_is_visibly_waiting(page):
    beta = page.get_by_role("slider", name="β")
    beta.press("ArrowRight")
    page.get_by_role("status").get_by_text("Waiting").wait_for()
    assert state(page) == ("10,0,0,0", True) and beta.get_attribute("aria-valuetext") == "11"
    assert page.locator("img").evaluate("image => getComputedStyle(image).opacity") == "0.3"
    beta.press("ArrowRight")
    page.evaluate("give(['11,0,0,0'])")  # too late
    assert state(page) == ("11,0,0,0", True)
    serve(page)
    assert state(page) == ("12,0,0,0", False) and page.get_by_role("status").inner_text() == ""
    assert page.locator("input:not([type=range]), [contenteditable]").count() == 0, "a value can be typed"


def test_every_step_and_preset_is_asked_for_ahead_and_forgotten_on_demand(page):
    steps = {"9,0,0,0", "11,0,0,0", "10,1,0,0", "10,0,1,0", "10,3,0,0", "2,0,0,0", "10,0,0,1"}
    assert steps <= set(page.evaluate("wish.frames"))
    serve(page)
    page.get_by_role("button", name="late").click()
    assert state(page) == ("10,3,0,0", False)
    page.evaluate("live.forget()")
    assert page.evaluate("wish.frames[0]") == "10,3,0,0"
    page.get_by_role("button", name="reset").click()
    assert state(page) == ("10,3,0,0", True)


def test_the_presets_stay_ready_however_many_frames_pass(page):
    for _ in range(25):
        serve(page)
        page.get_by_role("button", name="new sample").click()
    serve(page)
    page.get_by_role("button", name="late").click()
    assert state(page) == ("10,3,0,0", False)


def test_the_active_preset_is_marked(page):
    pressed = page.get_by_role("button", pressed=True)
    assert pressed.count() == 0
    page.get_by_role("slider", name="round k").press("End")
    page.get_by_role("button", name="new sample").click()
    assert pressed.all_inner_texts() == ["late"]
    page.get_by_role("combobox", name="law").select_option(index=1)
    assert pressed.count() == 0


def test_play_shows_every_round_and_stops_at_the_last(page):
    serve(page)
    page.get_by_role("button", name="play: round k").click()
    page.wait_for_function("wish.at === '10,2,0,0'")
    page.wait_for_timeout(1000)
    assert state(page) == ("10,1,0,0", True) and page.get_by_role("button", name="pause").count() == 1
    serve(page)
    page.get_by_role("button", name="play: round k").wait_for()
    assert state(page) == ("10,3,0,0", False)


def test_a_frame_that_failed_shows_no_picture_and_text_stays_text(page):
    page.get_by_role("button", name=HOSTILE).click()
    page.evaluate("text => live.receive({key: wish.at, density: 1, text})", HOSTILE)
    assert page.get_by_role("alert").inner_text() == page.locator("figcaption").inner_text() == HOSTILE
    assert not page.locator("img").is_visible()
    page.get_by_role("button", name="reset").click()
    serve(page)
    assert page.get_by_role("img", name=HOSTILE).is_visible() and page.get_by_role("alert").count() == 0


PHONE = {
    "viewport": {"width": 390, "height": 800},
    "device_scale_factor": 3,
    "has_touch": True,
    "is_mobile": True,
}


@pytest.mark.parametrize("page", [PHONE], indirect=True, ids=["phone"])
def test_on_a_phone(page):
    for control in page.locator("button, input, select").all():
        box = control.bounding_box()
        assert box["x"] + box["width"] <= 390 and min(box["width"], box["height"]) >= 40
    beta = page.get_by_role("slider", name="β")
    beta.tap(position={"x": beta.bounding_box()["width"] - 4, "y": 20})
    assert beta.get_attribute("aria-valuetext") == "20"
    page.get_by_role("button", name="enlarge").tap()
    page.wait_for_function("wish.density === 3")
    assert page.locator("img").bounding_box()["width"] == 960
    assert page.evaluate("document.documentElement.scrollWidth") == 390
