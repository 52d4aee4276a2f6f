"""What is kept of a notebook that holds widgets."""

from copy import deepcopy

import nbformat
from nbformat.v4 import new_code_cell, new_notebook, new_output

from lecture_lib.reader.saved import PICTURE, VIEW, WAKE, note, put_to_sleep


def test_only_explorers_lose_their_widget_and_nothing_else_changes():
    live = {VIEW: {"model_id": "1"}, "image/png": "start", "text/plain": "A line."}
    explorer = new_output("display_data", live, metadata={"image/png": {"alt": "A line."}})
    moved = new_output("display_data", note("<b>: 2"), metadata={PICTURE: "left"})
    others = [new_output("stream", text="7"), new_output("display_data", live)]
    outputs = [[moved, explorer], [explorer], others]  # the second is as version 0.1 saved it
    notebook = new_notebook(cells=[new_code_cell("answer", outputs=deepcopy(each)) for each in outputs])
    put_to_sleep(notebook)
    nbformat.validate(notebook)
    for cell, png in zip(notebook.cells, ["left", "start"], strict=False):
        above, picture = cell.outputs
        assert above["data"]["text/plain"] == WAKE and above["metadata"] == {}
        assert picture.data == {"image/png": png, "text/plain": "A line."}
    assert "&lt;b&gt;: 2" in notebook.cells[0].outputs[0].data["text/html"]
    assert notebook.cells[2].outputs == others

    put_to_sleep(again := deepcopy(notebook))
    assert again == notebook
