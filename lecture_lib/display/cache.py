"""The one cache of the lessons. Any cell may redefine what a result rests on, so every cell empties it."""

import functools
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from IPython.core.getipython import get_ipython

from .._warnings import diverted, warn

P = ParamSpec("P")
T = TypeVar("T")

KEPT_RUNS = 64  # more than the frames around one setting need; the largest, in lesson 08, take 5 MB each


def shared(function: Callable[P, T]) -> Callable[P, T]:
    """Decorate a run that several frames of an explorer share, so that it is computed once.

    Results are kept until a cell starts or ends. The arguments must be hashable, and callers must not
    change a result.

    >>> @shared
    ... def run(seed):
    ...     print("running")
    ...     return [seed, seed + 1]
    >>> run(7)[0], run(7)[1]
    running
    (7, 8)
    """

    @functools.wraps(function)
    def remembered(*args: Any, **kwargs: Any) -> T:
        result, warnings = _run(function, *args, **kwargs)
        for warning in warnings:  # they belong to every frame that shows this run
            warn(warning)
        return result

    return remembered


@functools.lru_cache(KEPT_RUNS, typed=True)
def _run(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> tuple[Any, list[Warning]]:
    with diverted(Warning) as warnings:
        return function(*args, **kwargs), warnings


def _forget(_: object) -> None:
    _run.cache_clear()


if shell := get_ipython():
    shell.events.register("pre_run_cell", _forget)
    shell.events.register("post_run_cell", _forget)
