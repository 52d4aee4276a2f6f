"""Run a lesson's cells outside Jupyter."""

import ast
import io
from collections.abc import Iterable
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path

import nbformat
from refresh_notebooks import NOTEBOOKS

from lecture_lib.display import Explorer

LESSONS = sorted(NOTEBOOKS.glob("*.ipynb"))


def explorer_cells(path: Path) -> list[str]:
    """The code up to the last explorer, without the cells tagged "slow", which explorers must not need."""
    cells = nbformat.read(path, as_version=4).cells
    code = [c.source for c in cells if c.cell_type == "code" and "slow" not in c.metadata.get("tags", [])]
    return code[: max((i + 1 for i, source in enumerate(code) if "Explorer(" in source), default=0)]


def run(sources: Iterable[str], name: str) -> list[object]:
    """Run cells in order, and return the value of each one's last line."""
    namespace, shown = {"__name__": "__main__"}, []
    for source in sources:
        *body, last = ast.parse(source).body or ast.parse("None").body
        if not isinstance(last, ast.Expr):
            body, last = [*body, last], ast.parse("None").body[0]
        with redirect_stdout(io.StringIO()):
            exec(compile(ast.Module(body, []), name, "exec"), namespace)
            shown.append(eval(compile(ast.Expression(last.value), name, "eval"), namespace))
    return shown


@cache
def explorers(path: Path) -> list[Explorer]:
    """The explorers that a lesson shows."""
    return [value for value in run(explorer_cells(path), path.name) if isinstance(value, Explorer)]
