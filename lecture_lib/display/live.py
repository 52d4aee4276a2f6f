"""An explorer in a notebook: the widget that carries its front end, and the frames that it sends there."""

import contextvars
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib.resources import files
from typing import TYPE_CHECKING, Any

import anywidget
import traitlets
from IPython.display import display

from .._warnings import diverted
from ..reader import saved
from .painter import Urgency, painter
from .picture import Picture

if TYPE_CHECKING:
    from .explorer import Explorer

FRONT = files(__package__) / "front"
SLOW = 1.0  # seconds; frames that take longer are not drawn ahead, because a cell might wait for one
SAVE = "save"  # among the keys of frames, the job of updating the picture that a saved notebook keeps


class _Widget(anywidget.AnyWidget):
    _esm = (FRONT / "explorer.js").read_text("utf-8")
    _css = (FRONT / "explorer.css").read_text("utf-8")
    spec = traitlets.Dict().tag(sync=True)
    first_picture = traitlets.Unicode().tag(sync=True)  # shown while Run All still keeps the kernel busy


class Live:
    """The kernel's side of one explorer on the page. `front/explorer.js` describes the messages."""

    def __init__(self, explorer: "Explorer", png: str) -> None:
        self._explorer = explorer
        self._at = explorer.key({})
        self._saved_at = self._at  # "" once a cell may have changed the picture
        self._jobs: list[str] = []
        self._density, self._visible, self._slow = 1.0, False, False
        self._last_sent: tuple[str, float] | None = None  # since a cell ran
        self._context = contextvars.copy_context()
        self._widget = _Widget(spec=explorer.spec(), first_picture=f"data:image/png;base64,{png}")
        self._widget.on_msg(self._hear)
        self._note = display(saved.note(explorer.in_words(self._at)), raw=True, display_id=True)
        painter().add(self)

    def view(self) -> dict[str, Any]:
        """The widget's entry in an output."""
        return {saved.VIEW: {"version_major": 2, "version_minor": 0, "model_id": self._widget.model_id}}

    def _hear(self, _: object, wish: dict[str, Any], __: object) -> None:
        context = contextvars.copy_context()  # what `compute` prints must not land in some other cell

        def take() -> None:
            self._at, self._density, self._visible = wish["at"], wish["density"], wish["visible"]
            self._context = context
            # The last frame may have crossed this wish on its way.
            self._jobs = [key for key in wish["frames"] if (key, self._density) != self._last_sent]
            if self._saved_at != self._at:  # after the frame on screen and the likeliest next one
                self._jobs.insert(1 + (self._at in self._jobs), SAVE)

        painter().call(self, take)

    def _due(self) -> list[str]:
        if not self._slow:
            return self._jobs
        return [job for job in self._jobs if job in (self._at, SAVE) and (self._visible or self._saved_at)]

    def urgency(self) -> Urgency:
        if not (due := self._due()):
            return Urgency.NONE
        if not self._visible:
            return Urgency.OFF_SCREEN
        return Urgency.AWAITED if self._at in due else Urgency.ON_SCREEN

    def work(self) -> None:
        """Draw one frame."""
        self._jobs.remove(job := self._due()[0])
        self._context.run(self._save if job == SAVE else partial(self._send, job))

    def _send(self, key: str) -> None:
        start, buffers = time.perf_counter(), []
        with _all_warnings() as caught:
            try:
                # At this quality JPEG looks like PNG, and is encoded several times faster.
                buffers = [self._picture(key).encode("jpeg", quality=88, subsampling=0)]
                text = "; ".join(dict.fromkeys(f"Warning: {warning}" for warning in caught))
            except (Exception, KeyboardInterrupt) as error:  # JupyterLab would hide it
                text = f"No picture for these settings. {type(error).__name__}: {error}"
        self._widget.send({"key": key, "density": self._density, "text": text}, buffers)
        self._last_sent, self._slow = (key, self._density), time.perf_counter() - start > SLOW

    def _save(self) -> None:
        self._saved_at = self._at
        with _all_warnings(), suppress(Exception):  # the last good picture then stays, with its settings
            metadata = {saved.PICTURE: self._picture(self._at).base64(compress_level=3)}
            self._note.update(saved.note(self._explorer.in_words(self._at)), raw=True, metadata=metadata)

    def _picture(self, key: str) -> Picture:
        return self._explorer.render(self._density, **self._explorer.settings_at(key))

    def forget(self) -> None:
        """A cell runs, and may redefine anything that a frame rests on."""
        self._explorer.forget()
        if self._last_sent:
            self._last_sent, self._saved_at = None, ""
            self._widget.send({"forget": True})

    def release(self) -> None:
        self._explorer.forget()
        self._widget.layout.close()
        self._widget.close()


@contextmanager
def _all_warnings() -> Iterator[list[Warning]]:
    """Collect the package's warnings, and those that other libraries get past the reader's filters."""
    usual, mine = warnings.showwarning, contextvars.ContextVar("mine", default=False)

    def show(message: Any, *where: Any, **more: Any) -> None:
        caught.append(message) if mine.get() else usual(message, *where, **more)

    with diverted(Warning) as caught:
        warnings.showwarning, token = show, mine.set(True)
        try:
            yield caught
        finally:
            warnings.showwarning = usual
            mine.reset(token)
