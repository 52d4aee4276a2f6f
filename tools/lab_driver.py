"""Drive a real JupyterLab in Chromium, on this computer's loopback address only."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Locator, Page, sync_playwright

BROWSER = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
PLAIN_LAB = [sys.executable, "-m", "jupyterlab"]
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
# Some versions of JupyterLab keep a distant cell out of the page, where the browser cannot scroll to it.
SCROLL_TO_EXPLORER = """async number => {
    const notebook = jupyterapp.shell.currentWidget.content;
    const cell = notebook.widgets.filter(cell => cell.model.sharedModel.source.includes('Explorer('))[number];
    notebook.activeCellIndex = notebook.widgets.indexOf(cell);
    await notebook.scrollToCell(cell, 'end');
    return true;
}"""


@contextmanager
def chromium(**screen: Any) -> Iterator[Page]:
    with sync_playwright() as tool:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
        browser = tool.chromium.launch(executable_path=BROWSER, args=quiet)
        page = browser.new_page(**{"viewport": {"width": 1400, "height": 1000}, **screen})
        page.set_default_timeout(120_000)
        yield page


@contextmanager
def lab(*notebooks: Path, folder: Path | None = None, **screen: Any) -> Iterator[Page]:
    """Plain JupyterLab, in a folder that holds copies of the notebooks."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = folder or Path(scratch)
        for notebook in notebooks:
            shutil.copy(notebook, folder)
        with server(folder) as url, chromium(**screen) as page:
            page.goto(url)
            page.wait_for_selector(".jp-Launcher")
            yield page


def command(page: Page, name: str, **arguments: object) -> None:
    page.evaluate(
        "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, arguments]
    )


def open_notebook(page: Page, notebook: Path, *, run: bool) -> None:
    """Show the notebook as it was saved, or after Run All."""
    command(page, "docmanager:open", path=notebook.name, kernelPreference={"shouldStart": run})
    page.evaluate("() => jupyterapp.shell.currentWidget.revealed")
    if run:
        run_all(page)


def run_all(page: Page) -> None:
    page.wait_for_function(f"{KERNEL}?.status === 'idle'")
    command(page, "notebook:run-all-cells")


def explorer(page: Page, number: int = 0) -> Locator:
    """One of the notebook's explorers, live and in view."""
    page.wait_for_timeout(1500)  # Run All ends by scrolling to the last cell
    page.evaluate(SCROLL_TO_EXPLORER, number)
    cell = page.locator(".jp-Cell.jp-mod-active")
    cell.locator(".ll-explorer").scroll_into_view_if_needed()
    return cell.locator(".ll-explorer")


def settled(explorer: Locator) -> Locator:
    """The explorer's picture, once it belongs to the settings."""
    picture = explorer.locator("img[aria-busy=false]")
    picture.page.wait_for_function(
        "image => image.complete && image.naturalWidth", arg=picture.element_handle()
    )
    return picture


@contextmanager
def server(folder: Path, program: Sequence[str] = PLAIN_LAB, *, no_news: bool = True) -> Iterator[str]:
    """Run a Jupyter server in the folder, and yield its address. The reader's own settings play no part."""
    with tempfile.TemporaryDirectory() as scratch:
        home, token = Path(scratch), secrets.token_hex()
        names = "JUPYTER_CONFIG JUPYTER_DATA JUPYTER_RUNTIME JUPYTERLAB_SETTINGS JUPYTERLAB_WORKSPACES"
        folders = {f"{name}_DIR": str(home / name) for name in names.split()}
        if no_news:  # or a question about news covers the page
            news = (
                home / "JUPYTERLAB_SETTINGS/@jupyterlab/apputils-extension/notification.jupyterlab-settings"
            )
            news.parent.mkdir(parents=True)
            news.write_text('{"fetchNews": "false"}')
        options = "--no-browser --allow-root --ip=127.0.0.1 --port=0 --expose-app-in-browser"
        offline = "--LabApp.extension_manager=readonly --LabApp.news_url="
        offline += " --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"
        launch = [*program, *options.split(), *offline.split()]
        environment = {**os.environ, **folders, "JUPYTER_TOKEN": token}
        with (home / "log").open("w") as log:
            process = subprocess.Popen(launch, cwd=folder, env=environment, stdout=log, stderr=log)
        try:
            while not (url := _address(home / "JUPYTER_RUNTIME")):
                if process.poll() is not None:
                    raise RuntimeError(f"Jupyter did not start:\n{(home / 'log').read_text()}")
                time.sleep(0.05)
            yield f"{url}?token={token}"
        finally:
            process.terminate()
            process.wait()


def _address(runtime: Path) -> str | None:
    texts = [record.read_text() for record in runtime.glob("jpserver-*.json")]
    return json.loads(texts[0])["url"] if any(texts) else None  # the file is empty for a moment
