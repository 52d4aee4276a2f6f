"""Imports point one way."""

import ast
import importlib.util
from pathlib import Path

ROOT = Path(__file__).parents[1]
LAYERS = (
    "reader _checks _warnings geometry marginals oracles noise problem datasets solvers polynomials "
    "loop learners tables theory experiments estimators display exercises"
)


def imports(path):
    package = ".".join(path.relative_to(ROOT).parent.parts)
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def test_imports_point_down():
    height = {layer: i for i, layer in enumerate(LAYERS.split())}
    for path in set(ROOT.glob("lecture_lib/**/*.py")) - {ROOT / "lecture_lib/__init__.py"}:
        layer = path.relative_to(ROOT).with_suffix("").parts[1]
        for name in imports(path):
            library, _, inside = name.partition(".")
            if library == "lecture_lib":
                assert height[inside.split(".")[0]] <= height[layer], f"{path} imports {name}"
            assert layer == "display" or library not in ("matplotlib", "ipywidgets", "anywidget"), (
                f"{path} imports {name}"
            )
            if layer in ("loop", "learners", "tables", "estimators") and library == "lecture_lib":
                assert inside.split(".")[0] not in ("problem", "noise", "theory"), f"{path} could see w*"
