"""What a saved notebook keeps of an explorer: the picture as the reader left it, and how to wake it.

A live explorer is two outputs. The first is a note, which the front end hides, and whose metadata follows
the picture on screen. The second holds the widget and the starting picture. A widget dies with its kernel
and would reopen as "model not found", so this extension of Jupyter's server leaves only the pictures.
"""

import functools
import html
from typing import Any

VIEW = "application/vnd.jupyter.widget-view+json"
PICTURE = "lecture_lib/picture"
WAKE = "No controls here? This is a saved picture. To wake it, choose Run → Run All Cells."


def note(settings: str = "") -> dict[str, str]:
    """The output above an explorer's picture."""
    shown = settings and f"<br><small>{html.escape(settings)}</small>"
    page = f'<p class="ll-saved tex2jax_ignore mathjax_ignore"><i>{WAKE}</i>{shown}</p>'
    return {"text/plain": WAKE, "text/html": page}


def is_note(output: dict[str, Any]) -> bool:
    return "".join(output.get("data", {}).get("text/plain", "")) == WAKE


def put_to_sleep(notebook: dict[str, Any]) -> None:
    """Replace each live explorer by its latest picture. Other widgets are left as they are."""
    for cell in notebook.get("cells", []):
        outputs = cell.get("outputs", [])
        for i, output in reversed(list(enumerate(outputs))):
            if VIEW in output.get("data", {}) and "alt" in output["metadata"].get("image/png", {}):
                del output["data"][VIEW]
                if not (i and is_note(outputs[i - 1])):  # version 0.1 saved no note
                    outputs.insert(i, {"output_type": "display_data", "data": note(), "metadata": {}})
                elif PICTURE in outputs[i - 1]["metadata"]:
                    output["data"]["image/png"] = outputs[i - 1]["metadata"].pop(PICTURE)


def _on_model(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        put_to_sleep(model["content"])


def _load_jupyter_server_extension(server: Any) -> None:
    from jupyter_core.utils import ensure_async

    files = server.contents_manager
    files.register_pre_save_hook(_on_model)
    read = files.get

    # Mend a notebook of version 0.1, or from another server, as it opens. Jupyter has no hook for that.
    async def mended(reading: Any) -> dict[str, Any]:
        _on_model(model := await ensure_async(reading))
        return model

    @functools.wraps(read)
    def get(*args: Any, **kwargs: Any) -> Any:
        if isinstance(model := read(*args, **kwargs), dict):
            _on_model(model)
            return model
        return mended(model)

    files.get = get


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
