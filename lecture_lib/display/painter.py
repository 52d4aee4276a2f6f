"""When frames are drawn: one at a time, on the kernel's main thread, and never while a cell runs.

Some versions of JupyterLab deliver a widget's messages on another thread, beside a running cell. A frame
drawn there could mix old variables with new ones, so everything is handed to the kernel's own loop.
"""

import signal
from collections.abc import Callable
from enum import IntEnum
from functools import cache
from typing import Any, Protocol

from IPython.core.getipython import get_ipython

BREATH = 0.004  # seconds between two frames, in which the kernel takes up a cell or a newer wish
PAINT = 0.03  # seconds after a frame that the reader waits for: on a small machine the browser needs the core
REST = 0.05  # seconds after a cell, so that no frame slips in between the cells of Run All


class Urgency(IntEnum):
    NONE = 0
    OFF_SCREEN = 1
    ON_SCREEN = 2
    AWAITED = 3


class Client(Protocol):
    def urgency(self) -> Urgency: ...
    def work(self) -> None: ...
    def forget(self) -> None: ...
    def release(self) -> None: ...


class Painter:
    """Serves all live explorers of a kernel. It is made within a cell."""

    def __init__(self, shell: Any) -> None:
        self._shell, self._loop = shell, shell.kernel.io_loop.asyncio_loop
        self._cells: dict[Client, str | None] = {}  # each client's cell; the last one to speak comes last
        self._cell_runs, self._rest_until = True, 0.0
        self._timer: Any = None
        shell.events.register("pre_run_cell", self._before_cell)
        shell.events.register("post_run_cell", self._after_cell)

    def add(self, client: Client) -> None:
        self._cells[client] = self._this_cell()

    def call(self, client: Client, change: Callable[[], None]) -> None:
        """From any thread: change what a client wants, between two frames."""

        def on_the_loop() -> None:
            if client in self._cells:
                self._cells[client] = self._cells.pop(client)
                change()
                if not self._timer or client.urgency() == Urgency.AWAITED:
                    self._start_in(max(0, self._rest_until - self._loop.time()))

        self._loop.call_soon_threadsafe(on_the_loop)

    def _paint(self) -> None:
        self._timer = None
        client = max(reversed(self._cells), key=lambda client: client.urgency(), default=None)
        if self._cell_runs or not (client and (urgency := client.urgency())):
            return
        ignoring = signal.signal(signal.SIGINT, signal.default_int_handler)  # lets the stop button work
        try:
            client.work()
        except KeyboardInterrupt:  # between two frames; it must not end the kernel's loop
            pass
        finally:
            signal.signal(signal.SIGINT, ignoring)
        self._start_in(PAINT if urgency == Urgency.AWAITED else BREATH)

    def _start_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(seconds, self._paint)

    def _before_cell(self, _: object) -> None:
        self._cell_runs = True
        gone = {self._this_cell(), *self._shell.parent_header["metadata"].get("deletedCells", [])}
        for client, cell in list(self._cells.items()):
            if cell in gone:
                del self._cells[client]
                client.release()
            else:
                client.forget()

    def _after_cell(self, _: object) -> None:
        self._cell_runs = False
        for client in self._cells:
            client.forget()
        self._rest_until = self._loop.time() + REST
        self._start_in(REST)

    def _this_cell(self) -> str | None:
        """The cell's id or, from a front end that sends none, its code."""
        request = self._shell.parent_header
        return request["metadata"].get("cellId") or request["content"].get("code")


@cache
def painter() -> Painter:
    return Painter(get_ipython())
