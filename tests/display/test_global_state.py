"""The package leaves matplotlib's settings and Python's warning filters to the reader."""

import re
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import matplotlib as mpl
import matplotlib.style
import numpy as np
import pytest

import lecture_lib as ll
from lecture_lib.display import Explorer, Slider, draw, new_figure, show
from lecture_lib.estimators import RobustHalfspaceClassifier

STYLES = [
    "dark_background",
    "ggplot",
    "classic",
    {"text.usetex": True, "font.size": 30, "xtick.minor.visible": True, "path.sketch": (1, 100, 2)},
]


def panels(figure):
    """As a reader would draw: with the course's helpers and with matplotlib's own methods."""
    left, right = figure.subplots(1, 2)
    draw.plane(left, title="plane")
    right.xaxis.set_ticks([0, 1, 2])
    draw.legend(figure, ["w_star", "band"])

    def update(top):
        draw.boundary(left, [top, 1], "w_star")
        right.plot([0, 1, 2], [0, top, 1], label="line")
        right.twinx().bar([1], [top], alpha=0.3)
        right.set(xlabel="x", yscale="linear")
        right.legend()

    return update


def still():
    panels(figure := new_figure())(2)
    return show(figure, alt="").pixels


def frame():
    return Explorer(lambda a: a, panels, controls={"a": Slider("a", [2])}, alt="").render().pixels


@pytest.mark.parametrize("picture", [still, frame])
@pytest.mark.parametrize("style", STYLES, ids=str)
def test_drawing_neither_reads_nor_changes_the_readers_settings(picture, style):
    usual = picture()
    with mpl.style.context(style):
        before = mpl.rcParams.copy()
        assert np.array_equal(picture(), usual)
        assert dict.__eq__(mpl.rcParams, before)


def test_the_settings_come_back_after_an_error_and_after_threads():
    before = mpl.rcParams.copy()
    with pytest.raises(ValueError, match=r"no style 'target'; choose from positive, .*w_star"):
        draw.boundary(new_figure().add_subplot(), [0, 1], "target")
    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(lambda _: still(), range(3))
    assert all(np.array_equal(first, other) for other in others)
    assert dict.__eq__(mpl.rcParams, before)


def fail():
    oracle = ll.Problem(ll.marginals.Gaussian(2)).oracle()
    return ll.localize(oracle, ll.hinge_step, ll.FixedSchedule(n=100), max_labels=250)


def test_may_fail_mutes_one_kind_of_warning_in_one_thread_for_one_block():
    with pytest.warns(Warning) as heard:
        filters = list(warnings.filters)
        with ll.may_fail():
            assert fail().stop_reason == "out of labels" and warnings.filters == filters
            warnings.warn("another kind", stacklevel=1)
            (beside := threading.Thread(target=fail)).start()
            beside.join()
        fail()
    assert [warning.category for warning in heard] == [UserWarning, ll.LearningWarning, ll.LearningWarning]


def test_warnings_survive_estimators_in_threads():
    X, y = ll.Problem(ll.marginals.Gaussian(3), ll.noise.Random(beta=0.6)).sample(600)
    with pytest.warns(ll.LearningWarning) as heard:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda _: RobustHalfspaceClassifier().fit(X, y), range(8)))
        fail()
    assert len(heard) == 1


def test_no_module_edits_the_warning_filters():
    sources = {path.name: path.read_text("utf-8") for path in Path(ll.__file__).parent.rglob("*.py")}
    editing = re.compile(r"catch_warnings|simplefilter|filterwarnings|resetwarnings|warnings\.filters")
    assert [name for name, source in sources.items() if editing.search(source)] == []
