"""The `lecture-lib` command."""

import argparse
import os
import sys
from collections.abc import Collection, Iterator
from pathlib import Path

from .folder import Report, UnusableFolder, lay_out

# Jupyter's settings for this command alone: start at lesson 00, ask for no news, and render the manual.
SETTINGS = Path(__file__).with_name("settings")
FOLDER = "my-lessons"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("lecture-lib", description="Learning halfspaces with noise.")
    parser.add_subparsers(title="commands", metavar="COMMAND", required=True).add_parser(
        "lab",
        allow_abbrev=False,
        usage="lecture-lib lab [FOLDER] [JupyterLab's options]",
        help="open your own copy of the lessons in JupyterLab",
        description=f"Lay the lessons out in FOLDER (default: {FOLDER}), and open lesson 00. What you have "
        "changed is never overwritten. Options such as --no-browser and --port=8889 go to JupyterLab.",
    )
    lab(parser.parse_known_args(arguments)[1])


def lab(arguments: list[str]) -> None:
    paths = [str(SETTINGS), os.environ.get("JUPYTER_CONFIG_PATH")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))
    try:
        from jupyterlab.labapp import LabApp
    except ModuleNotFoundError as error:
        sys.exit(f'lecture-lib: {error.name} is missing. Install the package with its extra: ".[notebooks]".')

    folders, options = _split(arguments, LabApp.flags)
    if len(folders) > 1:
        sys.exit(f"lecture-lib: name one folder, not {len(folders)}. Put quotes around a name with spaces.")
    folder = Path(os.path.expanduser(folders[0] if folders else FOLDER)).absolute()
    try:
        report = lay_out(folder)
    except UnusableFolder as error:
        sys.exit(f"lecture-lib: {error}")
    print(f"Your lessons are in {folder}", *_news(report), sep="\n", flush=True)
    LabApp.launch_instance([f"--ServerApp.root_dir={folder}", "--allow-root", *options])


def _split(arguments: list[str], flags: Collection[str]) -> tuple[list[str], list[str]]:
    """Tell a folder from an option's value, as in `--no-browser mine --port 8889`."""
    folders: list[str] = []
    options: list[str] = []
    for before, word in zip(["", *arguments], arguments, strict=False):
        is_value = before.startswith("-") and "=" not in before and before.lstrip("-") not in flags
        (options if is_value or word.startswith("-") else folders).append(word)
    return folders, options


def _news(report: Report) -> Iterator[str]:
    for verb, names in [("Added", report.added), ("Updated", report.updated)]:
        if names:
            yield f"{verb} {', '.join(names) if len(names) <= 5 else f'{len(names)} files'}."
    if report.kept:
        kept = ", ".join(report.kept)
        yield f"Kept your work in {kept}. For a fresh copy beside one, rename yours and run this again."
    for name in report.outdated:
        yield f"Kept your {name}. To get the course's new version beside it, rename yours and run this again."
