"""Lay out the book's pages for Sphinx in build/book-source. `make book` runs this first.

Lessons keep their saved outputs. Only the cells that explorers need are run, and their frames are
cached until those cells, the package or the pinned versions change.
"""

import os
import re
import shutil
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from urllib.parse import unquote

import joblib
import nbformat
import reference
from lessons import LESSONS, explorer_cells
from myst_parser.mdit_to_docutils.base import default_slugify
from pictures import Frames, Gallery, frames_in
from refresh_notebooks import all_notebooks

from lecture_lib.reader.saved import is_note

ROOT = Path(__file__).resolve().parents[1]
SOURCE = ROOT / "build/book-source"
SOLUTIONS = ROOT / "notebooks/solutions"
README = ROOT / "README.md"
RENAMED = {README: ROOT / "index.md", SOLUTIONS: SOLUTIONS / "index.md"}
# Code and formulas come first, so that `f[i](x)` is not taken for a link.
LINK = re.compile(
    r"(`+).*?\1|(\$+).*?\2|(?<=\])\((?P<file>[^\s():#]*)(?:#(?P<anchor>[^\s()]+))?\)", re.DOTALL
)


def write(name: str | Path, text: str) -> None:
    (SOURCE / name).parent.mkdir(parents=True, exist_ok=True)
    (SOURCE / name).write_text(text, encoding="utf-8")


def toctree(pages: Iterable[str], *options: str) -> str:
    return "\n".join(["\n\n```{toctree}", ":maxdepth: 1", *options, "", *pages, "```\n"])


def relinked(text: str, page: Path) -> str:
    """Markdown whose links, written for the repository, work in the book. Sphinx reports broken ones."""

    def relink(link: re.Match[str]) -> str:
        if link["file"] is None:
            return link[0]
        anchor = f"#{default_slugify(unquote(link['anchor']))}" if link["anchor"] else ""
        if not link["file"]:
            return f"({anchor})"
        target = (page.parent / unquote(link["file"])).resolve()
        if target.is_relative_to(SOLUTIONS) and not SOLUTIONS.exists():
            target, anchor = SOLUTIONS, ""
        elif target.is_file() and target.suffix not in (".md", ".ipynb"):  # a picture or a download
            copy = SOURCE / target.relative_to(ROOT)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(target, copy)
            anchor = ""
        return f"({Path(os.path.relpath(RENAMED.get(target, target), page.parent)).as_posix()}{anchor})"

    return LINK.sub(relink, text)


def all_frames(notebooks: list[Path]) -> list[list[Frames]]:
    inputs = ["lecture_lib/**/*.py", "book/pictures.py", "tools/lessons.py", "constraints.txt"]
    version = joblib.hash([path.read_bytes() for pattern in inputs for path in sorted(ROOT.glob(pattern))])
    memory = joblib.Memory(ROOT / "build/book-frames", verbose=0)
    frames = [memory.cache(frames_in)(path, (version, explorer_cells(path))) for path in notebooks]
    memory.reduce_size(items_limit=2 * len(notebooks))
    return frames


def write_notebook(path: Path, frames: list[Frames]) -> None:
    name, waiting = path.relative_to(ROOT), list(frames)
    gallery = Gallery(SOURCE / "_static/pictures", "../" * len(name.parent.parts) + "_static/pictures")
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = relinked(cell.source, path)
        elif cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if not is_note(output)]
        for output in cell.get("outputs", []):
            if png := output.get("data", {}).get("image/png"):
                alt, width = output.data["text/plain"], output.metadata.get("image/png", {}).get("width")
                is_explorer = waiting and waiting[0].alt == alt
                html = gallery.slider(waiting.pop(0)) if is_explorer else gallery.still(png, alt, width)
                output.data = {"text/html": html}
    if waiting:
        raise SystemExit(f"{name} has no saved picture for {waiting[0].alt!r}; run `make notebooks`")
    write(name, nbformat.writes(notebook))


def write_notebooks() -> list[str]:
    """Returns the entries for the table of contents."""
    notebooks = all_notebooks()
    for path, frames in zip(notebooks, all_frames(notebooks), strict=True):
        write_notebook(path, frames)
    solutions = [path.stem for path in notebooks if path.parent == SOLUTIONS]
    lead = "Try the exercises first." if solutions else "Your instructor has the solutions."
    write("notebooks/solutions/index.md", f"# Solutions\n\n{lead}{toctree(solutions)}")
    return [*(f"notebooks/{path.stem}" for path in LESSONS), "notebooks/solutions/index"]


def write_manual() -> list[str]:
    paths = [path for path in (*sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("*.md"))) if path != README]
    for path in paths:
        write(path.relative_to(ROOT), relinked(path.read_text("utf-8"), path))
    return [path.relative_to(ROOT).as_posix() for path in paths]


def write_reference() -> list[str]:
    for name, text in reference.pages().items():
        write(f"api/{name}.rst", text)
    return ["api/lecture_lib"]


def main() -> None:
    shutil.rmtree(SOURCE, ignore_errors=True)
    shutil.copytree(ROOT / "book/static", SOURCE / "_static")
    mathjax = files("mathjax") / "static/mathjax"
    shutil.copy(mathjax / "es5/tex-svg-full.js", SOURCE / "_static/mathjax.js")  # one file, with its fonts
    shutil.copy(mathjax / "LICENSE", SOURCE / "_static/mathjax.LICENSE.txt")

    parts = {"Lessons": write_notebooks(), "Manual": write_manual(), "API reference": write_reference()}
    contents = "".join(toctree(pages, ":hidden:", f":caption: {title}") for title, pages in parts.items())
    write("index.md", relinked(README.read_text("utf-8"), README) + contents)


if __name__ == "__main__":
    main()
