"""From a fresh clone and an empty download cache to a live slider: the README's line beside `make lab`."""

import os
import subprocess
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import lab_driver
import numpy as np
from timing import table
from uv import find_uv_bin

ROOT = Path(__file__).parents[1]
ROUTES = {
    "uvx": [find_uv_bin(), "tool", "run", "--from", ".[tested]", "lecture-lib", "lab"],
    "make lab": ["sh", "-c", 'exec make lab ARGS="$*"', "sh"],
}


def seconds(route):
    """Until the server answers, and until a slider of lesson 00 has changed its picture."""
    with tempfile.TemporaryDirectory() as scratch, lab_driver.chromium() as page:
        subprocess.run(["git", "clone", "--quiet", ROOT, clone := Path(scratch, "clone")], check=True)
        caches = {f"{tool}_CACHE_DIR": f"{scratch}/{tool}" for tool in ("UV", "PIP")}
        start = time.perf_counter()
        with patch.dict(os.environ, caches, MPLCONFIGDIR=scratch), lab_driver.server(clone, route) as url:
            served = time.perf_counter() - start
            page.goto(url)
            lab_driver.run_all(page)
            explorer = page.locator(".ll-explorer")
            explorer.get_by_role("slider").first.press("End")
            lab_driver.settled(explorer)
            return served, time.perf_counter() - start


def main():
    times = np.median([[seconds(route) for route in ROUTES.values()] for _ in range(3)], axis=0)
    rows = [(name, *(f"{t:.0f}" for t in pair)) for name, pair in zip(ROUTES, times, strict=True)]
    table(["Route", "server is up, s", "live slider, s"], rows)
