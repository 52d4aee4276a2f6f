"""The API reference in reStructuredText: an overview, and a page for each part of the package."""

import importlib
import pkgutil
from collections.abc import Iterator
from types import ModuleType

import lecture_lib


def children(module: ModuleType) -> list[ModuleType]:
    found = pkgutil.iter_modules(getattr(module, "__path__", []))
    return [
        importlib.import_module(f"{module.__name__}.{m.name}") for m in found if not m.name.startswith("_")
    ]


def descendants(module: ModuleType) -> Iterator[ModuleType]:
    for child in children(module):
        yield child
        yield from descendants(child)


def heading(text: str, rule: str) -> str:
    return f"{text}\n{rule * len(text)}\n\n"


def directive(name: str, option: str, rows: list[str]) -> str:
    return "\n   ".join([f".. {name}::", option, "", *rows]) + "\n\n" if rows else ""


def summary(names: list[str]) -> str:
    """A table of links, each with the first sentence of a docstring."""
    return ".. currentmodule:: None\n\n" + directive(
        "autosummary", ":signatures: none", [f"~{n}" for n in names]
    )


def section(module: ModuleType, title: str, rule: str) -> str:
    """What a module defines, then what it takes from others to export."""
    name = module.__name__
    exports = [e for key, e in vars(module).items() if key[0] != "_"] if children(module) else []
    taken = [
        f"{e.__module__}.{e.__name__}" for e in exports if callable(e) and e.__module__.startswith(f"{name}.")
    ]
    return f"{heading(title, rule)}.. automodule:: {name}\n\n{summary(taken)}"


def pages() -> dict[str, str]:
    parts = [part.__name__ for part in children(lecture_lib)]
    found = {
        "lecture_lib": section(lecture_lib, "lecture_lib", "=")
        + heading("Modules", "-")
        + summary(parts)
        + directive("toctree", ":hidden:", [f"{part.split('.')[1]} <{part}>" for part in parts])
    }
    for part in children(lecture_lib):
        below = [section(m, m.__name__.removeprefix("lecture_lib."), "-") for m in descendants(part)]
        found[part.__name__] = "".join([section(part, part.__name__, "="), *below])
    return found
