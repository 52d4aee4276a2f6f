"""How a self-check answers. It never raises, so a lesson runs to its end with exercises unsolved."""

import functools
import html
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..loop import may_fail

COLORS = {"Not solved yet": "#888888", "Not right": "#D55E00", "Correct": "#009E73"}


class WrongAnswer(Exception):
    """Says what is wrong with an answer, without giving the right one."""


@dataclass(frozen=True)
class Verdict:
    """True only for a correct answer."""

    status: str
    message: str

    def __bool__(self) -> bool:
        return self.status == "Correct"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        style = f"border-left:5px solid {COLORS[self.status]}; padding:.3em .7em"
        text = f"<b>{self.status}.</b> {html.escape(self.message)}"
        page = f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{text}</div>'
        return {"text/plain": f"{self.status}. {self.message}", "text/html": page}


def expect(condition: Any, otherwise: str) -> None:
    if not condition:
        raise WrongAnswer(otherwise)


def self_check(judge: Callable[..., str]) -> Callable[..., Verdict]:
    """Make a self-check from a function that calls `expect` and returns a line of praise.

    An unsolved answer is `...`, or a function that raises NotImplementedError.
    """

    @functools.wraps(judge)
    def checked(*answers: Any, **named: Any) -> Verdict:
        try:
            if any(answer is ... for answer in (*answers, *named.values())):
                raise NotImplementedError
            with may_fail():  # the verdict speaks for the runs
                return Verdict("Correct", judge(*answers, **named))
        except NotImplementedError:
            return Verdict("Not solved yet", "Fill in your answer and run this cell again.")
        except WrongAnswer as fault:
            return Verdict("Not right", str(fault))
        except Exception as error:
            return Verdict("Not right", f"Your answer raised {type(error).__name__}: {error}")

    return checked
