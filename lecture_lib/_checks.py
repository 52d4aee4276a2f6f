"""Input checks, made once at the door. Each error names the argument and what is allowed."""

import math
import sys
from copy import deepcopy
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Vector = NDArray[Any]  # of floats; NumPy's stubs lose the exact dtype in arithmetic
Matrix = NDArray[Any]
Seed = int | np.random.SeedSequence | np.random.Generator | None

MAX_ENTRIES = 100_000_000  # the largest matrix that the package builds: 800 MB


def number(name: str, value: Any, low: float = 0, high: float = math.inf, ends: str = "()") -> float:
    """Return `value` if it lies between `low` and `high`; `ends` gives the interval's brackets."""
    if not (
        isinstance(value, Real)
        and not (isinstance(value, int) and abs(value) > sys.float_info.max)
        and (low <= float(value) if ends[0] == "[" else low < float(value))
        and (float(value) <= high if ends[1] == "]" else float(value) < high)
    ):
        raise ValueError(f"{name} must be a number in {ends[0]}{low:g}, {high:g}{ends[1]}, got {value!r}")
    return float(value)


def integer(name: str, value: Any, low: int = 1, high: int = sys.maxsize) -> int:
    if not isinstance(value, Integral) or not low <= int(value) <= high:
        unbounded = high == sys.maxsize and not (isinstance(value, int) and value > high)
        allowed = f"of at least {low}" if unbounded else f"from {low} to {high:,}"
        raise ValueError(f"{name} must be an integer {allowed}, got {value!r}")
    return int(value)


def known(value: float | None, need: str) -> float:
    """A noise level that the learner cannot do without, and cannot estimate."""
    if value is None:
        raise ValueError(f"this learner must be told the noise level: pass {need}")
    return value


def instance(name: str, value: Any, kind: Any, wanted: str) -> None:
    if not isinstance(value, kind):
        raise ValueError(f"{name} must be {wanted}, got {value!r}")


def generator(seed: Seed) -> np.random.Generator:
    try:  # spawning changes a SeedSequence, and it would then give other numbers the next time
        return np.random.default_rng(deepcopy(seed) if isinstance(seed, np.random.SeedSequence) else seed)
    except (TypeError, ValueError):
        raise ValueError(f"seed must be an integer of at least 0 or a Generator, got {seed!r}") from None


def fits_in_memory(rows: float, columns: int, cause: str, most: int = MAX_ENTRIES) -> None:
    if float(rows) * columns > most:
        raise ValueError(
            f"{cause} needs a {rows:,.0f} × {columns:,} matrix; at most {most:,} entries are allowed"
        )


def finite(name: str, value: ArrayLike) -> NDArray[np.float64]:
    try:
        if (kind := (array := np.asarray(value)).dtype.kind) == "c":
            raise TypeError("it is complex")
        if np.ma.is_masked(value) or (kind in "mM" and np.isnat(array).any()):
            raise TypeError("it has missing entries (masked, or NaT)")
        array = array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must be a rectangular array of real numbers: {error}") from None
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must hold finite numbers, but it contains NaN or infinity")
    return array


def matrix(name: str, value: ArrayLike, columns: int | None = None, min_rows: int = 1) -> Matrix:
    array = finite(name, value)
    if (
        array.ndim != 2
        or len(array) < min_rows
        or array.shape[1] == 0
        or columns not in (None, array.shape[1])
    ):
        raise ValueError(
            f"{name} must be a non-empty matrix of shape (n, {columns or 'd'}), got shape {array.shape}"
        )
    return array


def column_names(table: Any) -> tuple[str, ...] | None:
    """The names of a DataFrame's columns, if they are text and not mere positions."""
    names = tuple(getattr(table, "columns", [0]))
    return names if all(isinstance(name, str) for name in names) else None


def vector(name: str, value: ArrayLike, length: int | None = None) -> Vector:
    array = finite(name, value)
    if array.ndim != 1 or (len(array) == 0 if length is None else len(array) != length):
        size = "d" if length is None else length
        raise ValueError(f"{name} must be a vector of shape ({size},), got shape {array.shape}")
    return array


def labels(name: str, value: ArrayLike, length: int) -> Vector:
    """Return ±1 labels. Labels 0/1 and False/True are read as −1/+1."""
    y = vector(name, value, length)
    if (np.abs(y) == 1).all():
        return y
    if ((y == 0) | (y == 1)).all():
        return 2 * y - 1
    raise ValueError(
        f"{name} must hold the labels −1/+1, 0/1 or False/True, got the values {np.unique(y)[:6]}"
    )
