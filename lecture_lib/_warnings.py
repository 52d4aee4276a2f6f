"""The package's warnings. They are muted or collected for one thread, since Python's filters serve all."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from inspect import currentframe
from itertools import takewhile
from traceback import walk_stack

# Innermost first: a category, and the list that takes its warnings.
_diversions: ContextVar[tuple[tuple[type[Warning], list[Warning]], ...]] = ContextVar("diverted", default=())


def warn(warning: Warning) -> None:
    """`warnings.warn` at the line that called the package, unless that stands in a `diverted` block."""
    for category, caught in _diversions.get():
        if isinstance(warning, category):
            caught.append(warning)
            return
    modules = (frame.f_globals.get("__name__", "") for frame, _ in walk_stack(currentframe()))
    inside = takewhile(lambda name: name.startswith(f"{__package__}."), modules)
    warnings.warn(warning, stacklevel=len(list(inside)) + 1)


@contextmanager
def diverted(category: type[Warning]) -> Iterator[list[Warning]]:
    """Within the block, the package's warnings of this category go to a list."""
    caught: list[Warning] = []
    token = _diversions.set(((category, caught), *_diversions.get()))
    try:
        yield caught
    finally:
        _diversions.reset(token)
