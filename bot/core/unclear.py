"""Input that can be read in several ways, by a reader that has no request to ask with."""

from collections.abc import Callable, Mapping
from typing import TypeVar, cast

from bot.core import questions
from bot.store.request import Request
from rules.errors import Refusal

_Value = TypeVar("_Value")


class Unclear(Refusal):
    """Its text is a question, and `readings` has each value that may be meant, by its label."""

    def __init__(self, question: str, readings: Mapping[str, object]) -> None:
        super().__init__(question)
        self.readings = readings


def asking(request: Request, read: Callable[[], _Value]) -> _Value:
    """What `read` gives, or if that is unclear, the reading that the caller chooses."""
    try:
        return read()
    except Unclear as unclear:
        chosen = questions.ask(request, str(unclear), {label: label for label in unclear.readings})
        return cast("_Value", unclear.readings[chosen])
