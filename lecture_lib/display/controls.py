"""An explorer's controls. Each offers a finite list of values, so that tests can sweep them."""

import re
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

from .. import _checks as check


def steps(low: float, high: float, step: float) -> list[float]:
    """Evenly spaced values with both ends, free of rounding noise.

    >>> steps(0.1, 0.4, 0.1)
    [0.1, 0.2, 0.3, 0.4]
    """
    return [round(low + i * step, 10) for i in range(round((high - low) / check.number("step", step)) + 1)]


class Control:
    """A label, the values on offer (a list, or a dict from names to values), and the one to start at."""

    kind: str

    def __init__(self, label: str, values: Iterable[Any] | Mapping[str, Any], start: Any = None) -> None:
        if not isinstance(values, Mapping):
            values = {f"{v:,g}" if isinstance(v, Real) else getattr(v, "__name__", str(v)): v for v in values}
        self.label, self.names, self.values = label, list(values), list(values.values())
        if not self.values:
            raise ValueError(f"values of {label!r} must not be empty")
        self.start = self.values[0 if start is None else self.index(start)]

    def index(self, value: Any) -> int:
        if value not in self.values:
            raise ValueError(f"{self.label!r} has no value {value!r}; it offers {', '.join(self.names)}")
        return self.values.index(value)

    def spec(self) -> dict[str, Any]:
        """What the front end shows."""
        return {"kind": self.kind, "label": self.label, "names": [str(name) for name in self.names]}


class Slider(Control):
    """For ordered values. One whose label starts with the word "round" has a play button."""

    kind = "slider"

    def spec(self) -> dict[str, Any]:
        return {**super().spec(), "play": bool(re.match(r"rounds?\b", self.label, re.IGNORECASE))}


class Choice(Control):
    """For values with no order, such as marginals: a drop-down menu."""

    kind = "choice"
