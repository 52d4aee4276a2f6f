"""A live explorer in a real kernel. The test plays the front end."""

import time

import pytest
from jupyter_client.manager import start_new_kernel

from lecture_lib.reader.saved import PICTURE, VIEW

SET_UP = """
import gc, time, warnings
import ipywidgets
import lecture_lib as ll
from lecture_lib.display import Explorer, Slider, shared
from lecture_lib.display.scene import Scene

height, pace, computed = 1, 0, []

@shared
def run():
    return height

def compute(a):
    computed.append(a)
    time.sleep(600 if a == 27 else pace)
    if a == 28:
        raise ArithmeticError("28")
    if a == 29:
        warnings.warn("from a library")
        oracle = ll.Problem(ll.marginals.Gaussian(2)).oracle()
        ll.localize(oracle, ll.hinge_step, ll.FixedSchedule(n=9), max_labels=9)
    return run() + a

def draw(figure):
    ax = figure.add_subplot(ylim=(0, 40))
    return lambda top: ax.plot([0, 1], [0, top])
"""
EXPLORER = "Explorer(compute, draw, controls={'a': Slider('a', range(30))}, alt='A line.')"


class Page:
    def __init__(self, client):
        self.client, self.heard = client, []

    def send(self, kind, content, **metadata):
        message = self.client.session.msg(kind, content, metadata=metadata)
        self.client.shell_channel.send(message)
        return message["header"]["msg_id"]

    def until(self, wanted):
        while True:
            self.heard.append(message := self.client.get_iopub_msg(timeout=60))
            assert message["msg_type"] != "error", message["content"]
            if wanted(message):
                return message

    def start(self, code, **metadata):
        return self.send("execute_request", {"code": code, "silent": False}, **metadata)

    def run(self, code, **metadata):
        """The value of the cell's last line."""
        cell = self.start(code, **metadata)
        result = self.until(
            lambda m: m["msg_type"] == "execute_result" and m["parent_header"]["msg_id"] == cell
        )
        return result["content"]["data"]

    def value(self, code):
        return eval(self.run(code)["text/plain"])

    def show(self, cell="explorer"):
        self.widget = self.run(EXPLORER, cellId=cell)[VIEW]["model_id"]

    def ask(self, *keys):
        wish = {"at": str(keys[0]), "frames": list(map(str, keys)), "density": 1, "visible": True}
        self.send("comm_msg", {"comm_id": self.widget, "data": {"method": "custom", "content": wish}})

    def frame(self, key):
        message = self.until(lambda m: said(m).get("key") == str(key))
        return said(message)["text"], b"".join(message["buffers"])


def said(message):
    return message["content"].get("data", {}).get("content", {}) if message["msg_type"] == "comm_msg" else {}


@pytest.fixture
def page():
    manager, client = start_new_kernel()
    page = Page(client)
    page.manager = manager
    page.run(f"{SET_UP}\n0")
    page.show()
    yield page
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def test_nothing_stale_survives_a_cell(page):
    page.ask(5, 6)
    (_, five), (_, six) = page.frame(5), page.frame(6)
    page.run("(height := 2)")
    assert five != six and any(said(message).get("forget") for message in page.heard)
    page.ask(5)
    assert page.frame(5) == ("", six)


def test_the_saved_picture_follows_the_one_on_screen(page):
    page.ask(5, 6, 7)
    note = page.until(lambda message: message["msg_type"] == "update_display_data")["content"]
    assert "a: 5" in note["data"]["text/html"] and note["metadata"][PICTURE].startswith("iVBOR")


def test_errors_and_warnings_come_with_their_frame_and_stop_can_end_one(page):
    page.ask(28, 29, 3, 27, 2)
    assert page.frame(28) == ("No picture for these settings. ArithmeticError: 28", b"")
    text, jpeg = page.frame(29)
    assert text.startswith("Warning: from a library; Warning: out of labels") and jpeg
    assert page.frame(3)[0] == ""
    time.sleep(1)
    page.manager.interrupt_kernel()
    assert "KeyboardInterrupt" in page.frame(27)[0]
    assert page.value("len(computed) > 0")


def test_a_cell_waits_for_one_frame_at_most_and_none_is_drawn_between_the_cells_of_run_all(page):
    page.run("(pace := 0.5)")
    page.ask(*range(20))
    page.frame(0)
    time.sleep(0.25)  # the middle of frame 1
    for _ in range(5):
        page.start("time.sleep(0.1)")
    assert page.value("computed") == [0, 0, 1]


def test_a_slow_explorer_is_not_drawn_ahead(page):
    page.run("(pace := 1.1)")
    page.ask(5, 6, 7)
    page.until(lambda message: message["msg_type"] == "update_display_data")
    time.sleep(0.3)
    assert page.value("computed") == [0, 5, 5]  # the start, the frame, and the saved picture


def test_a_rerun_or_a_deleted_cell_frees_its_explorer(page):
    alive = (
        "gc.collect(); [sum(isinstance(o, kind) and bool(getattr(o, 'comm', 1)) for o in gc.get_objects())"
    )
    alive += " for kind in (ipywidgets.Widget, Scene)]"
    first = page.widget
    for _ in range(3):
        page.show()
    assert page.value(alive) == [2, 0]  # the widget and its layout
    assert first in [m["content"]["comm_id"] for m in page.heard if m["msg_type"] == "comm_close"]
    page.show("another cell")
    assert page.value(alive) == [4, 0]
    page.run("0", deletedCells=["explorer"])
    assert page.value(alive) == [2, 0]
    page.ask(1)
    assert page.frame(1)[1]
