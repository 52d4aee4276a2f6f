"""The explorer's frame, on a toy figure, with no kernel."""

import json

import numpy as np
import pytest
from PIL import Image

import lecture_lib as ll
from lecture_lib.display import Explorer, Slider, shared, table
from lecture_lib.display.canvas import in_house_style
from lecture_lib.display.picture import pixels_of


def compute(a, b, seed):
    return a, b + seed


def draw(figure):
    ax = figure.add_subplot(xlim=(0, 1), ylim=(0, 9))

    def update(result):
        ax.plot([0, 1], result)
        ax.set(title=f"a = {result[0]}", ylim=(0, 9 if result[0] < 2 else 20))

    return update


@pytest.fixture
def explorer():
    controls = {"a": Slider("a", range(5)), "b": Slider("b", [1, 2])}
    return Explorer(compute, draw, controls=controls, presets={"high": {"a": 2, "b": 2}}, alt="A line.")


def test_a_frame_leaves_nothing_behind_even_when_the_axes_change(explorer):
    first = explorer.render().pixels
    quick = explorer.render(a=2).pixels
    in_house_style(explorer.scene.figure.canvas.draw)()
    assert np.array_equal(quick, pixels_of(explorer.scene.figure))
    assert not np.array_equal(quick, first)
    assert np.array_equal(explorer.render().pixels, first)


def test_a_denser_frame_is_the_same_picture_with_more_pixels(explorer):
    usual, dense = explorer.render().pixels, explorer.render(2).pixels
    shrunk = np.asarray(Image.fromarray(dense).reduce(2), float)
    assert dense.shape == (800, 1920, 4) and np.abs(shrunk - usual).mean() < 2
    assert np.array_equal(explorer.render().pixels, usual)


def test_the_front_end_is_told_the_controls_and_each_presets_frame(explorer):
    spec = json.loads(json.dumps(explorer.spec()))
    assert (spec["start"], spec["presets"]) == ("0,0,0", [["high", "2,1,0"]])
    assert spec["controls"][1] == {"kind": "slider", "label": "b", "names": ["1", "2"], "play": False}
    assert explorer.settings_at("2,1,7") == {"a": 2, "b": 2, "seed": 7}
    assert explorer.in_words("2,1,7") == "a: 2; b: 2; seed: 7"


@pytest.mark.parametrize(("label", "play"), [("round", True), ("Round k", True), ("labels a round", False)])
def test_rounds_can_be_played(label, play):
    assert Slider(label, range(3)).spec()["play"] is play


def test_a_reader_with_no_kernel_gets_a_picture_and_its_description(explorer):
    data, _ = explorer._repr_mimebundle_()
    assert set(data) == {"image/png", "text/plain"} and data["text/plain"] == "A line."


def test_bad_settings_are_named(explorer):
    with pytest.raises(ValueError, match="unknown settings"):
        explorer.render(c=1)
    with pytest.raises(ValueError, match="no value 7"):
        Explorer(compute, draw, controls=explorer.controls, presets={"odd": {"a": 7}}, alt="")


def test_table_cells_stay_text():
    assert "<script>" not in table(["<script>"], [["<script>"]]).rich


def test_a_shared_run_is_made_once_and_warns_each_time():
    runs = []

    @shared
    def run(n):
        runs.append(n)
        oracle = ll.Problem(ll.marginals.Gaussian(2)).oracle()
        return ll.localize(oracle, ll.hinge_step, ll.FixedSchedule(n=n), max_labels=250)

    with pytest.warns(ll.LearningWarning, match="out of labels") as heard:
        assert run(100) is run(100) is not run(50)
    assert runs == [100, 50] and len(heard) == 3
