"""Drive an installed Firefox through WebDriver BiDi. Playwright drives only its own build."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import websocket

BROWSER = os.environ.get("FIREFOX") or shutil.which("firefox") or shutil.which("firefox-esr")
QUIET = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


class Tab:
    def __init__(self, socket: websocket.WebSocket) -> None:
        self._socket = socket
        self._call("session.new", capabilities={})
        self._context = self._call("browsingContext.create", type="tab")["context"]

    def goto(self, url: str) -> None:
        self._call("browsingContext.navigate", context=self._context, url=url, wait="interactive")

    def wait_for(self, expression: str) -> Any:
        """The value of a JavaScript expression, once it is truthy."""
        for _ in range(1200):
            target = {"context": self._context}
            answer = self._call("script.evaluate", expression=expression, target=target, awaitPromise=True)
            if value := answer.get("result", {}).get("value"):
                return value
            time.sleep(0.1)
        raise TimeoutError(f"{expression}: {answer}")

    def drag(self, start: tuple[int, int], end: tuple[int, int]) -> None:
        move_to = [{"type": "pointerMove", "x": x, "y": y, "duration": 100} for x, y in (start, end)]
        down, up = ({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [move_to[0], down, move_to[1], up]}
        self._call("input.performActions", context=self._context, actions=[mouse])

    def _call(self, method: str, **params: Any) -> dict[str, Any]:
        self._socket.send(json.dumps({"id": 0, "method": method, "params": params}))
        if "result" not in (answer := json.loads(self._socket.recv())):
            raise RuntimeError(f"{method}: {answer}")
        return answer["result"]


@contextmanager
def firefox() -> Iterator[Tab]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        Path(profile, "user.js").write_text(
            "".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in QUIET.items())
        )
        launch = [BROWSER, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
        process = subprocess.Popen(launch, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            record = Path(profile, "WebDriverBiDiServer.json")
            while not (record.exists() and record.read_text()):
                if process.poll() is not None:
                    raise RuntimeError("Firefox did not start")
                time.sleep(0.1)
            url = f"ws://127.0.0.1:{json.loads(record.read_text())['ws_port']}/session"
            with closing(websocket.create_connection(url, timeout=120, suppress_origin=True)) as socket:
                yield Tab(socket)
        finally:
            process.terminate()
            process.wait()
