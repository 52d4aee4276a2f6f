"""Run the tests on other versions of the dependencies. Each set gets an environment in build/versions.

python tools/versions.py [SET ...] [-- pytest's arguments]     all sets by default

uv finds or downloads each Python. The lessons' printed numbers are compared too.
"""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

from uv import find_uv_bin

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
FLOORS = [
    need.replace(">=", "==")
    for need in PROJECT["dependencies"] + PROJECT["optional-dependencies"]["notebooks"]
]
WIDGETS_7 = "jupyterlab_widgets<2"  # the extension that ipywidgets 7 talks to
LIVE = "tests/display tests/browser/test_browser.py notebooks/06_algorithm_1.ipynb"

# The Python, what to ask for besides the package, and what to test.
SETS = {
    "lowest": ("3.11", [*FLOORS, WIDGETS_7, "pyparsing<3.3"], ""),  # a later one warns of matplotlib 3.9
    "newest": ("3.14", [], ""),
    "no-cvxpy": ("3.15", [".[tested]"], ""),
    "colab": ("3.12", ["ipywidgets==7.7.1", WIDGETS_7], LIVE),
}


def passes(name: str, arguments: list[str]) -> bool:
    python, needs, tests = SETS[name]
    environment = ROOT / "build/versions" / name
    commands = [
        [find_uv_bin(), "venv", "--clear", "--python", python, environment],
        [find_uv_bin(), "pip", "install", "--quiet", "--editable", ".[notebooks,test]", *needs],
        [
            environment / "bin/pytest",
            "-q",
            "-n",
            "auto",
            "--maxprocesses=4",
            "--dist=loadfile",
            *(arguments or tests.split()),
        ],
    ]
    path = f"{environment / 'bin'}{os.pathsep}{os.environ['PATH']}"
    variables = {**os.environ, "VIRTUAL_ENV": str(environment), "PATH": path, "OPENBLAS_NUM_THREADS": "1"}
    return all(subprocess.run(command, cwd=ROOT, env=variables).returncode == 0 for command in commands)


if __name__ == "__main__":
    words = [*sys.argv[1:], "--"]
    names, arguments = words[: words.index("--")] or list(SETS), words[words.index("--") + 1 : -1]
    if unknown := set(names) - set(SETS):
        sys.exit(f"No set is called {', '.join(unknown)}. Choose from {', '.join(SETS)}.")
    results = {name: passes(name, arguments) for name in names}
    print(*(f"{name}: {'passed' if passed else 'FAILED'}" for name, passed in results.items()), sep="\n")
    sys.exit(not all(results.values()))
